package board

import (
	"reflect"
	"strings"
	"unicode/utf8"

	"kanban/board/checkout"
	"kanban/store"
)

// factChange is a fact before and after a write. Before is blank for a new one, and after is nil for one that is gone.
type factChange struct {
	before fact
	after  *fact
}

func factChanges(d *store.Draft) []factChange {
	earlier := map[string]fact{}
	for _, f := range factsOf(d.Base.Board) {
		earlier[f.ID] = f
	}
	var changes []factChange
	for _, f := range factsOf(d.Board) {
		before, known := earlier[f.ID]
		delete(earlier, f.ID)
		if !known {
			before = fact{Fact: &store.Fact{}}
		}
		// Reflection is quick, but tells an empty list from none.
		if !reflect.DeepEqual(before, f) && !sameJSON(before, f) {
			changes = append(changes, factChange{before: before, after: &f})
		}
	}
	for _, gone := range earlier {
		changes = append(changes, factChange{before: gone})
	}
	return changes
}

// checkFacts holds what a write has changed in facts to what makes sense, however it was changed.
func checkFacts(tx *Tx) error {
	for _, c := range factChanges(tx.draft) {
		if c.after == nil {
			continue
		}
		f := c.after
		reworded := f.Text != c.before.Text || c.before.ID == ""
		switch {
		case reworded && strings.TrimSpace(f.Text) == "":
			return invalid("A %s needs a text.", f.noun())
		case reworded && !f.Decision && utf8.RuneCountInString(f.Text) > store.MaxFact && !tx.op.Is(Redacts):
			return invalid("A fact is over the limit of 2,000 characters. Keep the gist, and name the file or task " +
				"that has the rest.")
		}
		for _, i := range newAmong(f.Paths, c.before.Paths) {
			if err := checkout.CheckGlobs(f.Paths[i]); err != nil {
				return err
			}
		}
		if f.Epic != "" && f.Epic != c.before.Epic && f.Question == "" {
			var err error
			if f.Epic, err = tx.resolve(f.Epic); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkAgentsMemory keeps the brief, the decisions and the pins the director's, and signs what an agent wrote.
func checkAgentsMemory(tx *Tx) error {
	was, is := tx.draft.Base.Board, tx.draft.Board
	if was.Brief != is.Brief || !sameJSON(was.Sections, is.Sections) {
		const message = "Only the director may change the brief. To keep what you have learnt, use %s."
		return forbidden(message, tx.out.Call("remember"))
	}
	undoing := tx.effects.undoes != ""
	for _, c := range factChanges(tx.draft) {
		switch {
		case c.before.Decision || c.after != nil && c.after.Decision:
			return askDirector(tx, "make or change a decision")
		case c.before.Pinned:
			return askDirector(tx, "change a pinned fact")
		case c.after != nil && c.after.Pinned:
			return askDirector(tx, "pin a fact")
		case undoing:
		case c.after == nil:
			return forbidden("An agent cannot remove a fact. Retire it with %s.", tx.out.Call("forget"))
		case c.after.wording() != c.before.wording() || c.after.By != c.before.By:
			c.after.By = tx.caller.who
		}
	}
	return nil
}
