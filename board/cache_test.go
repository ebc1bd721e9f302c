package board

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kanban/store"
)

var cacheSeeds = flag.Int("cache-seeds", 2, "how many random lives of a cached board to try")

// cachedWorld is a board large enough to be cached, with a server that lasts and commands that start afresh.
type cachedWorld struct {
	fixture
	test   *testing.T
	random *rand.Rand
	// earlier is the cache as it was some steps ago.
	earlier map[string][]byte
	story   []string
}

func newCachedWorld(t *testing.T, seed int) *cachedWorld {
	w := &cachedWorld{fixture: newFixture(t), test: t, random: rand.New(rand.NewPCG(uint64(seed), 0))}
	var tasks []*store.Task
	for i := range 90 {
		tasks = append(tasks, w.drawTask(i))
	}
	w.put(tasks...)
	return w
}

func oneOf[T any](w *cachedWorld, choices ...T) T { return choices[w.random.IntN(len(choices))] }

// Every word has five letters, so that an edit can change one and keep the file's size.
func (w *cachedWorld) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = oneOf(w, "retry", "cache", "token", "queue", "login", "index", "proxy", "shard", "alert", "build")
	}
	return strings.Join(words, " ")
}

func (w *cachedWorld) drawTask(number int) *store.Task {
	t := &store.Task{
		ID:          fmt.Sprint("tf-n", number+10),
		Title:       w.words(3),
		Description: w.words(130),
		Status:      oneOf(w, store.Todo, store.Todo, store.Done, store.InProgress, store.Blocked, store.Backlog, "qa"),
		Tags:        store.Words{w.words(1)},
		Priority:    oneOf(w, "", "", "high", "low"),
		Source:      "manual",
		CreatedAt:   daysAgo(100),
		UpdatedAt:   store.Stamp(time.Now().Add(-time.Duration(24*oneOf(w, 3, 5, 40)+6) * time.Hour)),
	}
	earlier := fmt.Sprint("tf-n", w.random.IntN(number+1)+9)
	switch w.random.IntN(14) {
	case 0:
		t.Type = "epic"
	case 1, 2:
		t.Parent = earlier
	case 3, 4:
		t.DependsOn = store.Words{earlier}
	case 5:
		t.Defer = "2999-01-01"
	case 6:
		t.Due = "2020-01-01"
	case 7:
		t.ExternalID = fmt.Sprint("acme/api#", number)
	case 8:
		t.Extra = []byte(`{"mine":1}`)
	}
	return t
}

func (w *cachedWorld) check(err error) {
	w.test.Helper()
	if err != nil {
		w.test.Fatal(err)
	}
}

func (w *cachedWorld) read(path string) []byte {
	data, err := os.ReadFile(path)
	w.check(err)
	return data
}

func (w *cachedWorld) file() string { return w.Home.TasksFile(store.Independent) }

func (w *cachedWorld) folder() string { return w.Home.Local("cache", "boards", store.Independent) }

func (w *cachedWorld) command() *Service {
	home, err := store.Open(w.Home.Dir)
	w.check(err)
	home.Fleeting = true
	return &Service{Home: home}
}

// uncached copies the home to where no cache can be written, and gives a command for each call there.
func (w *cachedWorld) uncached() func() *Service {
	dir := w.test.TempDir()
	w.check(os.CopyFS(dir, os.DirFS(w.Home.Dir)))
	w.check(os.RemoveAll(filepath.Join(dir, ".local", "cache")))
	w.check(store.WriteFile(filepath.Join(dir, ".local", "cache"), nil))
	return func() *Service {
		home, err := store.Open(dir)
		w.check(err)
		home.Fleeting = true
		return &Service{Home: home}
	}
}

// anID reads the file plainly, so that choosing a task warms nothing.
func (w *cachedWorld) anID() string {
	b, err := store.Decode(w.read(w.file()))
	w.check(err)
	return oneOf(w, b.IDs()...)
}

type request struct {
	caller Caller
	op     string
	args   Args
}

