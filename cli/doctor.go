package cli

import (
	"cmp"
	"slices"

	"kanban/board"
	"kanban/board/text"
	"kanban/store"
)

func doctor(e *env) error {
	found := e.service.Doctor(e.isOn("fix"))
	for _, problem := range e.clientProblems() {
		found = append(found, board.Diagnosis{Broken: problem})
	}
	if err := e.showDiagnoses(found); err != nil {
		return err
	}
	if slices.ContainsFunc(found, func(d board.Diagnosis) bool { return d.Broken != "" }) {
		return errSaid
	}
	return nil
}

func (e *env) showDiagnoses(found []board.Diagnosis) error {
	if e.isOn("json") {
		return e.printJSON(store.Compact(map[string]any{"sessions": found}))
	}
	if len(found) == 0 {
		e.print("There are no boards in " + e.home.Dir + " yet, and nothing is wrong.")
	}
	for _, d := range found {
		e.print(cmp.Or(d.Session, "settings") + ": " + verdict(d))
		for _, remark := range d.Remarks {
			e.print("  " + remark)
		}
	}
	return nil
}

func verdict(d board.Diagnosis) string {
	size := text.Aside(text.Count(d.Tasks, "task"))
	switch {
	case d.Broken != "":
		return d.Broken
	case d.Repaired:
		return "repaired" + size
	}
	return "ok" + size
}
