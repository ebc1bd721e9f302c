package setup

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
)

const blank = " \t\r\n"

// parseJSON reads an empty file, or one with only comments, as an empty object.
func parseJSON(text, eol string) (hujson.Value, error) {
	tree, err := hujson.Parse([]byte(text))
	if err != nil {
		if head := strings.TrimRight(text, blank); head == "" {
			return hujson.Parse([]byte("{}" + eol))
		} else if padded, err := hujson.Parse([]byte(head + eol + "{}" + eol)); err == nil {
			return padded, nil
		} else if ended, err := hujson.Parse([]byte(text + eol)); err == nil {
			return ended, nil // hujson wants a last comment to end its line
		}
		err = errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return tree, err
}

func decodeJSON(text string) (data object, err error) {
	tree, err := parseJSON(text, "\n")
	if err != nil {
		return nil, err
	} else if tree.Value.Kind() != '{' {
		return nil, errors.New("it should hold one JSON object")
	}
	tree.Standardize()
	// JavaScript programs write half of a surrogate pair when they cut text short.
	err = json.Unmarshal(tree.Pack(), &data, jsontext.AllowInvalidUTF8(true))
	return data, err
}

// jsonStyle is how a file lays out its lines.
type jsonStyle struct{ eol, step string }

func rewriteJSON(f *file) string {
	tree, _ := parseJSON(f.before, f.newline()) // it has been decoded
	style := jsonStyle{f.newline(), "  "}
	if members := tree.Value.(*hujson.Object).Members; len(members) > 0 {
		indent, _ := indentOf(members[0].Name.BeforeExtra)
		style.step = cmp.Or(indent, style.step)
	}
	style.update(&tree, f.old, f.data, "")
	return tree.String()
}

func indentOf(space hujson.Extra) (indent string, ownLine bool) {
	i := strings.LastIndexByte(string(space), '\n')
	line := string(space[i+1:])
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))], i >= 0
}

// item is an object's member or, with no name, a list's element.
type item struct {
	hujson.ObjectMember
	old, want any
	drop      bool
}

func (it *item) lead() *hujson.Extra {
	if it.Name.Value == nil {
		return &it.Value.BeforeExtra
	}
	return &it.Name.BeforeExtra
}

// update changes node, which holds old, until it holds want.
func (s jsonStyle) update(node *hujson.Value, old, want any, indent string) {
	if reflect.DeepEqual(old, want) {
		return
	}
	if reflect.TypeOf(old) != reflect.TypeOf(want) {
		node.Value, old = emptyLike(want), nil
	}
	var items, added []item
	switch value := node.Value.(type) {
	case *hujson.Object:
		old, _ := old.(object)
		want := want.(object)
		for _, member := range value.Members {
			key := member.Name.Value.(hujson.Literal).String()
			_, kept := want[key]
			items = append(items, item{member, old[key], want[key], !kept})
		}
		for _, key := range keysInOrder(want) {
			if _, had := old[key]; !had {
				added = append(added, newItem(hujson.String(key), want[key]))
			}
		}
		value.Members = nil
		for _, it := range s.splice(items, added, &value.AfterExtra, indent) {
			value.Members = append(value.Members, it.ObjectMember)
		}
	case *hujson.Array:
		old, _ := old.([]any)
		rest := want.([]any)
		for i, element := range value.Elements {
			it := item{ObjectMember: hujson.ObjectMember{Value: element}, old: old[i]}
			// An element goes only while there are too many, and if it is not the next one wanted.
			if it.drop = len(old)-i > len(rest) && (len(rest) == 0 || !reflect.DeepEqual(old[i], rest[0])); !it.drop {
				it.want, rest = rest[0], rest[1:]
			}
			items = append(items, it)
		}
		for _, element := range rest {
			added = append(added, newItem(nil, element))
		}
		value.Elements = nil
		for _, it := range s.splice(items, added, &value.AfterExtra, indent) {
			value.Elements = append(value.Elements, it.Value)
		}
	default:
		node.Value = hujson.Literal(literal(want))
	}
}

