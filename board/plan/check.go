package plan

import (
	"errors"
	"slices"
	"time"

	"kanban/board/field"
	"kanban/board/text"
	"kanban/store"
)

const maxName = 200

// CheckChanges refuses the names and dates that a write has given to sprints and milestones, if they could not
// work. What was there before is left alone, so that a slip in a hand edit stops nothing.
func CheckChanges(d *store.Draft, now time.Time) error {
	if len(d.Sprints) == 0 && len(d.Milestones) == 0 {
		return nil
	}
	return errors.Join(
		sprints.checkNames(sprintNames(d.Base.Board), sprintNames(d.Board)),
		milestones.checkNames(MilestoneNames(d.Base.Board), MilestoneNames(d.Board)),
		checkDays(d, now),
		checkSprints(d),
	)
}

func (s sort) checkNames(before, after []string) error {
	for _, name := range after {
		was := count(before, name)
		switch {
		case count(after, name) > max(was, 1):
			const message = "There is a %s called %s already. Update it, or choose another name."
			return store.Errorf(store.Conflict, message, s.noun, name)
		case was == 0 && !isName(name):
			const message = "A %s's name is one line of up to %d bytes, other than %q."
			return store.Errorf(store.Invalid, message, s.noun, maxName, Active)
		}
	}
	return nil
}

func isName(name string) bool {
	return name != "" && len(name) <= maxName && name == text.OneLine(name) && !text.Same(name, Active)
}

func count(names []string, name string) int {
	n := 0
	for _, other := range names {
		if text.Same(other, name) {
			n++
		}
	}
	return n
}

// checkDays also gives the new dates the spelling that is stored.
func checkDays(d *store.Draft, now time.Time) error {
	known := map[string]bool{"": true}
	for _, day := range days(d.Base.Board) {
		known[*day] = true
	}
	for _, day := range days(d.Board) {
		if known[*day] {
			continue
		}
		spelled, err := field.ReadDay(*day, now)
		if err != nil {
			return err
		}
		*day = spelled
	}
	return nil
}

func days(b *store.Board) []*string {
	var all []*string
	for i := range b.Sprints {
		all = append(all, &b.Sprints[i].Start, &b.Sprints[i].End)
	}
	for i := range b.Milestones {
		all = append(all, &b.Milestones[i].Due)
	}
	return all
}

func checkSprints(d *store.Draft) error {
	for _, s := range d.Sprints {
		sameState := func(old store.Sprint) bool { return old.State == s.State }
		isState := slices.Contains([]string{"", Planned, Active, Completed}, s.State)
		if !isState && !slices.ContainsFunc(d.Base.Sprints, sameState) {
			const message = "%.60q is not a sprint's state. Use %s, %s or %s."
			return store.Errorf(store.Invalid, message, s.State, Planned, Active, Completed)
		}
		sameDates := func(old store.Sprint) bool { return old.Start == s.Start && old.End == s.End }
		if s.End != "" && s.End < s.Start && !slices.ContainsFunc(d.Base.Sprints, sameDates) {
			const message = "The sprint would end (%s) before it starts (%s). Change one of the dates."
			return store.Errorf(store.Invalid, message, s.End, s.Start)
		}
	}
	running, before := activeSprints(d.Board), activeSprints(d.Base.Board)
	if len(running) > max(len(before), 1) {
		first := append(before, running...)[0]
		return store.Errorf(store.Conflict, "Sprint %s is active, and only one can be. Complete it first.", first.Name)
	}
	return nil
}

// CheckJoin refuses a task to a sprint that was completed before this write.
func CheckJoin(d *store.Draft, sprint string) error {
	completed := func(s store.Sprint) bool { return text.Same(s.Name, sprint) && s.State == Completed }
	if slices.ContainsFunc(d.Base.Sprints, completed) && slices.ContainsFunc(d.Sprints, completed) {
		return store.Errorf(store.Conflict, "Sprint %s is completed. Choose another.", sprint)
	}
	return nil
}
