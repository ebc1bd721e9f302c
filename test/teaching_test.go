package test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

// expecting gives a function that calls a tool on one connection, and holds its reply to a pattern.
func expecting(t *testing.T, setup ...[]string) func(tool string, arguments args, pattern string) string {
	s := sandbox(t)
	for _, command := range setup {
		must(s.Run(command...))(t)
	}
	agent := connect(t, s)
	return func(tool string, arguments args, pattern string) string {
		t.Helper()
		got, err := agent.Call(tool, arguments)
		if err != nil || !regexp.MustCompile(pattern).MatchString(got) {
			t.Fatalf("%s %v: want %s, got %q, %v", tool, arguments, pattern, got, err)
		}
		return got
	}
}

func TestTheGuidesToolCallsRun(t *testing.T) {
	call := expecting(t)
	guide := call("board", args{"op": "guide"}, "`task_append_note`")
	if strings.Contains(guide, "curl") || strings.Contains(guide, "page=2") {
		t.Errorf("want one page of tool calls:\n%s", guide)
	}
	id, replies := "", ""
	for _, example := range regexp.MustCompile(`(?m)^(\w+) (\{.*(?:\n  .*)*)$`).FindAllStringSubmatch(guide, -1) {
		var arguments args
		if err := json.Unmarshal([]byte(strings.ReplaceAll(example[2], `"ID"`, `"`+id+`"`)), &arguments); err != nil {
			t.Fatal(example[0], err)
		}
		replies += call(example[1], arguments, ".") + "\n"
		id = anID.FindString(replies)
	}
	if !strings.Contains(replies, "Submitted (1)") || !strings.Contains(replies, "Sprint Search") {
		t.Error(replies)
	}
}

func TestTheBoardToolTakesWhatModelsTypeFirst(t *testing.T) {
	call := expecting(t)
	call("board", args{"op": "help"}, `(?s)^Every day.*\nremember text:.*Now and then:.*\nsprint_add`)
	first := anID.FindString(call("board", args{"op": "new", "title": "First"}, "tf-"))
	second := anID.FindString(call("board", args{"op": "create", "title": "Second"}, "tf-"))
	call("board", args{"op": "start", "id": first}, "to in-progress")
	call("board", args{"op": "ready"}, `^todo \(1\):\n`+second)
	call("board", args{"op": "comment", "id": first, "text": "Halfway"}, ".")
	call("task_list", args{"status": "open"}, "(?s)Second.*First")
	call("board", args{"op": "close", "id": first, "reason": "Shipped"}, "^Done")
	call("task_get", args{"id": first + ", " + second}, "(?s)Halfway.*Shipped.*Second")
	call("board", args{"op": "reopen", "id": first}, "to todo")
}

func TestASubagentsSwitchDoesNotTakeItsParentsTasks(t *testing.T) {
	call := expecting(t, []string{"sessions", "add", "other"})
	own := anID.FindString(call("task_create", args{"title": "Parent's"}, "tf-"))

	call("session_switch", args{"name": "other", "agent": "scout"}, "^Switched to other, for calls with agent=scout")
	call("task_create", args{"title": "Scout's", "agent": "Scout"}, "in other$")
	call("task_list", nil, `^todo \(1\):\n`+own+` Parent's$`)

	call("session_switch", args{"name": "other"}, "for all agents on this connection")
	call("task_append_note", args{"id": own, "note": "Still mine"}, "so this went there")
	call("board", args{"op": "done", "args": args{"ids": []string{own}}}, "^Done")
	call("task_create", args{"title": "Whose?"}, "This went to other after a session_switch")
	call("task_list", nil, "(?s)Scout's.*Whose.*Board: other")
}

func TestAServerInOnePackageHandsOutItsTasksFirst(t *testing.T) {
	s := sandbox(t)
	s = repository(t, s, s.Dir)
	must(s.Run("add", "Of the site", "--scope", "packages/site"))(t)
	must(s.Run("add", "Of the API", "--scope", "packages/api"))(t)
	s.Dir = filepath.Join(s.Dir, "packages", "api")
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	answers(t, serverWith(t, s), "task_next", nil, "Of the API")
}
