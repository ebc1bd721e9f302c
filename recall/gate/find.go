package gate

import (
	"slices"
	"strings"

	"kanban/recall"
)

const (
	// Two words are related, as demotion and demoted are, if they start with this many letters in common
	// and neither goes on for more than relatedEnding.
	relatedStart  = 5
	relatedEnding = 4
	relatedCredit = 0.7
	// keyBytes of a word's start rule out nearly all terms before anything is stemmed.
	keyBytes = 2
)

// A likeness tells how surely a word is a term.
type likeness uint8

const (
	unlike likeness = iota
	related
	same
)

func (l likeness) credit() float64 {
	return [...]float64{unlike: 0, related: relatedCredit, same: 1}[l]
}

// credits holds, for each term, how surely a text has it: from 0 to 1. It is nil if the text has none.
type credits []float64

func (c credits) of(term int) float64 {
	if c == nil {
		return 0
	}
	return c[term]
}

// finder looks for a prompt's terms in texts.
type finder struct {
	terms    []term
	byStart  map[[keyBytes]byte][]int
	unspaced []int
}

func newFinder(terms []term) *finder {
	f := &finder{terms: terms, byStart: map[[keyBytes]byte][]int{}}
	for i, t := range terms {
		if t.unspaced {
			f.unspaced = append(f.unspaced, i)
			continue
		}
		key := [keyBytes]byte([]byte(t.word))
		f.byStart[key] = append(f.byStart[key], i)
	}
	return f
}

func (f *finder) find(text string) credits {
	var found credits
	note := func(term int, credit float64) {
		if credit == 0 {
			return
		}
		if found == nil {
			found = make(credits, len(f.terms))
		}
		found[term] = max(found[term], credit)
	}
	recall.EachWord(text, func(word []byte, _ bool) {
		if len(word) < keyBytes {
			return
		}
		for _, i := range f.byStart[[keyBytes]byte(word)] {
			note(i, f.terms[i].likeness(string(word)).credit())
		}
	})
	if len(f.unspaced) > 0 {
		folded := recall.Fold(text)
		for _, i := range f.unspaced {
			if strings.Contains(folded, f.terms[i].word) {
				note(i, 1)
			}
		}
	}
	return found
}

// titles holds how surely each title of a library has each term.
type titles struct {
	terms  int
	rows   []likeness
	hasAny []bool
}

func (in *titles) row(place int) []likeness { return in.rows[place*in.terms:][:in.terms] }

func (in *titles) note(place, term int, how likeness) {
	row := in.row(place)
	row[term] = max(row[term], how)
	in.hasAny[place] = true
}

// having yields in order the places of the titles that have some term.
func (in *titles) having(yield func(place int) bool) {
	for place, has := range in.hasAny {
		if has && !yield(place) {
			return
		}
	}
}

func (in *titles) at(place int) credits {
	found := make(credits, in.terms)
	for t, how := range in.row(place) {
		found[t] = how.credit()
	}
	return found
}

// findInTitles gives what find would for each title.
func (f *finder) findInTitles(library *recall.Library) *titles {
	size := library.Len()
	in := &titles{terms: len(f.terms), rows: make([]likeness, size*len(f.terms)), hasAny: make([]bool, size)}
	isTerm := func(word string) bool {
		return slices.ContainsFunc(f.startingAs(word), func(t int) bool { return f.terms[t].likeness(word) != unlike })
	}
	for word, places := range library.TitleWords(isTerm) {
		for _, t := range f.startingAs(word) {
			how := f.terms[t].likeness(word)
			if how == unlike {
				continue
			}
			for _, place := range places {
				in.note(int(place), t, how)
			}
		}
	}
	var pieces []string
	for _, t := range f.unspaced {
		pieces = append(pieces, f.terms[t].word)
	}
	for i, places := range library.TitlesHolding(pieces) {
		for _, place := range places {
			in.note(place, f.unspaced[i], same)
		}
	}
	return in
}

// startingAs gives the terms that a word may be.
func (f *finder) startingAs(word string) []int {
	if len(word) < keyBytes {
		return nil
	}
	return f.byStart[[keyBytes]byte([]byte(word[:keyBytes]))]
}

func (t term) likeness(word string) likeness {
	shared := 0
	for shared < min(len(word), len(t.word)) && word[shared] == t.word[shared] {
		shared++
	}
	switch {
	case word == t.word:
		return same
	case shared >= len(t.stem)-1 && recall.Stem(word) == t.stem:
		return same
	case shared >= relatedStart && max(len(word), len(t.word))-shared <= relatedEnding:
		return related
	}
	return unlike
}
