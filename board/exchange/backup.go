package exchange

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/slice"
	"kanban/store"
)

// WriteJSON writes a session as its tasks.json with its name and attachments, or with all a list of those.
func WriteJSON(sessions []Session, all bool) ([]byte, error) {
	boards := []jsontext.Value{}
	for _, s := range sessions {
		var files jsontext.Value
		if len(s.Files) > 0 {
			files = store.Compact(s.Files)
		}
		board, err := withExportKeys(s.Board, store.Compact(s.Name), files)
		if err != nil {
			return nil, err
		}
		boards = append(boards, store.Encode(board))
	}
	if !all {
		return boards[0], nil
	}
	home := store.Compact(map[string]any{"sessions": boards}, jsontext.WithIndent("  "))
	return append(home, '\n'), nil
}

// withExportKeys gives a copy of a board with the keys that make a tasks.json an export, or with nil without them.
func withExportKeys(board *store.Board, session, files jsontext.Value) (*store.Board, error) {
	head := *board
	head.Tasks = nil
	marked, err := store.WithField(&head, "exportOf", session)
	if err != nil {
		return nil, err
	}
	marked, err = store.WithField(marked, "exportFiles", files)
	if err != nil {
		return nil, err
	}
	marked.Tasks = board.Tasks
	return marked, nil
}

// readBoard reads any tasks.json, which our export is too.
func readBoard(text []byte) (*Source, error) {
	board, err := store.Decode(text)
	if err != nil {
		return nil, err
	}
	if board.Version > store.Version {
		const tooNew = "it has format version %d, and this kanban knows only version %d. Upgrade kanban"
		return nil, fmt.Errorf(tooNew, board.Version, store.Version)
	}
	var export struct {
		Session string            `json:"exportOf"`
		Files   map[string][]byte `json:"exportFiles"`
	}
	if board.Extra != nil {
		if err := store.Loose(board.Extra, &export); err != nil {
			return nil, errors.New(store.Cause(err))
		}
	}
	if export.Session == "" {
		board.Extra = nil
		return &Source{Board: board, Format: TasksJSON}, nil
	}
	board, err = withExportKeys(board, nil, nil)
	if err != nil {
		return nil, err
	}
	return &Source{Board: board, Format: Export, Session: export.Session, Files: export.Files}, nil
}

// readTaskList reads tasks in our own shape that have no board around them.
func readTaskList(records []record) (*Source, error) {
	// This names a bad record by its place in the file, which the list made below would not.
	if _, err := decodeAll[store.Task](records); err != nil {
		return nil, err
	}
	list := slice.Map(records, func(r record) jsontext.Value { return r.value })
	return readBoard(store.Compact(list, jsontext.AllowDuplicateNames(true)))
}

// readHome reads an export of every session.
func readHome(sessions []record) ([]*Source, error) {
	var sources []*Source
	for _, r := range sessions {
		s, err := readBoard(r.value)
		if err != nil {
			return nil, fmt.Errorf("%s of boards: %w", r.where, err)
		}
		if s.Format != Export {
			return nil, errUnknown
		}
		s.Home = true
		sources = append(sources, s)
	}
	return sources, nil
}
