package store

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// MaxFile is the size of the largest board or import.
const MaxFile = 256 << 20

const (
	privateFile   = 0o600
	privateFolder = 0o700
	blockSize     = 128 << 10
)

// A new buffer costs a third as much as reading a file of 3,000 tasks, so a server uses them again.
var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, blockSize) }}

// buffered gives a writer that goes back to writers after use.
func buffered(to io.Writer) *bufio.Writer {
	w := writers.Get().(*bufio.Writer)
	w.Reset(to)
	return w
}

// ReadFile reads a file of at most limit bytes, and refuses a larger one without reading it.
func ReadFile(path string, limit int) (data []byte, err error) {
	var info fs.FileInfo
	err = whenFree(func() (err error) {
		info, err = os.Stat(path)
		return err
	})
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, Errorf(Unavailable, "Cannot read %s: permission denied. Check who owns it and its folders.", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, Errorf(Invalid, "%s is not a file.", path)
	case info.Size() > int64(limit):
		return nil, Errorf(Invalid, "%s is over the limit of %d MB. Split it or make it smaller.", path, limit>>20)
	}
	err = whenFree(func() (err error) {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// ReadIfThere reads a file, and gives nil if there is none. A link that leads nowhere is an error.
func ReadIfThere(path string) ([]byte, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return ReadFile(path, MaxFile)
}

// WriteFile replaces a file atomically and durably, making its folder if need be. The caller holds the
// lock that guards it, which is why the temporary file can have one name and never piles up.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), privateFolder); err != nil {
		return err
	}
	return replace(path, content{data}.writeTo, rename)
}

// replace writes beside a file, and lets install put that in its place. The file's symlink and mode are kept.
func replace(path string, write func(io.Writer) error, install func(temporary, target string) error) error {
	target, mode, err := resolve(path)
	if err != nil {
		return err
	}
	temporary := temporaryOf(target)
	_ = os.Remove(temporary) // A killed writer may have left it.
	err = create(temporary, mode, write)
	if err == nil {
		err = install(temporary, target)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

func temporaryOf(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".tmp")
}

// resolve gives the file that a path stands for, and the mode that it has or should get.
func resolve(path string) (target string, mode fs.FileMode, err error) {
	info, err := os.Lstat(path)
	if err != nil {
		return path, privateFile, nil
	}
	if info.Mode()&fs.ModeSymlink == 0 {
		return path, info.Mode().Perm(), nil
	}
	target, err = filepath.EvalSymlinks(path)
	if err != nil {
		return "", 0, err
	}
	return resolve(target)
}

// create makes a new file, and returns once its bytes are on the disk.
func create(path string, mode fs.FileMode, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile)
	if err != nil {
		return err
	}
	if mode != privateFile {
		_ = f.Chmod(mode) // Some file systems have no modes.
	}
	err = write(eagerly(f))
	if err == nil {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// content is the bytes of a file in parts.
type content [][]byte

func (c content) writeTo(to io.Writer) error {
	w := buffered(to)
	defer writers.Put(w)
	for _, part := range c {
		_, _ = w.Write(part) // Flush reports a failure.
	}
	return w.Flush()
}

// rename moves a file or folder durably.
func rename(from, to string) error {
	err := whenFree(func() error { return os.Rename(from, to) })
	if err == nil {
		syncFolder(filepath.Dir(to))
	}
	return err
}

// openWhenFree opens a file that another process may be replacing.
func openWhenFree(path string) (f *os.File, err error) {
	err = whenFree(func() (err error) {
		f, err = os.Open(path)
		return err
	})
	return f, err
}

// whenFree tries again on Windows, where a reader and a rename of one file make each other fail for a moment.
func whenFree(use func() error) error {
	const (
		tries = 100
		pause = 10 * time.Millisecond
	)
	err := use()
	for range tries {
		if runtime.GOOS != "windows" || err == nil || errors.Is(err, fs.ErrNotExist) {
			break
		}
		time.Sleep(pause)
		err = use()
	}
	return err
}

// syncFolder makes a folder's entries durable, where the system can.
func syncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// olderThan lists the files of a folder that have not changed for some time.
func olderThan(age time.Duration, dir string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// unwritable never advises another home, which would split the board in two.
func unwritable(err error) error {
	advice := "Check the folder's permissions and free space."
	if errors.Is(err, syscall.EROFS) || errors.Is(err, fs.ErrPermission) {
		advice = "Check the folder's permissions. In an agent's sandbox, use kanban's MCP server, which runs outside " +
			"it, or have kanban's home made a writable root (in Codex, sandbox_workspace_write.writable_roots)."
	}
	return Errorf(Unavailable, "Cannot write, so nothing was changed: %v. %s", err, advice)
}
