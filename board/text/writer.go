package text

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Writer holds a reply so far. Users' text reaches it through Say, Warn and Block, which make it safe.
type Writer struct {
	Style
	// Page is the page of a paged reply that the caller asked for, from 1.
	Page int
	// Notices are warnings, which go with the JSON form too.
	Notices []string

	text []byte
}

// Safe is text that is ready to show.
type Safe string

// Line formats one line. Each argument that is a plain string is kept to that line.
func Line(format string, args ...any) Safe {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = OneLine(text)
		}
	}
	return Safe(fmt.Sprintf(format, args...))
}

// Say writes a Line.
func (w *Writer) Say(format string, args ...any) {
	const hangingIndent = "    "
	w.wrap(string(Line(format, args...)), hangingIndent)
	w.text = append(w.text, '\n')
}

// SayCode writes one line of a file, indented and unwrapped, with its blanks as they are. It may have no colour.
func (w *Writer) SayCode(color Color, line string) {
	line = strings.ReplaceAll(Printable(line), "\n", " ")
	if w.Color && color != "" {
		line = "\x1b[" + string(color) + "m" + line + "\x1b[0m"
	}
	w.text = append(w.text, "  "+line+"\n"...)
}

// Words makes one line of the words that are not empty. It spares a long list the cost of formatting.
func Words(words ...string) Safe {
	var line []byte
	for _, word := range words {
		if word == "" {
			continue
		}
		if len(line) > 0 {
			line = append(line, ' ')
		}
		line = append(line, OneLine(word)...)
	}
	return Safe(line)
}

// SayUnwrapped writes a line as it is.
func (w *Writer) SayUnwrapped(line Safe) {
	w.text = append(w.text, line...)
	w.text = append(w.text, '\n')
}

// Warn adds a Line to the notices.
func (w *Writer) Warn(format string, args ...any) {
	w.Notices = append(w.Notices, string(Line(format, args...)))
}

// Block writes text of any length after a lead. Its other lines are indented further than the lead.
func (w *Writer) Block(lead Safe, text string) {
	text = strings.TrimSpace(text)
	if text == "" {
		return
	}
	leadIndent := len(lead) - len(strings.TrimLeft(string(lead), " "))
	indent := strings.Repeat(" ", leadIndent+2)
	for line := range strings.SplitSeq(Printable(text), "\n") {
		if line != "" {
			w.wrap(string(lead)+line, indent)
		}
		w.text = append(w.text, '\n')
		lead = Safe(indent)
	}
}

// Section writes a heading and its text, or nothing if there is no text.
func (w *Writer) Section(heading, text string) {
	w.Block(Safe(heading+": "), text)
}

// Heading writes the heading of a list, unless the list has no items.
func (w *Writer) Heading(heading string, items int) {
	if items > 0 {
		w.Say("%s:", w.Paint(Bold, heading))
	}
}

// Len is the size of the text so far, in bytes.
func (w *Writer) Len() int {
	return len(w.text)
}

// String is the text so far.
func (w *Writer) String() string {
	return string(w.text)
}

// wrap writes a line, on a terminal breaking it between words.
func (w *Writer) wrap(line, indent string) {
	if !w.Terminal() {
		w.text = append(w.text, line...)
		return
	}
	used := 0
	for word := range strings.SplitAfterSeq(line, " ") {
		cells := Cells(colorCodes().ReplaceAllString(word, ""))
		overflows := used+cells-strings.Count(word, " ") > w.Width
		// A very long word, such as a link, gains nothing on a line of its own.
		if overflows && used > len(indent) && cells < w.Width/2 {
			w.text = append(bytes.TrimRight(w.text, " "), "\n"+indent...)
			used = len(indent)
		}
		w.text = append(w.text, word...)
		used += cells
		if lineBreak := strings.LastIndexByte(word, '\n'); lineBreak >= 0 {
			used = len(word) - lineBreak - 1
		}
	}
}

var colorCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9]+m") })
