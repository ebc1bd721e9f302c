// Package board holds every operation and rule of kanban, and the text form of each result.
// Front ends reach all of it through Service.Call. Start at Operations, the table of what can be done.
package board

import (
	"slices"
	"sync"

	"kanban/board/plan"
	"kanban/store"
)

// Operations is the table of everything that a caller can do.
func Operations() []Operation {
	table.once.Do(func() {
		table.rows = slices.Concat(
			taskOperations(),
			memoryOperations(),
			agentOperations(),
			planOperations(),
			ruleOperations(),
			homeOperations(),
		)
	})
	return table.rows
}

var table struct {
	once sync.Once
	rows []Operation
}

func taskOperations() []Operation {
	return []Operation{
		row("create", Write|Creates|Daily, create, "Add a task"),
		row("create_many", Write|Creates, createMany, "Add several tasks, all or none; they may depend on each other"),
		row("capture", Write|Creates, capture, "Jot a bug, tweak or idea into the backlog"),
		row("update", Write, update, "Change a task's fields"),
		row("update_many", Write, updateMany, "Make one change to several tasks, all or none"),
		row("move", Write|Daily, move, "Move a task to another column, or next to another task"),
		row("transfer", Write|Spanning|KeepsDates|AsFound, transferTasks,
			"Move tasks to another board, with their files and history"),
		row("done", Write|Daily, finish, "Mark tasks as done"),
		row("drop", Write|Daily, drop, "Close a task that was given up, with the reason"),
		row("note", Write|Daily, note, "Add a note to a task"),
		row("remove", Write|Destructive|Unlisted, remove, "Remove tasks"),
		row("show", Daily, showEach, "Show a task with its notes"),
		row("list", Spanning|Daily, listTasks, "List tasks"),
		row("cards", Spanning|Unlisted, cards, "Give the board as the dashboard draws it"),
		row("remind", Spanning|Unlisted|Unheard, remind, "Give what a hook could tell an agent at one moment"),
		row("commits", Unlisted, countCommits, "Count the commits that cite each task"),
		row("suggest", Spanning|Unlisted, suggest, "Find tasks on every board by an id or a partly typed title"),
		row("recall", Spanning|Daily, recallTasks, "Find past work by topic, or with no topic tell where things stand"),
		row("status", Read, status, "Name the board in use, and count the tasks in each column"),
		row("digest", Spanning|Daily, digest,
			"Tell what has happened, by task, since your last digest or a given time"),
		row("log", Spanning, history, "Show who changed what"),
		row("undo", Write, undo, "Undo your last change, or an entry of the history"),
		row("redact", Write|DirectorOnly|Unlogged|Redacts, redact,
			"Erase a pasted secret from the board's tasks, history and backups"),
	}
}

func memoryOperations() []Operation {
	return []Operation{
		row("remember", Write|Creates|Daily, remember,
			"Keep a fact that will stay true: a gotcha, a convention, a how-to"),
		row("facts", Daily, listFacts, "List the facts and decisions"),
		row("forget", Write|Daily, forget, "Retire a fact that no longer holds"),
		row("fact_update", Write, updateFact, "Edit, pin or unpin a fact or a decision"),
		row("fact_restore", Write, restoreFact, "Bring back a retired fact or decision"),
		row("decisions", Read, listDecisions, "List the decisions"),
		row("decision_add", Write|Creates|DirectorOnly, addDecision, "Record a decision"),
		row("decision_retire", Write|DirectorOnly, retireDecision, "Retire a decision that no longer holds"),
		row("brief", Read, brief, "Show the board's standing conventions"),
		row("brief_set", Write, setBrief, "Set the board's standing conventions (director)"),
	}
}

