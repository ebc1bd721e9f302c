package gitsync

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"kanban/store"
)

// The paths of our files in a commit. Any other is carried along, and never read or written.
const configPath = "config.json"

func tasksPath(session string) string       { return "sessions/" + session + "/tasks.json" }
func logPath(session string) string         { return "sessions/" + session + "/activity.jsonl" }
func attachmentsPath(session string) string { return "sessions/" + session + "/attachments/" }

// sessionOf gives the session that a path is a file of, or "".
func sessionOf(path string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(path, "sessions/"), "/")
	inFolder := strings.HasPrefix(path, attachmentsPath(name)) || strings.HasPrefix(path, archivesPath(name))
	isOurs := path == tasksPath(name) || path == logPath(name) || inFolder
	if !isOurs || store.CheckName(name) != nil {
		return ""
	}
	return name
}

func (t tree) sessions() (names []string) {
	for path := range t {
		if name := sessionOf(path); name != "" && path == tasksPath(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// foreign names a file that shows a commit to be of someone's code: it has no session, and more than a
// host puts in a new repository.
func (t tree) foreign() string {
	if t.sessions() != nil {
		return ""
	}
	for _, path := range slices.Sorted(maps.Keys(t)) {
		stem, _, _ := strings.Cut(strings.ToLower(path), ".")
		fromHost := strings.HasPrefix(path, ".git") || stem == "readme" || stem == "license"
		if path != configPath && !fromHost {
			return path
		}
	}
	return ""
}

// copy reads a session from a commit. Its log may have any size, since the next snapshot cuts it.
func (r *repo) copy(files tree, session string) (store.Copy, error) {
	tasks, err := r.read(files[tasksPath(session)])
	if err != nil {
		return store.Copy{}, err
	}
	log, err := r.readAnySize(files[logPath(session)])
	return store.Copy{Tasks: tasks, Log: log, Decoder: r.decoder}, err
}

// snapshot makes next hold the live files. The sessions that are left, and files that cannot be read,
// keep the versions that next has.
func (s *syncer) snapshot(committed, next tree, left map[string]bool) error {
	sessions := s.sessions()
	before := s.identities()
	for _, session := range sessions {
		if !left[session] {
			if err := s.snapshotSession(committed, next, session); err != nil {
				s.problems[session] = err
			}
		}
	}
	for path := range next {
		session := sessionOf(path)
		if session == "" || left[session] || slices.Contains(sessions, session) {
			continue
		}
		// A folder that is only out of reach, as behind a broken link, was not removed.
		if _, err := os.Lstat(s.home.Path(session)); errors.Is(err, fs.ErrNotExist) || s.home.Exists(session) {
			delete(next, path)
		}
	}
	if !slices.Equal(sessions, s.sessions()) || before != s.identities() {
		// Half of a rename would be a removal, and half of a link a reason to unite two boards.
		return store.ErrNoSession
	}
	if s.share != nil {
		return s.describeProject(next)
	}
	data, err := store.ReadIfThere(s.home.ConfigFile())
	if err == nil {
		_, err = decodeConfig(data, s.home.ConfigFile())
	}
	if err != nil {
		s.problems[""] = err
	} else if !left[""] {
		return s.put(next, configPath, data)
	}
	return nil
}

func (s *syncer) snapshotSession(committed, next tree, session string) error {
	if err := store.CheckName(session); err != nil {
		return err
	}
	live, err := s.home.Copy(session)
	if err != nil || live.Tasks == nil {
		return err
	}
	live.Decoder = s.decoder
	c, err := s.outgoing(live)
	if err != nil {
		return err
	}
	tasks, log := tasksPath(session), logPath(session)
	files := tree{tasks: next[tasks], log: next[log]}
	// A board that is as it was committed need not be decoded, and has the attachments that it had.
	unchanged := next[tasks] == committed[tasks] && next[tasks].holds(c.Tasks)
	if !unchanged {
		if err := s.snapshotAttachments(files, next, session, live); err != nil {
			return err
		}
		if err := s.put(files, tasks, c.Tasks); err != nil {
			return err
		}
		if s.share != nil { // The search for secrets reads it next.
			s.blobs[files[tasks].ID] = c.Tasks
		}
	}
	if err := s.put(files, log, c.Log); err != nil {
		return err
	}
	if err := s.snapshotArchives(files, next, session); err != nil {
		return err
	}
	if !unchanged {
		maps.DeleteFunc(next, func(path string, _ entry) bool { return sessionOf(path) == session })
	}
	next.set(log, files[log])
	maps.Copy(next, files)
	return nil
}

// snapshotAttachments puts those of a board in files, and fails unless the board is sound.
func (s *syncer) snapshotAttachments(files, last tree, session string, c store.Copy) error {
	b, err := view(c, s.home.TasksFile(session), "mend it, or run kanban doctor --fix")
	if err != nil {
		return err
	}
	for _, t := range b.WithAttachments() {
		for _, a := range t.Attachments {
			// An attachment is named by its content, so one that a commit has need not be read.
			path := attachmentsPath(session) + a.ID
			if last[path].ID != "" {
				files[path] = last[path]
				continue
			}
			data, _ := s.home.ReadAttachment(session, a.ID) // One that is not on this machine is left out.
			if err := s.put(files, path, data); err != nil {
				return err
			}
		}
	}
	return nil
}
