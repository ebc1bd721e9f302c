package board

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

// hit is a task that recall found, or the stand-in for a fact.
type hit struct {
	recall.Hit[*store.Task]
	board *Tx
	fact  *fact
}

func (h hit) sound() bool {
	return !h.Weak
}

// memory is what a server keeps between recalls of one session.
type memory struct {
	index recall.Index[*store.Task]
	// standIns holds a *store.Task for each fact, by its JSON, so that the index sees the same key again.
	standIns sync.Map
}

// memoryOf gives what is kept for a session, or with no name for all of them.
func (s *Service) memoryOf(session string) *memory {
	kept, known := s.indexes.LoadOrStore(session, &memory{})
	// A new name may be an old session's.
	if !known {
		for name := range s.indexes.Range {
			if name != "" && !s.Home.Exists(name.(string)) {
				s.indexes.Delete(name)
			}
		}
	}
	return kept.(*memory)
}

// standIn lets a fact be ranked as a task is.
func (m *memory) standIn(f fact) *store.Task {
	fresh := &store.Task{ID: f.ID, Title: f.wording(), Tags: f.Tags, Status: f.noun(), UpdatedAt: f.lastSaid()}
	kept, _ := m.standIns.LoadOrStore(string(store.Compact(f)), fresh)
	return kept.(*store.Task)
}

// rank gives the tasks that a question cites, and then the best matches, with the weak ones last.
// A question that is only narrowed gets the latest tasks that it admits.
func rank(tx *Tx, boards []*Tx, q question, in *recallInput) ([]hit, error) {
	var hits []hit
	for _, b := range boards {
		for _, t := range cited(b, q.subject) {
			hits = append(hits, hit{Hit: recall.Hit[*store.Task]{Key: t, Why: "its id is in the query"}, board: b})
		}
	}
	searches := recall.MayHaveSubject(q.subject) || len(q.also) > 0
	limit := cmp.Or(in.Limit, defaultHits)
	if !searches && !q.narrowed() {
		return slice.First(hits, limit), nil
	}

	kept, index := memoryFor(tx, in.All)
	s := newShelf(boards, kept)
	if q.narrowed() {
		if err := s.admit(q); err != nil {
			return nil, err
		}
		hits = slice.Filter(hits, func(h hit) bool { return s.admits(slices.Index(s.keys, h.Key)) })
	}
	var found []recall.Hit[*store.Task]
	if searches {
		found = index.Search(s.keys, document, recall.Query{
			Text:    q.subject,
			Also:    q.also,
			Limit:   min(limit, len(s.keys)),
			Now:     tx.now,
			Branch:  callerBranch(tx),
			Explain: in.Explain,
			Only:    s.admits,
		})
	}
	if len(found) == 0 && q.narrowed() && !q.hasSubject() {
		found = s.latest(limit)
	}
	for _, match := range found {
		if !slices.ContainsFunc(hits, func(other hit) bool { return other.Key == match.Key }) {
			hits = append(hits, s.hit(match))
		}
	}
	return slice.First(hits, limit), nil
}

// memoryFor gives what a server keeps for a call, and its index. A command has none, and builds only what it needs.
func memoryFor(tx *Tx, all bool) (*memory, *recall.Index[*store.Task]) {
	if !tx.service.Lasting {
		return &memory{}, nil
	}
	scope := tx.place.session
	if all {
		scope = ""
	}
	kept := tx.service.memoryOf(scope)
	return kept, &kept.index
}

// shelf holds all that one recall searches: each session's tasks, and then the stand-ins for its facts.
type shelf struct {
	boards []*Tx
	keys   []*store.Task
	// ends has, for each of boards, where its keys end.
	ends  []int
	facts map[*store.Task]*fact
	// admitted tells which of keys may answer. When it is nil, all may.
	admitted []bool
}

func newShelf(boards []*Tx, kept *memory) *shelf {
	s := &shelf{boards: boards, facts: map[*store.Task]*fact{}}
	for _, b := range boards {
		s.keys = append(s.keys, b.draft.Tasks()...)
		for _, f := range slices.Concat(currentFacts(b.draft.Board), briefAsFacts(b.draft.Board)) {
			key := kept.standIn(f)
			s.keys = append(s.keys, key)
			s.facts[key] = &f
		}
		s.ends = append(s.ends, len(s.keys))
	}
	return s
}

// admit narrows the shelf to what a question allows.
func (s *shelf) admit(q question) error {
	s.admitted = make([]bool, len(s.keys))
	var refusals []error
	start := 0
	for i, b := range s.boards {
		wanted, err := q.test(b)
		if err != nil {
			refusals = append(refusals, err)
		}
		for place := start; err == nil && place < s.ends[i]; place++ {
			s.admitted[place] = wanted(s.keys[place])
		}
		start = s.ends[i]
	}
	// Of many sessions, only some will know a given column.
	if len(refusals) > 0 && len(refusals) == len(s.boards) {
		return refusals[0]
	}
	return nil
}

func (s *shelf) admits(place int) bool {
	return s.admitted == nil || s.admitted[place]
}

// latest gives the admitted tasks that changed last.
func (s *shelf) latest(limit int) []recall.Hit[*store.Task] {
	type dated struct {
		task    *store.Task
		updated time.Time
	}
	var admitted []dated
	for place, t := range s.keys {
		if s.admits(place) {
			admitted = append(admitted, dated{task: t, updated: store.ParseTime(t.UpdatedAt)})
		}
	}
	slices.SortStableFunc(admitted, func(a, b dated) int { return b.updated.Compare(a.updated) })
	return slice.Map(slice.First(admitted, limit), func(d dated) recall.Hit[*store.Task] {
		return recall.Hit[*store.Task]{Key: d.task, Why: "it changed lately, and the query has no subject"}
	})
}

// hit says where a match came from.
func (s *shelf) hit(match recall.Hit[*store.Task]) hit {
	place := slices.Index(s.keys, match.Key)
	owner := slices.IndexFunc(s.ends, func(end int) bool { return place < end })
	return hit{Hit: match, board: s.boards[owner], fact: s.facts[match.Key]}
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

func document(t *store.Task) recall.Doc {
	doc := recall.Doc{
		Title:    t.Title,
		Tags:     t.Tags,
		Text:     t.Description,
		Notes:    passages(t),
		Updated:  store.ParseTime(t.UpdatedAt),
		Branches: t.Branches,
	}
	switch t.Status {
	case store.Done, store.Dropped:
		doc.State = recall.Done
	case store.InProgress, store.Blocked, store.Review:
		doc.State = recall.Active
	}
	return doc
}
