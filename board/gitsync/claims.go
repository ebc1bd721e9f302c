package gitsync

import (
	"bytes"
	"fmt"
	"time"

	"kanban/board/flow"
	"kanban/store"
)

// justClaimed is how old a claim may be for its agent to be waiting still to hear whether it stands.
const justClaimed = 30 * time.Second

// yieldClaims gives up each claim of ours on a task that a teammate has claimed or finished first. Theirs was
// pushed, and its agent was told that it stands, so no clock may overrule it. After a sync that failed, ours has
// been handed out too.
func yieldClaims(base, ours, theirs store.Copy, afterFailure bool) (_ store.Copy, notices []string) {
	if ours.Tasks == nil || bytes.Equal(base.Tasks, ours.Tasks) {
		return ours, nil
	}
	was, baseErr := base.Board()
	a, ourErr := ours.Board()
	b, theirErr := theirs.Board()
	if baseErr != nil || ourErr != nil || theirErr != nil {
		return ours, nil // The merge deals with it.
	}
	var m merged
	before, d, remote := store.View(was), store.NewDraft(a), store.View(b)
	for _, own := range a.Tasks {
		old, other := before.Get(own.ID), remote.Get(own.ID)
		if old == nil || other == nil || !lostRace(old, own, other) {
			continue
		}
		t := d.Edit(own.ID)
		t.Claim = other.Claim
		t.Status = other.Status
		t.StartCommit = other.StartCommit
		t.Branch = other.Branch
		t.Worktree = other.Worktree
		loser := own.Claim.Holder()
		stillWaiting := !afterFailure && time.Since(store.ParseTime(own.Claim.At)) < justClaimed
		if other.Claim == nil || stillWaiting {
			m.tell("the claim of %s on %s came second, and is given up.", loser, t.ID)
		} else {
			m.ask(d, t.ID, fmt.Sprintf(claimedTwice, other.Claim.Holder(), loser))
		}
	}
	if m.notices != nil {
		ours.Tasks = store.Encode(d.Whole())
	}
	return ours, m.notices
}

// lostRace tells whether we have claimed a task that has meanwhile been taken by another, or finished.
func lostRace(base, ours, theirs *store.Task) bool {
	newHolder := func(t, than *store.Task) bool {
		return t.Claim != nil && (than.Claim == nil || t.Claim.Holder() != than.Claim.Holder())
	}
	claimed := ours.Status == store.InProgress && newHolder(ours, base) && ours.Claim.Kind == store.Claimed
	taken := newHolder(theirs, base) && newHolder(theirs, ours)
	finished := theirs.Status != base.Status && (flow.IsClosed(theirs) || theirs.Status == store.Review)
	return claimed && (taken || finished)
}
