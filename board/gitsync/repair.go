package gitsync

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/store"
)

// rescue puts back what a save from an older copy has erased, before a commit could spread the loss.
func (s *syncer) rescue() {
	for _, session := range s.sessions() {
		notices, _ := s.home.Settle(session) // The snapshot meets the same failure, and reports it.
		for _, notice := range notices {
			s.tell("%s: %s", session, notice)
		}
	}
}

// undoLosses brings back what was committed and kanban doctor could not recover from a damaged file.
// Committing the file without it would remove it on every machine.
func (s *syncer) undoLosses() error {
	for _, session := range s.sessions() {
		repair := s.home.LastRepair(session)
		if repair == s.Repairs[session] {
			continue
		}
		committed, err := s.lastCommitted(session)
		if err != nil {
			return err
		}
		if last, damaged := committed.Board(); damaged == nil {
			refill := func(d *store.Draft) (*store.Entry, error) { return nil, s.refill(d, session, last) }
			if _, err := s.home.Update(session, false, refill); err != nil {
				continue // It is damaged again, which the snapshot reports.
			}
		}
		s.Repairs[session] = repair
		if err := s.saveProgress(); err != nil {
			return err
		}
	}
	return nil
}

func (s *syncer) lastCommitted(session string) (store.Copy, error) {
	files, err := s.tree(s.head)
	if err != nil {
		return store.Copy{}, err
	}
	return s.copy(files, session)
}

// refill gives a draft the fields and tasks of last that it lacks, except tasks that were removed on purpose.
func (s *syncer) refill(d *store.Draft, session string, last *store.Board) error {
	var fields map[string]jsontext.Value
	if err := store.Loose(store.Compact(last.Head()), &fields); err != nil {
		return err
	}
	for name, value := range fields {
		if store.Field(d.Head(), name) != nil {
			continue
		}
		head, err := store.WithField(d.Board, name, value)
		if err != nil {
			return err
		}
		d.Board = head
	}
	for _, t := range last.Tasks {
		if d.Get(t.ID) == nil && !s.wasRemoved(session, t.ID) {
			d.Put(t.Clone())
		}
	}
	return nil
}

// wasRemoved tells whether the history's last word on a task is its removal.
func (s *syncer) wasRemoved(session, id string) bool {
	for last := range s.home.Activity(session, store.HistoryFilter{Task: id}) {
		return slices.ContainsFunc(last.Changes, func(c store.Change) bool { return c.Task == id && c.Removes() })
	}
	return false
}
