package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"kanban/board"
	"kanban/store"
)

func helpCommands() []command {
	return []command{
		{
			name:     "doctor",
			run:      doctor,
			sentence: "Check every board and the clients' settings",
			extra:    []option{toggle("fix", "repair damaged files, keeping a copy of each")},
			example:  "doctor --fix",
		},
		{
			name:      "guide",
			op:        "help",
			arguments: "[OPERATION=op]",
			run:       guide,
			sentence:  "Print the guide for agents, or describe an operation",
			example:   "guide create_many",
		},
		{
			name:      "completion",
			arguments: "SHELL",
			run:       printCompletionScript,
			sentence:  "Print the completion script for bash, zsh or fish",
			example:   "completion bash >> ~/.bashrc",
		},
		{name: "version", run: printVersion, sentence: "Tell which build this is", example: "version"},
		{
			name:      "help",
			arguments: "[COMMAND...]",
			run:       help,
			sentence:  "Describe a command",
			extra: []option{
				toggle("all", "list every command, not only the daily ones"),
				toggle("markdown", "print the whole reference as Markdown"),
				toggle("man", "print the whole reference as a man page"),
			},
			example: "help add",
		},
		{name: "__complete", arguments: "[WORDS...]", run: complete},
	}
}

func guide(e *env) error {
	return e.run("help", board.Args{"op": cmp.Or(e.word("op"), "guide")})
}

func help(e *env) error {
	line, err := readLine(e.table, strings.Fields(e.word("command")))
	switch {
	case err != nil:
		return err
	case e.isOn("all"):
		return e.printHelpFrom(e.table, line.command)
	case e.isOn("markdown"):
		e.print(markdownReference())
		return nil
	case e.isOn("man"):
		return e.printManPage()
	}
	return e.printHelp(line.command)
}

// version is set by the build.
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

func versionLine() string {
	return fmt.Sprintf("kanban %s (%s, %s/%s)", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func printVersion(e *env) error {
	if e.isOn("json") {
		return e.printJSON(store.Compact(map[string]string{"version": buildVersion()}))
	}
	e.print(versionLine())
	return nil
}
