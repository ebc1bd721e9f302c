package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"kanban/test/harness"
)

// The rows and columns of the table of two-sided syncs.
const (
	twoSidedTitle = "A two-sided sync"

	bySync  = "kanban sync"
	byGit   = "git commit, pull and push"
	theFile = "tasks.json"

	meanTime   = "Mean time"
	peakMemory = "Peak MB, with every git"
)

// twoSidedRounds are enough for sync to pack its repository, which a median would leave out.
const twoSidedRounds = 6

// twoHomes gives two homes that sync a board through a repository on this disk.
func (b *bench) twoHomes(w workload) (here *rig, there harness.Sandbox) {
	here = b.rig("CLI", w)
	there = b.project(b.kanban)
	remote := filepath.Join(there.Home, "remote.git")
	must(there.Git("init", "-q", "--bare", remote))
	must(here.Run("sync", "--remote", remote))
	must(there.Run("sync", "--remote", remote))
	return here, there
}

func noteOnBoth(w workload, here *rig, there harness.Sandbox) {
	for _, home := range []harness.Sandbox{there, here.Sandbox} {
		here.newRound()
		must(home.Run("note", session+"/"+w.subject().ID, here.variables["title"]))
	}
}

func (b *bench) syncProbes(w workload) []probe {
	here, there := b.twoHomes(w)
	send := command("send one note", "CLI", there, "", "sync")
	send.before = func() { noteOnBoth(w, here, there) }
	merge := command("merge a note from each side", "CLI", here.Sandbox, "", "sync")
	subject := session + "/" + w.subject().ID
	arrived := probe{run: func() { expect(here.variables["title"], must(there.Run("show", subject)), nil) }}
	receive := command("receive one note", "CLI", there, "", "sync")
	idle := command("nothing to do", "CLI", there, "", "sync")
	return []probe{send, merge, receive, arrived, idle}
}

// twoSided compares a sync that has a change from each side to merge with git alone doing the same for the same file.
// The remote's own work counts for both, since it is done on this machine.
func (b *bench) twoSided() {
	for _, size := range b.sizes {
		t := b.table(titled(twoSidedTitle, size))
		b.try(t.title, func() {
			w := generate(size, english)
			probes := []probe{b.mergeBySync(w), b.mergeByGit(w)}
			spent := map[string]time.Duration{}
			peaks := map[string]float64{}
			for range twoSidedRounds {
				for _, p := range probes {
					run := p.run
					p.run = func() { peaks[p.row] = max(peaks[p.row], peakOfChildren(run)) }
					spent[p.row] += p.time()
				}
			}
			for _, p := range probes {
				t.set(p.row, meanTime, milliseconds(spent[p.row]/twoSidedRounds))
				t.set(p.row, peakMemory, peaks[p.row])
			}
			t.set(theFile, peakMemory, float64(len(w.file()))/megabyte)
			t.print()
		})
	}
}

func (b *bench) mergeBySync(w workload) probe {
	here, there := b.twoHomes(w)
	return probe{
		row: bySync,
		before: func() {
			noteOnBoth(w, here, there)
			must(there.Run("sync"))
		},
		run: func() { expect("Merged", must(here.Run("sync")), nil) },
		after: func() {
			must(there.Run("sync"))
			expect(here.variables["title"], must(there.Run("show", session+"/"+w.subject().ID)), nil)
		},
	}
}

// mergeByGit changes the first task in one clone and the last in the other, since git cannot merge two notes on one.
func (b *bench) mergeByGit(w workload) probe {
	here := b.project("")
	write(filepath.Join(here.Dir, theFile), w.file())
	remote := filepath.Join(here.Home, "remote.git")
	there := here
	there.Dir = filepath.Join(here.Home, "clone")
	must(here.Git("add", theFile))
	must(here.Git("commit", "-qm", "Add the board"))
	must(here.Git("init", "-q", "--bare", remote))
	must(here.Git("push", "-qu", remote, "HEAD"))
	must(here.Git("clone", "-q", remote, there.Dir))
	retitle := func(clone harness.Sandbox, find func(text, part []byte) int) {
		const opener = `"title": "`
		path := filepath.Join(clone.Dir, theFile)
		text := must(os.ReadFile(path))
		at := find(text, []byte(opener)) + len(opener)
		write(path, fmt.Sprintf("%sNew %s", text[:at], text[at:]))
	}
	exchange := func(clone harness.Sandbox) {
		must(clone.Git("commit", "-qam", "Change a task"))
		must(clone.Git("pull", "-q", "--no-rebase", "--no-edit"))
		must(clone.Git("push", "-q"))
	}
	return probe{
		row: byGit,
		before: func() {
			retitle(here, bytes.Index)
			retitle(there, bytes.LastIndex)
			exchange(there)
		},
		run:   func() { exchange(here) },
		after: func() { must(there.Git("pull", "-q", "--ff-only")) },
	}
}

// peakOfChildren gives the most megabytes that all the processes which run starts were seen to hold at one time.
func peakOfChildren(run func()) (peak float64) {
	ticker := time.NewTicker(5 * time.Millisecond)
	defer ticker.Stop()
	done := make(chan struct{})
	result := make(chan float64, 1)
	go func() {
		most := 0.0
		for {
			select {
			case <-ticker.C:
				most = max(most, memoryBelow(os.Getpid()))
			case <-done:
				result <- most
				return
			}
		}
	}()
	defer func() {
		close(done)
		peak = <-result
	}()
	run()
	return peak
}

// memoryBelow adds up the RSS of a process's descendants. Any of them may end meanwhile, and then counts for nothing.
func memoryBelow(pid int) float64 {
	commandLine := func(pid int) string {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		return string(line)
	}
	sum := 0.0
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(word)
			// Until it starts its own program, a child shows its parent's memory.
			if commandLine(child) != commandLine(pid) {
				own, _ := harness.Memory(child, "VmRSS")
				sum += own + memoryBelow(child)
			}
		}
	}
	return sum
}

// syncTargets are a third of what the first release took: 1.2 times as long as git alone, and 24 times the file.
func (b *bench) syncTargets() {
	figure := func(row, column string) float64 { return b.figure(titled(twoSidedTitle, large), row, column) }
	const subject = "30000 tasks: a two-sided sync"
	atMost(0.4, subject+" ÷ "+byGit, figure(bySync, meanTime)/figure(byGit, meanTime))
	atMost(8, subject+"'s peak memory ÷ the size of tasks.json", figure(bySync, peakMemory)/figure(theFile, peakMemory))
}
