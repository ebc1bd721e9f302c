// Command kanban is long-term memory and a shared task board for coding agents and the person who
// directs them. Start reading at docs/architecture.md.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"kanban/cli"
)

// How far the heap may grow between collections, in percent.
const (
	// Most commands end before collecting garbage would pay, so the first collection waits for 128 MB.
	firstGrowth = 3200
	usualGrowth = 100
	// A server gives some time for less memory.
	serverGrowth = 30
	// Most of a sync's heap is whole files, which take no time to trace.
	bulkyGrowth = 15
)

// Past this size, which only the largest boards and imports reach, garbage is collected as often as it takes.
const softLimit = 2 << 30

func main() {
	debug.SetMemoryLimit(softLimit)
	debug.SetGCPercent(firstGrowth)
	// The cleanup of a value that nobody holds runs after the first collection.
	setGrowth := func(percent int) { debug.SetGCPercent(percent) }
	afterFirst := runtime.AddCleanup(new([32]byte), setGrowth, usualGrowth)
	process := cli.Process{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	process.Lasting = func() {
		afterFirst.Stop()
		setGrowth(serverGrowth)
	}
	process.Bulky = func() {
		afterFirst.Stop()
		runtime.AddCleanup(new([32]byte), setGrowth, bulkyGrowth)
	}
	os.Exit(cli.Run(os.Args[1:], process))
}
