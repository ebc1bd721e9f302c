package project

import (
	"cmp"
	"slices"

	"kanban/store"
)

// Place is the board of a project, and what that board has yet to be told.
type Place struct {
	Project *Project
	Session string
	// Instead is a session that the caller may have expected. They are told of it once, when the place is settled.
	Instead string
	// Stays is set when Instead serves the checkout's new origin, and the checkout keeps the board that it had.
	Stays bool
	// Former is a board of the same history that has let go of the origin, if the project has no board yet.
	Former string

	// board is nil until it exists, and bound until the project has written.
	board *store.Identity
	bound *binding
	// The board is to serve some origins, and to let go of those that the project has left.
	serves, leaves []string
	chosen         bool
	earlier        *binding
	// kept is set when a running server stays on a board that its checkout has left.
	kept bool
}

// ID is the id of the board, or "" if it is yet to be made.
func (place *Place) ID() string {
	if place.board == nil {
		return ""
	}
	return place.board.ID
}

// Holds tells whether a board that was read under the place's name is still the one that was meant.
func (place *Place) Holds(b *store.Board) bool {
	if place.board == nil {
		return b.ID == ""
	}
	return !differ(place.board.Head.ID, b.ID)
}

// Settled tells whether the board and the binding already say all that there is to say.
func (place *Place) Settled() bool {
	if place.kept {
		return true
	}
	if place.board == nil || place.bound == nil || place.tellsNews() {
		return false
	}
	head := place.board.Head
	recorded := head.ID != "" && head.Claimed && len(without(place.serves, head.Origins)) == 0
	hasRoot := place.root() == "" || slices.Contains(head.RootCommits, place.root())
	hasPort := place.port() == "" || slices.Contains(head.Ports, place.port())
	return recorded && hasRoot && hasPort &&
		slices.Equal(store.Compact(place.bound), store.Compact(place.binding(*place.board)))
}

// root is the commit that the board is to record. A checkout that was only pointed at the board's origin adds none.
func (place *Place) root() string {
	if place.earlier != nil {
		return ""
	}
	return place.Project.Root
}

// port is the one that the board is to record.
func (place *Place) port() string {
	if place.earlier != nil {
		return ""
	}
	return place.Project.Port
}

// tellsNews is true if other checkouts would be given the wrong board until this one is told.
func (place *Place) tellsNews() bool {
	served := origins(*place.board)
	return !Claimed(place.board.Head) || len(without(place.serves, served)) > 0 || overlap(place.leaves, served)
}

// Claim records the project on its board.
func (place *Place) Claim(head *store.Board) {
	served := origins(store.Identity{Name: place.Session, Head: head})
	head.FormerOrigins = with(head.FormerOrigins, place.leaves...)
	serve(head, with(without(served, place.leaves), place.serves...))
	head.RootCommits = with(head.RootCommits, place.root())
	head.Ports = with(head.Ports, place.port())
	if len(head.Repos) == 0 && head.FirstCommit == "" {
		head.FirstCommit = place.Project.Root
	}
}

// save claims a board that exists, in a write of its own.
func (place *Place) save(home *store.Home) error {
	_, err := home.Update(place.Session, false, func(d *store.Draft) (*store.Entry, error) {
		if !place.Holds(d.Board) {
			return nil, store.ErrNoSession
		}
		place.Claim(d.Board)
		return nil, nil
	})
	return err
}

func (place *Place) binding(board store.Identity) *binding {
	now := &binding{
		Project: *place.Project,
		Board:   cmp.Or(board.Head.ID, board.ID),
		Session: board.Name,
		Chosen:  place.chosen,
		Earlier: place.earlier,
	}
	now.Repo = nil
	now.Others = nil
	now.Unseen = false
	// It keeps the id of a board that was merged into this one, and so goes back if that is undone.
	if place.bound != nil && slices.Contains(board.Head.FormerIDs, place.bound.Board) {
		now.Board = place.bound.Board
	}
	return now
}
