package merge

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"

	"kanban/store"
)

// Logs joins two activity logs: every entry once, in order of time. Each side's own order is kept, since undo
// relies on it even if a clock was set back. What either side has redacted from an entry stays out.
func Logs(a, b []byte) []byte {
	shared := SharedLines(a, b)
	merged := make([]byte, 0, max(len(a), len(b)))
	merged = append(merged, a[:shared]...)
	left, right := logLines(a[shared:]), logLines(b[shared:])
	texts := map[string][]byte{}
	for _, line := range slices.Concat(left, right) {
		if other := texts[line.ID]; other != nil {
			line.text = mostRedacted(line.text, other)
		}
		texts[line.ID] = line.text
	}
	for len(left)+len(right) > 0 {
		rightIsNext := len(left) == 0 || (len(right) > 0 && right[0].before(left[0]))
		if rightIsNext {
			left, right = right, left
		}
		id := left[0].ID
		left = left[1:]
		if text := texts[id]; text != nil {
			merged = append(merged, text...)
			merged = append(merged, '\n')
			delete(texts, id)
		}
	}
	return merged
}

// SharedLines gives the length of the whole lines with which both texts start.
func SharedLines(a, b []byte) int {
	length := 0
	for line := range bytes.Lines(a) {
		if !bytes.HasSuffix(line, []byte("\n")) || !bytes.HasPrefix(b[length:], line) {
			break
		}
		length += len(line)
	}
	return length
}

// logLine is a line of the activity log.
type logLine struct {
	ID   string `json:"id"`
	At   string `json:"at"`
	text []byte
}

func (l logLine) before(other logLine) bool {
	if l.At != other.At {
		return l.At < other.At
	}
	return bytes.Compare(l.text, other.text) < 0
}

func logLines(log []byte) []logLine {
	var lines []logLine
	for text := range bytes.Lines(log) {
		line := logLine{text: bytes.TrimSpace(text)}
		// A torn line is its own id.
		if json.Unmarshal(text, &line) != nil || line.ID == "" {
			line.ID = string(line.text)
		}
		if line.ID != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Author is who has written what a merge adds to a board or its history.
const Author = "sync"

// Returns gives the lines by which a log comes to say that a merge has kept some removed tasks. They are the same
// on every machine.
func Returns(log []byte, merged *store.Board, kept []string) []byte {
	if len(kept) == 0 {
		return nil
	}
	removals := map[string]*store.Entry{}
	for _, entry := range store.EntriesOf(log, store.HistoryFilter{Removals: true}) {
		for _, c := range entry.Changes {
			if c.Removes() {
				removals[c.Task] = entry
			}
		}
	}
	board := store.View(merged)
	var last logLine
	lastStart := bytes.LastIndexByte(bytes.TrimRight(log, "\n"), '\n') + 1
	_ = json.Unmarshal(log[lastStart:], &last) // A torn line has no time.
	var lines []byte
	for _, id := range kept {
		if removals[id] == nil {
			continue // It was deleted by hand, and the history still has it.
		}
		entry := returnOf(board, id, removals[id])
		entry.At = max(last.At, removals[id].At) // A clock would differ between machines.
		if !bytes.Contains(log, store.Compact(entry.ID)) {
			lines = append(lines, store.Compact(entry)...)
			lines = append(lines, '\n')
		}
	}
	return lines
}

// returnOf takes back a removal's part in one task and the links to it.
func returnOf(board *store.Draft, id string, removal *store.Entry) *store.Entry {
	changes := []store.Change{{Task: id, New: store.Compact(board.Get(id))}}
	for _, along := range removal.Changes {
		t := board.Get(along.Task)
		switch {
		case t == nil:
		case along.Field == "parent" && t.Parent == id:
			changes = append(changes, store.Change{Task: t.ID, Field: along.Field, New: store.Compact(id)})
		case along.Field == "dependsOn" && slices.Contains(t.DependsOn, id):
			changes = append(changes, store.Change{Task: t.ID, Field: along.Field, Added: store.Compact([]string{id})})
		}
	}
	entryID := store.Sum([]byte(removal.ID + id))
	return &store.Entry{ID: entryID, By: Author, Op: store.OpKeep, Undoes: removal.ID, Changes: changes}
}
