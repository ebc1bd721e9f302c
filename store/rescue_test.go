package store_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"kanban/store"
	"kanban/store/internal/storetest"
)

type failer interface{ Fatalf(string, ...any) }

// session makes changes as commands do, each at a time of its own.
type session struct {
	*store.Home
	t   failer
	now time.Time
}

func newSession(t failer, dir string) *session {
	home, err := store.Open(dir)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return &session{Home: home, t: t, now: time.Now().Add(-time.Hour)}
}

func (s *session) do(change func(*store.Draft)) (notices string) {
	s.now = s.now.Add(time.Second)
	told, err := s.Update("s", true, func(d *store.Draft) (*store.Entry, error) {
		change(d)
		entry := &store.Entry{ID: store.NewID("e"), At: store.Stamp(s.now), By: "agent", Changes: d.Diff()}
		for _, c := range entry.Changes {
			if d.Get(c.Task) != nil {
				d.Edit(c.Task).UpdatedAt = entry.At
			}
		}
		return entry, nil
	})
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return strings.Join(told, "\n")
}

func (s *session) add(ids ...string) {
	for _, id := range ids {
		s.do(func(d *store.Draft) { d.Put(&store.Task{ID: id, Title: "Task " + id, Status: store.Todo}) })
	}
}

func (s *session) note(id, text string) string {
	return s.do(func(d *store.Draft) { d.Edit(id).Notes = append(d.Edit(id).Notes, text) })
}

// open gives the board as an editor would have it.
func (s *session) open() *store.Draft {
	data, _ := os.ReadFile(s.TasksFile("s"))
	return store.NewDraft(storetest.Decode(s.t, data))
}

func (s *session) save(d *store.Draft) {
	if err := os.WriteFile(s.TasksFile("s"), store.Encode(d.Whole()), 0o600); err != nil {
		s.t.Fatalf("%v", err)
	}
}

func (s *session) load() *store.Board {
	b, err := s.Load("s")
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return b
}

func (s *session) settle() string {
	notices, err := s.Settle("s")
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return strings.Join(notices, "\n")
}

// undoFileEntry takes back the last entry of one kind that tells of a save.
func (s *session) undoFileEntry(op string) {
	for entry := range s.Activity("s", store.HistoryFilter{By: store.ByFile, Op: op}) {
		s.do(func(d *store.Draft) {
			if err := d.Revert(entry.Changes); err != nil {
				s.t.Fatalf("%v", err)
			}
		})
		return
	}
}

func (s *session) want(got, want any) {
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.t.Fatalf("got %v, want %v, with the board\n%s", got, want, store.Encode(s.load()))
	}
}

// differences leaves out dates and the order of tasks.
func differences(a, b *store.Board) []store.Change {
	d := store.NewDraft(a)
	d.Replace(b)
	return slices.DeleteFunc(d.Diff(), func(c store.Change) bool { return c.Field == store.OrderField })
}

func TestAStaleSaveLosesNothing(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		_ = os.RemoveAll(dir)
		s := newSession(t, dir)
		s.do(func(d *store.Draft) {
			d.Replace(storetest.Board(t))
			d.Brief = ""
		})
		s.add("edited")
		editor := s.open()
		editor.Edit("edited").Description = "By hand"
		s.note("edited", "while it was open")
		for i := range rapid.IntRange(0, 3).Draw(t, "writes") {
			s.do(func(d *store.Draft) {
				storetest.Change(t, d, fmt.Sprint("w", i))
				if d.Get("edited") == nil {
					d.Put(d.Base.Get("edited").Clone())
				}
			})
		}
		want := s.open()
		want.Edit("edited").Description = "By hand"
		for range 2 { // The editor is still open after its first save.
			s.save(editor)
			s.want(store.Compact(differences(want.Whole(), s.load())), "[]")
			s.want(len(s.load().Notices()), 1)
			s.want(strings.Contains(s.settle(), "older copy"), true)
			s.want(store.Compact(differences(want.Whole(), s.open().Whole())), "[]")
			s.want(s.load().Notices(), "[]")
		}
		s.undoFileEntry("rescue")
		s.want(store.Compact(differences(editor.Whole(), s.load())), "[]")
	})
}

