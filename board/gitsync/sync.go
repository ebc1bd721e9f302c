// Package gitsync keeps a home, or one board that a team shares, in step with a git remote. Start at Sync, and then
// at share.go.
//
// Git stores and carries commits, and never touches the live files: the remote's changes are merged into
// each under its lock, and then what is live is committed. So a sync that is killed has at worst merged
// something that the next one merges again.
package gitsync

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kanban/store"
	"kanban/store/project"
)

// Result tells what a sync did.
type Result struct {
	Remote   string   `json:"remote"`
	Received bool     `json:"received"`
	Sent     bool     `json:"sent"`
	Notices  []string `json:"notices,omitempty"`
}

// syncer is one sync in progress.
type syncer struct {
	*repo
	Result
	home *store.Home
	progress
	// problems are the files that were left out, by session.
	problems map[string]error
	// redaction is the home's LastRedaction just before the files were last read.
	redaction string
	// advanced is set once the live files have been committed.
	advanced bool
	// share is nil for the sync of the whole home.
	share *sharing
}

func newSyncer(home *store.Home, dir string) *syncer {
	return &syncer{
		repo:     &repo{dir: dir, blobs: map[string][]byte{}, decoder: &store.Decoder{}},
		home:     home,
		progress: progress{Repairs: map[string]string{}},
	}
}

// progress is what one sync must tell the next.
type progress struct {
	// Behind holds the files that could not take in the remote's changes, with the versions that they
	// grew from. The commits have moved on without them.
	Behind tree `json:"behind,omitempty"`
	// Repairs holds the last repair of each session that has been made good.
	Repairs map[string]string `json:"repairs,omitempty"`
	// LastPush tells whether commits that were never pushed may hold something redacted.
	LastPush pushed `json:"lastPush,omitzero"`
	// Packed is the size of the repository when it was last packed.
	Packed int64 `json:"packed,omitzero"`
}

// Sync fetches, merges, commits and pushes, first setting the remote if one is given. A file that cannot
// be read is left out, and is the error once the rest is done.
func Sync(home *store.Home, remote string) (Result, error) { return run(home, remote, true) }

// run leaves the network alone if there is nothing to send, unless fetch is set.
func run(home *store.Home, remote string, fetch bool) (Result, error) {
	s := newSyncer(home, home.Dir)
	if err := s.checkRemote(remote); err != nil {
		return Result{}, err
	}
	unlock, err := home.Lock(".sync")
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	before := s.remoteInUse(home, remote)
	err = s.open(remote)
	if s.url == "" {
		return Result{}, err
	}
	s.Remote = withoutCredentials(s.url)
	state := home.SyncState()
	if state.Remote != s.Remote {
		// This is on record before the network is tried, so that servers finish a first sync that is killed.
		state = store.SyncState{Remote: s.Remote, Error: "The first sync has not finished. Run kanban sync."}
		err = errors.Join(err, store.WriteSettings(home.SyncStateFile(), state))
	}
	if err == nil {
		err = s.inRemotesFormat(s.made, func() error { return s.exchange(fetch || state.Error != "") })
	}
	s.keepNotices(&state)
	for _, session := range s.sessions() {
		s.remindToRedact(session)
	}
	neverMet := err != nil && !s.Received && !s.Sent && len(s.problems) == 0
	switch {
	case errors.Is(err, errIdle):
		return s.Result, nil
	case neverMet && before != nil && before.url != s.url:
		return Result{}, s.goBack(home, before, err)
	}
	err = s.conclude(&state, err)
	return s.Result, errors.Join(err, store.WriteSettings(home.SyncStateFile(), state))
}

func (s *syncer) keepNotices(state *store.SyncState) {
	if s.Notices != nil {
		state.Notice = strings.Join(s.Notices, "\n")
		state.NoticedAt = store.Stamp(time.Now())
	}
}

// conclude puts the outcome in the state, and gives the error to show.
func (s *syncer) conclude(state *store.SyncState, err error) error {
	if err != nil {
		state.Error = s.scrub(err.Error())
		return store.Errorf(store.AsError(err).Code, "%s", state.Error)
	}
	state.Succeeded = store.Stamp(time.Now())
	state.Error = ""
	return nil
}

var errIdle = errors.New("nothing to send")

// sessions lists the live sessions that this sync covers.
func (s *syncer) sessions() []string {
	if s.share != nil {
		return []string{s.share.Session}
	}
	return s.home.Sessions()
}

func (s *syncer) tell(format string, args ...any) {
	s.Notices = append(s.Notices, fmt.Sprintf(format, args...))
}

func (s *syncer) exchange(fetch bool) error {
	if err := store.ReadSettings(s.progressFile(), &s.progress); err != nil {
		return err
	}
	if err := s.chooseBranch(); err != nil {
		return err
	}
	s.rescue()
	if err := project.Refresh(s.home); err != nil {
		return err
	}
	if err := s.undoLosses(); err != nil {
		return err
	}
	// The merge of a sync that was killed is finished before newer commits can confuse it. Otherwise the commit waits
	// for the fetch, so that one version of each board is stored and sent, and not one before the merge and one after.
	s.advanced = false
	if !fetch || s.hasNews(s.mergeBases(s.head, s.theirs)) {
		if err := s.advance(); err != nil {
			return err
		}
	}
	if !fetch && s.head == s.theirs && len(s.problems) == 0 {
		return errIdle
	}
	if err := s.fetchAndPush(); err != nil {
		return err
	}
	if s.share == nil || !s.share.hurried {
		if err := s.pack(); err != nil {
			return err
		}
	}
	return s.leftOut()
}

