package cli

import (
	"context"

	"kanban/store"
)

func syncCommands() []command { return nil }

// syncInBackground keeps the home in step with its remote while a server runs. The server calls finish
// before it exits.
func (e *env) syncInBackground(context.Context) (finish func()) { return func() {} }

// syncNow syncs the home once, first setting its remote if one is given. The dashboard's button calls it.
func (e *env) syncNow(string) error { return store.Errorf(store.Unavailable, "Sync is not built yet.") }
