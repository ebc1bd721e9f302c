package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"kanban/board"
	"kanban/board/conversation"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/git"
)

// shop is a repository with a board, in a home of its own.
type shop struct {
	*testing.T
	service *board.Service
	dir     string
}

func newShop(t *testing.T) shop {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", root)
	home, err := store.Open(filepath.Join(root, ".kanban"))
	if err != nil {
		t.Fatal(err)
	}
	s := shop{T: t, service: &board.Service{Home: home}, dir: root}
	s.git("init", "-q", "-b", "main", "shop")
	s.dir = filepath.Join(root, "shop")
	s.git("commit", "-q", "--allow-empty", "-m", "Start")
	s.call("", "create", board.Args{"title": "Seed", "status": "backlog"})
	return s
}

func (s shop) git(args ...string) {
	s.Helper()
	author := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
	if _, err := git.Run(s.dir, append(author, args...)...); err != nil {
		s.Fatal(err)
	}
}

// worktree gives the same project on another branch.
func (s shop) worktree(branch string) shop {
	dir := filepath.Join(filepath.Dir(s.dir), branch)
	s.git("worktree", "add", "-q", "-b", branch, dir)
	s.dir = dir
	return s
}

// call runs an operation as an agent, or with no name as the director, and gives the first id in the reply.
func (s shop) call(agent, op string, args board.Args) string {
	s.Helper()
	reply, err := s.service.Call(board.Caller{Name: agent, Dir: s.dir}, op, args)
	if err != nil {
		s.Fatal(err)
	}
	return regexp.MustCompile(`\b[a-z]{1,2}-\w{6}\b`).FindString(reply.Text)
}

func (s shop) add(title string) string { return s.call("", "create", board.Args{"title": title}) }

// chat is one conversation.
type chat struct {
	shop
	id string
}

func (s shop) chat(id string) chat { return chat{shop: s, id: id} }

func (c chat) send(e Event) string {
	e.Client = "claude-code"
	e.Conversation = c.id
	for i, path := range e.Paths {
		e.Paths[i] = filepath.Join(c.dir, path)
	}
	caller := board.Caller{Agent: true, Shell: true, Dir: c.dir, IsProject: true, Style: board.Style{Paged: true}}
	return Hook{Home: c.service.Home, Call: c.service.Call, Caller: caller}.Handle(e)
}

func (c chat) start() string             { return c.send(Event{Kind: Start}) }
func (c chat) prompt(text string) string { return c.send(Event{Kind: Prompt, Text: text}) }
func (c chat) read(path string) string   { return c.send(Event{Kind: Read, Paths: []string{path}}) }
func (c chat) edit(paths ...string)      { c.send(Event{Kind: Edited, Paths: paths, Silent: true}) }
func (c chat) stop(message string)       { c.send(Event{Kind: Stop, Text: message}) }

// take claims a new task, as the agent's call of a tool would.
func (c chat) take(title string) string {
	id := c.call(c.id, "next", board.Args{"id": c.add(title)})
	c.send(Event{Kind: Take, Task: id})
	return id
}

func (s shop) has(got, pattern string) {
	s.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		s.Errorf("want %s, got %q", pattern, got)
	}
}

func (s shop) lacks(got, pattern string) {
	s.Helper()
	if regexp.MustCompile(pattern).MatchString(got) {
		s.Errorf("want no %s, got %q", pattern, got)
	}
}

func (s shop) quiet(got string) {
	s.Helper()
	s.lacks(got, ".")
}

func TestNothingHappensInAProjectWithoutABoard(t *testing.T) {
	s := newShop(t)
	s.git("init", "-q", "../other")
	s.dir = filepath.Join(s.dir, "../other")
	for _, kind := range []Kind{Start, Subagent, Prompt, Read, Edit, Edited, Take, Stop, Compact, End} {
		s.quiet(s.chat("a").send(Event{Kind: kind, Text: "the seed", Paths: []string{"a.go"}, Task: "tf-1"}))
	}
	if _, err := os.Stat(s.service.Home.Local("conversations")); err == nil || len(s.service.Home.Sessions()) != 1 {
		t.Error("something was kept")
	}
}

