package board

import (
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

// maxTwinChecks bounds the cost of a large batch of new tasks.
const maxTwinChecks = 50

// seekTwins looks for the open tasks that new ones nearly repeat, while the write waits for the disk.
// The function that it gives warns of them.
func seekTwins(tx *Tx, tasks []*store.Task) (warn func()) {
	// The write goes on with the tasks themselves.
	fresh := slice.Map(slice.First(tasks, maxTwinChecks), func(t *store.Task) store.Task {
		return store.Task{ID: t.ID, Title: t.Title}
	})
	earlier := tx.draft.Base.Tasks()
	found := make(chan []text.Safe, 1)
	go func() { found <- twinWarnings(fresh, earlier) }()
	return func() {
		for _, warning := range <-found {
			tx.out.Warn("%s", warning)
		}
	}
}

func twinWarnings(fresh []store.Task, earlier []*store.Task) []text.Safe {
	open := slice.Filter(earlier, func(t *store.Task) bool { return !flow.IsClosed(t) })
	titles := slice.Map(open, func(t *store.Task) string { return t.Title })
	var warnings []text.Safe
	for _, t := range fresh {
		if i := recall.Twin(t.Title, titles); i >= 0 {
			twin := open[i]
			title := text.Clip(twin.Title, 100)
			warnings = append(warnings, text.Line("%s nearly repeats %s (%s): %s", t.ID, twin.ID, twin.Status, title))
		}
	}
	return warnings
}
