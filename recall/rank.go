package recall

import (
	"cmp"
	"slices"
)

// What a document gets for saying the same in any words. The query's own words give from 0 to about 4.
const (
	passageWeight  = 3   // for all of the query in the title and one passage
	openingWeight  = 1.5 // for all of it in the title and the first words
	dwellingWeight = 4   // for saying all of it again and again
	ofTitleWeight  = 1.5 // for a title that says nothing else
	cosineWeight   = 7   // for meaning just what the query does
)

// How words and meaning are weighed together.
const (
	poorFit           = 0.8 // by words, below which a query is taken to be in other words than the board's
	goodFit           = 1.7 // and above which in its own
	leastMeaningShare = 0.1 // of the score, that meaning decides even then
	wordsScale        = 1.5 // brings words to the range of meaning
	phraseWeight      = 2.5 // for all of the query's words in its order
)

// Comparing vectors is the slow step, so it is kept for the best candidates: more of them, the more meaning decides.
const (
	shortlisted    = 80
	alwaysCompared = 16
	mostCompared   = 32
)

// A finalist is a candidate with all that is known of it.
type finalist struct {
	*candidate
	library  *Library
	read     *Doc // see document
	evidence evidence
	reach    reach
	cosine   float64

	forWords, forMeaning float64 // the two parts of its score

	verbatim bool // it has the query word for word
	exact    bool // it goes before those that are not, whatever their scores
	sound    bool
}

// document reads a finalist's document when it is first needed, which for most is never.
func (f *finalist) document() *Doc {
	if f.read == nil {
		f.read = new(f.library.Doc(int(f.doc)))
	}
	return f.read
}

// A ranking puts the candidates for one phrasing in order.
type ranking struct {
	library *Library
	matcher *matcher
	scorer  *scorer
}

// findBest gives the ranking its scorer, and returns the candidates with the highest rough scores.
// A limit of 0 is none.
func (r *ranking) findBest(limit int, q *Query) []*candidate {
	l := r.library
	collectors := l.scan(r.matcher, q)
	length := l.indexedWords
	for _, c := range collectors {
		length += c.words
	}
	found := l.lookUp(r.matcher)
	read := found.needingOrder()
	collectors = append(collectors, found.read(slices.Collect(read.all), q)...)
	count := takeCensus(r.matcher, found, collectors)
	r.scorer = newScorer(r.matcher, &count, l.size, length)
	r.scoreRoughly(collectors)
	top := best(nil, collectors, limit, q.admits)

	waiting := found.prospects(r.scorer, read, q)
	waiting.order()
	mayEnter := func() bool {
		full := limit > 0 && len(top) == limit
		return len(waiting) > 0 && (!full || float64(waiting[0].ceiling) >= top[limit-1].score)
	}
	// Each batch raises the score to beat.
	for batch := max(limit, shortlisted); mayEnter(); batch *= 2 {
		var places []int
		for len(places) < batch && mayEnter() {
			if place := int(waiting.takeFirst().place); q.admits(place) {
				places = append(places, place)
			}
		}
		collectors = found.read(places, q)
		r.scoreRoughly(collectors)
		top = best(top, collectors, limit, q.admits)
	}
	return top
}

// rank returns the best candidates, at least q.Limit of them if there are so many, best first and weak ones last.
func (r *ranking) rank(q *Query) []*finalist {
	limit := q.Limit
	if limit > 0 {
		limit = max(limit, shortlisted)
	}
	top := r.findBest(limit, q)
	finalists := make([]*finalist, len(top))
	w := &weigher{scorer: r.scorer}
	for i, c := range top {
		finalists[i] = &finalist{candidate: c, library: r.library, evidence: w.weigh(c), reach: w.reach(c)}
	}

	shortlist := firstOf(finalists, shortlisted)
	share := r.scorer.meaningShare(shortlist)
	compared := alwaysCompared + int(share*(mostCompared-alwaysCompared))
	if r.library.isSmall() {
		// Only its vector can speak for a document that has none of the terms.
		compared = shortlisted
	}
	r.compare(firstOf(shortlist, compared), workersFor(r.library.size))
	for _, f := range finalists {
		r.scorer.scoreFinally(f, share)
	}
	r.markExact(shortlist)
	r.markSound(finalists)
	finalists = slices.DeleteFunc(finalists, func(f *finalist) bool { return !r.worthShowing(f) })
	slices.SortFunc(finalists, byRank)
	return finalists
}

