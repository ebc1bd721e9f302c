package main

import (
	"fmt"
	"slices"
	"strings"

	"kanban/board"
)

// step is one call, in the form of each front end.
type step struct {
	// name is the operation, and after a comma what is special about this call.
	name string
	// args are NAME=VALUE. A $variable is one of the rig's.
	args string
	// cli and http take {NAME} from args, and the other args as flags, a query or a body. Empty means out of reach.
	// In a path S stands for the session and T for the task.
	cli, http string
	// want is text that the reply must hold. keep names a variable for the first id in the reply.
	want, keep string
}

func (s step) op() string { return strings.Split(s.name, ",")[0] }

// The steps that the targets name.
const (
	afterWrite     = "recall, straight after a write"
	showAfterWrite = "show, straight after a write"
	sentence       = "recall, a sentence"
	afterOther     = "note, after another process wrote"
)

const openStatuses = "todo,in-progress,blocked,review,backlog"

// everydaySteps leave the board as they found it, but for a few notes and retired facts.
func everydaySteps() []step {
	return []step{
		{name: "create", args: "title=$title description=$text", cli: "add {title}", http: "POST S/tasks", keep: "id"},
		{name: "list", args: "status=" + openStatuses, cli: "list", http: "GET S/tasks", want: "tf-"},
		{name: "list, done too", cli: "list", http: "GET S/tasks", want: "tf-"},
		{name: "show", args: "id=$old", cli: "show {id}", http: "GET T", want: "$old"},
		{name: "note", args: "id=$old note=$title", cli: "note {id} {note}", http: "POST T/notes"},
		{name: afterWrite, args: "context=$word", cli: "recall {context}", http: "GET S/recall", want: "$word"},
		{name: "recall", args: "context=$word", cli: "recall {context}", http: "GET S/recall", want: "$word"},
		{name: sentence, args: "context=$sentence", cli: "recall {context}", http: "GET S/recall", want: "tf-"},
		{
			name: "recall, in other words",
			args: "context=$paraphrase",
			cli:  "recall {context}",
			http: "GET S/recall",
			want: "tf-",
		},
		{
			name: "recall, two phrasings of open work",
			args: "context=$word also=$sentence status=open",
			cli:  "recall {context}",
			http: "GET S/recall",
			want: "tf-",
		},
		{name: "suggest", args: "text=$old", cli: "suggest {text}", http: "GET S/suggest", want: "$old"},
		{name: "commits", cli: "commits", http: "GET S/commits"},
		{name: "recall, no topic", cli: "recall", http: "GET S/recall", want: "tf-"},
		{name: afterOther, args: "id=$id note=$title", http: "POST T/notes"},
		{name: "move", args: "id=$id status=backlog", cli: "move {id} {status}", http: "POST T/move", want: "$id"},
		{
			name: "move, to done",
			args: "id=$id status=done",
			cli:  "move {id} {status}",
			http: "POST T/move",
			want: "$id",
		},
		{name: showAfterWrite, args: "id=$old", cli: "show {id}", http: "GET T", want: "$old"},
		{name: "remember", args: "text=$title", cli: "remember {text}", http: "POST S/facts", keep: "fact"},
		{name: "forget", args: "id=$fact", cli: "forget {id}", http: "DELETE S/facts/{id}", want: "$fact"},
		{name: "next", args: "agent=builder", cli: "next", http: "POST S/next", keep: "held"},
		{name: "release", args: "id=$held agent=builder", cli: "release {id}", http: "POST T/release", want: "$held"},
		{name: "remove", args: "ids=$id", cli: "remove {ids}", http: "DELETE S/tasks/{ids}", want: "$id"},
	}
}

