package board

import (
	"bytes"
	"errors"
	"kanban/board/argument"
	"slices"
	"strings"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

// Filter narrows a listing. A task must pass every part that is given.
type Filter struct {
	Fields   argument.FieldValues `fields:"filter"`
	Tag      string               `json:"tag" help:"only tasks with this tag, or with all of several" commas:"yes"`
	Query    string               `json:"query" help:"words that must all appear, in any field or note"`
	Assignee string               `json:"assignee" help:"only tasks assigned to, or claimed by, this name"`
	Open     bool                 `json:"open" help:"only tasks that are not finished or dropped, as the status open does"`
	Ready    bool                 `json:"ready" help:"only tasks that could be handed out now"`
	Overdue  bool                 `json:"overdue" help:"only open tasks past their due date"`
	Human    bool                 `json:"human" help:"only tasks for a human"`
}

// openStatus stands in a filter for every status of work that is not over.
const openStatus = "open"

// taskTest tells whether a task is wanted.
type taskTest func(*store.Task) bool

// test turns the filter into a test for one session's tasks.
func (f *Filter) test(tx *Tx) (taskTest, error) {
	s, err := f.sieve(tx)
	return func(t *store.Task) bool {
		return s.status(t.Status) && (s.tags == nil || s.tags(t.Tags)) && s.passesRest(t)
	}, err
}

// sieve is a filter for one session. Its status and tags need no task to be decoded, and are most often all of it.
type sieve struct {
	status func(string) bool
	// tags may be nil.
	tags func([]string) bool
	rest []taskTest
}

func (s sieve) passesRest(t *store.Task) bool {
	return !slices.ContainsFunc(s.rest, func(passes taskTest) bool { return !passes(t) })
}

// places lists the places of the tasks that pass.
func (s sieve) places(d *store.Draft) []int {
	verdicts := map[string]bool{}
	places := d.Places(flow.StatusFacet(), func(status string) bool {
		passes, known := verdicts[status]
		if !known {
			passes = s.status(status)
			verdicts[status] = passes
		}
		return passes
	})
	if s.tags != nil {
		tags := tagsAt(d)
		places = slice.Filter(places, func(place int) bool { return s.tags(tags(place)) })
	}
	if len(s.rest) == 0 {
		return places
	}
	return keepPlaces(d, places, s.passesRest)
}

// keepPlaces narrows some places to those whose tasks pass a test.
func keepPlaces(d *store.Draft, places []int, passes taskTest) []int {
	d.TasksAt(places) // This decodes them on every core.
	return slice.Filter(places, func(place int) bool { return passes(d.At(place)) })
}

func (f *Filter) sieve(tx *Tx) (sieve, error) {
	status, statusErr := f.statusTest(tx)
	tests, err := fieldTests(tx, f.Fields)
	var tags func([]string) bool
	if f.Tag != "" {
		tags = tagged(f.Tag)
	}
	byDirector := flow.IsDirector(tx.config, f.Assignee) && !tx.flow.IsPerson(f.Assignee)
	if f.Human || byDirector {
		tests = append(tests, tx.flow.ForHuman)
	}
	if f.Assignee != "" && !byDirector {
		tests = append(tests, func(t *store.Task) bool {
			return hasName([]string{t.Assignee, flow.HolderName(t)}, f.Assignee)
		})
	}
	if f.Ready {
		tests = append(tests, tx.flow.Ready)
	}
	if f.Overdue {
		tests = append(tests, tx.flow.Overdue)
	}
	if f.Query != "" {
		tests = append(tests, mentions(f.Query))
	}
	return sieve{status: status, tags: tags, rest: tests}, errors.Join(statusErr, err)
}

func (f *Filter) statusTest(tx *Tx) (func(string) bool, error) {
	statusField, _ := field.Named("status")
	given := f.Fields[statusField.Name]
	wanted, err := readValues(tx, statusField, given, tx.resolve)
	anyOpen := text.Among(given, openStatus)
	return func(status string) bool {
		closed := flow.Closes(status)
		if closed && f.Open {
			return false
		}
		if f.Ready && status != store.Todo {
			return false
		}
		return given == nil || anyOpen && !closed || text.Among(wanted, status)
	}, err
}

func fieldTests(tx *Tx, given argument.FieldValues) ([]taskTest, error) {
	var tests []taskTest
	var errs []error
	for _, f := range field.All() {
		if given[f.Name] == nil || f.Kind == field.Status {
			continue
		}
		wanted, err := readValues(tx, f, given[f.Name], tx.resolve)
		errs = append(errs, err)
		tests = append(tests, func(t *store.Task) bool {
			return slices.ContainsFunc(countsAs(tx, f, t), func(value string) bool { return text.Among(wanted, value) })
		})
	}
	return tests, errors.Join(errs...)
}

// countsAs gives the values by which a task passes a field's filter.
func countsAs(tx *Tx, f field.Field, t *store.Task) []string {
	switch {
	case f.Kind == field.Milestone:
		return []string{tx.flow.Milestone(t)}
	case f.Name == "parent":
		return flow.IDs(tx.flow.Ancestors(t))
	case f.Kind == field.Priority:
		return []string{store.Priorities[t.Rank()]}
	case f.Kind == field.Flag && !f.Has(t):
		return []string{"false"}
	case !f.Has(t):
		return []string{f.Default}
	}
	return f.Values(t)
}

// hasName tells whether a list has a name or, if that ends in *, one that starts with the rest.
func hasName(names []string, wanted string) bool {
	start, isStart := strings.CutSuffix(wanted, "*")
	if text.Among(names, wanted) {
		return true
	}
	return isStart && slices.ContainsFunc(names, func(name string) bool {
		return name != "" && strings.HasPrefix(recall.Fold(name), recall.Fold(start))
	})
}

// mentions makes a test for each word of a query being somewhere in a task.
func mentions(query string) taskTest {
	words := bytes.Fields(recall.AppendFold(nil, query))
	searched := slice.Filter(field.All(), func(f field.Field) bool { return f.Searched })
	var folded []byte
	add := func(texts []string) {
		for _, part := range texts {
			folded = append(recall.AppendFold(folded, part), ' ')
		}
	}
	return func(t *store.Task) bool {
		folded = folded[:0]
		for _, f := range searched {
			add(f.Values(t))
		}
		add(passages(t))
		return !slices.ContainsFunc(words, func(word []byte) bool { return !bytes.Contains(folded, word) })
	}
}

// passages lists a task's texts besides its title and description.
func passages(t *store.Task) []string {
	texts := slice.Map(t.Notes, func(note string) string { return store.ParseNote(note).Text })
	if t.DropReason != "" {
		texts = append(texts, t.DropReason)
	}
	for _, c := range t.Criteria {
		texts = append(texts, text.JoinNonEmpty(" ", c.Text, c.Evidence))
	}
	for _, q := range t.Questions {
		texts = append(texts, text.JoinNonEmpty(" → ", q.Text, q.Answer))
	}
	for _, h := range t.Handoffs {
		texts = append(texts, text.JoinNonEmpty("\n", h.Summary, h.Feedback, h.Branch, strings.Join(h.Files, " ")))
	}
	return texts
}

// matches are the tasks of one session that pass a filter.
type matches struct {
	board  *Tx
	places []int
}

func (m matches) tasks() []*store.Task { return m.board.draft.TasksAt(m.places) }

// search applies a filter to the caller's session or, with all, to every session.
func search(tx *Tx, f *Filter, all bool) ([]matches, error) {
	boards, err := tx.boards(all)
	if err != nil {
		return nil, err
	}
	var found []matches
	var refusals []error
	for _, b := range boards {
		wanted, err := f.sieve(b)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		found = append(found, matches{board: b, places: wanted.places(b.draft)})
	}
	// Of many sessions, only some will know a given sprint or column.
	if found == nil && refusals != nil {
		return nil, refusals[0]
	}
	return found, nil
}
