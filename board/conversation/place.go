package conversation

import (
	"path/filepath"

	"kanban/store"
	"kanban/store/git"
	"kanban/store/project"
)

// Place is where in a project an agent works.
type Place struct {
	Branch string `json:"branch,omitempty"`
	// Checkout is the top folder, which stands in for a branch where there is none.
	Checkout string `json:"checkout,omitempty"`
}

// PlaceOf gives the place of a caller's project.
func PlaceOf(p *project.Project) Place {
	if p.Repo == nil {
		return Place{Checkout: p.Dir}
	}
	return Place{Branch: p.Repo.Branch(), Checkout: p.Repo.Top}
}

func (p Place) is(other Place) bool {
	return p.Branch == other.Branch && (p.Branch != "" || p.Checkout == other.Checkout)
}

// Within gives a file's path from the top of the project, in whichever of its worktrees it lies. It is false for a
// file outside the project.
func Within(home *store.Home, p *project.Project, file string) (string, bool) {
	file = store.WithoutLinks(file)
	top := PlaceOf(p).Checkout
	for dir := filepath.Dir(file); dir != top && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if git.At(dir) == nil {
			continue
		}
		if other := project.Find(home, dir, false); other != nil && other.Git == p.Git {
			top = dir
			break
		}
	}
	path, err := filepath.Rel(top, file)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}
