package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"
)

// seal describes a session's files as we last left them. While they match it, no editor has saved, and the history
// need not be searched for lost work. A seal that is missing or wrong costs only that search.
type seal struct {
	sum     checksum
	logSize int64
	// at is when that was. A later entry is another program's.
	at string
}

// sealLayout has one length, so that a new seal covers the old without the cost of truncating the file.
const sealLayout = "%08x %012d %015d %24s\n"

func (h *Home) sealFile(session string) string { return h.Local("seals", session) }

func (h *Home) readSeal(session string) seal {
	text, _ := os.ReadFile(h.sealFile(session))
	var s seal
	if _, err := fmt.Sscanf(string(text), sealLayout, &s.sum.crc, &s.sum.size, &s.logSize, &s.at); err != nil {
		return seal{}
	}
	return s
}

// writeSeal comes before the files are written, so that a reader never meets a new board with an old history and
// no seal to explain it.
func (h *Home) writeSeal(session string, sum checksum, logSize int64) {
	const flags = os.O_WRONLY | os.O_CREATE
	f, err := os.OpenFile(h.sealFile(session), flags, privateFile)
	if errors.Is(err, fs.ErrNotExist) && h.MakeLocal("seals") == nil {
		f, err = os.OpenFile(h.sealFile(session), flags, privateFile)
	}
	if err != nil {
		return
	}
	_, _ = fmt.Fprintf(f, sealLayout, sum.crc, sum.size, logSize, Stamp(time.Now()))
	_ = f.Close()
}

func (s seal) covers(sum *checksum, logSize int64) bool {
	return sum != nil && s.sum == *sum && logSize <= s.logSize
}

func (h *Home) logSize(session string) int64 {
	info, err := os.Stat(h.ActivityFile(session))
	if err != nil {
		return 0
	}
	return info.Size()
}

// arrival says when an entry that was made elsewhere reached this machine. Its own time does not tell whether a
// copy that was opened here could have had it.
type arrival struct {
	ID string `json:"id"`
	At string `json:"at"`
}

// keptArrivals is far more entries than arrive while a file is open in an editor.
const keptArrivals = 2000

func (h *Home) arrivalsFile(session string) string { return h.Local("arrivals", session) }

func (h *Home) arrivals(session string) []arrival {
	var list []arrival
	_ = ReadSettings(h.arrivalsFile(session), &list) // Without them, entries go by their own times.
	return list
}

// noteArrivals records the entries that a history has gained.
func (h *Home) noteArrivals(session string, before, after []byte) {
	known := map[string]bool{}
	for _, line := range lastLines(before, 2*keptArrivals) {
		known[string(line)] = true
	}
	list := h.arrivals(session)
	now := Stamp(time.Now())
	for _, line := range lastLines(after, keptArrivals) {
		if known[string(line)] {
			continue
		}
		// An entry that was only redacted has a new line and an old id.
		if entry := decodeEntry(line); entry != nil && !isKnownRedacted(before, line, entry) {
			list = append(list, arrival{ID: entry.ID, At: now})
		}
	}
	_ = WriteFile(h.arrivalsFile(session), Compact(list[max(0, len(list)-keptArrivals):]))
}

func isKnownRedacted(log, line []byte, entry *Entry) bool {
	return bytes.Contains(line, []byte(Redacted)) && bytes.Contains(log, Compact(entry.ID))
}

func lastLines(text []byte, count int) [][]byte {
	var lines [][]byte
	for len(text) > 0 && len(lines) < count {
		cut := bytes.LastIndexByte(text, '\n')
		if line := text[cut+1:]; len(line) > 0 {
			lines = append(lines, line)
		}
		text = text[:max(cut, 0)]
	}
	slices.Reverse(lines)
	return lines
}
