package store

import (
	"bytes"
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"time"
)

// OpRedact is the operation of the history entry that a redaction leaves. It has no changes.
const OpRedact = "redact"

// LastRedaction tells one redaction on this machine from the next. It is empty if there was none.
func (h *Home) LastRedaction() string {
	stamp, _ := os.ReadFile(h.Local("redacted"))
	return string(stamp)
}

// noteRedaction comes after the erasing, so that files read after a look at LastRedaction are as clean as it says.
func (h *Home) noteRedaction(session string) error {
	_ = os.Remove(h.redactionRequest(session)) // Most often there is none.
	return os.WriteFile(h.Local("redacted"), []byte(rand.Text()), privateFile)
}

// RedactedSince tells whether the copy has had text redacted since base, by a redaction that other has not heard of.
// One that erased nothing shared does not count, or two machines would ask each other for ever.
func (c Copy) RedactedSince(base, other Copy) bool {
	if c.marks() <= base.marks() {
		return false
	}
	heard := other.redactions()
	return slices.ContainsFunc(c.redactions(), func(id string) bool { return !slices.Contains(heard, id) })
}

func (c Copy) marks() int {
	return bytes.Count(c.Tasks, []byte(Redacted)) + bytes.Count(c.Log, []byte(Redacted))
}

func (c Copy) redactions() (ids []string) {
	for _, entry := range EntriesOf(c.Log, HistoryFilter{Op: OpRedact}) {
		ids = append(ids, entry.ID)
	}
	return ids
}

func (h *Home) redactionRequest(session string) string { return h.Local("redact-here-too", session) }

// AskToRedact records that another machine has redacted text of a session. Nothing says what text, so only the
// director can erase it from this machine's backups and from what was written here.
func (h *Home) AskToRedact(session string) error {
	return errors.Join(WriteFile(h.redactionRequest(session), nil), h.dropCaches())
}

// RedactionNotice passes that request on until redact has been run here, or for a week. It is otherwise empty.
func (h *Home) RedactionNotice(session string) string {
	const week = 7 * 24 * time.Hour
	info, err := os.Stat(h.redactionRequest(session))
	if err != nil || time.Since(info.ModTime()) > week {
		return ""
	}
	return "Text was redacted on another machine. Run kanban redact here too: this machine's backups, and what was " +
		"written here, may still hold it."
}
