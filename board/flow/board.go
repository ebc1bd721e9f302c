package flow

import (
	"strconv"
	"strings"
	"time"

	"kanban/board/text"
	"kanban/store"
)

// Director is the name under which the person's changes are recorded.
const Director = "director"

const (
	defaultStaleAfter = 2 * time.Hour
	dueSoonDays       = 3
	untouchedDays     = 14
)

// Circumstances are what answers depend on besides the tasks.
type Circumstances struct {
	Config *store.Config
	// Now is in the time zone of whoever asks, which decides what today means.
	Now time.Time
	// Gone tells whether an MCP connection has ended.
	Gone func(connection string) bool
}

// Board answers the questions about a board's tasks at one moment.
type Board struct {
	*Graph
	circumstances  Circumstances
	today          string
	untouchedSince time.Time
}

// New gives the answers for a board.
func New(draft *store.Draft, c Circumstances) *Board {
	return &Board{
		Graph:          NewGraph(draft),
		circumstances:  c,
		today:          c.Now.Format(time.DateOnly),
		untouchedSince: c.Now.AddDate(0, 0, -untouchedDays),
	}
}

// IsDirector tells whether a name stands for the person.
func IsDirector(config *store.Config, name string) bool {
	return name != "" && text.Among([]string{Director, "human", config.Director}, name)
}

// ForHuman is true of a task that no agent is handed.
func (b *Board) ForHuman(t *store.Task) bool {
	return t.Human || IsDirector(b.circumstances.Config, t.Assignee) || b.IsPerson(t.Assignee)
}

// IsPerson tells whether a name is that of one of the people who share the board.
func (b *Board) IsPerson(name string) bool {
	return name != "" && text.Among(b.draft.People, name)
}

// Signature names a note's author. It shows the director only on a shared board, where there are several.
func Signature(note store.Note) string {
	if note.By == "" && note.Person != "" {
		return store.Signature(Director, note.Person)
	}
	return store.Signature(note.By, note.Person)
}

// Day gives a task's date, or "" if a hand edit has left something else there. Doctor reports that.
func Day(date string) string {
	if date == "" || store.ParseTime(date).IsZero() {
		return ""
	}
	return date
}

// DeferredTo gives the day for which an open task waits, by its own date or by that of an epic, or "".
func (b *Board) DeferredTo(t *store.Task) string {
	if IsClosed(t) {
		return ""
	}
	latest := Day(t.Defer)
	for _, epic := range b.Epics(t) {
		latest = max(latest, Day(epic.Defer))
	}
	if latest <= b.today {
		return ""
	}
	return latest
}

// Overdue is true of an unfinished task whose due date has passed.
func (b *Board) Overdue(t *store.Task) bool {
	due := Day(t.Due)
	return due != "" && due < b.today && !b.over(t)
}

// DueSoon is true of an unfinished task that is due today or in the next few days.
func (b *Board) DueSoon(t *store.Task) bool {
	due := Day(t.Due)
	if due < b.today || b.over(t) {
		return false
	}
	return due <= b.circumstances.Now.AddDate(0, 0, dueSoonDays).Format(time.DateOnly)
}

// PutOff is true of a task that nobody should start yet, because of other tasks, a date or its epic.
func (b *Board) PutOff(t *store.Task) bool {
	return len(b.WaitsOn(t)) > 0 || b.DeferredTo(t) != "" || b.ShelvedWith(t) != nil
}

// Obstacle says why a task cannot be handed to any agent, or is empty. The reason reads well after a count.
func (b *Board) Obstacle(t *store.Task) string {
	switch {
	case b.ForHuman(t):
		return "for a human"
	case len(b.WaitsOn(t)) > 0:
		return "waiting on others"
	case b.Unprepared(t):
		return "waiting on a prerequisite"
	case BlockingQuestion(t) != nil:
		return "waiting for an answer"
	case b.DeferredTo(t) != "":
		return "deferred"
	case b.ShelvedWith(t) != nil:
		return "waiting with a shelved epic"
	}
	return ""
}

// Ready is true of a task that could be handed out now.
func (b *Board) Ready(t *store.Task) bool {
	return t.Status == store.Todo && IsWork(t) && b.Obstacle(t) == ""
}

// KeptFor gives the claim of the agent that a task has gone back to, until that agent is gone or silent, or nil.
func (b *Board) KeptFor(t *store.Task) *store.Claim {
	claim := Holder(t)
	if claim == nil || !Returned(claim) || b.Stale(claim) {
		return nil
	}
	return claim
}

// NextUp is the task that an agent new to the board would be handed, or nil.
func (b *Board) NextUp() *store.Task {
	var top *store.Task
	statuses, ranks := b.draft.Values(WorkFacet()), b.draft.Values(RankFacet())
	for place := range b.draft.Len() {
		if statuses.At(place) != store.Todo || top != nil && RankAt(ranks, place) >= top.Rank() {
			continue
		}
		if t := b.draft.At(place); t.Assignee == "" && b.Ready(t) && b.KeptFor(t) == nil {
			top = t
		}
	}
	return top
}

// Stale is true once a claim's holder has been silent too long, or its process on this machine has ended.
func (b *Board) Stale(c *store.Claim) bool {
	period, err := StaleAfter(b.circumstances.Config)
	if err != nil {
		period = defaultStaleAfter // doctor reports it
	}
	silence := b.circumstances.Now.Sub(store.ParseTime(c.At))
	return silence > period || b.circumstances.Gone(c.Connection)
}

// Abandoned is true of a task whose exclusive claim has gone stale.
func (b *Board) Abandoned(t *store.Task) bool {
	claim := Holder(t)
	return claim != nil && claim.Kind == store.Claimed && b.Stale(claim)
}

// Untouched is true of work that was started, and that nobody has changed for weeks.
func (b *Board) Untouched(t *store.Task) bool {
	return isStarted(t.Status) && IsWork(t) && b.DeferredTo(t) == "" && b.weeksAgo(t.UpdatedAt)
}

// UntouchedAt makes Untouched a test of a place, which decodes only the tasks that may be deferred.
func (b *Board) UntouchedAt() func(place int) bool {
	statuses := b.draft.Values(WorkFacet())
	updated := b.draft.Values(UpdatedFacet())
	deferrable := b.draft.Values(store.Flag("may-be-deferred", mayBeDeferred))
	return func(place int) bool {
		left := isStarted(statuses.At(place)) && b.weeksAgo(updated.At(place))
		return left && (!deferrable.Has(place) || b.Untouched(b.draft.At(place)))
	}
}

func isStarted(status string) bool { return status == store.InProgress || status == store.Blocked }

func (b *Board) weeksAgo(stamp string) bool {
	at := store.ParseTime(stamp)
	return !at.IsZero() && at.Before(b.untouchedSince)
}

// StaleAfter reads the setting of that name.
func StaleAfter(config *store.Config) (time.Duration, error) {
	if config.StaleAfter == "" {
		return defaultStaleAfter, nil
	}
	return ReadPeriod(config.StaleAfter)
}

// ReadPeriod reads a length of time, such as 45m, 2h or 1d.
func ReadPeriod(typed string) (time.Duration, error) {
	compact := strings.ReplaceAll(typed, " ", "")
	period, err := time.ParseDuration(compact)
	if number, inDays := strings.CutSuffix(compact, "d"); inDays {
		var days int
		days, err = strconv.Atoi(number)
		period = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || period <= 0 {
		return 0, store.Errorf(store.Invalid, "%.60q is not a period. Write it like 45m, 2h or 1d.", typed)
	}
	return period, nil
}
