package recall

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
)

// A stemCache remembers recent words with their stems, since every query asks for those of the same vocabulary.
type stemCache struct {
	seed  maphash.Seed
	slots [4096]atomic.Pointer[stemmed]
}

type stemmed struct{ word, stem string }

var recentStems = sync.OnceValue(func() *stemCache { return &stemCache{seed: maphash.MakeSeed()} })

// Stem returns what the forms of a folded English or Russian word share.
func Stem(word string) string {
	cache := recentStems()
	slot := &cache.slots[maphash.String(cache.seed, word)%uint64(len(cache.slots))]
	known := slot.Load()
	if known == nil || known.word != word {
		word = strings.Clone(word) // It may be a part of an index, which the cache would keep alive.
		known = &stemmed{word: word, stem: snowball(word)}
		slot.Store(known)
	}
	return known.stem
}

func snowball(word string) string {
	if first, _ := utf8.DecodeRuneInString(word); !isRussian(first) {
		return english.Stem(word, true)
	}
	// Folding made и of the й that the stemmer expects in an ending.
	for _, vowel := range []string{"ы", "о", "и", "е"} {
		if rest, ok := strings.CutSuffix(word, vowel+"и"); ok {
			word = rest + vowel + "й"
		}
	}
	return strings.ReplaceAll(russian.Stem(word, true), "й", "и")
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// misspells reports whether typed is some form of word with one letter added, dropped, changed or
// swapped with the next.
func misspells(typed, word string) bool {
	// Up to n the two agree, so the typo is there.
	n := commonPrefix(typed, word)
	for n > 0 && n < len(word) && !utf8.RuneStart(word[n]) {
		n--
	}
	if partForGood(typed, word, n) {
		return false
	}
	wrong := firstLetter(typed[n:])
	right := firstLetter(word[n:])
	rest := typed[n+len(wrong):]
	switch {
	case mends(word, n, right, rest): // a letter was changed
		return true
	case mends(word, n, "", rest): // added
		return true
	case mends(word, n, right, typed[n:]): // dropped
		return true
	}
	afterSwap, swapped := strings.CutPrefix(rest, right)
	return right != "" && swapped && mends(word, n, right+wrong, afterSwap)
}

// partForGood reports whether two words differ early, at n, and go on to differ as no one typo makes them.
// Most words do, and this is quicker than trying each way of mending them.
func partForGood(a, b string, n int) bool {
	const early = 3
	if n >= early || n+1 >= min(len(a), len(b)) || a[n]|b[n] >= utf8.RuneSelf {
		return false
	}
	return a[n+1] != b[n+1] && a[n+1] != b[n] && a[n] != b[n+1]
}

// mends reports whether word[:n], then put, then tail, make some form of word.
func mends(word string, n int, put, tail string) bool {
	const shortestStem, longestEnding = 4, 6
	after, ok := strings.CutPrefix(word[n:], put)
	if !ok || after == tail {
		return ok
	}
	// Stemming is slow, so it waits until only the endings differ.
	alike := commonPrefix(after, tail)
	if alike == 0 && put == "" {
		return false
	}
	shared := n + len(put) + alike
	ending := max(len(after), len(tail)) - alike
	if shared < shortestStem || ending >= shared || ending > longestEnding {
		return false
	}
	return Stem(word[:n]+put+tail) == Stem(word)
}
