package board

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"kanban/store"
)

// repo is a real git repository, and the home whose board it has.
type repo struct {
	fixture
	dir string
}

func newRepo(t *testing.T) repo {
	parent, _ := filepath.EvalSymlinks(t.TempDir())
	t.Setenv("HOME", parent)
	r := repo{fixture: newFixture(t), dir: filepath.Join(parent, "shop")}
	r.write("README.md", "# Shop\n")
	r.git("init", "-q", "-b", "main")
	r.commit("Start")
	return r
}

func (r repo) git(args ...string) string {
	r.t.Helper()
	author := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
	cmd := exec.Command("git", append(author, args...)...)
	cmd.Dir = r.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(r.dir), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (r repo) write(name, content string) {
	r.t.Helper()
	if err := store.WriteFile(filepath.Join(r.dir, name), []byte(content)); err != nil {
		r.t.Fatalf("%v", err)
	}
}

// commit commits every change, and gives the start of its hash.
func (r repo) commit(message string) string {
	r.git("add", "-A")
	r.git("commit", "-q", "--allow-empty", "-m", message)
	return r.git("rev-parse", "--short=12", "HEAD")
}

// worktree adds one, on a new branch of its name.
func (r repo) worktree(name string) repo {
	other := r
	other.dir = filepath.Join(filepath.Dir(r.dir), name)
	r.git("worktree", "add", "-q", "-b", name, other.dir)
	return other
}

func (r repo) director() Caller {
	return Caller{Dir: r.dir, Shell: true}
}

// connection is an agent that gave no name, over MCP.
func (r repo) connection(id string) Caller {
	return Caller{Agent: true, Client: "claude-code", Connection: id, Dir: r.dir, Style: tools}
}

// shell is the same client's shell or hook, which has no connection.
func (r repo) shell() Caller {
	return Caller{Agent: true, Client: "claude-code", Shell: true, Dir: r.dir, Style: tools}
}

func (r repo) named(name string) Caller {
	return Caller{Agent: true, Name: name, Dir: r.dir, Style: tools}
}

func (r repo) create(args Args) string {
	return anID.FindString(r.must(r.director(), "create", args))
}

var aFactID = regexp.MustCompile(`\b[fd]-[a-z]{3}\d{3}`)

func (r repo) remember(c Caller, args Args) string {
	return aFactID.FindString(r.must(c, "remember", args))
}

// rewrite changes the board's file as an editor would.
func (r repo) rewrite(change func(*store.Draft)) {
	r.t.Helper()
	b, err := r.Home.Load("shop")
	if err != nil {
		r.t.Fatalf("%v", err)
	}
	d := store.NewDraft(b)
	change(d)
	if err := store.WriteFile(r.Home.TasksFile("shop"), store.Encode(d.Whole())); err != nil {
		r.t.Fatalf("%v", err)
	}
}

// sourceFile is some lines of code, all of which differ with the seed.
func sourceFile(seed string, lines int) string {
	var code strings.Builder
	for i := range lines {
		code.WriteString("\t" + seed + "(" + strings.Repeat("x", i) + ")\n")
	}
	return code.String()
}
