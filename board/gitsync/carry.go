package gitsync

import (
	"maps"
	"slices"
	"strings"
	"time"

	"kanban/board/transfer"
	"kanban/store"
	"kanban/store/project"
)

// carry takes tasks from one live board to another, as a move does. The board that gains is saved first, so a kill
// loses nothing, and the next sync carries them again.
func (s *syncer) carry(from, to string, take func(*transfer.Carrier)) error {
	unlock, err := s.home.Lock(store.CrossingLock)
	if err != nil {
		return err
	}
	defer unlock()
	crossing := &store.Crossing{From: s.home.Identity(from).ID, To: s.home.Identity(to).ID}
	entry := store.Entry{
		ID:       store.NewID("") + store.NewID(""),
		At:       store.Stamp(time.Now()),
		By:       "sync",
		Op:       "transfer",
		Crossing: crossing,
	}
	logged := func(d *store.Draft) *store.Entry {
		own := entry
		own.Changes = d.Diff()
		if len(own.Changes) == 0 {
			return nil
		}
		return &own
	}
	_, err = s.home.Update(from, false, func(losing *store.Draft) (*store.Entry, error) {
		var c *transfer.Carrier
		_, err := s.home.Update(to, false, func(gaining *store.Draft) (*store.Entry, error) {
			c = &transfer.Carrier{From: losing.Afresh(), To: gaining}
			take(c)
			if losing.Overtaken() {
				return nil, store.ErrOvertaken
			}
			crossing.IDs = c.IDs
			return logged(gaining), s.home.StageFilesOf(c.Going(), from, to)
		})
		if err != nil {
			return nil, err
		}
		*losing = *c.From
		return logged(losing), transfer.AddHistory(s.home, to, c.History(s.home, from, to))
	})
	return err
}

// followMoves leaves a task on one board that one side moved to another session while the other side changed it, or
// moved it elsewhere. The last move says which.
func (s *syncer) followMoves(m *match) error {
	if len(m.moves) == 0 {
		return nil
	}
	covered := s.sessions()
	boards := slices.DeleteFunc(s.home.Identities(), func(b store.Identity) bool {
		return !slices.Contains(covered, b.Name) || s.problems[b.Name] != nil
	})
	last := map[string]*store.Crossing{}
	var reached []string
	for _, move := range m.moves {
		for _, id := range []string{move.From, move.To} {
			if b := store.WithID(boards, id); b != nil && !slices.Contains(reached, b.Name) {
				reached = append(reached, b.Name)
			}
		}
		for id := range move.IDs {
			last[id] = move
		}
	}
	for _, move := range m.moves {
		to := store.WithID(boards, move.To)
		for _, from := range reached {
			if to == nil || from == to.Name {
				continue
			}
			ids := s.onBoth(from, to.Name, move)
			maps.DeleteFunc(ids, func(id, _ string) bool { return last[id] != move })
			if len(ids) == 0 {
				continue
			}
			// Without it, a value that differs goes in a note.
			data, _ := s.read(m.was)
			was, _ := store.Copy{Tasks: data, Decoder: s.decoder}.Board()
			if err := s.carry(from, to.Name, func(c *transfer.Carrier) { c.Follow(ids, was) }); err != nil {
				return err
			}
			named := strings.Join(slices.Sorted(maps.Keys(ids)), " ")
			s.tell("%s had been moved to %s, so what was done in %s went there.", named, to.Name, from)
		}
	}
	return nil
}

// onBoth gives the ids, there and here, of a move's tasks that one session has although the other has them too.
func (s *syncer) onBoth(from, to string, move *store.Crossing) map[string]string {
	one, oneErr := s.home.Load(from)
	other, otherErr := s.home.Load(to)
	if oneErr != nil || otherErr != nil {
		return nil
	}
	ids := map[string]string{}
	arrived := store.View(other)
	for _, t := range one.Tasks {
		if twin := arrived.Get(move.IDs[t.ID]); twin != nil && twin.CreatedAt == t.CreatedAt {
			ids[t.ID] = twin.ID
		}
	}
	return ids
}

// movesSince lists the moves between sessions that a history has gained, oldest first.
func movesSince(base, now []byte) (moves []*store.Crossing) {
	known := map[string]bool{}
	for _, entry := range store.EntriesOf(base, store.HistoryFilter{Crossings: true}) {
		known[entry.ID] = true
	}
	for _, entry := range store.EntriesOf(now, store.HistoryFilter{Crossings: true}) {
		if !known[entry.ID] && entry.Crossing.Merged == "" {
			moves = append(moves, entry.Crossing)
		}
	}
	return moves
}

// part gives this machine's checkout a board of its own, when it and another machine's have each taken one board on
// to a different origin, as two clones of a starter do. The tasks that were made here go with it.
func (s *syncer) part(m *match) error {
	shared := s.home.Identity(m.ours)
	own := project.Offshoot(shared)
	name := m.ours
	if checkout := project.Open(s.home).Checkout(m.ours); checkout != nil {
		name = checkout.Name
	}
	name = s.home.FreeName(name)
	if made := store.WithID(s.home.Identities(), own.ID); made != nil { // A sync was killed here.
		name = made.Name
	}
	_, err := s.home.Update(name, true, func(d *store.Draft) (*store.Entry, error) {
		d.SetIdentity(own)
		return nil, nil
	})
	if err != nil {
		return err
	}
	madeHere := s.madeHere(m.ours)
	if err := s.carry(m.ours, name, func(c *transfer.Carrier) { c.Split(madeHere) }); err != nil {
		return err
	}
	_, err = s.home.Update(m.ours, false, func(d *store.Draft) (*store.Entry, error) {
		project.ServeAs(d.Board, *m.partsFrom)
		return nil, nil
	})
	const message = "Two machines' checkouts of board %s now have different origins, so this machine's has a new board, " +
		"%s, with the tasks that were made here. If they are one, kanban sessions merge %[2]s %[1]s joins them."
	s.tell(message, m.ours, name)
	return err
}

// madeHere gives the ids of the tasks, facts and decisions that this machine added to a session.
func (s *syncer) madeHere(session string) map[string]bool {
	ids := map[string]bool{}
	machine := s.home.Machine()
	for entry := range s.home.Activity(session) {
		if entry.From.Machine != machine || entry.Undoes != "" {
			continue
		}
		for _, c := range entry.Changes {
			if c.Creates() {
				ids[c.Task] = true
			}
			var records []struct{ ID string }
			if c.Task == "" && c.Old == nil && store.Loose(append(c.Added, c.New...), &records) == nil {
				for _, record := range records {
					ids[record.ID] = true
				}
			}
		}
	}
	return ids
}
