package merge

import (
	"slices"

	"kanban/store"
)

// A change can reach a machine by two ways, as through a shared board and through its owner's sync. The last commit
// that two sides share is then older than what they have both seen, and a task that one of them has since removed
// would pass for the other's new work. Their histories tell what they really have in common.

// Overlap is what two histories have gained since a base.
type Overlap struct {
	// tasks are those that entries of both sides have changed.
	tasks map[string]bool
	// onlyA and onlyB have, for each of those tasks, the changes of every entry that the other side lacks.
	onlyA, onlyB map[string][][]store.Change
}

// OverlapOf compares three logs. It gives nil if no change to a task has reached both sides, as is usual.
func OverlapOf(base, a, b []byte) *Overlap {
	inA, inB := SharedLines(base, a), SharedLines(base, b)
	if inA == len(a) || inB == len(b) {
		return nil
	}
	start := min(inA, inB)
	linesA, linesB := logLines(a[start:]), logLines(b[start:])
	old, hasA, hasB := idsOf(logLines(base[start:])), idsOf(linesA), idsOf(linesB)
	o := &Overlap{tasks: map[string]bool{}}
	for id := range changesIn(linesA, func(id string) bool { return !old[id] && hasB[id] }) {
		o.tasks[id] = true
	}
	if len(o.tasks) == 0 {
		return nil
	}
	o.onlyA = changesIn(linesA, func(id string) bool { return !old[id] && !hasB[id] })
	o.onlyB = changesIn(linesB, func(id string) bool { return !old[id] && !hasA[id] })
	return o
}

func idsOf(lines []logLine) map[string]bool {
	ids := make(map[string]bool, len(lines))
	for _, line := range lines {
		ids[line.ID] = true
	}
	return ids
}

// changesIn gives what some entries did to each task, an entry at a time, apart from moving it in the order.
func changesIn(lines []logLine, wanted func(entryID string) bool) map[string][][]store.Change {
	all := map[string][][]store.Change{}
	for _, line := range lines {
		var entry store.Entry
		if !wanted(line.ID) || store.Loose(line.text, &entry) != nil {
			continue
		}
		byTask := map[string][]store.Change{}
		for _, c := range entry.Changes {
			if c.Task != "" && c.Field != store.OrderField {
				byTask[c.Task] = append(byTask[c.Task], c)
			}
		}
		for id, changes := range byTask {
			all[id] = append(all[id], changes)
		}
	}
	return all
}

// Ancestor gives the base with each task as both sides last had it. That is known where taking back each side's own
// changes leaves the same task. Anywhere else, as after a hand edit, the base stands, and the merge keeps too much
// rather than too little.
func (o *Overlap) Ancestor(base, a, b *store.Board) *store.Board {
	if o == nil {
		return base
	}
	was, inA, inB := store.View(base), store.View(a), store.View(b)
	ancestor := base.Head()
	for _, id := range interleave(base.IDs(), order(nil, a.IDs(), b.IDs())) {
		t := was.Get(id)
		if o.tasks[id] {
			if common, known := o.lastInCommon(id, inA.Get(id), inB.Get(id)); known {
				t = common
			}
		}
		if t != nil {
			ancestor.Tasks = append(ancestor.Tasks, t)
		}
	}
	return ancestor
}

// lastInCommon gives the version of a task that two grew from, where nil is an absent one.
func (o *Overlap) lastInCommon(id string, a, b *store.Task) (common *store.Task, known bool) {
	ownA, ownB := o.onlyA[id], o.onlyB[id]
	if ownA == nil && ownB == nil {
		return nil, false
	}
	pastA, knownA := takeBack(id, a, ownA)
	pastB, knownB := takeBack(id, b, ownB)
	switch {
	case !knownA || !knownB || (pastA == nil) != (pastB == nil):
		return nil, false
	case pastA != nil && !undated(pastA).Equal(undated(pastB)):
		return nil, false
	case ownA == nil:
		return a, true
	case ownB == nil:
		return b, true
	case pastA == nil: // Each has brought it back, and the base knows more of it than that.
		return nil, false
	}
	return undated(pastA), true
}

// takeBack gives a task as it was before some entries.
func takeBack(id string, t *store.Task, entries [][]store.Change) (past *store.Task, known bool) {
	alone := &store.Board{}
	if t != nil {
		alone.Tasks = []*store.Task{t}
	}
	d := store.NewDraft(alone)
	for _, changes := range slices.Backward(entries) {
		if d.Revert(changes) != nil {
			return nil, false
		}
	}
	return d.Get(id), true
}

// undated leaves out the time of the last edit, which the history does not record.
func undated(t *store.Task) *store.Task {
	clone := t.Clone()
	clone.UpdatedAt = ""
	return clone
}
