package checkout

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"kanban/board/slice"
	"kanban/store"
	"kanban/store/git"
)

// recentCommits bounds how far back commits are looked through, so that a huge repository stays quick.
const recentCommits = 10000

// Commit is a commit whose message cites a task.
type Commit struct {
	Hash    string `json:"hash"`
	At      string `json:"at"`
	Subject string `json:"subject"`

	// words are those of its message that could hold an id, in lower case.
	words string
}

// CitedAs lists the ids by which a commit may cite a task: ours, and the one that it was imported with.
// A bare number is no citation, since it could be anything.
func CitedAs(t *store.Task) []string {
	ids := []string{strings.ToLower(t.ID), strings.ToLower(t.ExternalID)}
	if _, number, ofRepository := strings.Cut(t.ExternalID, "#"); ofRepository {
		ids = append(ids, "#"+number)
	}
	return slice.Unique(slice.Filter(ids, couldHoldID))
}

func couldHoldID(word string) bool {
	return strings.ContainsAny(strings.Trim(word, "-"), "-#")
}

// Cites lists what could be ids in a commit's message. One may be a part of a longer word, such as a branch's name,
// but tf-1 is not cited by tf-12, nor by its subtask tf-1.2.
func (c Commit) Cites() []string {
	const mostParts = 4
	var ids []string
	for word := range strings.FieldsSeq(c.words) {
		if before, number, isNumber := strings.Cut(word, "#"); isNumber {
			ids = append(ids, strings.TrimPrefix(before, "gh")+"#"+number)
			continue
		}
		for name := range strings.SplitSeq(word, "/") {
			parts := strings.Split(name, "-")
			for from := range parts {
				for to := from + 2; to <= min(from+mostParts, len(parts)); to++ {
					ids = append(ids, strings.Join(parts[from:to], "-"))
				}
			}
		}
	}
	return ids
}

// CitedBy gives a test of whether one of some commits cites a task.
func CitedBy(commits []Commit) func(*store.Task) bool {
	cited := set{}
	for _, commit := range commits {
		for _, id := range commit.Cites() {
			cited[id] = true
		}
	}
	return func(t *store.Task) bool {
		return len(cited) > 0 && slices.ContainsFunc(CitedAs(t), cited.has)
	}
}

// idWords picks out of a message the words that could hold an id.
func idWords(message string) string {
	outside := func(r rune) bool {
		inside := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_.#/", r)
		return !inside || r >= utf8.RuneSelf
	}
	var words []string
	for word := range strings.FieldsFuncSeq(message, outside) {
		word = strings.Trim(word, "-_./")
		if couldHoldID(word) {
			words = append(words, strings.ToLower(word))
		}
	}
	return strings.Join(slice.Unique(words), " ")
}

// citations gives a line for each recent commit that could cite a task, newest first: its hash, time, id words and
// subject, with tabs between them. The last line has only the time of the oldest commit, if there are older ones.
func (c *Checkout) citations() string {
	if c.cited == nil {
		args := []string{"log", "-n", strconv.Itoa(recentCommits), "-z", "--no-show-signature", "--format=%H %ct %B"}
		lines, _ := c.rememberedAs(digestLog, (*git.Repo).RefPlaces, append(args, everyBranch()...)...)
		c.cited = &lines
	}
	return *c.cited
}

func everyBranch() []string {
	return []string{"--ignore-missing", "--branches", "--remotes", "HEAD", "--"}
}

func digestLog(log string) string {
	var lines strings.Builder
	commits := splitNames(log)
	seconds := ""
	for _, commit := range commits {
		var message string
		hash, rest, _ := strings.Cut(commit, " ")
		seconds, message, _ = strings.Cut(rest, " ")
		if words := idWords(message); words != "" {
			subject, _, _ := strings.Cut(message, "\n")
			lines.WriteString(strings.Join([]string{hash, seconds, words, subject}, "\t") + "\n")
		}
	}
	if len(commits) == recentCommits {
		lines.WriteString(seconds)
	}
	return lines.String()
}

func parseCitation(line string) (Commit, bool) {
	fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 4)
	if len(fields) < 4 {
		return Commit{}, false
	}
	seconds, _ := strconv.ParseInt(fields[1], 10, 64)
	return Commit{Hash: fields[0], At: store.Stamp(time.Unix(seconds, 0)), words: fields[2], Subject: fields[3]}, true
}

// CommitsOf lists the recent commits that cite a task, on any branch, newest first.
func (c *Checkout) CommitsOf(t *store.Task) []Commit {
	ids := CitedAs(t)
	if len(ids) == 0 {
		return nil
	}
	var commits []Commit
	for line := range strings.Lines(c.citations()) {
		if !slices.ContainsFunc(ids, func(id string) bool { return strings.Contains(line, id) }) {
			continue
		}
		commit, _ := parseCitation(line)
		if slices.ContainsFunc(commit.Cites(), func(id string) bool { return slices.Contains(ids, id) }) {
			commits = append(commits, commit)
		}
	}
	return commits
}

