package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

type showInput struct {
	One
	Full bool `json:"full" help:"add all that a claim brings: the brief, decisions and earlier handoffs"`
}

// shownTask is a task with where its work is.
type shownTask struct {
	*store.Task
	Work        *work        `json:"work,omitzero"`
	Corrections []correction `json:"corrections,omitempty"`
}

// correction has the number of an overtaken note, and that of the note which corrects it.
type correction struct {
	Note int `json:"note"`
	By   int `json:"by"`
}

func correctionsOf(t *store.Task) []correction {
	var corrections []correction
	for _, note := range flow.Notes(t) {
		if note.OvertakenBy > 0 {
			corrections = append(corrections, correction{Note: note.Number, By: note.OvertakenBy})
		}
	}
	return corrections
}

// showResult is a fact if the id was one's: recall gives both, and whoever wants more of a hit asks here.
type showResult = either[shownTask, shownFact]

func show(tx *Tx, in *showInput) (showResult, error) {
	t, err := tx.find(in.ID)
	if err == nil {
		return showResult{usual: showTask(tx, t, in.Full)}, nil
	}
	f, isFact := matchFact(tx.draft.Board, strings.TrimPrefix(in.ID, tx.place.session+"/"))
	if !isFact {
		return showResult{}, err
	}
	shown := examine(tx, f)
	sayFact(tx, shown)
	return showResult{other: &shown}, nil
}

func showTask(tx *Tx, t *store.Task, full bool) *shownTask {
	shown := &shownTask{Task: t, Work: workOf(tx, t)}
	switch {
	case tx.out.JSON:
		shown.Corrections = correctionsOf(t)
	case full:
		sayAssignment(tx, t)
	default:
		tx.out.Say("%s %s", tx.out.Paint(text.Dim, t.ID), tx.out.Paint(text.Bold, t.Title))
		tx.out.Say("%s", standing(tx, t))
		tx.out.Say("%s", tx.out.Paint(text.Dim, provenance(tx, t)))
		sayWork(tx, t)
		sayWhere(tx, shown.Work, "", manyCommits)
		sayRecord(tx, t)
		sayNotes(tx, flow.Notes(t))
	}
	noteRead(tx, t)
	return shown
}

// standing says where a task is, who is on it and what it waits for.
func standing(tx *Tx, t *store.Task) string {
	card := tx.flow.Card(t)
	holder := ""
	if card.Holder != "" {
		holder = "on it: " + t.Claim.Holder()
	}
	if card.Stale {
		holder += " (stale)"
	}
	deferredWithEpic := ""
	if card.Deferred != t.Defer {
		deferredWithEpic = text.Labelled("deferred with its epic to ", card.Deferred)
	}
	return text.JoinNonEmpty(", ",
		t.Status,
		tagText(t),
		holder,
		particulars(tx, t),
		text.Labelled("waits on ", strings.Join(card.WaitsOn, " ")),
		text.Labelled("shelved with ", card.Shelved),
		deferredWithEpic,
		text.Labelled("imported as ", t.ExternalID),
	)
}

func provenance(tx *Tx, t *store.Task) string {
	author := cmp.Or(t.CreatedBy, t.Source)
	if author == byHand {
		author = "hand"
	}
	parts := []string{text.JoinNonEmpty(" ", "Created", when(tx, t.CreatedAt), text.Labelled("by ", author))}
	if t.UpdatedAt != t.CreatedAt {
		parts = append(parts, text.Labelled("updated ", when(tx, t.UpdatedAt)))
	}
	return text.JoinNonEmpty(", ", parts...)
}

// particulars lists the fields that plain tasks lack.
func particulars(tx *Tx, t *store.Task) string {
	var phrases []string
	for _, f := range field.All() {
		if f.Shown == "" {
			continue
		}
		if value := shownValue(tx, f, t); value != "" {
			phrases = append(phrases, strings.Replace(f.Shown, "%s", value, 1))
		}
	}
	if flow.IsRework(t) {
		phrases = append(phrases, "rework")
	}
	return strings.Join(phrases, ", ")
}

// shownValue is empty for a value that counts as none.
func shownValue(tx *Tx, f field.Field, t *store.Task) string {
	value := strings.Join(f.Values(t), " ")
	switch {
	case value == "":
		return ""
	case f.Kind == field.Priority:
		return flow.UnusualPriority(t)
	case f.Kind == field.Day:
		return flow.Day(value)
	case f.Kind == field.Task && !f.IsList() && tx.draft.Get(value) != nil:
		return text.JoinNonEmpty(" ", value, text.Clip(tx.draft.Get(value).Title, 60))
	}
	return value
}

