package board

import (
	"kanban/board/text"
)

type statusResult struct {
	Session string `json:"session"`
	// BoardID is the permanent id of its board, once it has one.
	BoardID string `json:"boardId,omitempty"`
	// Why says how the call came to be in this session.
	Why    string         `json:"why"`
	Total  int            `json:"total"`
	Counts map[string]int `json:"counts"`
}

func status(tx *Tx, _ *none) (*statusResult, error) {
	columns := tx.flow.WorkColumns()
	result := &statusResult{Session: tx.place.session, Why: tx.place.why, Counts: map[string]int{}}
	for _, c := range columns {
		result.Total += c.Count
	}
	if tx.out.JSON {
		result.BoardID = boardID(tx)
	}
	tx.out.namesSession = true
	name := tx.out.Paint(text.Bold, result.Session)
	tx.out.Say("Board %s (%s): %s", name, result.Why, text.Count(result.Total, "task"))
	for _, c := range columns {
		result.Counts[c.ID] = c.Count
		switch {
		case c.Count == 0 && (c.Optional || c.Hidden):
		case tx.out.Terminal():
			tx.out.Say("  %-14s%5d", c.Label, c.Count)
		default:
			tx.out.Say("%s: %d", c.ID, c.Count)
		}
	}
	return result, nil
}
