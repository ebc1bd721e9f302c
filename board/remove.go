package board

import (
	"slices"
	"strings"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/store"
)

func remove(tx *Tx, in *several) (taskOrList, error) {
	var tasks []*store.Task
	removed := map[string]bool{}
	for _, id := range in.IDs {
		t, err := tx.find(id)
		if err != nil {
			return taskOrList{}, err
		}
		tasks = append(tasks, t)
		removed[t.ID] = true
	}
	tx.draft.Remove(removed)
	pronoun := "it"
	if len(tasks) > 1 {
		pronoun = "them"
	}
	tx.out.Say("Removed %s; undo brings %s back", strings.Join(flow.IDs(tasks), " "), pronoun)
	sayFreed(tx, tasks...)
	keepDuplicatesReason(tx.draft, tasks)
	unlink(tx.draft, removed)
	return oneOrList(tx, tasks), nil
}

func linkFields() []field.Field {
	return slice.Filter(field.All(), func(f field.Field) bool { return f.Kind == field.Task })
}

// linksFacet marks the tasks that name another.
func linksFacet() store.Facet {
	fields := linkFields()
	return store.Flag("links", func(t *store.Task) bool {
		return slices.ContainsFunc(fields, func(f field.Field) bool { return f.Has(t) })
	})
}

// unlink takes the ids of removed tasks out of the tasks that are left.
func unlink(d *store.Draft, removed map[string]bool) {
	isRemoved := func(id string) bool { return removed[id] }
	for _, f := range linkFields() {
		for _, t := range d.Having(linksFacet()) {
			if ids := f.Values(t); slices.ContainsFunc(ids, isRemoved) {
				f.Set(d.Edit(t.ID), slices.DeleteFunc(slices.Clone(ids), isRemoved))
			}
		}
	}
}
