package cli

import (
	"context"
	"os"

	"kanban/board/gitsync"
	"kanban/board/slice"
	"kanban/cli/setup"
	"kanban/store"
)

func syncCommands() []command {
	const driverHelp = "instead, make git merge kanban's files in a repository that you commit yourself"
	return []command{
		{
			name:     "sync",
			run:      syncHome,
			sentence: "Merge this machine's boards with a git remote, and push them",
			example:  "sync --remote git@HOST:you/boards.git",
			extra: []option{
				valued("remote", "the repository to sync with, which is remembered"),
				toggle("remove-remote", "instead, stop syncing this machine; its boards stay"),
				toggle("install-driver", driverHelp),
			},
		},
		shareCommand(),
		{name: "__merge", arguments: "BASE OURS THEIRS NAME", run: mergeFile},
	}
}

func syncHome(e *env) error {
	if err := e.refuseIfJoined(); err != nil {
		return err
	}
	if e.isOn("install-driver") {
		return installDriver(e)
	}
	if e.isOn("remove-remote") {
		return removeRemote(e)
	}
	if e.Bulky != nil {
		e.Bulky()
	}
	report, err := gitsync.All(e.home, e.flag("remote"), e.isDirector())
	e.warn(slice.Unique(report.Notices)) // a board that is both synced and shared gives its notice twice
	if err == nil && e.isOn("json") {
		return e.printJSON(store.Compact(report))
	}
	if err == nil && report.Remote != "" {
		e.print(syncLine(report.Result))
	}
	for _, shared := range report.Shared {
		if !e.isOn("json") {
			e.print(sharedLine(shared))
		}
	}
	return err
}

func syncLine(result gitsync.Result) string {
	switch {
	case result.Received && result.Sent:
		return "Merged changes from " + result.Remote + ", and sent this machine's."
	case result.Received:
		return "Merged changes from " + result.Remote + "."
	case result.Sent:
		return "Sent changes to " + result.Remote + "."
	}
	return "Already in step with " + result.Remote + "."
}

func removeRemote(e *env) error {
	if e.flag("remote") != "" {
		return usagef("Give --remote to replace the remote, or --remove-remote to have none.")
	}
	if err := gitsync.RemoveRemote(e.home); err != nil {
		return err
	}
	e.print("This machine no longer syncs. kanban sync --remote URL starts again.")
	if len(e.home.Shares()) > 0 {
		e.print("It still syncs the boards that it shares with a team, until kanban share --stop.")
	}
	return nil
}

func installDriver(e *env) error {
	if e.flag("remote") != "" {
		return usagef("--install-driver is for a repository that you push yourself, so it takes no --remote.")
	}
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	say := func(line string) { e.tell("%s", line) }
	lasting, err := setup.LastingProgram(setup.Options{Home: e.home, Program: executable, Say: say})
	if err != nil {
		return err
	}
	top, err := gitsync.InstallDriver(e.home, lasting)
	if err != nil {
		return err
	}
	e.print("Git now merges kanban's files in " + top + ". Commit .gitattributes, and run this once in each clone.")
	return nil
}

func mergeFile(e *env) error {
	notices, err := gitsync.MergeFile(e.word("base"), e.word("ours"), e.word("theirs"), e.word("name"))
	for _, notice := range notices {
		e.tell("%s: %s", e.word("name"), notice)
	}
	return err
}

// syncInBackground keeps the home in step with its remote while a server runs. The server calls finish
// before it exits.
func (e *env) syncInBackground(ctx context.Context) (finish func()) {
	usesOwnBoards := func() bool { return e.refuseIfJoined() == nil }
	e.service.Changed, finish = gitsync.Background(ctx, e.home, usesOwnBoards)
	return finish
}

// syncNow syncs the home once, first setting its remote if one is given. The dashboard's button calls it.
func (e *env) syncNow(remote string, sendHeld bool) error {
	if err := e.refuseIfJoined(); err != nil {
		return err
	}
	_, err := gitsync.All(e.home, remote, sendHeld)
	return err
}
