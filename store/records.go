// Package store holds kanban's records and their files: the codec of tasks.json, locked and durable
// rewrites, and the history. Start at Home.Read and Home.Update.
//
// What Read and Load give is shared and must not be changed; an update works on a Draft of its own.
package store

import "github.com/go-json-experiment/json/jsontext"

// Version is the newest format of tasks.json that this program can write safely.
const Version = 1

// Words is a list that may be typed as one string with commas.
type Words []string

// Lines is a list of texts; one string is one item.
type Lines []string

// Board is one session's tasks.json. In every record, Extra keeps the keys that we do not know, and
// a redact tag marks each field that is not text that someone wrote (see written.go).
type Board struct {
	Version int `json:"version"`

	// These say which board it is, and which projects it is for. Package project has their rules.
	ID string `json:"id,omitempty" redact:"never"`
	// FormerIDs are those of the boards that were merged into this one.
	FormerIDs   Words `json:"formerIds,omitempty" redact:"never"`
	FormerNames Words `json:"formerNames,omitempty" redact:"never"`
	// Claimed is set once any project has used the board, after which its name brings no other.
	Claimed bool `json:"claimed,omitzero"`
	// Origins bring a checkout to the board. FormerOrigins only keep those that are bound.
	Origins       Lines `json:"origins,omitempty" redact:"never"`
	FormerOrigins Lines `json:"formerOrigins,omitempty" redact:"never"`
	RootCommits   Words `json:"rootCommits,omitempty" redact:"never"`
	// Ports are those that its origins were reached on, other than the usual ones, such as ssh:2222.
	Ports Words `json:"ports,omitempty" redact:"never"`
	// Repos and FirstCommit are what the first release reads in place of those.
	Repos       Words  `json:"repos,omitempty" redact:"never"`
	FirstCommit string `json:"firstCommit,omitempty" redact:"never"`
	// Shared is set while any machine of this home's owner shares the board with a team.
	Shared bool `json:"shared,omitzero"`

	// People are the names of those who have worked on it while it was shared.
	People Lines `json:"people,omitempty" redact:"never"`

	Brief      string         `json:"brief,omitempty"`
	Sections   []Section      `json:"briefSections,omitempty"`
	Rules      Rules          `json:"rules,omitzero"`
	Sprints    []Sprint       `json:"sprints,omitempty"`
	Milestones []Milestone    `json:"milestones,omitempty"`
	Decisions  []Fact         `json:"decisions,omitempty"`
	Facts      []Fact         `json:"facts,omitempty"`
	Tasks      []*Task        `json:"tasks"`
	Extra      jsontext.Value `json:",embed"`

	// partial is set in a draft's Board, whose tasks are elsewhere.
	partial bool
	// lossy is set when writing the board would drop something typed, such as a comment.
	lossy bool
	// notices are set only in what Read and Load give.
	notices []string
}

// Task is one card. Times are strings in the form of Stamp, so they sort as text.
type Task struct {
	ID          string            `json:"id" redact:"never"`
	Title       string            `json:"title"`
	Description string            `json:"description,omitempty"`
	Status      string            `json:"status" redact:"never"`
	DropReason  string            `json:"dropReason,omitempty"`
	DuplicateOf string            `json:"duplicateOf,omitempty" redact:"never"`
	Tags        Words             `json:"tags"`
	Priority    string            `json:"priority,omitempty" redact:"never"`
	Type        string            `json:"type,omitempty" redact:"never"`
	Points      float64           `json:"points,omitzero"`
	Parent      string            `json:"parent,omitempty" redact:"never"`
	Sprint      string            `json:"sprint,omitempty"`
	Milestone   string            `json:"milestone,omitempty"`
	Assignee    string            `json:"assignee,omitempty" redact:"never"`
	Human       bool              `json:"human,omitzero"`
	NoReview    bool              `json:"noReview,omitzero"`
	Due         string            `json:"due,omitempty" redact:"time"`
	Defer       string            `json:"defer,omitempty" redact:"time"`
	DependsOn   Words             `json:"dependsOn,omitempty" redact:"never"`
	FromTask    string            `json:"fromTask,omitempty" redact:"never"`
	Context     Words             `json:"context,omitempty"`
	ContextSums map[string]string `json:"contextSums,omitempty" redact:"keys"`
	Scope       Words             `json:"scope,omitempty"`
	Unlock      Words             `json:"unlock,omitempty"`
	Criteria    []Criterion       `json:"criteria,omitempty"`
	Claim       *Claim            `json:"claim,omitzero"`
	Branches    Words             `json:"branches,omitempty" redact:"never"`
	// Branch and Worktree say where it was last worked on. A worktree is NAME#SUM, of its folder and its path.
	Branch      string         `json:"branch,omitempty" redact:"never"`
	Worktree    string         `json:"worktree,omitempty" redact:"never"`
	StartCommit string         `json:"startCommit,omitempty" redact:"never"` // where the checkout stood when work began
	Questions   []Question     `json:"questions,omitempty"`
	Handoffs    []Handoff      `json:"handoffs,omitempty"`
	Attachments []Attachment   `json:"attachments,omitempty"`
	Notes       Lines          `json:"notes,omitempty" redact:"note"`
	ExternalID  string         `json:"externalId,omitempty" redact:"never"`
	Imported    string         `json:"imported,omitempty" redact:"never"` // a fingerprint of what the source last said
	Source      string         `json:"source" redact:"never"`
	CreatedBy   string         `json:"createdBy,omitempty" redact:"never"`
	CreatedAt   string         `json:"createdAt,omitempty" redact:"time"`
	ClosedAt    string         `json:"closedAt,omitempty" redact:"time"`
	UpdatedAt   string         `json:"updatedAt,omitempty" redact:"time"`
	Extra       jsontext.Value `json:",embed"`

	// raw is the task's text in the file; verbatim says that a rewrite may reuse it.
	raw      []byte
	verbatim bool
}

