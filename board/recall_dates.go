package board

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/period"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
)

// kindsAskedBy says which happenings a verb asks for. A verb that asks for all of them has no kinds.
func kindsAskedBy(verb string) (kinds []string, known bool) {
	switch verb {
	case "finish", "finished", "complete", "completed", "done", "ship", "shipped", "fix", "fixed", "deliver",
		"delivered", "accomplish", "accomplished", "resolve", "resolved":
		return []string{finishedKind}, true
	case "close", "closed":
		return []string{finishedKind, droppedKind}, true
	case "drop", "dropped", "cancel", "cancelled", "canceled", "abandon", "abandoned":
		return []string{droppedKind}, true
	case "submit", "submitted":
		return []string{submittedKind}, true
	case "ask", "asked":
		return []string{askedKind}, true
	case "start", "started", "begin", "began":
		return []string{startedKind}, true
	case "add", "added", "create", "created", "opened", "filed":
		return []string{addedKind}, true
	case "learn", "learnt", "learned", "decide", "decided":
		return []string{learntKind}, true
	case "happen", "happened", "do", "doing", "work", "worked", "working", "change", "changed", "miss", "missed", "new":
		return nil, true
	}
	return nil, false
}

func readDatedQuestion(tx *Tx, query string) (period.Question, bool) {
	isVerb := func(word string) bool {
		_, known := kindsAskedBy(word)
		return known
	}
	if q, dated := period.ReadQuestion(query, tx.now, isVerb); dated {
		return q, true
	}
	verb, sinceAway := period.ReadUndated(query, isVerb)
	if verb != "" && sinceAway || verb == "miss" || verb == "missed" {
		return period.Question{Verb: verb, Span: period.Span{From: openBookmark(tx).since()}}, true
	}
	// With no time, the briefing or a status answers the other verbs.
	kinds, _ := kindsAskedBy(verb)
	forAllTime := slices.Equal(kinds, []string{droppedKind}) || slices.Equal(kinds, []string{learntKind})
	return period.Question{Verb: verb}, forAllTime
}

// recallByDate answers a question such as "what did we finish yesterday?" from the dates, newest first.
func recallByDate(tx *Tx, boards []*Tx, q period.Question, in *recallInput) (*recallResult, error) {
	var all []happening
	for _, b := range boards {
		all = append(all, happenings(b, q.Span)...)
	}
	kinds, _ := kindsAskedBy(q.Verb)
	if kinds != nil {
		all = slice.Filter(all, func(h happening) bool { return slices.Contains(kinds, h.Kind) })
	}
	all, err := keepAsked(tx, boards, headlines(all), q.Subject, in)
	if err != nil {
		return nil, err
	}

	result := &recallResult{Session: tx.place.session}
	shown := sayDated(tx, all, q, in)
	for _, h := range shown {
		switch {
		case h.task != nil:
			result.Tasks = append(result.Tasks, listed(h.board, h.task, in.All))
		case h.fact != nil && h.fact.Decision:
			result.Decisions = append(result.Decisions, examine(h.board, *h.fact))
		case h.fact != nil:
			result.Facts = append(result.Facts, examine(h.board, *h.fact))
		}
	}
	return result, nil
}

// sayDated gives as many items their line as the budget allows and then, while it lasts, their words.
func sayDated(tx *Tx, all []happening, q period.Question, in *recallInput) []happening {
	const (
		mostTitle  = 20
		leastText  = 12
		mostText   = 45
		perLine    = 2
		lastLine   = 40
		mostTopic  = 15
		mostListed = 8
	)
	kinds, _ := kindsAskedBy(q.Verb)
	what := cmp.Or(strings.Join(kinds, " or "), "happened")
	where := tx.place.session
	if in.All {
		where = "all boards"
	}
	topic := text.Labelled("about ", text.ClipTokens(q.Subject, mostTopic))
	scope := text.JoinNonEmpty(" ", topic, "in "+where, q.Span.String())
	if len(all) == 0 {
		tx.out.Say("Nothing %s %s.", what, scope)
		return nil
	}
	tx.out.Say("What %s %s:", cmp.Or(text.Labelled("was ", strings.Join(kinds, " or ")), what), scope)

	budget := tokensPerHit*max(in.Limit, defaultHits) - text.Tokens(tx.out.String()) - lastLine
	var heads []text.Safe
	for _, h := range slice.First(all, cmp.Or(in.Limit, mostListed)) {
		head := text.Line("%s %s", h.lead(tx, in.All), text.ClipTokens(h.Title, mostTitle))
		if h.fact != nil {
			head += text.Line("%s", text.Aside(examine(h.board, *h.fact).warning()))
		}
		if len(kinds) != 1 {
			head = text.Line("%s %s", h.Kind, head)
		}
		cost := text.Tokens(text.Printable(string(head))) + perLine
		if cost > budget && heads != nil {
			break
		}
		budget -= cost
		heads = append(heads, head)
	}
	for i, head := range heads {
		tx.out.Say("%s", head)
		if said := all[i].Text; said != "" && budget > leastText {
			said = text.ClipTokens(text.OneLine(said), min(budget-perLine, mostText))
			budget -= text.Tokens(said) + perLine
			tx.out.Say("  %s", said)
		}
	}
	if more := len(all) - len(heads); more > 0 {
		tx.out.Say("… %d more: %s", more, digestCall(tx, q.Span, in.All))
	}
	if tx.out.JSON && in.Limit == 0 {
		return all
	}
	return all[:len(heads)]
}

func digestCall(tx *Tx, span period.Span, all bool) string {
	var arguments []string
	since, until := span.Ends()
	if since != "" {
		arguments = append(arguments, tx.out.Argument("since", since))
	}
	if until != "" {
		arguments = append(arguments, tx.out.Argument("until", until))
	}
	if all {
		arguments = append(arguments, tx.out.Argument("all", ""))
	}
	return tx.out.Call("digest", arguments...)
}

// keepAsked keeps what bears on a question's subject, and passes the call's other arguments.
func keepAsked(tx *Tx, boards []*Tx, all []happening, subject string, in *recallInput) ([]happening, error) {
	q := question{statuses: in.Status, tag: in.Tag}
	if recall.MayHaveSubject(subject) {
		q.subject = subject
	}
	if len(all) == 0 || q.subject == "" && !q.narrowed() {
		return all, nil
	}
	q.only = map[string]bool{}
	for _, h := range all {
		q.only[h.ID] = true
	}
	hits, err := rank(tx, boards, q, &recallInput{Limit: len(all), All: in.All})
	matched := map[string]bool{}
	for _, h := range hits {
		matched[h.board.place.session+"/"+h.task.ID] = h.sound()
	}
	return slice.Filter(all, func(h happening) bool { return matched[h.subject()] }), err
}
