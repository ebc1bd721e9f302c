package mcp

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"kanban/board"
	"kanban/board/text"
	"kanban/store"
)

// An agent and its subagents share one connection, and only a name tells them apart. So a switch under a name binds
// only that name, and one without a name never moves work out of sight: see route.

// switcher is who made a switch. An empty agent stands for the whole connection.
type switcher struct {
	connection string
	agent      string
}

func switcherOf(caller board.Caller, args board.Args) switcher {
	given, _ := args["agent"].(string)
	name := cmp.Or(strings.TrimSpace(given), caller.Name)
	// A name that the connection itself carries is every caller's on it.
	if text.Same(name, caller.Name) {
		name = ""
	}
	return switcher{connection: caller.Connection, agent: strings.ToLower(name)}
}

// choice is the board that a switch went to.
type choice struct {
	// board is its id if it has one, which keeps the choice whatever is renamed.
	board string
	// left names the board that the connection has without a switch, if that is another.
	left string
	// shared is set if the switch was made for the whole connection.
	shared bool
}

// switches holds the choice of each switcher.
type switches struct {
	choices sync.Map
}

func (s *switches) of(who switcher) (choice, bool) {
	for _, key := range []switcher{who, {connection: who.connection}} {
		if chosen, ok := s.choices.Load(key); ok {
			return chosen.(choice), true
		}
	}
	return choice{}, false
}

func (s *switches) forget(connection string) {
	for key := range s.choices.Range {
		if key.(switcher).connection == connection {
			s.choices.Delete(key)
		}
	}
}

func (f *front) switchSession(caller board.Caller, args board.Args) (*board.Reply, error) {
	name, _ := cmp.Or(args["name"], args["session"]).(string)
	if strings.TrimSpace(name) == "" {
		return nil, store.Errorf(store.Invalid, "name is missing or empty: give a board's name from session_list.")
	}
	if caller.Connection == "" {
		return nil, store.Errorf(store.Invalid, "This connection keeps no state. Pass session to each tool instead.")
	}
	caller = unseen(caller)
	reply, err := f.call(caller, "status", board.Args{"session": name, "agent": args["agent"]})
	if err != nil {
		return nil, err
	}
	var status struct{ BoardID string }
	_ = store.Loose(reply.JSON, &status) // without an id, the name serves
	who := switcherOf(caller, args)
	chosen := choice{board: cmp.Or(status.BoardID, reply.Session), shared: who.agent == ""}
	if own, err := f.call(caller, "status", nil); err == nil && own.Session != reply.Session && !own.NoBoard {
		chosen.left = own.Session
	}
	f.switches.choices.Store(who, chosen)

	said := "Switched to " + reply.Session
	if !chosen.shared {
		said += ", for calls with agent=" + who.agent
	} else if chosen.left != "" {
		said += ", for all agents on this connection. A subagent switches back to " + chosen.left + " when done."
	}
	return &board.Reply{Text: text.OneLine(said)}, nil
}

// route makes a call on the board that its caller switched to, if any. A task that is only on the connection's own
// board is still reached there, and a write that may be someone else's says where it went.
func (f *front) route(caller board.Caller, op string, args board.Args) (*board.Reply, error) {
	chosen, ok := f.switches.of(switcherOf(caller, args))
	if named, _ := args["session"].(string); !ok || strings.TrimSpace(named) != "" {
		return f.call(caller, op, args)
	}
	switched := caller
	switched.Session = chosen.board
	switched.Why = "chosen with session_switch"

	id := taskNamed(args)
	if id != "" && f.lacks(switched, id) && f.look(caller, id) == nil {
		reply, err := f.call(caller, op, args)
		if err == nil {
			notice := "That task is on " + reply.Session + ", so this went there."
			reply.Notices = append(reply.Notices, text.OneLine(notice))
		}
		return reply, err
	}
	reply, err := f.call(switched, op, args)
	row, _ := board.Lookup(op) // a call that succeeded has a row
	mayBeAnothers := chosen.shared && chosen.left != "" && id == ""
	if err == nil && mayBeAnothers && row.Is(board.Write) {
		notice := "This went to " + reply.Session + " after a session_switch. For " + chosen.left + ", pass session."
		reply.Notices = append(reply.Notices, text.OneLine(notice))
	}
	return reply, err
}

// taskNamed is the first task that a call's arguments name, or "".
func taskNamed(args board.Args) string {
	for name, value := range args {
		var ids store.Words
		isID := slices.Contains([]string{"id", "ids", "taskid"}, store.Key(name))
		if isID && store.Loose(store.Compact(value), &ids) == nil && len(ids) > 0 {
			return ids[0]
		}
	}
	return ""
}

// unseen is the caller of a question that this server asks for itself. Only an error may reach the agent.
func unseen(caller board.Caller) board.Caller {
	caller.Unseen = true
	caller.Style = board.Style{JSON: true, Names: caller.Style.Names}
	return caller
}

// look gives the error of reading a task, if any.
func (f *front) look(caller board.Caller, id string) error {
	_, err := f.call(unseen(caller), "show", board.Args{"id": id})
	return err
}

func (f *front) lacks(caller board.Caller, id string) bool {
	err := f.look(caller, id)
	return err != nil && store.AsError(err).Code == store.NotFound
}
