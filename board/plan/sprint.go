package plan

import (
	"slices"
	"strings"
	"time"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// The states of a sprint. Active also names the active sprint, wherever a name goes.
const (
	Planned   = store.SprintPlanned
	Active    = store.SprintActive
	Completed = store.SprintCompleted
)

func sprintNames(b *store.Board) []string {
	return slice.Map(b.Sprints, func(s store.Sprint) string { return s.Name })
}

func isActive(s store.Sprint) bool {
	return s.State == Active
}

func activeSprints(b *store.Board) []store.Sprint {
	return slice.Filter(b.Sprints, isActive)
}

func findSprint(b *store.Board, name string) (*store.Sprint, error) {
	if text.Same(name, Active) {
		i := slices.IndexFunc(b.Sprints, isActive)
		if i < 0 {
			return nil, store.Errorf(store.NotFound, "No sprint is active. Start one, or give a sprint's name.")
		}
		return &b.Sprints[i], nil
	}
	i, err := sprints.index(sprintNames(b), name)
	if err != nil {
		return nil, err
	}
	return &b.Sprints[i], nil
}

// ReadSprint gives the name of the sprint that was typed.
func ReadSprint(b *store.Board, typed string) (string, error) {
	sprint, err := findSprint(b, typed)
	if err != nil {
		return "", err
	}
	return sprint.Name, nil
}

// SprintInput is a sprint's own fields.
type SprintInput struct {
	Aim
	Start string `json:"start" help:"its first day"`
	End   string `json:"end"   help:"its last day"`
}

func (in *SprintInput) settings(s *store.Sprint) []setting {
	return []setting{
		{name: "goal", value: &s.Goal, typed: in.Goal},
		{name: "start", value: &s.Start, typed: in.Start, isDay: true},
		{name: "end", value: &s.End, typed: in.End, isDay: true},
	}
}

// AddSprint plans a sprint.
func AddSprint(c Call, in *SprintInput) (*store.Sprint, error) {
	sprint := &store.Sprint{Name: strings.TrimSpace(in.Name), State: Planned}
	if err := revise(in.settings(sprint), nil, c.Now); err != nil {
		return nil, err
	}
	c.Draft.Sprints = append(c.Draft.Sprints, *sprint)
	c.Out.Say("Added sprint %s", sprint.Name)
	return sprint, nil
}

// SprintChanges is the input of UpdateSprint.
type SprintChanges struct {
	SprintInput
	Changes
}

// UpdateSprint changes a sprint's name, goal or dates.
func UpdateSprint(c Call, in *SprintChanges) (*store.Sprint, error) {
	sprint, err := findSprint(c.Draft.Board, in.Name)
	if err != nil {
		return nil, err
	}
	sprints.rename(c.Draft, &sprint.Name, in.Rename)
	c.Out.Say("Updated sprint %s", sprint.Name)
	return sprint, revise(in.settings(sprint), in.Clear, c.Now)
}

// StartSprint makes a sprint the active one.
func StartSprint(c Call, in *Named) (*store.Sprint, error) {
	sprint, err := findSprint(c.Draft.Board, in.Name)
	if err != nil {
		return nil, err
	}
	sprint.State = Active
	sprint.Unfinished = 0
	sprint.UnfinishedPoints = 0
	if sprint.Start == "" {
		sprint.Start = c.Now.Format(time.DateOnly)
		if sprint.End != "" {
			sprint.Start = min(sprint.Start, sprint.End)
		}
	}
	c.Out.Say("Started sprint %s", sprint.Name)
	return sprint, nil
}

// CompleteSprint ends a sprint, and moves its unfinished work to the next.
func CompleteSprint(c Call, in *Named) (*store.Sprint, error) {
	sprint, err := findSprint(c.Draft.Board, in.Name)
	if err != nil {
		return nil, err
	}
	sprint.State = Completed
	next := nextSprint(c.Draft.Board)
	unfinished := slice.Filter(c.Draft.Tasks(), func(t *store.Task) bool { return !flow.IsClosed(t) })
	for _, t := range slice.Filter(unfinished, flow.IsWork) {
		if text.Same(t.Sprint, sprint.Name) {
			sprint.Unfinished++
			sprint.UnfinishedPoints += t.Points
		}
	}
	moved := sprints.relabel(c.Draft, unfinished, sprint.Name, next.Name)
	tasks := text.Count(moved, "unfinished task")
	switch {
	case moved == 0:
		c.Out.Say("Completed sprint %s", sprint.Name)
	case next.Name == "":
		c.Out.Say("Completed sprint %s; %s unscheduled", sprint.Name, tasks)
	default:
		c.Out.Say("Completed sprint %s; %s moved to %s", sprint.Name, tasks, next.Name)
	}
	return sprint, nil
}

// nextSprint is the first one planned, unless another starts earlier. It has no name if there is none.
func nextSprint(b *store.Board) store.Sprint {
	var next store.Sprint
	for _, s := range b.Sprints {
		if s.State == Completed || s.State == Active {
			continue
		}
		startsEarlier := s.Start != "" && s.Start < next.Start
		if next.Name == "" || startsEarlier {
			next = s
		}
	}
	return next
}

// RemoveSprint deletes a sprint, and unschedules its tasks.
func RemoveSprint(c Call, in *Named) (*store.Sprint, error) {
	found, err := findSprint(c.Draft.Board, in.Name)
	if err != nil {
		return nil, err
	}
	removed := *found
	c.Draft.Sprints = slices.DeleteFunc(c.Draft.Sprints, func(s store.Sprint) bool { return s.Name == removed.Name })
	moved := sprints.relabel(c.Draft, c.Draft.Tasks(), removed.Name, "")
	c.Out.Say("Removed sprint %s; %s unscheduled", removed.Name, text.Count(moved, "task"))
	return &removed, nil
}
