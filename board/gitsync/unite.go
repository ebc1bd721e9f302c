package gitsync

import (
	"slices"

	"kanban/store"
	"kanban/store/project"
)

// unite makes one board of those that serve one origin, or that were merged on another machine while one of them
// changed here.
func (s *syncer) unite(left map[string]bool) error {
	// An undo of a merge brings a board back a moment before its heir lets go of it.
	unlock, err := s.home.Lock(store.CrossingLock)
	if err != nil {
		return err
	}
	defer unlock()
	for {
		heir, other, found := s.nextToUnite(left)
		if !found {
			return nil
		}
		if err := s.absorb(heir, other); err != nil {
			s.problems[other.Name] = err
			return nil
		}
		s.tell("Boards %s and %s belong together, and are now one: %[2]s.", other.Name, heir.Name)
	}
}

// nextToUnite prefers as the heir the board that the remote has.
func (s *syncer) nextToUnite(left map[string]bool) (heir, other store.Identity, found bool) {
	covered := s.sessions()
	boards := slices.DeleteFunc(s.home.Identities(), func(b store.Identity) bool {
		return left[b.Name] || !slices.Contains(covered, b.Name)
	})
	published := func(b store.Identity) bool {
		return s.theirs != "" && s.resolve(s.theirs+":"+tasksPath(b.Name)) != ""
	}
	for i, a := range boards {
		for _, b := range boards[i+1:] {
			switch {
			case slices.Contains(a.Head.FormerIDs, b.ID):
				return a, b, true
			case slices.Contains(b.Head.FormerIDs, a.ID):
				return b, a, true
			case !project.OneOrigin(a, b):
			case published(b) && !published(a):
				return b, a, true
			default:
				return a, b, true
			}
		}
	}
	return heir, other, false
}

func (s *syncer) absorb(heir, other store.Identity) error {
	return s.home.Retire(other.Name, heir.Name, func(c store.Copy) error {
		b, err := decode(c, s.home.TasksFile(other.Name), "")
		if err != nil {
			return err
		}
		if err := s.home.StageFilesOf(b.Tasks, other.Name, heir.Name); err != nil {
			return err
		}
		if err := s.inheritArchives(heir.Name, other.Name); err != nil {
			return err
		}
		project.Join(heir, other)
		b.SetIdentity(heir.Head)
		b.ID = heir.ID
		c.Tasks = store.Encode(b)
		return s.home.Rewrite(heir.Name, false, s.decoder, func(ours store.Copy) (store.Copy, error) {
			m, err := mergeCopies(store.Copy{}, ours, c)
			return m.Copy, err
		})
	})
}
