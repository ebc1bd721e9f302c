package dialect

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/hook"
	"kanban/store"
)

// toolInput has the arguments of every client's file tools, and those of ours that tell of a task.
type toolInput struct {
	SnakePath    string      `json:"file_path"`
	CamelPath    string      `json:"filePath"`
	Path         string      `json:"path"`
	Notebook     string      `json:"notebook_path"`
	Files        []string    `json:"files"`
	Replacements []toolInput `json:"replacements"`

	// One of these holds a patch or a shell command.
	Command   string `json:"command"`
	Input     string `json:"input"`
	PatchText string `json:"patchText"`

	ID     string `json:"id"`
	Status string `json:"status"`
}

// readTool makes an event of a tool's call, before or after it ran.
func (r *Report) readTool(p payload, ran bool) {
	in := decodeInput(p.Input)
	switch tool := strings.ToLower(p.Tool); tool {
	case "read", "read_file", "view":
		r.Kind = hook.Read
		r.Paths = r.fullPaths(p, in.paths())
	case "bash":
		r.Kind = hook.Read
		r.Paths = shellFiles(in.Command, cmp.Or(p.Cwd, r.Dir))
	case "edit", "multiedit", "write", "notebookedit", "apply_patch", "write_file", "replace", "create",
		"create_file", "editfiles", "replace_string_in_file", "multi_replace_string_in_file",
		"insert_edit_into_file", "edit_notebook_file":
		r.Kind = hook.Edit
		r.Paths = r.fullPaths(p, slices.Concat(in.paths(), patchedFiles(in.text())))
		if ran && !p.failed() {
			r.Kind = hook.Edited
			r.Silent = r.dialect.speaksBeforeTools
		}
	default:
		if ran {
			r.Kind = hook.Take
			r.Task = takenTask(tool, in, p)
		}
	}
	if len(r.Paths) == 0 && r.Task == "" {
		r.Kind = ""
	}
}

// decodeInput also takes arguments that come as text: JSON from Cursor, or a bare patch from Copilot.
func decodeInput(value jsontext.Value) toolInput {
	var in toolInput
	if value.Kind() == '"' {
		_ = json.Unmarshal(value, &in.Input, jsontext.AllowInvalidUTF8(true))
		value = jsontext.Value(in.Input)
	}
	_ = json.Unmarshal(value, &in, jsontext.AllowInvalidUTF8(true)) // another tool's may have any shape
	return in
}

func (in toolInput) text() string { return cmp.Or(in.Command, in.PatchText, in.Input) }

func (in toolInput) paths() []string {
	paths := append([]string{cmp.Or(in.SnakePath, in.CamelPath, in.Notebook, in.Path)}, in.Files...)
	for _, replacement := range in.Replacements {
		paths = append(paths, replacement.paths()...)
	}
	return paths
}

// patchedFiles reads the headers of the patches that OpenAI's models write.
func patchedFiles(patch string) []string {
	var paths []string
	for line := range strings.Lines(patch) {
		for _, header := range []string{"*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"} {
			if path, ok := strings.CutPrefix(line, header); ok {
				paths = append(paths, strings.TrimSpace(path))
			}
		}
	}
	return paths
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// failed is for Gemini CLI and Codex, which report a tool that failed like any other.
func (p payload) failed() bool {
	var response struct {
		Error   any  `json:"error"`
		IsError bool `json:"isError"`
	}
	_ = json.Unmarshal(p.ToolResponse, &response)
	return response.Error != nil || response.IsError
}

// takenTask gives the id of the task that a call of one of our tools has put the agent on, or "".
func takenTask(tool string, in toolInput, p payload) string {
	// Cursor names no server.
	ours := regexp.MustCompile(`(kanban[_-]+|^mcp:)` + takingTools + `$`)
	starts := strings.HasSuffix(tool, "task_next") || store.Status(in.Status) == store.InProgress
	if !ours.MatchString(tool) || !starts || p.failed() {
		return ""
	}
	// A reply that gives a task has its id first, or after one word. One that says why there is none does not.
	reply := string(p.ToolResponse) + string(p.ToolResult) + string(p.ToolOutput)
	if match := regexp.MustCompile(`(?:"|\\n)(?:\w+ )?(tf-\w+)`).FindStringSubmatch(reply); match != nil {
		return match[1]
	}
	return in.ID
}
