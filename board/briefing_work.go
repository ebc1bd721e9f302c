package board

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

const (
	mostOwn     = 3
	mostOfAPart = 10
	// recentDays is how long closed work counts as just closed.
	recentDays = 14
)

// part is one heading of the briefing with its tasks, which are some of a total.
type part struct {
	// noun follows the count of what is left out.
	noun  string
	total int
	lines []*taskLines
}

func (p *part) tasks() []*store.Task {
	return slice.Map(p.lines, func(l *taskLines) *store.Task { return l.task })
}

func (p *part) shown() []*taskLines {
	return slice.Filter(p.lines, func(l *taskLines) bool { return l.head.Shown() })
}

// grantGlimpse shows every task with a little of the first few lines of each rank, so that a long note or a run of
// dead ends cannot crowd out its goal and its criteria.
func (p *part) grantGlimpse(outline *text.Outline) {
	const mostOfARank = 3
	for _, l := range p.lines {
		l.grantHead(outline)
	}
	for round := range mostOfARank {
		for rank := range backgroundLine + 1 {
			for _, l := range p.shown() {
				if lines := l.ranked(rank); round < len(lines) {
					outline.Grant(lines[round].item, rank.glimpseSize())
				}
			}
		}
	}
}

// grantGist shows the start of each line that the tasks cannot do without. The lines of all tasks go by rank, so
// that the first task's criteria cannot crowd out the second's next step.
func (p *part) grantGist(outline *text.Outline) {
	for rank := range backgroundLine + 1 {
		for _, l := range p.shown() {
			for _, d := range l.ranked(rank) {
				outline.Grant(d.item, rank.firstSize())
			}
		}
	}
}

// grantKeyLines makes whole the lines that matter most, of the tasks that are shown.
func (p *part) grantKeyLines(outline *text.Outline) {
	for _, l := range p.shown() {
		for _, d := range l.key {
			outline.Grant(d.item, l.keySize)
		}
	}
}

// grantAll adds the other notes, newest first.
func (p *part) grantAll(outline *text.Outline) {
	for _, l := range p.shown() {
		for _, d := range l.key {
			outline.Grant(d.item, whole)
		}
		for _, note := range slices.Backward(l.notes) {
			outline.Grant(note, whole)
		}
	}
}

func addOwnWork(tx *Tx, outline *text.Outline, tasks []*store.Task, how ownership) *part {
	heading := "Your work"
	switch how {
	case byWorktree, byWorktreeAndBranch:
		heading += ", in this worktree"
	case byBranch:
		heading += ", on this branch"
	}
	under := outline.Add(tx.out.Paint(text.Bold, heading)+":", "")
	p := &part{}
	for _, t := range slice.First(tasks, mostOwn) {
		l := addTask(tx, under, t, t.Status)
		l.keySize = whole
		l.addDetails(tx)
		l.criteria = slice.Map(l.ranked(criterionLine), func(d detail) *text.Item { return d.item })
		p.lines = append(p.lines, l)
	}
	return p
}

// othersWork gives by status the places of the open work that is neither the caller's own nor untouched, and counts
// the rest of what is untouched.
func othersWork(tx *Tx, columns flow.Columns, own []*store.Task) (others map[string][]int, untouched int) {
	ownPlaces := slice.Map(own, func(t *store.Task) int { return tx.draft.Index(t.ID) })
	isUntouched := tx.flow.UntouchedAt()
	others = map[string][]int{}
	for _, status := range []string{store.Todo, store.InProgress, store.Blocked, store.Review} {
		others[status] = slice.Filter(columns.Of(status).Places, func(place int) bool {
			if slices.Contains(ownPlaces, place) {
				return false
			}
			if isUntouched(place) {
				untouched++
				return false
			}
			return true
		})
	}
	return others, untouched
}

// addOtherWork gives the parts that follow the caller's own work, of which the first is what else is in progress.
func addOtherWork(tx *Tx, outline *text.Outline, columns flow.Columns, others map[string][]int) []*part {
	const few = 3
	add := func(heading string, tasks []*store.Task, total int, describe func(*taskLines)) *part {
		under := outline.Add(tx.out.Paint(text.Bold, heading)+":", "")
		p := &part{noun: strings.ToLower(heading), total: total}
		for _, t := range tasks {
			l := addTask(tx, under, t, "")
			describe(l)
			p.lines = append(p.lines, l)
		}
		return p
	}
	started := func(heading, status string, most int, describe func(*taskLines)) *part {
		return add(heading, latest(tx, others[status], most), len(others[status]), describe)
	}
	closed := func(heading, status string) *part {
		tasks := justClosed(tx, columns.Of(status))
		return add(heading, tasks, len(tasks), (*taskLines).addOutcome)
	}
	parts := []*part{
		started("In progress", store.InProgress, mostOfAPart, func(l *taskLines) { l.addDetails(tx) }),
		started("Blocked", store.Blocked, 5, (*taskLines).addObstacle),
		started("In review", store.Review, few, func(*taskLines) {}),
		closed("Just finished", store.Done),
		closed("Dropped", store.Dropped),
	}
	next := add("Next", upNext(tx, others[store.Todo], few), len(others[store.Todo]), func(*taskLines) {})
	next.noun = "to do"
	return append(parts, next)
}

// latest gives those of some tasks that changed last.
func latest(tx *Tx, places []int, most int) []*store.Task {
	updated := tx.draft.Values(flow.UpdatedFacet())
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(strings.Compare(updated.At(b), updated.At(a)), a-b) })
	return tx.draft.TasksAt(slice.First(places, most))
}

// justClosed gives the last few, and always the very last.
func justClosed(tx *Tx, column flow.Column) []*store.Task {
	recent := store.Stamp(tx.now.AddDate(0, 0, -recentDays))
	closed := column.Sorted(3)
	for len(closed) > 1 && flow.ClosedAt(closed[len(closed)-1]) < recent {
		closed = closed[:len(closed)-1]
	}
	return closed
}

// upNext gives the first tasks that could be handed out, in the order that they would be.
func upNext(tx *Tx, todo []int, most int) []*store.Task {
	var ready []*store.Task
	for _, place := range withFirst(flow.PlacesByPriority(tx.draft, todo), nearCaller(tx)) {
		if t := tx.draft.At(place); tx.flow.Ready(t) {
			ready = append(ready, t)
		}
		if len(ready) == most {
			break
		}
	}
	return ready
}
