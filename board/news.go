package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/heard"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

const (
	// newsSize is how much of one note or value is told, and mostNews how many of them for one task.
	newsSize = 600
	mostNews = 5
)

// newsOf tells what others have done to a task since its agent's mark. t is nil if the task is gone.
func newsOf(tx *Tx, mark *heard.Mark, t *store.Task) []string {
	if t == nil {
		return newsOfRemoval(tx, mark)
	}
	fields, notes := mark.Since(t)
	if mark.Fields == nil {
		// Without a mark, the agent's last write is all that there is to go by.
		fields = nil
		notes = slice.Filter(notes, func(note store.Note) bool { return note.At > mark.Agent.At })
	}
	var told []string
	if !acceptedWithoutWord(t) {
		told = newsOfFields(tx, mark, t, fields)
	}
	if claim := flow.Holder(t); claim != nil && mark.Fields != nil && !stillOn(tx, mark, t) && !tx.caller.holds(claim) {
		told = append(told, claim.Holder()+" has it now")
	}
	for _, note := range notes {
		if by := cmp.Or(note.By, flow.Director); !isSelf(tx, mark, by) || tx.caller.isTeammate(note.Person) {
			told = append(told, store.Signature(by, note.Person)+" noted: "+newsExcerpt(tx, t, note.Text))
		}
	}
	news := slice.Map(slice.Last(told, mostNews), func(item string) string {
		return string(text.Line("News on %s: %s", t.ID, item))
	})
	if earlier := len(told) - mostNews; earlier > 0 {
		all := tx.out.Call("show", tx.out.Positional("id", t.ID))
		news = append(news, string(text.Line("%s has %d more that you have not seen.", all, earlier)))
	}
	return news
}

func newsOfRemoval(tx *Tx, mark *heard.Mark) []string {
	if mark.Fields == nil {
		return nil // This very call made it.
	}
	by := changedBy(tx, mark, "")
	if by == "" {
		return nil
	}
	return []string{string(text.Line("News on %s: %s took it off this board. Stop work on it.", mark.Task, by))}
}

// acceptedWithoutWord is true of work that simply passed its review, which its agent need not hear of.
func acceptedWithoutWord(t *store.Task) bool {
	last := flow.LastHandoff(t)
	return t.Status == store.Done && last != nil && last.Verdict == store.Accepted && last.Feedback == ""
}

func newsOfFields(tx *Tx, mark *heard.Mark, t *store.Task, fields []field.Field) []string {
	var told []string
	moved := slices.ContainsFunc(fields, func(f field.Field) bool { return f.Kind == field.Status })
	for _, f := range fields {
		if moved && saysWhyDropped(f, t) {
			continue
		}
		by := changedBy(tx, mark, f.Name)
		if what := fieldNews(f, t); by != "" && what != "" {
			told = append(told, by+" "+newsExcerpt(tx, t, what))
		}
	}
	return told
}

func saysWhyDropped(f field.Field, t *store.Task) bool {
	return f.Of(t) == &t.DropReason || f.Of(t) == &t.DuplicateOf
}

// newsExcerpt says where the rest is, since news is told only once.
func newsExcerpt(tx *Tx, t *store.Task, said string) string {
	excerpt := text.Excerpt(said, newsSize)
	if len(said) <= newsSize || !strings.HasSuffix(excerpt, "…") {
		return excerpt
	}
	// Room is left for this and for the line's lead, since a notice has a bound of its own.
	const shortened = 480
	return text.Excerpt(said, shortened) + text.Aside("the rest: "+tx.out.Call("show", tx.out.Positional("id", t.ID)))
}

// isSelf is true of the names under which the agent of a mark writes.
func isSelf(tx *Tx, mark *heard.Mark, by string) bool {
	return text.Among([]string{tx.caller.who, mark.Agent.By, mark.Agent.Client}, by)
}

// changedBy names who last changed a field of a task, or with no field the task itself. It is empty if that was the
// task's own agent, in a shell or on another connection.
func changedBy(tx *Tx, mark *heard.Mark, name string) string {
	const mostEntries = 200
	const unlogged = "a hand edit"
	looked := 0
	for entry := range tx.home.Activity(tx.place.session, store.HistoryFilter{Task: mark.Task}) {
		looked++
		changed := slices.ContainsFunc(entry.Changes, func(c store.Change) bool {
			return c.Task == mark.Task && c.Field == name && (name != "" || c.New == nil)
		})
		own := isSelf(tx, mark, entry.By) && !tx.caller.isTeammate(entry.Person)
		switch {
		case entry.ID == tx.out.entry:
		case changed && own && entry.At > mark.At:
			return ""
		case changed && !own:
			return store.Signature(entry.By, entry.Person)
		case changed || looked > mostEntries:
			return unlogged
		}
	}
	return unlogged
}

// fieldNews says what a field is now, after the name of whoever changed it.
func fieldNews(f field.Field, t *store.Task) string {
	switch value := f.Of(t).(type) {
	case *[]store.Question:
		return questionNews(*value)
	case *[]store.Handoff:
		last := flow.LastHandoff(t)
		if last == nil || last.Verdict == "" {
			return "changed its handoffs"
		}
		return last.Verdict + " it" + text.Labelled(": ", last.Feedback)
	case *[]store.Attachment:
		names := slice.Map(*value, func(a store.Attachment) string { return a.Name })
		return "changed its attachments to: " + cmp.Or(strings.Join(names, ", "), "none")
	case *[]store.Criterion:
		return "changed its criteria. Open now: " + cmp.Or(strings.Join(openCriteria(t), "; "), "none")
	}
	switch {
	case t.Status == store.Dropped && (f.Kind == field.Status || saysWhyDropped(f, t)):
		return "dropped it, so stop work on it" + text.Labelled(": ", flow.WhyDropped(t))
	case f.Kind == field.Status:
		return "moved it to " + t.Status
	case !f.Has(t):
		return "cleared its " + f.Name
	}
	return fmt.Sprintf("changed its %s to: %s", f.Name, strings.Join(f.Values(t), ", "))
}

// questionNews tells of the question that was answered or asked last.
func questionNews(questions []store.Question) string {
	if len(questions) == 0 {
		return "cleared its questions"
	}
	last := slices.MaxFunc(questions, func(a, b store.Question) int {
		return cmp.Compare(max(a.At, a.AnsweredAt), max(b.At, b.AnsweredAt))
	})
	if flow.IsOpen(last) {
		return "asked: " + last.Text
	}
	return "answered " + text.Excerpt(last.Text, newsSize/6) + " → " + last.Answer
}

// openCriteria lists those that are not ticked, each with its number.
func openCriteria(t *store.Task) []string {
	var open []string
	for i, c := range t.Criteria {
		if !c.Done {
			open = append(open, fmt.Sprintf("%d. %s", i+1, c.Text))
		}
	}
	return open
}
