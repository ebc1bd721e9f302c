package main

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"kanban/test/harness"
)

// hookProbes time the start and the events of one turn, each as the whole process that a client runs, beside a
// process that does nothing.
func hookProbes(r *rig) []probe {
	type event = map[string]any
	file := event{"file_path": "README.md"}
	edited := event{"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": file}
	events := []struct {
		row  string
		sent event
		want string
	}{
		{row: "hook, everyday prompt", sent: event{"hook_event_name": "UserPromptSubmit", "prompt": "ok, go on"}},
		{
			row:  "hook, prompt with a subject",
			sent: event{"hook_event_name": "UserPromptSubmit", "prompt": r.expand("$sentence, as in $old?")},
			want: r.expand("$old"),
		},
		{row: "hook, file read", sent: event{"hook_event_name": "PreToolUse", "tool_name": "Read", "tool_input": file}},
		{row: "hook, a turn's first edit", sent: edited},
		{row: "hook, a later edit", sent: edited},
		{row: "hook, end of turn", sent: event{"hook_event_name": "Stop", "last_assistant_message": "Done."}},
		{row: "hook, end", sent: event{"hook_event_name": "SessionEnd"}},
	}
	probes := []probe{
		warmed(command("version", "CLI", r.Sandbox, "kanban", "version")),
		command("hook", "CLI", r.Sandbox, "tf-", "hook", "claude"),
	}
	for _, e := range events {
		var input, reply string
		var err error
		round := 0
		probes = append(probes, probe{
			row:    e.row,
			column: "CLI",
			before: func() {
				// Each round is a new conversation, which has not heard anything yet.
				round++
				e.sent["session_id"] = fmt.Sprint("round-", round)
				input = string(must(json.Marshal(e.sent)))
			},
			run: func() {
				cmd := r.Command("hook", "claude")
				cmd.Stdin = strings.NewReader(input)
				reply, err = harness.Output(cmd)
			},
			after: func() {
				check(err)
				if e.want != "" { // The others should have nothing to say.
					expect(e.want, reply, nil)
				}
			},
		})
	}
	return probes
}