// spanningSteps are those that many sessions or a long history could slow.
func spanningSteps() []step {
	return []step{
		{name: "log", cli: "log", http: "GET S/log"},
		{name: "log, of one task", args: "id=$old", cli: "log {id}", http: "GET T/log", want: "$old"},
		{name: "log, of a day", args: "since=yesterday by=director", cli: "log", http: "GET S/log"},
		{name: "digest", cli: "digest", http: "GET S/digest", want: session},
		{name: "digest, of a month", args: "since=30d", cli: "digest", http: "GET S/digest", want: session},
		{name: "list, the newest", args: "sort=updated limit=5", cli: "list", http: "GET S/tasks", want: "tf-"},
		{
			name: "recall, by date",
			args: "context=yesterday",
			cli:  "recall {context}",
			http: "GET S/recall",
			want: session,
		},
		{name: "sessions", cli: "sessions", http: "GET /api/sessions", want: session},
		{
			name: "recall, all boards",
			args: "context=$word all=true",
			cli:  "recall {context}",
			http: "GET S/recall",
			want: "$word",
		},
	}
}

// otherSteps run in order, and each list leaves the board ready for its next round.
func otherSteps() []step {
	return slices.Concat(taskSteps(), memorySteps(), planSteps(), boardSteps(), sessionSteps(), spanningSteps())
}

// redactSteps stand apart, since they delete the cache and so would slow whatever came next.
func redactSteps() []step {
	return []step{
		{name: "note, of a secret", args: "id=$old note=$secret", cli: "note {id} {note}", http: "POST T/notes"},
		{name: "redact", args: "text=$secret", cli: "redact {text}", http: "POST S/redact"},
	}
}

// taskSteps take a task through its life.
func taskSteps() []step {
	return []step{
		{
			name: "create, with a criterion",
			args: "title=$title criteria=works context=README.md",
			cli:  "add {title}",
			http: "POST S/tasks",
			keep: "id",
		},
		{name: "update", args: "id=$id priority=high", cli: "update {id}", http: "PATCH T", want: "$id"},
		{name: "undo", cli: "undo", http: "POST S/undo", want: "update"},
		{name: "next, by id", args: "id=$id agent=builder", cli: "next {id}", http: "POST T/claim", want: "$id"},
		{
			name: "check",
			args: "id=$id number=1 agent=builder",
			cli:  "check {id} {number}",
			http: "POST T/check",
			want: "$id",
		},
		{name: "ask", args: "id=$id question=Which? agent=builder", cli: "ask {id} {question}", http: "POST T/ask"},
		{name: "inbox", cli: "inbox", http: "GET S/inbox", want: "tf-"},
		{name: "answer", args: "id=$id answer=Both", cli: "answer {id} {answer}", http: "POST T/answer"},
		{
			name: "submit",
			args: "id=$id summary=$title commit=$commit agent=builder",
			cli:  "submit {id} {summary}",
			http: "POST T/submit",
			want: "$id",
		},
		{name: "diff", args: "id=$id", cli: "diff {id}", http: "GET T/diff", want: "$id"},
		{
			name: "reject",
			args: "id=$id feedback=Again",
			cli:  "reject {id} {feedback}",
			http: "POST T/reject",
			want: "$id",
		},
		{
			name: "submit, with no commit",
			args: "id=$id summary=$title agent=builder",
			cli:  "submit {id} {summary}",
			http: "POST T/submit",
			want: "$id",
		},
		{name: "accept", args: "id=$id", cli: "accept {id}", http: "POST T/accept", want: "$id"},
		{
			name: "attach",
			args: "id=$id path=README.md name=README.md",
			cli:  "attach {id} {path}",
			http: "POST T/attachments",
			want: "README.md",
		},
		{
			name: "attachment",
			args: "id=$id attachment=README.md",
			cli:  "attachment {id} {attachment}",
			http: "GET T/attachments/{attachment}",
		},
		{
			name: "detach",
			args: "id=$id attachment=README.md",
			cli:  "detach {id} {attachment}",
			http: "DELETE T/attachments/{attachment}",
		},
		{name: "update_many", args: "ids=$id priority=low", cli: "batch {ids}", http: "PATCH S/tasks", want: "$id"},
		{name: "references", args: "id=$id", cli: "references {id}", http: "GET T/references", want: "README.md"},
		{name: "recheck", args: "id=$id", cli: "recheck {id}", http: "POST T/recheck", want: "$id"},
		{name: "source", args: "file=README.md", cli: "source {file}", http: "GET S/source", want: "shop"},
		{name: "capture", args: "text=$title", cli: "capture {text}", http: "POST S/capture", keep: "id"},
		{name: "drop", args: "id=$id reason=$title", cli: "drop {id} {reason}", http: "POST T/drop", want: "$id"},
		{name: "done", args: "ids=$id", cli: "done {ids}", http: "POST S/tasks/{ids}/done", want: "$id"},
		{
			name: "create_many",
			args: "tasks=$tasks",
			cli:  "add --from titles.txt",
			http: "POST S/tasks/bulk",
			want: "tf-",
		},
		{name: "undo, of create_many", cli: "undo", http: "POST S/undo", want: "create_many"},
		{name: "suggest", args: "text=$word", http: "GET S/suggest", want: "tf-"},
		{name: "cards", http: "GET S/cards", want: "cards"},
		{name: "status", cli: "status", http: "GET S", want: session},
	}
}

