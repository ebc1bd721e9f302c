package board

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"kanban/board/checkout"
	"kanban/board/field"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

// factScope is what a new or edited fact applies to.
type factScope struct {
	Paths store.Words `json:"paths" item:"path" help:"the files, folders or globs that it is about; it then says when they have changed"`
	Tags  store.Words `json:"tags" help:"the tags of the tasks whose claims it comes with"`

	// seen has the files as they are now, and is nil where they cannot be seen.
	seen checkout.Seen
	// adds is set if Paths are further ones, and do not take the place of an earlier fact's.
	adds bool
}

// look writes the paths from the top of the project, and sketches their files. With none given, those of an
// earlier fact are taken over, under the names that they have now.
func (in *factScope) look(tx *Tx, earlier fact) error {
	paths := slice.Map(in.Paths, func(path string) string { return typedPath(tx, path) })
	for i, path := range paths {
		if path == "." {
			paths[i] = "**"
		}
		if !filepath.IsLocal(path) {
			return invalid("%.100s is outside the project. Give a path inside it, or none.", path)
		}
	}
	if earlier.Fact != nil && (len(paths) == 0 || in.adds) {
		paths = slices.Concat(examine(tx, earlier).currentPaths(), paths)
	}
	in.Paths = slice.Unique(paths)
	if err := checkout.CheckGlobs(in.Paths...); err != nil || in.Paths == nil {
		return err
	}
	if files := workingTree(tx); files != nil {
		var unmatched []string
		in.seen, unmatched = files.Look(in.Paths)
		if unmatched != nil {
			tx.out.Warn("No file matches %s, so its changes cannot be noticed.", strings.Join(unmatched, ", "))
		}
	}
	return nil
}

// applyTo leaves a fact's paths and tags as they are where none were given.
func (in *factScope) applyTo(f *store.Fact) {
	if in.Tags != nil {
		f.Tags = in.Tags
	}
	if in.Paths != nil {
		f.Paths = in.Paths
		f.Seen = maps.Clone(in.seen)
	}
}

type rememberInput struct {
	Text string `json:"text" need:"yes" help:"what will stay true, in a sentence or two that stand alone"`
	factScope
	Replaces string `json:"replaces" help:"the id of the fact that this one corrects"`
	FromTask string `json:"fromTask" help:"the id of the task that it came from, if not the one that you claimed"`
	Pin      bool   `json:"pin" help:"put it in every briefing, out of agents' reach (director)"`
}

func (in *rememberInput) gather(tx *Tx) error {
	in.Text = strings.TrimSpace(in.Text)
	// Only the facts are needed, which stand before the tasks.
	head := tx.home.Head(tx.place.session)
	earlier, replaces := matchFact(head, in.Replaces)
	if !replaces {
		earlier, _ = sameFact(head, in.Text)
		// Saying it again of one more file adds that file.
		in.adds = true
	}
	return in.look(tx, earlier)
}

// sameFact finds the current fact that says the same, apart from case, blanks and a full stop.
func sameFact(b *store.Board, said string) (fact, bool) {
	plain := func(said string) string {
		return strings.TrimRight(strings.Join(strings.Fields(recall.Fold(said)), " "), ".!。")
	}
	wanted := plain(said)
	for _, f := range currentFacts(b) {
		if plain(f.Text) == wanted {
			return f, true
		}
	}
	return fact{}, false
}

func remember(tx *Tx, in *rememberInput) (*fact, error) {
	if in.Replaces != "" {
		return replace(tx, in)
	}
	if same, known := sameFact(tx.draft.Board, in.Text); known {
		return confirm(tx, same, in), nil
	}
	others := currentFacts(tx.draft.Board)
	fresh, err := newFact(tx, store.Fact{}, in)
	if err != nil {
		return nil, err
	}
	kept := keep(tx, fresh, false)
	warnOfTwinFact(tx, kept, others)
	return kept, nil
}

func newFact(tx *Tx, f store.Fact, in *rememberInput) (store.Fact, error) {
	f.Text = in.Text
	f.Pinned = f.Pinned || in.Pin
	in.applyTo(&f)
	if in.FromTask != "" {
		var err error
		f.Task, err = tx.resolve(in.FromTask)
		return f, err
	}
	if held := heldBy(tx); len(held) == 1 {
		f.Task = held[0].ID
	}
	return f, nil
}

