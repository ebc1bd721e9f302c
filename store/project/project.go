// Package project finds the project that a folder lies in, and the board that belongs to it. Start at Find and
// Registry.Locate.
//
// Two boards for one project are mended by one command, while one board for two projects leaks the work of each
// to the other. So a project that is in doubt gets a new board.
package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/unicode/norm"

	"kanban/store"
	"kanban/store/git"
)

// Project is a repository, or a folder without git, that work happens in. It holds all that chooses its board,
// so that a shared server can choose for a project that it cannot see.
type Project struct {
	// Machine is set for a project on another machine, and tells one such machine from another.
	Machine string `json:"machine,omitempty"`
	// Dir is the main checkout, which all worktrees and subfolders share, and Git is their git folder.
	Dir  string `json:"dir"`
	Git  string `json:"git,omitempty"`
	Name string `json:"name,omitempty"`
	// Birth and Mark tell this checkout from one that later takes its path, and find it again after a move.
	Birth int64  `json:"birth,omitzero"`
	Mark  string `json:"mark,omitempty"`
	// Ground is the mark of a repository's working folder, which outlives its git folder.
	Ground string `json:"ground,omitempty"`

	Origins   []string `json:"origins,omitempty"`
	Upstreams []string `json:"upstreams,omitempty"`
	Port      string   `json:"port,omitempty"`
	Root      string   `json:"root,omitempty"`
	// Unseen is set when git could not be asked or the folder has gone. What is on record of it then stands.
	Unseen bool `json:"unseen,omitzero"`

	// Others are checkouts of its machine that had its origin and have left it, which a shared server cannot see.
	Others []*Project `json:"others,omitempty"`

	// Repo is the checkout that the caller is in; nil without git, and on another machine.
	Repo *git.Repo `json:"-"`
	// Person is the name that git gives its user in that checkout.
	Person string `json:"-"`
}

// Find gives the project that a folder lies in, or nil. A folder without git counts if it has a board already,
// or if the caller knows that it is a project. The user's home and the root never count.
func Find(home *store.Home, dir string, isProject bool) *Project {
	start, err := filepath.EvalSymlinks(dir)
	if err != nil || dir == "" {
		return nil
	}
	user, _ := os.UserHomeDir()
	user, _ = filepath.EvalSymlinks(user)
	var folders []string
	for dir = start; dir != user && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if repo := git.At(dir); repo != nil && !home.Is(dir) {
			return ofRepo(home, repo)
		}
		folders = append(folders, dir)
	}
	bindings := slices.Concat(readBindings(home, bindingsFile), readBindings(home, sentFile))
	for _, dir := range folders {
		folder := Folder(dir)
		takesIn := func(b *binding) bool { return b.Git == "" && b.is(folder) && (b.Chosen || !isProject) }
		if slices.ContainsFunc(bindings, takesIn) {
			return folder
		}
	}
	if isProject && len(folders) > 0 {
		return Folder(start)
	}
	return nil
}

// Folder makes a project of a folder without git.
func Folder(dir string) *Project { return &Project{Dir: dir, Name: nameOf(dir), Mark: mark(dir)} }

// nameOf composes accents, as keyboards and git do. A folder that Finder named has them apart from their letters.
func nameOf(dir string) string {
	name := norm.NFC.String(strings.TrimSuffix(filepath.Base(dir), ".git"))
	return cmp.Or(store.SafeName(name), "project")
}

func ofRepo(home *store.Home, repo *git.Repo) *Project {
	d, current := describe(home, repo)
	return &Project{
		Dir:       d.Main,
		Git:       d.Common,
		Name:      nameOf(d.Main),
		Birth:     birth(d.Common),
		Mark:      mark(d.Common),
		Ground:    mark(d.Main),
		Origins:   withoutPaths(d.Origins),
		Upstreams: withoutPaths(d.Upstreams),
		Port:      d.Port,
		Root:      d.Root,
		Unseen:    !current,
		Repo:      repo,
		Person:    d.Person,
	}
}

