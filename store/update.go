package store

import (
	"cmp"
	"errors"
	"os"

	"kanban/store/internal/rawjson"
)

// ErrNoSession is Update's error when the session was renamed or removed before the lock was free.
var ErrNoSession error = &Error{
	Code:    NotFound,
	Message: "The board was renamed or removed meanwhile, so nothing was changed. List the boards to find it.",
}

// Update changes a session's board under its lock, and returns once that is durable. change is run again
// if an editor saved the file meanwhile, and returns the entry for the activity log, if any. The session
// is made only if create is set. The notices are things that the caller must be told.
func (h *Home) Update(session string, create bool, change func(*Draft) (*Entry, error)) (notices []string, err error) {
	unlock, err := h.Lock(session)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if !create && !h.Exists(session) {
		return nil, ErrNoSession
	}
	err = h.untilUnchanged(session, func() error {
		told, err := h.updateLocked(session, change)
		notices = append(notices, told...)
		return err
	})
	return notices, withNotices(err, notices)
}

// untilUnchanged tries a write again for as long as an editor's save overtakes it.
func (h *Home) untilUnchanged(session string, write func() error) error {
	defer h.Reading()()
	const tries = 50
	for range tries {
		if err := write(); !errors.Is(err, errChanged) {
			return err
		}
		if stale := h.remembered(session); stale != nil {
			stale.outdated.Store(true)
		}
	}
	const busy = "Another program keeps rewriting %s, so nothing was changed. Try again."
	return Errorf(Conflict, busy, h.TasksFile(session))
}

func (h *Home) updateLocked(session string, change func(*Draft) (*Entry, error)) (notices []string, err error) {
	found, err := h.loadUnchecked(session)
	if err != nil {
		return nil, err
	}
	if found.head.Version > Version {
		const newer = "%s has format version %d, and this kanban writes only version %d. Upgrade kanban to change it."
		return nil, Errorf(Unavailable, newer, h.TasksFile(session), found.head.Version, Version)
	}
	old, notices, err := h.settleLocked(session, found)
	if err != nil {
		return nil, err
	}
	draft := old.view().Afresh()
	entry, err := draft.try(change)
	nothingToSave := err == nil && entry == nil && old.sum != nil && draft.untouched()
	if err != nil || nothingToSave {
		// Even a refusal must rest on what the file really holds.
		if !holds(h.TasksFile(session), old.sum) {
			return notices, errChanged
		}
		return notices, err
	}
	if draft.ID == "" {
		draft.ID = cmp.Or(old.head.ID, h.firstID(session, entry))
	}
	_, told, err := h.commit(session, old, draft, entry)
	return append(notices, told...), err
}

// try makes a change. If the draft was overtaken, that is all that it reports, even if a blank has made it panic.
func (d *Draft) try(change func(*Draft) (*Entry, error)) (entry *Entry, err error) {
	defer func() {
		if d.Overtaken() {
			_ = recover()
			err = errChanged
		}
	}()
	return change(d)
}

// commit saves a draft of old, and then adds the entries that tell of it to the history.
func (h *Home) commit(
	session string, old *snapshot, d *Draft, entries ...*Entry,
) (next *snapshot, notices []string, err error) {
	d.mendDependencies()
	var touched []*Task
	for _, p := range d.Touched() {
		touched = append(touched, p.Before, p.After)
	}
	moving := attachmentsToMove(touched, d)
	lines := logLines(entries...)
	next, notices, err = h.save(session, old, d.plan(), h.logSize(session)+int64(len(lines)))
	if errors.Is(err, errChangedTwice) {
		next, err = h.ifCarried(session, d.Diff())
	}
	if err != nil {
		return nil, nil, err
	}
	h.moveAttachments(session, moving)
	if lines != nil {
		if err := h.appendLines(session, lines); err != nil {
			notices = append(notices, "The change is saved, but it is missing from the history: "+err.Error())
		}
	}
	h.vouchFor(session, next)
	return next, notices, nil
}

