package test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The glossary in docs/tutorial.md has the words. This sees only quoted text, and only these slips.
func TestMessagesUseTheGlossarysWords(t *testing.T) {
	const article = `\b(?i:a|an|the|this|that|each|every|any|all|no|one|another|new|some) `
	slips := map[string]*regexp.Regexp{
		"board":  regexp.MustCompile(article + `sessions?\b|\b[Ss]essions? %|^.(\\n)?Sessions?\b`),
		"task":   regexp.MustCompile(article + `(card|ticket)s?\b`),
		"remove": regexp.MustCompile(`(?i)\bdelete[ds]? (an? |the )?(task|attachment|sprint|milestone)`),
	}
	quoted := regexp.MustCompile("\"[^\"]*\"|`[^`]*`")
	comment := regexp.MustCompile(`^\s*(//|/?\*)`)
	read := 0
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		// Recall's strings are its lists of words.
		if err == nil && entry.IsDir() && slices.Contains([]string{"test", "testdata", "recall"}, entry.Name()) {
			return fs.SkipDir
		}
		isSource := filepath.Ext(path) == ".go" || filepath.Ext(path) == ".js"
		if err != nil || !isSource || strings.HasSuffix(path, "_test.go") {
			return err
		}
		for line := range strings.Lines(string(must(os.ReadFile(path))(t))) {
			if comment.MatchString(line) {
				continue
			}
			for _, text := range quoted.FindAllString(line, -1) {
				read++
				for word, slip := range slips {
					if slip.MatchString(text) {
						t.Errorf("%s: the word is %q in %s", path, word, text)
					}
				}
			}
		}
		return nil
	})
	if err != nil || read == 0 {
		t.Errorf("read %d texts: %v", read, err)
	}
}