// FilesOf lists the files that some commits changed. A merge counts for none of its own.
func (c *Checkout) FilesOf(commits []Commit) []string {
	const most = 200
	hashes := slice.Map(slice.First(commits, most), func(commit Commit) string { return commit.Hash })
	log := []string{"log", "--no-walk", "--root", "--no-show-signature", "--format="}
	files, _ := c.files(append(log, hashes...)...)
	return slice.Unique(files)
}

// CountCommits tells how many commits CommitsOf gives for each task that has any, by its id.
func (c *Checkout) CountCommits(tasks []*store.Task) map[string]int {
	citedAs := map[string][]string{}
	for _, t := range tasks {
		for _, name := range CitedAs(t) {
			citedAs[name] = append(citedAs[name], t.ID)
		}
	}
	counts := map[string]int{}
	for line := range strings.Lines(c.citations()) {
		commit, _ := parseCitation(line)
		var ids []string
		for _, name := range commit.Cites() {
			ids = append(ids, citedAs[name]...)
		}
		for _, id := range slice.Unique(ids) {
			counts[id]++
		}
	}
	return counts
}

// CommitsTouching lists the recent commits that could cite a task and that changed a file or folder, under this
// name or an earlier one, newest first.
func (c *Checkout) CommitsTouching(path string) []Commit {
	citations := c.citations()
	if citations == "" {
		return nil
	}
	var bound []string
	if oldest := citations[strings.LastIndexByte(citations, '\n')+1:]; oldest != "" {
		bound = []string{"--since=" + oldest}
	}
	touched := set{}
	for renames := 0; path != "" && renames <= maxRenames; renames++ {
		// A merge that brought the change in may be the only commit to cite the task.
		merges := c.hashes(path, slices.Concat(bound, []string{"--merges", "--first-parent", "HEAD", "--"}))
		commits := c.hashes(path, slices.Concat(bound, []string{"--no-merges", "--full-history"}, everyBranch()))
		for _, hash := range slices.Concat(merges, commits) {
			touched[hash] = true
		}
		if len(commits) == 0 {
			break
		}
		path = c.nameBefore(commits[len(commits)-1], path)
	}
	return c.citingAmong(touched)
}

// CommitsOn lists the recent commits that could cite a task and that were made on a branch: all of the default
// branch's, and of another those since it left that one, though it has been merged since.
func (c *Checkout) CommitsOn(branch string) []Commit {
	revisions := func(flags []string, tips []string) []string {
		if tips == nil {
			return nil
		}
		bound := []string{"rev-list", "-n", strconv.Itoa(recentCommits)}
		listed, _ := c.ask(slices.Concat(bound, flags, tips, []string{"--"})...)
		return strings.Fields(listed)
	}
	base := c.DefaultBranch()
	if branch == base {
		return c.citingAmong(setOf(revisions(nil, c.Tips(branch))))
	}
	firstParents := []string{"--first-parent"}
	onBase := setOf(revisions(firstParents, c.Tips(base)))
	own := slices.DeleteFunc(revisions(firstParents, c.Tips(branch)), onBase.has)
	return c.citingAmong(setOf(own))
}

func (c *Checkout) citingAmong(hashes set) []Commit {
	var commits []Commit
	for line := range strings.Lines(c.citations()) {
		if commit, ok := parseCitation(line); ok && hashes[commit.Hash] {
			commits = append(commits, commit)
		}
	}
	return commits
}

func (c *Checkout) hashes(path string, which []string) []string {
	listed, _ := c.remembered(slices.Concat([]string{"--literal-pathspecs", "rev-list"}, which, []string{path})...)
	return strings.Fields(listed)
}

// nameBefore gives the name that a file had before a commit renamed it, or "".
func (c *Checkout) nameBefore(commit, file string) string {
	for old, renamed := range c.renames(commit) {
		if renamed == file {
			return old
		}
	}
	return ""
}

// BranchesWith lists the local branches that hold a commit.
func (c *Checkout) BranchesWith(commit string) []string {
	listed, _ := c.remembered("for-each-ref", "--format=%(refname:short)", "--contains", commit, "refs/heads")
	return strings.Fields(listed)
}

// WorktreeOf gives the folder in which a branch is checked out, or "".
func (c *Checkout) WorktreeOf(branch string) string {
	question := []string{"for-each-ref", "--format=%(worktreepath)", "refs/heads/" + branch}
	folder, _ := c.rememberedAs(whole, (*git.Repo).WorktreePlaces, question...)
	return strings.TrimSpace(folder)
}

// FilesNamed lists the tracked files whose paths end in a name, as people call a file that is not at the top.
func (c *Checkout) FilesNamed(name string) []string {
	listed, _ := c.ask("ls-files", "-z", "--", ":(glob)**/"+name)
	return splitNames(listed)
}
