package store

import (
	"bufio"
	"bytes"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// reread reads a file that is laid out as we write it, block by block, and decodes only the tasks that are
// not among those known. It gives nil for any other file, which Decode then reads or finds fault with.
func reread(file io.Reader, known []*Task) *snapshot {
	r := readers.Get().(*bufio.Reader)
	defer readers.Put(r)
	r.Reset(file)
	var head []byte
	for !bytes.HasSuffix(head, []byte(tasksKey+"\n")) {
		line, err := r.ReadBytes('\n')
		if head = append(head, line...); err != nil {
			return nil
		}
	}
	if !jsontext.Value(slices.Concat(head, []byte("]}"))).IsValid() || !skip(r, between[2:]) {
		return nil
	}
	tasks, pieces, find := make([]*Task, 0, len(known)+8), make([][]byte, 0, len(known)+8), finder(known)
	for more := true; more; more = skip(r, between) {
		t := find(r)
		if tasks = append(tasks, t); t != nil {
			pieces = append(pieces, t.raw)
			continue
		}
		var piece []byte
		for !bytes.HasSuffix(piece, []byte("\n    }")) {
			part, err := r.ReadSlice('}')
			if piece = append(piece, part...); err != nil && err != bufio.ErrBufferFull {
				return nil
			}
		}
		pieces = append(pieces, piece)
	}
	tail, err := io.ReadAll(r)
	if err != nil || !bytes.HasPrefix(tail, []byte("\n  ]")) {
		return nil
	}
	b, err := assemble(slices.Concat(head, tail), pieces, tasks)
	if err != nil {
		return nil
	}
	return &snapshot{board: b, parts: append(appendJoined([][]byte{head, between[2:]}, slices.Values(pieces)), tail)}
}

// skip reads past some text, if that comes next.
func skip(r *bufio.Reader, text []byte) bool {
	next, _ := r.Peek(len(text))
	if !bytes.Equal(next, text) {
		return false
	}
	_, _ = r.Discard(len(text))
	return true
}

// finder gives a function that reads past a known task, if one comes next. It looks first where the last one was.
func finder(known []*Task) func(*bufio.Reader) *Task {
	next := 0
	var byStart map[string]int
	start := func(raw []byte) []byte { return raw[:bytes.IndexByte(raw[:min(len(raw), 80)], ',')+1] } // up to the id's end
	return func(r *bufio.Reader) *Task {
		ahead, _ := r.Peek(80)
		ahead = start(ahead)
		stands := func(i int) bool { return i < len(known) && bytes.Equal(start(known[i].raw), ahead) }
		switch {
		case stands(next):
		case stands(next + 1): // one was removed, or has moved down
			next++
		case next == len(known) && byStart == nil: // one was added, or has moved to the end
			return nil
		default:
			if byStart == nil {
				byStart = make(map[string]int, len(known))
				for i, t := range known {
					byStart[string(start(t.raw))] = i
				}
			}
			if !stands(byStart[string(ahead)]) {
				return nil
			}
			next = byStart[string(ahead)]
		}
		t := known[next]
		if next++; t.verbatim && skip(r, t.raw) {
			return t
		}
		return nil
	}
}
