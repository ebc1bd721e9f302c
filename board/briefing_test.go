package board

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kanban/store"
)

// Each test here is a way of losing one's context, and says what the briefing must hold for the work to go on.

func (r repo) briefing(c Caller) string {
	r.t.Helper()
	reply, err := r.Call(c, "recall", nil)
	if err != nil || len(reply.Text) > 3500 {
		r.t.Fatalf("%v: %+v", err, reply)
	}
	return reply.Text
}

// ownPart is what stands under the heading of the caller's own work.
func ownPart(briefing string) string {
	_, rest, _ := strings.Cut(briefing, "Your work")
	var lines []string
	for i, line := range strings.Split(rest, "\n") {
		if i > 0 && !strings.HasPrefix(line, "tf-") && !strings.HasPrefix(line, " ") {
			break
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (r repo) note(c Caller, id string, notes ...string) {
	for _, note := range notes {
		r.must(c, "note", Args{"id": id, "note": note})
	}
}

func TestResumeAfterCompaction(t *testing.T) {
	r := newRepo(t)
	agent := r.connection("aaaa1")
	r.must(r.director(), "brief_set", Args{"text": "Run make lint before you commit."})
	id := r.create(Args{"title": "Read long lines", "description": "Lines over 64 KB break the import.",
		"criteria": []any{"Has a test", "Handles CRLF"}})
	second := r.create(Args{"title": "Speed up the export"})
	r.must(agent, "next", nil)
	r.must(agent, "check", Args{"id": id, "number": 1})
	filler := strings.Repeat("Looked through the reader and its callers. ", 6)
	long := filler + "NEXT: fix readLine in io.go:88 and rerun."
	r.note(agent, id, long, "ran gofmt")

	for _, caller := range []Caller{agent, r.shell()} {
		got := r.briefing(caller)
		r.holds(ownPart(got), id, "Goal: Lines over 64 KB", "2. Handles CRLF", long)
		r.lacks(ownPart(got), "Has a test", second)
		r.holds(got, "Run make lint before you commit.")
	}
	again := r.must(agent, "next", nil)
	r.holds(again, id, "You have claimed this already")
	r.lacks(again, second)
}

func TestResumeAfterCompactionWithNothingNoted(t *testing.T) {
	r := newRepo(t)
	agent := r.connection("aaaa1")
	id := r.create(Args{"title": "First"})
	r.create(Args{"title": "Second"})
	r.must(agent, "next", nil)
	r.holds(ownPart(r.briefing(r.shell())), id)
	r.holds(r.must(agent, "next", nil), id+" First")
	r.holds(r.must(agent, "next", Args{"agent": "helper"}), "Second")
}

func TestResumeAfterACrash(t *testing.T) {
	r := newRepo(t)
	id := r.create(Args{"title": "Rotate the keys"})
	r.create(Args{"title": "Something else"})
	r.must(r.connection("dead1"), "next", nil)
	r.note(r.connection("dead1"), id, "Next: call rotate from the cron job.")
	// A new process finds the lock of the old one's connection free.
	if err := store.WriteFile(r.Home.Local("running", "dead1"), nil); err != nil {
		t.Fatal(err)
	}
	restarted := r.connection("live2")
	r.holds(ownPart(r.briefing(restarted)), "in this worktree", id, "Next: call rotate from the cron job.")
	r.holds(r.must(restarted, "next", nil), id+" Rotate the keys")
}

func TestResumeInEachOfTwoWorktrees(t *testing.T) {
	r := newRepo(t)
	other := r.worktree("payments")
	here := r.create(Args{"title": "Search"})
	there := r.create(Args{"title": "Payments"})
	r.must(r.connection("aaaa1"), "next", nil)
	r.must(other.connection("bbbb2"), "next", nil)
	r.note(other.connection("bbbb2"), there, "Next: refund path.")

	got := r.briefing(r.shell())
	r.holds(ownPart(got), here)
	r.lacks(ownPart(got), there)
	r.holds(got, "on branch payments")
	r.holds(ownPart(r.briefing(other.shell())), there, "Next: refund path.")
	r.lacks(ownPart(r.briefing(other.shell())), here)
}

func TestASecondAgentInOneCheckoutIsNotGivenTheFirstOnesWork(t *testing.T) {
	r := newRepo(t)
	id := r.create(Args{"title": "First"})
	r.create(Args{"title": "Second"})
	r.must(r.connection("aaaa1"), "next", nil)
	r.briefing(r.shell())
	for _, second := range []Caller{r.connection("bbbb2"), r.named("bo")} {
		r.lacks(r.briefing(second), "Your work")
		r.holds(r.briefing(second), "In progress:\n"+id)
	}
	r.holds(r.must(r.connection("bbbb2"), "next", nil), "Second")
}

func TestResumeByNameAnywhere(t *testing.T) {
	r := newRepo(t)
	r.create(Args{"title": "For bo"})
	id := r.create(Args{"title": "For ada"})
	r.must(r.named("bo"), "next", nil)
	r.must(r.named("ada"), "next", nil)
	own := ownPart(r.briefing(r.worktree("elsewhere").named("ada")))
	r.holds(own, id)
	r.lacks(own, "For bo")
}

func TestResumeAfterACorrection(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "Fix the timeout"})
	r.must(ada, "next", nil)
	r.note(ada, id, "The cause is the proxy. Next: raise its limit.", "ran the tests")
	r.must(ada, "note", Args{"id": id, "note": "The cause is the pool. Next: size it.", "replaces": 1})
	for _, got := range []string{r.briefing(ada), r.must(ada, "next", nil)} {
		r.holds(got, "The cause is the pool. Next: size it.")
		r.lacks(got, "proxy")
	}
	r.holds(r.must(ada, "show", Args{"id": id}), "(overtaken by 3) The cause is the proxy", "(corrects 1)")
}

func TestResumeAmongManyIdleNotes(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "Stop the flaky test"})
	r.must(ada, "next", nil)
	r.note(ada, id, "Tried a longer sleep, which did not work.", "Next: lock the port in serve_test.go:41.")
	r.rewrite(func(d *store.Draft) {
		for i := range 400 {
			note := store.Note{At: daysAgo(0), By: "ada", Text: fmt.Sprint("ran gofmt and the linter, round ", i)}
			d.Edit(id).Notes = append(d.Edit(id).Notes, note.String())
		}
	})
	r.holds(r.briefing(ada), "Tried a longer sleep", "serve_test.go:41.", "round 399", " notes left out")
}

