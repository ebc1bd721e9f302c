package project

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"kanban/store"
	"kanban/store/git"
)

// Two kinds of origin are not a host's address.
const (
	// localPrefix starts the checksum of a path, which must stay out of the files that people commit.
	localPrefix = "local/"
	// rootPrefix starts the root commit and name of a repository that has no origin.
	rootPrefix = "root:"
)

func localOrigin(dir string) string { return localPrefix + store.Sum([]byte(dir)) }

func rootOrigin(root, name string) string { return rootPrefix + root + "/" + strings.ToLower(name) }

func isLocal(origin string) bool { return strings.HasPrefix(origin, localPrefix) }

func isRoot(origin string) bool { return strings.HasPrefix(origin, rootPrefix) }

func withoutPaths(addresses []string) (origins []string) {
	for _, address := range addresses {
		if filepath.IsAbs(address) {
			address = localOrigin(address)
		}
		origins = append(origins, address)
	}
	return origins
}

// keys are the origins under which a board records the project. One with no origin and no commit has none.
func (p *Project) keys() []string {
	if len(p.Origins) == 0 && p.Root != "" {
		return []string{rootOrigin(p.Root, p.Name)}
	}
	return p.Origins
}

// origins lists those that a board serves. The first release, which another machine may still run, knows only
// repos: it puts the origin first there, adds any other remote, and takes out what the board no longer serves.
func origins(b store.Identity) (served []string) {
	head := b.Head
	for i, repo := range head.Repos {
		repo = git.Canonical(repo)
		if slices.Contains(head.Origins, repo) || i == 0 && !slices.Contains(head.FormerOrigins, repo) {
			served = with(served, repo)
		}
	}
	if !head.Claimed && served == nil && head.FirstCommit != "" {
		firstName := slices.Concat(head.FormerNames, []string{b.Name})[0]
		unnumbered := regexp.MustCompile(`-\d$`).ReplaceAllString(firstName, "")
		served = with(served, rootOrigin(head.FirstCommit, firstName), rootOrigin(head.FirstCommit, unnumbered))
	}
	return with(served, only(head.Origins, isRoot)...)
}

func roots(head *store.Board) []string { return with(head.RootCommits, head.FirstCommit) }

// Claimed tells whether any project has ever used a board.
func Claimed(head *store.Board) bool {
	return head.Claimed || len(head.Repos) > 0 || head.FirstCommit != ""
}

// InGit tells whether a board is known to be a repository's.
func InGit(head *store.Board) bool { return len(head.Repos) > 0 || len(roots(head)) > 0 }

// serve makes a list the origins that a board serves.
func serve(head *store.Board, served []string) {
	head.Claimed = true
	head.Origins = served
	head.FormerOrigins = without(head.FormerOrigins, served)
	head.Repos = without(served, only(served, isRoot))
}

// Same tells whether two boards that meet for the first time are one project's: by their ids, by the origins
// that they serve or, if no project has claimed either, by their name.
func Same(a, b store.Identity) bool {
	switch {
	case a.ID == b.ID && a.ID != "":
		return true
	case slices.Contains(a.Head.FormerIDs, b.ID) || slices.Contains(b.Head.FormerIDs, a.ID):
		return true
	case !Claimed(a.Head) && !Claimed(b.Head):
		return store.SameName(a.Name, b.Name)
	}
	return overlap(origins(a), origins(b)) && !mixes(a, b)
}

// OneOrigin tells whether two boards of one home serve the same origin, and so belong together. Two copies of a
// repository that has no origin may be two projects.
func OneOrigin(a, b store.Identity) bool {
	return overlap(without(origins(a), only(origins(a), isRoot)), origins(b)) && !mixes(a, b)
}

// Strangers tells whether two boards are claimed by projects that have nothing in common.
func Strangers(a, b store.Identity) bool {
	ever := func(b store.Identity) []string {
		return slices.Concat(origins(b), b.Head.FormerOrigins, roots(b.Head))
	}
	return disagree(ever(a), ever(b))
}

// mixes tells whether joining two boards that share an origin would bring together projects that do not.
func mixes(a, b store.Identity) bool {
	if serverOf(a.Head).differsFrom(serverOf(b.Head)) {
		return true
	}
	ours, theirs := origins(a), origins(b)
	ourRoots, theirRoots := roots(a.Head), roots(b.Head)
	if disagree(ourRoots, theirRoots) {
		// A path may hold another repository on another machine, and a checkout may be pointed anywhere.
		repointed := len(a.Head.FormerOrigins)+len(b.Head.FormerOrigins) > 0
		return repointed || !nested(ours, theirs) || !overlap(without(ours, only(ours, isLocal)), theirs)
	}
	return !nested(ours, theirs) && !nested(ourRoots, theirRoots)
}

// Join makes a board stand for another as well: it serves that one's origins, and answers to its id.
func Join(into, from store.Identity) {
	head := into.Head
	if Claimed(from.Head) {
		head.FormerOrigins = with(head.FormerOrigins, from.Head.FormerOrigins...)
		serve(head, with(origins(into), origins(from)...))
		head.RootCommits = with(head.RootCommits, roots(from.Head)...)
		head.Ports = with(head.Ports, from.Head.Ports...)
	}
	head.FormerIDs = without(with(head.FormerIDs, with(from.Head.FormerIDs, from.ID)...), []string{into.ID})
	head.FormerNames = without(with(head.FormerNames, with(from.Head.FormerNames, from.Name)...), []string{into.Name})
}

// Diverged tells whether two copies of a board have each left all that it served, for origins that differ.
func Diverged(base, a, b store.Identity) bool {
	movedOn := func(side store.Identity) bool {
		return disagree(origins(base), origins(side)) && overlap(origins(base), side.Head.FormerOrigins)
	}
	return movedOn(a) && movedOn(b) && disagree(origins(a), origins(b))
}

// Offshoot gives the identity of a new board for the projects that another serves. It is the same each time.
func Offshoot(of store.Identity) *store.Board {
	served := origins(of)
	head := &store.Board{ID: "b-" + store.Sum([]byte(of.ID+strings.Join(served, " "))), RootCommits: roots(of.Head)}
	head.Ports = of.Head.Ports
	serve(head, served)
	return head
}

// ServeAs makes a board serve what an earlier copy of it did.
func ServeAs(head *store.Board, earlier store.Identity) { serve(head, origins(earlier)) }
