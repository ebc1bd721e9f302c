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