func agentOperations() []Operation {
	return []Operation{
		row("next", Write|Spanning|ShowsTask|Daily, next, "Claim the next ready task, or a given one"),
		row("release", Write|Daily, release, "Give a task back, with a checkpoint for the next agent"),
		row("check", Write|Daily, check, "Tick an acceptance criterion or a prerequisite"),
		row("submit", Write|Daily, submit, "Hand a task over for review"),
		row("diff", Read, diff, "Show the commits and the changed lines of a task's work"),
		row("accept", Write|DirectorOnly, accept, "Accept a task that is in review"),
		row("reject", Write|DirectorOnly, reject, "Return a task that is in review for rework"),
		row("ask", Write|Daily, ask, "Ask the director a question about a task"),
		row("answer", Write|DirectorOnly, answer, "Answer a task's question"),
		row("inbox", Spanning, inbox, "List what waits for the director"),
		row("attach", Write|Creates, attach, "Attach a file to a task").taking(store.MaxAttachment),
		row("attachment", Read|GivesFile, attachment, "Get an attached file"),
		row("detach", Write, detach, "Remove an attachment"),
	}
}

func planOperations() []Operation {
	return []Operation{
		row("plan", Read, onPlans(plan.Show), "Show sprints, epics and milestones with their progress"),
		row("sprint_add", Write|Creates, onPlans(plan.AddSprint), "Plan a sprint"),
		row("sprint_update", Write, onPlans(plan.UpdateSprint), "Change a sprint"),
		row("sprint_start", Write, onPlans(plan.StartSprint), "Make a sprint the active one"),
		row("sprint_complete", Write, onPlans(plan.CompleteSprint), "End a sprint; unfinished work moves to the next"),
		row("sprint_remove", Write, onPlans(plan.RemoveSprint), "Remove a sprint and unschedule its tasks"),
		row("milestone_add", Write|Creates, onPlans(plan.AddMilestone), "Add a milestone"),
		row("milestone_update", Write, onPlans(plan.UpdateMilestone), "Change a milestone"),
		row("milestone_complete", Write, onPlans(plan.CompleteMilestone), "Mark a milestone as reached"),
		row("milestone_remove", Write, onPlans(plan.RemoveMilestone), "Remove a milestone"),
	}
}

// onPlans lets a function of package plan stand in the table.
func onPlans[In, Out any](run func(plan.Call, *In) (Out, error)) func(*Tx, *In) (Out, error) {
	return func(tx *Tx, in *In) (Out, error) {
		call := plan.Call{Session: tx.place.session, Draft: tx.draft, Flow: tx.flow, Now: tx.now, Out: &tx.out.Writer}
		return run(call, in)
	}
}

func ruleOperations() []Operation {
	const settings = Write | Spanning | Final | DirectorOnly
	return []Operation{
		row("config", Read, showConfig, "Show the rules and settings"),
		row("config_set", settings, setConfig, "Change a rule or setting"),
		row("config_unset", settings, unsetConfig, "Return a rule or setting to its default"),
		row("glossary_import", Write|DirectorOnly, importGlossary, "Set the glossary from a Markdown file"),
		row("references", Read, references, "Check a task's context files and rule ids against the repository"),
		row("recheck", Write, recheck, "Accept the changes to a task's context files"),
		row("source", Read, source, "Show a file that git tracks in the board's repository"),
	}
}

func homeOperations() []Operation {
	const session = Write | Spanning | Final | NamesSession
	return []Operation{
		row("import", Write|Spanning|KeepsDates|AsFound, importTasks,
			"Bring in tasks from another tracker or a file, all or none").taking(store.MaxFile),
		row("export", Spanning|GivesFile, export, "Write the board as Markdown, JSON or CSV"),

		row("sessions", Spanning|NamesSession, listSessions, "List the boards"),
		row("session_add", session|Creates, addSession, "Make a board"),
		row("session_rename", session|DirectorOnly, renameSession, "Rename a board"),
		row("session_remove", session|DirectorOnly, removeSession, "Remove a board, keeping a copy on this machine").
			takenBackBy("session_restore"),
		row("session_restore", session|DirectorOnly, restoreSession, "Bring back a removed board"),
		row("session_merge", session|DirectorOnly|KeepsDates|AsFound, mergeSessions,
			"Merge a board into another, which then serves the projects of both"),
		row("switch", session|Unlisted, switchSession, "Choose the board used outside any project"),
		row("link", session|MakesProject|Unlisted, link, "Link this project to a board"),
		row("init", Write|Spanning|MakesProject|Unlisted, initSession,
			"Make the home and this project's board (never required)"),
		row("help", Spanning, help, "Describe the operations, one of them, or the guide"),
	}
}
