package board

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"kanban/store"
)

// MaxReply is the size of the longest paged reply, in bytes.
const MaxReply = 8000

// pageSize leaves room for the notices and the line that says how to get the rest.
const pageSize = MaxReply - 1000

// output is the reply so far. Users' text reaches it only through say and block, which keep it from
// driving a terminal or passing for another line of the reply.
type output struct {
	text    []byte
	notices []string
	file    *File
	width   int // of the terminal, or zero
	// named is set once the text says which session it is about, or must not.
	named bool
	// rest says how to get the later pages, if not by repeating the call.
	rest string
}

// safe is text that is ready to show.
type safe string

// say writes one line. Each string argument is kept to that line.
func (o *output) say(format string, args ...any) {
	o.wrap(string(line(format, args...)), "    ")
	o.text = append(o.text, '\n')
}

func (o *output) warn(format string, args ...any) {
	o.notices = append(o.notices, string(line(format, args...)))
}

func line(format string, args ...any) safe {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = oneLine(text)
		}
	}
	return safe(fmt.Sprintf(format, args...))
}

// block writes text of any length after a lead. Its other lines are indented further than the lead.
func (o *output) block(lead safe, text string) {
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	indent := strings.Repeat(" ", len(lead)-len(strings.TrimLeft(string(lead), " "))+2)
	for part := range strings.SplitSeq(Printable(text), "\n") {
		if part != "" {
			o.wrap(string(lead)+part, indent)
		}
		o.text, lead = append(o.text, '\n'), safe(indent)
	}
}

// wrap writes a line, on a terminal breaking it between words.
func (o *output) wrap(text, indent string) {
	if o.width == 0 {
		o.text = append(o.text, text...)
		return
	}
	used := 0
	for word := range strings.SplitAfterSeq(text, " ") {
		cells := uniseg.StringWidth(colorCodes().ReplaceAllString(word, ""))
		if used > len(indent) && used+cells > o.width+strings.Count(word, " ") && cells < o.width/2 {
			o.text, used = append(bytes.TrimRight(o.text, " "), "\n"+indent...), len(indent)
		}
		o.text, used = append(o.text, word...), used+cells
		if i := strings.LastIndexByte(word, '\n'); i >= 0 {
			used = len(word) - i - 1
		}
	}
}

var colorCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9]+m") })

// section writes a heading and its text, or nothing if there is no text.
func (o *output) section(heading, text string) {
	o.block(safe(heading+": "), text)
}

// Printable drops the characters that could drive a terminal or reorder a line, and makes every kind of
// line break a plain one.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r' || r == '\v' || r == '\f' || r == 0x85 || r == 0x2028 || r == 0x2029:
			return '\n'
		case unicode.IsControl(r) || r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069:
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func oneLine(text string) string {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == 0x7f || c == 0xc2 || c == 0xe2 {
			return strings.NewReplacer("\n", " ", "\t", " ").Replace(Printable(text))
		}
	}
	return text
}

// clip shortens text to at most size bytes.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	size = max(0, size-len("…"))
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return strings.TrimRight(text[:size], " ") + "…"
}

// excerpt is the start of a text, on one line.
func excerpt(text string, size int) string {
	return clip(strings.Join(strings.Fields(oneLine(clip(text, 4*size))), " "), size)
}

// The colours of a terminal.
const (
	bold   = "1"
	dim    = "2"
	red    = "31"
	yellow = "33"
	cyan   = "36"
)

func (tx *Tx) paint(color, text string) safe {
	if text = oneLine(text); !tx.Style.Color || text == "" {
		return safe(text)
	}
	return safe("\x1b[" + color + "m" + text + "\x1b[0m")
}

// age says how long ago something happened.
func (tx *Tx) age(stamp string) string {
	at := store.ParseTime(stamp)
	switch since := tx.now.Sub(at); {
	case at.IsZero():
		return "undated"
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%dm ago", since/time.Minute)
	case since < 48*time.Hour:
		return fmt.Sprintf("%dh ago", since/time.Hour)
	default:
		return fmt.Sprintf("%dd ago", since/(24*time.Hour))
	}
}

// when is an age on a terminal, and elsewhere a time in UTC that stays true.
func (tx *Tx) when(stamp string) string {
	at := store.ParseTime(stamp)
	if at.IsZero() {
		return stamp
	} else if tx.Style.Width > 0 {
		return tx.age(stamp)
	}
	return at.UTC().Format("2006-01-02 15:04")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// joined lists the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(filtered(parts, func(part string) bool { return part != "" }), separator)
}

// labelled is a value after its label, or nothing if there is no value.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + value
}

func flagged(set bool, word string) string {
	if set {
		return word
	}
	return ""
}

// enough tells a long listing that the page asked for is full, or that no text is wanted.
func (tx *Tx) enough() bool {
	return tx.Style.JSON || tx.Style.Paged && len(tx.text) > tx.page*pageSize
}

func (tx *Tx) reply(result any) *Reply {
	r := &Reply{Session: tx.session, NoBoard: !tx.home.Exists(tx.session), Notices: tx.notices, File: tx.file}
	if tx.Style.JSON {
		r.JSON = store.Compact(result)
		return r
	}
	text := bytes.TrimRight(tx.text, "\n")
	if tx.Style.Paged {
		text, r.Notices = tx.cut(text), fewNotices(r.Notices)
	}
	if r.Text = string(text); !tx.named && tx.project == nil {
		if strings.Contains(r.Text, "\n") || !tx.op.Is(Write) || tx.op.Name == "next" {
			r.Text += string(line("\nSession: %s", tx.session))
		} else {
			r.Text += string(line(" (%s)", tx.session))
		}
	}
	return r
}

// cut gives the page that the caller asked for. Pages end at a line's end where they can.
func (tx *Tx) cut(text []byte) []byte {
	var lead []byte
	for page := 1; len(text) > 0; page++ {
		end := len(text)
		if end > pageSize {
			if end = bytes.LastIndexByte(text[:pageSize], '\n') + 1; end < pageSize/2 {
				end = len(clip(string(text[:pageSize+1]), pageSize)) - len("…")
			}
		}
		if page == tx.page && end == len(text) {
			return append(lead, text...)
		} else if page == tx.page {
			rest := fmt.Sprint("repeat the call with page=", page+1)
			if tx.op.Is(Write) {
				rest = cmp.Or(tx.rest, "see task_list")
			}
			return fmt.Appendf(lead, "%s\n… more: %s", bytes.TrimRight(text[:end], "\n"), rest)
		}
		// A page that starts inside someone's text must not look like a line of ours.
		if lead, text = []byte(flagged(text[end-1] != '\n', "  …")), text[end:]; len(text) == 0 {
			return fmt.Appendf(nil, "Page %d is the last.", page)
		}
	}
	return text
}

func fewNotices(notices []string) (few []string) {
	room := MaxReply - pageSize - 350
	for i, notice := range notices {
		notice = clip(notice, 400)
		if room -= len(notice) + 1; room < 0 {
			return append(few, fmt.Sprintf("… and %d more; task_get shows a handoff's warnings.", len(notices)-i))
		}
		few = append(few, notice)
	}
	return few
}