// birth is the time of a file that git writes once, or zero if there is none.
func birth(gitDir string) int64 {
	info, err := os.Stat(filepath.Join(gitDir, "description"))
	if err != nil {
		return 0
	}
	return info.ModTime().UnixMicro()
}

// answer is git's description of a checkout, as it is cached.
type answer struct {
	git.Description
	Birth int64  `json:"birth"`
	Mark  string `json:"mark"`
}

// describe asks git about a checkout, unless its last answer still holds. If git fails, as when it is not on the
// PATH that a client gave us, the description is not current.
func describe(home *store.Home, repo *git.Repo) (d *git.Description, current bool) {
	file := home.Local("cache", "folders", store.Sum([]byte(repo.Top)))
	var last answer
	data, _ := os.ReadFile(file)
	known := json.Unmarshal(data, &last) == nil && last.Birth == birth(last.Common) && last.Mark == mark(last.Common)
	if known && last.Holds() {
		return &last.Description, true
	}
	root := ""
	if known && last.Birth != 0 {
		root = last.Root
	}
	d, err := repo.Describe(root)
	if err != nil && known {
		return &last.Description, false
	} else if err != nil {
		return &git.Description{Main: repo.Top, Common: filepath.Join(repo.Top, ".git")}, false
	}
	// A read makes no home. A file that two processes tore is only asked for again.
	if exists(home.Dir) && home.MakeLocal("cache", "folders") == nil {
		_ = os.WriteFile(file, store.Compact(answer{*d, birth(d.Common), mark(d.Common)}), 0o600)
	}
	return d, true
}

// again looks at the project's folder as it is now. If the checkout is no longer there, it is unseen.
func (p *Project) again(home *store.Home) *Project {
	top := p.Dir
	if p.Repo != nil {
		top = p.Repo.Top
	}
	for _, dir := range slices.Compact([]string{top, p.Dir}) {
		now := Folder(dir)
		if repo := git.At(dir); repo != nil {
			now = ofRepo(home, repo)
		}
		if exists(dir) && p.is(now) {
			return now
		}
	}
	gone := *p
	gone.Unseen = true
	gone.Repo = nil
	return &gone
}

// startedAfresh tells whether the checkout's very folder now holds another history, as when the clone of a starter
// has had its .git deleted and made again.
func (p *Project) startedAfresh(home *store.Home) bool {
	repo := git.At(p.Dir)
	if repo == nil || p.Ground == "" || p.Ground != mark(p.Dir) {
		return false
	}
	now := ofRepo(home, repo)
	return differ(p.Root, now.Root) && !overlap(p.Origins, now.Origins)
}

// is tells whether two sightings are of one checkout, wherever the later one lies.
func (p *Project) is(later *Project) bool {
	samePlace := p.Dir == later.Dir || p.Git != "" && p.Git == later.Git
	switch {
	case p.Machine != later.Machine || p.Git != "" && later.Git == "":
		return false
	case p.Mark != "" && p.Mark == later.Mark:
		return true
	case !samePlace:
		return false
	case p.Birth != 0:
		return p.Birth == later.Birth
	case p.Git == "" && later.Git != "": // It has been made a repository since.
		return later.Machine != "" || !bornApart(p.Mark, mark(later.Dir))
	}
	return !bornApart(p.Mark, later.Mark) && !differ(p.Root, later.Root)
}

// bornApart compares the times in two marks. Inodes do not count, since some file systems number them afresh.
func bornApart(a, b string) bool {
	_, a, _ = strings.Cut(a, "-")
	_, b, _ = strings.Cut(b, "-")
	return differ(a, b)
}

// movedTo tells whether the checkout went to another disk, or on a system without marks anywhere.
func (p *Project) movedTo(later *Project) bool {
	if p.Machine != "" || later.Machine != "" || p.Birth == 0 || p.Birth != later.Birth {
		return false
	}
	stayed := birth(cmp.Or(p.Git, filepath.Join(p.Dir, ".git"))) == p.Birth
	alike := p.Root != "" && p.Root == later.Root && p.Name == later.Name
	return !stayed && (p.Mark == "" || alike)
}

// differ is true of two values that are both known, and are not the same.
func differ(a, b string) bool { return a != "" && b != "" && a != b }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
