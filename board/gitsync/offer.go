package gitsync

import (
	"errors"
	"maps"
	"os"
	"slices"

	"kanban/board/secret"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/git"
	"kanban/store/project"
)

// Offer is what sharing a project's board would do. Nothing has been sent, and Accept does it.
type Offer struct {
	Session string
	Remote  string
	// Person is the name that the owner's work will carry.
	Person string
	// Tasks counts this machine's. Joins is set if the remote has a board already, with RemoteTasks.
	Tasks, RemoteTasks int
	Joins              bool
	// Running is set if the board is shared there already, so that there is nothing to agree to.
	Running bool
	// NameTaken is set if that board knows someone of the Person's name, who may be they on another machine.
	NameTaken bool
	// Secrets says of each text that looks like one where it is.
	Secrets []string

	home    *store.Home
	project *project.Project
	key     string
	// board is the id of the board that was looked at, and merges are those that it had then.
	board  string
	merges store.Words
	// known is set if the remote's board is one that this machine has synced with before.
	known bool
}

// Propose looks at a remote, which is the project's origin unless one is given, and at the project's board.
func Propose(home *store.Home, p *project.Project, remote string) (*Offer, error) {
	if p == nil || p.Repo == nil {
		return nil, store.Errorf(store.Invalid, "This folder is in no git checkout. Run kanban share in the project's.")
	}
	place := project.Locate(home, p)
	o := &Offer{Session: place.Session, home: home, project: p, board: place.ID()}
	if err := o.findPerson(); err != nil {
		return nil, err
	}
	url, err := o.chooseRemote(remote)
	if err != nil {
		return nil, err
	}
	unlock, err := lockShare(home, o.key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := o.clearTheWay(); err != nil {
		return nil, err
	}
	s := newShareSyncer(home, o.key, occasion{})
	s.nameShared(o.Session)
	if err := o.look(s, url); err != nil {
		o.forgetUnlessAgreed()
		return nil, store.Errorf(store.AsError(err).Code, "%s", s.scrub(err.Error()))
	}
	return o, nil
}

func (o *Offer) findPerson() error {
	config, err := o.home.Config()
	if err != nil {
		return err
	}
	o.Person = store.PersonName(config.Director, o.project.Person)
	if o.Person == "" {
		const message = "Your teammates need a name for you, and git has none. Run kanban config set director NAME."
		return store.Errorf(store.Invalid, message)
	}
	return nil
}

// chooseRemote gives the URL to use. It is empty if that is the one which the board is shared through already.
func (o *Offer) chooseRemote(given string) (string, error) {
	shares := o.home.SharesOf(o.Session)
	if given == "" && len(shares) == 1 {
		o.key = shares[0].Key
		o.Remote = shares[0].Remote
		return "", nil
	}
	url, err := remoteURL(o.project, given)
	if err != nil {
		return "", err
	}
	o.key = shareKey(url)
	o.Remote = withoutCredentials(url)
	for _, other := range shares {
		if other.Key != o.key {
			const message = "Board %s is shared through %s. Run kanban share --stop --remote %[2]s first."
			return "", store.Errorf(store.Conflict, message, o.Session, other.Remote)
		}
	}
	return url, nil
}

// shareKey is the same for every way of reaching a repository.
func shareKey(url string) string {
	here, _ := os.Getwd() // Without it, a path is taken as it is.
	return store.Sum([]byte(git.Address(url, here)))
}

// clearTheWay forgets what another board has exchanged with the remote. A merge from there would take all that this
// board lacks for removed.
func (o *Offer) clearTheWay() error {
	old := o.home.Share(o.key)
	holder := old.Find(o.home.Identities())
	switch {
	case holder != nil && holder.Name == o.Session:
		return nil
	case holder != nil && old.InForce():
		const message = "%s has room for one board, and this machine shares board %s through it. " +
			"Give another repository with --remote URL."
		return store.Errorf(store.Conflict, message, o.Remote, holder.Name)
	}
	return os.RemoveAll(o.home.ShareFolder(o.key))
}

func (o *Offer) look(s *syncer, url string) error {
	if err := s.openFor(o.project, url); err != nil {
		return err
	}
	err := s.inRemotesFormat(true, func() error {
		s.followSharedRef()
		return s.fetch()
	})
	if err != nil {
		return err
	}
	o.Joins = s.theirs != ""
	o.known = len(s.mergeBases(s.head, s.theirs)) > 0
	if o.Joins {
		if err := o.lookAtTheirs(s); err != nil {
			return err
		}
	}
	if o.board == "" {
		return nil
	}
	head := o.home.Head(o.Session)
	o.merges = mergesOf(o.home, o.Session, head)
	o.Running = o.known && s.share.InForce() && s.checkAgreed(head) == nil
	return o.lookAtOurs(s)
}

func (o *Offer) lookAtTheirs(s *syncer) error {
	theirs, err := s.tree(s.theirs)
	if err != nil {
		return err
	}
	c, err := s.copy(theirs, o.Session)
	if err != nil {
		return err
	}
	if c.Tasks == nil {
		const message = "%s of %s holds something other than a board. Give another repository with --remote URL."
		return store.Errorf(store.Invalid, message, sharedRef, o.Remote)
	}
	b, err := decode(c, "the board in "+o.Remote, "mend it in the repository")
	if err != nil {
		return err
	}
	o.RemoteTasks = len(b.Tasks)
	o.NameTaken = !o.known && text.Among(b.People, o.Person)
	description, err := s.read(theirs[s.prefix+projectPath])
	if err != nil || o.known {
		return err
	}
	return checkProject(description, o.project, s.url)
}

func (o *Offer) lookAtOurs(s *syncer) error {
	live, err := o.home.Copy(o.Session)
	if err != nil {
		return err
	}
	c, err := s.withoutOtherBoards(live)
	if err != nil {
		return err
	}
	b, err := c.Board()
	if err != nil {
		return err
	}
	o.Tasks = len(b.Tasks)
	told := map[string]bool{}
	search := func(place string, data []byte) {
		for _, found := range secret.Find(data) {
			if !told[found.Text] {
				told[found.Text] = true
				o.Secrets = append(o.Secrets, place+" has text that looks like "+found.String())
			}
		}
	}
	search("The board", store.Compact(b.Head()))
	for _, t := range b.Tasks {
		search(t.ID, store.Compact(t))
		for _, a := range t.Attachments {
			data, _ := o.home.ReadAttachment(o.Session, a.ID) // One that is not here is not sent.
			search("An attachment of "+t.ID, data)
		}
	}
	search("The history", c.Log)
	for _, name := range o.home.Archives(o.Session) {
		lines, _ := os.ReadFile(o.home.ArchiveFile(o.Session, name)) // Nor is one that cannot be read.
		search("The history", lines)
	}
	return nil
}

// Decline leaves no trace of an offer.
func (o *Offer) Decline() {
	if unlock, err := lockShare(o.home, o.key); err == nil {
		defer unlock()
		o.forgetUnlessAgreed()
	}
}

func (o *Offer) forgetUnlessAgreed() {
	if o.home.Share(o.key).Board == "" {
		_ = os.RemoveAll(o.home.ShareFolder(o.key)) // The next offer clears it too.
	}
}

// Accept shares the board. The agreement is on record before the network is tried, so that the next sync finishes
// a first one that is killed.
func (o *Offer) Accept() (Shared, error) {
	board, err := o.bind()
	if err != nil {
		return Shared{}, err
	}
	unlock, err := lockShare(o.home, o.key)
	if err != nil {
		return Shared{}, err
	}
	defer unlock()
	s := newShareSyncer(o.home, o.key, occasion{asked: true, fetch: true})
	before := s.share.Share
	if err := store.WriteFile(s.descriptionFile(), describe(o.project)); err != nil {
		return Shared{}, err
	}
	s.share.Share = store.Share{Key: o.key, Board: board, Session: o.Session, Merges: o.merges, Joining: o.Joins}
	s.share.Remote = o.Remote
	s.share.Error = "Sharing has not finished starting. Run kanban sync."
	if o.known {
		s.share.Succeeded = before.Succeeded
	}
	if err := o.home.SaveShare(s.share.Share); err != nil {
		return Shared{}, err
	}
	shared, err := s.runShare()
	if err == nil || s.Received || s.Sent || before.InForce() {
		return shared, err
	}
	// A share that could not start must not start later by itself.
	s.share.Stopped = true
	undoErr := errors.Join(o.home.SaveShare(s.share.Share), setShared(o.home, o.Session, false))
	return shared, errors.Join(store.Errorf(store.AsError(err).Code, "%v The board is not shared.", err), undoErr)
}

// bind gives the project its board, making one if need be, and puts the person among its people.
func (o *Offer) bind() (board string, err error) {
	err = project.Bind(o.home, o.project, false, func(place *project.Place) error {
		if place.Session != o.Session || place.ID() != o.board {
			return store.ErrNoSession
		}
		_, err := o.home.Update(o.Session, true, func(d *store.Draft) (*store.Entry, error) {
			place.Claim(d.Board)
			signClaims(d, o.Person)
			d.AddPerson(o.Person)
			return nil, nil
		})
		return err
	})
	board = o.home.Identity(o.Session).ID
	if err != nil || o.known || o.NameTaken {
		return board, err
	}
	return board, o.home.AddOwnName(board, o.Person)
}

// signClaims gives a person the claims that were made while a board was not shared, or a teammate's agent of the same name
// would hold them too.
func signClaims(d *store.Draft, person string) {
	if d.Shared {
		return
	}
	for _, t := range d.Base.Tasks() {
		if t.Claim != nil && t.Claim.Person == "" {
			d.Edit(t.ID).Claim.Person = person
		}
	}
}

// Stop ends this machine's share through a remote or, with none, of a session. The board stays here and in the
// remote. It gives the remotes that were left.
func Stop(home *store.Home, session, remote string) ([]string, error) {
	shares := home.SharesOf(session)
	if remote != "" {
		shares = slices.DeleteFunc(home.Shares(), func(s store.Share) bool { return s.Key != shareKey(remote) })
	}
	if len(shares) == 0 && remote != "" {
		return nil, store.Errorf(store.NotFound, "This machine shares no board through that remote.")
	}
	if len(shares) == 0 && !home.Head(session).Shared {
		return nil, store.Errorf(store.NotFound, "Board %s is not shared, so there is nothing to stop.", session)
	}
	left := map[string]bool{}
	for _, share := range shares {
		if err := stopShare(home, share.Key); err != nil {
			return nil, err
		}
		left[share.Remote] = true
		if board := share.Find(home.Identities()); board != nil {
			session = board.Name
		}
	}
	if home.Exists(session) && len(home.SharesOf(session)) == 0 {
		return slices.Sorted(maps.Keys(left)), setShared(home, session, false)
	}
	return slices.Sorted(maps.Keys(left)), nil
}

func stopShare(home *store.Home, key string) error {
	unlock, err := lockShare(home, key)
	if err != nil {
		return err
	}
	defer unlock()
	share := home.Share(key)
	share.Stopped = true
	return home.SaveShare(share)
}
