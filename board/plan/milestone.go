package plan

import (
	"slices"
	"strings"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// MilestoneNames lists the names of a board's milestones.
func MilestoneNames(b *store.Board) []string {
	return slice.Map(b.Milestones, func(m store.Milestone) string { return m.Name })
}

func findMilestone(b *store.Board, name string) (*store.Milestone, error) {
	i, err := milestones.index(MilestoneNames(b), name)
	if err != nil {
		return nil, err
	}
	return &b.Milestones[i], nil
}

// ReadMilestone gives the name of the milestone that was typed.
func ReadMilestone(b *store.Board, typed string) (string, error) {
	milestone, err := findMilestone(b, typed)
	if err != nil {
		return "", err
	}
	return milestone.Name, nil
}

// MilestoneInput is a milestone's own fields.
type MilestoneInput struct {
	Aim
	Due string `json:"due" help:"its date"`
}

func (in *MilestoneInput) settings(m *store.Milestone) []setting {
	return []setting{
		{name: "goal", value: &m.Goal, typed: in.Goal},
		{name: "due", value: &m.Due, typed: in.Due, isDay: true},
	}
}

// AddMilestone adds a milestone.
func AddMilestone(c Call, in *MilestoneInput) (*store.Milestone, error) {
	milestone := &store.Milestone{Name: strings.TrimSpace(in.Name)}
	if err := revise(in.settings(milestone), nil, c.Now); err != nil {
		return nil, err
	}
	c.Draft.Milestones = append(c.Draft.Milestones, *milestone)
	c.Out.Say("Added milestone %s", milestone.Name)
	return milestone, nil
}

// MilestoneChanges is the input of UpdateMilestone.
type MilestoneChanges struct {
	MilestoneInput
	Changes
	Reopen bool `json:"reopen" help:"mark it as not reached after all"`
}

// UpdateMilestone changes a milestone's name, goal or date, or reopens it.
func UpdateMilestone(c Call, in *MilestoneChanges) (*store.Milestone, error) {
	milestone, err := findMilestone(c.Draft.Board, in.Name)
	if err != nil {
		return nil, err
	}
	if in.Reopen {
		milestone.Done = false
	}
	milestones.rename(c.Draft, &milestone.Name, in.Rename)
	c.Out.Say("Updated milestone %s", milestone.Name)
	return milestone, revise(in.settings(milestone), in.Clear, c.Now)
}

// CompleteMilestone marks a milestone as reached.
func CompleteMilestone(c Call, in *Named) (*store.Milestone, error) {
	milestone, err := findMilestone(c.Draft.Board, in.Name)
	if err != nil {
		return nil, err
	}
	milestone.Done = true
	c.Out.Say("Reached milestone %s", milestone.Name)
	return milestone, nil
}

// RemoveMilestone deletes a milestone, and leaves its tasks on the board.
func RemoveMilestone(c Call, in *Named) (*store.Milestone, error) {
	found, err := findMilestone(c.Draft.Board, in.Name)
	if err != nil {
		return nil, err
	}
	removed := *found
	isRemoved := func(m store.Milestone) bool { return m.Name == removed.Name }
	c.Draft.Milestones = slices.DeleteFunc(c.Draft.Milestones, isRemoved)
	moved := milestones.relabel(c.Draft, c.Draft.Tasks(), removed.Name, "")
	c.Out.Say("Removed milestone %s from %s", removed.Name, text.Count(moved, "task"))
	return &removed, nil
}
