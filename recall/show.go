package recall

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	passageBytes = 160
	mostCutBytes = 30 // that a passage gives up to end between words
)

// passage returns the line of a document that adds most to what its title has of the query, and Hit.Note for it.
func (s *scorer) passage(f *finalist) (line string, note int) {
	var inTitle [maxTerms]float64
	var latest [maxTerms]spot
	var seen termSet
	var first, last spot
	best := 0.0
	for _, at := range f.spots {
		credit := s.creditAt(at)
		if at.part == titlePart {
			inTitle[at.term] = max(inTitle[at.term], credit)
		}
		if at.part < textPart || credit == 0 {
			continue
		}
		latest[at.term] = at
		seen.add(int(at.term))

		worth := 0.0
		adds := false
		start := at
		for t := range seen.all {
			if !latest[t].near(at) {
				continue
			}
			credit := s.creditAt(latest[t])
			worth += s.worth[t] * credit * (1 - inTitle[t]/2)
			adds = adds || s.majors.has(t) && credit > 2*inTitle[t]
			start.place = min(start.place, latest[t].place)
		}
		// Of equal passages, the first in the newest note wins.
		better := worth > best || worth == best && at.part > last.part
		if adds && better {
			best = worth
			first = start
			last = at
		}
	}
	if best == 0 {
		return "", 0
	}
	text := f.document().part(int(last.part))
	from, _ := wordAt(text, first.place)
	to, word := wordAt(text, last.place)
	return excerpt(text, from, to+len(word)), int(last.part) - textPart
}

// wordAt returns where in a text the word at a place starts, and the word.
func wordAt(text string, place int32) (start int, found string) {
	var s splitter
	s.emit = func(word []byte) {
		if place == 0 {
			start = s.at
			found = string(word)
		}
		place--
		s.stopped = place < 0
	}
	s.split(text)
	return start, found
}

// excerpt returns text[from:to] with what surrounds it, as one line of about passageBytes.
func excerpt(text string, from, to int) string {
	// A third of the spare room goes before the match, or more at the end of the text.
	room := max(passageBytes-(to-from), 0)
	start := max(0, min(from-room/3, len(text)-passageBytes))
	end := min(len(text), start+passageBytes)

	// Cut between words where there are any, and otherwise between characters.
	if space := strings.IndexFunc(text[start:from], unicode.IsSpace); start > 0 && space >= 0 {
		start += space
	}
	lastSpace := start + strings.LastIndexFunc(text[start:end], unicode.IsSpace)
	if end < len(text) && lastSpace >= max(to, end-mostCutBytes) {
		end = lastSpace
	}
	for start < end && !utf8.RuneStart(text[start]) {
		start++
	}
	for start < end && end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}

	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	words := strings.FieldsFunc(strings.ToValidUTF8(text[start:end], " "), blank)
	line := strings.Join(words, " ")
	if start > 0 {
		line = "…" + line
	}
	if end < len(text) {
		line += "…"
	}
	return line
}

// explain says in one line how a finalist came by its score.
func (s *scorer) explain(f *finalist) string {
	var terms []string
	for i, t := range s.terms {
		at, found := s.bestSpot(f.candidate, i)
		switch {
		case t.offset > 0: // the first pair of a loanword speaks for it
		case found:
			terms = append(terms, describe(t, at, f.document()))
		case t.major():
			terms = append(terms, t.name()+" missing")
		}
	}
	why := fmt.Sprintf("%.1f: %s; ", f.score, strings.Join(terms, ", "))
	why += fmt.Sprintf("words %.1f + meaning %.1f (cosine %.2f); ", f.forWords, f.forMeaning, f.cosine)
	why += fmt.Sprintf("status, age and branch ×%.2f", f.prior)
	if f.verbatim {
		why += "; word for word"
	}
	return why
}

// bestSpot returns the first of the spots that earn most for a term.
func (s *scorer) bestSpot(c *candidate, term int) (best spot, found bool) {
	most := 0.0
	for _, at := range c.spots {
		if credit := s.creditAt(at); int(at.term) == term && credit > most {
			best = at
			most = credit
		}
	}
	return best, most > 0
}

func (t *term) name() string {
	if t.loanword != "" {
		return t.loanword
	}
	return t.word
}

// describe says where and how a document has a term.
func describe(t term, at spot, d *Doc) string {
	partNames := [...]string{titlePart: "title", tagsPart: "tags", textPart: "description", firstNotePart: "notes"}
	where := partNames[min(at.part, firstNotePart)]
	said := t.name() + " in " + where
	switch at.likeness {
	case inflected:
		return said + " (other form)"
	case abbreviated:
		return said + " (abbreviation)"
	case related, shorter:
		return said + " (in part)"
	case typo:
		return said + " (typo)"
	case meant:
		text := d.part(int(at.part))
		_, word := wordAt(text, at.place)
		if at.phrase {
			_, before := wordAt(text, at.place-1)
			word = before + " " + word
		}
		return fmt.Sprintf("%s (by meaning: %s, %.2f)", said, word, at.closeness.Share())
	}
	return said
}
