package board

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kanban/board/checkout"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// fact is a fact or a decision, which is a fact that the director ruled. They differ in the list that holds them.
type fact struct {
	*store.Fact
	Decision bool `json:"decision,omitzero"`

	// inBrief marks a part of the brief, which only recall takes for a fact.
	inBrief bool
}

// factsOf lists a board's decisions and then its facts, the retired ones too. In a write they can be changed.
func factsOf(b *store.Board) []fact {
	all := make([]fact, 0, len(b.Decisions)+len(b.Facts))
	for i := range b.Decisions {
		all = append(all, fact{Fact: &b.Decisions[i], Decision: true})
	}
	for i := range b.Facts {
		all = append(all, fact{Fact: &b.Facts[i]})
	}
	return all
}

// currentFacts leaves out what was replaced or retired.
func currentFacts(b *store.Board) []fact {
	return slice.Filter(factsOf(b), func(f fact) bool { return !f.Retired })
}

// standing is true of what the director stands behind: it is in every briefing, and agents cannot change it.
func (f fact) standing() bool {
	return f.Decision || f.Pinned
}

func (f fact) noun() string {
	if f.Decision {
		return "decision"
	}
	return "fact"
}

// wording is the fact's text, after the question that it answers.
func (f fact) wording() string {
	return text.JoinNonEmpty(" → ", f.Question, f.Text)
}

// lastSaid is when it was written or last confirmed.
func (f fact) lastSaid() string {
	return max(f.At, f.ConfirmedAt)
}

func newestFirst(a, b fact) int {
	return cmp.Compare(b.lastSaid(), a.lastSaid())
}

// matchFact finds a fact by its id, in any case and with or without its prefix.
func matchFact(b *store.Board, id string) (fact, bool) {
	id = strings.TrimSpace(id)
	for _, f := range factsOf(b) {
		if slices.ContainsFunc([]string{"", store.FactPrefix, store.DecisionPrefix}, func(prefix string) bool {
			return strings.EqualFold(f.ID, prefix+id)
		}) {
			return f, true
		}
	}
	return fact{}, false
}

func findFact(tx *Tx, id string) (fact, error) {
	if f, found := matchFact(tx.draft.Board, id); found {
		return f, nil
	}
	ids := slice.Map(factsOf(tx.draft.Board), func(f fact) string { return f.ID })
	step := cmp.Or(store.DidYouMean(id, ids), " "+tx.out.Call("facts")+" lists them.")
	return fact{}, notFound("There is no fact or decision %.60s.%s", id, step)
}

// shownFact is a fact with what has become of its files.
type shownFact struct {
	fact
	Session string `json:"session,omitempty"`
	// Stale says that its files have changed a good deal, or are gone. Drift says which.
	Stale bool           `json:"stale,omitzero"`
	Drift checkout.Drift `json:"drift,omitzero"`
	// Rivals are the other current facts that replaced the same one, as when two machines did so between syncs.
	Rivals []string `json:"rivals,omitempty"`
}

// examine looks at a fact's files and its rivals. Whatever shows a fact gets it from here.
func examine(tx *Tx, f fact) shownFact {
	shown := shownFact{fact: f, Rivals: rivalsOf(tx, f)}
	if len(f.Seen) == 0 || f.Retired {
		return shown
	}
	if files := workingTree(tx); files != nil {
		shown.Drift = files.Drift(f.Paths, f.Seen)
		shown.Stale = shown.Drift.Stale()
	}
	return shown
}

func rivalsOf(tx *Tx, f fact) []string {
	if len(f.Originals) == 0 || f.Retired || tx.draft == nil {
		return nil
	}
	sharesOriginal := func(id string) bool { return slices.Contains(f.Originals, id) }
	var rivals []string
	for _, other := range factsOf(tx.draft.Board) {
		if other.ID != f.ID && !other.Retired && slices.ContainsFunc(other.Originals, sharesOriginal) {
			rivals = append(rivals, other.ID)
		}
	}
	return rivals
}

// currentPaths are a fact's paths, with the new names of those that were renamed.
func (f shownFact) currentPaths() []string {
	var paths []string
	for _, glob := range f.Paths {
		paths = append(paths, followGlob(glob, f.Drift.Moved))
	}
	return slice.Unique(paths)
}

// followGlob gives a file's new name, or a glob in the new name of its folder.
func followGlob(glob string, moved map[string]string) string {
	if to, isFile := moved[glob]; isFile {
		return to
	}
	folder, pattern := checkout.SplitGlob(glob)
	for _, from := range slices.Sorted(maps.Keys(moved)) {
		rest, inside := strings.CutPrefix(from, folder+"/")
		newFolder, sameRest := strings.CutSuffix(moved[from], "/"+rest)
		if inside && sameRest {
			return text.JoinNonEmpty("/", newFolder, pattern)
		}
	}
	return glob
}

