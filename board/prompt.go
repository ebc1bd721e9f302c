package board

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/recall/gate"
	"kanban/store"
)

// The sizes of what is said with a prompt. Two tasks with their details fit the hook's budget.
const (
	mostBearing  = 2
	mostCited    = 8
	titleTokens  = 24
	detailTokens = 30
	factTokens   = 125
)

// remindAtPrompt gives the news on the agent's task, the tasks that the prompt cites, and what plainly bears on it.
func remindAtPrompt(tx *Tx, in *Moment, r *Reminders) error {
	prompt := gate.Read(in.Prompt)
	ids := idsIn(in.Prompt)
	r.Revision = revision(tx)
	mayHaveNews := r.Revision == "" || r.Revision != in.Revision
	if !mayHaveNews && len(ids) == 0 && !prompt.MayBear() {
		return nil
	}
	if err := tx.load(); err != nil {
		return err
	}
	r.Items = newsReminders(tx)
	citedTasks := citedInPrompt(tx, ids)
	for _, t := range citedTasks {
		r.Items = append(r.Items, taskReminder(tx, t, ""))
	}
	if !prompt.MayBear() {
		return nil
	}
	tasks := taskShelf(tx)
	facts := currentFacts(tx.draft.Board)
	factAt := func(place int) recall.Doc { return recall.Doc{Title: facts[place].wording(), Tags: facts[place].Tags} }
	library := recall.NewLibrary(tasks, recall.Shelf{Len: len(facts), Doc: factAt})
	for _, match := range prompt.Bearing(library, mostBearing) {
		if match.Place >= tasks.Len {
			r.Items = append(r.Items, factReminder(tx, facts[match.Place-tasks.Len]))
		} else if t := tx.draft.At(match.Place); !slices.Contains(citedTasks, t) {
			r.Items = append(r.Items, taskReminder(tx, t, match.Phrase))
		}
	}
	return nil
}

// revision is taken before the board is read, so that a write in between is not missed.
func revision(tx *Tx) string {
	info, err := os.Stat(tx.home.TasksFile(tx.place.session))
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// idsIn takes only ids that cannot be anything else, so not a bare number: "do 2 first".
func idsIn(prompt string) []string {
	const mostLookedUp = 50
	endsID := func(r rune) bool {
		inID := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_#/.", r)
		return !inID || r >= utf8.RuneSelf
	}
	var ids []string
	for word := range strings.FieldsFuncSeq(prompt, endsID) {
		word = strings.Trim(word, ".-_/")
		ours := strings.HasPrefix(strings.ToLower(word), store.TaskPrefix)
		// "#2" is more often an item of the agent's last list than an imported issue.
		imported := strings.ContainsAny(word, "-#") && len(word) > len("#2")
		if ours || imported {
			ids = append(ids, word)
		}
	}
	return slice.First(slice.Unique(ids), mostLookedUp)
}

func citedInPrompt(tx *Tx, ids []string) []*store.Task {
	var tasks []*store.Task
	for _, id := range ids {
		if found := tx.match(id); len(found) == 1 && !slices.Contains(tasks, found[0]) {
			tasks = append(tasks, found[0])
		}
	}
	return slice.First(tasks, mostCited)
}

// TaskKey is the key of a task's reminder.
func TaskKey(id, status string) string { return id + " " + status }

// taskReminder shows the passage that holds a phrase of the prompt, or else the latest word on the task.
func taskReminder(tx *Tx, t *store.Task, phrase string) Reminder {
	about := text.JoinNonEmpty(", ", t.Status, flow.HolderName(t), age(tx, t.UpdatedAt))
	title := text.ClipTokens(text.Excerpt(t.Title, longestLine), titleTokens)
	label, detail := latestWord(t)
	if passage := passageWith(t, phrase); passage != "" {
		label = "match"
		detail = passage
	}
	detail = text.ClipTokens(text.Excerpt(detail, longestLine), detailTokens)
	return Reminder{
		Key:    TaskKey(t.ID, t.Status),
		Text:   string(text.Line("%s (%s) %s", t.ID, about, title)),
		Detail: text.Labelled(text.OneLine(label)+": ", detail),
	}
}

// longestLine is more bytes than any reminder has tokens for.
const longestLine = 1000

// latestWord is a task's outcome so far, or else what it is about.
func latestWord(t *store.Task) (label, word string) {
	if outcome, source := flow.Outcome(t); outcome != "" {
		return source, outcome
	}
	return "about", t.Description
}

// passageWith gives the part of a task's text from a few words before a folded phrase, or "". For a note
// that was overtaken it gives the correction.
func passageWith(t *store.Task, phrase string) string {
	const wordsBefore = 3
	if phrase == "" {
		return ""
	}
	notes := flow.Notes(t)
	for _, note := range notes {
		if note.OvertakenBy != 0 && strings.Contains(recall.Fold(note.Text), phrase) {
			return flow.Correction(notes, note).Text
		}
	}
	for _, passage := range slices.Backward(append([]string{t.Description}, passages(t)...)) {
		before, _, found := strings.Cut(recall.Fold(passage), phrase)
		if !found {
			continue
		}
		words := strings.Fields(passage)
		skipped := min(len(strings.Fields(before)), len(words)) - wordsBefore
		if skipped <= 0 {
			return passage
		}
		return "…" + strings.Join(words[skipped:], " ")
	}
	return ""
}

func factKey(f fact) string { return f.ID + " " + store.Sum([]byte(f.wording())) }

func factReminder(tx *Tx, f fact) Reminder {
	lead := examine(tx, f).lead()
	wording := text.ClipTokens(text.Excerpt(f.wording(), longestLine), max(factTokens-text.Tokens(lead), titleTokens))
	return Reminder{Key: factKey(f), Text: lead + " " + wording}
}

// quotes tells whether a briefing has a text, or enough of its start to know it by.
func quotes(briefing, said string) bool {
	const telling = 40 // bytes
	start := strings.TrimSuffix(text.Excerpt(said, telling), "…")
	return strings.Contains(strings.Join(strings.Fields(briefing), " "), start)
}

// covered gives the keys of the reminders that would add nothing to a briefing.
func covered(tx *Tx, briefing string, shown []*store.Task) []string {
	var keys []string
	for _, t := range shown {
		if _, word := latestWord(t); quotes(briefing, word) {
			keys = append(keys, TaskKey(t.ID, t.Status))
		}
	}
	for _, f := range currentFacts(head(tx)) {
		if strings.Contains(briefing, f.ID) && quotes(briefing, f.wording()) {
			keys = append(keys, factKey(f))
		}
	}
	return keys
}
