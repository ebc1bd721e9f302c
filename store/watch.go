package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Watch calls changed with the name of each session whose board changes, appears or goes, by any process
// or editor, and with "" when the home's settings change. It returns once watching has begun, and goes on
// until ctx ends. It creates nothing.
func (h *Home) Watch(ctx context.Context, changed func(session string)) {
	// Without events, as on a network drive or past the system's limit of watches, the poll still works.
	var events <-chan fsnotify.Event
	var failures <-chan error
	watch := func(string) {}
	if w, err := fsnotify.NewWatcher(); err == nil {
		context.AfterFunc(ctx, func() { _ = w.Close() })
		events, failures, watch = w.Events, w.Errors, func(dir string) { _ = w.Add(dir) }
	}
	seen := h.survey(watch)
	go func() {
		poll := time.NewTicker(3 * time.Second)
		defer poll.Stop()
		var settled <-chan time.Time
		var named []string
		for {
			select {
			case <-ctx.Done():
				return
			case <-failures:
			case event := <-events:
				// Times and sizes can miss a change that an event tells of.
				if filepath.Base(event.Name) == "tasks.json" {
					named = append(named, filepath.Base(filepath.Dir(event.Name)))
				}
				if settled == nil && !strings.HasSuffix(event.Name, ".tmp") {
					settled = time.After(4 * time.Millisecond)
				}
				continue
			case <-settled:
			case <-poll.C:
			}
			now := h.survey(watch)
			for session, state := range now {
				if seen[session] != state || slices.Contains(named, session) {
					changed(session)
				}
			}
			for session := range seen {
				if now[session] == "" {
					changed(session)
				}
			}
			seen, named, settled = now, nil, nil
		}
	}()
}

// survey describes the files of each session, and watches their folders: a watch on a file would die at
// its first rename.
func (h *Home) survey(watch func(dir string)) map[string]string {
	describe := func(path string) string {
		info, err := os.Stat(path)
		if err != nil {
			return "none"
		}
		return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
	}
	watch(h.Dir)
	watch(h.Path(""))
	states := map[string]string{"": describe(h.ConfigFile()) + describe(h.activeFile())}
	for _, session := range h.Sessions() {
		watch(h.Path(session))
		if target, err := os.Readlink(h.TasksFile(session)); err == nil && filepath.IsAbs(target) {
			watch(filepath.Dir(target))
		}
		states[session] = describe(h.TasksFile(session))
	}
	return states
}
