package gitsync

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"kanban/store"
	"kanban/store/git"
)

func errNoRemote() error {
	const message = "No remote is set. Make an empty private repository, and run kanban sync --remote URL."
	return store.Errorf(store.Invalid, message)
}

// checkRemote refuses what is no address, and a sync to nowhere.
func (r *repo) checkRemote(remote string) error {
	if remote == "" {
		if _, err := os.Stat(filepath.Join(r.dir, ".git")); err != nil {
			return errNoRemote()
		}
		return nil
	}
	return checkAddress(remote)
}

// checkAddress refuses a URL that git would take for an option or a command.
func checkAddress(remote string) error {
	optionCommandOrBlank := regexp.MustCompile(`^\s*(-|[\w+.-]*::|$)`)
	if strings.ContainsFunc(remote, unicode.IsControl) || optionCommandOrBlank.MatchString(remote) {
		const message = "That is not a repository's address. " +
			"Write it like git@HOST:you/boards.git or https://HOST/you/boards.git, or give a folder."
		return store.Errorf(store.Invalid, message)
	}
	return nil
}

// open makes the home a repository if need be, and sets its remote if one is given.
func (r *repo) open(remote string) error {
	if _, err := exec.LookPath("git"); err != nil {
		return store.Errorf(store.Unavailable, "Sync needs git, which is not on the PATH. Install it.")
	}
	r.clearLocks()
	if _, err := r.git("rev-parse", "--git-dir"); err != nil {
		create := []string{"init", "--quiet", "--template="}
		if r.format != "" {
			create = append(create, "--object-format="+r.format)
		}
		if _, err := r.git(create...); err != nil {
			return err
		}
		r.made = true
		exclude := filepath.Join(r.dir, ".git", "info", "exclude")
		_ = store.WriteFile(exclude, []byte("/active-session.json\n.*.tmp\n")) // It only tidies git status.
	}
	r.url, _ = r.git("config", "--local", "remote.origin.url")
	branch, err := r.git("symbolic-ref", "--short", "HEAD")
	if err != nil || r.resolve("MERGE_HEAD") != "" {
		const message = "The repository in %s is on no branch, or in the middle of a merge. " +
			"Finish that with git, and sync again."
		return store.Errorf(store.Conflict, message, r.dir)
	}
	r.branch = branch
	r.head = r.resolve("HEAD")
	if remote != "" {
		return r.setRemote(strings.TrimSpace(remote))
	}
	if r.url == "" {
		return errNoRemote()
	}
	return nil
}

func (r *repo) setRemote(remote string) error {
	if _, err := os.Stat(remote); err == nil || (!strings.Contains(remote, ":") && !strings.HasPrefix(remote, "~")) {
		remote, _ = filepath.Abs(remote)
	}
	// The address that we show, given back to us, must not erase the credentials.
	if remote == r.url || remote == withoutCredentials(r.url) {
		return nil
	}
	if r.url != "" {
		_, _ = r.git("config", "--unset", "branch."+r.branch+".merge") // The new remote may call it otherwise.
	}
	r.url = remote
	_, fetchErr := r.git("config", "--replace-all", "remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*")
	_, urlErr := r.git("config", "--replace-all", "remote.origin.url", remote)
	return errors.Join(fetchErr, urlErr)
}

// chooseBranch finds the remote's branch: the one that ours follows, or else its default.
func (r *repo) chooseBranch() (err error) {
	if r.prefix != "" {
		r.followSharedRef()
		return nil
	}
	setting := "branch." + r.branch
	r.upstream, _ = r.git("config", setting+".merge")
	if follows, _ := r.git("config", setting+".remote"); follows != "origin" || r.upstream == "" {
		if r.upstream, err = r.defaultBranch(); err != nil {
			return err
		}
		if r.head == "" {
			r.branch = strings.TrimPrefix(r.upstream, heads)
			_, err = r.git("symbolic-ref", "HEAD", r.upstream)
		}
		_, remoteErr := r.git("config", "branch."+r.branch+".remote", "origin")
		_, mergeErr := r.git("config", "branch."+r.branch+".merge", r.upstream)
		err = errors.Join(err, remoteErr, mergeErr)
	}
	r.theirs = r.resolve(r.tracking())
	return err
}

func (r *repo) followSharedRef() {
	r.upstream = sharedRef
	r.theirs = r.resolve(r.tracking())
}

const heads = "refs/heads/"

func (r *repo) tracking() string {
	return "refs/remotes/origin/" + strings.TrimPrefix(r.upstream, heads)
}

