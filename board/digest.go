package board

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"kanban/board/flow"
	"kanban/board/period"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// During is the input of an operation that can be kept to a span of time.
type During struct {
	Since string `json:"since" help:"from this time on: 12h, 3d, yesterday, monday, last week, December or a date"`
	Until string `json:"until" help:"up to this time; a day is included"`
}

func (in During) span(tx *Tx) (period.Span, error) {
	return period.Between(in.Since, in.Until, tx.now)
}

type digestInput struct {
	During
	All  bool `json:"all" help:"every board"`
	Peek bool `json:"peek" help:"only look: the next digest will tell of all this again"`
	// Expect lets a reader who peeked mark as read only what they saw.
	Expect string `json:"expect" help:"the sum that a peek gave; refused if more has happened since"`
}

type digestResult struct {
	Session string      `json:"session"`
	Since   string      `json:"since,omitempty"`
	Until   string      `json:"until"`
	Items   []happening `json:"items"`
	Days    []dayCount  `json:"days"`
	Sum     string      `json:"sum"`
}

// dayCount is how much work was opened and closed on one of the caller's days.
type dayCount struct {
	Day      string `json:"day"`
	Opened   int    `json:"opened"`
	Finished int    `json:"finished"`
	Dropped  int    `json:"dropped"`
}

func digest(tx *Tx, in *digestInput) (*digestResult, error) {
	span, err := in.span(tx)
	if err != nil {
		return nil, err
	}
	boards, err := tx.boards(in.All)
	if err != nil {
		return nil, err
	}
	var all []happening
	var marks []*bookmark
	if span.IsZero() {
		span.From = tx.now
		for _, b := range boards {
			mark := openBookmark(b)
			marks = append(marks, mark)
			all = append(all, mark.unread()...)
			if since := mark.since(); since.Before(span.From) {
				span.From = since
			}
		}
	} else {
		for _, b := range boards {
			all = append(all, happenings(b, span)...)
		}
	}

	result := &digestResult{Session: tx.place.session, Items: headlines(all), Days: countDays(tx, boards, span)}
	result.Sum = sumOfAll(all)
	if in.Expect != "" && in.Expect != result.Sum {
		return nil, conflict("More has happened since you looked, so nothing was marked as read. Look again first.")
	}
	result.Until = store.Stamp(cmp.Or(span.To, tx.now))
	if !span.From.IsZero() {
		result.Since = store.Stamp(span.From)
	}
	for i, h := range result.Items {
		if h.fact != nil {
			result.Items[i].Text = examine(h.board, *h.fact).warning()
		}
	}

	// What does not fit a page stays unread, so the next page is the next digest, whatever happens meanwhile.
	moves := marks != nil && !in.Peek
	onePage := moves && tx.out.Paged && !tx.out.JSON
	if onePage {
		tx.out.Page = 1
	}
	told := sayDigest(tx, result.Items, span, digestForm{withSession: in.All, onePage: onePage})
	if moves {
		for _, mark := range marks {
			mark.advance(result.Items[told:])
		}
	}
	return result, nil
}

type digestForm struct {
	withSession bool
	onePage     bool
}

// sayDigest tells how many of the items it has dealt with.
func sayDigest(tx *Tx, items []happening, span period.Span, form digestForm) int {
	const (
		// mostAdded keeps a plan or an import from burying the rest.
		mostAdded = 10
		// mostPerItem is more than the lines of one item take, in bytes.
		mostPerItem = 1000
	)
	if tx.out.JSON {
		return len(items)
	}
	tx.out.namesSession = true
	where := tx.place.session
	if form.withSession {
		where = "all boards"
	}
	if len(items) == 0 {
		tx.out.Say("Nothing happened in %s %s.", where, span.String())
		return 0
	}
	tx.out.Say("In %s %s:", where, span.String())
	counts := map[string]int{}
	for _, h := range items {
		counts[h.Kind]++
	}
	place := 0
	for i, h := range items {
		if form.onePage && tx.out.Len() > text.PageSize-mostPerItem {
			tx.out.Say("… %d more: repeat the call.", len(items)-i)
			return i
		}
		place++
		if i == 0 || h.Kind != items[i-1].Kind {
			place = 1
			tx.out.Say("%s (%d):", tx.out.Paint(text.Bold, capitalized(h.Kind)), counts[h.Kind])
		}
		switch {
		case h.Kind != addedKind || place <= mostAdded:
			sayHappening(tx, h, form.withSession)
		case place == mostAdded+1:
			how := tx.out.Call("list", tx.out.Argument("sort", "created"))
			tx.out.Say("  … %d more: %s", counts[h.Kind]-mostAdded, how)
		}
	}
	return len(items)
}

