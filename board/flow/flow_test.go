package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"kanban/store"
)

func boardOf(tasks ...*store.Task) *Board {
	return New(store.View(&store.Board{Tasks: tasks}), Circumstances{
		Config: &store.Config{},
		Now:    time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC),
		Gone:   func(string) bool { return false },
	})
}

func TestOnlyADateInTheFutureDefers(t *testing.T) {
	for date, want := range map[string]string{
		"2027-03-02": "2027-03-02",
		"2027-03-01": "",
		"2026-01-01": "",
		"someday":    "",
		"9 lives":    "",
	} {
		task := &store.Task{ID: "a", Status: store.Todo, Defer: date, Due: "soon"}
		b := boardOf(task)
		card := b.Card(task)
		if card.Deferred != want || card.Ready != (want == "") || b.PutOff(task) != (want != "") {
			t.Errorf("defer %q: %+v", date, card)
		}
		if card.Overdue || card.DueSoon {
			t.Errorf("a due date that is no date counts: %+v", card)
		}
	}
}

func TestTasksWaitWithAShelvedEpicAtAnyDepth(t *testing.T) {
	for want, outer := range map[string]store.Task{
		"":                            {Status: store.Todo},
		"deferred":                    {Status: store.Todo, Defer: "2027-03-15"},
		"waiting with a shelved epic": {Status: store.Backlog},
	} {
		outer.ID = "outer"
		outer.Type = Epic
		inner := &store.Task{ID: "inner", Type: Epic, Status: store.Todo, Parent: "outer"}
		leaf := &store.Task{ID: "leaf", Status: store.Todo, Parent: "inner"}
		b := boardOf(&outer, inner, leaf)
		if got := b.Obstacle(leaf); got != want || (b.NextUp() == leaf) != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRingsAreFoundOnceAndTellTheirSort(t *testing.T) {
	rings := Rings(&store.Board{Tasks: []*store.Task{
		{ID: "a", Parent: "b"},
		{ID: "b", Parent: "a"},
		{ID: "c", Parent: "d", Type: Epic},
		{ID: "d", Parent: "c", Type: Epic},
		{ID: "e", DependsOn: store.Words{"f"}},
		{ID: "f", DependsOn: store.Words{"e"}},
		{ID: "g", Parent: "g"},
	}})
	want := "[{[a b a] true} {[c d c] true} {[g g] true} {[e f e] false}]"
	if got := fmt.Sprint(rings); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A hand edit can link tasks in any way. Every question must still get an answer, and a ring is found exactly when
// some task is its own ancestor.
func TestAnyLinksCanBeAskedAbout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := []string{"a", "b", "c", "d", "e"}
		link := rapid.SampledFrom(append(ids, "", "absent"))
		var tasks []*store.Task
		for _, id := range ids {
			tasks = append(tasks, &store.Task{
				ID:        id,
				Status:    store.Todo,
				Type:      rapid.SampledFrom([]string{"", Epic}).Draw(t, "type"),
				Parent:    link.Draw(t, "parent"),
				DependsOn: store.Words{link.Draw(t, "needs")},
			})
		}
		b := boardOf(tasks...)
		ownAncestor := false
		for _, task := range tasks {
			b.Card(task)
			line := append([]*store.Task{task}, b.Ancestors(task)...)
			ownAncestor = ownAncestor || line[len(line)-1].Parent == task.ID
		}
		found := slices.ContainsFunc(b.Rings(tasks), func(r Ring) bool { return r.Parents })
		if found != ownAncestor {
			t.Fatalf("a ring of parents was found: %v; there is one: %v", found, ownAncestor)
		}
	})
}

func TestDoneWorkIsNewestFirstAtAnyLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var tasks []*store.Task
		for i, day := range rapid.SliceOf(rapid.IntRange(10, 28)).Draw(t, "days") {
			tasks = append(
				tasks,
				&store.Task{ID: fmt.Sprint(i), Status: store.Done, UpdatedAt: fmt.Sprint("2027-02-", day)},
			)
		}
		column := Columns{{ID: store.Done}}.With(tasks)[0]
		all := column.Sorted(0)
		for i := 1; i < len(all); i++ {
			if all[i-1].UpdatedAt < all[i].UpdatedAt {
				t.Fatalf("%s comes before %s", all[i-1].UpdatedAt, all[i].UpdatedAt)
			}
		}
		limit := rapid.IntRange(1, 8).Draw(t, "limit")
		if got := column.Sorted(limit); !slices.Equal(got, all[:min(limit, len(tasks))]) {
			t.Fatalf("the first %d are %v of %v", limit, IDs(got), IDs(all))
		}
	})
}

// The facets let calls skip these tasks, or use what was worked out for them on another day.
func TestWhatTheFacetsTakeForPlainIsPlain(t *testing.T) {
	alone := New(store.View(&store.Board{}), Circumstances{Config: &store.Config{}})
	rapid.Check(t, func(t *rapid.T) {
		sometimes := func(values ...string) string {
			return rapid.SampledFrom(append(values, "", "", "", "")).Draw(t, "value")
		}
		board := &store.Board{People: store.Lines{"pat"}}
		for _, id := range []string{"a", "b", "c"} {
			task := &store.Task{
				ID:          id,
				Status:      cmp.Or(sometimes(store.Done, store.Dropped, store.Backlog, store.InProgress), store.Todo),
				Type:        sometimes(Epic),
				Parent:      sometimes("a", "b"),
				DependsOn:   strings.Fields(sometimes("a", "c")),
				Defer:       sometimes("2999-01-01"),
				Due:         sometimes("2001-01-01"),
				DuplicateOf: sometimes("a", "b"),
				Assignee:    sometimes("pat"),
				Criteria:    []store.Criterion{{Text: "x", Prerequisite: sometimes("y") != ""}},
			}
			if sometimes("y") != "" {
				task.Claim = &store.Claim{By: "bo", Kind: store.Claimed}
			}
			board.Tasks = append(board.Tasks, task)
		}
		b := New(store.View(board), Circumstances{Config: &store.Config{}, Now: time.Now()})
		for _, task := range board.Tasks {
			if !mayWait(task) && (b.PutOff(task) || b.Stranded(task) != nil) {
				t.Fatalf("%s waits", store.Compact(task))
			}
			if !mayBeDeferred(task) && b.DeferredTo(task) != "" {
				t.Fatalf("%s is deferred", store.Compact(task))
			}
			if !b.MayHoldUp(task) && freesAny(board, task) {
				t.Fatalf("%s holds something up on %s", task.ID, store.Compact(board))
			}
			if StandsAlone(task) && b.Marks(task) != alone.Marks(task) {
				t.Fatalf("%s is %q here and %q alone", store.Compact(task), b.Marks(task), alone.Marks(task))
			}
		}
	})
}

// freesAny tells whether closing or removing a task changes what any other waits for.
func freesAny(board *store.Board, task *store.Task) bool {
	before := NewGraph(store.View(board))
	for _, end := range []string{store.Done, store.Dropped, "removed"} {
		d := store.NewDraft(board)
		d.Edit(task.ID).Status = end
		d.Remove(map[string]bool{task.ID: end == "removed"})
		for _, other := range d.Tasks() {
			if other.ID != task.ID && before.WaitsOn(other) != nil && NewGraph(d).WaitsOn(other) == nil {
				return true
			}
		}
	}
	return false
}
