package recall

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kanban/recall/meaning"
)

// A likeness is the way in which a word of a task resembles a term.
type likeness uint8

const (
	same        likeness = iota
	inflected            // another form of the word
	abbreviated          // its abbreviation, or what it abbreviates
	related              // a word that starts or ends with it, or that differs only at the end
	shorter              // a word that it starts with
	typo                 // what it would be without one slip
	meant                // another word that means nearly the same
	firstHalf            // "work" for worktree, which counts when the second half follows
	secondHalf           // "tree"
)

// A link ties a word of a task to a term.
type link struct {
	term      uint8
	likeness  likeness
	pairing   uint8             // tells which halves belong together
	closeness meaning.Closeness // of a word that is meant, or the half of a phrase that is
}

func (l link) otherHalf() link {
	l.likeness = firstHalf + secondHalf - l.likeness
	return l
}

// knownLinks holds the links of the words that have been met.
type knownLinks map[string][]link

func (known knownLinks) of(m *matcher, word string) []link {
	links, ok := known[word]
	if !ok {
		links = m.links(word)
		known[word] = links
	}
	return links
}

// A matcher tells which terms of a query a word stands for. It is safe for concurrent use.
type matcher struct {
	reading
	terms     []term
	spellings map[string][]link // the words that can be listed in advance
	phrases   uint8             // how many are expected, which gives each its pairing
	table     meaning.Table
	sieve     sieve
}

func newMatcher(query string) *matcher {
	m := &matcher{reading: readQuery(query), table: meaning.BuiltIn()}
	m.terms = m.chooseTerms()
	m.spellings = make(map[string][]link, usualSpellings*min(len(m.terms), mostMeantTerms))
	for i, t := range m.terms {
		m.terms[i].real = !t.unspaced && m.table.Knows(t.word)
		switch {
		case t.loanword != "":
			m.expectLoanword(t)
		case t.unspaced:
			m.expectPair(t, uint8(i))
		default:
			m.expectWord(t, uint8(i))
		}
	}
	m.expectJoined()
	m.expectMeant()
	return m
}

func (m *matcher) expectLoanword(t term) {
	for r := 'ァ'; r <= 'ヾ' && t.offset == 0; r++ {
		m.sieve.admitStart(string(r))
	}
}

func (m *matcher) expectPair(t term, number uint8) {
	m.sieve.admitStart(t.word)
	first := firstLetter(t.word)
	second := t.word[len(first):]
	if t.letters == 2 && t.major() {
		m.spell(second+first, link{term: number, likeness: typo})
	}
	if t.han {
		m.sieve.admitAfterAny(second)
	}
}

func (m *matcher) expectWord(t term, number uint8) {
	const shortestHalf = 2
	m.sieve.admitStart(t.word)
	for cut := range t.word {
		if cut >= shortestHalf && len(t.word)-cut >= shortestHalf {
			m.spell(t.word[:cut], link{term: number, likeness: firstHalf, pairing: uint8(cut)})
			m.spell(t.word[cut:], link{term: number, likeness: secondHalf, pairing: uint8(cut)})
		}
	}
	if t.joined {
		return
	}
	m.sieve.admitNear(t.word)
	m.sieve.admitNear(t.stem)
	m.sieve.admitStart(strings.TrimSuffix(t.stem, "e") + "ing")
	if len(t.word) > openingLetters {
		m.sieve.admitEnd(t.word)
	}
}

// expectJoined prepares for neighbours in the query that a task writes as one word, or names by another.
func (m *matcher) expectJoined() {
	const mostJoined = 4
	words := m.words[:min(len(m.words), 2*maxTerms)]
	for i, first := range words {
		joined := first.word
		for j := i + 1; j < min(i+mostJoined, len(words)) && !first.unspaced && !words[j].unspaced; j++ {
			joined += words[j].word
			if !first.major() && !words[j].major() {
				continue
			}
			for _, part := range words[i : j+1] {
				if number := m.numberOf(part.word); number >= 0 {
					m.spell(joined, link{term: uint8(number)})
					m.spellMeant(joined, number)
				}
			}
		}
	}
}

func (m *matcher) numberOf(word string) int {
	return slices.IndexFunc(m.terms, func(t term) bool { return t.word == word })
}

