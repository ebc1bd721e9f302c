package project

import (
	"cmp"
	"slices"

	"kanban/store"
	"kanban/store/known"
)

// Locate gives a project's place. A checkout that has moved or changed its origin is put on record at once,
// since it may only ever read again, and the next clone of its old origin must not get its board.
func Locate(home *store.Home, p *Project) *Place {
	for _, other := range p.Others {
		Locate(home, other)
	}
	r := Open(home)
	b := r.bindingOf(p)
	if b == nil || b.Board == "" {
		return r.Locate(p)
	}
	now := b.seenAs(p)
	changed := now.Dir != b.Dir || !slices.Equal(now.keys(), b.keys())
	if changed && r.boardOf(b) != nil {
		return record(home, p)
	}
	if !changed && home.Exists(b.Session) {
		board := home.Identity(b.Session)
		if board.ID == b.Board && len(without(now.keys(), origins(board))) == 0 {
			return b.place(now, &board)
		}
	}
	return r.Locate(p)
}

// record saves a change to a checkout that leaves it with a board. If that fails, as on a read-only home, the place
// is worked out again on each call.
func record(home *store.Home, p *Project) *Place {
	var decided Place
	_ = Bind(home, p, false, func(place *Place) error {
		if place.board == nil {
			return store.ErrNoSession // Only a write makes one.
		}
		decided = *place
		return place.save(home)
	})
	place := Open(home).Locate(p)
	place.Instead = cmp.Or(decided.Instead, place.Instead)
	place.Stays = place.Stays || decided.Stays
	return place
}

// Locate gives a project's place, and changes nothing.
func (r *Registry) Locate(p *Project) *Place {
	before := r.bindingOf(p)
	r.catchUp()
	place := r.decide(p, r.bindingOf(p))
	if len(r.news) > 0 || place.bound != before {
		place.bound = nil // What is on disk is behind, so the place is not settled.
	}
	return place
}

// seenAs completes a sighting of a bound checkout from the record.
func (b *binding) seenAs(p *Project) *Project {
	if b == nil {
		return p
	}
	now := *p
	if p.Unseen {
		now = b.Project
		now.Repo = p.Repo
	}
	if p.Dir == p.Git && p.Git == b.Git { // A worktree cannot tell where a separate git folder's checkout is.
		now.Dir, now.Name = b.Dir, b.Name
	}
	return &now
}

func (b *binding) place(p *Project, board *store.Identity) *Place {
	place := &Place{Project: p, board: board, bound: b, serves: p.keys()}
	if b != nil {
		place.chosen = b.Chosen
		place.earlier = b.Earlier
	}
	if board != nil {
		place.Session = board.Name
	}
	return place
}

// decide holds the rules for a checkout that is bound.
func (r *Registry) decide(p *Project, b *binding) *Place {
	p = b.seenAs(p)
	own := r.boardOf(b)
	if own == nil {
		return r.firstSight(p, b)
	}
	had, has := b.keys(), p.keys()
	// Another checkout of its origin has taken the board on to a new one.
	leftBehind := overlap(had, own.Head.FormerOrigins)
	if !leftBehind && !overlap(had, origins(*own)) {
		own = cmp.Or(r.serving(&b.Project, b), own) // It was linked elsewhere.
	}
	place := b.place(p, own)
	sameOrigin := overlap(had, has) || len(b.Origins)+len(p.Origins) == 0
	switch {
	case overlap(has, origins(*own)):
		if b.Earlier != nil && overlap(b.Earlier.keys(), origins(*own)) { // It is back, or the boards were merged.
			place.earlier = nil
		}
	case sameOrigin && leftBehind:
		place.serves = nil
	case sameOrigin:
	case b.Earlier != nil && r.boardOf(b.Earlier) != nil:
		return r.goBack(p, b, own)
	case leftBehind:
		return r.firstSight(p, b)
	default:
		return r.afterNewOrigin(p, b, own)
	}
	return place
}

// goBack places a checkout that leaves another project's origin as if it had never been pointed at that.
func (r *Registry) goBack(p *Project, b *binding, own *store.Identity) *Place {
	place := r.decide(p, b.Earlier)
	place.bound = b
	if place.Instead == "" && place.Session != own.Name {
		place.Instead = own.Name
	}
	return place
}

// afterNewOrigin takes a checkout's board on to its new origin, unless that is another board's.
func (r *Registry) afterNewOrigin(p *Project, b *binding, own *store.Identity) *Place {
	place := b.place(p, own)
	other := r.serving(p, b)
	switch {
	case other == nil || len(p.Origins) == 0:
		place.leaves = b.keys()
	case !r.sameHistory(*other, p, b):
		place = b.place(p, other)
		place.Instead = own.Name
		place.earlier = b
	case len(b.Origins) > 0 && b.Board != "":
		// This may be a rename, or a slip between two clones of a starter. Sync would join two that serve one origin.
		place.serves = nil
		place.leaves = p.Origins
		place.Instead = other.Name
		place.Stays = true
		place.earlier = b
	default:
		place.leaves = b.keys()
	}
	return place
}

