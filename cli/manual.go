package cli

import (
	"fmt"
	"kanban/board/argument"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

const globalHeading = "Flags of every command"

// helpTemplate keeps commands and flags in the order of the table. The library's own template sorts their
// categories by name, which would put the daily commands last.
const helpTemplate = `{{.Usage}}.

Usage: {{.ArgsUsage}}
{{- $heading := ""}}
{{- range .VisibleCommands}}
	{{- $category := or .Category "Commands"}}
	{{- if ne $category $heading}}{{$heading = $category}}

{{$heading}}:
	{{- end}}
  {{printf "%-12s" .Name}}{{.Usage}}
{{- end}}
{{- range .Flags}}
	{{- if ne .Category $heading}}{{$heading = .Category}}

{{$heading}}:
	{{- end}}
  {{printf "%-24s" .Label}} {{.GetUsage}}
{{- end}}

Example:
  {{.Description}}
`

// printHelp has the library describe one command.
func (e *env) printHelp(c command) error {
	if c.path == program {
		return e.printHelpFrom(daily(e.table), c)
	}
	return e.printHelpFrom(e.table, c)
}

func (e *env) printHelpFrom(table, c command) error {
	return newApp(documented(table), e.Stdout).Run(strings.Fields(c.path))
}

func (e *env) printManPage() error {
	const userCommands = 1 // the section of the manual
	app := newApp(documented(e.table), e.Stdout)
	app.Description = ""
	app.Flags = append(app.Flags, documentedFlags(globalHeading, globalOptions())...)
	page, err := app.ToManWithSection(userCommands)
	if err != nil {
		return err
	}
	e.print(page)
	return nil
}

// documented gives the library all that the help and the man page say of a command and of those below it.
func documented(c command) *cli.Command {
	example := program + " " + c.example
	flagsHeading := "Flags"
	if c.path == program {
		flagsHeading = "Flags of the dashboard"
	}
	built := &cli.Command{
		Name:               c.title(),
		Aliases:            strings.Fields(c.name)[1:],
		Category:           c.category,
		Hidden:             c.hidden(),
		Usage:              c.about(),
		ArgsUsage:          c.synopsis(),
		Description:        example,
		UsageText:          c.synopsis() + "\n" + example,
		Flags:              documentedFlags(flagsHeading, c.ownOptions()),
		HideHelp:           true,
		CustomHelpTemplate: helpTemplate,
		Action:             showHelp,
	}
	for _, sub := range c.subcommands() {
		built.Subcommands = append(built.Subcommands, documented(sub))
	}
	return built
}

// showHelp adds the global flags, which the man page lists only once.
func showHelp(context *cli.Context) error {
	context.Command.Flags = append(context.Command.Flags, documentedFlags(globalHeading, globalOptions())...)
	return cli.ShowSubcommandHelp(context)
}

// documentedFlag is a flag with what helpTemplate reads of it.
type documentedFlag struct {
	cli.DocGenerationFlag
	Category string
	Label    string
}

// IsVisible puts the flag in the man page.
func (documentedFlag) IsVisible() bool { return true }

func documentedFlags(category string, options []option) []cli.Flag {
	var flags []cli.Flag
	for _, o := range options {
		flag := documentedFlag{DocGenerationFlag: o.libraryFlag(o.names[1:]), Category: category, Label: o.label()}
		flags = append(flags, flag)
	}
	return flags
}

// label shows how the flag is typed, such as "-t, --tags LIST".
func (o option) label() string {
	label := "--" + o.name()
	if short := slices.IndexFunc(o.names, func(name string) bool { return len(name) == 1 }); short >= 0 {
		label = "-" + o.names[short] + ", " + label
	}
	switch {
	case o.boolean:
		return label
	case o.param.Kind == argument.Integer || o.param.Kind == argument.Number:
		return label + " N"
	case o.param.Kind == argument.List:
		return label + " LIST"
	}
	return label + " TEXT"
}

// markdownReference is the generated part of docs/cli.md. The library's Markdown has neither groups nor tables.
func markdownReference() string {
	var b strings.Builder
	b.WriteString("## " + globalHeading + "\n")
	b.WriteString(markdownTable(globalOptions()))
	heading := ""
	root().walk(func(c command) {
		if c.category != "" && c.category != heading {
			heading = c.category
			fmt.Fprintf(&b, "\n## %s\n", heading)
		}
		fmt.Fprintf(&b, "\n### %s\n\n%s.\n\n", c.path, c.about())
		fmt.Fprintf(&b, "```\n%s\n%s %s\n```\n", c.synopsis(), program, c.example)
		b.WriteString(markdownTable(c.ownOptions()))
	})
	return b.String()
}

func markdownTable(options []option) string {
	if len(options) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n| Flag | Meaning |\n|---|---|\n")
	for _, o := range options {
		fmt.Fprintf(&b, "| `%s` | %s |\n", o.label(), o.help)
	}
	return b.String()
}
