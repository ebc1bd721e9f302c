// Package gate decides whether anything on a board plainly bears on a prompt. Recall answers whoever asks;
// this speaks unasked, on every turn, so it is built to say nothing.
//
// A prompt becomes weighted terms and exact phrases (prompt.go). A task passes if its title has enough of one
// sentence's terms, if it is one of very few that hold a phrase, or if recall is very sure of it.
// Like recall, it does no I/O.
package gate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"kanban/recall"
)

// Evidence is counted in specific words that are rare on the board.
const (
	// enoughEvidence is the least that a task must have of a sentence.
	enoughEvidence = 0.85
	// workadayEvidence is the least if the title shares only workaday words with it, unless they are several.
	workadayEvidence = 1.2
	severalWords     = 3
	severalWorkaday  = 0.95
	// workadayTitleShare is how much of its title those few words must be. The rest would name its subject.
	workadayTitleShare = 0.5
	// loneShare is how much of the title or of the sentence an ordinary word must be, if they share no other.
	// Otherwise it most often has another sense in each: a worker pool, and a crew's worker.
	loneShare = 0.7
	// plenty is so much that the rest of the sentence no longer matters.
	plenty = 2.6
	// leastShare is how much of the sentence a task must have if its evidence is only just enough.
	leastShare = 0.7
	// phraseEvidence is what an exact phrase is worth, if no more than rarePhrase tasks have it.
	phraseEvidence = 2.0
	rarePhrase     = 3

	bodyCredit   = 0.6  // for a word that is in the description or the notes, but not in the title
	titleLift    = 0.6  // for a title that holds nothing but the prompt's words
	openLift     = 1.05 // for work that is not done
	commonFloor  = 0.3  // the worth of a word that every title has
	youngBoard   = 20   // tasks
	chanceCost   = 0.11 // by which the bar rises with the logarithm of the chances of a coincidence
	nearlyAsGood = 0.7  // of the best score, for a second answer
	shortlist    = 24   // the titles that are good enough to have their text read
)

// Recall is asked about a sentence that weighs leastSubject, and is very sure of a task that has these shares of it.
const (
	leastSubject   = 1.7
	sureShare      = 0.6
	sureTitleShare = 0.3
)

// Match is a document that bears on the prompt.
type Match struct {
	Place int
	// Phrase is the folded part of the prompt that its text holds, if that is why it matches.
	Phrase string

	score float64
}

// Bearing returns, best first, those documents that plainly bear on the prompt. It reads few of those that are indexed.
func (p *Prompt) Bearing(library *recall.Library, limit int) []Match {
	finder := newFinder(p.terms)
	inTitles := finder.findInTitles(library)
	worth := p.worths(inTitles)

	// Each further sentence, and each task beyond those of a young board, is another chance of a coincidence.
	chances := float64(len(p.sentences)) * max(float64(library.Len())/youngBoard, 1)
	chance := chanceCost * math.Log(max(chances, 1))

	var matches []Match
	for _, i := range shortlisted(inTitles, worth) {
		d := library.Doc(i)
		score := p.judge(inTitles.at(i), finder.find(body(d)), worth, d.Title, chance)
		if d.State != recall.Done {
			score *= openLift
		}
		if score > 0 {
			matches = append(matches, Match{Place: i, score: score})
		}
	}
	matches = p.withPhrases(matches, library)
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.score, a.score) })
	if len(matches) > 0 {
		least := nearlyAsGood * matches[0].score
		matches = slices.DeleteFunc(matches, func(m Match) bool { return m.score < least })
	}
	matches = p.withRecalled(matches, inTitles, library)
	return matches[:min(len(matches), limit)]
}

// withRecalled asks recall, which knows typos and words of like meaning, and ranks better among similar titles.
// Its best answer goes second if it is sure of it, or first if nothing else has passed and it is very sure.
func (p *Prompt) withRecalled(matches []Match, inTitles *titles, library *recall.Library) []Match {
	if p.subject == "" {
		return matches
	}
	hits := library.Search(recall.Query{Text: p.subject, Limit: 1})
	if len(hits) == 0 || hits[0].Weak {
		return matches
	}
	best := hits[0]
	verySure := best.Match.Meant >= sureShare && best.Match.Title >= sureTitleShare
	switch {
	case len(matches) == 0 && verySure && p.bearsOut(inTitles.at(best.Place)):
		return []Match{{Place: best.Place}}
	case len(matches) == 0 || matches[0].Place == best.Place:
		return matches
	}
	second := Match{Place: best.Place}
	if at := slices.IndexFunc(matches, func(m Match) bool { return m.Place == best.Place }); at >= 0 {
		second = matches[at]
		matches = slices.Delete(matches, at, at+1)
	}
	return slices.Insert(matches, 1, second)
}

