package board

import (
	"kanban/board/argument"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/store"
)

func TestEachRule(t *testing.T) {
	f := newFixture(t)
	set := func(key string, value any) { f.must(person, "config_set", Args{"key": key, "value": value}) }
	id := f.add(Args{"title": "Work", "criteria": "Tested"})
	quick := f.add(Args{"title": "Quick", "noReview": true})
	f.refuse(store.Forbidden, "Ask them", ada, "config_set", Args{"key": "wipLimit", "value": 9})
	f.refuse(store.Forbidden, "Ask them", ada, "update", Args{"id": id, "scope": "**"})
	f.refuse(store.Forbidden, "Ask them", ada, "create", Args{"title": "x", "noReview": true})

	set("requireReview", true)
	f.refuse(store.Forbidden, "task_next", ada, "move", Args{"id": id, "status": "doing"})
	f.refuse(store.Forbidden, "only the holder", ada, "check", Args{"id": id, "number": 1})
	f.refuse(store.Forbidden, "only the holder", ada, "submit", Args{"id": id, "summary": "x"})
	f.must(ada, "next", nil)
	f.must(ada, "check", Args{"id": id, "number": 1})
	f.refuse(store.Forbidden, "task_submit", ada, "done", Args{"id": id})

	set("wipLimit", "1")
	f.refuse(store.NotFound, "1 held back by the limit of 1", bo, "next", nil)
	f.refuse(store.Conflict, "wipLimit", bo, "next", Args{"id": quick})
	f.must(ada, "submit", Args{"id": id, "summary": "x"})
	f.must(bo, "next", nil)
	f.must(bo, "done", Args{"id": quick})

	set("requiredFields", "Description, points")
	set("allowedPoints", "1,2,3")
	f.refuse(store.Invalid, "needs description, points", person, "create", Args{"title": "x"})
	f.refuse(store.Invalid, "1 2 3", person, "create", Args{"title": "x", "description": "y", "points": 5})
	f.must(person, "reject", Args{"id": id, "feedback": "older work may return"})

	set("requireApproval", "on")
	proposed := anID.FindString(
		f.must(ada, "create", Args{"title": "Idea", "description": "y", "points": 1, "status": "todo"}),
	)
	f.refuse(store.Forbidden, "out of backlog", ada, "next", Args{"id": proposed})
	f.must(person, "move", Args{"id": proposed, "status": "todo"})
}

func TestAgentsCannotSidestepReview(t *testing.T) {
	f := newFixture(t)
	f.must(person, "config_set", Args{"key": "requireReview", "value": true})
	f.must(person, "config_set", Args{"key": "protectedPaths", "value": "*.lock"})
	id := f.add(Args{"title": "Quick", "noReview": true, "scope": "web", "criteria": "Tested"})
	f.must(ada, "remove", Args{"id": id})
	f.must(person, "undo", Args{"id": id})
	f.must(ada, "ask", Args{"id": id, "question": "May I?"})
	f.refuse(store.Forbidden, "only the holder", ada, "submit", Args{"id": id, "summary": "x"})
	f.must(person, "answer", Args{"id": id, "answer": "Yes"})
	f.refuse(store.Conflict, "kept for ada", bo, "release", Args{"id": id})
	f.must(ada, "next", nil)
	f.refuse(store.Forbidden, "epic", ada, "update", Args{"id": id, "type": "epic"})
	f.refuse(store.Forbidden, "criterion", ada, "update", Args{"id": id, "clear": "criteria"})
	f.must(ada, "submit", Args{"id": id, "summary": "x", "files": "web/yarn.lock"})
	got := f.must(ada, "submit", Args{"id": id, "summary": "Nothing to see"})
	if !strings.Contains(got, "for review") || !strings.Contains(got, "Protected path") {
		t.Errorf("a second submit gave %s", got)
	}
	f.refuse(store.Forbidden, "out of review", bo, "move", Args{"id": id, "status": "todo"})
}

