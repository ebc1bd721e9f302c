package gitsync

import (
	"regexp"
	"strings"
	"testing"
)

func TestFactsThatReplacedOneOnTwoMachinesCompete(t *testing.T) {
	a, b := pair(t)
	remember := func(m *machine, said, replaces string) string {
		reply := m.do("independent", "remember", "text", said, "replaces", replaces)
		return regexp.MustCompile(`f-\w+`).FindString(reply.Text)
	}
	competing := func(m *machine, want int) {
		t.Helper()
		for _, op := range []string{"facts", "recall"} {
			if got := m.do("independent", op).Text; strings.Count(got, "competes with") != want {
				t.Errorf("%s should have %d that compete:\n%s", op, want, got)
			}
		}
	}
	exchange := func() {
		a.sync()
		b.sync()
		a.sync()
	}
	old := remember(a, "Deploy on Mondays", "")
	remember(a, "Lint with care", remember(a, "Lint at will", ""))
	exchange()
	ours := remember(a, "Deploy on Wednesdays", remember(a, "Deploy on Tuesdays", old))
	theirs := remember(b, "Deploy on Fridays", old)
	competing(a, 0)
	exchange()
	competing(a, 2)
	competing(b, 2)
	if got := a.do("independent", "show", "id", ours).Text; !strings.Contains(got, "competes with "+theirs) {
		t.Errorf("it does not name its rival:\n%s", got)
	}

	// Rewording one settles nothing, and retiring one does.
	theirs = remember(b, "Deploy on Friday mornings", theirs)
	competing(b, 2)
	b.do("independent", "forget", "id", theirs)
	exchange()
	competing(a, 0)
}
