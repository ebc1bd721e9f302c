package board

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/text"
	"kanban/store"
)

type dropInput struct {
	One
	Reason      string `json:"reason" help:"why it was given up, so that nobody tries it again"`
	DuplicateOf string `json:"duplicateOf" help:"the id of the task that it repeats, for which others then wait"`
	expecting
}

func drop(tx *Tx, in *dropInput) (*store.Task, error) {
	if in.Reason == "" && in.DuplicateOf == "" {
		return nil, invalid("reason is missing or empty: say why it was given up, so that nobody tries it again.")
	}
	t, err := in.editAsSeen(tx, in.ID)
	if err != nil {
		return nil, err
	}
	if in.DuplicateOf != "" {
		t.DuplicateOf, err = tx.resolve(in.DuplicateOf)
		if err != nil {
			return nil, err
		}
	}
	setStatus(tx, t, store.Dropped)
	t.DropReason = strings.TrimSpace(in.Reason)
	noteEarlierReason(tx, t)
	tx.out.Say("Dropped %s%s", t.ID, text.Labelled(" as a duplicate of ", t.DuplicateOf))
	sayFreed(tx, t)
	return t, nil
}

// keepDropReason gives a task that was moved to dropped the reason that came with the move: a note, or a status
// spelled like wontfix.
func keepDropReason(tx *Tx, t *store.Task, typedStatus, note string) {
	if t.Status == store.Dropped {
		reason := text.JoinNonEmpty(": ", store.DropReason(typedStatus), strings.TrimSpace(note))
		t.DropReason = cmp.Or(reason, t.DropReason)
		noteEarlierReason(tx, t)
	}
}

// noteEarlierReason keeps why a task had been dropped once it is taken up again or given another reason, since a
// dead end stays worth knowing.
func noteEarlierReason(tx *Tx, t *store.Task) {
	before := tx.draft.Base.Get(t.ID)
	if before == nil || before.Status != store.Dropped {
		return
	}
	reason := before.DropReason
	saysNothing := reason == "" || store.DropReason(reason) != ""
	stillSaid := t.Status == store.Dropped && strings.Contains(t.DropReason, reason)
	noted := slices.ContainsFunc(t.Notes, func(note string) bool { return store.ParseNote(note).Text == reason })
	if saysNothing || stillSaid || noted {
		return
	}
	note := store.Note{At: tx.stamp(), By: tx.caller.author(), Text: "It had been dropped: " + reason}
	// A note that comes with this change stays the last word.
	t.Notes = slices.Insert(t.Notes, min(len(before.Notes), len(t.Notes)), note.String())
}

// keepDuplicatesReason gives the duplicates of tasks that are being removed a reason in place of their link.
func keepDuplicatesReason(d *store.Draft, removed []*store.Task) {
	for _, original := range removed {
		for _, t := range d.Having(linksFacet()) {
			if t.DuplicateOf == original.ID && t.Status == store.Dropped {
				reason := "duplicate of the removed " + original.ID + text.Aside(
					text.Excerpt(original.Title, titleSize),
				)
				d.Edit(t.ID).DropReason = text.JoinNonEmpty(": ", reason, t.DropReason)
			}
		}
	}
}

// settleClosing dates the work that a write closed, whichever way it did, and says what that leaves open.
// Work that is taken up again loses what said that it was closed.
func settleClosing(tx *Tx) {
	// These bring their own dates and reasons.
	if tx.op.Is(KeepsDates) || tx.effects.undoes != "" {
		return
	}
	tx.use(tx.draft)
	for _, p := range tx.draft.Touched() {
		if p.After == nil {
			continue
		}
		if p.After.Status == orBlank(p.Before).Status {
			keepClosingDate(tx, p)
			continue
		}
		t := tx.draft.Edit(p.After.ID)
		t.ClosedAt = ""
		if t.Status != store.Dropped {
			noteEarlierReason(tx, t)
			t.DropReason = ""
			t.DuplicateOf = ""
		}
		if flow.IsClosed(t) {
			t.ClosedAt = tx.stamp()
			warnOfLooseEnds(tx, t)
		}
	}
}

// keepClosingDate is for closed work that has only its last change to tell when it was closed, which this change
// would make today.
func keepClosingDate(tx *Tx, p store.Pair) {
	undated := p.Before != nil && flow.IsClosed(p.After) && p.After.ClosedAt == ""
	if undated && !bytes.Equal(store.Compact(p.Before), store.Compact(p.After)) {
		tx.draft.Edit(p.After.ID).ClosedAt = p.Before.UpdatedAt
	}
}

func warnOfLooseEnds(tx *Tx, closed *store.Task) {
	if flow.IsEpic(closed) {
		if open := tx.flow.OpenWork(closed); open > 0 {
			tx.out.Warn("The epic %s still has %s.", closed.ID, text.Count(open, "open task"))
		}
	}
	// A submit has warned already, and a verdict is given with the criteria in view.
	reviewed := tx.effects.door == store.Review || tx.effects.door == store.Done
	if closed.Status == store.Done && !reviewed {
		for _, warning := range untickedWarnings(closed) {
			tx.out.Warn("Warning on %s: %s", closed.ID, warning)
		}
	}
	if closed.Status == store.Dropped {
		warnOfStranded(tx, closed)
	}
}

func warnOfStranded(tx *Tx, dropped *store.Task) {
	var waiting []string
	for _, t := range tx.draft.Having(flow.MayWaitFacet()) {
		if flow.IsWork(t) && tx.flow.Stranded(t) == dropped {
			waiting = append(waiting, t.ID)
		}
	}
	if waiting != nil {
		ids := text.ClipWords(strings.Join(waiting, " "), 200)
		tx.out.Warn("This leaves %s waiting for the director, in the inbox: %s", text.Count(len(waiting), "task"), ids)
	}
}
