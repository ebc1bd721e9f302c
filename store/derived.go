package store

import (
	"encoding/binary"
	"slices"
	"sync"
)

// Derived is something that was worked out from the tasks of this board, or of an earlier version of it.
type Derived struct {
	// Data is empty if there is no cache.
	Data string

	// places has the place then of each of the edition's tasks, and unknown counts those that had none.
	places  []int32
	unknown int
	// order is that of the draft that asked.
	order []int32
}

// PlaceThen gives the place that a task had when Data was made, or -1 if it has been added or changed since.
func (d *Derived) PlaceThen(place int) int {
	if d.order != nil {
		place = int(d.order[place])
	}
	if place >= len(d.places) {
		return -1
	}
	return int(d.places[place])
}

// Derived gives what the cache keeps under a name. If that lacks more tasks than are tolerated, build makes it anew,
// from the tasks of the draft's Base in their places. Writes never touch it, so they pay nothing for it.
func (d *Draft) Derived(name string, tolerated int, build func() []byte) Derived {
	derived := d.edition.derive(name, tolerated, func(Derived) []byte { return build() })
	derived.order = d.order
	return derived
}

// derive does its work once for an edition. build is given the last that there was.
func (e *edition) derive(name string, tolerated int, build func(last Derived) []byte) Derived {
	if e.cache == nil {
		return Derived{}
	}
	e.mu.Lock()
	if e.derived == nil {
		e.derived = map[string]func() Derived{}
	}
	get := e.derived[name]
	if get == nil {
		get = sync.OnceValue(func() Derived { return e.findOrBuild(name, tolerated, build) })
		e.derived[name] = get
	}
	e.mu.Unlock()
	return get()
}

func (e *edition) findOrBuild(name string, tolerated int, build func(last Derived) []byte) Derived {
	best := Derived{unknown: len(e.tasks)}
	// consider takes a file if it knows more of the tasks, and tells whether that is enough.
	consider := func(file string) bool {
		if file == "" {
			return false
		}
		if found := e.unpack(file); found.unknown < best.unknown {
			best = found
			e.cache.held.Store(name, file)
		}
		return best.Data != "" && best.unknown <= tolerated
	}
	held, _ := e.cache.held.LoadOrStore(name, "")
	if consider(held.(string)) || consider(e.cache.load(name)) {
		return best
	}
	consider(e.cache.build(name, e.redaction, func() []byte {
		data := build(best)
		if e.overtaken.Load() {
			return nil
		}
		return e.pack(data)
	}))
	return best
}

// pack puts before some data the number of tasks that it was made from, and their sums.
func (e *edition) pack(data []byte) []byte {
	count := binary.LittleEndian.AppendUint32(nil, uint32(len(e.tasks)))
	return slices.Concat(count, []byte(e.layout.sums()), data)
}

func (e *edition) unpack(file string) Derived {
	end := offsetSize + offsets(file).at(0)*sumSize
	found := Derived{Data: file[end:]}
	found.places, found.unknown = align(e.layout.sums(), sums(file[offsetSize:end]))
	return found
}
