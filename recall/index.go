package recall

import (
	"encoding/binary"
	"math"
)

// An index is what BuildIndex made, read where it lies. It knows each word by a number, and each document by the
// place that it had then. The zero value has no documents.
type index struct {
	words    list   // the spelling of each word
	postings list   // for each word, where it stands
	titled   list   // for each word, those of its postings that are in titles
	texts    list   // for each document, the numbers of its words as varints
	branches list   // for each document, a list
	outlines string // for each word, a number
	records  string // for each document
}

// The numbers that stand for no word.
const (
	endOfPart = iota
	// oddity has the postings of the text whose words do not show all that Fold makes of it.
	oddity
	firstWord
)

// Where the fields of a document's record start.
const (
	lengthField      = 0
	titleLengthField = 4
	updatedField     = 8
	stateField       = 16
	recordBytes      = 17
)

// openIndex takes apart what builder.pack put together.
func openIndex(data string) index {
	if data == "" {
		return index{}
	}
	section := func() string {
		size := numberAt(data, 0)
		content := data[numberBytes:][:size]
		data = data[numberBytes+size:]
		return content
	}
	return index{
		words:    openList(section()),
		postings: openList(section()),
		titled:   openList(section()),
		texts:    openList(section()),
		branches: openList(section()),
		outlines: section(),
		records:  section(),
	}
}

func (ix *index) docs() int { return ix.texts.len() }

func (ix *index) outline(word int) outline {
	both := numberAt(ix.outlines, word)
	return outline{opening: uint16(both), ending: uint16(both >> 16)}
}

// length counts the words of a document, with the empty ones that end its parts.
func (ix *index) length(doc int) int { return numberAt(ix.records[doc*recordBytes+lengthField:], 0) }

func (ix *index) titleLength(doc int) int {
	return numberAt(ix.records[doc*recordBytes+titleLengthField:], 0)
}

func (ix *index) circumstances(doc int, q *Query) circumstances {
	record := ix.records[doc*recordBytes:][:recordBytes]
	c := circumstances{
		updated: int64(binary.LittleEndian.Uint64([]byte(record[updatedField:stateField]))),
		state:   State(record[stateField]),
	}
	if q.Branch != "" {
		branches := openList(ix.branches.at(doc))
		for i := range branches.len() {
			c.onBranch = c.onBranch || branches.at(i) == q.Branch
		}
	}
	return c
}

// A zone is as much as a posting tells of where in its document a word stands.
type zone uint8

const (
	titleZone zone = iota
	tagsZone
	openingZone // the first words of the description
	laterZone
)

const (
	zoneBits = 2
	zoneMask = 1<<zoneBits - 1
)

func zoneOf(part, place int) zone {
	switch {
	case part == titlePart:
		return titleZone
	case part == tagsPart:
		return tagsZone
	case part == textPart && place < openingPlaces:
		return openingZone
	}
	return laterZone
}

// A cursor is at one use of a word. They come in the order of their documents. It is passed by value, and is just
// small enough for the compiler to keep in registers.
type cursor struct {
	rest string // of the postings
	doc  int    // pastLast after the last use
	zone zone
}

const pastLast = math.MaxInt

func firstUse(postings string) cursor { return cursor{rest: postings}.next() }

func (c cursor) next() cursor {
	if c.rest == "" {
		return cursor{doc: pastLast}
	}
	posting, end := varintAt(c.rest, 0)
	return cursor{rest: c.rest[end:], doc: c.doc + posting>>zoneBits, zone: zone(posting & zoneMask)}
}

// mark adds to a set the documents that some postings name, if the shelf still has them.
func (s *placedShelf) mark(set placeSet, postings string) {
	doc := 0
	for at := 0; at < len(postings); {
		var posting int
		posting, at = varintAt(postings, at)
		doc += posting >> zoneBits
		if place := s.placeNow[doc]; place != gone {
			set.add(int(place))
		}
	}
}
