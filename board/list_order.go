package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

// order is a way to sort a listing across its columns.
type order struct {
	name string
	// date is set for an order by a date, newest first. It is also the date that since and until go by.
	date func(*store.Task) string
	// key is set for any other order, least first. A task whose key is empty comes last.
	key func(*store.Task) string
}

func orders() []order {
	return []order{
		{name: "updated", date: func(t *store.Task) string { return cmp.Or(t.UpdatedAt, t.CreatedAt) }},
		{name: "created", date: func(t *store.Task) string { return t.CreatedAt }},
		{name: "closed", date: closingDate},
		{name: "priority", key: func(t *store.Task) string { return strconv.Itoa(t.Rank()) }},
		{name: "due", key: func(t *store.Task) string { return flow.Day(t.Due) }},
		{name: "title", key: func(t *store.Task) string { return string(recall.AppendFold(nil, t.Title)) }},
	}
}

func closingDate(t *store.Task) string {
	if !flow.IsClosed(t) {
		return ""
	}
	return flow.ClosedAt(t)
}

// readOrder also takes a date's name in the file, such as updatedAt. With no name it gives the first order.
func readOrder(typed string) (order, error) {
	all := orders()
	name := strings.TrimSuffix(store.Key(typed), "at")
	if i := slices.IndexFunc(all, func(o order) bool { return typed == "" || o.name == name }); i >= 0 {
		return all[i], nil
	}
	names := slice.Map(all, func(o order) string { return o.name })
	guess := store.DidYouMean(typed, names)
	return order{}, invalid("Cannot sort by %.60q.%s Use one of: %s.", typed, guess, strings.Join(names, ", "))
}

// keepDuring narrows what was found to the tasks whose date is in the span that a listing asks for.
func keepDuring(tx *Tx, found []matches, during During, by order) error {
	span, err := during.span(tx)
	if err != nil || span.IsZero() {
		return err
	}
	if by.date == nil {
		by = orders()[0]
	}
	for i, m := range found {
		found[i].places = keepPlaces(
			m.board.draft,
			m.places,
			func(t *store.Task) bool { return span.Holds(by.date(t)) },
		)
	}
	return nil
}

// sortedTask is a task with what it is sorted by.
type sortedTask struct {
	board *Tx
	task  *store.Task
	key   string
}

func (o order) sort(found []matches) []sortedTask {
	keyOf := o.key
	direction := 1
	if o.date != nil {
		keyOf = o.date
		direction = -1
	}
	var keyed, blank []sortedTask
	for _, m := range found {
		for _, t := range m.tasks() {
			if s := (sortedTask{board: m.board, task: t, key: keyOf(t)}); s.key == "" {
				blank = append(blank, s)
			} else {
				keyed = append(keyed, s)
			}
		}
	}
	slices.SortStableFunc(keyed, func(a, b sortedTask) int { return direction * cmp.Compare(a.key, b.key) })
	return append(keyed, blank...)
}

// listSorted lists tasks in one run, each with its status.
func listSorted(tx *Tx, found []matches, by order, in *listInput) *listResult {
	result := &listResult{Session: tx.place.session}
	all := by.sort(found)
	shown := all
	if in.Limit > 0 {
		shown = slice.First(all, in.Limit)
	}
	for _, s := range shown {
		result.Tasks = append(result.Tasks, listed(s.board, s.task, in.All))
		if tx.out.Full() {
			continue
		}
		id := s.task.ID
		if in.All {
			id = s.board.place.session + "/" + id
		}
		about := s.task.Status
		if by.date != nil && s.key != "" {
			about += ", " + age(tx, s.key)
		}
		about = text.JoinNonEmpty(", ", about, s.board.flow.Marks(s.task))
		title := text.JoinNonEmpty(" ", s.task.Title, tagText(s.task))
		tx.out.Say("%s %s (%s)", tx.out.Paint(text.Dim, id), title, about)
	}
	if len(all) == 0 {
		tx.out.Say("No tasks match.")
	} else if more := len(all) - len(shown); more > 0 {
		tx.out.Say("%s", tx.out.Paint(text.Dim, "… "+strconv.Itoa(more)+" more"))
	}
	return result
}
