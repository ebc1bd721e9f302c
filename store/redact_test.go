package store_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"kanban/store"
	"kanban/store/internal/storetest"
)

// In these samples KEPT stands for the secret where it must stay, and GONE where it must go.
const sampleBoard = `{
  "version": 1,
  "repos": ["host/KEPT"],
  "brief": "For GONE.",
  "briefSections": [{"name": "tag:GONE", "text": "GONE"}, {"name": "epic:tf-KEPT", "text": "x"}],
  "sprints": [{"name": "GONE-1", "state": "active", "start": "KEPT-01-01", "end": "KEPT-01-14"}],
  "milestones": [{"name": "vGONE", "due": "KEPT-06-01"}],
  "decisions": [{"id": "d-KEPT", "text": "GONE", "task": "tf-KEPT", "at": "KEPT-01-02T09:00:00.000Z"}],
  "tasks": [
    {
      "id": "tf-KEPT",
      "title": "Plan GONE",
      "status": "after-KEPT",
      "tags": ["GONE"],
      "points": KEPT,
      "sprint": "GONE-1",
      "milestone": "vGONE",
      "due": "KEPT-03-01",
      "defer": "some day in GONE",
      "dependsOn": ["x-KEPT"],
      "context": ["GONE.md"],
      "contextSums": {"GONE.md": "abKEPTcd"},
      "claim": {"by": "agent-KEPT", "kind": "claimed", "at": "KEPT-01-02T09:00:00.000Z"},
      "questions": [{"id": "q-KEPT", "text": "GONE?", "answeredAt": "KEPT-01-02T09:00:00.000Z"}],
      "handoffs": [{"id": "h", "summary": "GONE", "commit": "fKEPTe", "attachments": ["aKEPT"]}],
      "attachments": [{"id": "aKEPT", "name": "GONE.png", "type": "image/png", "size": KEPT}],
      "notes": ["[KEPT-01-02T09:00:00.000Z agent-KEPT] In GONE.", "GONE"],
      "externalId": "JIRA-KEPT",
      "imported": "csv KEPT",
      "source": "manual",
      "createdAt": "KEPT-01-02T09:00:00.000Z",
      "mine": {"id": "GONE", "GONE": ["GONE-03-01"]}
    }
  ]
}
`

const sampleLog = `{"id":"KEPT","at":"KEPT-01-02T09:00:00.000Z","by":"KEPT","changes":[` +
	`{"task":"tf-KEPT","field":"due","old":"KEPT-02-01","new":"KEPT-03-01"},` +
	`{"new":"GONE-03-01","field":"title","task":"tf-KEPT"},` +
	`{"task":"tf-KEPT","field":"notes","added":["[KEPT-01-02T09:00:00.000Z] GONE"]},` +
	`{"task":"tf-KEPT","field":"order","old":"x-KEPT","new":""},` +
	`{"task":"tf-KEPT","field":"key GONE","new":"GONE"},` +
	`{"task":"x-KEPT","old":{"id":"x-KEPT","title":"GONE","due":"KEPT-03-01"},"after":"tf-KEPT"},` +
	`{"field":"sprints","added":[{"name":"GONE-1","start":"KEPT-01-01"}]}]}
{"id":"tKEPT","at":"KEPT-01-02T09:00:00.000Z","changes":[{"task":"tf-KEPT","field":"title","new":"torn GONE
`

func beforeRedaction(sample string) string {
	return strings.NewReplacer("KEPT", "2027", "GONE", "2027").Replace(sample)
}

func afterRedaction(sample string) string {
	return strings.NewReplacer("KEPT", "2027", "GONE", store.Redacted).Replace(sample)
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRedactionTouchesOnlyWrittenText(t *testing.T) {
	d := store.NewDraft(storetest.Decode(t, []byte(beforeRedaction(sampleBoard))))
	count := d.Redact("2027")
	want := store.Encode(storetest.Decode(t, []byte(afterRedaction(sampleBoard))))
	if got := store.Encode(d.Whole()); string(got) != string(want) || count != strings.Count(sampleBoard, "GONE") {
		t.Errorf("%d places, leaving\n%s", count, got)
	}
}

func TestRedactionOfCopiesKeepsAllElse(t *testing.T) {
	withoutSums := strings.Replace(sampleBoard, "abKEPTcd", "abcd", 1)
	withoutSums = strings.NewReplacer(": KEPT", ": 1", "epic:tf-KEPT", "epic:x").Replace(withoutSums)
	copies := map[string]string{
		"activity.jsonl": sampleLog,
		"clean.json":     sampleBoard,
		"comments.json":  "// GONE\n" + strings.Replace(sampleBoard, `"due":`, `/* "id": "GONE" */ "DUE":`, 1),
		"list.json":      `[{"id": "KEPT", "title": "GONE", "due": "KEPT/3/1"}, "GONE"]`,
		"damaged.json": strings.NewReplacer(`"Plan GONE",`, `'Plan GONE'`, `"id": "GONE"`, `"x": "\qGONE"`).
			Replace(withoutSums),
	}
	home := newHome(t)
	for name, sample := range copies {
		write(t, home.Local("backups", "s", name), beforeRedaction(sample))
	}
	write(t, home.Local("backups", "s", "spelled.json"), `[{"title": "\u0032027", "pin": 2027, "points": 2027}]`)
	copies["spelled.json"] = `[{"title": "GONE", "pin": "GONE", "points": KEPT}]`
	if _, err := home.RedactCopies("s", "2027"); err != nil {
		t.Fatal(err)
	}
	for name, sample := range copies {
		if got := read(t, filepath.Join(home.Local("backups", "s"), name)); got != afterRedaction(sample) {
			t.Errorf("%s became\n%s", name, got)
		}
	}
}

func TestRedactionKeepsSprintsApart(t *testing.T) {
	d := store.NewDraft(storetest.Decode(t, []byte(`{"sprints": [{"name": "acme"}, {"name": "[redacted]"}],
		"tasks": [{"id": "a", "sprint": "acme"}, {"id": "b", "sprint": "[redacted]"}]}`)))
	d.Redact("acme")
	got := []string{d.Sprints[0].Name, d.Get("a").Sprint, d.Sprints[1].Name, d.Get("b").Sprint}
	if strings.Join(got, " ") != "[redacted]-2 [redacted]-2 [redacted] [redacted]" {
		t.Error(got)
	}
}

// A misspelt rule would count as none, and a forgotten one would let redaction break an id or a date.
func TestRecordsSayWhatIsNotWrittenText(t *testing.T) {
	var check func(record reflect.Type)
	check = func(record reflect.Type) {
		for record.Kind() == reflect.Slice || record.Kind() == reflect.Pointer {
			record = record.Elem()
		}
		if record.Kind() != reflect.Struct {
			return
		}
		for field := range record.Fields() {
			switch rule := field.Tag.Get("redact"); rule {
			case "never", "keys", "time", "note", "selector":
			case "":
				for _, ending := range []string{"ID", "IDs", "At", "By", "Commit", "Commits", "Sums", "Origins"} {
					if strings.HasSuffix(field.Name, ending) {
						t.Errorf("%s.%s needs a redact tag", record.Name(), field.Name)
					}
				}
			default:
				t.Errorf("%s.%s has the unknown rule %q", record.Name(), field.Name, rule)
			}
			check(field.Type)
		}
	}
	check(reflect.TypeFor[store.Board]())
	check(reflect.TypeFor[store.Entry]())
}
