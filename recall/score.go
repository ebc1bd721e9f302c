package recall

import (
	"math"
	"math/bits"
	"slices"
	"time"
)

// The score is BM25F with three additions: terms that stand side by side, terms that share one
// passage, and how much of the query and of the title the two have in common.
const (
	saturation   = 2   // BM25's k1
	lengthWeight = 0.6 // BM25's b
	titleWeight  = 8
	tagWeight    = 2
	pairWeight   = 0.4
	windowWeight = 0.2
	window       = 20  // words in a passage
	titleLift    = 0.7 // for a title that holds nothing but the query
	likely       = 0.8 // the credit for a word that is probably the one meant
	strongEnough = 1.8 // sets scorer.bar
	nearlyAsGood = 0.7 // of the best score
)

// facts are what decides between documents that match about equally well.
type facts struct {
	updated  time.Time
	state    State
	branches []string
}

// prior returns the factor by which a document's circumstances raise its score.
func (f *facts) prior(q *Query) float64 {
	lift := 0.0
	switch f.state {
	case Active:
		lift = 0.1
	case Open:
		lift = 0.03
	}
	if !f.updated.IsZero() && !q.Now.IsZero() {
		fortnights := float64(max(q.Now.Unix()-f.updated.Unix(), 0)) / (14 * 24 * 60 * 60)
		lift += 0.08 / (1 + fortnights)
	}
	if q.Branch != "" && slices.Contains(f.branches, q.Branch) {
		lift += 0.2
	}
	return 1 + lift
}

// A termSet has one bit for each term.
type termSet uint64

func (set termSet) has(term int) bool { return set>>term&1 != 0 }

func (set termSet) all(yield func(term int) bool) {
	for ; set != 0 && yield(bits.TrailingZeros64(uint64(set))); set &= set - 1 {
	}
}

// A scorer scores candidates by what the whole board says about the terms.
type scorer struct {
	terms       []term
	commonplace termSet
	majors      termSet
	overlaps    termSet                     // pairs that share a character with the term before
	worth       [maxTerms]float64           // of each term: its weight times its rarity
	credit      [maxTerms][typo + 1]float64 // how much of that each likeness earns
	total       float64                     // worth of the major terms
	bar         float64                     // see strong
	length      float64                     // of the average document
	tallies     [maxTerms]tally             // of the candidate last weighed
}

// A tally is what one document has of one term.
type tally struct {
	frequency   float64 // weighted by where the term stands
	best, title float64 // the highest credit anywhere, and in the title
	pair        float64 // how closely it follows the term before it
	last        spot
}

func newScorer(m *matcher, docs int, collectors []collector) *scorer {
	// How many documents have each term, only a relative of it, and only its correction.
	var spelt, akin, corrected [maxTerms]float64
	words := 0
	for _, c := range collectors {
		words += c.words
		for i := range c.candidates {
			var by [typo + 1]termSet
			for _, at := range c.candidates[i].spots {
				by[at.likeness] |= 1 << at.term
			}
			own := by[same] | by[inflected] | by[synonym]
			for t := range own.all {
				spelt[t]++
			}
			for t := range ((by[related] | by[shorter]) &^ own).all {
				akin[t]++
			}
			for t := range (by[typo] &^ own).all {
				corrected[t]++
			}
		}
	}

	// Ten imagined documents more, half of them with each commonplace word, steady a small board.
	size := float64(docs + 10)
	s := &scorer{terms: m.terms, length: float64(words) / float64(docs)}
	weights := 0.0
	for i, t := range m.terms {
		credit := [...]float64{same: 1, inflected: 0.95, synonym: likely, related: 0.4, shorter: 0.4, typo: 0}
		if spelt[i] == 0 {
			credit[related] = likely
		}
		// A word that the board lacks, or almost lacks beside a common neighbour, was probably mistyped.
		if spelt[i] == 0 || spelt[i] <= 2 && corrected[i] > 20*spelt[i] && t.letters > 3 {
			credit[typo] = likely
		}
		found := spelt[i] + credit[related]*akin[i] + credit[typo]*corrected[i]
		if language().commonplace[t.word] {
			found += 5
			s.commonplace |= 1 << i
		}
		s.credit[i], s.worth[i] = credit, t.weight*math.Log(size/(min(found, size-5)+0.5))
		paired := t.unspaced && t.loanword == ""
		if paired && found == 0 {
			s.worth[i] *= 0.75 // an unknown pair is less of a surprise than an unknown word
		}
		if t.major() {
			s.majors |= 1 << i
			if i > 0 && paired && t.letters == 2 && m.terms[i-1].unspaced && m.terms[i-1].place == t.place-1 {
				s.overlaps |= 1 << i
			}
			s.total += s.worth[i]
			if weights += t.weight; t.loanword != "" {
				weights -= t.weight * (1 - t.weight) / 2 // a long run is more often one word than several
			}
		}
	}
	// A long query is not expected to match in full, nor a small board to match by chance.
	s.bar = strongEnough * s.total / math.Sqrt(max(weights, 1)) * min(math.Log(size)/4, 1)
	if m.sentence {
		s.bar *= 0.6 // many of its words are beside the point
	}
	return s
}

