package store

import (
	"bytes"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// cut is a tasks.json taken apart, so that its tasks can be decoded in parallel, or not at all.
type cut struct {
	// head is the file with an empty list of tasks.
	head []byte
	// pieces are the tasks' texts.
	pieces [][]byte
	// known may hold, in the place of a piece, the task that it spells.
	known []*Task
	// starts are the pieces' offsets in the file. Only cutAtTokens knows them.
	starts []int
	// first is the offset of the first piece. Only cutAtLines sets it.
	first int
}

// cutAtLines cuts an indented file without parsing it, which is safe because a JSON string holds no line break.
// It gives nil for any other layout. The cut is only a guess until every piece has decoded.
func cutAtLines(data []byte) *cut {
	const opener = "\"tasks\": [\n"
	at := bytes.Index(data, []byte(opener))
	if at < 0 {
		return nil
	}
	before, rest := data[:at+len(opener)], data[at+len(opener):]
	if !opensTasks(before) {
		return nil
	}
	indent := rest[:len(rest)-len(bytes.TrimLeft(rest, " \t"))]
	lineStart := slices.Concat([]byte("\n"), indent)
	separator := slices.Concat([]byte(","), lineStart)
	const smallTask = 512
	pieces := make([][]byte, 0, len(rest)/smallTask)
	rest = rest[len(indent):]
	for more := true; more; {
		end := taskEnd(rest, lineStart)
		if end < 0 {
			return nil
		}
		pieces = append(pieces, rest[:end])
		rest, more = bytes.CutPrefix(rest[end:], separator)
	}
	if !bytes.HasPrefix(bytes.TrimSpace(rest), []byte("]")) {
		return nil
	}
	return &cut{head: slices.Concat(before, rest), pieces: pieces, first: len(before) + len(indent)}
}

// opensTasks tells whether the list that a file's start ends in is the board's own, and not one nested deeper.
func opensTasks(start []byte) bool {
	return jsontext.Value(slices.Concat(start, []byte("]}"))).IsValid()
}

// taskEnd finds the end of the first closing brace that stands just after lineStart, or gives -1.
func taskEnd(text, lineStart []byte) int {
	for from := 0; ; {
		next := bytes.IndexByte(text[from:], '}')
		if next < 0 {
			return -1
		}
		brace := from + next
		if bytes.HasSuffix(text[:brace], lineStart) {
			return brace + 1
		}
		from = brace + 1
	}
}

// cutAtTokens cuts standard JSON in any layout. The lines of the head keep their numbers.
func cutAtTokens(text []byte) (*cut, error) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true))
	bareList := dec.PeekKind() == '['
	if !bareList {
		found, err := seekKey(dec, "tasks")
		if !found || dec.PeekKind() != '[' {
			return &cut{head: text}, err
		}
	}
	if _, err := dec.ReadToken(); err != nil {
		return nil, err
	}
	c := &cut{head: []byte("{}")}
	first := int(dec.InputOffset())
	end := first
	for dec.PeekKind() != ']' {
		piece, err := dec.ReadValue()
		if err != nil {
			return nil, err
		}
		end = int(dec.InputOffset())
		if piece.Kind() != 'n' {
			start := end - len(piece)
			c.pieces = append(c.pieces, slices.Clip(text[start:end]))
			c.starts = append(c.starts, start)
		}
	}
	if !bareList {
		newline := []byte("\n")
		blankLines := bytes.Repeat(newline, bytes.Count(text[first:end], newline))
		c.head = slices.Concat(text[:first], blankLines, text[end:])
	}
	return c, nil
}

// seekKey reads the start of an object up to the value of a key.
func seekKey(dec *jsontext.Decoder, key string) (found bool, err error) {
	if token, err := dec.ReadToken(); err != nil || token.Kind() != '{' {
		return false, errors.New(`the file must hold {"tasks": [...]}`)
	}
	holdsMore := false
	for dec.PeekKind() == '"' {
		token, err := dec.ReadToken()
		if err != nil {
			return false, err
		}
		name := Key(token.String())
		if name == key {
			return true, nil
		}
		if name != "version" && name != "updatedat" {
			holdsMore = true
		}
		if err := dec.SkipValue(); err != nil {
			return false, err
		}
	}
	if _, err := dec.ReadToken(); err != nil {
		return false, err
	}
	if holdsMore {
		return false, errors.New(`the file has no "tasks" list`)
	}
	return false, nil
}
