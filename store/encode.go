package store

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Encode writes a board as its tasks.json.
func Encode(b *Board) []byte { return slices.Concat(b.parts()...) }

// parts is the file in pieces, most of which are the untouched bytes of tasks.
func (b *Board) parts() [][]byte {
	head := append(Compact(b.head(), jsontext.WithIndent("  ")), '\n')
	if len(b.Tasks) == 0 {
		return [][]byte{head}
	}
	const opener = "\n  \"tasks\": ["
	at := bytes.Index(head, []byte(opener)) + len(opener)
	between := []byte(",\n    ")
	parts := append(make([][]byte, 0, 2*len(b.Tasks)+3), head[:at], between[1:])
	for _, t := range b.Tasks {
		parts = append(parts, t.encode(), between)
	}
	return append(parts[:len(parts)-1], []byte("\n  "), head[at:])
}

// head is the board without its tasks.
func (b *Board) head() *Board {
	head := *b
	head.Tasks = nil
	return &head
}

func (t *Task) encode() []byte {
	if t.verbatim {
		return t.raw
	}
	out := Compact(t, jsontext.WithIndent("  "), jsontext.WithIndentPrefix("    "))
	// CWIM writes an empty description, and its files survive field for field.
	const blank, status = `"description": "",`, "\n      \"status\":"
	if t.Description == "" && bytes.Contains(t.raw, []byte(blank[:len(blank)-1])) {
		out = bytes.Replace(out, []byte(status), []byte("\n      "+blank+status), 1)
	}
	return out
}

// Clone makes a copy of the task that is safe to change.
func (t *Task) Clone() *Task {
	clone := deepCopy(t)
	clone.raw = t.raw
	return clone
}

func deepCopy[T any](record *T) *T {
	clone := new(T)
	if err := json.Unmarshal(Compact(record), clone); err != nil {
		panic(err) // we wrote it a moment ago
	}
	return clone
}
