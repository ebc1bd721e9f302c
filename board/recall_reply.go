package board

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// What the parts of a recall may cost an agent, in tokens.
const (
	tokensPerHit = 66 // on average: five fit in 350
	leastTitle   = 10
	leastDetail  = 15
	mostDetail   = 60
	detailIndent = 2
)

const (
	detailBytes = 240
	// worthMention is the share of the best score from which a weak hit is named after the sound ones.
	worthMention = 0.5
	// wholeMatch is the share of the query's own words below which even a sound hit is often the wrong task.
	wholeMatch = 0.75
	lessClose  = "Less close:"
)

// sayHits gives one of three answers: sound hits, the nearest ones, or nothing. Each hit gets its line and then,
// best first and while the budget lasts, its details.
func sayHits(tx *Tx, hits []hit, leftOut *hit, q question, in *recallInput) {
	where := tx.place.session
	if in.All {
		where = "any board"
	}
	where += text.Aside(text.Labelled("only ", text.Clip(q.limits(), 80)))
	if len(hits) == 0 && leftOut != nil {
		tx.out.Say("No match in %s.", where)
		tx.out.Say("%s", leftOutLine(tx, *leftOut, in.All))
		return
	}
	if len(hits) == 0 && q.hasSubject() {
		tx.out.Say("Nothing on this in %s. Other words may help.", where)
		return
	}
	if len(hits) == 0 {
		tx.out.Say("No tasks in %s.", where)
		return
	}
	sure := hits[0].sound()
	if sure {
		best := hits[0].Score
		hits = slice.Filter(hits, func(h hit) bool { return h.sound() || best > 0 && h.Score >= worthMention*best })
		tx.out.Say("Recalled from %s:", where)
	} else {
		tx.out.Say("No close match. Nearest by meaning:")
	}
	closing := closingLine(tx, hits[0], q, where)
	if leftOut != nil {
		closing = text.Line("%s\n%s", closing, leftOutLine(tx, *leftOut, in.All))
	}

	budget := tokensPerHit*max(len(hits), defaultHits) - text.Tokens(tx.out.String()+string(closing)+lessClose)
	heads := hitHeads(tx, hits, in.All, &budget)
	firstWeak := slices.IndexFunc(hits, func(h hit) bool { return h.Weak })
	for i, h := range hits {
		if sure && i == firstWeak {
			tx.out.Say(lessClose)
		}
		tx.out.Say("%s", heads[i])
		room := mostDetail
		if !sure {
			// The right one may be any of them, so they share alike.
			room = min(max(budget/(len(hits)-i)-detailIndent, leastDetail), mostDetail)
		}
		for _, detail := range hitDetails(h, sure) {
			if budget > leastDetail {
				detail = text.ClipTokens(detail, min(budget-detailIndent, room))
				tx.out.Say("  %s", detail)
				budget -= text.Tokens(detail) + detailIndent
			}
		}
		if in.Explain {
			tx.out.Say("  %s", tx.out.Paint(text.Dim, "why: "+h.Why))
		}
	}
	if closing != "" {
		tx.out.Say("%s", closing)
	}
}

// closingLine says what else to try, if the best hit may not be what was wanted.
func closingLine(tx *Tx, best hit, q question, where string) text.Safe {
	ranked := best.Score > 0 // and not cited by its id, or merely recent
	switch {
	case best.Weak:
		return text.Line("Other words may find more in %s.", where)
	case ranked && !q.hasSubject() && !q.narrowed():
		return text.Line("For where things stand, call %s alone.", tx.out.Call("recall"))
	case ranked && best.Match.Passage < wholeMatch:
		return "These match in part. Other words may find more."
	}
	return ""
}

func leftOutLine(tx *Tx, h hit, withSession bool) text.Safe {
	return text.Line(
		"Outside that limit: %s %s",
		hitLead(tx, h, withSession),
		text.ClipTokens(h.task.Title, leastDetail),
	)
}

