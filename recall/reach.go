package recall

import "kanban/recall/meaning"

// A word that is only meant earns from nothing, at the closeness of unrelated words, up to meantCredit.
const (
	unrelated   = 0.3 * float64(meaning.Same)
	meantCredit = 0.9
	creditStep  = meantCredit / (float64(meaning.Same) - unrelated) // for each step of closeness
)

const (
	openingPlaces   = 50  // words of a description that say what it is about
	titleMentions   = 4   // that a word of the title counts for
	mentionsForHalf = 1.2 // of a term, that give half of what dwelling on it can
)

// reach is the share of the query that a document has in the same words or in others.
type reach struct {
	window   float64 // in the title and one passage
	anywhere float64
	opening  float64 // in the title, the tags and the first words of the description
	dwelling float64 // anywhere, counting for more the more often it is said
	ofTitle  float64 // unlike the others, the share of the title's words that the query has
	end      spot    // of that passage
}

// reach returns how much of the query a candidate has when words that are meant count too.
// estimator.ceiling must allow for all that it counts.
func (w *weigher) reach(c *candidate) (r reach) {
	bodyWeight := w.bodyWeight(int(c.words))
	var found termSet
	best := 0.0 // the worth of the best passage
	for _, at := range c.spots {
		credit := w.creditAt(at)
		if credit <= 0 || !w.majors.has(int(at.term)) {
			continue
		}
		own := w.tally(at, credit, &found)
		if zoneOf(int(at.part), int(at.place)) <= openingZone {
			own.opening = max(own.opening, credit)
		}
		mentions := bodyWeight
		if at.part == titlePart {
			mentions = titleMentions
		}
		// A distant word counts for much less than a near one, however often it is said.
		own.frequency += credit * credit * mentions
		if !own.addsToPassage(at, credit) {
			continue
		}
		if worth := w.around(at, found); worth > best {
			best = worth
			r.end = at
		}
	}
	r.window = best / w.total
	for t := range found.all {
		own := &w.tallies[t]
		w.addReach(&r, t, own.best, own.opening, own.frequency)
	}
	r.ofTitle = w.titleWordsMeant(c) / float64(max(c.title, 1))
	return r
}

// addReach adds a term, given its best credit anywhere and in the opening, and how often it is said.
func (s *scorer) addReach(r *reach, term int, best, opening, frequency float64) {
	share := s.worth[term] / s.total
	r.anywhere += share * best
	r.opening += share * opening
	r.dwelling += share * best * frequency / (frequency + mentionsForHalf)
}

// titleWordsMeant counts the words of a candidate's title that stand for some major term, each by its best credit.
func (s *scorer) titleWordsMeant(c *candidate) (words float64) {
	place := int32(-1)
	counted := 0.0 // for the word at place
	for _, at := range c.spots {
		if at.part != titlePart {
			break
		}
		if at.place != place {
			place = at.place
			counted = 0
		}
		if credit := s.creditAt(at); credit > counted && s.majors.has(int(at.term)) {
			words += credit - counted
			counted = credit
		}
	}
	return words
}

// creditAt returns what a spot earns for its term, by spelling or by meaning.
func (s *scorer) creditAt(at spot) float64 {
	if at.likeness == meant {
		return creditStep * (float64(at.closeness) - unrelated)
	}
	return s.credit[at.term][at.likeness]
}