// keep adds a fact or a decision to the board.
func keep(tx *Tx, f store.Fact, decision bool) *fact {
	list := &tx.draft.Facts
	prefix := store.FactPrefix
	verb := "Remembered"
	if decision {
		list = &tx.draft.Decisions
		prefix = store.DecisionPrefix
		verb = "Recorded decision"
	}
	for taken := true; taken; {
		f.ID = store.NewID(prefix)
		_, taken = matchFact(tx.draft.Board, strings.TrimPrefix(f.ID, prefix))
	}
	f.By = tx.caller.who
	f.At = tx.stamp()
	*list = append(*list, f)
	tx.out.Say("%s %s", verb, f.ID)
	return &fact{Fact: &(*list)[len(*list)-1], Decision: decision}
}

func warnOfTwinFact(tx *Tx, kept *fact, others []fact) {
	i := recall.TwinFact(kept.Text, slice.Map(others, fact.wording))
	if i < 0 {
		return
	}
	twin := others[i]
	step := "If one of the two is wrong or needless, retire it with " + tx.out.Call("forget") +
		"; " + tx.out.Argument("replaces", twin.ID) + " does that in one step."
	tx.out.Warn("It nearly repeats %s: %s", examine(tx, twin).lead(), text.Excerpt(twin.wording(), 150))
	tx.out.Warn("%s", step)
}

// confirm takes a fact that was said again to hold for its files as they are now.
func confirm(tx *Tx, f fact, in *rememberInput) *fact {
	if tx.caller.Agent && f.standing() && !in.Pin {
		tx.out.Say("%s says that already, and only the director changes it", f.ID)
		return &f
	}
	f.ConfirmedAt = tx.stamp()
	f.Pinned = f.Pinned || in.Pin
	f.Tags = slice.Unique(slices.Concat(f.Tags, in.Tags))
	// From where its files cannot be seen, what was known of them stays.
	if in.Paths != nil {
		f.Paths = in.Paths
	}
	if in.seen != nil {
		f.Seen = maps.Clone(in.seen)
	}
	tx.out.Say("Confirmed %s", f.ID)
	return &f
}

// replace retires a fact for a new one, which takes over what the old one applied to.
func replace(tx *Tx, in *rememberInput) (*fact, error) {
	old, err := findFact(tx, in.Replaces)
	switch {
	case err != nil:
		return nil, err
	case old.Retired && old.ReplacedBy != "":
		const message = "%s was replaced by %s already. Read that one, and replace it instead."
		return nil, conflict(message, old.ID, old.ReplacedBy)
	}
	same, known := sameFact(tx.draft.Board, in.Text)
	if known && same.ID == old.ID {
		return confirm(tx, old, in), nil
	}
	originals := old.Originals
	if len(originals) == 0 {
		originals = store.Words{old.ID}
	}
	successor := &same
	if known {
		confirm(tx, same, in)
	} else {
		fresh, err := newFact(tx, store.Fact{Tags: old.Tags, Epic: old.Epic, Pinned: old.Pinned}, in)
		if err != nil {
			return nil, err
		}
		successor = keep(tx, fresh, old.Decision)
	}
	if directorsAlready := known && tx.caller.Agent && same.standing(); !directorsAlready {
		successor.Originals = slice.Unique(slices.Concat(successor.Originals, originals))
	}
	// The list may have moved as it grew.
	old, _ = matchFact(tx.draft.Board, old.ID)
	old.Retired = true
	old.ReplacedBy = successor.ID
	tx.out.Say("Retired %s", old.ID)
	return successor, nil
}

type addDecisionInput struct {
	Text string `json:"text" need:"yes" help:"the decision; with no tags, epic or paths it applies to every task"`
	factScope
	Epic string `json:"epic" help:"the id of the epic that it applies to"`
}

func (in *addDecisionInput) gather(tx *Tx) error {
	return in.look(tx, fact{})
}

