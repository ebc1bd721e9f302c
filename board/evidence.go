package board

import (
	"cmp"
	"errors"
	"os/exec"
	"path"
	"slices"
	"strings"

	"kanban/board/checkout"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// gather checks a submit against the repository, and fetches the evidence that it names.
func (in *submitInput) gather(tx *Tx) error {
	repo := repository(tx)
	if err := in.fetchEvidence(tx, repo); err != nil {
		return err
	}
	in.Files = slice.Map(in.Files, func(file string) string { return fromTop(tx, file) })
	if err := in.settleHead(tx, repo); err != nil || repo == nil {
		return err
	}
	if err := tx.load(); err != nil {
		return err
	}
	t, err := tx.find(in.ID)
	if err != nil {
		return err
	}
	if in.Branch != "" {
		if _, err := repo.Revision(in.Branch); err != nil {
			in.warn("The repository has no branch %s", text.Clip(in.Branch, 100))
		} else if in.Commit == "" && len(in.Files) == 0 {
			in.Commit = in.Branch
		}
	}
	if in.Commit == "" {
		in.findCommits(tx, repo, t)
	}
	if in.Commit == "" {
		return nil
	}
	return in.readCommit(repo, tx.draft.Rules, t)
}

// findCommits hands over the commits that cite the task, since the submit names none.
func (in *submitInput) findCommits(tx *Tx, repo *checkout.Checkout, t *store.Task) {
	w := workOf(tx, t)
	if w == nil || len(w.Commits) == 0 {
		return
	}
	in.Commit = checkout.Short(w.Commits[0].Hash)
	in.Branch = cmp.Or(in.Branch, w.Branch)
	in.citedFiles = repo.FilesOf(w.Commits)
	tx.out.Warn("Found %s, up to %s.", text.Count(len(w.Commits), "commit"), in.Commit)
}

func (in *submitInput) warn(format string, args ...any) {
	in.warnings = append(in.warnings, string(text.Line(format, args...)))
}

func isRepoPath(word string) bool {
	return strings.HasPrefix(word, checkout.Prefix)
}

// fetchEvidence stages the files that the submit names as repo:PATH. One that its text only mentions may be missing.
func (in *submitInput) fetchEvidence(tx *Tx, repo *checkout.Checkout) error {
	offered := slice.Filter(slices.Concat(in.Attach, in.Files), isRepoPath)
	in.Attach = slices.DeleteFunc(in.Attach, isRepoPath)
	in.Files = slices.DeleteFunc(in.Files, isRepoPath)
	for _, word := range slice.Unique(slices.Concat(offered, mentionedFiles(in.Summary+" "+in.Verify))) {
		name := strings.TrimPrefix(word, checkout.Prefix)
		data, err := readEvidence(repo, name)
		if err != nil && slices.Contains(offered, word) {
			return invalid("Cannot attach %.200s: %v. Name a file inside the repository.", word, err)
		}
		if err != nil {
			in.warn("Not attached: %.200s: %v", word, err)
			continue
		}
		staged, err := stage(tx, name, data)
		if err != nil {
			return err
		}
		in.evidence = append(in.evidence, staged)
	}
	return nil
}

func readEvidence(repo *checkout.Checkout, name string) ([]byte, error) {
	if repo == nil {
		return nil, errors.New("this machine does not know the board's repository")
	}
	return repo.Read(name)
}

// mentionedFiles lists the words of a text that are repo:PATH. A mention of a dotfile such as .env is no offer of it.
func mentionedFiles(wording string) []string {
	var words []string
	for word := range strings.FieldsSeq(wording) {
		word = strings.TrimLeft(strings.TrimRight(word, "`'\").,;"), "`'\"(")
		name, isPath := strings.CutPrefix(word, checkout.Prefix)
		if isPath && !strings.HasPrefix(path.Base(name), ".") {
			words = append(words, word)
		}
	}
	return words
}

// settleHead reads HEAD as the tip of the submit's branch, where the caller's checkout is not the one that we see.
func (in *submitInput) settleHead(tx *Tx, repo *checkout.Checkout) error {
	in.Commit = strings.TrimSpace(in.Commit)
	steps, fromHead := strings.CutPrefix(in.Commit, "HEAD")
	if !fromHead || repo == nil && !tx.caller.Remote {
		return nil
	}
	onBranch := in.Branch == "" || in.Branch == callerBranch(tx)
	if repo != nil && tx.place.project != nil && onBranch {
		return nil
	}
	if repo == nil || in.Branch == "" {
		return invalid("HEAD is your checkout's, which cannot be seen from here. Give the commit's hash.")
	}
	in.Commit = in.Branch + steps
	return nil
}

// readCommit refuses a commit that the repository lacks, and takes the changed files from one that it has.
func (in *submitInput) readCommit(repo *checkout.Checkout, rules store.Rules, t *store.Task) error {
	commit, err := repo.Revision(in.Commit)
	if errors.Is(err, exec.ErrNotFound) {
		in.warn("The commit was not checked: git is not installed.")
		return nil
	}
	if err != nil {
		const message = "The repository has no commit %.100q. Commit the work first, or leave the commit out."
		return invalid(message, in.Commit)
	}
	if !strings.HasPrefix(commit, strings.ToLower(in.Commit)) {
		in.Commit = checkout.Short(commit) // a name such as HEAD will mean something else tomorrow
	}
	changed, err := in.changedFiles(repo, rules, t, commit)
	if err != nil {
		return err
	}
	if len(in.Files) > 0 {
		in.warnOfExtra("Listed, but not changed by the commit", in.Files, changed)
		in.warnOfExtra("Changed by the commit, but not listed", changed, in.Files)
	}
	in.Files = slice.Unique(slices.Concat(changed, in.Files))
	in.fromGit = true
	return nil
}

// changedFiles lists the files of all the work on a task, up to a commit.
func (in *submitInput) changedFiles(
	repo *checkout.Checkout,
	rules store.Rules,
	t *store.Task,
	commit string,
) ([]string, error) {
	tips := repo.Tips(rules.BaseBranch)
	if tips == nil {
		if rules.BaseBranch != "" {
			in.warn("The repository has no base branch %s, so its default branch stood in.", rules.BaseBranch)
		}
		tips = repo.Tips(repo.DefaultBranch())
	}
	work, err := repo.WorkUpTo(commit, tips, t.StartCommit)
	if err != nil {
		return nil, err
	}
	in.base = checkout.Short(work.After)
	if work.Partial && in.citedFiles == nil && (len(rules.ProtectedPaths) > 0 || len(t.Scope) > 0) {
		in.warn("Earlier commits were not checked: nothing tells at which commit the work began.")
	}
	// An earlier round may lie before all that, as when it was merged already.
	files := slices.Concat(work.Files, in.citedFiles)
	for _, round := range slices.Backward(t.Handoffs) {
		if round.Verdict == store.Accepted {
			break
		}
		earlier, err := repo.Revision(round.Commit)
		if err == nil && work.After != "" && repo.Contains(work.After, earlier) {
			files = append(files, round.Files...)
		}
	}
	return slice.Unique(files), nil
}

func (in *submitInput) warnOfExtra(label string, these, those []string) {
	extra := slice.Filter(these, func(file string) bool { return !slices.Contains(those, file) })
	if extra != nil {
		in.warn("%s: %s", label, text.Clip(strings.Join(extra, ", "), 1000))
	}
}
