package board

import (
	"bytes"
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

type attachInput struct {
	One
	Upload
	Name string `json:"name" help:"the file's name, if not the path's"`

	staged store.Attachment
}

func (in *attachInput) gather(tx *Tx) error {
	if err := tx.load(); err != nil {
		return err
	}
	if _, err := tx.find(in.ID); err != nil {
		return err
	}
	if err := in.fetch(tx.caller.Dir, tx.op.UploadLimit()); err != nil {
		return err
	}
	var err error
	in.staged, err = stage(tx, cmp.Or(in.Name, in.Path, "attachment"), in.Data)
	return err
}

// stage stores a file. Its type comes from its bytes, since a name can say anything.
func stage(tx *Tx, name string, data []byte) (store.Attachment, error) {
	const maxName = 200
	id, err := tx.home.StageAttachment(tx.place.session, data)
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	return store.Attachment{
		ID:   id,
		Name: text.Clip(text.OneLine(name), maxName),
		Type: mediaType(data),
		Size: len(data),
		By:   tx.caller.who,
		At:   tx.stamp(),
	}, err
}

func mediaType(data []byte) string {
	// A Mac's screen recording says what it is after four bytes of length.
	if len(data) > 4 && bytes.HasPrefix(data[4:], []byte("ftypqt  ")) {
		return "video/quicktime"
	}
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	return kind
}

func attach(tx *Tx, in *attachInput) (*store.Task, error) {
	t, err := tx.edit(in.ID)
	if err != nil {
		return nil, err
	}
	attached := addAttachment(t, in.staged)
	tx.out.Say("Attached %s to %s", attached.Name, t.ID)
	return t, nil
}

// addAttachment gives the attachment as the task has it, since the same bytes may be there under another name.
func addAttachment(t *store.Task, a store.Attachment) store.Attachment {
	for _, other := range t.Attachments {
		if other.ID == a.ID {
			return other
		}
	}
	t.Attachments = append(t.Attachments, a)
	return a
}

func findAttachment(t *store.Task, name string) (store.Attachment, error) {
	found := slice.Filter(t.Attachments, func(a store.Attachment) bool { return a.ID == name || a.Name == name })
	if len(found) == 1 {
		return found[0], nil
	}
	all := slice.Map(t.Attachments, func(a store.Attachment) string { return a.ID + text.Aside(a.Name) })
	choices := cmp.Or(strings.Join(all, ", "), "it has none")
	count := text.Count(len(found), "attachment")
	return store.Attachment{}, notFound("%s has %s called %.100s. Give one's id: %s.", t.ID, count, name, choices)
}

type attachmentInput struct {
	One
	Attachment string `json:"attachment" need:"yes" help:"the attachment's name or id"`
}

func attachment(tx *Tx, in *attachmentInput) (*store.Attachment, error) {
	t, err := tx.find(in.ID)
	if err != nil {
		return nil, err
	}
	a, err := findAttachment(t, in.Attachment)
	if err != nil {
		return nil, err
	}
	data, err := tx.home.ReadAttachment(tx.place.session, a.ID)
	if err != nil {
		return nil, err
	}
	// The type on record may have been edited, and front ends act on it.
	kind := mediaType(data)
	tx.out.file = &File{Name: a.Name, Type: kind, Data: data}
	tx.out.Say("%s, %s, %s", a.Name, kind, text.Count(len(data), "byte"))
	if strings.HasPrefix(kind, "text/") && tx.out.Paged {
		tx.out.Block("  ", string(data))
	}
	return &a, nil
}

func detach(tx *Tx, in *attachmentInput) (*store.Task, error) {
	t, err := tx.edit(in.ID)
	if err != nil {
		return nil, err
	}
	a, err := findAttachment(t, in.Attachment)
	if err != nil {
		return nil, err
	}
	t.Attachments = slices.DeleteFunc(t.Attachments, func(other store.Attachment) bool { return other.ID == a.ID })
	tx.out.Say("Removed %s from %s", a.Name, t.ID)
	return t, nil
}
