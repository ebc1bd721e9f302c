package store

import (
	"cmp"
	"errors"
	"fmt"
)

// checked is a snapshot's board as readers see it, for as long as the history keeps its size.
type checked struct {
	view    *edition
	logSize int64
}

// Notices tell of work that an editor's save has erased from the file. The board has it back where it is sure that
// the save was from an older copy.
func (b *Board) Notices() []string { return b.notices }

// readersView gives the board that the next write will start from, without writing anything.
func (h *Home) readersView(session string, s *snapshot) *edition {
	logSize := h.logSize(session)
	if last := s.checked.Load(); last != nil && last.logSize == logSize {
		return last.view
	}
	view := s.edition
	if sealed := h.readSeal(session); logSize > 0 && !sealed.covers(s.sum, logSize) {
		found := h.findLoss(session, s.view(), sealed)
		if len(found.notices()) > 0 {
			// Without the lock, the history may have moved on with a write that this snapshot is too early for.
			if !holds(h.TasksFile(session), s.sum) {
				return s.edition
			}
			view = found.view(s.view().Whole())
		}
	}
	if s.overtaken.Load() {
		return s.edition
	}
	s.checked.Store(&checked{view: view, logSize: logSize})
	return view
}

func (l loss) view(saved *Board) *edition {
	view := editionOf(cmp.Or(l.board, saved))
	view.head.notices = l.notices()
	return view
}

// Settle puts back in a session's file the work that a save from an older copy has erased, and tells of it.
// Every write starts with this. A file that cannot be read is left to whatever reads it next.
func (h *Home) Settle(session string) (notices []string, err error) {
	unlock, err := h.Lock(session)
	if err != nil {
		return nil, err
	}
	defer unlock()
	return h.settleIfSound(session)
}

// settleIfSound decodes nothing while the seal holds, since sync asks this of every session.
func (h *Home) settleIfSound(session string) (notices []string, err error) {
	path := h.TasksFile(session)
	sealed := h.readSeal(session)
	if !exists(path) || h.logSize(session) <= sealed.logSize && holds(path, &sealed.sum) {
		return nil, nil
	}
	err = h.untilUnchanged(session, func() error {
		s, unreadable := h.loadSnapshot(session)
		if unreadable != nil {
			return nil
		}
		_, told, err := h.settleLocked(session, s)
		notices = told
		return err
	})
	return notices, err
}

// settleLocked gives the snapshot that a write must start from. The caller holds the lock.
func (h *Home) settleLocked(session string, s *snapshot) (settled *snapshot, notices []string, err error) {
	sealed := h.readSeal(session)
	logSize := h.logSize(session)
	if logSize == 0 || sealed.covers(s.sum, logSize) {
		return s, nil, nil
	}
	found := h.findLoss(session, s.view(), sealed)
	if s.overtaken.Load() {
		return nil, nil, errChanged
	}
	for _, entry := range found.entries {
		entry.From.Machine = h.Machine()
	}
	if found.board != nil {
		rescued := s.view().Afresh()
		rescued.Replace(found.board)
		settled, notices, err = h.commit(session, s, rescued, found.entries...)
		return settled, append(found.notices(), notices...), err
	}
	if !holds(h.TasksFile(session), s.sum) {
		return nil, nil, errChanged
	}
	if len(found.entries) > 0 {
		if err := h.appendLines(session, logLines(found.entries...)); err != nil {
			return nil, nil, unwritable(err)
		}
	}
	if s.sum != nil {
		h.writeSeal(session, *s.sum, h.logSize(session))
	}
	return s, found.notices(), nil
}

// withNotices adds to a failure what its caller would otherwise never be told.
func withNotices(err error, notices []string) error {
	if err == nil || errors.Is(err, ErrNoSession) {
		return err
	}
	for _, notice := range notices {
		err = fmt.Errorf("%w %s", err, notice)
	}
	return err
}
