// Package transfer takes tasks from one board to another, and joins two boards. It works on drafts: the caller
// holds both locks, and saves the board that gains before the one that loses, so that a kill loses nothing.
package transfer

import (
	"cmp"
	"fmt"
	"slices"

	"kanban/store"
	"kanban/store/merge"
)

// Carrier takes tasks from one draft to another.
type Carrier struct {
	From, To *store.Draft
	// IDs maps the id of each task that goes to the one that it gets, which differs only if that was taken.
	IDs map[string]string
	// Cut names the links that could not go along.
	Cut []string

	// arrived holds, when tasks go back, how each was when it came.
	arrived map[string]*store.Task
	// facts holds the ids of the facts and decisions that go whichever task they came from.
	facts map[string]bool
}

// Move takes tasks to the other board, with their facts and decisions.
func (c *Carrier) Move(ids []string) {
	c.chooseIDs(ids)
	c.moveChosen()
}

func (c *Carrier) moveChosen() {
	c.copyTasks()
	c.moveFacts()
	goes := func(id string) bool { return c.IDs[id] != "" }
	for _, t := range c.From.Tasks() {
		if !goes(t.ID) && slices.ContainsFunc(links(t), goes) {
			c.cut(c.From.Edit(t.ID), goes)
		}
	}
	gone := map[string]bool{}
	for id := range c.IDs {
		gone[id] = true
	}
	c.From.Remove(gone)
}

// Follow takes along what was done on tasks that are on the other board already, given the id that each has there.
// base, if there is one, has them as they were before either side changed them.
func (c *Carrier) Follow(ids map[string]string, base *store.Board) {
	c.arrived = map[string]*store.Task{}
	if base != nil {
		for _, t := range base.Tasks {
			c.arrived[t.ID] = t
		}
	}
	c.IDs = ids
	c.moveChosen()
}

// Split takes the tasks, facts and decisions that have some ids.
func (c *Carrier) Split(ids map[string]bool) {
	c.facts = ids
	c.Move(slices.DeleteFunc(c.From.IDs(), func(id string) bool { return !ids[id] }))
}

// Going lists the tasks that go, as they were.
func (c *Carrier) Going() []*store.Task {
	return slices.DeleteFunc(slices.Clone(c.From.Base.Tasks()), func(t *store.Task) bool { return c.IDs[t.ID] == "" })
}

// chooseIDs derives a new id rather than draw one, so that a move which was killed finds its tasks again.
func (c *Carrier) chooseIDs(ids []string) {
	chosen := make(map[string]string, len(ids))
	for _, id := range ids {
		t := *c.From.Get(id)
		t.ID = cmp.Or(c.IDs[id], id)
		for c.To.Get(t.ID) != nil && !t.Is(c.To.Get(t.ID)) {
			t.ID = store.DerivedID(store.TaskPrefix, t.ID+t.CreatedAt+t.Title)
		}
		chosen[id] = t.ID
	}
	c.IDs = chosen
}

func (c *Carrier) copyTasks() {
	var was, here, coming store.Board
	for _, t := range c.From.Tasks() {
		if c.IDs[t.ID] == "" {
			continue
		}
		copied := c.renamed(c.leaving(t))
		old := c.To.Get(copied.ID)
		if old == nil {
			c.To.Put(copied)
			continue
		}
		here.Tasks = append(here.Tasks, old)
		coming.Tasks = append(coming.Tasks, copied)
		if arrived := c.arrived[t.ID]; arrived != nil {
			was.Tasks = append(was.Tasks, c.renamed(arrived))
		}
	}
	merged, _ := merge.Boards(&was, &here, &coming) // A value that loses is kept in a note.
	for _, t := range merged.Tasks {
		c.To.Put(t.Clone())
	}
}

func (c *Carrier) newID(id string) string { return cmp.Or(c.IDs[id], id) }

func (c *Carrier) renamed(t *store.Task) *store.Task {
	t = t.Clone()
	t.ID = c.newID(t.ID)
	t.Parent = c.newID(t.Parent)
	t.FromTask = c.newID(t.FromTask)
	t.DuplicateOf = c.newID(t.DuplicateOf)
	for i, id := range t.DependsOn {
		t.DependsOn[i] = c.newID(id)
	}
	return t
}

