package board

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"kanban/board/slice"
	"kanban/store"
)

func TestRecallPrefersCurrentWorkButFindsOldWork(t *testing.T) {
	f := newFixture(t)
	f.put(
		&store.Task{ID: "tf-old1", Title: "Fix the login redirect", Status: store.Done, UpdatedAt: daysAgo(90)},
		&store.Task{
			ID:        "tf-new1",
			Title:     "Fix the login redirect",
			Status:    store.InProgress,
			UpdatedAt: daysAgo(0),
			Notes:     store.Lines{"Next: set the cookie path."},
		},
		&store.Task{
			ID:        "tf-err1",
			Title:     "Stabilise the importer",
			Status:    store.Done,
			UpdatedAt: daysAgo(365),
			Notes:     store.Lines{"It died with ECONNRESET on large files."},
		},
	)
	for query, want := range map[string]string{
		"login redirect":      `independent:\ntf-new1 \(in-progress, just now\) Fix the login redirect\n  last note: Next: set the cookie path.\ntf-old1 \(done, 90d ago\)`,
		"econnreset":          `:\ntf-err1 .*\n  match: It died with ECONNRESET`,
		"tf-old1":             `:\ntf-old1`,
		"kubernetes operator": `^Nothing on this`,
		"what were we doing?": `In progress:\ntf-new1 .*\n  - Next: set the cookie path`,
	} {
		if got := f.must(ada, "recall", Args{"context": query}); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s:\n%s", query, got)
		}
	}
	f.holds(f.must(ada, "create", Args{"title": "Fix login redirect"}), "nearly repeats tf-new1")
	f.holds(f.must(ada, "create", Args{"title": "Repair the sign-in redirect"}), "nearly repeats tf-new1")
}

// serviceBoard has more finished work on the daemon than one recall shows.
func serviceBoard(t *testing.T) fixture {
	f := newFixture(t)
	tasks := []*store.Task{
		{ID: "tf-open1", Title: "Rotate the logs that the daemon writes", Status: store.Todo, UpdatedAt: daysAgo(40)},
		{ID: "tf-open2", Title: "Ship to Windows", Description: "The daemon needs a service.", Status: store.Blocked,
			Tags: store.Words{"windows"}, UpdatedAt: daysAgo(2)},
		{ID: "tf-stale", Title: "Add a stale command", Description: "It finds abandoned issues.", Status: store.Done},
		{ID: "tf-resum", Title: "Resume an upload", Status: store.Done},
	}
	for i := range 6 {
		tasks = append(
			tasks,
			&store.Task{ID: fmt.Sprint("tf-done", i), Title: fmt.Sprint("Daemon ", i), Status: store.Done},
		)
	}
	f.put(tasks...)
	return f
}

// recalled gives the ids in the JSON form of a recall.
func (f fixture) recalled(args Args) (tasks, closest string) {
	f.t.Helper()
	reply, err := f.Call(Caller{Style: Style{JSON: true}}, "recall", args)
	if err != nil {
		f.t.Fatalf("recall %v: %v", args, err)
	}
	var result struct {
		Tasks   []store.Task `json:"tasks"`
		Closest []store.Task `json:"closest"`
	}
	if err := json.Unmarshal(reply.JSON, &result); err != nil {
		f.t.Fatalf("%v", err)
	}
	ids := func(tasks []store.Task) string {
		return strings.Join(slice.Map(tasks, func(t store.Task) string { return t.ID }), " ")
	}
	return ids(result.Tasks), ids(result.Closest)
}

func TestRecallGivesOneOfThreeAnswers(t *testing.T) {
	f := serviceBoard(t)
	f.holds(f.must(ada, "recall", Args{"context": "stale command"}), "Recalled from independent:\ntf-stale")

	gist := Args{"context": "tickets that nobody has touched for months"}
	reply := f.must(ada, "recall", gist)
	f.holds(reply, "No close match. Nearest by meaning:\ntf-stale", "abandoned issues", "Other words may")
	f.lacks(reply, "Nothing on this")
	if tasks, closest := f.recalled(gist); tasks != "" || !strings.HasPrefix(closest, "tf-stale") {
		t.Errorf("got tasks %q and closest %q", tasks, closest)
	}

	f.holds(f.must(ada, "recall", Args{"context": "zebra giraffe"}), "Nothing on this in independent. Other words")
	if tasks, closest := f.recalled(Args{"context": "zebra giraffe"}); tasks+closest != "" {
		t.Errorf("got tasks %q and closest %q", tasks, closest)
	}
}

func TestRecallIsNarrowed(t *testing.T) {
	f := serviceBoard(t)
	for _, c := range []struct {
		args Args
		want string
	}{
		{Args{"context": "daemon"}, "tf-done0 tf-done1 tf-done2 tf-done3 tf-done4"},
		{Args{"context": "daemon", "status": "open"}, "tf-open1 tf-open2"},
		{Args{"context": "daemon", "status": "Blocked"}, "tf-open2"},
		{Args{"context": "daemon", "tag": "WINDOWS"}, "tf-open2"},
		{Args{"context": "what's still open about the daemon?"}, "tf-open1 tf-open2"},
		{Args{"context": "what's still open about the daemon?", "status": "todo"}, "tf-open1"},
		{Args{"context": "daemon", "since": "3d"}, "tf-open2"},
		{Args{"context": "what's blocked?"}, "tf-open2"},
		{Args{"status": "todo,blocked"}, "tf-open2 tf-open1"},
		{Args{"context": "daemon", "status": "review"}, ""},
		{Args{"context": "tf-stale", "status": "open"}, ""},
	} {
		if got, _ := f.recalled(c.args); got != c.want {
			t.Errorf("%v: got %q, want %q", c.args, got, c.want)
		}
	}
	f.holds(f.must(ada, "recall", Args{"context": "open tasks about the daemon"}), "independent (only open):")
	f.holds(f.must(ada, "recall", Args{"context": "what's still open?"}), "Board independent")
	f.refuse(store.Invalid, "not a time", ada, "recall", Args{"context": "daemon", "since": "whenever"})
	f.refuse(store.Invalid, "not a status", ada, "recall", Args{"context": "daemon", "status": "finsihedd"})

	f.put(&store.Task{ID: "tf-1", Title: "Daemon", Status: store.Done})
	if got, _ := f.recalled(Args{"context": "daemon", "status": "open"}); got != "" {
		t.Errorf("nothing is open, but got %q", got)
	}
}

