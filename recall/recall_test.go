package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

var now = time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)

func daysAgo(n int) time.Time { return now.AddDate(0, 0, -n) }

// board makes documents of lines such as "title | description | note | note".
func board(lines string) (docs []Doc) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		parts := append(strings.Split(strings.TrimSpace(line), " | "), "")
		docs = append(docs, Doc{Title: parts[0], Text: parts[1], Notes: parts[2:]})
	}
	return docs
}

// A hitOn is a hit with its document.
type hitOn struct {
	Hit
	Key *Doc
}

func shelfOf(docs []Doc) Shelf {
	return Shelf{Len: len(docs), Doc: func(place int) Doc { return docs[place] }}
}

// indexedShelfOf is shelfOf with an index of them all.
func indexedShelfOf(docs []Doc) Shelf {
	s := shelfOf(docs)
	s.Index = string(BuildIndex(s.Len, s.Doc))
	s.PlaceThen = func(place int) int { return place }
	return s
}

func searchWith(docs []Doc, q Query) (hits []hitOn) {
	q.Now = now
	for _, hit := range NewLibrary(shelfOf(docs)).Search(q) {
		hits = append(hits, hitOn{Hit: hit, Key: &docs[hit.Place]})
	}
	return hits
}

func search(docs []Doc, query string) []hitOn {
	return searchWith(docs, Query{Text: query, Limit: 5, Explain: true})
}

// expect checks lines such as "query -> start of the first title", where no title means no strong hit.
// Each query must also work on the board's first tasks and on the right task alone.
func expect(t *testing.T, docs []Doc, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		query, want, _ := strings.Cut(strings.TrimSpace(line), " ->")
		want = strings.TrimSpace(want)
		right := slices.IndexFunc(docs, func(d Doc) bool { return strings.HasPrefix(d.Title, want) })
		for _, size := range []int{len(docs), 3, 1} {
			some := slices.Clone(docs[:size])
			if right >= size {
				some[0] = docs[right]
			}
			hits := search(some, query)
			got := "nothing"
			if len(hits) > 0 {
				got = fmt.Sprintf("%q (weak %v, %s)", hits[0].Key.Title, hits[0].Weak, hits[0].Why)
			}
			found := len(hits) > 0 && !hits[0].Weak
			if found != (want != "") || found && !strings.HasPrefix(hits[0].Key.Title, want) {
				t.Errorf("%q among %d: got %s, want %q", query, size, got, want)
			}
		}
	}
}

var shop = board(`
	Refactor auth middleware | Move JWT validation out of the router. | Extracted validateToken. Next: the refresh_token path.
	Fix flaky checkout test | It fails on CI about once in ten runs. | The cause is ECONNRESET from the payment stub.
	Add dark mode | Follow the system setting and remember the choice.
	Migrate the database to PostgreSQL 16 | Needs a maintenance window. | pg_dump took 40 minutes; see scripts/backup/run-nightly.sh
	Speed up product search | Queries over 2 s on the catalogue page. | TS2345 in SearchBox.tsx after the upgrade, fixed in 9f3c2ab41d07e55.
	Deploy to Kubernetes | Write the Helm chart and readiness probes. | Run the e2e-tests against the s3_bucket.
	Résumé upload fails for large files | The proxy answers "413 Request Entity Too Large".
	Document the configuration file | Every key, with its default.
	Remove the legacy invoice exporter | Nobody has used it since March. | Checked the log in each work tree.
	Session timeout is too short | Users are signed out while they work.
	Publish the JavaScript SDK | To npm, from GitHub Actions.
	Rate limiting for the public API | A token bucket for each key.`)

