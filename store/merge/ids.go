package merge

import (
	"slices"
	"strings"

	"kanban/store"
)

// separate finds two different tasks that drew the same id, and gives the younger a derived one.
func separate(was, inA, inB *store.Draft) (base, a, b *store.Draft) {
	base, a, b = was, inA, inB
	for _, ours := range inA.Tasks() {
		theirs := inB.Get(ours.ID)
		if theirs == nil || !strangers(ours, theirs) {
			continue
		}
		moved := was.Get(ours.ID)
		if moved == nil {
			moved = younger(ours, theirs)
		} else if inA.Get(spareID(moved)) == nil && inB.Get(spareID(moved)) == nil {
			continue // It was edited, and not moved aside by an earlier merge.
		}
		base = movedAside(base, moved)
		a = movedAside(a, moved)
		b = movedAside(b, moved)
	}
	return base, a, b
}

// strangers is true of two tasks that have only their id in common.
func strangers(a, b *store.Task) bool {
	bornApart := a.CreatedAt != b.CreatedAt && a.CreatedAt != "" && b.CreatedAt != ""
	return bornApart && a.Title != b.Title && !sameImport(a, b)
}

func younger(a, b *store.Task) *store.Task {
	if a.CreatedAt > b.CreatedAt {
		return a
	}
	return b
}

// sameImport is true of two tasks that were imported from equal records, wherever the file lay.
func sameImport(a, b *store.Task) bool {
	facts := func(t *store.Task) string { return t.Imported[strings.LastIndexByte(t.Imported, ' ')+1:] }
	return facts(a) != "" && facts(a) == facts(b)
}

func spareID(t *store.Task) string { return store.DerivedID(store.TaskPrefix, t.ID+t.CreatedAt) }

// movedAside gives the board with a task under its spare id, if it holds that task.
func movedAside(b *store.Draft, task *store.Task) *store.Draft {
	d := b.Afresh()
	held := d.Get(task.ID)
	if held == nil || held.CreatedAt != task.CreatedAt || d.Get(spareID(task)) != nil {
		return b
	}
	var references []*string
	for _, t := range b.Tasks() {
		if t.ID == task.ID ||
			slices.Contains(append([]string{t.Parent, t.DuplicateOf, t.FromTask}, t.DependsOn...), task.ID) {
			t = d.Edit(t.ID)
			references = append(references, &t.ID, &t.Parent, &t.DuplicateOf, &t.FromTask)
			for i := range t.DependsOn {
				references = append(references, &t.DependsOn[i])
			}
		}
	}
	for i := range d.Decisions {
		references = append(references, &d.Decisions[i].Task, &d.Decisions[i].Epic)
	}
	for i := range d.Facts {
		references = append(references, &d.Facts[i].Task, &d.Facts[i].Epic)
	}
	for _, reference := range references {
		if *reference == task.ID {
			*reference = spareID(task)
		}
	}
	return store.View(d.Whole())
}

// shareID gives one id to two boards that become one. The board still answers to the other.
func shareID(a, b *store.Board) {
	if a.FirstCommit != "" && b.FirstCommit != "" {
		a.FirstCommit = min(a.FirstCommit, b.FirstCommit)
		b.FirstCommit = a.FirstCommit
	}
	if a.ID == "" || b.ID == "" || a.ID == b.ID {
		return
	}
	kept, former := min(a.ID, b.ID), max(a.ID, b.ID)
	for _, head := range []*store.Board{a, b} {
		head.ID = kept
		if !slices.Contains(head.FormerIDs, former) {
			head.FormerIDs = append(slices.Clone(head.FormerIDs), former)
		}
	}
}
