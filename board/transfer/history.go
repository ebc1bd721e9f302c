package transfer

import (
	"slices"

	"kanban/store"
	"kanban/store/merge"
)

// History gives, as lines of a log, what one session's history says of the tasks that go and the other's lacks.
func (c *Carrier) History(home *store.Home, from, to string) []byte {
	type mention struct{ entry, task string }
	known := map[mention]bool{}
	for entry := range home.Activity(to) {
		for _, change := range entry.Changes {
			known[mention{entry.Original(), change.Task}] = true
		}
	}
	var lines [][]byte
	for entry := range home.Activity(from) {
		var changes []store.Change
		for _, change := range entry.Changes {
			change.Task = c.IDs[change.Task]
			if change.Task != "" && !known[mention{entry.Original(), change.Task}] {
				changes = append(changes, change)
			}
		}
		// Its comings and goings concern the boards that it was on.
		if changes != nil && entry.Crossing == nil {
			entry.CopyOf = entry.Original()
			entry.ID = store.Sum([]byte(entry.CopyOf + changes[0].Task))
			entry.Changes = changes
			lines = append(lines, append(store.Compact(entry), '\n'))
		}
	}
	slices.Reverse(lines)
	return slices.Concat(lines...)
}

// AddHistory puts lines into a session's log, each at its time.
func AddHistory(home *store.Home, session string, lines []byte) error {
	if len(lines) == 0 {
		return nil
	}
	return home.Rewrite(session, false, nil, func(c store.Copy) (store.Copy, error) {
		c.Log = merge.Logs(c.Log, lines)
		return c, nil
	})
}