func addDecision(tx *Tx, in *addDecisionInput) (*fact, error) {
	decision := store.Fact{Text: in.Text, Epic: in.Epic}
	in.applyTo(&decision)
	return keep(tx, decision, true), nil
}

// oneFact is the input of an operation on a fact or a decision.
type oneFact struct {
	ID string `json:"id" need:"yes" help:"the id of the fact or decision"`
}

type forgetInput struct {
	oneFact
	Reason string `json:"reason" help:"why it no longer holds"`
}

func forget(tx *Tx, in *forgetInput) (*fact, error) {
	f, err := findFact(tx, in.ID)
	if err != nil {
		return nil, err
	}
	f.Retired = true
	f.Reason = cmp.Or(strings.TrimSpace(in.Reason), f.Reason)
	tx.out.Say("Retired %s", f.ID)
	return &f, nil
}

type retireDecisionInput struct {
	Decision string `json:"decision" need:"yes" help:"the decision's id"`
}

func retireDecision(tx *Tx, in *retireDecisionInput) (*fact, error) {
	return forget(tx, &forgetInput{oneFact: oneFact{ID: in.Decision}})
}

func restoreFact(tx *Tx, in *oneFact) (*fact, error) {
	f, err := findFact(tx, in.ID)
	if err != nil {
		return nil, err
	}
	if successor, found := matchFact(tx.draft.Board, f.ReplacedBy); found && !successor.Retired {
		tx.out.Warn("%s replaced it, and stands too: %s", successor.ID, text.Excerpt(successor.wording(), 150))
	}
	f.Retired = false
	f.Reason = ""
	f.ReplacedBy = ""
	tx.out.Say("Restored %s", f.ID)
	return &f, nil
}

type updateFactInput struct {
	oneFact
	Text string `json:"text" help:"its new wording"`
	factScope
	Epic   string      `json:"epic" help:"the id of the epic that it applies to"`
	Pin    bool        `json:"pin" help:"put it in every briefing, out of agents' reach (director)"`
	Unpin  bool        `json:"unpin" help:"take the pin away (director)"`
	Clear  store.Words `json:"clear" help:"what to clear: paths, tags or epic"`
	Expect *string     `json:"expect" programs:"yes" help:"the text that you read; the change is refused if it differs now"`
}

// gather sketches the files again for a new wording too, which speaks of them as they are now.
func (in *updateFactInput) gather(tx *Tx) error {
	var earlier fact
	if in.Text != "" && !text.Among(in.Clear, "paths") {
		earlier, _ = matchFact(tx.home.Head(tx.place.session), in.ID)
	}
	return in.look(tx, earlier)
}

func updateFact(tx *Tx, in *updateFactInput) (*fact, error) {
	f, err := findFact(tx, in.ID)
	switch {
	case err != nil:
		return nil, err
	case in.Pin && in.Unpin:
		return nil, invalid("It cannot be both pinned and unpinned. Give one of the two.")
	case in.Text+in.Epic == "" && in.Paths == nil && in.Tags == nil && in.Clear == nil && !in.Pin && !in.Unpin:
		return nil, invalid("Nothing to change. Give its new text, paths or tags, or pin it.")
	case in.Expect != nil && *in.Expect != f.Text:
		return nil, conflict("The %s was changed meanwhile. Look at it, then save again.", f.noun())
	}
	if err := eraseScope(f.Fact, in.Clear); err != nil {
		return nil, err
	}
	if wording := strings.TrimSpace(in.Text); wording != "" && wording != f.Text {
		f.Text = wording
		f.By = tx.caller.who
		f.ConfirmedAt = tx.stamp()
	}
	in.applyTo(f.Fact)
	f.Epic = cmp.Or(in.Epic, f.Epic)
	f.Pinned = in.Pin || f.Pinned && !in.Unpin
	tx.out.Say("Updated %s", f.ID)
	return &f, nil
}

func eraseScope(f *store.Fact, names []string) error {
	for _, typed := range names {
		name, err := field.ReadName(typed, []string{"paths", "tags", "epic"})
		switch name {
		case "paths":
			f.Paths = nil
			f.Seen = nil
		case "tags":
			f.Tags = nil
		case "epic":
			f.Epic = ""
		default:
			return err
		}
	}
	return nil
}
