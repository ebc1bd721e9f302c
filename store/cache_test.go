package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"pgregory.net/rapid"
)

// largeHome has a session "s" that is large enough to be cached, and gives a command for each call.
func largeHome(t *testing.T) func() *Home {
	dir := t.TempDir()
	open := func() *Home {
		h, err := Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		return h
	}
	_, err := open().Update("s", true, func(d *Draft) (*Entry, error) {
		for i := range 200 {
			d.Put(&Task{ID: fmt.Sprint("t", i), Title: "x", Description: strings.Repeat("word ", 100), Status: Todo})
			d.Edit(fmt.Sprint("t", i)).Mend()
		}
		return nil, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return open
}

func mustRead(t *testing.T, h *Home) *Draft {
	d, err := h.Read("s")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func decoded(d *Draft) (count int) {
	for place := range d.edition.tasks {
		if d.edition.tasks[place].Load() != nil {
			count++
		}
	}
	return count
}

func TestACallDecodesOnlyWhatItTouches(t *testing.T) {
	open := largeHome(t)
	mustRead(t, open()).Get("t7") // The first call makes the facet of ids.
	var written *Draft
	_, err := open().Update("s", false, func(d *Draft) (*Entry, error) {
		written = d
		d.Edit("t100").Title = "longer than it was"
		d.Move("t100", 0)
		return &Entry{ID: "e", Changes: d.Diff()}, nil
	})
	if err != nil || decoded(written) != 1 {
		t.Fatalf("a write decoded %d tasks: %v", decoded(written), err)
	}
	d := mustRead(t, open())
	// The task that changed is decoded for its id.
	if d.Get("t50").ID != "t50" || d.Index("t100") != 0 || decoded(d) != 2 {
		t.Errorf("a read decoded %d tasks", decoded(d))
	}
}

func TestAWriteThatIsOvertakenStartsAgain(t *testing.T) {
	open := largeHome(t)
	h := open()
	mustRead(t, h).Get("t7")
	data, _ := os.ReadFile(h.TasksFile("s"))
	tries := 0
	_, err := open().Update("s", false, func(d *Draft) (*Entry, error) {
		if tries++; tries == 1 {
			edited := strings.Replace(string(data), `"title": "x"`, `"title": "edited"`, 1)
			if err := os.WriteFile(h.TasksFile("s"), []byte(edited), privateFile); err != nil {
				return nil, err
			}
		}
		d.Edit(d.Get("t150").ID).Title = d.Get("t150").Description[:4] // A blank has no description.
		return nil, nil
	})
	b, loadErr := open().Load("s")
	if err := errors.Join(err, loadErr); err != nil || b.Tasks[0].Title != "edited" || b.Tasks[150].Title != "word" {
		t.Errorf("after %d tries: %v", tries, err)
	}
}

func TestAReplacedFileStaysOpenOnlyForThoseWhoAreReadingIt(t *testing.T) {
	h := largeHome(t)()
	rename := func(title string) {
		_, err := h.Update("s", false, func(d *Draft) (*Entry, error) {
			d.Edit("t1").Title = title
			return nil, nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	done := h.Reading()
	first := mustRead(t, h)
	rename("second")
	defer h.Reading()()
	rename("third")
	if first.At(150).ID != "t150" || first.Overtaken() {
		t.Fatal("the file was closed under its reader")
	}
	done()
	// Only the second file is left, for the reader that came later. Windows keeps none open.
	if left := len(h.readers.replaced); left != 1 && runtime.GOOS != "windows" {
		t.Errorf("%d replaced files are open", left)
	}
}

func TestATypedDependencyFindsATaskThatArrivesLater(t *testing.T) {
	open := largeHome(t)
	for _, change := range []func(*Draft){
		func(d *Draft) { d.Edit("t3").DependsOn = Words{"LATE"} },
		func(d *Draft) { d.Put(&Task{ID: "tf-late", Title: "x", Status: Todo}) },
	} {
		_, err := open().Update("s", false, func(d *Draft) (*Entry, error) {
			change(d)
			return nil, nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if got := mustRead(t, open()).Get("t3").DependsOn; got[0] != "tf-late" {
		t.Errorf("through the cache it depends on %s", got)
	}
}

func TestWhatIsDerivedFromARedactedBoardIsNotSaved(t *testing.T) {
	open := largeHome(t)
	h := open()
	mustRead(t, h).Derived("slow", 0, func() []byte {
		if _, err := open().RedactCopies("s", "secret"); err != nil {
			t.Error(err)
		}
		mustRead(t, open()) // This makes the folder again.
		return []byte("secret")
	})
	if _, err := os.Stat(h.Local("cache", "boards", "s", "slow")); err == nil {
		t.Error("it was saved")
	}
}

func TestAlignFindsEveryTaskThatWasThere(t *testing.T) {
	pack := func(list []uint64) sums {
		var packed []byte
		for _, sum := range list {
			packed = binary.LittleEndian.AppendUint64(packed, sum)
		}
		return sums(packed)
	}
	rapid.Check(t, func(t *rapid.T) {
		lists := rapid.SliceOfDistinct(rapid.Uint64Range(0, 60), rapid.ID)
		now, then := lists.Draw(t, "now"), lists.Draw(t, "then")
		places, unknown := align(pack(now), pack(then))
		for i, sum := range now {
			want := slices.Index(then, sum)
			if int(places[i]) != want {
				t.Fatalf("%d is put at %d, and was at %d", sum, places[i], want)
			}
			if want < 0 {
				unknown--
			}
		}
		if unknown != 0 {
			t.Fatalf("the count of unknown tasks is off by %d", unknown)
		}
	})
}

func retitle(h *Home, meanwhile func()) error {
	once := sync.OnceFunc(meanwhile)
	_, err := h.Update("s", false, func(d *Draft) (*Entry, error) {
		d.Edit("t199").Title = "written"
		once()
		return nil, nil
	})
	return err
}

// A server may hold a file open that has since been set aside for an equal one, as editors do for their backups.
func TestAWriteCopiesNothingFromAFileThatWasSetAside(t *testing.T) {
	edits := map[string][2]string{
		"the same size": {`"title": "x"`, `"title": "y"`},
		"longer":        {`"title": "x"`, `"title": "only in the backup"`},
		"shorter":       {"word word ", ""},
		"between tasks": {taskCloser + taskSeparator, taskCloser + " \n    "},
	}
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			open := largeHome(t)
			server := open()
			mustRead(t, server).Tasks()
			path := server.TasksFile("s")
			aside := path + "~"
			data, _ := os.ReadFile(path)
			if err := errors.Join(os.Rename(path, aside), os.WriteFile(path, data, privateFile)); err != nil {
				t.Fatal(err)
			}
			err := retitle(server, func() {
				edited := strings.Replace(string(data), edit[0], edit[1], 1)
				if err := os.WriteFile(aside, []byte(edited), privateFile); err != nil {
					t.Error(err)
				}
			})
			written, _ := os.ReadFile(path)
			if err != nil || strings.Replace(string(written), `"written"`, `"x"`, 1) != string(data) {
				t.Errorf("the write changed more than its task: %v", err)
			}
		})
	}
}

func TestAReaderFromBeforeARedactionSavesNothing(t *testing.T) {
	open := largeHome(t)
	early := mustRead(t, open())
	h := open()
	if _, err := h.RedactCopies("s", "secret"); err != nil {
		t.Fatal(err)
	}
	late := mustRead(t, open()) // This makes the folder again.
	if got := early.Derived("early", 0, func() []byte { return []byte("secret") }); got.Data != "secret" {
		t.Errorf("the reader itself got %q", got.Data)
	}
	late.Derived("late", 0, func() []byte { return []byte("clean") })
	if exists(late.edition.cache.path("early")) || !exists(late.edition.cache.path("late")) {
		t.Error("only what the later reader worked out should be saved")
	}
}

func TestTheCacheGivesWayOnAFullDisk(t *testing.T) {
	h := largeHome(t)()
	failWhileCached := func(cause error) func() error {
		return func() error {
			if exists(h.cacheFolder("s")) {
				return &os.PathError{Op: "write", Path: "tasks.json", Err: cause}
			}
			return nil
		}
	}
	if err := h.withRoom(failWhileCached(syscall.EACCES)); err == nil {
		t.Error("the cache was deleted for a failure that has nothing to do with room")
	}
	if err := h.withRoom(failWhileCached(syscall.ENOSPC)); err != nil {
		t.Error(err)
	}
}

func TestNoCacheOutlivesItsUse(t *testing.T) {
	t.Run("the board has become small", func(t *testing.T) {
		h := largeHome(t)()
		if err := os.WriteFile(h.TasksFile("s"), []byte(`[{"id": "t199", "title": "x"}]`), privateFile); err != nil {
			t.Fatal(err)
		}
		if err := retitle(h, func() {}); err != nil || exists(h.cacheFolder("s")) {
			t.Errorf("its cache is still there: %v", err)
		}
	})
	t.Run("the folder was renamed by hand", func(t *testing.T) {
		h := largeHome(t)()
		if err := os.Rename(h.Path("s"), h.Path("other")); err != nil {
			t.Fatal(err)
		}
		if _, err := h.Read("other"); err != nil || exists(h.cacheFolder("s")) || !exists(h.cacheFolder("other")) {
			t.Errorf("only the new name should have a cache: %v", err)
		}
	})
}
