package store

import (
	"bytes"
	"maps"
	"slices"

	"kanban/store/internal/rawjson"
)

// evidence is what a board tells of whether it grew from a copy that had some history entry.
type evidence int

const (
	// unclear is the case of a task that is not there: the copy may be older, or it may have been deleted.
	unclear evidence = iota
	// lacks rests on updatedAt, which every command moves on and a hand edit leaves alone.
	lacks
	has
)

// evidenceOf weighs an entry's changes. A copy has all of an entry or none of it, so one sure sign of it is enough.
func evidenceOf(b *Draft, entry *Entry) evidence {
	found := unclear
	if entry.isHandEdit() || entry.Op == OpKeep {
		return found // They only tell what a file had already.
	}
	for _, c := range entry.Changes {
		found = max(found, evidenceOfChange(b, entry, c))
		if found == has {
			break
		}
	}
	return found
}

func evidenceOfChange(b *Draft, entry *Entry, c Change) evidence {
	if c.Task == "" {
		// A value may be back to what it once was, but a new item has never been there before.
		if c.Added != nil && entry.Undoes == "" && shows(b.Head(), c) {
			return has
		}
		return unclear
	}
	t := b.Get(c.Task)
	switch {
	case t == nil || c.Removes():
		return unclear
	case c.Creates() && entry.Undoes != "": // The copy may be from before the removal.
		return unclear
	case c.Creates() || t.UpdatedAt == entry.At:
		return has
	}
	later := t.UpdatedAt > entry.At
	shown := shows(t, c)
	datesWereCut := t.UpdatedAt == "" && t.CreatedAt != ""
	switch {
	case shown && (later || c.Field == importedField):
		return has
	case shown || later || datesWereCut:
		return unclear
	}
	return lacks
}

// shows tells whether a record is as a change left it.
func shows(record any, c Change) bool {
	c = c.compacted()
	now := Field(record, c.Field)
	switch {
	case c.Added != nil:
		_, all := withoutAdded(now, c.Added)
		return all
	case c.Item == 0:
		return bytes.Equal(now, c.New)
	}
	items := rawjson.Items(now)
	if c.New == nil {
		return findItem(items, c.Old, c.Item) < 0
	}
	i := findItem(items, c.New, c.Item)
	return i >= 0 && bytes.Equal(items[i], c.New)
}

// suspect is an entry that a board may lack.
type suspect struct {
	*Entry
	evidence evidence
	// arrived is set if the entry came from another machine.
	arrived string
}

// search walks a history back to the moment at which a board is known to have been in step with it.
type search struct {
	board *Draft
	// sealedAt is when this program last wrote, if that is known.
	sealedAt string
	// arrivals says when entries of other machines came. awaited holds those of them still to be met.
	arrivals, awaited map[string]string

	suspects []suspect
	// ownAt is the time of the last entry of this machine that the board has, and arrivedAt the last such arrival.
	ownAt, arrivedAt string
}

// suspects gives the entries of a session that a board may lack, oldest first.
func (h *Home) suspects(session string, b *Draft, sealedAt string) []suspect {
	s := &search{board: b, sealedAt: sealedAt, arrivals: map[string]string{}}
	for _, a := range h.arrivals(session) {
		s.arrivals[a.ID] = a.At
	}
	s.awaited = maps.Clone(s.arrivals)
	for entry := range h.Activity(session) {
		if s.meet(entry) {
			break
		}
	}
	found := slices.DeleteFunc(s.suspects, s.cleared)
	found = s.withoutForeignPast(found)
	slices.Reverse(found)
	return found
}

// meet takes in the next older entry, and tells whether the search is over.
func (s *search) meet(entry *Entry) (done bool) {
	arrived := s.arrivals[entry.ID]
	delete(s.awaited, entry.ID)
	own := arrived == ""
	// History that came along with a task tells of its time on another board.
	happenedHere := len(entry.Changes) > 0 && entry.CopyOf == ""
	if happenedHere && (!own || s.ownAt == "") {
		s.weigh(suspect{Entry: entry, evidence: evidenceOf(s.board, entry), arrived: arrived})
	}
	passedOwn := s.ownAt != "" || (own && entry.At < s.arrivedAt)
	return passedOwn && len(s.awaited) == 0
}

func (s *search) weigh(next suspect) {
	switch {
	case next.evidence != has || s.isForeign(next):
		s.suspects = append(s.suspects, next)
		return
	case next.arrived == "":
		s.ownAt = next.At
	case next.arrived > s.arrivedAt:
		s.arrivedAt = next.arrived
	default:
		return
	}
	maps.DeleteFunc(s.awaited, func(_, arrived string) bool { return arrived <= max(s.ownAt, s.arrivedAt) })
}

// isForeign is true of an entry that an older kanban or git has put there. Neither looks for a stale save, so
// having that entry is no proof of having those before it.
func (s *search) isForeign(e suspect) bool {
	return e.arrived == "" && s.sealedAt != "" && e.At > s.sealedAt
}

// cleared is true of an entry that was here before one that the board has.
func (s *search) cleared(e suspect) bool {
	if e.arrived == "" {
		return e.At < s.arrivedAt
	}
	return e.arrived <= max(s.ownAt, s.arrivedAt)
}

// withoutForeignPast trusts foreign entries after all, if nothing else is amiss. The suspects are newest first.
func (s *search) withoutForeignPast(suspects []suspect) []suspect {
	amiss := func(e suspect) bool { return e.evidence == lacks || !s.isForeign(e) }
	newestHad := slices.IndexFunc(suspects, func(e suspect) bool { return e.evidence == has })
	if newestHad < 0 || slices.ContainsFunc(suspects[newestHad:], amiss) {
		return suspects
	}
	return suspects[:newestHad]
}
