package board

import (
	"errors"
	"kanban/board/argument"
	"slices"
	"strconv"
	"strings"

	"kanban/board/checkout"
	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/plan"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// readValue says what a value may be, for each kind of field, and gives the spelling that is stored. Arguments and
// filters are read through it, and so is every value that a write has changed, however it was changed.
func readValue(tx *Tx, f field.Field, typed string, resolve func(string) (string, error)) (string, error) {
	trimmed := strings.TrimSpace(typed)
	switch f.Kind {
	case field.Prose:
		return typed, argument.CheckLength(f.Name, typed)
	case field.Note:
		return typed, argument.CheckLength("note", store.ParseNote(typed).Text)
	case field.Amount:
		return field.ReadAmount(f.Name, trimmed)
	case field.Day:
		return field.ReadDay(trimmed, tx.now)
	case field.Moment:
		if store.ParseTime(trimmed).IsZero() {
			return "", invalid("%.60q is not a time. Write %s like 2027-03-01T09:30:00Z.", typed, f.Name)
		}
	case field.Status:
		return readStatus(tx, trimmed)
	case field.Priority:
		return field.ReadPriority(trimmed)
	case field.Type:
		return field.ReadType(trimmed)
	case field.Tag:
		return text.Untagged(trimmed), argument.CheckLength(f.Name, trimmed)
	case field.Task:
		return resolve(trimmed)
	case field.Sprint:
		return plan.ReadSprint(tx.draft.Board, trimmed)
	case field.Milestone:
		return plan.ReadMilestone(tx.draft.Board, trimmed)
	case field.Glob:
		return trimmed, checkout.CheckGlobs(trimmed)
	}
	return trimmed, argument.CheckLength(f.Name, trimmed)
}

func readValues(tx *Tx, f field.Field, typed []string, resolve func(string) (string, error)) ([]string, error) {
	values := make([]string, len(typed))
	errs := make([]error, len(typed))
	for i := range typed {
		values[i], errs[i] = readValue(tx, f, typed[i], resolve)
	}
	return f.Without(values, nil), errors.Join(errs...)
}

// readStatus reads a status in any of its spellings: a built-in one, a column's, or one on the board.
func readStatus(tx *Tx, typed string) (string, error) {
	if status := store.Status(typed); status != "" {
		return status, nil
	}
	columns := tx.flow.Columns(nil).WithAll(tx.draft.Base)
	if i := columns.Index(typed); i >= 0 {
		return columns[i].ID, nil
	}
	names := slice.Map(columns, func(c flow.Column) string { return c.ID })
	guess := store.DidYouMean(typed, names)
	return "", invalid("%.60q is not a status.%s Use one of: %s.", typed, guess, strings.Join(names, ", "))
}

// checkValues refuses a write that has given a task a value which makes no sense, and respells the others.
// Values that the write did not change are left alone, so that a slip in a hand edit stops nothing.
func checkValues(tx *Tx, touched []store.Pair) error {
	for _, p := range touched {
		if p.After == nil {
			continue
		}
		err := checkTaskValues(tx, orBlank(p.Before), p.After)
		if err != nil && len(touched) > 1 {
			return reworded(err, "%s: %v", nameInError(p), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// nameInError names a task so that the caller knows it, who has not yet seen the id of a new one.
func nameInError(p store.Pair) string {
	if p.Before == nil {
		return strconv.Quote(text.Clip(p.After.Title, 40))
	}
	return p.After.ID
}

// orBlank lets a new task be compared with what was there before it.
func orBlank(before *store.Task) *store.Task {
	if before == nil {
		return &store.Task{}
	}
	return before
}

func checkTaskValues(tx *Tx, before, after *store.Task) error {
	var errs []error
	hadTitle := before.Title != "" || before.ID == ""
	if hadTitle && strings.TrimSpace(after.Title) == "" {
		errs = append(errs, invalid("It needs a title."))
	}
	for _, f := range field.All() {
		errs = append(errs, checkField(tx, f, before, after))
	}
	errs = append(errs, checkOrigins(tx, before, tx.draft.Get(after.ID)))
	return errors.Join(errs...)
}

// checkOrigins refuses a task that would be said to come from itself.
func checkOrigins(tx *Tx, before, after *store.Task) error {
	if after.FromTask == after.ID && before.FromTask != after.ID {
		return invalid("%s cannot have been found in itself. Name the task that was being worked on.", after.ID)
	}
	if after.DuplicateOf != before.DuplicateOf && tx.flow.RepeatsItself(after) {
		return invalid("%s would be a duplicate of itself. Name the task that stays.", after.ID)
	}
	return nil
}

func checkField(tx *Tx, f field.Field, before, after *store.Task) error {
	values := f.Values(after)
	var respelled []string
	for _, i := range newAmong(values, f.Values(before)) {
		value, err := readValue(tx, f, values[i], tx.resolve)
		if err == nil && f.Kind == field.Sprint {
			err = plan.CheckJoin(tx.draft, value)
		}
		if err != nil {
			return err
		}
		if f.IsCriteria() && value == "" {
			return invalid("A %s needs a text.", f.Item)
		}
		if value != values[i] {
			if respelled == nil {
				respelled = slices.Clone(values)
			}
			respelled[i] = value
		}
	}
	// A criterion goes by its text, and would lose its tick.
	if respelled != nil && !f.IsCriteria() {
		f.Set(tx.draft.Edit(after.ID), slice.Unique(respelled))
	}
	return nil
}

// newAmong gives the places of the values that are not among the old ones.
func newAmong(values, old []string) []int {
	// A task may have thousands of notes, and a write adds one at the end.
	same := 0
	for same < min(len(values), len(old)) && values[same] == old[same] {
		same++
	}
	var places []int
	for i := same; i < len(values); i++ {
		if !slices.Contains(old[same:], values[i]) {
			places = append(places, i)
		}
	}
	return places
}

// checkRings refuses a ring that this write would close. One made by hand is left for doctor.
func checkRings(tx *Tx, touched []store.Pair) error {
	var roots []*store.Task
	relinked := map[string]bool{}
	for _, p := range touched {
		if p.After != nil && hasNewLinks(orBlank(p.Before), p.After) {
			roots = append(roots, p.After)
			relinked[p.After.ID] = true
		}
		// Whatever waited for a duplicate now waits for its original.
		if p.After != nil && p.After.DuplicateOf != orBlank(p.Before).DuplicateOf {
			original := tx.flow.Original(p.After)
			roots = append(roots, original)
			relinked[original.ID] = true
		}
	}
	for _, ring := range flow.NewGraph(tx.draft).Rings(roots) {
		i := slices.IndexFunc(ring.IDs, func(id string) bool { return relinked[id] })
		if i < 0 {
			continue
		}
		name := func(id string) string { return id + text.Aside(text.Clip(tx.draft.Get(id).Title, 30)) }
		if ring.Parents {
			return invalid("%s would be its own parent. Choose another.", name(ring.IDs[i]))
		}
		return invalid("That would make a cycle, so remove one of its dependencies: %s.", ring.Path(name))
	}
	return nil
}

func hasNewLinks(before, after *store.Task) bool {
	newParent := after.Parent != "" && after.Parent != before.Parent
	newEpic := flow.IsEpic(after) && !flow.IsEpic(before)
	return newParent || newEpic || len(newAmong(after.DependsOn, before.DependsOn)) > 0
}
