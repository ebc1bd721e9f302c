package store

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Home is the folder that holds every session, normally ~/.kanban. It is safe for concurrent use.
type Home struct {
	Dir string

	mu        sync.Mutex
	cache     map[string]*snapshot
	announced map[string]*flock.Flock
}

// snapshot is a board with the bytes that it was read from or written as.
type snapshot struct {
	board *Board
	parts [][]byte
}

// Open names a home: dir, or else KANBAN_HOME, or else ~/.kanban. It creates nothing.
func Open(dir string) (*Home, error) {
	dir = cmp.Or(dir, os.Getenv("KANBAN_HOME"), "~/.kanban")
	// A client's settings reach us without a shell to expand the tilde.
	if dir == "~" || len(dir) > 1 && dir[0] == '~' && os.IsPathSeparator(dir[1]) {
		user, err := os.UserHomeDir()
		if err != nil {
			return nil, Errorf(Unavailable, "Cannot find your home folder: %v. Set KANBAN_HOME.", err)
		}
		dir = user + dir[1:]
	}
	dir, err := filepath.Abs(dir)
	if info, statErr := os.Stat(dir); statErr == nil && !info.IsDir() {
		return nil, Errorf(Invalid, "The home %s is not a folder. Choose another with --home or KANBAN_HOME.", dir)
	}
	return &Home{Dir: dir, cache: map[string]*snapshot{}, announced: map[string]*flock.Flock{}}, err
}

// Path names a session's folder, or something in it.
func (h *Home) Path(session string, name ...string) string {
	return filepath.Join(h.Dir, "sessions", session, filepath.Join(name...))
}

// TasksFile names a session's tasks.json.
func (h *Home) TasksFile(session string) string { return h.Path(session, "tasks.json") }

// Local names something that stays on this machine.
func (h *Home) Local(name ...string) string {
	return filepath.Join(h.Dir, ".local", filepath.Join(name...))
}

// MakeLocal makes a folder under .local, which hides itself from git.
func (h *Home) MakeLocal(name ...string) error {
	if err := os.MkdirAll(h.Local(name...), 0o700); err != nil || exists(h.Local(".gitignore")) {
		return err
	}
	return os.WriteFile(h.Local(".gitignore"), []byte("*\n"), 0o600)
}

// Backup keeps a copy of one of a session's files, or with no session of the home's, and says where.
func (h *Home) Backup(session, name string, data []byte) (string, error) {
	if err := h.MakeLocal("backups", session); err != nil {
		return "", err
	}
	path := h.Local("backups", session, fileStamp()+"-"+name)
	return path, WriteFile(path, data)
}

func fileStamp() string { return time.Now().UTC().Format("20060102-150405.000000") }

// Load gives a session's board as it is on disk now, or an empty one if it has no file. It takes no
// lock and creates nothing.
func (h *Home) Load(session string) (*Board, error) {
	s, err := h.load(session)
	if err != nil {
		return nil, err
	}
	return s.board, nil
}

func (h *Home) load(session string) (*snapshot, error) {
	path := h.TasksFile(session)
	h.mu.Lock()
	cached := h.cache[session]
	h.mu.Unlock()
	var known []*Task
	var room *[]byte
	if cached != nil {
		if holds(path, cached.parts) {
			return cached, nil
		}
		// Tasks are now copied out of the file's bytes, so their room can serve again.
		known, room = cached.board.Tasks, rooms.Get().(*[]byte)
		defer rooms.Put(room)
	}
	// While an editor saves, the file can be missing or partly written for a moment.
	for try := 0; ; try++ {
		data, err := readFile(path, MaxFile, room)
		watched := path
		if errors.Is(err, fs.ErrNotExist) {
			if _, linkErr := os.Readlink(path); linkErr == nil {
				return nil, Errorf(Unavailable, "%s links to a file that is not there. Mend or delete the link.", path)
			}
			watched = h.Path(session)
			if !exists(h.Path(session, activityFile)) || try == 10 || !justChanged(watched) {
				h.remember(session, nil)
				return &snapshot{board: &Board{Version: Version}}, nil
			}
		} else if err != nil {
			return nil, err
		} else if s, err := newSnapshot(data, known, room != nil); err == nil {
			return h.remember(session, s), nil
		} else if try == 10 || !justChanged(watched) || len(data) > 16<<20 {
			return nil, Errorf(Unavailable, "Cannot read %s: %v. The file is untouched: mend it, or run kanban doctor --fix.", path, err)
		}
		time.Sleep(15 * time.Millisecond)
	}
}

