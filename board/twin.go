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
	earlier := tx.draft.Base
	found := make(chan []text.Safe, 1)
	go func() { found <- twinWarnings(fresh, earlier) }()
	return func() {
		for _, warning := range <-found {
			tx.out.Warn("%s", warning)
		}
	}
}

func twinWarnings(fresh []store.Task, earlier *store.Draft) []text.Safe {
	open := earlier.Places(flow.StatusFacet(), func(status string) bool { return !flow.Closes(status) })
	titles := slice.Map(open, earlier.Values(flow.TitleFacet()).At)
	var warnings []text.Safe
	for _, t := range fresh {
		if i := recall.Twin(t.Title, titles); i >= 0 {
			twin := earlier.At(open[i])
			title := text.Clip(twin.Title, 100)
			warnings = append(warnings, text.Line("%s nearly repeats %s (%s): %s", t.ID, twin.ID, twin.Status, title))
		}
	}
	if earlier.Overtaken() {
		return nil
	}
	return warnings
}
