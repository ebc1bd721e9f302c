package store

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

// dropCaches deletes all that has been worked out from any board. A folder that was renamed or copied by hand has
// left the same text under another name.
func (h *Home) dropCaches() error {
	const tries = 3 // A reader may add a file to a folder while it is being emptied.
	var err error
	for range tries {
		err = whenFree(func() error { return os.RemoveAll(h.cacheFolder("")) })
		if err == nil {
			return nil
		}
	}
	const stuck = "Cannot delete the cache, which may still hold the redacted text: %v. Delete %s yourself."
	return Errorf(Unavailable, stuck, err, h.cacheFolder(""))
}

// dropCache deletes one session's cache, where it can.
func (h *Home) dropCache(session string) { _ = os.RemoveAll(h.cacheFolder(session)) }

// dropOrphanedCaches deletes the caches of boards whose folders were renamed or deleted by hand.
func (h *Home) dropOrphanedCaches() {
	folders, _ := os.ReadDir(h.cacheFolder(""))
	for _, folder := range folders {
		if !exists(h.Path(folder.Name())) {
			h.dropCache(folder.Name())
		}
	}
}

// withRoom tries a write once more if the disk is full, after giving up what is only kept for speed.
func (h *Home) withRoom(write func() error) error {
	if err := write(); !isDiskFull(err) {
		return err
	}
	_ = h.dropCaches()
	return write()
}

func isDiskFull(err error) bool {
	const windowsDiskFull = syscall.Errno(112)
	if runtime.GOOS == "windows" && errors.Is(err, windowsDiskFull) {
		return true
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
