package board

import (
	"strings"
	"testing"
)

func TestTheLogNamesRecordsAndSettingsWithTheirValues(t *testing.T) {
	f := newFixture(t)
	start := strings.Repeat("The same start. ", 20)
	id := f.add(Args{"title": "Task", "description": start + "Pay by card."})
	fact := aFactID.FindString(f.must(person, "remember", Args{"text": "Use cents"}))
	for _, step := range []struct {
		op   string
		args Args
		want string
	}{
		{"sprint_add", Args{"name": "One", "goal": "Ship"}, "sprint One added (goal Ship)"},
		{"sprint_add", Args{"name": "Two"}, "sprint Two added"},
		{"sprint_update", Args{"name": "One", "goal": "Sell"}, "sprint One goal: Ship → Sell"},
		{"sprint_start", Args{"name": "One"}, "state: planned → active"},
		{"sprint_remove", Args{"name": "Two"}, "sprint Two removed"},
		{"milestone_add", Args{"name": "Beta", "due": "2030-01-02"}, "milestone Beta added (due 2030-01-02)"},
		{"milestone_complete", Args{"name": "Beta"}, "milestone Beta done: none → true"},
		{"config_set", Args{"key": "wipLimit", "value": 3}, "rule wipLimit: none → 3"},
		{"config_set", Args{"key": "checks", "value": `[{"run": "make test"}]`}, "rule checks: none → make test"},
		{"config_set", Args{"key": "staleAfter", "value": "3h"}, "setting staleAfter: none → 3h"},
		{"config_unset", Args{"key": "staleAfter"}, "setting staleAfter: 3h → none"},
		{"config_set", Args{"key": "columns", "value": `[{"id": "qa", "label": "QA"}]`}, "setting columns: none → QA"},
		{"fact_update", Args{"id": fact, "pin": true}, "Use cents: pinned: none → true"},
		{"update", Args{"id": id, "noReview": true}, "no review: none → true"},
		{"update", Args{"id": id, "defer": "2030-01-02"}, "deferred to: none → 2030-01-02"},
		{"update", Args{"id": id, "description": start + "Pay by cash."}, "Pay by card. → …"},
	} {
		f.must(person, step.op, step.args)
		f.holds(f.must(person, "log", Args{"limit": 1}), step.want)
	}
}
