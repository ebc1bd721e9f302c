package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
)

// Copy is a session's files as one machine or one commit has them, without the archives of its history. A missing
// file is nil.
type Copy struct {
	Tasks, Log []byte
	// Decoder, if set, is shared with other copies of the session.
	Decoder *Decoder
	// live is what the home knew of the session's file when the copy was made, if anything.
	live *snapshot
}

// Board decodes the copy's tasks.json.
func (c Copy) Board() (*Board, error) {
	if c.Tasks == nil {
		return &Board{Version: Version}, nil
	}
	return c.Decoder.Decode(c.Tasks)
}

// View is Board for a caller that needs few tasks. It decodes no others if the cache knows the file.
func (c Copy) View() (*Draft, error) {
	if s := c.live; s != nil && s.layout != "" && *s.sum == checksumOf(c.Tasks) {
		return newSnapshot(bytes.NewReader(c.Tasks), *s.sum, s.head, s.layout, s.cache).view(), nil
	}
	b, err := c.Board()
	if err != nil {
		return nil, err
	}
	return View(b), nil
}

// Head is what the copy's board says besides its tasks, and is empty if that cannot be read.
func (c Copy) Head() *Board {
	file := bytes.NewReader(c.Tasks)
	if head := readUpToTasks(file); head != nil && endsWithTasks(file) {
		return head
	}
	head := &Board{}
	if cut := cutAtLines(c.Tasks); cut != nil && Loose(cut.head, head) == nil {
		return head
	}
	if b, err := c.Board(); err == nil {
		return b.Head()
	}
	return &Board{}
}

// Copy reads a session's files between two writes.
func (h *Home) Copy(session string) (Copy, error) {
	unlock, err := h.Lock(session)
	if err != nil {
		return Copy{}, err
	}
	defer unlock()
	return h.copyLocked(session)
}

func (h *Home) copyLocked(session string) (Copy, error) {
	if _, err := h.settleIfSound(session); err != nil {
		return Copy{}, err
	}
	if err := h.archiveIfLong(session); err != nil {
		return Copy{}, err
	}
	tasks, err := ReadIfThere(h.TasksFile(session))
	if err != nil {
		return Copy{}, err
	}
	log, err := ReadIfThere(h.ActivityFile(session))
	return Copy{Tasks: tasks, Log: log, live: h.recognised(session)}, err
}

// Rewrite is Update for whole files: it writes exactly the bytes that change gives, so that machines end
// up with the same ones. With fresh it makes the session. It gives ErrNoSession if the session is not as
// fresh says. The decoder may be nil.
func (h *Home) Rewrite(session string, fresh bool, decoder *Decoder, change func(Copy) (Copy, error)) error {
	unlock, err := h.Lock(session)
	if err != nil {
		return err
	}
	defer unlock()
	if fresh == h.Exists(session) {
		return ErrNoSession
	}
	if err := h.archiveIfLong(session); err != nil {
		return err
	}
	return h.untilUnchanged(session, func() error { return h.rewriteLocked(session, decoder, change) })
}

func (h *Home) rewriteLocked(session string, decoder *Decoder, change func(Copy) (Copy, error)) error {
	found, err := h.loadSnapshot(session)
	if err != nil {
		return err
	}
	old, _, err := h.settleLocked(session, found)
	if err != nil {
		return err
	}
	log, err := ReadIfThere(h.ActivityFile(session))
	if err != nil {
		return err
	}
	tasks, err := old.bytes()
	if err != nil {
		return err
	}
	before := Copy{Tasks: tasks, Log: log, Decoder: decoder, live: old}
	after, err := change(before)
	if err != nil {
		return err
	}
	if bytes.Equal(before.Tasks, after.Tasks) {
		h.writeSeal(session, checksumOf(after.Tasks), int64(len(after.Log)))
	} else if err := h.saveCopy(session, old, after); err != nil {
		return err
	}
	if bytes.Equal(before.Log, after.Log) {
		return nil
	}
	h.noteArrivals(session, before.Log, after.Log)
	return h.withRoom(func() error { return WriteFile(h.ActivityFile(session), after.Log) })
}

// saveCopy puts a copy's tasks.json in the place of old.
func (h *Home) saveCopy(session string, old *snapshot, c Copy) error {
	next, err := snapshotOf(c.Tasks, c.Decoder)
	if err != nil {
		return err
	}
	moving := attachmentsToMove(append(old.view().WithAttachments(), next.view().WithAttachments()...), next.view())
	file := &encoded{head: next.head, before: c.Tasks, size: next.sum.size, layout: next.layout}
	if _, _, err := h.save(session, old, file, int64(len(c.Log))); err != nil {
		return err
	}
	h.moveAttachments(session, moving)
	return nil
}

// Move gives a session a free name without recording the old one, which another session may take.
func (h *Home) Move(from, to string) error {
	if other := h.Spelled(to); other != "" && other != from {
		return ErrNoSession
	}
	return h.moveSession(from, to, h.Path(to), nil)
}

// Retire is Remove for a session whose last state must be looked at first, under its lock: an error
// keeps it. What named the session then names its heir, if it has one.
func (h *Home) Retire(session, heir string, last func(Copy) error) error {
	_, err := h.setAside(session, heir, func() error {
		c, err := h.copyLocked(session)
		if err != nil {
			return err
		}
		return last(c)
	})
	return err
}

// LastRepair tells one repair of a session's file from the next. It is empty if there was none.
func (h *Home) LastRepair(session string) (stamp string) {
	backups, _ := os.ReadDir(h.Local("backups", session))
	for _, backup := range backups {
		if at, ok := strings.CutSuffix(backup.Name(), "-damaged-tasks.json"); ok {
			stamp = at
		}
	}
	return stamp
}

// ReplaceDamaged puts the board that rebuild makes in the place of a session's damaged or vanished file, and says
// where the damaged one is kept. It does nothing if the file is sound.
func (h *Home) ReplaceDamaged(session string, rebuild func(damaged []byte) *Board) (backup string, err error) {
	unlock, err := h.Lock(session)
	if err != nil {
		return "", err
	}
	defer unlock()
	path := h.TasksFile(session)
	damaged, err := ReadFile(path, MaxFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if _, err := Decode(damaged); err == nil {
		return "", nil
	}
	board := rebuild(damaged)
	if board.Version > Version {
		return "", Errorf(Unavailable, "%s has format version %d. Upgrade kanban to repair it.", path, board.Version)
	}
	if board.ID == "" {
		h.writtenIdentities(session).giveLatest(board)
	}
	var was *checksum
	if damaged != nil {
		was = new(checksumOf(damaged))
		backup, err = h.Backup(session, "damaged-tasks.json", damaged)
		if err != nil {
			return "", unwritable(err)
		}
	}
	for _, t := range board.Tasks {
		t.verbatim = false // Blank lines may stand where conflict markers were.
	}
	closeIt := func(written *os.File, _ checksum) { _ = written.Close() }
	return backup, replaceIfUnchanged(path, was, View(board).plan().writeTo, closeIt)
}
