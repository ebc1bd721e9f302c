package board

import (
	"math"
	"slices"

	"kanban/board/flow"
	"kanban/recall"
	"kanban/store"
)

// library holds all that one recall searches: for each session a shelf of its tasks, and then one of its facts.
type library struct {
	*recall.Library
	sessions []shelved
}

const shelvesPerSession = 2

// shelved is one session of a library.
type shelved struct {
	board *Tx
	facts []fact
	// standIns lets each of facts be ranked as a task is.
	standIns []*store.Task
	// wanted tells which of them may answer, and outlineAt gives enough of a task to ask it.
	wanted    taskTest
	outlineAt func(place int) *store.Task
}

func newLibrary(boards []*Tx) *library {
	l := &library{sessions: make([]shelved, len(boards))}
	var shelves []recall.Shelf
	for i, b := range boards {
		s := &l.sessions[i]
		s.board = b
		s.facts = slices.Concat(currentFacts(b.draft.Board), briefAsFacts(b.draft.Board))
		for _, f := range s.facts {
			standIn := &store.Task{
				ID:        f.ID,
				Title:     f.wording(),
				Tags:      f.Tags,
				Status:    f.noun(),
				UpdatedAt: f.lastSaid(),
			}
			s.standIns = append(s.standIns, standIn)
		}
		factAt := func(place int) recall.Doc { return document(s.standIns[place]) }
		shelves = append(shelves, taskShelf(b), recall.Shelf{Len: len(s.facts), Doc: factAt})
	}
	l.Library = recall.NewLibrary(shelves...)
	return l
}

// taskShelf gives a board's tasks with the index that the cache keeps of them.
func taskShelf(tx *Tx) recall.Shelf {
	d := tx.draft
	// Each search reads the tasks that the index lacks, and a new index reads all. This keeps both costs low.
	tolerated := int(math.Sqrt(float64(d.Len())))
	kept := d.Derived(
		"recall",
		tolerated,
		func() []byte { return recall.BuildIndex(d.Base.Len(), documentsOf(d.Base)) },
	)
	shelf := recall.Shelf{Len: d.Len(), Doc: documentsOf(d), Index: kept.Data, PlaceThen: kept.PlaceThen}
	if kept.Data != "" {
		tx.service.indexes.Delete(tx.place.session)
	} else if !tx.home.Fleeting {
		shelf.Index = uncachedIndex(tx)
		shelf.PlaceThen = func(place int) int { return place }
	}
	return shelf
}

func documentsOf(d *store.Draft) func(place int) recall.Doc {
	return func(place int) recall.Doc { return document(d.At(place)) }
}

func document(t *store.Task) recall.Doc {
	doc := recall.Doc{
		Title:    t.Title,
		Tags:     t.Tags,
		Text:     t.Description,
		Notes:    passages(t),
		Updated:  store.ParseTime(t.UpdatedAt),
		Branches: t.Branches,
	}
	switch t.Status {
	case store.Done, store.Dropped:
		doc.State = recall.Done
	case store.InProgress, store.Blocked, store.Review:
		doc.State = recall.Active
	}
	return doc
}

// indexed is some tasks and their index.
type indexed struct {
	tasks []*store.Task
	index string
}

// uncachedIndex gives the index that a server keeps of a board with no cache. Most such boards are small, but
// reading them all for one recall is slow.
func uncachedIndex(tx *Tx) string {
	tasks := tx.draft.Tasks()
	kept, known := tx.service.indexes.Load(tx.place.session)
	if known && slices.Equal(kept.(indexed).tasks, tasks) {
		return kept.(indexed).index
	}
	fresh := indexed{tasks: tasks, index: string(recall.BuildIndex(len(tasks), documentsOf(tx.draft)))}
	tx.service.indexes.Store(tx.place.session, fresh)
	return fresh.index
}

// locate gives the session that has a place, and where among its tasks or its facts that is.
func (l *library) locate(place int) (s *shelved, within int, isFact bool) {
	shelf, within := l.Locate(place)
	return &l.sessions[shelf/shelvesPerSession], within, shelf%shelvesPerSession == 1
}

// hit says where a match came from.
func (l *library) hit(match recall.Hit) hit {
	s, within, isFact := l.locate(match.Place)
	if isFact {
		return hit{Hit: match, task: s.standIns[within], board: s.board, fact: &s.facts[within]}
	}
	return hit{Hit: match, task: s.board.draft.At(within), board: s.board}
}

// narrow prepares admits and outline for a question.
func (l *library) narrow(q question) error {
	var refusals []error
	for i := range l.sessions {
		s := &l.sessions[i]
		wanted, err := q.test(s.board)
		if err != nil {
			refusals = append(refusals, err)
			wanted = func(*store.Task) bool { return false }
		}
		s.wanted = wanted
		s.outlineAt = outlines(s.board.draft, q)
	}
	// Of many sessions, only some will know a given column.
	if len(refusals) > 0 && len(refusals) == len(l.sessions) {
		return refusals[0]
	}
	return nil
}

// outline gives enough of what stands at a place to narrow by, or nil if it may not answer. It holds until the next.
func (l *library) outline(place int) *store.Task {
	s, within, isFact := l.locate(place)
	var t *store.Task
	if isFact {
		t = s.standIns[within]
	} else {
		t = s.outlineAt(within)
	}
	if !s.wanted(t) {
		return nil
	}
	return t
}

func (l *library) admits(place int) bool { return l.outline(place) != nil }

// outlines gives, without decoding a task, its time and the fields by which a question is narrowed.
func outlines(d *store.Draft, q question) func(place int) *store.Task {
	var t store.Task
	var fills []func(place int)
	fill := func(field *string, facet store.Facet) {
		values := d.Values(facet)
		fills = append(fills, func(place int) { *field = values.At(place) })
	}
	fill(&t.UpdatedAt, flow.UpdatedFacet())
	if len(q.statuses) > 0 {
		fill(&t.Status, flow.StatusFacet())
	}
	if q.only != nil {
		fill(&t.ID, store.IDFacet())
	}
	if q.tag != "" {
		tags := tagsAt(d)
		fills = append(fills, func(place int) { t.Tags = tags(place) })
	}
	return func(place int) *store.Task {
		for _, fill := range fills {
			fill(place)
		}
		return &t
	}
}
