package project

import (
	"cmp"
	"iter"
	"os"
	"slices"

	"github.com/go-json-experiment/json"

	"kanban/store"
	"kanban/store/git"
)

// binding is a checkout that has written to a board of this home, as it was then.
type binding struct {
	Project
	// Board is the board's id, and Session its last known name, which spares looking at the others.
	Board   string `json:"board,omitempty"`
	Session string `json:"session"`
	// Chosen is set when the user bound it, so that it takes in even the folders that agents start in.
	Chosen bool `json:"chosen,omitzero"`
	// Earlier is its binding from before it was pointed at another board's origin. That counts again when it
	// leaves the origin, so that it never takes the other board along.
	Earlier *binding `json:"earlier,omitzero"`
	// Repos stands for Origins in a binding of the first release, which has no Board.
	Repos []string `json:"repos,omitempty"`
}

const bindingsFile = "checkouts.json"

// readBindings forgives a missing or damaged file, since the boards tell most projects where they belong.
func readBindings(home *store.Home, file string) (list []*binding) {
	data, _ := os.ReadFile(home.Local(file))
	_ = json.Unmarshal(data, &list)
	list = slices.DeleteFunc(list, func(b *binding) bool { return b == nil })
	for _, b := range list {
		if b.Board == "" {
			b.Name = nameOf(b.Dir)
		}
		if len(b.Repos) > 0 {
			b.Origins = []string{git.Canonical(b.Repos[0])}
			b.Repos = nil
		}
	}
	return list
}

// Registry is a home's boards and the checkouts that are bound to them, for the length of one call.
type Registry struct {
	home     *store.Home
	bindings []*binding
	listed   []store.Identity
	// caughtUp is set once the other checkouts have been looked at, and news holds what they must tell their boards.
	caughtUp bool
	news     []*Place
}

// Open reads a home's bindings. It takes no lock and changes nothing.
func Open(home *store.Home) *Registry {
	return &Registry{home: home, bindings: readBindings(home, bindingsFile)}
}

func (r *Registry) boards() []store.Identity {
	if r.listed == nil {
		r.listed = r.home.Identities()
	}
	return r.listed
}

// board gives the first board that passes a test, or nil.
func (r *Registry) board(test func(store.Identity) bool) *store.Identity {
	if i := slices.IndexFunc(r.boards(), test); i >= 0 {
		return &r.listed[i]
	}
	return nil
}

// bindingOf gives the latest binding of a checkout, or nil.
func (r *Registry) bindingOf(p *Project) *binding {
	for _, same := range []func(earlier, later *Project) bool{(*Project).is, (*Project).movedTo} {
		for _, b := range slices.Backward(r.bindings) {
			if same(&b.Project, p) {
				return b
			}
		}
	}
	return nil
}

// boardOf gives the board of a binding, or nil if that was removed.
func (r *Registry) boardOf(b *binding) *store.Identity {
	if b == nil {
		return nil
	}
	if b.Board == "" {
		name := r.home.Named(b.Session)
		return r.board(func(board store.Identity) bool { return board.Name == name })
	}
	// The name goes first, since a folder that was copied by hand has the id of its original.
	named := r.board(func(board store.Identity) bool { return board.Name == b.Session && board.Head.ID == b.Board })
	if board := cmp.Or(named, store.WithID(r.boards(), b.Board)); board != nil {
		return board
	}
	// A file that is damaged or was typed afresh may have lost its id.
	return r.board(func(board store.Identity) bool {
		return board.Name == b.Session && board.Head.ID == "" && !Claimed(board.Head)
	})
}

// boundTo lists the checkouts of a board, oldest first.
func (r *Registry) boundTo(board store.Identity) []*binding {
	return slices.DeleteFunc(slices.Clone(r.bindings), func(b *binding) bool {
		own := r.boardOf(b)
		return own == nil || own.Name != board.Name
	})
}

// Checkout gives the project that last wrote to a session from this machine and is still there, or nil.
func (r *Registry) Checkout(session string) *Project {
	for latest := range r.Checkouts(session) {
		return latest
	}
	return nil
}

// Checkouts gives all of a session's projects that are still on this machine, the latest to write first.
func (r *Registry) Checkouts(session string) iter.Seq[*Project] {
	return func(yield func(*Project) bool) {
		for _, b := range slices.Backward(r.boundTo(store.Identity{Name: session})) {
			if b.Machine != "" {
				continue
			}
			now := b.again(r.home)
			there := now.Repo != nil || !now.Unseen
			if there && !yield(now) {
				return
			}
		}
	}
}

