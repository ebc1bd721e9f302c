package board

import (
	"slices"

	"kanban/board/conversation"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// This file is the board's half of a hook: what could be said at a moment. Package hook has the other half, which
// stays on the agent's machine: what was said already, and what the agent did.

// The moments at which the board has something to say.
const (
	AtStart    = "start"
	AtSubagent = "subagent"
	AtPrompt   = "prompt"
	AtFile     = "file"
)

// Moment is the input of the operation remind.
type Moment struct {
	At       string      `json:"at" help:"start, subagent, prompt or file; with none, only the board and its settings"`
	Prompt   string      `json:"prompt" help:"what the agent was asked, which is not kept"`
	Paths    store.Lines `json:"paths" help:"the files in use, from the top of the project"`
	Known    store.Lines `json:"known" help:"the keys of facts that need not be given for those files again"`
	Revision string      `json:"revision" help:"the revision that came with the last prompt, since when there may be news"`

	Task        string      `json:"task" help:"the task that this agent was last seen to take"`
	OthersTasks store.Words `json:"othersTasks" help:"those that other agents were seen to take"`
	Claims      bool        `json:"claims" help:"also find the task in hand and the live claims"`
	ChangedAt   string      `json:"changedAt" help:"when the agent last changed a file, to ask if it has written since"`
}

// Reminders is its result.
type Reminders struct {
	Board conversation.Board `json:"board"`
	// Off is set if the user has turned this moment's hook off.
	Off    bool `json:"off,omitzero"`
	Traces bool `json:"traces,omitzero"`

	// Briefing is said whole. Covered holds the keys of the items that it makes needless.
	Briefing string   `json:"briefing,omitempty"`
	Covered  []string `json:"covered,omitempty"`
	// Items are said, best first, as far as they are new to the agent and there is room.
	Items []Reminder `json:"items,omitempty"`
	// More counts those that there can be no room for.
	More int `json:"more,omitzero"`

	// Revision changes with the board's file.
	Revision string `json:"revision,omitempty"`

	// Task is the one in hand, and Claims gives the holder of each task that an agent is at work on.
	Task   string            `json:"task,omitempty"`
	Claims map[string]string `json:"claims,omitempty"`
	// Overtaken says that the agent has written on the board since ChangedAt.
	Overtaken bool `json:"overtaken,omitzero"`
}

// Reminder is one thing to say.
type Reminder struct {
	// Key is the same for as long as it would be said in vain again.
	Key  string `json:"key"`
	Text string `json:"text"`
	// Detail follows the text if there is room.
	Detail string `json:"detail,omitempty"`
}

func remind(tx *Tx, in *Moment) (*Reminders, error) {
	tx.out.namesSession = true
	moments := map[string]struct {
		on  *bool
		say func(*Tx, *Moment, *Reminders) error
	}{
		"":         {},
		AtStart:    {tx.config.HookStart, remindAtStart},
		AtSubagent: {tx.config.HookSubagent, remindSubagent},
		AtPrompt:   {tx.config.HookPrompt, remindAtPrompt},
		AtFile:     {tx.config.HookFile, remindOfFiles},
	}
	moment, known := moments[in.At]
	if !known {
		return nil, invalid("%.60q is not a moment. Use start, subagent, prompt or file.", in.At)
	}
	tx.attention.taken = in.Task
	tx.attention.takenByOthers = in.OthersTasks
	r := &Reminders{Off: isOff(moment.on), Traces: !isOff(tx.config.HookTrace)}
	if !tx.home.Exists(tx.place.session) {
		return r, nil
	}
	if in.Claims || in.ChangedAt != "" {
		if err := tx.load(); err != nil {
			return nil, err
		}
		r.Claims = liveClaims(tx)
		r.Task = taskInHand(tx)
		r.Overtaken = in.ChangedAt != "" && wroteSince(tx, in)
	}
	if moment.say != nil && !r.Off {
		if err := moment.say(tx, in, r); err != nil {
			return nil, err
		}
	}
	r.Board = boardOf(tx)
	tx.out.Block("", r.Briefing)
	for _, item := range r.Items {
		tx.out.Say("%s", text.JoinNonEmpty(" ", item.Text, item.Detail))
	}
	return r, nil
}

func isOff(setting *bool) bool { return setting != nil && !*setting }

// head is the board as far as it stands before the tasks, which most hooks have no time to read.
func head(tx *Tx) *store.Board {
	if tx.draft != nil {
		return tx.draft.Board
	}
	return tx.home.Head(tx.place.session)
}

func boardOf(tx *Tx) conversation.Board {
	board := head(tx)
	if board.ID == "" {
		return conversation.Board{Name: tx.place.session}
	}
	return conversation.Board{Name: tx.place.session, IDs: append([]string{board.ID}, board.FormerIDs...)}
}

// written gives what say writes, as a model is to read it, and leaves the reply as it was.
func written(tx *Tx, say func()) string {
	reply := tx.out
	defer func() { tx.out = reply }()
	tx.out = &output{Writer: text.Writer{Style: reply.Style, Page: 1}}
	tx.out.JSON = false
	say()
	said, _ := tx.out.Finish("see " + tx.out.Call("recall"))
	return said
}

func remindAtStart(tx *Tx, _ *Moment, r *Reminders) error {
	if err := tx.load(); err != nil {
		return err
	}
	var shown []*store.Task
	r.Briefing = written(tx, func() { shown = sayBriefing(tx) })
	r.Covered = covered(tx, r.Briefing, shown)
	skipBriefedNews(tx, r.Briefing)
	return nil
}

// remindSubagent gives what holds for any work on the board. The subagent's own work is in its prompt.
func remindSubagent(tx *Tx, _ *Moment, r *Reminders) error {
	const mostBytes = 3000
	board := head(tx)
	r.Briefing = written(tx, func() {
		tx.out.Section("Brief", text.Clip(board.Brief, mostBytes/2))
		standing := slice.Filter(currentFacts(board), fact.standing)
		slices.SortStableFunc(standing, newestFirst)
		for i, f := range standing {
			line := factReminder(tx, f).Text
			if tx.out.Len()+len(line) > mostBytes {
				tx.out.Say("Left out: %d more. %s has them.", len(standing)-i, tx.out.Call("facts"))
				break
			}
			tx.out.Say("%s", line)
		}
	})
	r.Covered = covered(tx, r.Briefing, nil)
	return nil
}

// remindOfFiles gives the facts about some files: first those that name one of them, then those about a folder or
// a glob, and of each the newest first.
func remindOfFiles(tx *Tx, in *Moment, r *Reminders) error {
	const mostFacts = 8 // each has its files examined
	board := head(tx)
	var facts []fact
	for _, path := range in.Paths {
		for _, f := range factsForFile(tx, board, path) {
			if !slices.Contains(facts, f) && !slices.Contains(in.Known, factKey(f)) {
				facts = append(facts, f)
			}
		}
	}
	slices.SortStableFunc(facts, newestFirst)
	namesOne := func(f fact) bool {
		return slices.ContainsFunc(f.Paths, func(path string) bool { return slices.Contains(in.Paths, path) })
	}
	facts = withFirst(facts, namesOne)
	for _, f := range slice.First(facts, mostFacts) {
		r.Items = append(r.Items, factReminder(tx, f))
	}
	r.More = len(facts) - len(r.Items)
	return nil
}
