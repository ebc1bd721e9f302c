package hook

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kanban/board"
	"kanban/board/conversation"
)

// kept gives all that hooks have put on disk.
func (s shop) kept() string {
	files, _ := filepath.Glob(s.service.Home.Local("conversations", "*"))
	var all string
	for _, file := range files {
		data, _ := os.ReadFile(file)
		all += string(data)
	}
	return all
}

func TestRedactLeavesNoPartOfASecret(t *testing.T) {
	for name, c := range map[string]struct{ secret, after string }{
		"with quotes":           {secret: `pa"ss<SECRET>\é`},
		"of several lines":      {secret: "-----BEGIN-----\r\nSECRETAAAA\r\nSECRETBBBB\r\n-----END-----"},
		"cut between its words": {secret: "correct horse battery SECRET", after: strings.Repeat(" word", 76)},
		"longer than an ending": {secret: strings.Repeat("SECRET and more ", 60) + "end"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.call("", "brief_set", board.Args{"text": "Log in with\n" + c.secret})
			s.chat("a").edit("pay/card.go")
			s.chat("a").stop("It is " + c.secret + c.after)
			s.has(s.chat("b").start(), "ended with: .*SECRET")
			s.call("", "redact", board.Args{"text": c.secret})
			s.lacks(s.kept(), "SECRET")
			s.has(s.chat("c").start(), `ended with: .*\[redacted\]`)
		})
	}
}

func TestTheRecordOfABriefingGoesWithItsTrace(t *testing.T) {
	s := newShop(t)
	home := s.service.Home
	s.chat("a").edit("pay/card.go")
	s.chat("a").stop("Private words.")
	stopped := time.Now().Add(-conversation.Life + time.Hour)
	if err := conversation.Update(home, "a", func(c *conversation.Conversation) { c.Trace.At = stopped }); err != nil {
		t.Fatal(err)
	}
	s.has(s.chat("b").start(), "Private words")
	all := func(conversation.Told) bool { return true }
	told := conversation.Recent(home, 1, all)[0]
	if !told.TraceAt.Equal(stopped) {
		t.Errorf("it quotes a trace of %v", told.TraceAt)
	}

	told.Text = "Older words."
	told.TraceAt = stopped.Add(-2 * time.Hour)
	if err := conversation.Record(home, told); err != nil {
		t.Fatal(err)
	}
	s.lacks(conversation.Recent(home, 1, all)[0].Text, "Older")
	s.chat("c").start()
	s.lacks(s.kept(), "Older")
}

func TestAnEditIsKeptWhileTheBoardDoesNotAnswer(t *testing.T) {
	s := newShop(t)
	caller := board.Caller{Agent: true, Dir: s.dir, IsProject: true}
	editUnheard := func(id string, joined bool) (keptFirst bool) {
		down := func(board.Caller, string, board.Args) (*board.Reply, error) {
			keptFirst = conversation.Read(s.service.Home, id).Trace.Open
			return nil, errors.New("no answer")
		}
		edit := Event{Kind: Edited, Conversation: id, Paths: []string{filepath.Join(caller.Dir, id+".go")}}
		Hook{Home: s.service.Home, Call: down, Caller: caller, Joined: joined}.Handle(edit)
		s.chat(id).stop("Next: retry.")
		return keptFirst
	}
	s.chat("a").start()
	editUnheard("a", false)
	s.has(s.chat("b").start(), `changed a.go and ended with: "Next: retry."`)
	if !editUnheard("b", true) {
		t.Error("a frozen server would have lost the edit")
	}

	// Nothing is kept against the user's setting, or of another project.
	s.chat("elsewhere").start()
	s.call("", "config_set", board.Args{"key": "hookTrace", "value": "false"})
	s.chat("off").start()
	editUnheard("off", true)
	s.git("init", "-q", "../other")
	caller.Dir = filepath.Join(s.dir, "../other")
	editUnheard("elsewhere", true)
	s.lacks(s.kept(), `off\.go|elsewhere\.go`)
}

func TestTerminalCodesStayOutOfATrace(t *testing.T) {
	for name, failed := range map[string]string{
		"colour":            "\x1b[1;31mfailed\x1b[0m",
		"true colour":       "\x1b[38:2::255:0:0mfailed\x1b(B\x1b[m",
		"cursor":            "\x1b[?25l\x1b7\x1b[2Kfailed\u009b0m",
		"link":              "\x1b]8;;file:///a.go\x1b\\failed\x1b]8;;\a",
		"more than is read": strings.Repeat("\x1b[31m", 1000) + "failed",
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.chat("a").edit("pay/card.go")
			s.chat("a").stop("Test a[0m] " + failed + " twice.")
			s.has(s.chat("b").start(), `ended with: "Test a\[0m\] failed twice\."`)
		})
	}
}
