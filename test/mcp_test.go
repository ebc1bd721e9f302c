// Package test checks the whole program from outside: its tokens, its documents and its structure.
package test

import (
	"context"
	"fmt"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"kanban/board"
	"kanban/test/harness"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "kanban-test")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }()
		binary, err = harness.Build(dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
}

type args = map[string]any

var anID = regexp.MustCompile(`tf-\w+`)

// must gives a function that ends the test on an error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// sandbox works in a project folder called api.
func sandbox(t *testing.T) harness.Sandbox {
	s := harness.Sandbox{Binary: binary, Home: t.TempDir(), Dir: filepath.Join(t.TempDir(), "api")}
	if err := os.Mkdir(s.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	return s
}

func connect(t *testing.T, s harness.Sandbox) *harness.Agent {
	agent := must(s.Connect("claude-code"))(t)
	t.Cleanup(func() { _ = agent.Close() })
	return agent
}

type roots []mcp.Root

func (r roots) ListRoots(context.Context, mcp.ListRootsRequest) (*mcp.ListRootsResult, error) {
	return &mcp.ListRootsResult{Roots: r}, nil
}

// The library's client starts the server in home, as Cursor does, and tells of the project through roots.
func TestARealClientUsesCWIMsTools(t *testing.T) {
	s := sandbox(t)
	project := filepath.Join(s.Dir, "my größe")
	if err := os.Mkdir(project, 0o700); err != nil {
		t.Fatal(err)
	}
	s.Dir = s.Home
	must(s.Run("sessions", "add", "other"))(t)
	start := func(context.Context, string, []string, []string) (*exec.Cmd, error) { return s.Command("mcp"), nil }
	stdio := transport.NewStdioWithOptions(binary, nil, nil, transport.WithCommandFunc(start))
	root := url.URL{Scheme: "file", Path: project}
	c := client.NewClient(stdio, client.WithRootsHandler(roots{{URI: root.String()}}))
	if err := c.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	greeting := mcp.InitializeParams{
		ProtocolVersion: "2025-06-18",
		ClientInfo:      mcp.Implementation{Name: "opencode", Version: "1"},
	}
	must(c.Initialize(t.Context(), mcp.InitializeRequest{Params: greeting}))(t)
	call := func(tool string, arguments args, want string) string {
		t.Helper()
		request := mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}}
		result := must(c.CallTool(t.Context(), request))(t)
		got := fmt.Sprintf("%T", result.Content[0])
		if text, ok := result.Content[0].(mcp.TextContent); ok {
			got = text.Text
		}
		if result.IsError {
			got = "error: " + got
		}
		if !regexp.MustCompile(want).MatchString(got) || len(result.Content) != 1 {
			t.Fatalf("%s: want %s, got %s", tool, want, got)
		}
		return got
	}
	task := args{"title": "Refactor auth middleware", "tags": "auth,refactor", "status": "", "description": nil}
	id := anID.FindString(call("task_create", task, "^Created .* in my größe$"))
	call("task_move", args{"id": id, "status": "in-progress"}, "^Moved")
	call("task_append_note", args{"id": id, "note": "Allow 30 s of clock skew."}, "^Noted")
	call("task_update", args{"id": id, "description": "Extract JWT validation", "tags": []string{}}, "^Updated")
	call("task_get", args{"id": id}, `(?s)\[auth refactor\].*by opencode.*opencode-\w+\] Allow 30 s`)
	call("task_list", args{"tag": "auth", "query": "skew"}, id)
	call("task_recall", args{"context": "clock skews", "limit": "3"}, id)
	call("board", args{"op": "attach", "args": args{"id": id, "name": "a.png", "data": "iVBORw0KGgo="}}, "^Attached")
	call("board", args{"op": "attachment", "args": `{"id": "` + id + `", "attachment": "a.png"}`}, "ImageContent")
	call(
		"board",
		args{"op": "check", "args": args{"id": id}},
		`^error: number is missing.*\nCall: board op=check args=\{id, number, evidence\?`,
	)
	call("board", args{"op": "remove", "id": id}, "^error: Use task_delete")
	call("session_switch", args{"name": "othre"}, "^error: .*Did you mean other")
	call("session_switch", args{"name": "other"}, "^Switched to other")
	call("task_list", nil, "No tasks.\nBoard: other")
	call("session_list", nil, `\* other`)
	call("task_delete", args{"id": "my größe/" + id}, "^Removed")
	if _, err := os.Stat(filepath.Join(s.Home, ".kanban", "active-session.json")); err == nil {
		t.Error("session_switch reached beyond its connection")
	}
}

