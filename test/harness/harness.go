// Package harness runs the real kanban binary in a scratch home, for the programs and tests of this module.
package harness

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// Build compiles kanban into a folder, and gives the binary's path.
func Build(dir string) (string, error) {
	binary := filepath.Join(dir, "kanban")
	cmd := exec.Command("go", "build", "-o", binary, "kanban")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building kanban: %w\n%s", err, out)
	}
	return binary, nil
}

// Sandbox is a scratch home with a cleared environment.
type Sandbox struct {
	Binary, Home string
	// Dir is the working folder; Home if empty.
	Dir string
	Env []string
	// Wrapper is a command that runs the binary for us, for example under a limit.
	Wrapper []string
}

// Command prepares a run of kanban.
func (s Sandbox) Command(args ...string) *exec.Cmd {
	args = slices.Concat(s.Wrapper, []string{s.Binary}, args)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = cmp.Or(s.Dir, s.Home), append([]string{"HOME=" + s.Home, "PATH=" + os.Getenv("PATH")}, s.Env...)
	return cmd
}

// Run runs kanban and gives its stdout. A failure carries its stderr.
func (s Sandbox) Run(args ...string) (string, error) { return Output(s.Command(args...)) }

// Git runs git in the sandbox, as a user with a name.
func (s Sandbox) Git(args ...string) (string, error) {
	s.Binary = "git"
	return s.Run(append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
}

// Output runs a command and gives its stdout. A failure carries its stderr.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %.300s: %w: %s", filepath.Base(cmd.Path), strings.Join(cmd.Args[1:], " "), err, &stderr)
	}
	return string(out), err
}

// TasksFile names a session's board.
func (s Sandbox) TasksFile(session string) string {
	return filepath.Join(s.Home, ".kanban", "sessions", session, "tasks.json")
}

// Agent is a connection to a kanban mcp process.
type Agent struct {
	Cmd          *exec.Cmd
	Instructions string

	in     io.WriteCloser
	out    *bufio.Reader
	sent   int
	chatty bool
}

// Connect starts an MCP server and greets it as a client of this name.
func (s Sandbox) Connect(client string) (*Agent, error) {
	return greet(&Agent{Cmd: s.Command("mcp")}, client)
}

// Greet is Connect for any program's MCP server, which may print lines that are not JSON, or answer in several blocks.
func Greet(server *exec.Cmd, client string) (*Agent, error) {
	return greet(&Agent{Cmd: server, chatty: true}, client)
}

