package cli

import (
	"errors"
	"fmt"

	"kanban/board"
	"kanban/board/text"
	"kanban/store"
)

func sessionCommands() []command {
	return []command{
		{name: "sessions session", op: "sessions", example: "sessions", sub: []command{
			{name: "list", op: "sessions", example: "sessions list --json"},
			{name: "add", op: "session_add", arguments: "NAME", example: "sessions add household"},
			{name: "rename", op: "session_rename", arguments: "NAME NEW=to", example: "sessions rename api-2 billing"},
			{
				name:      "remove",
				op:        "session_remove",
				arguments: "NAME",
				run:       removeSession,
				extra:     []option{toggle("yes y", "do not ask first")},
				example:   "sessions remove household",
			},
			{name: "restore", op: "session_restore", arguments: "NAME", example: "sessions restore household"},
			{name: "merge", op: "session_merge", arguments: "FROM=name INTO", example: "sessions merge api-2 api"},
		}},
		{name: "switch", op: "switch", arguments: "NAME", example: "switch household"},
		{name: "link", op: "link", arguments: "NAME", example: "link billing"},
		{name: "init", op: "init", example: "init"},
	}
}

func removeSession(e *env) error {
	name := e.word("name")
	var status struct{ Total int }
	// A damaged session can be removed too, but a mistyped name is worth no question.
	err := e.fetch("status", board.Args{"session": name}, &status)
	if err != nil && store.AsError(err).Code != store.Unavailable {
		return err
	}
	question := fmt.Sprintf("Remove board %s (%s)?", name, text.Count(status.Total, "task"))
	if !e.isOn("yes") && !e.confirm(question) {
		return errors.New("nothing was removed; answer y, or pass --yes")
	}
	return e.run("session_remove", e.args)
}
