package dialect

import (
	"bytes"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// FuzzEvent gives any bytes to each client's hook as its event, and any text as what the board has to say.
// A client stops at a reply that it cannot parse.
func FuzzEvent(f *testing.F) {
	for _, event := range []string{
		`{"hook_event_name": "UserPromptSubmit", "session_id": "1", "prompt": "Why does tf-abc123 fail?"}`,
		`{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": {"command": "cat 'a b' | kanban next"}}`,
		`{"hook_event_name": "PreToolUse", "tool_name": "apply_patch", "tool_input": "*** Update File: a.go"}`,
		`{"hook_event_name": "SessionStart", "cwd": "/C:/work", "workspace_roots": ["/work"]}`,
		`{"hookEventName": "agentStop", "toolArgs": "{\"path\": 1}"}`,
	} {
		f.Add([]byte(event), "Text \"as\" it\ncomes \xff")
	}
	f.Fuzz(func(t *testing.T, event []byte, said string) {
		for _, d := range []Dialect{Claude(), Codex(), Gemini(), Cursor(), Copilot(), OpenCode()} {
			report := d.Read(bytes.NewReader(event))
			if report.Kind == "" {
				continue
			}
			reply, err := report.Reply(said)
			isPlain := string(reply) == said
			if err != nil || len(reply) > 0 && !isPlain && !jsontext.Value(reply).IsValid() {
				t.Fatalf("%s gave %q: %v", event, reply, err)
			}
		}
	})
}
