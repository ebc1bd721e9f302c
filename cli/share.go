package cli

import (
	"cmp"
	"errors"
	"fmt"

	"kanban/board"
	"kanban/board/gitsync"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

func shareCommand() command {
	return command{
		name:     "share",
		run:      shareBoard,
		sentence: "Publish this project's board in its git remote, or join the one that a teammate has",
		example:  "share --remote git@HOST:team/board.git --yes",
		extra: []option{
			valued("remote", "a repository, or the name of a remote, to use instead of the project's origin"),
			toggle("yes y", "do not ask first"),
			toggle("stop", "instead, stop sharing from this machine; the board stays"),
		},
	}
}

func shareBoard(e *env) error {
	if err := e.refuseIfJoined(); err != nil {
		return err
	}
	if !e.isDirector() {
		return store.Errorf(store.Forbidden, "Only the director may decide who sees a board. Ask them to run this.")
	}
	if e.isOn("stop") {
		return stopSharing(e)
	}
	if e.flag("session") != "" {
		return usagef("A board is shared from its project's checkout, so this takes no --session.")
	}
	offer, err := gitsync.Propose(e.home, e.caller().Project(e.home), e.flag("remote"))
	if err != nil {
		return err
	}
	if !offer.Running && !agrees(e, offer) {
		offer.Decline()
		return errors.New("nothing was shared; answer y, or pass --yes")
	}
	shared, err := offer.Accept()
	e.warn(shared.Notices)
	switch {
	case err != nil:
		return err
	case e.isOn("json"):
		return e.printJSON(store.Compact(shared))
	case offer.Running:
		e.print(sharedLine(shared))
		return nil
	case offer.Joins:
		e.print(fmt.Sprintf("Joined the board in %s as %s.", offer.Remote, offer.Person))
	default:
		const message = "Published %s to %s as %s. A teammate joins with the same command in their clone."
		e.print(fmt.Sprintf(message, offer.Session, offer.Remote, offer.Person))
	}
	if shared.ReadOnly {
		e.print(readOnly(shared))
	}
	return nil
}

func readOnly(shared gitsync.Shared) string {
	const following = "You may only read it there, so you follow the board and your own changes stay on this machine."
	return following + "\nThe push was refused: " + shared.Refusal + "."
}

// agrees says what sharing would do, and asks unless the answer was given.
func agrees(e *env, offer *gitsync.Offer) bool {
	const mostSecrets = 10
	ours := text.Count(offer.Tasks, "task")
	question := "Publish it?"
	if offer.Joins {
		question = "Join it?"
		const message = "%s has a board with %s. Joining merges it with this machine's board %s (%s) and keeps the two in step."
		e.tell(message, offer.Remote, text.Count(offer.RemoteTasks, "task"), offer.Session, ours)
	} else {
		e.tell("This publishes board %s (%s) to %s.", offer.Session, ours, offer.Remote)
	}
	if offer.NameTaken {
		const message = "Someone on it is called %s already. Unless that is you, first run kanban config set director NAME."
		e.tell(message, offer.Person)
	}
	if p := e.caller().Project(e.home); !offer.Joins && e.flag("remote") == "" && p != nil && p.Upstreams != nil {
		e.tell("This checkout is a fork. The board of the project itself would be joined with --remote upstream.")
	}
	e.tell("Whoever can read that repository can read the board, its history and its attachments.")
	for _, found := range slice.First(offer.Secrets, mostSecrets) {
		e.tell("%s.", found)
	}
	if len(offer.Secrets) > 0 {
		e.tell("That is %s in all. kanban redact erases one.", text.Count(len(offer.Secrets), "possible secret"))
	}
	return e.isOn("yes") || e.confirm(question)
}

func stopSharing(e *env) error {
	var here struct{ Session string }
	if e.flag("remote") == "" {
		if err := e.fetch("sessions", board.Args{"session": e.flag("session")}, &here); err != nil {
			return err
		}
	}
	remote := gitsync.NamedRemote(e.caller().Project(e.home), e.flag("remote"))
	remotes, err := gitsync.Stop(e.home, here.Session, remote)
	if err != nil {
		return err
	}
	if e.isOn("json") {
		return e.printJSON(store.Compact(map[string][]string{"stopped": remotes}))
	}
	for _, remote := range remotes {
		const message = "This machine no longer shares %s. It stays here, and what was sent stays in %s."
		e.print(fmt.Sprintf(message, cmp.Or(here.Session, "that board"), remote))
	}
	if len(remotes) == 0 {
		e.print("This machine did not share " + here.Session + ". If another of yours does, stop it there.")
	}
	return nil
}

// isDirector is false in an agent's shell, and for a caller that gave a name.
func (e *env) isDirector() bool {
	caller := e.caller()
	return !caller.Agent && caller.Name == ""
}

func (e *env) syncAroundClaim(session string, claimed bool) error {
	return gitsync.AroundClaim(e.home, session, claimed)
}

func sharedLine(shared gitsync.Shared) string {
	if !shared.ReadOnly {
		return shared.Session + ": " + syncLine(shared.Result)
	}
	if shared.Received {
		return shared.Session + ": Merged changes from " + shared.Remote + ". " + readOnly(shared)
	}
	return shared.Session + ": No news in " + shared.Remote + ". " + readOnly(shared)
}
