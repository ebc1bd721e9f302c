package recall

import "sync"

// A lookup is what the indexes of a library have of one phrasing.
type lookup struct {
	library *Library
	shelves []shelfLookup
}

type shelfLookup struct {
	*placedShelf
	words []linkedWord
	// slots has for each word of the index one more than its place in words, or 0.
	slots func() []uint32
}

// A linkedWord is a word of an index that stands for some of the terms.
type linkedWord struct {
	number int
	links  []link
}

func (l *Library) lookUp(m *matcher) *lookup {
	found := &lookup{library: l, shelves: make([]shelfLookup, len(l.shelves))}
	linksOf := m.links
	if l.indexes > 1 {
		// One index has each word once, but the next has most of them again.
		known := knownLinks{}
		linksOf = func(word string) []link { return known.of(m, word) }
	}
	for i := range l.shelves {
		s := &found.shelves[i]
		s.placedShelf = &l.shelves[i]
		s.slots = sync.OnceValue(s.makeSlots)
		for number := firstWord; number < s.index.words.len(); number++ {
			if !m.sieve.passes(s.index.outline(number)) {
				continue
			}
			if links := linksOf(s.index.words.at(number)); len(links) > 0 {
				s.words = append(s.words, linkedWord{number: number, links: links})
			}
		}
	}
	return found
}

func (s *shelfLookup) makeSlots() []uint32 {
	slots := make([]uint32, s.index.words.len())
	for i, word := range s.words {
		slots[word.number] = uint32(i + 1)
	}
	return slots
}

// read collects from the indexes the same candidates as scan would from the text.
func (found *lookup) read(places []int, q *Query) []*collector {
	return collect(found.library, places, func(c *collector) func(int) {
		return func(place int) {
			number, within := found.library.Locate(place)
			s := &found.shelves[number]
			doc := s.PlaceThen(within)
			slots := s.slots()
			text := s.index.texts.at(doc)
			length := 0
			for at := 0; at < len(text); length++ {
				var word int
				word, at = varintAt(text, at)
				if word == endOfPart {
					c.endPart(length)
				} else if slot := slots[word]; slot != 0 {
					c.add(length, s.words[slot-1].links)
				}
			}
			c.endDocument(place, length, s.index.circumstances(doc, q).prior(q))
		}
	})
}

// needingOrder gives the indexed documents of which the postings tell too little: those with both halves of a
// phrase, which count only side by side, and all of a library so small that each is a candidate.
func (found *lookup) needingOrder() placeSet {
	l := found.library
	if l.isSmall() {
		indexed := l.everyPlace()
		indexed.removeAll(l.unindexedSet())
		return indexed
	}
	// Most halves, such as the "the" of theme, have no other half on the board.
	present := map[link]bool{}
	found.eachLink(func(_ *placedShelf, _ int, l link) {
		if l.likeness >= firstHalf {
			present[l] = true
		}
	})
	having := map[link]placeSet{}
	found.eachLink(func(s *placedShelf, word int, half link) {
		if half.likeness < firstHalf || !present[half.otherHalf()] {
			return
		}
		if having[half] == nil {
			having[half] = newPlaceSet(l.size)
		}
		s.mark(having[half], s.index.postings.at(word))
	})
	both := newPlaceSet(l.size)
	for half, places := range having {
		if half.likeness == firstHalf {
			places.keepOnly(having[half.otherHalf()])
			both.addAll(places)
		}
	}
	return both
}

func (found *lookup) eachLink(visit func(s *placedShelf, word int, l link)) {
	for _, s := range found.shelves {
		for _, word := range s.words {
			for _, l := range word.links {
				visit(s.placedShelf, word.number, l)
			}
		}
	}
}
