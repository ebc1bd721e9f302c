package board

import (
	"kanban/board/slice"
	"kanban/board/text"
)

type helpInput struct {
	Op string `json:"op" help:"an operation to describe, or guide"`
}

type helpResult struct {
	Help string `json:"help"`
}

func help(tx *Tx, in *helpInput) (*helpResult, error) {
	tx.out.namesSession = true
	switch in.Op {
	case "guide":
		tx.out.Say("%s", text.Safe(Guide(tx.out.Style)))
	case "":
		sayOperations(tx)
	default:
		op, err := Lookup(in.Op)
		if err != nil {
			return nil, err
		}
		sayOperation(tx.out, op)
	}
	return &helpResult{Help: tx.out.String()}, nil
}

// sayOperations leads with the day's loop, so that a reader who stops early has what it needs.
func sayOperations(tx *Tx) {
	offered := slice.Filter(Operations(), func(op Operation) bool {
		return !tx.caller.Agent || !op.Is(DirectorOnly|Unlisted)
	})
	tx.out.Say("Every day, with the required arguments:")
	for _, op := range offered {
		if op.Is(Daily) {
			sayUsage(tx.out, op)
		}
	}
	tx.out.Say("Now and then:")
	for _, op := range offered {
		if !op.Is(Daily) {
			sayUsage(tx.out, op)
		}
	}
	tx.out.Say(
		"All take session (a board's name) and agent. help with op=NAME describes one, and with op=guide gives a guide.",
	)
}

func sayUsage(out *output, op Operation) {
	usage := op.Name
	for _, p := range op.Params() {
		if p.Required {
			usage += " " + p.Name
		}
	}
	out.Say("%s: %s", usage, op.Sentence)
}

func sayOperation(out *output, op Operation) {
	sentence := op.Sentence
	if op.Is(DirectorOnly) {
		sentence += " (director only)"
	}
	out.Say("%s: %s", op.Name, sentence)
	for _, p := range op.Params() {
		kind := string(p.Kind)
		if p.Required {
			kind += ", required"
		}
		out.Say("  %s (%s): %s", p.Name, kind, p.Help)
	}
}
