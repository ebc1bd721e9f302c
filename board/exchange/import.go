package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// Target is the board that a source is imported into.
type Target struct {
	Draft   *store.Draft
	Session string
	// Place is a checksum of the path that the source was read from, or empty.
	Place string
	// Now is the time of the import, as store.Stamp writes it.
	Now string
	// ByAgent is set when an agent imports, who may make no decision.
	ByAgent bool
	// DryRun is set when the draft will be thrown away.
	DryRun bool
	// Style spells a next step as the caller can take it.
	Style text.Style
	// Past is what Source.ReadPast made of the session's history.
	Past Past
	// Status gives the column that a status spells, or an error if there is none.
	Status func(status string) (string, error)
	// Progress is told of each step of a long import.
	Progress func(step string)
}

// Summary is what an import did to one session.
type Summary struct {
	Session   string `json:"session"`
	Format    string `json:"format"`
	DryRun    bool   `json:"dryRun,omitzero"`
	Added     int    `json:"added"`
	Updated   int    `json:"updated"`
	Unchanged int    `json:"unchanged"`
	// ToAdd and ToUpdate are the titles of those tasks. Only a dry run gives them.
	ToAdd    []string `json:"toAdd,omitempty"`
	ToUpdate []string `json:"toUpdate,omitempty"`
	// Facts counts facts and decisions, as Added, Updated and Unchanged count tasks.
	Facts FactCounts `json:"facts,omitzero"`
	// Skipped lists the records that were left out, and Kept those of which edits made here won a part.
	Skipped  []Skip   `json:"skipped"`
	Kept     []Skip   `json:"kept"`
	Warnings []string `json:"warnings"`
}

// Warn adds a warning.
func (s *Summary) Warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

// titleSize is how much of a title a summary shows.
const titleSize = 40

// NameInSummary names a task so that it can be found both here and in its source.
func NameInSummary(id, externalID, title string) string {
	if externalID == id {
		return id
	}
	return id + " (" + cmp.Or(externalID, text.Clip(title, titleSize)) + ")"
}

// importer brings one source into one board. Every format goes through it.
type importer struct {
	source  *Source
	target  Target
	summary *Summary
	// statuses has the column of each status that was met.
	statuses map[string]string
}

// ImportInto adds the source's new records to the target's draft and updates those imported before. It gives the
// tasks that it changed, and leaves the source as it was, since a write may be run again.
func (s *Source) ImportInto(target Target) (summary *Summary, changed []*store.Task) {
	const tasksPerStep = 500
	im := importer{
		source: s,
		target: target,
		summary: &Summary{
			Session:  target.Session,
			Format:   s.Format,
			DryRun:   target.DryRun,
			Skipped:  slices.Clone(s.Skipped),
			Warnings: slices.Clone(s.Remarks),
		},
		statuses: map[string]string{},
	}
	matched := s.match(im.knownTasks(), target.Place)
	ids := make(map[*store.Task]string, len(matched.pairs))
	for _, p := range matched.pairs {
		ids[p.record] = p.id
	}
	for i, p := range matched.pairs {
		if i%tasksPerStep == 0 {
			target.Progress(fmt.Sprintf("Importing %d of %d", i, len(matched.pairs)))
		}
		incoming := im.translated(p, matched.translate)
		if parent := s.parents[p.record]; ids[parent] != "" {
			incoming.Parent = ids[parent]
		}
		if im.bring(p, incoming) {
			changed = append(changed, target.Draft.Get(p.id))
		}
	}
	im.bringPlans(changed)
	im.bringForeignFacts()
	return im.summary, append(changed, im.tieUp(matched)...)
}

// knownTasks lists the board's tasks, and the imported ones that were deleted from it.
func (im *importer) knownTasks() []*store.Task {
	known := slices.Clone(im.target.Draft.Tasks())
	for _, task := range im.target.Past.removed {
		if im.target.Draft.Get(task.ID) == nil {
			known = append(known, task)
		}
	}
	return known
}

// translated gives a copy of a record with the board's ids and columns.
func (im *importer) translated(p *pair, translate func(id string) string) *store.Task {
	task := *p.record
	task.ID = p.id
	for _, f := range linkFields() {
		f.Set(&task, slice.Map(f.Values(&task), translate))
	}
	status := im.column(task.Status)
	if im.source.Format != Export {
		task.Status = status
		task.DependsOn = distinct(task.DependsOn)
	}
	return &task
}

