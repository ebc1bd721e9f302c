package transfer

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"kanban/store"
)

// drawBoard draws from few ids, so that two boards collide.
func drawBoard(t *rapid.T, name string) *store.Board {
	b := &store.Board{Version: store.Version, Brief: name}
	count := rapid.IntRange(1, 5).Draw(t, "tasks")
	for i := range count {
		task := &store.Task{ID: fmt.Sprint(i), Title: fmt.Sprint(name, i), Status: store.Todo, CreatedAt: name}
		if i > 0 && rapid.Bool().Draw(t, "waits") {
			task.DependsOn = store.Words{fmt.Sprint(rapid.IntRange(0, i-1).Draw(t, "on"))}
		}
		b.Tasks = append(b.Tasks, task)
		b.Facts = append(b.Facts, store.Fact{ID: "f-" + task.Title, Text: task.Title, Task: task.ID})
	}
	return b
}

// meaning spells a board's tasks, links and facts by their titles, so that a link to the wrong task shows.
func meaning(d *store.Draft) []string {
	var lines []string
	for _, task := range d.Tasks() {
		lines = append(lines, task.Title)
		for _, id := range task.DependsOn {
			lines = append(lines, task.Title+" waits on "+d.Get(id).Title)
		}
	}
	for _, fact := range d.Facts {
		lines = append(lines, fact.Text+" is from "+d.Get(fact.Task).Title)
	}
	slices.Sort(lines)
	return lines
}

func TestAMoveKeepsEveryTaskAndGoesBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawBoard(t, "a"), drawBoard(t, "b")
		before := slices.Concat(meaning(store.View(a)), meaning(store.View(b)))
		there := &Carrier{From: store.NewDraft(a), To: store.NewDraft(b)}
		there.Move(rapid.SliceOfNDistinct(rapid.SampledFrom(a.IDs()), 1, -1, rapid.ID).Draw(t, "moved"))
		after := slices.Concat(meaning(there.From), meaning(there.To))
		isNew := func(line string) bool { return !slices.Contains(before, line) }
		if slices.ContainsFunc(after, isNew) || len(after) != len(before)-len(there.Cut) {
			t.Fatalf("%q became %q, and %q were cut", before, after, there.Cut)
		}
		back := &Carrier{From: store.NewDraft(there.To.Whole()), To: store.NewDraft(there.From.Whole())}
		back.MoveBack(there.IDs, there.To.Diff(), there.From.Diff())
		if again := slices.Concat(meaning(back.To), meaning(back.From)); !slices.Equal(again, before) {
			t.Fatalf("%q came back as %q", before, again)
		}
	})
}

func TestAMergeKeepsEverything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawBoard(t, "a"), drawBoard(t, "b")
		want := slices.Concat(meaning(store.View(a)), meaning(store.View(b)))
		into := b
		for range 2 { // The second is the one after a kill.
			c := &Carrier{From: store.NewDraft(a), To: store.NewDraft(into)}
			if err := c.Merge(); err != nil {
				t.Fatal(err)
			}
			if got := meaning(c.To); !slices.Equal(got, want) || c.To.Brief != "b\n\na" {
				t.Fatalf("got %q and the brief %q, want %q", got, c.To.Brief, want)
			}
			into = c.To.Whole()
		}
	})
}
