// Command kanban is long-term memory and a shared task board for coding agents and the person who
// directs them. Start reading at docs/architecture.md.
package main

import (
	"os"

	"kanban/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
