package recall

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"kanban/recall/meaning"
)

const (
	mostMeantTerms = 32  // terms that are also looked for by meaning; a longer query has enough words of its own
	usualSpellings = 100 // that a term adds to a matcher
)

// What the vector of a document is made of.
const (
	openingWords    = 32  // which say what it is about
	openingBytes    = 320 // that hold so many
	wordsAfterMatch = 4   // in a passage
	detailShare     = 0.3 // of the similarity, that the passage decides
)

// expectMeant prepares for the words that mean nearly the same as the major terms.
func (m *matcher) expectMeant() {
	for i, t := range m.terms {
		if t.major() {
			m.spellMeant(m.wordOf(t), i)
		}
	}
}

// wordOf returns the spelling under which the table may know a term.
func (m *matcher) wordOf(t term) string {
	if t.loanword != "" {
		return t.loanword
	}
	if t.unspaced && t.letters == 1 {
		// The kana after a lone ideograph tell which word it is.
		i := slices.IndexFunc(m.words, func(pair term) bool { return pair.place == t.place })
		return m.words[i].word
	}
	return t.word
}

// spellMeant links the neighbours of a word to a term.
func (m *matcher) spellMeant(word string, number int) {
	if number >= mostMeantTerms {
		return
	}
	for spelling, closeness := range m.table.Neighbours(word) {
		l := link{term: uint8(number), likeness: meant, closeness: closeness}
		if closeness == meaning.Same {
			l = link{term: uint8(number), likeness: abbreviated}
		}
		first, second, isPhrase := strings.Cut(spelling, " ")
		if !isPhrase {
			m.spell(spelling, l)
			continue
		}
		m.phrases++
		l.pairing = m.phrases
		l.likeness = firstHalf
		m.spell(first, l)
		l.likeness = secondHalf
		m.spell(second, l)
	}
}

// known returns the terms that the table has a meaning for.
func (m *matcher) known() (known termSet) {
	var unused meaning.Sum
	for i, t := range m.terms {
		if m.table.AddWord(&unused, []byte(m.wordOf(t))) {
			known.add(i)
		}
	}
	return known
}

// vector returns what the query means, given the right word for each term that was mistyped.
func (m *matcher) vector(corrections map[int]string) (sum meaning.Vector) {
	for i, t := range m.terms {
		if t.joined || t.unspaced && !t.major() {
			continue
		}
		var word meaning.Sum
		m.table.AddWord(&word, []byte(cmp.Or(corrections[i], m.wordOf(t))))
		own := word.Vector()
		weight := t.weight
		if t.loanword != "" {
			weight = 1 / float64(utf8.RuneCountInString(t.loanword)-1) // each of its pairs adds the whole word
		}
		sum.Add(&own, weight)
	}
	sum.Normalize()
	return sum
}

// similarity returns how nearly a document means what a query does, as a cosine from 0 to 1. It compares the
// query with what the document is about, and with the passage that ends at a spot, alone or under the title.
func (s *summer) similarity(query *meaning.Vector, d *Doc, end spot) float64 {
	title := s.vectorOf(d.Title, 0, openingWords)
	opening := s.vectorOf(d.opening(), 0, openingWords)
	var passage meaning.Vector
	if end.part >= textPart {
		last := int(end.place) + wordsAfterMatch
		passage = s.vectorOf(d.part(int(end.part)), last-window, window)
	}
	subject := cosineOfSum(query, &title, &opening)
	detail := max(query.Dot(&passage), cosineOfSum(query, &title, &passage))
	return max((1-detailShare)*subject+detailShare*detail, 0)
}

// opening returns the tags and the first text of a document.
func (d *Doc) opening() string {
	text := d.part(tagsPart)
	for part := textPart; part < firstNotePart+len(d.Notes) && len(text) < openingBytes; part++ {
		more := d.part(part)
		text += " " + more[:min(len(more), openingBytes)]
	}
	return text
}

// A summer adds up the words of one text after another, in the same room.
type summer struct {
	table *meaning.Table
	sum   meaning.Sum
}

// vectorOf returns the direction of some words of a text, from the one at a place on.
func (s *summer) vectorOf(text string, from, words int) meaning.Vector {
	s.sum = meaning.Sum{}
	place := 0
	var cutter splitter
	cutter.emit = func(word []byte) {
		if place >= from && !cutter.whole {
			s.table.AddWord(&s.sum, word)
		}
		place++
		cutter.stopped = place >= from+words
	}
	cutter.split(text)
	direction := s.sum.Vector()
	direction.Normalize()
	return direction
}

// cosineOfSum returns the cosine of a query of length 1 and the sum of two vectors.
func cosineOfSum(query, a, b *meaning.Vector) float64 {
	sum := *a
	sum.Add(b, 1)
	length := sum.Length()
	if length == 0 {
		return 0
	}
	return query.Dot(&sum) / length
}
