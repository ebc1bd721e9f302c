package gitsync

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/store"
	"kanban/store/merge"
)

// ask puts a question in the inbox, the same one on every machine.
func (m *merged) ask(d *store.Draft, id, text string) {
	t := d.Edit(id)
	q := store.Question{
		ID:          store.DerivedID("q-", id+t.UpdatedAt+text),
		Text:        text,
		NonBlocking: true,
		By:          merge.Author,
		At:          t.UpdatedAt,
	}
	askedAlready := func(old store.Question) bool { return old.ID == q.ID || (old.Text == text && old.AnsweredAt == "") }
	if !slices.ContainsFunc(t.Questions, askedAlready) {
		t.Questions = append(t.Questions, q)
		m.tell("%s has a question in the inbox: %s", id, text)
	}
}

const claimedTwice = "This was claimed on two machines, by %s and by %s. The claim of %[1]s was kept. Who should go on?"

func (m *merged) askAboutClaims(d *store.Draft, c merge.Clash) {
	// Both were encoded from claims.
	var kept, lost store.Claim
	_ = store.Loose(c.Kept, &kept)
	_ = store.Loose(c.Lost, &lost)
	m.ask(d, c.Task, fmt.Sprintf(claimedTwice, kept.Holder(), lost.Holder()))
}

// askAboutRings asks about each ring of dependencies or parents that neither side had.
func (m *merged) askAboutRings(d *store.Draft, a, b *store.Board) {
	rings := flow.Rings(d.Whole())
	if len(rings) == 0 {
		return
	}
	known := map[string]bool{}
	for _, ring := range slices.Concat(flow.Rings(a), flow.Rings(b)) {
		known[ring.Key()] = true
	}
	for _, ring := range rings {
		if !known[ring.Key()] {
			path := strings.Join(ring.IDs, " → ")
			m.ask(d, slices.Min(ring.IDs), "A merge made a cycle: "+path+". Which dependency or parent should go?")
		}
	}
}

// keepOneSprint leaves active only the sprint that started last.
func (m *merged) keepOneSprint(d *store.Draft) {
	var active []*store.Sprint
	for i := range d.Sprints {
		if d.Sprints[i].State == store.SprintActive {
			active = append(active, &d.Sprints[i])
		}
	}
	if len(active) < 2 {
		return
	}
	slices.SortFunc(active, func(a, b *store.Sprint) int {
		return cmp.Or(cmp.Compare(b.Start, a.Start), cmp.Compare(a.Name, b.Name))
	})
	latest := active[0]
	for _, other := range active[1:] {
		other.State = store.SprintPlanned
		m.tell("two sprints were active. %s stays so, and %s is planned again.", latest.Name, other.Name)
	}
}
