package board

import (
	"bytes"

	"kanban/board/flow"
	"kanban/board/secret"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/project"
)

// This file has what differs on a board that is shared with a team, where each person is a director.

// personOn gives the name of the person whom the caller is or works for. It is empty unless the board is shared.
func personOn(tx *Tx, b *store.Board) string {
	if !b.Shared {
		return ""
	}
	if tx.config.Director != "" {
		return store.PersonName(tx.config.Director, "")
	}
	// Git may know them by another name in each project.
	checkout := tx.place.project
	if checkout == nil || checkout.Repo == nil {
		checkout = project.Open(tx.home).Checkout(tx.place.session)
	}
	if checkout == nil {
		return ""
	}
	return store.PersonName("", checkout.Person)
}

// isTeammate tells whether a name on a record is that of a person other than the caller's.
func (i identity) isTeammate(person string) bool {
	return i.person != "" && person != "" && !text.Same(person, i.person) && !text.Among(i.ownNames, person)
}

// namesPerson is true of a name among the board's people, and of the caller's, which this write will put there.
func namesPerson(tx *Tx, name string) bool {
	return tx.flow.IsPerson(name) || (tx.caller.person != "" && text.Same(name, tx.caller.person))
}

// enrol puts the caller's person among a shared board's people, if the name is new there.
func enrol(tx *Tx) {
	name := tx.caller.person
	if name != "" && !text.Among(tx.draft.People, name) {
		_ = tx.home.AddOwnName(tx.draft.ID, name) // It matters only after another change of name.
	}
	tx.draft.AddPerson(name)
}

// checkUndoer refuses to take back a teammate's change. One from before the board was shared has only its machine.
func checkUndoer(tx *Tx, entry *store.Entry) error {
	const step = "Ask them, or make the opposite change."
	if tx.caller.isTeammate(entry.Person) {
		return forbidden("%s is a change by %s, and undo takes back only your own. %s", entry.ID, entry.Person, step)
	}
	elsewhere := entry.From.Machine != "" && entry.From.Machine != origin(tx).Machine
	if tx.draft.Shared && entry.Person == "" && elsewhere {
		return forbidden("%s was made on another machine, and may be a teammate's. %s", entry.ID, step)
	}
	return nil
}

// addressee gives the person for whom an item of the inbox waits, or "" if anyone may deal with it: the one whom
// the task is assigned to, or else the one whose agent is waiting.
func addressee(tx *Tx, t *store.Task, item inboxItem) string {
	claim := flow.Holder(t)
	ofAgent := func(by, person string) string {
		if by == flow.Director {
			return "" // A person asks the others.
		}
		if person == "" && claim != nil && claim.By == by {
			return claim.Person // It asked before the board was shared.
		}
		return person
	}
	switch {
	case tx.flow.IsPerson(t.Assignee):
		return t.Assignee
	case item.Question != nil:
		return ofAgent(item.Question.By, item.Question.Person)
	case item.Handoff != nil:
		return ofAgent(item.Handoff.By, item.Handoff.Person)
	case claim != nil && !tx.flow.Abandoned(t):
		return claim.Person
	}
	return ""
}

// warnOfSecrets tells the writer at once, while redact can still keep the text on this machine.
func warnOfSecrets(tx *Tx, entry *store.Entry) {
	if entry == nil || !tx.draft.Shared {
		return
	}
	var before, after []byte
	for _, c := range entry.Changes {
		before = append(before, c.Old...)
		after = append(append(after, c.New...), c.Added...)
	}
	for _, p := range tx.draft.Touched() {
		for _, a := range orBlank(p.After).Attachments {
			if bytes.Contains(after, []byte(a.ID)) && !bytes.Contains(before, []byte(a.ID)) {
				data, _ := tx.home.ReadAttachment(tx.place.session, a.ID) // One that is not here is not sent.
				after = append(after, data...)
			}
		}
	}
	found := secret.New(before, after)
	if len(found) == 0 {
		return
	}
	step := tx.out.Call("redact") + " erases it"
	if tx.caller.Agent {
		step = "tell the director"
	}
	const message = "That looks like %s, and this board is shared. If it is one, %s; nothing is sent until a person syncs."
	tx.out.Warn(message, found[0], step)
}

// claimAmongTeam takes a task, and tells the team before it tells the caller. Whoever pushes first has the task.
func claimAmongTeam(tx *Tx, in *nextInput) (*store.Task, error) {
	const tries = 3
	exchange := tx.service.AroundClaim
	if exchange == nil {
		return chooseAndTake(tx, in)
	}
	for try := 1; ; try++ {
		unheard := exchange(tx.place.session, false)
		t, err := chooseAndTake(tx, in)
		if err != nil || !tx.draft.Shared {
			return t, err
		}
		if unheard == nil {
			unheard = exchange(tx.place.session, true)
		}
		lost := lostClaim(tx, t)
		switch {
		case lost == "" && unheard != nil:
			const message = "The team has not heard of this claim, and may take the task too. %s"
			tx.out.Warn(message, text.Excerpt(unheard.Error(), 300))
			return t, nil
		case lost == "":
			return t, nil
		case in.ID != "" || try == tries:
			return nil, conflict("%s Do not start on it; take another task.", lost)
		}
		tx.out.Warn("%s You get the next task instead.", lost)
	}
}

// lostClaim says who was quicker, if a sync has just taken a claim away.
func lostClaim(tx *Tx, claimed *store.Task) string {
	now, err := tx.home.Task(tx.place.session, claimed.ID)
	switch {
	case err != nil || !claimed.Is(now):
		return ""
	case now.Claim == nil:
		return string(text.Line("%s went to %s a moment earlier.", now.ID, now.Status))
	case now.Claim.Holder() != claimed.Claim.Holder():
		return string(text.Line("%s claimed %s a moment earlier.", now.Claim.Holder(), now.ID))
	}
	return ""
}
