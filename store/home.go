package store

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Home is the folder that holds every session, normally ~/.kanban. It is safe for concurrent use.
type Home struct {
	Dir string
	// Fleeting is set in a process that ends with its command. It prepares nothing for a later call, and may map files of
	// the cache and never unmap them.
	Fleeting bool

	readers readers

	mu        sync.Mutex
	snapshots map[string]*snapshot
	announced map[string]*flock.Flock
}

// Open names a home: dir, or else KANBAN_HOME, or else ~/.kanban. It creates nothing.
func Open(dir string) (*Home, error) {
	dir, err := HomePath(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, Errorf(Invalid, "The home %s is not a folder. Choose another with --home or KANBAN_HOME.", dir)
	}
	thisProgram()
	return &Home{Dir: dir, snapshots: map[string]*snapshot{}, announced: map[string]*flock.Flock{}}, nil
}

// HomePath expands the path of the home that Open would give. It may be relative.
func HomePath(dir string) (string, error) {
	path, err := ExpandPath(cmp.Or(dir, os.Getenv("KANBAN_HOME"), "~/.kanban"), "The home's path")
	if err != nil {
		return "", Errorf(Invalid, "%v Give a whole path in --home or KANBAN_HOME.", err)
	}
	return path, nil
}

// Is tells whether a folder is the home, by whatever link or spelling either was named.
func (h *Home) Is(dir string) bool {
	home, _ := os.Stat(h.Dir)
	other, _ := os.Stat(dir)
	return os.SameFile(home, other)
}

// Path names a session's folder, or something in it.
func (h *Home) Path(session string, name ...string) string {
	return filepath.Join(h.Dir, "sessions", session, filepath.Join(name...))
}

const tasksFile = "tasks.json"

// TasksFile names a session's tasks.json.
func (h *Home) TasksFile(session string) string { return h.Path(session, tasksFile) }

// Local names something that stays on this machine.
func (h *Home) Local(name ...string) string {
	return filepath.Join(h.Dir, ".local", filepath.Join(name...))
}

// MakeLocal makes a folder under .local, which hides itself from git.
func (h *Home) MakeLocal(name ...string) error {
	if err := os.MkdirAll(h.Local(name...), privateFolder); err != nil {
		return err
	}
	ignore := h.Local(".gitignore")
	if exists(ignore) {
		return nil
	}
	return os.WriteFile(ignore, []byte("*\n"), privateFile)
}

// Backup keeps a copy of one of a session's files, or with no session of the home's, and says where.
func (h *Home) Backup(session, name string, data []byte) (string, error) {
	if err := h.MakeLocal("backups", session); err != nil {
		return "", err
	}
	path := h.Local("backups", session, fileStamp()+"-"+name)
	return path, h.withRoom(func() error { return WriteFile(path, data) })
}

func fileStamp() string { return time.Now().UTC().Format("20060102-150405.000000") }
