package flow

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"kanban/store"
)

// Column is a status with its tasks.
type Column struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Hidden bool   `json:"hidden,omitzero"`
	// Optional columns stay out of the way while they are empty.
	Optional bool `json:"optional,omitzero"`
	Count    int  `json:"count"`

	// Places are those of its tasks in a draft, in manual order.
	Places []int `json:"-"`
	draft  *store.Draft
}

// Tasks gives the column's tasks in manual order.
func (c Column) Tasks() []*store.Task { return c.draft.TasksAt(c.Places) }

// Columns are in the order that they are shown.
type Columns []Column

// ColumnID is the status of the tasks in a column of the settings.
func ColumnID(c store.Column) string {
	return cmp.Or(store.Status(c.ID), c.ID, c.Label)
}

// EmptyColumns lists the user's columns, with the built-in ones that the settings leave out in their places.
func EmptyColumns(config *store.Config, rules store.Rules) Columns {
	builtIn := Columns{
		{ID: store.Backlog, Label: "Backlog", Optional: true},
		{ID: store.Todo, Label: "To Do"},
		{ID: store.InProgress, Label: "In Progress"},
		{ID: store.Blocked, Label: "Blocked"},
		{ID: store.Review, Label: "Review", Optional: !rules.RequireReview},
		{ID: store.Done, Label: "Done"},
		{ID: store.Dropped, Label: "Dropped", Optional: true},
	}
	var columns Columns
	for _, configured := range config.Columns {
		id := ColumnID(configured)
		if id == "" || columns.Index(id) >= 0 {
			continue
		}
		column := Column{ID: id, Label: id, Optional: true}
		if i := builtIn.Index(id); i >= 0 {
			column = builtIn[i]
		}
		column.Label = cmp.Or(configured.Label, column.Label)
		column.Hidden = configured.Hidden
		columns = append(columns, column)
	}
	place := 0
	for _, column := range builtIn {
		switch i := columns.Index(column.ID); {
		case i >= 0:
			place = i + 1
		case Closes(column.ID):
			columns = append(columns, column)
		default:
			columns = slices.Insert(columns, place, column)
			place++
		}
	}
	return columns
}

// Columns deals tasks into the board's columns.
func (b *Board) Columns(tasks []*store.Task) Columns {
	return b.emptyColumns().With(tasks)
}

func (b *Board) emptyColumns() Columns { return EmptyColumns(b.circumstances.Config, b.draft.Rules) }

// WorkColumns deals all of the board's work into its columns.
func (b *Board) WorkColumns() Columns {
	columns, _ := b.emptyColumns().deal(b.draft, WorkFacet(), b.draft.EachPlace())
	return columns
}

// ColumnsWithEpics deals some of a draft's tasks into the board's columns. Epics, which are in none, come first.
func (b *Board) ColumnsWithEpics(d *store.Draft, places iter.Seq[int]) Columns {
	columns, epics := b.emptyColumns().deal(d, WorkFacet(), places)
	return slices.Insert(columns, 0, Column{ID: "epics", Label: "Epics", Count: len(epics), Places: epics, draft: d})
}

// With deals tasks into the columns, epics too.
func (columns Columns) With(tasks []*store.Task) Columns {
	return columns.WithAll(store.View(&store.Board{Tasks: tasks}))
}

// WithAll is With for every task of a draft.
func (columns Columns) WithAll(d *store.Draft) Columns {
	columns, _ = columns.deal(d, StatusFacet(), d.EachPlace())
	return columns
}

// deal gives a status that no column has one of its own, at the end. It gives back the places that have no status.
func (columns Columns) deal(d *store.Draft, by store.Facet, places iter.Seq[int]) (dealt Columns, rest []int) {
	statuses := d.Values(by)
	indexes := map[string]int{}
	for place := range places {
		status := statuses.At(place)
		if status == "" {
			rest = append(rest, place)
			continue
		}
		i, known := indexes[status]
		if !known {
			i = columns.Index(status)
			if i < 0 {
				i = len(columns)
				columns = append(columns, Column{ID: status, Label: status, Optional: true})
			}
			indexes[status] = i
		}
		columns[i].Places = append(columns[i].Places, place)
	}
	for i := range columns {
		columns[i].Count = len(columns[i].Places)
		columns[i].draft = d
	}
	return columns, rest
}

// Index finds the column that a status or label spells, or gives -1.
func (columns Columns) Index(status string) int {
	if i := slices.IndexFunc(columns, func(c Column) bool { return c.ID == status }); i >= 0 {
		return i
	}
	key := store.Key(status)
	return slices.IndexFunc(columns, func(c Column) bool { return store.Key(c.ID) == key || store.Key(c.Label) == key })
}

// Of gives the column of a built-in status.
func (columns Columns) Of(status string) Column {
	return columns[columns.Index(status)]
}

// Sorted gives a column's first tasks, or all if limit is 0: closed work newest first, and other work
// by priority and then in manual order.
func (c Column) Sorted(limit int) []*store.Task { return c.draft.TasksAt(c.SortedPlaces(limit)) }

// SortedPlaces gives their places.
func (c Column) SortedPlaces(limit int) []int {
	if limit <= 0 || limit > len(c.Places) {
		limit = len(c.Places)
	}
	if Closes(c.ID) {
		return newest(c.draft, c.Places, limit)
	}
	return PlacesByPriority(c.draft, c.Places)[:limit]
}

// newest gives the tasks that were updated last. Most of a board is finished work, of which few are shown, so it
// drops the old ones as it goes rather than sort them all.
func newest(d *store.Draft, places []int, limit int) []int {
	updated, ids := d.Values(UpdatedFacet()), d.Values(store.IDFacet())
	newerFirst := func(a, b int) int {
		if byTime := strings.Compare(updated.At(b), updated.At(a)); byTime != 0 {
			return byTime
		}
		return strings.Compare(ids.At(a), ids.At(b))
	}
	var top []int
	oldestKept := -1
	for _, place := range slices.Backward(places) {
		if oldestKept < 0 || newerFirst(place, oldestKept) < 0 {
			top = append(top, place)
		}
		if len(top) == 2*limit {
			slices.SortFunc(top, newerFirst)
			top = top[:limit]
			oldestKept = top[limit-1]
		}
	}
	slices.SortFunc(top, newerFirst)
	return top[:limit]
}

// ByPriority gives the tasks with the most urgent first, and otherwise in their order.
func ByPriority(tasks []*store.Task) []*store.Task { return byRank(tasks, (*store.Task).Rank) }

// PlacesByPriority does the same for places in a draft.
func PlacesByPriority(d *store.Draft, places []int) []int {
	ranks := d.Values(RankFacet())
	return byRank(places, func(place int) int { return RankAt(ranks, place) })
}

func byRank[T any](tasks []T, rankOf func(T) int) []T {
	levels := make([][]T, len(store.Priorities))
	for _, t := range tasks {
		rank := rankOf(t)
		levels[rank] = append(levels[rank], t)
	}
	return slices.Concat(levels...)
}
