package board

import (
	"slices"
	"strconv"

	"kanban/store"
)

// tagged makes a test for a task's tags having all of some, or one tag that has commas of its own.
func tagged(typed string) func(tags []string) bool {
	wanted := store.SplitWords(typed)
	return func(tags []string) bool {
		lacks := func(tag string) bool { return !hasName(tags, tag) }
		return !slices.ContainsFunc(wanted, lacks) || slices.Contains(tags, typed)
	}
}

// tagsAt gives the tags of the task at a place without decoding it. They hold until the next are asked for.
func tagsAt(d *store.Draft) func(place int) []string {
	quoted := d.Values(store.Facet{Name: "quoted-tags", Of: func(t *store.Task) string { return quoteAll(t.Tags) }})
	var tags []string
	return func(place int) []string {
		tags = appendUnquoted(tags[:0], quoted.At(place))
		return tags
	}
}

// quoteAll makes a list into a facet's value, from which appendUnquoted gives it back.
func quoteAll(list []string) string {
	var quoted []byte
	for _, item := range list {
		quoted = strconv.AppendQuote(quoted, item)
	}
	return string(quoted)
}

func appendUnquoted(list []string, quoted string) []string {
	for {
		first, err := strconv.QuotedPrefix(quoted)
		if err != nil {
			return list
		}
		item, _ := strconv.Unquote(first)
		list = append(list, item)
		quoted = quoted[len(first):]
	}
}
