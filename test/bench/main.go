// Command bench measures kanban beside the floors and each installed peer, and prints Markdown tables that end
// with the targets. It needs Linux, git, Go and Taskwarrior. Start at sections.
package main

import (
	"debug/buildinfo"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"kanban/test/harness"
)

const megabyte = 1 << 20

// bench is one run: its settings, and what it has measured.
type bench struct {
	kanban, floor, boards, scratch string
	sizes                          []int
	rounds                         int
	patience                       time.Duration
	only                           []string

	figures  map[cell]float64
	failures []string
	cleanups []func()
}

func (b *bench) sections() []section {
	return []section{
		{"everyday", b.everyday},
		{"cold", b.cold},
		{"operations", b.operations},
		{"shapes", b.shapes},
		{"exchange", b.exchange},
		{"two-sided", b.twoSided},
		{"writers", b.writers},
		{"memory", b.memory},
		{"endurance", b.endurance},
	}
}

type section struct {
	name string
	run  func()
}

func main() {
	b := &bench{figures: map[cell]float64{}}
	const all = "everyday,cold,peer-commands,operations,shapes,exchange,two-sided,writers,memory,endurance"
	flag.StringVar(&b.kanban, "kanban", "", "the binary to measure")
	flag.StringVar(&b.boards, "boards", "", "a folder of real boards, each NAME/tasks.json")
	flag.IntVar(&b.rounds, "rounds", 21, "the most runs of one measurement")
	flag.DurationVar(&b.patience, "patience", 4*time.Second, "how long to repeat one table's runs, once each has three")
	only := flag.String("only", all, "the sections to run; targets stands for everyday,cold,two-sided,writers,memory")
	sizes := flag.String("sizes", "100,3000,30000", "the numbers of tasks")
	flag.Parse()
	b.only = strings.Split(strings.ReplaceAll(*only, "targets", "everyday,cold,two-sided,writers,memory"), ",")
	for _, name := range b.only {
		if !slices.Contains(strings.Split(all, ","), name) {
			fmt.Fprintf(os.Stderr, "There is no section %q. Choose from %s.\n", name, all)
			os.Exit(2)
		}
	}
	b.try("preparing", func() { b.prepare(*sizes) })
	if b.failures == nil {
		b.measure()
	}
	_ = os.RemoveAll(b.scratch)
	if b.failures != nil {
		fmt.Fprintf(os.Stderr, "\nThese failed:\n- %s\n", strings.Join(b.failures, "\n- "))
		os.Exit(1)
	}
}

func (b *bench) measure() {
	fmt.Printf("# Benchmark\n\n%s/%s, %d cores. ", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Println("Times are medians of interleaved runs, in milliseconds.")
	for _, s := range b.sections() {
		if slices.Contains(b.only, s.name) {
			start := time.Now()
			s.run()
			fmt.Fprintf(os.Stderr, "%s took %.0f s\n", s.name, time.Since(start).Seconds())
		}
	}
	b.targets()
}

// failure is what check panics with. It ends one table, whose figures are then missing, and fails the run.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// try makes one table, and then stops the servers and deletes the homes that it used.
func (b *bench) try(title string, measure func()) {
	defer func() {
		for _, cleanup := range slices.Backward(b.cleanups) {
			cleanup()
		}
		b.cleanups = nil
		if cause := recover(); cause != nil {
			f, ok := cause.(failure)
			if !ok {
				panic(cause)
			}
			b.failures = append(b.failures, fmt.Sprintf("%s: %.600v", title, f.error))
		}
	}()
	measure()
}

func (b *bench) prepare(sizes string) {
	for size := range strings.SplitSeq(sizes, ",") {
		b.sizes = append(b.sizes, must(strconv.Atoi(size)))
	}
	check(covered())
	if _, err := exec.LookPath("task"); err != nil {
		check(fmt.Errorf("install Taskwarrior, which is the yardstick: %w", err))
	}
	b.kanban = must(filepath.Abs(must(exec.LookPath(b.kanban))))
	b.scratch = must(os.MkdirTemp("", "kanban-bench-"))
	b.figures[cell{"binary", "size", "MB"}] = float64(must(os.Stat(b.kanban)).Size()) / megabyte
	b.buildFloor()
}

// buildFloor compiles ./floor with kanban's own imports and build settings, so that it cannot fall behind.
func (b *bench) buildFloor() {
	b.floor = filepath.Join(b.scratch, "floor")
	var settings []string
	env := os.Environ()
	for _, s := range must(buildinfo.ReadFile(b.kanban)).Settings {
		switch s.Key {
		case "-tags", "-trimpath":
			settings = append(settings, s.Key+"="+s.Value)
		case "CGO_ENABLED":
			env = append(env, s.Key+"="+s.Value)
		}
	}
	goTool := func(verb string, args ...string) string {
		cmd := exec.Command("go", slices.Concat([]string{verb}, settings, args)...)
		cmd.Env = env
		return must(harness.Output(cmd))
	}
	source := "package main\n"
	const ourImports = `{{if .Module}}{{if eq .Module.Path "kanban"}}{{join .Imports " "}}{{end}}{{end}}`
	for path := range strings.FieldsSeq(goTool("list", "-deps", "-f", ourImports, "kanban")) {
		if !strings.HasPrefix(path, "kanban/") {
			source += fmt.Sprintf("import _ %q\n", path)
		}
	}
	folder := strings.TrimSpace(goTool("list", "-f", "{{.Dir}}", "kanban/test/bench/floor"))
	write(b.floor+".go", source)
	replaced := map[string]string{filepath.Join(folder, "libraries.go"): b.floor + ".go"}
	write(b.floor+".json", must(json.Marshal(map[string]any{"Replace": replaced})))
	goTool("build", "-overlay", b.floor+".json", "-ldflags", "-s -w", "-o", b.floor, "kanban/test/bench/floor")
}

func write[Text string | []byte](path string, text Text) {
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, []byte(text), 0o600))
}
