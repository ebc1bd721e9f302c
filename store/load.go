package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// Read gives a session's board as it is on disk now, or an empty one if it has no file. It takes no lock, and writes
// nothing but the cache. Whoever uses the draft asks at the end whether it was Overtaken. See Board.Notices for a
// file that an editor has taken back in time.
func (h *Home) Read(session string) (*Draft, error) {
	s, err := h.loadSnapshot(session)
	if err != nil {
		return nil, err
	}
	return h.readersView(session, s).view(), nil
}

// Load is Read for a caller that needs every task.
func (h *Home) Load(session string) (*Board, error) { return readOut(h, session, (*Draft).Whole) }

// Task is Read for a caller that needs one task. It gives nil if there is none with exactly this id.
func (h *Home) Task(session, id string) (*Task, error) {
	return readOut(h, session, func(d *Draft) *Task { return d.Get(id) })
}

// readOut takes something from a board, and again if that was overtaken.
func readOut[T any](h *Home, session string, take func(*Draft) *T) (*T, error) {
	defer h.Reading()()
	const tries = 3
	for range tries {
		d, err := h.Read(session)
		if err != nil {
			return nil, err
		}
		if taken := take(d); !d.Overtaken() {
			return taken, nil
		}
	}
	return nil, ErrOvertaken
}

// loadSnapshot gives what a session's file holds, reading and decoding as little as is safe.
func (h *Home) loadSnapshot(session string) (*snapshot, error) {
	if s := h.recognised(session); s != nil {
		return s, nil
	}
	s, err := h.readPatiently(session)
	if err != nil {
		return nil, err
	}
	h.remember(session, s)
	return s, nil
}

// recognised is loadSnapshot for a file that need not be decoded, and nil for any other.
func (h *Home) recognised(session string) *snapshot {
	last := h.remembered(session)
	if last != nil && last.misled() {
		return nil
	}
	s := h.recognise(session, last)
	if s != nil {
		h.remember(session, s)
	}
	return s
}

// loadUnchecked is load for a caller that will check the bytes before it relies on them, so that the look of
// the file is enough.
func (h *Home) loadUnchecked(session string) (*snapshot, error) {
	last := h.remembered(session)
	if last != nil && !last.misled() && last.seen.Load().same(sight(h.TasksFile(session))) {
		return last, nil
	}
	return h.loadSnapshot(session)
}

// recognise gives a snapshot without decoding any task, if the file is the one that this process or the cache knows.
// It reads the file through only if its times cannot vouch for it.
func (h *Home) recognise(session string, last *snapshot) *snapshot {
	path := h.TasksFile(session)
	seen := sight(path)
	if last != nil && last.stillAs(seen) {
		return last
	}
	if seen == nil || !seen.Mode().IsRegular() || seen.Size() > MaxFile {
		return nil
	}
	kept := h.cacheFor(session, seen.Size(), last)
	if last == nil && kept == nil {
		return nil
	}
	redaction := h.LastRedaction()
	f, err := openWhenFree(path)
	if err != nil {
		return nil
	}
	// The file that was opened may be newer than the one that was seen.
	seen = sightOpen(f)
	sum, err := kept.checksumOf(f, seen)
	if err == nil && last != nil && *last.sum == sum {
		_ = f.Close()
		last.seen.Store(seen)
		return last
	}
	var head *Board
	l := kept.layoutOf(sum)
	if err == nil && l != "" {
		head = l.readHead(f, sum.size)
	}
	if head == nil {
		_ = f.Close()
		return nil
	}
	s := newSnapshot(keepOpen(f, sum.size), sum, head, l, kept)
	s.redaction = redaction
	s.seen.Store(seen)
	if last != nil {
		s.inherit(last.edition)
	}
	return s
}

// readPatiently tries again for a moment if the file is missing or partly written, as it is while an editor saves.
func (h *Home) readPatiently(session string) (*snapshot, error) {
	const (
		retries = 10
		pause   = 15 * time.Millisecond
	)
	for try := 0; ; try++ {
		s, mayPass, err := h.readWhole(session)
		if !mayPass || try == retries {
			return s, err
		}
		time.Sleep(pause)
	}
}

// readWhole reads and decodes a session's file. mayPass is set with an error that a save in progress would explain.
func (h *Home) readWhole(session string) (s *snapshot, mayPass bool, err error) {
	const tooSlowToRetry = 16 << 20
	path := h.TasksFile(session)
	seen := sight(path)
	redaction := h.LastRedaction()
	data, err := ReadFile(path, MaxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return h.readMissing(session)
	}
	if err != nil {
		return nil, false, err
	}
	s, err = snapshotOf(data, nil)
	if err != nil {
		const damaged = "Cannot read %s: %v. The file is untouched: mend it, or run kanban doctor --fix."
		return nil, justChanged(path) && len(data) <= tooSlowToRetry, Errorf(Unavailable, damaged, path, err)
	}
	s.redaction = redaction
	s.seen.Store(seen)
	// What a write has put in the cache meanwhile is of more use than this.
	if s.layout != "" && seen.same(sight(path)) {
		s.cache = h.cacheFor(session, s.sum.size, h.remembered(session))
		s.cache.noteLayout(*s.sum, s.layout)
		s.cache.noteSeen(seen, *s.sum)
	}
	return s, false, nil
}

// readMissing is readWhole for a session without a file, whose board is empty only if it never had one.
func (h *Home) readMissing(session string) (s *snapshot, mayPass bool, err error) {
	path := h.TasksFile(session)
	if _, err := os.Readlink(path); err == nil {
		return nil, false, Errorf(Unavailable, "%s links to a file that is not there. Mend or delete the link.", path)
	}
	if exists(h.ActivityFile(session)) {
		const gone = "%s is gone, but its history is there. kanban doctor --fix rebuilds it; " +
			"to start afresh, remove the board."
		return nil, justChanged(h.Path(session)), Errorf(Unavailable, gone, path)
	}
	return &snapshot{edition: editionOf(&Board{Version: Version})}, false, nil
}

func justChanged(path string) bool {
	info, err := os.Stat(path)
	return err != nil || time.Since(info.ModTime()).Abs() < time.Second
}

func (h *Home) remembered(session string) *snapshot {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.snapshots[session]
}

// remember keeps a session's snapshot for the next call, or with nil or one of no file forgets the last.
func (h *Home) remember(session string, s *snapshot) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if s != nil && s.replaced { // Another call has found a newer one meanwhile.
		return
	}
	last := h.snapshots[session]
	if last != nil && last != s {
		h.letGo(last)
	}
	if s == nil || s.sum == nil {
		delete(h.snapshots, session)
		return
	}
	if last == nil { // It may be a session that we know under its old name.
		for _, name := range s.head.FormerNames {
			delete(h.snapshots, name)
		}
	}
	h.snapshots[session] = s
}

// letGo is for a snapshot that no new call will be given. A command's files are closed as it ends.
func (h *Home) letGo(s *snapshot) {
	s.replaced = true
	if file, isOpen := s.source.(io.Closer); isOpen && !h.Fleeting {
		h.readers.closeWhenDone(file)
	}
}
