package board

import (
	"bytes"
	"slices"
	"strings"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

type undoInput struct {
	ID    string `json:"id" help:"an entry of the history, or a task: your last change to it, or for the director anyone's removal of it"`
	Entry string `json:"entry" help:"the id of the entry of the history to undo; an agent's must be its own"`
	Redo  bool   `json:"redo" help:"take back your last undo"`
}

func (in *undoInput) taskID() string {
	return in.ID
}

type undoResult struct {
	Session string `json:"session"`
	// Undid is the operation that was taken back, and IDs are the tasks that it had changed.
	Undid string   `json:"undid"`
	IDs   []string `json:"ids"`
}

// redo is what the history calls the undo of an undo.
const redo = "redo"

func undo(tx *Tx, in *undoInput) (*undoResult, error) {
	entry, err := entryToUndo(tx, in)
	if err != nil {
		return nil, err
	}
	if err := checkUndoer(tx, entry); err != nil {
		return nil, err
	}
	if entry.Crossing != nil {
		return undoCrossing(tx, entry), nil
	}
	// Going on to an earlier change would take back work that the caller is not thinking of.
	if len(entry.Changes) == 0 {
		return nil, errFinal(tx, in, entry)
	}
	if err := tx.draft.Revert(despiteRenewals(tx.draft, entry.Changes)); err != nil {
		return nil, err
	}
	tx.effects.undoes = entry.ID
	if entry.Undoes != "" && entry.Op != redo {
		tx.effects.loggedAs = redo
	}
	tx.out.Say("Undid %s", entryText(entry))
	if deleted := tx.draft.Base.Len() - tx.draft.Len(); deleted > 0 {
		again := tx.out.Call("undo", tx.out.Argument("redo", ""))
		tx.out.Warn("That removed %s; %s takes this back.", text.Count(deleted, "task"), again)
	}
	return &undoResult{Session: tx.place.session, Undid: entry.Op, IDs: changedTasks(entry)}, nil
}

// despiteRenewals keeps a claim that was only renewed since from counting as a later change.
func despiteRenewals(d *store.Draft, changes []store.Change) []store.Change {
	var kept []store.Change
	for _, c := range changes {
		if t := d.Get(c.Task); t != nil && c.Field == claimField {
			now := store.Field(t, claimField)
			if sameHold(c.Old, c.New) && !bytes.Equal(now, c.New) {
				continue
			}
			if sameHold(now, c.New) {
				c.New = now
			}
		}
		kept = append(kept, c)
	}
	return kept
}

const claimField = "claim"

// sameHold tells whether two claims, as JSON, are one agent's and of one kind.
func sameHold(a, b []byte) bool {
	var first, second store.Claim
	if store.Loose(a, &first) != nil || store.Loose(b, &second) != nil {
		return false
	}
	return first.By == second.By && first.Kind == second.Kind
}

func entryToUndo(tx *Tx, in *undoInput) (*store.Entry, error) {
	switch {
	case in.Entry != "" && in.ID != "":
		return nil, invalid("Name an entry or a task, not both.")
	case in.Entry != "":
		return namedEntry(tx, in.Entry, in.Redo)
	case in.ID == "":
		return lastOwnEntry(tx, "", in.Redo)
	}
	id, noTask := loggedID(tx, in.ID)
	if noTask == nil {
		return lastOwnEntry(tx, id, in.Redo)
	}
	entry, err := namedEntry(tx, in.ID, in.Redo)
	if err != nil && store.AsError(err).Code == store.NotFound {
		return nil, reworded(noTask, "%v Nor does the history have such an entry.", noTask)
	}
	return entry, err
}

// namedEntry finds an entry by its id or, with again, the undo that took it back.
func namedEntry(tx *Tx, typed string, again bool) (*store.Entry, error) {
	id := strings.ToLower(strings.TrimSpace(typed))
	undoneBy := map[string]*store.Entry{}
	for entry := range tx.home.Activity(tx.place.session, store.HistoryFilter{ID: id}, store.HistoryFilter{Undoing: true}) {
		undoing := undoneBy[entry.ID]
		if entry.ID != id {
			if undoing == nil {
				undoneBy[entry.Undoes] = entry
			}
			continue
		}
		switch {
		case undoing != nil && again:
			entry = undoing
		case undoing != nil:
			return nil, conflict("%s has been undone already, by the entry %s.", id, undoing.ID)
		case again && entry.Undoes == "":
			return nil, conflict("%s has not been undone, so there is nothing to redo.", id)
		}
		if tx.caller.Agent && authorshipOf(entry, tx.caller, origin(tx)) == someoneElses {
			return nil, forbidden("%s is not your change, so only the director may take it back. Ask them.", entry.ID)
		}
		return entry, nil
	}
	const message = "There is no entry %.80s on board %s. %s shows their ids."
	return nil, notFound(message, typed, tx.place.session, tx.out.Call("log"))
}

// lastOwnEntry finds the caller's last change that has not been taken back, to one task if id is not empty.
// With again it finds the last undo.
func lastOwnEntry(tx *Tx, id string, again bool) (*store.Entry, error) {
	// Someone else's undo may have taken back the caller's change.
	filters := []store.HistoryFilter{{By: tx.caller.who}, {Undoing: true}, {By: store.ByFile}}
	if id != "" {
		filters = []store.HistoryFilter{{Task: id}}
	}
	anyones := id != "" && !tx.caller.Agent && tx.draft.Get(id) == nil
	// A client's subagents share its conversation, and each of them claims a task of its own.
	mayBeSubagent := id == "" && tx.caller.unnamedAgent() && tx.caller.Connection == ""
	from := origin(tx)
	undone := map[string]bool{}
	for entry := range tx.home.Activity(tx.place.session, filters...) {
		if undone[entry.ID] || entry.CopyOf != "" {
			continue
		}
		undone[entry.Undoes] = true
		isUndo := entry.Undoes != ""
		if entry.Op == redo || isUndo != again {
			continue
		}
		switch whose := authorshipOf(entry, tx.caller, from); {
		case anyones:
			return entry, nil
		case whose == someoneElses:
		case whose == perhapsOwn || mayBeSubagent && slices.ContainsFunc(entry.Changes, takesClaim):
			return nil, errWhose(tx, entry)
		default:
			return entry, nil
		}
	}
	verb := "undo"
	if again {
		verb = redo
	}
	const message = "%s has nothing to %s on board %s. %s shows who changed what, with the id of each entry."
	return nil, notFound(message, tx.caller.who, verb, tx.place.session, tx.out.Call("log"))
}

func takesClaim(c store.Change) bool {
	var claim store.Claim
	exclusive := c.Field == claimField && store.Loose(c.New, &claim) == nil && claim.Kind == store.Claimed
	return exclusive && !sameHold(c.Old, c.New)
}

// entryText tells of an entry by its operation and its tasks.
func entryText(entry *store.Entry) string {
	return text.JoinNonEmpty(" ", entry.Op, text.Clip(strings.Join(changedTasks(entry), " "), 200))
}

func errWhose(tx *Tx, entry *store.Entry) error {
	const message = "The last change by %s (%s) may come from another shell or machine. If it is yours, use %s."
	return conflict(message, entry.By, entryText(entry), tx.out.Call("undo", tx.out.Argument("entry", entry.ID)))
}

func errFinal(tx *Tx, in *undoInput, entry *store.Entry) error {
	step := "To undo an earlier change, name its task or its entry."
	if op, err := Lookup(entry.Op); err == nil && op.opposite != "" {
		step = "Use " + tx.out.Call(op.opposite) + ". " + step
	}
	which := "That change"
	if in.ID == "" && in.Entry == "" {
		which = "Your last change"
	}
	return conflict("%s was %s, which undo cannot take back. %s", which, entry.Op, step)
}

func changedTasks(entry *store.Entry) []string {
	var ids []string
	for _, c := range entry.Changes {
		if c.Task != "" {
			ids = append(ids, c.Task)
		}
	}
	return slice.Unique(ids)
}

// loggedID gives the id of a task on the board or, failing that, of a removed one in the history.
func loggedID(tx *Tx, typed string) (string, error) {
	id, err := tx.resolve(typed)
	if err == nil {
		return id, nil
	}
	typed = strings.TrimPrefix(typed, tx.place.session+"/")
	lower := strings.ToLower(typed)
	for _, spelling := range slice.Unique([]string{typed, lower, store.TaskPrefix + lower}) {
		for range tx.home.Activity(tx.place.session, store.HistoryFilter{Task: spelling}) {
			return spelling, nil
		}
	}
	return "", err
}
