package cli

import (
	"slices"
	"strings"
)

const program = "kanban"

// root is the table of commands. The rows of each group stand in a file of their own, above the code that they run.
func root() command {
	top := dashboardCommand()
	top.name = program
	top.path = program
	top.sentence = "Long-term memory and a shared task board for coding agents. With no command it opens the dashboard"
	top.example = `remember "The tests need TMPDIR on a local disk"`
	top.sub = slices.Concat(
		group("Tasks", taskCommands()),
		group("Memory", memoryCommands()),
		group("Several agents", agentCommands()),
		group("Plans and rules", planCommands()),
		group("Boards", sessionCommands()),
		group("Several machines", syncCommands()),
		group("Moving in and out", exchangeCommands()),
		group("Servers and clients", slices.Concat(serverCommands(), clientCommands(), serviceCommands())),
		group("Help", helpCommands()),
	)
	return top
}

// daily is the top of the table with only the commands that a first day needs.
func daily(top command) command {
	names := strings.Fields("add list show note move done recall remember digest next inbox setup")
	var shown []command
	for _, name := range names {
		c, _ := top.subcommand(name)
		shown = append(shown, c)
	}
	top.sub = group("Daily commands (kanban help --all lists the rest)", shown)
	return top
}

// group puts commands under one heading of the help.
func group(category string, commands []command) []command {
	for i := range commands {
		commands[i].category = category
	}
	return commands
}
