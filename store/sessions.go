package store

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Independent is the session used outside any project until another is chosen.
const Independent = "independent"

const maxName = 200

// SafeName makes text fit to be one folder's name on every system.
func SafeName(text string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, text)
	return strings.Trim(strings.ToValidUTF8(name[:min(len(name), maxName)], ""), ". ")
}

// CheckName refuses a session name that is not one plain folder name.
func CheckName(name string) error {
	if name == "" || name != SafeName(name) || !filepath.IsLocal(name) {
		const rule = `Use up to 200 bytes without / \ : * ? " < > |, and no dot or space at either end.`
		return Errorf(Invalid, "%.80q cannot name a board. %s", name, rule)
	}
	return nil
}

// Sessions lists the sessions that exist, by name.
func (h *Home) Sessions() (names []string) {
	entries, _ := os.ReadDir(h.Path(""))
	for _, entry := range entries {
		if name := entry.Name(); name[0] != '.' && (entry.IsDir() || h.Exists(name)) {
			names = append(names, name)
		}
	}
	return names
}

// Exists tells whether a session has a folder.
func (h *Home) Exists(session string) bool {
	if session == "" || session[0] == '.' || session != filepath.Base(session) || !filepath.IsLocal(session) {
		return false
	}
	info, err := os.Stat(h.Path(session))
	return err == nil && info.IsDir()
}

// SameName tells whether two names are one folder's on macOS, which ignores case and how an accent is encoded.
func SameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// Spelled gives the session that has the SameName as this one, spelled as its folder is, or "". It reads the list of
// folders, since some file systems say that every spelling exists.
func (h *Home) Spelled(name string) string {
	sessions := h.Sessions()
	if slices.Contains(sessions, name) {
		return name
	}
	for _, session := range sessions {
		if SameName(session, name) {
			return session
		}
	}
	if h.Exists(name) { // The list could not be read, or the file system's rule is wider than ours.
		return name
	}
	return ""
}

// Named gives the session that a word stands for, or "": the one of that name, the board with that id, or the
// one that was last called so.
func (h *Home) Named(word string) string {
	if session := h.Spelled(word); session != "" {
		return session
	}
	boards := h.Identities()
	if board := WithID(boards, word); board != nil {
		return board.Name
	}
	for _, board := range boards {
		if slices.Contains(board.Head.FormerNames, word) {
			return board.Name
		}
	}
	return ""
}

// FreeName gives a name that stands for no session, with a number after it if need be.
func (h *Home) FreeName(name string) string {
	return Numbered(name, func(name string) bool { return strings.EqualFold(name, Independent) || h.Named(name) != "" })
}

// Numbered gives the first of name, name-2, name-3 and so on that is not taken.
func Numbered(name string, taken func(string) bool) string {
	const roomForNumber = 10
	stem := strings.ToValidUTF8(name[:min(len(name), maxName-roomForNumber)], "")
	for n := 2; taken(name); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	return name
}

type activeSession struct {
	Name  string `json:"name"`
	SetAt string `json:"setAt"`
	// ID is set only while the session is being renamed, so that a kill cannot leave the name to another board.
	ID string `json:"id,omitempty"`
}

func (h *Home) activeFile() string { return filepath.Join(h.Dir, "active-session.json") }

// Active gives the session chosen for work outside any project, or "".
func (h *Home) Active() (string, error) {
	var active activeSession
	if err := ReadSettings(h.activeFile(), &active); err != nil || active.Name == "" {
		return "", err
	}
	if session := h.Named(cmp.Or(active.ID, active.Name)); session != "" {
		return session, nil
	}
	if CheckName(active.Name) != nil {
		const message = "%s names %.80q, which cannot be a board. Mend or delete the file."
		return "", Errorf(Invalid, message, h.activeFile(), active.Name)
	}
	return active.Name, nil
}

// SetActive chooses the session for work outside any project.
func (h *Home) SetActive(session string) error {
	unlock, err := h.Lock(".sessions")
	if err != nil {
		return err
	}
	defer unlock()
	return h.writeActive(session, "")
}

func (h *Home) writeActive(session, id string) error {
	return WriteSettings(h.activeFile(), activeSession{Name: session, SetAt: Stamp(time.Now()), ID: id})
}

// Rename gives a session a name that is free. The old one still leads to it, until another session takes that.
func (h *Home) Rename(from, to string) (notices []string, err error) {
	if err := CheckName(to); err != nil {
		return nil, err
	}
	if other := h.Spelled(to); other != "" && (other != from || from == to) {
		return nil, Errorf(Conflict, "A board called %s exists already. Choose another name.", other)
	}
	h.forgetName(from)
	notices, err = h.Update(from, false, func(d *Draft) (*Entry, error) {
		d.FormerNames = append(withoutName(d.FormerNames, to), from)
		return nil, nil
	})
	if err != nil {
		return nil, err
	}
	return notices, h.moveSession(from, to, h.Path(to), nil)
}

