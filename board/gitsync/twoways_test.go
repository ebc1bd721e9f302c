package gitsync

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kanban/store"
)

// twoWays gives one person's two machines, which both share a board and sync their home, and a teammate.
func twoWays(t *testing.T) (laptop, desk, teammate *person, origin string) {
	laptop, teammate, origin, _ = team(t)
	desk = newPerson(t, "A", origin)
	laptop.remote = newRemote(t, "main")
	desk.remote = laptop.remote
	laptop.sync()
	desk.sync()
	desk.share("")
	settleBothWays(origin, laptop, desk, teammate)
	return laptop, desk, teammate, origin
}

func settleBothWays(origin string, people ...*person) {
	for _, p := range people {
		p.syncAll()
	}
	agree(origin, people...)
}

func byHome(p *person) { p.sync() }

func byShare(p *person) { must(p.syncUnasked()) }

// eachWayFirst has the laptop's changes reach the desk one way, while they wait for it on the other.
func eachWayFirst(t *testing.T, test func(t *testing.T, first, second func(*person))) {
	t.Run("home first", func(t *testing.T) { test(t, byHome, byShare) })
	t.Run("share first", func(t *testing.T) { test(t, byShare, byHome) })
}

func TestARemovedTaskDoesNotComeBackTheOtherWay(t *testing.T) {
	eachWayFirst(t, func(t *testing.T, first, second func(*person)) {
		laptop, desk, teammate, origin := twoWays(t)
		edited := laptop.add("Edited")
		settleBothWays(origin, laptop, desk, teammate)
		laptop.run("note", "id", edited, "note", "seen at the desk")
		added := laptop.add("Added")
		waiting := laptop.add("Waiting", "dependsOn", added)
		first(laptop)
		second(laptop)
		first(desk)
		desk.run("update", "id", added, "title", "Renamed")
		desk.run("remove", "ids", []any{edited, added})
		second(desk)
		settleBothWays(origin, laptop, desk, teammate)
		wantNotIn(t, teammate.sharedBoard(), edited, added)
		wantIn(t, teammate.sharedBoard(), waiting)

		// This leaves the desk's file as the other way last saw it.
		brief := laptop.add("Brief")
		first(laptop)
		second(laptop)
		first(desk)
		desk.run("remove", "ids", brief)
		second(desk)
		settleBothWays(origin, laptop, desk, teammate)
		wantNotIn(t, teammate.sharedBoard(), brief)
	})
}

func TestWhatTheRemoverNeverSawIsKept(t *testing.T) {
	eachWayFirst(t, func(t *testing.T, first, second func(*person)) {
		laptop, desk, teammate, origin := twoWays(t)
		noted, typed := laptop.add("Noted"), laptop.add("Typed")
		first(laptop)
		first(desk)
		desk.run("remove", "ids", []any{noted, typed})
		laptop.run("note", "id", noted, "note", "never seen")
		board := must(store.Decode([]byte(laptop.read(tasksPath("shop")))))
		d := store.NewDraft(board)
		d.Edit(typed).Description = "by hand"
		laptop.write(tasksPath("shop"), string(d.Encode()))
		second(laptop)
		second(desk)
		settleBothWays(origin, laptop, desk, teammate)
		wantIn(t, teammate.sharedBoard(), "never seen", "by hand")
	})
}

func TestAnUndoIsNotLostToTheRemovalThatComesTheOtherWay(t *testing.T) {
	eachWayFirst(t, func(t *testing.T, first, second func(*person)) {
		laptop, desk, teammate, origin := twoWays(t)
		id := laptop.add("Wanted after all")
		settleBothWays(origin, laptop, desk, teammate)
		laptop.run("remove", "ids", id)
		first(laptop)
		second(laptop)
		first(desk)
		desk.run("undo", "id", id)
		second(desk)
		settleBothWays(origin, laptop, desk, teammate)
		wantIn(t, teammate.sharedBoard(), "Wanted after all")
	})
}

// Each task is changed by one machine after it has heard of the last change, so nothing is ever a clash.
func TestThreeMachinesOfWhichTwoSyncBothWays(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			laptop, desk, teammate, origin := twoWays(t)
			people := []*person{laptop, desk, teammate}
			random := rand.New(rand.NewPCG(uint64(seed), 3))
			titles := map[string]string{}
			var removed []string
			for step := range 70 {
				p := people[random.IntN(len(people))]
				title := fmt.Sprintf("w%dw", step)
				stale := func(task *store.Task) bool { return titles[task.ID] != task.Title }
				current := slices.DeleteFunc(must(p.Load("shop")).Tasks, stale)
				switch choice := random.IntN(10); {
				case choice < 3 && p != teammate:
					byHome(p)
				case choice < 6:
					byShare(p)
				case choice == 6 || len(current) == 0:
					titles[p.add(title)] = title
				case choice == 7:
					id := current[random.IntN(len(current))].ID
					p.run("remove", "ids", id)
					removed = append(removed, id)
					delete(titles, id)
				default:
					id := current[random.IntN(len(current))].ID
					p.run("update", "id", id, "title", title)
					titles[id] = title
				}
			}
			settleBothWays(origin, people...)
			wantNotIn(t, teammate.sharedBoard(), append(removed, "two values")...)
			for id, title := range titles {
				equal(t, teammate.task("shop", id).Title, title)
			}
		})
	}
}
