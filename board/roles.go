package board

import (
	"reflect"
	"slices"
	"strings"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/store"
)

// checkAgent refuses what only the director may do, and holds an agent to the board's rules of flow.
func checkAgent(tx *Tx, touched []store.Pair) error {
	was, is := tx.draft.Base.Board, tx.draft.Board
	if !sameJSON(was.Rules, is.Rules) {
		return askDirector(tx, "change a rule")
	}
	if err := checkAgentsMemory(tx); err != nil {
		return err
	}
	for _, p := range touched {
		if restores(tx, p) {
			continue
		}
		if p.Before == nil && was.Rules.RequireApproval {
			p.After.Status = store.Backlog
			p.After.Claim = nil
		}
		if err := checkAgentsTask(tx, orBlank(p.Before), p.After); err != nil {
			return err
		}
	}
	return checkWIPLimit(tx, touched)
}

// checkAgentsTask gets a blank before for a new task, and a nil after for a removed one.
func checkAgentsTask(tx *Tx, before, after *store.Task) error {
	if lockedBy(tx, before) != nil && disturbsHolder(tx, before, after) {
		return errHeld(tx, before)
	}
	if after == nil {
		return nil
	}
	for _, check := range []func(*Tx, *store.Task, *store.Task) error{
		checkDirectorsWord,
		checkNothingTakenAway,
		checkApproval,
		checkReview,
	} {
		if err := check(tx, before, after); err != nil {
			return err
		}
	}
	return nil
}

// checkDirectorsWord keeps an agent from speaking for the director.
func checkDirectorsWord(tx *Tx, before, after *store.Task) error {
	var changed []string
	for _, f := range field.All() {
		if f.DirectorOnly && !slices.Equal(f.Values(before), f.Values(after)) {
			changed = append(changed, f.Name)
		}
	}
	if changed != nil {
		return askDirector(tx, "change a task's "+strings.Join(changed, " or "))
	}
	if !slices.Equal(rulings(before), rulings(after)) {
		return askDirector(tx, "answer a question, give a verdict, or tick a prerequisite or a [director] criterion")
	}
	return nil
}

// rulings lists everything on a task that only the director can have said.
func rulings(t *store.Task) []string {
	var said []string
	for _, q := range t.Questions {
		if !flow.IsOpen(q) {
			said = append(said, q.ID+q.AnsweredAt+q.Answer)
		}
	}
	for _, h := range t.Handoffs {
		if h.Verdict != "" || h.Feedback != "" {
			said = append(said, h.ID+h.Verdict+h.Feedback)
		}
	}
	for _, c := range t.Criteria {
		if c.Done && flow.DirectorsOwn(c) {
			said = append(said, c.Text)
		}
	}
	return said
}

// checkNothingTakenAway keeps an agent from erasing the record, or what holds it back.
func checkNothingTakenAway(tx *Tx, before, after *store.Task) error {
	if tx.effects.undoes != "" {
		return nil // it takes away only what this agent added
	}
	recordKept := keeps(before.Notes, after.Notes) &&
		keeps(before.Questions, after.Questions) &&
		keeps(before.Handoffs, after.Handoffs)
	if !recordKept {
		return askDirector(tx, "change or remove a note, a question or a handoff")
	}
	takenFromPerson := tx.flow.IsPerson(before.Assignee) && !tx.flow.ForHuman(after)
	if (before.Human && !after.Human) || takenFromPerson {
		return askDirector(tx, "give a human's task to an agent")
	}
	rules := tx.draft.Base.Rules
	for _, c := range before.Criteria {
		guarded := flow.DirectorsOwn(c) || rules.RequireReview
		if guarded && criterionLike(after, c) == nil {
			return askDirector(tx, "remove a prerequisite or this criterion")
		}
	}
	// An epic is finished by its tasks, with no claim and no review.
	changesSort := before.ID != "" && flow.IsEpic(before) != flow.IsEpic(after)
	if changesSort && (rules.RequireReview || rules.WIPLimit > 0) {
		return askDirector(tx, "turn a task into an epic, or the reverse, on this board")
	}
	return nil
}

