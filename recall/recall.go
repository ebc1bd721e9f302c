// Package recall ranks tasks against a query. It knows nothing of boards and does no I/O.
//
// Start at Index.Search. A query becomes terms (query.go), and a matcher tells which of them a word
// stands for (match.go). The places where documents have those words come from their text (collect.go)
// or from an Index (index.go), and are scored in one way for both (score.go).
package recall

import (
	"cmp"
	"iter"
	"slices"
	"time"
)

// State is how far along a task is.
type State uint8

// The states that ranking tells apart.
const (
	Open State = iota
	Active
	Done
)

// Doc is the searchable part of a task.
type Doc struct {
	Title    string
	Tags     []string
	Text     string    // the description
	Notes    []string  // further passages: notes without their stamps, handoffs, criteria, answers
	Updated  time.Time // zero when unknown
	State    State
	Branches []string // git branches it was started or noted on
}

// Query is what to look for, and the circumstances that decide between near equals.
type Query struct {
	Text    string
	Limit   int // the most hits to return; all of them when 0
	Now     time.Time
	Branch  string
	Explain bool
}

// Hit is one task found.
type Hit[K comparable] struct {
	Key     K
	Score   float64
	Weak    bool   // the board probably holds nothing on the subject
	Passage string // one line around the best match in Text or Notes; empty when the title says it all
	Why     string // only with Query.Explain
}

// Search returns the best matches among keys, best first and weak ones last.
//
// The Doc of a key must never change: an Index reads only the keys that it has not seen, and forgets
// those that are gone. doc may be called from several goroutines at once. A nil Index gives the same
// hits and builds only what this one query needs.
func (ix *Index[K]) Search(keys []K, doc func(K) Doc, q Query) []Hit[K] {
	m := newMatcher(q.Text)
	if len(m.terms) == 0 {
		return nil
	}
	var collectors []collector
	if ix == nil {
		collectors = scan(keys, doc, m, &q)
	} else {
		collectors = ix.lookUp(keys, doc, m, &q)
	}
	s := newScorer(m, len(keys), collectors)
	s.scoreAll(collectors)

	var hits []Hit[K]
	for _, c := range best(collectors, q.Limit) {
		key := keys[c.doc]
		d, e := doc(key), s.weigh(c)
		hit := Hit[K]{Key: key, Score: c.score, Weak: !c.strong, Passage: s.passage(c, &d)}
		if q.Explain {
			hit.Why = s.explain(c, &e)
		}
		hits = append(hits, hit)
	}
	for i := range collectors {
		spare.Put(&collectors[i])
	}
	return hits
}

// scoreAll sets the score of every candidate, and whether it is strong.
func (s *scorer) scoreAll(collectors []collector) {
	top := 0.0
	for c := range candidates(collectors) {
		if e := s.weigh(c); e.found&s.majors != 0 {
			c.score, c.strong = s.score(&e)*c.prior, s.strong(&e)
		}
		if c.strong {
			top = max(top, c.score)
		}
	}
	// Once the board is known to hold the subject, what scores nearly as well is worth showing too.
	for c := range candidates(collectors) {
		c.strong = c.strong || top > 0 && c.score >= nearlyAsGood*top
	}
}

func candidates(collectors []collector) iter.Seq[*candidate] {
	return func(yield func(*candidate) bool) {
		for _, c := range collectors {
			for i := range c.candidates {
				if !yield(&c.candidates[i]) {
					return
				}
			}
		}
	}
}

// best returns the first candidates in the order of rank, without sorting all the others.
func best(collectors []collector, limit int) (top []*candidate) {
	var cutoff *candidate
	trim := func() {
		slices.SortFunc(top, byRank)
		if limit > 0 && len(top) >= limit {
			top, cutoff = top[:limit], top[limit-1]
		}
	}
	for c := range candidates(collectors) {
		if c.score > 0 && (cutoff == nil || byRank(c, cutoff) < 0) {
			if top = append(top, c); limit > 0 && len(top)/2 >= limit {
				trim()
			}
		}
	}
	trim()
	return top
}

func byRank(a, b *candidate) int {
	switch {
	case a.strong == b.strong:
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.doc, b.doc))
	case a.strong:
		return -1
	}
	return 1
}
