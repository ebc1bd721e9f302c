package store

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/charmap"
)

// Repair is what came of mending a damaged file.
type Repair struct {
	Board *Board
	// Remarks say what was guessed, and what could not be recovered.
	Remarks []string
	// Backup is where the damaged file is kept.
	Backup string
}

// Repair replaces a session's damaged file with all that can be recovered from it. It gives nil if the
// file is sound.
func (h *Home) Repair(session string) (*Repair, error) {
	unlock, err := h.Lock(session)
	if err != nil {
		return nil, err
	}
	defer unlock()
	path := h.TasksFile(session)
	data, err := ReadFile(path, MaxFile)
	if err != nil {
		return nil, err
	}
	if _, err := Decode(data); err == nil {
		return nil, nil
	}
	r := Salvage(data)
	if r.Board.Version > Version {
		return nil, Errorf(Unavailable, "%s has format version %d. Upgrade kanban to repair it.", path, r.Board.Version)
	}
	if r.Backup, err = h.Backup(session, "damaged-tasks.json", data); err != nil {
		return nil, unwritable(err)
	}
	return r, replace(path, r.Board.parts(), func() bool { return holds(path, [][]byte{data}) })
}

// Salvage recovers every complete task of a damaged file, from both sides of conflict markers too.
func Salvage(data []byte) *Repair {
	r := &Repair{}
	text, err := Text(data)
	if err != nil {
		text = r.recode(text)
	}
	ours, theirs, conflicted := sides(text)
	r.Board = r.salvage(ours)
	if conflicted {
		var clashes []Clash
		r.Board, clashes = Merge(&Board{}, r.Board, r.salvage(theirs))
		for _, c := range clashes {
			r.remark("%s: the two sides differ in %s. Kept %.60s; the other value is in a note.", c.Task, c.Field, c.Kept)
		}
	}
	return r
}

func (r *Repair) remark(format string, args ...any) {
	if remark := fmt.Sprintf(format, args...); !slices.Contains(r.Remarks, remark) {
		r.Remarks = append(r.Remarks, remark)
	}
}

// recode reads the bytes that are not UTF-8 as old Windows editors mean them.
func (r *Repair) recode(text []byte) (out []byte) {
	for text = bytes.ReplaceAll(text, []byte{0}, nil); utf8.FullRune(text); {
		c, size := utf8.DecodeRune(text)
		if c == utf8.RuneError && size == 1 {
			c = charmap.Windows1252.DecodeByte(text[0])
			r.remark("Some text was not UTF-8 and was read as Windows-1252. Check its accents.")
		}
		out, text = utf8.AppendRune(out, c), text[size:]
	}
	return out
}

// sides gives the file as each side of its conflict markers has it. Lines keep their numbers.
func sides(text []byte) (ours, theirs []byte, conflicted bool) {
	side := byte('>')
	for line := range bytes.Lines(text) {
		blank := []byte("\n")
		a, b := line, line
		if len(line) >= 7 && strings.IndexByte("<|=>", line[0]) >= 0 && bytes.Count(line[:7], line[:1]) == 7 {
			side, conflicted, a, b = line[0], true, blank, blank
		}
		if side == '=' || side == '|' {
			a = blank
		}
		if side == '<' || side == '|' {
			b = blank
		}
		ours, theirs = append(ours, a...), append(theirs, b...)
	}
	return ours, theirs, conflicted
}

var patterns = sync.OnceValue(func() (p struct{ stringLine, tasks, task, name *regexp.Regexp }) {
	p.stringLine = regexp.MustCompile(`^(\s*(?:["“][\w-]+["”]\s*:\s*)?)["“](.*)["”](,?\s*)$`)
	p.tasks = regexp.MustCompile(`(?i)"tasks"\s*:\s*\[`)
	p.task = regexp.MustCompile(`(?i)\{\s*"(id|title|status|description|createdAt)"\s*:`)
	p.name = regexp.MustCompile(`(?i)"(?:id|title)"\s*:\s*"([^"\n]{1,60})`)
	return p
})

