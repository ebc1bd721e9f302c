package main

import (
	"bytes"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"kanban/board"
	"kanban/test/harness"
)

const (
	session     = "shop"
	description = "The refresh path drops the expiry when two requests race, so a stale token is kept until the next restart. "
)

// project makes a scratch home with a git repository to work in.
func (b *bench) project(binary string) harness.Sandbox {
	home := must(os.MkdirTemp(b.scratch, ""))
	b.cleanups = append(b.cleanups, func() { _ = os.RemoveAll(home) })
	s := harness.Sandbox{Binary: binary, Home: home, Dir: filepath.Join(home, session)}
	files := map[string]string{
		"README.md":   "# The shop\n",
		"titles.txt":  "First\nSecond\nThird\n",
		"todo.md":     "- [ ] First\n- [x] Second\n",
		"glossary.md": "**Basket**: what is about to be bought\n_Avoid_: trolley\n",
	}
	for name, text := range files {
		write(filepath.Join(s.Dir, name), text)
	}
	for _, args := range []string{"init -q", "add .", "commit -qm Start"} {
		must(s.Git(strings.Fields(args)...))
	}
	return s
}

// rig is a home of its own for one front end, so that no other spoils its caches.
type rig struct {
	harness.Sandbox
	front     string
	agent     *harness.Agent
	server    *harness.Server
	variables map[string]string
	round     int
}

func (b *bench) rig(front string, w workload) *rig {
	r := &rig{
		Sandbox: b.project(b.kanban),
		front:   front,
		variables: map[string]string{
			"old":        w.subject().ID,
			"word":       w.word,
			"sentence":   w.sentence,
			"paraphrase": "repeat the charge when a credential is outdated",
			"text":       strings.Repeat(description, 5),
			"tasks":      `[{"title":"First"},{"title":"Second"},{"title":"Third"}]`,
		},
	}
	write(filepath.Join(r.Dir, "refund.go"), "package shop\n")
	must(r.Git("add", "."))
	must(r.Git("commit", "-qm", "Start on "+w.subject().ID))
	r.variables["commit"] = strings.TrimSpace(must(r.Git("rev-parse", "HEAD")))
	write(r.TasksFile(session), w.file())
	must(r.Run("note", w.subject().ID, "The first write binds the project to its session."))
	must(r.Run("note", w.subject().ID, "Each round corrects a note, and the first needs two."))
	switch front {
	case "MCP":
		r.agent = b.connect(r.Sandbox, "mcp")
	case "HTTP":
		r.server = must(r.Serve())
		b.cleanups = append(b.cleanups, func() { _ = r.server.Close() })
	}
	r.newRound()
	return r
}

func (b *bench) connect(s harness.Sandbox, args ...string) *harness.Agent {
	a := must(harness.Greet(s.Command(args...), "bench"))
	b.cleanups = append(b.cleanups, func() { hangUp(a) })
	return a
}

// hangUp also ends the peers that outlive their input.
func hangUp(a *harness.Agent) {
	_ = a.Cmd.Process.Signal(os.Interrupt)
	_ = a.Close()
}

// newRound changes the texts, so that no write is one that changes nothing.
func (r *rig) newRound() {
	r.round++
	r.variables["round"] = fmt.Sprint(r.round)
	r.variables["title"] = fmt.Sprint("Keep the expiry in case ", r.round)
	r.variables["name"] = fmt.Sprint("side-", r.round)
	r.variables["secret"] = fmt.Sprintf("hunter-%d-key", r.round)
}

func (r *rig) expand(text string) string {
	return os.Expand(text, func(name string) string { return r.variables[name] })
}

var firstID = regexp.MustCompile(`\b(tf|d|f)-\w+`)

// probes gives the steps as this front end takes them. What it cannot reach is left out or, if later steps
// need it, done through the CLI with no row of its own.
func (r *rig) probes(steps []step) []probe {
	var probes []probe
	for i, s := range steps {
		outOfReach := r.front == "CLI" && s.cli == "" || r.front == "HTTP" && s.http == ""
		if !outOfReach {
			probes = append(probes, r.probe(s, i == 0))
		}
	}
	return probes
}

