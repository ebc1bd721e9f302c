package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// The editor has the file open when we look at it, and writes only after ours has taken its place.
func TestASaveInTheLastInstantIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), tasksFile)
	if err := os.WriteFile(path, []byte("old"), privateFile); err != nil {
		t.Fatal(err)
	}
	editor, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	result := make(chan error)
	sum := func(text string) *checksum { return new(checksumOf([]byte(text))) }
	go func() {
		result <- replaceIfUnchanged(path, sum("old"), content{[]byte("ours")}.writeTo, func(*os.File, checksum) {})
	}()
	for deadline := time.Now().Add(10 * time.Second); !holds(path, sum("ours")) && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	_, _ = editor.WriteString("new")
	_ = editor.Close()
	if err := <-result; !errors.Is(err, errChanged) || !holds(path, sum("new")) {
		t.Errorf("the save was lost: %v", err)
	}
}

// While the write waits for the first save, the editor saves again: into our file, or a whole older copy over it.
func TestAWriteIsMadeOnceWhateverASecondSaveGrewFrom(t *testing.T) {
	for _, fromOurs := range []bool{true, false} {
		h := largeHome(t)()
		path := h.TasksFile("s")
		second, _ := os.ReadFile(path)
		first, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			t.Fatal(err)
		}
		result := make(chan error)
		go func() {
			_, err := h.Update("s", false, func(d *Draft) (*Entry, error) {
				d.Edit("t5").Notes = append(d.Edit("t5").Notes, "a note")
				return &Entry{ID: "e", Changes: d.Diff()}, nil
			})
			result <- err
		}()
		var ours []byte
		for deadline := time.Now().Add(10 * time.Second); !bytes.Contains(ours, []byte("a note")) && time.Now().Before(deadline); {
			ours, _ = os.ReadFile(path)
		}
		if fromOurs {
			second = ours
		}
		edited := bytes.Replace(second, []byte(`"title": "x"`), []byte(`"title": "y"`), 1)
		_, _ = first.WriteString(" {")
		if err := errors.Join(os.WriteFile(path, edited, privateFile), first.Close(), <-result); err != nil {
			t.Fatal(err)
		}
		if b, err := h.Load("s"); err != nil || len(b.Tasks[5].Notes) != 1 || b.Tasks[0].Title != "y" {
			t.Errorf("from ours: %t, the notes are %q: %v", fromOurs, b.Tasks[5].Notes, err)
		}
	}
}
