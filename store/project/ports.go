package project

import (
	"slices"
	"strings"

	"kanban/store"
)

// An origin has no port, since one server offers a repository on several. Two ports of a host may also be two
// servers, each with a repository of that name. Only the root commit and the ports together tell which it is.

// server is what is known of the repository behind an origin.
type server struct{ roots, ports []string }

func serverOf(head *store.Board) server { return server{roots: roots(head), ports: head.Ports} }

func (s server) samePorts(other server) bool {
	return len(s.ports) == len(other.ports) && len(without(s.ports, other.ports)) == 0
}

// differsFrom tells whether one origin stands for two repositories. On the same ports, another root commit is only
// a history that was rewritten.
func (s server) differsFrom(other server) bool {
	switch {
	case s.samePorts(other) || overlap(s.roots, other.roots):
		return false
	case disagree(s.roots, other.roots):
		return true
	}
	// A root commit is not known. A server has one port for SSH and one for HTTPS, but seldom two for either.
	return disagree(s.ports, other.ports) && overlap(s.schemes(), other.schemes())
}

func (s server) schemes() (schemes []string) {
	for _, port := range s.ports {
		scheme, _, _ := strings.Cut(port, ":")
		schemes = with(schemes, scheme)
	}
	return schemes
}

func (p *Project) server() server { return server{roots: with(nil, p.Root), ports: with(nil, p.Port)} }

func (r *Registry) server(board store.Identity) server {
	return server{roots: r.roots(board), ports: board.Head.Ports}
}

// onItsServer chooses among the boards that serve a checkout's origin. It gives nil if none or several may be meant.
func (r *Registry) onItsServer(p *Project, serves func(store.Identity) bool) *store.Identity {
	own := p.server()
	var possible []*store.Identity
	for i, board := range r.boards() {
		if serves(board) && !own.differsFrom(r.server(board)) {
			possible = append(possible, &r.listed[i])
		}
	}
	plainlyIts := func(board *store.Identity) bool {
		known := r.server(*board)
		return own.samePorts(known) || overlap(own.roots, known.roots) || overlap(own.ports, known.ports)
	}
	if i := slices.IndexFunc(possible, plainlyIts); i >= 0 {
		return possible[i]
	}
	if len(possible) == 1 {
		return possible[0]
	}
	return nil
}
