package board

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

type listInput struct {
	Filter
	During
	Sort  string `json:"sort" help:"one run across the columns, by updated, created, closed, priority, due or title"`
	All   bool   `json:"all" help:"every board"`
	Limit int    `json:"limit" help:"list at most this many"`
}

// listedTask is a task, and in a listing of several sessions the one that it is in.
type listedTask struct {
	Session string `json:"session,omitzero"`
	*store.Task
}

func listed(tx *Tx, t *store.Task, withSession bool) listedTask {
	// A key of that name may have been typed into the file.
	if !withSession || t.Extra != nil && store.Field(t.Extra, "session") != nil {
		return listedTask{Task: t}
	}
	return listedTask{Session: tx.place.session, Task: t}
}

type listResult struct {
	Session string       `json:"session"`
	Tasks   []listedTask `json:"tasks"`
}

// fewDone is how much finished work a plain listing shows. More would crowd the rest off a screen or out of an
// agent's context.
const fewDone = 5

func listTasks(tx *Tx, in *listInput) (*listResult, error) {
	found, err := search(tx, &in.Filter, in.All)
	if err != nil {
		return nil, err
	}
	by, err := readOrder(in.Sort)
	if err != nil {
		return nil, err
	}
	if err := keepDuring(tx, found, in.During, by); err != nil {
		return nil, err
	}
	if in.Sort != "" {
		return listSorted(tx, found, by, in), nil
	}
	filtered := !reflect.ValueOf(in.Filter).IsZero() || in.During != During{}
	brisk := (tx.out.Terminal() || tx.out.Paged) && !tx.out.JSON && !filtered
	result := &listResult{Session: tx.place.session}
	shown := 0
	for _, m := range found {
		if in.All && len(m.places) > 0 {
			tx.out.Say("%s", tx.out.Paint(text.Bold, "Board "+m.board.place.session))
		}
		lines := newListing(m, in.Ready)
		for _, column := range m.board.flow.ColumnsWithEpics(m.board.draft, slices.Values(m.places)) {
			limit := column.Count
			if in.Limit > 0 {
				limit = min(limit, in.Limit-shown)
			}
			if brisk && flow.Closes(column.ID) {
				limit = min(limit, fewDone)
			}
			if limit <= 0 {
				continue
			}
			shown += limit
			if !tx.out.JSON {
				lines.sayColumn(column, limit)
				continue
			}
			for _, t := range column.Sorted(limit) {
				result.Tasks = append(result.Tasks, listed(m.board, t, in.All))
			}
		}
	}
	if shown == 0 && filtered {
		tx.out.Say("No tasks match.")
	} else if shown == 0 {
		tx.out.Say("No tasks.")
	}
	return result, nil
}

// listing writes the lines of one session's tasks.
type listing struct {
	out   *text.Writer
	flow  *flow.Board
	draft *store.Draft
	// next is the task to mark as next up.
	next    *store.Task
	idWidth int
}

func newListing(m matches, askedForReady bool) listing {
	const maxIDWidth = 20
	l := listing{out: &m.board.out.Writer, flow: m.board.flow, draft: m.board.draft}
	// Someone who never orders or claims work sees no such mark.
	if askedForReady || l.draft.Any(store.Flag("queued", isQueued), store.IsSet) {
		l.next = l.flow.NextUp()
	}
	if l.out.Terminal() {
		ids := l.draft.Values(store.IDFacet())
		for _, place := range m.places {
			l.idWidth = max(l.idWidth, min(len(ids.At(place)), maxIDWidth))
		}
	}
	return l
}

// isQueued is true of a task that has anything to do with the order in which work is handed out.
func isQueued(t *store.Task) bool {
	claimed := t.Claim != nil && t.Claim.Kind != store.Working
	return claimed || t.Priority != "" || len(t.DependsOn) > 0 || t.Assignee != "" || t.Human || t.Defer != ""
}

func (l listing) sayColumn(c flow.Column, limit int) {
	if l.out.Full() {
		return
	}
	indent := ""
	if l.out.Terminal() {
		indent = "  "
		if l.out.Len() > 0 {
			l.out.Say("")
		}
		l.out.Say("%s %s", l.out.Paint(text.Bold, c.Label), l.out.Paint(text.Dim, strconv.Itoa(c.Count)))
	} else {
		l.out.Say("%s (%d):", c.ID, c.Count)
	}
	l.sayTasks(c.SortedPlaces(limit))
	if more := c.Count - limit; more > 0 {
		how := l.out.Call("list", l.out.Argument("status", c.ID))
		l.out.Say("%s%s", indent, l.out.Paint(text.Dim, fmt.Sprintf("… %d more: %s", more, how)))
	}
}

func (l listing) sayTasks(places []int) {
	if l.out.Terminal() {
		for _, t := range l.draft.TasksAt(places) {
			l.sayRow(t, text.Aside(listedMarks(l.flow, t, t == l.next)))
		}
		return
	}
	lines := l.draft.Values(lineFacet())
	nextPlace := -1
	if l.next != nil {
		nextPlace = l.draft.Index(l.next.ID)
	}
	for _, place := range places {
		if l.out.Full() {
			return
		}
		line := text.Safe(lines.At(place))
		if line == "" || place == nextPlace {
			line = listedLine(l.flow, l.draft.At(place), place == nextPlace)
		}
		l.out.SayUnwrapped(line)
	}
}

// lineFacet has the line of each task that is listed the same on any board at any time, as most are.
func lineFacet() store.Facet {
	anyBoard := flow.New(store.View(&store.Board{}), flow.Circumstances{Config: &store.Config{}})
	return store.Facet{Name: "line", Of: func(t *store.Task) string {
		if !flow.StandsAlone(t) {
			return ""
		}
		return string(listedLine(anyBoard, t, false))
	}}
}

func listedLine(b *flow.Board, t *store.Task, isNext bool) text.Safe {
	return text.Words(t.ID, t.Title, tagText(t), strings.TrimSpace(text.Aside(listedMarks(b, t, isNext))))
}

func listedMarks(b *flow.Board, t *store.Task, isNext bool) string {
	marks := b.Marks(t)
	// Epics stand under no status.
	if flow.IsEpic(t) && t.Status == store.Dropped {
		marks = text.JoinNonEmpty(": ", t.Status, marks)
	}
	if isNext {
		marks = text.JoinNonEmpty(", ", "next up", marks)
	}
	return marks
}

// sayRow fits a task on one line of a terminal. The marks may take a third of it from the title, and the tags nothing.
func (l listing) sayRow(t *store.Task, marks string) {
	const gaps = 4
	id := text.Fit(fmt.Sprintf("%-*s", l.idWidth, t.ID), l.out.Width/2)
	room := l.out.Width - gaps - text.Cells(id)
	marks = text.Fit(marks, max(room/3, room-text.Cells(t.Title)))
	room -= text.Cells(marks)
	title := text.Fit(t.Title, room)
	tags := text.Fit(text.Labelled(" ", tagText(t)), room-text.Cells(title))
	color := text.Yellow
	if l.flow.Overdue(t) || t.Rank() == 0 {
		color = text.Red
	}
	paint := l.out.Paint
	l.out.Say("  %s  %s%s%s", paint(text.Dim, id), title, paint(text.Cyan, tags), paint(color, marks))
}

// tagText costs one token more than the tags themselves.
func tagText(t *store.Task) string {
	if len(t.Tags) == 0 {
		return ""
	}
	tags := slice.Map(t.Tags, func(tag string) string {
		if strings.Contains(tag, " ") {
			return `"` + tag + `"`
		}
		return tag
	})
	return "[" + strings.Join(tags, " ") + "]"
}