var rooms = sync.Pool{New: func() any { return new([]byte) }}

// newSnapshot decodes a file. If its bytes are only borrowed, nothing of the snapshot points into them.
func newSnapshot(data []byte, known []*Task, borrowed bool) (*snapshot, error) {
	if borrowed && known == nil {
		known = []*Task{}
	}
	board, err := decode(data, known)
	if err != nil || !borrowed {
		return &snapshot{board, [][]byte{data}}, err
	}
	if !slices.ContainsFunc(board.Tasks, func(t *Task) bool { return !t.verbatim }) {
		if parts := board.parts(); spell(parts, data) {
			return &snapshot{board, parts}, nil
		}
	}
	return &snapshot{board, [][]byte{bytes.Clone(data)}}, nil
}

// spell tells whether the parts, put together, are the data.
func spell(parts [][]byte, data []byte) (ok bool) {
	for _, part := range parts {
		if data, ok = bytes.CutPrefix(data, part); !ok {
			return false
		}
	}
	return len(data) == 0
}

func justChanged(path string) bool {
	info, err := os.Stat(path)
	return err != nil || time.Since(info.ModTime()).Abs() < time.Second
}

func (h *Home) remember(session string, s *snapshot) *snapshot {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cache[session] = s; s == nil {
		delete(h.cache, session)
	}
	return s
}

// ErrNoSession is Update's error when the session was renamed or removed before the lock was free.
var ErrNoSession = Errorf(NotFound, "The session was renamed or removed meanwhile, so nothing was changed. See kanban sessions.")

// Update changes a session's board under its lock, and returns once that is durable. change is run again
// if an editor saved the file meanwhile, and returns the entry for the activity log, if any. The session
// is made only if create is set. The notices are things that the caller must be told.
func (h *Home) Update(session string, create bool, change func(*Draft) (*Entry, error)) (notices []string, err error) {
	// Decoding while we wait leaves only the tasks that changed to decode under the lock.
	unlock, err := h.lock(session, func() { _, _ = h.load(session) })
	if err != nil {
		return nil, err
	}
	defer unlock()
	if !create && !h.Exists(session) {
		return nil, ErrNoSession
	}
	for range 50 {
		if notices, err = h.update(session, change); !errors.Is(err, errChanged) {
			return notices, err
		}
	}
	return nil, Errorf(Conflict, "Another program keeps rewriting %s, so nothing was changed. Try again.", h.TasksFile(session))
}

func (h *Home) update(session string, change func(*Draft) (*Entry, error)) (notices []string, err error) {
	path := h.TasksFile(session)
	old, err := h.load(session)
	if err != nil {
		return nil, err
	}
	if old.board.Version > Version {
		return nil, Errorf(Unavailable, "%s has format version %d, and this kanban writes only version %d. Upgrade kanban to change it.", path, old.board.Version, Version)
	}
	draft := NewDraft(old.board)
	entry, err := change(draft)
	if err != nil {
		return nil, err
	}
	if old.parts != nil && slices.Equal(draft.Tasks, old.board.Tasks) && diffFields("", old.board.head(), draft.head()) == nil && entry == nil {
		return nil, nil
	}
	board := draft.finish()
	parts, size := board.parts(), 0
	for _, part := range parts {
		size += len(part)
	}
	if size > MaxFile {
		return nil, Errorf(Invalid, "This would take %s over the limit of %d MB. Remove old tasks, or start another session.", path, MaxFile>>20)
	}
	if old.board.lossy {
		kept, err := h.Backup(session, "tasks.json", slices.Concat(old.parts...))
		if err != nil {
			return nil, unwritable(err)
		}
		notices = append(notices, "tasks.json held comments or other typing that a rewrite drops. The file as typed is kept at "+kept)
	}
	if old.parts == nil {
		if err := os.MkdirAll(h.Path(session), 0o700); err != nil {
			return nil, unwritable(err)
		}
		syncFolder(h.Path(""))
		syncFolder(h.Dir)
	}
	if err := replace(path, parts, func() bool { return holds(path, old.parts) }); errors.Is(err, errChanged) {
		return nil, err
	} else if err != nil {
		return nil, unwritable(err)
	}
	h.remember(session, &snapshot{board, parts})
	h.settleAttachments(session, draft)
	if entry != nil {
		if err := h.appendActivity(session, entry); err != nil {
			notices = append(notices, "The change is saved, but it is missing from the history: "+err.Error())
		}
	}
	return notices, nil
}
