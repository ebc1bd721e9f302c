package gitsync

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	"kanban/store"
)

// ancestor gives the files that both sides grew from. Where histories cross there are several such
// commits, and their merge stands in.
func (s *syncer) ancestor(bases []string) (tree, error) {
	if len(bases) == 0 {
		return tree{}, nil
	}
	files, err := s.tree(bases[0])
	if err != nil || len(bases) == 1 {
		return files, err
	}
	other, otherErr := s.ancestor(bases[1:])
	root, rootErr := s.ancestor(s.mergeBases(bases[0], bases[1]))
	if err := errors.Join(otherErr, rootErr); err != nil {
		return nil, err
	}
	for _, session := range files.sessions() {
		base, _ := s.copy(root, session)
		a, _ := s.copy(files, session)
		b, _ := s.copy(other, session)
		if m, damaged := mergeCopies(base, a, b); damaged == nil {
			err = errors.Join(err, s.put(files, tasksPath(session), m.Tasks))
		}
	}
	return union(other, files), err
}

// receive merges the remote's changes into the live files. It gives the sessions that it had to leave as
// they are, with "" for the settings.
func (s *syncer) receive(base, theirs tree) (left map[string]bool, err error) {
	all, err := s.matchesApart(base, theirs)
	if err == nil {
		all, err = s.dropRemoved(all, base, theirs)
	}
	if err != nil {
		return nil, err
	}
	name(all)
	// All move first, since a session that arrives may need the name of one that is here.
	if err := s.forEach(all, func(m *match) error { return s.rename(m, all) }); err != nil {
		return nil, err
	}
	if err := s.forEach(all, func(m *match) error { return s.receiveSession(m, base, theirs) }); err != nil {
		return nil, err
	}
	if err := s.forEach(all, s.followMoves); err != nil {
		return nil, err
	}
	left = map[string]bool{}
	behind := tree{}
	for _, m := range all {
		for _, session := range []string{m.base, m.ours, m.theirs} {
			if session != "" && s.problems[m.name] != nil {
				left[session] = true
				behind[tasksPath(session)] = base[tasksPath(session)]
				behind[logPath(session)] = base[logPath(session)]
			}
		}
	}
	if err := s.receiveConfig(base[configPath], theirs[configPath]); err != nil {
		s.problems[""] = err
		left[""] = true
		behind[configPath] = base[configPath]
	}
	if maps.Equal(behind, s.Behind) {
		return left, nil
	}
	s.Behind = behind
	return left, s.saveProgress()
}

// forEach takes a step for each session that has no problem yet. One that fails stops only its own session.
func (s *syncer) forEach(all []*match, step func(*match) error) error {
	for _, m := range all {
		if s.problems[m.name] != nil {
			continue
		}
		err := step(m)
		if errors.Is(err, store.ErrNoSession) {
			return err
		}
		if err != nil {
			s.problems[m.name] = err
		}
	}
	return nil
}

// dropRemoved removes each session that one side removed and the other left alone.
func (s *syncer) dropRemoved(all []*match, base, theirs tree) (kept []*match, err error) {
	for _, m := range all {
		was := base[tasksPath(m.base)]
		removed := false
		switch {
		case m.base == "":
		case m.ours == "":
			removed = m.theirs == "" || was == theirs[tasksPath(m.theirs)]
		case m.theirs == "":
			removed, err = s.removeUnlessEdited(m, was)
			if err != nil {
				return nil, err
			}
		}
		if !removed {
			kept = append(kept, m)
		}
	}
	return kept, nil
}

var errEdited = errors.New("edited")

func (s *syncer) removeUnlessEdited(m *match, was entry) (removed bool, err error) {
	data, _ := s.read(was)
	err = s.home.Retire(m.ours, m.heir, func(c store.Copy) error {
		if !bytes.Equal(c.Tasks, data) {
			return errEdited
		}
		return nil
	})
	switch {
	case errors.Is(err, errEdited):
		return false, nil
	case err != nil:
		return false, err
	case m.heir != "":
		s.tell("Board %s was merged into %s on another machine.", m.ours, m.heir)
	default:
		s.tell("Board %s was removed on another machine. kanban sessions restore brings it back.", m.ours)
	}
	return true, nil
}

