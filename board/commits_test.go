package board

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"kanban/store"
)

func TestACommitThatCitesATaskBelongsToIt(t *testing.T) {
	r := newRepo(t)
	id := r.create(Args{"title": "Refunds", "scope": "pay"})
	r.must(r.named("ada"), "next", nil)
	there := r.worktree("refunds")
	there.write("pay/refund.go", "package pay\n")
	first := there.commit("Add refunds\n\nPart of " + strings.ToUpper(id) + ".")
	there.write("ci.yml", "on: push\n")
	second := there.commit("Test refunds (" + id + ")")
	other := r.commit("Mention " + id + "9, which is another")

	shown := r.must(r.director(), "show", Args{"id": id})
	r.holds(shown, "branch refunds, worktree refunds", first+" Add refunds", second)
	r.lacks(shown, other)
	r.holds(r.must(r.named("ada"), "submit", Args{"id": id, "summary": "Done"}), "Found 2 commits", "scope: ci.yml")
	r.holds(r.must(r.director(), "inbox", nil), "branch refunds, worktree refunds", first, second)
	r.holds(r.must(r.director(), "show", Args{"id": id}), "commit "+second, "pay/refund.go")
}

func TestTheCacheOfCommitsChangesNoAnswer(t *testing.T) {
	r := newRepo(t)
	id := r.create(Args{"title": "Work"})
	show := func() string {
		time.Sleep(30 * time.Millisecond) // An answer is kept only once the branches have stood still.
		return r.must(r.director(), "show", Args{"id": id})
	}
	r.lacks(show(), "Commits")
	first := r.commit("Start on " + id)
	r.holds(show(), first)
	r.git("commit", "-q", "--amend", "--allow-empty", "-m", "Begin "+id)
	want := show()
	r.lacks(want, first)
	kept, _ := os.ReadDir(gitCache(r.Home))
	if len(kept) == 0 {
		t.Fatal("nothing was cached")
	}
	for _, entry := range kept {
		if err := os.Truncate(gitCache(r.Home)+"/"+entry.Name(), 45); err != nil {
			t.Fatal(err)
		}
	}
	if got := show(); got != want {
		t.Errorf("with a damaged cache:\n%s", got)
	}
}

func TestShowFollowsAWorktreeThatIsMovedOrRemoved(t *testing.T) {
	r := newRepo(t)
	id := r.create(Args{"title": "Work"})
	show := func() string {
		time.Sleep(30 * time.Millisecond) // An answer is kept only once git's files have stood still.
		return r.must(r.director(), "show", Args{"id": id})
	}
	here, there := t.TempDir()+"/here", t.TempDir()+"/there"
	r.git("worktree", "add", "-q", "-b", "side", here)
	r.git("-C", here, "commit", "-q", "--allow-empty", "-m", "Start on "+id)
	r.holds(show(), "branch side, worktree here")
	r.git("worktree", "move", here, there)
	r.holds(show(), "branch side, worktree there")
	r.git("-C", there, "switch", "-q", "--detach")
	r.lacks(show(), "worktree")
	r.git("-C", there, "switch", "-q", "side")
	r.holds(show(), "worktree there")
	r.git("worktree", "remove", there)
	r.lacks(show(), "worktree")
}

func TestImportedIDsAreCitedToo(t *testing.T) {
	r := newRepo(t)
	r.create(Args{"title": "First"})
	r.rewrite(func(d *store.Draft) {
		for id, external := range map[string]string{"a": "bd-12", "b": "bd-12.3", "c": "acme/shop#7", "d": "7"} {
			d.Put(&store.Task{ID: "tf-" + id, Title: id, ExternalID: external})
		}
	})
	cites := map[string]string{
		"tf-a": r.commit("Merge branch 'fix/BD-12-login'"),
		"tf-b": r.commit("Finish bd-12.3."),
		"tf-c": r.commit("Fix the login (#7), in 7 places"),
	}
	r.commit("Not bd-123, nor other/repo#7")
	for _, id := range []string{"tf-a", "tf-b", "tf-c", "tf-d"} {
		_, commits, _ := strings.Cut(r.must(r.director(), "show", Args{"id": id}), "Commits:\n  ")
		if hash, _, _ := strings.Cut(commits, " "); hash != cites[id] || strings.Contains(commits, "\n") {
			t.Errorf("%s has %q", id, commits)
		}
	}
}

