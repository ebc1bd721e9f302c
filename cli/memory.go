package cli

import "slices"

func memoryCommands() []command {
	return []command{
		{
			name:      "remember",
			op:        "remember",
			arguments: "TEXT...",
			aliases:   "t=tags tag=tags",
			example:   `remember "The tests need TMPDIR on a local disk" --path Makefile`,
		},
		{name: "facts fact", op: "facts", aliases: "t=tag", example: "facts --stale", sub: factCommands()},
		{name: "forget", op: "forget", arguments: "ID [REASON...]", example: `forget f-tvw204 "Fixed in the Makefile"`},
		{name: "decisions decision", op: "decisions", example: "decisions", sub: decisionCommands()},
		{
			name:      "brief",
			op:        "brief_set",
			arguments: "[TEXT...]",
			run:       brief,
			otherOps:  map[string]string{"brief": ""},
			sentence:  "Show or set the board's standing conventions",
			example:   "brief - < CONVENTIONS.md",
		},
	}
}

func factCommands() []command {
	return []command{
		{name: "list", op: "facts", aliases: "t=tag", example: "facts list --retired"},
		{
			name:      "edit update",
			op:        "fact_update",
			arguments: "ID [TEXT...]",
			aliases:   "t=tags tag=tags",
			example:   `facts edit f-tvw204 "The tests need TMPDIR on an ext4 disk"`,
		},
		{
			name:      "pin",
			op:        "fact_update",
			arguments: "ID",
			run:       updateFactWith("pin"),
			sentence:  "Put a fact in every briefing, out of agents' reach",
			example:   "facts pin f-tvw204",
		},
		{
			name:      "unpin",
			op:        "fact_update",
			arguments: "ID",
			run:       updateFactWith("unpin"),
			sentence:  "Take a fact's pin away",
			example:   "facts unpin f-tvw204",
		},
		{name: "restore", op: "fact_restore", arguments: "ID", example: "facts restore f-tvw204"},
	}
}

func updateFactWith(argument string) func(*env) error {
	return func(e *env) error {
		e.args[argument] = true
		return e.run("fact_update", e.args)
	}
}

func decisionCommands() []command {
	return []command{
		{name: "list", op: "decisions", example: "decisions list --retired"},
		{
			name:      "add",
			op:        "decision_add",
			arguments: "TEXT...",
			aliases:   "t=tags tag=tags",
			example:   `decisions add "Store times in UTC" -t db`,
		},
		{
			name:      "edit update",
			op:        "fact_update",
			arguments: "ID [TEXT...]",
			aliases:   "t=tags tag=tags",
			example:   `decisions edit d-pqz310 "Store times in UTC, as text"`,
		},
		{name: "retire", op: "decision_retire", arguments: "ID=decision", example: "decisions retire d-pqz310"},
		{name: "restore", op: "fact_restore", arguments: "ID", example: "decisions restore d-pqz310"},
	}
}

func brief(e *env) error {
	// A guessed subcommand would otherwise replace the brief with its own name.
	if words := e.words(); len(words) > 0 && slices.Contains([]string{"set", "get", "show"}, words[0]) {
		return usagef("brief has no subcommands. kanban brief shows it, and kanban brief TEXT sets it.")
	}
	if len(e.args) == 0 {
		return e.run("brief", e.args)
	}
	return e.run("brief_set", e.args)
}
