package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"kanban/store/internal/rawjson"
)

// ByFile is the author of the history entries that tell of a save from an editor.
const ByFile = tasksFile

// The operations of those entries.
const (
	// opRescue put back what a save from an older copy had erased.
	opRescue = "rescue"
	// opHandEdit records recent work that went, where a deletion and an older copy cannot be told apart.
	opHandEdit = "hand_edit"
)

func (e *Entry) isRescue() bool { return e.By == ByFile && e.Op == opRescue }

func (e *Entry) isHandEdit() bool { return e.By == ByFile && e.Op == opHandEdit }

// loss is what a comparison of a file with its history came to.
type loss struct {
	// board is the file with the rescued work in it, or nil if there is none.
	board *Board
	// entries are what the history should say of it.
	entries []*Entry
	// mended tells of what was put right that the history does not hold.
	mended []string
}

func (l loss) notices() []string {
	notices := slices.Clone(l.mended)
	for _, entry := range l.entries {
		notices = append(notices, entry.Notice())
	}
	return notices
}

// findLoss compares a board that someone else saved with the history, and with what we last wrote.
func (h *Home) findLoss(session string, stored *Draft, sealed seal) loss {
	if stored.Version > Version {
		return loss{}
	}
	const older = "tasks.json was saved from an older copy, "
	written := h.writtenIdentities(session)
	historyWentBack := h.logSize(session) < sealed.logSize
	superseded := !historyWentBack && written.supersede(stored.Board)
	saved := stored.Afresh()
	erased := saved.eraseAgain(h.erasures())
	found := h.findLostWork(session, saved, sealed.at, superseded)
	if found.board == nil && (erased || superseded) {
		found.board = saved.Whole()
	}
	if erased {
		found.mended = append(found.mended, older+"which held text that has been redacted. That is erased again.")
	}
	if superseded {
		written.giveLatest(found.board)
		found.mended = append(
			found.mended,
			older+"which named the board's projects as they once were. That is put right.",
		)
	}
	return found
}

func (h *Home) findLostWork(session string, stored *Draft, sealedAt string, surelyOlder bool) loss {
	suspects := h.suspects(session, stored, sealedAt)
	if len(suspects) == 0 {
		return loss{}
	}
	saved := stored.Whole()
	if stored.Overtaken() {
		return loss{}
	}
	r := newReplay(saved)
	r.head.typed = true
	for _, s := range suspects {
		h.spareLastCopies(session, s.Entry)
		r.apply(s.Entry)
	}
	d := NewDraft(saved)
	d.Replace(r.board())
	went := h.removalsOf(session, slices.Sorted(maps.Keys(r.orphans)))
	var rescued []Change
	lacksWork := func(s suspect) bool { return s.evidence == lacks || d.tookAway(s.Entry) }
	if surelyOlder || slices.ContainsFunc(suspects, lacksWork) {
		d.keepOverruled(r)
		d.replayOrder(suspects)
		rescued = d.Diff()
	} else {
		back := NewDraft(d.Whole())
		back.Replace(saved)
		went = append(went, back.Diff()...)
	}
	var found loss
	now := Stamp(time.Now())
	if len(went) > 0 {
		found.entries = append(found.entries, fileEntry(opHandEdit, now, went))
	}
	if len(rescued) > 0 {
		d.date(rescued, now)
		found.board = d.Whole()
		found.entries = append(found.entries, fileEntry(opRescue, now, rescued))
	}
	return found
}

// spareLastCopies drops from an entry each task's leaving for another board, unless another board has it now. The task
// may have come back in a write that was killed before it reached the history.
func (h *Home) spareLastCopies(session string, entry *Entry) {
	if entry.Crossing == nil {
		return
	}
	var others []*Draft
	for _, name := range h.Sessions() {
		if name == session {
			continue
		}
		if other, err := h.loadSnapshot(name); err == nil {
			others = append(others, other.view())
		}
	}
	entry.Changes = slices.DeleteFunc(entry.Changes, func(c Change) bool {
		id := cmp.Or(entry.Crossing.IDs[c.Task], c.Task)
		return c.Removes() && !slices.ContainsFunc(others, func(other *Draft) bool { return other.Index(id) >= 0 })
	})
}

