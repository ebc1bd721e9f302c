package gitsync

import (
	"path/filepath"
	"slices"
	"strings"

	"kanban/store"
	"kanban/store/project"
)

// match is one board by its names in the base, here and on the remote, and the name that it gets.
// A name is empty where the board is absent.
type match struct {
	base, ours, theirs, name string
	// heir is the live session that the remote has merged the board into.
	heir string
	// partsFrom is the board as the base has it, if each side has since taken it on to an origin of its own.
	partsFrom *store.Identity
	// moves are those to or from another session that the base lacks, and was is the base's tasks.json.
	moves []*store.Crossing
	was   entry
}

// version is a board as one commit has it, or as it is live.
type version struct {
	store.Identity
	load func() (*store.Board, error)
}

func (s *syncer) liveVersions() (list []version) {
	for _, session := range s.sessions() {
		load := func() (*store.Board, error) { return s.home.Load(session) }
		list = append(list, version{Identity: s.home.Identity(session), load: load})
	}
	return list
}

func (s *syncer) versions(files tree) (list []version) {
	for _, session := range files.sessions() {
		c := store.Copy{Decoder: s.decoder}
		c.Tasks, _ = s.read(files[tasksPath(session)]) // The merge reports what cannot be read.
		identity := store.Identity{Name: session, Head: c.Head()}
		identity.ID = identity.Head.ID
		if identity.ID == "" {
			c.Log, _ = s.read(files[logPath(session)])
			identity = c.Identity(session)
		}
		list = append(list, version{Identity: identity, load: c.Board})
	}
	return list
}

// pairUp maps the names of some boards to those of others. Each test is tried on all that the earlier ones left.
func pairUp(from, to []version, tests ...func(a, b version) bool) map[string]string {
	pairs := map[string]string{}
	free := slices.Clone(to)
	for _, same := range tests {
		for _, a := range from {
			if pairs[a.Name] != "" {
				continue
			}
			if i := slices.IndexFunc(free, func(b version) bool { return same(a, b) }); i >= 0 {
				pairs[a.Name] = free[i].Name
				free = slices.Delete(free, i, i+1)
			}
		}
	}
	return pairs
}

func sameID(a, b version) bool { return a.ID == b.ID && a.ID != "" }

// sameIDAndName goes first, since a folder that was copied by hand has the id of its original.
func sameIDAndName(a, b version) bool { return sameID(a, b) && a.Name == b.Name }

func mergedInto(a, b version) bool { return slices.Contains(b.Head.FormerIDs, a.ID) }

func sameProject(a, b version) bool { return project.Same(a.Identity, b.Identity) }

// idChanged finds a board again whose id cannot be relied on: the first release saved none, and a hand edit or
// damage may lose one.
func idChanged(was, now version) bool {
	sameName := was.Name == now.Name
	if !sameName && !slices.Contains(now.Head.FormerNames, was.Name) || project.Strangers(was.Identity, now.Identity) {
		return false
	}
	return sameName && now.Head.ID == "" || shareTask(was, now)
}

func shareTask(a, b version) bool {
	one, oneErr := a.load()
	other, otherErr := b.load()
	return oneErr == nil && otherErr == nil && store.ShareTask(one, other)
}

// matches pairs the live boards with the remote's: through the base, and then those that are new to each other.
func (s *syncer) matches(baseFiles, theirFiles tree) (all []*match) {
	if s.share != nil {
		return s.sharedMatch(baseFiles, theirFiles)
	}
	base, ours, theirs := s.versions(baseFiles), s.liveVersions(), s.versions(theirFiles)
	here := pairUp(base, ours, sameIDAndName, sameID, mergedInto, idChanged)
	there := pairUp(base, theirs, sameIDAndName, sameID, mergedInto, idChanged)
	heirs := pairUp(base, theirs, mergedInto)
	for _, was := range base {
		m := &match{base: was.Name, ours: here[was.Name], theirs: there[was.Name]}
		for heir, theirName := range there {
			if theirName == heirs[was.Name] {
				m.heir = here[heir]
			}
		}
		if project.Diverged(was.Identity, called(ours, m.ours), called(theirs, m.theirs)) {
			m.partsFrom = &was.Identity
		}
		all = append(all, m)
		ours = slices.DeleteFunc(ours, func(v version) bool { return v.Name == m.ours })
		theirs = slices.DeleteFunc(theirs, func(v version) bool { return v.Name == m.theirs })
	}
	met := pairUp(theirs, ours, sameIDAndName, sameID, sameProject)
	for _, arrival := range theirs {
		m := &match{ours: met[arrival.Name], theirs: arrival.Name}
		all = append(all, m)
		ours = slices.DeleteFunc(ours, func(v version) bool { return v.Name == m.ours })
	}
	for _, own := range ours {
		all = append(all, &match{ours: own.Name})
	}
	return all
}

