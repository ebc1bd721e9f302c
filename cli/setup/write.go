package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"kanban/store"
)

const lockName = ".setup"

// apply backs the file up, writes or deletes it, and reports that.
func (f *file) apply(o Options) error {
	verb := "Wrote"
	switch {
	case o.DryRun && o.Remove:
		verb = "Would remove from"
	case o.DryRun:
		verb = "Would write"
	case o.Remove:
		verb = "Removed from"
	}
	lines := f.summary
	if !o.DryRun {
		if f.before != "" {
			backup, err := o.Home.Backup("", filepath.Base(f.path), []byte(f.bom+f.before))
			if err != nil {
				return fmt.Errorf("cannot back up %s, so it is unchanged: %w", f.path, err)
			}
			lines = append(lines, "backup: "+backup)
		}
		if err := f.write(o); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.path, err)
		}
	}
	o.say("%s", strings.Join(append([]string{verb + " " + f.path}, lines...), "\n  "))
	return nil
}

func (f *file) write(o Options) error {
	unlock, err := o.Home.Lock(lockName)
	if err != nil {
		return err
	}
	defer unlock()
	// A running client rewrites its own settings and takes no lock of ours.
	if now := readText(f.path); now.err != nil || now.before != f.before {
		return errors.New("another program has just changed it; run this again")
	}
	target := followLinks(f.path)
	if left := strings.Join(strings.Fields(f.after), ""); target == f.path && (left == "" || left == "{}") {
		err := os.Remove(target)
		for dir := filepath.Dir(target); dir != o.Root && dir != o.UserHome; dir = filepath.Dir(dir) {
			if followLinks(dir) != dir || os.Remove(dir) != nil { // only an empty folder goes
				break
			}
		}
		return err
	}
	return store.WriteFile(target, []byte(f.bom+f.after))
}

// followLinks differs from filepath.EvalSymlinks in following a link to a file
// that does not exist yet, and in returning any other path as it is.
func followLinks(path string) string {
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}