func TestEnglish(t *testing.T) {
	expect(t, shop, `
		auth middleware -> Refactor auth
		AUTH -> Refactor auth
		auth bug -> Refactor auth
		authentication -> Refactor auth
		refactoring -> Refactor auth
		middlew -> Refactor auth
		db migration -> Migrate
		postgres -> Migrate
		k8s -> Deploy
		config docs -> Document
		resume upload -> Résumé
		session -> Session
		rate limits -> Rate
		JWTs validation -> Refactor auth
		sdks -> Publish
		github -> Publish
		worktree -> Remove
		I'm about to continue work on the auth middleware refactor -> Refactor auth
		what did we decide about rate limiting last week? -> Rate
		Picking up the dark mode thing again, need to see how far I got and any open questions -> Add dark
		the user asked me why checkout keeps failing in continuous integration -> Fix flaky
		graphql subscriptions ->
		fix the printer driver ->
		add support for webhooks ->
		I'm about to continue work on the email digest ->`)
}

func TestIdentifiersAndErrors(t *testing.T) {
	expect(t, shop, `
		refreshToken -> Refactor auth
		refresh_token -> Refactor auth
		refresh token -> Refactor auth
		REFRESH-TOKEN -> Refactor auth
		refreshtoken -> Refactor auth
		validate_token -> Refactor auth
		econnreset -> Fix flaky
		scripts/backup/run-nightly.sh -> Migrate
		runNightly -> Migrate
		TS2345 -> Speed up
		2345 -> Speed up
		search_box.tsx -> Speed up
		9f3c2ab -> Speed up
		413 request entity too large -> Résumé
		E2E -> Deploy
		s3 -> Deploy
		S3Bucket -> Deploy
		TS2346 ->`)
}

func TestARealWordIsAkinToItsRootButRarelyATypo(t *testing.T) {
	docs := append(board("Fix auth | Expired JWTs still pass.\nSlow glyph loading"), shop...)
	expect(t, docs, "jwt expiry -> Fix auth")
	slip := search(docs, "glyph laoding")[0].Match.Passage
	if word := search(docs, "glyph leading")[0].Match.Passage; word >= slip {
		t.Errorf("a real word matched %.2f of the query, and a slip %.2f", word, slip)
	}
}

func TestTypos(t *testing.T) {
	expect(t, shop, `
		midleware -> Refactor auth
		middelware -> Refactor auth
		niddleware -> Refactor auth
		imddleware -> Refactor auth
		drak mode -> Add dark
		javscript -> Publish
		migratting the databse -> Migrate
		pubilshing -> Publish`)
}

func TestCircumstancesDecideBetweenNearEquals(t *testing.T) {
	old := Doc{Title: "Fix login timeout", Text: "The login timeout was too short.", State: Done, Updated: daysAgo(200)}
	today := func(title string, branches ...string) Doc {
		return Doc{Title: title, State: Active, Updated: now, Branches: branches}
	}
	mention := today("Restyle the login page", "here")
	mention.Text = "Mind the timeout."
	cases := map[string]struct{ loser, winner Doc }{
		"in progress today, over its done namesake": {loser: old, winner: today("Fix login timeout")},
		"a longer title too":                        {loser: old, winner: today("Fix login timeout again")},
		"never over a clearly better match":         {loser: mention, winner: old},
		"open over done": {
			loser:  Doc{Title: "Login timeout", State: Done},
			winner: Doc{Title: "Login timeout"},
		},
		"recent over old": {
			loser:  Doc{Title: "Login timeout", Updated: daysAgo(300)},
			winner: Doc{Title: "Login timeout", Updated: daysAgo(30)},
		},
		"this branch over another": {
			loser:  today("Login timeout on iOS", "ios"),
			winner: Doc{Title: "Login timeout on Android", Updated: daysAgo(3), Branches: []string{"main", "here"}},
		},
		"a date in the future counts as now": {
			loser:  Doc{Title: "Login timeout", Updated: daysAgo(-13)},
			winner: today("Login timeout"),
		},
	}
	for name, c := range cases {
		docs := append([]Doc{c.loser, c.winner}, shop...)
		hits := searchWith(docs, Query{Text: "login timeout", Branch: "here", Explain: true})
		if hits[0].Key != &docs[1] {
			t.Errorf("%s: lost with %s\nto %s", name, hits[1].Why, hits[0].Why)
		}
	}
}

