package board

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"kanban/board/field"
	"kanban/store"
)

type updateInput struct {
	One
	Title string `json:"title" help:"a new title"`
	Fields
	listEdits
	Clear store.Words `json:"clear" help:"fields to clear, before any are set"`
	expecting

	addedSums map[string]string
}

func (in *updateInput) gather(tx *Tx) error {
	in.addedSums = gatherContext(tx, in.Add)
	if removed := in.Remove["context"]; removed != nil {
		in.Remove["context"] = readContext(tx, removed)
	}
	return in.Fields.gather(tx)
}

func update(tx *Tx, in *updateInput) (*store.Task, error) {
	if reflect.DeepEqual(*in, updateInput{One: in.One}) {
		const message = "Nothing to change: empty text never clears a field. Give a new value, or clear one with %s."
		return nil, invalid(message, tx.out.Argument("clear", ""))
	}
	before, err := tx.find(in.ID)
	if err != nil {
		return nil, err
	}
	if err := in.checkExpected(tx, before); err != nil {
		return nil, err
	}
	t, _ := tx.edit(before.ID)
	if err := erase(t, in.Clear); err != nil {
		return nil, err
	}
	t.Title = cmp.Or(strings.TrimSpace(in.Title), t.Title)
	absent := in.removeValues(tx, before, t)
	if err := in.apply(tx, t, tx.resolve); err != nil {
		return nil, err
	}
	if err := in.addValues(tx, t); err != nil {
		return nil, err
	}
	settleSums(t, in.addedSums)
	keepTicks(before, t)
	if t.Rank() != before.Rank() {
		tx.draft.Move(t.ID, tx.draft.Len())
	}
	if absent != nil && sameValues(before, t) {
		tx.out.Say("Nothing changed on %s", t.ID)
	} else {
		tx.out.Say("Updated %s", t.ID)
	}
	for _, line := range slices.Concat(droppedValues(tx, in, before, t), absent) {
		if tx.out.JSON {
			tx.out.Warn("%s", line)
		} else {
			tx.out.Say("%s", line)
		}
	}
	sayFreed(tx, t)
	if in.Title != "" || in.gives("description") || in.gives("criteria") || in.Add["criteria"] != nil {
		tx.effects.afterwards = func() error {
			reviewWording(tx, t)
			return nil
		}
	}
	return t, nil
}

func erase(t *store.Task, names []string) error {
	for _, name := range names {
		f, err := optionalField(name)
		if err != nil {
			return err
		}
		f.Set(t, nil)
	}
	return nil
}

func sameValues(a, b *store.Task) bool {
	return !slices.ContainsFunc(field.All(), func(f field.Field) bool {
		return !slices.Equal(f.Values(a), f.Values(b))
	})
}

// keepTicks lets a list of criteria be erased and given again without losing what was ticked.
func keepTicks(before, after *store.Task) {
	for i, c := range after.Criteria {
		if old := criterionLike(before, c); old != nil {
			after.Criteria[i] = *old
		}
	}
}
