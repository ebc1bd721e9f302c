package board

import (
	"cmp"
	"errors"

	"kanban/store"
)

// effects are what an operation tells the commit about the write that it is making.
type effects struct {
	// door is the status that this operation is the proper way into.
	door string
	// undoes is the history entry that the write takes back.
	undoes string
	// loggedAs replaces the operation's name in the history.
	loggedAs string
	// about tells the history of a change that lies outside the board.
	about string
	// crossing is set when tasks go between two boards, whose entries share entryID.
	crossing *store.Crossing
	entryID  string
	// afterwards runs once the write is durable and the lock is free.
	afterwards func() error

	// logged is set by the commit, once the write has a history entry.
	logged bool
	// saved is set once the draft is on disk.
	saved bool
}

// write makes a change to the session under its lock. Every write passes the rules here, so that no
// operation is a way round them.
func (tx *Tx) write(change func() error) error {
	if err := bind(tx, func() error { return commit(tx, change) }); err != nil {
		return err
	}
	if tx.effects.afterwards != nil {
		return tx.effects.afterwards()
	}
	return nil
}

func commit(tx *Tx, change func() error) error {
	saidBefore := *tx.out
	usedBefore := len(*tx.used)
	attempt := func(d *store.Draft) (*store.Entry, error) {
		// This runs again if an editor saves meanwhile, and must then start afresh.
		*tx.out = saidBefore
		*tx.used = (*tx.used)[:usedBefore]
		tx.effects = effects{}
		tx.now = tx.caller.clock()
		tx.use(d)
		if renamedMeanwhile(tx) {
			return nil, store.ErrNoSession
		}
		if err := change(); err != nil {
			return nil, err
		}
		if err := enforce(tx); err != nil {
			return nil, err
		}
		settleClosing(tx)
		if err := markStarts(tx); err != nil {
			return nil, err
		}
		entry := record(tx)
		claimBoard(tx)
		if entry != nil {
			enrol(tx)
		}
		warnOfSecrets(tx, entry)
		// What it brings from another board may be void too.
		if tx.overtaken() {
			return nil, store.ErrOvertaken
		}
		return entry, nil
	}
	notices, err := tx.home.Update(tx.place.session, tx.place.mayCreate, attempt)
	if errors.Is(err, errHeadUnknown) {
		askHead(tx)
		notices, err = tx.home.Update(tx.place.session, tx.place.mayCreate, attempt)
	}
	if err != nil {
		return err
	}
	tx.effects.saved = true
	for _, notice := range notices {
		tx.out.Warn("%s", notice)
	}
	return nil
}

// rehearse tries a change, with the rules, on a draft that is never saved.
func (tx *Tx) rehearse(change func() error) error {
	d, err := tx.home.Read(tx.place.session)
	if err != nil {
		return err
	}
	tx.use(d.Afresh())
	if err := change(); err != nil {
		return err
	}
	return enforce(tx)
}

// record dates the tasks that changed, and makes the entry for the history, or nil if nothing changed.
func record(tx *Tx) *store.Entry {
	changes := tx.draft.Diff()
	for _, c := range changes {
		edited := c.Task != "" && c.Field != "" && tx.draft.Get(c.Task) != nil
		if edited && !tx.op.Is(KeepsDates) {
			tx.draft.Edit(c.Task).UpdatedAt = tx.stamp()
		}
	}
	switch {
	case tx.op.Is(Unlogged):
		return newEntry(tx, nil)
	case len(changes) == 0 && tx.effects.crossing == nil:
		return nil
	}
	return newEntry(tx, changes)
}

func newEntry(tx *Tx, changes []store.Change) *store.Entry {
	tx.effects.logged = true
	tx.out.entry = cmp.Or(tx.effects.entryID, newEntryID())
	return &store.Entry{
		ID:       tx.out.entry,
		At:       tx.stamp(),
		By:       tx.caller.who,
		Person:   tx.caller.person,
		From:     origin(tx),
		Op:       cmp.Or(tx.effects.loggedAs, tx.op.Name),
		Undoes:   tx.effects.undoes,
		Crossing: tx.effects.crossing,
		About:    tx.effects.about,
		Changes:  changes,
	}
}

func newEntryID() string {
	return store.NewID("") + store.NewID("")
}