// catchUp looks at this machine's checkouts. One whose origin has changed has let go of the old one, even if it
// has not called since. That is noted in memory here, and saved by whoever holds the lock.
func (r *Registry) catchUp() {
	if r.caughtUp {
		return
	}
	r.caughtUp = true
	for _, b := range slices.Clone(r.bindings) {
		if b.Machine != "" || r.boardOf(b) == nil {
			continue
		}
		if place := r.newsOf(b); place != nil && place.board != nil && place.Instead == "" {
			if place.tellsNews() {
				r.news = append(r.news, place)
				place.Claim(place.board.Head)
			}
			r.remember(place, *place.board)
		}
	}
}

// newsOf gives the place of a bound checkout as it is now, or nil if nothing has changed.
func (r *Registry) newsOf(b *binding) *Place {
	now := b.again(r.home)
	board := r.boardOf(b)
	lastOfItsBoard := func() bool { return b.Earlier == nil && !r.heldHere(*board, now, b) }
	if now.Unseen && b.startedAfresh(r.home) && lastOfItsBoard() {
		// Its tasks are most likely about what the folder has become, so the next clone must not get them.
		now.Ground = ""
		place := b.place(now, board)
		place.serves = nil
		place.leaves = b.Origins
		return place
	}
	if b.Board != "" && slices.Equal(b.keys(), now.keys()) {
		return nil
	}
	return r.decide(now, b)
}

// remember binds a place's project to a board.
func (r *Registry) remember(place *Place, board store.Identity) {
	r.bindings = slices.DeleteFunc(r.bindings, func(b *binding) bool { return b == place.bound })
	// What passed for a move to another disk may be a copy. The original then keeps its board when it turns up, and
	// without its time of birth no further copy passes for it.
	if b := place.bound; b != nil && b.Mark != "" && !b.is(place.Project) {
		original := *b
		original.Birth = 0
		r.bindings = append(r.bindings, &original)
	}
	r.bindings = append(r.bindings, place.binding(board))
}

// change runs under the lock that guards the bindings, once the boards have heard from their checkouts.
func change(home *store.Home, step func(*Registry) error) error {
	unlock, err := home.Lock(".projects")
	if err != nil {
		return err
	}
	defer unlock()
	r := Open(home)
	before := store.Compact(r.bindings)
	r.catchUp()
	for _, place := range r.news {
		if place.save(home) != nil { // A damaged board must not stop the others, and is told once it is mended.
			r.bindings = slices.DeleteFunc(r.bindings, func(b *binding) bool { return b.is(place.Project) })
			r.bindings = append(r.bindings, place.bound)
		}
	}
	// What the boards have been told is put on record even if the step fails.
	err = step(r)
	if slices.Equal(before, store.Compact(r.bindings)) {
		return err
	}
	saveErr := store.WriteSettings(home.Local(bindingsFile), r.bindings)
	return cmp.Or(err, saveErr)
}

// Refresh puts on record what has changed in this machine's checkouts, and gives ids to the bindings of the
// first release. It goes before anything that renames boards or lets them meet others.
func Refresh(home *store.Home) error {
	if !exists(home.Local(bindingsFile)) {
		return nil
	}
	return change(home, func(*Registry) error { return nil })
}

// Bind makes a write by a project whose place is not settled. write must Claim the board in the same update, so
// that a write that fails makes no board. Two projects of one name cannot both take it meanwhile.
func Bind(home *store.Home, p *Project, chosen bool, write func(*Place) error) error {
	return change(home, func(r *Registry) error {
		place := r.decide(p, r.bindingOf(p))
		place.chosen = place.chosen || chosen
		if err := write(place); err != nil {
			return err
		}
		r.remember(place, home.Identity(place.Session))
		return nil
	})
}

// Link makes a session the board of a project, here and wherever else its origin is checked out.
func Link(home *store.Home, p *Project, session string) error {
	return change(home, func(r *Registry) error {
		place := r.decide(p, r.bindingOf(p))
		keys := place.Project.keys()
		// The others let go first: a kill in between must not leave two boards that sync would join.
		for _, board := range r.boards() {
			own := board.Name == place.Session
			if board.Name == session || !overlap(origins(board), keys) || !own && len(p.Origins) == 0 {
				continue
			}
			if !own && p.server().differsFrom(r.server(board)) {
				continue
			}
			_, err := home.Update(board.Name, false, func(d *store.Draft) (*store.Entry, error) {
				serve(d.Board, without(origins(store.Identity{Name: board.Name, Head: d.Board}), keys))
				return nil, nil
			})
			if err != nil {
				return err
			}
		}
		linked := &Place{Session: session, Project: place.Project, bound: place.bound, serves: keys, chosen: true}
		_, err := home.Update(session, true, func(d *store.Draft) (*store.Entry, error) {
			linked.Claim(d.Board)
			return nil, nil
		})
		if err == nil {
			r.remember(linked, home.Identity(session))
		}
		return err
	})
}
