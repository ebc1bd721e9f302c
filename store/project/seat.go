package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"kanban/store"
)

const howToName = "Name the project with kanban mcp --project FOLDER in the client's settings, or a board with session."

// Seat is where a server works. It settles its project once, and keeps that board even if the folder goes.
// It is safe for concurrent use.
type Seat struct {
	home *store.Home
	// named is set if a setting chose the folder. Otherwise startedIn is the project of the working folder, which
	// may be gone by the time of the first call.
	named     bool
	startedIn *Project

	mu      sync.Mutex
	settled bool
	dir     string
	project *Project
	board   string
	// problem is why the folder that the client named cannot be used. notice is yet to be told.
	problem error
	notice  string
}

// Setting is a folder that a client's settings name, and what the setting is called.
type Setting struct{ Called, Path string }

// NewSeat starts from the first setting that names a folder. Without one, it waits to Settle.
func NewSeat(home *store.Home, workDir string, settings ...Setting) *Seat {
	s := &Seat{home: home, dir: workDir}
	for _, setting := range settings {
		if strings.TrimSpace(setting.Path) == "" {
			continue
		}
		path, err := store.ExpandPath(setting.Path, setting.Called)
		if err != nil { // A client that has no folder open leaves its variable as it is.
			s.problem = err
			continue
		}
		s.settled = true
		s.named = true
		s.problem = CheckFolder(path, setting.Called)
		if s.problem == nil {
			s.dir, _ = filepath.Abs(path)
			s.sit(Find(home, s.dir, true))
		}
		return s
	}
	s.startedIn = Find(home, workDir, false)
	return s
}

// CheckFolder refuses a path that a client gave for a project, if there is no such folder.
func CheckFolder(path, called string) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return store.Errorf(store.Invalid, "%s is %.200s, and there is no such folder.", called, path)
	}
	return nil
}

// Settled tells whether the seat no longer needs the client's roots.
func (s *Seat) Settled() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settled
}

// Reopen lets a seat that found no project try the client's roots again.
func (s *Seat) Reopen() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.project == nil && !s.named {
		s.settled = false
	}
}

// Settle chooses the project from the client's roots, or else from the folder that the server was started in.
// hasRoots tells whether the client said that it has any, in which case that folder may well be its own.
func (s *Seat) Settle(roots []string, hasRoots bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settled = true
	dir, err := s.chooseRoot(roots)
	switch {
	case dir != "":
		s.dir = dir
		s.problem = nil
		s.sit(Find(s.home, dir, true))
	case !exists(s.dir) && s.startedIn != nil:
		s.sit(s.startedIn)
	case err != nil:
		s.problem = err
	case s.problem != nil:
		s.project = s.startedIn
		if s.project != nil {
			s.notice = fmt.Sprintf("%v The server's own folder, %s, is the project.", s.problem, s.project.Dir)
			s.problem = nil
		}
	case len(roots) > 0: // They name no project, and the server was not started in one of theirs.
		s.sit(nil)
	default:
		user, _ := os.UserHomeDir()
		s.sit(Find(s.home, s.dir, !hasRoots && !hiddenIn(user, s.dir)))
	}
}

// hiddenIn tells whether the way from a folder down to another leads through a hidden one, which is where clients
// keep their plugins.
func hiddenIn(folder, dir string) bool {
	folder, _ = filepath.EvalSymlinks(folder)
	dir, _ = filepath.EvalSymlinks(dir)
	below, err := filepath.Rel(folder, dir)
	isHidden := func(name string) bool { return strings.HasPrefix(name, ".") && name != "." }
	return err == nil && filepath.IsLocal(below) &&
		slices.ContainsFunc(strings.Split(below, string(filepath.Separator)), isHidden)
}

func (s *Seat) sit(p *Project) {
	s.project = p
	s.notice = ""
	if p == nil {
		s.notice = "This server cannot tell its project, so it uses the board for work outside any. " + howToName
	}
}

// chooseRoot prefers the root that the server was started in. Of a root that is only a folder of projects, it
// gives the one that the server was started in.
func (s *Seat) chooseRoot(roots []string) (dir string, problem error) {
	const called = "The client's root"
	var folders []string
	for _, root := range roots {
		folder, err := store.ExpandPath(root, called)
		if err == nil && !filepath.IsAbs(folder) {
			err = store.Errorf(store.Invalid, "%s is %.200s, which is not a whole path.", called, root)
		}
		if err == nil {
			err = CheckFolder(folder, called)
		}
		if err != nil {
			problem = err
			continue
		}
		folder, _ = filepath.EvalSymlinks(folder)
		folders = append(folders, folder)
	}
	workDir, _ := filepath.EvalSymlinks(s.dir)
	// The user's home and the root hold everything, so they count only when there is no other.
	narrow := slices.DeleteFunc(
		slices.Clone(folders),
		func(folder string) bool { return Find(s.home, folder, true) == nil },
	)
	if len(narrow) > 0 {
		folders = narrow
	}
	for _, folder := range folders {
		if below, err := filepath.Rel(folder, workDir); err != nil || !filepath.IsLocal(below) {
			continue
		}
		if Find(s.home, folder, false) == nil && Find(s.home, workDir, false) != nil && !hiddenIn(folder, workDir) {
			return workDir, nil
		}
		if len(narrow) > 0 {
			return folder, nil
		}
	}
	if len(narrow) > 0 {
		return narrow[0], nil
	}
	return "", problem
}

// Dir is the folder that relative paths start from.
func (s *Seat) Dir() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.dir
}

// Problem says why the project that the client named cannot be used, and is empty if it can.
func (s *Seat) Problem() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.problem == nil {
		return ""
	}
	return s.problem.Error() + " " + howToName
}

// Notice gives, once, what the server must say about its project.
func (s *Seat) Notice() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	notice := s.notice
	s.notice = ""
	return notice
}

// Project gives the seat's project as it is now, or nil.
func (s *Seat) Project() *Project {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.project == nil {
		return nil
	}
	return s.project.again(s.home)
}

// Locate gives the place of the seat's project, or nil. It follows a link or a merge, which the director chose,
// but stays where it is when the checkout is pointed at another project.
func (s *Seat) Locate() *Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.project == nil {
		return nil
	}
	now := s.project.again(s.home)
	place := Locate(s.home, now)
	repointed := !slices.Equal(place.Project.Origins, s.project.Origins)
	wouldMove := s.board != "" && place.ID() != s.board
	lostSight := now.Unseen && place.ID() == ""
	if wouldMove && (repointed || lostSight) {
		if kept := store.WithID(s.home.Identities(), s.board); kept != nil {
			return &Place{Project: now, Session: kept.Name, board: kept, kept: true}
		}
	}
	s.project = place.Project
	s.board = place.ID()
	return place
}