// bearsOut tells whether a title that recall is sure of has more of the prompt than one ordinary word and some of like
// meaning. A name that the title lacks may be its word mistyped.
func (p *Prompt) bearsOut(inTitle credits) bool {
	shared := 0
	for t := range p.terms {
		if p.isName(t) {
			return true
		}
		if inTitle.of(t) > 0 {
			shared++
		}
	}
	return shared > 1
}

func body(d recall.Doc) string {
	return strings.Join(slices.Concat(d.Tags, []string{d.Text}, d.Notes), "\n")
}

// worths lowers each term's weight by how many titles have it.
func (p *Prompt) worths(inTitles *titles) []float64 {
	counts := make([]float64, len(p.terms))
	for place := range inTitles.having {
		for t, how := range inTitles.row(place) {
			counts[t] += how.credit()
		}
	}
	// Some imagined tasks more steady a small board.
	const imagined = 50
	size := float64(len(inTitles.hasAny) + imagined)
	worth := make([]float64, len(p.terms))
	for t := range p.terms {
		rarity := math.Log(size/max(counts[t], 1)) / math.Log(size)
		worth[t] = p.terms[t].weight * (commonFloor + (1-commonFloor)*rarity)
	}
	return worth
}

// shortlisted gives the documents whose titles have most of the prompt.
func shortlisted(inTitles *titles, worth []float64) []int {
	var places []int
	var sums []float64
	for place := range inTitles.having {
		sum := 0.0
		for t, how := range inTitles.row(place) {
			sum += how.credit() * worth[t]
		}
		at := len(sums)
		for at > 0 && sums[at-1] < sum {
			at--
		}
		if at < shortlist {
			kept := min(len(sums), shortlist-1)
			places = slices.Insert(places[:kept], at, place)
			sums = slices.Insert(sums[:kept], at, sum)
		}
	}
	return places
}

// judge scores a document by the sentence that it fits best, or gives 0 if it fits none plainly.
func (p *Prompt) judge(inTitle, inBody credits, worth []float64, title string, chance float64) float64 {
	titleWeight := 0.0
	for _, t := range termsIn(title) {
		titleWeight += t.weight
	}
	best := 0.0
	for _, sentence := range p.sentences {
		var total, fromTitle, fromBody, sharedWeight float64
		for _, t := range sentence {
			total += worth[t]
			fromTitle += worth[t] * inTitle.of(t)
			sharedWeight += p.terms[t].weight * inTitle.of(t)
			// Any long text has most workaday words.
			fromBody += worth[t] * p.terms[t].weight * max(inBody.of(t)-inTitle.of(t), 0)
		}
		evidence := fromTitle + bodyCredit*min(fromBody, 2*fromTitle)
		titleShare := min(sharedWeight/max(titleWeight, specificWeight), 1)
		score := evidence * (1 + titleLift*titleShare)
		share := (fromTitle + fromBody) / total
		neededShare := leastShare * (plenty - score) / (plenty - enoughEvidence)
		if score >= p.bar(sentence, inTitle, titleShare, chance) && share >= neededShare {
			best = max(best, score)
		}
	}
	return best
}

// bar is the score that a title needs. The more words it shares with a sentence, the less likely that is by chance.
func (p *Prompt) bar(sentence []int, inTitle credits, titleShare, chance float64) float64 {
	shared := slices.DeleteFunc(slices.Clone(sentence), func(t int) bool { return inTitle.of(t) == 0 })
	if len(shared) == 1 && !p.isName(shared[0]) {
		standsAlone := titleShare >= loneShare || p.weigh(shared) >= loneShare*p.weigh(sentence)
		if !standsAlone {
			return math.Inf(1)
		}
	}
	switch {
	case slices.ContainsFunc(shared, p.isSpecific):
		return enoughEvidence + chance/p.weigh(shared)
	case titleShare < workadayTitleShare && len(shared) < severalWords:
		return math.Inf(1)
	case len(shared) >= severalWords:
		return severalWorkaday
	}
	return workadayEvidence
}

// withPhrases adds the documents that hold one of the prompt's phrases, unless many do.
func (p *Prompt) withPhrases(matches []Match, library *recall.Library) []Match {
	folded := map[int]string{}
	for _, phrase := range p.phrases {
		var holders []int
		for i := range library.MayHold(phrase) {
			if _, read := folded[i]; !read {
				d := library.Doc(i)
				folded[i] = recall.Fold(d.Title + "\n" + body(d))
			}
			if strings.Contains(folded[i], phrase) {
				holders = append(holders, i)
			}
			if len(holders) > rarePhrase {
				holders = nil
				break
			}
		}
		for _, i := range holders {
			at := slices.IndexFunc(matches, func(m Match) bool { return m.Place == i })
			if at < 0 {
				at = len(matches)
				matches = append(matches, Match{Place: i})
			}
			matches[at].score += phraseEvidence
			matches[at].Phrase = phrase
		}
	}
	return matches
}