func greet(a *Agent, client string) (*Agent, error) {
	a.in, _ = a.Cmd.StdinPipe() // fails only after Start
	out, _ := a.Cmd.StdoutPipe()
	a.out = bufio.NewReader(out)
	if err := a.Cmd.Start(); err != nil {
		return nil, err
	}
	var greeting struct {
		Instructions string `json:"instructions"`
	}
	err := a.Request("initialize", map[string]any{"protocolVersion": "2025-06-18", "capabilities": map[string]any{},
		"clientInfo": map[string]string{"name": client, "version": "1"}}, &greeting)
	a.Instructions = greeting.Instructions
	if err == nil {
		_, err = io.WriteString(a.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n")
	}
	return a, err
}

// Request sends one request and decodes its result.
func (a *Agent) Request(method string, params, result any) error {
	a.sent++
	line, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": a.sent, "method": method, "params": params})
	if err != nil {
		return err
	}
	if _, err := a.in.Write(append(line, '\n')); err != nil {
		return err
	}
	for {
		if line, err = a.out.ReadBytes('\n'); err != nil {
			return err
		}
		response := struct {
			Method string `json:"method"` // set on the server's own notifications
			Result any    `json:"result"`
			Error  any    `json:"error"`
		}{Result: result}
		switch err := json.Unmarshal(line, &response); {
		case a.chatty && line[0] != '{':
		case err != nil:
			return err
		case response.Error != nil:
			return fmt.Errorf("%s: %v", method, response.Error)
		case response.Method == "":
			return nil
		}
	}
}

// Exchange sends one line as it is, however malformed, and gives the line that answers it.
func (a *Agent) Exchange(line io.Reader) (string, error) {
	if _, err := io.Copy(a.in, io.MultiReader(line, strings.NewReader("\n"))); err != nil {
		return "", err
	}
	return a.out.ReadString('\n')
}

// Refusal is a tool's own error, as opposed to a broken connection.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Call calls a tool and gives its text.
func (a *Agent) Call(tool string, args map[string]any) (string, error) {
	var result struct {
		Content []struct {
			Text string `json:"text"`
		} `json:"content"`
		IsError bool `json:"isError"`
	}
	if err := a.Request("tools/call", map[string]any{"name": tool, "arguments": args}, &result); err != nil {
		return "", err
	}
	if len(result.Content) == 0 || len(result.Content) > 1 && !a.chatty {
		return "", fmt.Errorf("%s answered with %d blocks", tool, len(result.Content))
	}
	if result.IsError {
		return "", Refusal(result.Content[0].Text)
	}
	return result.Content[0].Text, nil
}

// Close ends the server as a client does.
func (a *Agent) Close() error {
	_ = a.in.Close()
	return a.Cmd.Wait()
}

// Server is a running dashboard.
type Server struct {
	Cmd *exec.Cmd
	// URL is its origin, and Key the director's key.
	URL, Key string
}

// Serve starts the dashboard on a free port of loopback.
func (s Sandbox) Serve() (*Server, error) {
	key, err := s.Run("key", "--director")
	if err != nil {
		return nil, err
	}
	server := &Server{Cmd: s.Command("--no-open", "--port", "0"), Key: strings.TrimSpace(key)}
	out, _ := server.Cmd.StdoutPipe()
	if err := server.Cmd.Start(); err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	server.URL = strings.TrimSpace(strings.TrimPrefix(line, "kanban is at "))
	return server, err
}

// Do sends one request as the director and gives the reply's body. A status of 400 or more is a Refusal.
func (s *Server) Do(method, path string, body io.Reader) (string, error) {
	request, err := http.NewRequest(method, s.URL+path, body)
	if err != nil {
		return "", err
	}
	return s.send(request)
}

// Upload posts a file with its length, and as curl does waits to hear that the server wants it.
func (s *Server) Upload(path, file string) (string, error) {
	f, err := os.Open(file)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	request, err := http.NewRequest(http.MethodPost, s.URL+path, f)
	info, statErr := f.Stat()
	if err := errors.Join(err, statErr); err != nil {
		return "", err
	}
	request.ContentLength = info.Size()
	request.Header.Set("Expect", "100-continue")
	return s.send(request)
}

// Stream posts a body in chunks, and reads the reply even if the server stops reading. Go's own client may
// report the broken pipe instead.
func (s *Server) Stream(path string, body io.Reader) (string, error) {
	request, err := http.NewRequest(http.MethodPost, s.URL+path, io.NopCloser(body))
	if err != nil {
		return "", err
	}
	connection, err := net.Dial("tcp", request.Host)
	if err != nil {
		return "", err
	}
	defer func() { _ = connection.Close() }()
	request.Header.Set("Authorization", "Bearer "+s.Key)
	go func() { _ = request.Write(connection) }()
	return read(http.ReadResponse(bufio.NewReader(connection), request))
}

func (s *Server) send(request *http.Request) (string, error) {
	request.Header.Set("Authorization", "Bearer "+s.Key)
	return read(http.DefaultClient.Do(request))
}

func read(response *http.Response, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var text strings.Builder
	if _, err = io.Copy(&text, response.Body); response.StatusCode >= 400 {
		return "", Refusal(response.Status + ": " + text.String())
	}
	return text.String(), err
}

// Close stops the dashboard.
func (s *Server) Close() error {
	_ = s.Cmd.Process.Signal(os.Interrupt)
	return s.Cmd.Wait()
}