// memorySteps write and read what outlives a task.
func memorySteps() []step {
	return []step{
		{
			name: "remember, about a file",
			args: "text=$title paths=README.md",
			cli:  "remember {text}",
			http: "POST S/facts",
			keep: "fact",
		},
		{
			name: "recall, a path",
			args: "context=refund.go",
			cli:  "recall {context}",
			http: "GET S/recall",
			want: "$old",
		},
		{
			name: "note, a correction",
			args: "id=$old note=$title replaces=$round",
			cli:  "note {id} {note}",
			http: "POST T/notes",
		},
		{name: "facts", cli: "facts", http: "GET S/facts", want: "$fact"},
		{
			name: "fact_update",
			args: "id=$fact tags=db",
			cli:  "facts edit {id}",
			http: "PATCH S/facts/{id}",
			want: "$fact",
		},
		{
			name: "fact_restore",
			args: "id=$fact",
			cli:  "facts restore {id}",
			http: "POST S/facts/{id}/restore",
			want: "$fact",
		},
		{name: "forget", args: "id=$fact", cli: "forget {id}", http: "DELETE S/facts/{id}", want: "$fact"},
		{
			name: "decision_add",
			args: "text=$title",
			cli:  "decisions add {text}",
			http: "POST S/decisions",
			keep: "decision",
		},
		{name: "decisions", cli: "decisions", http: "GET S/decisions", want: "$decision"},
		{
			name: "decision_retire",
			args: "decision=$decision",
			cli:  "decisions retire {decision}",
			http: "DELETE S/decisions/{decision}",
		},
		{name: "brief_set", args: "text=$title", cli: "brief {text}", http: "PUT S/brief"},
		{name: "brief", cli: "brief", http: "GET S/brief", want: "$title"},
		// The command line reaches it through hook, which hookProbes times for each event.
		{name: "remind", args: "at=prompt prompt=$old", http: "POST S/remind", want: "$old"},
	}
}

// planSteps take a sprint and a milestone through their lives.
func planSteps() []step {
	return []step{
		{name: "sprint_add", args: "name=Search", cli: "sprint add {name}", http: "POST S/sprints", want: "Search"},
		{
			name: "sprint_update",
			args: "name=Search goal=Find",
			cli:  "sprint update {name}",
			http: "PATCH S/sprints/{name}",
			want: "Search",
		},
		{
			name: "sprint_start",
			args: "name=Search",
			cli:  "sprint start {name}",
			http: "POST S/sprints/{name}/start",
			want: "Search",
		},
		{name: "milestone_add", args: "name=v1", cli: "milestone add {name}", http: "POST S/milestones", want: "v1"},
		{
			name: "milestone_update",
			args: "name=v1 goal=Ship",
			cli:  "milestone update {name}",
			http: "PATCH S/milestones/{name}",
			want: "v1",
		},
		{name: "plan", cli: "plan", http: "GET S/plan", want: "Search"},
		{
			name: "sprint_complete",
			args: "name=Search",
			cli:  "sprint complete {name}",
			http: "POST S/sprints/{name}/complete",
			want: "Search",
		},
		{
			name: "sprint_remove",
			args: "name=Search",
			cli:  "sprint remove {name}",
			http: "DELETE S/sprints/{name}",
			want: "Search",
		},
		{
			name: "milestone_complete",
			args: "name=v1",
			cli:  "milestone complete {name}",
			http: "POST S/milestones/{name}/complete",
			want: "v1",
		},
		{
			name: "milestone_remove",
			args: "name=v1",
			cli:  "milestone remove {name}",
			http: "DELETE S/milestones/{name}",
			want: "v1",
		},
	}
}

