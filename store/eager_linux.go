package store

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// eagerly has the disk start on a file while the rest is still being written, so that the sync finds little to do.
func eagerly(f *os.File) io.Writer { return &eagerFile{file: f} }

type eagerFile struct {
	file             *os.File
	written, started int64
}

func (e *eagerFile) Write(data []byte) (int, error) {
	const leastStride = 512 << 10
	if waiting := e.written - e.started; waiting >= max(leastStride, e.started/2) {
		// It is only a hint. The sync reports any failure.
		_ = unix.SyncFileRange(int(e.file.Fd()), e.started, waiting, unix.SYNC_FILE_RANGE_WRITE)
		e.started = e.written
	}
	count, err := e.file.Write(data)
	e.written += int64(count)
	return count, err
}
