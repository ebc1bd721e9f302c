package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"kanban/board"
	"kanban/store"
)

func edit(e *env) error {
	if err := e.refuseIfJoined(); err != nil {
		return err
	}
	editing, err := e.service.Edit(e.caller(), e.flag("session"), e.word("id"))
	if err != nil {
		return err
	}
	// Among the backups, a copy that fails its check is kept, and redact reaches it.
	path, err := e.home.Backup(editing.Session(), "edit.json", editing.Text)
	if err != nil {
		return err
	}
	for {
		editorErr := e.runEditor(path)
		text, err := store.ReadFile(path, store.MaxFile)
		if err != nil {
			return err
		}
		if bytes.Equal(text, editing.Text) {
			_ = os.Remove(path)
			e.tell("Nothing was changed.")
			return editorErr
		}
		var reply *board.Reply
		if err = editorErr; err == nil {
			reply, err = editing.Save(text)
		}
		if err == nil {
			_ = os.Remove(path)
			return e.show(reply)
		}
		if e.tell("kanban: %v", err); width(e.stdin) == 0 || !e.confirm("Edit it again?") {
			e.tell("Your text is kept at %s", path)
			return errSaid
		}
	}
}

// runEditor goes through the shell as git does, since $EDITOR may hold arguments.
func (e *env) runEditor(path string) error {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	cmd := exec.Command("/bin/sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", path)
	if runtime.GOOS == "windows" {
		cmd = exec.Command("cmd", "/c", cmp.Or(editor, "notepad"), path)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = e.stdin, e.stdout, e.stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor failed (%w); set $EDITOR to one that works", err)
	}
	return nil
}
