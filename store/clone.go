package store

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
)

// Clone makes a copy of the task that is safe to change.
func (t *Task) Clone() *Task {
	// The description and the notes are most of its bytes, and strings never change.
	light := *t
	light.Description = ""
	light.Notes = nil
	clone := deepCopy(&light)
	clone.Description = t.Description
	clone.Notes = slices.Clone(t.Notes)
	clone.raw = t.raw
	return clone
}

// cloneHead makes a copy of all of a board but its tasks, for a draft to change.
func cloneHead(b *Board) *Board {
	// There may be thousands of facts, and every write makes such a copy.
	light := b.Head()
	light.Facts = nil
	clone := deepCopy(light)
	clone.Facts = slices.Clone(b.Facts)
	for i := range clone.Facts {
		f := &clone.Facts[i]
		f.Tags = slices.Clone(f.Tags)
		f.Paths = slices.Clone(f.Paths)
		f.Originals = slices.Clone(f.Originals)
		f.Seen = maps.Clone(f.Seen)
		f.Extra = slices.Clone(f.Extra)
	}
	return headOnly(clone)
}

func deepCopy[T any](record *T) *T {
	clone := new(T)
	if err := json.Unmarshal(Compact(record), clone); err != nil {
		panic(err) // We wrote it a moment ago.
	}
	return clone
}
