package board

import (
	"cmp"
	"maps"
	"slices"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

const defaultDoneCards = 50

type cardsInput struct {
	Filter
	All  bool `json:"all" help:"every board"`
	Done int  `json:"done" help:"how many of the newest done tasks to give (default 50)"`
}

// cardsResult has the cards of each column together, in the order that they are shown.
type cardsResult struct {
	Session string `json:"session"`
	// BoardID is the permanent id of its board, once it has one.
	BoardID  string       `json:"boardId,omitempty"`
	Director string       `json:"director,omitempty"`
	Columns  flow.Columns `json:"columns"`
	Cards    []flow.Card  `json:"cards"`
	Epics    []flow.Card  `json:"epics"`
	Inbox    int          `json:"inbox"`
	WIPLimit int          `json:"wipLimit,omitzero"`
	// Tags and Names are those of every task that passes the filter, also where its card is left out.
	Tags  []string `json:"tags"`
	Names []string `json:"names"`
}

func cards(tx *Tx, in *cardsInput) (*cardsResult, error) {
	found, err := search(tx, &in.Filter, in.All)
	if err != nil {
		return nil, err
	}
	cardOf := func(board *Tx, t *store.Task) flow.Card {
		card := board.flow.Card(t)
		if in.All {
			card.Session = board.place.session
		}
		return card
	}
	result := &cardsResult{Session: tx.place.session, BoardID: boardID(tx), Director: tx.config.Director}
	var work []*store.Task
	var rules store.Rules
	names := map[string]bool{}
	boardOf := map[*store.Task]*Tx{}
	nextUp := map[*store.Task]bool{}
	for _, m := range found {
		for _, t := range slice.Filter(m.tasks(), flow.IsWork) {
			work = append(work, t)
			boardOf[t] = m.board
			names[workerOn(m.board, t)] = true
		}
		for _, epic := range slice.Filter(m.board.draft.Tasks(), flow.IsEpic) {
			result.Epics = append(result.Epics, cardOf(m.board, epic))
		}
		if m.board == tx {
			rules = tx.draft.Rules
		}
		nextUp[m.board.flow.NextUp()] = true
		result.Inbox += len(inboxItems(m.board))
	}
	delete(names, "")
	result.Names = slices.Sorted(maps.Keys(names))
	result.Tags = tagsOf(work)
	if !in.All {
		result.WIPLimit = rules.WIPLimit
	}
	result.Columns = flow.EmptyColumns(tx.config, rules).With(work)
	result.Cards = make([]flow.Card, 0, len(work))
	for _, column := range result.Columns {
		limit := 0
		if flow.Closes(column.ID) {
			limit = cmp.Or(in.Done, defaultDoneCards)
		}
		for _, t := range column.Sorted(limit) {
			card := cardOf(boardOf[t], t)
			card.Status = column.ID
			card.Next = nextUp[t]
			result.Cards = append(result.Cards, card)
		}
	}
	tx.out.Say("%s; list shows them as text", text.Count(len(result.Cards), "card"))
	return result, nil
}

// workerOn is the name by which the filter assignee finds a task, or is empty.
func workerOn(tx *Tx, t *store.Task) string {
	if tx.flow.ForHuman(t) {
		return flow.Director
	}
	return cmp.Or(flow.HolderName(t), t.Assignee)
}

func tagsOf(tasks []*store.Task) []string {
	tags := map[string]bool{}
	for _, t := range tasks {
		for _, tag := range t.Tags {
			tags[tag] = true
		}
	}
	return slices.Sorted(maps.Keys(tags))
}
