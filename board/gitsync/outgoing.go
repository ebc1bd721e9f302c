package gitsync

import (
	"bytes"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"kanban/board/secret"
	"kanban/store"
	"kanban/store/merge"
)

// This file decides what of a shared board leaves the machine. Its identity stays, since that names other boards
// and projects after a merge or a link, and so does the history that tells of other boards or of settings.

// mergesOf lists the entries by which boards were merged into the one that a session holds, and are so still.
func mergesOf(home *store.Home, session string, head *store.Board) store.Words {
	var merges store.Words
	if len(head.FormerIDs) == 0 {
		return nil
	}
	for entry := range home.Activity(session, store.HistoryFilter{Crossings: true}) {
		c := entry.Crossing
		if c.Merged != "" && !c.Parted && (c.From == head.ID || slices.Contains(head.FormerIDs, c.From)) {
			merges = append(merges, entry.ID)
		}
	}
	return merges
}

// checkAgreed refuses a board that has become one with another, which nobody has agreed to share.
func (s *syncer) checkAgreed(head *store.Board) error {
	if head.ID != "" && head.ID != s.share.Board && !slices.Contains(head.FormerIDs, s.share.Board) {
		return store.ErrNoSession // Another board has taken its name.
	}
	for _, id := range mergesOf(s.home, s.share.Session, head) {
		if !slices.Contains(s.share.Merges, id) {
			const message = "Sharing of %s is paused, since another board was merged with it. " +
				"In the project's checkout, kanban share shares all of it; kanban undo parts them again."
			return store.Errorf(store.Conflict, message, s.share.Session)
		}
	}
	return nil
}

// outgoing gives a live copy as commits have it.
func (s *syncer) outgoing(c store.Copy) (store.Copy, error) {
	if s.share == nil {
		return c, nil
	}
	if err := s.checkAgreed(c.Head()); err != nil {
		return store.Copy{}, err
	}
	return s.withoutOtherBoards(c)
}

func (s *syncer) withoutOtherBoards(c store.Copy) (store.Copy, error) {
	log, err := s.outgoingHistory(c.Log)
	if err != nil || c.Tasks == nil {
		return store.Copy{Log: log}, err
	}
	b, err := view(c, s.home.TasksFile(s.share.Session), "mend it, or run kanban doctor --fix")
	if err != nil {
		return store.Copy{}, err
	}
	public := b.Afresh()
	public.SetIdentity(&store.Board{})
	c.Tasks = public.Encode()
	c.Log = log
	return c, nil
}

// outgoingHistory gives the lines of a log or an archive that commits have.
func (s *syncer) outgoingHistory(lines []byte) ([]byte, error) {
	if s.share == nil {
		return lines, nil
	}
	public, _, err := s.splitHistory(lines)
	return public, err
}

// splitHistory parts the lines that may be sent from those that tell of other boards or of the home.
func (s *syncer) splitHistory(lines []byte) (public, private []byte, err error) {
	gone := s.departures()
	crossed := gone.crossed || bytes.Contains(lines, []byte(`"copyOf"`))
	var published map[string]bool
	if crossed {
		published, err = s.publishedEntries()
		if err != nil {
			return nil, nil, err
		}
	}
	stays := func(line []byte) bool {
		if !crossed && plainlyOfTheBoard(line) {
			return false
		}
		var entry store.Entry
		torn := json.Unmarshal(line, &entry) != nil
		return torn || ofTheHome(&entry) || (crossed && gone.concern(&entry) && !published[entry.ID])
	}
	for line := range bytes.Lines(lines) {
		if stays(line) {
			private = append(private, line...)
		} else {
			public = append(public, line...)
		}
	}
	return public, private, nil
}

// ofTheHome is true of an entry that is in a board's history only because its author stood there, as when they
// changed a setting. A redaction has no changes either, but teammates must hear of it.
func ofTheHome(entry *store.Entry) bool {
	return entry.About != "" || (len(entry.Changes) == 0 && entry.Op != store.OpRedact)
}

// plainlyOfTheBoard spares the decoding of nearly every line.
func plainlyOfTheBoard(line []byte) bool {
	return bytes.Contains(line, []byte(`"changes":[{`)) && !bytes.Contains(line, []byte(`"about"`))
}

// departures are the tasks that have left the board for another.
type departures struct {
	// crossed is set if the history tells of any other board.
	crossed bool
	// leftAt has the time at which each went, and last is the latest.
	leftAt map[string]string
	last   string
}

