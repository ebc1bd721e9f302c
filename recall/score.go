package recall

// The score for the query's own words is BM25F with three additions: terms that stand side by side, terms
// that share one passage, and how much of the query and of the title the two have in common.
const (
	saturation   = 2   // BM25's k1
	lengthWeight = 0.6 // BM25's b
	titleWeight  = 8
	tagWeight    = 2
	pairWeight   = 0.4
	windowWeight = 0.2
	window       = 20      // words in a passage
	titleLift    = 0.7     // for a title that holds nothing but the query
	widestPair   = 4       // words from one of a pair to the other
	loosePair    = 1.0 / 3 // of the credit, for a pair that is further apart than in the query
)

// A tally is what one document has of one term.
type tally struct {
	frequency   float64 // weighted by where the term stands
	best, title float64 // the highest credit anywhere, and in the title
	heading     float64 // the highest credit in the title or the tags
	opening     float64 // the highest credit there or in the first words of the description
	pair        float64 // how closely it follows the term before it
	last        spot
	lastCredit  float64
}

// A weigher weighs one candidate after another, and holds the tallies of the last.
type weigher struct {
	*scorer
	tallies [maxTerms]tally
}

// evidence is what a document has of the query's own words, in the unit of scorer.worth.
type evidence struct {
	found      termSet
	titled     termSet // found in the title
	words      float64 // BM25F
	pairs      float64 // terms that stand as in the query
	window     float64 // the most terms in the title and one passage
	anywhere   float64 // major terms in the document
	title      float64 // major terms in the title
	titleShare float64 // of the title's words, those that are terms
}

// weigh returns the evidence of a candidate. estimator.ceiling must allow for all that it counts.
func (w *weigher) weigh(c *candidate) (e evidence) {
	bodyWeight := w.bodyWeight(int(c.words))
	titleWords := 0.0
	titlePlace := int32(-1)
	for _, at := range c.spots {
		t := int(at.term)
		credit := w.credit[t][at.likeness]
		if credit == 0 {
			continue
		}
		own := w.tally(at, credit, &e.found)
		switch at.part {
		case titlePart:
			own.frequency += credit * titleWeight
			e.titled.add(t)
			if at.place != titlePlace {
				titleWords += credit
				titlePlace = at.place
			}
		case tagsPart:
			own.frequency += credit * tagWeight
		default:
			own.frequency += credit * bodyWeight
		}
		if !w.majors.has(t) {
			continue
		}
		if t > 0 && e.found.has(t-1) {
			own.pair = max(own.pair, credit*w.adjacency(at))
		}
		if own.addsToPassage(at, credit) {
			e.window = max(e.window, w.around(at, e.found&w.majors))
		}
	}
	for t := range e.found.all {
		own := &w.tallies[t]
		e.words += w.wordScore(t, own.frequency)
		if own.pair > 0 {
			e.pairs += own.pair * min(w.worth[t], w.worth[t-1])
		}
		if w.majors.has(t) {
			e.anywhere += w.worth[t] * own.best
			e.title += w.worth[t] * own.title
		}
	}
	e.titleShare = titleWords / float64(max(c.title, 1))
	return e
}

// bodyWeight returns what a word outside the title counts for, which is less in a longer document.
func (s *scorer) bodyWeight(length int) float64 {
	return 1 / (1 - lengthWeight + lengthWeight*float64(length)/s.length)
}

// tally counts a spot towards its term, which it adds to those found.
func (w *weigher) tally(at spot, credit float64, found *termSet) *tally {
	own := &w.tallies[at.term]
	if !found.has(int(at.term)) {
		*own = tally{}
		found.add(int(at.term))
	}
	own.best = max(own.best, credit)
	if at.part == titlePart {
		own.title = max(own.title, credit)
	}
	if at.part < textPart {
		own.heading = max(own.heading, credit)
	}
	if credit >= own.lastCredit || !own.last.near(at) {
		own.last = at
		own.lastCredit = credit
	}
	return own
}

// addsToPassage reports whether a spot just tallied can make a better passage than those before it. A term that
// the title or the tags have as well counts in every passage already.
func (own *tally) addsToPassage(at spot, credit float64) bool {
	return at.part < textPart || credit > own.heading
}

// adjacency returns how closely a spot follows the last one of the term before it, from 0 to 1.
func (w *weigher) adjacency(at spot) float64 {
	own, before := &w.terms[at.term], &w.terms[at.term-1]
	last := w.tallies[at.term-1].last
	gap := int(at.place - last.place)
	switch {
	case own.offset > 0, last.part != at.part, gap > widestPair:
		return 0
	case gap > own.place-before.place:
		return loosePair
	}
	return 1
}

// around returns the worth of those terms that are in the title or tags, or in the passage that ends at a spot.
func (w *weigher) around(at spot, terms termSet) (sum float64) {
	for t := range terms.all {
		own := &w.tallies[t]
		credit := own.heading
		if own.last.near(at) && own.lastCredit > credit {
			credit = own.lastCredit
		}
		sum += w.worth[t] * credit
	}
	return sum
}

// wordScore returns the BM25F score of a term.
func (s *scorer) wordScore(term int, frequency float64) float64 {
	return s.worth[term] * frequency / (frequency + saturation)
}

// near reports whether a later spot is in the same passage.
func (at spot) near(later spot) bool { return at.part == later.part && later.place-at.place < window }

// wordsScore returns the score for the query's own words, in the unit of scorer.worth.
func (s *scorer) wordsScore(e *evidence) float64 {
	sum := e.words + pairWeight*e.pairs + windowWeight*e.window
	return sum * (1 + titleLift*e.titleShare) * (1 + e.anywhere/s.total)
}
