// Package checkout asks questions of the user's code repository: its files, its commits, and the rule ids in its
// documents. It only ever reads, and no path or symlink leads outside the repository.
package checkout

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"kanban/board/text"
	"kanban/store"
	"kanban/store/git"
)

// Prefix marks a word as a path in the repository.
const Prefix = "repo:"

// Checkout is a working tree on this machine.
type Checkout struct {
	// Top is its top folder.
	Top    string
	HasGit bool
	// Cache is a folder in which to keep git's answers, or is empty.
	Cache string

	uncommitted []string // new files, listed on demand
	cited       *string  // what citations gave, since an inbox asks for each of its tasks
}

var (
	errNotAFile = errors.New("it is not a file of the working tree")
	errTooLarge = errors.New("it is over the limit of 20 MB")
)

// Read gives a file by its path from the top. Git's own folder is out of reach.
func (c *Checkout) Read(name string) ([]byte, error) {
	root, err := os.OpenRoot(c.Top)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	info, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fs.ErrNotExist
	case err != nil || !info.Mode().IsRegular() || c.leadsIntoGit(name):
		return nil, errNotAFile
	case info.Size() > store.MaxAttachment:
		return nil, errTooLarge
	}
	return root.ReadFile(name)
}

func (c *Checkout) leadsIntoGit(name string) bool {
	resolved, err := filepath.EvalSymlinks(filepath.Join(c.Top, name))
	folders := strings.Split(strings.TrimPrefix(resolved, c.Top), string(filepath.Separator))
	return err != nil || text.Among(folders, ".git")
}

// Tracks tells whether git tracks a file. A tracked link does not count, since it could lead to a file such as .env.
func (c *Checkout) Tracks(name string) bool {
	listed, _ := git.Run(c.Top, "--literal-pathspecs", "ls-files", "-z", "--stage", "--", name)
	full := filepath.Join(c.Top, name)
	resolved, _ := filepath.EvalSymlinks(full)
	return strings.HasSuffix(listed, "\t"+name+"\x00") && resolved == full
}

// FileOf takes the prefix, and a line number or an anchor, off a mention of a file.
func FileOf(mention string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(mention, Prefix), "#")
	colon := strings.LastIndexByte(name, ':')
	if colon > 0 && strings.Trim(name[colon+1:], "0123456789-") == "" {
		name = name[:colon]
	}
	return path.Clean(name)
}

// FromTop writes a file's path from the top of a repository, however someone who works in dir typed it.
// top and dir are empty where they are not known.
func FromTop(top, dir, file string) string {
	full := file
	if top != "" && dir != "" && !filepath.IsAbs(file) {
		here, _ := filepath.EvalSymlinks(dir)
		if !holds(top, file) && holds(here, file) {
			full = filepath.Join(here, file)
		}
	}
	if top != "" && filepath.IsAbs(full) {
		for _, spelling := range []string{full, store.WithoutLinks(full)} {
			if inside, err := filepath.Rel(top, spelling); err == nil && filepath.IsLocal(inside) {
				file = inside
				break
			}
		}
	}
	return path.Clean(strings.ReplaceAll(file, `\`, "/"))
}

// FromHere is FromTop for a path or a glob that someone has just typed. As in git, it starts in their own folder if
// it can, though the top has a package.json too.
func FromHere(top, dir, typed string) string {
	named, _ := SplitGlob(typed)
	anywhere := named == "." && typed != "." && !strings.HasPrefix(typed, "./")
	if top == "" || dir == "" || filepath.IsAbs(typed) || anywhere {
		return FromTop(top, dir, typed)
	}
	if here, err := filepath.EvalSymlinks(dir); err == nil && holds(here, named) {
		full := filepath.Join(here, typed)
		if inside, err := filepath.Rel(top, full); err == nil && filepath.IsLocal(inside) {
			return filepath.ToSlash(inside)
		}
	}
	return FromTop(top, dir, typed)
}

func holds(dir, mention string) bool {
	_, err := os.Lstat(filepath.Join(dir, FileOf(mention)))
	return err == nil
}

// Has tells whether a path from the top leads to a file or a folder.
func (c *Checkout) Has(name string) bool {
	return filepath.IsLocal(name) && holds(c.Top, name)
}

// HasFile tells whether a path from the top leads to a file.
func (c *Checkout) HasFile(name string) bool {
	info, err := os.Stat(filepath.Join(c.Top, name))
	return filepath.IsLocal(name) && err == nil && info.Mode().IsRegular()
}
