package flow

import "kanban/store"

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
	return !IsClosed(t) && (t.Parent != "" || len(t.DependsOn) > 0 || t.Defer != "")
}

func parentFacet() store.Facet {
	return store.Facet{Name: "parent", Of: func(t *store.Task) string { return t.Parent }}
}
