package flow

import (
	"strings"

	"kanban/store"
)

// These are the facets by which a call chooses among tasks without decoding them.

// StatusFacet has each task's status.
func StatusFacet() store.Facet {
	return store.Facet{Name: "status", Of: func(t *store.Task) string { return t.Status }}
}

// UpdatedFacet has when each task last changed.
func UpdatedFacet() store.Facet {
	return store.Facet{Name: "updated", Of: func(t *store.Task) string { return t.UpdatedAt }}
}

// TitleFacet has each task's title.
func TitleFacet() store.Facet {
	return store.Facet{Name: "title", Of: func(t *store.Task) string { return t.Title }}
}

// RankFacet has each task's rank as one byte, so that the most urgent is the least.
func RankFacet() store.Facet {
	return store.Facet{Name: "rank", Of: func(t *store.Task) string { return string(rune(t.Rank())) }}
}

// RankAt reads a value of RankFacet.
func RankAt(ranks *store.Values, place int) int { return int(ranks.At(place)[0]) }

// WorkFacet has the status of work, and nothing for an epic.
func WorkFacet() store.Facet {
	return store.Facet{Name: "work", Of: func(t *store.Task) string {
		if IsEpic(t) {
			return ""
		}
		return t.Status
	}}
}

// HeldFacet marks the tasks that have a Holder.
func HeldFacet() store.Facet {
	return store.Flag("held", func(t *store.Task) bool { return Holder(t) != nil })
}

// MayWaitFacet marks the open tasks that may wait for another task or for a day. No other is ever put off.
func MayWaitFacet() store.Facet {
	return store.Flag("may-wait", mayWait)
}

func mayWait(t *store.Task) bool {
	return !IsClosed(t) && (mayBeDeferred(t) || len(t.DependsOn) > 0)
}

func mayBeDeferred(t *store.Task) bool { return t.Parent != "" || t.Defer != "" }

// awaitsFacet has the ids of the tasks that each task depends on, or hands its waiters on to.
func awaitsFacet() store.Facet {
	return store.Facet{Name: "awaits", Of: func(t *store.Task) string {
		return strings.Join(t.DependsOn, " ") + t.DuplicateOf
	}}
}

func parentFacet() store.Facet {
	return store.Facet{Name: "parent", Of: func(t *store.Task) string { return t.Parent }}
}
