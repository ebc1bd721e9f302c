package store

import (
	"io"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

// ErrOvertaken says that a file was saved in place while its tasks were being read. What was read is void, and
// reading it again will do.
var ErrOvertaken error = &Error{
	Code:    Conflict,
	Message: "Another program kept saving tasks.json while it was being read, so nothing was changed. Try again.",
}

// edition is one version of a board, which never changes. It is safe for concurrent use.
type edition struct {
	head *Board
	// tasks is nil in the place of each one that nobody has asked for yet.
	tasks []atomic.Pointer[Task]
	// places is set once a reader has listed them all, for a server's next call.
	places atomic.Pointer[placesByID]

	// The rest is set only if the tasks stand in a file as we would write them.
	layout layout
	file   io.ReaderAt
	// overtaken is set once the file has failed to hold a task where the layout says.
	overtaken atomic.Bool
	// cache is nil for a file so small that reading all of it is quicker.
	cache *cache
	// redaction is the home's LastRedaction from before the file was opened.
	redaction string
	mu        sync.Mutex
	derived   map[string]func() Derived
}

func editionOf(b *Board) *edition {
	b.mustBeWhole()
	e := &edition{head: headOnly(b), tasks: make([]atomic.Pointer[Task], len(b.Tasks))}
	for i, t := range b.Tasks {
		e.tasks[i].Store(t)
	}
	return e
}

// task gives the same pointer every time, whichever goroutine was first to decode it.
func (e *edition) task(place int) *Task {
	if t := e.tasks[place].Load(); t != nil {
		return t
	}
	e.decode(place, place)
	return e.tasks[place].Load()
}

// decodeAll takes many tasks with each read of the file.
func (e *edition) decodeAll() {
	inBatches(len(e.tasks), func(first, end int) { e.decode(first, end-1) })
}

// decode decodes the tasks from one place to another that nobody has yet.
func (e *edition) decode(first, last int) {
	for first <= last && e.tasks[first].Load() != nil {
		first++
	}
	for first <= last && e.tasks[last].Load() != nil {
		last--
	}
	if first > last {
		return
	}
	from, to := e.layout.span(first, last)
	text := make([]byte, to-from)
	_, _ = e.file.ReadAt(text, from) // The sums tell of any failure.
	for place := first; place <= last; place++ {
		if e.tasks[place].Load() == nil {
			start, end := e.layout.span(place, place)
			e.tasks[place].CompareAndSwap(nil, e.taskOf(place, slices.Clip(text[start-from:end-from])))
		}
	}
}

// taskOf gives a blank for a task that is no longer in its place, so that no caller has an error to pass on.
// Whoever gave out the edition asks afterwards whether it was overtaken.
func (e *edition) taskOf(place int, raw []byte) *Task {
	if xxhash.Sum64(raw) == e.layout.sums().at(place) {
		if t, _, err := decodeTask(raw); err == nil {
			return t
		}
	}
	e.overtaken.Store(true)
	return &Task{ID: "unread-" + strconv.Itoa(place)}
}

// inherit takes over the decoded tasks that an earlier edition has in common with this one.
func (e *edition) inherit(earlier *edition) {
	if earlier.file == nil || earlier.overtaken.Load() {
		return
	}
	places, _ := align(e.layout.sums(), earlier.layout.sums())
	for now, then := range places {
		if then < 0 {
			continue
		}
		if t := earlier.tasks[then].Load(); t != nil {
			e.tasks[now].Store(t)
		}
	}
	// Another goroutine may have been given a blank meanwhile.
	if earlier.overtaken.Load() {
		clear(e.tasks)
	}
}
