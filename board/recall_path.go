package board

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"kanban/board/checkout"
	"kanban/board/flow"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/recall"
	"kanban/store"
)

// A query that is a path is answered from what the board and git know of that file, rather than from its words.

// mostNamesakes bounds the files that a bare name such as index.js stands for.
const mostNamesakes = 3

// pathQuestionWords may stand around paths, as in "what touched pay/refund.go?". Any other word makes it a search.
const pathQuestionWords = "what what's which who when why how has have had was were is are do does did we i you the " +
	"a any anything all on in of for to about with and or file files folder task tasks fact facts work worked know " +
	"known history touch touched touches touching change changed changes edited modified happened done should before"

// pathsAsked gives the files and folders that a query names, or nil if it asks for more than those.
func pathsAsked(tx *Tx, query string) []string {
	const mostPaths = 5
	if paths := pathsNamed(tx, query); paths != nil {
		return paths
	}
	var mentions []string
	for word := range strings.FieldsSeq(query) {
		word = strings.TrimRight(word, "?!.,;")
		if !text.Among(strings.Fields(pathQuestionWords), word) {
			mentions = append(mentions, word)
		}
		if len(mentions) > mostPaths {
			return nil
		}
	}
	var paths []string
	for _, mention := range mentions {
		named := pathsNamed(tx, mention)
		// Among words, node.js and client/server are topics unless the project has such a path.
		if files := workingTree(tx); named == nil || files == nil || !files.Has(named[0]) {
			return nil
		}
		paths = append(paths, named...)
	}
	return slice.Unique(paths)
}