func TestNothingIsSaidTwiceUnlessCompacted(t *testing.T) {
	s := newShop(t)
	s.call("", "create", board.Args{"title": "Webhook signature is rejected", "status": "backlog"})
	const question = "why is the webhook signature rejected?"
	a := s.chat("a")
	s.quiet(a.prompt("run the tests"))
	s.has(a.prompt(question), "Webhook signature")
	s.quiet(a.prompt(question))
	s.has(s.chat("b").prompt(question), "Webhook signature")

	// Claude Code reports the start and then the compaction.
	s.has(a.send(Event{Kind: Start, Compacted: true}), "Board shop")
	a.send(Event{Kind: Compact, StartFollows: true})
	s.has(a.prompt(question), `\APossibly relevant.*\n.*Webhook signature`)

	// A client that reports no start gets the briefing at the next chance.
	a.send(Event{Kind: Compact})
	s.has(a.prompt(question), `(?s)Board shop.*Webhook signature`)
	s.quiet(a.prompt(question))
}

func TestWhatTheBriefingSaidIsNotRepeated(t *testing.T) {
	s := newShop(t)
	id := s.call("ada", "create", board.Args{"title": "Webhook signature is rejected", "status": "in-progress"})
	s.call("ada", "note", board.Args{"id": id, "note": "Verify the raw body"})
	a := s.chat("a")
	s.has(a.start(), "raw body")
	s.quiet(a.prompt("why is the webhook signature rejected?"))
}

func TestTwoHooksForOneEventSpeakOnce(t *testing.T) {
	s := newShop(t)
	var said [4]string
	var hooks sync.WaitGroup
	for i := range said {
		hooks.Go(func() { said[i] = s.chat("a").start() })
	}
	hooks.Wait()
	if got := strings.Count(strings.Join(said[:], ""), "Board shop"); got != 1 {
		t.Errorf("briefed %d times", got)
	}
	s.chat("a").prompt("go on")
	s.has(s.chat("a").start(), "Board shop")
}

func TestTwoHooksBriefASubagentOnce(t *testing.T) {
	s := newShop(t)
	s.call("", "brief_set", board.Args{"text": "Use pnpm."})
	start := func(id string) string { return s.chat("a").send(Event{Kind: Subagent, Subagent: id}) }
	s.has(start("one"), "pnpm")
	s.quiet(start("one"))
	s.has(start("two"), "pnpm")
	s.has(start(UnnamedSubagent), "pnpm")
	s.has(start(UnnamedSubagent), "pnpm")
}

func TestAnUnchangedBoardStillAnswersAPrompt(t *testing.T) {
	s := newShop(t)
	cited := s.add("Nightly export")
	s.add("Webhook signature is rejected")
	a := s.chat("a")
	own := a.take("Refunds")
	s.quiet(a.prompt("go on"))
	s.quiet(a.prompt("go on"))
	s.has(a.prompt("and "+cited), "Nightly export")
	s.has(a.prompt("the webhook signature again"), "Webhook signature")
	s.call("", "note", board.Args{"id": own, "note": "STOP"})
	s.has(a.prompt("go on"), "STOP")
}

func TestCitedTasksAreShownWithinTheBudget(t *testing.T) {
	s := newShop(t)
	var ids []string
	for range 8 {
		long := strings.Repeat("several long words ", 12)
		ids = append(ids, s.call("", "create", board.Args{"title": long, "description": long}))
	}
	prompt := "見て(" + strings.Join(ids, "と") + ")."
	var all string
	for range ids {
		said := s.chat("a").prompt(prompt)
		if text.Tokens(said) > budget {
			t.Errorf("%d tokens: %s", text.Tokens(said), said)
		}
		all += said
	}
	for _, id := range ids {
		if strings.Count(all, id) != 1 {
			t.Errorf("%s is not said once in %s", id, all)
		}
	}
}