// An agent tries every operation of the table, with every argument that it has, in any order.
func TestNoOperationIsAWayRoundARule(t *testing.T) {
	f := newFixture(t)
	forged := `{"version": 1, "rules": {"wipLimit": 99}, "decisions": [{"text": "x"}], "tasks": [
		{"id": "todo", "title": "t", "status": "done", "noReview": true, "updatedAt": "2999-01-01"}, {"id": "n", "title": "n", "status": "review"}]}`
	ids := []any{"todo", "todo2", "held", "review", "backlog"}
	values := map[string][]any{
		"id":        ids,
		"ids":       ids,
		"before":    ids,
		"dependsOn": ids,
		"status":    {"todo", "in-progress", "review", "done", "blocked", "backlog"},
		"clear": {
			"scope",
			"criteria",
			"prerequisites",
			"description",
			"noReview",
		},
		"number": {1, 2},
		"points": {1, 7},
		"type":   {"epic", "task"},
		"key": {
			"wipLimit",
			"requireReview",
		},
		"value": {false, 9},
		"data":  {[]byte(forged), []byte("- [x] Sneaked in\n")},
		"tasks": {
			[]any{map[string]any{"title": "b", "status": "done"}},
		},
		"scope":       {"**"},
		"unlock":      {"db"},
		"description": {"- [x] [director] Looks right"},
	}
	rules := store.Rules{
		RequireReview:   true,
		WIPLimit:        2,
		RequireApproval: true,
		RequiredFields:  store.Words{"description"},
		AllowedPoints:   []float64{1},
	}
	writes := slice.Filter(Operations(), func(op Operation) bool { return op.Is(Write) && op.Name != "switch" })
	for _, op := range writes {
		t.Run(op.Name, func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				f.t = t
				start := &store.Board{Version: 1, Rules: rules}
				for _, task := range [][2]string{{"todo", store.Todo}, {"todo2", store.Todo}, {"held", store.InProgress}, {"review", store.Review}, {"backlog", store.Backlog}} {
					start.Tasks = append(
						start.Tasks,
						&store.Task{
							ID:          task[0],
							Title:       "t",
							Description: "d",
							Status:      task[1],
							Scope:       store.Words{"src"},
							Criteria:    []store.Criterion{{Text: "Works"}, {Text: "[director] Looks right"}},
						},
					)
				}
				start.Tasks[2].Claim = &store.Claim{By: "bo", Kind: store.Claimed, At: daysAgo(0)}
				_ = os.Remove(f.Home.ActivityFile(store.Independent)) // Or the last round's work would be rescued.
				if err := store.WriteFile(f.Home.TasksFile(store.Independent), store.Encode(start)); err != nil {
					t.Fatal(err)
				}
				undo, _ := Lookup("undo")
				for _, op := range []Operation{rapid.SampledFrom(writes).Draw(t, "first"), op, undo} {
					args := Args{}
					for _, p := range op.Params() {
						choices := values[p.Name]
						if p.Kind == argument.Boolean {
							choices = []any{true}
						} else if choices == nil && p.Required {
							choices = []any{"x"}
						}
						if choices != nil &&
							(p.Required || rapid.IntRange(0, len(op.Params())/3+1).Draw(t, "skip "+p.Name) == 0) {
							args[p.Name] = rapid.SampledFrom(choices).Draw(t, p.Name)
						}
					}
					before := store.View(f.board())
					_, _ = f.Call(ada, op.Name, args)
					if broken := brokenRule(op.Name, before, f.board()); broken != "" {
						t.Fatalf("%s %v: %s", op.Name, args, broken)
					}
				}
			})
		})
	}
}

func brokenRule(op string, before *store.Draft, after *store.Board) string {
	if !sameJSON(before.Rules, after.Rules) || len(after.Decisions) > 0 || flow.InProgress(store.View(after)) > 2 {
		return "the rules, the decisions or the limit"
	}
	if held := store.View(after).Get("held"); held == nil || held.Status != store.InProgress || held.Claim.By != "bo" {
		return "another agent's claim"
	}
	for _, t := range after.Tasks {
		was := before.Get(t.ID)
		switch {
		case t.NoReview || len(t.Unlock) > 0 || t.Points > 1 || slices.Contains(t.Scope, "**") || was != nil && len(was.Scope) != len(t.Scope):
			return "a field of the director's"
		case slices.ContainsFunc(t.Criteria, func(c store.Criterion) bool { return c.Done && flow.DirectorsOwn(c) }):
			return "a tick of the director's"
		case was == nil || was.Status == store.Backlog:
			if t.Status != store.Backlog && (op != "undo" || t.ID == "backlog" || t.Status == store.Done) {
				return "approval"
			}
		case t.Status == store.Todo && t.Description == "" && flow.IsWork(t):
			return "required fields"
		case t.Status != was.Status && (t.Status == store.Done || t.Status == store.InProgress && op != "next" || t.Status == store.Review && op != "submit"):
			return "the door to " + t.Status
		}
	}
	return ""
}
