package board

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"kanban/board/checkout"
	"kanban/board/exchange"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
)

type exportInput struct {
	Format string `json:"format" help:"md (default), json or csv"`
	All    bool   `json:"all" help:"every board"`
	Facts  bool   `json:"facts" help:"only the facts and decisions, which in CSV have a table of their own"`
	Branch string `json:"branch" help:"only tasks that were worked on in this git branch; . is the current one"`
	Filter
	During
}

// isNarrowed is true if only some tasks are asked for, and so nothing else of the board.
func (in *exportInput) isNarrowed() bool {
	return in.Branch != "" || in.During != During{} || !reflect.ValueOf(in.Filter).IsZero()
}

type exportResult struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Size int    `json:"size"`
}

func export(tx *Tx, in *exportInput) (*exportResult, error) {
	extension := strings.Replace(store.Key(cmp.Or(in.Format, "md")), "markdown", "md", 1)
	formats := map[string]struct {
		mediaType string
		write     func(tx *Tx, parts []exported, in *exportInput) ([]byte, error)
	}{
		"md":   {"text/markdown; charset=utf-8", exportMarkdown},
		"json": {"application/json", exportJSON},
		"csv":  {"text/csv; charset=utf-8", exportCSV},
	}
	format, known := formats[extension]
	if !known {
		return nil, invalid("%.60q is not a format. Use md, json or csv.", in.Format)
	}
	parts, err := chooseExported(tx, in)
	if err != nil {
		return nil, err
	}
	// A backup that quietly lacks a session is found out too late.
	if len(tx.out.Notices) > 0 {
		return nil, store.Errorf(store.Unavailable, "%s", tx.out.Notices[0])
	}
	data, err := format.write(tx, parts, in)
	if err != nil {
		return nil, err
	}
	file := &File{Name: tx.place.session + "." + extension, Type: format.mediaType, Data: data}
	if in.All {
		file.Name = "kanban." + extension
	}
	if in.isNarrowed() && !slices.ContainsFunc(parts, func(part exported) bool { return len(part.board.Tasks) > 0 }) {
		tx.out.Warn("No tasks match.")
	}
	tx.out.namesSession = true
	if tx.out.Paged {
		tx.out.Say("%s", text.Safe(text.Printable(string(data))))
	} else {
		tx.out.file = file
	}
	return &exportResult{Name: file.Name, Type: file.Type, Size: len(data)}, nil
}

// exported is what is written of one session.
type exported struct {
	tx    *Tx
	board *store.Board
}

func chooseExported(tx *Tx, in *exportInput) ([]exported, error) {
	if in.Facts && in.isNarrowed() {
		return nil, invalid("Filters choose among tasks, so they do not go with %s.", tx.out.Argument("facts", ""))
	}
	branch := strings.TrimSpace(in.Branch)
	if branch == "." {
		branch = callerBranch(tx)
		if branch == "" {
			return nil, invalid("No branch is checked out here. Give the branch's name.")
		}
	}
	found, err := search(tx, &in.Filter, in.All)
	if err != nil {
		return nil, err
	}
	if err := keepDuring(tx, found, in.During, order{}); err != nil {
		return nil, err
	}
	return slice.Map(found, func(m matches) exported {
		whole := m.board.draft.Whole()
		if in.Facts {
			facts := &store.Board{Version: whole.Version, Decisions: whole.Decisions, Facts: whole.Facts}
			return exported{tx: m.board, board: facts}
		}
		if !in.isNarrowed() {
			return exported{tx: m.board, board: whole}
		}
		tasks := m.tasks()
		if branch != "" {
			tasks = workedOnIn(m.board, tasks, branch)
		}
		return exported{tx: m.board, board: exchange.Excerpt(whole, tasks)}
	}), nil
}

// workedOnIn keeps the tasks that were started, noted or submitted on a branch, or that its own commits cite.
func workedOnIn(tx *Tx, tasks []*store.Task, branch string) []*store.Task {
	var commits []checkout.Commit
	if repo := repository(tx); repo != nil {
		commits = repo.CommitsOn(branch)
	}
	isCited := checkout.CitedBy(commits)
	return slice.Filter(tasks, func(t *store.Task) bool {
		submitted := slices.ContainsFunc(t.Handoffs, func(h store.Handoff) bool { return h.Branch == branch })
		return submitted || t.Branch == branch || slices.Contains(t.Branches, branch) || isCited(t)
	})
}

func exportedSessions(parts []exported) []exchange.Session {
	return slice.Map(parts, func(part exported) exchange.Session {
		return exchange.Session{Board: part.board, Name: part.tx.place.session}
	})
}

func exportMarkdown(_ *Tx, parts []exported, _ *exportInput) ([]byte, error) {
	sessions := exportedSessions(parts)
	for i, part := range parts {
		d := store.View(part.board)
		for _, c := range part.tx.flow.ColumnsWithEpics(d, d.EachPlace()) {
			// Finished work is not put newest first, or a note on it would move it in the file.
			column := exchange.Column{Label: c.Label, Tasks: flow.ByPriority(c.Tasks())}
			sessions[i].Columns = append(sessions[i].Columns, column)
		}
	}
	return exchange.WriteMarkdown(sessions), nil
}

func exportCSV(_ *Tx, parts []exported, in *exportInput) ([]byte, error) {
	if in.Facts {
		return exchange.WriteFactsCSV(exportedSessions(parts), in.All), nil
	}
	return exchange.WriteCSV(exportedSessions(parts), in.All), nil
}

func exportJSON(tx *Tx, parts []exported, in *exportInput) ([]byte, error) {
	sessions := exportedSessions(parts)
	if !tx.out.Paged {
		for i, part := range parts {
			sessions[i].Files = attachedFiles(part.tx, part.board.Tasks)
		}
	}
	data, err := exchange.WriteJSON(sessions, in.All)
	if len(data) > store.MaxFile {
		const message = "This is over the %d MB that import takes. Back up by copying %s instead."
		tx.out.Warn(message, store.MaxFile>>20, tx.home.Dir)
	}
	return data, err
}

func attachedFiles(tx *Tx, tasks []*store.Task) map[string][]byte {
	files := map[string][]byte{}
	for _, t := range tasks {
		for _, a := range t.Attachments {
			data, err := tx.home.ReadAttachment(tx.place.session, a.ID)
			if err != nil {
				tx.out.Warn("%s", err.Error())
				continue
			}
			files[a.ID] = data
		}
	}
	return files
}
