package conversation

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

const (
	maxChanges  = 200
	shownFiles  = 4
	maxFileName = 80  // bytes shown of each
	maxEnding   = 400 // bytes

	// longTurn is how long an agent may work on without an edit.
	longTurn = 10 * time.Minute

	ellipsis      = "…"
	sentenceStart = "The last conversation"
)

// Trace is where a conversation stopped. It lets the next one go on although nobody wrote a note.
type Trace struct {
	At    time.Time `json:"at"`
	Place `json:"place"`
	// Changes has each file once, the latest last.
	Changes []Change `json:"changes,omitempty"`
	// Ending is the end of the agent's last message, or of the client's summary.
	Ending string `json:"ending,omitempty"`
	// Open is set from a turn's first change to its end. One that stays open was interrupted.
	Open bool `json:"open,omitzero"`
	// Shown is false if the user wants no traces. The changes then serve only to warn other agents.
	Shown bool `json:"shown,omitzero"`
}

// Change is an edit of one file, by one of the conversation's agents.
type Change struct {
	Path  string    `json:"path"` // within the project
	At    time.Time `json:"at"`
	Agent string    `json:"agent,omitempty"`
	Task  string    `json:"task,omitempty"`
}

// Add records a change. The ending of an earlier turn no longer says where things stand.
func (t *Trace) Add(change Change) {
	t.Changes = slices.DeleteFunc(t.Changes, func(c Change) bool { return c.Path == change.Path })
	t.Changes = slice.Last(append(t.Changes, change), maxChanges)
	t.At = change.At
	t.Ending = ""
	t.Open = true
}

// SetEnding keeps the end of a text, which is where the next step is. It cuts between words, so that a
// key is either whole or not there.
func (t *Trace) SetEnding(message string) {
	const mostRead = 4 * maxEnding // which leaves room for the blanks that are about to go
	message = withoutTerminalCodes(message)
	read := message[max(len(message)-mostRead, 0):]
	ending := oneLine(strings.ToValidUTF8(read, ""))
	if len(ending) > maxEnding || len(read) < len(message) {
		ending = ellipsis + fromWordStart(ending[max(len(ending)-maxEnding, 0):])
	}
	t.Ending = ending
}

// withoutTerminalCodes drops each escape sequence whole. Without only its first byte, a colour would leave "[31m".
func withoutTerminalCodes(said string) string {
	const (
		colourOrCursor = `(?:\x1b\[|\x{9b})[0-?]*[ -/]*[@-~]`
		linkOrTitle    = `\x1b[\]P_^X][^\a\x1b\n]*(?:\a|\x1b\\)`
		short          = `\x1b[!-/]*[0-~]`
	)
	if !strings.ContainsAny(said, "\x1b\u009b") {
		return said
	}
	return regexp.MustCompile(colourOrCursor+"|"+linkOrTitle+"|"+short).ReplaceAllString(said, "")
}

func oneLine(said string) string { return strings.Join(strings.Fields(text.OneLine(said)), " ") }

// quotable keeps a text from closing the quotes that it stands in.
func quotable(said string) string { return strings.ReplaceAll(said, `"`, "'") }

func fromWordStart(cut string) string {
	cut = strings.ToValidUTF8(cut, "")
	// In a script without spaces any character will do.
	start := strings.IndexFunc(cut, func(r rune) bool { return r == ' ' || utf8.RuneLen(r) > 2 })
	if start < 0 {
		return ""
	}
	return strings.TrimSpace(cut[start:])
}

// LastChange is the latest edit, which a trace that is shown always has.
func (t *Trace) LastChange() Change { return t.Changes[len(t.Changes)-1] }

// Sentence tells the next conversation of the trace. The ending is quoted, since it is another agent's text.
func (t *Trace) Sentence(now time.Time) string {
	where := "on this branch"
	if t.Branch == "" {
		where = "in this folder"
	}
	var files []string
	for _, change := range slices.Backward(slice.Last(t.Changes, shownFiles)) {
		files = append(files, text.Excerpt(change.Path, maxFileName))
	}
	changed := strings.Join(files, ", ")
	if more := len(t.Changes) - len(files); more > 0 {
		changed += " and " + text.Count(more, "more file")
	}
	changed += text.Labelled(" for ", text.OneLine(t.LastChange().Task))
	sentence := fmt.Sprintf("%s %s, %s, changed %s", sentenceStart, where, text.Age(t.At, now), changed)
	switch {
	case t.Ending != "":
		return sentence + ` and ended with: "` + quotable(t.Ending) + `"`
	case t.Open && now.Sub(t.At) < longTurn:
		return sentence + " and had not finished its turn. It may still be at work."
	case t.Open:
		return sentence + " and had not finished its turn."
	}
	return sentence + "."
}

// HasTrace tells whether a briefing tells of a trace.
func HasTrace(briefing string) bool { return strings.Contains(briefing, sentenceStart) }

// LastTrace gives the latest trace of a board in a place, or nil.
func LastTrace(home *store.Home, board Board, place Place) *Trace {
	var last *Trace
	for _, f := range list(home) {
		// No trace is later than its file.
		if last != nil && f.changed.Add(time.Second).Before(last.At) || time.Since(f.changed) > Life {
			break
		}
		if filepath.Ext(f.path) != suffix {
			continue
		}
		c := readFile(f.path)
		t := &c.Trace
		if !t.Shown || !t.is(place) || !c.Board.Is(board) || len(t.Changes) == 0 {
			continue
		}
		if last == nil || t.At.After(last.At) {
			last = t
		}
	}
	return last
}
