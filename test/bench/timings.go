package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kanban/store"
	"kanban/test/harness"
)

// The columns of the floors.
const (
	linked  = "Libraries and I/O"
	rewrite = "Bare rewrite"
)

var frontNames = []string{"CLI", "MCP", "HTTP"}

func titled(section string, size int) string { return fmt.Sprintf("%s, %d tasks", section, size) }

// eachSize makes a section's table for each generated board.
func (b *bench) eachSize(section string, probes func(workload) []probe) {
	for _, size := range b.sizes {
		title := titled(section, size)
		b.try(title, func() { b.race(title, probes(generate(size, english))) })
	}
}

// fronts gives the steps through the CLI, MCP and HTTP, each in a home that furnish may add to.
// Floors go before each, since many ratios rest on those few figures, and so that each finds the disk as awake.
func (b *bench) fronts(w workload, steps []step, furnish func(*rig), before ...probe) (probes []probe) {
	for _, front := range frontNames {
		r := b.rig(front, w)
		if furnish != nil {
			furnish(r)
		}
		probes = slices.Concat(probes, before, r.probes(steps))
	}
	return probes
}

func (b *bench) bareRewrite(w workload) probe {
	path := filepath.Join(b.project("").Home, "tasks.json")
	data := w.file()
	return warmed(probe{row: "create", column: rewrite, run: func() { check(harness.Rewrite(path, data)) }})
}

// warmed shows a floor at its best. The first run after a pause or a large write is slower, and would flatter every ratio.
func warmed(p probe) probe {
	p.before = func() {
		p.run()
		p.run()
	}
	return p
}

func (b *bench) everyday() {
	// Nearly every target rests on these tables, so they get more rounds.
	const timesAsPatient = 5
	b.patience *= timesAsPatient
	defer func() { b.patience /= timesAsPatient }()
	b.eachSize("Everyday", func(w workload) []probe {
		ours := b.rig("CLI", w)
		floor := b.project(b.floor)
		write(filepath.Join(floor.Dir, "tasks.json"), w.file())
		floors := []probe{
			warmed(command("version", linked, floor, "done", "start")),
			warmed(command("version", "CLI", ours.Sandbox, "kanban", "version")),
			b.bareRewrite(w),
			warmed(command("create", linked, floor, "done", "write", "tasks.json")),
			command("show", linked, floor, "done", "read", "tasks.json"),
		}
		probes := b.fronts(w, everydaySteps(), nil, floors...)
		probes = append(probes,
			start("MCP", ours.Sandbox, "mcp"),
			start(linked, floor, "greet"),
		)
		probes = append(probes, hookProbes(ours)...)
		for _, p := range peers() {
			probes = append(probes, p.probes(b, w)...)
		}
		return probes
	})
}

func (b *bench) operations() {
	b.eachSize("The other operations", func(w workload) []probe { return b.fronts(w, otherSteps(), nil) })
	b.eachSize("Redacting", func(w workload) []probe { return b.fronts(w, redactSteps(), nil) })
}

// shape is a board unlike the generated ones. reshape changes its tasks, and furnish its home.
type shape struct {
	title   string
	reshape func(w *workload)
	furnish func(r *rig)
	// real boards get every operation, and the others those that their shape could slow.
	real bool
}

func (b *bench) shapes() {
	shapes := []shape{
		{title: "One task with 2000 notes, among 3000", reshape: pileUpNotes},
		{title: "1000 facts, and 3000 tasks", reshape: func(*workload) {}, furnish: addFacts},
		{title: "A chain of 3000 dependencies", reshape: chain},
		{title: "3000 tasks in Japanese", reshape: func(w *workload) { *w = generate(usual, japanese) }},
		{
			title:   "200 boards of 100 tasks",
			reshape: func(w *workload) { w.tasks = w.tasks[:small] },
			furnish: addSessions,
		},
		{title: "A million lines of activity, 3000 tasks", reshape: func(*workload) {}, furnish: lengthenHistory},
	}
	for _, s := range append(shapes, b.realBoards()...) {
		b.try(s.title, func() {
			w := generate(usual, english)
			s.reshape(&w)
			steps := slices.Concat(everydaySteps(), spanningSteps())
			hooked := b.rig("CLI", w)
			if s.furnish != nil {
				s.furnish(hooked)
				must(hooked.Run("note", w.subject().ID, "A write takes in what was put there by hand."))
			}
			b.race(s.title, append(b.fronts(w, steps, s.furnish, b.bareRewrite(w)), hookProbes(hooked)...))
		})
		if !s.real {
			continue
		}
		title := s.title + ", the other operations"
		b.try(title, func() {
			w := generate(usual, english)
			s.reshape(&w)
			b.race(title, b.fronts(w, otherSteps(), nil))
		})
	}
}

