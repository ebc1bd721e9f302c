package store

import "encoding/binary"

// Facet is something that follows from each task alone, such as its status. The cache keeps it for every task, so
// that a call can choose among tasks without decoding them.
type Facet struct {
	// Name is that of its file in the cache, and so must be no other facet's.
	Name string
	// Of must depend on nothing but the task: not on other tasks, the settings or the time.
	Of func(*Task) string
}

// Flag is a facet that tells which tasks pass a test. Having finds them.
func Flag(name string, test func(*Task) bool) Facet {
	return Facet{Name: name, Of: func(t *Task) string {
		if test(t) {
			return "y"
		}
		return ""
	}}
}

// IDFacet has each task's id.
func IDFacet() Facet { return Facet{Name: "ids", Of: func(t *Task) string { return t.ID }} }

// Values is a facet of one draft. It holds until a task is added, removed or moved.
type Values struct {
	draft *Draft
	of    func(*Task) string
	// kept has where each value starts and where the last ends, and then the values.
	kept Derived
}

// toleratedInFacet is how many changed tasks are quicker to decode at each call than to write a facet anew.
const toleratedInFacet = 16

// Values gives a facet's value for each task.
func (d *Draft) Values(f Facet) *Values {
	kept := d.edition.derive(f.Name, toleratedInFacet, func(last Derived) []byte {
		if last.Data == "" {
			d.edition.decodeAll()
		}
		stored := &Values{draft: d.edition.view(), of: f.Of, kept: last}
		return stored.pack()
	})
	kept.order = d.order
	return &Values{draft: d, of: f.Of, kept: kept}
}

// At gives the value of the task at a place. It is safe for concurrent use.
func (v *Values) At(place int) string {
	then := v.kept.PlaceThen(place)
	if then < 0 {
		return v.of(v.draft.At(place))
	}
	start, end := offsets(v.kept.Data).pair(then)
	return v.kept.Data[start:end]
}

// Has tells whether the task at a place has a value.
func (v *Values) Has(place int) bool { return IsSet(v.At(place)) }

func (v *Values) pack() []byte {
	values := make([]string, v.draft.Len())
	inParallel(len(values), func(place int) { values[place] = v.At(place) })
	start := (len(values) + 1) * offsetSize
	packed := make([]byte, 0, start)
	for _, value := range values {
		packed = binary.LittleEndian.AppendUint32(packed, uint32(start))
		start += len(value)
	}
	packed = binary.LittleEndian.AppendUint32(packed, uint32(start))
	for _, value := range values {
		packed = append(packed, value...)
	}
	return packed
}

// Places lists the places of the tasks whose value in a facet passes a test, in order.
func (d *Draft) Places(f Facet, test func(value string) bool) []int {
	values := d.Values(f)
	var places []int
	for place := range d.Len() {
		if !test(values.At(place)) {
			continue
		}
		if places == nil {
			places = make([]int, 0, d.Len()-place) // Growing it would make several times the garbage.
		}
		places = append(places, place)
	}
	return places
}

// Any tells whether any task's value in a facet passes a test.
func (d *Draft) Any(f Facet, test func(value string) bool) bool {
	values := d.Values(f)
	for place := range d.Len() {
		if test(values.At(place)) {
			return true
		}
	}
	return false
}

// Where lists the tasks whose value in a facet passes a test, and decodes only those.
func (d *Draft) Where(f Facet, test func(value string) bool) []*Task {
	return d.TasksAt(d.Places(f, test))
}

// Having lists the tasks that have any value in a facet.
func (d *Draft) Having(f Facet) []*Task {
	return d.Where(f, IsSet)
}

// IsSet is the test for any value at all.
func IsSet(value string) bool { return value != "" }
