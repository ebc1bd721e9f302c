package recall

import (
	"encoding/binary"
	"math"
)

// An index is what Index made, read where it lies. It knows each word by a number, and each document by the
// place that it had then. The zero value has no documents.
type index struct {
	words    list   // the spelling of each word
	postings list   // for each word, where it stands
	texts    list   // for each document, the numbers of its words as varints
	branches list   // for each document, a list
	outlines string // for each word, a number
	titled   string // the numbers of the words that some title has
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
		texts:    openList(section()),
		branches: openList(section()),
		outlines: section(),
		titled:   section(),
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
	zoneBits = 2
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

// appendPosting notes one use of a word, so many documents after its last.
func appendPosting(postings []byte, gap int, z zone) []byte {
	return binary.AppendUvarint(postings, uint64(gap)<<zoneBits|uint64(z))
}

// A cursor goes through the uses of one word, in the order of their documents.
type cursor struct {
	postings string
	at       int
	doc      int // pastLast after the last use
	zone     zone
}

const pastLast = math.MaxInt

func (ix *index) firstUse(word int) cursor {
	c := cursor{postings: ix.postings.at(word)}
	c.next()
	return c
}

func (c *cursor) next() {
	if c.at == len(c.postings) {
		c.doc = pastLast
		return
	}
	var posting int
	posting, c.at = varintAt(c.postings, c.at)
	c.doc += posting >> zoneBits
	c.zone = zone(posting & (1<<zoneBits - 1))
}

// mark adds to a set the documents of a shelf that have a word in a zone up to the last one given.
func (s *shelf) mark(set placeSet, word int, last zone) {
	for c := s.index.firstUse(word); c.doc != pastLast; c.next() {
		if place := s.placeNow[c.doc]; c.zone <= last && place != gone {
			set.add(int(place))
		}
	}
}
