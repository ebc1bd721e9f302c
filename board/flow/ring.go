package flow

import (
	"slices"
	"strings"

	"kanban/board/slice"
	"kanban/store"
)

// maxRings is more than anyone would read.
const maxRings = 100

// Ring is a circle of tasks that can never be finished in order.
type Ring struct {
	// IDs ends with the first one again.
	IDs []string
	// Parents is set when each is the parent of the one before. Otherwise they wait for each other.
	Parents bool
}

// Key is the same for two rings of the same tasks, wherever each starts.
func (r Ring) Key() string {
	return strings.Join(slices.Sorted(slices.Values(r.IDs[1:])), " ")
}

// Path spells the ring, or the start of a very long one, with a name for each id.
func (r Ring) Path(name func(id string) string) string {
	const most = 20
	return strings.Join(slice.Map(slice.First(r.IDs, most), name), " → ")
}

// Report tells of a ring that is on a board, and how to break it.
func (r Ring) Report(name func(id string) string) string {
	if r.Parents {
		return "These are each other's parents in a cycle: " + r.Path(name) + ". Clear one parent."
	}
	return "These wait for each other in a cycle: " + r.Path(name) + ". Remove one dependency."
}

// Rings finds every ring on a board.
func Rings(b *store.Board) []Ring {
	return NewGraph(store.View(b)).Rings(b.Tasks)
}

// Rings finds the rings among the tasks that roots lead to. Writes, merges, imports and doctor all ask here.
func (g *Graph) Rings(roots []*store.Task) []Ring {
	var rings []Ring
	known := map[string]bool{}
	for _, ids := range circles(roots, g.parentOf) {
		ring := Ring{IDs: ids, Parents: true}
		rings = append(rings, ring)
		known[ring.Key()] = true
	}
	// Epics that are each other's parents also wait for each other, which is not worth saying twice.
	for _, ids := range circles(roots, g.finishesAfter) {
		if ring := (Ring{IDs: ids}); !known[ring.Key()] {
			rings = append(rings, ring)
		}
	}
	return rings
}

func (g *Graph) parentOf(t *store.Task) []*store.Task {
	if t.Parent == "" || g.draft.Get(t.Parent) == nil {
		return nil
	}
	return []*store.Task{g.draft.Get(t.Parent)}
}

func (g *Graph) finishesAfter(t *store.Task) []*store.Task {
	if IsEpic(t) {
		return append(g.Needs(t), g.Children(t)...)
	}
	return g.Needs(t)
}

// circles walks from each root, depth first, and gives the paths that come back to themselves.
func circles(roots []*store.Task, next func(*store.Task) []*store.Task) [][]string {
	var found [][]string
	var path []string
	placeOnPath := map[string]int{}
	visited := map[string]bool{}
	var visit func(t *store.Task)
	visit = func(t *store.Task) {
		if start, onPath := placeOnPath[t.ID]; onPath && len(found) < maxRings {
			found = append(found, append(slices.Clone(path[start:]), t.ID))
		}
		if visited[t.ID] {
			return
		}
		visited[t.ID] = true
		placeOnPath[t.ID] = len(path)
		path = append(path, t.ID)
		for _, other := range next(t) {
			visit(other)
		}
		path = path[:len(path)-1]
		delete(placeOnPath, t.ID)
	}
	for _, t := range roots {
		visit(t)
	}
	return found
}