// warning says why a fact may no longer hold, or is empty.
func (f shownFact) warning() string {
	const mostBytes = 80
	var causes []string
	if files := f.Drift.Changed; files != nil {
		causes = append(causes, text.ClipWords(strings.Join(files, ", "), mostBytes)+" changed a good deal")
	}
	if files := f.Drift.Gone; files != nil {
		causes = append(causes, text.ClipWords(strings.Join(files, ", "), mostBytes)+" gone")
	}
	stale := text.Labelled("may be stale: ", strings.Join(causes, "; "))
	if len(f.Rivals) == 0 {
		return stale
	}
	rivals := text.ClipWords(strings.Join(f.Rivals, ", "), mostBytes)
	return text.JoinNonEmpty("; ", stale, "competes with "+rivals+", which replaced the same "+f.noun())
}

// author says whose word it is. It stands before the text, so that an agent's cannot pass for the director's.
func (f fact) author() string {
	switch {
	case f.inBrief:
		return "the director's"
	case f.Decision:
		return "decision"
	case f.Pinned:
		return text.JoinNonEmpty(", ", "pinned", text.Labelled("by ", f.By))
	}
	return "fact" + text.Labelled(" by ", f.By)
}

// lead is what stands before a fact's text wherever one is offered.
func (f shownFact) lead() string {
	const mostBytes = 80
	about := text.JoinNonEmpty(", ",
		f.author(),
		text.ClipWords(strings.Join(f.currentPaths(), " "), mostBytes),
		text.Labelled("for ", text.ClipWords(strings.Join(f.Tags, " "), mostBytes)),
		text.Labelled("for epic ", f.Epic),
	)
	return text.OneLine(f.ID + text.Aside(text.JoinNonEmpty("; ", about, f.warning())))
}

// factsForFile lists the current facts that are about a file, given from the top of the project.
func factsForFile(tx *Tx, b *store.Board, file string) []fact {
	files := workingTree(tx)
	return slice.Filter(currentFacts(b), func(f fact) bool {
		if files == nil {
			return checkout.Covers(f.Paths, file)
		}
		return files.IsAbout(f.Paths, f.Seen, file)
	})
}

// bearsOn tells whether a fact should come with a task: by a tag, an epic or a file, or as a standing rule for all.
func bearsOn(tx *Tx, f fact, t *store.Task) bool {
	general := len(f.Tags) == 0 && len(f.Paths) == 0 && f.Epic == ""
	switch {
	case f.Task == t.ID:
		return f.Question == "" // an answer is among the task's own questions
	case general:
		return f.Pinned || f.Decision && f.Task == ""
	case slices.Contains(flow.IDs(tx.flow.Ancestors(t)), f.Epic):
		return true
	}
	sharesTag := func(tag string) bool { return text.Among(t.Tags, tag) }
	isItsFile := func(entry string) bool { return checkout.Overlaps(f.Paths, checkout.FileOf(entry)) }
	return slices.ContainsFunc(f.Tags, sharesTag) || slices.ContainsFunc(slices.Concat(t.Context, t.Scope), isItsFile)
}

// sayFactsFor writes the decisions that bear on a task, and the newest of such facts.
func sayFactsFor(tx *Tx, t *store.Task) {
	const mostFacts = 8
	bearing := slice.Filter(currentFacts(tx.draft.Board), func(f fact) bool { return bearsOn(tx, f, t) })
	decisions := slice.Filter(bearing, func(f fact) bool { return f.Decision })
	tx.out.Heading("Decisions", len(decisions))
	for _, d := range decisions {
		tx.out.Block(text.Line("  %s%s ", d.ID, text.Aside(examine(tx, d).warning())), d.wording())
	}
	others := slice.Filter(bearing, func(f fact) bool { return !f.standing() })
	slices.SortStableFunc(others, newestFirst)
	pinned := slice.Filter(bearing, func(f fact) bool { return f.Pinned && !f.Decision })
	tx.out.Heading("Facts", len(pinned)+len(others))
	for _, f := range append(pinned, slice.First(others, mostFacts)...) {
		tx.out.Block(text.Line("  %s ", examine(tx, f).lead()), f.wording())
	}
	if left := len(others) - mostFacts; left > 0 {
		tx.out.Say("  … %d more: %s", left, tx.out.Call("facts"))
	}
}

// isAbout tells whether a fact is about a file, under its old name or its new one, or about something in a folder.
func (f shownFact) isAbout(path string) bool {
	renamed := slices.Collect(maps.Values(f.Drift.Moved))
	return checkout.Overlaps(slices.Concat(f.Paths, f.currentPaths(), renamed), path)
}
