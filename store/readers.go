package store

import (
	"io"
	"slices"
	"sync"
)

// readers keeps a file that a write has replaced open for as long as someone may be reading its tasks, and no longer,
// since until then it takes up room on the disk.
type readers struct {
	mu sync.Mutex
	// Each reader draws the next number. active has those that are not done, oldest first.
	drawn  int
	active []int
	// replaced are oldest first too.
	replaced []replacedFile
}

type replacedFile struct {
	file io.Closer
	// lastReader is the last that can have come by it.
	lastReader int
}

// Reading keeps the drafts that Read gives readable until done is called, whatever is written meanwhile. Without it,
// a later write in this process may overtake them.
func (h *Home) Reading() (done func()) {
	r := &h.readers
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drawn++
	number := r.drawn
	r.active = append(r.active, number)
	return func() { r.leave(number) }
}

func (r *readers) leave(number int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.active = slices.DeleteFunc(r.active, func(other int) bool { return other == number })
	for len(r.replaced) > 0 && (len(r.active) == 0 || r.replaced[0].lastReader < r.active[0]) {
		// Freeing a large file takes milliseconds, for which no reply need wait.
		go func(file io.Closer) { _ = file.Close() }(r.replaced[0].file)
		r.replaced = r.replaced[1:]
	}
}

func (r *readers) closeWhenDone(file io.Closer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replaced = append(r.replaced, replacedFile{file: file, lastReader: r.drawn})
}
