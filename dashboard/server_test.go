package dashboard

import (
	"bufio"
	"io"
	"kanban/board/argument"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"kanban/board"
	"kanban/mcp"
	"kanban/store"
)

type site struct {
	*testing.T
	url  string
	home *store.Home
}

const tasks = "/api/sessions/independent/tasks"

func newSite(t *testing.T) site {
	home, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	service := &board.Service{Home: home}
	handler := Handler(t.Context(), Options{
		Home:     home,
		Call:     service.Call,
		MCP:      mcp.Handler(service.Call, "test"),
		Keys:     Keys{Agent: "agent-key", Director: "director-key"},
		Loopback: true,
	})
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return site{t, server.URL, home}
}

// open sends a request as the director, unless the pairs of headers say otherwise.
func (s site) open(method, path, body string, headers ...string) *http.Response {
	s.Helper()
	request, _ := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer director-key")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func (s site) expect(status int, pattern, method, path, body string, headers ...string) (string, http.Header) {
	s.Helper()
	response := s.open(method, path, body, headers...)
	data, _ := io.ReadAll(response.Body)
	match := regexp.MustCompile(pattern).FindStringSubmatch(string(data))
	if response.StatusCode != status || match == nil {
		s.Fatalf("%s %s: want %d with %s, got %d %.300s", method, path, status, pattern, response.StatusCode, data)
	}
	return match[len(match)-1], response.Header
}

func TestEveryOperationHasARoute(t *testing.T) {
	for _, op := range board.Operations() {
		if !slices.ContainsFunc(routes(), func(r route) bool { return r.op == op.Name }) {
			t.Errorf("no route reaches %s", op.Name)
		}
	}
}

func TestGuards(t *testing.T) {
	s := newSite(t)
	for _, path := range []string{tasks, "/api/events", "/api/guide", "/api/openapi.json", "/mcp"} {
		s.expect(401, "kanban key", "GET", path, "", "Authorization", "")
		s.expect(401, "", "GET", path+"?key=director-key", "", "Authorization", "Bearer wrong")
		s.expect(403, "other sites", "GET", path, "", "Origin", "http://elsewhere.example")
		s.expect(403, "", "GET", path, "", "Origin", "null")
		s.expect(403, "localhost", "GET", path, "", "Host", "elsewhere.example")
	}
	_, header := s.expect(200, "<title>", "GET", "/", "", "Authorization", "")
	if policy := header.Get("Content-Security-Policy"); policy == "" || strings.Contains(policy, "unsafe") {
		t.Error(header)
	}
	agent := []string{"Authorization", "Bearer agent-key"}
	s.expect(403, "Only the director", "PUT", "/api/sessions/independent/config/wipLimit", `{"value": 1}`, agent...)
	s.expect(403, "director's name", "POST", tasks, `{"title": "x"}`, append(agent, "X-Agent", "director")...)
	const posing = `{"caller": {"name": "director", "shell": true}, "operation": "redact", "args": {"text": "abcd"}}`
	s.expect(403, "director", "POST", "/api/call", posing, agent...)
	s.expect(400, "own machine", "POST", tasks+"/bulk", `{"path": "/etc/hostname"}`)
	s.expect(400, "cannot name a board", "POST", "/api/sessions/..%2Fescape/tasks", `{"title": "x"}`)
	s.expect(413, "4 MB", "POST", tasks, strings.Repeat(" ", argument.MaxRequest+1))
	s.expect(400, "nested", "POST", tasks, strings.Repeat("[", 1e6))
}

func TestTickets(t *testing.T) {
	s := newSite(t)
	signIn := func(status int, pattern, ticket string) {
		t.Helper()
		s.expect(status, pattern, "POST", "/signin", `{"ticket": "`+ticket+`"}`, "Authorization", "")
	}
	once := Ticket("director-key", time.Minute, true)
	signIn(200, "director-key", once)
	signIn(401, "used already", once)
	signIn(401, "expired", Ticket("director-key", -time.Minute, false))
	signIn(401, "", Ticket("agent-key", time.Minute, false))
}

