package board

import (
	"kanban/board/argument"
	"strings"

	"kanban/board/checkout"
	"kanban/board/slice"
	"kanban/board/text"
	"kanban/store"
	"kanban/store/project"
)

// workingTree gives the session's folder on this machine, with or without git, or nil.
func workingTree(tx *Tx) *checkout.Checkout {
	if tx.place.files == nil {
		tx.place.files = findWorkingTree(tx)
	}
	return tx.place.files
}

func findWorkingTree(tx *Tx) *checkout.Checkout {
	if tx.caller.Remote || tx.caller.Elsewhere != nil {
		return nil // our copy need not have what the caller's has
	}
	known := tx.place.project
	if known == nil {
		known = project.Open(tx.home).Checkout(tx.place.session)
	}
	switch {
	case known == nil:
		return nil
	case known.Repo == nil:
		return &checkout.Checkout{Top: known.Dir}
	}
	return &checkout.Checkout{Top: known.Repo.Top, HasGit: true, Cache: gitCache(tx.home)}
}

func gitCache(home *store.Home) string {
	return home.Local("cache", "git")
}

// repository is the workingTree if that has git, and otherwise nil.
func repository(tx *Tx) *checkout.Checkout {
	if files := workingTree(tx); files != nil && files.HasGit {
		return files
	}
	return nil
}

// neededRepository is for an operation that cannot do without it.
func neededRepository(tx *Tx) (*checkout.Checkout, error) {
	if repo := repository(tx); repo != nil {
		return repo, nil
	}
	session := tx.place.session
	link := tx.out.Call("link", tx.out.Positional("name", session))
	return nil, notFound("This machine does not know the repository of board %s. Run %s in it.", session, link)
}

// fromTop writes a file's path from the top of the repository, however the caller typed it.
func fromTop(tx *Tx, file string) string {
	return checkout.FromTop(callerTop(tx), tx.caller.Dir, file)
}

// typedPath writes from the top of the project a file, a folder or a glob that the caller asks about.
func typedPath(tx *Tx, typed string) string {
	return checkout.FileOf(checkout.FromHere(callerTop(tx), tx.caller.Dir, typed))
}

func callerTop(tx *Tx) string {
	if tx.caller.Elsewhere != nil {
		return tx.caller.Elsewhere.Top
	}
	if files := workingTree(tx); files != nil {
		return files.Top
	}
	return ""
}

// citedRules finds each rule id that tasks cite in the source documents.
func citedRules(tx *Tx, tasks ...*store.Task) []checkout.Reference {
	cited := checkout.Cited(strings.Join(slice.Map(tasks, wordingOf), "\n"), tx.draft.Rules)
	if len(cited.IDs) == 0 {
		return nil
	}
	repo := repository(tx)
	if repo == nil {
		return nil
	}
	return repo.Rules(cited)
}

type referencesResult struct {
	Session    string               `json:"session"`
	References []checkout.Reference `json:"references"`
}

func references(tx *Tx, in *One) (*referencesResult, error) {
	t, err := tx.find(in.ID)
	if err != nil {
		return nil, err
	}
	result := &referencesResult{Session: tx.place.session}
	if repo := repository(tx); repo != nil {
		result.References = append(repo.ContextFiles(t), citedRules(tx, t)...)
	}
	for _, r := range result.References {
		tx.out.Say("%s", r.String())
	}
	if len(result.References) == 0 {
		tx.out.Say("%s refers to nothing in a repository on this machine.", t.ID)
	}
	return result, nil
}

type recheckInput struct {
	One
	sums map[string]string
}

func (in *recheckInput) gather(tx *Tx) error {
	if err := tx.load(); err != nil {
		return err
	}
	t, err := tx.find(in.ID)
	if err != nil {
		return err
	}
	if repo := repository(tx); repo != nil {
		in.sums = repo.Sums(t.Context)
	}
	if len(in.sums) == 0 {
		return invalid("%s has no context files in a repository on this machine. Run this in its checkout.", t.ID)
	}
	return nil
}

func recheck(tx *Tx, in *recheckInput) (*store.Task, error) {
	t, err := tx.edit(in.ID)
	if err != nil {
		return nil, err
	}
	t.ContextSums = in.sums
	tx.out.Say("Accepted the context of %s as it is now", t.ID)
	return t, nil
}

type sourceInput struct {
	File string `json:"file" need:"yes" help:"a path from the top of the repository"`
}

type sourceResult struct {
	Session string `json:"session"`
	File    string `json:"file"`
	Text    string `json:"text"`
}

func source(tx *Tx, in *sourceInput) (*sourceResult, error) {
	session := tx.place.session
	repo, err := neededRepository(tx)
	if err != nil {
		return nil, err
	}
	file := checkout.FileOf(in.File)
	// An untracked file, such as .env, is nobody else's business.
	if !repo.Tracks(file) {
		return nil, notFound("git does not track a file %.200s. Only tracked files can be shown.", file)
	}
	data, err := repo.Read(file)
	if err == nil {
		data, err = store.Text(data)
	}
	if err != nil || len(data) > argument.MaxText {
		return nil, invalid("%s is not a text file of up to 1 MB. Open it in an editor.", file)
	}
	tx.out.Say("%s:", file)
	tx.out.Block("  ", string(data))
	return &sourceResult{Session: session, File: file, Text: string(data)}, nil
}

// wordingOf is the text that a task's writer chose.
func wordingOf(t *store.Task) string {
	criteria := slice.Map(t.Criteria, func(c store.Criterion) string { return c.Text })
	return text.JoinNonEmpty("\n", t.Title, t.Description, strings.Join(criteria, "\n"))
}
