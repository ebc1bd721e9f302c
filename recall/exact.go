package recall

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	longQuote    = 4 // words that do not stand in a row by chance
	shortestName = 6 // letters in an identifier, a code or a hash that names one thing
	fewDocs      = 3 // that have such a name, if it is to settle the answer
)

// markExact puts first the finalists that have the query word for word, or else a rare name that it holds.
// No likeness of meaning overturns those.
func (r *ranking) markExact(finalists []*finalist) {
	m, s := r.matcher, r.scorer
	quotation := spaced(m.text)
	quoted := false
	for _, f := range finalists {
		f.verbatim = f.quotes(quotation, s.majors)
		quoted = quoted || f.verbatim
	}
	isQuote := m.isQuote()
	for _, f := range finalists {
		switch {
		case !quoted:
			f.exact = s.names != 0 && f.spelt()&s.names == s.names
		case isQuote || s.names != 0:
			f.exact = f.verbatim
		default:
			// A few plain words are as good in any order.
			f.exact = s.hasAll(&f.evidence)
		}
	}
}

// isQuote reports whether the query looks copied rather than made up: an error, a path, a hash or an identifier.
func (r reading) isQuote() bool {
	hasCode := slices.ContainsFunc(r.words, func(t term) bool { return t.code })
	isLong := len(r.words) >= longQuote && !r.words[0].unspaced
	isPath := strings.ContainsAny(r.text, `/\.:`) && !strings.Contains(strings.TrimSpace(r.text), " ")
	return len(r.identifiers) > 0 || hasCode || isLong || isPath
}

// isName reports whether a term is written as only code is: validateToken, max_retries, TS2345 or 9f3c2ab.
func (m *matcher) isName(t term) bool {
	if t.letters < shortestName || t.real {
		return false
	}
	if !t.joined {
		return t.code && !t.part
	}
	isTerm := func(identifier term) bool { return identifier.word == t.word }
	written, _, _ := strings.Cut(m.text[t.at:], " ")
	return !strings.Contains(written, "-") && slices.ContainsFunc(m.identifiers, isTerm)
}

func (s *scorer) hasAll(e *evidence) bool { return e.found&s.majors == s.majors }

// spelt returns the terms that a finalist has letter for letter.
func (f *finalist) spelt() (terms termSet) {
	for _, at := range f.spots {
		if at.likeness == same {
			terms.add(int(at.term))
		}
	}
	return terms
}

// quotes reports whether a finalist has the words of a quotation in a row.
func (f *finalist) quotes(quotation string, majors termSet) bool {
	// Splitting is slow, so it is spent only on the parts that have every major term.
	byPart := map[uint16]termSet{}
	for _, at := range f.spots {
		if at.likeness == same {
			byPart[at.part] |= 1 << at.term
		}
	}
	for part, terms := range byPart {
		if terms&majors == majors && strings.Contains(spaced(f.document().part(int(part))), quotation) {
			return true
		}
	}
	return false
}

// spaced returns the words of a text, each between spaces. Unspaced text gives its characters.
func spaced(text string) string {
	line := make([]byte, 1, len(text)+2)
	line[0] = ' '
	s := splitter{paired: true}
	s.emit = func(word []byte) {
		if s.whole {
			return
		}
		if first, size := utf8.DecodeRune(word); classOf(first) == unspaced {
			word = word[:size]
		}
		line = append(append(line, word...), ' ')
	}
	s.split(text)
	return string(line)
}
