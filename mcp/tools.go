package mcp

import "kanban/board"

// Instructions teach the loop, so that it works without a CLAUDE.md.
const Instructions = `kanban is this project's memory between conversations.
1. Before any work: task_recall the topic, or nothing to hear where things stand.
2. Start: task_next claims planned work; else task_create or task_move to in-progress.
3. As you go: task_append_note findings, dead ends and the next step. Tomorrow's agent knows only what you write.
4. remember what stays true after the task and the code does not show: a gotcha, convention, how-to, or why. Not progress, not secrets. Replace what proves wrong.
5. Finish: task_move to done with a last note (task_submit if it needs review), or to dropped with why. Stuck: task_ask.
Every tool also takes session, and agent (your name; subagents should give one).`

// tool is an operation of the daily loop. Every token of it stays in an agent's context, so it shows only
// the usual arguments, and accepts all that the operation has.
type tool struct {
	name        string
	description string
	// op is the operation that it calls, which gives the types of its arguments.
	op string
	// required and optional name the arguments that are shown.
	required []string
	optional []string
	// hints describe the arguments whose names do not say enough.
	hints map[string]string

	// run replaces the plain call of op.
	run func(*front, board.Caller, board.Args) (*board.Reply, error)
	// readOnly says of a tool without an op that it changes nothing.
	readOnly bool
	// alwaysLoad keeps Claude Code from hiding the tool behind a search.
	alwaysLoad bool
}

func tools() []tool {
	return []tool{
		{
			name:        "task_recall",
			description: "Find past work and facts. Put 2-3 rewordings in also. No context: where things stand.",
			op:          "recall",
			optional:    []string{"context", "also", "status", "limit"},
			alwaysLoad:  true,
		},
		{
			name:        "task_create",
			description: "Add a task. For a plan: one of type epic, then its tasks with parent.",
			op:          "create",
			required:    []string{"title"},
			optional: []string{
				"description",
				"status",
				"tags",
				"priority",
				"dependsOn",
				"criteria",
				"type",
				"parent",
			},
			hints: map[string]string{
				"status":   "todo or in-progress",
				"priority": "urgent, high, medium or low",
			},
		},
		{
			name:        "task_append_note",
			description: "Note findings, dead ends and the next step on a task.",
			op:          "note",
			required:    []string{"id", "note"},
			optional:    []string{"replaces"},
			hints:       map[string]string{"replaces": "number of the note it corrects"},
		},
		{
			name:        "remember",
			description: "Keep a fact that outlives the task: a gotcha, convention or how-to.",
			op:          "remember",
			required:    []string{"text"},
			optional:    []string{"paths", "replaces"},
			hints:       map[string]string{"paths": "files it is about", "replaces": "id of the fact it corrects"},
		},
		{
			name:        "task_move",
			description: "Change a task's status.",
			op:          "move",
			required:    []string{"id", "status"},
			optional:    []string{"note"},
			hints:       map[string]string{"status": "backlog, todo, in-progress, blocked, done or dropped"},
		},
		{
			name:        "task_update",
			description: "Edit a task. Also removeTags, addDependsOn…",
			op:          "update",
			required:    []string{"id"},
			optional:    []string{"title", "description", "status", "priority", "tags", "addTags", "clear"},
			hints:       map[string]string{"clear": "fields to clear"},
		},
		{
			name:        "task_get",
			description: "Read a task with its notes.",
			op:          "show",
			required:    []string{"id"},
			optional:    []string{"page"},
		},
		{
			name:        "task_list",
			description: "List tasks.",
			op:          "list",
			optional:    []string{"status", "tag", "query", "page"},
			hints:       map[string]string{"status": "open: all unfinished"},
		},
		{name: "task_delete", description: "Remove a task.", op: "remove", required: []string{"id"}},
		{
			name:        "task_next",
			description: "Claim the next ready task, or one by id.",
			op:          "next",
			optional:    []string{"id", "tag", "agent"},
		},
		{
			name:        "task_submit",
			description: "Hand a task over for review.",
			op:          "submit",
			required:    []string{"id", "summary"},
			optional:    []string{"branch", "commit", "files", "verify"},
		},
		{
			name:        "task_ask",
			description: "Ask the director; blocks the task until answered.",
			op:          "ask",
			required:    []string{"id", "question"},
			optional:    []string{"options", "recommend", "nonBlocking"},
		},
		{name: "session_list", description: "List the boards.", op: "sessions"},
		{
			name:        "session_switch",
			description: "Use another board. For one call, pass session instead.",
			required:    []string{"name"},
			optional:    []string{"agent"},
			run:         (*front).switchSession,
			readOnly:    true,
		},
		{
			name:        "board",
			description: "The rest: check, release, digest, facts, forget, create_many, undo… op=help lists all.",
			required:    []string{"op"},
			optional:    []string{"args"},
			hints:       map[string]string{"args": "JSON object"},
			run:         (*front).runAny,
		},
	}
}
