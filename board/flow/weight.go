package flow

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"kanban/board/text"
	"kanban/store"
)

// Where there is no room for every note, those that state the next step or a dead end go first. Nothing here
// understands a note: these are only the words with which people and agents announce the two.

func nextStepWords() []string {
	return []string{
		"next:", "next step", "next up", "next,", "next -", "next is", "next i ", "next we ", "todo", "to do:",
		"remaining", "remains:", "still need", "still to ", "left to do", "checkpoint:", "resume ", "pick up ",
		"continue with", "continue from", "次は", "次:", "次：", "次に", "残り",
	}
}

func deadEndWords() []string {
	return []string{
		"dead end", "dead-end", "tried ", "ruled out", "reverted", "abandon", "gave up", "no luck", "no good",
		"n't work", "not work", "n't help", "not help", "not the cause", "n't the cause", "failed", "fails", "breaks",
		"broke ", "do not ", "don't ", "never ", "avoid ", "instead", "stop", "ダメ", "失敗", "効果なし",
	}
}

// NextStepAt gives the place in a note at which it starts to say what comes next, or -1. Words that open a clause
// are surer than those inside one, which may speak of a todo list or the remaining callers.
func NextStepAt(note string) int {
	if at := firstOf(note, nextStepWords(), startsClause); at >= 0 {
		return at
	}
	return firstOf(note, nextStepWords(), startsWord)
}

// AnnouncesNextStep is true of a note in which a clause opens with the next step.
func AnnouncesNextStep(note string) bool {
	return firstOf(note, nextStepWords(), startsClause) >= 0
}

// StatesDeadEnd is true of a note that says what not to try.
func StatesDeadEnd(note string) bool {
	return firstOf(note, deadEndWords(), startsWord) >= 0
}

// firstOf gives the first place at which one of the words stands and counts, or -1.
func firstOf(note string, words []string, counts func(before, word string) bool) int {
	// Only ASCII is lowered, so that places stay the same.
	lower := strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToLower(r)
		}
		return r
	}, note)
	first := -1
	for _, word := range words {
		at := strings.Index(lower, word)
		for at >= 0 && !counts(lower[:at], word) {
			further := strings.Index(lower[at+1:], word)
			if further < 0 {
				at = -1
			} else {
				at += 1 + further
			}
		}
		if at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

func startsWord(before, word string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return last < 'a' || last > 'z' || strings.HasPrefix(word, "n't")
}

// clauseLead may stand between the end of one clause and the first word of the next.
const clauseLead = " \t*#>-–—("

func startsClause(before, word string) bool {
	if strings.HasSuffix(word, ":") {
		return startsWord(before, word)
	}
	before = strings.TrimRight(before, clauseLead)
	last, _ := utf8.DecodeLastRuneInString(before)
	return before == "" || strings.ContainsRune(".,;!?…\n。、", last)
}

// Outcome is what came of a task so far: why it was dropped, the handoff that stands, or else its last note. Once the
// task is closed, what a note said would come next is left out. The source names an agent that wrote the words, so
// that they cannot pass for the director's.
func Outcome(t *store.Task) (words, source string) {
	if why := WhyDropped(t); why != "" {
		return why, "reason"
	}
	handedIn := IsClosed(t) || t.Status == store.Review
	if handoff := LastHandoff(t); handedIn && handoff != nil && handoff.Summary != "" {
		return handoff.Summary, "handoff" + text.Labelled(" by ", handoff.By)
	}
	notes := CurrentNotes(t)
	if len(notes) == 0 {
		return "", ""
	}
	last := notes[len(notes)-1]
	source = "last note" + text.Labelled(" by ", Signature(last.Note))
	if IsClosed(t) {
		return ClosingNote(t), source
	}
	return strings.TrimSpace(last.Text), source
}

// ClosingNote is the last note of closed work, without what it said would come next.
func ClosingNote(t *store.Task) string {
	last := LastNote(t)
	if at := firstOf(last, nextStepWords(), startsClause); at >= 0 {
		last = strings.TrimRight(last[:at], clauseLead+",;、\n")
	}
	return strings.TrimSpace(last)
}