// mendLines mends the slips that have one reading: a missing comma between lines, and curly quotes or
// missing escapes in a line that holds one string. It also drops whole-line comments and trailing commas.
func mendLines(text []byte) []byte {
	lines := bytes.SplitAfter(text, []byte("\n"))
	previous := -1
	for i, line := range lines {
		content := bytes.TrimSpace(line)
		if bytes.HasPrefix(content, []byte("//")) {
			lines[i], content = []byte("\n"), nil
		}
		if len(content) == 0 {
			continue
		}
		if m := patterns().stringLine.FindSubmatch(line); m != nil {
			value := bytes.TrimSuffix(content, []byte(","))
			if !jsontext.Value(fmt.Appendf(nil, "[%s]", value)).IsValid() && !jsontext.Value(fmt.Appendf(nil, "{%s}", value)).IsValid() {
				key := strings.NewReplacer("“", `"`, "”", `"`).Replace(string(m[1]))
				lines[i] = slices.Concat([]byte(key), Compact(string(m[2])), m[3])
			}
		}
		if previous >= 0 {
			before := bytes.TrimRight(lines[previous], ", \t\r\n")
			if len(before) > 0 && strings.IndexByte("{[:", before[len(before)-1]) < 0 && strings.IndexByte("}],", content[0]) < 0 {
				before = append(bytes.Clone(before), ',')
			}
			lines[previous] = append(bytes.Clone(before), '\n')
		}
		previous = i
	}
	return slices.Concat(lines...)
}

// salvage reads one side: whole if mending its lines is enough, and otherwise task by task.
func (r *Repair) salvage(text []byte) *Board {
	if b, err := Decode(text); err == nil {
		return b
	}
	text = mendLines(text)
	if b, err := Decode(text); err == nil {
		return b
	}
	start := 0
	if at := patterns().tasks.FindIndex(text); at != nil {
		start = at[1]
	}
	var tasks []*Task
	end := start // of the last complete task
	lost := func(to int) {
		if gap := bytes.Trim(text[end:to], ",[]{} \t\r\n"); len(gap) > 0 {
			var called []string
			for _, m := range patterns().name.FindAllSubmatch(gap, 6) {
				called = append(called, string(m[1]))
			}
			r.remark("Could not recover the text from line %d on: %.200s", damageAt(text, end+bytes.Index(text[end:], gap), "").Line,
				strings.Join(append(called, "…"), " "))
		}
	}
	for at := start; len(r.Remarks) < 1000; {
		next := patterns().task.FindIndex(text[at:])
		if next == nil {
			break
		}
		at += next[0]
		raw, err := valueDecoder(text[at:]).ReadValue()
		if t := r.salvageTask(raw); err == nil && t != nil {
			lost(at)
			tasks, end = append(tasks, t), at+len(raw)
		}
		at = max(at+1, end)
	}
	b, err := Decode(slices.Concat(text[:start], text[end:]))
	if err != nil || len(b.Tasks) > 0 {
		lost(len(text))
		if b, err = Decode(slices.Concat(text[:start], []byte("]}"))); err != nil {
			if b = (&Board{Version: Version}); start > 0 {
				r.remark("Could not recover what stands before the tasks: plans, decisions and rules.")
			}
		}
	}
	b.Tasks = tasks
	b.mendIDs()
	return b
}

// salvageTask reads a task field by field, and keeps in a note each field that cannot be read.
func (r *Repair) salvageTask(raw jsontext.Value) *Task {
	var sound []member
	var notes Lines
	for _, m := range membersOf(raw) {
		err := Loose(object(append(sound, m)), new(Task))
		if err == nil && tooDeep(m.value) < 0 {
			sound = append(sound, m)
		} else {
			notes = append(notes, fmt.Sprintf("A repair could not read this field: %q: %s", m.name, m.value))
		}
	}
	t := &Task{}
	if Loose(object(sound), t) != nil || t.Title == "" {
		return nil
	}
	if t.Notes = append(t.Notes, notes...); notes != nil {
		r.remark("%s: a field that could not be read is now in a note.", t.ID)
	}
	t.Mend()
	return t
}
