package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// errChanged is the failure to replace a file that someone who ignores the lock has changed.
var errChanged = errors.New("the file changed")

// errChangedTwice is errChanged when the editor saved again while our file stood in its place. That later save is what
// the file now holds, and it may have grown from ours.
var errChangedTwice error = changedTwice{}

type changedTwice struct{}

func (changedTwice) Error() string { return "the file changed twice" }

func (changedTwice) Unwrap() error { return errChanged }

// replaceIfUnchanged writes over a file that still holds old, and otherwise gives errChanged. Just
// before that, it hands the new file to ready, open for reading.
func replaceIfUnchanged(path string, old *checksum, write func(io.Writer) error, ready func(*os.File, checksum)) error {
	var ours checksum
	var unchanged func() bool
	writeAndCheck := func(to io.Writer) error {
		err := write(io.MultiWriter(to, &ours))
		// Most of it was copied from the old file, which is read once more while the new one goes to the disk.
		unchanged = startLook(path, old)
		return err
	}
	return replace(path, writeAndCheck, func(temporary, target string) error {
		written, err := os.Open(temporary)
		if err != nil {
			return err
		}
		ready(written, ours)
		// Readers may glimpse a file that must be put back, so nothing stands between the last look and the swap.
		if !unchanged() {
			return errChanged
		}
		return swap(temporary, target, old, ours)
	})
}

// startLook starts to find out whether a file holds some bytes. What it gives waits for that, and tells whether the
// file also looks the same since.
func startLook(path string, sum *checksum) (unchanged func() bool) {
	seen := sight(path)
	held := make(chan bool, 1)
	go func() { held <- holds(path, sum) }()
	return func() bool {
		if !<-held {
			return false
		}
		if sum == nil {
			return !exists(path)
		}
		return seen.same(sight(path))
	}
}

// swap puts our file in the place of the old one. An editor may have saved in the instant since the last look.
// A rename would erase the save, where an exchange hands it to us.
func swap(temporary, target string, old *checksum, ours checksum) error {
	if old == nil {
		return rename(temporary, target)
	}
	switch err := exchange(temporary, target); {
	case errors.Is(err, fs.ErrNotExist):
		return errChanged
	case err != nil: // The system, or this file system, cannot do it.
		return rename(temporary, target)
	}
	var synced sync.WaitGroup
	synced.Go(func() { syncFolder(filepath.Dir(target)) })
	awaitWriters(temporary)
	wasOld := holds(temporary, old)
	synced.Wait()
	if wasOld {
		_ = os.Remove(temporary) // The next write would remove it too.
		return nil
	}
	return putBack(temporary, target, ours)
}

// putBack returns an editor's save, which an exchange has brought out, to its place, and gives errChanged.
// ours is what went in for it.
func putBack(temporary, target string, ours checksum) error {
	outcome := errChanged
	for wentIn := ours; ; {
		save, err := os.ReadFile(temporary)
		if err != nil {
			return err
		}
		if err := exchange(temporary, target); err != nil {
			return errChangedTwice // An editor has moved the file aside, and is writing a newer one.
		}
		syncFolder(filepath.Dir(target))
		awaitWriters(temporary)
		if holds(temporary, &wentIn) {
			return outcome
		}
		// What came out this time is a newer save still.
		wentIn = checksumOf(save)
		outcome = errChangedTwice
	}
}
