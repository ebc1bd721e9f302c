package board

import (
	"fmt"

	"kanban/board/flow"
	"kanban/board/text"
	"kanban/store"
)

// This file makes every change to a claim. docs/architecture.md draws the states.

// lockedBy gives the live, exclusive claim that someone other than the caller has on a task, or nil.
func lockedBy(tx *Tx, t *store.Task) *store.Claim {
	claim := flow.Holder(t)
	if claim == nil || claim.Kind != store.Claimed || tx.caller.holds(claim) || tx.flow.Stale(claim) {
		return nil
	}
	return claim
}

func errHeld(tx *Tx, t *store.Task) error {
	step := "You may add a note or a non-blocking question, or take another task."
	if !tx.caller.Agent {
		step = "Take it away with " + tx.out.Argument("force", "") + "."
	}
	return conflict("%s is claimed by %s, last active %s. %s", t.ID, t.Claim.Holder(), age(tx, t.Claim.At), step)
}

// claimedByACopy is for an anonymous agent, whose own claim looks like that of any other copy of its client.
func claimedByACopy(tx *Tx, t *store.Task) string {
	const message = "%s was claimed by %s, last active %s. Carry on if that was you; otherwise take another task."
	return fmt.Sprintf(message, t.ID, t.Claim.By, age(tx, t.Claim.At))
}

func errForce() error {
	return forbidden("Only the director may force a claim away. Ask them, or wait until it is stale.")
}

// take puts the caller on a task.
func take(tx *Tx, t *store.Task, kind string) {
	noteWhereabouts(tx, t)
	if t.Claim != nil && heldUnderOtherName(tx, t.Claim) {
		t.Claim.Kind = kind
		t.Claim.At = tx.stamp()
		return
	}
	t.Claim = newClaim(tx, kind)
}

func newClaim(tx *Tx, kind string) *store.Claim {
	claim := &store.Claim{By: tx.caller.who, Kind: kind, At: tx.stamp(), Connection: announce(tx)}
	claim.Person = tx.caller.person
	if tx.caller.unnamedAgent() && !tx.caller.anonymous() {
		claim.Client = tx.caller.Client
	}
	return claim
}

// heldUnderOtherName is true of a live claim that the caller acts for, and that should keep its name. A connection
// takes over from its client's shell, since it can tell when it has ended.
func heldUnderOtherName(tx *Tx, c *store.Claim) bool {
	if !tx.caller.holds(c) || text.Same(c.By, tx.caller.who) || tx.flow.Stale(c) {
		return false
	}
	return c.Connection != "" || tx.caller.Connection == ""
}

// announce gives the caller's connection, having made its end visible if it lives as long as this process.
func announce(tx *Tx) string {
	if tx.caller.Connection != "" && tx.caller.Dir != "" {
		tx.home.Announce(tx.caller.Connection)
	}
	return tx.caller.Connection
}

// warnIfTaken tells a caller that starts on a task of another agent that was on it lately.
func warnIfTaken(tx *Tx, t *store.Task) {
	claim := flow.Holder(t)
	if claim != nil && !tx.caller.holds(claim) && !tx.flow.Stale(claim) {
		tx.out.Warn("%s was on %s %s.", claim.Holder(), t.ID, age(tx, claim.At))
	}
}

// setStatus is a plain move. It records who is on the task, but locks nobody out.
func setStatus(tx *Tx, t *store.Task, status string) {
	if handoff := flow.OpenHandoff(t); handoff != nil && status == store.Done && !tx.caller.Agent {
		handoff.Verdict = store.Accepted
		handoff.DecidedBy = tx.caller.person
		handoff.DecidedAt = tx.stamp()
	}
	claim := flow.Holder(t)
	if status == store.InProgress {
		noteBranch(tx, t)
	}
	if status == store.InProgress && claim == nil {
		noteWhereabouts(tx, t)
	}
	mine := claim != nil && tx.caller.holds(claim)
	claimedAlready := mine && claim.Kind == store.Claimed
	nobodyWorks := status == store.Todo || status == store.Backlog || flow.Closes(status)
	switch {
	case status == store.InProgress && tx.caller.Agent && !claimedAlready:
		warnIfTaken(tx, t)
		take(tx, t, store.Working)
	case status == store.InProgress && t.Status == status && tx.caller.anonymous():
		tx.out.Warn("%s", claimedByACopy(tx, t))
	case status == t.Status:
	case claim == nil || nobodyWorks || tx.caller.Agent && !mine:
		t.Claim = nil
	case status == store.Review:
		claim.Kind = store.Parked
	case claim.Kind != store.Claimed:
		claim.Kind = store.Working
	}
	t.Status = status
}

// startClaim gives a task to the caller alone.
func startClaim(tx *Tx, t *store.Task) {
	if claim := flow.Holder(t); claim != nil && claim.Kind == store.Working {
		warnIfTaken(tx, t)
	}
	take(tx, t, store.Claimed)
	noteBranch(tx, t)
	t.Status = store.InProgress
	tx.effects.door = store.InProgress
}

// parkForAnswer blocks a task. It stays with an agent that is waiting already, or on whose task the director asks.
func parkForAnswer(tx *Tx, t *store.Task) {
	claim := flow.Holder(t)
	waiting := claim != nil && claim.Kind == store.Parked && !tx.flow.Stale(claim)
	if waiting || claim != nil && !tx.caller.Agent {
		claim.Kind = store.Parked
	} else {
		take(tx, t, store.Parked)
	}
	t.Status = store.Blocked
}

// giveBack returns a task to todo, kept for the agent that had it until that one is gone or silent.
func giveBack(tx *Tx, t *store.Task, kind string) {
	claim := flow.Holder(t)
	t.Claim = nil
	if claim != nil && claim.By != flow.Director {
		claim.Kind = kind
		claim.At = tx.stamp()
		t.Claim = claim
	}
	t.Status = store.Todo
	tx.effects.door = store.Todo
}

type releaseInput struct {
	One
	Checkpoint string `json:"checkpoint" help:"where the work stands, for the next agent"`
	Force      bool   `json:"force" help:"take it from an agent that is still at work, as the director's release does anyway"`
	expecting
}

func release(tx *Tx, in *releaseInput) (*store.Task, error) {
	t, err := in.editAsSeen(tx, in.ID)
	if err != nil {
		return nil, err
	}
	claim := flow.Holder(t)
	kept := tx.flow.KeptFor(t)
	switch {
	case in.Force && tx.caller.Agent:
		return nil, errForce()
	case t.Status != store.InProgress && (claim == nil || claim.Kind == store.Parked):
		return nil, conflict("Nobody has claimed %s, which is in %s. Add a note or move it instead.", t.ID, t.Status)
	case tx.caller.Agent && kept != nil && !tx.caller.holds(kept):
		return nil, conflict("%s is kept for %s. Take another task.", t.ID, kept.Holder())
	}
	t.Status = store.Todo
	t.Claim = nil
	tx.effects.door = store.Todo
	addNote(tx, t, text.Labelled("Checkpoint: ", in.Checkpoint))
	tx.out.Say("Released %s", t.ID)
	return t, nil
}
