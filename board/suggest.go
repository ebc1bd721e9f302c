package board

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"kanban/board/flow"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

const mostSuggestions = 8

type suggestInput struct {
	Text string `json:"text" need:"yes" help:"an id, or as much of a title or tag as has been typed"`
}

// fit is how well a task matches what was typed. The best sorts first.
type fit int

const (
	fitsID fit = iota
	fitsWholeWords
	fitsBegunWords
	fitsInsideWords
	fitsNothing
)

type suggestion struct {
	Session string `json:"session"`
	ID      string `json:"id"`
	Title   string `json:"title"`
	Status  string `json:"status"`
	// Exact is set if its id was typed, and Partial if some word was typed only in part.
	Exact   bool `json:"exact,omitzero"`
	Partial bool `json:"partial,omitzero"`

	fit  fit
	task *store.Task
}

type suggestResult struct {
	Tasks []suggestion `json:"tasks"`
}

// suggest covers what recall, which wants whole words, cannot: a search that is still being typed.
func suggest(tx *Tx, in *suggestInput) (*suggestResult, error) {
	boards, err := tx.boards(true)
	if err != nil {
		return nil, err
	}
	typed := foldedWords(in.Text)
	var found []suggestion
	for _, b := range boards {
		named := b.match(in.Text)
		for _, t := range b.draft.Tasks() {
			s := suggestion{Session: b.place.session, ID: t.ID, Title: t.Title, Status: t.Status, task: t}
			s.Exact = slices.Contains(named, t)
			if !s.Exact {
				s.fit = fitOf(t, typed)
			}
			s.Partial = s.fit > fitsWholeWords
			if s.fit != fitsNothing {
				found = append(found, s)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b suggestion) int {
		return cmp.Or(
			cmp.Compare(a.fit, b.fit),
			trueFirst(a.Session == tx.place.session, b.Session == tx.place.session),
			trueFirst(!flow.IsClosed(a.task), !flow.IsClosed(b.task)),
			cmp.Compare(b.task.UpdatedAt, a.task.UpdatedAt),
		)
	})
	found = found[:min(len(found), mostSuggestions)]
	for _, s := range found {
		tx.out.Say("%s/%s %s", s.Session, s.ID, text.Clip(s.Title, 100))
	}
	if len(found) == 0 {
		tx.out.Say("No id, title or tag fits.")
	}
	return &suggestResult{Tasks: found}, nil
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func foldedWords(typed string) []string {
	separates := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	return strings.FieldsFunc(recall.Fold(typed), separates)
}

// fitOf is that of the typed word which fits a task's id, title and tags worst.
func fitOf(t *store.Task, typed []string) fit {
	if len(typed) == 0 {
		return fitsNothing
	}
	folded := recall.Fold(t.ID + " " + t.Title + " " + strings.Join(t.Tags, " "))
	if slices.ContainsFunc(typed, func(word string) bool { return !strings.Contains(folded, word) }) {
		return fitsNothing
	}
	words := foldedWords(folded)
	worst := fitsWholeWords
	for _, word := range typed {
		switch {
		case slices.Contains(words, word):
		case slices.ContainsFunc(words, func(other string) bool { return strings.HasPrefix(other, word) }):
			worst = max(worst, fitsBegunWords)
		default:
			worst = fitsInsideWords
		}
	}
	return worst
}
