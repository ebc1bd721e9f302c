// Package recall ranks tasks against a query, by their words and by meaning. It knows nothing of boards and does
// no I/O.
//
// Start at Library.Search. A query becomes terms (query.go), and a matcher tells which of them a word stands for,
// by spelling (match.go) or by meaning (meant.go). The places where documents have those words come from their
// text (collect.go) or from an index (build.go, index.go, lookup.go), which also tells which documents are not
// worth reading (ceiling.go). The board gives each term its worth (worth.go), each document gets its evidence by
// words (score.go) and by meaning (reach.go), and the best are compared with the query as a whole and put in
// order (rank.go).
package recall

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// MaxPhrasings is how many other phrasings of a query Search reads.
const MaxPhrasings = 5

// agreement is the share of its score that a phrasing adds to a hit that another phrasing found better.
const agreement = 0.5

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

// part returns the text of a part.
func (d *Doc) part(number int) string {
	switch number {
	case titlePart:
		return d.Title
	case tagsPart:
		return strings.Join(d.Tags, " ")
	case textPart:
		return d.Text
	}
	return d.Notes[number-firstNotePart]
}

// Query is what to look for, and the circumstances that decide between near equals.
type Query struct {
	Text    string
	Also    []string // other phrasings of the same question
	Limit   int      // the most hits to return; all of them when 0
	Now     time.Time
	Branch  string
	Explain bool
	// Only, if set, tells which places may be hits. The others still count towards how rare a word is.
	Only func(place int) bool
}

func (q *Query) admits(place int) bool { return q.Only == nil || q.Only(place) }

// Hit is one task found.
type Hit struct {
	Place   int
	Score   float64 // about 10 for a title that is the query, whatever the query's length
	Weak    bool    // it is only among the nearest: the board may hold nothing on the subject
	Match   Match
	Passage string // one line around the best match in Text or Notes; empty when the title says it all
	Note    int    // which of Notes holds the passage, from 1; 0 for Text, or with no passage
	Why     string // only with Query.Explain

	quoted bool // it has the identifier, error text, hash or path that the query gives
}

// Match is the evidence for a hit, for a caller that must be surer than Hit.Weak is.
// A share runs from 0 to 1, and weighs each of the query's words by how rare it is on the board.
type Match struct {
	Passage float64 // the share of the query in the document's title and one passage, in the query's own words
	Title   float64 // the share in its title
	Meant   float64 // as Passage, with words that mean nearly the same
}

// Search returns the best matches, best first and weak ones last.
func (l *Library) Search(q Query) []Hit {
	if len(q.Also) == 0 {
		return l.searchPhrasing(q.Text, &q)
	}
	limit := q.Limit
	if limit > 0 {
		q.Limit = max(limit, shortlisted)
	}
	hits := l.searchPhrasing(q.Text, &q)
	own := slices.Clone(firstOf(hits, 1))
	for _, phrasing := range q.Also[:min(len(q.Also), MaxPhrasings)] {
		for _, hit := range l.searchPhrasing(phrasing, &q) {
			// Another phrasing is made up, so only chance has it word for word.
			hit.quoted = false
			hits = append(hits, hit)
		}
	}
	hits = combine(hits)
	if len(own) > 0 && !own[0].Weak {
		keepNearTop(hits, own[0].Place)
	}
	return firstOf(hits, limit)
}

// keepNearTop lifts a hit to second place if it is lower. A broad rewording finds many tasks well, which would
// otherwise crowd out the best answer to the query itself.
func keepNearTop(hits []Hit, place int) {
	const second = 1
	for at := slices.IndexFunc(hits, func(h Hit) bool { return h.Place == place }); at > second; at-- {
		hits[at], hits[at-1] = hits[at-1], hits[at]
	}
}

// searchPhrasing returns the hits for one phrasing.
func (l *Library) searchPhrasing(phrasing string, q *Query) (hits []Hit) {
	m := newMatcher(phrasing)
	if len(m.terms) == 0 || l.size == 0 {
		return nil
	}
	r := &ranking{library: l, matcher: m}
	for _, f := range firstOf(r.rank(q), q.Limit) {
		hit := Hit{Place: int(f.doc), Score: f.score, Weak: !f.sound, Match: r.scorer.matchOf(f)}
		hit.quoted = f.exact && f.sound && (m.isQuote() || r.scorer.names != 0)
		hit.Passage, hit.Note = r.scorer.passage(f)
		if q.Explain {
			hit.Why = r.scorer.explain(f)
		}
		hits = append(hits, hit)
	}
	return hits
}

func (s *scorer) matchOf(f *finalist) Match {
	return Match{
		Passage: f.evidence.window / s.total,
		Title:   f.evidence.title / s.total,
		Meant:   f.reach.window,
	}
}

// combine makes one hit of those that several phrasings gave for each document. It keeps the best, and the rest add to it.
// What the query itself quotes stays first, however many rewordings agree on something else.
func combine(hits []Hit) (combined []Hit) {
	byStanding := func(a, b Hit) int {
		if ahead := countTrue(b.quoted, !b.Weak) - countTrue(a.quoted, !a.Weak); ahead != 0 {
			return ahead
		}
		return cmp.Compare(b.Score, a.Score)
	}
	slices.SortStableFunc(hits, byStanding)
	seen := map[int]int{}
	for _, hit := range hits {
		if at, ok := seen[hit.Place]; ok {
			combined[at].Score += agreement * hit.Score
			continue
		}
		seen[hit.Place] = len(combined)
		combined = append(combined, hit)
	}
	slices.SortStableFunc(combined, byStanding)
	return combined
}

// firstOf returns up to limit of a list, or all of it when limit is 0.
func firstOf[T any](list []T, limit int) []T {
	if limit == 0 {
		return list
	}
	return list[:min(len(list), limit)]
}
