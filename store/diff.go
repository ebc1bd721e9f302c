package store

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/store/internal/rawjson"
)

// Change is one line of a diff: a field of a task, a whole task (no Field), or a field of the board (no
// Task). A missing Old or New means that the field or task was absent.
type Change struct {
	Task  string `json:"task,omitempty" redact:"never"`
	Field string `json:"field,omitempty" redact:"never"`
	// Item is set if Old and New are one item of the list, to its place from 1 when the change was made. Only the
	// history has such changes.
	Item int            `json:"item,omitzero"`
	Old  jsontext.Value `json:"old,omitzero"`
	New  jsontext.Value `json:"new,omitzero"`
	// Added replaces Old and New when a list only grew, so that a note does not log all earlier ones.
	Added jsontext.Value `json:"added,omitzero"`
	// After is the task that a removed task followed.
	After string `json:"after,omitempty" redact:"never"`
}

// Creates tells whether the change added a task.
func (c Change) Creates() bool { return c.Field == "" && c.New != nil }

// Removes tells whether the change removed a task.
func (c Change) Removes() bool { return c.Field == "" && c.New == nil }

// OrderField is the Field of a change of manual order. Its values are the id of the task before or, for the
// whole board, all the ids.
const OrderField = "order"

// Pair is a task before and after a change. One of the two is nil if it was added or removed.
type Pair struct{ Before, After *Task }

// Touched lists the tasks that the draft added, edited or removed.
func (d *Draft) Touched() []Pair {
	if d.order == nil {
		return nil
	}
	kept := make([]bool, d.Base.Len())
	var after []*Task
	for place, number := range d.order {
		if d.isAdded(number) {
			after = append(after, d.At(place))
		} else {
			kept[number] = true
		}
	}
	var gone []int
	for place := range kept {
		if !kept[place] {
			gone = append(gone, place)
		}
	}
	return pairUp(d.Base.TasksAt(gone), after)
}

// pairUp puts together the versions of each task, and leaves out one that is the very same.
func pairUp(before, after []*Task) []Pair {
	old := make(map[string]*Task, len(before))
	for _, t := range before {
		old[t.ID] = t
	}
	var pairs []Pair
	for _, t := range after {
		if old[t.ID] != t {
			pairs = append(pairs, Pair{Before: old[t.ID], After: t})
		}
		delete(old, t.ID)
	}
	for _, t := range before {
		if old[t.ID] != nil {
			pairs = append(pairs, Pair{Before: t})
		}
	}
	return pairs
}

// Diff compares the draft with its base, field by field. It leaves out updatedAt.
func (d *Draft) Diff() []Change {
	changes := diffHead(*d.Base.Board, *d.Board)
	base := d.Base
	var reordering []Change
	if d.shuffled {
		reordering = diffOrder(base, d)
	}
	for _, p := range d.Touched() {
		switch {
		case p.Before == nil:
			changes = append(changes, Change{Task: p.After.ID, New: Compact(p.After)})
		case p.After == nil:
			id := p.Before.ID
			changes = append(changes, Change{Task: id, Old: Compact(p.Before), After: base.previous(id, base)})
		default:
			changes = append(changes, diffTask(*p.Before, *p.After)...)
			if reordering == nil {
				changes = append(changes, diffPlace(p.After.ID, base, d)...)
			}
		}
	}
	return append(changes, reordering...)
}

func diffHead(before, after Board) []Change {
	// As with notes, the facts that were there need not be encoded to see that they still are.
	if kept := len(before.Facts); kept <= len(after.Facts) && reflect.DeepEqual(before.Facts, after.Facts[:kept]) {
		before.Facts = nil
		after.Facts = after.Facts[kept:]
	}
	return diffFields("", &before, &after)
}

func diffTask(before, after Task) []Change {
	// A task may have thousands of notes, which need not be encoded to see that one was added.
	if kept := len(before.Notes); kept <= len(after.Notes) && slices.Equal(before.Notes, after.Notes[:kept]) {
		before.Notes = nil
		after.Notes = after.Notes[kept:]
	}
	return diffFields(after.ID, &before, &after)
}

// diffPlace tells of a task that has come to follow another.
func diffPlace(id string, before, after *Draft) []Change {
	was, is := before.previous(id, after), after.previous(id, before)
	if was == is {
		return nil
	}
	return []Change{{Task: id, Field: OrderField, Old: Compact(was), New: Compact(is)}}
}

// previous gives the nearest task before one that the other board holds too, or "".
func (d *Draft) previous(id string, other *Draft) string {
	ids := d.Values(IDFacet())
	for place := d.Index(id) - 1; place >= 0; place-- {
		if before := ids.At(place); other.Index(before) >= 0 {
			return before
		}
	}
	return ""
}

// diffOrder tells of any change in the order of the tasks that both boards hold.
func diffOrder(before, after *Draft) []Change {
	was := slices.DeleteFunc(before.IDs(), func(id string) bool { return after.Index(id) < 0 })
	is := slices.DeleteFunc(after.IDs(), func(id string) bool { return before.Index(id) < 0 })
	if slices.Equal(was, is) {
		return nil
	}
	return []Change{{Field: OrderField, Old: Compact(was), New: Compact(is)}}
}

func diffFields(task string, before, after any) []Change {
	was, is := rawjson.Members(Compact(before)), rawjson.Members(Compact(after))
	var changes []Change
	for _, name := range rawjson.Names(is, was) {
		old, now := was.Get(name), is.Get(name)
		if name == "updatedAt" || bytes.Equal(old, now) {
			continue
		}
		if added := growth(old, now); added != nil {
			changes = append(changes, Change{Task: task, Field: name, Added: added})
		} else {
			changes = append(changes, Change{Task: task, Field: name, Old: old, New: now})
		}
	}
	return changes
}

// growth gives the items that a compact list gained at its end, or nil if it changed in any other way.
func growth(old, now jsontext.Value) jsontext.Value {
	if now.Kind() != '[' {
		return nil
	}
	if old == nil || string(old) == "[]" {
		return now
	}
	unclosed := slices.Concat(old[:len(old)-1], []byte(","))
	if rest, grew := bytes.CutPrefix(now, unclosed); grew && old.Kind() == '[' {
		return slices.Concat([]byte("["), rest)
	}
	return nil
}

// Field gives one field of a record as JSON, or nil if it is absent.
func Field(record any, name string) jsontext.Value { return rawjson.Members(Compact(record)).Get(name) }

// WithField gives a copy of a record with one field set from JSON, or left out if value is nil.
func WithField[T any](record *T, name string, value jsontext.Value) (*T, error) {
	changed := new(T)
	return changed, Loose(rawjson.Members(Compact(record)).With(name, value).Value(), changed)
}
