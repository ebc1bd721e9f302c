package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"kanban/dashboard"
	"kanban/mcp"
	"kanban/store"
	"kanban/store/project"
)

func serverCommands() []command {
	return []command{
		dashboardCommand(),
		{
			name:     "mcp",
			run:      serveMCP,
			sentence: "Serve the tools to an agent over stdio",
			extra:    []option{valued("project", "the project's folder, for a client that starts servers elsewhere")},
			example:  "mcp",
		},
		{
			name:     "key",
			run:      printKey,
			sentence: "Print the key that agents need for the HTTP API",
			extra:    []option{toggle("director", "print the director's key instead")},
			example:  "key --director",
		},
		{
			name:      "join",
			arguments: "URL",
			run:       join,
			sentence:  "Use the boards of a shared server on this machine",
			example:   "join https://board.example:3456",
		},
		{name: "leave", run: leave, sentence: "Go back to this machine's own boards", example: "leave"},
	}
}

func serveMCP(e *env) error {
	ctx, stop := e.serving()
	defer stop()
	caller := e.caller()
	caller.Shell = false
	if session := e.flag("session"); session != "" {
		caller.Session = session
		caller.Why = "the server's --session"
	}
	if err := e.checkClientsHome(); err != nil {
		return err
	}
	seat := project.NewSeat(e.home, caller.Dir,
		project.Setting{Called: "--project", Path: e.flag("project")},
		project.Setting{Called: "CLAUDE_PROJECT_DIR", Path: os.Getenv("CLAUDE_PROJECT_DIR")},
	)
	if problem := seat.Problem(); problem != "" && seat.Settled() {
		e.tell("kanban: %s", problem)
	}
	finishSync := e.syncInBackground(ctx)
	defer finishSync()
	server := mcp.Stdio{Call: e.call, Caller: caller, Seat: seat, Version: buildVersion()}
	err := server.Serve(ctx, e.Stdin, e.Stdout)
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// checkClientsHome refuses a relative home in a process that a client starts, in a folder of its own choosing.
func (e *env) checkClientsHome() error {
	path, _ := store.HomePath(e.flag("home"))
	if _, err := os.Stat(path); err != nil && !filepath.IsAbs(path) {
		const message = "The home %s is relative, and would be made wherever the client starts kanban. " +
			"Give a whole path."
		return store.Errorf(store.Invalid, message, path)
	}
	return nil
}

func printKey(e *env) error {
	if err := e.refuseIfJoined(); err != nil {
		return err
	}
	keys, err := dashboard.LoadKeys(e.home)
	if err != nil {
		return err
	}
	if e.isOn("director") {
		e.print(keys.Director)
	} else {
		e.print(keys.Agent)
	}
	return nil
}

// serving readies the process to run for long, and gives a context that ends on an interrupt.
func (e *env) serving() (context.Context, context.CancelFunc) {
	e.home.Fleeting = false
	if e.Lasting != nil {
		e.Lasting()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second interrupt then ends the process at once.
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
