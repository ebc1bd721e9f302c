package dashboard

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"kanban/store"
)

// hub passes the names of changed sessions to every open event stream.
type hub struct {
	streams sync.Map // of *stream
}

// stream keeps a set rather than a queue, so a slow client costs little and misses nothing.
type stream struct {
	changed sync.Map
	wake    chan struct{}
}

func (h *hub) announce(session string) {
	for key := range h.streams.Range {
		s := key.(*stream)
		s.changed.Store(session, true)
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// serve sends {"session": NAME} when a board changes, and an empty name when the settings do.
func (h *hub) serve(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	s := &stream{wake: make(chan struct{}, 1)}
	h.streams.Store(s, true)
	defer h.streams.Delete(s)
	w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Time{})
	// A comment opens the stream, and then shows both ends that the other is still there.
	for text := ": open\n\n"; ; {
		_ = control.SetWriteDeadline(time.Now().Add(time.Minute))
		if _, err := fmt.Fprint(w, text); err != nil || control.Flush() != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-r.Context().Done():
			return
		case <-time.After(25 * time.Second):
			text = ": alive\n\n"
		case <-s.wake:
			text = ""
			for session := range s.changed.Range {
				s.changed.Delete(session)
				text += fmt.Sprintf("data: %s\n\n", store.Compact(map[string]any{"session": session}))
			}
		}
	}
}