// called gives the board of a name, which serves no origin if there is none.
func called(list []version, name string) store.Identity {
	if i := slices.IndexFunc(list, func(v version) bool { return v.Name == name }); i >= 0 {
		return list[i].Identity
	}
	return store.Identity{Head: &store.Board{}}
}

// matchesApart is matches, once the boards that two projects have come to share are parted.
func (s *syncer) matchesApart(base, theirs tree) ([]*match, error) {
	all := s.matches(base, theirs)
	parted := false
	for _, m := range all {
		if m.partsFrom == nil {
			continue
		}
		if err := s.part(m); err != nil {
			return nil, err
		}
		parted = true
	}
	if parted {
		return s.matches(base, theirs), nil
	}
	return all, nil
}

// name names the sessions that stay. The remote's names stand, since other machines have them already,
// unless only we renamed the session.
func name(all []*match) {
	var taken []string
	for _, m := range all {
		renamedOnlyHere := m.ours != "" && m.ours != m.base && m.theirs == m.base
		if m.theirs != "" && !renamedOnlyHere {
			m.name = m.theirs
			taken = append(taken, m.name)
		}
	}
	var displaced []*match
	for _, m := range all {
		isOurs := func(name string) bool { return store.SameName(name, m.ours) }
		if m.name == "" && slices.ContainsFunc(taken, isOurs) {
			displaced = append(displaced, m)
		} else if m.name == "" {
			m.name = m.ours
		}
	}
	for _, m := range displaced {
		m.name = freeName(m.ours, all)
	}
}

func freeName(name string, all []*match) string {
	return store.Numbered(name, func(name string) bool {
		return slices.ContainsFunc(all, func(m *match) bool {
			return store.SameName(m.name, name) || store.SameName(m.ours, name)
		})
	})
}

// rename moves a live session to its name. The old one still leads to it, unless another session takes that.
func (s *syncer) rename(m *match, all []*match) error {
	from := m.ours
	if from == "" || from == m.name {
		return nil
	}
	taken := slices.ContainsFunc(all, func(other *match) bool { return store.SameName(other.name, from) })
	_, err := s.home.Update(from, false, func(d *store.Draft) (*store.Entry, error) {
		// An id that is not saved may depend on the name.
		d.ID = s.home.Identity(from).ID
		if from != m.base && !taken && !slices.Contains(d.FormerNames, from) {
			d.FormerNames = append(d.FormerNames, from)
		}
		return nil, nil
	})
	if err != nil {
		return err
	}
	return s.move(m, m.name, all)
}

// move gives a live session its name, first moving aside one that has yet to leave it.
func (s *syncer) move(m *match, to string, all []*match) error {
	for _, other := range all {
		if other != m && store.SameName(other.ours, to) {
			aside := other.name
			if s.home.Spelled(aside) != "" {
				aside = freeName(other.ours, all)
			}
			if err := s.move(other, aside, all); err != nil {
				return err
			}
		}
	}
	if err := s.home.Move(m.ours, to); err != nil {
		return err
	}
	s.tell("Board %s is now called %s.", m.ours, to)
	m.ours = to
	return nil
}

// withID saves a board's id in a copy that lacks it, so that the merged board answers to that id as well.
func withID(c store.Copy, id string) store.Copy {
	b, err := c.Board()
	if err != nil || c.Tasks == nil || b.ID != "" {
		return c
	}
	b.ID = id
	c.Tasks = store.Encode(b)
	return c
}

// identities spells which board each session holds and for which origins, to tell whether that has changed.
func (s *syncer) identities() string {
	var spelled []string
	for _, board := range s.home.Identities() {
		spelled = append(spelled, board.Name, board.Head.ID, strings.Join(board.Head.Origins, " "))
	}
	return strings.Join(spelled, "\n")
}

// refuseStrangers keeps git from joining two projects' boards that were made under one name on two machines.
func refuseStrangers(base, ours, theirs []byte, path string) error {
	session := filepath.Base(filepath.Dir(path))
	a, b := store.Copy{Tasks: ours}.Identity(session), store.Copy{Tasks: theirs}.Identity(session)
	grewApart := len(base) == 0 || project.Strangers(a, b)
	if grewApart && project.Claimed(a.Head) && project.Claimed(b.Head) && !project.Same(a, b) {
		const message = "%s holds the boards of two projects. " +
			"Abort the merge, run kanban sessions rename on one machine, and commit that."
		return store.Errorf(store.Conflict, message, path)
	}
	return nil
}
