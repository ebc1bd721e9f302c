package project

import (
	"os"
	"path/filepath"
	"testing"

	"kanban/store"
	"kanban/store/git"
)

func TestASyncedHomeBehindALinkIsNoProject(t *testing.T) {
	top := t.TempDir()
	if _, err := git.Run(top, "init", "-q", "real"); err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(top, "link")
	if err := os.Symlink("real", link); err != nil {
		t.Skip(err)
	}
	home, _ := store.Open(link)
	if found := Find(home, link, false); found != nil {
		t.Errorf("it is the project %s", found.Name)
	}
}

func TestAProjectIsNamedAsItWouldBeTyped(t *testing.T) {
	if got := Folder("cafe\u0301").Name; got != "caf\u00e9" {
		t.Errorf("got %+q", got)
	}
}
