package store

import (
	"bytes"
	"iter"
	"slices"
)

// Draft is a board being read or changed. A task is decoded when it is first asked for, and copied when it is first
// edited, so the board that the draft was made from stays as it was, and untouched tasks keep their bytes.
type Draft struct {
	// Board is all of the board but its tasks, which it never holds. Whole gives both.
	*Board
	// Base is the board before any change.
	Base *Draft

	edition *edition
	// order lists the tasks by number: the edition's go by their places in it, and those of added come next.
	// It is nil in a draft that is only read.
	order []int32
	added []*Task
	own   map[*Task]bool // the copies that may be changed
	// shuffled is set when tasks may have changed places without being edited.
	shuffled bool

	places placesByID
}

// View wraps a board for reading only.
func View(b *Board) *Draft { return editionOf(b).view() }

func (e *edition) view() *Draft {
	d := &Draft{Board: e.head, edition: e}
	d.Base = d
	return d
}

// NewDraft starts a change to a board.
func NewDraft(base *Board) *Draft { return View(base).Afresh() }

// Afresh starts another change to the draft's Base.
func (d *Draft) Afresh() *Draft {
	order := make([]int32, d.Base.Len(), d.Base.Len()+1)
	for place := range order {
		order[place] = int32(place)
	}
	return &Draft{
		Board:   cloneHead(d.Base.Board),
		Base:    d.Base,
		edition: d.edition,
		order:   order,
		own:     map[*Task]bool{},
	}
}

// Overtaken tells whether the file was saved in place before all that was asked of it had been read. Some of the
// tasks that were given out are then blanks, and whatever came of them must be thrown away.
func (d *Draft) Overtaken() bool { return d.edition.overtaken.Load() }

// Len counts the tasks.
func (d *Draft) Len() int {
	if d.order == nil {
		return len(d.edition.tasks)
	}
	return len(d.order)
}

func (d *Draft) number(place int) int32 {
	if d.order == nil {
		return int32(place)
	}
	return d.order[place]
}

func (d *Draft) isAdded(number int32) bool { return int(number) >= len(d.edition.tasks) }

// At gives the task at a place in the manual order, for reading. It is safe for concurrent use.
func (d *Draft) At(place int) *Task {
	number := d.number(place)
	if d.isAdded(number) {
		return d.added[int(number)-len(d.edition.tasks)]
	}
	return d.edition.task(int(number))
}

// EachPlace counts from the first task to the last.
func (d *Draft) EachPlace() iter.Seq[int] {
	return func(yield func(int) bool) {
		for place := range d.Len() {
			if !yield(place) {
				return
			}
		}
	}
}

// TasksAt gives the tasks at some places.
func (d *Draft) TasksAt(places []int) []*Task {
	tasks := make([]*Task, len(places))
	inParallel(len(tasks), func(i int) { tasks[i] = d.At(places[i]) })
	return tasks
}

// Tasks decodes every task, and so takes longer the larger the board. A Facet spares that.
func (d *Draft) Tasks() []*Task {
	d.edition.decodeAll()
	tasks := make([]*Task, d.Len())
	for place := range tasks {
		tasks[place] = d.At(place)
	}
	return tasks
}

// Whole gives the board with its tasks.
func (d *Draft) Whole() *Board {
	whole := d.Head()
	whole.Tasks = d.Tasks()
	return whole
}

// IDs lists the ids of the tasks, in order.
func (d *Draft) IDs() []string {
	values := d.Values(IDFacet())
	ids := make([]string, d.Len())
	for place := range ids {
		ids[place] = values.At(place)
	}
	return ids
}

// Get gives the task with exactly this id for reading, or nil.
func (d *Draft) Get(id string) *Task {
	if i := d.Index(id); i >= 0 {
		return d.At(i)
	}
	return nil
}

// Edit gives the draft's own copy of a task that it holds.
func (d *Draft) Edit(id string) *Task {
	i := d.Index(id)
	if !d.own[d.At(i)] {
		d.Put(d.At(i).Clone())
	}
	return d.At(i)
}

// Put replaces the task with the same id, or adds it at the end. The draft owns it from then on.
func (d *Draft) Put(t *Task) {
	t.verbatim = false
	d.own[t] = true
	if i := d.Index(t.ID); i >= 0 {
		d.order[i] = d.add(t)
		return
	}
	d.places.known[t.ID] = len(d.order)
	d.order = append(d.order, d.add(t))
}

// add gives a task its number.
func (d *Draft) add(t *Task) int32 {
	d.added = append(d.added, t)
	return int32(len(d.edition.tasks) + len(d.added) - 1)
}

// FreeID draws an id that no task has.
func (d *Draft) FreeID() string {
	for {
		if id := NewID(TaskPrefix); d.Index(id) < 0 {
			return id
		}
	}
}

// Remove deletes the tasks whose ids are in the set.
func (d *Draft) Remove(ids map[string]bool) {
	kept := make([]int32, 0, len(d.order))
	for place, id := range d.IDs() {
		if !ids[id] {
			kept = append(kept, d.order[place])
		}
	}
	d.setOrder(kept)
}

func (d *Draft) setOrder(order []int32) {
	d.order = order
	d.places = placesByID{}
}

// Move puts a task just before the one that is now at index; Len means last.
func (d *Draft) Move(id string, index int) {
	d.Edit(id)
	from := d.Index(id)
	if from < index {
		index--
	}
	number := d.order[from]
	d.order = slices.Insert(slices.Delete(d.order, from, from+1), index, number)
	d.renumber(min(from, index), max(from, index))
}

// Replace makes the draft equal to another board, such as the result of a merge.
func (d *Draft) Replace(b *Board) {
	b.mustBeWhole()
	present := d.Tasks()
	order := make([]int32, len(b.Tasks))
	for i, t := range b.Tasks {
		if place := d.Index(t.ID); place >= 0 && present[place].Equal(t) {
			order[i] = d.order[place]
		} else {
			order[i] = d.add(t)
		}
	}
	d.Board = cloneHead(b)
	d.setOrder(order)
	d.shuffled = true
}

// untouched tells whether the draft is still its base.
func (d *Draft) untouched() bool {
	sameTasks := d.Len() == d.Base.Len() && slices.IsSorted(d.order) && len(d.Touched()) == 0
	return sameTasks && len(diffHead(*d.Base.Board, *d.Board)) == 0
}

// Head is the board without its tasks.
func (b *Board) Head() *Board {
	head := *b
	head.Tasks = nil
	head.partial = false
	return &head
}

func headOnly(b *Board) *Board {
	head := b.Head()
	head.partial = true
	return head
}

// mustBeWhole stops a draft's Board from passing for a board without tasks, which a write would then save.
func (b *Board) mustBeWhole() {
	if b.partial {
		panic("store: a draft's Board holds no tasks; use Whole")
	}
}

// IDs lists the ids of the board's tasks, in order.
func (b *Board) IDs() []string {
	ids := make([]string, len(b.Tasks))
	for i, t := range b.Tasks {
		ids[i] = t.ID
	}
	return ids
}

// Equal tells whether two tasks say the same.
func (t *Task) Equal(other *Task) bool {
	sameBytes := t.verbatim && other.verbatim && bytes.Equal(t.raw, other.raw)
	return t == other || sameBytes || bytes.Equal(Compact(t), Compact(other))
}
