// Package plan holds sprints and milestones, and the progress of those and of epics. Nothing in the path of
// adding, noting, recalling or claiming a task depends on it, apart from reading a sprint's or milestone's name.
package plan

import (
	"strings"
	"time"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/text"
	"kanban/store"
)

// Call is what an operation on plans works with.
type Call struct {
	Session string
	Draft   *store.Draft
	Flow    *flow.Board
	Now     time.Time
	Out     *text.Writer
}

// Named is the input that names a sprint or a milestone.
type Named struct {
	Name string `json:"name" need:"yes" help:"its name"`
}

// Aim is what sprints and milestones both take.
type Aim struct {
	Named
	Goal string `json:"goal" help:"what it should achieve"`
}

// Changes are what only an update of a sprint or milestone takes.
type Changes struct {
	Rename string      `json:"rename" help:"a new name"`
	Clear  store.Words `json:"clear"  help:"fields to clear"`
}

// sort is what sprints and milestones differ in, to the code that they share.
type sort struct {
	noun string
	// of points at the field by which a task joins one.
	of func(*store.Task) *string
}

var (
	sprints    = sort{noun: "sprint", of: func(t *store.Task) *string { return &t.Sprint }}
	milestones = sort{noun: "milestone", of: func(t *store.Task) *string { return &t.Milestone }}
)

// index finds a name in any case.
func (s sort) index(names []string, name string) (int, error) {
	if i := text.Index(names, strings.TrimSpace(name)); i >= 0 {
		return i, nil
	}
	const message = "There is no %s %.80q.%s Add the %[1]s first, or see the plan."
	return -1, store.Errorf(store.NotFound, message, s.noun, name, store.DidYouMean(name, names))
}

// relabel moves the tasks of one sprint or milestone to another, or to none, and counts them.
func (s sort) relabel(d *store.Draft, tasks []*store.Task, from, to string) int {
	moved := 0
	for _, t := range tasks {
		if text.Same(*s.of(t), from) {
			*s.of(d.Edit(t.ID)) = to
			moved++
		}
	}
	return moved
}

// rename gives a sprint or milestone a new name, if one was typed, and takes its tasks along.
func (s sort) rename(d *store.Draft, name *string, typed string) {
	if to := strings.TrimSpace(typed); to != "" {
		s.relabel(d, d.Tasks(), *name, to)
		*name = to
	}
}

// setting is a goal or a date, with what the caller typed for it.
type setting struct {
	name  string
	value *string
	typed string
	isDay bool
}

// revise erases the settings that are named, and then sets those that were typed.
func revise(settings []setting, erased []string, now time.Time) error {
	var names []string
	for _, s := range settings {
		names = append(names, s.name)
	}
	for _, typed := range erased {
		name, err := field.ReadName(typed, names)
		if err != nil {
			return err
		}
		*settings[text.Index(names, name)].value = ""
	}
	for _, s := range settings {
		if s.typed == "" {
			continue
		}
		*s.value = s.typed
		if s.isDay {
			day, err := field.ReadDay(s.typed, now)
			if err != nil {
				return err
			}
			*s.value = day
		}
	}
	return nil
}
