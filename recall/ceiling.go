package recall

import "slices"

// A sentence has some word in common with nearly every document. The postings tell how often a document has each
// term and in which zones, which is all that its rough score depends on but for how near the terms stand. Taking
// them to stand as near as can be gives a ceiling, and only the documents with a high one need be read.

const (
	// blockGlimpses, each of one term in one document, are made at a time, and stay in the processor's cache.
	blockGlimpses = 512
	// roundingRoom lifts a ceiling above all that rounding could add to the score or take from the ceiling.
	roundingRoom = 1 + 1e-6
)

// A prospect is a candidate that has not been read.
type prospect struct {
	place   int32
	ceiling float32
}

// byZone holds a credit, or a sum of them, for each zone.
type byZone [laterZone + 1]float64

// A glimpse is what the postings tell of one document.
type glimpse struct {
	terms        termSet
	spelt, meant byZone // the credit of its words, as weigh and reach count those of a title
}

// A termGlimpse is what they tell of one term in it.
type termGlimpse struct {
	spelt, mentions, bestMeant byZone
	bestSpelt                  float64
}

// A creditedWord is a word's uses, and what each of them earns.
type creditedWord struct {
	cursor
	credits              []termCredit
	mostSpelt, mostMeant float64
}

type termCredit struct {
	term         int
	spelt, meant float64
}

type estimator struct {
	*scorer
	words    []creditedWord
	credits  []termCredit // holds those of the words
	glimpses []glimpse
	ofTerms  []termGlimpse // for each of glimpses, one for each term
}

// prospects gives the candidates in the indexes, but for those that have been read.
func (found *lookup) prospects(s *scorer, read placeSet, q *Query) prospects {
	block := min(blockGlimpses/len(s.terms), found.library.size)
	est := &estimator{scorer: s, glimpses: make([]glimpse, block), ofTerms: make([]termGlimpse, block*len(s.terms))}
	all := make(prospects, 0, found.library.size)
	for i := range found.shelves {
		shelf := &found.shelves[i]
		est.startOn(shelf)
		for start := 0; start < len(shelf.placeNow); start += block {
			places := shelf.placeNow[start:min(start+block, len(shelf.placeNow))]
			for w := range est.words {
				est.addUses(&est.words[w], start, start+len(places))
			}
			for i, place := range places {
				if est.glimpses[i].terms != 0 && place != gone && !read.has(int(place)) {
					doc := start + i
					score := est.ceiling(i, shelf.index.length(doc), shelf.index.titleLength(doc))
					prior := shelf.index.circumstances(doc, q).prior(q)
					all = append(all, prospect{place: place, ceiling: float32(score * prior * roundingRoom)})
				}
				est.forget(i)
			}
		}
	}
	return all
}

// startOn prepares for the words of a shelf. Halves are left out: a document in which they may meet has been read.
func (est *estimator) startOn(shelf *shelfLookup) {
	est.words = slices.Grow(est.words[:0], len(shelf.words))
	est.credits = slices.Grow(est.credits[:0], len(shelf.words))
	for _, linked := range shelf.words {
		var word creditedWord
		first := len(est.credits)
		for _, l := range linked.links {
			if l.likeness >= firstHalf {
				continue
			}
			credit := termCredit{term: int(l.term), spelt: est.credit[l.term][l.likeness]}
			if est.majors.has(credit.term) {
				credit.meant = max(est.creditAt(spot{term: l.term, likeness: l.likeness, closeness: l.closeness}), 0)
			}
			est.credits = append(est.credits, credit)
			word.mostSpelt = max(word.mostSpelt, credit.spelt)
			word.mostMeant = max(word.mostMeant, credit.meant)
		}
		word.credits = est.credits[first:]
		if len(word.credits) > 0 {
			word.cursor = firstUse(shelf.index.postings.at(linked.number))
			est.words = append(est.words, word)
		}
	}
}

// addUses adds a word's uses in the documents from start to end. It is most of a search on a large board, so it
// does the same for every zone: a branch would be taken wrongly half the time.
func (est *estimator) addUses(word *creditedWord, start, end int) {
	c := word.cursor
	for ; c.doc < end; c = c.next() {
		i := c.doc - start
		whole := &est.glimpses[i]
		whole.spelt[c.zone] += word.mostSpelt
		whole.meant[c.zone] += word.mostMeant
		for _, credit := range word.credits {
			whole.terms.add(credit.term)
			own := &est.ofTerms[i*len(est.terms)+credit.term]
			own.spelt[c.zone] += credit.spelt
			own.mentions[c.zone] += credit.meant * credit.meant
			own.bestSpelt = max(own.bestSpelt, credit.spelt)
			own.bestMeant[c.zone] = max(own.bestMeant[c.zone], credit.meant)
		}
	}
	word.cursor = c
}

func (est *estimator) forget(i int) {
	for t := range est.glimpses[i].terms.all {
		est.ofTerms[i*len(est.terms)+t] = termGlimpse{}
	}
	est.glimpses[i] = glimpse{}
}

// ceiling returns the most that weigh and reach could make of a glimpsed document.
func (est *estimator) ceiling(i, length, titleLength int) float64 {
	whole := &est.glimpses[i]
	ofTerms := est.ofTerms[i*len(est.terms):]
	bodyWeight := est.bodyWeight(length)
	var e evidence
	var r reach
	for t := range whole.terms.all {
		own := &ofTerms[t]
		if own.bestSpelt > 0 {
			e.found.add(t)
			heading := own.spelt[titleZone]*titleWeight + own.spelt[tagsZone]*tagWeight
			e.words += est.wordScore(t, heading+(own.spelt[openingZone]+own.spelt[laterZone])*bodyWeight)
		}
		if !est.majors.has(t) {
			continue
		}
		e.anywhere += est.worth[t] * own.bestSpelt
		if t > 0 && e.found.has(t-1) {
			e.pairs += own.bestSpelt * min(est.worth[t], est.worth[t-1])
		}
		opening := max(own.bestMeant[titleZone], own.bestMeant[tagsZone], own.bestMeant[openingZone])
		elsewhere := own.mentions[tagsZone] + own.mentions[openingZone] + own.mentions[laterZone]
		mentions := own.mentions[titleZone]*titleMentions + elsewhere*bodyWeight
		est.addReach(&r, t, max(opening, own.bestMeant[laterZone]), opening, mentions)
	}
	e.window = e.anywhere
	r.window = r.anywhere
	titleWords := float64(max(titleLength, 1))
	e.titleShare = whole.spelt[titleZone] / titleWords
	r.ofTitle = whole.meant[titleZone] / titleWords
	return est.roughScore(&e, &r)
}

// prospects are a heap, with the highest ceiling first.
type prospects []prospect

func (p prospects) order() {
	for i := len(p)/2 - 1; i >= 0; i-- {
		p.sink(i)
	}
}

func (p *prospects) takeFirst() prospect {
	heap := *p
	first := heap[0]
	heap[0] = heap[len(heap)-1]
	*p = heap[:len(heap)-1]
	p.sink(0)
	return first
}

func (p prospects) sink(i int) {
	for child := 2*i + 1; child < len(p); child = 2*i + 1 {
		if child+1 < len(p) && p[child+1].ceiling > p[child].ceiling {
			child++
		}
		if p[child].ceiling <= p[i].ceiling {
			return
		}
		p[i], p[child] = p[child], p[i]
		i = child
	}
}
