package store

import (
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
