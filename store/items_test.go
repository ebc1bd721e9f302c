package store_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kanban/store"
	"kanban/store/internal/storetest"
)

func TestTheHistoryRebuildsAndUndoesAnyChanges(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		_ = os.RemoveAll(dir)
		s := newSession(t, dir)
		s.do(func(d *store.Draft) { d.Replace(storetest.Board(t)) })
		first := s.load()
		for i := range 3 {
			s.do(func(d *store.Draft) { storetest.Change(t, d, fmt.Sprint("w", i)) })
		}
		rebuilt := s.Rebuild("s")
		rebuilt.ID = first.ID
		s.want(store.Compact(differences(s.load(), rebuilt)), "[]")
		d := store.NewDraft(s.load())
		for _, entry := range slices.Collect(s.Activity("s"))[:3] {
			s.want(d.Revert(entry.Changes), nil)
		}
		s.want(store.Compact(differences(first, d.Whole())), "[]")
	})
}

func TestItemsAreLoggedAloneAndUndoneInAnyOrder(t *testing.T) {
	const count = 20
	s := newSession(t, t.TempDir())
	s.add("a")
	s.do(func(d *store.Draft) {
		for i := range count {
			d.Edit("a").Criteria = append(d.Edit("a").Criteria, store.Criterion{Text: fmt.Sprint("Criterion ", i)})
		}
	})
	before := len(read(t, s.ActivityFile("s")))
	for i := range count {
		s.do(func(d *store.Draft) { d.Edit("a").Criteria[i].Done = true })
	}
	if each := (len(read(t, s.ActivityFile("s"))) - before) / count; each > 250 {
		t.Errorf("a tick logs %d bytes", each)
	}
	ticks := slices.Collect(s.Activity("s"))[:count]
	s.do(func(d *store.Draft) {
		d.Edit("a").Criteria = d.Edit("a").Criteria[1:]
		d.Edit("a").Criteria[0].Evidence = "added since"
	})
	d := store.NewDraft(s.load())
	s.want(store.AsError(d.Revert(ticks[count-1].Changes)).Code, store.Conflict)
	for _, tick := range slices.Backward(ticks[:count-1]) {
		s.want(d.Revert(tick.Changes), nil)
	}
	s.want(strings.Count(string(store.Compact(d.Get("a").Criteria)), "done"), 0)
	s.want(d.Get("a").Criteria[0].Evidence, "added since")
}

func TestAWholeListInAnOldLogIsUndoneByItem(t *testing.T) {
	d := store.NewDraft(storetest.Decode(t, []byte(`[{"id": "a", "tags": ["x", "later"]}]`)))
	change := store.Change{Task: "a", Field: "tags", Old: []byte(`["x", "y"]`), New: []byte(`["x"]`)}
	if err := d.Revert([]store.Change{change}); err != nil || fmt.Sprint(d.Get("a").Tags) != "[x y later]" {
		t.Error(err, d.Get("a").Tags)
	}
}

func TestRebuildIsLinear(t *testing.T) {
	allocated := func(notes int) uint64 {
		home := newHome(t)
		var log strings.Builder
		log.WriteString(`{"id":"0","changes":[{"task":"a","new":{"id":"a"}}]}` + "\n")
		for i := range notes {
			fmt.Fprintf(&log, `{"id":"n%d","changes":[{"task":"a","field":"notes","added":["note %[1]d"]}]}`+"\n", i)
		}
		write(t, home.ActivityFile("s"), log.String())
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := len(home.Rebuild("s").Tasks[0].Notes)
		runtime.ReadMemStats(&after)
		if got != notes {
			t.Fatalf("rebuilt %d of %d notes", got, notes)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(1000), allocated(4000); large > 6*small {
		t.Errorf("four times the notes take %d bytes, against %d", large, small)
	}
}

func TestRebuildKeepsWhatAMergeKept(t *testing.T) {
	const (
		start = `{"id":"1","at":"1","changes":[{"task":"m","new":{"id":"m","updatedAt":"1"}},` +
			`{"task":"d","new":{"id":"d","dependsOn":["m"]}}]}` + "\n"
		removal = `{"id":"2","at":"3","changes":[{"task":"d","field":"dependsOn","old":["m"]},` +
			`{"task":"m","old":{"id":"m","updatedAt":"1"}}]}` + "\n"
		note = `{"id":"3","at":"2","changes":[{"task":"m","field":"notes","added":["needed"]}]}` + "\n"
	)
	home := newHome(t)
	for _, log := range []string{start + removal + note, start + note + removal} {
		write(t, home.ActivityFile("s"), log)
		b := home.Rebuild("s")
		if len(b.Tasks) != 2 || fmt.Sprint(b.Tasks[0].Notes, b.Tasks[1].DependsOn) != "[needed] [m]" {
			t.Errorf("rebuilt\n%s", store.Encode(b))
		}
	}
}
