package board

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"kanban/board/flow"
	"kanban/board/plan"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/merge"
)

// take imports text under a name, and checks the counts of added, updated, unchanged and skipped tasks.
func (f fixture) take(name, text, want string) string {
	f.t.Helper()
	reply, got := f.must(person, "import", Args{"name": name, "data": []byte(text)}), [4]int{}
	_, _ = fmt.Sscanf(
		reply[strings.Index(reply, ":"):],
		": %d added, %d updated, %d unchanged, %d skipped",
		&got[0],
		&got[1],
		&got[2],
		&got[3],
	)
	if fmt.Sprint(got) != "["+want+"]" {
		f.t.Fatalf("want %s, got %s", want, reply)
	}
	return reply
}

func (f fixture) exported(args Args) string {
	f.t.Helper()
	reply, err := f.Call(person, "export", args)
	if err != nil {
		f.t.Fatalf("%v", err)
	}
	return string(reply.File.Data)
}

func (f fixture) shows(id string, wants ...string) {
	f.t.Helper()
	got := f.must(person, "show", Args{"id": id})
	for _, want := range wants {
		if absent, negated := strings.CutPrefix(want, "!"); strings.Contains(got, absent) == negated {
			f.t.Fatalf("want %q in:\n%s", want, got)
		}
	}
}

func TestImportingAgainMergesByField(t *testing.T) {
	f := newFixture(t)
	const head = "id,title,status,priority,tags,description\n"
	f.take("a.csv", head+"1,First,todo,low,\"x,y\",old\n2,Second,todo,,,\n3,Third,todo,,,\n", "3 0 0 0")
	f.must(person, "update", Args{"id": "1", "priority": "urgent", "addTags": "mine", "removeTags": "x"})
	f.must(person, "note", Args{"id": "1", "note": "Noted here."})
	f.must(person, "remove", Args{"id": "3"})
	next := head + "1,First again,done,high,\"x,z\",new\n2,Second,todo,,,\n3,Third,done,,,\n4,Fourth,,,,\n"
	reply := f.take("a.csv", next, "1 1 1 1")
	if !strings.Contains(reply, "edited here since (priority)") || !strings.Contains(reply, "removed here") {
		t.Error(reply)
	}
	f.shows("1", "First again", "done, [mine z], urgent", "Description: new", "Noted here.")
	before := store.Encode(f.board())
	f.take("renamed.csv", next, "0 0 3 1")
	f.take("a.csv", "id,title\n1,First again\n", "0 0 1 0") // a missing column erases nothing
	if !bytes.Equal(before, store.Encode(f.board())) {
		t.Error("an import of nothing new changed the file")
	}
}

func TestImportingAnyFormatTwiceChangesNothing(t *testing.T) {
	paths, _ := filepath.Glob("exchange/testdata/*")
	paths = append(
		slice.Filter(paths, func(path string) bool {
			return filepath.Base(path) != "fuzz" && filepath.Base(path) != "bakery"
		}),
		"../store/testdata/hand-edits/clean.json",
	)
	f, here := newFixture(t), Caller{Dir: ".", Session: store.Independent}
	for _, path := range paths {
		f.must(here, "import", Args{"path": path})
		before := store.Encode(f.board())
		reply := f.must(here, "import", Args{"path": path})
		if !strings.Contains(reply, " 0 added, 0 updated") || !bytes.Equal(before, store.Encode(f.board())) {
			t.Errorf("%s: %s", path, reply)
		}
	}
	// Padding and case differ between a Backlog.md id and its mentions, and an archived task shares it.
	f.shows("7.10", "imported as 7.10")
	f.shows("TASK-007", "Bug #4: not YAML")
}

func TestChecklistItemsAreKnownByTitle(t *testing.T) {
	f := newFixture(t)
	f.take("todo.md", "## Now\n- [ ] Web\n  - [ ] Tests\n- [ ] Docs\n", "3 0 0 0")
	web, tests, docs := f.board().Tasks[0].ID, f.board().Tasks[1].ID, f.board().Tasks[2].ID
	f.must(person, "move", Args{"id": web, "status": "blocked"})
	f.take("todo.md", "## Now\n- [ ] API\n  - [x] Tests\n- [x] Web\n  - [ ] Tests\n## Over\n- [x] Docs\n", "2 1 1 1")
	f.shows(web, "blocked", tests+" (todo) Tests")
	f.shows(docs, "done, [over]")
	f.take("other.md", "- [x] Docs\n- [ ] Logo\n", "2 0 0 0")
}

