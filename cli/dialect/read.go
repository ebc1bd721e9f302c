package dialect

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kanban/board/hook"
)

const (
	maxEvent = 32 << 20
	// eventWait is how long an open stdin may say nothing before we take the call for a start without an event.
	eventWait = time.Second
)

// Report is one event as we understand it. Its Kind is empty if it does not concern us.
type Report struct {
	hook.Event
	// Dir is the project's folder as the client tells it, or "".
	Dir string

	dialect Dialect
	name    string // the client's, which the reply repeats
}

// payload has every client's fields side by side, since no two use one name for different things.
type payload struct {
	Name      string   `json:"hook_event_name"`
	CamelName string   `json:"hookEventName"`
	Cwd       string   `json:"cwd"`
	Roots     []string `json:"workspace_roots"`
	Timestamp any      `json:"timestamp"`

	Conversation string `json:"conversation_id"`
	Session      string `json:"session_id"`
	CamelSession string `json:"sessionId"`
	Agent        string `json:"agent_id"`
	Parent       string `json:"parent_agent_id"`

	Source  string `json:"source"`
	Trigger string `json:"trigger"`
	Prompt  string `json:"prompt"`

	Tool         string         `json:"tool_name"`
	Input        jsontext.Value `json:"tool_input"`
	ToolResponse jsontext.Value `json:"tool_response"`
	ToolResult   jsontext.Value `json:"tool_result"`
	ToolOutput   jsontext.Value `json:"tool_output"`
	FilePath     string         `json:"file_path"`

	LastMessage    string `json:"last_assistant_message"`
	PromptResponse string `json:"prompt_response"`
	Text           string `json:"text"`
	Summary        string `json:"compact_summary"`
	Transcript     string `json:"transcript_path"`
}

// Read takes one event. It does not wait for stdin to close, nor long for it to begin.
func (d Dialect) Read(stdin io.Reader) Report {
	input := bufio.NewReader(io.LimitReader(stdin, maxEvent))
	begun := make(chan struct{})
	go func() {
		_, _ = input.Peek(1) // the decoder meets any error again
		close(begun)
	}()
	select {
	case <-begun:
	case <-time.After(eventWait):
		return d.translate(payload{})
	}
	var p payload
	text := transform.NewReader(input, unicode.BOMOverride(transform.Nop))
	decoder := jsontext.NewDecoder(text, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	lenient := json.WithUnmarshalers(json.UnmarshalFromFunc(textOrNothing))
	_ = json.UnmarshalDecode(decoder, &p, lenient) // what came before a fault still counts
	return d.speaker(p).translate(p)
}

// textOrNothing passes over a field that some client gives another type, so that the event's name is still read.
func textOrNothing(decoder *jsontext.Decoder, text *string) error {
	if decoder.PeekKind() != '"' {
		return decoder.SkipValue()
	}
	token, err := decoder.ReadToken()
	if err == nil {
		*text = token.String()
	}
	return err
}

// speaker recognises the other clients that run Claude Code's hooks.
func (d Dialect) speaker(p payload) Dialect {
	switch {
	case d.Name != Claude().Name:
		return d
	case p.Roots != nil:
		return Cursor()
	case p.Timestamp != nil:
		return Copilot()
	}
	return d
}

func (d Dialect) translate(p payload) Report {
	r := Report{dialect: d, name: p.eventName(), Dir: d.projectDir(p)}
	r.Client = d.client
	r.Conversation = cmp.Or(p.Parent, p.Conversation, p.Session, p.CamelSession)
	r.Subagent = p.Agent
	// Only the case of the first letter tells one client's names from another's.
	switch strings.ToLower(r.name) {
	case "sessionstart":
		r.Kind = hook.Start
		r.Compacted = p.Source == "compact" || p.Source == "clear"
	case "subagentstart":
		r.Kind = hook.Subagent
		r.Subagent = cmp.Or(p.Agent, hook.UnnamedSubagent)
		r.Silent = d.Name == Cursor().Name
	case "userpromptsubmit", "beforeagent":
		r.Kind = hook.Prompt
		r.Text = typedPart(p.Prompt)
	case "pretooluse":
		r.readTool(p, false)
	case "posttooluse", "aftertool":
		r.readTool(p, true)
	case "afterfileedit":
		r.Kind = hook.Edited
		r.Paths = r.fullPaths(p, []string{p.FilePath})
		r.Silent = true
	case "stop", "afteragent", "afteragentresponse":
		r.Kind = hook.Stop
		r.Text = cmp.Or(p.LastMessage, p.PromptResponse, p.Text)
		if r.Text == "" && d.Name == Copilot().Name {
			r.FindText = transcript(p.Transcript).lastMessage
		}
	case "precompact", "postcompact":
		r.Kind = hook.Compact
		r.Text = p.Summary
		r.StartFollows = d.startsAfterCompact
	case "precompress":
		// Gemini CLI reports an automatic one before every request, whether it then compresses or not.
		if p.Trigger == "manual" {
			r.Kind = hook.Compact
		}
	case "sessionend":
		r.Kind = hook.End
	}
	return r
}

func (p payload) eventName() string {
	switch {
	case p.Name != "" || p.CamelName != "":
		return cmp.Or(p.Name, p.CamelName)
	case p.Parent != "":
		return "SubagentStart" // the one event that Copilot leaves unnamed
	case p.Tool != "" || p.Prompt != "":
		return "" // the event was cut off before its name, and is plainly no start
	}
	return "SessionStart"
}

func (d Dialect) projectDir(p payload) string {
	// The event names wherever Claude Code's agent has gone, but its server stays with the project.
	if dir := os.Getenv("CLAUDE_PROJECT_DIR"); dir != "" && d.Name == Claude().Name {
		return dir
	}
	if len(p.Roots) > 0 {
		return nativePath(p.Roots[0])
	}
	return nativePath(p.Cwd)
}

// nativePath mends Cursor's /c:/src.
func nativePath(path string) string {
	if runtime.GOOS == "windows" && strings.Index(path, ":") == len("/c") {
		return path[1:]
	}
	return path
}

// fullPaths resolves a tool's paths from where the agent is.
func (r Report) fullPaths(p payload, paths []string) []string {
	var full []string
	for _, path := range paths {
		if path != "" {
			full = append(full, pathFrom(cmp.Or(p.Cwd, r.Dir), path))
		}
	}
	return full
}

// typedPart drops the start hook's text, which Gemini CLI puts before the first prompt.
func typedPart(prompt string) string {
	if _, typed, found := strings.Cut(prompt, "</hook_context>"); found {
		return strings.TrimSpace(typed)
	}
	return prompt
}
