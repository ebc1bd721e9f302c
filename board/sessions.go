package board

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/project"
)

type sessionInfo struct {
	Name string `json:"name"`
	// ID is the permanent id of its board, which a call may give in place of the name.
	ID      string `json:"id,omitempty"`
	Origin  string `json:"origin"`
	Current bool   `json:"current,omitzero"`
	Why     string `json:"why,omitempty"`
	// Active is the one used outside any project.
	Active bool `json:"active,omitzero"`
	// Offered sessions have no board yet.
	Offered      bool           `json:"offered,omitzero"`
	Open         int            `json:"open"`
	Total        int            `json:"total"`
	Inbox        int            `json:"inbox"`
	Counts       map[string]int `json:"counts"`
	LastActivity string         `json:"lastActivity,omitempty"`
	Error        string         `json:"error,omitempty"`
}

type sessionsInput struct {
	Existing bool `json:"existing" help:"leave out the projects that only Claude Code or OpenCode knows, which is quicker"`
}

type sessionsResult struct {
	Session  string        `json:"session"`
	Director string        `json:"director"`
	Sessions []sessionInfo `json:"sessions"`
}

func listSessions(tx *Tx, in *sessionsInput) (*sessionsResult, error) {
	names := append(tx.home.Sessions(), tx.place.session)
	knownTo := map[string]string{}
	if !in.Existing {
		for _, o := range offers(tx.home) {
			names = append(names, o.session)
			knownTo[o.session] = cmp.Or(knownTo[o.session], o.origin)
		}
	}
	active, _ := tx.home.Active()
	ids := boardIDs(tx.home)
	projects := project.Open(tx.home)
	var all []sessionInfo
	for _, name := range slice.Unique(names) {
		s := describeSession(tx.in(name), projects.Checkout(name), knownTo[name])
		s.ID = ids[name]
		s.Active = name == cmp.Or(active, store.Independent)
		if name == tx.place.session {
			s.Current = true
			s.Why = tx.place.why
		}
		all = append(all, s)
	}
	slices.SortStableFunc(all, func(a, b sessionInfo) int { return cmp.Compare(b.LastActivity, a.LastActivity) })
	saySessions(tx, all)
	return &sessionsResult{Session: tx.place.session, Director: tx.config.Director, Sessions: all}, nil
}

func describeSession(tx *Tx, checkout *project.Project, knownTo string) sessionInfo {
	name := tx.place.session
	s := sessionInfo{Name: name, Offered: !tx.home.Exists(name), Counts: map[string]int{}}
	folder := cmp.Or(tx.place.project, checkout)
	hasGit := folder != nil && folder.Repo != nil
	if err := tx.load(); err != nil {
		s.Error = err.Error()
	} else {
		hasGit = hasGit || project.InGit(tx.draft.Board)
		s.Inbox = len(inboxItems(tx))
		for _, t := range slice.Filter(tx.draft.Tasks(), flow.IsWork) {
			s.Total++
			s.Counts[t.Status]++
			s.LastActivity = max(s.LastActivity, t.UpdatedAt)
		}
		s.Open = s.Total - s.Counts[store.Done] - s.Counts[store.Dropped]
	}
	switch {
	case hasGit:
		s.Origin = "git"
	case knownTo != "":
		s.Origin = knownTo
	case folder != nil:
		s.Origin = "folder"
	default:
		s.Origin = "by hand"
	}
	return s
}

func saySessions(tx *Tx, all []sessionInfo) {
	const maxWidth = 30
	width := 0
	for _, s := range all {
		width = max(width, min(len(s.Name), maxWidth))
	}
	for _, s := range all {
		name := s.Name + ":"
		if tx.out.Terminal() {
			name = fmt.Sprintf("%-*s", width+1, s.Name)
		}
		state := fmt.Sprintf("%d open, %d done", s.Open, s.Counts[store.Done])
		if s.Offered {
			state = "no board yet"
		}
		about := text.JoinNonEmpty(", ", cmp.Or(s.Error, state), when(tx, s.LastActivity), s.Origin)
		bullet := "-"
		remark := ""
		if s.Current {
			bullet = "*"
			remark = " (current: " + s.Why + ")"
		}
		tx.out.Say("%s %s %s%s", bullet, tx.out.Paint(text.Bold, name), about, tx.out.Paint(text.Cyan, remark))
	}
	tx.out.namesSession = true
}

type sessionName struct {
	Name string `json:"name" need:"yes" help:"its name"`
}

type sessionResult struct {
	Session string `json:"session"`
}

// tellOfSession says what became of the call's session.
func tellOfSession(tx *Tx, format string, args ...any) (*sessionResult, error) {
	tx.out.namesSession = true
	tx.out.Say(format, args...)
	return &sessionResult{Session: tx.place.session}, nil
}

// touch makes the session if it is new, and puts its project on record.
func touch(tx *Tx) error {
	return tx.write(func() error { return nil })
}

// existingSession gives the session that has a name or an id. A former name is not enough to change a session by.
func existingSession(tx *Tx, word string) (string, error) {
	if session := tx.home.Spelled(word); session != "" {
		return session, nil
	}
	for session, id := range boardIDs(tx.home) {
		if id == word {
			return session, nil
		}
	}
	guess := store.DidYouMean(word, tx.home.Sessions())
	return "", notFound("There is no board %.80s.%s See %s.", word, guess, tx.out.Call("sessions"))
}

