package recall

import (
	"math"
	"slices"
	"time"
)

// What each circumstance adds to a score, as a share of it.
const (
	branchLift = 0.2
	activeLift = 0.1
	openLift   = 0.03
	recentLift = 0.08
	halfLife   = 14 * 24 * time.Hour // after which recentLift is halved
)

// circumstances decide between documents that match about equally well.
type circumstances struct {
	updated  int64 // in seconds, or undated
	state    State
	onBranch bool // that of the query
}

const undated = math.MinInt64

func secondsOf(t time.Time) int64 {
	if t.IsZero() {
		return undated
	}
	return t.Unix()
}

func circumstancesOf(d *Doc, q *Query) circumstances {
	onBranch := q.Branch != "" && slices.Contains(d.Branches, q.Branch)
	return circumstances{updated: secondsOf(d.Updated), state: d.State, onBranch: onBranch}
}

// prior returns the factor by which the circumstances raise a score.
func (c circumstances) prior(q *Query) float64 {
	prior := 1.0
	switch c.state {
	case Active:
		prior += activeLift
	case Open:
		prior += openLift
	}
	if c.updated != undated && !q.Now.IsZero() {
		seconds := float64(max(q.Now.Unix()-c.updated, 0))
		prior += recentLift / (1 + seconds/halfLife.Seconds())
	}
	if c.onBranch {
		prior += branchLift
	}
	return prior
}
