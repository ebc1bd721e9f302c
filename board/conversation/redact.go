package conversation

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"kanban/board/slice"
	"kanban/store"
)

// Redact erases a secret from every conversation on this machine, whatever its board, and counts the places.
func Redact(home *store.Home, secret string) (int, error) {
	if len(list(home)) == 0 {
		return 0, nil
	}
	unlock, err := home.Lock(lockName)
	if err != nil {
		return 0, err
	}
	defer unlock()
	e := &eraser{forms: formsOf(secret)}
	for _, f := range list(home) {
		before, _ := os.ReadFile(f.path)
		switch after := e.file(f.path); {
		case after == nil:
			err = errors.Join(err, os.Remove(f.path))
		case !bytes.Equal(before, after):
			// The file keeps its time, by which it expires.
			err = errors.Join(err, write(home, f.path, after), os.Chtimes(f.path, f.changed, f.changed))
		}
	}
	return e.count, err
}

type eraser struct {
	forms []string
	count int
}

// file gives a file's data without the secret, or nil for one that a crash left behind, which may hold anything.
func (e *eraser) file(path string) []byte {
	var data []byte
	switch filepath.Ext(path) {
	case toldSuffix:
		for _, told := range readTold(path) {
			e.erase(&told.Text)
			data = append(append(data, store.Compact(told)...), '\n')
		}
	case suffix:
		c := readFile(path)
		if c.ID == "" {
			return nil
		}
		e.erase(&c.Trace.Ending)
		e.erase(&c.Trace.Branch)
		for i := range c.Trace.Changes {
			e.erase(&c.Trace.Changes[i].Path)
		}
		data = store.Compact(c)
	}
	return data
}

// shortestPart is how much of a secret is worth erasing where a text does not have all of it.
const shortestPart = 8

// formsOf gives a secret as it may have been kept: on one line, quoted in a trace, or line by line in a briefing.
func formsOf(secret string) []string {
	secret = withoutTerminalCodes(secret)
	whole := oneLine(secret)
	forms := []string{whole, quotable(whole)}
	for line := range strings.Lines(secret) {
		if line := oneLine(line); len(line) >= shortestPart {
			forms = append(forms, line)
		}
	}
	return slice.Unique(slice.Filter(forms, func(form string) bool { return form != "" }))
}

func (e *eraser) erase(text *string) {
	for _, form := range e.forms {
		e.count += strings.Count(*text, form)
		*text = e.withoutCutParts(strings.ReplaceAll(*text, form, store.Redacted), form)
	}
}

// withoutCutParts erases what is left of a secret on either side of where a text was cut short.
func (e *eraser) withoutCutParts(text, secret string) string {
	pieces := strings.Split(text, ellipsis)
	for i, piece := range pieces {
		cutBefore := i > 0
		cutAfter := i < len(pieces)-1
		if cutBefore && cutAfter && len(piece) >= shortestPart && strings.Contains(secret, piece) {
			piece = store.Redacted
		}
		if size := overlap(secret, piece); cutBefore && size > 0 {
			piece = store.Redacted + piece[size:]
		}
		if size := overlap(piece, secret); cutAfter && size > 0 {
			piece = piece[:len(piece)-size] + store.Redacted
		}
		if piece != pieces[i] {
			pieces[i] = piece
			e.count++
		}
	}
	return strings.Join(pieces, ellipsis)
}

// overlap is how many bytes of the end of one text start another, or 0 if they are too few to tell.
func overlap(first, second string) int {
	for size := min(len(first), len(second)); size >= shortestPart; size-- {
		if strings.HasSuffix(first, second[:size]) {
			return size
		}
	}
	return 0
}
