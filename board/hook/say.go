package hook

import (
	"errors"
	"slices"
	"strings"
	"time"

	"kanban/board"
	"kanban/board/conversation"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall/gate"
	"kanban/store"
)

// The headings say where the text comes from, so that it is read as background and not as orders.
const (
	briefingHeading = "From the kanban task board:"
	relevantHeading = "Possibly relevant, from the kanban task board:"
)

const (
	// budget is how many tokens may be added unasked to a prompt, or to a file's use.
	budget = 150
	// sameEvent is how close two starts are when a user's and a project's settings both run the hook.
	sameEvent = 10 * time.Second
	maxSaid   = 1000 // keys
)

func (t *turn) start() string {
	moment := &board.Moment{At: board.AtStart}
	t.addTasks(moment, t.live())
	r, err := t.ask(moment)
	switch {
	case errors.Is(err, errNoBoard):
		return ""
	case err != nil:
		return "The kanban task board is unavailable. " + err.Error()
	}
	if t.Joined && r.Traces && !r.Off {
		r.Briefing = text.JoinNonEmpty("\n", r.Briefing, t.ownTrace())
	}
	if conversation.HasTrace(r.Briefing) {
		if trace := conversation.LastTrace(t.Home, t.board, t.place()); trace != nil {
			t.traceAt = trace.At
		}
	}
	_ = conversation.Expire(t.Home) // the next start tries again
	return t.brief(r)
}

func (t *turn) startSubagent() string {
	if t.Silent {
		return ""
	}
	r, err := t.ask(&board.Moment{At: board.AtSubagent})
	if err != nil {
		return ""
	}
	return t.brief(r)
}

// brief gives a briefing, unless another hook has just done so for the same event.
func (t *turn) brief(r *board.Reminders) string {
	sum := store.Sum(store.Compact([]any{t.Compacted, r.Briefing}))
	repeated := false
	t.update(func(_ *conversation.Conversation, agent *conversation.Agent) {
		repeated = agent.Briefing == sum && t.now.Sub(agent.BriefedAt) < sameEvent
		if t.Compacted {
			agent.Said = nil
		}
		agent.Revision = ""
		remember(agent, r.Covered...)
		agent.Briefing = sum
		agent.BriefedAt = t.now
		agent.Unbriefed = false
	})
	if repeated {
		return ""
	}
	return text.Labelled(briefingHeading+"\n", r.Briefing)
}

func remember(agent *conversation.Agent, keys ...string) {
	agent.Said = slice.Last(slice.Unique(append(agent.Said, keys...)), maxSaid)
}

// owedBriefing makes up for the start that some clients do not report after a compaction.
func (t *turn) owedBriefing() string {
	if t.Silent || !conversation.Read(t.Home, t.Conversation).Agent(t.Subagent).Unbriefed {
		return ""
	}
	if t.Subagent != "" {
		return t.startSubagent()
	}
	return t.start()
}

func (t *turn) prompt() string {
	// A subagent's prompt is its parent's, who has heard what bears on it.
	if t.Subagent != "" {
		return ""
	}
	briefing := t.owedBriefing()
	moment := &board.Moment{At: board.AtPrompt, Prompt: gate.Essence(t.Text)}
	moment.Revision = conversation.Read(t.Home, t.Conversation).Agent("").Revision
	t.addTasks(moment, t.live())
	r, err := t.ask(moment)
	if err != nil {
		return briefing
	}
	var notes string
	t.update(func(_ *conversation.Conversation, agent *conversation.Agent) {
		notes = sayNew(agent, r.Items, 0)
		agent.Revision = r.Revision
	})
	return text.JoinNonEmpty("\n", briefing, notes)
}

// sayNew gives the items that the agent has not heard, as many as fit, and then as many details as fit.
// What is left out is said at the next chance.
func sayNew(agent *conversation.Agent, items []board.Reminder, more int) string {
	const (
		bullet       = "- "
		detailIndent = "\n  "
		countTokens  = 8 // for the line that says how many are left out
	)
	room := budget - text.Tokens(relevantHeading)
	fresh := slice.Filter(items, func(item board.Reminder) bool { return !slices.Contains(agent.Said, item.Key) })
	var lines []string
	for i, item := range fresh {
		cost := text.Tokens(bullet+item.Text) + 1
		reserve := min(len(fresh)+more-1-i, 1) * countTokens
		if i > 0 && cost+reserve > room {
			break
		}
		room -= cost
		lines = append(lines, bullet+item.Text)
		remember(agent, item.Key)
	}
	left := len(fresh) + more - len(lines)
	room -= min(left, 1) * countTokens
	for i := range lines {
		detail := text.Labelled(detailIndent, fresh[i].Detail)
		if cost := text.Tokens(detail); cost <= room {
			room -= cost
			lines[i] += detail
		}
	}
	if left > 0 {
		lines = append(lines, "Left out: "+text.Count(left, "more note")+".")
	}
	return text.Labelled(relevantHeading+"\n", strings.Join(lines, "\n"))
}

func (t *turn) compact() {
	if !t.known() {
		return
	}
	t.update(func(c *conversation.Conversation, agent *conversation.Agent) {
		// Claude Code reports the start that follows a compaction before the compaction itself.
		justBriefed := t.StartFollows && agent.Briefing != "" && t.now.Sub(agent.BriefedAt) < sameEvent
		if !justBriefed {
			agent.Said = nil
			agent.Briefing = ""
			agent.Unbriefed = !t.StartFollows
		}
		if t.Subagent == "" && t.Text != "" && c.Trace.Shown {
			c.Trace.SetEnding(withoutTags(t.Text))
			c.Trace.At = t.now
		}
	})
}

// withoutTags takes off the markup that Claude Code's model puts around its summary.
func withoutTags(summary string) string {
	if _, inner, found := strings.Cut(summary, "<summary>"); found {
		summary, _, _ = strings.Cut(inner, "</summary>")
	}
	return summary
}
