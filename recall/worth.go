package recall

import (
	"math"
	"math/bits"
)

// The credit that a word of a task earns for a term, by its likeness.
const (
	inflectedCredit = 0.95
	likelyCredit    = 0.8 // for a word that is probably the one intended
	partCredit      = 0.4
)

const (
	// Ten imagined documents more, half of them with each commonplace word, steady a small board.
	imaginedDocs = 10
	// A word that at most rareDocs have is taken for a typo if its correction is typoOdds times as common.
	rareDocs = 2
	typoOdds = 20
	// An unknown pair of characters is less of a surprise than an unknown word.
	unknownPairShare = 0.75
)

// The bar that tells a sound hit from chance.
const (
	barHeight   = 1.8
	sentenceBar = 0.6 // of the height, since many words of a sentence are beside the point
	fullBarFrom = 4   // the logarithm of the size of a board, about 55, below which chance matters less
)

// A termSet has one bit for each term.
type termSet uint64

func (set termSet) has(term int) bool { return set>>term&1 != 0 }

func (set *termSet) add(term int) { *set |= 1 << term }

func (set termSet) all(yield func(term int) bool) {
	for set != 0 && yield(bits.TrailingZeros64(uint64(set))) {
		set &= set - 1
	}
}

// A census counts the documents that have each term.
type census struct {
	spelt     [maxTerms]float64 // in some form of its own
	akin      [maxTerms]float64 // only as a part of a word, or a word that is a part of it
	corrected [maxTerms]float64 // only as what it would be without a typo
	named     termSet           // words of asking that some title has beside the rest of the subject
}

// holders are the documents that have one term, in each way that a census tells apart.
type holders struct{ spelt, akin, corrected, titled placeSet }

// by returns the set for a likeness, or nil if it is not counted.
func (h *holders) by(how likeness) placeSet {
	switch how {
	case same, inflected, abbreviated:
		return h.spelt
	case related, shorter:
		return h.akin
	case typo:
		return h.corrected
	}
	return nil
}

func (h *holders) add(place int, how likeness, inTitle bool) {
	if set := h.by(how); set != nil {
		set.add(place)
	}
	if inTitle && how <= inflected {
		h.titled.add(place)
	}
}

// takeCensus counts what the indexes have and what has been collected. A document in both counts once.
func takeCensus(m *matcher, found *lookup, collectors []*collector) (count census) {
	size := found.library.size
	all := make([]holders, len(m.terms))
	for t := range all {
		all[t] = holders{
			spelt:     newPlaceSet(size),
			akin:      newPlaceSet(size),
			corrected: newPlaceSet(size),
			titled:    newPlaceSet(size),
		}
	}
	for c := range candidates(collectors) {
		for _, at := range c.spots {
			all[at.term].add(int(c.doc), at.likeness, at.part == titlePart)
		}
	}
	found.eachLink(func(s *placedShelf, word int, l link) {
		h := &all[l.term]
		if set := h.by(l.likeness); set != nil {
			s.mark(set, s.index.postings.at(word))
		}
		if l.likeness <= inflected {
			s.mark(h.titled, s.index.titled.at(word))
		}
	})

	namingSubject := found.library.everyPlace()
	for i, t := range m.terms {
		if !t.asking && t.major() && !language().commonplace[t.word] {
			namingSubject.keepOnly(all[i].titled)
		}
	}
	for i, h := range all {
		h.akin.removeAll(h.spelt)
		h.corrected.removeAll(h.spelt)
		h.titled.keepOnly(namingSubject)
		count.spelt[i] = float64(h.spelt.count())
		count.akin[i] = float64(h.akin.count())
		count.corrected[i] = float64(h.corrected.count())
		if m.terms[i].asking && h.titled.count() > 0 {
			count.named.add(i)
		}
	}
	return count
}

// credits returns what each likeness earns for a term. A word that is only meant earns nothing here.
func (count *census) credits(i int, t term) [meant + 1]float64 {
	credits := [meant + 1]float64{
		same:        1,
		inflected:   inflectedCredit,
		abbreviated: likelyCredit,
		related:     partCredit,
		shorter:     partCredit,
	}
	lacking := count.spelt[i] == 0
	nearlyLacking := count.spelt[i] <= rareDocs && count.corrected[i] > typoOdds*count.spelt[i]
	if lacking {
		credits[related] = likelyCredit
	}
	if lacking || nearlyLacking && t.letters > shortestTyped {
		credits[typo] = likelyCredit
		if t.real {
			credits[typo] = partCredit
		}
	}
	return credits
}

// A scorer scores candidates by what the whole board says about the terms. It is safe for concurrent use.
type scorer struct {
	terms       []term
	sentence    bool
	commonplace termSet
	majors      termSet
	names       termSet                      // identifiers and codes that few documents have
	overlaps    termSet                      // pairs that share a character with the term before
	worth       [maxTerms]float64            // of each term: its weight times its rarity
	credit      [maxTerms][meant + 1]float64 // how much of that each likeness earns
	total       float64                      // worth of the major terms
	understood  float64                      // how far the table knows them, from 0 to 1
	bar         float64                      // see strong
	length      float64                      // of the average document
}

// newScorer makes a scorer for so many documents, which have so many words in all.
func newScorer(m *matcher, count *census, docs, length int) *scorer {
	size := float64(docs + imaginedDocs)
	s := &scorer{terms: m.terms, sentence: m.sentence, length: float64(length) / float64(docs)}
	words := 0.0 // how many the major terms amount to
	for i, t := range m.terms {
		if count.named.has(i) {
			t.weight = 1
		}
		s.credit[i] = count.credits(i, t)
		found := count.spelt[i] + s.credit[i][related]*count.akin[i] + s.credit[i][typo]*count.corrected[i]
		if language().commonplace[t.word] {
			found += imaginedDocs / 2
			s.commonplace.add(i)
		}
		rarity := math.Log(size / (min(found, size-imaginedDocs/2) + 0.5))
		s.worth[i] = t.weight * rarity
		if t.unspaced && t.loanword == "" && found == 0 {
			s.worth[i] *= unknownPairShare
		}
		if count.spelt[i] > 0 && count.spelt[i] <= fewDocs && m.isName(t) {
			s.names.add(i)
		}
		if !t.major() {
			continue
		}
		s.majors.add(i)
		if i > 0 && t.overlaps(m.terms[i-1]) {
			s.overlaps.add(i)
		}
		s.total += s.worth[i]
		words += t.weight
		if t.loanword != "" {
			words -= t.weight * (1 - t.weight) / 2 // a long run is more often one word than several
		}
	}
	// The meaning of half a query is less than half as telling.
	knownShare := s.worthOf(m.known()&s.majors) / s.total
	s.understood = knownShare * knownShare

	// A long query is not expected to match in full, nor a small board to match by chance.
	s.bar = barHeight * s.total / math.Sqrt(max(words, 1)) * min(math.Log(size)/fullBarFrom, 1)
	if m.sentence {
		s.bar *= sentenceBar
	}
	return s
}

// overlaps reports whether the term is a pair of characters whose first is the last of the term before it.
func (t *term) overlaps(before term) bool {
	isPair := t.unspaced && t.loanword == "" && t.letters == 2
	return isPair && before.unspaced && before.place == t.place-1
}

func (s *scorer) worthOf(terms termSet) (sum float64) {
	for t := range terms.all {
		sum += s.worth[t]
	}
	return sum
}
