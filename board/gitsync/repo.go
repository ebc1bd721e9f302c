package gitsync

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kanban/store"
	"kanban/store/git"
)

// repo is the repository of the home or of one share, driven by plumbing alone.
type repo struct {
	dir, url string
	// branch is ours, and upstream the full name of the remote's.
	branch, upstream string
	// head is our last commit and theirs the last one fetched. Either may be empty.
	head, theirs string
	// blobs are the files that have been read, by id, and decoder has their tasks.
	blobs   map[string][]byte
	decoder *store.Decoder
	// prefix is set in a share's repository. Every path of a commit is taken to stand under it.
	prefix string
	// format is the hash format to make the repository with, and silence how long the remote may say nothing.
	// Each has a default.
	format  string
	silence time.Duration
	// made is set if this sync has made the repository.
	made bool
}

// tree is the files of a commit, by path.
type tree map[string]entry

// entry is a file of a commit. The zero entry is no file.
type entry struct {
	Mode string `json:"mode"`
	ID   string `json:"id"`
	Size int    `json:"size"`
}

func (t tree) set(path string, e entry) {
	if e.ID == "" {
		delete(t, path)
		return
	}
	t[path] = e
}

const plainFile = "100644"

// settings shut out what the user set up for code, and make commits survive a power cut.
func settings() []string {
	return []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false",
		"-c", "protocol.ext.allow=never", "-c", "core.fsync=committed", "--literal-pathspecs"}
}

// command names the git folder, so that git cannot fall back on a repository around the home.
func (r *repo) command(args []string) git.Command {
	const patience = 2 * time.Minute
	own := settings()
	if r.prefix != "" {
		own = append(own, "-c", "include.path="+r.borrowedSettings(), "-c", "core.logAllRefUpdates=false")
	}
	env := []string{"GIT_DIR=" + filepath.Join(r.dir, ".git")}
	return git.Command{Dir: r.dir, Args: append(own, args...), Env: env, Timeout: patience}
}

func (r *repo) run(stdin []byte, env []string, args ...string) ([]byte, error) {
	command := r.command(args)
	command.Stdin = stdin
	command.Env = append(command.Env, env...)
	out, err := command.Output()
	// The git of a killed sync may still be packing, and remove a folder of objects just as this one writes there.
	if err != nil && strings.Contains(err.Error(), "unable to create temporary file") {
		return command.Output()
	}
	return out, err
}

func trimmed(out []byte, err error) (string, error) { return strings.TrimSpace(string(out)), err }

func (r *repo) git(args ...string) (string, error) { return trimmed(r.run(nil, nil, args...)) }

func (r *repo) resolve(name string) string {
	id, _ := r.git("rev-parse", "--verify", "--quiet", name)
	return id
}

// clearLocks removes the locks of a git that was killed. A living one holds them for a moment, or the
// index's for as long as someone writes a commit message.
func (r *repo) clearLocks() {
	top := filepath.Join(r.dir, ".git")
	_ = filepath.WalkDir(top, func(path string, file fs.DirEntry, err error) error {
		mayHoldLocks := path == top || strings.HasPrefix(path, filepath.Join(top, "refs"))
		if err != nil || (file.IsDir() && !mayHoldLocks) {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, ".lock") {
			removeIfAbandoned(path)
		}
		return nil
	})
}

func removeIfAbandoned(lock string) {
	info, err := os.Stat(lock)
	if err != nil {
		return
	}
	age := time.Since(info.ModTime())
	if info.Name() == "index.lock" && age < time.Hour {
		return
	}
	time.Sleep(time.Second - age.Abs())
	if now, err := os.Stat(lock); err == nil && now.ModTime().Equal(info.ModTime()) {
		_ = os.Remove(lock)
	}
}

func (r *repo) tree(commit string) (tree, error) {
	files := tree{}
	if commit == "" {
		return files, nil
	}
	out, err := r.run(nil, nil, "ls-tree", "-r", "-l", "-z", commit)
	for line := range strings.SplitSeq(string(out), "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		var e entry
		var kind string
		_, _ = fmt.Sscan(about, &e.Mode, &kind, &e.ID, &e.Size) // A submodule has no size.
		if !strings.HasPrefix(path, ".local/") {
			files.set(r.prefix+path, e)
		}
	}
	return files, err
}