// fetchAndPush tries again for as long as another machine's push gets in first.
func (s *syncer) fetchAndPush() error {
	const (
		tries   = 8
		backOff = 50 * time.Millisecond
	)
	for try := 1; ; try++ {
		known := s.theirs
		var err error
		if try > 1 || s.share == nil || !s.share.justFetched {
			err = s.fetch()
		}
		// What is live is committed even if the remote is out of reach.
		if !s.advanced || (err == nil && s.theirs != known) {
			err = cmp.Or(s.advance(), err)
		}
		if err != nil || s.head == s.theirs {
			return err
		}
		err = s.send()
		if err == nil || !raced(err) || try == tries {
			return err
		}
		time.Sleep(rand.N(time.Duration(try) * backOff))
	}
}

// leftOut is the error for the files that could not be synced, if any.
func (s *syncer) leftOut() error {
	var reasons []string
	for _, name := range slices.Sorted(maps.Keys(s.problems)) {
		reasons = append(reasons, s.problems[name].Error())
	}
	if reasons == nil {
		return nil
	}
	return store.Errorf(store.Unavailable, "%s Everything else was synced.", strings.Join(reasons, " "))
}

// advance merges the fetched commit into the live files and commits them. It starts again if a session
// is made, renamed or removed under it.
func (s *syncer) advance() (err error) {
	const tries = 10
	for range tries {
		err = s.mergeAndCommit()
		if !errors.Is(err, store.ErrNoSession) {
			break
		}
	}
	s.advanced = true
	return err
}

// hasNews tells, by the merge bases, whether the fetched commit has yet to be merged.
func (r *repo) hasNews(bases []string) bool {
	return r.theirs != "" && !slices.Contains(bases, r.theirs)
}

func (s *syncer) mergeAndCommit() error {
	if s.share != nil {
		if err := s.findShared(); err != nil {
			return err
		}
	}
	s.problems = map[string]error{}
	s.redaction = s.home.LastRedaction()
	bases := s.mergeBases(s.head, s.theirs)
	news := s.hasNews(bases)
	committed, err := s.tree(s.head)
	if err != nil {
		return err
	}
	if _, err := os.ReadDir(s.home.Path("")); err != nil && committed.sessions() != nil {
		const message = "Cannot read the boards, so nothing was synced: %v. " +
			"Put the folder back; git restore sessions gives its last commit."
		return store.Errorf(store.Unavailable, message, err)
	}
	next := maps.Clone(committed)
	left := map[string]bool{}
	if news || len(s.Behind) > 0 {
		left, err = s.takeIn(bases, next)
		if err != nil {
			return err
		}
		s.makeRoom()
	}
	if err := s.unite(left); err != nil {
		return err
	}
	if err := s.snapshot(committed, next, left); err != nil {
		return err
	}
	s.Received = s.Received || news
	behind := s.head == "" || slices.Contains(bases, s.head)
	return s.commit(committed, next, news, behind)
}

// takeIn brings the remote's changes into the live files and the next commit. It gives the sessions that it had
// to leave as they are.
func (s *syncer) takeIn(bases []string, next tree) (left map[string]bool, err error) {
	base, baseErr := s.ancestor(bases)
	theirs, theirErr := s.tree(s.theirs)
	if err := errors.Join(baseErr, theirErr); err != nil {
		return nil, err
	}
	if s.share != nil && len(bases) == 0 && !s.share.Joining {
		const message = "Someone has published a new board in %s, so nothing was merged or sent. " +
			"In the project's checkout, kanban share joins it."
		return nil, store.Errorf(store.Conflict, message, s.Remote)
	}
	if file := theirs.foreign(); file != "" && len(bases) == 0 {
		_, _ = s.git("update-ref", "-d", s.tracking()) // Or the next remote would be refused for it.
		const message = "%s holds other work, such as %s, and no boards, so nothing was sent. " +
			"Make an empty private repository, and run kanban sync --remote URL."
		return nil, store.Errorf(store.Invalid, message, s.Remote, file)
	}
	// Our own files start as the remote's too, and the snapshot replaces all that it can read.
	for path := range union(base, theirs) {
		if theirs[path] != base[path] {
			next.set(path, theirs[path])
		}
	}
	if len(bases) > 0 { // Or else it is about another remote's history.
		for path, e := range s.Behind {
			base.set(path, e)
		}
	}
	for _, session := range theirs.sessions() {
		if path := tasksPath(session); base[path] != theirs[path] {
			s.readBoth(base[path], theirs[path])
		}
	}
	return s.receive(base, theirs)
}

func (s *syncer) progressFile() string { return filepath.Join(s.dir, ".local", "sync-progress.json") }

func (s *syncer) saveProgress() error { return store.WriteSettings(s.progressFile(), s.progress) }
