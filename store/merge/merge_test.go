package merge

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kanban/store"
	"kanban/store/internal/storetest"
)

func TestMergeIsSymmetricAndKeepsNotes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := storetest.Decode(t, store.Encode(storetest.Board(t)))
		a, b := store.NewDraft(base), store.NewDraft(base)
		storetest.Change(t, a, "a")
		storetest.Change(t, b, "b")
		merged, _ := Boards(base, a.Whole(), b.Whole())
		if other, _ := Boards(base, b.Whole(), a.Whole()); !bytes.Equal(store.Encode(merged), store.Encode(other)) {
			t.Fatalf("one way\n%s\nthe other\n%s", store.Encode(merged), store.Encode(other))
		}
		if alone, _ := Boards(base, base, a.Whole()); !bytes.Equal(store.Encode(alone), store.Encode(a.Whole())) {
			t.Fatalf("one side's change\n%s\nbecame\n%s", store.Encode(a.Whole()), store.Encode(alone))
		}
		for _, task := range slices.Concat(a.Tasks(), b.Tasks()) {
			for _, note := range task.Notes {
				if strings.HasPrefix(note, storetest.NotePrefix) &&
					!slices.Contains(store.View(merged).Get(task.ID).Notes, note) {
					t.Fatalf("lost %q", note)
				}
			}
		}
	})
}
