package cli

import "context"

func syncCommands() []command { return nil }

// syncInBackground keeps the home in step with its remote while a server runs. The server calls finish
// before it exits.
func (e *env) syncInBackground(context.Context) (finish func()) { return func() {} }