func TestResumeAfterAnAnswerAndARejection(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	epic := r.create(Args{"title": "Billing", "type": "epic", "description": "Invoices go out on the first."})
	id := r.create(Args{"title": "Round the totals", "parent": epic})
	r.holds(r.must(ada, "next", nil), "Invoices go out on the first.")
	r.must(ada, "ask", Args{"id": id, "question": "Round half up or to even?"})
	r.holds(ownPart(r.briefing(ada)), "blocked", "asked: Round half up or to even?")
	r.must(r.director(), "answer", Args{"id": id, "answer": "To even."})
	r.must(ada, "next", nil)
	r.must(ada, "submit", Args{"id": id, "summary": "Rounded."})
	r.must(r.director(), "reject", Args{"id": id, "feedback": "Credit notes are still wrong."})
	r.holds(
		ownPart(r.briefing(ada)),
		"Changes requested: Credit notes are still wrong.",
		"→ To even.",
		"Invoices go out",
	)
}

func TestResumeOnACrowdedBoard(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "Mine", "description": strings.Repeat("A long plan. ", 900)})
	r.must(ada, "next", nil)
	r.note(ada, id, strings.Repeat("Much was done. ", 400)+"Next: delete cache.go:120.")
	r.must(r.director(), "brief_set", Args{"text": "Never push to main.\n" + strings.Repeat("More rules. ", 900)})
	r.must(r.director(), "decision_add", Args{"text": "Store times in UTC."})
	r.remember(r.director(), Args{"text": "Deploys freeze on Fridays.", "pin": true})
	r.rewrite(func(d *store.Draft) {
		for i := range 300 {
			status := []string{store.InProgress, store.Blocked, store.Review, store.Todo, store.Done}[i%5]
			d.Put(&store.Task{ID: fmt.Sprint("tf-", i), Title: "Other work", Status: status, UpdatedAt: daysAgo(0),
				Notes: store.Lines{strings.Repeat("Next: more. ", 30)}})
			d.Facts = append(d.Facts, store.Fact{ID: fmt.Sprint("f-", i), Text: "Some fact", At: daysAgo(0)})
		}
	})
	got := r.briefing(ada)
	r.holds(ownPart(got), "Next: delete cache.go:120.", "Goal: A long plan.")
	r.holds(
		got,
		"Never push to main.",
		"Store times in UTC.",
		"Deploys freeze on Fridays.",
		"In progress:",
		"other facts",
	)
}

func TestResumeAfterWeeksAway(t *testing.T) {
	r := newRepo(t)
	old := r.create(Args{"title": "Forgotten refactor", "status": "in-progress"})
	done := r.create(Args{"title": "Add the index"})
	dead := r.create(Args{"title": "Try the other driver"})
	r.note(r.named("ada"), done, "Next: write the migration.")
	r.must(r.named("ada"), "submit", Args{"id": done, "summary": "Added orders_by_date."})
	r.must(r.director(), "accept", Args{"id": done})
	r.must(r.director(), "drop", Args{"id": dead, "reason": "It has no TLS."})
	r.rewrite(func(d *store.Draft) { d.Edit(old).UpdatedAt = daysAgo(40) })

	got := r.briefing(r.shell())
	r.holds(
		got,
		"1 open, 1 done, 1 dropped",
		"Untouched for weeks: 1",
		"Added orders_by_date.",
		"Dropped:\n"+dead,
		"no TLS",
	)
	r.lacks(got, "Forgotten refactor", "write the migration")
	r.holds(r.must(r.director(), "inbox", nil), "untouched "+old, "kanban drop "+old)
}

