package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// inboxItem is one thing that waits for the director.
type inboxItem struct {
	Kind    string `json:"kind"` // question, review, prerequisite, yours, overdue, stale, approval, stranded or untouched
	Session string `json:"session"`
	ID      string `json:"id"`
	Title   string `json:"title"`
	At      string `json:"at,omitempty"`
	Text    string `json:"text,omitempty"`
	// For is the person that it waits for, on a shared board. Without one it is for anyone.
	For string `json:"for,omitempty"`
	// Command deals with it, once the task's id stands for %s.
	Command string `json:"command"`

	Question *store.Question     `json:"question,omitzero"`
	Handoff  *store.Handoff      `json:"handoff,omitzero"`
	Criteria []numberedCriterion `json:"criteria,omitempty"`
	Work     *work               `json:"work,omitzero"`
}

type numberedCriterion struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

const reviewItem = "review"

// inboxItems lists what waits for the caller's person, or for anyone.
func inboxItems(tx *Tx) []inboxItem {
	return slices.DeleteFunc(everyonesItems(tx), func(item inboxItem) bool { return tx.caller.isTeammate(item.For) })
}

func everyonesItems(tx *Tx) []inboxItem {
	var items []inboxItem
	mayWait := func(t *store.Task) bool { return !flow.IsClosed(t) || slices.ContainsFunc(t.Questions, flow.IsOpen) }
	for _, t := range tx.draft.Having(store.Flag("open-or-asking", mayWait)) {
		waiting := questionItems(t)
		if !flow.IsClosed(t) {
			waiting = append(waiting, workItems(tx, t)...)
		}
		for _, item := range waiting {
			item.Session = tx.place.session
			item.For = addressee(tx, t, item)
			item.ID = t.ID
			item.Title = t.Title
			item.At = cmp.Or(item.At, t.CreatedAt)
			items = append(items, item)
		}
	}
	return items
}

func questionItems(t *store.Task) []inboxItem {
	var items []inboxItem
	open := slice.Filter(t.Questions, flow.IsOpen)
	for _, q := range open {
		item := inboxItem{Kind: "question", At: q.At, Question: &q, Text: questionText(q), Command: `answer %s "…"`}
		if len(open) > 1 {
			item.Command += " --question " + q.ID
		}
		items = append(items, item)
	}
	return items
}

func workItems(tx *Tx, t *store.Task) []inboxItem {
	var items []inboxItem
	if t.Status == store.Review {
		items = append(items, awaitedVerdict(t))
	}
	for _, c := range directorsToTick(t, true) {
		command := "check %s " + strconv.Itoa(c.Number)
		items = append(items, inboxItem{Kind: "prerequisite", Criteria: []numberedCriterion{c}, Command: command})
	}
	toDo := t.Status != store.Review && t.Status != store.Backlog
	switch {
	case tx.flow.Overdue(t):
		at := store.Stamp(store.ParseTime(t.Due))
		items = append(items, inboxItem{Kind: "overdue", At: at, Text: "Due " + t.Due, Command: "update %s --due DATE"})
	case toDo && tx.flow.ForHuman(t) && !tx.flow.PutOff(t):
		items = append(items, inboxItem{Kind: "yours", Command: "done %s"})
	case t.Status == store.Backlog && tx.draft.Rules.RequireApproval && t.Source != byHand:
		items = append(items, inboxItem{Kind: "approval", Command: "move %s todo"})
	}
	if dropped := tx.flow.Stranded(t); dropped != nil && flow.IsWork(t) {
		items = append(items, strandedItem(tx, t, dropped))
	}
	switch {
	case tx.flow.Abandoned(t):
		about := "Claimed by " + t.Claim.Holder() + ", who is gone or silent"
		items = append(items, inboxItem{Kind: "stale", At: t.Claim.At, Text: about, Command: "release %s"})
	case tx.flow.Untouched(t) && items == nil && flow.BlockingQuestion(t) == nil:
		about := "Left in " + t.Status + " " + age(tx, t.UpdatedAt) + ". Take it up again, or give it up."
		const command = `move %s todo, or kanban drop %s "…"`
		items = append(items, inboxItem{Kind: "untouched", At: t.UpdatedAt, Text: about, Command: command})
	}
	return items
}

