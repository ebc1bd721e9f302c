package board

import (
	"slices"

	"kanban/recall"
	"kanban/store"
)

const defaultHits = 5

type recallInput struct {
	Context string      `json:"context" help:"what you are about to work on; leave it out to hear where things stand"`
	Also    store.Lines `json:"also" help:"the same in other words, up to 5 phrasings"`
	Status  store.Words `json:"status" help:"only these statuses; open is any that is not finished"`
	Tag     string      `json:"tag" help:"only tasks with this tag, or with all of several" commas:"yes"`
	Since   string      `json:"since" help:"only tasks changed since a time, such as 12h, yesterday or a date"`
	Limit   int         `json:"limit" help:"at most this many hits (default 5)"`
	All     bool        `json:"all" help:"search every board"`
	Explain bool        `json:"explain" help:"say why each hit ranks where it does"`
}

// recallResult has the sound hits in Tasks, Decisions and Facts, and the rest in Closest and ClosestFacts.
type recallResult struct {
	Session      string       `json:"session"`
	Tasks        []listedTask `json:"tasks"`
	Closest      []listedTask `json:"closest"`
	Decisions    []shownFact  `json:"decisions,omitempty"`
	Facts        []shownFact  `json:"facts,omitempty"`
	ClosestFacts []shownFact  `json:"closestFacts,omitempty"`
	// Brief has the parts of the brief that were found.
	Brief []string `json:"brief,omitempty"`
	// Why has a line for each of Tasks and then of Closest.
	Why []string `json:"why,omitempty"`
}

func recallTasks(tx *Tx, in *recallInput) (*recallResult, error) {
	if in.Limit < 0 {
		return nil, invalid("limit cannot be below zero.")
	}
	if len(in.Also) > recall.MaxPhrasings {
		return nil, invalid("also takes at most %d phrasings. Keep the ones that differ most.", recall.MaxPhrasings)
	}
	boards, err := tx.boards(in.All)
	if err != nil {
		return nil, err
	}
	tx.out.namesSession = true
	if dated, ok := readDatedQuestion(tx, in.Context); ok {
		return recallByDate(tx, boards, dated, in)
	}
	result := &recallResult{Session: tx.place.session}
	q, err := readQuestion(in, tx.now)
	if err != nil {
		return nil, err
	}
	if !in.All && len(q.also) == 0 {
		if recallFactByID(tx, in.Context, result) {
			return result, nil
		}
		if answered, err := recallPaths(tx, in, q, result); answered || err != nil {
			return result, err
		}
	}
	hits, err := rank(tx, boards, q, in)
	if err != nil {
		return nil, err
	}
	if len(hits) == 0 && !q.hasSubject() && !q.narrowed() {
		for _, b := range boards {
			for _, t := range sayBriefing(b) {
				result.Tasks = append(result.Tasks, listed(b, t, in.All))
			}
		}
		return result, nil
	}
	for _, h := range hits {
		result.add(h, in)
	}
	leftOut, err := bestLeftOut(tx, boards, q, hits, in.All)
	if err != nil {
		return nil, err
	}
	sayHits(tx, hits, leftOut, q, in)
	return result, nil
}

// bestLeftOut gives the sound hit that a question's limits hide, if they leave no other. Without it, "nothing is
// open on this" would read as "this was never done".
func bestLeftOut(tx *Tx, boards []*Tx, q question, hits []hit, all bool) (*hit, error) {
	if !q.narrowed() || !q.hasSubject() || slices.ContainsFunc(hits, hit.sound) {
		return nil, nil
	}
	wider, err := rank(tx, boards, q.widened(), &recallInput{Limit: 1, All: all})
	if err != nil || len(wider) == 0 {
		return nil, err
	}
	best := wider[0]
	shown := slices.ContainsFunc(hits, func(h hit) bool { return h.task.ID == best.task.ID })
	if shown || best.Weak {
		return nil, nil
	}
	return &best, nil
}

func (r *recallResult) add(h hit, in *recallInput) {
	switch {
	case h.fact != nil && h.fact.inBrief:
		r.Brief = append(r.Brief, h.fact.Text)
	case h.fact != nil && h.Weak:
		r.ClosestFacts = append(r.ClosestFacts, examine(h.board, *h.fact))
	case h.fact != nil:
		r.addFact(examine(h.board, *h.fact))
	case h.Weak:
		r.Closest = append(r.Closest, listed(h.board, h.task, in.All))
	default:
		r.Tasks = append(r.Tasks, listed(h.board, h.task, in.All))
	}
	if in.Explain && h.fact == nil {
		r.Why = append(r.Why, h.Why)
	}
}

func (r *recallResult) addFact(f shownFact) {
	if f.Decision {
		r.Decisions = append(r.Decisions, f)
	} else {
		r.Facts = append(r.Facts, f)
	}
}
