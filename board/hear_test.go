package board

import (
	"strings"
	"testing"
	"time"

	"kanban/board/heard"
	"kanban/store"
)

func TestAWorkingAgentHearsOfEachChangeOnce(t *testing.T) {
	for want, change := range map[string]struct {
		op   string
		args Args
	}{
		"director noted: STOP, changed my mind":               {"note", Args{"note": "STOP, changed my mind"}},
		"director changed its description to: Use the API":    {"update", Args{"description": "Use the API"}},
		"Open now: 1. Works offline":                          {"update", Args{"criteria": "Works offline"}},
		"director moved it to backlog":                        {"move", Args{"status": "backlog"}},
		"director dropped it, so stop work on it: Not needed": {"drop", Args{"reason": "Not needed"}},
		"director took it off this board":                     {"remove", Args{}},
		"director has it now":                                 {"next", Args{"force": true}},
		"answered Which port? → 9090":                         {"answer", Args{"answer": "9090"}},
	} {
		r := newRepo(t)
		agent := r.connection("aaaa1")
		id := r.create(Args{"title": "Work"})
		r.must(agent, "next", nil)
		r.must(agent, "ask", Args{"id": id, "question": "Which port?", "nonBlocking": true})
		change.args["id"] = id
		r.must(r.director(), change.op, change.args)

		r.lacks(r.must(r.connection("bbbb2"), "list", nil), "News")
		r.holds(r.must(agent, "list", nil), "News on "+id, want)
		r.lacks(r.must(agent, "list", nil), "News")
	}
}

func TestNewsComesWithAWriteAndWithARefusal(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "Work", "criteria": "Has a test"})
	r.must(ada, "move", Args{"id": id, "status": "in-progress"})
	r.note(r.director(), id, "STOP")
	r.holds(r.must(ada, "note", Args{"id": id, "note": "Half way"}), "Noted", "director noted: STOP")
	done := r.must(ada, "move", Args{"id": id, "status": "done"})
	r.holds(done, "Criterion 1 is not ticked")
	r.lacks(done, "News")

	id = r.create(Args{"title": "More"})
	r.must(ada, "next", nil)
	r.must(r.director(), "remove", Args{"id": id})
	r.refuse(store.NotFound, "director took it off this board", ada, "note", Args{"id": id, "note": "x"})
}

func TestWhatAnAgentReadOrWroteItselfIsNoNews(t *testing.T) {
	r := newRepo(t)
	agent := r.connection("aaaa1")
	id := r.create(Args{"title": "Work"})
	r.must(agent, "next", nil)
	r.note(r.director(), id, "Mind the cache")
	r.lacks(r.must(agent, "show", Args{"id": id}), "News")
	r.lacks(r.must(r.shell(), "update", Args{"id": id, "priority": "high"}), "News")
	r.note(r.shell(), id, "From the shell")
	r.lacks(r.must(agent, "list", nil), "News")
}

func TestAHandEditIsHeardAndSoIsANoteWithoutAMark(t *testing.T) {
	r := newRepo(t)
	ada := r.named("ada")
	id := r.create(Args{"title": "Work"})
	r.must(ada, "next", nil)
	r.rewrite(func(d *store.Draft) {
		d.Edit(id).Title = "Other work"
		// A sync brings notes that are older than the agent's last write.
		d.Edit(id).Notes = store.Lines{store.Note{At: daysAgo(1), Text: "From the laptop"}.String()}
	})
	r.holds(r.must(ada, "list", nil), "a hand edit changed its title to: Other work", "noted: From the laptop")

	r.rewrite(func(d *store.Draft) { d.Edit(id).Claim.At = store.Stamp(time.Now().Add(-time.Minute)) })
	r.note(r.director(), id, "Late word")
	heard.Forget(r.Home)
	got := r.must(ada, "list", nil)
	r.holds(got, "Late word")
	r.lacks(got, "laptop")
}

func TestNewsThatIsCutSaysWhereTheRestIs(t *testing.T) {
	r := newRepo(t)
	id := r.create(Args{"title": "Work"})
	r.must(r.named("ada"), "next", nil)
	r.note(r.director(), id, strings.Repeat("Some background. ", 60)+"So stop.")
	r.holds(r.must(r.named("ada"), "status", nil), "… (the rest: ", id+")")
}

func TestAnAgentThatAskedOnItsTaskIsNotHandedASecond(t *testing.T) {
	r := newRepo(t)
	agent := r.connection("aaaa1")
	id := r.create(Args{"title": "First"})
	r.create(Args{"title": "Second"})
	r.must(agent, "next", nil)
	r.must(agent, "ask", Args{"id": id, "question": "Which port?", "nonBlocking": true})
	r.holds(r.must(agent, "next", nil), id+" First", "You have claimed this already")
}