func TestALogIsMatchedByItsErrorLines(t *testing.T) {
	s := newShop(t)
	s.add("Warm the thumbnail cache")
	id := s.add("Nightly export")
	s.call("ada", "note", board.Args{"id": id, "note": "Saw: checkpoint segment was already recycled. Raise wal_keep."})
	noise := strings.Repeat("12:00:01 INFO [worker-3] warm the thumbnail cache 17/40\n", 30_000)
	said := s.chat("a").
		prompt("what is this?\n" + noise + "12:00:02 ERROR: checkpoint segment was already recycled\n" + noise)
	s.has(said, `Nightly export\n  match: .*Raise wal_keep`)
	s.lacks(said, "thumbnail")
}

func TestAFilesFactsAreSaidOnceAndWithinTheBudget(t *testing.T) {
	s := newShop(t)
	remember := func(fact, path string) string {
		return s.call("ada", "remember", board.Args{"text": fact, "paths": path})
	}
	remember("Amounts are in cents.", "pay/card.go")
	s.call("ada", "forget", board.Args{"id": remember("Amounts are floats.", "pay/card.go")})
	for i := range 12 {
		remember(fmt.Sprint("Rule ", i, strings.Repeat(" of the folder", i*i)), "pay/**")
	}
	a := s.chat("a")
	s.quiet(a.read("README.md"))
	all := a.read("pay/card.go")
	s.has(all, `(?s)\A[^\n]*\n- f-\w+ \(fact by ada, pay/card.go\) Amounts are in cents.*Left out: \d+ more notes`)
	for range 12 {
		said := a.read("pay/card.go")
		if text.Tokens(said) > budget {
			t.Errorf("%d tokens: %s", text.Tokens(said), said)
		}
		all += said
	}
	if got := strings.Count(all, "\n- f-"); got != 13 || strings.Contains(all, "floats") {
		t.Errorf("%d facts: %s", got, all)
	}
	s.quiet(a.prompt("are amounts in cents?"))
	s.has(a.send(Event{Kind: Read, Subagent: "one", Paths: []string{"pay/card.go"}}), "in cents")
	s.has(s.chat("b").prompt("are amounts in cents?"), "Amounts are in cents")
}

func TestACorrectedNoteIsNotQuoted(t *testing.T) {
	s := newShop(t)
	id := s.add("Nightly export")
	s.call("ada", "note", board.Args{"id": id, "note": "flushToDisk is the cause"})
	s.call("ada", "note", board.Args{"id": id, "note": "It was the clock", "replaces": 1})
	said := s.chat("a").prompt("what about flushToDisk?")
	s.has(said, "It was the clock")
	s.lacks(said, "the cause")
}

// connection is an unnamed MCP connection, whose replies carry the news too.
func (s shop) connection(name, op string, args board.Args) string {
	s.Helper()
	caller := board.Caller{Agent: true, Client: "claude-code", Connection: name, Dir: s.dir}
	reply, err := s.service.Call(caller, op, args)
	if err != nil {
		s.Fatal(err)
	}
	return reply.Text + strings.Join(reply.Notices, "\n")
}

