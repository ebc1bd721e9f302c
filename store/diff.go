package store

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Change is one line of a diff: a field of a task, a whole task (no Field), or a field of the board (no
// Task). A missing Old or New means that the field or task was absent.
type Change struct {
	Task  string         `json:"task,omitempty"`
	Field string         `json:"field,omitempty"`
	Old   jsontext.Value `json:"old,omitzero"`
	New   jsontext.Value `json:"new,omitzero"`
	// Added replaces Old and New when a list only grew, so that a note does not log all earlier ones.
	Added jsontext.Value `json:"added,omitzero"`
	// After is the task that a removed task followed.
	After string `json:"after,omitempty"`
}

// OrderField is the Field of a change of manual order. Its values are the id of the task before.
const OrderField = "order"

// Pair is a task before and after a change. One of the two is nil if it was added or removed.
type Pair struct{ Before, After *Task }

// Touched lists the tasks that the draft added, edited or removed.
func (d *Draft) Touched() (pairs []Pair) {
	before, after := d.Base.Tasks, d.Tasks
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	// What lies between the first and the last change is mostly untouched, and in step.
	if len(before) == len(after) {
		var was, is []*Task
		for i := range before {
			if before[i] != after[i] {
				was, is = append(was, before[i]), append(is, after[i])
			}
		}
		before, after = was, is
	}
	old := byID(before)
	for _, t := range after {
		if old[t.ID] != t {
			pairs = append(pairs, Pair{old[t.ID], t})
		}
		delete(old, t.ID)
	}
	for _, t := range before {
		if old[t.ID] != nil {
			pairs = append(pairs, Pair{t, nil})
		}
	}
	return pairs
}

func byID(tasks []*Task) map[string]*Task {
	found := make(map[string]*Task, len(tasks))
	for _, t := range tasks {
		found[t.ID] = t
	}
	return found
}

// Diff compares the draft with its base, field by field. It leaves out updatedAt.
func (d *Draft) Diff() []Change {
	changes := diffFields("", d.Base.head(), d.head())
	base := View(d.Base)
	// previous gives the nearest task before one that both boards hold.
	previous := func(in, other *Draft, id string) string {
		for i := in.Index(id) - 1; i >= 0; i-- {
			if other.Index(in.Tasks[i].ID) >= 0 {
				return in.Tasks[i].ID
			}
		}
		return ""
	}
	for _, p := range d.Touched() {
		switch {
		case p.Before == nil:
			changes = append(changes, Change{Task: p.After.ID, New: Compact(p.After)})
		case p.After == nil:
			changes = append(changes, Change{Task: p.Before.ID, Old: Compact(p.Before), After: previous(base, base, p.Before.ID)})
		default:
			id := p.After.ID
			changes = append(changes, diffFields(id, p.Before, p.After)...)
			if was, is := previous(base, d, id), previous(d, base, id); was != is {
				changes = append(changes, Change{Task: id, Field: OrderField, Old: Compact(was), New: Compact(is)})
			}
		}
	}
	return changes
}

func diffFields(task string, before, after any) (changes []Change) {
	was, is := members(Compact(before)), members(Compact(after))
	for _, name := range names(is, was) {
		old, now := lookup(was, name), lookup(is, name)
		switch {
		case name == "updatedAt" || bytes.Equal(old, now):
		case now.Kind() == '[' && (old == nil || string(old) == "[]"):
			changes = append(changes, Change{Task: task, Field: name, Added: now})
		case old.Kind() == '[' && len(now) > len(old) && now[len(old)-1] == ',' && bytes.HasPrefix(now, old[:len(old)-1]):
			changes = append(changes, Change{Task: task, Field: name, Added: slices.Concat([]byte("["), now[len(old):])})
		default:
			changes = append(changes, Change{Task: task, Field: name, Old: old, New: now})
		}
	}
	return changes
}

// names lists the keys of several objects once each.
func names(objects ...[]member) (list []string) {
	seen := map[string]bool{}
	for _, m := range slices.Concat(objects...) {
		if !seen[m.name] {
			seen[m.name], list = true, append(list, m.name)
		}
	}
	return list
}

func sameTask(a, b *Task) bool {
	return a == b || a.verbatim && b.verbatim && bytes.Equal(a.raw, b.raw) || bytes.Equal(Compact(a), Compact(b))
}

// Field gives one field of a record as JSON, or nil if it is absent.
func Field(record any, name string) jsontext.Value { return lookup(members(Compact(record)), name) }

// WithField gives a copy of a record with one field set from JSON, or left out if value is nil.
func WithField[T any](record *T, name string, value jsontext.Value) (*T, error) {
	list := slices.DeleteFunc(members(Compact(record)), func(m member) bool { return m.name == name })
	changed := new(T)
	return changed, Loose(object(append(list, member{name, value})), changed)
}

// Revert takes changes back. It fails with a Conflict if that would overwrite a later change.
func (d *Draft) Revert(changes []Change) error {
	later := func(c Change) error {
		what := c.Task + " " + c.Field
		return Errorf(Conflict, "Cannot undo: %s has changed since. Change it by hand; kanban log shows the old value.", bytes.TrimSpace([]byte(what)))
	}
	created := map[string]bool{}
	for _, c := range changes {
		t := d.Get(c.Task)
		switch {
		case c.Task == "":
			head, ok := revertField(d.head(), c)
			if !ok {
				return later(c)
			}
			head.Tasks, d.Board = d.Tasks, head
		case (t == nil) != (c.Field == "" && c.New == nil):
			return later(c)
		case c.Field == "" && c.New != nil:
			if was := new(Task); Loose(c.New, was) != nil || len(diffFields(c.Task, was, t)) > 0 {
				return later(c)
			}
			created[c.Task] = true
		case c.Field == "":
			t = new(Task)
			if err := Loose(c.Old, t); err != nil {
				return later(c)
			}
			d.Put(t)
			d.moveAfter(t.ID, c.After)
		case c.Field == OrderField:
			var after string
			_ = Loose(c.Old, &after)
			d.moveAfter(c.Task, after)
		default:
			reverted, ok := revertField(t, c)
			if !ok {
				return later(c)
			}
			d.Put(reverted)
		}
	}
	d.Remove(created)
	return nil
}

// moveAfter puts a task after another, or first. If the other is gone, the task stays where it is.
func (d *Draft) moveAfter(id, other string) {
	if i := d.Index(other); i >= 0 || other == "" {
		d.Move(id, i+1)
	}
}

func revertField[T any](record *T, c Change) (*T, bool) {
	now, old := Field(record, c.Field), c.Old
	if c.Added != nil {
		list := items(now)
		for _, added := range items(c.Added) {
			i := slices.IndexFunc(list, func(item jsontext.Value) bool { return bytes.Equal(item, added) })
			if i < 0 {
				return nil, false
			}
			list = slices.Delete(list, i, i+1)
		}
		old = Compact(list)
	} else if !bytes.Equal(now, c.New) {
		return nil, false
	}
	reverted, err := WithField(record, c.Field, old)
	return reverted, err == nil
}
