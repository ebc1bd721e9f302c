package board

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/checkout"
	"kanban/board/slice"
	"kanban/store"
	"kanban/store/known"
	"kanban/store/project"
)

// place is the session that a call works in, and how it came to be that one.
type place struct {
	session string
	why     string
	// project is the caller's own project, and own is its place, if this is its session.
	project *project.Project
	own     *project.Place
	// files is the session's folder on this machine, once it has been looked for.
	files *checkout.Checkout
	// mayCreate is false for a name that was typed: a mistyped one must create nothing.
	mayCreate bool
}

const namedInCall = "named in the call"

// ownPlace gives the place of the project that the caller works in, or nil.
func ownPlace(tx *Tx) *project.Place {
	if tx.caller.Seat != nil {
		return tx.caller.Seat.Locate()
	}
	if here := tx.caller.Project(tx.home); here != nil {
		return project.Locate(tx.home, here)
	}
	return nil
}

func placeOf(own *project.Place, why string) place {
	return place{session: own.Session, why: why, project: own.Project, own: own, mayCreate: own.ID() == ""}
}

// locate chooses the session: the one that an id or the call names, the caller's standing choice, its
// project's, the active one, or else the independent one.
func locate(tx *Tx, named, id string) error {
	err := locateSession(tx, named)
	prefix, _, qualified := strings.Cut(id, "/")
	if !qualified || tx.home.Spelled(prefix) == "" {
		return err
	}
	// An id that was typed into the file may have a slash of its own.
	if err == nil && hasTask(tx.home, tx.place.session, id) {
		return nil
	}
	return locateSession(tx, prefix)
}

func hasTask(home *store.Home, session, id string) bool {
	t, _ := home.Task(session, id) // A board that cannot be read holds none.
	return t != nil
}

func locateSession(tx *Tx, named string) error {
	if own := ownPlace(tx); own != nil {
		tx.place = placeOf(own, "this project")
		if own.Settled() {
			sayInstead(tx, own)
		}
	}
	if named != "" {
		return chooseSession(tx, named, namedInCall)
	}
	if tx.caller.Session != "" {
		if err := chooseSession(tx, tx.caller.Session, tx.caller.Why); err == nil || !tx.op.Is(NamesSession) {
			return err
		}
	}
	if tx.place.session != "" {
		sayFormer(tx)
		return nil
	}
	if tx.caller.Lost != "" && !tx.op.Is(NamesSession) {
		return invalid("%s", tx.caller.Lost)
	}
	active, err := tx.home.Active()
	if err != nil && !tx.op.Is(NamesSession) {
		return err
	}
	if active == "" {
		tx.place = place{session: store.Independent, why: "outside any project", mayCreate: true}
	} else {
		tx.place = place{session: active, why: "chosen with kanban switch", mayCreate: true}
	}
	return nil
}

// chooseSession moves the call to a session by its name or id: one that exists, or a project's that could.
func chooseSession(tx *Tx, name, why string) error {
	name = strings.TrimSpace(name)
	session := tx.home.Spelled(name)
	if session == "" && name != tx.place.session {
		session = tx.home.Named(name)
	}
	switch {
	case cmp.Or(session, name) == tx.place.session:
		tx.place.why = why
		return nil
	case session != "" || name == store.Independent:
		tx.place = place{session: cmp.Or(session, name), why: why, mayCreate: name == store.Independent}
		return nil
	}
	if err := store.CheckName(name); err != nil {
		return err
	}
	active, _ := tx.home.Active()
	var offered []string
	if active != name {
		offered = slice.Map(offers(tx.home), func(o offer) string { return o.session })
	}
	if active == name || slices.Contains(offered, name) {
		tx.place = place{session: name, why: why, mayCreate: true}
		return nil
	}
	guess := store.DidYouMean(name, append(tx.home.Sessions(), offered...))
	const message = "There is no board %s.%s See %s, or make it with %s."
	return notFound(message, name, guess, tx.out.Call("sessions"), tx.out.Call("session_add"))
}

