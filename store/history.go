package store

import (
	"bytes"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// HistoryFilter picks entries of the activity log. An entry must meet every field that is set.
type HistoryFilter struct {
	// ID picks one entry.
	ID string
	// Task picks the entries that changed this task.
	Task string
	// By picks one caller's entries.
	By string
	// Op picks the entries of one operation.
	Op string
	// Undoing picks the entries that took another back.
	Undoing bool
	// Removals picks the entries that removed a task.
	Removals bool
	// Crossings picks the entries by which tasks came from another board, or went to one.
	Crossings bool
	// Since picks the entries from this time on.
	Since time.Time

	// sinceStamp is Since as the log spells it, which would be slow to work out for every line.
	sinceStamp string
}

// prepared gives a filter that is ready for mayMatch.
func (f HistoryFilter) prepared() HistoryFilter {
	if !f.Since.IsZero() {
		f.sinceStamp = Stamp(f.Since)
	}
	return f
}

func (f HistoryFilter) matches(e *Entry) bool {
	changesTask := func(c Change) bool { return c.Task == f.Task }
	switch {
	case f.ID != "" && e.ID != f.ID:
		return false
	case !f.Since.IsZero() && ParseTime(e.At).Before(f.Since):
		return false
	case f.By != "" && e.By != f.By:
		return false
	case f.Op != "" && e.Op != f.Op:
		return false
	case f.Undoing && e.Undoes == "", f.Crossings && e.Crossing == nil:
		return false
	case f.Task != "" && !slices.ContainsFunc(e.Changes, changesTask):
		return false
	}
	return !f.Removals || slices.ContainsFunc(e.Changes, Change.Removes)
}

// mayMatch rules out lines of the log without decoding them, which is most of the cost of reading it. It asks
// only for strings that a matching entry must hold, so it does not depend on how the lines are spaced.
func (f HistoryFilter) mayMatch(lines []byte) bool {
	switch {
	case f.Undoing && !maySpell(lines, "undoes"), f.Crossings && !maySpell(lines, "crossing"):
		return false
	case f.Removals && (!maySpell(lines, "old") || !maySpell(lines, "title")):
		return false
	case f.sinceStamp != "" && !mayBeSince(lines, f.sinceStamp):
		return false
	}
	return maySpell(lines, f.ID) && maySpell(lines, f.Task) && maySpell(lines, f.By) && maySpell(lines, f.Op)
}

// mayBeSince is false of lines whose every time is an earlier stamp. A merge leaves the log out of order, so a
// reader cannot stop at the first old entry.
func mayBeSince(lines []byte, earliest string) bool {
	for {
		_, rest, found := bytes.Cut(lines, []byte(`"at"`))
		if !found {
			return false
		}
		lines = bytes.TrimLeft(rest, `: "`)
		at := string(lines[:min(len(lines), len(earliest))])
		if !isStamp(at) || at >= earliest {
			return true
		}
	}
}

// maySpell tells whether JSON text may hold a string, with whatever escapes.
func maySpell(text []byte, value string) bool {
	return value == "" || bytes.Contains(text, []byte(`"`+value+`"`)) || mayEscape(text, value)
}

// mayEscape tells whether JSON text has escapes that could spell a part of value.
func mayEscape(text []byte, value string) bool {
	const shortEscapes = "\"\\/\b\f\n\r\t"
	if strings.ContainsAny(value, shortEscapes) {
		return bytes.Contains(text, []byte(`\`))
	}
	return bytes.Contains(text, []byte(`\u`))
}

// Activity yields a session's history, newest first: the entries that any of the filters picks, or with no
// filter all of them. It reads the log from its end, and skips torn lines.
func (h *Home) Activity(session string, filters ...HistoryFilter) iter.Seq[*Entry] {
	if len(filters) == 0 {
		filters = []HistoryFilter{{}}
	}
	filters = slices.Clone(filters)
	for i, f := range filters {
		filters[i] = f.prepared()
	}
	mayMatch := func(lines []byte) bool {
		return slices.ContainsFunc(filters, func(f HistoryFilter) bool { return f.mayMatch(lines) })
	}
	matches := func(e *Entry) bool {
		return slices.ContainsFunc(filters, func(f HistoryFilter) bool { return f.matches(e) })
	}
	return func(yield func(*Entry) bool) {
		// An entry may be in an archive and, after a merge or a kill, in a later file too.
		given := map[string]bool{}
		for f, archived := range h.historyFiles(session) {
			for line := range linesBackward(f, mayMatch) {
				entry := decodeEntry(line)
				if entry == nil || !matches(entry) || (archived && given[entry.ID]) {
					continue
				}
				given[entry.ID] = true
				if !yield(entry) {
					return
				}
			}
		}
	}
}

// historyFiles yields a session's log and then its archives, newest first, and says which are archives.
func (h *Home) historyFiles(session string) iter.Seq2[*os.File, bool] {
	return func(yield func(*os.File, bool) bool) {
		visit := func(path string, archived bool) (more bool) {
			f, err := os.Open(path)
			if err != nil {
				return true
			}
			defer func() { _ = f.Close() }()
			return yield(f, archived)
		}
		if !visit(h.ActivityFile(session), false) {
			return
		}
		for _, name := range slices.Backward(h.Archives(session)) {
			if !visit(h.ArchiveFile(session, name), true) {
				return
			}
		}
	}
}

// EntriesOf gives the entries that a filter picks from the lines of a log, oldest first.
func EntriesOf(log []byte, filter HistoryFilter) []*Entry {
	filter = filter.prepared()
	var entries []*Entry
	for line := range bytes.Lines(log) {
		if !filter.mayMatch(line) {
			continue
		}
		if entry := decodeEntry(line); entry != nil && filter.matches(entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// decodeEntry reads a line of the log, or gives nil if it is no entry.
func decodeEntry(line []byte) *Entry {
	const byteOrderMark = "\ufeff"
	line = bytes.TrimPrefix(line, []byte(byteOrderMark))
	if entry := new(Entry); json.Unmarshal(line, entry) == nil {
		return entry
	}
	if entry := new(Entry); Loose(line, entry) == nil {
		return entry
	}
	return nil
}

// linesBackward yields the wanted lines of a file, last first. A line is valid only until the next one.
// wanted is also asked about whole blocks of lines, so that most lines are never looked at.
func linesBackward(f *os.File, wanted func(lines []byte) bool) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		end, _ := f.Seek(0, io.SeekEnd)
		block := make([]byte, blockSize)
		for end > 0 {
			start := max(0, end-int64(len(block)))
			lines := block[:end-start]
			if _, err := f.ReadAt(lines, start); err != nil {
				return
			}
			if start > 0 {
				partial := bytes.IndexByte(lines, '\n')
				if partial < 0 {
					block = make([]byte, min(end, 4*int64(len(block)))) // One line is longer than the block.
					continue
				}
				start += int64(partial)
				lines = lines[partial:]
			}
			end = start
			if !wanted(lines) {
				continue
			}
			for len(lines) > 0 {
				cut := bytes.LastIndexByte(lines, '\n')
				line := lines[cut+1:]
				lines = lines[:max(cut, 0)]
				if len(line) > 0 && wanted(line) && !yield(line) {
					return
				}
			}
		}
	}
}
