package board

import (
	"slices"
	"strings"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/board/transfer"
	"kanban/store"
	"kanban/store/project"
)

// crossing is one change to two boards. The one that gains is saved first, while the one that loses is locked, so
// a kill leaves tasks on both and never on neither. Doing it again then finishes the job.
type crossing struct {
	from, to *Tx
	// effects go to the writes of both, whose entries so get one id.
	effects effects
	carrier *transfer.Carrier
}

func newCrossing(tx *Tx, from, to string) *crossing {
	ids := boardIDs(tx.home)
	record := &store.Crossing{From: ids[from], To: ids[to]}
	return &crossing{from: tx.apart(from), to: tx.apart(to), effects: effects{crossing: record, entryID: newEntryID()}}
}

// give writes the board that gains, with the files and history of the tasks that carry takes from the other.
func (x *crossing) give(losing *store.Draft, carry func(*transfer.Carrier) error) error {
	home := x.to.home
	from, to := x.from.place.session, x.to.place.session
	err := x.to.write(func() error {
		x.to.effects = x.effects
		x.carrier = &transfer.Carrier{From: losing.Afresh(), To: x.to.draft}
		x.from.use(x.carrier.From)
		x.from.effects = x.effects
		if err := carry(x.carrier); err != nil {
			return err
		}
		// The board that loses must agree before anything is saved.
		if err := enforce(x.from); err != nil {
			return err
		}
		x.effects.crossing.IDs = x.carrier.IDs
		return home.StageFilesOf(x.carrier.Going(), from, to)
	})
	if err != nil {
		return err
	}
	return transfer.AddHistory(home, to, x.carrier.History(home, from, to))
}

// move gives, and then writes the board that loses.
func (x *crossing) move(carry func(*transfer.Carrier) error) error {
	return x.from.write(func() error {
		saved := x.from.draft
		if err := x.give(saved.Base, carry); err != nil {
			return err
		}
		*saved = *x.carrier.From
		x.from.use(saved)
		return nil
	})
}

// sayLosses tells of the ids and links that did not survive.
func (x *crossing) sayLosses(tx *Tx) {
	const most = 10
	losses := slices.Clone(x.carrier.Cut)
	for _, t := range x.carrier.From.Base.Tasks() {
		if id := x.carrier.IDs[t.ID]; id != "" && id != t.ID {
			losses = append(losses, t.ID+" is now "+id)
		}
	}
	if more := len(losses) - most; more > 0 {
		losses = append(losses[:most], "and "+text.Count(more, "other change"))
	}
	if len(losses) > 0 {
		tx.out.Warn("%s.", strings.Join(losses, "; "))
	}
}

type transferInput struct {
	several
	To string `json:"to" need:"yes" help:"the board to move them to"`
}

type crossingResult struct {
	From string `json:"from"`
	// Session is where the tasks are now, and IDs maps the id that each had to the one that it has.
	Session string            `json:"session"`
	IDs     map[string]string `json:"ids"`
}

func (x *crossing) result() *crossingResult {
	return &crossingResult{From: x.from.place.session, Session: x.to.place.session, IDs: x.carrier.IDs}
}

