package recall

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWord is the length in bytes past which a word is cut: what is longer is a hash or a blob.
const maxWord = 64

// A class is the part that a character plays in splitting text into words.
type class uint8

const (
	other    class = '.'
	lower    class = 'a' // and letters without case
	upper    class = 'A'
	digit    class = '0'
	joiner   class = '_' // holds an identifier together
	sign     class = '+' // may end the name of a language, as in C++ and C#
	accent   class = '^' // a combining mark, which folding drops
	unspaced class = 'J' // of a script whose words cannot be told by spaces, such as Japanese
)

const asciiClasses = "................................" + // control characters
	"...+.......+._..0000000000......" + // space to ?
	".AAAAAAAAAAAAAAAAAAAAAAAAAA...._" + // @ to _
	".aaaaaaaaaaaaaaaaaaaaaaaaaa....." // ` to delete

func classOf(r rune) class {
	if r < utf8.RuneSelf {
		return class(asciiClasses[r])
	}
	return wideClassOf(r)
}

func wideClassOf(r rune) class {
	switch {
	case 'а' <= r && r <= 'я':
		return lower
	case isKanaOrHan(r), isHangul(r), isHan(r), 0xFF66 <= r && r <= 0xFF9F, // half-width kana
		0x1100 <= r && r <= 0x11FF, 0xE01 <= r && r <= 0xEFF, 0x1780 <= r && r <= 0x17D3: // jamo; Thai, Lao; Khmer
		return unspaced
	case 0x300 <= r && r <= 0x36F:
		return accent
	case unicode.IsUpper(r):
		return upper
	case unicode.IsDigit(r):
		return digit
	case unicode.IsLetter(r), r < 0x2000 && unicode.IsMark(r):
		return lower
	}
	return other
}

func isHan(r rune) bool {
	return 0x3400 <= r && r <= 0x9FFF || r == '々' || 0xF900 <= r && r <= 0xFAFF || 0x20000 <= r && r <= 0x3FFFF
}
func isKanaOrHan(r rune) bool { return 'ぁ' <= r && r <= '鿿' && r != '・' }
func isHiragana(r rune) bool  { return 'ぁ' <= r && r <= 'ゞ' }
func isKatakana(r rune) bool  { return 'ァ' <= r && r <= 'ヾ' && r != '・' }
func isHangul(r rune) bool    { return '가' <= r && r <= '힣' }

// appendFolded appends r in lower case, without accents and in its ordinary width.
func appendFolded(dst []byte, r rune) []byte {
	switch r = unicode.ToLower(r); {
	case r < utf8.RuneSelf:
		return append(dst, byte(r))
	case r == 'й':
		r = 'и'
	case r == 'ß':
		return append(dst, "ss"...)
	case r == 'æ':
		return append(dst, "ae"...)
	case r == 'œ':
		return append(dst, "oe"...)
	case r == 'ø':
		r = 'o'
	case r == 'ł':
		r = 'l'
	case r == 'đ':
		r = 'd'
	case r == 'ı':
		r = 'i'
	case r == 'ς':
		r = 'σ'
	case 0x300 <= r && r <= 0x36F:
		return dst
	case (r < 'а' || r > 'я') && classOf(r) != unspaced:
		parts := norm.NFKD.Properties(utf8.AppendRune(dst, r)[len(dst):]).Decomposition()
		for _, part := range string(parts) {
			dst = appendFolded(dst, part)
		}
		if parts != nil {
			return dst
		}
	}
	return utf8.AppendRune(dst, r)
}

// Fold returns text in lower case and without accents, the form in which it is compared.
func Fold(text string) string { return string(AppendFold(make([]byte, 0, len(text)+8), text)) }

// AppendFold appends Fold(text), taking ASCII eight bytes at a time.
func AppendFold(dst []byte, text string) []byte {
	const each = 0x0101010101010101
	for i := 0; i < len(text); {
		if chunk := eightBytes(text, i); chunk&(0x80*each) == 0 {
			capitals := (chunk + (0x80-'A')*each) &^ (chunk + (0x7F-'Z')*each) & (0x80 * each)
			n := min(8, len(text)-i)
			dst, i = binary.LittleEndian.AppendUint64(dst, chunk|capitals>>2)[:len(dst)+n], i+n
			continue
		}
		end := i + 1
		for end < len(text) && (end < i+8 || text[end] >= utf8.RuneSelf) {
			end++
		}
		for _, r := range norm.NFKC.String(text[i:end]) {
			dst = appendFolded(dst, r)
		}
		i = end
	}
	return dst
}

// A splitter cuts text into folded words. An identifier gives its parts and then the whole:
// refreshToken and refresh_token both give refresh, token, refreshtoken. In an unspaced script
// each character gives one word: itself and the character after it. A run of katakana stays whole.
type splitter struct {
	// emit receives each word, valid until it returns.
	emit   func(word []byte)
	at     int  // where in the text the word starts
	whole  bool // whether the word is an identifier whose parts came just before
	paired bool // whether to cut katakana into pairs too
	buf    [2 * maxWord]byte
}

