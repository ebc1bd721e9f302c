package gitsync

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"kanban/store"
)

func TestARemoteWithAnotherHashFormat(t *testing.T) {
	t.Parallel()
	remote := t.TempDir()
	runGit(remote, "init", "--bare", "--object-format=sha256", "-b", "main")
	a, b := newMachine(t, remote), newMachine(t, remote)
	a.do(store.Independent, "create", "title", "One")
	b.do(store.Independent, "create", "title", "Two")
	settle(a, b)
	a.has(tasksPath(store.Independent), "One", "Two")

	// A repository with a history of its own is not replaced.
	_, err := Sync(a.Home, newRemote(t, "main"))
	wantError(t, err, "SHA-256", "The remote is still")
	wantNotIn(t, err.Error(), "password")
}

func TestAProjectWithAnotherHashFormat(t *testing.T) {
	t.Parallel()
	origin := newCode(t, "--object-format=sha256")
	a, b := newPerson(t, "A", origin), newPerson(t, "B", origin)
	a.add("One")
	a.share("")
	b.share("")
	agree(origin, a, b)
	wantIn(t, b.sharedBoard(), "One")
}

func TestTheRepositoryStaysSmall(t *testing.T) {
	a, _ := pair(t)
	noise := make([]byte, 200<<10)
	must(rand.NewChaCha8([32]byte{}).Read(noise))
	a.write(tasksPath("big"), fmt.Sprintf(`[{"id": "one", "title": "One", "description": "%x"}]`, noise))
	for i := range 15 { // Unpacked, these take over 3 MB.
		a.do("big", "note", "id", "one", "note", fmt.Sprint("note ", i))
		a.sync()
	}
	if size := (&repo{dir: a.Dir}).objectsSize(); size > 3<<19 {
		t.Fatalf("the objects take %d bytes", size)
	}
}

func TestAMergeStoresOneVersionOfABoard(t *testing.T) {
	a, b := pair(t)
	a.do("s", "note", "id", "one", "note", "here")
	b.do("s", "note", "id", "two", "note", "there")
	b.sync()
	theirs := runGit(b.Dir, "rev-parse", "HEAD")
	a.sync()
	equal(t, runGit(a.Dir, "rev-list", "--count", theirs+"..HEAD"), "1")
	wantIn(t, runGit(a.remote, "show", "main:"+tasksPath("s")), "here", "there")
}

func TestGitStatusAgreesWithASync(t *testing.T) {
	a, b := pair(t)
	a.write("mine.txt", "Staged by hand")
	runGit(a.Dir, "add", "mine.txt")
	b.do(store.Independent, "create", "title", "Three")
	check(os.RemoveAll(b.Path("s")))
	settle(b, a)
	equal(t, runGit(a.Dir, "status", "--porcelain", "--", "sessions", "mine.txt"), "A  mine.txt")
}