// Criterion is a condition for finishing a task or, as a prerequisite, for starting it.
type Criterion struct {
	Text         string         `json:"text"`
	Prerequisite bool           `json:"prerequisite,omitzero"`
	Done         bool           `json:"done,omitzero"`
	By           string         `json:"by,omitempty" redact:"never"`
	Evidence     string         `json:"evidence,omitempty"`
	Extra        jsontext.Value `json:",embed"`
}

// Claim ties a task to the agent that is on it, or that it will return to.
type Claim struct {
	By   string `json:"by" redact:"never"`
	Kind string `json:"kind" redact:"never"`
	At   string `json:"at" redact:"time"` // the holder's last activity
	// Person is set on a shared board, to the one who is the holder or directs it.
	Person string `json:"person,omitempty" redact:"never"`
	// Client is set when the holder gave no name, so that its client's shells may act for it.
	Client string `json:"client,omitempty" redact:"never"`
	// Connection is the holder's MCP connection, by which Home.Gone knows that it ended.
	Connection string         `json:"connection,omitempty" redact:"never"`
	Extra      jsontext.Value `json:",embed"`
}

// The kinds of claim.
const (
	Working  = "working"  // moved to in-progress; locks nobody out
	Claimed  = "claimed"  // taken with next; exclusive
	Parked   = "parked"   // waits for an answer or a verdict
	Answered = "answered" // back in todo for the agent that asked
	Rework   = "rework"   // back in todo for the agent that submitted
)

// Question is something asked of the director. It is open until AnsweredAt is set. On a shared board it names the
// Person on whose side it was asked, and the one who answered; so does a Handoff.
type Question struct {
	ID          string         `json:"id" redact:"never"`
	Text        string         `json:"text"`
	Options     Lines          `json:"options,omitempty"`
	Recommend   string         `json:"recommend,omitempty"`
	NonBlocking bool           `json:"nonBlocking,omitzero"`
	By          string         `json:"by,omitempty" redact:"never"`
	Person      string         `json:"person,omitempty" redact:"never"`
	At          string         `json:"at,omitempty" redact:"time"`
	Answer      string         `json:"answer,omitempty"`
	AnsweredBy  string         `json:"answeredBy,omitempty" redact:"never"`
	AnsweredAt  string         `json:"answeredAt,omitempty" redact:"time"`
	Extra       jsontext.Value `json:",embed"`
}

// Handoff is one round of review: what was submitted, and the verdict on it.
type Handoff struct {
	ID          string         `json:"id" redact:"never"`
	Summary     string         `json:"summary"`
	Branch      string         `json:"branch,omitempty" redact:"never"`
	Commit      string         `json:"commit,omitempty" redact:"never"`
	Base        string         `json:"base,omitempty" redact:"never"` // the commit that the work follows
	Files       Words          `json:"files,omitempty"`
	Verify      string         `json:"verify,omitempty"`
	Checks      Lines          `json:"checks,omitempty"`
	Attachments Words          `json:"attachments,omitempty" redact:"never"`
	Warnings    Lines          `json:"warnings,omitempty"`
	Violations  Lines          `json:"violations,omitempty"` // protected or out-of-scope paths
	By          string         `json:"by,omitempty" redact:"never"`
	Person      string         `json:"person,omitempty" redact:"never"`
	At          string         `json:"at,omitempty" redact:"time"`
	Verdict     string         `json:"verdict,omitempty" redact:"never"` // Accepted or Rejected
	Feedback    string         `json:"feedback,omitempty"`
	DecidedBy   string         `json:"decidedBy,omitempty" redact:"never"`
	DecidedAt   string         `json:"decidedAt,omitempty" redact:"time"`
	Extra       jsontext.Value `json:",embed"`
}

// The verdicts on a handoff.
const (
	Accepted = "accepted"
	Rejected = "rejected"
)

// Attachment describes a file in the session's attachments folder, which is named by the ID.
type Attachment struct {
	ID    string         `json:"id" redact:"never"`
	Name  string         `json:"name"`
	Type  string         `json:"type" redact:"never"`
	Size  int            `json:"size"`
	By    string         `json:"by,omitempty" redact:"never"`
	At    string         `json:"at,omitempty" redact:"time"`
	Extra jsontext.Value `json:",embed"`
}