// strandedItem offers to free a task from work that will never be finished, or to drop it too.
func strandedItem(tx *Tx, t, dropped *store.Task) inboxItem {
	relation := "Waits for"
	free := "update %s --remove-depends-on " + text.ShellWord(dropped.ID)
	switch {
	case slices.Contains(tx.flow.Epics(t), dropped):
		relation = "Part of"
		free = "update %s --clear parent"
	case !slices.Contains(t.DependsOn, dropped.ID): // it waits through an epic or a duplicate
		free = "move " + text.ShellWord(dropped.ID) + " todo"
	}
	name := dropped.ID + text.Aside(text.Excerpt(dropped.Title, 60))
	why := text.Labelled(": ", text.Excerpt(flow.WhyDropped(dropped), 200))
	return inboxItem{
		Kind:    "stranded",
		At:      flow.ClosedAt(dropped),
		Text:    relation + " " + name + ", which was dropped" + why,
		Command: free + `, or kanban drop %s "…"`,
	}
}

func awaitedVerdict(t *store.Task) inboxItem {
	item := inboxItem{
		Kind:     reviewItem,
		At:       t.UpdatedAt,
		Handoff:  flow.OpenHandoff(t),
		Criteria: directorsToTick(t, false),
		Command:  `accept %s, or kanban reject %s "…"`,
	}
	if h := item.Handoff; h != nil {
		item.At = cmp.Or(h.At, t.UpdatedAt)
		lines := slices.Concat([]string{text.Excerpt(h.Summary, 300)}, h.Violations, h.Warnings)
		item.Text = text.JoinNonEmpty("\n", lines...)
	}
	return item
}

// directorsToTick lists the director's open prerequisites, or else the director's open criteria.
func directorsToTick(t *store.Task, prerequisites bool) []numberedCriterion {
	var open []numberedCriterion
	for i, c := range t.Criteria {
		if flow.DirectorsOwn(c) && c.Prerequisite == prerequisites && !c.Done {
			open = append(open, numberedCriterion{Number: i + 1, Text: c.Text})
		}
	}
	return open
}

type inboxInput struct {
	All      bool `json:"all" help:"every board"`
	Everyone bool `json:"everyone" help:"on a shared board, what waits for teammates too"`
}

type inboxResult struct {
	Session string      `json:"session"`
	Items   []inboxItem `json:"items"`
}

func inbox(tx *Tx, in *inboxInput) (*inboxResult, error) {
	boards, err := tx.boards(in.All)
	if err != nil {
		return nil, err
	}
	list := inboxItems
	if in.Everyone {
		list = everyonesItems
	}
	var items []inboxItem
	for _, b := range boards {
		for _, item := range list(b) {
			if t := b.draft.Get(item.ID); t.Status != store.Todo && t.Status != store.Backlog {
				item.Work = workOf(b, t)
			}
			items = append(items, item)
		}
	}
	slices.SortStableFunc(items, func(a, b inboxItem) int { return cmp.Compare(a.At, b.At) })
	for i := range items {
		item := &items[i]
		id := item.ID
		if in.All || tx.place.why == namedInCall {
			id = item.Session + "/" + id
		}
		id = text.ShellWord(id)
		item.Command = "kanban " + strings.ReplaceAll(item.Command, "%s", id)
		sayInboxItem(tx, item, id)
	}
	if len(items) == 0 {
		tx.out.Say("Nothing waits for you.")
	}
	return &inboxResult{Session: tx.place.session, Items: items}, nil
}

func sayInboxItem(tx *Tx, item *inboxItem, id string) {
	paint := tx.out.Paint
	tx.out.Say("%s %s %s %s → %s",
		paint(text.Yellow, item.Kind),
		paint(text.Dim, id),
		text.Clip(item.Title, 100),
		paint(text.Dim, "("+when(tx, item.At)+text.Labelled(", for ", item.For)+")"),
		paint(text.Cyan, item.Command),
	)
	tx.out.Block("  ", item.Text)
	sayWhere(tx, item.Work, "  ", fewCommits)
	for _, c := range item.Criteria {
		command := ""
		if item.Kind == reviewItem {
			command = " → kanban check " + id + " " + strconv.Itoa(c.Number)
		}
		tx.out.Say("  %d. [ ] %s%s", c.Number, c.Text, paint(text.Cyan, command))
	}
}
