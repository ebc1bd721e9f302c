package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"kanban/mcp"
)

func dashboardCommand() command {
	return command{name: "dashboard", run: printHelp, example: "add \"Fix auth\""}
}

func serverCommands() []command {
	return []command{
		{heading: "Servers and clients", name: "mcp", run: serveMCP, sentence: "Serve the tools to an agent over stdio",
			extra: []option{text("project", "the project's folder, for a client that starts servers elsewhere")}, example: "mcp"},
	}
}

func serveMCP(e *env) error {
	ctx, stop := e.serving()
	defer stop()
	caller := e.caller()
	caller.Shell = false
	if session := e.flag("session"); session != "" {
		caller.Session, caller.Why = session, "the server's --session"
	}
	// A client that has no folder open may leave its variable unexpanded.
	for _, dir := range []string{os.Getenv("CLAUDE_PROJECT_DIR"), e.flag("project")} {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			caller.Dir, _ = filepath.Abs(dir)
		}
	}
	defer e.syncInBackground(ctx)()
	if err := mcp.Serve(ctx, e.call, caller, buildVersion(), e.stdin, e.stdout); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}
