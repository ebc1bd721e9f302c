package board

import (
	"slices"
	"time"

	"kanban/board/flow"
	"kanban/store"
)

// Tx is one call in progress: who asks, one session's board at one time, and the reply so far.
type Tx struct {
	service *Service
	home    *store.Home
	config  *store.Config
	op      Operation
	caller  identity
	place   place
	now     time.Time

	// draft is the board, once it is loaded. Only a write may change it.
	draft *store.Draft
	// flow answers questions about the draft.
	flow      *flow.Board
	effects   effects
	head      knownHead
	out       *output
	attention *attention

	// ended remembers which connections are gone, so that a call asks about each only once.
	ended map[string]bool
	// used lists every draft that the call has used, in any session.
	used *[]*store.Draft
}

// use makes a draft the call's board. After changing tasks, use it again to ask flow about them afresh.
func (tx *Tx) use(d *store.Draft) {
	tx.draft = d
	*tx.used = append(*tx.used, d)
	tx.caller.person = personOn(tx, d.Board)
	if tx.caller.person != "" {
		tx.caller.ownNames = tx.home.OwnNames(d.ID)
	}
	tx.flow = flow.New(d, flow.Circumstances{Config: tx.config, Now: tx.now, Gone: tx.connectionEnded})
}

// overtaken tells whether an editor has saved over a file that the call was reading, which voids all that it has read.
func (tx *Tx) overtaken() bool {
	return slices.ContainsFunc(*tx.used, (*store.Draft).Overtaken)
}

func (tx *Tx) connectionEnded(connection string) bool {
	ended, asked := tx.ended[connection]
	if !asked {
		ended = tx.home.Gone(connection)
		tx.ended[connection] = ended
	}
	return ended
}

// load reads the session, unless that has been done.
func (tx *Tx) load() error {
	if tx.draft != nil {
		return nil
	}
	d, err := tx.home.Read(tx.place.session)
	if err != nil {
		return err
	}
	tx.use(d)
	// A write is told by the store, once it has put the work back.
	if !tx.op.Is(Write) {
		for _, notice := range d.Notices() {
			tx.out.Warn("%s", notice)
		}
	}
	if renamedMeanwhile(tx) {
		return store.ErrNoSession
	}
	return nil
}

// in gives the same call in another session. Both write to one reply.
func (tx *Tx) in(session string) *Tx {
	if session == tx.place.session {
		return tx
	}
	return tx.apart(session)
}

// apart is in for a call that must not stand for the caller's project, even in that project's session.
func (tx *Tx) apart(session string) *Tx {
	other := *tx
	other.place = place{session: session}
	other.draft = nil
	other.flow = nil
	other.head = knownHead{}
	return &other
}

// boards loads the caller's session or, with all, every session. One that is damaged is then only a notice.
func (tx *Tx) boards(all bool) ([]*Tx, error) {
	if !all {
		return []*Tx{tx}, tx.load()
	}
	tx.out.namesSession = true
	var boards []*Tx
	for _, session := range tx.home.Sessions() {
		other := tx.in(session)
		if err := other.load(); err != nil {
			tx.out.Warn("%s", err.Error())
			continue
		}
		boards = append(boards, other)
	}
	return boards, nil
}

func (tx *Tx) stamp() string {
	return store.Stamp(tx.now)
}