// pathsNamed gives the files or the folder that a text is the path of, or nil if it is not a path.
func pathsNamed(tx *Tx, query string) []string {
	query = strings.Trim(strings.TrimSpace(query), "`'\"")
	if query == "" || len(query) > 500 || strings.ContainsAny(query, "\n*") || strings.Contains(query, "://") {
		return nil
	}
	file := typedPath(tx, query)
	files := workingTree(tx)
	if files != nil && files.HasFile(file) {
		return []string{file}
	}
	// A bare word is a topic even if a folder has that name.
	spelledAsPath := strings.ContainsAny(query, `/\`) || len(path.Ext(file)) > 1
	if !spelledAsPath || strings.Contains(query, " ") || !filepath.IsLocal(file) {
		return nil
	}
	if files != nil {
		if namesakes := files.FilesNamed(file); len(namesakes) > 0 {
			return slice.First(namesakes, mostNamesakes)
		}
	}
	return []string{file}
}

// recallFactByID answers a query that is a fact's id, and reports whether it is one. A retired fact is shown as such.
func recallFactByID(tx *Tx, query string, result *recallResult) bool {
	f, found := matchFact(tx.draft.Board, query)
	if !found || !strings.Contains(query, "-") {
		return false
	}
	shown := examine(tx, f)
	sayFact(tx, shown)
	if !f.Retired {
		result.addFact(shown)
	}
	return true
}

// recallPaths answers a query that is a path, and reports whether anything is known of it.
func recallPaths(tx *Tx, in *recallInput, q question, result *recallResult) (bool, error) {
	paths := pathsAsked(tx, in.Context)
	if paths == nil {
		return false, nil
	}
	wanted, err := q.test(tx)
	if err != nil {
		return false, err
	}
	var facts []shownFact
	for _, f := range currentFacts(tx.draft.Board) {
		if len(f.Paths) == 0 {
			continue
		}
		if shown := examine(tx, f); slices.ContainsFunc(paths, shown.isAbout) {
			facts = append(facts, shown)
		}
	}
	slices.SortStableFunc(facts, func(a, b shownFact) int { return newestFirst(a.fact, b.fact) })
	tasks := slice.Filter(tasksThatTouched(tx, paths), wanted)
	if len(facts)+len(tasks) == 0 {
		return false, nil
	}
	tx.out.Say("Recalled from %s, on %s:", tx.place.session, text.ClipWords(strings.Join(paths, ", "), 200))
	sayAllThatFit(tx, facts, tasks, in.Limit, result)
	return true, nil
}

// tasksThatTouched lists the tasks whose commits or handoffs changed the files, open ones first and then the latest,
// and after them those that only name one.
func tasksThatTouched(tx *Tx, paths []string) []*store.Task {
	var commits []checkout.Commit
	if repo := repository(tx); repo != nil {
		for _, file := range paths {
			commits = append(commits, repo.CommitsTouching(file)...)
		}
	}
	isCited := checkout.CitedBy(commits)
	isAsked := func(file string) bool { return slices.Contains(paths, file) || checkout.Covers(paths, file) }
	handedOver := func(h store.Handoff) bool { return slices.ContainsFunc(h.Files, isAsked) }
	var touched, naming []*store.Task
	for _, t := range mayConcern(tx, paths, isCited, isAsked) {
		if isCited(t) || slices.ContainsFunc(t.Handoffs, handedOver) {
			touched = append(touched, t)
		} else if namesFile(t, paths) {
			naming = append(naming, t)
		}
	}
	isOpen := func(t *store.Task) bool { return !flow.IsClosed(t) }
	return slices.Concat(withFirst(latestFirst(touched), isOpen), withFirst(latestFirst(naming), isOpen))
}

// mayConcern decodes the tasks that could have touched or named some files, and few others.
func mayConcern(tx *Tx, paths []string, isCited taskTest, isAsked func(file string) bool) []*store.Task {
	d := tx.draft
	var outline store.Task
	citesID := func(id string) bool {
		outline = store.Task{ID: id}
		return isCited(&outline)
	}
	citesExternalID := func(id string) bool {
		outline = store.Task{ExternalID: id}
		return id != "" && isCited(&outline)
	}
	handsOver := func(quoted string) bool { return slices.ContainsFunc(appendUnquoted(nil, quoted), isAsked) }
	places := slices.Concat(
		d.Places(store.IDFacet(), citesID),
		d.Places(externalIDFacet(), citesExternalID),
		d.Places(store.Facet{Name: "handed-over", Of: quotedFiles}, handsOver),
	)
	texts := recall.NewLibrary(taskShelf(tx))
	for _, file := range paths {
		names := func(said string) bool { return strings.Contains(said, file) }
		places = append(places, d.Places(store.Facet{Name: "unsearched", Of: unsearchedText}, names)...)
		places = slices.AppendSeq(places, texts.MayHold(recall.Fold(file)))
	}
	slices.Sort(places)
	return d.TasksAt(slices.Compact(places))
}

func quotedFiles(t *store.Task) string {
	var files string
	for _, h := range t.Handoffs {
		files += quoteAll(h.Files)
	}
	return files
}

// unsearchedText is what namesFile reads and the index does not: the context, and the stamps of notes.
func unsearchedText(t *store.Task) string {
	stamps := slice.Map(
		t.Notes,
		func(note string) string { return strings.TrimSuffix(note, store.ParseNote(note).Text) },
	)
	return strings.Join(slices.Concat(t.Context, stamps), "\n")
}

func namesFile(t *store.Task, paths []string) bool {
	names := func(said string) bool {
		return slices.ContainsFunc(paths, func(file string) bool { return strings.Contains(said, file) })
	}
	return names(t.Title) || names(t.Description) || slices.ContainsFunc(t.Context, names) ||
		slices.ContainsFunc(t.Notes, names)
}

// sayAllThatFit gives each fact and task a line, as many as a recall's budget holds or else up to a limit, and with
// what is left says what came of the tasks.
func sayAllThatFit(tx *Tx, facts []shownFact, tasks []*store.Task, limit int, result *recallResult) {
	const (
		closingTokens = 20
		titleTokens   = 22
	)
	budget := tokensPerHit*max(limit, defaultHits) - text.Tokens(tx.out.String()) - closingTokens
	shown := 0
	fits := func(line text.Safe) bool {
		cost := text.Tokens(text.Printable(string(line))) + 1
		if limit > 0 && shown == limit || limit == 0 && cost > budget {
			return false
		}
		budget -= cost
		shown++
		return true
	}
	// The facts leave room for some of the tasks.
	keptForTasks := titleTokens * min(len(tasks), defaultHits)
	budget -= keptForTasks
	for _, f := range facts {
		if line := text.Line("%s %s", f.lead(), text.ClipTokens(f.wording(), mostDetail)); fits(line) {
			tx.out.Say("%s", line)
			result.addFact(f)
		}
	}
	budget += keptForTasks
	var lines []text.Safe
	for _, t := range tasks {
		title := tx.out.Paint(text.Bold, text.ClipTokens(t.Title, titleTokens))
		line := text.Line("%s (%s) %s", tx.out.Paint(text.Dim, t.ID), t.Status, title)
		if !fits(line) {
			break
		}
		lines = append(lines, line)
		result.Tasks = append(result.Tasks, listed(tx, t, false))
	}
	for i, line := range lines {
		tx.out.Say("%s", line)
		room := min(budget/(len(lines)-i)-detailIndent, mostDetail)
		words, _ := flow.Outcome(tasks[i])
		if outcome := text.Excerpt(words, detailBytes); outcome != "" && room >= leastDetail {
			outcome = text.ClipTokens(outcome, room)
			tx.out.Say("  %s", outcome)
			budget -= text.Tokens(outcome) + detailIndent
		}
	}
	if total := len(facts) + len(tasks); total > shown {
		tx.out.Say("… %d more: ask with %s", total-shown, tx.out.Argument("limit", strconv.Itoa(total)))
	}
}

func latestFirst(tasks []*store.Task) []*store.Task {
	slices.SortStableFunc(tasks, func(a, b *store.Task) int { return cmp.Compare(b.UpdatedAt, a.UpdatedAt) })
	return tasks
}
