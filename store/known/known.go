// Package known finds the project folders that Claude Code and OpenCode have
// worked in, so that they can be offered as sessions.
package known

import (
	"cmp"
	"os"
	"path/filepath"
)

// Project is a folder, and the name of the tool that knows it.
type Project struct{ Dir, Origin string }

// Projects lists each known folder that still exists once, Claude Code's
// first. It is a convenience, so whatever cannot be read is left out. With
// OpenCode installed it can take half a second: call it only to list sessions
// or after a name has matched none.
func Projects() []Project {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	var projects []Project
	seen := map[string]bool{filepath.Clean(home): true}
	add := func(origin string, dirs []string) {
		for _, dir := range dirs {
			dir = filepath.Clean(dir)
			isRoot := dir == filepath.Dir(dir)
			if filepath.IsAbs(dir) && !isRoot && !seen[dir] && isDir(dir) {
				seen[dir] = true
				projects = append(projects, Project{dir, origin})
			}
		}
	}
	add("Claude Code", claudeDirs(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))))
	data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	add("OpenCode", openCodeDirs(filepath.Join(data, "opencode")))
	return projects
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// children lists the paths in a folder. Unlike a glob it is safe for any name.
func children(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths
}
