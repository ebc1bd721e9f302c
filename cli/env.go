package cli

import (
	"bufio"
	"cmp"
	"os"
	"syscall"

	"github.com/urfave/cli/v2"

	"kanban/board"
	"kanban/store"
)

// env is what a command runs with.
type env struct {
	Process

	// table is the topmost command, and command the one that runs.
	table   command
	command command
	context *cli.Context
	args    board.Args
	home    *store.Home
	service *board.Service
	answers *bufio.Reader
}

// shellClient names the coding agent that started this shell, by the variable that each sets.
func shellClient() string {
	marks := []struct{ variable, client string }{
		// Not CLAUDECODE, which Claude Code's editor extensions set in the person's own terminal too.
		{"CLAUDE_CODE_CHILD_SESSION", "claude-code"},
		{"CLAUDE_CODE_ENTRYPOINT", "claude-code"},
		{"CODEX_THREAD_ID", "codex"},
		{"CODEX_SANDBOX", "codex"},
		{"OPENCODE", "opencode"},
		{"GEMINI_CLI", "gemini"},
		{"CURSOR_AGENT", "cursor"},
		{"COPILOT_CLI", "copilot"},
		{"COPILOT_AGENT", "vscode"},
		{"AI_AGENT", "agent"},
	}
	for _, mark := range marks {
		if value := os.Getenv(mark.variable); value != "" && value != "0" {
			return mark.client
		}
	}
	return ""
}

// shellConversation gives the id of the conversation that started this shell, for the clients that tell it.
func shellConversation(client string) string {
	switch client {
	case "claude-code":
		return os.Getenv("CLAUDE_CODE_SESSION_ID")
	case "codex":
		return os.Getenv("CODEX_THREAD_ID")
	}
	return ""
}

// caller says who runs this command, and where.
func (e *env) caller() board.Caller {
	client := shellClient()
	// os.Getwd would give $PWD, which on macOS keeps the case that cd was typed in.
	dir, _ := syscall.Getwd() // a folder that has gone is no project
	style := board.Style{
		JSON:  e.isOn("json"),
		Width: width(e.Stdout),
		Color: e.inColor(),
		Names: e.table.callNames(),
		Flags: true,
	}
	return board.Caller{
		Agent:        client != "",
		Name:         cmp.Or(e.flag("as"), os.Getenv("KANBAN_AGENT")),
		Client:       client,
		Shell:        true,
		Conversation: shellConversation(client),
		ShellID:      os.Getppid(),
		Session:      os.Getenv("KANBAN_SESSION"),
		Why:          "KANBAN_SESSION",
		Dir:          dir,
		Style:        style,
	}
}

// call reaches the table of operations: the shared server's if this machine has joined one, or else our own.
func (e *env) call(caller board.Caller, op string, args board.Args) (*board.Reply, error) {
	server, err := joined(e.home)
	if err != nil {
		return nil, err
	}
	if server != nil {
		return e.callServer(server, caller, op, args)
	}
	return e.service.Call(caller, op, args)
}

// ask calls an operation in the session that --session names.
func (e *env) ask(caller board.Caller, op string, args board.Args) (*board.Reply, error) {
	if session := e.flag("session"); session != "" {
		args["session"] = session
	}
	return e.call(caller, op, args)
}

// run calls an operation and shows its result.
func (e *env) run(op string, args board.Args) error {
	reply, err := e.ask(e.caller(), op, args)
	if err != nil {
		return err
	}
	return e.show(reply)
}

// fetch calls an operation for the command's own use, and decodes its result.
func (e *env) fetch(op string, args board.Args, result any) error {
	caller := e.caller()
	caller.Style.JSON = true
	reply, err := e.call(caller, op, args)
	if err != nil {
		return err
	}
	return store.Loose(reply.JSON, result)
}