func newItem(name hujson.ValueTrimmed, want any) item {
	value := hujson.Value{BeforeExtra: hujson.Extra(" "), Value: hujson.Literal("null")}
	return item{ObjectMember: hujson.ObjectMember{Name: hujson.Value{Value: name}, Value: value}, want: want}
}

func emptyLike(value any) hujson.ValueTrimmed {
	switch value.(type) {
	case object:
		return &hujson.Object{}
	case []any:
		return &hujson.Array{}
	}
	return hujson.Literal("null")
}

// splice updates, drops and appends items. The comments in and around a dropped
// item stay, and so does a trailing comma.
func (s jsonStyle) splice(items, added []item, closing *hujson.Extra, indent string) (result []item) {
	inner, ownLines, comma := indent+s.step, true, false
	if len(items) > 0 {
		last := &items[len(items)-1]
		inner, ownLines = indentOf(*last.lead())
		comma = last.Value.AfterExtra != nil
	}
	if !ownLines {
		inner = indent
	}
	var comments string
	afterComments := func(space hujson.Extra) hujson.Extra {
		if comments != "" && !strings.HasPrefix(strings.TrimLeft(string(space), " \t\r"), "\n") {
			comments += s.eol
		}
		space, comments = hujson.Extra(comments+string(space)), ""
		return space
	}
	for _, it := range items {
		if *it.lead() = afterComments(*it.lead()); it.drop {
			for _, space := range append(spacesIn(it.Name), spacesIn(it.Value)...) {
				if strings.Trim(string(space), blank) != "" {
					comments = strings.TrimRight(string(afterComments(space)), blank)
				}
			}
		} else {
			result = append(result, it)
		}
	}
	*closing = afterComments(*closing)
	for i, it := range added {
		if *it.lead() = hujson.Extra(" "); ownLines {
			*it.lead() = hujson.Extra(s.eol + inner)
		}
		if text := strings.TrimRight(string(*closing), blank); i == 0 {
			comments, *closing = text, (*closing)[len(text):]
			*it.lead() = afterComments(*it.lead())
		}
		result = append(result, it)
	}
	for i := range result {
		s.update(&result[i].Value, result[i].old, result[i].want, inner)
	}
	if len(result) == 0 {
		if strings.Trim(string(*closing), blank) == "" {
			*closing = nil
		}
		return nil
	} else if len(items) == 0 {
		*closing = hujson.Extra(s.eol + indent)
	}
	// hujson writes a comma after the last item unless its AfterExtra is nil.
	if end := &result[len(result)-1].Value.AfterExtra; !comma {
		*end, *closing = nil, slices.Concat(*end, *closing)
	} else if *end == nil {
		*end = hujson.Extra{}
	}
	return result
}

// spacesIn lists, in order, every place in and around a value where a comment can be.
func spacesIn(v hujson.Value) []hujson.Extra {
	spaces := []hujson.Extra{v.BeforeExtra}
	switch value := v.Value.(type) {
	case *hujson.Object:
		for _, member := range value.Members {
			spaces = slices.Concat(spaces, spacesIn(member.Name), spacesIn(member.Value))
		}
		spaces = append(spaces, value.AfterExtra)
	case *hujson.Array:
		for _, element := range value.Elements {
			spaces = append(spaces, spacesIn(element)...)
		}
		spaces = append(spaces, value.AfterExtra)
	}
	return append(spaces, v.AfterExtra)
}

// keysInOrder puts first the keys that say what an entry is.
func keysInOrder(o object) []string {
	rank := func(key string) int { return -slices.Index([]string{"command", "type", "version"}, key) }
	return slices.SortedStableFunc(slices.Values(sortedKeys(o)), func(a, b string) int { return rank(a) - rank(b) })
}

// literal spells a string, number, boolean or list of them, for JSON and TOML alike.
func literal(value any) string {
	text, _ := json.Marshal(value, jsontext.SpaceAfterComma(true)) // encode catches a failure
	return string(text)
}