func (r *repo) mergeBases(a, b string) []string {
	if a == "" || b == "" {
		return nil
	}
	if a == b {
		return []string{a}
	}
	out, _ := r.git("merge-base", "--all", a, b) // It fails for unrelated histories.
	return strings.Fields(out)
}

// commit moves our branch to a commit of next. With news it joins the fetched commit, or simply becomes
// it if we are behind and have nothing to add.
func (r *repo) commit(committed, next tree, news, behind bool) error {
	if !news && maps.Equal(committed, next) {
		return nil
	}
	treeID, err := r.writeTree(next)
	if err != nil {
		return err
	}
	parents := []string{r.head}
	switch {
	case news && behind && treeID == r.resolve(r.theirs+"^{tree}"):
		return r.moveHead(r.theirs, committed, next)
	case news && behind:
		parents = []string{r.theirs}
	case news:
		parents = append(parents, r.theirs)
	}
	id, err := r.commitTree(treeID, parents...)
	if err != nil {
		return err
	}
	return r.moveHead(id, committed, next)
}

// commitTree makes a commit, in the user's name if git has one. An empty parent is none.
func (r *repo) commitTree(treeID string, parents ...string) (string, error) {
	args := []string{"commit-tree", "--no-gpg-sign", "-m", "Sync kanban", treeID}
	for _, parent := range parents {
		if parent != "" {
			args = append(args, "-p", parent)
		}
	}
	// A team is not given the address, which may be another than the one that the project knows.
	if r.prefix == "" {
		if id, err := r.git(args...); err == nil {
			return id, nil
		}
	}
	nobody := []string{
		"GIT_AUTHOR_NAME=kanban",
		"GIT_AUTHOR_EMAIL=kanban@localhost",
		"GIT_COMMITTER_NAME=kanban",
		"GIT_COMMITTER_EMAIL=kanban@localhost",
	}
	return trimmed(r.run(nil, nobody, args...))
}

// moveHead moves our branch from a commit of the files before to one of the files after.
func (r *repo) moveHead(id string, before, after tree) error {
	if _, err := r.git("update-ref", "-m", "kanban sync", "HEAD", id, r.head); err != nil {
		return err
	}
	r.head = id
	if r.prefix != "" {
		return nil
	}
	r.stage(before, after)
	return nil
}

// stage brings the index up to date, which only git status needs. What the user staged of other files stays staged.
// git reset would do it too, but reads both versions of each file.
func (r *repo) stage(before, after tree) {
	changes := tree{}
	staged, _ := r.run(nil, nil, "ls-files", "-z", "--", "sessions", configPath)
	for path := range strings.FieldsFuncSeq(string(staged), func(c rune) bool { return c == 0 }) {
		changes[path] = after[path]
	}
	for path := range union(before, after) {
		isOurs := strings.HasPrefix(path, "sessions/") || path == configPath
		if isOurs || before[path] != after[path] {
			changes[path] = after[path]
		}
	}
	_ = r.updateIndex(changes, nil)
}

// updateIndex puts files in an index, and takes out those whose entry is zero.
func (r *repo) updateIndex(files tree, env []string) error {
	// Git wants an id of the right length even for a removal.
	removal := entry{Mode: "0", ID: r.head}
	var list []byte
	for _, path := range slices.Sorted(maps.Keys(files)) {
		e := cmp.Or(files[path], removal)
		list = fmt.Appendf(list, "%s %s\t%s\x00", e.Mode, e.ID, strings.TrimPrefix(path, r.prefix))
	}
	_, err := r.run(list, env, "update-index", "-z", "--index-info")
	return err
}

// writeTree goes through an index of our own. Git leaves out any path that it would refuse to check out.
func (r *repo) writeTree(files tree) (string, error) {
	index, err := r.scratch()
	if err != nil {
		return "", err
	}
	env := []string{"GIT_INDEX_FILE=" + index}
	if err := r.updateIndex(files, env); err != nil {
		return "", err
	}
	id, err := trimmed(r.run(nil, env, "write-tree"))
	// Had the index gone missing, git would write an empty tree, which removes every session.
	return id, errors.Join(err, os.Remove(index))
}

// scratch names a temporary file, after clearing away the last. The name is new, since the git of a killed
// sync may still be writing.
func (r *repo) scratch() (string, error) {
	dir := filepath.Join(r.dir, ".local", "sync-scratch")
	_ = os.RemoveAll(dir)
	return filepath.Join(dir, store.NewID("")), os.MkdirAll(dir, 0o700)
}

func union(a, b tree) tree {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return all
}