// receiveFiles stages the attachments that the remote has gained.
func (s *syncer) receiveFiles(m *match, base, theirs tree) error {
	_, late := s.Behind[tasksPath(m.theirs)]
	for path, e := range theirs {
		id, isAttachment := strings.CutPrefix(path, attachmentsPath(m.theirs))
		usable := isAttachment && e.Mode == plainFile && e.Size <= store.MaxAttachment
		if !usable || m.ours != "" && !late && base[attachmentsPath(m.base)+id] == e {
			continue
		}
		data, err := s.blob(e)
		if err != nil {
			return err
		}
		if _, err := s.home.StageAttachment(m.name, data); err != nil {
			return err
		}
	}
	return nil
}

func (s *syncer) receiveSession(m *match, baseFiles, theirFiles tree) error {
	unchanged := baseFiles[tasksPath(m.base)] == theirFiles[tasksPath(m.theirs)] &&
		baseFiles[logPath(m.base)] == theirFiles[logPath(m.theirs)]
	if m.theirs == "" || m.ours != "" && unchanged {
		return nil
	}
	base, _ := s.copy(baseFiles, m.base) // Without one, the merge keeps everything.
	theirs, err := s.copy(theirFiles, m.theirs)
	if err != nil {
		return fmt.Errorf("Cannot read the remote's %s: %w.", tasksPath(m.theirs), err)
	}
	if _, err := view(theirs, "the remote's "+tasksPath(m.theirs), "mend it in the repository"); err != nil {
		return err
	}
	if err := s.receiveFiles(m, baseFiles, theirFiles); err != nil {
		return err
	}
	ourID, theirID := s.home.Identity(m.name).ID, theirs.Identity(m.theirs).ID
	twoIDs := ourID != theirID && s.share == nil // A shared copy has none.
	if m.ours != "" && twoIDs {
		theirs = withID(theirs, theirID)
	}
	var result merged
	var before store.Copy
	err = s.home.Rewrite(m.name, m.ours == "", s.decoder, func(ours store.Copy) (_ store.Copy, err error) {
		if twoIDs {
			ours = withID(ours, ourID)
		}
		before = ours
		result, err = s.merge(base, ours, theirs)
		if err == nil && result.withheld { // No history has a value that was typed by hand.
			_, err = s.home.Backup(m.name, "tasks.json", ours.Tasks)
		}
		return result.Copy, err
	})
	if err != nil {
		return err
	}
	if m.base != "" {
		m.was = baseFiles[tasksPath(m.base)]
		m.moves = movesSince(base.Log, result.Log)
	}
	for _, notice := range result.notices {
		s.tell("%s: %s", m.name, notice)
	}
	if m.ours != "" && theirs.RedactedSince(base, before) {
		err = s.home.AskToRedact(m.name)
		s.remindToRedact(m.name)
	}
	return errors.Join(err, s.receiveArchives(m, baseFiles, theirFiles))
}

func (s *syncer) receiveConfig(was, now entry) error {
	if was == now {
		return nil
	}
	base, _ := s.read(was)
	theirs, err := s.read(now)
	if err != nil {
		return fmt.Errorf("Cannot read the remote's %s: %w.", configPath, err)
	}
	unlock, err := s.home.Lock(".config")
	if err != nil {
		return err
	}
	defer unlock()
	path := s.home.ConfigFile()
	ours, err := store.ReadIfThere(path)
	if err != nil {
		return err
	}
	data, notices, err := mergeConfig(base, ours, theirs, path)
	s.Notices = append(s.Notices, notices...)
	if err != nil || bytes.Equal(data, ours) {
		return err
	}
	if data == nil {
		return os.Remove(path)
	}
	if ours != nil && !bytes.Equal(ours, base) { // It may hold comments, or a value that lost.
		if _, err := s.home.Backup("", configPath, ours); err != nil {
			return err
		}
	}
	return store.WriteFile(path, data)
}
