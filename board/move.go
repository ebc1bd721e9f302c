package board

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/text"
	"kanban/store"
)

type moveInput struct {
	One
	Status string `json:"status" help:"backlog, todo, in-progress, blocked, review, done or dropped"`
	Before string `json:"before" help:"the id of the task to put it above"`
	After  string `json:"after" help:"the id of the task to put it below"`
	Note   string `json:"note" help:"a note to add, such as why it is blocked"`
	expecting
}

func move(tx *Tx, in *moveInput) (*store.Task, error) {
	if in.Status == "" && in.Before == "" && in.After == "" {
		return nil, invalid("Say where to: a status, or before or after another task's id.")
	}
	t, err := in.editAsSeen(tx, in.ID)
	if err != nil {
		return nil, err
	}
	status := ""
	if in.Status != "" {
		if status, err = readStatus(tx, in.Status); err != nil {
			return nil, err
		}
		setStatus(tx, t, status)
		keepDropReason(tx, t, in.Status, in.Note)
	}
	if err := reorder(tx, t, in.Before, in.After); err != nil {
		return nil, err
	}
	addNote(tx, t, in.Note)
	places := []string{
		text.Labelled("to ", status),
		text.Labelled("after ", in.After),
		text.Labelled("before ", in.Before),
	}
	tx.out.Say("Moved %s %s", t.ID, text.JoinNonEmpty(" ", places...))
	sayFreed(tx, t)
	return t, nil
}

// reorder puts a task next to its neighbours. A column sorts by priority first, so going above a higher
// priority or below a lower one takes that priority.
func reorder(tx *Tx, t *store.Task, beforeID, afterID string) error {
	below, err := neighbour(tx, t, beforeID)
	if err != nil {
		return err
	}
	above, err := neighbour(tx, t, afterID)
	if err != nil {
		return err
	}
	if below != nil && below.Rank() < t.Rank() {
		takePriority(tx, t, below)
	}
	if above != nil && above.Rank() > t.Rank() {
		takePriority(tx, t, above)
	}
	d := tx.draft
	switch {
	case below != nil && below.Rank() == t.Rank():
		d.Move(t.ID, d.Index(below.ID))
	case above != nil && above.Rank() == t.Rank():
		d.Move(t.ID, d.Index(above.ID)+1)
	case below != nil:
		d.Move(t.ID, d.Len())
	case above != nil:
		d.Move(t.ID, 0)
	}
	return nil
}

// neighbour gives nil if no id was given.
func neighbour(tx *Tx, t *store.Task, id string) (*store.Task, error) {
	if id == "" {
		return nil, nil
	}
	other, err := tx.find(id)
	if other == t {
		return nil, invalid("A task cannot be its own neighbour. Name another.")
	}
	return other, err
}

func takePriority(tx *Tx, t, from *store.Task) {
	t.Priority = store.Priorities[from.Rank()]
	tx.out.Warn("The priority of %s is now %s, as its neighbour's is.", t.ID, t.Priority)
}

// taskOrList is a task, or a list if the caller named several.
type taskOrList = either[store.Task, taskList]

func oneOrList(tx *Tx, tasks []*store.Task) taskOrList {
	if len(tasks) == 1 {
		return taskOrList{usual: tasks[0]}
	}
	return taskOrList{other: &taskList{Session: tx.place.session, Tasks: tasks}}
}

type finishInput struct {
	several
	Note string `json:"note" help:"a last note: what came of it"`
}

func finish(tx *Tx, in *finishInput) (taskOrList, error) {
	var tasks []*store.Task
	for _, id := range in.IDs {
		t, err := tx.edit(id)
		if err != nil {
			return taskOrList{}, err
		}
		setStatus(tx, t, store.Done)
		addNote(tx, t, in.Note)
		tasks = append(tasks, t)
	}
	tx.out.Say("Done: %s", strings.Join(flow.IDs(tasks), " "))
	sayFreed(tx, tasks...)
	return oneOrList(tx, tasks), nil
}

// sayFreed names the tasks that no longer wait, now that these are finished or gone.
func sayFreed(tx *Tx, tasks ...*store.Task) {
	before := flow.NewGraph(tx.draft.Base)
	mayFree := func(t *store.Task) bool {
		ended := flow.IsClosed(t) || tx.draft.Get(t.ID) == nil
		// The change may also have taken it from one epic to another.
		return ended && (before.MayHoldUp(t) || before.MayHoldUp(cmp.Or(tx.draft.Base.Get(t.ID), t)))
	}
	if !slices.ContainsFunc(tasks, mayFree) {
		return
	}
	after := flow.NewGraph(tx.draft)
	for _, t := range tx.draft.Having(flow.MayWaitFacet()) {
		if flow.IsWork(t) && len(before.WaitsOn(t)) > 0 && len(after.WaitsOn(t)) == 0 {
			tx.out.Say("Freed %s %s", t.ID, text.Clip(t.Title, 80))
		}
	}
}
