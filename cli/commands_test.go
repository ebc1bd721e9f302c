package cli

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kanban/board"
	"kanban/board/field"
	"kanban/board/text"
)

func TestEveryOperationHasACommand(t *testing.T) {
	names := root().callNames()
	for _, op := range board.Operations() {
		if names[op.Name] == "" {
			t.Errorf("no command reaches %s", op.Name)
		}
	}
}

// output runs a command line in this process, with an empty home.
func output(t *testing.T, args ...string) string {
	t.Helper()
	t.Setenv("KANBAN_HOME", t.TempDir())
	var stdout, stderr strings.Builder
	if code := Run(args, Process{Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr}); code != exitOK {
		t.Fatalf("%q: exit code %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

func TestEveryCommandIsInTheHelpAndTheManPage(t *testing.T) {
	manPage := output(t, "help", "--man")
	root().walk(func(c command) {
		help := output(t, append(strings.Fields(c.path)[1:], "--help")...)
		if c.path == program {
			help = output(t, "help", "--all")
		}
		wanted := []string{c.about(), c.synopsis(), c.example}
		for _, o := range c.options() {
			wanted = append(wanted, o.label(), o.help)
		}
		for _, sub := range c.shownSubcommands() {
			wanted = append(wanted, sub.category, sub.about())
		}
		for _, want := range wanted {
			if !strings.Contains(help, want) {
				t.Errorf("the help of %s lacks %q:\n%s", c.path, want, help)
			}
		}
		if !strings.Contains(manPage, c.synopsis()) {
			t.Errorf("the man page lacks %s", c.synopsis())
		}
	})
}

func TestTheFirstHelpHasOnlyTheDailyCommands(t *testing.T) {
	help := output(t, "--help")
	if !strings.Contains(help, "  remember ") || !strings.Contains(help, "help --all") ||
		strings.Contains(help, "recheck") {
		t.Error(help)
	}
	if !strings.Contains(help, "Flags of the dashboard:") || !strings.Contains(help, "Example:\n  kanban remember") {
		t.Error(help)
	}
}

func TestEveryFieldThatCanBeSetHasAFlag(t *testing.T) {
	for _, command := range []string{"add", "update"} {
		help := output(t, command, "--help")
		completions := output(t, "__complete", "--", command, "--")
		for _, f := range field.All() {
			flag := "--" + text.Dashed(cmp.Or(f.Item, f.Name))
			offered := strings.Contains(help, flag+" ") && strings.Contains(completions, flag+"\t"+f.Help)
			if f.Help != "" && !offered {
				t.Errorf("%s does not offer %s", command, flag)
			}
		}
	}
}

func TestAFlagsValueIsNeverAFlag(t *testing.T) {
	var commands []command
	root().walk(func(c command) { commands = append(commands, c) })
	flagLike := rapid.SampledFrom(
		[]string{"-h", "--help", "-v", "--version", "--json", "--", "-d", "--as=x", "list", ""},
	)
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(commands).Draw(t, "command")
		options := slices.DeleteFunc(c.options(), func(o option) bool { return o.boolean })
		o := rapid.SampledFrom(options).Draw(t, "flag")
		name := rapid.SampledFrom(o.names).Draw(t, "name")
		value := rapid.OneOf(flagLike, rapid.String()).Draw(t, "value")

		line, err := readLine(root(), append(strings.Fields(c.path)[1:], "--"+name, value, "--json"))
		if err != nil || line.wantsHelp || line.wantsVersion || line.command.path != c.path || len(line.words) > 0 {
			t.Fatalf("the value was acted on: %+v, %v", line, err)
		}
		if want := []string{"--" + o.name() + "=" + value, "--json"}; !slices.Equal(line.flags, want) {
			t.Fatalf("the flags are %q, want %q", line.flags, want)
		}
	})
}