// chance matches what two runs of one write may differ in: ids that were drawn, and times.
var chance = regexp.MustCompile(`\b(tf-|f-|b-)?([b-z]{3}\d{3}){1,2}\b|\bb-\w{16}|\d\d:\d\d(:\d\d\.\d{3}Z)?`)

func (r request) answerOf(s *Service) string {
	reply, err := s.Call(r.caller, r.op, r.args)
	if err != nil {
		return chance.ReplaceAllString(err.Error(), "?")
	}
	return chance.ReplaceAllString(fmt.Sprintf("%s\n%s", reply.Text, reply.Notices), "?")
}

func (w *cachedWorld) same(what any, got, want string) {
	w.test.Helper()
	if got != want {
		w.test.Fatalf("after %q\n%v gave\n%.3000s\nand with no cache\n%.3000s", w.story, what, got, want)
	}
}

func (w *cachedWorld) compareReads() {
	id := w.anID()
	// An agent with a task would use its news up at the first call.
	newcomer := Caller{Agent: true, Name: "cy", Style: tools}
	requests := []request{
		{person, "show", Args{"id": id}},
		{person, "show", Args{"id": strings.ToUpper(strings.TrimPrefix(id, "tf-"))}},
		{person, "show", Args{"id": fmt.Sprint("#", w.random.IntN(90))}},
		{person, "list", nil},
		{newcomer, "list", Args{"status": "open", "tag": w.words(1)}},
		{person, "list", Args{"ready": true}},
		{person, "status", nil},
		{person, "inbox", nil},
		{person, "export", Args{"format": "csv"}},
		{newcomer, "recall", nil},
		{person, "recall", Args{"context": w.words(3)}},
		{person, "recall", Args{"context": w.words(1), "status": "open"}},
		{newcomer, "remind", Args{"at": "prompt", "prompt": "Why does " + w.words(3) + " fail in " + id + "?"}},
	}
	w.random.Shuffle(len(requests), func(i, j int) { requests[i], requests[j] = requests[j], requests[i] })
	plain := w.uncached()
	for _, r := range requests[:4] {
		want := r.answerOf(plain())
		w.same(r, r.answerOf(w.command()), want)
		w.same(r, r.answerOf(w.Service), want)
	}
}

func (w *cachedWorld) write() {
	id, other := w.anID(), w.anID()
	var many []any
	for range 40 {
		many = append(many, w.anID())
	}
	r := oneOf(w,
		request{person, "note", Args{"id": id, "note": w.words(4)}},
		request{person, "update", Args{"id": id, "title": w.words(3), "dependsOn": other}},
		request{person, "update_many", Args{"ids": many, "priority": oneOf(w, "high", "low")}},
		request{person, "move", Args{"id": id, "before": other}},
		request{person, "done", Args{"ids": id}},
		request{person, "drop", Args{"id": id, "duplicateOf": other}},
		request{person, "remove", Args{"ids": id}},
		request{person, "remember", Args{"text": w.words(5)}},
		request{person, "undo", nil},
		request{person, "create", Args{"title": w.words(3), "description": w.words(130)}},
		request{oneOf(w, ada, bo), "next", nil},
	)
	w.story = append(w.story, r.op)
	plain := w.uncached()()
	want := r.answerOf(plain)
	w.same(r, r.answerOf(oneOf(w, w.Service, w.command())), want)
	saved := func(path string) string { return chance.ReplaceAllString(string(w.read(path)), "?") }
	w.same("the file", saved(w.file()), saved(plain.Home.TasksFile(store.Independent)))
}

// editKeepingSizeAndTime changes a word of a title in place.
func (w *cachedWorld) editKeepingSizeAndTime() {
	info, err := os.Stat(w.file())
	w.check(err)
	data := w.read(w.file())
	title := oneOf(w, regexp.MustCompile(`"title": "`).FindAllIndex(data, -1)...)
	copy(data[title[1]:], w.words(1))
	w.check(os.WriteFile(w.file(), data, 0o600))
	w.check(os.Chtimes(w.file(), info.ModTime(), info.ModTime()))
}

