package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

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
			backup := filepath.Join(o.Home, ".local", "backups", time.Now().UTC().Format("setup-20060102-150405.000000-")+filepath.Base(f.path))
			if err := o.writeLocal(backup, []byte(f.bom+f.before), 0o600); err != nil {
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
	mode, dirMode := fs.FileMode(0o600), fs.FileMode(0o700)
	if o.Project || filepath.Ext(target) == ".md" {
		mode, dirMode = 0o644, 0o755
	}
	if info, err := os.Stat(target); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(target), dirMode); err != nil {
		return err
	}
	return replaceFile(target, []byte(f.bom+f.after), mode)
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

// writeLocal writes under the home's .local folder. Backups can hold other
// servers' keys, so git must ignore the folder before they arrive.
func (o Options) writeLocal(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if ignore := filepath.Join(o.Home, ".local", ".gitignore"); !exists(ignore) {
		if err := os.WriteFile(ignore, []byte("*\n"), 0o600); err != nil {
			return err
		}
	}
	return replaceFile(path, data, mode)
}

func replaceFile(path string, data []byte, mode fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".kanban-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
