package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
)

// The states in which a command may find the cache.
const (
	noCache    = "The cache was deleted"
	handEdited = "After a hand edit"
	// uncacheable is the yardstick: the command decodes the whole file, and saves nothing.
	uncacheable = "No cache can be written"
)

const coldTitle = "The first command"

var coldRows = []string{"show", "list", "recall", "hook", "note"}

// cold times the commands that must first bring the cache up to date.
func (b *bench) cold() {
	b.eachSize(coldTitle, func(w workload) (probes []probe) {
		for _, state := range []string{noCache, handEdited, uncacheable} {
			r := b.rig("CLI", w)
			spoil := r.spoiler(state)
			steps := slices.DeleteFunc(everydaySteps(), func(s step) bool { return !slices.Contains(coldRows, s.name) })
			for _, p := range append(r.probes(steps), command("hook", "", r.Sandbox, "tf-", "hook", "claude")) {
				prepare := p.before
				p.column = state
				p.before = func() {
					spoil()
					if prepare != nil {
						prepare()
					}
				}
				probes = append(probes, p)
			}
		}
		return probes
	})
}

// spoiler gives what puts the rig's cache in a state.
func (r *rig) spoiler(state string) func() {
	cache := filepath.Join(r.Home, ".kanban", ".local", "cache", "boards")
	switch state {
	case handEdited:
		return func() {
			file := r.TasksFile(session)
			write(file, bytes.Replace(must(os.ReadFile(file)), []byte(`"title": "`), []byte(`"title": "x`), 1))
		}
	case uncacheable:
		check(os.RemoveAll(cache))
		write(cache, "A file stands where the folder would.")
		return func() {}
	}
	return func() { check(os.RemoveAll(cache)) }
}

func (b *bench) coldTargets() {
	for _, size := range []int{usual, large} {
		table := titled(coldTitle, size)
		worst := 0.0
		for _, row := range coldRows {
			slower := max(b.figure(table, row, noCache), b.figure(table, row, handEdited))
			worst = max(worst, slower/b.figure(table, row, uncacheable))
		}
		atMost(3, table+": the worst ÷ the same with no cache at all", worst)
	}
}