func (s *syncer) departures() departures {
	gone := departures{leftAt: map[string]string{}}
	met := map[string]bool{}
	for entry := range s.home.Activity(s.share.Session, store.HistoryFilter{Crossings: true}) {
		gone.crossed = true
		if entry.Crossing.Parted {
			gone.last = max(gone.last, entry.At)
		}
		for _, c := range entry.Changes {
			if c.Task == "" || c.Field != "" || met[c.Task] {
				continue
			}
			met[c.Task] = true // Its newest crossing says where it is.
			if c.Removes() {
				gone.leftAt[c.Task] = entry.At
				gone.last = max(gone.last, entry.At)
			}
		}
	}
	return gone
}

// concern tells whether an entry is about another board, or about what has gone to one. Facts go with their tasks,
// so an earlier change to the board itself may be.
func (d departures) concern(entry *store.Entry) bool {
	left := func(c store.Change) bool {
		if c.Task == "" {
			return entry.At <= d.last
		}
		return entry.At <= d.leftAt[c.Task] // A teammate's edit may have brought it back since.
	}
	return entry.Crossing != nil || entry.CopyOf != "" || slices.ContainsFunc(entry.Changes, left)
}

// publishedEntries gives the ids in the remote's history. They stay there, whatever has become of their tasks.
func (s *syncer) publishedEntries() (map[string]bool, error) {
	theirs, err := s.tree(s.theirs)
	if err != nil {
		return nil, err
	}
	files := slices.Collect(maps.Values(theirs.archives(s.share.Session)))
	ids := map[string]bool{}
	for _, file := range append(files, theirs[logPath(s.share.Session)]) {
		lines, err := s.readAnySize(file)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(lines) {
			var entry struct {
				ID string `json:"id"`
			}
			if json.Unmarshal(line, &entry) == nil {
				ids[entry.ID] = true
			}
		}
	}
	return ids, nil
}

// merge joins a live copy with the remote's. What stays on this machine is taken out first and put back after.
func (s *syncer) merge(base, live, theirs store.Copy) (merged, error) {
	if s.share == nil {
		return mergeCopies(base, live, theirs)
	}
	ours, err := s.outgoing(live)
	if err != nil {
		return merged{}, err
	}
	_, private, err := s.splitHistory(live.Log)
	if err != nil {
		return merged{}, err
	}
	ours, notices := yieldClaims(base, ours, theirs, s.share.Error != "")
	m, err := mergeCopies(base, ours, theirs)
	if err != nil {
		return m, err
	}
	m.notices = append(notices, m.notices...)
	if private != nil {
		m.Log = merge.Logs(m.Log, private)
	}
	b, err := m.Board()
	if err != nil {
		return m, err
	}
	b.SetIdentity(live.Head())
	if b.ID == "" {
		b.ID = s.share.Board
	}
	m.Tasks = store.Encode(b)
	return m, nil
}

// newSecrets lists what looks like a secret in some files, and is not in the remote's versions of them.
func (s *syncer) newSecrets(files, theirs tree) ([]secret.Finding, error) {
	var found []secret.Finding
	for _, path := range slices.Sorted(maps.Keys(files)) {
		data, err := s.readAnySize(files[path])
		if err != nil {
			return nil, err
		}
		before, _ := s.readAnySize(theirs[path]) // Without it, all is new.
		if path == tasksPath(s.share.Session) || path == logPath(s.share.Session) {
			data = changedLines(before, data) // No text in JSON runs over two lines.
		}
		if len(secret.Find(data)) == 0 {
			continue
		}
		known, err := s.copy(theirs, s.share.Session)
		if err != nil {
			return nil, err
		}
		for _, finding := range secret.New(slices.Concat(known.Tasks, known.Log, before), data) {
			if !slices.Contains(found, finding) {
				found = append(found, finding)
			}
		}
	}
	return found, nil
}

// changedLines gives a text without the lines with which an earlier version starts and ends too.
func changedLines(before, after []byte) []byte {
	start := merge.SharedLines(before, after)
	before, after = before[start:], after[start:]
	for len(after) > 0 {
		lastLine := after[bytes.LastIndexByte(after[:len(after)-1], '\n')+1:]
		rest, shared := bytes.CutSuffix(before, lastLine)
		if !shared {
			break
		}
		before = rest
		after = after[:len(after)-len(lastLine)]
	}
	return after
}
