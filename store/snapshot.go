package store

import (
	"bytes"
	"io"
	"os"
	"runtime"
	"sync/atomic"
)

// snapshot is the edition that a session's file held at one time.
type snapshot struct {
	*edition
	// source has the file's bytes, and sum their checksum. Both are nil if there was no file.
	source io.ReaderAt
	sum    *checksum
	// seen is the file as it was when it last had those bytes.
	seen    atomic.Pointer[sighting]
	checked atomic.Pointer[checked]
	// outdated is set once a write has found other bytes in the file.
	outdated atomic.Bool
	// replaced is set, under the home's mutex, once the home has let it go.
	replaced bool
}

// newSnapshot gives the board in a file, and reads none of its tasks.
func newSnapshot(source io.ReaderAt, sum checksum, head *Board, l layout, kept *cache) *snapshot {
	tasks := make([]atomic.Pointer[Task], l.count())
	e := &edition{head: headOnly(head), tasks: tasks, layout: l, file: source, cache: kept}
	return &snapshot{edition: e, source: source, sum: &sum}
}

// snapshotOf decodes a whole file. The decoder may be nil.
func snapshotOf(data []byte, decoder *Decoder) (*snapshot, error) {
	b, c, err := decodeCut(data, decoder)
	if err != nil {
		return nil, err
	}
	sum := checksumOf(data)
	s := &snapshot{edition: editionOf(b), source: bytes.NewReader(data), sum: &sum}
	if s.layout = layoutOf(data, c, b); s.layout != "" {
		s.file = s.source
	}
	return s, nil
}

// misled tells whether the file has turned out not to be what its look or the cache said. It is then read whole.
func (s *snapshot) misled() bool { return s.outdated.Load() || s.overtaken.Load() }

// stillAs tells whether a look at the file is enough to know that it has not changed.
func (s *snapshot) stillAs(now *sighting) bool {
	was := s.seen.Load()
	return was.same(now) && was.settled
}

// bytes gives the whole file, or nil if there was none. It gives errChanged if that has since been saved over.
func (s *snapshot) bytes() ([]byte, error) {
	if s.sum == nil {
		return nil, nil
	}
	data := make([]byte, s.sum.size)
	_, _ = s.source.ReadAt(data, 0) // The checksum tells of any failure.
	if checksumOf(data) != *s.sum {
		return nil, errChanged
	}
	return data, nil
}

// keepOpen takes over a file, so that its tasks can still be read once a write has replaced it. On Windows an open
// file cannot be replaced, so it is read at once, as a small one is everywhere.
func keepOpen(f *os.File, size int64) io.ReaderAt {
	if size >= smallestCached && runtime.GOOS != "windows" {
		return f
	}
	data := make([]byte, size)
	_, _ = f.ReadAt(data, 0) // The sums of the tasks tell of any failure.
	_ = f.Close()
	return bytes.NewReader(data)
}
