package board

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// An agent that has lost its context may have lost its name and its connection too. This file tells which work is
// the caller's own from what is left.

// ownership says why a task counts as the caller's. The later ones are surer.
type ownership int

const (
	notOwn ownership = iota
	byBranch
	byWorktree
	byWorktreeAndBranch
	byName
)

// whereabouts is where the caller works.
type whereabouts struct {
	worktree string
	branch   string
}

func callerWhereabouts(tx *Tx) whereabouts {
	top := ""
	switch own := tx.place.project; {
	case own == nil:
	case tx.caller.Elsewhere != nil:
		top = tx.caller.Elsewhere.Top
	case own.Repo != nil:
		top = own.Repo.Top
	default:
		top = own.Dir
	}
	if top == "" {
		return whereabouts{}
	}
	// The sum tells two checkouts of one name apart, without putting a machine's path on the board.
	worktree := filepath.Base(top) + "#" + store.Sum([]byte(top))[:6]
	return whereabouts{worktree: worktree, branch: callerBranch(tx)}
}

// worktreeName is the name of the folder in which a task was last worked on, or is empty.
func worktreeName(t *store.Task) string {
	return t.Worktree[:max(0, strings.LastIndexByte(t.Worktree, '#'))]
}

// noteWhereabouts records that the caller works on a task, and where.
func noteWhereabouts(tx *Tx, t *store.Task) {
	if here := callerWhereabouts(tx); here.worktree != "" {
		t.Worktree = here.worktree
		t.Branch = here.branch
	}
}

func ownershipOf(tx *Tx, t *store.Task, here whereabouts) ownership {
	claim := flow.Holder(t)
	// Teammates use the same branches, and in containers the same paths.
	if claim != nil && tx.caller.isTeammate(claim.Person) {
		return notOwn
	}
	if claim != nil && (tx.caller.is(claim) || t.ID == tx.attention.taken) {
		return byName
	}
	// A conversation that crashed never says that it ended, but its connection does.
	if claim != nil && slices.Contains(tx.attention.takenByOthers, t.ID) && isConnected(tx, claim) {
		return notOwn
	}
	if claim != nil && tx.caller.cannotBe(claim) && !tx.flow.Stale(claim) {
		return notOwn
	}
	sameWorktree := here.worktree != "" && t.Worktree == here.worktree
	sameBranch := here.branch != "" && t.Branch == here.branch
	// Work that was started by hand, or by the first release, has only the branches of its notes.
	notedHere := t.Branch == "" && here.branch != "" && slices.Contains(t.Branches, here.branch)
	elsewhereNow := claim != nil && t.Worktree != "" && !sameWorktree && !tx.flow.Stale(claim)
	switch {
	case sameWorktree && t.Branch == here.branch:
		return byWorktreeAndBranch
	case sameWorktree:
		return byWorktree
	case (sameBranch || notedHere) && !elsewhereNow:
		return byBranch
	}
	return notOwn
}

// is tells whether a claim is the caller's for certain. All the unnamed shells of a client have one name.
func (i identity) is(c *store.Claim) bool {
	return text.Same(c.By, i.who) && !i.isTeammate(c.Person) && (!i.unnamedAgent() || i.Connection != "")
}

// cannotBe tells whether a claim is plainly another agent's.
func (i identity) cannotBe(c *store.Claim) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	return i.Name != "" || differ(i.Connection, c.Connection) || differ(i.Client, c.Client)
}

// ownWork lists the started work that is most surely the caller's, the most pressing first, and says how that is known.
func ownWork(tx *Tx) ([]*store.Task, ownership) {
	here := callerWhereabouts(tx)
	var tasks []*store.Task
	surest := byBranch
	for _, t := range tx.draft.Having(store.Flag("may-be-own", mayBeOwn)) {
		how := ownershipOf(tx, t, here)
		if how < surest || how < byName && tx.flow.Untouched(t) && !isLatest(tx, t) {
			continue
		}
		if how > surest {
			tasks = nil
			surest = how
		}
		tasks = append(tasks, t)
	}
	slices.SortStableFunc(tasks, func(a, b *store.Task) int {
		return cmp.Or(cmp.Compare(pressing(a), pressing(b)), cmp.Compare(b.UpdatedAt, a.UpdatedAt))
	})
	return tasks, surest
}

// mayBeOwn is true of started work that has anything by which ownershipOf could know it.
func mayBeOwn(t *store.Task) bool {
	placed := t.Worktree != "" || t.Branch != "" || len(t.Branches) > 0
	return pressing(t) >= 0 && (t.Claim != nil || placed)
}

// pressing puts started work in the order that its agent should turn to it. It is below zero for any other task.
func pressing(t *store.Task) int {
	switch {
	case flow.IsEpic(t):
		return -1
	case t.Status == store.InProgress:
		return 0
	case t.Status == store.Todo && flow.Holder(t) != nil:
		return 1
	case t.Status == store.Blocked:
		return 2
	}
	return -1
}

// isLatest is true if nothing has happened on the board since a task was left, however long ago that was.
func isLatest(tx *Tx, t *store.Task) bool {
	return !tx.draft.Any(flow.UpdatedFacet(), func(updated string) bool { return updated > t.UpdatedAt })
}

// heldBy lists the caller's own tasks that it has in progress under its own claim.
func heldBy(tx *Tx) []*store.Task {
	tasks, _ := ownWork(tx)
	return slice.Filter(tasks, func(t *store.Task) bool {
		claim := flow.Holder(t)
		return t.Status == store.InProgress && claim != nil && tx.caller.holds(claim)
	})
}
