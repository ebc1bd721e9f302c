package store

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Identity tells which board a session holds.
type Identity struct {
	Name string
	// ID is the board's permanent id. It is set even while the file has none.
	ID string
	// Head is what the file says besides its tasks.
	Head *Board
}

// Identity reads which board a session holds. A damaged file still tells what it can.
func (h *Home) Identity(session string) Identity {
	head := h.Head(session)
	if h.writtenIdentities(session).supersede(head) { // An editor may have saved an older copy.
		if d, err := h.Read(session); err == nil {
			head = d.Head()
		}
	}
	if head.ID != "" {
		return Identity{Name: session, ID: head.ID, Head: head}
	}
	return Identity{Name: session, ID: h.deriveID(session), Head: head}
}

// Identities lists them for every session. A folder that was copied by hand is a board of its own, so of two
// with one id the longer name gets another.
func (h *Home) Identities() []Identity {
	names := h.Sessions()
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	list := make([]Identity, len(names))
	taken := map[string]bool{}
	for i, name := range names {
		list[i] = h.Identity(name)
		if taken[list[i].ID] {
			list[i].ID = boardID(list[i].ID + name)
		}
		taken[list[i].ID] = true
	}
	return list
}

// WithID finds the board that has an id, or else the one that it was merged into.
func WithID(list []Identity, id string) *Identity {
	i := slices.IndexFunc(list, func(b Identity) bool { return b.ID == id })
	if i < 0 {
		i = slices.IndexFunc(list, func(b Identity) bool { return slices.Contains(b.Head.FormerIDs, id) })
	}
	if i < 0 {
		return nil
	}
	return &list[i]
}

// Identity tells which board the copy is of. Its ID is empty if the copy has no id, history or task.
func (c Copy) Identity(session string) Identity {
	identity := Identity{Name: session, Head: c.Head()}
	identity.ID = identity.Head.ID
	if identity.ID == "" {
		identity.ID = idFromHistory(bytes.NewReader(c.Log))
	}
	if identity.ID == "" {
		b, _ := c.Board()
		identity.ID = idFromTasks(session, b)
	}
	return identity
}

func boardID(seed string) string { return "b-" + Sum([]byte(seed)) }

// deriveID gives the id of a board whose file has none yet. It comes from the board's beginning, so that it
// is the same before and after it is saved, and on every machine that has the board.
func (h *Home) deriveID(session string) string {
	if log, err := os.Open(h.ActivityFile(session)); err == nil {
		defer func() { _ = log.Close() }()
		if id := idFromHistory(log); id != "" {
			return id
		}
	}
	b, _ := h.Load(session)
	if id := idFromTasks(session, b); id != "" {
		return id
	}
	// Two machines' empty boards have nothing in common but their name.
	info, err := os.Stat(h.Path(session))
	if err != nil {
		return ""
	}
	return boardID(session + info.ModTime().UTC().String())
}

func idFromHistory(log io.Reader) string {
	first, _ := bufio.NewReader(log).ReadBytes('\n')
	if entry := decodeEntry(first); entry != nil && entry.ID != "" {
		return boardID(entry.ID)
	}
	return ""
}

func idFromTasks(session string, b *Board) string {
	if b == nil || len(b.Tasks) == 0 {
		return ""
	}
	oldest := slices.MinFunc(b.Tasks, func(x, y *Task) int { return cmp.Compare(x.CreatedAt, y.CreatedAt) })
	return boardID(session + string(Compact(b.Repos)) + oldest.ID + oldest.CreatedAt)
}

// firstID gives the id that a board's first write saves. That of a new board is as random as its first entry's,
// from which it can be had again if a hand edit drops it.
func (h *Home) firstID(session string, entry *Entry) string {
	if id := h.deriveID(session); id != "" {
		return id
	}
	if entry != nil && entry.ID != "" {
		return boardID(entry.ID)
	}
	return boardID(rand.Text())
}

// Head gives a copy of what a board says besides its tasks, which for a file of ours is only its first lines.
// A damaged file still tells what it can.
func (h *Home) Head(session string) *Board {
	if s := h.recognised(session); s != nil {
		return cloneHead(s.head).Head()
	}
	f, err := openWhenFree(h.TasksFile(session))
	if err != nil {
		return &Board{}
	}
	defer func() { _ = f.Close() }()
	head := readUpToTasks(f)
	if head != nil && endsWithTasks(f) {
		return head
	}
	if d, err := h.Read(session); err == nil {
		return d.Head()
	}
	return cmp.Or(head, &Board{})
}

// boardFile is a tasks.json on disk or in memory.
type boardFile interface {
	io.ReadSeeker
	io.ReaderAt
}

func readUpToTasks(f boardFile) *Board {
	dec := jsontext.NewDecoder(f)
	if found, _ := seekKey(dec, "tasks"); !found {
		return nil
	}
	start := make([]byte, dec.InputOffset())
	head := &Board{}
	if _, err := f.ReadAt(start, 0); err != nil || Loose(append(start, ":[]}"...), head) != nil {
		return nil
	}
	return head
}

// endsWithTasks tells that no key stands after the tasks, as one may in a file that was edited by hand.
func endsWithTasks(f boardFile) bool {
	const tailSize = 128
	size, _ := f.Seek(0, io.SeekEnd)
	tail := make([]byte, min(size, tailSize))
	_, _ = f.ReadAt(tail, size-int64(len(tail)))
	lastRecord, closed := bytes.CutSuffix(tail, []byte("\n    }\n  ]\n}\n"))
	lastLine := lastRecord[bytes.LastIndexByte(lastRecord, '\n')+1:]
	return closed && bytes.HasPrefix(lastLine, []byte(`      "updatedAt":`))
}

// SetIdentity makes a board say of itself and its projects what another says.
func (b *Board) SetIdentity(from *Board) {
	b.ID = from.ID
	b.FormerIDs = from.FormerIDs
	b.FormerNames = from.FormerNames
	b.Claimed = from.Claimed
	b.Origins = from.Origins
	b.FormerOrigins = from.FormerOrigins
	b.RootCommits = from.RootCommits
	b.Ports = from.Ports
	b.Repos = from.Repos
	b.FirstCommit = from.FirstCommit
	b.Shared = from.Shared
}

// Is tells whether two tasks are versions of one, rather than two that have the same id.
func (t *Task) Is(other *Task) bool {
	return other != nil && t.ID == other.ID && t.CreatedAt == other.CreatedAt &&
		(t.CreatedAt != "" || t.Title == other.Title)
}

// ShareTask tells whether two boards have a task in common.
func ShareTask(a, b *Board) bool {
	other := View(b)
	return slices.ContainsFunc(a.Tasks, func(t *Task) bool { return t.Is(other.Get(t.ID)) })
}