// forgetName keeps a name that is being given up from leading to a board that had it earlier.
func (h *Home) forgetName(name string) {
	for _, session := range h.Sessions() {
		if slices.Contains(h.Head(session).FormerNames, name) {
			_, _ = h.Update(session, false, func(d *Draft) (*Entry, error) { // A damaged board shows nothing anyway.
				d.FormerNames = withoutName(d.FormerNames, name)
				return nil, nil
			})
		}
	}
}

func withoutName(names Words, name string) Words {
	return slices.DeleteFunc(names, func(other string) bool { return other == name })
}

// Remove moves a session under .local, from where Restore brings it back, and says where.
func (h *Home) Remove(session string) (string, error) {
	h.forgetName(session)
	return h.setAside(session, "", nil)
}

func (h *Home) setAside(session, heir string, first func() error) (string, error) {
	if err := h.MakeLocal("removed", session); err != nil {
		return "", unwritable(err)
	}
	kept := h.Local("removed", session, fileStamp())
	return kept, h.moveSession(session, heir, kept, first)
}

// Restore brings back the session of this name that was removed last.
func (h *Home) Restore(session string) error {
	if err := CheckName(session); err != nil {
		return err
	}
	unlock, err := h.Lock(session)
	if err != nil {
		return err
	}
	defer unlock()
	copies, _ := os.ReadDir(h.Local("removed", session))
	copies = slices.DeleteFunc(copies, func(kept os.DirEntry) bool { return kept.Name()[0] == '.' }) // as Finder leaves
	if len(copies) == 0 {
		const message = "No board called %s was removed on this machine. %s holds those that were."
		return Errorf(NotFound, message, session, h.Local("removed"))
	}
	if h.Exists(session) {
		return Errorf(Conflict, "A board called %s exists again. Rename it first.", session)
	}
	return rename(h.Local("removed", session, copies[len(copies)-1].Name()), h.Path(session))
}

// CrossingLock is held by whoever changes two boards at once, so that no two wait for each other.
const CrossingLock = ".crossing"

// RestoreBoard brings back the board that had an id and a name when it was removed, and gives its name now.
func (h *Home) RestoreBoard(id, name string) (string, error) {
	if err := CheckName(name); err != nil {
		return "", err
	}
	session := Numbered(name, func(name string) bool { return h.Spelled(name) != "" })
	unlock, err := h.Lock(session)
	if err != nil {
		return "", err
	}
	defer unlock()
	copies, _ := os.ReadDir(h.Local("removed", name))
	for _, kept := range slices.Backward(copies) {
		dir := h.Local("removed", name, kept.Name())
		if data, _ := ReadIfThere(filepath.Join(dir, "tasks.json")); (Copy{Tasks: data}).Head().ID == id {
			return session, rename(dir, h.Path(session))
		}
	}
	return "", Errorf(NotFound, "This machine has no copy of board %s. Do this where it was merged.", name)
}

// moveSession moves a session's folder, and points what named it at its new name, if it has one.
// first, if given, runs under the session's lock and may refuse.
func (h *Home) moveSession(from, to, path string, first func() error) error {
	for _, name := range []string{from, ".sessions"} {
		unlock, err := h.Lock(name)
		if err != nil {
			return err
		}
		defer unlock()
	}
	if !h.Exists(from) {
		return ErrNoSession
	}
	if first != nil {
		if err := first(); err != nil {
			return err
		}
	}
	active, _ := h.Active()
	if active == from && to != "" {
		if err := h.writeActive(from, h.Identity(from).ID); err != nil {
			return err
		}
	}
	if err := rename(h.Path(from), path); err != nil {
		return unwritable(err)
	}
	h.remember(from, nil)
	h.dropCache(from)
	if path == h.Path(to) {
		// Copies that cannot follow stay under the old name, where redact still finds them.
		_ = os.Rename(h.Local("backups", from), h.Local("backups", to))
		_ = os.Rename(h.Local("attachments", from), h.Local("attachments", to))
		_ = os.Rename(h.identitiesFile(from), h.identitiesFile(to))
	} else {
		_ = os.Remove(h.identitiesFile(from)) // The next board of this name is another.
	}
	switch {
	case active != from:
		return nil
	case to == "":
		return os.Remove(h.activeFile())
	}
	return h.writeActive(to, "")
}
