package board

import (
	"cmp"
	"fmt"
	"kanban/board/argument"
	"maps"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/text"
	"kanban/store"
)

type nextInput struct {
	ID     string `json:"id" help:"a task to take instead of the next"`
	Tag    string `json:"tag" help:"only a task with this tag" commas:"yes"`
	Sprint string `json:"sprint" help:"only a task of this sprint, or of the active one"`
	All    bool   `json:"all" help:"from any board"`
	Force  bool   `json:"force" help:"take it from an agent that is still at work (director)"`
}

func (in *nextInput) taskID() string {
	return in.ID
}

func next(tx *Tx, in *nextInput) (*store.Task, error) {
	switch {
	case in.Force && tx.caller.Agent:
		return nil, errForce()
	case in.All && in.ID != "":
		return claimByIDAnywhere(tx, in)
	case in.All:
		return claimNextAnywhere(tx, in)
	case !tx.home.Exists(tx.place.session): // asking for work makes no session
		return nil, notFound("Nothing is ready: board %s has no tasks. Add one first.", tx.place.session)
	}
	return claimNext(tx, in)
}

func claimByIDAnywhere(tx *Tx, in *nextInput) (*store.Task, error) {
	boards, _ := tx.boards(true)
	boards = slices.DeleteFunc(boards, func(b *Tx) bool { return len(b.match(in.ID)) == 0 })
	switch len(boards) {
	case 0:
		return nil, notFound("No board has a task %.80s. Find its id with %s.", in.ID, tx.out.Call("recall"))
	case 1:
		return claimIn(tx, boards[0], in)
	}
	return nil, invalid("Several boards have a task %.80s. Name it as session/id.", in.ID)
}

func claimNextAnywhere(tx *Tx, in *nextInput) (*store.Task, error) {
	boards, _ := tx.boards(true)
	var offers []choice
	passed := passedOver{}
	for _, b := range boards {
		if offer, err := pick(b, in, passed); err == nil && offer.task != nil {
			offers = append(offers, offer)
		}
	}
	slices.SortStableFunc(offers, func(a, b choice) int {
		return cmp.Or(a.compare(b), cmp.Compare(a.task.CreatedAt, b.task.CreatedAt))
	})
	for _, offer := range offers {
		// Another agent may have been quicker, so each choice is made again under its session's lock.
		t, err := claimIn(tx, offer.board, in)
		if err == nil || store.AsError(err).Code != store.NotFound {
			return t, err
		}
	}
	return nil, passed.err()
}

// claimIn claims a task in one of several sessions, which the reply then names.
func claimIn(tx, board *Tx, in *nextInput) (*store.Task, error) {
	t, err := claimNext(board, in)
	if err == nil {
		tx.place = board.place
		tx.out.namesSession = false
	}
	return t, err
}

// claimNext takes a task, and hands it over.
func claimNext(tx *Tx, in *nextInput) (*store.Task, error) {
	askHead(tx) // which saves the write a second run
	t, err := claimAmongTeam(tx, in)
	if err != nil {
		return nil, err
	}
	id := tx.out.Positional("id", text.OneLine(tx.place.session+"/"+t.ID))
	tx.out.rest = tx.out.Call("show", id, tx.out.Argument("full", "true"), tx.out.Argument("page", "2"))
	sayAssignment(tx, t)
	return t, nil
}

// chooseAndTake does both in one locked step.
func chooseAndTake(tx *Tx, in *nextInput) (*store.Task, error) {
	var t *store.Task
	err := tx.write(func() error {
		chosen, err := choose(tx, in)
		if err != nil {
			return err
		}
		t = tx.draft.Edit(chosen.ID)
		startClaim(tx, t)
		return nil
	})
	return t, err
}

func choose(tx *Tx, in *nextInput) (*store.Task, error) {
	if in.ID != "" {
		return claimable(tx, in)
	}
	passed := passedOver{}
	best, err := pick(tx, in, passed)
	if err == nil && best.task == nil {
		err = passed.err()
	}
	if best.task != nil && best.turn == heldTurn && tx.caller.unnamedAgent() {
		const message = "You have claimed this already. To take a second task, give its id; a subagent that wants its own gives an agent name."
		tx.out.Warn(message)
	}
	return best.task, err
}

// turn says how much a task is the caller's own. Earlier turns go first, whatever the priority.
type turn int

const (
	answeredTurn turn = iota
	reworkTurn
	heldTurn
	freshTurn
)

// choice is a task that could be handed out.
type choice struct {
	board *Tx
	task  *store.Task
	turn  turn
	// distance is 0 for a task of the package that the caller works in, and otherwise 1.
	distance int
	rank     int
}

func (c choice) compare(other choice) int {
	return cmp.Or(int(c.turn-other.turn), c.distance-other.distance, c.rank-other.rank)
}

// passedOver counts the tasks that were not handed out, by the reason.
type passedOver map[string]int

