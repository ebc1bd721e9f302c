package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Redacted stands where a secret was.
const Redacted = "[redacted]"

// Redact erases a secret from all that was written on the draft, and counts the places.
func (d *Draft) Redact(secret string) int {
	e := &eraser{secret: secret}
	for _, t := range d.Tasks() {
		if clean := redactRecord(e, t); clean != t {
			clean.raw = t.raw
			d.Put(clean)
		}
	}
	head := d.Head()
	if clean := redactRecord(e, head); clean != head {
		d.Board = clean
		d.keepNamesApart()
	}
	return e.count
}

// redactRecord gives a copy of a record without the secret, or the record itself if it has none.
func redactRecord[T any](e *eraser, record *T) *T {
	text := Compact(record)
	clean := e.document(text, place{holds: reflect.TypeFor[T]()})
	changed := new(T)
	if bytes.Equal(clean, text) || Loose(clean, changed) != nil {
		return record
	}
	return changed
}

// keepNamesApart numbers a sprint or milestone that redaction has given the name of another, since tasks join
// them by name.
func (d *Draft) keepNamesApart() {
	var sprints, milestones []renaming
	for i := range d.Sprints {
		sprints = append(sprints, renaming{was: d.Base.Sprints[i].Name, is: &d.Sprints[i].Name})
	}
	for i := range d.Milestones {
		milestones = append(milestones, renaming{was: d.Base.Milestones[i].Name, is: &d.Milestones[i].Name})
	}
	d.numberRepeats(sprints, func(t *Task) *string { return &t.Sprint })
	d.numberRepeats(milestones, func(t *Task) *string { return &t.Milestone })
}

// renaming is a name in the draft, with what it is in the base.
type renaming struct {
	was string
	is  *string
}

func (d *Draft) numberRepeats(names []renaming, reference func(*Task) *string) {
	taken := map[string]bool{}
	for _, name := range names {
		taken[name.was] = true
	}
	for _, name := range names {
		redacted := *name.is
		if redacted == name.was {
			continue
		}
		for n := 2; taken[*name.is]; n++ {
			*name.is = redacted + "-" + strconv.Itoa(n)
		}
		taken[*name.is] = true
		for _, t := range d.Base.Tasks() {
			if *reference(t) == name.was {
				*reference(d.Edit(t.ID)) = *name.is
			}
		}
	}
}

// RedactCopies erases a secret from a session's history and from every copy of its files under .local,
// and counts the places.
func (h *Home) RedactCopies(session, secret string) (int, error) {
	unlock, err := h.Lock(session)
	if err != nil {
		return 0, err
	}
	defer unlock()
	e := &eraser{secret: secret}
	visit := func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil || entry.IsDir():
			return err
		case h.isAttachment(path):
			return e.attachment(path)
		}
		return e.file(path)
	}
	var failures []error
	for _, root := range h.copiesOf(session) {
		failures = append(failures, filepath.WalkDir(root, visit))
	}
	// The note comes first, so that no reader can save what it had from before in a cache that is made anew.
	failures = append(failures, h.noteRedaction(session), h.dropCaches())
	return e.count, errors.Join(failures...)
}

// copiesOf lists the files and folders besides tasks.json that may hold a session's text.
func (h *Home) copiesOf(session string) []string {
	roots := []string{
		h.ActivityFile(session),
		h.Path(session, ArchiveFolder),
		temporaryOf(h.ActivityFile(session)),
		temporaryOf(h.TasksFile(session)),
	}
	for _, name := range append([]string{session}, h.Head(session).FormerNames...) {
		if CheckName(name) == nil {
			roots = append(roots, h.Local("backups", name), h.Local("removed", name), h.Local("attachments", name))
		}
	}
	return roots
}

// isAttachment is true of a spare attachment, and of one that belongs to a removed session.
func (h *Home) isAttachment(path string) bool {
	dir := filepath.Dir(path)
	isSpare := filepath.Dir(dir) == h.Local("attachments")
	return isSpare || (filepath.Base(dir) == "attachments" && filepath.Dir(dir) != h.Path(""))
}

// attachment deletes a file that holds the secret. It is named by its content, so it cannot be changed.
func (e *eraser) attachment(path string) error {
	data, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(data, []byte(e.secret)) {
		return err
	}
	e.count++
	return os.Remove(path)
}

// file erases the secret from a history or a copy of a board, which may be damaged.
func (e *eraser) file(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, _ := Text(data)
	before := e.count
	var clean content
	if strings.Contains(filepath.Base(path), ".jsonl") {
		clean = e.log(text)
	} else {
		clean = content{e.document(text, placeOfBoard(text))}
	}
	if e.count == before {
		return nil
	}
	return replace(path, clean.writeTo, rename)
}

func (e *eraser) log(text []byte) content {
	var clean content
	for line := range bytes.Lines(text) {
		clean = append(clean, e.document(line, place{holds: reflect.TypeFor[Entry]()}))
	}
	return clean
}

// placeOfBoard allows for a file that is a bare list of tasks.
func placeOfBoard(text []byte) place {
	if standard, _, _ := StandardJSON(text); jsontext.Value(standard).Kind() == '[' {
		return place{holds: reflect.TypeFor[[]Task]()}
	}
	return place{holds: reflect.TypeFor[Board]()}
}
