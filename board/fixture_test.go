package board

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"kanban/store"
)

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// fixture is a service on a real home, whose session is the independent one.
type fixture struct {
	*Service
	t failer
}

func newFixture(t *testing.T) fixture {
	home, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return fixture{&Service{Home: home}, t}
}

var (
	person = Caller{}
	tools  = Style{Paged: true, Names: map[string]string{"next": "task_next", "submit": "task_submit"}}
	ada    = Caller{Agent: true, Name: "ada", Style: tools}
	bo     = Caller{Agent: true, Name: "bo", Style: tools}
)

func (f fixture) must(c Caller, op string, args Args) string {
	f.t.Helper()
	reply, err := f.Call(c, op, args)
	if err != nil {
		f.t.Fatalf("%s %v: %v", op, args, err)
	}
	return strings.Join(append([]string{reply.Text}, reply.Notices...), "\n")
}

func (f fixture) refuse(code store.Code, want string, c Caller, op string, args Args) {
	f.t.Helper()
	_, err := f.Call(c, op, args)
	if err == nil || store.AsError(err).Code != code || !strings.Contains(err.Error(), want) {
		f.t.Fatalf("%s: want %s with %q, got %v", op, code, want, err)
	}
}

var anID = regexp.MustCompile(`tf-\w+`)

func (f fixture) add(args Args) string { return anID.FindString(f.must(person, "create", args)) }

func (f fixture) board() *store.Board {
	b, err := f.Home.Load(store.Independent)
	if err != nil {
		f.t.Fatalf("%v", err)
	}
	return b
}

func (f fixture) put(tasks ...*store.Task) {
	err := store.WriteFile(f.Home.TasksFile(store.Independent), store.Encode(&store.Board{Version: 1, Tasks: tasks}))
	if err != nil {
		f.t.Fatalf("%v", err)
	}
}

func daysAgo(n int) string { return store.Stamp(time.Now().AddDate(0, 0, -n)) }

// holds checks that a reply has each of some texts.
func (f fixture) holds(reply string, texts ...string) {
	f.t.Helper()
	for _, want := range texts {
		if !strings.Contains(reply, want) {
			f.t.Fatalf("want %q in:\n%s", want, reply)
		}
	}
}

// lacks checks that a reply has none of some texts.
func (f fixture) lacks(reply string, texts ...string) {
	f.t.Helper()
	for _, unwanted := range texts {
		if strings.Contains(reply, unwanted) {
			f.t.Fatalf("want no %q in:\n%s", unwanted, reply)
		}
	}
}