// sayWork writes what there is to do.
func sayWork(tx *Tx, t *store.Task) {
	out := tx.out
	if t.Status == store.Dropped {
		out.Section("Dropped", t.DropReason)
	}
	out.Section("Description", t.Description)
	out.Heading("Criteria", len(t.Criteria))
	for i, c := range t.Criteria {
		sayCriterion(out, i+1, c)
	}
	out.Section("Read first", strings.Join(t.Context, ", "))
	out.Section("Change only", strings.Join(t.Scope, ", "))
	out.Section("Unlocked", strings.Join(t.Unlock, ", "))
	children := tx.flow.Children(t)
	out.Heading("Tasks", len(children))
	for _, child := range children {
		out.Say("  %s (%s) %s", child.ID, child.Status, child.Title)
	}
}

func sayCriterion(out *output, number int, c store.Criterion) {
	tick := " "
	if c.Done {
		tick = "x"
	}
	wording := c.Text + text.Labelled(" — ", c.Evidence)
	if c.Prerequisite {
		wording = "Prerequisite: " + wording
	}
	out.Block(text.Line("  %d. [%s] ", number, tick), wording)
}

// sayRecord writes what has happened so far, apart from the notes.
func sayRecord(tx *Tx, t *store.Task) {
	out := tx.out
	out.Heading("Questions", len(t.Questions))
	for _, q := range t.Questions {
		answer := "Answer" + text.Labelled(" by ", q.AnsweredBy) + ": " + cmp.Or(q.Answer, "none yet")
		out.Block(text.Line("  %s ", q.ID), questionText(q)+"\n"+answer)
	}
	out.Heading("Handoffs", len(t.Handoffs))
	for i, h := range t.Handoffs {
		lead := text.Line("  %d. %s: ", i+1, text.JoinNonEmpty(" ", when(tx, h.At), h.Submitter()))
		out.Block(lead, text.JoinNonEmpty("\n", handoffText(h), reviewText(h)))
	}
	names := slice.Map(t.Attachments, func(a store.Attachment) string { return text.OneLine(a.Name) })
	out.Section("Attachments", strings.Join(names, ", "))
}

// sayNotes gives each note the number by which a correction names it.
func sayNotes(tx *Tx, notes []flow.Note) {
	tx.out.Heading("Notes", len(notes))
	for _, note := range notes {
		if tx.out.Full() {
			return
		}
		lead := ""
		if note.At != "" {
			lead = "[" + text.JoinNonEmpty(" ", when(tx, note.At), flow.Signature(note.Note)) + "] "
		}
		if note.Corrects > 0 {
			lead += fmt.Sprintf("(corrects %d) ", note.Corrects)
		}
		if note.OvertakenBy > 0 {
			lead += fmt.Sprintf("(overtaken by %d) ", note.OvertakenBy)
		}
		tx.out.Block(text.Line("  %d. %s", note.Number, tx.out.Paint(text.Dim, lead)), note.Text)
	}
}

func questionText(q store.Question) string {
	return text.JoinNonEmpty("\n",
		q.Text,
		text.Labelled("Options: ", strings.Join(q.Options, " | ")),
		text.Labelled("Recommended: ", q.Recommend),
	)
}

// handoffText is what was submitted.
func handoffText(h store.Handoff) string {
	return text.JoinNonEmpty("\n",
		h.Summary,
		text.JoinNonEmpty(", ", text.Labelled("Branch ", h.Branch), text.Labelled("commit ", h.Commit)),
		text.Labelled("Files: ", strings.Join(h.Files, ", ")),
		text.Labelled("Verify: ", h.Verify),
	)
}

// reviewText is what came of a handoff.
func reviewText(h store.Handoff) string {
	return text.JoinNonEmpty("\n",
		text.Labelled("Checks: ", strings.Join(h.Checks, "; ")),
		text.Labelled("Warnings: ", strings.Join(slices.Concat(h.Violations, h.Warnings), "; ")),
		text.Labelled("Verdict: ", text.JoinNonEmpty(": ", h.Verdict+text.Labelled(" by ", h.DecidedBy), h.Feedback)),
	)
}
