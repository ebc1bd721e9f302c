package board

import (
	"slices"

	"kanban/board/checkout"
	"kanban/store"
)

// callerPackage is the part of its repository that the caller was started in, or "" at the top and on another
// project's board.
func callerPackage(tx *Tx) string {
	own := tx.place.project
	switch {
	case own == nil:
		return ""
	case tx.caller.Elsewhere != nil:
		return tx.caller.Elsewhere.Package
	case own.Repo == nil:
		return ""
	}
	return checkout.PackageOf(own.Repo.Top, tx.caller.Dir)
}

// nearCaller makes a test of whether the context or scope of the task at a place lies in the caller's package.
func nearCaller(tx *Tx) func(place int) bool {
	pkg := callerPackage(tx)
	if pkg == "" {
		return func(int) bool { return false }
	}
	paths := func(t *store.Task) []string { return slices.Concat(t.Context, t.Scope) }
	hasPaths := tx.draft.Values(store.Flag("has-paths", func(t *store.Task) bool { return len(paths(t)) > 0 }))
	inside := func(entry string) bool { return checkout.InPackage(pkg, checkout.FileOf(entry)) }
	return func(place int) bool {
		return hasPaths.Has(place) && slices.ContainsFunc(paths(tx.draft.At(place)), inside)
	}
}