// evidence is what a document offers for the query, in the unit of scorer.worth.
type evidence struct {
	found      termSet
	words      float64 // BM25F
	pairs      float64 // terms that stand as in the query
	window     float64 // the most terms in the title and one passage
	anywhere   float64 // major terms in the document
	title      float64 // major terms in the title
	titleShare float64 // of the title's words, those that are terms
}

// weigh returns the evidence of a candidate, and leaves the details in s.tallies.
func (s *scorer) weigh(c *candidate) (e evidence) {
	bodyWeight := 1 / (1 - lengthWeight + lengthWeight*float64(c.words)/s.length)
	titleWords, titlePlace := 0.0, int32(-1)
	for _, at := range c.spots {
		t := int(at.term)
		own, credit := &s.tallies[t], s.credit[t][at.likeness]
		if credit == 0 {
			continue
		}
		if !e.found.has(t) {
			*own = tally{}
			e.found |= 1 << t
		}
		own.best, own.last = max(own.best, credit), at
		switch at.part {
		case titlePart:
			own.frequency += credit * titleWeight
			own.title = max(own.title, credit)
			if at.place != titlePlace {
				titleWords, titlePlace = titleWords+credit, at.place
			}
		case tagsPart:
			own.frequency += credit * tagWeight
		default:
			own.frequency += credit * bodyWeight
		}
		if !s.majors.has(t) {
			continue
		}
		if t > 0 && s.terms[t].offset == 0 && e.found.has(t-1) && s.tallies[t-1].last.part == at.part {
			if gap := int(at.place - s.tallies[t-1].last.place); gap <= min(s.terms[t].place-s.terms[t-1].place, 4) {
				own.pair = max(own.pair, credit)
			} else if gap <= 4 {
				own.pair = max(own.pair, credit/3)
			}
		}
		near := 0.0
		for u := range (e.found & s.majors).all {
			if other := &s.tallies[u]; other.last.near(at) {
				near += s.worth[u] * s.credit[u][other.last.likeness]
			} else {
				near += s.worth[u] * other.title
			}
		}
		e.window = max(e.window, near)
	}
	for t := range e.found.all {
		own := &s.tallies[t]
		e.words += s.wordScore(t)
		if own.pair > 0 {
			e.pairs += own.pair * min(s.worth[t], s.worth[t-1])
		}
		if s.majors.has(t) {
			e.anywhere += s.worth[t] * own.best
			e.title += s.worth[t] * own.title
		}
	}
	e.titleShare = titleWords / float64(max(c.title, 1))
	return e
}

// wordScore returns the BM25F score of a term in the candidate last weighed.
func (s *scorer) wordScore(term int) float64 {
	frequency := s.tallies[term].frequency
	return s.worth[term] * frequency / (frequency + saturation)
}

// near reports whether a later spot is in the same passage.
func (at spot) near(later spot) bool { return at.part == later.part && later.place-at.place < window }

func (s *scorer) score(e *evidence) float64 {
	return (e.words + pairWeight*e.pairs + windowWeight*e.window) * (1 + titleLift*e.titleShare) * (1 + e.anywhere/s.total)
}

// strong reports whether the evidence is more than chance gives on a board that lacks the subject.
func (s *scorer) strong(e *evidence) bool {
	telling := e.found & s.majors &^ s.commonplace
	if telling == 0 && s.majors&^s.commonplace != 0 {
		return false
	}
	// A missing pair of characters that overlaps one that is there spans two words, or holds a slip.
	excused := 0.0
	for t := range ((telling<<1&s.overlaps | telling&s.overlaps>>1) &^ e.found).all {
		excused += s.worth[t]
	}
	return s.score(e)+e.title/2 >= s.bar*(1-0.75*excused/s.total) || e.window >= likely*s.total*0.999
}
