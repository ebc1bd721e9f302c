package store

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Decode reads a tasks.json, however it was typed. The error is a *Damage.
func Decode(data []byte) (*Board, error) { return decode(data, nil) }

// decode reuses the tasks of known whose text has not changed. Unless known is nil, it keeps no part of data.
func decode(data []byte, known []*Task) (*Board, error) {
	if head, pieces := cutAtLines(data); head != nil {
		// The cut is only a guess until every piece has decoded; decodeTyped finds out what is wrong.
		if b, err := assemble(head, pieces, known); err == nil {
			return b, nil
		}
	}
	if known != nil {
		data = bytes.Clone(data)
	}
	return decodeTyped(data)
}

// cutAtLines splits an indented file into its tasks and the rest without parsing it, so that the tasks
// can be decoded in parallel, or not at all. It is safe because a JSON string holds no line break.
func cutAtLines(data []byte) (head []byte, pieces [][]byte) {
	const opener = "\"tasks\": [\n"
	at := bytes.Index(data, []byte(opener))
	if at < 0 {
		return nil, nil
	}
	before, rest := data[:at+len(opener)], data[at+len(opener):]
	indent := rest[:len(rest)-len(bytes.TrimLeft(rest, " \t"))]
	if !jsontext.Value(slices.Concat(before, []byte("]}"))).IsValid() {
		return nil, nil // not the board's own list
	}
	closer, between := slices.Concat([]byte("\n"), indent), slices.Concat([]byte(",\n"), indent)
	pieces = make([][]byte, 0, len(rest)/512)
	for rest = rest[len(indent):]; ; rest = rest[len(between):] {
		end := 0
		for end == 0 || !bytes.HasSuffix(rest[:end-1], closer) {
			brace := bytes.IndexByte(rest[end:], '}')
			if brace < 0 {
				return nil, nil
			}
			end += brace + 1
		}
		pieces, rest = append(pieces, rest[:end:end]), rest[end:]
		if !bytes.HasPrefix(rest, between) {
			break
		}
	}
	if !bytes.HasPrefix(bytes.TrimSpace(rest), []byte("]")) {
		return nil, nil
	}
	return slices.Concat(before, rest), pieces
}

// decodeTyped is the plain way to read a file: it takes any layout, and says what is wrong and where.
func decodeTyped(data []byte) (*Board, error) {
	text, comments, err := StandardJSON(data)
	if err != nil {
		return nil, err
	}
	head, pieces, starts, err := cutAtTokens(text)
	if err != nil {
		return nil, damageOf(text, 0, err)
	}
	b, err := assemble(head, pieces, nil)
	if bad, ok := errors.AsType[*badTask](err); ok {
		return nil, damageOf(text, starts[bad.index], bad.error)
	} else if err != nil {
		return nil, damageOf(head, 0, err)
	}
	for _, t := range b.Tasks {
		t.verbatim = false // blanks stand where comments and commas were
	}
	b.lossy = b.lossy || comments
	return b, nil
}

// cutAtTokens splits standard JSON into its tasks and the rest, whose lines keep their numbers.
func cutAtTokens(text []byte) (head []byte, pieces [][]byte, starts []int, err error) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true))
	if dec.PeekKind() == '[' {
		head = []byte("{}")
	} else if found, err := seekKey(dec, "tasks"); !found || dec.PeekKind() != '[' {
		return text, nil, nil, err
	}
	if _, err = dec.ReadToken(); err != nil {
		return nil, nil, nil, err
	}
	first := int(dec.InputOffset())
	last := first
	for dec.PeekKind() != ']' {
		piece, err := dec.ReadValue()
		if err != nil {
			return nil, nil, nil, err
		}
		last = int(dec.InputOffset())
		if piece.Kind() != 'n' {
			pieces, starts = append(pieces, text[last-len(piece):last:last]), append(starts, last-len(piece))
		}
	}
	if head == nil {
		newline := []byte("\n")
		head = slices.Concat(text[:first], bytes.Repeat(newline, bytes.Count(text[first:last], newline)), text[last:])
	}
	return head, pieces, starts, nil
}

// seekKey reads the start of an object up to the value of a key.
func seekKey(dec *jsontext.Decoder, key string) (found bool, err error) {
	if token, err := dec.ReadToken(); err != nil || token.Kind() != '{' {
		return false, errors.New(`the file must hold {"tasks": [...]}`)
	}
	others := false
	for dec.PeekKind() == '"' {
		name, err := dec.ReadToken()
		if err != nil || Key(name.String()) == key {
			return err == nil, err
		}
		others = others || !slices.Contains([]string{"version", "updatedat"}, Key(name.String()))
		if err := dec.SkipValue(); err != nil {
			return false, err
		}
	}
	if _, err = dec.ReadToken(); err == nil && others {
		err = errors.New(`the file has no "tasks" list`)
	}
	return false, err
}

