package recall

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A likeness is the way in which a word of a task resembles a term.
type likeness uint8

const (
	same       likeness = iota
	inflected           // another form of the word
	synonym             // its abbreviation, or what it abbreviates
	related             // a word that starts or ends with it, or that differs only at the end
	shorter             // a word that it starts with
	typo                // what it would be without one slip
	firstHalf           // "work" for worktree, which counts when the second half follows
	secondHalf          // "tree"
)

// A link ties a word of a task to a term.
type link struct {
	term     uint8
	likeness likeness
	cut      uint8 // where the halves meet
}

// A matcher tells which terms of a query a word stands for. It is safe for concurrent use.
type matcher struct {
	terms     []term
	sentence  bool
	spellings map[string][]link // the words that can be listed in advance
	sieve
}

func newMatcher(query string) *matcher {
	r := readQuery(query)
	words := r.words
	m := &matcher{terms: r.chooseTerms(), sentence: r.sentence, spellings: map[string][]link{}}
	numbers := map[string]uint8{}
	for i, t := range m.terms {
		numbers[t.word] = uint8(i)
		m.expect(t, uint8(i))
	}
	// Neighbours in the query may be written as one word in a task.
	for i := range min(len(words), 2*maxTerms) {
		joined := words[i].word
		for j := i + 1; j < min(i+4, len(words)) && !words[i].unspaced && !words[j].unspaced; j++ {
			joined += words[j].word
			for _, t := range words[i : j+1] {
				if number, ok := numbers[t.word]; ok && (words[i].major() || words[j].major()) {
					m.spell(joined, link{term: number})
				}
			}
		}
	}
	return m
}

// expect prepares for the words that may stand for t.
func (m *matcher) expect(t term, number uint8) {
	m.admit(t.word)
	if t.loanword != "" {
		for r := 'ァ'; r <= 'ヾ' && t.offset == 0; r++ {
			m.admit(string(r))
		}
		return
	}
	if t.unspaced {
		if first := firstLetter(t.word); t.letters == 2 && t.major() {
			m.spell(t.word[len(first):]+first, link{term: number, likeness: typo})
		}
		if t.han {
			m.admitAfterAny(t.word[len(firstLetter(t.word)):])
		}
		return
	}
	for cut := range t.word {
		if cut < 2 || cut > len(t.word)-2 {
			continue
		}
		m.spell(t.word[:cut], link{number, firstHalf, uint8(cut)})
		m.spell(t.word[cut:], link{number, secondHalf, uint8(cut)})
	}
	if t.joined {
		return
	}
	m.admitNear(t.word)
	m.admitNear(t.stem)
	m.admit(strings.TrimSuffix(t.stem, "e") + "ing")
	if len(t.word) > 4 {
		m.set(outlineOf([]byte(t.word)).ending)
	}
	for _, word := range synonyms(t.word, t.stem) {
		for _, form := range []string{word, word + "s", strings.TrimSuffix(word, "y") + "ies"} {
			m.spell(form, link{term: number, likeness: synonym})
		}
	}
}

func (m *matcher) spell(word string, l link) {
	m.spellings[word] = append(m.spellings[word], l)
	m.admit(word)
}

// links returns the terms that word stands for.
func (m *matcher) links(word string) []link {
	links := slices.Clip(m.spellings[word])
	add := func(i int, how likeness) {
		if !slices.ContainsFunc(links, func(l link) bool { return int(l.term) == i && l.likeness <= how }) {
			links = append(links, link{term: uint8(i), likeness: how})
		}
	}
	loaned := loanwordLength(word) > 0
	for i := range m.terms {
		switch t := &m.terms[i]; {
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
		return related, shared >= 7 && shared == min(len(word), len(t.word))
	case shared >= max(2, len(t.stem)-1) && len(word) <= len(t.stem)+12 && stem(word) == t.stem:
		return inflected, true
	}
	letters := utf8.RuneCountInString(word[:shared])
	switch endings := language().endings; {
	case letters >= 4 && (shared == len(t.word) || endings[t.word[shared:]] && (shared == len(word) || endings[word[shared:]])),
		letters >= 6 && 3*shared >= 2*max(len(word), len(t.word)),
		t.letters >= 5 && strings.HasSuffix(word, t.word):
		return related, true
	case t.letters >= 3 && misspells(t.word, word),
		letters >= 5 && len(t.word)-shared <= 3 && len(stem(word)) <= shared: // a slip in the ending
		return typo, true
	}
	return shorter, letters >= 4 && shared == len(word)
}
