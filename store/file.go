package store

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"
)

// MaxFile is the size of the largest board or import.
const MaxFile = 256 << 20

// ReadFile reads a file of at most limit bytes, and refuses a larger one without reading it.
func ReadFile(path string, limit int) ([]byte, error) {
	info, err := os.Stat(path)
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
	return os.ReadFile(path)
}

// WriteFile replaces a file atomically and durably, making its folder if need be. The caller holds the
// lock that guards it, which is why the temporary file can have one name and never piles up.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return replace(path, [][]byte{data}, nil)
}

var errChanged = errors.New("the file changed")

// replace writes parts over a file, keeping its symlink and mode. It gives errChanged if unchanged,
// asked at the last moment, says no.
func replace(path string, parts [][]byte, unchanged func() bool) (err error) {
	info, statErr := os.Lstat(path)
	if statErr == nil && info.Mode()&fs.ModeSymlink != 0 {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		info, statErr = os.Stat(path)
	}
	temporary := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".tmp")
	_ = os.Remove(temporary) // left by a killed writer
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temporary)
		}
	}()
	if statErr == nil && info.Mode().Perm() != 0o600 {
		_ = f.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	if err = writeParts(f, parts); err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	if unchanged != nil && !unchanged() {
		return errChanged
	}
	return rename(temporary, path)
}

// rename moves a file or folder durably.
func rename(from, to string) error {
	err := os.Rename(from, to)
	// On Windows a reader makes the rename fail for a moment.
	for try := 0; err != nil && runtime.GOOS == "windows" && try < 100; try++ {
		time.Sleep(10 * time.Millisecond)
		err = os.Rename(from, to)
	}
	if err == nil {
		syncFolder(filepath.Dir(to))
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

const blockSize = 64 << 10

var (
	writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, blockSize) }}
	readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, blockSize) }}
)

func writeParts(to io.Writer, parts [][]byte) error {
	w := writers.Get().(*bufio.Writer)
	defer writers.Put(w)
	w.Reset(to)
	for _, part := range parts {
		_, _ = w.Write(part) // Flush reports it
	}
	return w.Flush()
}

// holds tells whether a file has exactly these bytes, where no parts stand for no file. Times and sizes
// would miss back-to-back changes.
func holds(path string, parts [][]byte) bool {
	f, err := os.Open(path)
	if err != nil {
		return parts == nil && errors.Is(err, fs.ErrNotExist)
	}
	defer func() { _ = f.Close() }()
	size := int64(0)
	for _, part := range parts {
		size += int64(len(part))
	}
	opened, err := f.Stat()
	if err != nil || opened.Size() != size {
		return false
	}
	r := readers.Get().(*bufio.Reader)
	defer readers.Put(r)
	r.Reset(f)
	for _, part := range parts {
		for len(part) > 0 {
			block, _ := r.Peek(min(len(part), max(r.Buffered(), 1)))
			if len(block) == 0 || !bytes.HasPrefix(part, block) {
				return false
			}
			part = part[len(block):]
			_, _ = r.Discard(len(block))
		}
	}
	// An editor may have saved while we compared.
	return parts != nil && sight(path).same(&sighting{FileInfo: opened})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
