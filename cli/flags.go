package cli

import (
	"flag"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"kanban/board"
	"kanban/store"
)

// command is one row of the table.
type command struct {
	// name is followed by its aliases.
	name string
	// op is the operation that the command calls, which gives it its sentence and its flags.
	op string
	// arguments name the parameters that are given by position: optional in brackets, and with dots if
	// the last takes all the remaining words. LABEL=name shows another word in the help.
	arguments string
	example   string
	// aliases are the flags' other names, as "d=description".
	aliases string

	// run replaces the plain call of op. A command without an op also has its own sentence.
	run      func(*env) error
	sentence string
	extra    []option
	sub      []command
	// heading starts a group of commands in the help.
	heading string
	path    string
}

// option is a flag.
type option struct {
	// names are the long name and then its aliases.
	names   []string
	help    string
	boolean bool
	// param is the operation's parameter that it sets, if any.
	param board.Param
}

func text(names, help string) option { return option{names: strings.Fields(names), help: help} }

func toggle(names, help string) option {
	return option{names: strings.Fields(names), help: help, boolean: true}
}

func globalOptions() []option {
	return []option{
		text("session", "the session to use, instead of this project's (or KANBAN_SESSION)"),
		text("as", "act as the agent of this name, or as director (or KANBAN_AGENT)"),
		text("home", "the folder that holds the sessions (or KANBAN_HOME; default ~/.kanban)"),
		toggle("json", "print one JSON object"),
	}
}

func (c command) title() string { return strings.Fields(c.name)[0] }

// positional is one of a command's arguments.
type positional struct {
	name, label    string
	optional, rest bool
}

func (c command) positionals() (list []positional) {
	for _, word := range strings.Fields(c.arguments) {
		label, name, labelled := strings.Cut(strings.Trim(word, "[]."), "=")
		if !labelled {
			name = strings.ToLower(label)
		}
		list = append(list, positional{name, label, word[0] == '[', strings.Contains(word, "...")})
	}
	return list
}

// options lists the command's own flags and then the global ones.
func (c command) options() (options []option) {
	if op, err := board.Lookup(c.op); c.op != "" && err == nil {
		for _, p := range op.Params() {
			byPosition := slices.ContainsFunc(c.positionals(), func(a positional) bool { return a.name == p.Name })
			if !byPosition && p.Kind != board.Bytes && p.Name != "expect" {
				options = append(options, option{c.flagNames(p.Name), p.Help, p.Kind == board.Boolean, p})
			}
		}
	}
	return slices.Concat(options, c.extra, globalOptions())
}

// flagNames spells a parameter as flags. One that is repeated for each item is named in the singular.
func (c command) flagNames(param string) []string {
	var long strings.Builder
	for _, r := range param {
		if unicode.IsUpper(r) {
			long.WriteByte('-')
		}
		long.WriteRune(unicode.ToLower(r))
	}
	names := []string{long.String()}
	switch param {
	case "criteria":
		names = []string{"criterion", "criteria"}
	case "prerequisites", "options", "checks", "addTags", "removeTags":
		names = []string{strings.TrimSuffix(names[0], "s"), names[0]}
	}
	for _, alias := range strings.Fields(c.aliases) {
		if name, ok := strings.CutSuffix(alias, "="+param); ok {
			names = append(names, name)
		}
	}
	return names
}

// parse reads flags under their long names. It goes round App.Run, whose help templates would keep the
// linker from dropping unused methods anywhere: 2 MB of the binary.
func (c command) parse(args []string) (*cli.Context, error) {
	set := flag.NewFlagSet(c.path, flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, o := range c.options() {
		var f cli.Flag = &cli.GenericFlag{Name: o.names[0], Value: &values{}}
		if o.boolean {
			f = &cli.BoolFlag{Name: o.names[0]}
		}
		if err := f.Apply(set); err != nil {
			return nil, err
		}
	}
	return cli.NewContext(nil, set, nil), set.Parse(args)
}

// values are all those of a flag that was repeated. The library's own list would split them at commas.
type values []string

func (v *values) Set(value string) error {
	*v = append(*v, value)
	return nil
}

func (v *values) String() string { return strings.Join(*v, ",") }

func (e *env) values(name string) []string {
	if given, ok := e.context.Generic(name).(*values); ok {
		return *given
	}
	return nil
}

// flag gives the last value of a flag, or "".
func (e *env) flag(name string) string {
	if values := e.values(name); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// arguments gathers the words and flags of the command line under the names of the operation's parameters.
func (e *env) arguments() (board.Args, error) {
	c, args := e.command, board.Args{}
	words := e.context.Args().Slice()
	for _, a := range c.positionals() {
		switch {
		case len(words) == 0 && a.optional:
		case len(words) == 0:
			return nil, usagef("%s is missing. Usage: %s", a.label, c.synopsis())
		case a.rest && a.name == "ids":
			args[a.name], words = words, nil
		case a.rest:
			args[a.name], words = strings.Join(words, " "), nil
		default:
			args[a.name], words = words[0], words[1:]
		}
	}
	if len(words) > 0 {
		return nil, usagef("%.60q is one argument too many. Usage: %s", words[0], c.synopsis())
	}
	for _, o := range c.options() {
		if o.param.Name == "" || !e.context.IsSet(o.names[0]) {
			continue
		}
		switch values := e.values(o.names[0]); {
		case o.boolean:
			args[o.param.Name] = e.context.Bool(o.names[0])
		case o.param.Kind == board.List:
			args[o.param.Name] = values
		case len(values) == 1 || o.param.Name == "tag":
			args[o.param.Name] = strings.Join(values, ",")
		default:
			return nil, usagef("--%s takes one value, and was given %d.", o.names[0], len(values))
		}
	}
	return args, e.readDash(args)
}

// readDash puts stdin in the place of an argument that is a dash.
func (e *env) readDash(args board.Args) error {
	dashes := 0
	for name, value := range args {
		if text, _ := value.(string); text != "-" {
			continue
		}
		if dashes++; dashes > 1 {
			return usagef("Only one argument can be read from stdin.")
		}
		if name == "path" {
			data, err := e.readStdin(board.UploadLimit(e.command.op))
			args["data"], args[name] = data, nil
			if err != nil {
				return err
			}
			continue
		}
		data, err := e.readStdin(board.MaxText + 2)
		if err == nil {
			data, err = store.Text(data)
		}
		if err != nil {
			return store.Errorf(store.Invalid, "Cannot read the %s from stdin: %v", name, err)
		}
		args[name] = strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
	}
	return nil
}

func (e *env) readStdin(limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(e.stdin, int64(limit)+1))
	if len(data) > limit {
		err = store.Errorf(store.Invalid, "The input is over the limit of %d MB. Make it smaller.", limit>>20)
	}
	return data, err
}

// word gives an argument that was given by position, or "".
func (e *env) word(name string) string {
	word, _ := e.args[name].(string)
	return word
}