// moveFacts takes along the facts and decisions that came from the tasks that go.
func (c *Carrier) moveFacts() {
	c.From.Facts, c.To.Facts = c.withFactsMoved(c.From.Facts, c.To.Facts)
	c.From.Decisions, c.To.Decisions = c.withFactsMoved(c.From.Decisions, c.To.Decisions)
}

func (c *Carrier) withFactsMoved(from, to []store.Fact) (left, gained []store.Fact) {
	for _, f := range from {
		if c.IDs[f.Task] == "" && c.IDs[f.Epic] == "" && !c.facts[f.ID] {
			left = append(left, f)
			continue
		}
		f.Task = c.newID(f.Task)
		f.Epic = c.newID(f.Epic)
		if i := slices.IndexFunc(to, func(old store.Fact) bool { return old.ID == f.ID && old.At == f.At }); i >= 0 {
			to[i] = f
		} else {
			to = append(to, f)
		}
	}
	return left, to
}

// leaving copies a task without its links to those that stay, and without a place in a plan that stays.
func (c *Carrier) leaving(t *store.Task) *store.Task {
	t = t.Clone()
	c.cut(t, func(id string) bool {
		stays := c.From.Get(id)
		return stays != nil && c.IDs[id] == "" && !stays.Is(c.To.Get(id))
	})
	isSprint := func(s store.Sprint) bool { return s.Name == t.Sprint }
	if slices.ContainsFunc(c.From.Sprints, isSprint) && !slices.ContainsFunc(c.To.Sprints, isSprint) {
		c.clear(t.ID, "sprint", &t.Sprint)
	}
	isMilestone := func(m store.Milestone) bool { return m.Name == t.Milestone }
	if slices.ContainsFunc(c.From.Milestones, isMilestone) && !slices.ContainsFunc(c.To.Milestones, isMilestone) {
		c.clear(t.ID, "milestone", &t.Milestone)
	}
	return t
}

func links(t *store.Task) []string {
	return append([]string{t.Parent, t.FromTask, t.DuplicateOf}, t.DependsOn...)
}

// cut drops a task's links that would lead from one board to the other.
func (c *Carrier) cut(t *store.Task, across func(id string) bool) {
	if across(t.Parent) {
		c.clear(t.ID, "parent", &t.Parent)
	}
	if across(t.FromTask) {
		c.clear(t.ID, "fromTask", &t.FromTask)
	}
	if across(t.DuplicateOf) {
		c.clear(t.ID, "duplicateOf", &t.DuplicateOf)
	}
	for _, other := range t.DependsOn {
		if across(other) {
			c.Cut = append(c.Cut, fmt.Sprintf("%s no longer depends on %s", t.ID, other))
		}
	}
	t.DependsOn = slices.DeleteFunc(t.DependsOn, across)
}

func (c *Carrier) clear(id, field string, value *string) {
	c.Cut = append(c.Cut, fmt.Sprintf("%s no longer has the %s %s", id, field, *value))
	*value = ""
}

// MoveBack takes back a move or merge, given the ids that it gave and what it changed on the board that gained
// and on the one that lost. Work done on the tasks since goes back with them. It gives the fields of the board
// that gained which have changed since, and so stay as they are.
func (c *Carrier) MoveBack(given map[string]string, gained, lost []store.Change) (stay []string) {
	c.arrived = map[string]*store.Task{}
	for _, change := range gained {
		t := new(store.Task)
		switch {
		case change.Task == "" && c.From.Revert([]store.Change{change}) != nil:
			stay = append(stay, change.Field)
		case change.Task != "" && change.Field == "" && store.Loose(change.New, t) == nil:
			c.arrived[t.ID] = t
		}
	}
	for _, change := range lost {
		// A task that has since been removed, or moved on, does not come back.
		if given[change.Task] == "" || c.From.Get(given[change.Task]) != nil {
			_ = c.To.Revert([]store.Change{change}) // What has changed since stays as it is.
		}
	}
	c.IDs = map[string]string{}
	var ids []string
	for before, after := range given {
		// A task that both boards had before stays on both.
		if c.From.Get(after) != nil && c.arrived[after] != nil {
			c.IDs[after] = before
			ids = append(ids, after)
		}
	}
	c.Move(ids)
	return stay
}
