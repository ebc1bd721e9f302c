//go:build linux

package stress

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func (w *world) cache() string { return filepath.Join(w.Home, ".kanban", ".local", "cache", "boards") }

// answers asks what the cache could get wrong.
func (w *world) answers() string {
	w.Helper()
	return w.kanban("list") + w.kanban("recall", "note about the work", "--json") + w.kanban("facts", "--json")
}

// Reads write the cache, so they are killed too.
func TestKilledReadsHooksAndFactsLeaveTheCacheTrue(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 300)
	k := newKiller()
	dice := random(1)
	var facts []string
	for n := 0; k.killed < sized(60, 800); n++ {
		switch dice.IntN(8) {
		case 0:
			w.check(os.RemoveAll(w.cache()))
			k.run(w, "recall", "work")
		case 1:
			if fact := fmt.Sprintf("Fact %d: zone%d keeps key%d", n, n, n); k.run(w, "remember", fact) {
				facts = append(facts, fact)
			}
		case 2:
			k.run(w, "note", id(1+dice.IntN(300)), fmt.Sprint("Note ", n))
		case 3, 4:
			k.run(w, "move", id(1+dice.IntN(300)), []string{"todo", "done", "blocked"}[n%3])
		case 5:
			k.run(w, "hook", "claude")
		case 6:
			k.run(w, "list")
		default:
			cached := w.answers()
			w.check(os.RemoveAll(w.cache()))
			if plain := w.answers(); plain != cached {
				t.Fatalf("after %d kills the cache gave\n%.1500s\nand the file\n%.1500s", k.killed, cached, plain)
			}
		}
	}
	file := w.read(w.file)
	for _, fact := range facts {
		if strings.Count(file, fact) != 1 {
			t.Errorf("the acknowledged fact %q is not there once", fact)
		}
	}
	t.Logf("%d kills; %d acknowledged facts are all there", k.killed, len(facts))
}

// The editor saves in place and moves every task, which pulls the file from under whoever is reading it.
func TestReadersUnderAnEditorSeeOnlyWholeVersions(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 300)
	short := w.read(w.file)
	versions := []string{short, strings.Replace(short, `"Task 1"`, `"Task 1, at greater length"`, 1)}
	fronts := w.fronts()
	var finished, answered atomic.Int64
	together(len(fronts)+1, func(i int) {
		if i == len(fronts) {
			for n := 0; finished.Load() < int64(len(fronts)); n++ {
				w.write(w.file, versions[n%2])
				time.Sleep(time.Duration(1+n%40) * time.Millisecond)
			}
			return
		}
		defer finished.Add(1)
		for n := range sized(60, 1500) {
			task := 2 + n%299
			reply, err := fronts[i].call("show", args{"id": id(task)})
			if n%2 == 0 {
				reply, err = fronts[i].call("recall", args{"context": id(task)})
			}
			if err != nil {
				w.refused(err, "tasks.json")
			} else if answered.Add(1); !strings.Contains(reply, fmt.Sprint("Task ", task)) || strings.Contains(reply, "unread") {
				t.Errorf("%s gave for %s: %.600s", fronts[i].name, id(task), reply)
			}
		}
	})
	asked := len(fronts) * sized(60, 1500)
	t.Logf("%d of %d reads were answered, and the others asked to try again", answered.Load(), asked)
	if answered.Load() < int64(asked/2) {
		t.Error("most reads were refused")
	}
}
