package board

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/text"
	"kanban/store"
)

// This file tells of changes to the board's own records, such as its rules and sprints, by name and value.

// members is a record, or the rules, taken apart.
type members map[string]jsontext.Value

func membersOf(value jsontext.Value) (m members) {
	_ = store.Loose(value, &m) // an absent value has none
	return m
}

// boardChangeText is empty for a change that is not to the rules, a sprint or a milestone.
func boardChangeText(c store.Change) string {
	switch {
	case c.Task != "":
		return ""
	case c.Field == "rules":
		asTyped := func(rule string) string { return rule }
		return text.Labelled("rule ", memberChanges(membersOf(c.Old), membersOf(c.New), asTyped))
	case c.Field == "sprints" || c.Field == "milestones":
		return groupChanges(strings.TrimSuffix(c.Field, "s"), c)
	}
	return ""
}

func memberChanges(old, now members, called func(key string) string) string {
	every := members{}
	maps.Copy(every, old)
	maps.Copy(every, now)
	delete(every, "seen") // a fact's sketches of its files mean nothing to a reader
	var told []string
	for _, name := range slices.Sorted(maps.Keys(every)) {
		switch {
		case bytes.Equal(old[name], now[name]):
		case name == "confirmedAt" && valueText(now[name]) > valueText(old[name]):
			told = append(told, "confirmed")
		default:
			told = append(told, fromTo(called(name), old[name], now[name]))
		}
	}
	return strings.Join(told, ", ")
}

// recordsIn gives the records of a change's value, which is a list of them or, for one item, that record.
func recordsIn(value jsontext.Value) (records []members) {
	if value.Kind() == '{' {
		return []members{membersOf(value)}
	}
	_ = store.Loose(value, &records) // an absent value has none
	return records
}

func groupChanges(kind string, c store.Change) string {
	before := recordsIn(c.Old)
	after := slices.Concat(recordsIn(c.New), recordsIn(c.Added))
	named := func(records []members, like members) members {
		for _, record := range records {
			if bytes.Equal(record["name"], like["name"]) {
				return record
			}
		}
		return nil
	}
	var told []string
	tell := func(record members, what string) {
		told = append(told, kind+" "+valueText(record["name"])+" "+what)
	}
	for _, record := range before {
		if named(after, record) == nil {
			tell(record, "removed")
		}
	}
	for _, record := range after {
		if old := named(before, record); old == nil {
			tell(record, "added"+text.Aside(memberValues(record)))
		} else if changes := memberChanges(old, record, inWords); changes != "" {
			tell(record, changes)
		}
	}
	return strings.Join(told, "; ")
}

func memberValues(record members) string {
	var values []string
	for _, name := range []string{"goal", "start", "end", "due"} {
		values = append(values, text.Labelled(name+" ", valueText(record[name])))
	}
	return text.JoinNonEmpty(", ", values...)
}

// fromTo tells of a value that changed. Two long texts that start alike are shown from near where they part.
func fromTo(name string, old, now jsontext.Value) string {
	before := valueText(old)
	after := valueText(now)
	var oldText, newText string
	if before == after && store.Loose(old, &oldText) == nil && store.Loose(now, &newText) == nil {
		shared := 0
		for shared < min(len(oldText), len(newText)) && oldText[shared] == newText[shared] {
			shared++
		}
		const leadIn = 20
		start := max(shared-leadIn, 0)
		start += strings.IndexAny(oldText[start:shared], " \n") + 1
		before = "…" + text.Excerpt(strings.ToValidUTF8(oldText[start:], ""), valueSize)
		after = "…" + text.Excerpt(strings.ToValidUTF8(newText[start:], ""), valueSize)
	}
	if before == after {
		return name + " changed"
	}
	return name + ": " + cmp.Or(before, "none") + " → " + cmp.Or(after, "none")
}
