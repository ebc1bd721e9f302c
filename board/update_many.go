package board

import (
	"reflect"
	"strings"

	"kanban/board/flow"
	"kanban/board/text"
	"kanban/store"
)

type updateManyInput struct {
	several
	Fields
	listEdits
	Clear  store.Words    `json:"clear" help:"fields to clear, before any are set"`
	Drop   string         `json:"drop" help:"give them all up, for this reason"`
	Expect map[string]any `json:"expect" programs:"yes" help:"by each task's id, what update would expect of it"`

	// each is the update of one task, but for its id. It is nil if the tasks are only dropped.
	each *updateInput
}

func (in *updateManyInput) gather(tx *Tx) error {
	each := updateInput{Fields: in.Fields, listEdits: in.listEdits, Clear: in.Clear}
	if in.Drop != "" && reflect.ValueOf(each).IsZero() {
		return nil
	}
	in.each = &each
	return each.gather(tx)
}

// updateMany is one entry of the history, so that one undo takes all of it back.
func updateMany(tx *Tx, in *updateManyInput) (*taskList, error) {
	var tasks []*store.Task
	for _, id := range in.IDs {
		expected, _ := in.Expect[id].(map[string]any)
		seen := expecting{Expect: expected}
		t, err := seen.editAsSeen(tx, id)
		if err == nil {
			err = in.change(tx, t)
		}
		if err != nil {
			return nil, reworded(err, "%v No task was changed.", err)
		}
		tasks = append(tasks, t)
	}
	tx.out.Say("Changed %s: %s", text.Count(len(tasks), "task"), strings.Join(flow.IDs(tasks), " "))
	return &taskList{Session: tx.place.session, Tasks: tasks}, nil
}

func (in *updateManyInput) change(tx *Tx, t *store.Task) error {
	if in.each != nil {
		one := *in.each
		one.ID = t.ID
		if _, err := update(tx, &one); err != nil {
			return err
		}
	}
	if in.Drop == "" {
		return nil
	}
	_, err := drop(tx, &dropInput{One: One{ID: t.ID}, Reason: in.Drop})
	return err
}
