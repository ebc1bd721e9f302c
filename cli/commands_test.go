package cli

import (
	"slices"
	"strings"
	"testing"

	"kanban/board"
)

func TestEveryOperationHasACommand(t *testing.T) {
	reached := []string{"create_many", "brief"} // by add --from, and by brief without text
	root().walk(func(c command) { reached = append(reached, c.op) })
	for _, op := range board.Operations() {
		if !slices.Contains(reached, op.Name) {
			t.Errorf("no command reaches %s", op.Name)
		}
	}
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	root().walk(func(c command) {
		if _, _, _, err := split(root(), strings.Fields(c.example)); err != nil || c.example == "" {
			t.Errorf("%s: %q: %v", c.path, c.example, err)
		}
	})
}