// ifCarried gives what the file holds if that has all of some changes, which must then not be made again.
// Otherwise it gives errChanged.
func (h *Home) ifCarried(session string, changes []Change) (*snapshot, error) {
	s, err := h.readPatiently(session)
	if err != nil || len(changes) == 0 {
		return nil, errChanged
	}
	saved := s.view()
	for _, c := range changes {
		if !saved.carries(c) {
			return nil, errChanged
		}
	}
	h.remember(session, s)
	return s, nil
}

func (d *Draft) carries(c Change) bool {
	if c.Task == "" {
		return shows(d.Head(), c)
	}
	t := d.Get(c.Task)
	switch {
	case c.Field == "":
		return c.Creates() == (t != nil)
	case t == nil:
		return false
	case c.Field == OrderField:
		return d.previous(c.Task, d) == rawjson.String(c.New)
	}
	return shows(t, c)
}

// save puts a file in the place of old, and gives errChanged if that is no longer there. logSize is what the history
// will come to.
func (h *Home) save(
	session string, old *snapshot, file *encoded, logSize int64,
) (next *snapshot, notices []string, err error) {
	path := h.TasksFile(session)
	if file.size > MaxFile {
		const full = "This would take %s over the limit of %d MB. Remove old tasks, or start another board."
		return nil, nil, Errorf(Invalid, full, path, MaxFile>>20)
	}
	// The seal and the layout come first, so that a reader never meets the new file without them.
	ready := func(written *os.File, sum checksum) {
		kept := h.cacheFor(session, sum.size, old)
		next = newSnapshot(keepOpen(written, sum.size), sum, file.head, file.layout, kept)
		next.redaction = h.LastRedaction()
		h.writeSeal(session, sum, logSize)
		kept.noteLayout(sum, file.layout)
	}
	notices, err = h.prepare(session, old)
	if err == nil {
		err = h.withRoom(func() error { return replaceIfUnchanged(path, old.sum, file.writeTo, ready) })
	}
	if errors.Is(err, errChanged) {
		return nil, nil, err
	}
	if err != nil {
		return nil, nil, unwritable(err)
	}
	if seen := sight(path); seen != nil {
		seen.settled = false // An editor may have been quicker than this look.
		next.seen.Store(seen)
	}
	if next.cache == nil {
		h.dropCache(session) // The board may have been larger.
	}
	h.noteIdentity(session, old.head, next.head)
	if next.layout == "" {
		h.remember(session, nil)
		return next, notices, nil
	}
	if !h.Fleeting {
		next.inherit(old.edition)
	}
	h.remember(session, next)
	return next, notices, nil
}

// prepare makes the folder for a session's first file, or keeps a copy of one that a rewrite would drop something of.
func (h *Home) prepare(session string, old *snapshot) (notices []string, err error) {
	if old.sum == nil {
		return nil, h.makeFolder(session)
	}
	if !old.head.lossy {
		return nil, nil
	}
	typed, err := old.bytes()
	if err != nil {
		return nil, err
	}
	kept, err := h.Backup(session, tasksFile, typed)
	const dropped = "tasks.json held comments or other typing that a rewrite loses. The file as typed is kept at "
	return []string{dropped + kept}, err
}

// vouchFor reads a large file through once it has been written, so that the next reader can go by its times.
func (h *Home) vouchFor(session string, s *snapshot) {
	const slowToRead = 8 << 20
	vouch := func() {
		if awaitSettled(h.TasksFile(session)) {
			h.recognise(session, s)
		}
	}
	switch {
	case s.sum.size < slowToRead:
	case h.Fleeting:
		vouch()
	default:
		go vouch()
	}
}

// makeFolder makes a session's folder durably.
func (h *Home) makeFolder(session string) error {
	if err := os.MkdirAll(h.Path(session), privateFolder); err != nil {
		return err
	}
	syncFolder(h.Path(""))
	syncFolder(h.Dir)
	return nil
}