func TestSourcesWithTheSameIDsStayApart(t *testing.T) {
	issue := `[{"number": 1, "title": "%s", "url": "https://github.com/acme/%[1]s/issues/1"}]`
	for format, id := range map[string]string{
		"id,title\n1,%s\n": "1", issue: "#1", `{"master": {"tasks": [{"id": 1, "title": "%s"}]}}`: "1",
		`{"id": "bd-1", "title": "%s"}`: "bd-1", `{"tasks": [{"id": 1, "title": "%s"}]}`: "1",
	} {
		f, other := newFixture(t), newFixture(t)
		f.take("one", fmt.Sprintf(format, "api"), "1 0 0 0")
		f.shows(id, "api")
		f.take("two", fmt.Sprintf(format, "web"), "1 0 0 0")
		f.take("one", fmt.Sprintf(format, "api"), "0 0 1 0")
		f.refuse(store.Invalid, "could be", person, "show", Args{"id": id})
		other.take("elsewhere", fmt.Sprintf(format, "web"), "1 0 0 0")
		if a, b := f.board().Tasks[1].ID, other.board().Tasks[0].ID; a != b {
			t.Errorf("%s: two machines gave %s and %s", format, a, b)
		}
	}
}

func TestTwoMachinesThatImportOneFileMergeCleanly(t *testing.T) {
	a, b := newFixture(t), newFixture(t)
	const list = "- [ ] Web\n  - [ ] Tests\n- [ ] API\n  - [ ] Tests\n"
	a.take("todo.md", list, "4 0 0 0")
	b.take("elsewhere.md", list, "4 0 0 0")
	merged, clashes := merge.Boards(&store.Board{}, a.board(), b.board())
	if len(merged.Tasks) != 4 || clashes != nil {
		t.Fatal(flow.IDs(merged.Tasks), clashes)
	}
	a.put(merged.Tasks...)
	a.take("todo.md", strings.Replace(list, "[ ]", "[x]", 1), "0 1 3 0")
}

func TestAbsentDependenciesAndCyclesAreReported(t *testing.T) {
	f := newFixture(t)
	bead := func(id, needs, day string) string {
		return fmt.Sprintf(
			`{"id":%q,"title":%[1]q,"updated_at":%[3]q,"dependencies":[{"depends_on_id":%[2]q,"type":"blocks"}]}`+"\n",
			id,
			needs,
			day,
		)
	}
	reply := f.take("", bead("x-1", "x-2", "2026-01-02"), "1 0 0 0")
	if !strings.Contains(reply, "depends on x-2, which is absent") {
		t.Error(reply)
	}
	reply = f.take("", bead("x-1", "x-2", "2026-01-03")+bead("x-2", "x-1", "2026-01-03"), "1 1 0 0")
	if !strings.Contains(reply, "cycle") {
		t.Error(reply)
	}
	if first := f.board().Tasks[0]; fmt.Sprint(first.DependsOn) != "["+f.board().Tasks[1].ID+"]" ||
		first.UpdatedAt != "2026-01-03T00:00:00.000Z" {
		t.Error(first)
	}
	f.take("", bead("x-1", "x-9", "2026-01-01"), "0 0 0 1")
}

func TestImportPassesTheRulesAndCanBeUndone(t *testing.T) {
	f := newFixture(t)
	list := []byte("- [ ] Open\n- [x] Finished\n")
	reply := f.must(ada, "import", Args{"data": list, "dryRun": true})
	if !strings.Contains(reply, "Would import checklist into independent: 2 added") {
		t.Error(reply)
	}
	if left, _ := os.ReadDir(f.Home.Dir); len(left) > 0 {
		t.Error("a dry run made", left)
	}
	f.must(person, "config_set", Args{"key": "requireReview", "value": true})
	for _, dry := range []bool{true, false} {
		f.refuse(store.Forbidden, "requires review", ada, "import", Args{"data": list, "dryRun": dry})
	}
	f.refuse(
		store.Invalid,
		"1,000 characters",
		person,
		"import",
		Args{"data": []byte("- A\n- " + strings.Repeat("x", 1001))},
	)
	f.take("", string(list), "2 0 0 0")
	f.take("", "- [x] Open\n- [x] Finished\n- [ ] New\n", "1 1 1 0")
	for _, want := range []int{2, 0} {
		if f.must(person, "undo", nil); len(f.board().Tasks) != want {
			t.Fatalf("%d tasks after undo", len(f.board().Tasks))
		}
	}
	f.take("", string(list), "2 0 0 0")
}

