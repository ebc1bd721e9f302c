package board

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"kanban/store"
)

func TestRecallOnABoardThatHasAnIndex(t *testing.T) {
	f := newFixture(t)
	tasks := []*store.Task{
		{ID: "tf-old", Title: "Daemon hangs", Status: store.Done, UpdatedAt: daysAgo(30), Tags: []string{"unix"}},
		{ID: "tf-new", Title: "Daemon leaks", Status: store.Todo, UpdatedAt: daysAgo(1), Tags: []string{"a", `q"a`}},
		{
			ID:       "tf-handed",
			Title:    "One",
			Status:   store.Done,
			Handoffs: []store.Handoff{{Files: []string{"pay/refund.go"}}},
		},
		{ID: "tf-context", Title: "Two", Status: store.Todo, Context: []string{"pay/refund.go:12"}},
		{ID: "tf-noted", Title: "Three", Status: store.Done, Notes: []string{"See old/pay/refund.go."}},
	}
	for i := range 200 {
		filler := strings.Repeat("pay the refund and go on ", 20)
		tasks = append(
			tasks,
			&store.Task{ID: fmt.Sprint("tf-f", i), Title: "Filler", Description: filler, Status: store.Done},
		)
	}
	for _, task := range tasks {
		task.Source = "manual" // A file that needs mending is not cached.
	}
	f.put(tasks...)
	expect := func(args Args, want string) {
		t.Helper()
		if got, _ := f.recalled(args); got != want {
			t.Errorf("%v: got %q, want %q", args, got, want)
		}
	}
	expect(Args{"context": "daemon"}, "tf-new tf-old")
	if _, err := os.Stat(f.Home.Local("cache", "boards", store.Independent, "recall")); err != nil {
		t.Fatal("it has no index:", err)
	}
	expect(Args{"context": "daemon", "status": "done"}, "tf-old")
	expect(Args{"context": "daemon", "tag": `q"a`}, "tf-new")
	expect(Args{"context": "daemon", "since": "3d"}, "tf-new")
	expect(Args{"tag": "unix"}, "tf-old")
	expect(Args{"context": "pay/refund.go"}, "tf-handed tf-context tf-noted")

	f.must(person, "update", Args{"id": "tf-old", "title": "Scheduler hangs"})
	expect(Args{"context": "daemon"}, "tf-new")
	expect(Args{"context": "scheduler"}, "tf-old")
}

func TestRecallOfAllSessionsSeesAChangeToASmallBoard(t *testing.T) {
	f := newFixture(t)
	id := f.add(Args{"title": "Daemon hangs"})
	f.must(person, "session_add", Args{"name": "other"})
	f.holds(f.must(person, "recall", Args{"context": "daemon", "all": true}), id)
	f.must(person, "update", Args{"id": id, "title": "Invoice totals"})
	f.holds(f.must(person, "recall", Args{"context": "invoice", "all": true}), id)
	f.lacks(f.must(person, "recall", Args{"context": "daemon", "all": true}), id)
}

func TestAParagraphThatABriefRepeatsIsRecalledOnce(t *testing.T) {
	f := newFixture(t)
	f.must(person, "brief_set", Args{"text": "Never restart the daemon.\n\nBe kind.\n\nNever restart the daemon."})
	if reply := f.must(person, "recall", Args{"context": "daemon"}); strings.Count(reply, "Never restart") != 1 {
		t.Error(reply)
	}
}