func (m *matcher) spell(word string, l link) {
	m.spellings[word] = append(m.spellings[word], l)
	m.sieve.admit(word)
}

// links returns the terms that word stands for.
func (m *matcher) links(word string) []link {
	links := slices.Clone(m.spellings[word])
	add := func(number int, how likeness) {
		asGood := func(l link) bool { return int(l.term) == number && l.likeness <= how }
		if !slices.ContainsFunc(links, asGood) {
			links = append(links, link{term: uint8(number), likeness: how})
		}
		if how <= inflected {
			links = slices.DeleteFunc(links, func(l link) bool { return int(l.term) == number && l.likeness == meant })
		}
	}
	loaned := loanwordLength(word) > 0
	for i := range m.terms {
		t := &m.terms[i]
		switch {
		case !loaned && t.loanword == "":
			if how, ok := t.resembles(word); ok {
				add(i, how)
			}
		case loaned && t.loanword != "" && t.offset == 0:
			align([]rune(t.loanword), []rune(word), func(from, to int, how likeness) {
				for pair := i + from; pair < min(i+to-1, len(m.terms)); pair++ {
					add(pair, how)
				}
			})
		}
	}
	return links
}

// The least that two words share, in letters, to be alike in each way.
const (
	shortestStem   = 2
	shortestTyped  = 3 // a word that may have a typo
	shortestStart  = 4
	shortestEnd    = 5
	longStart      = 6 // enough whatever follows, if it is two thirds of both words
	shortestHash   = 7
	longestSuffix  = 12 // bytes that a form adds to its stem
	longestSlipped = 3  // bytes of an ending that may be mistyped
)

func (t *term) resembles(word string) (likeness, bool) {
	shared := commonPrefix(word, t.word)
	switch {
	case t.han && shared < len(t.word):
		// One character may stand between the two: 問合 is also written 問い合, and 在庫管理 在庫の管理.
		first := firstLetter(t.word)
		if shared >= len(first) {
			return firstHalf, true
		}
		return secondHalf, strings.HasSuffix(word, t.word[len(first):])
	case t.unspaced:
		return same, shared == len(t.word)
	case t.joined || word == t.word:
		return same, word == t.word
	case t.code:
		// A number or a code is right or wrong, but a hash may be cut short.
		return related, shared >= shortestHash && shared == min(len(word), len(t.word))
	case t.inflects(word, shared):
		return inflected, true
	}
	letters := utf8.RuneCountInString(word[:shared])
	if t.relates(word, shared, letters) {
		return related, true
	}
	sameRoot := letters >= shortestEnd && len(t.word)-shared <= longestSlipped
	mistyped := t.letters >= shortestTyped && misspells(t.word, word) || sameRoot && len(Stem(word)) <= shared
	switch {
	case mistyped && sameRoot && t.real: // expiry is no slip for expired, but it is akin
		return related, true
	case mistyped:
		return typo, true
	}
	return shorter, letters >= shortestStart && shared == len(word)
}

// inflects reports whether word, which shares so many bytes with the term, is another form of it.
func (t *term) inflects(word string, shared int) bool {
	// The stemmer leaves the plural on a word with no vowel, such as JWTs or PDFs.
	if shared >= shortestStem && word[shared:]+t.word[shared:] == "s" && !strings.ContainsAny(word, "aeiouy") {
		return true
	}
	// Stemming is slow, so it waits for a word that has nearly all of the stem.
	mayShareStem := shared >= max(shortestStem, len(t.stem)-1) && len(word) <= len(t.stem)+longestSuffix
	return mayShareStem && Stem(word) == t.stem
}

// relates reports whether word, which shares so many bytes and letters with the term, holds it or its start.
func (t *term) relates(word string, shared, letters int) bool {
	if t.letters >= shortestEnd && strings.HasSuffix(word, t.word) {
		return true
	}
	if letters < shortestStart {
		return false
	}
	endings := language().endings
	startsWithTerm := shared == len(t.word)
	onlyEndingsDiffer := endings[t.word[shared:]] && (shared == len(word) || endings[word[shared:]])
	mostlyShared := letters >= longStart && 3*shared >= 2*max(len(word), len(t.word))
	return startsWithTerm || onlyEndingsDiffer || mostlyShared
}