// reshuffled gives the board with two tasks swapped, and one with another status.
func (w *cachedWorld) reshuffled(data []byte) []byte {
	b, err := store.Decode(data)
	w.check(err)
	i, j := w.random.IntN(len(b.Tasks)), w.random.IntN(len(b.Tasks))
	b.Tasks[i], b.Tasks[j] = b.Tasks[j], b.Tasks[i].Clone()
	b.Tasks[j].Status = oneOf(w, store.Todo, store.Done)
	return store.Encode(b)
}

func (w *cachedWorld) editByHand() {
	data := w.reshuffled(w.read(w.file()))
	switch w.random.IntN(4) {
	case 0:
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	case 1:
		typed := fmt.Sprintf("\"tasks\": [\n    {\n      \"title\": %q\n    },\n", w.words(3))
		data = bytes.Replace(data, []byte("\"tasks\": [\n"), []byte(typed), 1)
	}
	w.check(store.WriteFile(w.file(), data))
}

func (w *cachedWorld) sync() {
	w.check(w.command().Home.Rewrite(store.Independent, false, nil, func(c store.Copy) (store.Copy, error) {
		return store.Copy{Tasks: w.reshuffled(c.Tasks), Log: c.Log}, nil
	}))
}

// killWrite leaves the files as a write does that is killed once the cache knows its file, and before that is in place.
func (w *cachedWorld) killWrite() {
	session := w.Home.Path(store.Independent)
	aside := filepath.Join(w.Home.Dir, "aside")
	w.check(os.Rename(session, aside))
	w.check(os.CopyFS(session, os.DirFS(aside)))
	_, err := w.command().Call(person, "note", Args{"id": w.anID(), "note": "Never saved"})
	w.check(errors.Join(err, os.RemoveAll(session), os.Rename(aside, session)))
}

func (w *cachedWorld) cacheFiles() map[string][]byte {
	files := map[string][]byte{}
	entries, _ := os.ReadDir(w.folder())
	for _, entry := range entries {
		path := filepath.Join(w.folder(), entry.Name())
		files[path] = w.read(path)
	}
	return files
}

func (w *cachedWorld) goStale() {
	now := w.cacheFiles()
	for path, data := range w.earlier {
		w.check(store.WriteFile(path, data))
	}
	w.earlier = now
}

func (w *cachedWorld) damage() {
	entries, _ := os.ReadDir(w.folder())
	var other []byte
	for _, entry := range entries {
		path := filepath.Join(w.folder(), entry.Name())
		data := w.read(path)
		damaged := slices.Clone(data)
		switch w.random.IntN(5) {
		case 0:
			damaged = damaged[:w.random.IntN(len(damaged)+1)]
		case 1:
			damaged = other
		case 2, 3:
			if len(damaged) > 0 {
				damaged[w.random.IntN(len(damaged))] ^= 1 << w.random.IntN(8)
			}
		}
		other = data
		w.check(store.WriteFile(path, damaged))
	}
}

func TestEveryAnswerIsTheSameWhateverStateTheCacheIsIn(t *testing.T) {
	for seed := range *cacheSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			w := newCachedWorld(t, seed)
			steps := map[string]func(){
				"":              w.write,
				"edit in place": w.editKeepingSizeAndTime,
				"edit":          w.editByHand,
				"sync":          w.sync,
				"kill":          w.killWrite,
				"stale":         w.goStale,
				"damage":        w.damage,
				"delete":        func() { w.check(os.RemoveAll(w.folder())) },
			}
			for range 60 {
				name := oneOf(
					w,
					"",
					"",
					"",
					"",
					"edit in place",
					"edit in place",
					"edit",
					"sync",
					"kill",
					"stale",
					"damage",
					"delete",
				)
				w.story = append(w.story, name)
				steps[name]()
				if w.random.IntN(3) > 0 {
					w.compareReads()
				}
			}
			w.must(person, "note", Args{"id": w.anID(), "note": "The last"})
			request{person, "list", nil}.answerOf(w.command())
			if len(w.cacheFiles()) < 3 {
				t.Error("the board was not cached, so nothing was compared")
			}
		})
	}
}