// Fact is something that stays true and outlives its task. One among a board's Decisions is the director's ruling.
// With no tags, epic, paths or task, it applies to every task.
type Fact struct {
	ID       string `json:"id" redact:"never"`
	Text     string `json:"text"`
	Question string `json:"question,omitempty"`            // that a decision answers
	Task     string `json:"task,omitempty" redact:"never"` // that it came from
	Tags     Words  `json:"tags,omitempty"`
	Epic     string `json:"epic,omitempty" redact:"never"`
	// Paths are the files that it is about, and Seen has a sketch of each as it was then.
	Paths       Words             `json:"paths,omitempty"`
	Seen        map[string]string `json:"seen,omitempty" redact:"keys"`
	Pinned      bool              `json:"pinned,omitzero"`
	By          string            `json:"by,omitempty" redact:"never"`
	At          string            `json:"at,omitempty" redact:"time"`
	ConfirmedAt string            `json:"confirmedAt,omitempty" redact:"time"`
	// Originals are the first of each line of facts that it has replaced.
	Originals Words `json:"originals,omitempty" redact:"never"`
	// A fact that is Retired may have a Reason, or be ReplacedBy another.
	Retired    bool           `json:"retired,omitzero"`
	Reason     string         `json:"reason,omitempty"`
	ReplacedBy string         `json:"replacedBy,omitempty" redact:"never"`
	Imported   string         `json:"imported,omitempty" redact:"never"` // a fingerprint of what the source last said
	Extra      jsontext.Value `json:",embed"`
}

// MaxFact is in characters. A fact goes whole into replies that have a budget; anything longer is a document.
const MaxFact = 2000

// These start the ids of facts and of decisions.
const (
	FactPrefix     = "f-"
	DecisionPrefix = "d-"
)

// Section is a part of the brief for some tasks only. Its name is tag:T, epic:ID or type:T.
type Section struct {
	Name  string         `json:"name" redact:"selector"`
	Text  string         `json:"text"`
	Extra jsontext.Value `json:",embed"`
}

// The states of a sprint.
const (
	SprintPlanned   = "planned"
	SprintActive    = "active"
	SprintCompleted = "completed"
)

// Sprint is a period of work. Tasks join it by name.
type Sprint struct {
	Name  string `json:"name"`
	State string `json:"state" redact:"never"`
	Goal  string `json:"goal,omitempty"`
	Start string `json:"start,omitempty" redact:"time"`
	End   string `json:"end,omitempty" redact:"time"`
	// These are the tasks that were still open when it was completed, and that have left it.
	Unfinished       int            `json:"unfinished,omitzero"`
	UnfinishedPoints float64        `json:"unfinishedPoints,omitzero"`
	Extra            jsontext.Value `json:",embed"`
}

// Milestone is a goal with a date. Tasks join it by name.
type Milestone struct {
	Name  string         `json:"name"`
	Goal  string         `json:"goal,omitempty"`
	Due   string         `json:"due,omitempty" redact:"time"`
	Done  bool           `json:"done,omitzero"`
	Extra jsontext.Value `json:",embed"`
}

// Rules keep agents on course. All are off by default.
type Rules struct {
	RequireReview   bool           `json:"requireReview,omitzero" help:"agents start work only by claiming and finish it only through review"`
	WIPLimit        int            `json:"wipLimit,omitzero" help:"most tasks in progress at once"`
	RequireApproval bool           `json:"requireApproval,omitzero" help:"tasks that agents create wait in backlog"`
	RequiredFields  Words          `json:"requiredFields,omitempty" redact:"never" help:"fields that a task needs before it enters todo"`
	AllowedPoints   []float64      `json:"allowedPoints,omitempty" help:"the only values that points may take"`
	Checks          []Check        `json:"checks,omitempty" help:"commands that agents run and report on submit"`
	Glossary        []Term         `json:"glossary,omitempty" help:"words to use, each with the words to avoid"`
	BaseBranch      string         `json:"baseBranch,omitempty" redact:"never" help:"the branch that work starts from"`
	ProtectedPaths  Words          `json:"protectedPaths,omitempty" help:"globs that agents must leave alone; GLOB=TAG names an unlock tag"`
	RulePattern     string         `json:"rulePattern,omitempty" help:"regular expression for rule ids such as R-AUTH-2"`
	RuleSources     Words          `json:"ruleSources,omitempty" help:"globs of the documents that define rule ids"`
	Extra           jsontext.Value `json:",embed"`
}

// Check is a command that agents must run, always or only when one of Paths changed.
type Check struct {
	Run   string         `json:"run"`
	Paths Words          `json:"paths,omitempty"`
	Extra jsontext.Value `json:",embed"`
}

// Term is a glossary's preferred word.
type Term struct {
	Name  string         `json:"name"`
	Avoid Words          `json:"avoid"`
	Extra jsontext.Value `json:",embed"`
}