func (p passedOver) err() error {
	if len(p) == 0 {
		return notFound("Nothing is ready: no open task matches.")
	}
	var reasons []string
	for _, why := range slices.Sorted(maps.Keys(p)) {
		reasons = append(reasons, fmt.Sprint(p[why], " ", why))
	}
	return notFound("Nothing is ready: %s.", strings.Join(reasons, ", "))
}

// pick chooses the caller's next task. If there is none, passed says why.
func pick(tx *Tx, in *nextInput, passed passedOver) (choice, error) {
	filter := &Filter{Tag: in.Tag}
	if in.Sprint != "" {
		filter.Fields = argument.FieldValues{"sprint": {in.Sprint}}
	}
	wanted, err := filter.test(tx)
	if err != nil {
		return choice{}, err
	}
	limit := tx.draft.Rules.WIPLimit
	full := limit > 0 && flow.InProgress(tx.draft) >= limit
	statuses := tx.draft.Values(flow.WorkFacet())
	ranks := tx.draft.Values(flow.RankFacet())
	held := tx.draft.Values(flow.HeldFacet())
	isNear := nearCaller(tx)
	var best choice
	for place := range tx.draft.Len() {
		status := statuses.At(place)
		if status == "" || flow.Closes(status) {
			continue
		}
		candidate := choice{board: tx, turn: freshTurn, distance: 1, rank: flow.RankAt(ranks, place)}
		if isNear(place) {
			candidate.distance = 0
		}
		// Once there is a choice, the reasons no longer matter, and nothing that cannot beat it need be decoded.
		mayBeHad := status == store.Todo
		if held.Has(place) {
			candidate.turn = turnOf(tx, tx.draft.At(place))
			mayBeHad = true
		}
		if best.task != nil && (!mayBeHad || best.compare(candidate) <= 0) {
			continue
		}
		candidate.task = tx.draft.At(place)
		if !wanted(candidate.task) {
			continue
		}
		why := whyNotNow(tx, candidate)
		if why == "" && full && candidate.turn == freshTurn {
			why = fmt.Sprintf("held back by the limit of %d in progress", limit)
		}
		if why == "" {
			best = candidate
		} else {
			passed[why]++
		}
	}
	return best, nil
}

func turnOf(tx *Tx, t *store.Task) turn {
	claim := flow.Holder(t)
	switch {
	case plainlyHolds(tx, t):
		return heldTurn
	case claim == nil || !tx.caller.holds(claim):
		return freshTurn
	case claim.Kind == store.Answered:
		return answeredTurn
	case claim.Kind == store.Rework:
		return reworkTurn
	}
	return freshTurn
}

// whyNotNow says why a task is not handed to the caller unasked, or is empty.
func whyNotNow(tx *Tx, c choice) string {
	switch t := c.task; {
	case c.turn == heldTurn:
		return ""
	case t.Status == store.Todo:
		return obstacle(tx, t)
	case tx.flow.Abandoned(t):
		return "with a stale claim (take it by id)"
	case t.Status == store.Blocked:
		return "blocked"
	default:
		return "in " + strings.TrimPrefix(t.Status, "in-")
	}
}

// obstacle says why the caller cannot have a task, or is empty. The reason reads well after a count.
func obstacle(tx *Tx, t *store.Task) string {
	if why := tx.flow.Obstacle(t); why != "" {
		return why
	}
	if t.Assignee != "" && !tx.caller.answersTo(t.Assignee) {
		return "assigned to others"
	}
	if kept := tx.flow.KeptFor(t); kept != nil && !tx.caller.holds(kept) {
		return "kept for other agents"
	}
	return ""
}

// claimable finds the task that the caller asked for by id, if it may have it.
func claimable(tx *Tx, in *nextInput) (*store.Task, error) {
	t, err := tx.find(in.ID)
	if err != nil {
		return nil, err
	}
	claim := flow.Holder(t)
	claimedAlready := claim != nil && claim.Kind == store.Claimed && tx.caller.holds(claim)
	switch {
	case flow.IsEpic(t):
		return nil, invalid("%s is an epic, which is never handed out. Take one of its tasks.", t.ID)
	case flow.IsClosed(t) || t.Status == store.Review:
		return nil, conflict("%s is in %s. Move it to todo first if it needs more work.", t.ID, t.Status)
	case lockedBy(tx, t) != nil && !in.Force:
		return nil, errHeld(tx, t)
	case claimedAlready && tx.caller.anonymous() && !tx.flow.Stale(claim):
		return nil, conflict("%s", claimedByACopy(tx, t))
	case claimedAlready || !tx.caller.Agent:
		return t, nil
	}
	why := obstacle(tx, t)
	if why == "" {
		return t, nil
	}
	if !tx.flow.ForHuman(t) {
		why += text.Labelled(": ", strings.Join(tx.flow.WaitsOn(t), ", "))
	}
	return nil, conflict("%s is %s. Take another task.", t.ID, why)
}
