package gitsync

import (
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"kanban/store"
)

// A share is a sync of one board, in a repository of its own under .local, with one ref of the remote. Its commits
// hold the board's files at their top, and nothing that says which board of this home it is (see outgoing.go).
const sharedRef = "refs/kanban/board"

// sharing is what a sync knows if it is a share's.
type sharing struct {
	store.Share
	occasion
}

// occasion is why a share is synced.
type occasion struct {
	// asked is set if a person ran the sync. No other sends what looks like a secret.
	asked bool
	// fetch asks for news even if there is nothing to send.
	fetch bool
	// hurried is set while an agent waits for its claim.
	hurried bool
	// justFetched goes straight to the push, which is refused if there is news after all.
	justFetched bool
}

// hurriedSilence is how long a claim waits for a remote that says nothing.
const hurriedSilence = 5 * time.Second

// Shared tells what the sync of one shared board did.
type Shared struct {
	Session string `json:"session"`
	Result
	// ReadOnly is set if the remote lets this machine read the board, and not change it. Refusal is what it said.
	ReadOnly bool   `json:"readOnly,omitzero"`
	Refusal  string `json:"refusal,omitempty"`
}

func newShareSyncer(home *store.Home, key string, why occasion) *syncer {
	s := newSyncer(home, home.ShareFolder(key))
	s.share = &sharing{Share: home.Share(key), occasion: why}
	if why.hurried {
		s.silence = hurriedSilence
	}
	return s
}

func lockShare(home *store.Home, key string) (unlock func(), err error) {
	return home.Lock(".share-" + key)
}

// syncShare syncs one shared board, unless its share has been stopped meanwhile.
func syncShare(home *store.Home, key string, why occasion) (Shared, error) {
	unlock, err := lockShare(home, key)
	if err != nil {
		return Shared{}, err
	}
	defer unlock()
	s := newShareSyncer(home, key, why)
	if !s.share.InForce() {
		return Shared{}, nil
	}
	return s.runShare()
}

func (s *syncer) runShare() (Shared, error) {
	share := s.share
	s.Remote = share.Remote
	share.Held = false
	err := s.exchangeShare()
	switch {
	case errors.Is(err, errBoardGone):
		const gone = "The board that was shared through %s is no longer here. " +
			"kanban sessions restore brings it back, and kanban share --stop --remote %[1]s forgets it."
		s.tell(gone, s.Remote)
		return Shared{Result: s.Result}, nil
	case errors.Is(err, errIdle):
		return s.shared(), nil
	}
	s.keepNotices(&share.SyncState)
	s.remindToRedact(share.Session)
	share.Joining = share.Joining && err != nil
	err = s.conclude(&share.SyncState, err)
	return s.shared(), errors.Join(err, s.home.SaveShare(share.Share))
}

func (s *syncer) shared() Shared {
	refusal := s.share.Refusal
	return Shared{Session: s.share.Session, Result: s.Result, ReadOnly: refusal != "", Refusal: refusal}
}

func (s *syncer) exchangeShare() error {
	if err := s.findShared(); err != nil {
		return err
	}
	if err := s.open(""); err != nil {
		return err
	}
	if err := s.markShared(); err != nil {
		return err
	}
	fetch := s.share.fetch || s.share.Error != ""
	return s.inRemotesFormat(s.share.Succeeded == "", func() error { return s.exchange(fetch) })
}

var errBoardGone = errors.New("the shared board is gone")

// findShared finds the board by its id, and has the files of commits stand under its present name.
func (s *syncer) findShared() error {
	board := s.share.Find(s.home.Identities())
	if board == nil {
		return errBoardGone
	}
	s.nameShared(board.Name)
	return s.checkAgreed(board.Head)
}

func (s *syncer) nameShared(session string) {
	s.share.Session = session
	s.prefix = "sessions/" + session + "/"
	renamed := tree{}
	for path, e := range s.Behind {
		renamed[s.prefix+path[strings.LastIndexByte(path, '/')+1:]] = e
	}
	s.Behind = renamed
}

// markShared has the board's own file say that it is shared, so that its owner's other machines know it too.
func (s *syncer) markShared() error {
	if s.home.Head(s.share.Session).Shared {
		return nil
	}
	return setShared(s.home, s.share.Session, true)
}

func setShared(home *store.Home, session string, shared bool) error {
	_, err := home.Update(session, false, func(d *store.Draft) (*store.Entry, error) {
		d.Shared = shared
		return nil, nil
	})
	return err
}