// sameHistory tells whether a checkout that has changed its origin is the repository of the board that serves
// the new one, rather than another that was pointed at it.
func (r *Registry) sameHistory(board store.Identity, p *Project, b *binding) bool {
	commits := r.roots(board)
	if len(commits) > 0 && p.Root != "" {
		return slices.Contains(commits, p.Root)
	}
	return len(b.Origins) == 0 || b.Board == ""
}

// roots adds what its checkouts know to the root commits of a board, since the first release recorded few.
func (r *Registry) roots(board store.Identity) []string {
	commits := roots(board.Head)
	for _, b := range r.boundTo(board) {
		if b.Earlier == nil {
			commits = with(commits, b.Root)
		}
	}
	return commits
}

// rulesOut is true if a board is of another history than a checkout.
func (r *Registry) rulesOut(board store.Identity, p *Project) bool {
	return disagree(r.roots(board), with(nil, p.Root))
}

// heldHere is true if another checkout on the project's machine is bound to a board.
func (r *Registry) heldHere(board store.Identity, p *Project, own *binding) bool {
	return slices.ContainsFunc(r.boundTo(board), func(b *binding) bool { return b != own && b.Machine == p.Machine })
}

// serving gives the board that serves a checkout's origin, or nil. Without an origin, that is the board which
// the same name and root commit have on another machine.
func (r *Registry) serving(p *Project, own *binding) *store.Identity {
	return r.onItsServer(p, func(board store.Identity) bool {
		shared := only(p.keys(), func(key string) bool { return slices.Contains(origins(board), key) })
		switch {
		case len(shared) == 0:
			return false
		case len(p.Origins) == 0:
			return !r.heldHere(board, p, own)
		}
		return len(only(shared, isLocal)) < len(shared) || !r.rulesOut(board, p)
	})
}

// firstSight holds the rules for a checkout that has no board yet.
func (r *Registry) firstSight(p *Project, b *binding) *Place {
	board := cmp.Or(
		r.serving(p, b),
		r.clonedHere(p),
		r.related(p, b),
		r.unclaimed(p.Name),
		r.unclaimed(known.Dashed(p.Dir)),
	)
	place := b.place(p, board)
	if board != nil {
		return place
	}
	place.Session = r.home.FreeName(p.Name)
	namesake := r.board(func(board store.Identity) bool {
		return store.SameName(board.Name, p.Name) || overlap(p.keys(), board.Head.FormerOrigins)
	})
	if doubt := cmp.Or(r.boardOf(b), namesake); doubt != nil {
		place.Instead = doubt.Name
	}
	former := r.board(func(board store.Identity) bool {
		return overlap(p.Origins, board.Head.FormerOrigins) && !r.rulesOut(board, p)
	})
	if former != nil && b == nil {
		place.Former = former.Name
	}
	return place
}

// clonedHere gives the board of a checkout on the same machine that is this one's origin, or has this as its.
func (r *Registry) clonedHere(p *Project) *store.Identity {
	for _, b := range slices.Backward(r.bindings) {
		pair := slices.Contains(p.Origins, localOrigin(b.Dir)) || slices.Contains(b.Origins, localOrigin(p.Dir))
		if !pair || b.Machine != p.Machine || p.Root == "" || p.Root != b.Root {
			continue
		}
		board := r.boardOf(b)
		if board != nil && !overlap(slices.Concat(p.Origins, b.Origins), board.Head.FormerOrigins) {
			return board
		}
	}
	return nil
}

// related gives a board with the same root commit: for a new fork that of its upstream, and for a repository without
// an origin the one that has its name on another machine.
func (r *Registry) related(p *Project, own *binding) *store.Identity {
	return r.board(func(board store.Identity) bool {
		fork := own == nil && len(p.Origins) > 0 && overlap(p.Upstreams, origins(board))
		namesake := len(p.Origins) == 0 && store.SameName(board.Name, p.Name) && !r.heldHere(board, p, own)
		return (fork || namesake) && slices.Contains(r.roots(board), p.Root)
	})
}

func (r *Registry) unclaimed(name string) *store.Identity {
	return r.board(func(board store.Identity) bool {
		return store.SameName(board.Name, name) && board.Name != store.Independent &&
			!Claimed(board.Head) && len(r.boundTo(board)) == 0
	})
}
