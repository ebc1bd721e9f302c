package exchange

import (
	"slices"
	"strings"

	"kanban/board/text"
	"kanban/store"
)

// bringPlans adds what the board lacks of everything but tasks. What it has already stays as it is.
func (im *importer) bringPlans(changed []*store.Task) {
	board := im.target.Draft
	from := im.source.Board
	im.bringBriefAndRules()
	board.Sections = withMissing(board.Sections, from.Sections, func(s store.Section) string { return s.Name })
	im.bringOwnFacts(&board.Decisions, from.Decisions)
	im.bringOwnFacts(&board.Facts, from.Facts)
	board.Sprints = withMissing(board.Sprints, im.sprints(changed), func(s store.Sprint) string { return s.Name })
	milestones := im.milestones(changed)
	board.Milestones = withMissing(board.Milestones, milestones, func(m store.Milestone) string { return m.Name })
	if board.Extra == nil {
		board.Extra = from.Extra
	}
}

func (im *importer) bringBriefAndRules() {
	board := im.target.Draft
	from := im.source.Board
	var kept []string
	if board.Brief == "" {
		board.Brief = from.Brief
	} else if from.Brief != "" && from.Brief != board.Brief {
		kept = append(kept, "brief")
	}
	if sameJSON(board.Rules, store.Rules{}) {
		board.Rules = from.Rules
	} else if !sameJSON(from.Rules, store.Rules{}) && !sameJSON(from.Rules, board.Rules) {
		kept = append(kept, "rules")
	}
	if kept != nil {
		im.summary.Warn("This board keeps its own %s.", strings.Join(kept, " and "))
	}
}

// sprints lists the source's sprints, and those that its changed tasks name. Only one sprint may be active.
func (im *importer) sprints(changed []*store.Task) []store.Sprint {
	isActive := func(s store.Sprint) bool { return s.State == store.SprintActive }
	sprints := slices.Clone(im.source.Sprints)
	if slices.ContainsFunc(im.target.Draft.Sprints, isActive) {
		for i, sprint := range sprints {
			if isActive(sprint) {
				sprints[i].State = store.SprintPlanned
			}
		}
	}
	if im.source.Format == Export {
		return sprints
	}
	for _, task := range changed {
		if task.Sprint != "" {
			sprints = append(sprints, store.Sprint{Name: task.Sprint, State: store.SprintPlanned})
		}
	}
	return sprints
}

// milestones lists the source's milestones, and those that its changed tasks name. An import that changed no task
// does not bring back a milestone that was removed here.
func (im *importer) milestones(changed []*store.Task) []store.Milestone {
	if im.source.Format == Export {
		return im.source.Milestones
	}
	if len(changed) == 0 {
		return nil
	}
	milestones := slices.Clone(im.source.Milestones)
	for _, task := range changed {
		if task.Milestone != "" {
			milestones = append(milestones, store.Milestone{Name: task.Milestone})
		}
	}
	return slices.DeleteFunc(milestones, func(m store.Milestone) bool { return m.Name == "" })
}

// withMissing adds those of others whose name is not among own, in any case.
func withMissing[T any](own, others []T, name func(T) string) []T {
	have := map[string]bool{}
	for _, item := range own {
		have[text.Key(name(item))] = true
	}
	for _, item := range others {
		key := text.Key(name(item))
		if !have[key] {
			have[key] = true
			own = append(own, item)
		}
	}
	return own
}
