package board

import (
	"bytes"
	"errors"
	"os"
	"strings"

	"kanban/board/conversation"
	"kanban/board/heard"
	"kanban/board/text"
	"kanban/store"
)

// minSecret keeps a slip from erasing a common word everywhere.
const minSecret = 4

type redactInput struct {
	Text string `json:"text" need:"yes" help:"the secret, exactly as it was pasted"`
}

// redactResult counts the places that the secret was erased from.
type redactResult struct {
	Session string `json:"session"`
	Board   int    `json:"board"`
	Copies  int    `json:"copies"`
}

func redact(tx *Tx, in *redactInput) (*redactResult, error) {
	secret := strings.TrimSpace(in.Text)
	if len(secret) < minSecret || strings.Contains(store.Redacted, secret) {
		const message = "That text is too short to erase safely. Give at least %d characters of the secret, or better all."
		return nil, invalid(message, minSecret)
	}
	result := &redactResult{Session: tx.place.session, Board: tx.draft.Redact(secret)}
	before := tx.draft.Base.Whole()
	tx.effects.afterwards = func() error {
		return errors.Join(redactCopies(tx, secret, result), tx.home.NoteErasures(before, secret))
	}
	return result, nil
}

func redactCopies(tx *Tx, secret string, result *redactResult) (err error) {
	result.Copies, err = tx.home.RedactCopies(tx.place.session, secret)
	for _, session := range formerHomes(tx) {
		count, failure := tx.home.RedactCopies(session, secret)
		result.Copies += count
		err = errors.Join(err, failure)
	}
	inTraces, tracesErr := conversation.Redact(tx.home, secret)
	result.Copies += inTraces
	tx.service.indexes.Clear()
	heard.Forget(tx.home)
	_ = os.RemoveAll(gitCache(tx.home)) // A commit's subject may hold it too.
	places := text.Count(result.Board, "place")
	tx.out.Say("Erased it from %s on the board, and %d in history and backups", places, result.Copies)
	for _, t := range tx.draft.Tasks() {
		for _, a := range t.Attachments {
			data, _ := tx.home.ReadAttachment(tx.place.session, a.ID)
			if bytes.Contains(data, []byte(secret)) {
				tx.out.Warn("The attachment %s of %s still holds it. Detach that, then redact again.", a.Name, t.ID)
			}
		}
	}
	synced := tx.home.SyncState().Remote != "" || tx.draft.Shared
	if synced && result.Board+result.Copies > 0 {
		tx.out.Warn("If it was synced already, git's history still has it: revoke it, and redact on each machine.")
	}
	return errors.Join(err, tracesErr)
}