func TestACopyOfOurOwnBoardNeverUndoesAnEdit(t *testing.T) {
	here, there := newFixture(t), newFixture(t)
	here.put(
		&store.Task{
			ID:        "tf-one",
			Title:     "One",
			Status:    store.Todo,
			CreatedAt: daysAgo(2),
			UpdatedAt: daysAgo(2),
			Notes:     store.Lines{"key hunter2"},
			Criteria:  []store.Criterion{{Text: "Works", Done: true, Evidence: "a test"}},
		},
	)
	backup, sheet := here.exported(Args{"format": "json"}), here.exported(Args{"format": "csv"})
	here.take("", sheet, "0 0 1 0")
	there.take("", backup, "1 0 0 0")
	there.must(person, "update", Args{"id": "one", "priority": "low", "title": "Theirs"})
	there.must(person, "redact", Args{"text": "hunter2"})
	time.Sleep(2 * time.Millisecond) // Times tell edits apart, and count in milliseconds.
	here.must(person, "update", Args{"id": "one", "description": "New", "title": "Ours"})
	here.must(person, "note", Args{"id": "one", "note": "Later."})
	here.take("", backup, "0 0 0 1")
	there.take("", here.exported(Args{"format": "json"}), "0 1 0 0")
	there.shows("one", "Theirs", "low priority", "Description: New", "Later.", "!hunter2")

	sheet = here.exported(Args{"format": "csv"})
	time.Sleep(2 * time.Millisecond)
	here.must(person, "move", Args{"id": "one", "status": "blocked"})
	here.take("", strings.Replace(sheet, "Ours", "From a sheet", 1), "0 1 0 0")
	here.shows("one", "From a sheet", "blocked", "a test")
	here.must(person, "remove", Args{"id": "one"})
	here.take("", backup, "1 0 0 0")
}

func TestRestoringEverySessionIsAllOrNothing(t *testing.T) {
	f := newFixture(t)
	f.must(person, "config_set", Args{"key": "allowedPoints", "value": 1})
	home := `{"sessions": [{"exportOf": "api", "tasks": ["A"]}, {"exportOf": %q, "tasks": [{"title": "B", "points": 2}]}]}`
	f.refuse(
		store.Invalid,
		"Board independent: 2 points",
		person,
		"import",
		Args{"data": fmt.Appendf(nil, home, store.Independent)},
	)
	f.refuse(store.Invalid, "cannot name a board", person, "import", Args{"data": fmt.Appendf(nil, home, "../up")})
	if got := f.Home.Sessions(); len(got) != 1 {
		t.Error(got)
	}
}

