package store

import (
	"os"
	"path/filepath"
	"time"
)

// MaxAttachment is the size of the largest attachment.
const MaxAttachment = 20 << 20

// keepSpares is how long undo can bring a deleted attachment back.
const keepSpares = 30 * 24 * time.Hour

// An attachment's file lies in the session's folder while a task refers to it, and under .local before
// and after. So a failed write leaves nothing to sync, and undo can bring a deleted file back.
func (h *Home) attachmentPaths(session, id string) (used, spare string) {
	return h.Path(session, "attachments", id), h.Local("attachments", session, id)
}

// isFileName keeps an id that was typed by hand from naming a file elsewhere.
func isFileName(id string) bool { return id == filepath.Base(id) && filepath.IsLocal(id) }

// StageAttachment stores a file for a task to refer to, and gives its id.
func (h *Home) StageAttachment(session string, data []byte) (string, error) {
	id := Sum(data)
	used, spare := h.attachmentPaths(session, id)
	if exists(used) {
		return id, nil
	}
	unlock, err := h.Lock(".attachments")
	if err != nil {
		return "", err
	}
	defer unlock()
	for _, old := range olderThan(keepSpares, filepath.Dir(spare)) {
		_ = os.Remove(old)
	}
	if err := h.withRoom(func() error { return WriteFile(spare, data) }); err != nil {
		return "", unwritable(err)
	}
	return id, nil
}

// ReadAttachment gives an attachment's bytes.
func (h *Home) ReadAttachment(session, id string) ([]byte, error) {
	if isFileName(id) {
		used, spare := h.attachmentPaths(session, id)
		for _, path := range []string{used, spare} {
			if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
				return ReadFile(path, MaxAttachment)
			}
		}
	}
	const missing = "The file of attachment %s is not on this machine. Run kanban sync, or attach it again."
	return nil, Errorf(NotFound, missing, id)
}

// attachmentsToMove tells, for each attachment of some tasks that a write touches, whether it is in use afterwards.
func attachmentsToMove(touched []*Task, after *Draft) map[string]bool {
	moving := attachmentIDs(touched)
	if len(moving) == 0 {
		return nil
	}
	inUse := attachmentIDs(after.WithAttachments())
	for id := range moving {
		moving[id] = inUse[id]
	}
	return moving
}

// WithAttachments lists the tasks that have any.
func (d *Draft) WithAttachments() []*Task {
	return d.Having(Flag("attached", func(t *Task) bool { return len(t.Attachments) > 0 }))
}

// moveAttachments moves their files to where they now belong.
func (h *Home) moveAttachments(session string, moving map[string]bool) {
	for id, inUse := range moving {
		from, to := h.attachmentPaths(session, id)
		if inUse {
			from, to = to, from
		}
		if !isFileName(id) || !exists(from) {
			continue
		}
		// A failure loses nothing, since ReadAttachment looks in both places.
		_ = os.MkdirAll(filepath.Dir(to), privateFolder)
		_ = os.Chtimes(from, time.Now(), time.Now())
		_ = rename(from, to)
	}
}

func attachmentIDs(tasks []*Task) map[string]bool {
	ids := map[string]bool{}
	for _, t := range tasks {
		if t == nil {
			continue
		}
		for _, a := range t.Attachments {
			ids[a.ID] = true
		}
	}
	return ids
}

// StageFilesOf readies the files of tasks that go from one session to another. One that is not on this machine
// is left for sync to bring.
func (h *Home) StageFilesOf(tasks []*Task, from, to string) error {
	for _, t := range tasks {
		for _, a := range t.Attachments {
			data, err := h.ReadAttachment(from, a.ID)
			if err == nil {
				_, err = h.StageAttachment(to, data)
			}
			if err != nil && AsError(err).Code != NotFound {
				return err
			}
		}
	}
	return nil
}
