package board

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/text"
	"kanban/store"
)

// Reply is an operation's result, as text or as JSON, whichever the caller's style asks for.
type Reply struct {
	Session string `json:"session"`
	// NoBoard is set when the session has no board yet.
	NoBoard bool           `json:"noBoard,omitzero"`
	Text    string         `json:"text,omitempty"`
	JSON    jsontext.Value `json:"json,omitzero"`
	// Notices are warnings that go with either form.
	Notices []string `json:"notices,omitempty"`
	File    *File    `json:"file,omitzero"`
	// Entry is the id of a write's entry in the history, which undo takes. A write that changed nothing has none.
	Entry string `json:"entry,omitempty"`
}

// File is a result that is not text.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

// output is the reply so far.
type output struct {
	text.Writer
	file *File
	// entry is the id of the last history entry that the call made.
	entry string
	// namesSession is set once the text says which session it is about, or must not.
	namesSession bool
	// rest says how to get the later pages of a write's reply, since repeating the call would write again.
	rest string
}

func newReply(tx *Tx, result any) *Reply {
	session := tx.place.session
	reply := &Reply{Session: session, NoBoard: !tx.home.Exists(session), Notices: tx.out.Notices, File: tx.out.file}
	reply.Entry = tx.out.entry
	if tx.out.JSON {
		reply.JSON = store.Compact(result)
		return reply
	}
	rest := "repeat the call with page=" + strconv.Itoa(tx.out.Page+1)
	if tx.op.Is(Write) {
		rest = cmp.Or(tx.out.rest, "see "+tx.out.Call("list"))
	}
	reply.Text, reply.Notices = tx.out.Finish(rest)

	// Outside its project, a caller could not tell which board answered.
	if tx.out.namesSession || tx.place.project != nil {
		return reply
	}
	acknowledges := tx.op.Is(Write) && !tx.op.Is(ShowsTask) && !strings.Contains(reply.Text, "\n")
	if acknowledges {
		reply.Text += text.Aside(text.OneLine(session))
	} else {
		reply.Text += "\nBoard: " + text.OneLine(session)
	}
	return reply
}

// age says how long ago something happened.
func age(tx *Tx, stamp string) string {
	return text.Age(store.ParseTime(stamp), tx.now)
}

// when is an age on a terminal, and elsewhere a time in UTC that stays true.
func when(tx *Tx, stamp string) string {
	at := store.ParseTime(stamp)
	switch {
	case at.IsZero():
		return stamp
	case tx.out.Terminal():
		return text.Age(at, tx.now)
	}
	return at.UTC().Format("2006-01-02 15:04")
}
