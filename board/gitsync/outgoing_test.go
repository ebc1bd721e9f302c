package gitsync

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestChangedLinesKeepsEveryNewLineWhole(t *testing.T) {
	equal(t, string(changedLines([]byte("a\nb\nc\n"), []byte("a\nbb\nx\nc\n"))), "bb\nx\n")
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() string {
		text := make([]byte, random.IntN(12))
		for i := range text {
			text[i] = "ab\n"[random.IntN(3)]
		}
		return string(text)
	}
	for range 5000 {
		start, end := draw(), draw()
		before, after := start+draw()+end, start+draw()+end
		changed := string(changedLines([]byte(before), []byte(after)))
		for line := range strings.Lines(after) {
			if !strings.Contains(before, line) && !strings.Contains(changed, line) {
				t.Fatalf("from %q to %q, %q lacks %q", before, after, changed, line)
			}
		}
	}
}