// boardSteps deal with the settings, and with the board as a whole.
func boardSteps() []step {
	return []step{
		{
			name: "config_set",
			args: "key=wipLimit value=9000",
			cli:  "config set {key} {value}",
			http: "PUT S/config/{key}",
		},
		{name: "config", cli: "config", http: "GET S/config", want: "9000"},
		{name: "config_unset", args: "key=wipLimit", cli: "config unset {key}", http: "DELETE S/config/{key}"},
		{name: "glossary_import", args: "path=glossary.md", cli: "glossary {path}", http: "POST S/glossary"},
		{
			name: "config_unset, of the glossary",
			args: "key=glossary",
			cli:  "config unset {key}",
			http: "DELETE S/config/{key}",
		},
		{name: "import", args: "path=todo.md", cli: "import {path}", http: "POST S/import"},
		{name: "undo, of import", cli: "undo", http: "POST S/undo", want: "import"},
		{name: "export", cli: "export", http: "GET S/export.md"},
	}
}

// sessionSteps take a session through its life.
func sessionSteps() []step {
	return []step{
		{
			name: "session_add",
			args: "name=$name",
			cli:  "sessions add {name}",
			http: "POST /api/sessions",
			want: "$name",
		},
		{
			name: "session_rename",
			args: "name=$name to=$name-b",
			cli:  "sessions rename {name} {to}",
			http: "PATCH /api/sessions/{name}",
			want: "$name-b",
		},
		{
			name: "session_remove",
			args: "name=$name-b",
			cli:  "sessions remove {name} --yes",
			http: "DELETE /api/sessions/{name}",
			want: "$name-b",
		},
		{
			name: "session_restore",
			args: "name=$name-b",
			cli:  "sessions restore {name}",
			http: "POST /api/sessions/{name}/restore",
			want: "$name-b",
		},
		{
			name: "create, to move",
			args: "title=$title",
			cli:  "add {title}",
			http: "POST S/tasks",
			keep: "id",
		},
		{
			name: "transfer",
			args: "ids=$id to=$name-b",
			cli:  "move {ids}",
			http: "POST S/transfer",
			want: "$name-b",
		},
		{
			name: "session_merge",
			args: "name=$name-b into=" + session,
			cli:  "sessions merge {name} {into}",
			http: "POST /api/sessions/{name}/merge",
			want: "$name-b",
		},
		{
			name: "switch",
			args: "name=" + session,
			cli:  "switch {name}",
			http: "POST /api/sessions/{name}/switch",
			want: session,
		},
		// An HTTP caller has no project to link.
		{name: "link", args: "name=" + session, cli: "link {name}", want: session},
		{name: "init", cli: "init", http: "POST S/init", want: session},
		{name: "help", cli: "guide", http: "GET /api/help", want: "recall"},
	}
}

// covered fails if kanban has an operation that no step times.
func covered() error {
	steps := slices.Concat(everydaySteps(), otherSteps(), redactSteps())
	for _, op := range board.Operations() {
		if !slices.ContainsFunc(steps, func(s step) bool { return s.op() == op.Name }) {
			return fmt.Errorf("the operation %s is not timed: add a row to test/bench/steps.go", op.Name)
		}
	}
	return nil
}