// An editor that saves in place moves the tasks under a call that is reading them.
func TestASaveUnderAReaderGivesOneVersionOrTheOther(t *testing.T) {
	w := newCachedWorld(t, 0)
	versions := [][]byte{w.read(w.file()), w.reshuffled(w.read(w.file()))}
	export := request{person, "export", Args{"format": "csv"}}
	var answers []string
	for _, version := range versions {
		w.check(os.WriteFile(w.file(), version, 0o600))
		answers = append(answers, export.answerOf(w.command()))
	}
	op, _ := Lookup("export")
	for round, s := range []*Service{w.command(), w.Service, w.command(), w.Service} {
		w.must(person, "status", nil)
		var save sync.Once
		interrupted := op
		interrupted.run = func(tx *Tx, input any) (any, error) {
			w.check(tx.load())
			save.Do(func() { w.check(os.WriteFile(w.file(), versions[round%2], 0o600)) })
			return op.run(tx, input)
		}
		common, input, _ := decodeCall(op, export.args)
		tx, err := s.begin(person, interrupted, common, "")
		w.check(err)
		_, err = tx.run(input)
		// A server may have had every task already, and on Windows the file is read at once.
		if !callsForRetry(err) && s != w.Service && runtime.GOOS != "windows" {
			t.Fatalf("round %d was not told to try again: %v", round, err)
		}
		w.same(export, export.answerOf(s), answers[round%2])
	}
}

func TestRedactReachesTheCache(t *testing.T) {
	const secret = "hunter2hunter"
	w := newCachedWorld(t, 0)
	id := w.add(Args{"title": "The password is " + secret})
	for _, r := range []request{{person, "list", nil}, {person, "recall", Args{"context": "password"}}} {
		w.holds(r.answerOf(w.command()), secret)
	}
	holders := func() (paths []string) {
		w.check(filepath.WalkDir(w.Home.Local(), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && bytes.Contains(w.read(path), []byte(secret)) {
				paths = append(paths, path)
			}
			return err
		}))
		return paths
	}
	if holders() == nil {
		t.Fatal("the cache never had the secret, so this shows nothing")
	}
	w.must(person, "redact", Args{"text": secret})
	w.lacks(w.must(person, "list", nil)+w.must(person, "show", Args{"id": id}), secret)
	if paths := holders(); paths != nil {
		t.Errorf("the secret is still in %s", paths)
	}
}

// FuzzCachedCall makes any call on a cached board that has facts, and on a copy with no cache.
func FuzzCachedCall(f *testing.F) {
	for op, args := range map[string]string{
		"remember": `{"text": "The retry cache is per shard", "paths": "a.go", "task": "tf-n20"}`,
		"remind":   `{"at": "prompt", "prompt": "Why is \"retry cache\" in tf-n20 slow?"}`,
		"recall":   `{"context": "retyr tokens", "status": "open", "also": "queue"}`,
		"list":     `{"parent": "n12", "sort": "due"}`,
		"move":     `{"id": "n30", "status": "qa", "after": "n11"}`,
		"forget":   `{"id": "f-first"}`,
	} {
		f.Add(op, args)
	}
	f.Fuzz(func(t *testing.T, op, text string) {
		r := request{caller: person, op: op}
		if store.Loose([]byte(text), &r.args) != nil {
			return
		}
		w := newCachedWorld(t, 0)
		b := w.board()
		b.ID = "b-fuzz"
		b.Facts = []store.Fact{{ID: "f-first", Text: "A token is kept for each shard", At: daysAgo(3)}}
		w.check(store.WriteFile(w.file(), store.Encode(b)))
		w.must(person, "recall", Args{"context": "token"})
		plain := w.uncached()
		for _, r := range []request{r, {person, "recall", nil}} {
			want := strings.ReplaceAll(r.answerOf(plain()), plain().Home.Dir, w.Home.Dir)
			command := w.command()
			command.Home.Fleeting = false // The mapped files of so many runs would pile up.
			w.same(r, r.answerOf(command), want)
		}
	})
}
