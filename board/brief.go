package board

import (
	"cmp"
	"slices"
	"strings"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

type briefResult struct {
	Session  string          `json:"session"`
	Brief    string          `json:"brief"`
	Sections []store.Section `json:"sections"`
}

func newBriefResult(tx *Tx) *briefResult {
	return &briefResult{Session: tx.place.session, Brief: tx.draft.Brief, Sections: tx.draft.Sections}
}

func brief(tx *Tx, _ *none) (*briefResult, error) {
	tx.out.namesSession = true
	if tx.out.Paged {
		tx.out.Section("Brief", tx.draft.Brief)
	} else if tx.draft.Brief != "" {
		// It stands alone on the command line, so that it can be piped out and in again.
		tx.out.Say("%s", text.Safe(text.Printable(tx.draft.Brief)))
	}
	for _, s := range tx.draft.Sections {
		tx.out.Block(text.Line("For %s: ", s.Name), s.Text)
	}
	if tx.out.Len() == 0 {
		set := tx.out.Call("brief_set", tx.out.Positional("text", "TEXT"))
		tx.out.Warn("Board %s has no brief. Set one with %s.", tx.place.session, set)
	}
	return newBriefResult(tx), nil
}

type setBriefInput struct {
	Text   string  `json:"text" help:"the conventions that come with every claim"`
	For    string  `json:"for" help:"set the section for some tasks only: tag:TAG, epic:ID or type:TYPE"`
	Clear  bool    `json:"clear" help:"clear it"`
	Expect *string `json:"expect" programs:"yes" help:"the text that you read; the change is refused if it differs now"`
}

func setBrief(tx *Tx, in *setBriefInput) (*briefResult, error) {
	if in.Clear == (in.Text != "") {
		return nil, invalid("Give the text, or clear the brief with %s.", tx.out.Argument("clear", ""))
	}
	stored := &tx.draft.Brief
	if in.For != "" {
		section, err := findSection(tx, in.For)
		if err != nil {
			return nil, err
		}
		stored = &section.Text
	}
	if in.Expect != nil && *in.Expect != *stored {
		if *in.Expect == "" {
			return nil, conflict("The brief%s has text already. Edit that instead.", text.Labelled(" for ", in.For))
		}
		return nil, conflict("The brief was changed meanwhile. Look at it, then save again.")
	}
	*stored = in.Text
	tx.draft.Sections = slices.DeleteFunc(tx.draft.Sections, func(s store.Section) bool { return s.Text == "" })
	verb := "Saved"
	if in.Clear {
		verb = "Cleared"
	}
	tx.out.Say("%s the brief%s", verb, text.Labelled(" for ", in.For))
	return newBriefResult(tx), nil
}

// findSection gives the section of the brief for some tasks, and adds an empty one if there is none.
func findSection(tx *Tx, typed string) (*store.Section, error) {
	d := tx.draft
	// A section whose epic is gone can still be erased.
	i := slices.IndexFunc(d.Sections, func(s store.Section) bool { return s.Name == typed })
	if i >= 0 {
		return &d.Sections[i], nil
	}
	name, err := readSectionName(tx, typed)
	if err != nil {
		return nil, err
	}
	i = slices.IndexFunc(d.Sections, func(s store.Section) bool { return sameSection(s.Name, name) })
	if i < 0 {
		i = len(d.Sections)
		d.Sections = append(d.Sections, store.Section{Name: name})
	}
	return &d.Sections[i], nil
}

// subject is one sort of task that a section is for, such as those with a tag.
type subject struct{ kind, value string }

// subjectsOf reads a section's name as people type it: "tag: api", "tag:api,db" or "tag:api, type:bug".
func subjectsOf(name string) []subject {
	var subjects []subject
	kind := ""
	for _, part := range store.SplitWords(name) {
		head, rest, hasColon := strings.Cut(part, ":")
		head = strings.TrimSuffix(store.Key(head), "s")
		// Any other colon is a tag's own.
		if hasColon && slices.Contains([]string{"tag", "epic", "type"}, head) {
			kind = head
			part = strings.TrimSpace(rest)
		}
		subjects = append(subjects, subject{kind: kind, value: part})
	}
	return subjects
}

func (s subject) key() string {
	return s.kind + ":" + text.Key(s.value)
}

func sameSection(a, b string) bool {
	keys := func(name string) []string {
		return slices.Sorted(slices.Values(slice.Map(subjectsOf(name), subject.key)))
	}
	return slices.Equal(keys(a), keys(b))
}

// readSectionName gives the spelling that is stored.
func readSectionName(tx *Tx, typed string) (string, error) {
	namesNothing := invalid("%.60q names no tasks. Write tag:TAG, epic:ID or type:TYPE.", typed)
	var parts []string
	kind := ""
	for _, s := range subjectsOf(typed) {
		value := text.Untagged(s.value)
		var err error
		switch {
		case s.kind == "" || value == "":
			err = namesNothing
		case s.kind == "epic":
			value, err = tx.resolve(s.value)
		case s.kind == "type":
			value, err = field.ReadType(value)
		}
		if err != nil {
			return "", err
		}
		if s.kind != kind {
			kind = s.kind
			value = kind + ":" + value
		}
		parts = append(parts, value)
	}
	if parts == nil {
		return "", namesNothing
	}
	return strings.Join(parts, ","), nil
}

// checkSections refuses a new section of the brief that no task could get, and respells the others.
func checkSections(tx *Tx) error {
	if tx.op.Is(Redacts) {
		return nil
	}
	for i, section := range tx.draft.Sections {
		sameName := func(old store.Section) bool { return old.Name == section.Name }
		if slices.ContainsFunc(tx.draft.Base.Sections, sameName) {
			continue
		}
		name, err := readSectionName(tx, section.Name)
		if err != nil {
			return err
		}
		tx.draft.Sections[i].Name = name
	}
	return nil
}

// briefFor is the brief with the sections that apply to a task.
func briefFor(tx *Tx, t *store.Task) string {
	values := map[string][]string{
		"type": {cmp.Or(t.Type, "task")},
		"tag":  t.Tags,
		"epic": flow.IDs(tx.flow.Ancestors(t)),
	}
	applies := func(s subject) bool { return text.Among(values[s.kind], s.value) }
	parts := []string{tx.draft.Brief}
	for _, s := range tx.draft.Sections {
		if slices.ContainsFunc(subjectsOf(s.Name), applies) {
			parts = append(parts, s.Text)
		}
	}
	return text.JoinNonEmpty("\n", parts...)
}

// briefAsFacts cuts the brief and its sections into their paragraphs and list items, so that recall can rank each
// convention as it does a fact.
func briefAsFacts(b *store.Board) []fact {
	const most = 500
	var facts []fact
	for _, s := range append([]store.Section{{Text: b.Brief}}, b.Sections...) {
		for _, paragraph := range paragraphs(s.Text) {
			id := text.JoinNonEmpty(" for ", "brief", s.Name)
			facts = append(facts, fact{Fact: &store.Fact{ID: id, Text: paragraph}, inBrief: true})
		}
	}
	return slice.First(facts, most)
}

func paragraphs(markdown string) []string {
	var found []string
	open := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		// A line goes on from the one before only if that was cut in the middle of a sentence.
		startsItem := strings.IndexAny(line, "-*+#0123456789") == 0
		switch {
		case line == "":
		case open && !startsItem:
			found[len(found)-1] += " " + line
		default:
			found = append(found, line)
		}
		open = line != "" && line[0] != '#' && !strings.ContainsAny(line[len(line)-1:], ".!?")
	}
	return found
}
