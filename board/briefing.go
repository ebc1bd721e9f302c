package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// The briefing is what an agent that has lost its context needs to take the right next step and repeat no dead end.
// This file shares out its room. briefing_work.go has the lines on tasks, and briefing_memory.go those on the brief
// and the facts.

const (
	// maxBriefing leaves a little of 3,500 bytes for the line with which a hook introduces it.
	maxBriefing = 3400
	// leftOutSize is kept for the last lines, which say what was left out.
	leftOutSize = 300
	// The caller's own work goes first, but leaves this much for the conventions and for the rest of the board.
	conventionsShare = 1400
	boardShare       = 500
	whole            = math.MaxInt / 2
)

// sayBriefing answers "where was I?", and lists the tasks that it named.
func sayBriefing(tx *Tx) []*store.Task {
	start := tx.out.Len()
	columns := tx.flow.WorkColumns()
	sayCounts(tx, columns)
	saySyncTrouble(tx)
	tx.out.Block("", traceSentence(tx))
	outline := text.NewOutline(maxBriefing - leftOutSize - (tx.out.Len() - start))

	tasks, how := ownWork(tx)
	own := addOwnWork(tx, outline, tasks, how)
	memory := addMemory(tx, outline, own.tasks())
	others, untouched := othersWork(tx, columns, own.tasks())
	parts := addOtherWork(tx, outline, columns, others)
	shareOut(outline, own, memory, parts)

	var shown []*store.Task
	leftOut := memory.leftOut()
	for _, p := range append([]*part{own}, parts...) {
		for _, task := range p.shown() {
			task.close(tx)
			shown = append(shown, task.task)
		}
		if left := p.total - len(p.shown()); left > 0 {
			leftOut = append(leftOut, omission{what: fmt.Sprint(left, " ", p.noun), operation: "list"})
		}
	}
	for _, task := range own.shown() {
		tx.attention.briefed[task.task.ID] = true
	}
	if lines := outline.Text(); lines != "" {
		tx.out.Say("%s", lines)
	}
	sayUntouched(tx, untouched)
	sayLeftOut(tx, leftOut)
	return shown
}

// shareOut gives each line its room, in the order that they matter.
func shareOut(outline *text.Outline, own *part, memory *memoryLines, parts []*part) {
	const firstRounds = 3
	forBoard := min(boardShare, wantedBy(parts, firstRounds))
	outline.Reserve = min(conventionsShare, memory.wanted()) + forBoard
	own.grantGlimpse(outline)
	own.grantGist(outline)
	outline.Reserve = forBoard
	memory.grantStanding(outline, false)
	outline.Reserve = 0
	grantRounds(outline, parts, 0, 1)

	own.grantGist(outline)
	own.grantKeyLines(outline)
	memory.grantStanding(outline, true)
	grantRounds(outline, parts, 1, firstRounds)
	memory.grantOthers(outline, firstRounds)
	own.grantAll(outline)
	grantRounds(outline, parts, firstRounds, mostOfAPart)
	// With no work of its own, the caller will most likely take up what is in progress.
	for _, p := range parts {
		p.grantKeyLines(outline)
	}
	memory.grantOthers(outline, whole)
	if len(own.lines) == 0 && len(parts[0].lines) <= mostOwn {
		parts[0].grantAll(outline)
	}
}

// grantRounds shows a task of each part in turn, so that a long part cannot crowd out the others.
func grantRounds(outline *text.Outline, parts []*part, from, to int) {
	for round := from; round < to; round++ {
		for _, p := range parts {
			if round < len(p.lines) && (round == 0 || p.lines[round-1].head.Shown()) {
				p.lines[round].grantBriefly(outline)
			}
		}
	}
}

func wantedBy(parts []*part, rounds int) int {
	const typicalTask = 150
	wanted := 0
	for _, p := range parts {
		wanted += typicalTask * min(len(p.lines), rounds)
	}
	return wanted
}

func sayCounts(tx *Tx, columns flow.Columns) {
	if tx.draft.Len() == 0 {
		tx.out.Say("Board %s has no tasks yet.", tx.place.session)
		return
	}
	open := 0
	for _, c := range columns {
		if !flow.Closes(c.ID) {
			open += c.Count
		}
	}
	counts := fmt.Sprintf("%d open, %d done", open, columns.Of(store.Done).Count)
	if dropped := columns.Of(store.Dropped).Count; dropped > 0 {
		counts += fmt.Sprintf(", %d dropped", dropped)
	}
	tx.out.Say("Board %s: %s.", tx.place.session, counts)
}

func saySyncTrouble(tx *Tx) {
	syncs := SyncsOf(tx.home, tx.now)
	sayStateOfSync(tx, syncs.SyncStatus)
	for _, shared := range syncs.Shared {
		if shared.Session == tx.place.session {
			sayStateOfSync(tx, shared)
		}
	}
}

func sayStateOfSync(tx *Tx, status SyncStatus) {
	switch status.Trouble {
	case syncHeld:
		tx.out.Say("Changes are held back from the team, since text looks like a secret. The director decides.")
	case syncFailed:
		tx.out.Say("The last sync failed, so this may be out of date: %s", text.Excerpt(status.Error, 120))
	case syncStale:
		tx.out.Say("The last sync was %s, so this may be out of date.", age(tx, status.Succeeded))
	}
	if status.Refusal != "" {
		tx.out.Say("This machine may only read the team's board, so changes made here stay here.")
	}
}

func sayUntouched(tx *Tx, count int) {
	if count > 0 {
		tx.out.Say("Untouched for weeks: %s, in the director's inbox.", text.Count(count, "started task"))
	}
}

// omission is what there was no room for, and the operation that has it.
type omission struct {
	what      string
	operation string
}

func sayLeftOut(tx *Tx, omissions []omission) {
	if len(omissions) == 0 {
		return
	}
	slices.SortStableFunc(omissions, func(a, b omission) int { return cmp.Compare(b.operation, a.operation) })
	counts := slice.Map(omissions, func(o omission) string { return o.what })
	calls := slice.Unique(slice.Map(omissions, func(o omission) string { return tx.out.Call(o.operation) }))
	tx.out.Say("Left out: %s. See %s.", strings.Join(counts, ", "), strings.Join(calls, ", "))
}
