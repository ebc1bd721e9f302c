package board

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/text"
	"kanban/store"
	"kanban/store/merge"
)

// Editing is a copy of a board, or of one task, that is open in an editor.
type Editing struct {
	// Text is what to put in the editor.
	Text []byte

	tx   *Tx
	base *store.Board
	// task is nil if the whole board is open.
	task *store.Task
}

// Edit starts editing the caller's session, or the task with an id. It holds no lock meanwhile.
// It stands outside the table, since no one call can wait for an editor.
func (s *Service) Edit(caller Caller, session, id string) (*Editing, error) {
	tx, err := s.begin(caller, Operation{Name: "edit", traits: Write}, commonInput{Session: session}, id)
	if err != nil {
		return nil, err
	}
	if err := tx.load(); err != nil {
		return nil, err
	}
	e := &Editing{tx: tx, base: tx.draft.Whole()}
	if tx.overtaken() {
		return nil, store.ErrOvertaken
	}
	if id == "" {
		e.Text = store.Encode(e.base)
		return e, nil
	}
	if e.task, err = tx.find(id); err != nil {
		return nil, err
	}
	e.Text = append(store.Compact(e.task, jsontext.WithIndent("  ")), '\n')
	return e, nil
}

// Session names the session being edited.
func (e *Editing) Session() string {
	return e.tx.place.session
}

// Save merges the edited text with whatever changed meanwhile. The write checks it, as it does any other.
func (e *Editing) Save(typed []byte) (*Reply, error) {
	tx := e.tx
	*tx.out = output{Writer: text.Writer{Style: tx.caller.Style, Page: 1}} // an earlier try may have failed
	edited, lossy, err := e.parse(typed)
	if err != nil {
		return nil, err
	}
	err = tx.write(func() error {
		merged, clashes := merge.Boards(e.base, tx.draft.Whole(), dated(e.base, edited, tx.stamp()))
		tx.draft.Replace(merged)
		for _, c := range clashes {
			keptIn := "a note"
			if c.Task == "" {
				keptIn = "the brief"
			}
			what := text.JoinNonEmpty(" ", c.Task, c.Field)
			tx.out.Warn("%s was changed meanwhile too. The other value is kept in %s.", what, keptIn)
		}
		tx.out.Say("Saved %s", text.Count(len(tx.draft.Diff()), "change"))
		return nil
	})
	if err != nil && store.AsError(err).Code != store.Unavailable {
		return nil, reworded(err, "Nothing was changed. %v", err)
	}
	if err != nil {
		return nil, err
	}
	if lossy {
		kept, err := tx.home.Backup(e.Session(), "edit.json", typed)
		if err != nil {
			return nil, store.AsError(err)
		}
		tx.out.Warn("Comments are not saved. The text as typed is kept at %s", kept)
	}
	return newReply(tx, sessionResult{Session: e.Session()}), nil
}

// dated gives the tasks that an edit changed the time of its save, so that it wins a field that was also changed
// meanwhile.
func dated(base, edited *store.Board, now string) *store.Board {
	d := store.NewDraft(base)
	d.Replace(edited)
	for _, p := range d.Touched() {
		if p.After == nil {
			continue
		}
		t := d.Edit(p.After.ID)
		t.UpdatedAt = now
		if p.Before == nil && t.CreatedAt == "" {
			t.CreatedAt = now
		}
	}
	return d.Whole()
}

// parse gives the whole board as the edit leaves it, and whether saving that drops something typed.
func (e *Editing) parse(typed []byte) (b *store.Board, lossy bool, err error) {
	content, err := store.Text(typed)
	if err == nil {
		if e.task != nil {
			content = slices.Concat([]byte("["), content, []byte("\n]"))
		}
		b, err = store.Decode(content)
	}
	switch {
	case err != nil:
		return nil, false, invalid("The edit cannot be read, so nothing was changed: %v.", err)
	case b.Version > store.Version:
		const message = "Leave version at %d: it is the format's, and a higher one would stop every write."
		return nil, false, invalid(message, store.Version)
	case e.task == nil:
		return b, b.Lossy(), nil
	case len(b.Tasks) != 1 || b.Tasks[0].ID != e.task.ID:
		const message = "The edit must hold the one task %s, with its id. To remove it, use %s."
		return nil, false, invalid(message, e.task.ID, e.tx.out.Call("remove"))
	}
	d := store.NewDraft(e.base)
	d.Put(b.Tasks[0])
	return d.Whole(), b.Lossy(), nil
}