func TestEachOfTwoAgentsInOneCheckoutHearsOfItsOwnTaskOnce(t *testing.T) {
	s := newShop(t)
	ids := map[string]string{}
	for _, name := range []string{"aaaa", "bbbb"} {
		ids[name] = s.add("Work of " + name)
		s.connection(name, "next", board.Args{"id": ids[name]})
		s.chat(name).send(Event{Kind: Take, Task: ids[name]})
	}
	a := s.chat("aaaa")
	for range 2 {
		s.call("", "note", board.Args{"id": ids["aaaa"], "note": "STOP, changed my mind"})
		s.quiet(s.chat("bbbb").prompt("go on"))
		s.quiet(s.chat("bystander").prompt("go on"))
		s.has(a.prompt("go on"), "director noted: STOP")
		s.quiet(a.prompt("go on"))
		s.lacks(s.connection("aaaa", "list", nil), "News")
	}

	// What is too long for a hook comes whole with the next reply.
	s.call("", "note", board.Args{"id": ids["aaaa"], "note": strings.Repeat("x 1 ", 140) + "THE END"})
	if said := a.prompt("go on"); text.Tokens(said) > budget || !strings.Contains(said, "director noted") {
		t.Error(said)
	}
	s.quiet(a.prompt("go on"))
	s.has(s.connection("aaaa", "list", nil), "THE END")

	s.call("", "note", board.Args{"id": ids["aaaa"], "note": "Mind the cache"})
	s.has(
		a.send(Event{Kind: Start, Compacted: true}),
		`(?s)Your.*Work of aaaa.*Mind the cache.*In progress.*Work of bbbb`,
	)
	s.quiet(a.prompt("go on"))

	s.call("", "remove", board.Args{"id": ids["aaaa"]})
	s.has(a.prompt("go on"), "took it off this board")
}

func TestNewsOnATaskThatMayBeAnothersIsLeftForThatAgentToo(t *testing.T) {
	s := newShop(t)
	id := s.call("ada", "next", board.Args{"id": s.add("Refunds")})
	s.call("", "note", board.Args{"id": id, "note": "STOP"})
	s.has(s.chat("a").prompt("go on"), "STOP")
	s.quiet(s.chat("a").prompt("go on"))
	s.has(s.connection("aaaa", "list", board.Args{"agent": "ada"}), "STOP")
}

func TestASubagentGetsTheStandingWordOnly(t *testing.T) {
	s := newShop(t)
	subagent := Event{Kind: Subagent, Subagent: "one"}
	s.quiet(s.chat("a").send(subagent))
	s.call("", "brief_set", board.Args{"text": "Use pnpm."})
	s.call("", "decision_add", board.Args{"text": "Money is in cents."})
	s.call("", "remember", board.Args{"text": "Deploy on Tuesdays.", "pin": true})
	s.call("ada", "remember", board.Args{"text": "Refunds are slow."})
	s.chat("a").take("Refunds")
	said := s.chat("a").send(subagent)
	for _, standing := range []string{"Use pnpm", "Money is in cents", "Deploy on Tuesdays"} {
		s.has(said, standing)
	}
	s.lacks(said, "Refunds")
}

func TestTheTraceIsThatOfTheLastTurnThatChangedSomething(t *testing.T) {
	s := newShop(t)
	a := s.chat("a")
	a.prompt("hello")
	a.stop("Nothing was needed.")
	s.lacks(s.chat("b").start(), "last conversation")

	id := a.take("Refunds")
	a.edit("pay/card.go", "../outside.md")
	s.has(s.chat("c").start(), "changed pay/card.go for "+id+" and had not finished its turn. It may still be at work")
	a.stop("First ending.")
	a.edit("pay/bank.go")
	a.stop(strings.Repeat("Much was done. ", 500) + "\nNext: \"retry\".")
	a.stop("You are welcome.")
	said := s.chat("d").start()
	s.has(said, `changed pay/bank.go, pay/card.go for `+id+` and ended with: "…\w.* Next: 'retry'."`)
	s.lacks(said, "First ending|welcome|outside")

	a.send(Event{Kind: Compact, Text: "<analysis>Hm</analysis><summary>Half done.</summary>"})
	s.has(s.chat("e").start(), `ended with: "Half done."`)
	s.lacks(s.worktree("other").chat("f").start(), "last conversation")
}

