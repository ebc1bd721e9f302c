package cli

import "kanban/board"

// filterAliases are the short forms of the filters that list and export share.
const filterAliases = "s=status t=tag tags=tag q=query p=priority"

func taskCommands() []command {
	const fieldAliases = "d=description s=status t=tags p=priority"
	return []command{
		{
			name:      "add create new",
			op:        "create",
			arguments: "[TITLE...]",
			aliases:   fieldAliases + " tag=tags",
			run:       add,
			otherOps:  map[string]string{"create_many": "--from"},
			extra: []option{
				valued("from", "add all the tasks of a file, or of stdin (-): JSON, or one title a line"),
			},
			example: `add "Fix auth" -d "JWT validation" -t bug,auth -s in-progress`,
		},
		{
			name:    "list ls",
			op:      "list",
			aliases: filterAliases + " l=limit",
			run:     list,
			extra:   []option{toggle("watch w", "list again whenever the board changes")},
			example: "list -s todo -t bug",
		},
		{name: "ready", op: "ready", aliases: "t=tag q=query l=limit", example: "ready"},
		{name: "show get view", op: "show", arguments: "ID [ID=others...]", example: "show tf-kmr482"},
		{
			name:      "note comment",
			op:        "note",
			arguments: "ID TEXT=note...",
			example:   `note tf-kmr482 "Extracted JWT validation. Next: the refresh path."`,
		},
		{
			name:      "move mv",
			op:        "move",
			otherOps:  map[string]string{"transfer": "--to"},
			arguments: "ID [STATUS...]",
			run:       move,
			sentence:  "Move a task to another column, next to another task, or with --to to another board",
			extra: []option{
				valued("to", "the board to move them to, with their files and history; every argument is then an id"),
			},
			example: "move tf-kmr482 in-progress",
		},
		{name: "start", op: "start", arguments: "ID", example: "start tf-kmr482"},
		{name: "block", op: "block", arguments: "ID [WHY=note...]", example: `block tf-kmr482 "Waits for the new key"`},
		{
			name:      "reopen",
			op:        "reopen",
			arguments: "ID [WHY=note...]",
			aliases:   "reason=note",
			example:   "reopen tf-kmr482",
		},
		{
			name:      "done close finish complete",
			op:        "done",
			arguments: "ID=ids...",
			aliases:   "reason=note m=note",
			example:   "done tf-kmr482 tf-bdx107",
		},
		{
			name:      "drop",
			op:        "drop",
			arguments: "ID [REASON...]",
			example:   `drop tf-kmr482 "The proxy does this already"`,
		},
		{
			name:      "update",
			op:        "update",
			arguments: "ID",
			aliases:   fieldAliases,
			example:   "update tf-kmr482 --add-tag security --clear due",
		},
		{name: "remove rm delete", op: "remove", arguments: "ID=ids...", example: "remove tf-kmr482"},
		{
			name:      "recall search",
			op:        "recall",
			arguments: "[TOPIC=context...]",
			aliases:   "l=limit s=status t=tag",
			example:   `recall "token refresh"`,
		},
		{name: "batch", op: "update_many", arguments: "ID=ids...", example: "batch tf-kmr482 --add-tag auth"},
		{name: "cards", op: "cards", example: "cards --json --done 10"},
		{name: "suggest", op: "suggest", arguments: "TEXT...", example: `suggest "token refr"`},
		{name: "commits", op: "commits", example: "commits --json"},
		{name: "status", op: "status", example: "status"},
		{
			name:      "edit",
			arguments: "[ID]",
			run:       edit,
			sentence:  "Edit the board, or one task, in $EDITOR",
			example:   "edit tf-kmr482",
		},
		{name: "digest", op: "digest", example: "digest --since yesterday"},
		{name: "log history", op: "log", arguments: "[ID]", aliases: "l=limit n=limit", example: "log tf-kmr482"},
		{name: "undo", op: "undo", arguments: "[ID]", example: "undo"},
		{name: "redact", op: "redact", run: redact, arguments: "TEXT", example: "redact - < secret.txt"},
		{
			name:      "capture",
			op:        "capture",
			arguments: "TEXT...",
			example:   `capture "The save button is cut off" --kind bug`,
		},
		{name: "attach", op: "attach", arguments: "ID FILE=path", example: "attach tf-kmr482 screenshot.png"},
		{
			name:      "attachment",
			op:        "attachment",
			arguments: "ID NAME=attachment",
			run:       download,
			example:   "attachment tf-kmr482 screenshot.png > copy.png",
		},
		{name: "detach", op: "detach", arguments: "ID NAME=attachment", example: "detach tf-kmr482 screenshot.png"},
	}
}

func add(e *env) error {
	if file := e.flag("from"); file != "" {
		return addFrom(e, file)
	}
	if e.args["title"] == nil {
		return usagef("TITLE is missing. Usage: kanban add TITLE [flags]")
	}
	return e.run("create", e.args)
}

func addFrom(e *env, file string) error {
	if len(e.args) > 0 {
		return usagef("With --from, the file gives every title and field. Leave the others out.")
	}
	args := board.Args{"path": file}
	if err := e.readDash(args); err != nil {
		return err
	}
	return e.run("create_many", args)
}

func list(e *env) error {
	if e.isOn("watch") {
		return e.runOnEveryChange("list", e.args)
	}
	return e.run("list", e.args)
}

func move(e *env) error {
	if e.context.IsSet("to") {
		for _, name := range []string{"status", "before", "after", "note"} {
			if e.context.IsSet(name) {
				return usagef("--%s cannot go with --to. Move the tasks first.", name)
			}
		}
		return e.run("transfer", board.Args{"ids": e.words(), "to": e.flag("to")})
	}
	if e.args["status"] == nil && e.args["before"] == nil && e.args["after"] == nil {
		return usagef("STATUS is missing. Usage: %s", e.command.synopsis())
	}
	return e.run("move", e.args)
}

func download(e *env) error {
	reply, err := e.ask(e.caller(), "attachment", e.args)
	if err != nil {
		return err
	}
	if reply.JSON != nil || isTerminal(e.Stdout) {
		reply.Notices = append(reply.Notices, "Redirect the output to a file to save it.")
		return e.show(reply)
	}
	_, err = e.Stdout.Write(reply.File.Data)
	return err
}
