package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
)

// checksum stands for the bytes of a whole file.
type checksum struct {
	crc  uint32
	size int64
}

func (c checksum) String() string { return fmt.Sprint(c.crc, c.size) }

func (c *checksum) Write(data []byte) (int, error) {
	c.crc = crc32.Update(c.crc, crc32.IEEETable, data)
	c.size += int64(len(data))
	return len(data), nil
}

func checksumOf(data []byte) (sum checksum) {
	_, _ = sum.Write(data)
	return sum
}

func checksumIn(file io.ReaderAt) (sum checksum, err error) {
	w := buffered(&sum)
	defer writers.Put(w)
	_, err = w.ReadFrom(io.NewSectionReader(file, 0, math.MaxInt64))
	return sum, errors.Join(err, w.Flush())
}

// holds tells whether a file has these bytes, by reading them. Times and sizes would miss back-to-back changes.
// With nil it tells whether there is no file.
func holds(path string, sum *checksum) bool {
	f, err := openWhenFree(path)
	if err != nil {
		return sum == nil && errors.Is(err, fs.ErrNotExist)
	}
	defer func() { _ = f.Close() }()
	opened, err := f.Stat()
	if err != nil || sum == nil || opened.Size() != sum.size {
		return false
	}
	if found, err := checksumIn(f); err != nil || found != *sum {
		return false
	}
	// An editor may have saved while we read.
	return sight(path).same(&sighting{FileInfo: opened})
}
