package dialect

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"kanban/board/slice"
	"kanban/store"
)

// maxShellTokens bounds how much of a command is read, and so how many names are looked for on disk.
const maxShellTokens = 120

const (
	quotedPattern = `'[^']*'|"[^"]*"`
	// Any other backslash may be part of a Windows path.
	escapedPattern = `\\[ ()]`
	operators      = "|;&()\n"
	tokenPattern   = `(?:` + quotedPattern + `|` + escapedPattern + `|[^\s'"<>` + operators + `])+|[` + operators + `]`
)

// shellReader finds what may be a file's name in a command. It runs nothing.
type shellReader struct {
	token, quoted *regexp.Regexp
	tokensLeft    int
	paths         []string
}

// shellFiles gives the files that a command names, each in the folder that the command has gone to by then.
func shellFiles(command, dir string) []string {
	r := &shellReader{
		token:      regexp.MustCompile(tokenPattern),
		quoted:     regexp.MustCompile(quotedPattern),
		tokensLeft: maxShellTokens,
	}
	r.read(command, dir)
	return slice.Filter(slice.Unique(r.paths), isFile)
}

func (r *shellReader) read(script, dir string) {
	now := shellFolder{dir: dir, previous: dir}
	var outer []shellFolder
	var words []string
	for _, token := range r.token.FindAllString(script, r.tokensLeft) {
		if r.tokensLeft == 0 {
			return
		}
		r.tokensLeft--
		if !strings.Contains(operators, token) {
			words = append(words, r.readWord(token, now.dir))
			continue
		}
		now = now.after(words)
		words = nil
		switch {
		case token == "(":
			outer = append(outer, now)
		case token == ")" && len(outer) > 0: // A subshell's cd ends with it.
			now = outer[len(outer)-1]
			outer = outer[:len(outer)-1]
		}
	}
}

// readWord gives a word without its quotes. What stands between them may be a name, or a script as after bash -c.
func (r *shellReader) readWord(token, dir string) string {
	word := r.quoted.ReplaceAllStringFunc(token, func(quoted string) string {
		inner := quoted[1 : len(quoted)-1]
		r.paths = append(r.paths, pathFrom(dir, inner))
		r.read(inner, dir)
		return inner
	})
	word = strings.NewReplacer(`\ `, " ", `\(`, "(", `\)`, ")").Replace(word)
	r.paths = append(r.paths, pathFrom(dir, word))
	return word
}

// shellFolder is where a shell is, and where it was before.
type shellFolder struct{ dir, previous string }

// after gives where a simple command leaves the shell. A cd to a folder that cannot be found changes nothing.
func (f shellFolder) after(words []string) shellFolder {
	for len(words) > 0 && slices.Contains([]string{"{", "if", "then", "else", "do"}, words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || !slices.Contains([]string{"cd", "pushd", "popd"}, words[0]) {
		return f
	}
	if words[0] == "popd" || slices.Contains(words, "-") {
		return shellFolder{dir: f.previous, previous: f.dir}
	}
	target := slices.IndexFunc(words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") })
	if target < 0 {
		return f
	}
	expanded, err := store.ExpandPath(words[1+target], "The folder")
	if err != nil {
		return f
	}
	dir := pathFrom(f.dir, expanded)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return f
	}
	return shellFolder{dir: dir, previous: f.dir}
}

// pathFrom gives the whole path of one that may be relative to a folder.
func pathFrom(dir, path string) string {
	path = nativePath(path)
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(dir, path))
	}
	return path
}
