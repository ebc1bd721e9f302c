package store

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Clash is a field that both sides of a merge changed. Task is empty for a field of the board.
type Clash struct {
	Task, Field string
	Kept, Lost  jsontext.Value
}

// Merge joins two boards that grew from base, by id and field. It gives the same result whichever side
// is called a. Where both changed a field, the task updated later wins, and the other value is kept: in
// a note, or for a field of the board in its brief. What one side edited and the other removed survives.
func Merge(base, a, b *Board) (*Board, []Clash) {
	var m merger
	heads := []jsontext.Value{Compact(a.head()), Compact(b.head())}
	slices.SortFunc(heads, func(x, y jsontext.Value) int { return bytes.Compare(y, x) })
	merged := &Board{}
	if Loose(m.value("", Compact(base.head()), heads[0], heads[1]), merged) != nil {
		merged = deepCopy(a.head())
	}
	merged.Version = max(a.Version, b.Version)
	for _, clash := range m.clashes {
		merged.Brief = string(bytes.TrimSpace([]byte(merged.Brief + "\n\n" + clash.String())))
	}
	was, inA, inB := byID(base.Tasks), byID(a.Tasks), byID(b.Tasks)
	for _, id := range mergeOrder(ids(base.Tasks), ids(a.Tasks), ids(b.Tasks)) {
		if t := m.task(was[id], inA[id], inB[id]); t != nil {
			merged.Tasks = append(merged.Tasks, t)
		}
	}
	return merged, m.clashes
}

func ids(tasks []*Task) []string {
	list := make([]string, len(tasks))
	for i, t := range tasks {
		list[i] = t.ID
	}
	return list
}

func (c Clash) String() string {
	lost := string(c.Lost)
	if c.Lost.Kind() == '"' {
		_ = Loose(c.Lost, &lost)
	}
	return fmt.Sprintf("A merge found two values for %s. The other was: %s", c.Field, cmp.Or(lost, "(none)"))
}

type merger struct{ clashes []Clash }

func (m *merger) task(base, a, b *Task) *Task {
	unchanged := func(t *Task) bool { return base != nil && t != nil && sameTask(base, t) }
	switch {
	case unchanged(a):
		return b
	case unchanged(b):
		return a
	case a == nil || b == nil || sameTask(a, b):
		return cmp.Or(a, b)
	}
	if cmp.Or(cmp.Compare(a.UpdatedAt, b.UpdatedAt), bytes.Compare(Compact(a), Compact(b))) < 0 {
		a, b = b, a
	}
	var was jsontext.Value
	if base != nil {
		was = Compact(base)
	}
	first := len(m.clashes)
	merged := &Task{raw: a.raw}
	if Loose(m.value("", was, Compact(a), Compact(b)), merged) != nil {
		merged = a.Clone()
	}
	merged.UpdatedAt = a.UpdatedAt
	sortNotes(merged.Notes)
	for i := first; i < len(m.clashes); i++ {
		m.clashes[i].Task = a.ID
		if note := (Note{At: a.UpdatedAt, Text: m.clashes[i].String()}).String(); !slices.Contains(merged.Notes, note) {
			merged.Notes = append(merged.Notes, note)
		}
	}
	return merged
}

// sortNotes orders notes by time. One without a time stays behind the note before it.
func sortNotes(notes Lines) {
	at, last := make(map[string]string, len(notes)), ""
	for _, note := range notes {
		last = cmp.Or(ParseNote(note).At, last)
		at[note] = last
	}
	slices.SortStableFunc(notes, func(x, y string) int { return cmp.Compare(at[x], at[y]) })
}

// value merges one JSON value, where nil is an absent one.
func (m *merger) value(path string, base, winner, loser jsontext.Value) jsontext.Value {
	kind := max(winner.Kind(), loser.Kind())
	alike := (winner == nil || winner.Kind() == kind) && (loser == nil || loser.Kind() == kind)
	switch {
	case bytes.Equal(winner, loser) || bytes.Equal(base, loser):
		return winner
	case bytes.Equal(base, winner):
		return loser
	case path == "updatedAt" || path == "createdAt" || path == "version" || path == "imported":
		return winner
	case path == "claim": // half of one claim and half of another would be nobody's
		if winner == nil || loser == nil || bytes.Equal(Field(winner, "by"), Field(loser, "by")) {
			return winner
		}
	case alike && kind == '{':
		return object(m.members(path, membersOf(base), members(winner), members(loser)))
	case alike && kind == '[':
		return m.list(path, base, winner, loser)
	}
	m.clashes = append(m.clashes, Clash{Field: path, Kept: winner, Lost: loser})
	return winner
}

func membersOf(value jsontext.Value) []member {
	if value.Kind() != '{' {
		return nil
	}
	return members(value)
}

func (m *merger) members(path string, base, winner, loser []member) (merged []member) {
	if path != "" {
		path += "."
	}
	for _, name := range names(winner, loser) {
		merged = append(merged, member{name, m.value(path+name, lookup(base, name), lookup(winner, name), lookup(loser, name))})
	}
	return merged
}

func (m *merger) list(path string, base, winner, loser jsontext.Value) jsontext.Value {
	baseKeys, was := keyed(base)
	winnerKeys, won := keyed(winner)
	loserKeys, lost := keyed(loser)
	merged := []jsontext.Value{}
	for _, key := range mergeOrder(baseKeys, winnerKeys, loserKeys) {
		item := won[key]
		if item == nil {
			item = lost[key]
		}
		if won[key] != nil && lost[key] != nil {
			item = m.value(path, was[key], won[key], lost[key])
		} else if bytes.Equal(item, was[key]) {
			continue // one side removed it, and the other left it alone
		}
		merged = append(merged, item)
	}
	return Compact(merged)
}

// keyed tells the items of a list apart: records by their id, name or text, and the rest by value.
func keyed(list jsontext.Value) (keys []string, byKey map[string]jsontext.Value) {
	byKey = map[string]jsontext.Value{}
	if list.Kind() != '[' {
		return nil, byKey
	}
	repeats := map[string]int{}
	for _, item := range items(list) {
		key, fields := string(item), membersOf(item)
		for _, name := range []string{"text", "name", "id"} {
			if value := lookup(fields, name); len(value) > len(`""`) {
				key = string(value)
			}
		}
		repeats[key]++
		key += strconv.Itoa(repeats[key])
		keys, byKey[key] = append(keys, key), item
	}
	return keys, byKey
}

// mergeOrder lists the keys of a and b once each. The side that reordered base leads, and the other's
// keys go in after their neighbours. If both or neither did, the lesser list leads.
func mergeOrder(base, a, b []string) []string {
	place := make(map[string]int, len(base))
	for i, key := range base {
		place[key] = i + 1
	}
	reordered := func(keys []string) bool {
		old := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return place[key] == 0 })
		return !slices.IsSortedFunc(old, func(x, y string) int { return place[x] - place[y] })
	}
	if movedA, movedB := reordered(a), reordered(b); movedA == movedB && slices.Compare(a, b) > 0 || movedB && !movedA {
		a, b = b, a
	}
	leads := make(map[string]bool, len(a))
	for _, key := range a {
		leads[key] = true
	}
	followers, anchor := map[string][]string{}, ""
	for _, key := range b {
		if leads[key] {
			anchor = key
		} else {
			followers[anchor] = append(followers[anchor], key)
		}
	}
	merged := followers[""]
	for _, key := range a {
		merged = append(append(merged, key), followers[key]...)
	}
	return merged
}
