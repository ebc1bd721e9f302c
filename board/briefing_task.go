package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// importance orders the lines that a task cannot do without.
type importance int

const (
	requestLine importance = iota // what a review or an open question waits for
	nextStepLine
	latestLine
	answerLine
	deadEndLine
	goalLine
	scopeLine
	criterionLine
	backgroundLine
)

// firstSize is how much of such a line is shown before every other line has had its turn.
func (i importance) firstSize() int {
	switch i {
	case requestLine, nextStepLine:
		return 600
	case scopeLine, criterionLine, backgroundLine:
		return 160
	}
	return 320
}

// glimpseSize is how much of such a line is shown before any other may grow.
func (i importance) glimpseSize() int {
	if i <= nextStepLine {
		return 320
	}
	return 120
}

const (
	titleSize = 160
	// brieflySize is the room for the one line on a task that is not the caller's, which may grow to othersKeySize.
	brieflySize   = 200
	othersKeySize = 400
	// mostNotes is more than could fit. leftSize is the room for the line that counts what is left out.
	mostNotes = 300
	leftSize  = 80
)

type detail struct {
	item *text.Item
	rank importance
}

// taskLines are the lines that the briefing could have on one task.
type taskLines struct {
	task *store.Task
	head *text.Item
	// key lines matter most, in order, and may grow to keySize.
	key     []detail
	keySize int
	// notes are the last of noteCount.
	notes     []*text.Item
	noteCount int
	// criteria are the open ones, where the caller must know if any are left out.
	criteria []*text.Item
}

// flat is a text on one line, and no longer than a briefing.
func flat(said string) text.Safe {
	return text.Safe(text.Excerpt(said, maxBriefing))
}

func addTask(tx *Tx, under *text.Item, t *store.Task, status string) *taskLines {
	about := []string{status}
	if t.Status != store.Todo {
		about = append(about, age(tx, t.UpdatedAt))
	}
	if !flow.IsClosed(t) {
		about = append(about, tx.flow.Marks(t))
	}
	if pressing(t) >= 0 && t.Branch != callerBranch(tx) {
		about = append(about, text.Labelled("on branch ", t.Branch))
	}
	aside := text.Aside(text.Excerpt(text.JoinNonEmpty(", ", about...), titleSize))
	head := text.Line("%s %s%s", text.Clip(t.ID, 60), text.Excerpt(t.Title, titleSize), aside)
	return &taskLines{task: t, head: under.Add(head, ""), keySize: othersKeySize}
}

func (l *taskLines) add(rank importance, label, said string) {
	if strings.TrimSpace(said) != "" {
		l.key = append(l.key, detail{item: l.head.Add(text.Line("  %s", label), flat(said)), rank: rank})
	}
}

// addDetails adds all that is known of started work.
func (l *taskLines) addDetails(tx *Tx) {
	t := l.task
	l.add(goalLine, "Goal: ", t.Description)
	for _, epic := range slice.First(tx.flow.Epics(t), 2) {
		l.add(backgroundLine, "Epic "+epic.ID+": ", text.JoinNonEmpty(": ", epic.Title, epic.Description))
	}
	for _, criterion := range openCriteria(t) {
		l.add(criterionLine, "Open criterion ", criterion)
	}
	l.add(backgroundLine, "Read first: ", strings.Join(t.Context, ", "))
	l.add(scopeLine, "Change only: ", strings.Join(t.Scope, ", "))
	if flow.IsRework(t) {
		l.add(requestLine, "Changes requested: ", flow.LastHandoff(t).Feedback)
	}
	for _, q := range t.Questions {
		if flow.IsOpen(q) {
			l.add(requestLine, "asked: ", q.Text)
		} else {
			l.add(answerLine, "Answered: ", text.Excerpt(q.Text, titleSize)+" → "+q.Answer)
		}
	}
	l.addNotes()
	slices.SortStableFunc(l.key, func(a, b detail) int { return cmp.Compare(a.rank, b.rank) })
}

