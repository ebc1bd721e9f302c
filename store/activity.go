package store

import (
	"cmp"
	"errors"
	"os"
)

const activityFile = "activity.jsonl"

// Entry is one line of the activity log: who changed what, and the values replaced.
type Entry struct {
	ID string `json:"id" redact:"never"`
	At string `json:"at" redact:"time"`
	By string `json:"by" redact:"never"`
	// Person is set on a shared board, to the one who is By or directs it.
	Person string `json:"person,omitempty" redact:"never"`
	From   Origin `json:"from,omitzero" redact:"never"`
	Op     string `json:"op" redact:"never"`
	Undoes string `json:"undoes,omitempty" redact:"never"` // the ID of the entry that this one took back
	// Crossing is set when tasks went from one board to another. Both histories then have an entry with this ID.
	Crossing *Crossing `json:"crossing,omitzero" redact:"never"`
	// CopyOf is set on history that came along with a task, to the ID that the entry had where it was made.
	CopyOf string `json:"copyOf,omitempty" redact:"never"`
	// About tells of a change that lies outside the board, such as a setting's.
	About   string   `json:"about,omitempty"`
	Changes []Change `json:"changes"`
}

// Origin tells apart the callers that share a name. Entries of earlier versions have none.
type Origin struct {
	// Machine is the caller's Home.Machine.
	Machine string `json:"machine,omitempty"`
	// Conversation is a hash of an unnamed agent's connection or conversation.
	Conversation string `json:"conversation,omitempty"`
	// Shell is the process that ran the command of an unnamed agent whose conversation is not known.
	Shell int `json:"shell,omitzero"`
}

// Original gives the ID that the entry had where it was made.
func (e *Entry) Original() string { return cmp.Or(e.CopyOf, e.ID) }

// Crossing says between which boards tasks went, by their ids.
type Crossing struct {
	From string `json:"from" redact:"never"`
	To   string `json:"to" redact:"never"`
	// Merged is the name that From had, if all of it went.
	Merged string `json:"merged,omitempty" redact:"never"`
	// Parted is set when that was undone.
	Parted bool `json:"parted,omitzero"`
	// IDs maps the id that each task had to the one that it got.
	IDs map[string]string `json:"ids,omitempty" redact:"never"`
}

// ActivityFile names a session's activity log.
func (h *Home) ActivityFile(session string) string { return h.Path(session, activityFile) }

// Log adds an entry for something that changed no board, if the session exists.
func (h *Home) Log(session string, entry *Entry) {
	if !exists(h.TasksFile(session)) {
		return
	}
	if unlock, err := h.Lock(session); err == nil {
		defer unlock()
		_ = h.appendLines(session, logLines(entry)) // The change itself has been made.
	}
}

// logLines spells entries as the log holds them. A nil one is left out.
func logLines(entries ...*Entry) []byte {
	var lines []byte
	for _, entry := range entries {
		if entry != nil {
			logged := *entry
			logged.Changes = itemize(entry.Changes)
			lines = append(lines, Compact(&logged)...)
			lines = append(lines, '\n')
		}
	}
	return lines
}

func (h *Home) appendLines(session string, lines []byte) error {
	f, err := os.OpenFile(h.ActivityFile(session), os.O_RDWR|os.O_APPEND|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	if endsTorn(f) {
		lines = append([]byte{'\n'}, lines...)
	}
	err = h.withRoom(func() error {
		written, err := f.Write(lines)
		lines = lines[written:]
		return err
	})
	return errors.Join(err, f.Close())
}

// endsTorn tells whether a crash has left the log's last line unfinished, so that it would swallow the next.
func endsTorn(log *os.File) bool {
	info, err := log.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	last := make([]byte, 1)
	_, err = log.ReadAt(last, info.Size()-1)
	return err == nil && last[0] != '\n'
}
