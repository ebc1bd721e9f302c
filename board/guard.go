package board

import (
	"slices"

	"kanban/board/plan"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// disturbsHolder is true of the changes that only the holder of an exclusive claim may make. That is every change,
// a new field's too, apart from those set aside here. after is nil for a removed task.
func disturbsHolder(tx *Tx, before, after *store.Task) bool {
	if after == nil {
		return true
	}
	was, is := *before, *after
	// Others may add to the record. checkNothingTakenAway keeps what is in it, and a blocking question moves the task.
	is.Notes = was.Notes
	is.Questions = was.Questions
	is.Branches = was.Branches
	is.Imported = was.Imported
	is.UpdatedAt = was.UpdatedAt

	// A link goes with the task, sprint or milestone that it leads to, and an undo brings both back.
	undoing := tx.effects.undoes != ""
	base := tx.draft.Base
	lasts := func(id string) bool {
		existed, exists := base.Get(id) != nil, tx.draft.Get(id) != nil
		return existed == exists || exists && !undoing
	}
	was.DependsOn = slice.Filter(was.DependsOn, lasts)
	is.DependsOn = slice.Filter(is.DependsOn, lasts)
	relinked := func(was, is string) bool { return is == "" && !lasts(was) || was == "" && !lasts(is) }
	if relinked(was.Parent, is.Parent) {
		is.Parent = was.Parent
	}
	if relinked(was.FromTask, is.FromTask) {
		is.FromTask = was.FromTask
	}
	wereOpen, areOpen := openSprints(base.Board), openSprints(tx.draft.Board)
	if ended(was.Sprint, wereOpen, areOpen) || undoing && ended(is.Sprint, areOpen, wereOpen) {
		is.Sprint = was.Sprint
	}
	were, are := plan.MilestoneNames(base.Board), plan.MilestoneNames(tx.draft.Board)
	if ended(was.Milestone, were, are) || undoing && ended(is.Milestone, are, were) {
		is.Milestone = was.Milestone
	}
	return !sameJSON(&was, &is)
}

// ended tells whether a name is in one list and no longer in the next, as after a renaming.
func ended(name string, before, after []string) bool {
	i := text.Index(before, name)
	return i >= 0 && !slices.Contains(after, before[i])
}

func openSprints(b *store.Board) []string {
	open := slice.Filter(b.Sprints, func(s store.Sprint) bool { return s.State != plan.Completed })
	return slice.Map(open, func(s store.Sprint) string { return s.Name })
}
