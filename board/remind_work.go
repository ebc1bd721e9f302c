package board

import (
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/heard"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// A hook is a process of its own, without the connection by which the board knows an agent. This file tells which
// work is that agent's all the same.

// atWork is true of a task that an agent has in progress.
func atWork(t *store.Task) bool {
	claim := flow.Holder(t)
	return t.Status == store.InProgress && claim != nil && claim.By != flow.Director
}

func isConnected(tx *Tx, c *store.Claim) bool {
	return c.Connection != "" && !tx.connectionEnded(c.Connection)
}

// liveClaims does not ask how long a holder has been silent: one that edits files need not touch the board.
func liveClaims(tx *Tx) map[string]string {
	claims := map[string]string{}
	for _, t := range slice.Filter(tx.draft.Having(flow.HeldFacet()), atWork) {
		if !tx.connectionEnded(t.Claim.Connection) {
			claims[t.ID] = t.Claim.By
		}
	}
	return claims
}

// takenByAnother is true of a task that another conversation was seen to take, unless that one's connection has ended.
func takenByAnother(tx *Tx, id string, c *store.Claim) bool {
	own := id == tx.attention.taken || tx.caller.is(c)
	return !own && slices.Contains(tx.attention.takenByOthers, id) && !tx.connectionEnded(c.Connection)
}

// taskInHand gives the id of the task that the agent was seen to take, or else of the only one that can be its own.
// It is empty if there is none, or several.
func taskInHand(tx *Tx) string {
	own, _ := ownWork(tx)
	inHand := func(t *store.Task) bool { return atWork(t) && !takenByAnother(tx, t.ID, t.Claim) }
	ids := flow.IDs(slice.Filter(own, inHand))
	switch {
	case slices.Contains(ids, tx.attention.taken):
		return tx.attention.taken
	case len(ids) == 1:
		return ids[0]
	}
	return ""
}

// hookMark is a mark that may be that of a hook's agent. Only if that is sure may the hook use its news up.
type hookMark struct {
	*heard.Mark
	sure bool
}

func hookMarks(tx *Tx) []hookMark {
	inHand := taskInHand(tx)
	var marks []hookMark
	for _, mark := range ownMarks(tx, tx.draft, callerWhereabouts(tx)) {
		// A live connection may be another copy of the client, and will ask for itself.
		mayBeAnothers := isConnected(tx, &mark.Agent) || takenByAnother(tx, mark.Task, &mark.Agent)
		sure := mark.Task == tx.attention.taken || tx.caller.is(&mark.Agent) || !mayBeAnothers
		if sure || mark.Task == inHand {
			marks = append(marks, hookMark{Mark: mark, sure: sure})
		}
	}
	if inHand == "" || slices.ContainsFunc(marks, func(m hookMark) bool { return m.Task == inHand }) {
		return marks
	}
	// The agent gave a name with its calls, which its hook does not know.
	claim := tx.draft.Get(inHand).Claim
	mark := &heard.Mark{Task: inHand, Agent: *claim}
	for _, kept := range marksOf(tx).All() {
		if kept.Task == inHand && text.Same(kept.Agent.By, claim.By) {
			mark = kept
		}
	}
	return append(marks, hookMark{Mark: mark, sure: inHand == tx.attention.taken})
}

// newsReminders gives what others have done to the agent's tasks. It is one item, and the first, which a hook
// always has room for.
func newsReminders(tx *Tx) []Reminder {
	const mostTokens = 110
	marks := hookMarks(tx)
	var news []string
	key := ""
	for _, mark := range marks {
		if told := newsOf(tx, mark.Mark, tx.draft.Get(mark.Task)); told != nil {
			news = append(news, told...)
			key += mark.At
		}
	}
	if news == nil {
		return nil
	}
	news = slice.Unique(news) // a connection that ended may have left a mark on the same task
	whole := strings.Join(news, "\n  ")
	item := Reminder{Key: store.Sum([]byte(key + whole)), Text: whole}
	if text.Tokens(whole) > mostTokens {
		// The latest word goes first. All of it stays news for the agent's next call.
		slices.Reverse(news)
		latest := text.ClipTokens(strings.Join(news, "\n  "), mostTokens)
		item.Text = latest + " " + tx.out.Call("show") + " has the rest."
		return []Reminder{item}
	}
	for _, mark := range marks {
		if mark.sure {
			catchUp(tx, mark.Mark, tx.draft.Get(mark.Task))
		}
	}
	return []Reminder{item}
}

// skipBriefedNews spares an agent the news that its briefing has just quoted.
func skipBriefedNews(tx *Tx, briefing string) {
	unquoted := func(news string) bool {
		// A line of news reads "News on ID: director noted: the text".
		_, told, _ := strings.Cut(news, ": ")
		_, said, hasText := strings.Cut(told, ": ")
		return !hasText || !quotes(briefing, said)
	}
	for _, mark := range hookMarks(tx) {
		t := tx.draft.Get(mark.Task)
		if mark.sure && tx.attention.briefed[mark.Task] && !slices.ContainsFunc(newsOf(tx, mark.Mark, t), unquoted) {
			catchUp(tx, mark.Mark, t)
		}
	}
}