func TestTasksAndAttachments(t *testing.T) {
	s := newSite(t)
	const task = `{"title": "Fix the login"}`
	id, _ := s.expect(201, `"id":"(tf-\w+)".*"createdBy":"ada"`, "POST", tasks, task, "X-Agent", "ada")
	_, header := s.expect(201, "", "POST", tasks, task)
	if !strings.Contains(header.Get("Kanban-Notice"), id) {
		t.Errorf("no notice of the twin: %v", header)
	}
	s.expect(409, `"code":"conflict"`, "PATCH", tasks+"/"+id, `{"title": "b", "expect": {"title": "a"}}`)
	s.expect(404, "Did you mean", "GET", tasks+"/"+id+"x", "")
	for _, file := range []struct{ name, content, disposition string }{
		{"a.png", "\x89PNG\r\n\x1a\n", "inline"},
		{"b.png", "<svg onload=alert(1)>", "attachment"},
		{"c.html", "<html>", "attachment"},
	} {
		s.expect(201, file.name, "POST", tasks+"/"+id+"/attachments?name="+file.name, file.content)
		_, header := s.expect(200, "", "GET", tasks+"/"+id+"/attachments/"+file.name, "")
		if !strings.HasPrefix(header.Get("Content-Disposition"), file.disposition) {
			t.Errorf("%s: %v", file.name, header)
		}
	}
	s.expect(200, id, "DELETE", tasks+"/"+id, "")
	s.expect(200, `"undid":"remove"`, "POST", "/api/sessions/independent/undo", "")
	entry := s.open("POST", tasks, `{"title": "Mistake"}`).Header.Get("Kanban-Entry")
	s.expect(200, `"undid":"create"`, "POST", "/api/sessions/independent/undo", `{"entry": "`+entry+`"}`)
	s.expect(200, `^\{"html":\["<p><strong>a</strong> List&lt;T&gt; <a href=\\"\\">x</a></p>\\n","<pre>&lt;script&gt;`,
		"POST", "/api/markdown", `{"texts": ["**a** List<T> [x](javascript:alert(1))", "<script>x</script>"]}`)
}

func TestARetriedRequestIsAppliedOnce(t *testing.T) {
	s := newSite(t)
	id, _ := s.expect(201, `tf-\w+`, "POST", tasks, `{"title": "Once"}`, "Idempotency-Key", "1")
	s.expect(201, id, "POST", tasks, `{"title": "Once"}`, "Idempotency-Key", "1")
	s.expect(503, "restarted", "POST", tasks, `{"title": "Once"}`, "Idempotency-Key", "2", "Kanban-Retry-Ms", "3600000")
	s.expect(201, "Twice", "POST", tasks, `{"title": "Twice"}`, "Idempotency-Key", "1")
	s.expect(200, `"total":2`, "GET", "/api/sessions/independent", "")
}

func TestEventsFollowAnyWriter(t *testing.T) {
	s := newSite(t)
	lines := bufio.NewScanner(s.open("GET", "/api/events", "").Body)
	for _, text := range []string{`["made by hand"]`, `["edited by hand"]`} {
		if err := os.MkdirAll(s.home.Path("fresh"), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(s.home.TasksFile("fresh"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		for lines.Text() != `data: {"session":"fresh"}` {
			if !lines.Scan() {
				t.Fatal("the stream ended")
			}
		}
		lines.Scan()
	}
}

func TestMCPOverHTTP(t *testing.T) {
	s := newSite(t)
	s.expect(201, "", "POST", "/api/sessions", `{"name": "api"}`)
	headers := []string{"Content-Type", "application/json", "X-Agent", "ada"}
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize",` +
		`"params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
	_, header := s.expect(200, "task_recall", "POST", "/mcp", initialize, headers...)
	headers = append(headers, "Mcp-Session-Id", header.Get("Mcp-Session-Id"))
	const create = `{"jsonrpc":"2.0","id":2,"method":"tools/call",` +
		`"params":{"name":"task_create","arguments":{"title":"x"}}}`
	s.expect(200, "in api", "POST", "/mcp/api", create, headers...)
	s.expect(200, "in api", "POST", "/mcp?session=api", create, headers...)
	s.expect(200, "in api", "POST", "/mcp", create, append(headers, "X-Session", "api")...)
	s.expect(200, `"createdBy":"ada"`, "GET", "/api/sessions/api/tasks", "")
}

func TestTheGuidesExamplesRun(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not on PATH")
	}
	s := newSite(t)
	guide, _ := s.expect(200, `(?s).*`, "GET", "/api/guide", "")
	script := ""
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(guide, -1) {
		script += block[1]
	}
	cmd := exec.Command("sh", "-ec", script)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "URL=" + s.url, "KEY=agent-key", "SESSION=independent"}
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "Sprint Search") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheKeyTellsItsRole(t *testing.T) {
	s := newSite(t)
	asAgent := []string{"Authorization", "Bearer agent-key"}
	s.expect(200, `"director":true`, "GET", "/api/role", "")
	s.expect(200, `"director":false`, "GET", "/api/role", "", asAgent...)
	s.expect(403, "Only the director", "DELETE", "/api/sync", "", asAgent...)
}

func TestTheNextStepIsARoute(t *testing.T) {
	s := newSite(t)
	s.expect(404, `with GET /api/sessions/\{session\}/recall or GET `, "GET", tasks+"/tf-none", "")
	s.expect(404, `make it with POST /api/sessions\.`, "GET", "/api/sessions/nowhere/tasks", "")
	s.expect(403, `with POST \S+/ask\.`, "POST", tasks+"/tf-none/accept", "", "X-Agent", "ada")
	s.expect(200, `curl`, "GET", "/api/help?op=guide", "")
	s.expect(404, `with recall or list`, "GET", tasks+"/tf-none", "", "Kanban-Page", "1")
}
