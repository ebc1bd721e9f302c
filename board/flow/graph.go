package flow

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"kanban/board/slice"
	"kanban/store"
)

// maxNesting bounds every walk between epics, which a hand edit may have made endless.
const maxNesting = 32

// Graph tells how the tasks of a board hang together. It remembers each task's children, so after a task's status
// or parent has changed, ask a new one.
type Graph struct {
	draft    *store.Draft
	children map[string][]string // their ids by that of their parent, built on demand
}

// NewGraph gives the graph of a board's tasks.
func NewGraph(draft *store.Draft) *Graph {
	return &Graph{draft: draft}
}

// Children lists the tasks whose parent is a task.
func (g *Graph) Children(parent *store.Task) []*store.Task {
	return slices.Collect(g.eachChild(parent))
}

// eachChild decodes only as many as are asked for.
func (g *Graph) eachChild(parent *store.Task) iter.Seq[*store.Task] {
	if g.children == nil {
		g.children = childrenByParent(g.draft)
	}
	return func(yield func(*store.Task) bool) {
		for _, id := range g.children[parent.ID] {
			if child := g.draft.Get(id); child != nil && !yield(child) {
				return
			}
		}
	}
}

func childrenByParent(d *store.Draft) map[string][]string {
	children := map[string][]string{}
	parents, ids := d.Values(parentFacet()), d.Values(store.IDFacet())
	for place := range d.Len() {
		if parent := parents.At(place); parent != "" {
			children[parent] = append(children[parent], ids.At(place))
		}
	}
	return children
}

// Ancestors lists a task's parent, that one's parent and so on, nearest first. Whatever a task takes over from its
// epic, it takes over from all of these.
func (g *Graph) Ancestors(t *store.Task) []*store.Task {
	var ancestors []*store.Task
	for id := t.Parent; id != "" && id != t.ID && len(ancestors) < maxNesting; {
		parent := g.draft.Get(id)
		if parent == nil || slices.Contains(ancestors, parent) {
			break
		}
		ancestors = append(ancestors, parent)
		id = parent.Parent
	}
	return ancestors
}

// Epics lists the epics among a task's Ancestors.
func (g *Graph) Epics(t *store.Task) []*store.Task {
	return slice.Filter(g.Ancestors(t), IsEpic)
}

// Milestone is a task's own, or else that of its nearest ancestor that has one.
func (g *Graph) Milestone(t *store.Task) string {
	if t.Milestone != "" {
		return t.Milestone
	}
	for _, ancestor := range g.Ancestors(t) {
		if ancestor.Milestone != "" {
			return ancestor.Milestone
		}
	}
	return ""
}

// Finished is true of a done task, and of an epic whose tasks are all finished, apart from any that were dropped.
func (g *Graph) Finished(t *store.Task) bool {
	return g.outcome(t, 0) == store.Done
}

// Dropped is true of a dropped task, and of an epic all of whose tasks were dropped.
func (g *Graph) Dropped(t *store.Task) bool {
	return g.outcome(t, 0) == store.Dropped
}

func (g *Graph) over(t *store.Task) bool {
	return g.outcome(t, 0) != ""
}

// outcome is done, dropped, or empty for work that is still open.
func (g *Graph) outcome(t *store.Task, depth int) string {
	if IsClosed(t) {
		return t.Status
	}
	if IsWork(t) || depth == maxNesting {
		return ""
	}
	outcome := ""
	for child := range g.eachChild(t) {
		switch g.outcome(child, depth+1) {
		case store.Done:
			outcome = store.Done
		case store.Dropped:
			outcome = cmp.Or(outcome, store.Dropped)
		default:
			return ""
		}
	}
	return outcome
}

// Original gives the task that a duplicate was dropped for. Any other task is its own original.
func (g *Graph) Original(t *store.Task) *store.Task {
	for range maxNesting {
		if t.Status != store.Dropped || g.draft.Get(t.DuplicateOf) == nil {
			break
		}
		t = g.draft.Get(t.DuplicateOf)
	}
	return t
}

// RepeatsItself is true of a task that is a duplicate of itself, at once or through other duplicates.
func (g *Graph) RepeatsItself(t *store.Task) bool {
	original := g.draft.Get(t.DuplicateOf)
	for range maxNesting {
		if original == nil {
			break
		}
		if original.ID == t.ID {
			return true
		}
		if original.Status != store.Dropped {
			break
		}
		original = g.draft.Get(original.DuplicateOf)
	}
	return false
}

// Unprepared is true of a task with a prerequisite that is not ticked, its own or that of an open epic.
func (g *Graph) Unprepared(t *store.Task) bool {
	holdsBack := func(epic *store.Task) bool { return !IsClosed(epic) && lacksPrerequisite(epic) }
	return lacksPrerequisite(t) || slices.ContainsFunc(g.Epics(t), holdsBack)
}

// OpenWork counts the work of an epic, at any depth, that is not closed.
func (g *Graph) OpenWork(epic *store.Task) int {
	count := 0
	for _, t := range g.draft.Having(MayWaitFacet()) {
		if IsWork(t) && slices.Contains(g.Ancestors(t), epic) {
			count++
		}
	}
	return count
}

// Needs lists the tasks that a task depends on, with those of its epics, and the original in place of a
// duplicate. An id that is not on the board holds nothing up; doctor reports it.
func (g *Graph) Needs(t *store.Task) []*store.Task {
	ids := t.DependsOn
	for _, epic := range g.Epics(t) {
		ids = slice.Unique(slices.Concat(ids, epic.DependsOn))
	}
	var needed []*store.Task
	for _, id := range ids {
		named := g.draft.Get(id)
		if named == nil {
			continue
		}
		// A task need not wait for a duplicate of itself.
		original := g.Original(named)
		if (original == named || original.ID != t.ID) && !slices.Contains(needed, original) {
			needed = append(needed, original)
		}
	}
	return needed
}

// WaitsOn lists the ids of the unfinished tasks that hold an open task up.
func (g *Graph) WaitsOn(t *store.Task) []string {
	if IsClosed(t) {
		return nil
	}
	var ids []string
	for _, other := range g.Needs(t) {
		if !g.Finished(other) {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// MayHoldUp is false only of a task that nothing waits for, by any way round. It decodes no other task but those above it.
func (g *Graph) MayHoldUp(t *store.Task) bool {
	for range g.eachChild(t) {
		return true
	}
	awaited := append(IDs(g.Ancestors(t)), t.ID)
	return g.draft.Any(awaitsFacet(), func(ids string) bool {
		return ids != "" && slices.ContainsFunc(awaited, func(id string) bool { return strings.Contains(ids, id) })
	})
}

// Stranded gives the dropped work that an open task waits for or is part of, which will never be finished, or nil.
func (g *Graph) Stranded(t *store.Task) *store.Task {
	if IsClosed(t) {
		return nil
	}
	for _, other := range slices.Concat(g.Needs(t), g.Epics(t)) {
		if g.Dropped(other) {
			return other
		}
	}
	return nil
}

// ShelvedWith gives the epic that was dropped, or moved to backlog or blocked, and with which an open task waits, or nil.
func (g *Graph) ShelvedWith(t *store.Task) *store.Task {
	if IsClosed(t) {
		return nil
	}
	for _, epic := range g.Epics(t) {
		if epic.Status == store.Backlog || epic.Status == store.Blocked || epic.Status == store.Dropped {
			return epic
		}
	}
	return nil
}
