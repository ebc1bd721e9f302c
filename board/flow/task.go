// Package flow answers questions about tasks, and changes nothing: which are ready, deferred or finished, who holds
// one, what it waits for, and which column it is in. This file has what follows from one task alone, Graph what
// follows from the other tasks, and Board what also depends on the time and the settings.
package flow

import (
	"slices"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// Epic is the type of a task that only groups others.
const Epic = "epic"

// IsEpic is true of a task that is never a card and never handed out.
func IsEpic(t *store.Task) bool {
	return t.Type == Epic
}

// IsWork is true of every task but an epic.
func IsWork(t *store.Task) bool {
	return !IsEpic(t)
}

// IsClosed is true of work that is over: done, or dropped.
func IsClosed(t *store.Task) bool {
	return Closes(t.Status)
}

// Closes is true of the statuses of closed work.
func Closes(status string) bool {
	return status == store.Done || status == store.Dropped
}

// ClosedAt is when closed work was closed. Work that was closed by hand, or elsewhere, has only its last change to
// go by.
func ClosedAt(t *store.Task) string {
	if t.ClosedAt == "" || t.UpdatedAt != "" && t.UpdatedAt < t.ClosedAt {
		return t.UpdatedAt
	}
	return t.ClosedAt
}

// IDs lists the ids of tasks.
func IDs(tasks []*store.Task) []string {
	return slice.Map(tasks, func(t *store.Task) string { return t.ID })
}

// InProgress counts the work that is in progress.
func InProgress(d *store.Draft) int {
	return len(d.Places(WorkFacet(), func(status string) bool { return status == store.InProgress }))
}

// Holder gives a task's claim, unless a status set by hand has overtaken it.
func Holder(t *store.Task) *store.Claim {
	if t.Claim == nil || IsClosed(t) || t.Status == store.Backlog {
		return nil
	}
	if Returned(t.Claim) != (t.Status == store.Todo) {
		return nil
	}
	return t.Claim
}

// HolderName names a task's Holder, or is empty.
func HolderName(t *store.Task) string {
	if claim := Holder(t); claim != nil {
		return claim.By
	}
	return ""
}

// Returned is true of the claim on a task that waits in todo for the agent that had it.
func Returned(c *store.Claim) bool {
	return c.Kind == store.Rework || c.Kind == store.Answered
}

// IsOpen is true of a question that waits for its answer.
func IsOpen(q store.Question) bool {
	return q.AnsweredAt == "" && q.Answer == ""
}

// BlockingQuestion gives the oldest open question that parks a task, or nil.
func BlockingQuestion(t *store.Task) *store.Question {
	for i, q := range t.Questions {
		if IsOpen(q) && !q.NonBlocking {
			return &t.Questions[i]
		}
	}
	return nil
}

// LastHandoff gives a task's latest round of review, or nil.
func LastHandoff(t *store.Task) *store.Handoff {
	if len(t.Handoffs) == 0 {
		return nil
	}
	return &t.Handoffs[len(t.Handoffs)-1]
}

// OpenHandoff gives the handoff that waits for a verdict, or nil.
func OpenHandoff(t *store.Task) *store.Handoff {
	last := LastHandoff(t)
	if last == nil || last.Verdict != "" || t.Status != store.Review {
		return nil
	}
	return last
}

// IsRework is true from a rejection until the task is submitted again.
func IsRework(t *store.Task) bool {
	last := LastHandoff(t)
	return last != nil && last.Verdict == store.Rejected && !IsClosed(t) && t.Status != store.Review
}

// DirectorsOwn is true of the criteria that agents cannot tick.
func DirectorsOwn(c store.Criterion) bool {
	const mark = "[director]"
	start := c.Text[:min(len(c.Text), len(mark))]
	return c.Prerequisite || text.Same(start, mark)
}

func lacksPrerequisite(t *store.Task) bool {
	return slices.ContainsFunc(t.Criteria, func(c store.Criterion) bool { return c.Prerequisite && !c.Done })
}

// Ticks lists the texts of the criteria that are ticked.
func Ticks(t *store.Task) []string {
	var ticked []string
	for _, c := range t.Criteria {
		if c.Done {
			ticked = append(ticked, c.Text)
		}
	}
	return ticked
}
