// Package merge joins two versions of a board, of the settings or of a history that grew from a common one.
// Every result is the same whichever side is named first, so that machines that merge apart agree.
package merge

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/store"
	"kanban/store/internal/rawjson"
)

// Clash is a field that both sides of a merge changed. Task is empty for a field of the board.
type Clash struct {
	Task, Field string
	Kept, Lost  jsontext.Value
	// Withheld is set if the value that was kept is a redaction. The other may hold the secret, and is not kept.
	Withheld bool
}

const factText = "facts.text"

// RewordsFact is true where both sides changed the text of one fact.
func (c Clash) RewordsFact() bool {
	return c.Field == factText
}

// String is the sentence that keeps the value that lost.
func (c Clash) String() string {
	lost := string(c.Lost)
	if c.Lost.Kind() == '"' {
		lost = rawjson.String(c.Lost)
	}
	return fmt.Sprintf("A merge found two values for %s. The other was: %s", c.Field, cmp.Or(lost, "(none)"))
}

// Boards joins two boards that grew from base, by id and field. Where both changed a field, the task updated
// later wins, and the other value is kept: in a note, or for a field of the board in its brief. What one side
// edited and the other removed survives, with the links to it.
func Boards(base, a, b *store.Board) (*store.Board, []Clash) {
	// Each board is indexed once, which on a large one is much of the work.
	was, inA, inB := separate(store.View(base), store.View(a), store.View(b))
	inA, inB = withLinksBack(was, inA, inB), withLinksBack(was, inB, inA)
	base, a, b = was.Whole(), inA.Whole(), inB.Whole()
	ours, theirs := a.Head(), b.Head()
	shareID(ours, theirs)
	merged, clashes := Records(base.Head(), ours, theirs)
	merged.Version = max(a.Version, b.Version)
	clashes = append(clashes, keepPinnedWordings(merged, base, a, b)...)
	clashes = append(clashes, keepPinnedWordings(merged, base, b, a)...)
	for _, clash := range clashes {
		if !clash.Withheld {
			keepLost(merged, clash)
		}
	}
	for _, id := range order(base.IDs(), a.IDs(), b.IDs()) {
		t, found := tasks(was.Get(id), inA.Get(id), inB.Get(id))
		if t != nil {
			merged.Tasks = append(merged.Tasks, t)
		}
		clashes = append(clashes, found...)
	}
	return merged, clashes
}

// keepLost keeps the value of the board that lost a clash. An agent's wording of a fact becomes a fact of its own,
// since in the brief it would pass for the director's.
func keepLost(b *store.Board, clash Clash) {
	if !clash.RewordsFact() {
		if !strings.Contains(b.Brief, clash.String()) {
			b.Brief = strings.TrimSpace(b.Brief + "\n\n" + clash.String())
		}
		return
	}
	// It is about the same files and tasks as the wording that won, and is retired if that is.
	var lost store.Fact
	if i := slices.IndexFunc(b.Facts, func(f store.Fact) bool { return f.Text == rawjson.String(clash.Kept) }); i >= 0 {
		lost = b.Facts[i]
	}
	lost.Text = rawjson.String(clash.Lost)
	lost.By = Author
	lost.Pinned = false
	lost.Imported = ""
	lost.ID = store.DerivedID(store.FactPrefix, lost.Text)
	kept := func(f store.Fact) bool { return f.ID == lost.ID || f.Pinned && f.Text == lost.Text }
	if !slices.ContainsFunc(b.Facts, kept) {
		b.Facts = append(b.Facts, lost)
	}
}

// Records joins two records that carry no date, such as the settings. The greater text wins a clash.
func Records[T any](base, a, b *T) (*T, []Clash) {
	winner, loser := store.Compact(a), store.Compact(b)
	if bytes.Compare(winner, loser) < 0 {
		winner, loser = loser, winner
	}
	return join[T](store.Compact(base), winner, loser)
}

// join merges three versions of a T. If the result is no T, the winner stands for it.
func join[T any](base, winner, loser jsontext.Value) (*T, []Clash) {
	var m merger
	merged := new(T)
	if store.Loose(m.value("", base, winner, loser), merged) != nil {
		merged = new(T)
		_ = store.Loose(winner, merged) // It was encoded from a T.
	}
	return merged, m.clashes
}

// tasks merges three versions of a task, where nil is an absent one.
func tasks(base, a, b *store.Task) (*store.Task, []Clash) {
	unchanged := func(t *store.Task) bool { return base != nil && t != nil && base.Equal(t) }
	switch {
	case unchanged(a):
		return b, nil
	case unchanged(b):
		return a, nil
	case a == nil:
		return b, nil
	case b == nil || a.Equal(b):
		return a, nil
	}
	var was jsontext.Value
	if base != nil {
		was = store.Compact(base)
	}
	winner, loser := later(base, a, b)
	merged, clashes := join[store.Task](was, store.Compact(winner), store.Compact(loser))
	merged.UpdatedAt = winner.UpdatedAt
	sortNotes(merged.Notes)
	for i := range clashes {
		clashes[i].Task = winner.ID
		note := store.Note{At: winner.UpdatedAt, Text: clashes[i].String()}.String()
		if !clashes[i].Withheld && !slices.Contains(merged.Notes, note) {
			merged.Notes = append(merged.Notes, note)
		}
	}
	return merged, clashes
}

// later puts first the version of a task that was edited last.
func later(base, a, b *store.Task) (winner, loser *store.Task) {
	editedAt := func(t *store.Task) string {
		// Importing a record on a second machine is no edit, and must not beat one made on the first.
		if base == nil && t.UpdatedAt == t.CreatedAt && sameImport(a, b) {
			return ""
		}
		return t.UpdatedAt
	}
	byTime := cmp.Compare(editedAt(a), editedAt(b))
	byText := bytes.Compare(store.Compact(a), store.Compact(b))
	if cmp.Or(byTime, byText) < 0 {
		return b, a
	}
	return a, b
}

// sortNotes orders notes by time. One without a time stays behind the note before it.
func sortNotes(notes store.Lines) {
	times := make(map[string]string, len(notes))
	last := ""
	for _, note := range notes {
		last = cmp.Or(store.ParseNote(note).At, last)
		times[note] = last
	}
	slices.SortStableFunc(notes, func(x, y string) int { return cmp.Compare(times[x], times[y]) })
}
