package test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kanban/board"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the manual")

const generated = "<!-- make docs writes the rest of this page. -->\n\n"

func TestReferences(t *testing.T) {
	s := sandbox(t)
	for path, reference := range map[string]string{
		"../docs/cli.md":   must(s.Run("help", "--markdown"))(t),
		"../docs/tools.md": toolReference(t) + operationReference(),
	} {
		page := string(must(os.ReadFile(path))(t))
		intro, _, _ := strings.Cut(page, generated)
		if want := intro + generated + reference; *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if page != want {
			t.Errorf("%s is out of date; run make docs", path)
		}
	}
}

func toolReference(t *testing.T) string {
	var list struct {
		Tools []struct {
			Name        string `json:"name"`
			Description string `json:"description"`
			Input       struct {
				Properties args     `json:"properties"`
				Required   []string `json:"required"`
			} `json:"inputSchema"`
		} `json:"tools"`
	}
	if err := connect(t, sandbox(t)).Request("tools/list", args{}, &list); err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	b.WriteString("## Tools\n\n| Tool | What it does | Required | Also shown to the model |\n|---|---|---|---|\n")
	for _, tool := range list.Tools {
		required := tool.Input.Required
		isRequired := func(name string) bool { return slices.Contains(required, name) }
		optional := slices.DeleteFunc(slices.Sorted(maps.Keys(tool.Input.Properties)), isRequired)
		b.WriteString(tableRow(tool.Name, tool.Description, strings.Join(required, ", "), strings.Join(optional, ", ")))
	}
	return b.String()
}

func operationReference() string {
	var b strings.Builder
	b.WriteString("\n## Operations\n\n")
	b.WriteString("Required arguments are bold. `board op=help args={op: NAME}` explains each argument.\n\n")
	b.WriteString("| Operation | What it does | Arguments |\n|---|---|---|\n")
	for _, op := range board.Operations() {
		var names []string
		for _, p := range op.Params() {
			name := p.Name
			if p.Required {
				name = "**" + name + "**"
			}
			names = append(names, name)
		}
		sentence := op.Sentence
		if op.Is(board.DirectorOnly) {
			sentence += " (director only)"
		}
		b.WriteString(tableRow(op.Name, sentence, strings.Join(names, ", ")))
	}
	return b.String()
}

func tableRow(name string, cells ...string) string {
	return "| `" + name + "` | " + strings.Join(cells, " | ") + " |\n"
}

// The README's commands run as written, but for those that build, test or serve, which have tests of their own.
func TestTheReadmesCommandsRun(t *testing.T) {
	s := sandbox(t)
	script := ""
	readme := string(must(os.ReadFile("../README.md"))(t))
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(readme, -1) {
		for line := range strings.Lines(block[1]) {
			if !regexp.MustCompile(`^(make |kanban\s*(#|$))`).MatchString(line) {
				script += strings.ReplaceAll(line, "go run .", "kanban")
			}
		}
	}
	if printed := inShell(t, s, script); !strings.Contains(printed, "Recalled from") {
		t.Errorf("the commands recalled nothing:\n%s", printed)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`(?:\]\(|src="|srcset=")([\w./-]+)[)#"]`)
	for _, page := range slices.Concat(must(filepath.Glob("../*.md"))(t), must(filepath.Glob("../docs/*.md"))(t)) {
		for _, link := range links.FindAllStringSubmatch(string(must(os.ReadFile(page))(t)), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