// keeps tells whether every item of a list is still there, unchanged.
func keeps[T any](before, after []T) bool {
	onlyGrew := len(after) >= len(before) && reflect.DeepEqual(before, after[:len(before)])
	if len(before) == 0 || onlyGrew {
		return true
	}
	kept := map[string]bool{}
	for _, item := range after {
		kept[string(store.Compact(item))] = true
	}
	return !slices.ContainsFunc(before, func(item T) bool { return !kept[string(store.Compact(item))] })
}

// checkApproval holds an agent to requireApproval.
func checkApproval(tx *Tx, before, after *store.Task) error {
	// What the director dropped may be a task that was never approved.
	unapproved := before.Status == store.Backlog || before.Status == store.Dropped
	if tx.draft.Base.Rules.RequireApproval && unapproved && after.Status != before.Status && tx.effects.undoes == "" {
		return askDirector(tx, "take a task out of "+before.Status+" (requireApproval)")
	}
	return nil
}

// checkReview holds an agent to requireReview.
func checkReview(tx *Tx, before, after *store.Task) error {
	if !tx.draft.Base.Rules.RequireReview {
		return nil
	}
	if after.Status != before.Status {
		if way := properWay(tx, after); way != "" && tx.effects.door != after.Status {
			const message = "This board requires review, so an agent cannot simply move %s to %s. %s"
			return forbidden(message, after.ID, after.Status, way)
		}
		judged := before.Status == store.Review || before.Status == store.Done && !before.NoReview
		if judged && tx.effects.undoes == "" {
			return askDirector(tx, "take a task out of "+before.Status+" (requireReview)")
		}
	}
	submitsOrTicks := tx.effects.door == store.Review || !slices.Equal(flow.Ticks(before), flow.Ticks(after))
	if submitsOrTicks && !mayFinish(tx, before) {
		const message = "This board requires review, so only the holder of %s may tick its criteria or submit it. " +
			"Claim it with %s."
		return forbidden(message, after.ID, tx.out.Call("next"))
	}
	return nil
}

// properWay says how a reviewed board's task reaches the status that it has, or is empty if any way will do.
func properWay(tx *Tx, t *store.Task) string {
	switch {
	case t.Status == store.InProgress:
		return "Claim it with " + tx.out.Call("next") + "."
	case t.Status == store.Review:
		return "Hand it over with " + tx.out.Call("submit") + "."
	case t.Status == store.Done && !t.NoReview:
		return "Hand it over with " + tx.out.Call("submit") + ", and the director will accept it."
	}
	return ""
}

// mayFinish is true of a task's holder. A stale claim is anyone's to finish.
func mayFinish(tx *Tx, t *store.Task) bool {
	claim := flow.Holder(t)
	if claim == nil {
		return false
	}
	// Asking a question gives no hold on a task.
	onlyAsked := t.Status != store.Review && (claim.Kind == store.Parked || claim.Kind == store.Answered)
	return tx.caller.holds(claim) && !onlyAsked || tx.flow.Abandoned(t)
}

func checkWIPLimit(tx *Tx, touched []store.Pair) error {
	limit := tx.draft.Base.Rules.WIPLimit
	if limit <= 0 || flow.InProgress(tx.draft) <= limit {
		return nil
	}
	if slices.ContainsFunc(touched, func(p store.Pair) bool { return startsNewWork(tx, orBlank(p.Before), p.After) }) {
		const message = "The limit of %d in progress is reached (wipLimit). " +
			"Finish or release a task first, or ask the director."
		return conflict(message, limit)
	}
	return nil
}

func startsNewWork(tx *Tx, before, after *store.Task) bool {
	inProgress := func(t *store.Task) bool { return t != nil && t.Status == store.InProgress && flow.IsWork(t) }
	// A task that comes back to the agent that had it is not new work.
	claim := flow.Holder(before)
	resumed := claim != nil && flow.Returned(claim) && tx.caller.holds(claim)
	return inProgress(after) && !inProgress(before) && !resumed
}
