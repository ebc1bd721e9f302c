package board

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/period"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

const (
	defaultEntries = 50
	// maxChanges is how many changes of one entry are given. An import may have changed thousands of tasks at once.
	maxChanges = 100
)

type historyInput struct {
	ID    string `json:"id" help:"only this task, which may be a removed one"`
	Limit int    `json:"limit" help:"how many of the newest entries (default 50, or all of one task's)"`
	During
	By  string `json:"by" help:"only the changes by this agent, by any copy of this client, or by the director"`
	All bool   `json:"all" help:"every board"`
}

func (in *historyInput) taskID() string {
	return in.ID
}

// event is an entry of the log, with a line that tells of each change.
type event struct {
	// Session is set in the log of several sessions.
	Session string `json:"session,omitempty"`
	*store.Entry
	Lines []eventLine `json:"lines"`
	// Told has the words for each of Changes, which are empty for one that nobody would care about.
	Told []string `json:"told"`
	// Labels has the name that people know each change's field by.
	Labels []string `json:"labels"`
}

type eventLine struct {
	Task  string `json:"task,omitempty"`
	Title string `json:"title,omitempty"`
	Text  string `json:"text"`
}

type historyResult struct {
	Session string  `json:"session"`
	Entries []event `json:"entries"`
}

func history(tx *Tx, in *historyInput) (*historyResult, error) {
	if in.All && in.ID != "" {
		return nil, invalid("A task is on one board. Name it as session/id, and leave out all.")
	}
	span, err := in.span(tx)
	if err != nil {
		return nil, err
	}
	boards, err := tx.boards(in.All)
	if err != nil {
		return nil, err
	}
	query := historyQuery{span: span, by: in.By, limit: cmp.Or(in.Limit, defaultEntries)}
	if in.ID != "" {
		if query.task, err = loggedID(tx, in.ID); err != nil {
			return nil, err
		}
		query.limit = cmp.Or(in.Limit, math.MaxInt)
	}
	var events []event
	for _, b := range boards {
		for _, e := range query.read(b) {
			if in.All {
				e.Session = b.place.session
			}
			events = append(events, e)
		}
	}
	if in.All {
		slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(b.At, a.At) })
	}
	if query.limit >= 0 && len(events) > query.limit {
		events = events[:query.limit]
		tx.out.Warn("There are older entries. Raise the limit to see them.")
	}
	for _, e := range events {
		sayEvent(tx, e)
	}
	if len(events) == 0 && (in.By != "" || !span.IsZero()) {
		tx.out.Say("No entries match.")
	} else if len(events) == 0 {
		tx.out.Say("No history yet.")
	}
	return &historyResult{Session: tx.place.session, Entries: events}, nil
}

// historyQuery says which entries of a log are wanted.
type historyQuery struct {
	task  string
	by    string
	span  period.Span
	limit int
}

// read gives a session's newest entries, and one more than the limit if there are more.
func (q historyQuery) read(tx *Tx) []event {
	var events []event
	for entry := range tx.home.Activity(tx.place.session, store.HistoryFilter{Task: q.task, Since: q.span.From}) {
		if q.task != "" {
			entry.Changes = slice.Filter(entry.Changes, func(c store.Change) bool { return c.Task == q.task })
		}
		if q.span.Holds(entry.At) && (q.by == "" || madeBy(tx, entry, q.by)) {
			events = append(events, newEvent(tx.draft, entry))
		}
		full := q.limit >= 0 && len(events) > q.limit
		nothingBefore := q.task != "" && isCreation(entry)
		if full || nothingBefore {
			break
		}
	}
	return events
}

// madeBy tells whether a typed name means an entry's author. A person's name means their agents too.
func madeBy(tx *Tx, entry *store.Entry, typed string) bool {
	if tx.flow.IsPerson(typed) {
		return text.Same(entry.Person, typed)
	}
	return goesBy(tx, entry.By, typed)
}

// goesBy tells whether a typed name means an author. A client's name means each of its unnamed copies.
func goesBy(tx *Tx, author, typed string) bool {
	if flow.IsDirector(tx.config, typed) {
		return author == flow.Director
	}
	dash := strings.LastIndexByte(author, '-')
	isCopy := dash >= 0 && len(author[dash+1:]) == copyNameLength
	return text.Same(author, typed) || isCopy && text.Same(author[:dash], typed)
}

// isCreation is true of an entry that starts by adding a task, other than by undoing its removal, from
// another board or in a rescue.
func isCreation(entry *store.Entry) bool {
	if len(entry.Changes) == 0 || entry.Undoes != "" || entry.Crossing != nil || entry.By == store.ByFile {
		return false
	}
	first := entry.Changes[0]
	return first.Field == "" && first.New != nil
}

// newEvent tells of an entry's changes in a line for each task.
func newEvent(d *store.Draft, entry *store.Entry) event {
	more := len(entry.Changes) - maxChanges
	entry.Changes = slice.First(entry.Changes, maxChanges)
	var lines []eventLine
	if entry.About != "" {
		lines = append(lines, eventLine{Text: entry.About})
	}
	texts := slice.Map(entry.Changes, changeText)
	for i, c := range entry.Changes {
		told := texts[i]
		last := len(lines) - 1
		switch {
		case told == "":
		case last >= 0 && lines[last].Task == c.Task:
			lines[last].Text += "; " + told
		default:
			lines = append(lines, eventLine{Task: c.Task, Title: orBlank(d.Get(c.Task)).Title, Text: told})
		}
	}
	renewal := slices.IndexFunc(entry.Changes, func(c store.Change) bool { return c.Field == claimField })
	if len(lines) == 0 && renewal >= 0 {
		id := entry.Changes[renewal].Task
		lines = append(lines, eventLine{Task: id, Title: orBlank(d.Get(id)).Title, Text: "claim renewed"})
	}
	if more > 0 {
		lines = append(lines, eventLine{Text: "and " + text.Count(more, "more change")})
	}
	return event{Entry: entry, Lines: lines, Told: texts, Labels: slice.Map(entry.Changes, changeLabel)}
}

func sayEvent(tx *Tx, e event) {
	stamp := tx.out.Paint(text.Dim, text.JoinNonEmpty(" ", when(tx, e.At), e.Session, e.ID))
	lead := text.Line("%s %s %s", stamp, tx.out.Paint(text.Cyan, store.Signature(e.By, e.Person)), e.Op)
	if len(e.Lines) != 1 {
		tx.out.Say("%s", lead)
		lead = " "
	}
	for _, line := range e.Lines {
		tx.out.Say("%s %s", lead, text.JoinNonEmpty(" ", line.Task, line.Text))
	}
}
