package cli

import (
	"kanban/board/argument"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"kanban/board/text"
	"kanban/store"
)

// option is a flag.
type option struct {
	// names are the long name and then its aliases.
	names   []string
	help    string
	boolean bool
	// param is the operation's parameter that it sets, if any.
	param argument.Param
}

// valued makes a flag that takes a value. Its long name is followed by its aliases.
func valued(names, help string) option { return option{names: strings.Fields(names), help: help} }

// toggle makes a flag that takes no value.
func toggle(names, help string) option {
	return option{names: strings.Fields(names), help: help, boolean: true}
}

func (o option) name() string { return o.names[0] }

func globalOptions() []option {
	return []option{
		valued("session", "the board to use, instead of this project's (or KANBAN_SESSION)"),
		valued("as", "act as the agent of this name, or as director (or KANBAN_AGENT)"),
		valued("home", "the folder that holds the boards (or KANBAN_HOME; default ~/.kanban)"),
		toggle("json", "print one JSON object"),
	}
}

// options lists the command's own flags and then the global ones.
func (c command) options() []option { return append(c.ownOptions(), globalOptions()...) }

// ownOptions has a flag for each of the operation's parameters that is not given by position, and the extra ones.
func (c command) ownOptions() []option {
	positionals := c.positionals()
	var options []option
	for _, param := range c.params() {
		byPosition := slices.ContainsFunc(positionals, func(p positional) bool { return p.name == param.Name })
		if byPosition || param.Kind == argument.Bytes || param.ForPrograms {
			continue
		}
		options = append(options, option{
			names:   append(flagNames(param), c.aliasesOf(param.Name)...),
			help:    param.Help,
			boolean: param.Kind == argument.Boolean,
			param:   param,
		})
	}
	return append(options, c.extra...)
}

// option finds a flag by any of its names, after any dashes.
func (c command) option(typed string) (option, error) {
	name := strings.TrimLeft(typed, "-")
	var known []string
	for _, o := range c.options() {
		if slices.Contains(o.names, name) {
			return o, nil
		}
		known = append(known, "--"+o.name())
	}
	suggestion := store.DidYouMean("--"+name, known)
	return option{}, usagef("There is no flag %.60s.%s See %s --help.", typed, suggestion, c.path)
}

// flagNames spells a parameter as flags. One that is repeated for each item is named in the singular first.
func flagNames(param argument.Param) []string {
	if param.Item != "" {
		return []string{text.Dashed(param.Item), text.Dashed(param.Name)}
	}
	return []string{text.Dashed(param.Name)}
}

func (c command) aliasesOf(param string) []string {
	var names []string
	for alias := range strings.FieldsSeq(c.aliases) {
		if name, target, _ := strings.Cut(alias, "="); target == param {
			names = append(names, name)
		}
	}
	return names
}

// libraryFlag gives the flag as the library takes it. Only the manual passes aliases: readLine has spelled them out
// before the library parses, which would repeat a value for each alias.
func (o option) libraryFlag(aliases []string) cli.DocGenerationFlag {
	if o.boolean {
		return &cli.BoolFlag{Name: o.name(), Aliases: aliases, Usage: o.help}
	}
	return &cli.GenericFlag{Name: o.name(), Aliases: aliases, Usage: o.help, Value: &repeated{}}
}

// repeated keeps every value of a flag as it was typed. The library's own list reads a meaning into some.
type repeated []string

func (r *repeated) Set(value string) error {
	*r = append(*r, value)
	return nil
}

func (r *repeated) String() string { return strings.Join(*r, ",") }

// values gives all that a flag was given.
func (e *env) values(name string) []string {
	if given, ok := e.context.Generic(name).(*repeated); ok {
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

// isOn tells whether a toggle was given.
func (e *env) isOn(name string) bool { return e.context.Bool(name) }