func TestAnAgentThatNeverClaimsGetsTheConventions(t *testing.T) {
	r := newRepo(t)
	r.must(r.director(), "brief_set", Args{"text": "Use tabs."})
	r.must(r.director(), "brief_set", Args{"text": "Migrations only add.", "for": "tag:db"})
	wrong := r.remember(r.named("ada"), Args{"text": "The port is 8080."})
	r.remember(r.named("ada"), Args{"text": "The port is 9090.", "replaces": wrong})
	got := r.briefing(r.shell())
	r.holds(got, "Use tabs.", "Migrations only add.", "(fact by ada) The port is 9090.")
	r.lacks(got, "8080", "Left out")
	if len(got) > 250 {
		t.Errorf("it says more than there is to say:\n%s", got)
	}
}

func TestTheBriefingNeverCutsInsideAWord(t *testing.T) {
	f := newFixture(t)
	rapid.Check(t, func(t *rapid.T) {
		f.t = t
		words := []string{"io.go:88", "12345", "Next:", "pkg/very/long/path/to/file_test.go", "tried"}
		prose := func() string {
			pattern := rapid.SliceOfN(rapid.SampledFrom(words), 1, 5).Draw(t, "words")
			return strings.Repeat(strings.Join(pattern, " ")+" ", rapid.SampledFrom([]int{1, 9, 200}).Draw(t, "times"))
		}
		var tasks []*store.Task
		for i := range rapid.IntRange(1, 6).Draw(t, "tasks") {
			task := &store.Task{
				ID:          fmt.Sprint("tf-", i),
				Title:       prose(),
				Description: prose(),
				Status:      store.InProgress,
			}
			task.Notes = store.Lines{prose(), prose()}
			task.Claim = &store.Claim{By: []string{"ada", "bo"}[i%2], Kind: store.Claimed, At: daysAgo(0)}
			tasks = append(tasks, task)
		}
		f.put(tasks...)
		got := repo{fixture: f}.briefing(ada)
		for word := range strings.FieldsSeq(got) {
			if cut, wasCut := strings.CutSuffix(word, "…"); wasCut && cut != "" && !slices.Contains(words, cut) {
				t.Fatalf("%q was cut:\n%s", word, got)
			}
		}
	})
}

func TestResumeWithTheGoalAndCriteriaAmongManyDeadEnds(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	r.must(r.director(), "brief_set", Args{"text": strings.Repeat("A rule to keep. ", 200)})
	for i := range 12 {
		r.must(r.director(), "decision_add", Args{"text": fmt.Sprint("Decision ", i, strings.Repeat(" and more", 10))})
	}
	criteria := []any{"Has a test", "Handles CRLF"}
	for i := range 30 {
		criteria = append(criteria, fmt.Sprint("A further criterion, number ", i))
	}
	id := r.create(Args{"title": "Mine", "description": strings.Repeat("A long plan. ", 99), "criteria": criteria})
	r.must(ada, "next", nil)
	for i := range 12 {
		r.note(ada, id, fmt.Sprint("Tried way ", i, ". ", strings.Repeat("It was slow. ", 25)))
	}
	r.note(ada, id, strings.Repeat("Much was done. ", 400)+"Next: delete cache.go:120.")

	got := r.briefing(ada)
	r.holds(ownPart(got), "Next: delete cache.go:120.", "Goal: A long plan.", "1. Has a test", "Tried way 11.")
	r.holds(ownPart(got), "of the open criteria left out")
	r.holds(got, "the end of the brief")
}

func TestResumeAfterAWordThatOnlySoundsLikeANextStep(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "Mine"})
	r.must(ada, "next", nil)
	r.note(ada, id, "Read the todo list. "+strings.Repeat("Much was done. ", 400)+"Next: delete cache.go:120.")
	r.note(ada, id, "Removed a TODO comment")
	for range 60 {
		r.note(ada, id, strings.Repeat("Ran gofmt. ", 9))
	}
	r.holds(ownPart(r.briefing(ada)), "Next: delete cache.go:120.")
}

func TestResumeFromALongJapaneseNote(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "返金を直す"})
	r.must(ada, "next", nil)
	r.note(ada, id, "原因はロックだった。"+strings.Repeat("これは長い説明です。", 200)+"次は io.go:88 を直す。")
	r.holds(ownPart(r.briefing(ada)), "原因はロックだった。", "次は io.go:88 を直す。")
}

func TestFinishedWorkShowsNoOldNextStep(t *testing.T) {
	for note, want := range map[string]string{
		"Fixed the clock. Next: write tests":     "Fixed the clock.\n",
		"Fixed the clock, still need tests":      "Fixed the clock\n",
		"Fixed the clock\n- TODO tests":          "Fixed the clock\n",
		"Fixed the remaining callers":            "Fixed the remaining callers\n",
		"The todo list now renders. Next: tests": "The todo list now renders.\n",
	} {
		f := newFixture(t)
		id := f.add(Args{"title": "Work"})
		f.must(ada, "note", Args{"id": id, "note": note})
		f.must(ada, "done", Args{"ids": id})
		f.holds(f.must(person, "recall", nil)+"\n", want)
		f.holds(f.must(person, "digest", nil)+"\n", want)
	}
}
