package dialect

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestACommandsFilesAreFoundInTheFolderThatItWentTo(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []string{"a.go", "pay/a.go", "pay/old/a.go", "my (app)/a.go"} {
		path := filepath.Join(dir, file)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string][]string{
		"cd pay && cat a.go":                                {"pay/a.go"},
		"cat a.go; cd pay\nsed -n '1,9p' a.go":              {"a.go", "pay/a.go"},
		"cd pay&&cd old&&cat a.go ../a.go":                  {"pay/old/a.go", "pay/a.go"},
		"(cd pay && cat a.go); cat a.go":                    {"pay/a.go", "a.go"},
		"cd -- 'my (app)' || exit; wc <a.go":                {"my (app)/a.go"},
		`cd my\ \(app\) && cat a.go`:                        {"my (app)/a.go"},
		`bash -lc "cd pay && cat 'a.go'"; cat a.go`:         {"pay/a.go", "a.go"},
		"pushd pay >/dev/null; cat a.go; popd; cat a.go":    {"pay/a.go", "a.go"},
		"cd pay; cd -; cat a.go":                            {"a.go"},
		"cd '" + filepath.Join(dir, "pay") + "' ; cat a.go": {"pay/a.go"},
		"cd missing; cat a.go":                              {"a.go"},
		"echo cd pay; cat a.go":                             {"a.go"},
		`python -c "open('pay/a.go')" # it's open`:          {"pay/a.go"},
		strings.Repeat("'x y' ", 10000) + "a.go":            nil,
	} {
		const event = `{"hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`
		var got []string
		for _, path := range Codex().Read(strings.NewReader(fmt.Sprintf(event, dir, command))).Paths {
			within, _ := filepath.Rel(dir, path)
			got = append(got, filepath.ToSlash(within))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%.60s reads %q, want %q", command, got, want)
		}
	}
}