func TestPipedCallsAreAppliedInOrder(t *testing.T) {
	s := sandbox(t)
	input := `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"claude-code","version":"1"}}}` + "\n"
	want := "todo (500):\n"
	for i := 1; i <= 500; i++ {
		input += fmt.Sprintf(
			`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"task_create","arguments":{"title":"%d"}}}`+"\n",
			i,
			i,
		)
		want += fmt.Sprintf("ID %d\n", i)
	}
	tooLong := strings.Repeat("x", 5<<20)
	input += `{"method":"tools/call","params":{"name":"task_create","arguments":{"title":"` + tooLong +
		`"}},"jsonrpc":"2.0","id":501}`
	cmd := s.Command("mcp")
	cmd.Stdin = strings.NewReader(input)
	out := string(must(cmd.Output())(t))
	if strings.Count(out, "\n") != 502 || strings.Count(out, `{"jsonrpc":"2.0","id":`) != 502 ||
		!regexp.MustCompile(`"id":501.*4 MB`).MatchString(out) {
		t.Errorf("the answers end in %s", out[len(out)-400:])
	}
	if got := anID.ReplaceAllString(must(s.Run("list"))(t), "ID"); got != want {
		t.Errorf("the order is %s", got)
	}
	if n := strings.Count(string(must(os.ReadFile(s.TasksFile("api")))(t)), `"source": "claude"`); n != 500 {
		t.Errorf("%d tasks know their client", n)
	}
}

func TestTheBoardToolReachesEveryOperation(t *testing.T) {
	agent := connect(t, sandbox(t))
	for _, op := range board.Operations() {
		_, err := agent.Call("board", args{"op": op.Name, "args": args{"nonsense": 1}})
		if err == nil || op.Name != "remove" && !strings.Contains(err.Error(), "Call: board op="+op.Name) {
			t.Errorf("%s: %v", op.Name, err)
		}
	}
}

func TestJoiningASharedServer(t *testing.T) {
	host, guest := sandbox(t), sandbox(t)
	for _, s := range []harness.Sandbox{host, guest} {
		must(exec.Command("git", "init", "-q", s.Dir).Output())(t)
		must(exec.Command("git", "-C", s.Dir, "remote", "add", "origin", "https://example.com/acme/api").Output())(t)
	}
	must(host.Run("sessions", "add", "shop"))(t)
	must(host.Run("link", "shop"))(t)
	server := must(host.Serve())(t)
	guest.Env = []string{"KANBAN_API_KEY=wrong"}
	if _, err := guest.Run("join", server.URL); err == nil || !strings.Contains(err.Error(), "refused the key") {
		t.Errorf("joining with a wrong key: %v", err)
	}
	guest.Env = []string{"KANBAN_API_KEY=" + server.Key}
	must(guest.Run("join", server.URL))(t)
	id := anID.FindString(must(guest.Run("add", "From afar"))(t))
	must(guest.Run("attach", id, filepath.Join(guest.Dir, ".git", "HEAD")))(t)
	must(connect(t, guest).Call("task_next", nil))(t)
	got := must(host.Run("show", id))(t)
	if !strings.Contains(got, "on it: claude-code") || !strings.Contains(got, "Attachments: HEAD") {
		t.Errorf("the server has %s", got)
	}
	if got := must(guest.Run("hook", "claude"))(t); !strings.Contains(got, "Board shop") {
		t.Errorf("the hook said %s", got)
	}
	_ = server.Close()
	if _, err := guest.Run("add", "Lost?"); err == nil || !strings.Contains(err.Error(), "Nothing was changed") {
		t.Errorf("with the server gone: %v", err)
	}
	must(guest.Run("leave"))(t)
	if got := must(guest.Run("list", "--all"))(t); got != "No tasks.\n" {
		t.Errorf("the guest's own home has %s", got)
	}
}