func TestExportThenImportLosesNothing(t *testing.T) {
	root, runs := t.TempDir(), 0
	fresh := func(t *rapid.T) fixture {
		runs++
		home, _ := store.Open(filepath.Join(root, fmt.Sprint(runs)))
		return fixture{&Service{Home: home}, t}
	}
	rapid.Check(t, func(t *rapid.T) {
		text := func() string {
			return "a" + rapid.StringOfN(rapid.RuneFrom([]rune("ab é語\n\",;'=-[]#\\<")), 0, 12, -1).
				Draw(t, "text") +
				"z"
		}
		b := &store.Board{
			Version: 1,
			Brief:   text(),
			Repos:   store.Words{"example.com/a"},
			Rules:   store.Rules{WIPLimit: 2},
			Extra:   store.Compact(map[string]string{"mine": text()}),
			Sprints: []store.Sprint{
				{Name: "S", State: plan.Active},
			},
			Decisions: []store.Fact{{ID: "d-1", Text: text()}},
			Sections:  []store.Section{{Name: "tag:a", Text: text()}},
		}
		for i := range rapid.IntRange(1, 5).Draw(t, "tasks") {
			b.Tasks = append(
				b.Tasks,
				&store.Task{
					ID:          fmt.Sprint("tf-", 9-i),
					Title:       words(text()),
					Description: text(),
					Tags:        store.Words{text()},
					Status: rapid.SampledFrom([]string{store.Todo, store.Done, "qa"}).
						Draw(t, "status"),
					Points: float64(i) / 2,
					Human:  i == 1,
					DependsOn: store.Words{
						fmt.Sprint("tf-", rapid.IntRange(4, 9).Draw(t, "needs")),
					},
					Criteria:  []store.Criterion{{Text: words(text()), Done: i > 1}},
					Notes:     store.Lines{store.Note{At: daysAgo(1), By: "ada", Text: text()}.String(), text()}[:rapid.IntRange(0, 2).Draw(t, "notes")],
					Source:    "claude",
					CreatedAt: daysAgo(2),
					UpdatedAt: daysAgo(1),
					Extra:     store.Compact(map[string]int{"mine": i}),
				},
			)
		}
		f, restored, sheet := fresh(t), fresh(t), fresh(t)
		for _, session := range []string{store.Independent, "api"} {
			b.ID, b.Repos = "b-"+session, store.Words{"example.com/" + session}
			if err := store.WriteFile(f.Home.TasksFile(session), store.Encode(b)); err != nil {
				t.Fatal(err)
			}
		}
		attached := text()
		f.must(person, "attach", Args{"id": "api/tf-9", "name": "log", "data": []byte(attached)})
		n := len(b.Tasks)
		backup := f.exported(Args{"format": "json", "all": true})
		restored.take("", backup, fmt.Sprint(n, " 0 0 0"))
		restored.take("", backup, fmt.Sprint("0 0 ", n, " 0"))
		for _, file := range []string{"independent/tasks.json", "api/tasks.json", "api/attachments/" + store.Sum([]byte(attached))} {
			want, _ := os.ReadFile(f.Home.Path(file))
			if got, err := os.ReadFile(restored.Home.Path(file)); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%s: %v\n%s\nwant\n%s", file, err, got, want)
			}
		}
		rows := f.exported(Args{"format": "csv"})
		f.take("", rows, fmt.Sprint("0 0 ", n, " 0"))
		sheet.take("", rows, fmt.Sprint(n, " 0 0 0"))
		sheet.take("", rows, fmt.Sprint("0 0 ", n, " 0"))
		for i, task := range sheet.board().Tasks {
			got := task.Clone()
			if got.Imported, got.Extra = "", b.Tasks[i].Extra; !sameJSON(got, b.Tasks[i]) {
				t.Fatalf("%s\nwant\n%s", store.Compact(got), store.Compact(b.Tasks[i]))
			}
		}
	})
}

func TestAnAgentGetsAnExportInPages(t *testing.T) {
	f := newFixture(t)
	f.take("", "- Bell \a\x1b[2J\n"+strings.Repeat("- A task\n", 300), "301 0 0 0")
	page := f.must(ada, "export", nil)
	if len(page) > text.MaxReply || !strings.Contains(page, "page=2") || !strings.Contains(page, "Bell") ||
		strings.ContainsAny(page, "\a\x1b") {
		t.Error(page)
	}
}

func TestARowWithoutAnIDIsCalledByItsTitle(t *testing.T) {
	f := newFixture(t)
	reply := f.take("a.csv", "title,due\nBuy milk,soon\n", "1 0 0 0")
	if !strings.Contains(reply, "Row 2 (Buy milk)") {
		t.Error(reply)
	}
	id := f.board().Tasks[0].ID
	f.shows(id, "!imported as")
	f.must(person, "update", Args{"id": id, "title": "Buy oat milk"})
	f.take("b.csv", "title,status\nBuy milk,done\n", "0 1 0 0")
	f.shows(id, "Buy oat milk", "done")
}

func TestAnotherSheetUnderOneNameOverwritesNothing(t *testing.T) {
	f := newFixture(t)
	f.take("Book1.csv", "id,title\n1,Alpha\n2,Beta\n", "2 0 0 0")
	f.take("Book1.csv", "id,title\n1,Gamma\n2,Delta\n3,Omega\n", "3 0 0 0")
}

func words(text string) string { return strings.Join(strings.Fields(text), " ") }
