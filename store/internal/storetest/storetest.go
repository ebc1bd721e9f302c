// Package storetest draws random boards and changes for the property tests of store and its subpackages.
package storetest

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"kanban/store"
)

// NotePrefix starts every note that Change adds.
const NotePrefix = "note by "

// Decode reads a board that must be sound.
func Decode(t interface{ Fatalf(string, ...any) }, data []byte) *store.Board {
	b, err := store.Decode(data)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, data)
	}
	return b
}

// text is often equal to another, or looks like the lines at which a file is cut.
func text(t *rapid.T) string {
	awkward := rapid.SampledFrom([]string{"\n    }", "\"tasks\": [\n", "a", "b"})
	return rapid.OneOf(rapid.StringN(1, 12, -1), awkward).Draw(t, "text")
}

func unknownKeys(t *rapid.T) jsontext.Value {
	values := []jsontext.Value{
		nil,
		nil,
		[]byte(`{"mine":{"tasks":[{"n":12345678901234567890}]}}`),
		[]byte(`{"z":null}`),
	}
	return rapid.SampledFrom(values).Draw(t, "extra")
}

func task(t *rapid.T, id string) *store.Task {
	drawn := &store.Task{ID: id, Title: text(t), Status: store.Todo, Source: "manual", Tags: store.Words{}}
	drawn.Extra = unknownKeys(t)
	for range rapid.IntRange(0, 4).Draw(t, "parts") {
		drawn.Notes = append(drawn.Notes, text(t))
		drawn.Criteria = append(drawn.Criteria, store.Criterion{Text: text(t), Extra: unknownKeys(t)})
	}
	return drawn
}

// Board draws a small board.
func Board(t *rapid.T) *store.Board {
	b := &store.Board{Version: 1, Extra: unknownKeys(t), Brief: text(t)}
	for i := range rapid.IntRange(0, 6).Draw(t, "tasks") {
		b.Tasks = append(b.Tasks, task(t, fmt.Sprint("t", i)))
	}
	return b
}

// Change makes a few changes of every kind to a draft. side makes its new ids and notes differ from another's.
func Change(t *rapid.T, d *store.Draft, side string) {
	kinds := []string{"add", "title", "note", "remove", "move", "brief", "clear", "tick", "reword", "drop", "insert"}
	for i := range rapid.IntRange(1, 4).Draw(t, "changes") {
		kind := rapid.SampledFrom(kinds).Draw(t, "kind")
		if d.Len() == 0 || kind == "add" {
			d.Put(task(t, fmt.Sprint(side, i)))
			continue
		}
		id := rapid.SampledFrom(d.IDs()).Draw(t, "task")
		switch kind {
		case "title":
			d.Edit(id).Title = text(t)
		case "note":
			d.Edit(id).Notes = append(d.Edit(id).Notes, fmt.Sprint(NotePrefix, side, i))
		case "remove":
			d.Remove(map[string]bool{id: true})
		case "move":
			d.Move(id, rapid.IntRange(0, d.Len()).Draw(t, "place"))
		case "brief":
			d.Brief = text(t)
		case "clear":
			d.Edit(id).Criteria = nil
		default:
			changeCriterion(t, d.Edit(id), kind)
		}
	}
}

func changeCriterion(t *rapid.T, task *store.Task, kind string) {
	if len(task.Criteria) == 0 {
		return
	}
	i := rapid.IntRange(0, len(task.Criteria)-1).Draw(t, "criterion")
	switch kind {
	case "tick":
		task.Criteria[i].Done = !task.Criteria[i].Done
	case "reword":
		task.Criteria[i].Text = text(t)
	case "drop":
		task.Criteria = slices.Delete(task.Criteria, i, i+1)
	case "insert":
		task.Criteria = slices.Insert(task.Criteria, i, store.Criterion{Text: text(t)})
	}
}
