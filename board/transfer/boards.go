package transfer

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/text"
	"kanban/store"
)

// Merge takes everything to the other board, apart from the identity. Where both have a rule or a record of one
// name, the other board's stands; texts are kept from both.
func (c *Carrier) Merge() error {
	ids := c.From.IDs()
	c.chooseIDs(ids)
	c.moveFacts()
	c.To.Brief = withText(c.To.Brief, c.From.Brief)
	for i, own := range c.To.Sections {
		for _, other := range c.From.Sections {
			if text.Same(own.Name, other.Name) {
				c.To.Sections[i].Text = withText(own.Text, other.Text)
			}
		}
	}
	isActive := func(s store.Sprint) bool { return s.State == store.SprintActive }
	if i := slices.IndexFunc(c.From.Sprints, isActive); i >= 0 && slices.ContainsFunc(c.To.Sprints, isActive) {
		c.From.Sprints[i].State = store.SprintPlanned
	}
	rest := c.From.Head()
	rest.SetIdentity(&store.Board{})
	head := &store.Board{}
	if err := store.Loose(withMissing(store.Compact(c.To.Head()), store.Compact(rest)), head); err != nil {
		return err
	}
	c.To.Board = head
	c.copyTasks()
	return nil
}

func withText(own, other string) string {
	if strings.Contains(own, other) {
		return own
	}
	return strings.TrimSpace(own + "\n\n" + other)
}

// withMissing gives a JSON value the keys and items that only the other has. So a record that is added to the
// board needs no code here.
func withMissing(own, other jsontext.Value) jsontext.Value {
	var ownKeys, otherKeys map[string]jsontext.Value
	var ownItems, otherItems []jsontext.Value
	switch {
	case own == nil:
		return other
	case own.Kind() == '{' && store.Loose(own, &ownKeys) == nil && store.Loose(other, &otherKeys) == nil:
		for key, value := range otherKeys {
			ownKeys[key] = withMissing(ownKeys[key], value)
		}
		return store.Compact(ownKeys, json.Deterministic(true))
	case own.Kind() == '[' && store.Loose(own, &ownItems) == nil && store.Loose(other, &otherItems) == nil:
		have := map[string]bool{}
		for _, item := range ownItems {
			have[itemKey(item)] = true
		}
		otherItems = slices.DeleteFunc(otherItems, func(item jsontext.Value) bool { return have[itemKey(item)] })
		return store.Compact(slices.Concat(ownItems, otherItems))
	}
	return own
}

func itemKey(item jsontext.Value) string {
	var record struct{ ID, Name string }
	_ = store.Loose(item, &record) // Any other item is its own key.
	return cmp.Or(record.ID, record.Name, string(bytes.TrimSpace(item)))
}
