package store_test

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"kanban/store"
	"kanban/store/internal/storetest"
)

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestHandEditsReadAsTheCleanFile(t *testing.T) {
	clean := string(sample(t, "hand-edits/clean.json"))
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     string(sample(t, "hand-edits/bom-crlf.json")),
		"comma, comment":   string(sample(t, "hand-edits/comma-and-comment.json")),
		"last comment":     clean + "// the end",
		"UTF-16 LE":        utf16(unicode.LittleEndian),
		"UTF-16 BE":        utf16(unicode.BigEndian),
		"tabs":             edit("  ", "\t"),
		"one line":         edit("\n", ""),
		"keys in capitals": edit(`"tasks"`, `"Tasks"`, `"title"`, `"TITLE"`, `"createdAt"`, `"created_at"`),
		"nulls":            edit(`"tags": [],`, `"tags": null, "description": null, "claim": null,`, `"auth",`, `"auth", null,`),
		"bare array":       clean[strings.Index(clean, "[") : strings.LastIndex(clean, "]")+1],
		"string for list":  edit("[\n        \"auth\",\n        \"refactor\"\n      ]", `"auth, refactor"`),
		"statuses":         edit(`"in-progress"`, `"Doing"`, `"todo"`, `"To Do"`),
		"dates":            edit(`"2027-01-02T09:00:00.000Z"`, `"2027-01-02 9:00"`, `"2027-01-02T09:05:00.000Z"`, `"2027-01-02T10:05:00+01:00"`),
		"version as text":  edit(`"version": 1`, `"version": "1"`),
		"CWIM's updatedAt": edit(`"version": 1,`, `"version": 1, "updatedAt": "2027-01-02T09:00:00.000Z",`),
	} {
		if got := string(store.Encode(storetest.Decode(t, []byte(text)))); got != clean {
			t.Errorf("%s reads as\n%s", name, got)
		}
	}
}

func TestTypedTasks(t *testing.T) {
	b := storetest.Decode(t, sample(t, "hand-edits/typed.json"))
	first, second := b.Tasks[0], b.Tasks[1]
	if first.Status != store.InProgress || !slices.Equal(first.Tags, store.Words{"auth", "refactor"}) ||
		first.Notes[0] != "Allow 30 s of clock skew." ||
		first.UpdatedAt != "2027-01-02T09:14:00.000Z" ||
		!strings.Contains(string(first.Extra), "myField") {
		t.Errorf("first task: %s", store.Compact(first))
	}
	if again := storetest.Decode(t, sample(t, "hand-edits/typed.json")).Tasks[1]; second.ID == "" ||
		second.ID != again.ID ||
		second.Status != store.Todo {
		t.Errorf("second task: %s, then %s", store.Compact(second), store.Compact(again))
	}
	b = storetest.Decode(
		t,
		[]byte(
			`[{"id": 7, "title": "a", "priority": "P0", "criteria": "works"}, {"id": "7", "title": "a", "dependsOn": 7}, "c", "c"]`,
		),
	)
	if got := b.IDs(); got[0] != "7" || len(slices.Compact(slices.Sorted(slices.Values(got)))) != 4 || !b.Lossy() {
		t.Errorf("ids %v, lossy %v", got, b.Lossy())
	}
	if b.Tasks[0].Priority != "urgent" || b.Tasks[0].Criteria[0].Text != "works" || b.Tasks[1].DependsOn[0] != "7" {
		t.Errorf("read as %s", store.Encode(b))
	}
	if b = storetest.Decode(t, []byte(`[{"title": "cut \ud83d"}]`)); !b.Lossy() || b.Tasks[0].Title != "cut \ufffd" {
		t.Errorf("half a character read as %q", b.Tasks[0].Title)
	}
}

func TestCWIMStoreSurvivesFieldForField(t *testing.T) {
	data := sample(t, "cwim-store/sessions/lantern/tasks.json")
	d := store.NewDraft(storetest.Decode(t, data))
	for _, task := range d.Tasks() {
		d.Edit(task.ID)
	}
	var before, after struct {
		Tasks []map[string]any `json:"tasks"`
	}
	if err := errors.Join(json.Unmarshal(data, &before), json.Unmarshal(store.Encode(d.Whole()), &after)); err != nil {
		t.Fatal(err)
	}
	if len(after.Tasks) != 12 || !reflect.DeepEqual(before, after) {
		t.Errorf("rewritten as\n%s", store.Encode(d.Whole()))
	}
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := storetest.Board(t)
		if got := store.Compact(storetest.Decode(t, store.Encode(b))); !bytes.Equal(got, store.Compact(b)) {
			t.Fatalf("wrote %s, read %s", store.Compact(b), got)
		}
	})
}

func TestFastPathsGiveThePlainBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old := store.Encode(storetest.Board(t))
		d := cmp.Or(store.ByLayout(old), store.View(storetest.Decode(t, old))).Afresh()
		storetest.Change(t, d, "a")
		spliced, again := d.Spliced()
		plain := append(store.Compact(d.Whole(), jsontext.WithIndent("  ")), '\n')
		typed, err := store.DecodeTyped(plain)
		if err != nil {
			t.Fatal(err)
		}
		ways := map[string][]byte{
			"the splice": spliced,
			"its layout": store.Encode(again.Whole()),
			"kept bytes": store.Encode(d.Whole()),
			"tokens":     store.Encode(typed),
		}
		for name, got := range ways {
			if !bytes.Equal(got, plain) {
				t.Fatalf("%s gave\n%s\nwant\n%s", name, got, plain)
			}
		}
	})
}

func TestRevertTakesADiffBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := storetest.Decode(t, store.Encode(storetest.Board(t)))
		d := store.NewDraft(base)
		storetest.Change(t, d, "a")
		back := store.NewDraft(d.Whole())
		if err := back.Revert(d.Diff()); err != nil {
			t.Fatal(err)
		}
		left := slices.DeleteFunc(
			differences(base, back.Whole()),
			func(c store.Change) bool { return c.Field == store.OrderField },
		)
		if len(left) > 0 {
			t.Fatalf("left over: %s", store.Compact(left))
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, name := range []string{"hand-edits/clean.json", "hand-edits/typed.json", "damaged/conflict-markers.json", "damaged/cut-short.json"} {
		f.Add(sample(f, name))
	}
	f.Add(sample(f, "cwim-store/sessions/lantern/tasks.json"))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := store.Decode(data)
		want := store.Compact(b)
		again := store.ByLayout(data)
		if again != nil && !bytes.Equal(want, store.Compact(again.Whole())) {
			t.Fatalf("read as %s (%v), and by its layout as %s", want, err, store.Compact(again.Whole()))
		}
		if err != nil {
			return
		}
		if typed, err := store.DecodeTyped(data); err == nil && !bytes.Equal(want, store.Compact(typed)) {
			t.Fatalf("by lines %s, by tokens %s", want, store.Compact(typed))
		}
		written := store.Encode(b)
		rewritten := store.Encode(storetest.Decode(t, written))
		if b.Version <= store.Version && !bytes.Equal(rewritten, written) {
			t.Fatalf("wrote %s, then %s", written, rewritten)
		}
	})
}