type badTask struct {
	index int
	error
}

// assemble decodes a board from its head, in which the list of tasks is empty, and its tasks.
func assemble(head []byte, pieces [][]byte, known []*Task) (*Board, error) {
	b := &Board{}
	if !utf8.Valid(head) {
		return nil, errors.New("the text is not UTF-8")
	}
	if err := Loose(head, b); err != nil && b.Version <= Version {
		return nil, err
	}
	b.mend()
	b.Tasks = reuse(pieces, known)
	var failures sync.Map // by index
	var lossy atomic.Bool
	inParallel(len(pieces), func(i int) {
		if b.Tasks[i] != nil {
			return
		}
		raw := pieces[i]
		if known != nil {
			raw = bytes.Clone(raw)
		}
		t, lost, err := decodeTask(raw)
		if b.Tasks[i] = t; lost {
			lossy.Store(true)
		}
		// Of a newer format we show what we can.
		if err != nil && (b.Version <= Version || !errors.As(err, new(*json.SemanticError))) {
			failures.Store(i, err)
		}
	})
	var first *badTask
	for i, err := range failures.Range {
		if first == nil || i.(int) < first.index {
			first = &badTask{i.(int), err.(error)}
		}
	}
	if first != nil {
		return nil, first
	}
	b.lossy = b.mendIDs() || lossy.Load()
	return b, nil
}

// reuse finds, for each piece, the known task with the same text.
func reuse(pieces [][]byte, known []*Task) []*Task {
	tasks := make([]*Task, len(pieces))
	next := 0
	var byStart map[string]int
	start := func(raw []byte) []byte { return raw[:bytes.IndexByte(raw, ',')+1] } // the id
	for i, piece := range pieces {
		if len(known) == 0 {
			break
		}
		if next >= len(known) || !bytes.Equal(known[next].raw, piece) {
			// Most often a task was changed in its place, or added at the end.
			if next == len(known) && byStart == nil || next < len(known) && bytes.Equal(start(known[next].raw), start(piece)) {
				next = min(next+1, len(known))
				continue
			}
			if byStart == nil {
				byStart = make(map[string]int, len(known))
				for j, t := range known {
					byStart[string(start(t.raw))] = j
				}
			}
			j := byStart[string(start(piece))]
			if !bytes.Equal(known[j].raw, piece) {
				next++
				continue
			}
			next = j
		}
		if known[next].verbatim {
			tasks[i] = known[next]
		}
		next++
	}
	return tasks
}

// inParallel calls do for 0 to n-1, on every core when there is enough to share.
func inParallel(n int, do func(i int)) {
	const batch = 64
	var next atomic.Int64
	work := func() {
		for from := int(next.Add(batch)) - batch; from < n; from = int(next.Add(batch)) - batch {
			for i := from; i < min(from+batch, n); i++ {
				do(i)
			}
		}
	}
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n/(2*batch)) - 1 {
		wg.Go(work)
	}
	work()
	wg.Wait()
}

func hasClock(date string) bool { return !ParseTime(date).IsZero() && strings.Contains(date, ":") }

// decodeTask reads one task, and reports whether that lost something: the time of day of a due date, or
// half of a character, as JavaScript tools write when they cut a string.
func decodeTask(raw []byte) (t *Task, lossy bool, err error) {
	t = &Task{}
	strict := json.Unmarshal(raw, t) == nil && !t.hasExtra()
	if !strict {
		if t = (&Task{}); !utf8.Valid(raw) {
			return t, false, errors.New("the text is not UTF-8")
		}
		err = Loose(raw, t)
		lossy = !jsontext.Value(raw).IsValid()
	}
	t.raw, lossy = raw, lossy || hasClock(t.Due) || hasClock(t.Defer)
	t.verbatim = !t.Mend() && strict && bytes.HasPrefix(raw, []byte("{\n      \"id\": \"")) && bytes.HasSuffix(raw, []byte("\n    }"))
	return t, lossy, err
}

// hasExtra tells whether a strict decoding met unknown keys, which may be ours in another case.
func (t *Task) hasExtra() bool {
	return t.Extra != nil || t.Claim != nil && t.Claim.Extra != nil ||
		slices.ContainsFunc(t.Criteria, func(c Criterion) bool { return c.Extra != nil }) ||
		slices.ContainsFunc(t.Questions, func(q Question) bool { return q.Extra != nil }) ||
		slices.ContainsFunc(t.Handoffs, func(h Handoff) bool { return h.Extra != nil }) ||
		slices.ContainsFunc(t.Attachments, func(a Attachment) bool { return a.Extra != nil })
}

// Lossy tells whether writing the board would drop something typed, such as a comment.
func (b *Board) Lossy() bool { return b.lossy }
