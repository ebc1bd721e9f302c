package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const lockWait = 10 * time.Second

// Lock takes a session's lock. A name that starts with a dot, which no session has, is a lock for
// something else. Lock files are never deleted, and waiters block: polling would starve some of them.
func (h *Home) Lock(name string) (unlock func(), err error) {
	// Some file systems ignore case, so two spellings of a name must share a lock.
	path := h.Local("locks", strings.ToLower(name)+".lock")
	lock := flock.New(path)
	unlock = func() { _ = lock.Unlock() }
	held, err := lock.TryLock()
	if errors.Is(err, fs.ErrNotExist) {
		if err := h.MakeLocal("locks"); err != nil {
			return nil, unwritable(err)
		}
		held, err = lock.TryLock()
	}
	if err != nil {
		return nil, unwritable(err)
	}
	if held {
		return unlock, nil
	}
	if err := await(lock); err != nil {
		return nil, err
	}
	return unlock, nil
}

// await takes a lock that is held, or gives up after lockWait.
func await(lock *flock.Flock) error {
	got := make(chan error, 1)
	go func() { got <- lock.Lock() }()
	select {
	case err := <-got:
		return err
	case <-time.After(lockWait):
	}
	// The wait cannot be called off, so the lock is given back when it comes.
	go func() {
		<-got
		_ = lock.Unlock()
	}()
	const stuck = "Another process has held %s for the limit of %.0f s, so nothing was changed. " +
		"Try again, or end the kanban process that hangs."
	return Errorf(Unavailable, stuck, lock.Path(), lockWait.Seconds())
}

// rememberGone is how long a connection that ended is known to have ended.
const rememberGone = 7 * 24 * time.Hour

// Announce shows other processes that a connection lives until this process ends. The kernel frees a
// dead process's locks, so a lock that can be taken tells that its holder is gone.
func (h *Home) Announce(connection string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.announced[connection] != nil {
		return
	}
	// If any of this fails, claims go by the clock.
	if err := h.MakeLocal("running"); err != nil {
		return
	}
	for _, old := range olderThan(rememberGone, h.Local("running")) {
		if h.Gone(filepath.Base(old)) {
			_ = os.Remove(old)
		}
	}
	h.announced[connection] = flock.New(h.Local("running", connection))
	_ = h.announced[connection].Lock()
}

// Gone tells whether a connection was announced on this machine and has ended.
func (h *Home) Gone(connection string) bool {
	if connection == "" || !filepath.IsLocal(connection) {
		return false
	}
	lock := flock.New(h.Local("running", connection), flock.SetFlag(os.O_RDONLY))
	free, _ := lock.TryRLock()
	_ = lock.Unlock()
	return free
}