// column gives the column for a status, and warns once of each that the board does not have.
func (im *importer) column(status string) string {
	if column, met := im.statuses[status]; met {
		return column
	}
	column, err := im.target.Status(status)
	if err != nil {
		im.summary.Warn("The status %.60q is in no column, so it gets one of its own.", status)
		column = status
	}
	im.statuses[status] = column
	return column
}

// bring adds or updates one task, and reports whether that changed it.
func (im *importer) bring(p *pair, incoming *store.Task) bool {
	if p.local == nil {
		// Defaults are recorded too, or a column that comes later would look like an edit made here.
		p.now.record(incoming, p.was, nil)
		im.add(p, incoming)
		return true
	}
	if im.target.Draft.Get(p.id) == nil {
		undo := im.target.Style.Call("undo", im.target.Style.Positional("id", "ID"))
		im.skip(p, "it was removed here; "+undo+" brings it back")
		return false
	}
	if p.ours {
		updated, kept := im.catchUp(p.local, incoming, im.source.silentOn(p.record))
		return im.update(p, updated, kept)
	}
	p.now.record(incoming, p.was, im.source.silentOn(p.record))
	if p.was.agrees(p.now) {
		im.summary.Unchanged++
		return false
	}
	if p.now.updated != "" && p.now.updated < p.was.updated {
		im.skip(p, "a newer version was imported before")
		return false
	}
	updated := p.local.Clone()
	updated.ExternalID = cmp.Or(updated.ExternalID, p.gainedID)
	kept := follow(updated, incoming, p.was, p.now)
	return im.update(p, updated, kept)
}

func (im *importer) add(p *pair, task *store.Task) {
	renamed := task.ID != p.record.ID
	if renamed {
		task.ExternalID = p.externalID()
		task.Imported = ""
	}
	// Our own export comes back exactly as it was.
	if im.source.Format != Export || renamed {
		task.Imported = cmp.Or(task.Imported, p.now.String())
		task.CreatedAt = cmp.Or(task.CreatedAt, task.UpdatedAt, im.target.Now)
		task.UpdatedAt = cmp.Or(task.UpdatedAt, task.CreatedAt)
	}
	im.target.Draft.Put(task)
	im.summary.Added++
	if im.target.DryRun {
		im.summary.ToAdd = append(im.summary.ToAdd, task.Title)
	}
}

// update saves a task's new version, in which edits made here won the fields in kept. It reports whether the task changed.
func (im *importer) update(p *pair, updated *store.Task, kept []string) bool {
	if updated != p.local && updated.Status != store.Dropped {
		updated.DropReason = ""
		updated.DuplicateOf = ""
	}
	changed := updated != p.local && !sameJSON(updated, p.local)
	if changed && p.now.updated > updated.UpdatedAt {
		updated.UpdatedAt = p.now.updated
	} else if changed {
		updated.UpdatedAt = im.target.Now
	}
	if changed {
		settleClosing(updated, p.local, p.record)
	}
	if !p.ours {
		updated.Imported = p.now.String()
	}
	if changed || updated.Imported != p.local.Imported {
		im.target.Draft.Put(updated)
	}
	if changed && im.target.DryRun {
		im.summary.ToUpdate = append(im.summary.ToUpdate, updated.Title)
	}

	edited := "edited here since (" + strings.Join(kept, ", ") + ")"
	switch {
	case changed && kept != nil:
		im.summary.Updated++
		im.summary.Kept = append(im.summary.Kept, Skip{ID: p.name(), Reason: edited})
	case changed:
		im.summary.Updated++
	case kept != nil:
		im.skip(p, edited)
	default:
		im.summary.Unchanged++
	}
	return changed
}

// settleClosing dates the closing of a task whose status an import has changed.
func settleClosing(updated, before, record *store.Task) {
	switch {
	case updated.Status == before.Status:
	case flow.IsClosed(updated):
		updated.ClosedAt = cmp.Or(record.ClosedAt, updated.UpdatedAt)
	default:
		updated.ClosedAt = ""
	}
}

// linkFields lists the fields that name other tasks.
var linkFields = sync.OnceValue(func() []field.Field {
	return slice.Filter(field.All(), func(f field.Field) bool { return f.Kind == field.Task })
})

func (im *importer) skip(p *pair, reason string) {
	im.summary.Skipped = append(im.summary.Skipped, Skip{ID: p.name(), Reason: reason})
}

func (p *pair) name() string { return NameInSummary(p.id, p.externalID(), p.record.Title) }

func sameJSON(a, b any) bool { return string(store.Compact(a)) == string(store.Compact(b)) }
