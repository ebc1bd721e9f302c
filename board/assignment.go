package board

import (
	"cmp"
	"strings"

	"kanban/board/checkout"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// maxEpicGoal keeps an epic's whole plan out of the claim of each of its tasks.
const maxEpicGoal = 1000

// sayAssignment writes all that a first attempt at a task needs, most pressing first.
func sayAssignment(tx *Tx, t *store.Task) {
	out := tx.out
	out.Say("%s %s", t.ID, out.Paint(text.Bold, t.Title))
	if about := text.JoinNonEmpty(", ", tagText(t), particulars(tx, t)); about != "" {
		out.Say("About: %s", about)
	}
	if flow.IsRework(t) {
		out.Section("Changes requested", flow.LastHandoff(t).Feedback)
	}
	brief := briefFor(tx, t)
	// The latest word must not fall off the first page behind a long description or many notes.
	if len(brief)+len(t.Description)+len(strings.Join(t.Notes, "")) > text.PageSize/2 {
		out.Section("Last note", text.Clip(flow.LastNote(t), 1500))
	}
	out.Section("Brief", brief)
	for _, epic := range tx.flow.Epics(t) {
		goal := text.Excerpt(epic.Description, maxEpicGoal)
		out.Block(text.Line("Goal of epic %s (%s): ", epic.ID, text.Excerpt(epic.Title, 80)), goal)
	}
	sayWork(tx, t)
	sayRepository(tx, t)
	checks := slice.Map(tx.draft.Rules.Checks, func(c store.Check) string {
		return c.Run + text.Labelled(" if you change ", strings.Join(c.Paths, ", "))
	})
	out.Section("Run and report on submit", strings.Join(checks, "\n"))
	sayFactsFor(tx, t)
	for _, earlier := range tx.flow.Needs(t) {
		out.Block(text.Line("From %s (%s): ", earlier.ID, text.Clip(earlier.Title, 80)), outcome(earlier))
	}
	if repo := repository(tx); repo != nil {
		sayWhere(tx, &work{Commits: repo.CommitsOf(t)}, "", fewCommits)
	}
	sayRecord(tx, t)
	sayNotes(tx, flow.CurrentNotes(t))
	noteRead(tx, t)
}

// outcome is what a task left for those that come after it.
func outcome(t *store.Task) string {
	if t.Status == store.Dropped {
		return "Dropped" + text.Labelled(": ", flow.WhyDropped(t))
	}
	if last := flow.LastHandoff(t); last != nil && handoffText(*last) != "" {
		return handoffText(*last)
	}
	words, _ := flow.Outcome(t)
	return words
}

// sayRepository tells a claimant where to work, what to leave alone, and what has changed since the task
// was written.
func sayRepository(tx *Tx, t *store.Task) {
	repo := repository(tx)
	rules := tx.draft.Rules
	tx.out.Section("Work from", startingPoint(repo, rules))
	tx.out.Section("Protected", strings.Join(protectedFrom(rules, t), ", "))
	if repo == nil {
		return
	}
	for _, r := range repo.ContextFiles(t) {
		if r.State != checkout.Found {
			tx.out.Say("Warning: %s", r.String())
		}
	}
	for _, r := range citedRules(tx, t) {
		tx.out.Say("%s", r.String())
	}
}

// startingPoint is empty on a board that has no rules about the repository.
func startingPoint(repo *checkout.Checkout, rules store.Rules) string {
	if repo == nil || rules.BaseBranch == "" && len(rules.ProtectedPaths) == 0 {
		return rules.BaseBranch
	}
	base := cmp.Or(rules.BaseBranch, repo.Branch(), "HEAD")
	head, err := repo.Revision(base)
	if err != nil {
		return base + " (not in the repository)"
	}
	return base + " at " + checkout.Short(head)
}
