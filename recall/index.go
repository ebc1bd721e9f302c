package recall

import (
	"slices"
	"sync"
)

// Index answers queries over a changing set of documents. The zero value is ready, and it is safe
// for concurrent use. It holds each document as a list of word numbers, which a search reads
// straight through, so a change costs only the reading of the document that changed.
type Index[K comparable] struct {
	mu      sync.Mutex
	entries map[K]*entry
	keys    []K      // of the last search
	order   []*entry // for each of keys

	numbers  map[string]uint32
	words    []string  // by number; the first is the empty word that ends a part
	outlines []outline // by number
	held     int       // words in entries
	dropped  int       // words in entries since forgotten
}

type entry struct {
	words []uint32
	facts
	live bool
}

// lookUp collects the same candidates as scan from the index, after bringing it up to date.
func (ix *Index[K]) lookUp(keys []K, doc func(K) Doc, m *matcher, q *Query) []collector {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	ix.update(keys, doc)

	// links[slots[n]] are the links of word n. Slot 0 is for words of no interest, and 1 for the end of a part.
	slots, links := make([]uint32, len(ix.words)), make([][]link, 2)
	slots[0] = 1
	for number, o := range ix.outlines {
		if m.passes(o) && number > 0 {
			if l := m.links(ix.words[number]); l != nil {
				slots[number], links = uint32(len(links)), append(links, l)
			}
		}
	}
	return collect(len(keys), func(c *collector) func(int) {
		return func(i int) {
			e := ix.order[i]
			for place := nextOfInterest(e.words, 0, slots); place < len(e.words); place = nextOfInterest(e.words, place+1, slots) {
				if slot := slots[e.words[place]]; slot == 1 {
					c.endPart(place)
				} else {
					c.add(place, links[slot])
				}
			}
			c.endDocument(i, len(e.words), &e.facts, q)
		}
	})
}

func nextOfInterest(words []uint32, place int, slots []uint32) int {
	for place < len(words) && slots[words[place]] == 0 {
		place++
	}
	return place
}

// update reads the documents of new keys and forgets those of keys that are gone.
func (ix *Index[K]) update(keys []K, doc func(K) Doc) {
	// Starting afresh once in a long while keeps the vocabulary from growing without end.
	if ix.entries == nil || ix.dropped > 8*ix.held {
		ix.entries, ix.keys, ix.order, ix.held, ix.dropped = make(map[K]*entry, len(keys)), nil, nil, 0, 0
		ix.numbers, ix.words, ix.outlines = map[string]uint32{"": 0}, []string{""}, []outline{{}}
	}
	if slices.Equal(keys, ix.keys) {
		return
	}
	var words []uint32
	s := splitter{emit: func(word []byte) {
		number, ok := ix.numbers[string(word)]
		if !ok {
			number = uint32(len(ix.words))
			ix.words, ix.outlines = append(ix.words, string(word)), append(ix.outlines, outlineOf(word))
			ix.numbers[ix.words[number]] = number
		}
		words = append(words, number)
	}}
	for _, e := range ix.order {
		e.live = false
	}
	order := make([]*entry, len(keys))
	for i, key := range keys {
		if i < len(ix.keys) && ix.keys[i] == key {
			order[i] = ix.order[i]
		} else if order[i] = ix.entries[key]; order[i] == nil {
			d := doc(key)
			words = words[:0]
			s.document(&d)
			order[i] = &entry{words: slices.Clone(words), facts: facts{d.Updated, d.State, d.Branches}}
			ix.entries[key] = order[i]
			ix.held += len(words)
		}
		order[i].live = true
	}
	for i, e := range ix.order {
		if !e.live {
			delete(ix.entries, ix.keys[i])
			ix.held, ix.dropped = ix.held-len(e.words), ix.dropped+len(e.words)
		}
	}
	ix.keys, ix.order = slices.Clone(keys), order
}
