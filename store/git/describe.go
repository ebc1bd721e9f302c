package git

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Description is what git says of a checkout. It can be kept for as long as Holds is true.
type Description struct {
	// Main is the folder of the main checkout or, where git cannot tell that, Common.
	Main string `json:"main"`
	// Common is the git folder that all worktrees share.
	Common string `json:"common"`
	// Origins holds the Address of origin, and a second if the settings send one host's address to another.
	Origins   []string `json:"origins,omitempty"`
	Upstreams []string `json:"upstreams,omitempty"`
	// Port is the one that origin is reached on, if that is not the usual one.
	Port string `json:"port,omitempty"`
	// Root is the commit that the history starts with. It is empty before the first, and in a shallow clone.
	Root string `json:"root,omitempty"`
	// Person is the name that git gives its user there.
	Person string `json:"person,omitempty"`
	// Sources has a checksum of each file that the answer depends on, and under "" of the environment.
	Sources map[string]string `json:"sources"`
}

// Holds tells whether git would still give this answer. It starts no process.
func (d *Description) Holds() bool {
	for source, sum := range d.Sources {
		if checksum(source) != sum {
			return false
		}
	}
	return len(d.Sources) > 0
}

func checksum(source string) string {
	content := readLine(source)
	if source == "" {
		settings := slices.DeleteFunc(os.Environ(), func(v string) bool { return !strings.HasPrefix(v, "GIT_CONFIG") })
		slices.Sort(settings)
		content = strings.Join(settings, "\x00")
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(content)))
}

func (d *Description) dependOn(sources ...string) {
	for _, source := range sources {
		if d.Sources[source] == "" {
			d.Sources[source] = checksum(source)
		}
	}
}

// ask names the git folder, so that git neither looks above it nor refuses it for being another user's. That is
// safe because these commands run no hook, and may not fetch.
func ask(top, gitDir string, args ...string) (string, error) {
	env := []string{"GIT_DIR=" + gitDir, "GIT_ALLOW_PROTOCOL=", "GIT_NO_REPLACE_OBJECTS=1"}
	out, err := Command{Dir: top, Args: args, Env: env}.Output()
	return strings.TrimSuffix(string(out), "\n"), err
}

// Describe asks git about the checkout. Finding the root commit walks the whole history, so one that is known
// from before may be given.
func (r *Repo) Describe(root string) (*Description, error) {
	answer, err := ask(r.Top, r.gitDir, "rev-parse", "--is-shallow-repository", "--git-common-dir")
	if err != nil {
		return nil, err
	}
	shallow, common, _ := strings.Cut(answer, "\n")
	d := &Description{Common: resolve(r.Top, common), Root: root, Sources: map[string]string{}}
	d.dependOn("", filepath.Join(r.Top, ".git"), filepath.Join(d.Common, "config"))
	d.dependOn(userSettings()...)
	settings, err := r.settings(d)
	if err != nil {
		return nil, err
	}
	d.Main = r.main(d.Common, settings["core.worktree"])
	origin := "origin"
	if settings["remote.origin.url"] == "" {
		origin = cmp.Or(settings["clone.defaultremotename"], origin)
	}
	d.Origins, d.Port, err = r.addresses(d.Main, settings["remote."+origin+".url"])
	if err != nil {
		return nil, err
	}
	d.Upstreams, _, err = r.addresses(d.Main, settings["remote.upstream.url"])
	if err != nil {
		return nil, err
	}
	if shallow == "true" {
		d.dependOn(filepath.Join(d.Common, "shallow"))
	} else if d.Root == "" {
		d.findRoot()
	}
	return d, nil
}

// userSettings lists the files that git would read if they were there.
func userSettings() []string {
	home, _ := os.UserHomeDir()
	folder := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	return []string{
		filepath.Join(home, ".gitconfig"),
		filepath.Join(folder, "git", "config"),
		os.Getenv("GIT_CONFIG_GLOBAL"),
	}
}

// settings gives the first value of each of git's settings, and notes the files that they are from.
func (r *Repo) settings(d *Description) (map[string]string, error) {
	listed, err := ask(r.Top, r.gitDir, "config", "--list", "--show-origin", "-z")
	settings := map[string]string{}
	fields := strings.Split(listed, "\x00")
	for i := 0; i+1 < len(fields); i += 2 {
		key, value, _ := strings.Cut(fields[i+1], "\n")
		settings[key] = cmp.Or(settings[key], value)
		if key == "user.name" { // The last one counts.
			d.Person = value
		}
		file, ok := strings.CutPrefix(fields[i], "file:")
		if !ok {
			continue
		}
		file = resolve(r.Top, file)
		d.dependOn(file)
		if strings.HasPrefix(key, "include") { // It may name a file that is empty or missing as yet.
			d.dependOn(resolve(filepath.Dir(file), fromHome(value)))
		}
	}
	return settings, err
}

func fromHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	return path
}

func (r *Repo) main(common, worktree string) string {
	name := filepath.Base(common)
	switch {
	case name == ".git" || name == ".bare":
		return filepath.Dir(common)
	case common == resolve(r.Top, r.gitDir): // It is a submodule, or has a separate git folder.
		return r.Top
	case worktree != "":
		return resolve(common, worktree)
	}
	return common
}

// addresses gives the address and port that git reaches for a remote's URL. A URL that names a real host counts too,
// since url.insteadOf may only send it to this machine's mirror.
func (r *Repo) addresses(main, written string) (list []string, onPort string, err error) {
	if written == "" {
		return nil, "", nil
	}
	reached, err := ask(r.Top, r.gitDir, "ls-remote", "--get-url", "--", written)
	list = []string{Address(reached, main)}
	plain := Address(written, main)
	host, _, _ := strings.Cut(plain, "/")
	if strings.Contains(host, ".") && plain != list[0] && !filepath.IsAbs(plain) {
		list = append(list, plain)
	}
	return list, port(reached), err
}

// findRoot follows the main checkout's HEAD, since a worktree may hold a branch with a history of its own.
func (d *Description) findRoot() {
	head := filepath.Join(d.Common, "HEAD")
	branch := filepath.Join(d.Common, strings.TrimPrefix(readLine(head), "ref: "))
	unborn := Description{Sources: map[string]string{}}
	unborn.dependOn(
		head,
		branch,
		filepath.Join(d.Common, "packed-refs"),
		filepath.Join(d.Common, "reftable", "tables.list"),
	)
	root, err := ask(d.Common, d.Common, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--")
	if err == nil {
		d.Root = root
		return
	}
	maps.Copy(d.Sources, unborn.Sources) // The first commit changes one of them.
}
