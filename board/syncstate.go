package board

import (
	"slices"
	"time"

	"kanban/store"
)

// syncGoesStale is how long after its last sync a board counts as out of date.
const syncGoesStale = 24 * time.Hour

// SyncTrouble is why a board may differ from its remote's. It is empty if there is no reason to think so.
type SyncTrouble string

const (
	syncHeld   SyncTrouble = "held"
	syncFailed SyncTrouble = "failed"
	syncStale  SyncTrouble = "stale"
)

// SyncStatus tells how one sync stands: that of the home, or of a board that is shared.
type SyncStatus struct {
	store.SyncState
	Trouble SyncTrouble `json:"trouble,omitempty"`
	// Session and People are a shared board's.
	Session string   `json:"session,omitempty"`
	People  []string `json:"people,omitempty"`
	// Refusal is what the remote said, if it only lets this machine read.
	Refusal string `json:"refusal,omitempty"`
}

// Syncs tells how the home's own sync stands, and that of each board that this machine shares.
type Syncs struct {
	SyncStatus
	Shared []SyncStatus `json:"shared,omitempty"`
}

// SyncsOf gives what the briefing and the dashboard say of sync.
func SyncsOf(home *store.Home, now time.Time) Syncs {
	syncs := Syncs{SyncStatus: statusOfSync(home.SyncState(), now)}
	shares := home.Shares()
	if len(shares) == 0 {
		return syncs
	}
	boards := home.Identities()
	for _, share := range shares {
		board := share.Find(boards)
		if board == nil {
			continue
		}
		status := statusOfSync(share.SyncState, now)
		status.Session = board.Name
		status.People = slices.Sorted(slices.Values(board.Head.People))
		status.Refusal = share.Refusal
		if share.Held {
			status.Trouble = syncHeld
		}
		syncs.Shared = append(syncs.Shared, status)
	}
	return syncs
}

func statusOfSync(state store.SyncState, now time.Time) SyncStatus {
	status := SyncStatus{SyncState: state}
	switch {
	case state.Error != "":
		status.Trouble = syncFailed
	case state.Remote != "" && now.Sub(store.ParseTime(state.Succeeded)) > syncGoesStale:
		status.Trouble = syncStale
	}
	return status
}
