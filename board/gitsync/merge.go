package gitsync

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/store"
	"kanban/store/merge"
)

// merged is a session's files after a merge.
type merged struct {
	store.Copy
	notices []string
	// withheld is set if a value gave way to a redaction, and is therefore in no note.
	withheld bool
}

func (m *merged) tell(format string, args ...any) {
	m.notices = append(m.notices, fmt.Sprintf(format, args...))
}

// decode reads a board that we could write again.
func decode(c store.Copy, called, remedy string) (*store.Board, error) {
	// Without its ties to the cache, the copy shares its tasks with the others.
	d, err := view(store.Copy{Tasks: c.Tasks, Decoder: c.Decoder}, called, remedy)
	if err != nil {
		return nil, err
	}
	return d.Whole(), nil
}

// view is decode for a caller that needs few tasks.
func view(c store.Copy, called, remedy string) (*store.Draft, error) {
	b, err := c.View()
	if err != nil {
		const damaged = "Cannot read %s: %v. The file is untouched: %s."
		return nil, store.Errorf(store.Unavailable, damaged, called, err, cmp.Or(remedy, "mend it"))
	}
	if b.Version > store.Version {
		const newer = "Cannot merge %s, which has format version %d. Upgrade kanban."
		return nil, store.Errorf(store.Unavailable, newer, called, b.Version)
	}
	return b, nil
}

// oneSided gives the side that changed a file, byte for byte, unless both did.
func oneSided(base, ours, theirs []byte) (file []byte, settled bool) {
	if bytes.Equal(base, ours) {
		return theirs, true
	}
	return ours, bytes.Equal(base, theirs) || bytes.Equal(ours, theirs)
}

// mergeCopies joins two copies of a session. It gives the same files whichever is ours.
func mergeCopies(base, ours, theirs store.Copy) (merged, error) {
	theyHaveNone := theirs.Tasks == nil && theirs.Log == nil
	if ours.Tasks == nil || theyHaveNone {
		base.Tasks = nil // A missing file is not an empty board.
	}
	m := merged{Copy: store.Copy{Decoder: ours.Decoder}}
	log, settled := oneSided(base.Log, ours.Log, theirs.Log)
	if !settled || log == nil {
		log = merge.Logs(ours.Log, theirs.Log)
	}
	m.Log = log
	m.Tasks, settled = oneSided(base.Tasks, ours.Tasks, theirs.Tasks)
	var overlap *merge.Overlap
	if ours.Tasks != nil && theirs.Tasks != nil && !bytes.Equal(ours.Tasks, theirs.Tasks) {
		overlap = merge.OverlapOf(base.Log, ours.Log, theirs.Log)
	}
	if settled && overlap == nil {
		return m, nil
	}
	a, ourErr := decode(ours, "our tasks.json", "")
	b, theirErr := decode(theirs, "their tasks.json", "")
	if err := errors.Join(ourErr, theirErr); err != nil {
		return m, err
	}
	was, err := base.Board()
	if err != nil {
		was = &store.Board{} // Then nothing counts as removed.
	}
	m.Tasks = store.Encode(m.boards(overlap.Ancestor(was, a, b), a, b))
	if len(m.Tasks) > store.MaxFile {
		const full = "The merged board would be over the limit of %d MB. Remove old tasks."
		return m, store.Errorf(store.Invalid, full, store.MaxFile>>20)
	}
	return m, nil
}

// boards merges two boards, and deals with what the rules would not have let one machine do.
func (m *merged) boards(base, a, b *store.Board) *store.Board {
	joined, clashes := merge.Boards(base, a, b)
	d := store.NewDraft(joined)
	for _, c := range clashes {
		m.tellClash(d, c)
	}
	m.askAboutRings(d, a, b)
	m.keepOneSprint(d)
	kept := slices.Concat(merge.Kept(base, a, joined), merge.Kept(base, b, joined))
	slices.Sort(kept)
	for _, id := range kept {
		m.tell("%s was removed on one side and changed on the other, so it stays.", id)
	}
	m.Log = append(slices.Clip(m.Log), merge.Returns(m.Log, d.Whole(), kept)...)
	return d.Whole()
}

func (m *merged) tellClash(d *store.Draft, c merge.Clash) {
	switch {
	case c.Withheld:
		m.withheld = true
		const withheld = "one side redacted %s of %s and the other changed it. The other value is in the history."
		m.tell(withheld, c.Field, cmp.Or(c.Task, "the board"))
	case c.RewordsFact():
		m.tell("both sides reworded one fact, so there are now two. Retire the one that is wrong.")
	case c.Task == "":
		m.tell("both sides changed %s. The other value is in the brief.", c.Field)
	case c.Field == "claim":
		m.askAboutClaims(d, c)
	default:
		m.tell("both sides changed %s of %s. The other value is in a note.", c.Field, c.Task)
	}
}

func decodeConfig(data []byte, called string) (*store.Config, error) {
	config := &store.Config{}
	if len(data) == 0 {
		return config, nil
	}
	if _, err := store.ReadJSON(data, config); err != nil {
		const damaged = "Cannot read %s: %v. Mend or delete the file."
		return &store.Config{}, store.Errorf(store.Unavailable, damaged, called, err)
	}
	return config, nil
}

func mergeConfig(base, ours, theirs []byte, called string) (data []byte, notices []string, err error) {
	a, ourErr := decodeConfig(ours, called)
	b, theirErr := decodeConfig(theirs, "the remote's "+configPath)
	if err := errors.Join(ourErr, theirErr); err != nil {
		return nil, nil, err
	}
	if data, settled := oneSided(base, ours, theirs); settled {
		return data, nil, nil
	}
	was, _ := decodeConfig(base, "") // Without one, nothing counts as removed.
	config, clashes := merge.Records(was, a, b)
	for _, c := range clashes {
		notices = append(notices, configPath+": "+c.String())
	}
	return append(store.Compact(config, jsontext.WithIndent("  ")), '\n'), notices, nil
}
