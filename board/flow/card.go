package flow

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/text"
	"kanban/store"
)

// Card is what a listing shows of a task: a few fields, and what follows from the rest of the board.
type Card struct {
	Session   string      `json:"session,omitempty"`
	ID        string      `json:"id"`
	Title     string      `json:"title"`
	Status    string      `json:"status"`
	Dropped   string      `json:"dropped,omitempty"` // why
	Tags      store.Words `json:"tags,omitempty"`
	Priority  string      `json:"priority,omitempty"` // left out for medium
	Type      string      `json:"type,omitempty"`
	Points    float64     `json:"points,omitzero"`
	Parent    string      `json:"parent,omitempty"`
	Sprint    string      `json:"sprint,omitempty"`
	Assignee  string      `json:"assignee,omitempty"`
	Human     bool        `json:"human,omitzero"`
	Holder    string      `json:"holder,omitempty"`
	Claim     string      `json:"claim,omitempty"` // its kind
	Stale     bool        `json:"stale,omitzero"`
	CreatedBy string      `json:"createdBy"` // an agent, a client, or manual
	Due       string      `json:"due,omitempty"`
	DueSoon   bool        `json:"dueSoon,omitzero"`
	Overdue   bool        `json:"overdue,omitzero"`
	Deferred  string      `json:"deferred,omitempty"`
	Met       int         `json:"met,omitzero"`
	Criteria  int         `json:"criteria,omitzero"`
	DependsOn store.Words `json:"dependsOn,omitempty"`
	WaitsOn   []string    `json:"waitsOn,omitempty"`
	// Shelved is the id of the epic in backlog or blocked with which it waits.
	Shelved string `json:"shelved,omitempty"`
	// Unprepared tasks wait on a prerequisite.
	Unprepared bool   `json:"unprepared,omitzero"`
	Rework     bool   `json:"rework,omitzero"`
	Question   bool   `json:"question,omitzero"`
	Ready      bool   `json:"ready,omitzero"`
	Next       bool   `json:"next,omitzero"`
	Notes      int    `json:"notes,omitzero"`
	ClosedAt   string `json:"closedAt,omitempty"`
	UpdatedAt  string `json:"updatedAt,omitempty"`
}

// UnusualPriority is a task's priority, or "" if that is or counts as medium.
func UnusualPriority(t *store.Task) string {
	if store.Priorities[t.Rank()] == "medium" {
		return ""
	}
	return t.Priority
}

// reasonSize is how much of the reason for dropping a task a listing shows.
const reasonSize = 100

// WhyDropped says why a task was dropped, as far as anyone said. It is empty for other work.
func WhyDropped(t *store.Task) string {
	if t.Status != store.Dropped {
		return ""
	}
	return text.JoinNonEmpty(": ", text.Labelled("duplicate of ", t.DuplicateOf), t.DropReason)
}

// Card sums a task up.
func (b *Board) Card(t *store.Task) Card {
	card := Card{
		ID:         t.ID,
		Title:      t.Title,
		Status:     t.Status,
		Dropped:    WhyDropped(t),
		Tags:       t.Tags,
		Priority:   UnusualPriority(t),
		Type:       t.Type,
		Points:     t.Points,
		Parent:     t.Parent,
		Sprint:     t.Sprint,
		Assignee:   t.Assignee,
		Human:      b.ForHuman(t),
		Stale:      b.Abandoned(t),
		CreatedBy:  cmp.Or(t.CreatedBy, t.Source),
		Due:        Day(t.Due),
		DueSoon:    b.DueSoon(t),
		Overdue:    b.Overdue(t),
		Deferred:   b.DeferredTo(t),
		DependsOn:  t.DependsOn,
		WaitsOn:    b.WaitsOn(t),
		Unprepared: b.Unprepared(t),
		Rework:     IsRework(t),
		Question:   slices.ContainsFunc(t.Questions, IsOpen),
		Ready:      b.Ready(t),
		Notes:      len(t.Notes),
		UpdatedAt:  t.UpdatedAt,
	}
	if IsClosed(t) {
		card.ClosedAt = ClosedAt(t)
	}
	if claim := Holder(t); claim != nil {
		card.Holder = claim.By
		card.Claim = claim.Kind
	}
	if epic := b.ShelvedWith(t); epic != nil {
		card.Shelved = epic.ID
	}
	for _, criterion := range t.Criteria {
		if criterion.Prerequisite {
			continue
		}
		card.Criteria++
		if criterion.Done {
			card.Met++
		}
	}
	return card
}

// StandsAlone is true of a task whose Marks follow from it alone: not from other tasks, the settings or the time.
func StandsAlone(t *store.Task) bool {
	return IsClosed(t) || !mayWait(t) && t.Due == "" && t.Claim == nil && t.Assignee == ""
}

// Marks says what sets an open task apart from a plain one, or why one was dropped.
func (b *Board) Marks(t *store.Task) string {
	if t.Status == store.Dropped {
		return text.Excerpt(WhyDropped(t), reasonSize)
	}
	if t.Status == store.Done {
		return ""
	}
	card := b.Card(t)
	// An unnamed agent that simply moved a task is of no interest to anyone.
	showHolder := card.Holder != "" && (card.Claim != store.Working || t.Claim.Client == "")
	holder := ""
	if showHolder {
		holder = t.Claim.Holder()
	}
	var marks []string
	for _, mark := range []struct {
		applies bool
		word    string
		value   string
	}{
		{card.Priority != "", "", card.Priority},
		{card.Human, "human", ""},
		{card.Assignee != "", "for ", card.Assignee},
		{showHolder, "@", holder},
		{card.Stale, "stale", ""},
		{card.Rework, "rework", ""},
		{card.Question, "question", ""},
		{card.WaitsOn != nil, "waits on ", strings.Join(card.WaitsOn, " ")},
		{card.Shelved != "", "shelved with ", card.Shelved},
		{card.Unprepared, "prerequisite", ""},
		{card.Overdue, "overdue ", card.Due},
		{card.DueSoon, "due ", card.Due},
		{card.Deferred != "", "deferred to ", card.Deferred},
	} {
		if mark.applies {
			marks = append(marks, mark.word+mark.value)
		}
	}
	return text.JoinNonEmpty(", ", marks...)
}