// hitHeads gives the first line of each hit, and takes their cost from the budget.
func hitHeads(tx *Tx, hits []hit, withSession bool, budget *int) []text.Safe {
	heads := make([]text.Safe, len(hits))
	for i, h := range hits {
		lead := hitLead(tx, h, withSession)
		share := *budget/(len(hits)-i) - text.Tokens(string(lead)) - leastDetail
		title := text.ClipTokens(h.task.Title, max(leastTitle, share))
		heads[i] = text.Line("%s %s", lead, tx.out.Paint(text.Bold, title))
		*budget -= text.Tokens(text.Printable(string(heads[i]))) + 1
	}
	return heads
}

func hitLead(tx *Tx, h hit, withSession bool) text.Safe {
	prefix := ""
	if withSession {
		prefix = h.board.place.session + "/"
	}
	if h.fact != nil {
		return text.Line("%s%s", prefix, examine(h.board, *h.fact).lead())
	}
	id := prefix + h.task.ID
	about := h.task.Status + ", " + age(tx, h.task.UpdatedAt)
	return text.Line("%s (%s)", tx.out.Paint(text.Dim, id), about)
}

// hitDetails gives the passage that matched and, of open work, the last note. Of a hit that is merely nearest it
// gives only what helps to judge it, and nothing if there are sound ones.
func hitDetails(h hit, sure bool) []string {
	switch {
	case h.Weak && sure:
		return nil
	case h.Weak && h.Passage != "":
		return []string{passageDetail(h)}
	case h.Weak && h.task.Description != "":
		return []string{"about: " + text.Excerpt(h.task.Description, detailBytes)}
	}
	last := latestDetail(h.task)
	// An overtaken passage is answered by its correction, which may be the last note.
	said := strings.Trim(cmp.Or(correctionOf(h).Text, h.Passage), "… ")
	var details []string
	if !strings.Contains(last, said) {
		details = append(details, passageDetail(h))
	}
	if last != "" {
		details = append(details, last)
	}
	return details
}

// latestDetail is the last note on open work, or why it was dropped.
func latestDetail(t *store.Task) string {
	notes := flow.CurrentNotes(t)
	switch {
	case t.Status == store.Dropped:
		return text.Labelled("dropped: ", text.Excerpt(flow.WhyDropped(t), detailBytes))
	case t.Status == store.Done || len(notes) == 0:
		return ""
	}
	last := notes[len(notes)-1]
	return "last note: " + signed(last.Note, text.Excerpt(aroundNextStep(last.Text, detailBytes), detailBytes))
}

// signed puts an agent's name before its words, so that they cannot pass for the director's.
func signed(note store.Note, said string) string {
	if flow.Signature(note) == "" {
		return said
	}
	return "[" + flow.Signature(note) + "] " + said
}

// correctionOf gives the note that stands in place of a hit's passage, or a blank one if that was not overtaken.
func correctionOf(h hit) flow.Note {
	if h.Note < 1 || h.Note > len(h.task.Notes) {
		return flow.Note{}
	}
	notes := flow.Notes(h.task)
	if matched := notes[h.Note-1]; matched.OvertakenBy > 0 {
		return flow.Correction(notes, matched)
	}
	return flow.Note{}
}

// passageDetail shows what matched, or its correction, and says if there are later notes that may have overtaken it.
func passageDetail(h hit) string {
	label := "match"
	said := h.Passage
	number := h.Note // of a description it is zero, and every note is later
	if correction := correctionOf(h); correction.Number > 0 {
		label = "corrected"
		said = signed(correction.Note, text.Excerpt(correction.Text, detailBytes))
		number = correction.Number
	} else if number >= 1 && number <= len(h.task.Notes) {
		said = signed(store.ParseNote(h.task.Notes[number-1]), said)
	}
	later := slice.Filter(flow.CurrentNotes(h.task), func(note flow.Note) bool { return note.Number > number })
	if len(later) > 0 {
		label += text.Aside(text.Count(len(later), "later note"))
	}
	return label + ": " + said
}