// scoreRoughly scores candidates without their vectors.
func (r *ranking) scoreRoughly(collectors []*collector) {
	score := func(collector *collector) {
		w := &weigher{scorer: r.scorer}
		for i := range collector.candidates {
			c := &collector.candidates[i]
			evidence := w.weigh(c)
			reach := w.reach(c)
			c.score = w.roughScore(&evidence, &reach) * c.prior
		}
	}
	count := 0
	for _, c := range collectors {
		count += len(c.candidates)
	}
	workers := workersFor(count)
	inParallel(workers, func(worker int) {
		for i := worker; i < len(collectors); i += workers {
			score(collectors[i])
		}
	})
}

func (s *scorer) roughScore(e *evidence, r *reach) float64 {
	return s.byWords(e) + s.understood*byMeaning(r, 0)
}

// meaningShare returns how much of the score meaning decides. The better the query's own words fit some document,
// the more likely it was put in the board's words, and the less there is to guess. Meaning also counts only as far
// as the table knows the query's words, so a language that it lacks is ranked by its words alone.
func (s *scorer) meaningShare(finalists []*finalist) float64 {
	bestFit := 0.0
	for _, f := range finalists {
		bestFit = max(bestFit, s.byWords(&f.evidence))
	}
	inOtherWords := (goodFit - bestFit) / (goodFit - poorFit)
	return s.understood * min(max(inOtherWords, leastMeaningShare), 1)
}

// compare sets the cosine of each finalist.
func (r *ranking) compare(finalists []*finalist, workers int) {
	if r.scorer.understood == 0 {
		return
	}
	query := r.matcher.vector(r.corrections(finalists))
	inParallel(workers, func(worker int) {
		s := &summer{table: &r.matcher.table}
		for i := worker; i < len(finalists); i += workers {
			f := finalists[i]
			f.cosine = s.similarity(&query, f.document(), f.reach.end)
		}
	})
}

// corrections returns, by term, the word that the best finalists have for one that was mistyped.
func (r *ranking) corrections(finalists []*finalist) map[int]string {
	corrected := map[int]string{}
	for _, f := range finalists {
		for _, at := range f.spots {
			mistyped := at.likeness == typo && r.scorer.creditAt(at) == likelyCredit
			if mistyped && corrected[int(at.term)] == "" {
				_, corrected[int(at.term)] = wordAt(f.document().part(int(at.part)), at.place)
			}
		}
	}
	return corrected
}

func (s *scorer) scoreFinally(f *finalist, meaningShare float64) {
	words := s.byWords(&f.evidence) + s.understood*phraseWeight*f.evidence.pairs/s.total
	f.forWords = (1 - meaningShare) * wordsScale * words * (1 + s.understood*f.cosine)
	f.forMeaning = meaningShare * byMeaning(&f.reach, f.cosine)
	f.score = (f.forWords + f.forMeaning) * f.prior
}

// byWords returns what the query's own words give a document, whatever the query's length.
func (s *scorer) byWords(e *evidence) float64 {
	if e.found&s.majors == 0 {
		return 0
	}
	return s.wordsScore(e) / s.total
}

func byMeaning(r *reach, cosine float64) float64 {
	has := passageWeight*r.window + openingWeight*r.opening + dwellingWeight*r.dwelling
	return has + ofTitleWeight*r.ofTitle + cosineWeight*cosine
}

// best adds admitted candidates to top and keeps those with the highest scores, without sorting all the others.
// A limit of 0 is none.
func best(top []*candidate, collectors []*collector, limit int, admits func(place int) bool) []*candidate {
	var cutoff *candidate
	trim := func() {
		slices.SortFunc(top, byScore)
		if limit > 0 && len(top) >= limit {
			top = top[:limit]
			cutoff = top[limit-1]
		}
	}
	trim()
	for c := range candidates(collectors) {
		if cutoff != nil && byScore(c, cutoff) > 0 || !admits(int(c.doc)) {
			continue
		}
		top = append(top, c)
		if limit > 0 && len(top)/2 >= limit {
			trim()
		}
	}
	trim()
	return top
}

func byScore(a, b *candidate) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(a.doc, b.doc)
}

func byRank(a, b *finalist) int {
	if ahead := countTrue(b.exact, b.sound) - countTrue(a.exact, a.sound); ahead != 0 {
		return ahead
	}
	return byScore(a.candidate, b.candidate)
}
