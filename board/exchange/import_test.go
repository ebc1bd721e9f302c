package exchange

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/store"
)

// testBoard is a board with no history and only the built-in columns.
type testBoard struct {
	*store.Board
	t       *testing.T
	byAgent bool
}

func newBoard(t *testing.T, tasks ...*store.Task) *testBoard {
	return &testBoard{Board: &store.Board{Tasks: tasks}, t: t}
}

// take imports a file from a place, and checks the counts of added, updated, unchanged and skipped tasks.
func (b *testBoard) take(place, content, want string) *Summary {
	b.t.Helper()
	sources, err := Read(place, []byte(content), time.UTC)
	if err != nil {
		b.t.Fatal(err)
	}
	summary := b.bring(sources[0], place)
	if got := fmt.Sprint(summary.Added, summary.Updated, summary.Unchanged, len(summary.Skipped)); got != want {
		b.t.Fatalf("want %s, got %+v", want, summary)
	}
	return summary
}

func (b *testBoard) bring(s *Source, place string) *Summary {
	draft := store.NewDraft(b.Board)
	summary, _ := s.ImportInto(Target{
		Draft:    draft,
		ByAgent:  b.byAgent,
		Place:    place,
		Now:      "2027-01-01T00:00:00.000Z",
		Status:   builtInStatus,
		Progress: func(string) {},
	})
	b.Board = draft.Whole()
	return summary
}

func builtInStatus(typed string) (string, error) {
	if status := store.Status(typed); status != "" {
		return status, nil
	}
	return "", errors.New("no such column")
}

func (b *testBoard) titled(title string) *store.Task {
	b.t.Helper()
	for _, task := range b.Tasks {
		if task.Title == title {
			return task
		}
	}
	b.t.Fatalf("no task is called %q", title)
	return nil
}

// wantReady checks which tasks could be handed out, by their titles.
func (b *testBoard) wantReady(titles ...string) {
	b.t.Helper()
	ready := slice.Filter(b.Tasks, flow.New(store.View(b.Board), flow.Circumstances{Config: &store.Config{}}).Ready)
	if got := slice.Map(ready, func(t *store.Task) string { return t.Title }); !slices.Equal(got, titles) {
		b.t.Errorf("%q are ready, not %q", got, titles)
	}
}

// show gives a task as read does, with titles for the ids that it names.
func (b *testBoard) show(title string) string {
	b.t.Helper()
	task := b.titled(title).Clone()
	task.Imported = ""
	shown := strings.ReplaceAll(string(store.Compact(task)), `"`, "")
	for _, other := range b.Tasks {
		shown = strings.ReplaceAll(shown, other.ID, "<"+other.Title+">")
	}
	return shown
}

// Boards hold these ids and fingerprints, so a change to either would double or overwrite tasks on the next import.
func TestIDsAndFingerprintsNeverChange(t *testing.T) {
	b := newBoard(t)
	b.take("", fullRow, "1 0 0 0")
	const want = "tf-qrx917 csv:0cb467  2026-08-02T00:00:00.000Z Cny2YwIa4aycSZbJlCa32sHFcK0yMbdcZiMTeeQJpmfedqqTgPiPoFgypeBEhtb6kGkK0yMbmCPJxiniJTPMouHNrmpbvfJsrjeCzxsYC-uWtixJQduHDpzgwLGJCMx_8T9my7LU_NzmajYf"
	if got := b.Tasks[0].ID + " " + b.Tasks[0].Imported; got != want {
		t.Error(got)
	}
}

const fullRow = "id,title,status,priority,type,tags,assignee,human,points,parent,dependsOn,sprint,milestone,due,defer," +
	"description,criteria,notes,context,createdAt,updatedAt,Room\n" +
	"1,One,todo,high,bug,a;b,builder,yes,2.5,7,8,S,M,2027-03-01,2027-02-01,Text,[x] Works,Seen,a.go,2026-08-01,2026-08-02,12\n"

func TestCriteriaAndTheirTicksAreFollowedOneByOne(t *testing.T) {
	b := newBoard(t)
	b.take("a.csv", "id,title,criteria\n1,One,\"[ ] A\n[x] B\n[ ] C\n[ ] D\"\n", "1 0 0 0")
	b.Tasks[0].Criteria[3].Done = true
	b.Tasks[0].Criteria = append(b.Tasks[0].Criteria, store.Criterion{Text: "Mine", Prerequisite: true})
	b.take("a.csv", "id,title,criteria\n1,One,\"[x] A\n[ ] B\n[ ] D\n[x] E\"\n", "0 1 0 0")
	const want = "[{text:A,done:true},{text:B},{text:D,done:true},{text:Mine,prerequisite:true},{text:E,done:true}]"
	holds(t, b.show("One"), want)
}

func TestDroppedWorkIsFollowed(t *testing.T) {
	b := newBoard(t)
	b.take("a.csv", "id,title,status\n1,One,todo\n", "1 0 0 0")
	b.take("a.csv", "id,title,status\n1,One,Won't fix\n", "0 1 0 0")
	holds(t, b.show("One"), "status:dropped,dropReason:won't fix", "closedAt:2027-01-01")
	b.take("a.csv", "id,title,status\n1,One,todo\n", "0 1 0 0")
	holds(t, b.show("One"), "status:todo", "!dropReason", "!closedAt")

	b.Tasks[0].Status = store.InProgress
	b.take("a.csv", "id,title,status\n1,One,cancelled\n", "0 0 0 1")
	holds(t, b.show("One"), "status:in-progress", "!dropReason")
}

func TestDroppedWorkComesBackFromEveryExport(t *testing.T) {
	tasks := []*store.Task{
		{ID: "tf-one", Title: "One", Status: store.Todo},
		{ID: "tf-two", Title: "Two", Status: store.Dropped, DropReason: "Same, but slower", DuplicateOf: "tf-one"},
	}
	sessions := []Session{{Name: "shop", Board: &store.Board{Tasks: tasks}, Columns: []Column{{"Dropped", tasks[1:]}}}}
	backup, _ := WriteJSON(sessions, false)
	for _, exported := range [][]byte{backup, WriteCSV(sessions, false)} {
		b := newBoard(t)
		b.take("", string(exported), "2 0 0 0")
		b.take("", string(exported), "0 0 2 0")
		holds(t, b.show("Two"), "status:dropped,dropReason:Same, but slower,duplicateOf:<One>")
	}
	holds(t, string(WriteMarkdown(sessions)), "dropped because: Same, but slower · duplicate of: tf-one")
}
