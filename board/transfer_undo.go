package board

import (
	"slices"
	"strings"

	"kanban/board/text"
	"kanban/board/transfer"
	"kanban/store"
)

// undoCrossing takes back a move between boards, or a merge. That needs both locks, so it waits for this one.
func undoCrossing(tx *Tx, entry *store.Entry) *undoResult {
	result := &undoResult{Session: tx.place.session, Undid: entry.Op, IDs: changedTasks(entry)}
	tx.effects.afterwards = func() error {
		session, err := moveBack(tx, entry)
		if err == nil {
			tx.out.Say("Undid %s: its tasks are in %s again", entry.Op, session)
		}
		return err
	}
	return result
}

// moveBack gives the session that the tasks have gone back to.
func moveBack(tx *Tx, entry *store.Entry) (string, error) {
	unlock, err := tx.home.Lock(store.CrossingLock)
	if err != nil {
		return "", err
	}
	defer unlock()
	was := entry.Crossing
	holder, source, err := boardsOf(tx, was)
	if err != nil {
		return "", err
	}
	x := newCrossing(tx, holder, source)
	x.effects.undoes = entry.ID
	if entry.Undoes != "" && entry.Op != redo {
		x.effects.loggedAs = redo
	}
	if was.Parted {
		err = x.merge()
	} else {
		err = x.back(entry)
	}
	if err != nil {
		return "", err
	}
	x.sayLosses(tx)
	tx.effects.logged = true
	if session := tx.place.session; session != holder && session != source {
		third := tx.apart(session)
		third.effects = x.effects
		tx.home.Log(session, newEntry(third, nil))
	}
	return source, nil
}

// boardsOf gives the session that holds what a crossing moved, and the one that it came from. One that was merged
// away is brought back.
func boardsOf(tx *Tx, was *store.Crossing) (holder, source string, err error) {
	boards := tx.home.Identities()
	to, from := store.WithID(boards, was.To), store.WithID(boards, was.From)
	switch {
	case to != nil && was.Merged != "" && (from == nil || from.ID != was.From):
		source, err = tx.home.RestoreBoard(was.From, was.Merged)
		return to.Name, source, err
	case to == nil || from == nil:
		const message = "Cannot undo: one of the two boards has been removed since. Bring it back with %s."
		return "", "", conflict(message, tx.out.Call("session_restore"))
	case to.Name == from.Name:
		return "", "", conflict("Cannot undo: the two boards have been merged since. Undo that first.")
	}
	return to.Name, from.Name, nil
}

func (x *crossing) back(entry *store.Entry) error {
	x.effects.crossing.Parted = entry.Crossing.Merged != ""
	gained := changesOf(x.from, entry.ID)
	lost := changesOf(x.to, entry.ID)
	if entry.Crossing.Merged == "" {
		// All that a move changes besides tasks is their facts, and those go back with them as they are now.
		ofTheBoard := func(c store.Change) bool { return c.Task == "" }
		gained = slices.DeleteFunc(gained, ofTheBoard)
		lost = slices.DeleteFunc(lost, ofTheBoard)
	}
	var stay []string
	err := x.move(func(c *transfer.Carrier) error {
		stay = c.MoveBack(entry.Crossing.IDs, gained, lost)
		return nil
	})
	if err == nil && len(stay) > 0 {
		const message = "In %s these have changed since, and stay as they are: %s."
		x.from.out.Warn(message, x.from.place.session, text.Clip(strings.Join(stay, ", "), 200))
	}
	return err
}

// changesOf gives what an entry changed in a session. A crossing that had to be done again has several lines.
func changesOf(tx *Tx, id string) []store.Change {
	var changes []store.Change
	for entry := range tx.home.Activity(tx.place.session, store.HistoryFilter{ID: id}) {
		changes = slices.Concat(changes, entry.Changes)
	}
	return changes
}
