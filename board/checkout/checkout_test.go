package checkout

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAGlobCoversFilesAndFolders(t *testing.T) {
	for _, c := range []struct {
		glob, file string
		want       bool
	}{
		{"migrations", "migrations/001.sql", true},
		{"/src/*.go", "src/main.go", true},
		{"src/*.go", "src/deep/main.go", false},
		{"*.lock", "web/yarn.lock", true},
	} {
		if got := Covers([]string{c.glob}, c.file); got != c.want {
			t.Errorf("%s covers %s: %v", c.glob, c.file, got)
		}
	}
}

func TestAMentionIsReducedToItsFile(t *testing.T) {
	for _, mention := range []string{"repo:docs/a.md", "docs/a.md:12", "./docs/a.md:3-9", "docs/a.md#setup"} {
		if got := FileOf(mention); got != "docs/a.md" {
			t.Errorf("%s gave %s", mention, got)
		}
	}
}

func TestOnlyFilesOfTheWorkingTreeAreRead(t *testing.T) {
	parent, _ := filepath.EvalSymlinks(t.TempDir())
	repo := &Checkout{Top: filepath.Join(parent, "repo")}
	if err := os.MkdirAll(filepath.Join(repo.Top, ".git"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"notes.txt", ".git/config", "../outside.txt"} {
		if err := os.WriteFile(filepath.Join(repo.Top, name), []byte("text"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := repo.Read(name); (err == nil) != (name == "notes.txt") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPathThroughALinkStartsAtTheTop(t *testing.T) {
	top, _ := filepath.EvalSymlinks(t.TempDir())
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(top, link); err != nil {
		t.Skip(err)
	}
	if got := FromTop(top, link, filepath.Join(link, "src", "new.go")); got != "src/new.go" {
		t.Errorf("got %s", got)
	}
}
