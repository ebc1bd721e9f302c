package cli

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// exampleBoard has the ids that the examples use.
const exampleBoard = `{"version": 1, "tasks": [
  {"id": "tf-kmr482", "title": "Fix the token refresh", "status": "todo", "due": "2027-03-01"},
  {"id": "tf-bdx107", "title": "Log failed sign-ins", "status": "todo"}
], "decisions": [{"id": "d-pqz310", "text": "Sign tokens with one key"}],
"facts": [{"id": "f-tvw204", "text": "The tests need TMPDIR"}]}`

// exampleFiles are those of the project that the examples run in.
var exampleFiles = map[string]string{
	"secret.txt":          "sk-live-123",
	"screenshot.png":      "\x89PNG\r\n\x1a\n",
	"CONVENTIONS.md":      "Run the tests first.",
	"CONTEXT.md":          "**Order**: what a customer buys at once\n_Avoid_: purchase\n",
	"docs/rules.md":       "# Rules\n",
	"event.json":          `{"hook_event_name": "SessionStart"}`,
	".beads/issues.jsonl": `{"id": "bd-1", "title": "From Beads", "status": "open", "issue_type": "task"}`,
}

// exampleNeeds has what must have been run before an example, by the start of its text. The longest start counts.
var exampleNeeds = map[string]string{
	"undo":             "kanban add Mistake",
	"redact":           "kanban note tf-kmr482 sk-live-123",
	"attachment":       "kanban attach tf-kmr482 screenshot.png",
	"detach":           "kanban attach tf-kmr482 screenshot.png",
	"release":          "kanban next tf-kmr482 --as builder",
	"submit":           "kanban next tf-kmr482 --as builder",
	"check":            "kanban update tf-kmr482 --criterion Refreshes",
	"diff":             "kanban submit tf-kmr482 Done --commit HEAD --as builder",
	"accept":           "kanban submit tf-kmr482 Done --as builder",
	"reject":           "kanban submit tf-kmr482 Done --as builder",
	"answer":           "kanban ask tf-kmr482 Skew? --as builder",
	"recheck":          "kanban update tf-kmr482 --context docs/rules.md",
	"sprint":           "kanban sprint add Search",
	"sprint add":       "",
	"sprint complete":  "kanban sprint add Search; kanban sprint start Search",
	"milestone":        "kanban milestone add v1",
	"milestone add":    "",
	"sessions rename":  "kanban sessions add api-2",
	"sessions merge":   "kanban sessions add api-2; kanban sessions add api",
	"sessions remove":  "kanban sessions add household",
	"sessions restore": "kanban sessions add household; kanban sessions remove household --yes",
	"switch":           "kanban sessions add household",
	"link":             "kanban sessions add billing",
	"share":            "git init -q --bare ~/boards.git; kanban config set director You",
	"sync":             "git init -q --bare ~/boards.git",
}

func TestEveryExampleRuns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the examples are written for sh")
	}
	project := exampleProject(t)
	server := exampleHome(t, project).serve("kanban --port 0 --no-open")
	// No example may reach another machine, or need a certain port.
	onThisMachine := strings.NewReplacer(
		"--port 8080", "--port 0",
		"https://board.example:3456", server,
		"git@HOST:you/boards.git", "~/boards.git",
		"git@HOST:team/board.git", "~/boards.git",
	)
	root().walk(func(c command) {
		t.Run(c.path, func(t *testing.T) {
			line, err := readLine(root(), strings.Fields(c.example))
			if c.example == "" || err != nil || !strings.HasPrefix(line.command.path, c.path) {
				t.Fatalf("%q is no example of this command (%v)", c.example, err)
			}
			home := exampleHome(t, project)
			home.run(needsOf(c.example))
			example := "kanban " + onThisMachine.Replace(c.example)
			if line.command.title() == "dashboard" {
				home.serve(example)
			} else if stderr := home.run(example); strings.Contains(stderr, "kanban: ") {
				t.Errorf("%s: %s", example, stderr) // a hook fails with an exit code of 0
			}
		})
	})
}

func needsOf(example string) string {
	longest := ""
	for start := range exampleNeeds {
		if strings.HasPrefix(example+" ", start+" ") && len(start) > len(longest) {
			longest = start
		}
	}
	return exampleNeeds[longest]
}

func exampleProject(t *testing.T) string {
	project := filepath.Join(t.TempDir(), "shop")
	for name, content := range exampleFiles {
		writeFile(t, filepath.Join(project, name), content)
	}
	exampleHome(t, project).run("git init -q; git add .; git commit -q -m Start")
	return project
}

// scratchHome is a user's home folder, in which shell commands run.
type scratchHome struct {
	t       *testing.T
	dir     string
	project string
}

func exampleHome(t *testing.T, project string) scratchHome {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, ".kanban", "sessions", "shop", "tasks.json"), exampleBoard)
	for _, serviceManager := range []string{"systemctl", "launchctl"} {
		writeFile(t, filepath.Join(dir, "bin", serviceManager), "#!/bin/sh\n")
	}
	return scratchHome{t: t, dir: dir, project: project}
}

func writeFile(t *testing.T, path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
}

func (h scratchHome) shell(script string) *exec.Cmd {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = h.project
	cmd.Stdin = strings.NewReader("y\n")
	cmd.Env = []string{
		"HOME=" + h.dir,
		"PATH=" + filepath.Join(h.dir, "bin") + ":" + os.Getenv("PATH"),
		"EDITOR=true",
		"KANBAN_API_KEY=example-key",
		"GORACE=atexit_sleep_ms=0",
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test",
		"GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test",
		"GIT_COMMITTER_EMAIL=test@example.com",
	}
	return cmd
}

// run expects a script to succeed, and gives its stderr.
func (h scratchHome) run(script string) string {
	h.t.Helper()
	var stderr strings.Builder
	cmd := h.shell(script)
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		h.t.Fatalf("%s: %v: %s", script, err, &stderr)
	}
	return stderr.String()
}

// serve starts a dashboard that runs until the test ends, and gives its address.
func (h scratchHome) serve(commandLine string) string {
	h.t.Helper()
	cmd := h.shell("exec " + commandLine + " 2>&1")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	first, _ := bufio.NewReader(stdout).ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(first), "kanban is at ")
	if !ok {
		h.t.Fatalf("%s: %s", commandLine, first)
	}
	return address
}
