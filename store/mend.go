package store

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"kanban/store/internal/rawjson"
)

// Mend gives a task from outside the spellings that we write, and reports whether it had others.
// What it cannot read stays as typed, for doctor to report.
func (t *Task) Mend() (changed bool) {
	set := func(field *string, value string) {
		if value != "" && value != *field {
			*field = value
			changed = true
		}
	}
	set(&t.ID, strings.TrimSpace(t.ID))
	set(&t.DropReason, cmp.Or(t.DropReason, DropReason(t.Status)))
	set(&t.Status, cmp.Or(Status(t.Status), strings.TrimSpace(t.Status), Todo))
	set(&t.Priority, Priority(t.Priority))
	set(&t.Type, strings.ToLower(t.Type))
	set(&t.Source, cmp.Or(t.Source, "manual"))
	set(&t.CreatedAt, asStamp(t.CreatedAt))
	set(&t.ClosedAt, asStamp(t.ClosedAt))
	set(&t.UpdatedAt, asStamp(t.UpdatedAt))
	set(&t.Due, DayIn(t.Due, time.Local))
	set(&t.Defer, DayIn(t.Defer, time.Local))
	if t.Tags == nil {
		t.Tags = Words{}
		changed = true
	}
	for _, list := range []*Words{&t.Tags, &t.DependsOn, (*Words)(&t.Notes)} {
		if slices.Contains(*list, "") {
			*list = slices.DeleteFunc(*list, func(item string) bool { return item == "" })
			changed = true
		}
	}
	return changed
}

// asStamp spells a time as we write it, or gives "" if it cannot be read.
func asStamp(text string) string {
	if isStamp(text) {
		return text
	}
	if at := ParseTime(text); !at.IsZero() {
		return Stamp(at)
	}
	return ""
}

func (b *Board) mend() {
	b.Version = max(b.Version, 1)
	// CWIM's top-level updatedAt would make every git merge conflict.
	if b.Extra != nil {
		b.Extra = rawjson.Members(b.Extra).With("updatedAt", nil).Value()
		if string(b.Extra) == "{}" {
			b.Extra = nil
		}
	}
	taken := map[string]bool{}
	mendFacts(b.Decisions, DecisionPrefix, taken)
	mendFacts(b.Facts, FactPrefix, taken)
}

// mendFacts gives a derived id to each fact that has none, or that was copied with another's.
func mendFacts(facts []Fact, prefix string, taken map[string]bool) {
	for i := range facts {
		f := &facts[i]
		if f.ID == "" {
			f.ID = DerivedID(prefix, f.Text)
		}
		for attempt := i; taken[f.ID]; attempt++ {
			f.ID = DerivedID(prefix, f.Text+"\n"+strconv.Itoa(attempt))
		}
		taken[f.ID] = true
	}
}

// mendIDs gives a derived id to each task that has none or repeats an earlier one, and reports
// whether that replaced an id that someone typed.
func (b *Board) mendIDs() (replaced bool) {
	taken := make(map[string]bool, len(b.Tasks))
	var needy []int
	for i, t := range b.Tasks {
		if t.ID == "" || taken[t.ID] {
			needy = append(needy, i)
		}
		taken[t.ID] = true
	}
	b.mendDependencies(taken)
	lastBySeed := map[string]string{} // so that many equal tasks do not each walk the whole chain of ids
	for _, i := range needy {
		t := *b.Tasks[i]
		replaced = replaced || t.ID != ""
		seed := t.ID + "\n" + t.Title
		t.ID = nextDerivedID(seed, lastBySeed[seed], taken)
		t.verbatim = false
		taken[t.ID] = true
		lastBySeed[seed] = t.ID
		b.Tasks[i] = &t
	}
	return replaced
}

// nextDerivedID follows a seed's chain of ids, from the last one given out to the first that is free.
func nextDerivedID(seed, last string, taken map[string]bool) string {
	for {
		id := DerivedID(TaskPrefix, seed+last)
		if !taken[id] {
			return id
		}
		last = id + string(rune(len(taken))) // A chain of hashes alone may loop.
	}
}

// mendDependencies reads dependencies that were typed as on the command line: in any case, and without tf-.
func (b *Board) mendDependencies(ids map[string]bool) {
	for i, t := range b.Tasks {
		b.Tasks[i] = withMendedDependencies(t, func(id string) bool { return ids[id] })
	}
}

// mendDependencies does before a write what the next reading of the whole file would do, once the task that a typed
// dependency stands for has arrived. A task that is decoded alone could not know.
func (d *Draft) mendDependencies() {
	if !slices.ContainsFunc(d.added, func(t *Task) bool { return isTyped(t) || d.Base.Index(t.ID) < 0 }) {
		return
	}
	for _, t := range d.Having(Flag("typed-dependency", isTyped)) {
		if mended := withMendedDependencies(t, func(id string) bool { return d.Index(id) >= 0 }); mended != t {
			d.Put(mended)
		}
	}
}

// isTyped tells whether any of a task's dependencies is not spelled as our ids are.
func isTyped(t *Task) bool {
	return slices.ContainsFunc(t.DependsOn, func(id string) bool { return id != asOurID(id) })
}

func asOurID(typed string) string {
	lower := strings.ToLower(typed)
	if strings.HasPrefix(lower, TaskPrefix) {
		return lower
	}
	return TaskPrefix + lower
}

// withMendedDependencies gives a copy of a task, or the task itself if there is nothing to mend.
func withMendedDependencies(t *Task, exists func(id string) bool) *Task {
	for i, typed := range t.DependsOn {
		if !exists(typed) && exists(asOurID(typed)) {
			t = t.Clone()
			t.DependsOn[i] = asOurID(typed)
		}
	}
	return t
}
