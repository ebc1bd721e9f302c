package board

import (
	"cmp"
	"slices"

	"kanban/board/flow"
	"kanban/board/period"
	"kanban/board/slice"
	"kanban/store"
)

// This file works out what happened to each task in a span of time. The board's own dates come first, so that
// work from an import, a sync or an editor counts and undone work does not. The history adds who did it, and
// the starts, stops and removals that leave no date on the board.

// The kinds of happening.
const (
	finishedKind  = "finished"
	droppedKind   = "dropped"
	submittedKind = "submitted"
	askedKind     = "asked"
	leftKind      = "left"
	startedKind   = "started"
	continuedKind = "continued"
	addedKind     = "added"
	removedKind   = "removed"
	learntKind    = "learnt"
)

// happeningKinds are in the order of a digest, which tells of each task only the first that happened to it.
func happeningKinds() []string {
	return []string{
		finishedKind, droppedKind, submittedKind, askedKind, leftKind,
		startedKind, continuedKind, learntKind, addedKind, removedKind,
	}
}

// happening is one thing that became of a task, or a fact that was learnt.
type happening struct {
	Kind    string `json:"kind"`
	Session string `json:"session"`
	ID      string `json:"id"`
	Title   string `json:"title"`
	// Status is the one that the task has now.
	Status string `json:"status,omitempty"`
	At     string `json:"at"`
	By     string `json:"by,omitempty"`
	// Text is the handoff, the reason, the question or the last word. Of a fact it says why it may be stale.
	Text string `json:"text,omitempty"`

	board *Tx
	task  *store.Task
	fact  *fact
}

// happenings lists all that happened on a board in a span.
func happenings(tx *Tx, span period.Span) []happening {
	past := readPast(tx, span)
	var all []happening
	for _, t := range tx.draft.Tasks() {
		logged := past[t.ID]
		delete(past, t.ID)
		if logged == nil && !hasDateFrom(t, span) {
			continue
		}
		for _, h := range storyOf(tx, t, cmp.Or(logged, &taskPast{}), span) {
			h.ID = t.ID
			h.Title = t.Title
			h.Status = t.Status
			h.task = t
			all = append(all, h)
		}
	}
	for _, gone := range past {
		all = append(all, gone.removal)
	}
	for _, f := range currentFacts(tx.draft.Board) {
		all = append(all, happening{Kind: learntKind, ID: f.ID, Title: f.wording(), At: f.At, By: f.By, fact: &f})
	}
	all = slice.Filter(all, func(h happening) bool { return h.Kind != "" && span.Holds(h.At) })
	for i := range all {
		all[i].Session = tx.place.session
		all[i].board = tx
	}
	return all
}

// hasDateFrom rules out the closed work of earlier times, which is most of a board.
func hasDateFrom(t *store.Task, span period.Span) bool {
	lastNote := ""
	if len(t.Notes) > 0 {
		lastNote = store.ParseNote(t.Notes[len(t.Notes)-1]).At
	}
	return !flow.IsClosed(t) || !span.Precedes(max(t.CreatedAt, t.UpdatedAt, t.ClosedAt, lastNote))
}

// storyOf lists what happened to a task. Some of it may lie outside the span.
func storyOf(tx *Tx, t *store.Task, logged *taskPast, span period.Span) []happening {
	word := lastWord(t, span)
	story := []happening{{Kind: addedKind, At: t.CreatedAt, By: cmp.Or(logged.creator, t.CreatedBy)}}
	if flow.IsClosed(t) {
		story = append(story, closing(t, logged))
	}
	for _, h := range t.Handoffs {
		story = append(story, happening{Kind: submittedKind, At: h.At, By: h.Submitter(), Text: h.Summary})
	}
	for _, q := range t.Questions {
		said := q.Text
		if q.Answer != "" {
			said += " → " + q.Answer
		}
		story = append(story, happening{Kind: askedKind, At: q.At, By: store.Signature(q.By, q.Person), Text: said})
	}
	if flow.IsEpic(t) {
		return story
	}

	start := logged.start
	underWay := t.Status == store.InProgress
	if start.At == "" && underWay && !logged.startedLater && logged.creator == "" {
		start = deed{At: t.CreatedAt, By: flow.HolderName(t)}
	}
	story = append(story, happening{Kind: startedKind, At: start.At, By: start.By, Text: word.Text})

	claim := flow.Holder(t)
	switch {
	case underWay && claim != nil && claim.By != flow.Director && tx.flow.Stale(claim):
		story = append(story, happening{Kind: leftKind, At: claim.At, By: claim.Holder(), Text: word.Text})
	case logged.stop.At != "" && logged.stop.At >= logged.start.At:
		story = append(story, happening{Kind: leftKind, At: logged.stop.At, By: logged.stop.By, Text: word.Text})
	}

	if word.At != "" {
		by := cmp.Or(flow.Signature(word), logged.lastWriter)
		story = append(story, happening{Kind: continuedKind, At: word.At, By: by, Text: word.Text})
	} else if underWay && logged.lastWriter == "" && t.UpdatedAt != logged.lastUndo {
		story = append(story, happening{Kind: continuedKind, At: t.UpdatedAt, By: flow.HolderName(t)})
	}
	return story
}

// lastWord is a task's latest note in a span that still holds, or the zero note.
func lastWord(t *store.Task, span period.Span) store.Note {
	for _, note := range slices.Backward(flow.CurrentNotes(t)) {
		if span.Holds(note.At) {
			return note.Note
		}
	}
	return store.Note{}
}

func closing(t *store.Task, logged *taskPast) happening {
	h := happening{Kind: finishedKind, At: flow.ClosedAt(t), By: logged.closing.By, Text: flow.ClosingNote(t)}
	// Without a date of its own, a later change would pass for the day that the work was closed.
	if t.ClosedAt == "" && (logged.closing.At != "" || t.UpdatedAt == logged.lastUndo) {
		h.At = logged.closing.At
	}
	if t.Status == store.Dropped {
		h.Kind = droppedKind
		h.Text = flow.WhyDropped(t)
		return h
	}
	if handoff := flow.LastHandoff(t); handoff != nil && handoff.Verdict != store.Rejected {
		h.By = cmp.Or(handoff.Submitter(), h.By)
		h.Text = handoff.Summary
	}
	return h
}

// headlines keeps of each task the happening that says most, and puts them in a digest's order, newest first.
func headlines(all []happening) []happening {
	kinds := happeningKinds()
	slices.SortFunc(all, func(a, b happening) int {
		byKind := slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind)
		return cmp.Or(byKind, cmp.Compare(b.At, a.At), cmp.Compare(a.ID, b.ID))
	})
	told := map[string]bool{}
	return slice.Filter(all, func(h happening) bool {
		first := !told[h.subject()]
		told[h.subject()] = true
		return first
	})
}

// subject names the task or fact among those of all sessions.
func (h happening) subject() string {
	return h.Session + "/" + h.ID
}
