// Package recall ranks tasks against a query. It knows nothing of boards and does no I/O.
package recall

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// State is how far along a task is.
type State uint8

// The states that ranking tells apart.
const (
	Open State = iota
	Active
	Done
)

// Doc is the searchable part of a task.
type Doc struct {
	Title    string
	Tags     []string
	Text     string    // the description
	Notes    []string  // further passages: notes without their stamps, handoffs, criteria, answers
	Updated  time.Time // zero when unknown
	State    State
	Branches []string // git branches it was started or noted on
}

// Query is what to look for, and the circumstances that decide between near equals.
type Query struct {
	Text    string
	Limit   int
	Now     time.Time
	Branch  string
	Explain bool
}

// Hit is one task found.
type Hit[K comparable] struct {
	Key     K
	Score   float64
	Weak    bool   // the board probably holds nothing on the subject
	Passage string // one line around the best match in Text or Notes; empty when the title says it all
	Why     string // only with Query.Explain
}

// Index answers queries over a changing set of documents.
type Index[K comparable] struct{}

// Search returns the best matches among keys, best first.
func (ix *Index[K]) Search(keys []K, doc func(K) Doc, q Query) []Hit[K] {
	words := strings.Fields(Fold(q.Text))
	var hits []Hit[K]
	for _, key := range keys {
		d := doc(key)
		title, body := Fold(d.Title+" "+strings.Join(d.Tags, " ")), Fold(d.Text+" "+strings.Join(d.Notes, " "))
		score := 0.0
		for _, word := range words {
			if strings.Contains(title, word) {
				score += 2
			} else if strings.Contains(body, word) {
				score++
			}
		}
		if score > 0 {
			hits = append(hits, Hit[K]{Key: key, Score: score})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit[K]) int { return cmp.Compare(b.Score, a.Score) })
	if q.Limit > 0 && len(hits) > q.Limit {
		hits = hits[:q.Limit]
	}
	return hits
}

// HasSubject reports whether text names something to look for.
func HasSubject(text string) bool {
	return !slices.Contains([]string{"", "continue", "what were we doing", "where was i"}, strings.Trim(Fold(text), " ?.!"))
}

// Twin returns the index of the title in others that nearly repeats title, or -1.
func Twin(title string, others []string) int {
	return slices.IndexFunc(others, func(other string) bool { return strings.EqualFold(title, other) })
}

// Fold returns text in the form in which it is compared.
func Fold(text string) string { return strings.ToLower(text) }