// renamedMeanwhile is true when the session that was chosen a moment ago has another name by now.
func renamedMeanwhile(tx *Tx) bool {
	session := tx.place.session
	gone := tx.draft.Len() == 0 && !tx.home.Exists(session)
	if own := tx.place.own; own != nil {
		return !own.Holds(tx.draft.Board) || gone && own.ID() != ""
	}
	return gone && tx.place.why != "" && !tx.place.mayCreate
}

// boardID gives the id of the call's board, or "" if there is no board yet.
func boardID(tx *Tx) string {
	return boardIDs(tx.home)[tx.place.session]
}

func boardIDs(home *store.Home) map[string]string {
	ids := map[string]string{}
	for _, board := range home.Identities() {
		ids[board.Name] = board.ID
	}
	return ids
}

// offer is the session of a project that a coding agent knows.
type offer struct {
	session string
	origin  string
}

func offers(home *store.Home) []offer {
	var all []offer
	projects := project.Open(home)
	for _, p := range known.Projects() {
		if found := project.Find(home, p.Dir, true); found != nil {
			all = append(all, offer{session: projects.Locate(found).Session, origin: p.Origin})
		}
	}
	return all
}

// bind makes a write. If the caller's project is not yet on record with its board, the same write puts it there.
func bind(tx *Tx, write func() error) error {
	if own := tx.place.own; own == nil || own.Settled() {
		return write()
	}
	return bindProject(tx, tx.place.project, false, write)
}

// bindProject is bind for a given project. chosen says that the user made it one.
func bindProject(tx *Tx, p *project.Project, chosen bool, write func() error) error {
	err := project.Bind(tx.home, p, chosen, func(own *project.Place) error {
		tx.place = placeOf(own, tx.place.why)
		if err := write(); err != nil {
			return err
		}
		sayInstead(tx, own)
		return nil
	})
	if err == nil {
		tx.place.own = nil // Any further write of this call finds it settled.
	}
	return err
}

// claimBoard records the caller's project on the draft, unless it is there.
func claimBoard(tx *Tx) {
	if own := tx.place.own; own != nil && !own.Settled() {
		own.Claim(tx.draft.Board)
	}
}

// sayInstead tells a caller why its project's board is not the one that it may have expected.
func sayInstead(tx *Tx, own *project.Place) {
	if own.Instead == "" {
		return
	}
	step := "the director can merge them"
	if !tx.caller.Agent {
		from, into := tx.out.Positional("name", own.Session), tx.out.Positional("into", own.Instead)
		step = tx.out.Call("session_merge", from, into) + " joins them"
	}
	message := "This project has a new board, %s, since %s may be another project's."
	switch {
	case own.Stays:
		message = "This checkout stays on board %s, although its new origin belongs to %s."
	case own.ID() != "":
		message = "This checkout's new origin belongs to board %s. Its earlier tasks stay on %s."
	}
	tx.out.Warn(message+" If they are one, %s.", own.Session, own.Instead, step)
}

// sayFormer tells a reader where its project's tasks may be. A checkout that has never written looks the same whether
// its origin was renamed or is a template, so it is not given that board. Agents are not told, lest they guess.
func sayFormer(tx *Tx) {
	own := tx.place.own
	if own == nil || own.Former == "" || tx.caller.Agent || tx.op.Is(Write) {
		return
	}
	const message = "Board %s served this origin until it changed. If this is the same project, %s brings it back."
	tx.out.Warn(message, own.Former, tx.out.Call("link", tx.out.Positional("name", own.Former)))
}

// callerBranch is the git branch that the caller works on, if this is its project's session.
func callerBranch(tx *Tx) string {
	switch own := tx.place.project; {
	case own == nil:
		return ""
	case tx.caller.Elsewhere != nil:
		return tx.caller.Elsewhere.Branch
	default:
		return own.Repo.Branch()
	}
}
