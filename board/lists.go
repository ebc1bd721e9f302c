package board

import (
	"kanban/board/argument"
	"maps"
	"slices"
	"strconv"
	"strings"

	"kanban/board/field"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// listEdits add to and remove from a task's lists, and leave their other values alone.
type listEdits struct {
	Add    argument.FieldValues `fields:"add"`
	Remove argument.FieldValues `fields:"remove"`
}

// listedSize is how much of a list a reply names.
const listedSize = 400

// addValues appends what a list does not have yet.
func (in *listEdits) addValues(tx *Tx, t *store.Task) error {
	for _, f := range field.Lists() {
		added, err := readValues(tx, f, in.Add[f.Name], tx.resolve)
		if err != nil {
			return err
		}
		if fresh := f.Without(added, f.Values(t)); fresh != nil {
			f.Set(t, slices.Concat(f.Values(t), fresh))
		}
	}
	return nil
}

// removeValues takes values out of the lists, and tells of those that were not in them. before is the task as the
// caller saw it, by which criteria are numbered.
func (in *listEdits) removeValues(tx *Tx, before, t *store.Task) (absent []string) {
	for _, f := range field.Lists() {
		var missing []string
		for _, typed := range in.Remove[f.Name] {
			meant := valuesMeant(tx, f, before, typed)
			if meant == nil {
				missing = append(missing, typed)
				continue
			}
			f.Set(t, f.Without(f.Values(t), meant))
		}
		if missing != nil {
			has := "it has none"
			if f.Has(before) {
				has = "it has " + valuesText(f, f.Values(before))
			}
			absent = append(absent, "Not in its "+f.Name+", so not removed: "+valuesText(f, missing)+text.Aside(has))
		}
	}
	return absent
}

// valuesMeant gives the values of a task's list that the caller means by some text.
func valuesMeant(tx *Tx, f field.Field, t *store.Task, typed string) []string {
	values := f.Values(t)
	typed = strings.TrimSpace(typed)
	if slices.Contains(values, typed) {
		return []string{typed}
	}
	if f.IsCriteria() {
		if numbered := numberedCriteria(f, t, typed); numbered != nil {
			return numbered
		}
		return slice.Filter(values, func(value string) bool { return text.Same(value, typed) })
	}
	if read, err := readValue(tx, f, typed, tx.resolve); err == nil {
		typed = read
	}
	return slice.Filter(values, func(value string) bool { return f.Key(value) == f.Key(typed) })
}

// numberedCriteria reads numbers such as "2" or "1,3", as show gives them. It gives nil unless all are the field's.
func numberedCriteria(f field.Field, t *store.Task, typed string) []string {
	var texts []string
	for _, word := range store.SplitWords(typed) {
		n, err := strconv.Atoi(strings.TrimPrefix(word, "#"))
		if err != nil || n < 1 || n > len(t.Criteria) || !f.Holds(t.Criteria[n-1]) {
			return nil
		}
		texts = append(texts, t.Criteria[n-1].Text)
	}
	return texts
}

// droppedValues tells of what the lists that were given whole no longer have.
func droppedValues(tx *Tx, in *updateInput, before, after *store.Task) []string {
	var told []string
	for _, f := range field.Lists() {
		// A caller that says what it expects has seen the old values.
		if _, seen := in.Expect[f.Name]; seen || !in.gives(f.Name) {
			continue
		}
		if dropped := f.Without(f.Values(before), f.Values(after)); dropped != nil {
			told = append(told, "Removed from "+f.Name+": "+valuesText(f, dropped)+". "+addAdvice(tx, f))
		}
	}
	return told
}

func addAdvice(tx *Tx, f field.Field) string {
	name := f.EditName(field.Add)
	if tx.out.Flags {
		name = "--" + text.Dashed(f.EditItem(field.Add))
	}
	return name + " adds without replacing."
}

func valuesText(f field.Field, values []string) string {
	if f.IsCriteria() {
		values = slice.Map(values, func(value string) string { return `"` + text.Excerpt(value, valueSize) + `"` })
	}
	return text.Clip(strings.Join(values, ", "), listedSize)
}

// settleSums keeps a checksum for each context file that a task has: the one it had, or else the file's present one.
func settleSums(t *store.Task, present map[string]string) {
	sums := map[string]string{}
	maps.Copy(sums, present)
	maps.Copy(sums, t.ContextSums)
	maps.DeleteFunc(sums, func(entry, _ string) bool { return !slices.Contains(t.Context, entry) })
	t.ContextSums = sums
}

// warnOfLostTicks tells whoever rewords or removes a criterion, by any way in, that its tick has gone with it.
func warnOfLostTicks(tx *Tx, touched []store.Pair) {
	for _, p := range touched {
		if p.Before == nil || p.After == nil || tx.effects.undoes != "" {
			continue
		}
		for _, c := range p.Before.Criteria {
			// An editor can change the text and leave the rest.
			reworded := func(other store.Criterion) bool {
				return other.Done && other.Evidence == c.Evidence && criterionLike(p.Before, other) == nil
			}
			if !c.Done || criterionLike(p.After, c) != nil || slices.ContainsFunc(p.After.Criteria, reworded) {
				continue
			}
			evidence := text.Labelled(", and its evidence: ", text.Excerpt(c.Evidence, valueSize))
			tx.out.Warn("%s lost the tick of %q%s", p.After.ID, text.Excerpt(c.Text, valueSize), evidence)
		}
	}
}