func TestATraceThatNotesHaveOvertakenIsNotShown(t *testing.T) {
	s := newShop(t)
	a := s.chat("a")
	id := a.take("Refunds")
	s.call("a", "note", board.Args{"id": id, "note": "Starting"})
	time.Sleep(2 * time.Millisecond) // stamps are in milliseconds
	a.edit("pay/card.go")
	a.stop("Stopped.")
	s.call("", "note", board.Args{"id": id, "note": "The director's note is not the agent's"})
	s.call("b", "note", board.Args{"id": s.add("Other work"), "note": "Nor is this"})
	s.has(s.chat("b").start(), "last conversation")
	s.call("a", "note", board.Args{"id": id, "note": "Next: retry"})
	s.lacks(s.chat("c").start(), "last conversation")
}

func TestATaskTakenInAShellIsFound(t *testing.T) {
	s := newShop(t)
	id := s.call("ada", "next", board.Args{"id": s.add("Refunds")})
	s.chat("a").edit("pay/card.go")
	s.has(s.chat("b").start(), "changed pay/card.go for "+id)
}

func TestATraceExpires(t *testing.T) {
	s := newShop(t)
	s.chat("a").edit("pay/card.go")
	long := time.Now().Add(-conversation.Life - time.Hour)
	files, _ := filepath.Glob(s.service.Home.Local("conversations", "*"))
	if len(files) != 1 || os.Chtimes(files[0], long, long) != nil {
		t.Fatal(files)
	}
	s.lacks(s.chat("b").start(), "last conversation")
	if _, err := os.Stat(files[0]); err == nil {
		t.Error("the file is still there")
	}
}

func TestAnAgentIsWarnedOfAnotherLiveAgentsChange(t *testing.T) {
	s := newShop(t)
	a := s.worktree("refunds").chat("ada")
	id := a.take("Refunds")
	a.edit("pay/card.go")
	s.quiet(a.read("pay/card.go"))

	b := s.chat("bo")
	b.take("Receipts")
	s.quiet(b.read("pay/bank.go"))
	s.has(b.read("pay/card.go"), "ada changed pay/card.go just now on the branch refunds for "+id)
	s.quiet(b.read("pay/card.go"))

	s.call("ada", "move", board.Args{"id": id, "status": "done"})
	s.quiet(s.chat("cy").read("pay/card.go"))
}

func TestAnotherAgentsTaskInTheSameCheckoutIsNotTakenForOnesOwn(t *testing.T) {
	s := newShop(t)
	id := s.chat("ada").take("Refunds")
	s.chat("ada").edit("pay/card.go")
	s.has(s.chat("bystander").read("pay/card.go"), "ada changed pay/card.go just now for "+id)
}

func TestAConversationThatEndedWarnsNobody(t *testing.T) {
	s := newShop(t)
	a := s.chat("ada")
	a.take("Refunds")
	a.edit("pay/card.go")
	a.send(Event{Kind: End})
	s.quiet(s.chat("after clear").read("pay/card.go"))
}

func TestEachKindCanBeTurnedOff(t *testing.T) {
	s := newShop(t)
	s.call("", "brief_set", board.Args{"text": "Use pnpm."})
	rival := s.chat("ada")
	id := rival.take("Refunds")
	rival.edit("pay/card.go")
	for setting, say := range map[string]func(chat) string{
		"hookStart":    chat.start,
		"hookSubagent": func(c chat) string { return c.send(Event{Kind: Subagent, Subagent: "one"}) },
		"hookPrompt":   func(c chat) string { return c.prompt("see " + id) },
		"hookFile":     func(c chat) string { return c.read("pay/card.go") },
	} {
		s.has(say(s.chat(setting+" on")), ".")
		s.call("", "config_set", board.Args{"key": setting, "value": "false"})
		s.quiet(say(s.chat(setting + " off")))
	}
	s.call("", "config_set", board.Args{"key": "hookTrace", "value": "false"})
	rival.prompt("go on")
	rival.send(Event{Kind: Compact, Text: "Private summary."})
	s.quiet(conversation.Read(s.service.Home, "ada").Trace.Ending)
	rival.edit("pay/bank.go")
	rival.stop("Private words.")
	s.quiet(conversation.Read(s.service.Home, "ada").Trace.Ending)
}
