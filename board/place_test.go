package board

import (
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"kanban/store"
)

func TestWritesFollowARename(t *testing.T) {
	f := newFixture(t)
	caller := Caller{Dir: t.TempDir(), IsProject: true}
	reply, err := f.Call(caller, "create", Args{"title": "first"})
	if err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for range 10 {
				if _, err := f.Call(caller, "create", Args{"title": "more"}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	f.must(person, "session_rename", Args{"name": reply.Session, "to": "renamed"})
	wg.Wait()
	if b, _ := f.Home.Load("renamed"); len(b.Tasks) != 41 || len(f.Home.Sessions()) != 1 {
		t.Errorf("%d tasks, sessions %v", len(b.Tasks), f.Home.Sessions())
	}
}

// checkedOut is a caller on another machine, in a checkout of an origin.
func checkedOut(name, origin string) Caller {
	return Caller{Elsewhere: &Elsewhere{Name: name, Repos: store.Words{origin}}}
}

func TestAnExportOfEverySessionGoesByIdentity(t *testing.T) {
	from, to := newFixture(t), newFixture(t)
	from.must(checkedOut("api", "example.com/acme/api"), "create", Args{"title": "Of acme"})
	from.must(checkedOut("web", "example.com/acme/web"), "create", Args{"title": "Of the web"})
	from.add(Args{"title": "Outside"})
	to.must(checkedOut("api", "example.com/other/api"), "create", Args{"title": "Of the other"})
	to.must(checkedOut("site", "example.com/acme/web"), "create", Args{"title": "Of the site"})
	to.add(Args{"title": "Outside too"})
	backup := from.exported(Args{"format": "json", "all": true})
	withoutIDs := regexp.MustCompile(`"id": "b-\w+",`).ReplaceAllString(backup, "")
	for _, data := range []string{backup, backup, withoutIDs} {
		to.must(person, "import", Args{"data": []byte(data)})
		if got := strings.Join(to.Home.Sessions(), " "); got != "api api-2 independent site" {
			t.Fatalf("the sessions are %s", got)
		}
	}
	to.lacks(to.must(checkedOut("api", "example.com/other/api"), "list", nil), "Of acme")
	to.holds(to.must(checkedOut("clone", "example.com/acme/api"), "list", nil), "Of acme")
	to.holds(to.must(checkedOut("site", "example.com/acme/web"), "list", nil), "Of the web", "Of the site")
	if to.Home.Identity("api-2").ID != from.Home.Identity("api").ID {
		t.Error("the restored board has another id")
	}
}

func TestTasksImportedIntoABoardBringNoProjectWithThem(t *testing.T) {
	from, to := newFixture(t), newFixture(t)
	from.must(checkedOut("api", "example.com/acme/api"), "create", Args{"title": "Of acme"})
	backup := from.exported(Args{"format": "json", "session": "api"})
	to.must(checkedOut("api", "example.com/other/api"), "import", Args{"data": []byte(backup)})
	to.lacks(to.must(checkedOut("api", "example.com/acme/api"), "list", nil), "Of acme")
}

func TestACopiedFolderIsABoardOfItsOwn(t *testing.T) {
	f := newFixture(t)
	own := checkedOut("shop", "example.com/shop")
	f.must(own, "create", Args{"title": "First"})
	if err := os.CopyFS(f.Home.Path("old"), os.DirFS(f.Home.Path("shop"))); err != nil {
		t.Fatal(err)
	}
	f.holds(f.must(own, "create", Args{"title": "Second"}), "in shop")
	for name, id := range boardIDs(f.Home) {
		f.holds(f.must(person, "status", Args{"session": id}), "Board "+name)
	}
}