// sharedMatch pairs the board with the remote's. Neither side can rename or remove the other's.
func (s *syncer) sharedMatch(base, theirs tree) []*match {
	session := s.share.Session
	m := &match{ours: session}
	if theirs.sessions() != nil {
		m.theirs = session
	}
	if theirs.sessions() != nil && base.sessions() != nil {
		m.base = session
	}
	return []*match{m}
}

// describeProject adds the project's description to a commit that has none.
func (s *syncer) describeProject(next tree) error {
	path := s.prefix + projectPath
	if next[path].ID != "" {
		return nil
	}
	description, err := store.ReadIfThere(s.descriptionFile())
	if err != nil {
		return err
	}
	return s.put(next, path, description)
}

func (r *repo) descriptionFile() string { return filepath.Join(r.dir, projectPath) }

// sendShared pushes one commit of the board as it is now. So what was redacted or moved away since the last push
// never leaves in a commit between.
func (s *syncer) sendShared() error {
	if s.theirs == "" && s.share.Succeeded != "" {
		const message = "Someone has deleted the board from %s, so nothing was sent. " +
			"In the project's checkout, kanban share publishes it again and kanban share --stop keeps it here."
		return store.Errorf(store.Conflict, message, s.Remote)
	}
	if err := s.leftOut(); err != nil {
		return err
	}
	if err := s.squash(); err != nil || s.head == s.theirs {
		return err
	}
	if err := s.checkSecrets(); err != nil {
		return err
	}
	err := s.push()
	cause := gitSaid(err)
	refused := noAccess().shows(cause) || noCredentials().shows(cause)
	if refused && s.theirs != "" && !raced(err) {
		s.share.Refusal = s.scrub(cause.Error())
		return nil
	}
	if err != nil {
		return err
	}
	s.Sent = true
	s.share.Refusal = ""
	s.theirs = s.head
	_, err = s.git("update-ref", s.tracking(), s.head)
	return err
}

// checkSecrets holds back what looks like a secret until a person sends it, so that there is time to redact it.
func (s *syncer) checkSecrets() error {
	ours, ourErr := s.tree(s.head)
	theirs, theirErr := s.tree(s.theirs)
	if err := errors.Join(ourErr, theirErr); err != nil {
		return err
	}
	maps.DeleteFunc(ours, func(path string, e entry) bool { return theirs[path] == e })
	found, err := s.newSecrets(ours, theirs)
	switch {
	case err != nil || len(found) == 0:
		return err
	case !s.share.asked:
		const held = "Changes are held back, since text looks like %s. " +
			"The director erases it with kanban redact, or sends it as it is with kanban sync."
		s.share.Held = true
		return store.Errorf(store.Conflict, held, found[0])
	}
	for _, finding := range found {
		s.tell("%s: what is sent has text that looks like %s. If it is one, revoke it.", s.share.Session, finding)
	}
	return nil
}

// Report tells what the syncs of a home and of its shared boards did.
type Report struct {
	// Result is that of the whole home. Its Remote is empty if the machine only shares boards.
	Result
	Shared []Shared `json:"shared,omitempty"`
}

// All syncs the home as Sync does, and every board that this machine shares. One that fails stops no other.
// byPerson is false for an agent, which cannot send a team what looks like a secret.
func All(home *store.Home, remote string, byPerson bool) (Report, error) {
	shares := home.Shares()
	var report Report
	var homeErr, sharesErr error
	if remote != "" || len(shares) == 0 || home.SyncState().Remote != "" {
		report.Result, homeErr = Sync(home, remote)
	}
	news := false
	for _, share := range shares {
		shared, err := syncShare(home, share.Key, occasion{asked: byPerson, fetch: true})
		report.Notices = append(report.Notices, shared.Notices...)
		news = news || shared.Received
		sharesErr = errors.Join(sharesErr, err)
		if err == nil && shared.Session != "" {
			report.Shared = append(report.Shared, shared)
		}
	}
	// The owner's other machines get the team's news too.
	if news && report.Remote != "" && homeErr == nil {
		again, err := run(home, "", false)
		report.Sent = report.Sent || again.Sent
		report.Notices = append(report.Notices, again.Notices...)
		homeErr = err
	}
	return report, errors.Join(homeErr, sharesErr)
}

// AroundClaim syncs a session if this machine shares it: before a claim to hear of the others', and once it is
// claimed to tell them. It fails if they cannot have heard.
func AroundClaim(home *store.Home, session string, claimed bool) error {
	for _, share := range home.SharesOf(session) {
		shared, err := syncShare(home, share.Key, occasion{fetch: true, hurried: true, justFetched: claimed})
		if err != nil {
			return err
		}
		if claimed && shared.ReadOnly {
			return store.Errorf(store.Forbidden, "This machine may only read %s.", shared.Remote)
		}
	}
	return nil
}