func TestOldTaskIsFoundByItsErrorText(t *testing.T) {
	old := Doc{Title: "Nightly job dies", State: Done, Updated: daysAgo(365)}
	for i := range 2000 {
		old.Notes = append(old.Notes, fmt.Sprintf("Run %d went well.", i))
	}
	old.Notes[700] = "It printed:\n\tdatabase disk image is malformed\nand stopped."
	docs := append([]Doc{old, {Title: "Shrink the database image", State: Active, Updated: now}}, shop...)
	hit := search(docs, "database disk image is malformed")[0]
	if hit.Key != &docs[0] || hit.Weak || hit.Passage != "It printed: database disk image is malformed and stopped." {
		t.Errorf("got %q, weak %v, passage %q", hit.Key.Title, hit.Weak, hit.Passage)
	}
}

func TestTagsCount(t *testing.T) {
	docs := []Doc{{Title: "Slow page", Text: "Not billing."}, {Title: "Slow page", Tags: []string{"billing"}}}
	if hits := search(docs, "slow billing"); hits[0].Key != &docs[1] {
		t.Error("a mention beat a tag")
	}
}

func TestWeakHitsComeLast(t *testing.T) {
	hits := search(shop, "rate limits on the search API")
	if len(hits) < 2 || hits[0].Weak || !hits[len(hits)-1].Weak {
		t.Errorf("got %+v", hits)
	}
}

func TestPassage(t *testing.T) {
	long := strings.Repeat("Nothing to see. ", 50)
	docs := []Doc{
		{Title: "Cache warming", Text: long + "The cache is\r\ncold \x1b after a restart. " + long},
		{Title: "長い説明", Text: strings.Repeat("あれこれ調べた", 80) + "罫線がずれる" + strings.Repeat("あれこれ調べた", 80)},
		{Title: "Backups", Notes: []string{"Tried rsync: too slow.", "Back to rsync after all."}},
	}
	for query, want := range map[string]string{
		"cache restart": "cache is cold after a restart",
		"罫線":            "罫線がずれる",
		"rsync":         "after all",
	} {
		got := search(docs, query)[0].Passage
		if !strings.Contains(got, want) || len(got) > passageBytes+2*len("…") || !utf8.ValidString(got) {
			t.Errorf("%q: got %q, want a short line with %q", query, got, want)
		}
	}
	if got := search(docs, "rsync")[0].Note; got != 2 {
		t.Errorf("the passage is from note 2, not %d", got)
	}
	if got := search(docs, "cache warming")[0].Passage; got != "" {
		t.Errorf("the title says it all, but got %q", got)
	}
}

func TestExplain(t *testing.T) {
	why := search(shop, "midleware jwt zebra")[0].Why
	for _, want := range []string{"in title (typo)", "in description", "zebra missing"} {
		if !strings.Contains(why, want) {
			t.Errorf("%q lacks %q", why, want)
		}
	}
	if why := searchWith(shop, Query{Text: "auth"})[0].Why; why != "" {
		t.Errorf("explained unasked: %q", why)
	}
}

func TestHugeInput(t *testing.T) {
	for _, unit := range []string{"a", "A", "aB", "needle ", "x_", "é", "\u0301", "語", "ﾃﾞ", "\xff", "7"} {
		huge := strings.Repeat(unit, 1<<20/len(unit))
		docs := []Doc{{Title: "Big", Notes: []string{huge + " needle"}}}
		for _, shelf := range []Shelf{shelfOf(docs), indexedShelfOf(docs)} {
			hits := NewLibrary(shelf).Search(Query{Text: "needle"})
			if len(hits) != 1 || !strings.Contains(hits[0].Passage, "needle") {
				t.Errorf("not found after 1 MB of %q", unit)
			}
			if hits := NewLibrary(shelf).Search(Query{Text: "needle " + huge}); len(hits) != 1 {
				t.Errorf("not found by a query with 1 MB of %q", unit)
			}
		}
	}
}
