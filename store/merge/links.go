package merge

import (
	"slices"

	"kanban/store"
)

// Kept lists the tasks of merged that base has and that a side had removed.
func Kept(base, side, merged *store.Board) []string {
	// Few tasks are missing from a side, so the base is seldom searched.
	was, is := store.View(base), store.View(side)
	return slices.DeleteFunc(merged.IDs(), func(id string) bool { return is.Get(id) != nil || was.Get(id) == nil })
}

// withLinksBack gives a side as it would be without the removal of tasks that the other side edited, and that the
// merge therefore keeps: removing a task also takes it out of the parent and dependencies of others.
func withLinksBack(base, side, other *store.Draft) *store.Draft {
	returns := func(id string) bool {
		before, edited := base.Get(id), other.Get(id)
		return before != nil && edited != nil && side.Get(id) == nil && !before.Equal(edited)
	}
	if !slices.ContainsFunc(base.IDs(), returns) {
		return side
	}
	d := side.Afresh()
	for _, before := range base.Tasks() {
		t := d.Get(before.ID)
		if t == nil {
			continue
		}
		if t.Parent == "" && returns(before.Parent) {
			d.Edit(t.ID).Parent = before.Parent
		}
		for place, id := range before.DependsOn {
			if returns(id) && !slices.Contains(t.DependsOn, id) {
				t = d.Edit(t.ID)
				t.DependsOn = slices.Insert(t.DependsOn, min(place, len(t.DependsOn)), id)
			}
		}
	}
	return store.View(d.Whole())
}