func (r *rig) probe(s step, startsRound bool) probe {
	p := probe{row: s.name, column: r.front}
	prepare := r.cli
	switch {
	case r.front == "HTTP":
		prepare = r.http
	case r.front == "MCP" && s.isForAgents():
		prepare = r.mcp
	case r.front == "MCP":
		p.row = ""
	}
	var call func() (string, error)
	var reply string
	var err error
	p.before = func() {
		if startsRound {
			r.newRound()
		}
		if s.name == afterOther {
			must(r.Run("note", r.variables["id"], "From another process"))
		}
		call = prepare(s, arguments(strings.Fields(s.args), r.expand))
	}
	p.run = func() { reply, err = call() }
	p.after = func() {
		if err != nil {
			check(fmt.Errorf("%s %s: %w", r.front, s.name, err))
		}
		expect(r.expand(s.want), reply, nil)
		if s.keep != "" {
			r.variables[s.keep] = expect("-", firstID.FindString(reply), nil)
		}
		if p.row == "" {
			must(r.agent.Call("task_get", map[string]any{"id": r.variables["old"]})) // lets the server catch up
		}
	}
	return p
}

// isForAgents is false of the steps that an MCP client may not take, or takes in another way.
func (s step) isForAgents() bool {
	return !must(board.Lookup(s.op())).Is(board.DirectorOnly) &&
		!slices.Contains([]string{"switch", "link", "brief_set"}, s.op())
}

// arguments reads pairs of NAME=VALUE.
func arguments(pairs []string, expand func(string) string) map[string]any {
	args := map[string]any{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		args[name] = expand(value)
	}
	return args
}

// fill replaces each {NAME} among words, and takes it out of args.
func fill(words []string, args map[string]any) []string {
	for i, word := range words {
		if name := strings.Trim(word, "{}"); name != word {
			words[i] = args[name].(string)
			delete(args, name)
		}
	}
	return words
}

func (r *rig) cli(s step, args map[string]any) func() (string, error) {
	words := fill(strings.Fields(s.cli), args)
	delete(args, "tasks") // the CLI reads them from a file
	for _, name := range slices.Sorted(maps.Keys(args)) {
		words = append(words, fmt.Sprintf("--%s=%s", strings.Replace(name, "agent", "as", 1), args[name]))
	}
	return func() (string, error) { return r.Run(words...) }
}

// tools names the operations that have a tool of their own. The others go through the tool board.
var tools = map[string]string{
	"ask":      "task_ask",
	"create":   "task_create",
	"list":     "task_list",
	"move":     "task_move",
	"next":     "task_next",
	"note":     "task_append_note",
	"recall":   "task_recall",
	"remember": "remember",
	"remove":   "task_delete",
	"sessions": "session_list",
	"show":     "task_get",
	"submit":   "task_submit",
	"update":   "task_update",
}

func (r *rig) mcp(s step, args map[string]any) func() (string, error) {
	tool := tools[s.op()]
	if tool == "" {
		tool = "board"
		args = map[string]any{"op": s.op(), "args": args}
	}
	return func() (string, error) { return r.agent.Call(tool, args) }
}

func (r *rig) http(s step, args map[string]any) func() (string, error) {
	method, path, _ := strings.Cut(s.http, " ")
	path = strings.NewReplacer("S", "/api/sessions/"+session, "T", "/api/sessions/"+session+"/tasks/{id}").Replace(path)
	path = strings.Join(fill(strings.Split(path, "/"), args), "/")
	var content []byte
	if file, upload := args["path"].(string); upload {
		content = must(os.ReadFile(filepath.Join(r.Dir, file)))
		delete(args, "path")
	} else if method != "GET" {
		content = must(json.Marshal(args))
		args = nil
	}
	query := url.Values{}
	for name, value := range args {
		query.Set(name, value.(string))
	}
	return func() (string, error) { return r.server.Do(method, path+"?"+query.Encode(), bytes.NewReader(content)) }
}

// command times a whole process.
func command(row, column string, s harness.Sandbox, want string, args ...string) probe {
	var reply string
	var err error
	return probe{
		row:    row,
		column: column,
		run:    func() { reply, err = s.Run(args...) },
		after:  func() { expect(want, reply, err) },
	}
}

// start times an MCP server from its start to its first reply.
func start(column string, s harness.Sandbox, args ...string) probe {
	var a *harness.Agent
	return probe{
		row:    "MCP start",
		column: column,
		run:    func() { a = must(harness.Greet(s.Command(args...), "bench")) },
		after:  func() { hangUp(a) },
	}
}