func (r *repo) defaultBranch() (string, error) {
	listed, err := r.overNetwork("ls-remote", "--symref", "origin", "HEAD", heads+"*")
	if err != nil {
		return "", err
	}
	// The default, if it exists, is listed first.
	branches := slices.DeleteFunc(strings.Fields(listed), func(word string) bool {
		return !strings.HasPrefix(word, heads)
	})
	if !strings.HasPrefix(listed, "ref:") && slices.Contains(branches, heads+"main") {
		return heads + "main", nil
	}
	if len(branches) > 0 {
		return branches[0], nil
	}
	// Only a clone learns what an empty repository wants its first branch called.
	probe, err := r.scratch()
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(probe) }()
	_, _ = git.Command{
		Dir:  r.dir,
		Args: slices.Concat(settings(), []string{"clone", "--bare", "--template=", "--", r.url, probe}),
	}.Output()
	branch, _ := git.Run(r.dir, "--git-dir="+probe, "symbolic-ref", "HEAD")
	return cmp.Or(branch, heads+r.branch), nil
}

func (r *repo) fetch() error {
	refspec := "+" + r.upstream + ":" + r.tracking()
	args := []string{"fetch", "--progress", "--no-auto-gc", "--no-tags", "--no-recurse-submodules", "origin", refspec}
	_, err := r.overNetwork(args...)
	if err != nil && raced(err) { // the git of a killed sync has just moved the same ref
		r.clearLocks()
		_, err = r.overNetwork(args...)
	}
	if err != nil && strings.Contains(err.Error(), "couldn't find remote ref") {
		_, err = r.git("update-ref", "-d", r.tracking())
	}
	r.theirs = r.resolve(r.tracking())
	return err
}

func (r *repo) push() error {
	r.makeRoom()
	plainPush := frugally("push", "--quiet", "--progress", "--no-signed", "--no-follow-tags", "--recurse-submodules=no")
	_, err := r.overNetwork(append(plainPush, "origin", r.head+":"+r.upstream)...)
	return err
}

// raced tells whether a push or fetch failed because another git moved the ref at the same time.
func raced(err error) bool {
	signs := []string{
		"[rejected]", "cannot lock ref", "failed to update ref", "failed to lock", "incorrect old value",
		"reference already exists",
	}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(err.Error(), sign) })
}

// credentials gives the parts of a URL that may be secret: what stands before the host, and the query.
func credentials(url string) (user, query string) {
	scheme, rest, ok := strings.Cut(url, "://")
	if !ok || scheme == "file" {
		return "", ""
	}
	user = rest[:strings.LastIndex(rest, "@")+1]
	if at := strings.Index(rest[len(user):], "?"); at >= 0 {
		query = rest[len(user)+at:]
	}
	if scheme == "ssh" && !strings.Contains(user, ":") {
		user = ""
	}
	return user, query
}

func withoutCredentials(url string) string {
	user, query := credentials(url)
	return strings.TrimSuffix(strings.Replace(url, user, "", 1), query)
}

// scrub puts a message on one line, without the remote's credentials.
func (r *repo) scrub(message string) string {
	user, query := credentials(r.url)
	message = strings.ReplaceAll(strings.ReplaceAll(message, user, ""), query, "")
	// Git quotes pieces of a URL that it cannot parse.
	for _, piece := range strings.FieldsFunc(user, func(c rune) bool { return strings.ContainsRune(":/@", c) }) {
		if len(piece) > 3 && !strings.Contains(withoutCredentials(r.url), piece) {
			message = strings.ReplaceAll(message, piece, "…")
		}
	}
	return strings.Join(strings.Fields(message), " ")
}

// workingRemote is a remote that has been synced with, as it was set up.
type workingRemote struct {
	url   string
	state store.SyncState
}

// remoteInUse gives the remote that a new one would replace, or nil if no sync with it has ever worked.
func (r *repo) remoteInUse(home *store.Home, replacement string) *workingRemote {
	state := home.SyncState()
	if replacement == "" || state.Succeeded == "" {
		return nil
	}
	url, err := r.git("config", "--local", "remote.origin.url")
	if err != nil {
		return nil
	}
	return &workingRemote{url: url, state: state}
}

// goBack puts back the remote that worked, after a new one has failed, and gives the error to show.
func (r *repo) goBack(home *store.Home, to *workingRemote, failure error) error {
	const message = "%s The remote is still %s."
	refusal := store.Errorf(store.AsError(failure).Code, message, r.scrub(failure.Error()), to.state.Remote)
	return errors.Join(refusal, r.setRemote(to.url), store.WriteSettings(home.SyncStateFile(), to.state))
}

// RemoveRemote stops this machine's syncing. Its boards and their commits stay, and so does the remote's copy.
func RemoveRemote(home *store.Home) error {
	unlock, err := home.Lock(".sync")
	if err != nil {
		return err
	}
	defer unlock()
	r := &repo{dir: home.Dir}
	if err := r.checkRemote(""); err != nil {
		return err
	}
	if _, err := r.git("config", "--local", "remote.origin.url"); err == nil {
		if _, err := r.git("remote", "remove", "origin"); err != nil {
			return err
		}
	}
	return store.WriteSettings(home.SyncStateFile(), store.SyncState{})
}