func TestRecallOfAFileGivesItsFactsAndAllItsTasks(t *testing.T) {
	r := newRepo(t)
	var ids []string
	file := "old/card.go"
	for i := range 8 {
		ids = append(ids, r.create(Args{"title": fmt.Sprint("Change ", i)}))
		r.write(file, sourceFile("card", 40+i))
		r.commit("Work on " + ids[i])
		if i == 3 {
			r.git("mv", "old", "pay")
			r.commit("Rename")
			file = "pay/card.go"
		}
	}
	handed := r.create(Args{"title": "Handed over"})
	r.must(r.named("ada"), "submit", Args{"id": handed, "summary": "Masked it", "files": "pay/card.go"})
	unrelated := r.create(Args{"title": "A card for the team"})
	r.write("other.go", "package other\n")
	r.commit("Work on " + unrelated)
	r.remember(r.named("ada"), Args{"text": "Never log the number.", "paths": "pay"})

	for _, query := range []string{"pay/card.go", "./pay/card.go:12", "card.go", "pay/", r.dir + "/pay/card.go"} {
		got := r.must(r.named("bo"), "recall", Args{"context": query})
		r.holds(got, handed, "Never log the number.")
		r.holds(got, ids[4:]...)
		r.lacks(got, unrelated)
	}
	r.holds(r.must(r.named("bo"), "recall", Args{"context": "pay/card.go"}), ids...)
	r.holds(r.must(r.named("bo"), "recall", Args{"context": "pay/card.go", "limit": 2}), "8 more")
}

func TestRecallShowsTheCorrectionAndFindsTheBrief(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "Fix the timeout"})
	r.note(ada, id, "The culprit is haproxy.", "Pinned the version of libpq.", "ran gofmt")
	r.must(ada, "note", Args{"id": id, "note": "It is the pool after all.", "replaces": 1})
	r.refuse(store.Conflict, "overtaken by note 4", ada, "note", Args{"id": id, "note": "x", "replaces": 1})
	r.refuse(store.Invalid, "it has 4", ada, "note", Args{"id": id, "note": "x", "replaces": 5})
	r.must(ada, "done", Args{"id": id})
	got := r.must(ada, "recall", Args{"context": "haproxy"})
	r.holds(got, "corrected: [ada] It is the pool after all.")
	r.lacks(got, "culprit")
	r.holds(r.must(ada, "recall", Args{"context": "libpq"}), "match (2 later notes): [ada] Pinned")

	r.must(r.director(), "brief_set", Args{"text": "# Rules\n- Use tabs.\n- Squash migrations\n  before a release."})
	r.holds(
		r.must(ada, "recall", Args{"context": "migrations"}),
		"brief (the director's) - Squash migrations before a release.",
	)
}

func TestRecallFindsPathsInAQuestion(t *testing.T) {
	r := newRepo(t)
	refund := r.create(Args{"title": "Round once"})
	page := r.create(Args{"title": "Darker buttons"})
	r.write("pay/refund.go", sourceFile("refund", 5))
	r.commit("Fix " + refund)
	r.write("web/app.ts", sourceFile("app", 5))
	r.commit("Fix " + page)
	recalled := func(query string) string { return r.must(r.director(), "recall", Args{"context": query}) }

	for _, query := range []string{"What touched pay/refund.go?", "history of `refund.go`", "who changed pay/"} {
		r.holds(recalled(query), ", on pay", refund)
		r.lacks(recalled(query), page)
	}
	r.holds(recalled("pay/refund.go, web/app.ts"), refund, page)
	for _, search := range []string{"darker buttons in pay/refund.go", "what about node.js"} {
		r.lacks(recalled(search), "shop, on ")
	}
}

func TestAnExportOfABranchHasTheTasksThatItsCommitsCite(t *testing.T) {
	r := newRepo(t)
	before := r.create(Args{"title": "Before the branch"})
	onBranch := r.create(Args{"title": "On the branch"})
	meanwhile := r.create(Args{"title": "Meanwhile"})
	r.commit("Fix " + before)
	r.git("switch", "-q", "-c", "feature")
	r.commit("Fix " + onBranch)
	r.git("switch", "-q", "main")
	r.commit("Fix " + meanwhile)
	exported := func(branch string) string {
		reply, err := r.Call(r.director(), "export", Args{"branch": branch})
		if err != nil {
			t.Fatal(err)
		}
		return string(reply.File.Data)
	}

	r.holds(exported("main"), before, meanwhile)
	r.lacks(exported("main"), onBranch)
	r.lacks(exported("no-such-branch"), before, onBranch)
	for range 2 {
		r.holds(exported("feature"), onBranch)
		r.lacks(exported("feature"), before, meanwhile)
		r.git("merge", "-q", "--no-ff", "-m", "Merge", "feature")
	}
	r.holds(exported("main"), onBranch)
}
