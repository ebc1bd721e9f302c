package board

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/flow"
	"kanban/board/text"
	"kanban/store"
)

// One is the input of an operation on one task.
type One struct {
	ID string `json:"id" need:"yes" help:"the task's id"`
}

func (in *One) taskID() string {
	return in.ID
}

// several is the input of an operation on one task or more.
type several struct {
	IDs store.Words `json:"ids" need:"yes" help:"the tasks' ids"`
}

func (in *several) taskID() string {
	return in.IDs[0]
}

// none is the input of an operation without arguments.
type none struct{}

// match gives the tasks that an id may mean: in any case, without tf-, with its session, or an external id.
func (tx *Tx) match(id string) []*store.Task {
	id = strings.TrimSpace(id)
	if t := tx.draft.Get(id); t != nil {
		return []*store.Task{t}
	}
	if session, rest, ok := strings.Cut(id, "/"); ok && strings.EqualFold(session, tx.place.session) {
		return tx.match(rest)
	}
	prefixed := store.TaskPrefix + id
	places := tx.draft.Places(store.IDFacet(), func(own string) bool {
		return strings.EqualFold(own, id) || strings.EqualFold(own, prefixed)
	})
	places = append(
		places,
		tx.draft.Places(externalIDFacet(), func(own string) bool { return isExternalID(own, id) })...)
	slices.Sort(places)
	return tx.draft.TasksAt(slices.Compact(places))
}

func externalIDFacet() store.Facet {
	return store.Facet{Name: "external-id", Of: func(t *store.Task) string { return t.ExternalID }}
}

// isExternalID also takes the ends by which people know acme/api#7: api#7, #7 and 7.
func isExternalID(whole, id string) bool {
	start := len(whole) - len(id)
	if id == "" || start < 0 || !strings.EqualFold(whole[start:], id) {
		return false
	}
	return start == 0 || id[0] == '#' || whole[start-1] == '#' || whole[start-1] == '/'
}

// find gives the task with an id, for reading. It never guesses.
func (tx *Tx) find(id string) (*store.Task, error) {
	found := tx.match(id)
	switch len(found) {
	case 0:
		return nil, errNoTask(tx, id)
	case 1:
		return found[0], nil
	}
	return nil, invalid("%s could be %s. Give the id exactly.", id, strings.Join(flow.IDs(found), " or "))
}

func errNoTask(tx *Tx, id string) error {
	if f, isFact := matchFact(tx.draft.Board, id); isFact {
		return notFound("%s is a %s, not a task. %s retires it.", f.ID, f.noun(), tx.out.Call("forget"))
	}
	ids := tx.draft.IDs()
	step := "Find its id with " + tx.out.Call("recall") + " or " + tx.out.Call("list") + "."
	if near := cmp.Or(store.Nearest(id, ids), store.Nearest(store.TaskPrefix+id, ids)); near != "" {
		step = "Did you mean " + near + text.Aside(text.Clip(tx.draft.Get(near).Title, 60)) + "?"
	}
	return notFound("There is no task %.80s on board %s. %s", id, tx.place.session, step)
}

// resolve gives the id of a task as the board spells it.
func (tx *Tx) resolve(id string) (string, error) {
	t, err := tx.find(id)
	if err != nil {
		return "", err
	}
	return t.ID, nil
}

// edit gives the task with an id, for changing. Any change by its holder shows that the claim is alive.
func (tx *Tx) edit(id string) (*store.Task, error) {
	found, err := tx.find(id)
	if err != nil {
		return nil, err
	}
	t := tx.draft.Edit(found.ID)
	tx.attention.wroteOn[t.ID] = true
	if claim := flow.Holder(t); claim != nil && tx.caller.holds(claim) {
		// All the shells of a client may act for its claim, also from another worktree.
		if tx.caller.is(claim) || t.Worktree == callerWhereabouts(tx).worktree {
			noteWhereabouts(tx, t)
		}
		claim.At = tx.stamp()
		if tx.caller.Name != "" {
			claim.Connection = announce(tx)
		}
	}
	return t, nil
}
