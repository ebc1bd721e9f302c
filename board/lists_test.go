package board

import (
	"slices"
	"strings"
	"testing"

	"kanban/board/field"
	"kanban/store"
)

func wantIn(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in: %s", want, got)
		}
	}
}

func TestEveryListHasAnAddAndARemove(t *testing.T) {
	for _, list := range field.Lists() {
		t.Run(list.Name, func(t *testing.T) {
			f := newFixture(t)
			// Ids are good values of every kind of list.
			a, b, c := f.add(Args{"title": "A"}), f.add(Args{"title": "B"}), f.add(Args{"title": "C"})
			id := f.add(Args{"title": "Work", list.Name: a})
			update := func(args Args, want ...string) string {
				t.Helper()
				args["id"] = id
				reply := f.must(person, "update", args)
				if got := list.Values(store.View(f.board()).Get(id)); !slices.Equal(got, want) {
					t.Errorf("%v gave %v, want %v", args, got, want)
				}
				return reply
			}
			add, remove := list.EditName(field.Add), list.EditName(field.Remove)
			update(Args{add: []string{b, a}}, a, b)
			update(Args{remove: a}, b)
			wantIn(t, update(Args{remove: c}, b), "Nothing changed", "not removed", c, "it has", b)
			wantIn(t, update(Args{"clear": list.Name, list.Name: c}, c), "Removed from "+list.Name, b)
		})
	}
}

func TestAReplacementNamesWhatItDropped(t *testing.T) {
	f := newFixture(t)
	first, second := f.add(Args{"title": "First"}), f.add(Args{"title": "Second"})
	id := f.add(Args{"title": "Work", "tags": "ui,api,db", "dependsOn": first})
	reply := f.must(ada, "update", Args{"id": id, "tags": "API", "dependsOn": second})
	wantIn(t, reply, "Removed from tags: ui, db. addTags", "Removed from dependsOn: "+first)
	reply = f.must(Caller{Style: Style{JSON: true}}, "update", Args{"id": id, "tags": "new"})
	wantIn(t, reply, "Removed from tags: API")
	reply = f.must(ada, "update", Args{"id": id, "tags": "new,more", "removeDependsOn": strings.ToUpper(second[3:])})
	if strings.Contains(reply, "\n") || len(store.View(f.board()).Get(id).DependsOn) > 0 {
		t.Error(reply)
	}
}

func TestARewordedCriterionTellsOfItsTick(t *testing.T) {
	f := newFixture(t)
	id := f.add(Args{"title": "Work", "criteria": []string{"Fast", "Safe", "Small", "Neat"}})
	f.must(ada, "check", Args{"id": id, "number": 1, "evidence": "4 ms"})
	f.must(ada, "check", Args{"id": id, "number": 4, "evidence": "lint"})
	reply := f.must(ada, "update", Args{"id": id, "removeCriteria": []any{1, 2, "small"}, "addCriterion": "Quick"})
	wantIn(t, reply, `lost the tick of "Fast", and its evidence: 4 ms`)
	want := []store.Criterion{{Text: "Neat", Done: true, By: "ada", Evidence: "lint"}, {Text: "Quick"}}
	if got := f.board().Tasks[0].Criteria; !sameJSON(got, want) {
		t.Errorf("%s", store.Compact(got))
	}
	reply = f.must(ada, "update", Args{"id": id, "clear": "criteria", "criteria": []string{"Tidy", "Quick"}})
	wantIn(t, reply, `lost the tick of "Neat", and its evidence: lint`)
}
