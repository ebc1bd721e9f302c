package store

import (
	"bytes"
	"errors"
	"iter"
	"os"
	"slices"

	"github.com/go-json-experiment/json"
)

const activityFile = "activity.jsonl"

// Entry is one line of the activity log: who changed what, and the values replaced.
type Entry struct {
	ID      string   `json:"id"`
	At      string   `json:"at"`
	By      string   `json:"by"`
	Op      string   `json:"op"`
	Undoes  string   `json:"undoes,omitempty"` // the ID of the entry that this one took back
	Changes []Change `json:"changes"`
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
		_ = h.appendActivity(session, entry) // the change itself has been made
	}
}

func (h *Home) appendActivity(session string, entry *Entry) error {
	f, err := os.OpenFile(h.ActivityFile(session), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	line := append(Compact(entry), '\n')
	// A line torn by a crash must not swallow this one.
	last := []byte{'\n'}
	if info, err := f.Stat(); err == nil && info.Size() > 0 {
		_, _ = f.ReadAt(last, info.Size()-1)
	}
	if last[0] != '\n' {
		line = append([]byte{'\n'}, line...)
	}
	_, err = f.Write(line)
	return errors.Join(err, f.Close())
}

// Activity yields a session's history, newest first, reading the log from its end. It decodes only the
// lines that hold one of mentions, of which nil is in every line, and skips torn ones.
func (h *Home) Activity(session string, mentions ...[]byte) iter.Seq[*Entry] {
	wanted := func(text []byte) bool {
		return slices.ContainsFunc(mentions, func(mention []byte) bool { return bytes.Contains(text, mention) })
	}
	return func(yield func(*Entry) bool) {
		f, err := os.Open(h.ActivityFile(session))
		if err != nil {
			return
		}
		defer func() { _ = f.Close() }()
		info, err := f.Stat()
		if err != nil {
			return
		}
		block := make([]byte, blockSize)
		for end := info.Size(); end > 0; {
			start := max(0, end-int64(len(block)))
			lines := block[:end-start]
			if _, err := f.ReadAt(lines, start); err != nil {
				return
			}
			if start > 0 {
				cut := bytes.IndexByte(lines, '\n')
				if cut < 0 {
					block = make([]byte, 4*len(block)) // one line is longer than the block
					continue
				}
				start, lines = start+int64(cut), lines[cut:]
			}
			if end = start; !wanted(lines) {
				continue
			}
			for len(lines) > 0 {
				cut := bytes.LastIndexByte(lines, '\n')
				line, entry := lines[cut+1:], &Entry{}
				lines = lines[:max(cut, 0)]
				if wanted(line) && json.Unmarshal(line, entry) == nil && !yield(entry) {
					return
				}
			}
		}
	}
}
