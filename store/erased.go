package store

import (
	"iter"
	"slices"
	"strings"
	"time"

	"kanban/store/internal/rawjson"
)

// erasure lets us know a text again that held a secret, when an editor saves a copy from before the redaction. It
// holds neither the text nor the secret.
type erasure struct {
	// Sum is the checksum of the text and of the id of its task or board.
	Sum string `json:"sum"`
	// Start and End say where in the text the secret was.
	Start int       `json:"start"`
	End   int       `json:"end"`
	At    time.Time `json:"at"`
}

// erasureLife is longer than a file stays open in an editor.
const erasureLife = 7 * 24 * time.Hour

func (h *Home) erasuresFile() string { return h.Local("erasures.json") }

func (h *Home) erasures() []erasure {
	var list []erasure
	_ = ReadSettings(h.erasuresFile(), &list) // Without them, a saved file is taken as it is.
	return slices.DeleteFunc(list, func(e erasure) bool { return time.Since(e.At) > erasureLife })
}

// NoteErasures records which texts of a board held a secret that has now been redacted.
func (h *Home) NoteErasures(before *Board, secret string) error {
	unlock, err := h.Lock(".erasures")
	if err != nil {
		return err
	}
	defer unlock()
	list := h.erasures()
	note := func(id string, record any) {
		for text := range textsOf(record) {
			if start := strings.Index(text, secret); start >= 0 {
				list = append(
					list,
					erasure{Sum: Sum([]byte(id + text)), Start: start, End: start + len(secret), At: time.Now()},
				)
			}
		}
	}
	note(before.ID, before.Head())
	for _, t := range before.Tasks {
		note(t.ID, t)
	}
	return WriteFile(h.erasuresFile(), Compact(list))
}

func textsOf(record any) iter.Seq[string] {
	return func(yield func(string) bool) {
		dec := rawjson.Decoder(Compact(record))
		for {
			token, err := dec.ReadToken()
			if err != nil || token.Kind() == '"' && !yield(token.String()) {
				return
			}
		}
	}
}

// eraseAgain redacts what a draft has got back from before a redaction, and tells whether there was any.
func (d *Draft) eraseAgain(list []erasure) (erased bool) {
	if len(list) == 0 {
		return false
	}
	bySum := map[string]erasure{}
	for _, e := range list {
		bySum[e.Sum] = e
	}
	for _, t := range d.Tasks() {
		if clean := withoutErased(bySum, t.ID, t); clean != t {
			d.Put(clean)
			erased = true
		}
	}
	head := d.Head()
	if clean := withoutErased(bySum, d.ID, head); clean != head {
		d.Board = clean
		erased = true
	}
	return erased
}

// withoutErased starts again after each secret, since one text may have been redacted twice.
func withoutErased[T any](bySum map[string]erasure, id string, record *T) *T {
	for text := range textsOf(record) {
		e, found := bySum[Sum([]byte(id+text))]
		if !found || e.Start < 0 || e.Start >= e.End || e.End > len(text) {
			continue
		}
		if clean := redactRecord(&eraser{secret: text[e.Start:e.End]}, record); clean != record {
			return withoutErased(bySum, id, clean)
		}
	}
	return record
}
