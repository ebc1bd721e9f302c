package board

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"kanban/board/checkout"
	"kanban/board/field"
	"kanban/board/flow"
	"kanban/board/plan"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/repair"
)

// Diagnosis is what Doctor found in one session, or with no session in the home's settings.
type Diagnosis struct {
	Session string `json:"session,omitempty"`
	Tasks   int    `json:"tasks"`
	// Broken says why a file cannot be used as it is.
	Broken   string `json:"broken,omitempty"`
	Repaired bool   `json:"repaired,omitzero"`
	// Remarks tell of a repair, and of oddities that stop nothing.
	Remarks []string `json:"remarks,omitempty"`
}

func (d *Diagnosis) remark(format string, args ...any) {
	d.Remarks = append(d.Remarks, string(text.Line(format, args...)))
}

// Doctor checks the settings and every session. With fix it repairs the files that cannot be read.
func (s *Service) Doctor(fix bool) []Diagnosis {
	var all []Diagnosis
	config, configErr := s.Home.Config()
	if configErr == nil {
		configErr = checkConfig(config)
	}
	_, activeErr := s.Home.Active()
	for _, err := range []error{configErr, activeErr} {
		if err != nil {
			all = append(all, Diagnosis{Broken: text.OneLine(err.Error())})
		}
	}
	for _, session := range s.Home.Sessions() {
		all = append(all, diagnose(s.Home, config, session, fix))
	}
	return all
}

func diagnose(home *store.Home, config *store.Config, session string, fix bool) Diagnosis {
	d := Diagnosis{Session: text.OneLine(session)}
	d.checkHistory(home, session, fix)
	b, err := home.Load(session)
	if err != nil && fix {
		b, err = d.repair(home, session)
	}
	if err != nil {
		d.Broken = text.OneLine(err.Error())
		return d
	}
	d.checkSaves(home, session, b, fix)
	if notice := home.RedactionNotice(session); notice != "" {
		d.remark("%s", notice)
	}
	d.Tasks = len(b.Tasks)
	d.examine(b, config)
	return d
}

// checkHistory comes before the board, whose repair needs the entries in order.
func (d *Diagnosis) checkHistory(home *store.Home, session string, fix bool) {
	for _, path := range repair.Conflicted(home, session) {
		if !fix {
			d.Broken = text.OneLine(path + " holds git conflict markers. Run kanban doctor --fix.")
			return
		}
		if err := repair.History(home, session, path); err != nil {
			d.Broken = text.OneLine(err.Error())
			return
		}
		d.Repaired = true
		d.remark("Merged both sides of the conflict in %s.", path)
	}
}

// checkSaves tells of work that an editor's save has erased: now, or so lately that perhaps only an agent was told.
func (d *Diagnosis) checkSaves(home *store.Home, session string, b *store.Board, fix bool) {
	const lately = 24 * time.Hour
	notices := b.Notices()
	if fix && len(notices) > 0 {
		d.Repaired = true
		notices = nil // The history is about to have them.
		if _, err := home.Settle(session); err != nil {
			d.Broken = text.OneLine(err.Error())
		}
	}
	for _, notice := range notices {
		d.remark("%s", notice)
	}
	since := store.Stamp(time.Now().Add(-lately))
	undone := map[string]bool{}
	for entry := range home.Activity(session, store.HistoryFilter{By: store.ByFile}, store.HistoryFilter{Undoing: true}) {
		if entry.At < since {
			break
		}
		undone[entry.Undoes] = true
		if entry.By == store.ByFile && len(entry.Changes) > 0 && !undone[entry.ID] {
			d.remark("%s (entry %s)", entry.Notice(), entry.ID)
		}
	}
}

func (d *Diagnosis) repair(home *store.Home, session string) (*store.Board, error) {
	d.Repaired = true
	r, err := repair.Session(home, session)
	if err != nil {
		return nil, err
	}
	if r != nil {
		ids := text.Clip(strings.Join(flow.IDs(r.Board.Tasks), " "), 300)
		d.remark("Recovered %s%s", text.Count(len(r.Board.Tasks), "task"), text.Labelled(": ", ids))
		for _, remark := range r.Remarks {
			d.remark("%s", remark)
		}
		if r.Backup != "" {
			d.remark("The damaged file is kept at %s", r.Backup)
		}
	}
	return home.Load(session)
}

// examine tells of what a hand edit or a merge may have left.
func (d *Diagnosis) examine(b *store.Board, config *store.Config) {
	if b.Version > store.Version {
		d.remark("Its format is version %d, so this kanban can only read it. Upgrade kanban.", b.Version)
	}
	// The check respells the fields, and the board is shared.
	rules := b.Rules
	rules.RequiredFields = slices.Clone(rules.RequiredFields)
	if err := checkRules(&rules); err != nil {
		d.remark("In its rules: %s", err.Error())
	}
	for _, ring := range flow.Rings(b) {
		d.remark("%s", ring.Report(func(id string) string { return id }))
	}
	columns := flow.EmptyColumns(config, b.Rules)
	for _, c := range columns.With(b.Tasks)[len(columns):] {
		ids := text.Clip(strings.Join(flow.IDs(c.Tasks()), " "), 100)
		d.remark("The status %q is in no column, so it has its own: %s", c.ID, ids)
	}
	view := store.View(b)
	for _, t := range b.Tasks {
		for _, oddity := range oddities(view, t) {
			d.remark("%s %s", t.ID, oddity)
		}
	}
}

// oddities tells of the values of a task that a command would have refused, and what they count as.
func oddities(d *store.Draft, t *store.Task) []string {
	var found []string
	for _, f := range field.All() {
		for _, value := range f.Values(t) {
			found = append(found, oddity(d, f, value))
		}
	}
	if t.Title == "" {
		found = append(found, "has no title.")
	}
	return slice.Filter(found, func(oddity string) bool { return oddity != "" })
}

func oddity(d *store.Draft, f field.Field, value string) string {
	var err error
	switch f.Kind {
	case field.Priority:
		if store.Priority(value) == "" {
			return fmt.Sprintf("has the unknown priority %q, which counts as medium.", value)
		}
	case field.Day, field.Moment:
		if flow.Day(value) == "" {
			return fmt.Sprintf("has the date %q, which is ignored. Write it as YYYY-MM-DD.", value)
		}
	case field.Task:
		if d.Get(value) == nil && f.IsList() {
			return fmt.Sprintf("%s %s, which is absent and holds nothing up.", f.Label, value)
		} else if d.Get(value) == nil {
			return fmt.Sprintf("has the %s %s, which is absent.", f.Label, value)
		}
	case field.Amount:
		_, err = field.ReadAmount(f.Name, value)
	case field.Type:
		_, err = field.ReadType(value)
	case field.Sprint:
		_, err = plan.ReadSprint(d.Board, value)
	case field.Milestone:
		_, err = plan.ReadMilestone(d.Board, value)
	case field.Glob:
		err = checkout.CheckGlobs(value)
	}
	if err != nil {
		return fmt.Sprintf("has a value for %s that means nothing: %v", f.Name, err)
	}
	return ""
}
