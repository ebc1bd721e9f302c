package dashboard

import (
	"context"
	"net/http"
	"time"

	"kanban/board"
	"kanban/store"
)

// syncPoll is how often the server looks for the outcome of a sync that ran in the background or in another process.
const syncPoll = 2 * time.Second

// watchSyncs announces each such outcome until ctx ends, since it may change no board.
func (s *server) watchSyncs(ctx context.Context) {
	outcomes := func() string {
		return string(store.Compact([]any{s.Home.SyncState(), s.Home.Shares()}))
	}
	last := outcomes()
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(syncPoll):
			}
			if now := outcomes(); now != last {
				last = now
				s.events.announce("")
			}
		}
	}()
}

func (s *server) serveSync(w http.ResponseWriter, r *http.Request) error {
	var in struct {
		Remote   string
		SendHeld bool
	}
	if err := readJSON(w, r, &in); err != nil {
		return err
	}
	if in.Remote != "" && s.role(r) != director {
		return store.Errorf(store.Forbidden, "Only the director may set the remote. Ask them.")
	}
	if in.SendHeld && s.role(r) != director {
		return store.Errorf(store.Forbidden, "Only the director may send what looks like a secret. Ask them.")
	}
	err := s.Sync(in.Remote, in.SendHeld)
	// The page shows a failed sync too.
	s.events.announce("")
	if err != nil {
		return err
	}
	s.serveSyncState(w, r)
	return nil
}

func (s *server) serveRemoveRemote(w http.ResponseWriter, r *http.Request) error {
	if s.role(r) != director {
		return store.Errorf(store.Forbidden, "Only the director may remove the remote. Ask them.")
	}
	if err := s.RemoveRemote(); err != nil {
		return err
	}
	s.events.announce("")
	s.serveSyncState(w, r)
	return nil
}

func (s *server) serveSyncState(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, board.SyncsOf(s.Home, time.Now()))
}
