package git

import (
	"os"
	"path/filepath"
)

// RefPlaces lists the files and folders of which git replaces or adds to one whenever a branch or a HEAD moves.
// Their times tell whether an answer about commits still holds, without a git process.
func (r *Repo) RefPlaces() []string {
	common := r.commonDir()
	return []string{
		filepath.Join(r.gitDir, "HEAD"),
		filepath.Join(common, "HEAD"),
		filepath.Join(common, "packed-refs"),
		filepath.Join(common, "refs", "heads"),
		filepath.Join(common, "refs", "remotes"),
		filepath.Join(common, "reftable"),
	}
}

// WorktreePlaces adds those that change when another worktree is added, moved, removed or switched.
func (r *Repo) WorktreePlaces() []string {
	places := r.RefPlaces()
	folder := filepath.Join(r.commonDir(), "worktrees")
	worktrees, _ := os.ReadDir(folder)
	for _, worktree := range worktrees {
		for _, name := range []string{"HEAD", "gitdir", "reftable"} {
			places = append(places, filepath.Join(folder, worktree.Name(), name))
		}
	}
	return places
}

func (r *Repo) commonDir() string {
	if shared := readLine(filepath.Join(r.gitDir, "commondir")); shared != "" {
		return resolve(r.gitDir, shared)
	}
	return r.gitDir
}
