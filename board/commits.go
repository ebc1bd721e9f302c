package board

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"kanban/board/checkout"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// fewCommits is how many a claim or the inbox lists, and manyCommits how many show does.
const (
	fewCommits  = 3
	manyCommits = 20
)

// work is where a task's changes to the code are.
type work struct {
	Branch   string `json:"branch,omitempty"`
	Worktree string `json:"worktree,omitempty"`
	// Commits are those whose messages cite the task, newest first.
	Commits []checkout.Commit `json:"commits,omitempty"`
}

// workOf gives nil if nothing is known.
func workOf(tx *Tx, t *store.Task) *work {
	w := &work{Branch: t.Branch, Worktree: worktreeName(t)}
	if handoff := flow.OpenHandoff(t); handoff != nil {
		w.Branch = cmp.Or(handoff.Branch, w.Branch)
	}
	if repo := repository(tx); repo != nil {
		w.Commits = repo.CommitsOf(t)
		if len(w.Commits) > 0 && !flow.IsClosed(t) {
			w.followCommits(repo)
		}
	}
	if w.Branch == "" && w.Commits == nil {
		return nil
	}
	return w
}

// followCommits goes by git where the board's record is out of date: an agent may have branched after its claim.
func (w *work) followCommits(repo *checkout.Checkout) {
	branches := repo.BranchesWith(w.Commits[0].Hash)
	if len(branches) > 0 && !slices.Contains(branches, w.Branch) {
		w.Branch = branches[0]
		if here := repo.Branch(); slices.Contains(branches, here) {
			w.Branch = here
		}
		w.Worktree = ""
	}
	if folder := repo.WorktreeOf(w.Branch); folder != "" {
		w.Worktree = filepath.Base(folder)
	}
}

// place names the branch and the worktree.
func (w *work) place() string {
	if w == nil {
		return ""
	}
	return text.JoinNonEmpty(", ", text.Labelled("branch ", w.Branch), text.Labelled("worktree ", w.Worktree))
}

// sayWhere writes where a task's work is, with up to most of its commits, after an indent.
func sayWhere(tx *Tx, w *work, indent text.Safe, most int) {
	const subjectSize = 100
	if w == nil {
		return
	}
	tx.out.Block(indent+"Work: ", w.place())
	if len(w.Commits) == 0 {
		return
	}
	heading := "Commits"
	if left := len(w.Commits) - most; left > 0 {
		heading = fmt.Sprintf("Commits (and %d older)", left)
	}
	tx.out.Say("%s%s:", indent, tx.out.Paint(text.Bold, heading))
	for _, c := range slice.First(w.Commits, most) {
		hash := tx.out.Paint(text.Dim, checkout.Short(c.Hash))
		tx.out.Say("%s  %s %s", indent, hash, text.Excerpt(c.Subject, subjectSize))
	}
}

type commitCounts struct {
	// Counts has the tasks that any commit cites, by id.
	Counts map[string]int `json:"counts"`
}

func countCommits(tx *Tx, _ *none) (*commitCounts, error) {
	result := &commitCounts{}
	if repo := repository(tx); repo != nil {
		result.Counts = repo.CountCommits(tx.draft.Tasks())
	}
	for _, t := range tx.draft.Tasks() {
		if count := result.Counts[t.ID]; count > 0 {
			tx.out.Say("%s (%s) %s", t.ID, text.Count(count, "commit"), t.Title)
		}
	}
	if len(result.Counts) == 0 {
		tx.out.Say("No commit that this machine has cites a task.")
	}
	return result, nil
}
