package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"kanban/store"
)

type object = map[string]any

const bom = "\uFEFF"

// file is another program's file and the change planned for it. Its first error
// sticks, so that edits need no checks of their own.
type file struct {
	path          string
	bom           string // kept apart from the text
	before, after string
	old, data     object   // settings as read and as wanted; nil for plain text
	summary       []string // what changes, for the report
	err           error
}

func readText(path string) *file {
	f := &file{path: path}
	raw, err := store.ReadFile(path, store.MaxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return f
	}
	if f.err = err; !utf8.Valid(raw) || slices.Contains(raw, 0) {
		f.fail("it is not UTF-8 text; save it as UTF-8")
	}
	text, marked := strings.CutPrefix(string(raw), bom)
	if f.before, f.after = text, text; marked {
		f.bom = bom
	}
	return f
}

func readSettings(path string) *file {
	f := readText(path)
	f.decode()
	return f
}

func (f *file) isTOML() bool { return filepath.Ext(f.path) == ".toml" }

func (f *file) decode() {
	decode := decodeJSON
	if f.isTOML() {
		decode = decodeTOML
	}
	data, err := decode(f.before)
	if err != nil {
		f.fail("%v; mend that, then run this again", err)
		data = object{}
	}
	f.old, f.data = data, data
}

// encode works out the new text, and proves that it reads back as wanted.
func (f *file) encode() {
	if f.err != nil || reflect.DeepEqual(f.old, f.data) {
		return
	}
	rewrite, decode := rewriteJSON, decodeJSON
	if f.isTOML() {
		rewrite, decode = rewriteTOML, decodeTOML
	}
	f.after = rewrite(f)
	if got, err := decode(f.after); err != nil || fmt.Sprint(got) != fmt.Sprint(f.data) {
		f.fail("its layout cannot be edited safely; add or remove the kanban entry by hand, as docs/clients.md shows")
	}
}

func (f *file) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf("%s: %s", f.path, fmt.Sprintf(format, args...))
	}
}

func (f *file) newline() string {
	if strings.Contains(f.before, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (f *file) value(keys ...string) any {
	if len(keys) == 0 {
		return f.data
	}
	return f.object(keys[:len(keys)-1]...)[keys[len(keys)-1]]
}

func (f *file) object(keys ...string) object { return valueAs[object](f, "an object", keys) }

func (f *file) list(keys ...string) []any { return slices.Clone(valueAs[[]any](f, "a list", keys)) }

func valueAs[T any](f *file, kind string, keys []string) T {
	value := f.value(keys...)
	typed, ok := value.(T)
	if !ok && value != nil {
		f.fail("%q should be %s; mend that, then run this again", strings.Join(keys, "."), kind)
	}
	return typed
}

// set plans a value, and notes the summary if that is a change.
func (f *file) set(summary string, value any, keys ...string) {
	if list, ok := value.([]any); ok && len(list) == 0 {
		if value = nil; len(f.list(keys...)) == 0 {
			return // an empty list that we did not empty is not ours to remove
		}
	}
	if !reflect.DeepEqual(f.value(keys...), value) {
		f.data, f.summary = with(f.data, value, keys...), append(f.summary, summary)
	}
}

// with returns a copy of o that has value under the keys. A nil removes what is
// there, and every object that this leaves empty.
func with(o object, value any, keys ...string) object {
	if len(keys) > 1 {
		inner, _ := o[keys[0]].(object)
		if changed := with(inner, value, keys[1:]...); len(changed) > 0 {
			value = changed
		} else if len(inner) == 0 {
			return o
		}
	}
	result := object{}
	maps.Copy(result, o)
	if result[keys[0]] = value; value == nil {
		delete(result, keys[0])
	}
	return result
}

// plan holds each file that a run may change, once.
type plan struct{ files []*file }

func (p *plan) text(path string) *file     { return p.open(path, readText) }
func (p *plan) settings(path string) *file { return p.open(path, readSettings) }

func (p *plan) open(path string, read func(string) *file) *file {
	if i := slices.IndexFunc(p.files, func(f *file) bool { return f.path == path }); i >= 0 {
		return p.files[i]
	}
	p.files = append(p.files, read(path))
	return p.files[len(p.files)-1]
}

// changes returns the files to write, or the first reason to write none.
func (p *plan) changes() (changed []*file, err error) {
	for _, f := range p.files {
		if f.encode(); f.after != f.before {
			if info, err := os.Stat(f.path); err == nil && info.Mode()&0o200 == 0 {
				f.fail("it is read-only; make it writable, or edit it as docs/clients.md shows")
			}
			changed = append(changed, f)
		}
		if f.err != nil {
			return nil, f.err
		}
	}
	return changed, nil
}
