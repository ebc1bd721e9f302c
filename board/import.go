package board

import (
	"cmp"
	"errors"
	"kanban/board/argument"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kanban/board/exchange"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/project"
)

type importInput struct {
	Upload
	Name    string `json:"name" help:"what to call the source, if not by its path"`
	AsFacts bool   `json:"asFacts" help:"make a fact of each bullet, as of a CLAUDE.md or MEMORY.md"`
	DryRun  bool   `json:"dryRun" help:"say what would happen, and change nothing"`

	sources []*exchange.Source
	// place is a checksum of where the sources were read from, if that is known.
	place string
}

// fetch packs a folder as a zip, so that it can be sent like a file.
func (in *importInput) fetch(dir string, limit int) error {
	if path, err := in.localPath(dir); err == nil && in.Data == nil && isFolder(path) {
		if in.AsFacts {
			return invalid("%s is a folder. Name the file that has the facts.", in.Path)
		}
		if in.Data, err = exchange.Pack(path); err != nil {
			return invalid("Cannot import %s: %v.", in.Path, err)
		}
	}
	return in.Upload.fetch(dir, limit)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (in *importInput) gather(tx *Tx) (err error) {
	progress(tx, "Reading")
	if err := in.fetch(tx.caller.Dir, tx.op.UploadLimit()); err != nil {
		return err
	}
	name := cmp.Or(in.Name, in.Path)
	if in.sources, err = in.read(name, tx.now.Location()); err != nil {
		cause := strings.TrimSuffix(err.Error(), ".")
		return invalid("Cannot import %s: %s. Nothing was changed.", cmp.Or(name, "this"), cause)
	}
	if path, err := in.localPath(tx.caller.Dir); err == nil && in.Name == "" {
		name = filepath.Clean(path)
	}
	if name != "" {
		in.place = store.Sum([]byte(name))[:6]
	}
	for _, s := range in.sources {
		if err := checkLengths(s); err != nil {
			return err
		}
	}
	return nil
}

func (in *importInput) read(name string, zone *time.Location) ([]*exchange.Source, error) {
	if !in.AsFacts && !isForAgents(name) {
		return exchange.Read(name, in.Data, zone)
	}
	source, err := exchange.ReadFacts(name, in.Data)
	return []*exchange.Source{source}, err
}

// isForAgents is true of the files in which agents are told how to work. As tasks, their rules would be handed out.
func isForAgents(path string) bool {
	names := []string{"claude.md", "claude.local.md", "agents.md", "gemini.md", "memory.md", "copilot-instructions.md"}
	return slices.Contains(names, strings.ToLower(filepath.Base(path)))
}

func checkLengths(s *exchange.Source) error {
	// A backup must come back, whatever was typed into the file that it is of.
	if s.Format == exchange.Export {
		return nil
	}
	for _, t := range s.Tasks {
		errs := []error{argument.CheckLength("title", t.Title), argument.CheckLength("description", t.Description)}
		for _, note := range t.Notes {
			errs = append(errs, argument.CheckLength("note", note))
		}
		if err := errors.Join(errs...); err != nil {
			return invalid("Cannot import %s (%s): %v Nothing was changed.", t.ID, text.Clip(t.Title, 40), err)
		}
	}
	return nil
}

func progress(tx *Tx, step string) {
	if tx.service.Progress != nil {
		tx.service.Progress(step)
	}
}

// summaryList is the result of importing an export of every session.
type summaryList struct {
	Sessions []*exchange.Summary `json:"sessions"`
}

type importResult = either[exchange.Summary, summaryList]

func importTasks(tx *Tx, in *importInput) (importResult, error) {
	targets, err := importTargets(tx, in.sources)
	if err != nil {
		return importResult{}, err
	}
	var summaries []*exchange.Summary
	// Each session has a lock of its own, so all are tried before any is written.
	if in.DryRun || len(targets) > 1 {
		summaries, err = importEach(targets, in, true)
	}
	if err == nil && !in.DryRun {
		summaries, err = importEach(targets, in, false)
	}
	if err != nil {
		return importResult{}, err
	}
	tx.out.namesSession = true
	tx.out.rest = "the JSON form of a dry run lists everything"
	for _, summary := range summaries {
		saySummary(tx.out, summary)
	}
	if len(summaries) == 1 && !in.sources[0].Home {
		return importResult{usual: summaries[0]}, nil
	}
	if len(summaries) == 0 {
		tx.out.Say("The export holds no boards.")
	}
	return importResult{other: &summaryList{Sessions: summaries}}, nil
}

// importTargets gives the session that each source goes to: the call's, or its own if every session was exported.
func importTargets(tx *Tx, sources []*exchange.Source) ([]*Tx, error) {
	var targets []*Tx
	boards := tx.home.Identities()
	taken := func(name string) bool {
		return tx.home.Spelled(name) != "" ||
			slices.ContainsFunc(targets, func(t *Tx) bool { return strings.EqualFold(t.place.session, name) })
	}
	for _, s := range sources {
		if !s.Home {
			targets = append(targets, tx)
			continue
		}
		if err := store.CheckName(s.Session); err != nil {
			return nil, err
		}
		session := cmp.Or(counterpart(tx.home, boards, s), store.Numbered(s.Session, taken))
		target := tx.apart(session)
		target.place.mayCreate = true
		targets = append(targets, target)
	}
	return targets, nil
}

// counterpart gives the session that an exported board is of, or "". A name alone could be another project's.
func counterpart(home *store.Home, boards []store.Identity, s *exchange.Source) string {
	exported := store.Identity{Name: s.Session, ID: s.ID, Head: s.Board}
	// An export of the first release has no id, but its tasks tell.
	sharesTask := func(b store.Identity) bool {
		own, err := home.Load(b.Name)
		return err == nil && s.ID == "" && !project.Strangers(b, exported) && store.ShareTask(s.Board, own)
	}
	for _, same := range []func(store.Identity) bool{
		func(b store.Identity) bool { return b.Name == s.Session && project.Same(b, exported) },
		func(b store.Identity) bool { return b.Name == s.Session && sharesTask(b) },
		func(b store.Identity) bool { return project.Same(b, exported) },
		func(b store.Identity) bool { return strings.HasPrefix(b.Name, s.Session+"-") && sharesTask(b) },
		func(b store.Identity) bool { return slices.Contains(b.Head.FormerNames, s.Session) && sharesTask(b) },
	} {
		if i := slices.IndexFunc(boards, same); i >= 0 {
			return boards[i].Name
		}
	}
	return ""
}

// restoresBoard is true when an export makes its board again, which then has its id and serves its projects.
// Tasks that are imported into any other board bring neither.
func restoresBoard(tx *Tx, s *exchange.Source) bool {
	meant := s.Home || s.Session == tx.place.session && tx.place.project == nil
	return meant && !tx.home.Exists(tx.place.session) && counterpart(tx.home, tx.home.Identities(), s) == ""
}

func importEach(targets []*Tx, in *importInput, dry bool) ([]*exchange.Summary, error) {
	var summaries []*exchange.Summary
	for i, target := range targets {
		summary, err := importSource(target, in.sources[i], in.place, dry)
		switch {
		case err == nil:
			summaries = append(summaries, summary)
		case len(targets) == 1:
			return nil, err
		case dry || i == 0:
			return nil, reworded(err, "Board %s: %v", target.place.session, err)
		default:
			const message = "Board %s: %v The boards before it are restored; import again for the rest."
			return nil, reworded(err, message, target.place.session, err)
		}
	}
	return summaries, nil
}

func importSource(tx *Tx, s *exchange.Source, place string, dry bool) (*exchange.Summary, error) {
	filter := store.HistoryFilter{Removals: !s.MayBeOurs()} // Of other formats only removals matter.
	past := s.ReadPast(tx.home.Activity(tx.place.session, filter), tx.op.Name)
	var summary *exchange.Summary
	restored := restoresBoard(tx, s)
	change := func() error {
		if restored {
			tx.draft.SetIdentity(s.Board)
			tx.draft.Shared = tx.draft.Base.Shared
		}
		var changed []*store.Task
		summary, changed = s.ImportInto(exchange.Target{
			Draft:    tx.draft,
			Session:  tx.place.session,
			Place:    place,
			Now:      tx.stamp(),
			ByAgent:  tx.caller.Agent,
			DryRun:   dry,
			Style:    tx.out.Style,
			Past:     past,
			Status:   func(typed string) (string, error) { return readStatus(tx, typed) },
			Progress: func(step string) { progress(tx, step) },
		})
		reportOddities(summary, tx.draft, changed)
		progress(tx, "Saving")
		return nil
	}
	if dry {
		err := tx.rehearse(change)
		return summary, err
	}
	// The files go with the session that the write is in.
	err := bind(tx, func() error {
		if err := stageFiles(tx, s.Files); err != nil {
			return err
		}
		return commit(tx, change)
	})
	return summary, err
}

func stageFiles(tx *Tx, files map[string][]byte) error {
	for _, id := range slices.Sorted(maps.Keys(files)) {
		data := files[id]
		if len(data) > store.MaxAttachment || store.Sum(data) != id {
			tx.out.Warn("The file of attachment %s is damaged, and was left out.", id)
			continue
		}
		if _, err := tx.home.StageAttachment(tx.place.session, data); err != nil {
			return err
		}
	}
	return nil
}

// reportOddities tells of what a command would have refused.
func reportOddities(summary *exchange.Summary, d *store.Draft, changed []*store.Task) {
	name := func(id string) string { return exchange.NameInSummary(id, d.Get(id).ExternalID, d.Get(id).Title) }
	for _, ring := range flow.NewGraph(d).Rings(changed) {
		summary.Warn("%s", ring.Report(name))
	}
	for _, t := range changed {
		for _, oddity := range oddities(d, t) {
			summary.Warn("%s %s", name(t.ID), oddity)
		}
	}
}

func saySummary(out *output, s *exchange.Summary) {
	const (
		counts       = "%s %s into %s: %d added, %d updated, %d unchanged, %d skipped"
		mostWarnings = 20
	)
	verb := "Imported"
	if s.DryRun {
		verb = "Would import"
	}
	facts := text.Line("%d added, %d replaced, %d unchanged", s.Facts.Added, s.Facts.Replaced, s.Facts.Unchanged)
	if s.Format == exchange.Facts {
		out.Say("%s facts into %s: %s, %d skipped", verb, s.Session, facts, len(s.Skipped))
	} else {
		out.Say(counts, verb, s.Format, s.Session, s.Added, s.Updated, s.Unchanged, len(s.Skipped))
		if s.Facts != (exchange.FactCounts{}) {
			out.Say("Facts and decisions: %s", facts)
		}
	}
	sayByReason(out, "Skipped", s.Skipped)
	sayByReason(out, "Kept", s.Kept)
	for _, warning := range slice.First(s.Warnings, mostWarnings) {
		out.Say("%s", text.Clip(warning, 300))
	}
	if more := len(s.Warnings) - mostWarnings; more > 0 {
		out.Say("And %d more, which the JSON form lists.", more)
	}
}

// sayByReason puts the records that share a reason on one line.
func sayByReason(out *output, verb string, skips []exchange.Skip) {
	const mostNames = 8
	names := map[string][]string{}
	for _, skip := range skips {
		names[skip.Reason] = append(names[skip.Reason], text.Clip(skip.ID, 60))
	}
	for _, reason := range slices.Sorted(maps.Keys(names)) {
		shown := strings.Join(slice.First(names[reason], mostNames), ", ")
		if more := len(names[reason]) - mostNames; more > 0 {
			shown += " and " + text.Count(more, "other")
		}
		out.Say("%s %s: %s", verb, shown, reason)
	}
}
