package board

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

// hit is a task that recall found, or the stand-in for a fact.
type hit struct {
	recall.Hit
	task  *store.Task
	board *Tx
	fact  *fact
}

func (h hit) sound() bool {
	return !h.Weak
}

// repeats is also true of a paragraph that a brief has twice, and of a fact that two sessions have.
func (h hit) repeats(other hit) bool {
	if h.fact == nil || other.fact == nil {
		return h.task == other.task
	}
	return h.fact.Text == other.fact.Text && bytes.Equal(store.Compact(h.fact), store.Compact(other.fact))
}

// rank gives the tasks that a question cites, and then the best matches, with the weak ones last.
// A question that is only narrowed gets the latest tasks that it admits.
func rank(tx *Tx, boards []*Tx, q question, in *recallInput) ([]hit, error) {
	var hits []hit
	for _, b := range boards {
		for _, t := range cited(b, q.subject) {
			hits = append(hits, hit{Hit: recall.Hit{Why: "its id is in the query"}, task: t, board: b})
		}
	}
	searches := recall.MayHaveSubject(q.subject) || len(q.also) > 0
	limit := cmp.Or(in.Limit, defaultHits)
	if !searches && !q.narrowed() {
		return slice.First(hits, limit), nil
	}

	l := newLibrary(boards)
	query := recall.Query{
		Text:    q.subject,
		Also:    q.also,
		Limit:   min(limit, l.Len()),
		Now:     tx.now,
		Explain: in.Explain,
	}
	if q.narrowed() {
		if err := l.narrow(q); err != nil {
			return nil, err
		}
		hits = slice.Filter(hits, func(h hit) bool { return l.sessions[slices.Index(boards, h.board)].wanted(h.task) })
		query.Only = l.admits
	}
	var found []recall.Hit
	if searches {
		query.Branch = callerBranch(tx)
		found = l.Search(query)
	}
	if len(found) == 0 && q.narrowed() && !q.hasSubject() {
		found = latestAdmitted(l, limit)
	}
	for _, match := range found {
		if h := l.hit(match); !slices.ContainsFunc(hits, h.repeats) {
			hits = append(hits, h)
		}
	}
	return slice.First(hits, limit), nil
}

// latestAdmitted gives what changed last, of all that a narrowed library admits.
func latestAdmitted(l *library, limit int) []recall.Hit {
	type dated struct {
		place   int
		updated time.Time
	}
	var admitted []dated
	for place := range l.Len() {
		if t := l.outline(place); t != nil {
			admitted = append(admitted, dated{place: place, updated: store.ParseTime(t.UpdatedAt)})
		}
	}
	slices.SortFunc(admitted, func(a, b dated) int { return cmp.Or(b.updated.Compare(a.updated), a.place-b.place) })
	return slice.Map(slice.First(admitted, limit), func(d dated) recall.Hit {
		return recall.Hit{Place: d.place, Why: "it changed lately, and the query has no subject"}
	})
}

// cited lists the tasks whose ids are among the words of a query.
func cited(tx *Tx, query string) []*store.Task {
	var tasks []*store.Task
	words := strings.Fields(text.Clip(query, 500))
	for _, word := range words {
		word = strings.TrimFunc(word, unicode.IsPunct)
		// A bare number in a sentence is rarely an id.
		alone := len(words) == 1 && len(word) > 3
		prefixed := strings.HasPrefix(strings.ToLower(word), store.TaskPrefix)
		if strings.ContainsAny(word, "0123456789") && (alone || prefixed) {
			tasks = append(tasks, tx.match(word)...)
		}
	}
	return tasks
}