func TestANarrowedRecallNamesWhatItsLimitHides(t *testing.T) {
	f := serviceBoard(t)
	for _, args := range []Args{
		{"context": "what's still open about the stale command?"},
		{"context": "stale command", "status": "review"},
		{"context": "stale command", "tag": "windows"},
		{"context": "stale command", "since": "3d"},
		{"context": "tf-stale", "status": "open", "also": "abandoned issues"},
	} {
		reply := f.must(ada, "recall", args)
		f.holds(reply, "(only ", "\nOutside that limit: tf-stale (done")
		f.lacks(reply, "Nothing on this")
		if tasks, closest := f.recalled(args); strings.Contains(tasks+closest, "tf-stale") {
			t.Errorf("%v: got tasks %q and closest %q", args, tasks, closest)
		}
	}
	f.lacks(f.must(ada, "recall", Args{"context": "daemon", "status": "open"}), "Outside")
	f.holds(f.must(ada, "recall", Args{"context": "zebra", "status": "open"}), "Nothing on this")
}

func TestASoundHitThatLacksMuchOfTheQuerySaysSo(t *testing.T) {
	f := serviceBoard(t)
	partly := f.must(ada, "recall", Args{"context": "rotate the daemon logs weekly overnight"})
	f.holds(partly, "Recalled from independent:\ntf-open1", "These match in part. Other words may")
	for _, whole := range []string{"rotate logs", "rotate lgos", "tf-open1", "what's blocked?"} {
		f.lacks(f.must(ada, "recall", Args{"context": whole}), "Other words")
	}
}

func TestRewordingsOfABareQuestionGiveTheBriefing(t *testing.T) {
	f := serviceBoard(t)
	asking := Args{"context": "what were we doing?", "also": []any{"resume", "current status"}}
	f.holds(f.must(ada, "recall", asking), "Board independent")
	asking["also"] = []any{"current status", "abandoned issues"}
	f.holds(f.must(ada, "recall", asking), "Recalled from independent:\ntf-stale")
}

func TestRecallTakesSeveralPhrasings(t *testing.T) {
	f := serviceBoard(t)
	if got, _ := f.recalled(Args{"context": "zebra", "also": []any{"giraffe", "abandoned issues"}}); got != "tf-stale" {
		t.Errorf("got %q", got)
	}
	if got, _ := f.recalled(Args{"also": "abandoned issues"}); got != "tf-stale" {
		t.Errorf("with no context, got %q", got)
	}
	f.refuse(store.Invalid, "at most 5", ada, "recall", Args{"also": []any{"a", "b", "c", "d", "e", "f"}})
}

func TestAWordOfAskingFindsTheTaskThatItNames(t *testing.T) {
	f := serviceBoard(t)
	f.holds(f.must(ada, "recall", Args{"context": "resume"}), ":\ntf-resum", "For where things stand")
	for _, asking := range []string{"recap", "resume work", "continue"} {
		f.holds(f.must(ada, "recall", Args{"context": asking}), "Board independent")
	}
}

func TestTheCurrentBranchBreaksATie(t *testing.T) {
	f := newFixture(t)
	on := func(branch string) Caller {
		return Caller{Elsewhere: &Elsewhere{Name: "api", Branch: branch}}
	}
	ids := map[string]string{}
	for _, branch := range []string{"one", "two"} {
		ids[branch] = anID.FindString(
			f.must(on(branch), "create", Args{"title": "Tune the cache", "status": "in-progress"}),
		)
	}
	for branch, want := range ids {
		if got := anID.FindString(f.must(on(branch), "recall", Args{"context": "cache"})); got != want {
			t.Errorf("on %s got %s, want %s", branch, got, want)
		}
	}
}

// FuzzQuery asks any text of a task that holds any text. A server and a one-off command must agree.
func FuzzQuery(f *testing.F) {
	f.Add("refreshToken expiry", "Fix refresh_token: Größe 検索結果 Ё")
	f.Add("what were we doing?", "a")
	f.Fuzz(func(t *testing.T, query, text string) {
		if !utf8.ValidString(query) || !utf8.ValidString(text) || len(query) > 1000 {
			return
		}
		server := newFixture(t)
		server.put(
			&store.Task{ID: "1", Title: text, Description: text, Notes: store.Lines{text}},
			&store.Task{ID: "2", Title: query},
		)
		home, _ := store.Open(server.Home.Dir)
		home.Fleeting = true
		command := fixture{&Service{Home: home}, t}
		served := server.must(ada, "recall", Args{"context": query})
		commanded := command.must(ada, "recall", Args{"context": query})
		if served != commanded || !utf8.ValidString(served) {
			t.Errorf("%q\n%q", served, commanded)
		}
		server.must(ada, "list", Args{"query": query})
	})
}
