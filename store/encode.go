package store

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// How we lay out the list of tasks.
const (
	listOpener    = "\n  \"tasks\": ["
	taskIndent    = "    "
	taskOpener    = "{\n      \"id\": \""
	taskCloser    = "\n    }"
	taskSeparator = ",\n    "
	listEnd       = "\n  " // The list's closing bracket follows.
)

// Encode writes a board as its tasks.json.
func Encode(b *Board) []byte { return View(b).Encode() }

// Encode writes a draft of a Board or a Copy as its tasks.json.
func (d *Draft) Encode() []byte {
	file := d.encode()
	data := bytes.NewBuffer(make([]byte, 0, file.size))
	_ = file.writeTo(data) // It reads no file, and a buffer takes every byte.
	return data.Bytes()
}

// encoded is a draft as the file that it will be.
type encoded struct {
	head *Board
	// before and after are the text around the tasks, and runs the tasks.
	before, after []byte
	runs          []run
	old           io.ReaderAt
	size          int64
	layout        layout
}

// run is the text of one task or, if that is nil, a span of the old file with any number of untouched ones.
type run struct {
	text       []byte
	start, end int64
}

// encode decodes no task, and encodes only those that the old file does not hold as they are.
func (d *Draft) encode() *encoded {
	file := &encoded{head: d.Board, old: d.edition.file}
	file.before, file.after = aroundTasks(d.Board, d.Len())
	inOld := func(place int) bool { return file.old != nil && !d.isAdded(d.number(place)) }
	var fresh []int
	for place := range d.Len() {
		if !inOld(place) {
			fresh = append(fresh, place)
		}
	}
	texts := make([][]byte, len(fresh))
	inParallel(len(fresh), func(i int) { texts[i] = d.At(fresh[i]).encode() })

	builder := newLayoutBuilder(file.before, file.after, d.Len())
	for place := range d.Len() {
		if !inOld(place) {
			builder.addText(texts[0])
			file.runs = append(file.runs, run{text: texts[0]})
			texts = texts[1:]
			continue
		}
		was := int(d.number(place))
		start, end := d.edition.layout.span(was, was)
		builder.add(int(end-start), d.edition.layout.sums().at(was))
		file.keep(start, end)
	}
	file.layout = builder.layout()
	file.size = int64(builder.next + len(file.after))
	if d.Len() > 0 {
		file.size -= int64(len(taskSeparator))
	}
	return file
}

// keep adds a task of the old file, to the last run if it follows that there.
func (e *encoded) keep(start, end int64) {
	if last := len(e.runs) - 1; last >= 0 && e.runs[last].end+int64(len(taskSeparator)) == start {
		e.runs[last].end = end
		return
	}
	e.runs = append(e.runs, run{start: start, end: end})
}

// aroundTasks gives the text before a board's first task and after its last.
func aroundTasks(head *Board, tasks int) (before, after []byte) {
	text := append(Compact(head, jsontext.WithIndent("  ")), '\n')
	if tasks == 0 {
		return text, nil
	}
	at := bytes.Index(text, []byte(listOpener)) + len(listOpener)
	return slices.Concat(text[:at], []byte("\n"+taskIndent)), slices.Concat([]byte(listEnd), text[at:])
}

// writeTo gives errChanged if the old file has been cut short.
func (e *encoded) writeTo(to io.Writer) error {
	w := buffered(to)
	defer writers.Put(w)
	_, _ = w.Write(e.before) // Flush reports a failure to write.
	for i, r := range e.runs {
		if i > 0 {
			_, _ = w.WriteString(taskSeparator)
		}
		if r.text != nil {
			_, _ = w.Write(r.text)
			continue
		}
		size := r.end - r.start
		_, err := io.CopyN(w, io.NewSectionReader(e.old, r.start, size), size)
		if errors.Is(err, io.EOF) {
			return errChanged
		}
		if err != nil {
			return err
		}
	}
	_, _ = w.Write(e.after)
	return w.Flush()
}

func (t *Task) encode() []byte {
	if t.verbatim {
		return t.raw
	}
	text := Compact(t, jsontext.WithIndent("  "), jsontext.WithIndentPrefix(taskIndent))
	// CWIM writes an empty description, and its files survive field for field.
	const (
		lineStart = "\n      "
		blank     = `"description": ""`
		status    = lineStart + `"status":`
	)
	if t.Description == "" && bytes.Contains(t.raw, []byte(blank)) {
		text = bytes.Replace(text, []byte(status), []byte(lineStart+blank+","+status), 1)
	}
	return text
}
