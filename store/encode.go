package store

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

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
	file := d.plan()
	// A buffer that is read into doubles unless it has room to spare.
	data := bytes.NewBuffer(make([]byte, 0, file.size+bytes.MinRead))
	_ = file.writeTo(data) // It reads no file, and a buffer takes every byte.
	return data.Bytes()
}

// encoded is a draft as the file that it will be.
type encoded struct {
	head *Board
	// before and after are the text around the tasks, and runs the tasks.
	before, after []byte
	runs          []run
	old           *edition
	size          int64
	layout        layout
}

// run is one task to encode or, if that is nil, untouched tasks that stand together in the old file.
type run struct {
	task *Task
	text []byte
	// first and last are the places that those have there.
	first, last int
}

// plan decodes no task, and encodes only those that the old file does not hold as they are.
func (d *Draft) plan() *encoded {
	file := &encoded{head: d.Board, old: d.edition, runs: d.runs()}
	file.before, file.after = aroundTasks(d.Board, d.Len())
	inParallel(len(file.runs), func(i int) {
		if r := &file.runs[i]; r.task != nil {
			r.text = r.task.encode()
		}
	})
	builder := newLayoutBuilder(file.before, file.after, d.Len())
	for _, r := range file.runs {
		if r.task != nil {
			builder.addText(r.text)
		} else {
			builder.addKept(d.edition.layout, r.first, r.last)
		}
	}
	file.layout = builder.layout()
	file.size = int64(builder.next + len(file.after))
	if d.Len() > 0 {
		file.size -= int64(len(taskSeparator))
	}
	return file
}

func (d *Draft) runs() []run {
	var runs []run
	for place := 0; place < d.Len(); place++ {
		number := d.number(place)
		if d.edition.file == nil || d.isAdded(number) {
			runs = append(runs, run{task: d.At(place)})
			continue
		}
		last := number
		for place+1 < d.Len() && d.number(place+1) == last+1 && !d.isAdded(last+1) {
			place++
			last++
		}
		runs = append(runs, run{first: int(number), last: int(last)})
	}
	return runs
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

// writeTo gives errChanged if the old file no longer holds a task that it copies.
func (e *encoded) writeTo(to io.Writer) error {
	w := buffered(to)
	defer writers.Put(w)
	_, _ = w.Write(e.before) // Flush reports a failure to write.
	for i, r := range e.runs {
		if i > 0 {
			_, _ = w.WriteString(taskSeparator)
		}
		if r.task != nil {
			_, _ = w.Write(r.text)
			continue
		}
		if err := e.old.copyTasks(w, r.first, r.last); err != nil {
			return err
		}
	}
	_, _ = w.Write(e.after)
	return w.Flush()
}

// copyTasks writes the tasks from one place to another as they stand in the file. Each is checked, since a look at
// tasks.json says nothing of an open file that has been set aside for an equal one, or of a save that was taken back.
func (e *edition) copyTasks(w *bufio.Writer, first, last int) error {
	block := blocks.Get().(*[]byte)
	defer blocks.Put(block)
	for {
		upTo := e.layout.lastWithin(blockSize, first, last)
		from, to := e.layout.span(first, upTo)
		*block = slices.Grow((*block)[:0], int(to-from))
		text := (*block)[:to-from]
		read, err := e.file.ReadAt(text, from)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if read < len(text) || !e.layout.describes(text, first, upTo) {
			return errChanged
		}
		if _, err := w.Write(text); err != nil || upTo == last {
			return err
		}
		_, _ = w.WriteString(taskSeparator) // The next write reports a failure.
		first = upTo + 1
	}
}

var blocks = sync.Pool{New: func() any { return new([]byte) }}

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