// enterExisting moves the call to a session that is about to lose its name, once no checkout depends on that.
func enterExisting(tx *Tx, word string) error {
	session, err := existingSession(tx, word)
	if err != nil {
		return err
	}
	tx.place = place{session: session}
	return project.Refresh(tx.home)
}

func addSession(tx *Tx, in *sessionName) (*sessionResult, error) {
	if err := store.CheckName(in.Name); err != nil {
		return nil, err
	}
	if other := tx.home.Spelled(in.Name); other != "" {
		return nil, conflict("A board called %s exists already. Switch to it, or choose another name.", other)
	}
	tx.place = place{session: in.Name, mayCreate: true}
	if err := touch(tx); err != nil {
		return nil, err
	}
	return tellOfSession(tx, "Made board %s", in.Name)
}

type renameSessionInput struct {
	sessionName
	To string `json:"to" need:"yes" help:"its new name"`
}

func renameSession(tx *Tx, in *renameSessionInput) (*sessionResult, error) {
	if err := enterExisting(tx, in.Name); err != nil {
		return nil, err
	}
	from := tx.place.session
	notices, err := tx.home.Rename(from, in.To)
	if err != nil {
		return nil, err
	}
	tx.out.Notices = append(tx.out.Notices, notices...)
	tx.place.session = in.To
	return tellOfSession(tx, "Renamed %s to %s", from, in.To)
}

func removeSession(tx *Tx, in *sessionName) (*sessionResult, error) {
	if err := enterExisting(tx, in.Name); err != nil {
		return nil, err
	}
	name := tx.place.session
	kept, err := tx.home.Remove(name)
	if err != nil {
		return nil, err
	}
	tx.service.indexes.Delete(name)
	restore := tx.out.Call("session_restore", tx.out.Positional("name", name))
	return tellOfSession(tx, "Removed board %s. It is kept at %s, and %s brings it back.", name, kept, restore)
}

func restoreSession(tx *Tx, in *sessionName) (*sessionResult, error) {
	if entry := lastMergeOf(tx, in.Name); entry != nil {
		restored, err := moveBack(tx, entry)
		if err != nil {
			return nil, err
		}
		tx.place = place{session: restored}
		return tellOfSession(tx, "Restored board %s, and took its tasks back", restored)
	}
	if err := tx.home.Restore(in.Name); err != nil {
		return nil, err
	}
	tx.place.session = in.Name
	return tellOfSession(tx, "Restored board %s", in.Name)
}

func switchSession(tx *Tx, in *sessionName) (*sessionResult, error) {
	if tx.caller.Agent && !tx.caller.Shell {
		return nil, forbidden("This would switch everyone. Name the board in each call instead.")
	}
	own := tx.place
	if err := chooseSession(tx, in.Name, ""); err != nil {
		return nil, err
	}
	name := tx.place.session
	if err := tx.home.SetActive(name); err != nil {
		return nil, err
	}
	if own.project == nil || own.session == name {
		return tellOfSession(tx, "Switched to %s", name)
	}
	const message = "Switched to %s for work outside any project. " +
		"Here the project's own board, %s, still applies; %s changes that."
	return tellOfSession(tx, message, name, own.session, tx.out.Call("link", tx.out.Positional("name", name)))
}

func link(tx *Tx, in *sessionName) (*sessionResult, error) {
	here := cmp.Or(tx.caller.Project(tx.home), project.Find(tx.home, tx.caller.Dir, true))
	if here == nil {
		return nil, invalid("There is no project here to link. Run this in its folder.")
	}
	if tx.caller.Agent && project.Locate(tx.home, here).ID() != "" {
		return nil, askDirector(tx, "move a project off its board")
	}
	if err := chooseSession(tx, in.Name, ""); err != nil {
		return nil, err
	}
	// A board that cannot be written must be found out before the old one lets go.
	if err := tx.load(); err != nil {
		return nil, err
	}
	if err := project.Link(tx.home, here, tx.place.session); err != nil {
		return nil, err
	}
	return tellOfSession(tx, "Linked this project to board %s", tx.place.session)
}

// inHome tells whether a folder is kanban's home or lies in it.
func inHome(home *store.Home, dir string) bool {
	parent := filepath.Dir(dir)
	return home.Is(dir) || parent != dir && inHome(home, parent)
}

func initSession(tx *Tx, _ *none) (*sessionResult, error) {
	here := project.Find(tx.home, tx.caller.Dir, true)
	dir, _ := filepath.EvalSymlinks(tx.caller.Dir)
	plainFolder := here != nil && here.Repo == nil && !inHome(tx.home, dir)
	named := tx.caller.Session != "" || tx.place.why == namedInCall
	var err error
	if plainFolder && !named {
		// A folder without git becomes a project of its own, even inside another such folder.
		noChange := func() error { return nil }
		err = bindProject(tx, project.Folder(dir), true, func() error { return commit(tx, noChange) })
	} else {
		err = touch(tx)
	}
	if err != nil {
		return nil, err
	}
	return tellOfSession(tx, "Board %s is at %s", tx.place.session, tx.home.TasksFile(tx.place.session))
}
