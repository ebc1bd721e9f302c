package store

// placesByID remembers where a draft's tasks stand. Most calls ask for a few, which is quicker than a map of all.
type placesByID struct {
	// known has -1 for an id that was looked for in vain.
	known map[string]int
	// complete is set once known has every task.
	complete bool
}

// mostSearches together take as long as a map of all the ids does.
const mostSearches = 12

// Index gives a task's place in the manual order, or -1.
func (d *Draft) Index(id string) int {
	if shared := d.edition.places.Load(); shared != nil && d.order == nil {
		d.places = *shared
	}
	place, known := d.places.known[id]
	switch {
	case known:
		return place
	case d.places.complete:
		return -1
	case len(d.places.known) >= mostSearches:
		d.places = placesByID{known: make(map[string]int, d.Len()+1), complete: true}
		d.renumber(0, d.Len()-1)
		if d.order == nil {
			d.edition.places.Store(new(d.places))
		}
		return d.Index(id)
	case d.places.known == nil:
		d.places.known = map[string]int{}
	}
	place = d.search(id)
	d.places.known[id] = place
	return place
}

// search starts with the newest tasks, which are asked for most.
func (d *Draft) search(id string) int {
	if id == "" {
		return -1
	}
	ids := d.Values(IDFacet())
	place := d.Len() - 1
	for place >= 0 && ids.At(place) != id {
		place--
	}
	return place
}

// renumber notes that the tasks from one place to another may have moved.
func (d *Draft) renumber(first, last int) {
	if !d.places.complete {
		d.places = placesByID{}
		return
	}
	ids := d.Values(IDFacet())
	for place := first; place <= last; place++ {
		d.places.known[ids.At(place)] = place
	}
}
