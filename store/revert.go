package store

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/store/internal/rawjson"
)

// Revert takes changes back. It fails with a Conflict if that would overwrite a later change. Later changes to
// other fields, or to other items of a list, are kept.
func (d *Draft) Revert(changes []Change) error {
	created := map[string]bool{}
	for len(changes) > 0 {
		run := sameField(changes)
		changes = changes[len(run):]
		c := run[0]
		if !d.revertRun(run) {
			return d.errChangedSince(c)
		}
		if c.Creates() {
			created[c.Task] = true
		}
	}
	if len(created) == 0 {
		return nil
	}
	d.Remove(created)
	for _, t := range d.Tasks() {
		if created[t.Parent] || slices.ContainsFunc(t.DependsOn, func(id string) bool { return created[id] }) {
			const needed = "Cannot undo: %s has come to depend on what this would remove. Remove it instead."
			return Errorf(Conflict, needed, t.ID)
		}
	}
	return nil
}

// sameField gives the first changes, which are to the items of one list, or else only the first.
func sameField(changes []Change) []Change {
	first := changes[0]
	end := 1
	for end < len(changes) && changes[end].Item > 0 && changes[end].Task == first.Task && changes[end].Field == first.Field {
		end++
	}
	return changes[:end]
}

// revertRun takes back the changes to one task or field, unless it has changed since. A task that was created is
// only checked, since removing them all at once is quicker.
func (d *Draft) revertRun(run []Change) bool {
	c := run[0]
	t := d.Get(c.Task)
	switch {
	case c.Task == "" && c.Field == OrderField:
		d.reorder(c.Old)
	case c.Task == "":
		head, ok := revertField(d.Head(), run)
		if !ok {
			return false
		}
		d.Board = head
	case c.Removes():
		removed := &Task{}
		if t != nil || Loose(c.Old, removed) != nil {
			return false
		}
		d.Put(removed)
		d.moveAfter(removed.ID, c.After)
	case t == nil:
		return false
	case c.Creates():
		created := &Task{}
		return Loose(c.New, created) == nil && len(diffFields(c.Task, created, t)) == 0
	case c.Field == OrderField:
		d.moveAfter(c.Task, rawjson.String(c.Old))
	default:
		reverted, ok := revertField(t, run)
		if !ok {
			return false
		}
		d.Put(reverted)
	}
	return true
}

func (d *Draft) errChangedSince(c Change) error {
	if c.Task != "" && d.Get(c.Task) == nil {
		return Errorf(Conflict, "Cannot undo: %s has been removed since. Undo that first, by naming the task.", c.Task)
	}
	const changed = "Cannot undo: %s has changed since. Change it by hand; the history shows the old value."
	return Errorf(Conflict, changed, strings.TrimSpace(c.Task+" "+c.Field))
}

// reorder puts the tasks in a JSON list of ids in that order, in the places that they have.
func (d *Draft) reorder(ids jsontext.Value) {
	var places []int
	var numbers []int32
	for _, id := range rawjson.Items(ids) {
		if place := d.Index(rawjson.String(id)); place >= 0 {
			places = append(places, place)
			numbers = append(numbers, d.order[place])
		}
	}
	slices.Sort(places)
	for i, place := range places {
		d.order[place] = numbers[i]
	}
	d.setOrder(d.order)
	d.shuffled = true
}

// moveAfter puts a task after another, or first. If the other is gone, the task stays where it is.
func (d *Draft) moveAfter(id, other string) {
	if i := d.Index(other); i >= 0 || other == "" {
		d.Move(id, i+1)
	}
}

func revertField[T any](record *T, run []Change) (*T, bool) {
	field := run[0].Field
	value, ok := revertValue(Field(record, field), run)
	if !ok {
		return nil, false
	}
	reverted, err := WithField(record, field, value)
	return reverted, err == nil
}

func revertValue(now jsontext.Value, run []Change) (jsontext.Value, bool) {
	first := run[0].compacted()
	switch {
	case first.Added != nil:
		return withoutAdded(now, first.Added)
	case first.Item == 0:
		return patch(now, first.inverse())
	}
	items := rawjson.Items(now)
	for _, c := range slices.Backward(run) {
		var ok bool
		if items, ok = patchItem(items, c.compacted().inverse()); !ok {
			return nil, false
		}
	}
	return rawjson.List(items), true
}

func (c Change) inverse() Change {
	c.Old, c.New = c.New, c.Old
	return c
}

// withoutAdded takes items out of a list, each from the last place that it has. It fails if one has changed.
func withoutAdded(list, added jsontext.Value) (jsontext.Value, bool) {
	items := rawjson.Items(list)
	for _, unwanted := range slices.Backward(rawjson.Items(added)) {
		i := len(items) - 1
		for i >= 0 && !bytes.Equal(items[i], unwanted) {
			i--
		}
		if i < 0 {
			return nil, false
		}
		items = slices.Delete(items, i, i+1)
	}
	return rawjson.List(items), true
}
