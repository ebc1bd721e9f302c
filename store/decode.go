package store

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Decode reads a tasks.json, however it was typed. The error is a *Damage.
func Decode(data []byte) (*Board, error) {
	b, _, err := decodeCut(data, nil)
	return b, err
}

// decodeCut also gives the cut, if the file could be cut at its lines.
func decodeCut(data []byte, decoder *Decoder) (*Board, *cut, error) {
	if c := cutAtLines(data); c != nil {
		if b, err := decoder.boardOf(c); err == nil {
			return b, c, nil
		}
	}
	b, err := decodeTyped(data)
	return b, nil, err
}

// decodeTyped is the plain way to read a file: it takes any layout, and says what is wrong and where.
func decodeTyped(data []byte) (*Board, error) {
	text, comments, err := StandardJSON(data)
	if err != nil {
		return nil, err
	}
	c, err := cutAtTokens(text)
	if err != nil {
		return nil, damageOf(text, 0, err)
	}
	b, err := c.decode()
	if bad, ok := errors.AsType[*badTask](err); ok {
		return nil, damageOf(text, c.starts[bad.index], bad.error)
	}
	if err != nil {
		return nil, damageOf(c.head, 0, err)
	}
	for _, t := range b.Tasks {
		t.verbatim = false // Blanks stand where comments and commas were.
	}
	b.lossy = b.lossy || comments
	return b, nil
}

// errNotPlain sends a file to decodeTyped, which looks for these faults first and says where they are.
var errNotPlain = errors.New("the text is not UTF-8, or is nested too deep")

func isPlain(text []byte) bool { return utf8.Valid(text) && tooDeep(text) < 0 }

// badTask is the failure to decode one piece of a cut.
type badTask struct {
	index int
	error
}

// decode makes a board of the cut.
func (c *cut) decode() (*Board, error) {
	if !isPlain(c.head) {
		return nil, errNotPlain
	}
	b := &Board{}
	err := Loose(c.head, b)
	// Of a newer format we show what we can.
	newer := b.Version > Version
	if err != nil && !newer {
		return nil, err
	}
	b.mend()
	b.Tasks = make([]*Task, len(c.pieces))
	copy(b.Tasks, c.known)
	failures := make([]error, len(c.pieces))
	var lossy atomic.Bool
	inParallel(len(c.pieces), func(i int) {
		if b.Tasks[i] != nil {
			return
		}
		t, lost, err := decodeTask(c.pieces[i])
		b.Tasks[i] = t
		failures[i] = err
		if lost {
			lossy.Store(true)
		}
	})
	for i, err := range failures {
		if _, wrongValue := errors.AsType[*json.SemanticError](err); err == nil || (newer && wrongValue) {
			continue
		}
		return nil, &badTask{index: i, error: err}
	}
	replacedIDs := b.mendIDs()
	b.lossy = replacedIDs || lossy.Load()
	return b, nil
}

// decodeTask reads one task, and reports whether that lost something: the time of day of a due date, or
// half of a character, as JavaScript tools write when they cut a string.
func decodeTask(raw []byte) (t *Task, lossy bool, err error) {
	// A new page that is read before it is written is mapped twice, which stalls every core. Setting raw writes first.
	t = &Task{raw: raw}
	strict := json.Unmarshal(raw, t) == nil && !t.hasExtra()
	if !strict {
		t = &Task{}
		if !isPlain(raw) {
			return t, false, errNotPlain
		}
		err = Loose(raw, t)
		lossy = !jsontext.Value(raw).IsValid()
	}
	lossy = lossy || hasClock(t.Due) || hasClock(t.Defer)
	mended := t.Mend()
	ourLayout := bytes.HasPrefix(raw, []byte(taskOpener)) && bytes.HasSuffix(raw, []byte(taskCloser))
	t.raw = raw
	t.verbatim = strict && ourLayout && !mended
	return t, lossy, err
}

func hasClock(date string) bool { return strings.Contains(date, ":") && !ParseTime(date).IsZero() }

// hasExtra tells whether a strict decoding met unknown keys, which may be ours in another case.
func (t *Task) hasExtra() bool {
	return t.Extra != nil ||
		(t.Claim != nil && t.Claim.Extra != nil) ||
		slices.ContainsFunc(t.Criteria, func(c Criterion) bool { return c.Extra != nil }) ||
		slices.ContainsFunc(t.Questions, func(q Question) bool { return q.Extra != nil }) ||
		slices.ContainsFunc(t.Handoffs, func(h Handoff) bool { return h.Extra != nil }) ||
		slices.ContainsFunc(t.Attachments, func(a Attachment) bool { return a.Extra != nil })
}

// Lossy tells whether writing the board would drop something typed, such as a comment.
func (b *Board) Lossy() bool { return b.lossy }
