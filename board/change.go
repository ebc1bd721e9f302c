package board

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"kanban/board/field"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// valueSize is how much of a value the history shows.
const valueSize = 120

// changeText tells of one change in a few words, or is empty if nobody would care.
func changeText(c store.Change) string {
	f, _ := field.Named(c.Field)
	label := changeLabel(c)
	old, now := valueText(c.Old), valueText(c.New)
	if told := boardChangeText(c); told != "" {
		return told
	}
	switch {
	case f.Bookkeeping:
		return ""
	case c.Field == "" && c.New != nil:
		return "added: " + now
	case c.Field == "":
		return "removed: " + old
	case c.Field == store.OrderField:
		return "moved in the order"
	case c.Added != nil:
		return label + " + " + valueText(c.Added)
	case c.Item > 0 && c.Old == nil:
		return label + " + " + now
	case c.Item > 0 && c.New == nil:
		return label + " - " + old
	case old == now && c.Field == claimField: // its holder showed that it is alive
		return ""
	case old == now && c.Task == "" && c.Item > 0:
		return cmp.Or(outcomes(c), now+": "+memberChanges(membersOf(c.Old), membersOf(c.New), inWords))
	case old == now:
		return cmp.Or(outcomes(c), fromTo(label, c.Old, c.New))
	}
	return fromTo(label, c.Old, c.New)
}

// changeLabel names what changed as people see it named elsewhere.
func changeLabel(c store.Change) string {
	if f, _ := field.Named(c.Field); f.Label != "" {
		return strings.ToLower(f.Label)
	}
	return inWords(c.Field)
}

// inWords spells out a key of the file, so that briefSections is "brief sections".
func inWords(key string) string {
	var words strings.Builder
	for _, r := range key {
		if unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(r))
	}
	return strings.TrimSpace(words.String())
}

// listItem is what can happen to a criterion, a question, a handoff or a decision.
type listItem struct {
	Text     string
	Answer   string
	Verdict  string
	Feedback string
	Done     bool
	Retired  bool
}

// outcomes tells of the ticks, answers and verdicts that a change to a list of records made.
func outcomes(c store.Change) string {
	if c.Item > 0 {
		c.Old = store.Compact([]jsontext.Value{c.Old})
		c.New = store.Compact([]jsontext.Value{c.New})
	}
	var before, after []listItem
	if store.Loose(c.Old, &before) != nil || store.Loose(c.New, &after) != nil || len(before) != len(after) {
		return ""
	}
	var told []string
	for i, item := range after {
		if happened := item.since(before[i]); happened != "" {
			detail := text.Excerpt(cmp.Or(item.Feedback, item.Answer, item.Text), valueSize)
			told = append(told, text.JoinNonEmpty(": ", happened, detail))
		}
	}
	return strings.Join(told, "; ")
}

func (item listItem) since(was listItem) string {
	switch {
	case item == was:
		return ""
	case item.Verdict != "":
		return item.Verdict
	case item.Answer != "":
		return "answered"
	case item.Retired:
		return "retired"
	case item.Done:
		return "ticked"
	case was.Done:
		return "unticked"
	}
	return ""
}

// valueText shows a value in a few words.
func valueText(value jsontext.Value) string {
	var decoded any
	_ = store.Loose(value, &decoded) // an absent value stays nil
	return text.Excerpt(gist(decoded), valueSize)
}

// gist shows a record by its most telling field.
func gist(value any) string {
	const mostItems = 20
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return store.ParseNote(value).Text
	case []any:
		return strings.Join(slice.Map(slice.First(value, mostItems), gist), ", ")
	case map[string]any:
		for _, key := range []string{"title", "text", "summary", "name", "by", "run", "label"} {
			if value[key] != nil {
				return gist(value[key])
			}
		}
	}
	return string(store.Compact(value))
}