func (s *splitter) split(text string) {
	for i := 0; i < len(text); {
		// Nearly every word of English prose is one letter and then small ones, which are read eight at a time.
		chunk := eightBytes(text, i) | 0x20
		if n := smallLetters(chunk); n > 0 {
			binary.LittleEndian.PutUint64(s.buf[:], chunk)
			if n == 8 {
				chunk = eightBytes(text, i+8)
				binary.LittleEndian.PutUint64(s.buf[8:], chunk)
				n += smallLetters(chunk)
			}
			if end := i + n; end == len(text) || separates(text[end]) {
				s.at = i
				s.emit(s.buf[:n])
				i = end + 1
				continue
			}
		} else if separates(text[i]) {
			i++
			continue
		}
		switch r, size := utf8.DecodeRuneInString(text[i:]); classOf(r) {
		case unspaced:
			i = s.pairs(text, i)
		case lower, upper, digit:
			i = s.identifier(text, i)
		default:
			i += size
		}
	}
}

// eightBytes returns the bytes from text[i] on as one number, with zeros past the end.
func eightBytes(text string, i int) uint64 {
	if i+8 <= len(text) {
		return binary.LittleEndian.Uint64([]byte(text[i : i+8]))
	}
	var padded [8]byte
	copy(padded[:], text[i:])
	return binary.LittleEndian.Uint64(padded[:])
}

// smallLetters counts the bytes from a to z at the start of chunk.
func smallLetters(chunk uint64) int {
	const each = 0x0101010101010101
	fromA, pastZ := chunk+(0x80-'a')*each, chunk+(0x7F-'z')*each // in the top bit of each byte
	return bits.TrailingZeros64((^fromA|pastZ|chunk)&(0x80*each)) / 8
}

// separates reports whether c is ASCII that belongs to no word.
func separates(c byte) bool { return c < utf8.RuneSelf && asciiClasses[c] == byte(other) }

// identifier emits the words of the identifier at text[start:] and returns where it ends.
func (s *splitter) identifier(text string, start int) int {
	word, part, last := s.buf[:0], 0, other
	s.at = start
	i := start
	for i < len(text) && len(word) < maxWord {
		r, size := utf8.DecodeRuneInString(text[i:])
		now := classOf(r)
		if now == other || now == sign || now == unspaced {
			break
		}
		if now != accent {
			opens := now == upper && startsWord(text[i+size:])
			sameWord := now == last && !opens || last == upper && now == lower
			if last != joiner && len(word) > part && word[part] >= 'a' {
				// One letter and a number, as in s3, k8s or E2E, begin a single word.
				sameWord = sameWord || len(word) == part+1 && now == digit || last == digit && !opens
			}
			if !sameWord && now != joiner && part < len(word) {
				s.emit(word[part:])
				part, s.at = len(word), i
			}
			if last = now; r >= utf8.RuneSelf {
				word = appendFolded(word, r)
			} else if now != joiner {
				word = append(word, byte(r)|0x20)
			}
		}
		for i += size; now == lower && i < len(text) && text[i]-'a' < 26 && len(word) < maxWord; i++ {
			word = append(word, text[i])
		}
	}
	if len(word) == 1 && word[0] >= 'a' {
		signs := leadingSigns(text[i:])
		word, i = append(word, signs...), i+len(signs)
	}
	if part < len(word) {
		s.emit(word[part:])
	}
	if part > 0 {
		s.at, s.whole = start, true
		s.emit(word)
		s.whole = false
	}
	return i
}

// leadingSigns returns the signs that make C++ or C# of a letter before rest.
func leadingSigns(rest string) string {
	for _, signs := range [...]string{"++", "#"} {
		if strings.HasPrefix(rest, signs) {
			return signs
		}
	}
	return ""
}

// startsWord reports whether a capital before rest begins a word, as the S of HTTPServer does
// and the L of URLs does not.
func startsWord(rest string) bool { return len(rest) > 1 && rest[0]-'a' < 26 && rest[1]-'a' < 26 }

// pairs emits the character pairs of the unspaced run at text[start:] and returns where it ends.
func (s *splitter) pairs(text string, start int) int {
	end, usual := start, true
	for _, r := range text[start:] {
		if !isKanaOrHan(r) && wideClassOf(r) != unspaced {
			break
		}
		end += utf8.RuneLen(r)
		// Half-width and decomposed characters are rare, and normalising is slow.
		usual = usual && r < 0xF900 && r != 0x3099 && r != 0x309A && r>>8 != 0x11
	}
	run := text[start:end]
	if !usual {
		run = norm.NFKC.String(run)
	}
	for i := 0; i < len(run); {
		s.at = min(start+i, end-1)
		if n := loanwordLength(run[i:]); n > 0 && !s.paired {
			s.emit(append(s.buf[:0], run[i:i+n]...))
			i += n
			continue
		}
		chunk, size := eightBytes(run, i), sizeOf(run[i])
		binary.LittleEndian.PutUint64(s.buf[:], chunk)
		if i += size; i < len(run) {
			size += sizeOf(run[i])
		}
		s.emit(s.buf[:size])
	}
	return end
}

// sizeOf returns the length of the UTF-8 character that starts with first.
func sizeOf(first byte) int { return max(1, bits.LeadingZeros8(^first)) }

// The parts of a document, in the order in which they are read. Each note is one more.
const (
	titlePart = iota
	tagsPart
	textPart
)

// document emits the words of d, and an empty word after each of its parts.
func (s *splitter) document(d *Doc) {
	s.split(d.Title)
	s.emit(nil)
	for _, tag := range d.Tags {
		s.split(tag)
	}
	s.emit(nil)
	s.split(d.Text)
	s.emit(nil)
	for _, note := range d.Notes {
		s.split(note)
		s.emit(nil)
	}
}