func TestHandEditsOfAFreshCopyStay(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		_ = os.RemoveAll(dir)
		s := newSession(t, dir)
		s.do(func(d *store.Draft) { d.Replace(storetest.Board(t)) })
		for i := range 3 {
			s.do(func(d *store.Draft) { storetest.Change(t, d, fmt.Sprint("w", i)) })
			editor := s.open()
			storetest.Change(t, editor, fmt.Sprint("hand", i))
			s.save(editor)
			s.settle()
			s.want(store.Compact(differences(editor.Whole(), s.load())), "[]")
		}
	})
}

func TestADeletionByHandStaysInAStaleSave(t *testing.T) {
	s := newSession(t, t.TempDir())
	s.add("a", "b", "c", "d")
	editor := s.open()
	editor.Remove(map[string]bool{"a": true, "b": true})
	editor.Edit("c").Title = "By hand"
	s.note("b", "on a task that is being deleted")
	s.do(func(d *store.Draft) { d.Edit("c").Title = "By an agent" })
	s.add("e")
	s.save(editor)
	told := s.settle()
	s.want(s.load().IDs(), "[c d e]")
	s.want(strings.Contains(told, `b ("Task b")`) && strings.Contains(told, "undo b"), true)
	c := store.View(s.load()).Get("c")
	s.want(c.Title, "By hand")
	s.want(strings.HasSuffix(c.Notes[0], "The other value was: By an agent"), true)
	s.undoFileEntry("hand_edit")
	s.want(store.View(s.load()).Get("b").Notes, "[on a task that is being deleted]")
}

func TestWhatMayBeADeletionIsToldOnce(t *testing.T) {
	s := newSession(t, t.TempDir())
	s.add("a", "b", "c")
	editor := s.open()
	editor.Remove(map[string]bool{"a": true})
	s.save(editor)
	s.want(s.settle(), "") // The copy has later work, so it had that task too.
	editor.Remove(map[string]bool{"c": true})
	s.save(editor)
	s.want(strings.Contains(s.settle(), "undo c"), true)
	editor.Brief = "Another hand edit"
	s.save(editor)
	s.want(s.settle(), "")
	s.want(s.load().IDs(), "[b]")
	s.undoFileEntry("hand_edit")
	s.want(len(s.load().Tasks), 2)
}

func TestAnOlderProgramsWriteDoesNotHideAStaleSave(t *testing.T) {
	s := newSession(t, t.TempDir())
	s.add("a", "b")
	editor := s.open()
	s.note("a", "lost")
	at := store.Stamp(time.Now().Add(time.Second))
	editor.Edit("b").Title = "Renamed"
	line := store.Compact(store.Entry{ID: "theirs", At: at, Changes: editor.Diff()})
	editor.Edit("b").UpdatedAt = at
	s.save(editor)
	write(t, s.ActivityFile("s"), read(t, s.ActivityFile("s"))+string(line)+"\n")
	b := s.load()
	s.want([]any{b.Tasks[0].Notes, b.Tasks[1].Title, b.Tasks[1].Notes}, "[[lost] Renamed []]")
}

func TestAReaderRescuesWithoutWriting(t *testing.T) {
	s := newSession(t, t.TempDir())
	s.add("a")
	editor := s.open()
	s.note("a", "kept")
	s.save(editor)
	s.want(os.RemoveAll(s.Local()), nil)
	s.want(s.load().Tasks[0].Notes, "[kept]")
	_, err := os.Stat(s.Local())
	s.want(os.IsNotExist(err), true)
	s.want(s.open().Tasks()[0].Notes, "[]")
}

func TestBoardAndHistoryMayGoBackTogether(t *testing.T) {
	s := newSession(t, t.TempDir())
	s.add("a")
	board, log := s.open(), read(t, s.ActivityFile("s"))
	s.note("a", "on another branch")
	s.save(board)
	write(t, s.ActivityFile("s"), log)
	s.want(s.settle(), "")
	s.want(s.load().Tasks[0].Notes, "[]")
}