func pileUpNotes(w *workload) {
	const notes = 2000
	subject := w.subject()
	for _, t := range w.tasks[:notes] {
		subject.Notes = append(subject.Notes, agentsNote(t.CreatedAt, t.Description))
	}
}

func chain(w *workload) {
	for i, t := range w.tasks {
		t.Status = store.Todo
		t.DependsOn = nil
		if i+1 < len(w.tasks) {
			t.DependsOn = store.Words{w.tasks[i+1].ID}
		}
	}
}

func addFacts(r *rig) {
	const facts = 1000
	b := must(store.Decode(must(os.ReadFile(r.TasksFile(session)))))
	for i, t := range b.Tasks[:facts] {
		b.Facts = append(b.Facts, store.Fact{
			ID:    fmt.Sprint("f-", i),
			Text:  t.Title + ". " + t.Description[:min(len(t.Description), 100)],
			Paths: store.Words{fmt.Sprintf("src/part%d.go", i)},
			At:    t.CreatedAt,
		})
	}
	write(r.TasksFile(session), store.Encode(b))
}

func addSessions(r *rig) {
	const others = 199
	file := generate(small, english).file()
	for i := range others {
		write(r.TasksFile(fmt.Sprint("project-", i)), file)
	}
}

// lengthenHistory writes lines about another task, so that a search for the subject's history finds nothing early.
func lengthenHistory(r *rig) {
	const thousand = 1000
	path := filepath.Join(filepath.Dir(r.TasksFile(session)), "activity.jsonl")
	first, _, _ := strings.Cut(string(must(os.ReadFile(path))), "\n")
	line := strings.ReplaceAll(first, r.variables["old"], "tf-zzz999") + "\n"
	log := must(os.Create(path))
	for range thousand {
		must(log.WriteString(strings.Repeat(line, thousand)))
	}
	check(log.Close())
}

func (b *bench) realBoards() []shape {
	files, _ := filepath.Glob(filepath.Join(b.boards, "*", "tasks.json"))
	if b.boards != "" && files == nil {
		b.failures = append(b.failures, "there is no NAME/tasks.json in "+b.boards)
	}
	var shapes []shape
	for _, file := range files {
		load := func(w *workload) {
			var loaded store.Board
			must(store.ReadJSON(must(os.ReadFile(file)), &loaded))
			w.tasks = loaded.Tasks
			w.word = "config"
			w.sentence = "the command fails when the config file is missing"
		}
		title := "The real board " + filepath.Base(filepath.Dir(file))
		shapes = append(shapes, shape{title: title, reshape: load, real: true})
	}
	return shapes
}

// exchange times whole boards going out and coming in, and two homes that sync through a repository on this disk.
func (b *bench) exchange() {
	b.eachSize("Import and export", b.importProbes)
	b.eachSize("Sync", b.syncProbes)
	b.eachSize("Sharing", b.shareProbes)
}

func (b *bench) importProbes(w workload) []probe {
	from := b.rig("CLI", w)
	to := b.project(b.kanban)
	var probes []probe
	for _, format := range []string{"md", "json", "csv"} {
		probes = append(probes, command("export", format, from.Sandbox, w.word, "export", "-f", format))
		if format == "md" {
			continue
		}
		file := filepath.Join(to.Dir, "board."+format)
		write(file, must(from.Run("export", "-f", format)))
		fresh := command("import into an empty home", format, to, "", "import", file)
		fresh.before = func() { check(os.RemoveAll(filepath.Join(to.Home, ".kanban"))) }
		again := command("import again", format, to, "", "import", file)
		arrived := command("", "", to, w.word, "recall", w.word)
		probes = append(probes, fresh, again, arrived)
	}
	return probes
}
