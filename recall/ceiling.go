package recall

// A sentence has some word in common with nearly every document. The postings tell how often a document has each
// term and in which zones, which is all that its rough score depends on but for how near the terms stand. Taking
// them to stand as near as can be gives a ceiling, and only the documents with a high one need be read.

const (
	// blockDocs are glimpsed at a time, so that their glimpses stay in the processor's cache.
	blockDocs = 128
	// roundingRoom lifts a ceiling above all that rounding could add to the score or take from the ceiling.
	roundingRoom = 1 + 1e-6
)

// A prospect is a candidate that has not been read.
type prospect struct {
	place   int32
	ceiling float32
}

// A glimpse is what the postings tell of one document.
type glimpse struct {
	terms                  termSet
	titleSpelt, titleMeant float64 // the credit of its title's words, as weigh and reach count them
}

// A termGlimpse is what they tell of one term in it.
type termGlimpse struct {
	spelt, meant uptake
	opening      float64
}

// An uptake is a tally whose frequency is still in two parts, since the body's weight depends on the length.
type uptake struct{ best, heading, body float64 }

// A creditedWord is a word's uses, and what each of them earns.
type creditedWord struct {
	cursor
	credits                []termCredit
	titleSpelt, titleMeant float64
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
	block := min(blockDocs, found.library.size)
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
				est.glimpses[i] = glimpse{}
			}
		}
	}
	return all
}

// startOn prepares for the words of a shelf. Halves are left out: a document in which they may meet has been read.
func (est *estimator) startOn(shelf *shelfLookup) {
	est.words = est.words[:0]
	est.credits = est.credits[:0]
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
			word.titleSpelt = max(word.titleSpelt, credit.spelt)
			word.titleMeant = max(word.titleMeant, credit.meant)
		}
		word.credits = est.credits[first:]
		if len(word.credits) > 0 {
			word.cursor = shelf.index.firstUse(linked.number)
			est.words = append(est.words, word)
		}
	}
}

// addUses adds a word's uses in the documents from start to end.
func (est *estimator) addUses(word *creditedWord, start, end int) {
	for ; word.doc < end; word.next() {
		i := word.doc - start
		whole := &est.glimpses[i]
		if word.zone == titleZone {
			whole.titleSpelt += word.titleSpelt
			whole.titleMeant += word.titleMeant
		}
		for _, credit := range word.credits {
			own := &est.ofTerms[i*len(est.terms)+credit.term]
			if !whole.terms.has(credit.term) {
				*own = termGlimpse{}
				whole.terms.add(credit.term)
			}
			own.add(credit, word.zone)
		}
	}
}

func (own *termGlimpse) add(credit termCredit, z zone) {
	own.spelt.best = max(own.spelt.best, credit.spelt)
	own.meant.best = max(own.meant.best, credit.meant)
	if z <= openingZone {
		own.opening = max(own.opening, credit.meant)
	}
	mention := credit.meant * credit.meant
	switch z {
	case titleZone:
		own.spelt.heading += credit.spelt * titleWeight
		own.meant.heading += mention * titleMentions
	case tagsZone:
		own.spelt.heading += credit.spelt * tagWeight
		own.meant.body += mention
	default:
		own.spelt.body += credit.spelt
		own.meant.body += mention
	}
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
		if own.spelt.best > 0 {
			e.found.add(t)
			e.words += est.wordScore(t, own.spelt.heading+own.spelt.body*bodyWeight)
		}
		if !est.majors.has(t) {
			continue
		}
		e.anywhere += est.worth[t] * own.spelt.best
		if t > 0 && e.found.has(t-1) {
			e.pairs += own.spelt.best * min(est.worth[t], est.worth[t-1])
		}
		est.addReach(&r, t, own.meant.best, own.opening, own.meant.heading+own.meant.body*bodyWeight)
	}
	e.window = e.anywhere
	r.window = r.anywhere
	titleWords := float64(max(titleLength, 1))
	e.titleShare = whole.titleSpelt / titleWords
	r.ofTitle = whole.titleMeant / titleWords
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