func transferTasks(tx *Tx, in *transferInput) (*crossingResult, error) {
	if err := tx.load(); err != nil {
		return nil, err
	}
	if _, err := withSubtasks(tx, in.IDs); err != nil {
		return nil, err
	}
	to, err := destination(tx, in.To)
	if err != nil {
		return nil, err
	}
	unlock, err := tx.home.Lock(store.CrossingLock)
	if err != nil {
		return nil, err
	}
	defer unlock()
	x := newCrossing(tx, tx.place.session, to)
	var ids []string
	err = x.move(func(c *transfer.Carrier) (err error) {
		if rules := c.To.Rules; tx.caller.Agent && (rules.RequireReview || rules.RequireApproval) {
			return askDirector(tx, "move tasks to a board that requires review or approval")
		}
		ids, err = withSubtasks(x.from, in.IDs)
		if err == nil {
			c.Move(ids)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	tx.out.namesSession = true
	tx.out.Say("Moved %s from %s to %s", text.Clip(strings.Join(ids, " "), 200), tx.place.session, to)
	x.sayLosses(tx)
	return x.result(), nil
}

// destination finds the session that tasks are to go to, and makes it if it is one that a write may make.
func destination(tx *Tx, name string) (string, error) {
	to := tx.apart("")
	if err := locateSession(to, name); err != nil {
		return "", err
	}
	if to.place.session == tx.place.session {
		return "", invalid("They are on board %s already. Name another.", to.place.session)
	}
	if tx.home.Exists(to.place.session) {
		return to.place.session, nil
	}
	err := touch(to)
	return to.place.session, err
}

// withSubtasks gives the ids of some tasks and of all that lie under them.
func withSubtasks(tx *Tx, typed []string) ([]string, error) {
	var ids []string
	for _, id := range typed {
		t, err := tx.find(id)
		if err != nil {
			return nil, err
		}
		ids = append(ids, t.ID)
	}
	children := map[string][]string{}
	for _, t := range tx.draft.Tasks() {
		children[t.Parent] = append(children[t.Parent], t.ID)
	}
	for i := 0; i < len(ids); i++ {
		parent := ids[i]
		ids = append(ids, children[parent]...)
		delete(children, parent)
	}
	return slice.Unique(ids), nil
}

type mergeInput struct {
	Name string `json:"name" need:"yes" help:"the board that goes"`
	Into string `json:"into" need:"yes" help:"the board that stays"`
}

func mergeSessions(tx *Tx, in *mergeInput) (*crossingResult, error) {
	from, err := existingSession(tx, in.Name)
	if err != nil {
		return nil, err
	}
	into, err := existingSession(tx, in.Into)
	if err != nil {
		return nil, err
	}
	if from == into {
		return nil, invalid("A board cannot be merged into itself. Name two.")
	}
	if err := project.Refresh(tx.home); err != nil {
		return nil, err
	}
	unlock, err := tx.home.Lock(store.CrossingLock)
	if err != nil {
		return nil, err
	}
	defer unlock()
	x := newCrossing(tx, from, into)
	if err := x.merge(); err != nil {
		return nil, err
	}
	// A caller who stands in a third session gets the entry there too, where its next undo looks.
	tx.effects = x.effects
	tx.effects.logged = tx.place.session == from || tx.place.session == into
	tx.place = place{session: into}
	tx.out.namesSession = true
	moved := text.Count(len(x.carrier.IDs), "task")
	tx.out.Say("Merged %s (%s) into %s; undo parts them again", from, moved, into)
	x.sayLosses(tx)
	return x.result(), nil
}

// merge gives everything, and then removes the board that loses, keeping a copy.
func (x *crossing) merge() error {
	home := x.from.home
	from, into := x.from.place.session, x.to.place.session
	record := x.effects.crossing
	record.Merged = from
	// Undo knows the copy by its id. This write also refuses a file that is damaged or newer than we are.
	_, err := home.Update(from, false, func(d *store.Draft) (*store.Entry, error) {
		d.ID = record.From
		return nil, nil
	})
	if err != nil {
		return err
	}
	if unfinished := lastMerge(home, into, from); unfinished != nil && unfinished.Crossing.From == record.From {
		x.effects.entryID = unfinished.ID
	}
	x.from.service.indexes.Delete(from)
	return home.Retire(from, into, func(files store.Copy) error {
		losing, err := files.Board()
		if err != nil {
			return err
		}
		return x.give(store.View(losing), func(c *transfer.Carrier) error {
			if err := c.Merge(); err != nil {
				return err
			}
			heir := store.Identity{Name: into, ID: record.To, Head: c.To.Board}
			project.Join(heir, store.Identity{Name: from, ID: record.From, Head: losing})
			return nil
		})
	})
}

// lastMerge gives the entry by which a session took in the one of a name, unless that has been undone.
func lastMerge(home *store.Home, session, name string) *store.Entry {
	for entry := range home.Activity(session, store.HistoryFilter{Crossings: true}) {
		if c := entry.Crossing; c.Merged == name && !c.Parted {
			if slices.Contains(home.Head(session).FormerIDs, c.From) {
				return entry
			}
			return nil
		}
	}
	return nil
}

// lastMergeOf gives the entry of the merge that ended a session, if its name still leads to its heir.
func lastMergeOf(tx *Tx, name string) *store.Entry {
	if heir := tx.home.Named(name); heir != "" && !tx.home.Exists(name) {
		return lastMerge(tx.home, heir, name)
	}
	return nil
}

// formerHomes lists the sessions that tasks have come from or gone to, whose histories tell of them too.
func formerHomes(tx *Tx) []string {
	var sessions []string
	boards := tx.home.Identities()
	for entry := range tx.home.Activity(tx.place.session, store.HistoryFilter{Crossings: true}) {
		for _, id := range []string{entry.Crossing.From, entry.Crossing.To} {
			if other := store.WithID(boards, id); other != nil && other.Name != tx.place.session {
				sessions = append(sessions, other.Name)
			}
		}
	}
	return slice.Unique(sessions)
}
