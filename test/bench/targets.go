package main

import (
	"fmt"
	"math"
	"slices"
)

// figure gives what was measured, or NaN, which spreads to every ratio made from it.
func (b *bench) figure(table, row, column string) float64 {
	if x, ok := b.figures[cell{table, row, column}]; ok {
		return x
	}
	return math.NaN()
}

// everydayTime gives a time from the table of everyday calls on a board of some size.
func (b *bench) everydayTime(size int, row, column string) float64 {
	return b.figure(titled("Everyday", size), row, column)
}

// The steps that the targets speak of.
var (
	writes = []string{"create", "note", "move", "next"}
	reads  = []string{"show", "list", "recall", sentence}
)

func (b *bench) targets() {
	fmt.Print("\n## Targets\n\n| At 3000 tasks unless stated | Measured | Target | |\n|---|--:|--:|---|\n")
	b.commandTargets()
	b.serverTargets()
	b.startTargets()
	b.coldTargets()
	b.writerTargets()
	b.syncTargets()
	b.sizeTargets()
	b.growthTargets()
}

func atMost(limit float64, what string, measured float64) {
	printTarget(what, measured, fmt.Sprint("≤ ", limit), measured <= limit)
}

func atLeast(limit float64, what string, measured float64) {
	printTarget(what, measured, fmt.Sprint("≥ ", limit), measured >= limit)
}

func printTarget(what string, measured float64, target string, met bool) {
	switch {
	case math.IsNaN(measured):
		fmt.Printf("| %s |  | %s | not measured |\n", what, target)
	case met:
		fmt.Printf("| %s | %s | %s | met |\n", what, number(measured), target)
	default:
		fmt.Printf("| %s | %s | %s | **missed** |\n", what, number(measured), target)
	}
}

func (b *bench) commandTargets() {
	ours := func(row string) float64 { return b.everydayTime(usual, row, "CLI") }
	theirs := func(row string) float64 { return b.everydayTime(usual, row, "Taskwarrior") }
	for _, row := range reads {
		if row == "list" {
			atLeast(2, "CLI list: times as fast as Taskwarrior's list", theirs("list")/ours(row))
		} else {
			atLeast(2, "CLI "+row+": times as fast as Taskwarrior's search", theirs("recall")/ours(row))
		}
	}
	for _, row := range writes {
		atMost(1.4, "CLI "+row+" ÷ Taskwarrior's add", ours(row)/theirs("create"))
	}
}

func (b *bench) serverTargets() {
	bare := b.everydayTime(usual, "create", rewrite)
	rewrites := func(limit float64, front, row string) {
		atMost(limit, front+" "+row+" ÷ bare rewrite", b.everydayTime(usual, row, front)/bare)
	}
	for _, front := range []string{"MCP", "HTTP"} {
		for _, row := range writes {
			rewrites(2, front, row)
		}
		rewrites(3, front, afterOther)
	}
	for _, row := range []string{"show", "list"} {
		rewrites(0.5, "MCP", row)
	}
	for _, row := range []string{"recall", sentence, afterWrite} {
		rewrites(1, "MCP", row)
	}
	for _, row := range []string{"show", "list", "recall"} {
		lead := b.fastestPeer(row) / b.everydayTime(usual, row, "MCP")
		atLeast(20, "MCP "+row+": times as fast as the fastest MCP peer", lead)
	}
}

func (b *bench) fastestPeer(row string) float64 {
	fastest := math.NaN()
	for _, p := range peers() {
		theirs := b.everydayTime(usual, row, p.name+" MCP")
		if theirs < fastest || math.IsNaN(fastest) {
			fastest = theirs
		}
	}
	return fastest
}

// startTargets compare whole commands with the start of the program, and that with the start of its libraries.
func (b *bench) startTargets() {
	targets := []struct {
		rows             []string
		atUsual, atLarge float64
	}{
		{rows: []string{"show", showAfterWrite}, atUsual: 1.3, atLarge: 1.5},
		{rows: []string{"recall", afterWrite, sentence, "hook, prompt with a subject"}, atUsual: 1.7, atLarge: 3},
		{rows: []string{"hook"}, atUsual: 1.5, atLarge: 2},
		{rows: []string{"hook, file read", "hook, end of turn"}, atUsual: 1.3, atLarge: 1.5},
		{rows: []string{"list"}, atUsual: 1.6, atLarge: 6},
		{rows: []string{"create", "note", "move", "remember"}, atUsual: 2, atLarge: 6},
	}
	overStart := func(size int, row string) float64 {
		return b.everydayTime(size, row, "CLI") / b.everydayTime(size, "version", "CLI")
	}
	for _, t := range targets {
		for _, row := range t.rows {
			atMost(t.atUsual, "CLI "+row+" ÷ version", overStart(usual, row))
			atMost(t.atLarge, "30000 tasks: CLI "+row+" ÷ version", overStart(large, row))
		}
	}
	libraries := b.everydayTime(usual, "version", linked)
	atMost(1.15, "CLI version ÷ libraries", b.everydayTime(usual, "version", "CLI")/libraries)
}

func (b *bench) writerTargets() {
	for _, rows := range []struct{ many, few string }{{manyCommands, oneCommand}, {manyServers, twoServers}} {
		kept := b.figure(writersTitle, rows.many, rate) / b.figure(writersTitle, rows.few, rate)
		atLeast(0.7, rate+": "+rows.many+" ÷ "+rows.few, kept)
		share := b.figure(writersTitle, rows.many, leastShare)
		atLeast(0.5, rows.many+": the least served writer ÷ an even share", share)
	}
}

func (b *bench) serverMemory(size int) float64 {
	return b.figure(memoryTitle, titled("MCP server", size), "Of which private")
}

func (b *bench) sizeTargets() {
	atMost(25, "MCP server's private memory, MB", b.serverMemory(usual))
	atMost(28, "Binary, MB", b.figure("binary", "size", "MB"))
}

func (b *bench) growthTargets() {
	const aboutLinear = 11
	for _, front := range frontNames {
		worst := math.NaN()
		which := ""
		for _, row := range slices.Concat(writes, reads) {
			growth := b.everydayTime(large, row, front) / b.everydayTime(usual, row, front)
			if growth > worst || math.IsNaN(worst) && growth > 0 {
				worst = growth
				which = " (" + row + ")"
			}
		}
		atMost(aboutLinear, "30000 ÷ 3000 tasks: the worst "+front+" time"+which, worst)
	}
	atMost(aboutLinear, "30000 ÷ 3000 tasks: MCP server's private memory", b.serverMemory(large)/b.serverMemory(usual))
}
