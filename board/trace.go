package board

import (
	"slices"

	"kanban/board/conversation"
	"kanban/board/flow"
	"kanban/store"
)

// traceSentence tells where the last conversation on the caller's branch stopped, or is empty. Traces stay on the
// machine that made them, so one that has joined a server adds its own.
func traceSentence(tx *Tx) string {
	own := tx.place.project
	if own == nil || tx.caller.Remote || isOff(tx.config.HookTrace) {
		return ""
	}
	trace := conversation.LastTrace(tx.home, boardOf(tx), conversation.PlaceOf(own))
	if trace == nil || wroteSince(tx, AboutTrace(trace)) {
		return ""
	}
	return trace.Sentence(tx.now)
}

// AboutTrace asks whether a trace has been overtaken, and gives away nothing that it holds.
func AboutTrace(trace *conversation.Trace) *Moment {
	last := trace.LastChange()
	return &Moment{Task: last.Task, ChangedAt: store.Stamp(last.At)}
}

// wroteSince tells whether an agent has put a note or a handoff on its task since its last change of a file, or the
// task is closed. Where the task is not known, any on the caller's branch counts.
func wroteSince(tx *Tx, in *Moment) bool {
	changed := store.ParseTime(in.ChangedAt)
	later := func(stamp string) bool { return !store.ParseTime(stamp).Before(changed) }
	hasWord := func(t *store.Task) bool {
		if handoff := flow.LastHandoff(t); handoff != nil && later(handoff.At) {
			return true
		}
		return slices.ContainsFunc(t.Notes, func(line string) bool {
			note := store.ParseNote(line)
			return note.By != "" && later(note.At)
		})
	}
	if t := tx.draft.Get(in.Task); t != nil {
		return hasWord(t) || flow.IsClosed(t)
	}
	// Stamps sort as text, which spares parsing them all.
	since := store.Stamp(changed)
	written := tx.draft.Where(
		flow.UpdatedFacet(),
		func(updated string) bool { return updated >= since && later(updated) },
	)
	return slices.ContainsFunc(written, func(t *store.Task) bool { return onCallersBranch(tx, t) && hasWord(t) })
}

func onCallersBranch(tx *Tx, t *store.Task) bool {
	branch := callerBranch(tx)
	return branch == "" || slices.Contains(t.Branches, branch)
}
