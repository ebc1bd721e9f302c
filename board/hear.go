package board

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"kanban/board/flow"
	"kanban/board/heard"
	"kanban/board/text"
	"kanban/store"
)

// A working agent hears what others have done to its task, once, with its next reply. This file keeps track of what
// it knows, and news.go words it.

// attention holds the ids of the tasks that a call has dealt with.
type attention struct {
	// read are those that its reply shows whole, and briefed those that it shows as the caller's own.
	read    map[string]bool
	briefed map[string]bool
	wroteOn map[string]bool
	// taken is the one that a hook saw its agent take, and takenByOthers are those that it saw other agents take.
	taken         string
	takenByOthers []string
}

func newAttention() *attention {
	return &attention{read: map[string]bool{}, briefed: map[string]bool{}, wroteOn: map[string]bool{}}
}

// noteRead spares a task its news, if the reply so far has shown all of it.
func noteRead(tx *Tx, t *store.Task) {
	if !tx.out.Paged || tx.out.Len() <= text.PageSize {
		tx.attention.read[t.ID] = true
	}
}

// withNews adds the news to an error, since it may be the cause: the task may be gone.
func withNews(tx *Tx, err error) error {
	if tx.op.Is(Unheard) || callsForRetry(err) {
		return err
	}
	clear(tx.attention.read)
	news := hear(tx)
	if news == nil {
		return err
	}
	return reworded(err, "%v %s", err, strings.Join(news, " "))
}

func marksOf(tx *Tx) heard.Marks {
	return heard.Of(tx.home, cmp.Or(tx.draft.ID, tx.place.session))
}

// hear gives the news on the caller's tasks, and notes that it now knows them as the call leaves them.
func hear(tx *Tx) []string {
	if !tx.caller.Agent || tx.caller.Unseen || tx.draft == nil {
		return nil
	}
	before := tx.draft.Base
	after := before
	if tx.effects.saved {
		after = tx.draft
	}
	here := callerWhereabouts(tx)
	var news []string
	for _, mark := range ownMarks(tx, after, here) {
		if !tx.attention.read[mark.Task] {
			news = append(news, newsOf(tx, mark, before.Get(mark.Task))...)
		}
		catchUp(tx, mark, after.Get(mark.Task))
	}
	if tx.overtaken() {
		return nil // It stays news for the next call.
	}
	return news
}

// catchUp notes that an agent knows its task as it is now. t is nil if the task is gone.
func catchUp(tx *Tx, mark *heard.Mark, t *store.Task) {
	if tx.overtaken() {
		return
	}
	if t == nil || !stillOn(tx, mark, t) {
		marksOf(tx).Drop(mark)
		return
	}
	newlyBriefed := tx.attention.briefed[t.ID] && !mark.Briefed
	if mark.Know(t) || newlyBriefed {
		mark.Briefed = mark.Briefed || newlyBriefed
		mark.At = tx.stamp()
		marksOf(tx).Keep(mark)
	}
}

// ownMarks gives the caller's marks, and a blank one for each task that it is on without having one.
func ownMarks(tx *Tx, board *store.Draft, here whereabouts) []*heard.Mark {
	marks := slices.DeleteFunc(marksOf(tx).All(), func(m *heard.Mark) bool { return !hears(tx, m, here) })
	tasks := board.Having(flow.HeldFacet())
	for _, p := range board.Touched() {
		if p.After != nil {
			tasks = append(tasks, p.After)
		}
	}
	for _, t := range tasks {
		if slices.ContainsFunc(marks, func(m *heard.Mark) bool { return m.Task == t.ID }) {
			continue
		}
		blank := &heard.Mark{Task: t.ID, Worktree: t.Worktree}
		claim := flow.Holder(t)
		if claim != nil {
			blank.Agent = *claim
		}
		if claim != nil && hears(tx, blank, here) {
			marks = append(marks, blank)
		} else if worksWithoutClaim(tx, t) {
			marks = append(marks, &heard.Mark{Task: t.ID, Agent: *newClaim(tx, store.Working), Worktree: here.worktree})
		}
	}
	return marks
}

// worksWithoutClaim is true when this call has written on work in progress that nobody else is on.
func worksWithoutClaim(tx *Tx, t *store.Task) bool {
	if !tx.effects.saved || t.Status != store.InProgress || t.UpdatedAt != tx.stamp() {
		return false
	}
	claim := flow.Holder(t)
	return claim == nil || tx.flow.Stale(claim)
}

// hears tells whether a mark is the caller's.
func hears(tx *Tx, m *heard.Mark, here whereabouts) bool {
	agent := &m.Agent
	if tx.caller.is(agent) {
		return true
	}
	if m.Worktree != "" && here.worktree != "" && m.Worktree != here.worktree {
		return false
	}
	// A connection that has ended is carried on by the next one of its client.
	carriedOn := agent.Client != "" && agent.Client == tx.caller.Client && tx.connectionEnded(agent.Connection)
	if carriedOn && tx.caller.unnamedAgent() {
		return true
	}
	// A connection acts for the names given on it, but should not take their news while they may call themselves.
	ofSubagent := agent.Client == "" && !tx.attention.wroteOn[m.Task]
	return tx.caller.holds(agent) && !ofSubagent
}

// stillOn is false once a task is closed, given back or taken over.
func stillOn(tx *Tx, m *heard.Mark, t *store.Task) bool {
	claim := flow.Holder(t)
	if claim != nil && !tx.caller.isTeammate(claim.Person) &&
		(text.Same(claim.By, m.Agent.By) || tx.caller.holds(claim)) {
		return true
	}
	unheld := claim == nil || tx.flow.Stale(claim)
	return unheld && t.Status == store.InProgress
}

// plainlyHolds is true of a task in progress that the caller is at work on, though it may have forgotten so.
// Unnamed subagents share their parent's connection and each want a task of their own, so a claim alone does not
// say that. A note or a question on the task does, or a briefing that showed it as the caller's, or some minutes of work.
func plainlyHolds(tx *Tx, t *store.Task) bool {
	const settledIn = 5 * time.Minute
	claim := flow.Holder(t)
	if claim == nil || t.Status != store.InProgress {
		return false
	}
	if tx.caller.Name != "" {
		return tx.caller.is(claim)
	}
	here := callerWhereabouts(tx)
	if !hears(tx, &heard.Mark{Task: t.ID, Agent: *claim, Worktree: t.Worktree}, here) {
		return false
	}
	briefed := slices.ContainsFunc(marksOf(tx).All(), func(m *heard.Mark) bool {
		return m.Task == t.ID && m.Briefed && hears(tx, m, here)
	})
	if briefed || !tx.caller.holds(claim) {
		return briefed
	}
	noted := slices.ContainsFunc(t.Notes, func(note string) bool { return store.ParseNote(note).By == claim.By })
	asked := slices.ContainsFunc(t.Questions, func(q store.Question) bool { return q.By == claim.By })
	return noted || asked || tx.now.Sub(store.ParseTime(claim.At)) > settledIn
}