// tookAway tells whether replaying an entry has taken a task from the draft that went to another board. Nobody types
// such a task back.
func (d *Draft) tookAway(entry *Entry) bool {
	return entry.Crossing != nil && slices.ContainsFunc(entry.Changes, func(c Change) bool {
		return c.Removes() && d.Base.Get(c.Task) != nil && d.Get(c.Task) == nil
	})
}

func fileEntry(op, at string, changes []Change) *Entry {
	return &Entry{ID: NewID("") + NewID(""), At: at, By: ByFile, Op: op, Changes: changes}
}

// removalsOf rebuilds tasks that were deleted by hand although there was recent work on them, so that undo can
// bring them back.
func (h *Home) removalsOf(session string, ids []string) []Change {
	if len(ids) == 0 {
		return nil
	}
	r := newReplay(&Board{})
	var filters []HistoryFilter
	for _, id := range ids {
		filters = append(filters, HistoryFilter{Task: id})
		// The history has only the changes to a task that was typed by hand.
		r.create(Change{Task: id, New: Compact(&Task{ID: id, Title: id})}, false)
	}
	for _, entry := range slices.Backward(slices.Collect(h.Activity(session, filters...))) {
		r.apply(entry)
	}
	var removals []Change
	for _, id := range ids {
		if t := r.result(id); t != nil {
			removals = append(removals, Change{Task: id, Old: Compact(t)})
		}
	}
	return removals
}

// keepOverruled keeps each value that gave way to the hand edit: in a note, or for the board's fields in its brief.
func (d *Draft) keepOverruled(r *replay) {
	for _, c := range r.head.overruled {
		if sentence := overruledSentence(c); !strings.Contains(d.Brief, sentence) {
			d.Brief = strings.TrimSpace(d.Brief + "\n\n" + sentence)
		}
	}
	for id, state := range r.tasks {
		for _, c := range state.overruled {
			if d.Get(id) != nil {
				t := d.Edit(id)
				t.Notes = append(t.Notes, Note{At: state.editedAt, Text: overruledSentence(c)}.String())
			}
		}
	}
}

func overruledSentence(c Change) string {
	value := cmp.Or(rawjson.String(c.New), string(c.New), "(none)")
	return fmt.Sprintf("A hand edit of an older copy also changed %s. The other value was: %s", c.Field, value)
}

func (d *Draft) replayOrder(suspects []suspect) {
	for _, s := range suspects {
		for _, c := range s.Changes {
			switch {
			case c.Field != OrderField || s.isRescue():
			case c.Task == "":
				d.reorder(c.New)
			case d.Get(c.Task) != nil:
				d.moveAfter(c.Task, rawjson.String(c.New))
			}
		}
	}
}

// date gives the tasks whose fields changed the time of the entry, by which the next copy is known to have it.
func (d *Draft) date(changes []Change, at string) {
	for _, c := range changes {
		if c.Task != "" && c.Field != "" {
			d.Edit(c.Task).UpdatedAt = at
		}
	}
}

// Notice tells what an entry by ByFile is about, and how to take it back.
func (e *Entry) Notice() string {
	what := subjects(e.Changes)
	if e.isRescue() {
		return "tasks.json was saved from an older copy, which lacked later work on " + what + ". " +
			"That work is back, and the hand edit is kept. The director can undo this rescue."
	}
	command := "undo"
	if task := e.Changes[0].Task; task != "" {
		command += " " + task
	}
	return "tasks.json lacks recent work on " + what + ": it was taken out by hand, or an older copy was saved. " +
		"If that was not meant, the director gets it back with " + command + "."
}

// subjects names the first few tasks and fields of the board that changed.
func subjects(changes []Change) string {
	const most = 8
	var names []string
	seen := map[string]bool{}
	for _, c := range changes {
		subject := cmp.Or(c.Task, c.Field)
		if seen[subject] {
			continue
		}
		seen[subject] = true
		if c.Removes() {
			subject += fmt.Sprintf(" (%.60q)", rawjson.String(rawjson.Members(c.Old).Get("title")))
		}
		names = append(names, subject)
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