func capitalized(word string) string {
	return strings.ToUpper(word[:1]) + word[1:]
}

func sayHappening(tx *Tx, h happening, withSession bool) {
	const (
		mostTitle = 200
		mostText  = 300
	)
	title := text.ClipWords(text.OneLine(h.Title), mostTitle)
	tx.out.Say("  %s %s", h.lead(tx, withSession), title)
	if h.Text != "" {
		tx.out.Say("    %s", tx.out.Paint(text.Dim, text.ClipWords(text.OneLine(h.Text), mostText)))
	}
}

// lead has the id, the author and the age. It stands before the words, so that they cannot pass for another's.
func (h happening) lead(tx *Tx, withSession bool) text.Safe {
	const mostID = 120
	id := h.ID
	if withSession {
		id = h.subject()
	}
	by := h.By
	if h.fact != nil {
		by = h.fact.author()
	}
	about := text.JoinNonEmpty(", ", by, age(tx, h.At), text.Labelled("now ", h.surprisingStatus()))
	return text.Line("%s (%s)", tx.out.Paint(text.Dim, text.Clip(id, mostID)), text.Clip(about, mostID))
}

// surprisingStatus is the task's status, unless the happening implies it.
func (h happening) surprisingStatus() string {
	implied := map[string]string{
		finishedKind:  store.Done,
		droppedKind:   store.Dropped,
		submittedKind: store.Review,
		askedKind:     store.Blocked,
		startedKind:   store.InProgress,
		continuedKind: store.InProgress,
		addedKind:     store.Todo,
	}
	if implied[h.Kind] == h.Status {
		return ""
	}
	return h.Status
}

// countDays has a row for every day of a span up to today, so that a chart has no gaps.
func countDays(tx *Tx, boards []*Tx, span period.Span) []dayCount {
	const mostYears = 10
	counts := map[string]*dayCount{}
	first := cmp.Or(span.From, tx.now)
	countOf := func(stamp string) *dayCount {
		at := store.ParseTime(stamp).In(tx.now.Location())
		first = slices.MinFunc([]time.Time{first, at}, time.Time.Compare)
		day := at.Format(time.DateOnly)
		if counts[day] == nil {
			counts[day] = &dayCount{Day: day}
		}
		return counts[day]
	}
	for _, b := range boards {
		for _, t := range slice.Filter(b.draft.Tasks(), flow.IsWork) {
			if span.Holds(t.CreatedAt) {
				countOf(t.CreatedAt).Opened++
			}
			switch closed := flow.ClosedAt(t); {
			case !flow.IsClosed(t) || !span.Holds(closed):
			case t.Status == store.Done:
				countOf(closed).Finished++
			default:
				countOf(closed).Dropped++
			}
		}
	}

	end := period.Day(tx.now).To
	if !span.To.IsZero() && span.To.Before(end) {
		end = span.To
	}
	if earliest := end.AddDate(-mostYears, 0, 0); first.Before(earliest) {
		first = earliest
	}
	var days []dayCount
	for day := period.Day(first); day.From.Before(end); day = period.Day(day.To) {
		name := day.From.Format(time.DateOnly)
		days = append(days, *cmp.Or(counts[name], &dayCount{Day: name}))
	}
	return days
}
