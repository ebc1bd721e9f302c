// Package cli is the command line. Start at commands.go, which gathers the table of commands.
package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"kanban/board"
	"kanban/store"
)

// Process is what the command line is given of the process that it runs in.
type Process struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Lasting, if set, is called when a command is about to run until it is interrupted.
	Lasting func()
	// Bulky, if set, is called when a command is about to hold several versions of a board.
	Bulky func()
}

// The exit codes.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// usageError is a command line that makes no sense, as opposed to an operation that failed.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errSaid is a failure that has been reported already.
var errSaid = errors.New("failed")

// Run runs one command line and gives the exit code.
func Run(args []string, process Process) int {
	e := &env{Process: process, table: root()}
	err := e.dispatch(args)
	if err != nil && !errors.Is(err, errSaid) {
		e.tell("kanban: %v", err)
	}
	switch {
	case err == nil || e.command.neverFails:
		return exitOK
	case errors.As(err, new(usageError)):
		return exitUsage
	}
	return exitFailed
}

func (e *env) dispatch(args []string) error {
	line, err := readLine(e.table, args)
	e.command = line.command
	switch {
	case err != nil:
		return err
	case line.unfinished != nil:
		return usagef("%s needs a value: %s.", args[len(args)-1], line.unfinished.help)
	case line.wantsHelp:
		return e.printHelp(line.command)
	case line.wantsVersion:
		e.print(versionLine())
		return nil
	}
	app := newApp(e.runnable(e.table), e.Stdout)
	return app.Run(slices.Concat(strings.Fields(line.command.path), line.flags, []string{"--"}, line.words))
}

// newApp makes the library's application of its topmost command.
func newApp(top *cli.Command, out io.Writer) *cli.App {
	return &cli.App{
		Name:                  top.Name,
		Usage:                 top.Usage,
		UsageText:             top.UsageText,
		ArgsUsage:             top.ArgsUsage,
		Description:           top.Description,
		Flags:                 top.Flags,
		Commands:              top.Subcommands,
		Action:                top.Action,
		OnUsageError:          top.OnUsageError,
		CustomAppHelpTemplate: top.CustomHelpTemplate,
		HideHelp:              true,
		Writer:                out,
		// The library would exit by itself on an error that has an exit code, such as a failed editor's.
		ExitErrHandler: func(*cli.Context, error) {},
	}
}

// runnable gives the library a command to dispatch to. Only the command that is about to run gets its flags, since
// making them for all would slow every run. It gets no subcommands, so that a word after "--" is never taken for one.
func (e *env) runnable(c command) *cli.Command {
	built := &cli.Command{Name: c.title(), HideHelp: true, Action: e.execute, OnUsageError: e.misused}
	switch {
	case c.path == e.command.path:
		for _, o := range c.options() {
			built.Flags = append(built.Flags, o.libraryFlag(nil))
		}
	case strings.HasPrefix(e.command.path, c.path+" "):
		for _, sub := range c.subcommands() {
			built.Subcommands = append(built.Subcommands, e.runnable(sub))
		}
	}
	return built
}

func (e *env) misused(_ *cli.Context, err error, _ bool) error {
	return usagef("%v. See %s --help.", err, e.command.path)
}

// execute runs the command whose flags the library has parsed.
func (e *env) execute(context *cli.Context) (err error) {
	e.context = context
	e.args, err = e.arguments()
	if err != nil {
		return err
	}
	e.home, err = store.Open(e.flag("home"))
	if err != nil {
		return err
	}
	e.home.Fleeting = true
	e.service = &board.Service{Home: e.home, AroundClaim: e.syncAroundClaim}
	if e.command.run != nil {
		return e.command.run(e)
	}
	return e.run(e.command.op, e.args)
}
