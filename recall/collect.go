package recall

import (
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"kanban/recall/meaning"
)

const (
	docsPerCore  = 256 // fewer are not worth another goroutine
	docsPerBatch = 32  // that a goroutine takes at a time
	leastStore   = 512 // spots that a collector makes room for
)

// A spot is a place where a document has a term.
type spot struct {
	place     int32 // among the words of the part
	part      uint16
	term      uint8
	likeness  likeness
	closeness meaning.Closeness // of a word that is meant
	phrase    bool              // the word before it is part of the match
}

// A candidate is a document that has some of the terms.
type candidate struct {
	spots        []spot
	doc          int32 // its place in the library
	title, words int32 // lengths in words
	prior, score float64
}

// A collector gathers candidates from the words of one document after another.
type collector struct {
	candidates []candidate
	words      int    // in all documents
	store      []spot // holds the spots of the candidates
	everything bool   // whether a document with none of the terms is a candidate too

	// Of the document being read:
	spots            []spot
	part             uint16
	partStart, title int
	previous         []link // of the word at previousPlace
	previousPlace    int
}

// add notes that the word at place has these links.
func (c *collector) add(place int, links []link) {
	for _, l := range links {
		phrase := l.likeness == secondHalf && c.followsFirstHalf(place, l)
		if phrase {
			l.likeness = inflected
			if l.closeness > 0 {
				l.likeness = meant
			}
		}
		if l.likeness < firstHalf {
			c.spots = append(c.spots, spot{
				place:     int32(place - c.partStart),
				part:      c.part,
				term:      l.term,
				likeness:  l.likeness,
				closeness: l.closeness,
				phrase:    phrase,
			})
		}
	}
	c.previous = links
	c.previousPlace = place
}

func (c *collector) followsFirstHalf(place int, half link) bool {
	return c.previousPlace == place-1 && slices.Contains(c.previous, half.otherHalf())
}

func (c *collector) endPart(place int) {
	if c.part == titlePart {
		c.title = place
	}
	if c.part < math.MaxUint16 {
		c.part++
	}
	c.partStart = place + 1
}

func (c *collector) endDocument(doc, words int, prior float64) {
	if n := len(c.spots); n > 0 || c.everything {
		if cap(c.store)-len(c.store) < n {
			c.store = make([]spot, 0, max(n, leastStore, cap(c.store)*3/2))
		}
		c.store = append(c.store, c.spots...)
		c.candidates = append(c.candidates, candidate{
			spots: c.store[len(c.store)-n:],
			doc:   int32(doc),
			title: int32(c.title),
			words: int32(words),
			prior: prior,
		})
	}
	c.words += words
	c.spots = c.spots[:0]
	c.part = titlePart
	c.partStart = 0
	c.previous = nil
}

func workersFor(docs int) int { return min(runtime.GOMAXPROCS(0), 1+docs/docsPerCore) }

// collect shares the documents at some places among the cores. start gives each collector its way to read one.
func collect(l *Library, places []int, start func(*collector) (read func(place int))) []*collector {
	n := len(places)
	collectors := make([]*collector, workersFor(n))
	var taken atomic.Int64
	inParallel(len(collectors), func(worker int) {
		c := &collector{candidates: make([]candidate, 0, n/len(collectors)), everything: l.isSmall()}
		collectors[worker] = c
		read := start(c)
		for {
			end := int(taken.Add(docsPerBatch))
			for i := end - docsPerBatch; i < min(end, n); i++ {
				read(places[i])
			}
			if end >= n {
				return
			}
		}
	})
	return collectors
}

// inParallel runs work for each of n workers, the first of them on this goroutine, and waits for all.
func inParallel(n int, work func(worker int)) {
	var others sync.WaitGroup
	for worker := 1; worker < n; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}

func candidates(collectors []*collector) iter.Seq[*candidate] {
	return func(yield func(*candidate) bool) {
		for _, c := range collectors {
			for i := range c.candidates {
				if !yield(&c.candidates[i]) {
					return
				}
			}
		}
	}
}

// scan collects candidates from the text itself, of the documents that no index has.
func (l *Library) scan(m *matcher, q *Query) []*collector {
	return collect(l, l.unindexed, func(c *collector) func(int) {
		length := 0
		known := knownLinks{}
		s := splitter{emit: func(word []byte) {
			if len(word) == 0 {
				c.endPart(length)
			} else if m.sieve.passes(outlineOf(word)) {
				links, ok := known[string(word)]
				if !ok {
					links = known.of(m, string(word))
				}
				c.add(length, links)
			}
			length++
		}}
		return func(place int) {
			d := l.Doc(place)
			length = 0
			s.document(&d)
			c.endDocument(place, length, circumstancesOf(&d, q).prior(q))
		}
	})
}
