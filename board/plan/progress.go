package plan

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

// Group is a sprint, an epic, a milestone or the unscheduled work, with its progress.
type Group struct {
	ID         string      `json:"id,omitempty"` // an epic's
	Name       string      `json:"name"`
	State      string      `json:"state,omitempty"`
	Goal       string      `json:"goal,omitempty"`
	Start      string      `json:"start,omitempty"`
	End        string      `json:"end,omitempty"`
	Due        string      `json:"due,omitempty"`
	Done       int         `json:"done"`
	Total      int         `json:"total"`
	Dropped    int         `json:"dropped,omitzero"` // not part of the total
	DonePoints float64     `json:"donePoints"`
	Points     float64     `json:"points"`
	Cards      []flow.Card `json:"cards"`

	tasks []*store.Task
}

// Plan is all the groups of a board.
type Plan struct {
	Session     string   `json:"session"`
	Sprints     []*Group `json:"sprints"`
	Unscheduled *Group   `json:"unscheduled"`
	Epics       []*Group `json:"epics"`
	Milestones  []*Group `json:"milestones"`
}

// Show gives the sprints, epics and milestones with their progress.
func Show(c Call, _ *struct{}) (*Plan, error) {
	p := emptyPlan(c)
	epics := map[string]*Group{}
	for _, g := range p.Epics {
		epics[g.ID] = g
	}
	for _, t := range flow.ByPriority(slice.Filter(c.Draft.Tasks(), flow.IsWork)) {
		if sprint := groupNamed(p.Sprints, t.Sprint); sprint != nil {
			sprint.add(c, t)
		} else if !flow.IsClosed(t) {
			p.Unscheduled.add(c, t)
		}
		if milestone := groupNamed(p.Milestones, c.Flow.Milestone(t)); milestone != nil {
			milestone.add(c, t)
		}
		for _, epic := range c.Flow.Epics(t) {
			epics[epic.ID].add(c, t)
		}
	}
	p.say(c)
	return p, nil
}

func emptyPlan(c Call) *Plan {
	p := &Plan{Session: c.Session, Unscheduled: &Group{Name: "Unscheduled"}}
	for _, s := range c.Draft.Sprints {
		state := cmp.Or(s.State, Planned)
		g := &Group{Name: s.Name, State: state, Goal: s.Goal, Start: s.Start, End: s.End}
		g.Total = s.Unfinished
		g.Points = s.UnfinishedPoints
		p.Sprints = append(p.Sprints, g)
	}
	for _, m := range c.Draft.Milestones {
		g := &Group{Name: m.Name, Goal: m.Goal, Due: m.Due}
		if m.Done {
			g.State = Completed
		}
		p.Milestones = append(p.Milestones, g)
	}
	for _, epic := range slice.Filter(c.Draft.Tasks(), flow.IsEpic) {
		g := &Group{ID: epic.ID, Name: epic.Title, Due: epic.Due}
		if c.Flow.Finished(epic) {
			g.State = Completed
		} else if c.Flow.Dropped(epic) {
			g.State = store.Dropped
		}
		p.Epics = append(p.Epics, g)
	}
	return p
}

func groupNamed(groups []*Group, name string) *Group {
	for _, g := range groups {
		if name != "" && text.Same(g.Name, name) {
			return g
		}
	}
	return nil
}

func (g *Group) add(c Call, t *store.Task) {
	g.tasks = append(g.tasks, t)
	if t.Status == store.Dropped {
		g.Dropped++
	} else {
		g.Total++
		g.Points = sum(g.Points, t.Points)
	}
	if t.Status == store.Done {
		g.Done++
		g.DonePoints = sum(g.DonePoints, t.Points)
	}
	if c.Out.JSON {
		g.Cards = append(g.Cards, c.Flow.Card(t))
	}
}

// sum adds points as decimals, so that 0.1 and 0.2 make 0.3. It stays finite, since JSON has no other numbers.
func sum(a, b float64) float64 {
	const exactDigits = 15
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(a+b, 'g', exactDigits, 64), 64)
	return max(-math.MaxFloat64, min(rounded, math.MaxFloat64))
}

func (p *Plan) say(c Call) {
	for _, g := range p.Sprints {
		g.sayHead(c.Out, "Sprint "+g.Name, g.progress(c.Out.Style))
		if g.State != Completed {
			g.sayTasks(c)
		}
	}
	for _, g := range p.Epics {
		g.sayHead(c.Out, "Epic "+g.ID+" "+g.Name, g.progress(c.Out.Style))
	}
	for _, g := range p.Milestones {
		g.sayHead(c.Out, "Milestone "+g.Name, g.progress(c.Out.Style))
	}
	rest := p.Unscheduled
	rest.sayHead(c.Out, rest.Name, text.JoinNonEmpty(", ", text.Count(rest.Total, "open task"), points(rest.Points)))
	rest.sayTasks(c)
}

func points(n float64) string {
	if n == 0 {
		return ""
	}
	return text.Number(n) + " pt"
}

func (g *Group) progress(style text.Style) string {
	progress := fmt.Sprintf("%d/%d done", g.Done, g.Total)
	if g.Points > 0 {
		progress += ", " + text.Number(g.DonePoints) + "/" + points(g.Points)
	}
	if g.Dropped > 0 {
		progress += fmt.Sprintf(", %d dropped", g.Dropped)
	}
	if !style.Terminal() {
		return progress
	}
	const cells = 10
	filled := cells * g.Done / max(g.Total, 1)
	return strings.Repeat("█", filled) + strings.Repeat("░", cells-filled) + " " + progress
}

func (g *Group) sayHead(out *text.Writer, title, progress string) {
	about := text.JoinNonEmpty(", ", g.State, text.JoinNonEmpty(" to ", g.Start, g.End), text.Labelled("due ", g.Due))
	out.Say("%s%s: %s", out.Paint(text.Bold, title), text.Aside(about), progress)
	out.Block("  Goal: ", g.Goal)
}

func (g *Group) sayTasks(c Call) {
	for _, t := range g.tasks {
		if c.Out.Full() {
			return
		}
		about := text.JoinNonEmpty(", ", t.Status, points(t.Points), c.Flow.Marks(t))
		c.Out.Say("  %s (%s) %s", c.Out.Paint(text.Dim, t.ID), about, t.Title)
	}
}