// addNotes adds them in their order, and picks out the last, the last that states a next step, the director's last,
// and the dead ends.
func (l *taskLines) addNotes() {
	notes := flow.CurrentNotes(l.task)
	l.noteCount = len(notes)
	notes = notesWorthALine(notes)
	for _, note := range notes {
		item := l.head.Add(text.Line("  - %s", signed(note.Note, "")), flat(aroundNextStep(note.Text, maxBriefing)))
		item.Cut = aroundNextStep
		l.notes = append(l.notes, item)
	}
	nextStepFound := false
	announcedFound := false
	directorFound := false
	for i, note := range slices.Backward(notes) {
		// A later "removed a TODO" must not take the place of "Next: …".
		isAnnounced := !announcedFound && flow.AnnouncesNextStep(note.Text)
		announcedFound = announcedFound || isAnnounced
		isNextStep := isAnnounced || !nextStepFound && flow.NextStepAt(note.Text) >= 0
		isDirectors := !directorFound && note.By == ""
		nextStepFound = nextStepFound || isNextStep
		directorFound = directorFound || isDirectors
		switch {
		case isNextStep:
			l.key = append(l.key, detail{item: l.notes[i], rank: nextStepLine})
		case i == len(notes)-1 || isDirectors:
			l.key = append(l.key, detail{item: l.notes[i], rank: latestLine})
		case note.Corrects > 0 || flow.StatesDeadEnd(note.Text):
			l.key = append(l.key, detail{item: l.notes[i], rank: deadEndLine})
		}
	}
}

// notesWorthALine keeps the newest of a great many notes, and of the others those that would be picked out.
func notesWorthALine(notes []flow.Note) []flow.Note {
	old := notes[:max(0, len(notes)-mostNotes)]
	telling := slice.Filter(old, func(note flow.Note) bool {
		return flow.NextStepAt(note.Text) >= 0 || flow.StatesDeadEnd(note.Text)
	})
	return slices.Concat(slice.Last(telling, mostNotes), notes[len(old):])
}

// aroundNextStep shortens a note. The next step tends to stand at the end, so then it is the middle that goes.
func aroundNextStep(note string, size int) string {
	const gap = " "
	at := flow.NextStepAt(note)
	if len(note) <= size || at <= 0 {
		return text.ClipWords(note, size)
	}
	step := text.ClipWords(note[at:], size-len("…"+gap))
	start := text.ClipWords(note[:at], size-len(step)-len(gap))
	if !strings.HasSuffix(start, "…") {
		return start + step
	}
	if !strings.HasPrefix(start, text.FirstWord(note)) {
		start = "…"
	}
	return start + gap + step
}

// addObstacle says why a task is blocked.
func (l *taskLines) addObstacle() {
	if q := flow.BlockingQuestion(l.task); q != nil {
		l.add(requestLine, "asked: ", q.Text)
		return
	}
	if last := slice.Last(flow.CurrentNotes(l.task), 1); len(last) > 0 {
		l.add(latestLine, "- "+signed(last[0].Note, ""), last[0].Text)
		return
	}
	l.add(latestLine, "- ", l.task.Description)
}

func (l *taskLines) addOutcome() {
	outcome, _ := flow.Outcome(l.task)
	l.add(latestLine, "- ", outcome)
}

func (l *taskLines) grantHead(outline *text.Outline) bool {
	forCount := 0
	if l.noteCount > 1 || len(l.criteria) > 0 {
		forCount = leftSize + len(l.task.ID)
	}
	outline.Spend(forCount)
	shown := outline.Grant(l.head, 0)
	if !shown {
		outline.Spend(-forCount)
	}
	return shown
}

// grantBriefly shows a task with the one line that says most.
func (l *taskLines) grantBriefly(outline *text.Outline) {
	if l.grantHead(outline) && len(l.key) > 0 {
		outline.Grant(l.key[0].item, brieflySize)
	}
}

// ranked lists the key lines of one rank.
func (l *taskLines) ranked(rank importance) []detail {
	return slice.Filter(l.key, func(d detail) bool { return d.rank == rank })
}

// close says how many notes and criteria were left out, in the room that grantHead kept for it.
func (l *taskLines) close(tx *Tx) {
	var left []string
	if notes := l.noteCount - countShown(l.notes); notes > 0 && l.noteCount > 1 {
		left = append(left, text.Count(notes, "note"))
	}
	if criteria := len(l.criteria) - countShown(l.criteria); criteria > 0 {
		left = append(left, fmt.Sprint(criteria, " of the open criteria"))
	}
	if left != nil {
		all := tx.out.Call("show", tx.out.Positional("id", l.task.ID))
		l.head.Close(text.Line("  (%s left out: %s)", strings.Join(left, " and "), all))
	}
}

func countShown(items []*text.Item) int {
	return len(slice.Filter(items, (*text.Item).Shown))
}
