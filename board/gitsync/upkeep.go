package gitsync

import (
	"io/fs"
	"os"
	"path/filepath"
)

// pack keeps the repository small. Each commit stores a changed file whole, until git packs it as a difference.
func (s *syncer) pack() error {
	// The git of a killed sync may still be writing objects.
	unusedSince := "1.hour.ago"
	switch {
	case s.share != nil && s.redaction != s.LastPush.Redaction:
		// A share's commits that were never sent may hold what has been redacted.
		unusedSince = "now"
		s.LastPush.Redaction = s.redaction
	case !s.hasGrown():
		return nil
	}
	s.makeRoom()
	// Nearly all the saving is in the differences. Git's usual compression takes four times as long as its quickest.
	gc := frugally("-c", "pack.compression=1", "gc", "--quiet", "--prune="+unusedSince)
	_, _ = s.git(gc...) // A failure costs only room.
	s.Packed = s.objectsSize()
	return s.saveProgress()
}

// hasGrown tells whether packing is due. That takes longer as the history grows, and so is done less often.
func (s *syncer) hasGrown() bool {
	const leastGrowth = 1 << 20
	growth := func() int64 { return s.objectsSize() - s.Packed }
	if growth() < max(leastGrowth, s.Packed/2) {
		return false
	}
	// A fetch makes a second copy of each file that it changes. Dropping the first takes no time.
	_, _ = s.git("prune-packed", "--quiet")
	return growth() >= max(leastGrowth, s.Packed/2, s.boardsSize())
}

// frugally runs a git that searches for differences, and would by default hold ten versions of a board on each core.
func frugally(args ...string) []string {
	limits := []string{"-c", "pack.threads=1", "-c", "pack.windowMemory=32m", "-c", "core.deltaBaseCacheLimit=16m"}
	return append(limits, args...)
}

// boardsSize is the size of the committed boards. Packing rewrites them all, so it waits for a few versions of them.
func (r *repo) boardsSize() int64 {
	files, _ := r.tree(r.head) // Without it, packing only comes sooner.
	var size int64
	for _, session := range files.sessions() {
		size += int64(files[tasksPath(session)].Size)
	}
	return size
}

// objectsSize is the room that the repository's objects take on a disk.
func (r *repo) objectsSize() int64 {
	const block = 4096
	var size int64
	_ = filepath.WalkDir(filepath.Join(r.dir, ".git", "objects"), func(_ string, file fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if info, err := file.Info(); err == nil {
			size += max(info.Size(), block)
		}
		return nil
	})
	return size
}

// inRemotesFormat takes a step again in a repository of the other hash format, if that is the remote's. An empty
// remote does not tell its format until it is pushed to. Only a repository with nothing worth keeping is replaced.
func (s *syncer) inRemotesFormat(replaceable bool, step func() error) error {
	err := step()
	if !replaceable || !otherHash().shows(gitSaid(err)) {
		return err
	}
	other := "sha256"
	if format, _ := s.git("rev-parse", "--show-object-format"); format == other {
		other = "sha1"
	}
	if err := os.RemoveAll(filepath.Join(s.dir, ".git")); err != nil {
		return err
	}
	s.format = other
	s.theirs = ""
	if err := s.open(s.url); err != nil {
		return err
	}
	return step()
}
