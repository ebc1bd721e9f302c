package recall

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An index can also tell where to look for a piece of folded text: each of the piece's words is inside some word
// of a document that holds it. That fails only for a word that was cut, or a character that Fold and the splitter
// read differently, so the index notes those oddities and such a document is always read.

// TitleWords gives, for each wanted word that titles have, their places in no order. A place may come twice.
func (l *Library) TitleWords(wanted func(word string) bool) map[string][]int32 {
	places := map[string][]int32{}
	for i := range l.shelves {
		s := &l.shelves[i]
		for number := firstWord; number < s.index.words.len(); number++ {
			postings := s.index.titled.at(number)
			if postings == "" || !wanted(s.index.words.at(number)) {
				continue
			}
			word := s.index.words.at(number)
			found := slices.Grow(places[word], len(postings))
			for c := firstUse(postings); c.doc != pastLast; c = c.next() {
				if place := s.placeNow[c.doc]; place != gone {
					found = append(found, place)
				}
			}
			places[word] = found
		}
	}
	for _, place := range l.unindexed {
		EachWord(l.Doc(place).Title, func(spelling []byte, _ bool) {
			if word := string(spelling); wanted(word) {
				places[word] = append(places[word], int32(place))
			}
		})
	}
	return places
}

// TitlesHolding gives, for each of some pieces of folded text, the places of the folded titles that hold it.
func (l *Library) TitlesHolding(pieces []string) [][]int {
	holders := make([][]int, len(pieces))
	folded := map[int]string{}
	for i, piece := range pieces {
		likely, unknown := l.holdersOf(piece, func(ix *index) *list { return &ix.titled })
		// A word of an unspaced script is spelt just as its text is.
		first, _ := utf8.DecodeRuneInString(piece)
		wordsTell := classOf(first) == unspaced && slices.Contains(cluesOf(piece), piece)
		for place := range likely.all {
			if wordsTell && !unknown.has(place) {
				holders[i] = append(holders[i], place)
				continue
			}
			if _, read := folded[place]; !read {
				folded[place] = Fold(l.Doc(place).Title)
			}
			if strings.Contains(folded[place], piece) {
				holders[i] = append(holders[i], place)
			}
		}
	}
	return holders
}

// MayHold yields in order the places of all documents in which one part, once folded, holds a piece, and of few others.
func (l *Library) MayHold(piece string) iter.Seq[int] {
	likely, _ := l.holdersOf(piece, func(ix *index) *list { return &ix.postings })
	return likely.all
}

// holdersOf goes by one list of postings. The unknown documents are those of the likely ones whose words cannot tell.
func (l *Library) holdersOf(piece string, postings func(*index) *list) (likely, unknown placeSet) {
	// A further clue costs more than the reading of so few documents.
	const fewEnough = 4
	likely = l.everyPlace()
	for _, clue := range cluesOf(piece) {
		having := newPlaceSet(l.size)
		isWhole := !strings.ContainsFunc(clue, isNotASCII) && strings.Contains(piece, " "+clue+" ")
		for i := range l.shelves {
			s := &l.shelves[i]
			for word := range s.index.words.holding(clue) {
				if !isWhole || s.index.words.at(word) == clue {
					s.mark(having, postings(&s.index).at(word))
				}
			}
		}
		likely.keepOnly(having)
		if likely.count() <= fewEnough {
			break
		}
	}
	unknown = l.unindexedSet()
	for i := range l.shelves {
		if s := &l.shelves[i]; s.Index != "" {
			s.mark(unknown, postings(&s.index).at(oddity))
		}
	}
	likely.addAll(unknown)
	return likely, unknown
}

func isNotASCII(r rune) bool { return r >= utf8.RuneSelf }

// cluesOf gives the words of a piece that must be inside words of a text that holds it, the longest first.
func cluesOf(piece string) []string {
	const shortestClue, mostClues = 3, 8
	if (oddRunes{}).in(piece) {
		return nil
	}
	var clues []string
	EachWord(piece, func(spelling []byte, _ bool) {
		// The C of C++ may end a longer word in the text, and so may a lone letter of katakana.
		word := strings.TrimRight(string(spelling), "+#")
		loneKatakana := startsWithKatakana(word) && loanwordLength(word) == 0
		if len(word) >= shortestClue && !loneKatakana && !slices.Contains(clues, word) {
			clues = append(clues, word)
		}
	})
	slices.SortStableFunc(clues, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return firstOf(clues, mostClues)
}

// oddRunes remembers which characters Fold and the splitter read differently.
type oddRunes map[rune]bool

func (known oddRunes) in(text string) bool {
	for i := 0; i < len(text); {
		if chunkAt(text, i)&topBits == 0 {
			i += chunkBytes
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		if r < utf8.RuneSelf || isRussian(r) || isHangul(r) || '一' <= r && r <= '鿿' || 'ぁ' <= r && r <= 'ゖ' {
			continue
		}
		odd, seen := known[r]
		if !seen {
			odd = isOdd(r)
			known[r] = odd
		}
		if odd {
			return true
		}
	}
	return false
}

func isOdd(r rune) bool {
	written := string(r)
	folded := Fold(written)
	kind := classOf(r)
	if kind == accent {
		return folded != ""
	}
	makesOnly := func(classes ...class) bool {
		return !strings.ContainsFunc(folded, func(r rune) bool { return !slices.Contains(classes, classOf(r)) })
	}
	combines := !norm.NFKC.PropertiesString(written).BoundaryBefore()
	switch kind {
	case other:
		return folded == "" || !makesOnly(other, sign)
	case unspaced:
		return combines || folded != written || needsNormalizing(r)
	}
	return combines || folded != string(appendFolded(nil, r)) || !makesOnly(lower, upper, digit)
}
