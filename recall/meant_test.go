package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// expectFirst checks lines such as "query -> start of the first title", whether or not that hit is sound.
func expectFirst(t *testing.T, docs []Doc, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		query, want, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		hits := search(docs, query)
		if len(hits) == 0 {
			t.Errorf("%q: got nothing, want %q", query, want)
		} else if !strings.HasPrefix(hits[0].Key.Title, want) {
			t.Errorf("%q: got %q (%s), want %q", query, hits[0].Key.Title, hits[0].Why, want)
		}
	}
}

func TestOtherWordsFindTheTask(t *testing.T) {
	cases := `
		night theme -> Add dark
		people get logged off too soon -> Session timeout
		big attachments are refused -> Résumé
		finding items in the shop is slow -> Speed up
		get rid of the old billing download -> Remove the legacy
		throttle outside requests -> Rate limiting
		write a manual for the settings -> Document
		purchase spec only passes sometimes -> Fix flaky`
	expectFirst(t, shop, cases)

	// On a large board a task must first be reached through the neighbours of the query's words.
	crowded := slices.Clone(shop)
	crowded = append(crowded, madeUpBoard(4*shortlisted)...)
	expectFirst(t, crowded, cases)
}

func TestAPhraseAndAWordStandForEachOther(t *testing.T) {
	expect(t, append(board("Users cannot sign in"), shop...), "users cannot login -> Users cannot sign")
	expect(t, append(board("Login fails"), shop...), "sign in fails -> Login fails")
}

func TestJapaneseInOtherWords(t *testing.T) {
	expectFirst(t, board(`
		画像の読み込みが遅い
		未使用コードの削除
		起動時にクラッシュする
		ログイン画面の追加`), `
		写真のロードが重い -> 画像
		不要な処理を消す -> 未使用
		立ち上げると落ちる -> 起動
		slow image loading -> 画像`)
}

func TestAnotherSubjectIsNeverSound(t *testing.T) {
	for _, query := range []string{"email digest", "payroll report", "video thumbnails", "user avatar cropping"} {
		if hits := search(shop, query); len(hits) > 0 && !hits[0].Weak {
			t.Errorf("%q: got %q (%s)", query, hits[0].Key.Title, hits[0].Why)
		}
	}
	if hits := search(shop, "zebra giraffe"); len(hits) > 0 {
		t.Errorf("nothing is near, but got %q (%s)", hits[0].Key.Title, hits[0].Why)
	}
}

func TestStrayWordsOfASentenceAreNotSound(t *testing.T) {
	docs := append(board("Show the hour in each date | Minutes too. Clients in other zones see their own."), shop...)
	docs = append(docs, madeUpBoard(4*shortlisted)...)
	if hit := search(docs, "how do we bill clients for the hours that we worked")[0]; !hit.Weak {
		t.Errorf("got %q (%s)", hit.Key.Title, hit.Why)
	}
	chatty := "Picking up the dark mode thing again, need to see how far I got and any open questions"
	if hit := search(docs, chatty)[0]; hit.Weak || hit.Key.Title != "Add dark mode" {
		t.Errorf("a sentence that names a title got %q (weak %v, %s)", hit.Key.Title, hit.Weak, hit.Why)
	}
}

func TestATaskAboutTheSubjectBeatsManyThatMentionIt(t *testing.T) {
	const subject = "Had to terminate the daemon. "
	filler := strings.Repeat("Tidied the weather widget and its icons. ", 12)
	var docs []Doc
	for i := range 2 * shortlisted {
		docs = append(docs, Doc{Title: fmt.Sprint("Chore ", i), Text: filler + subject})
	}
	expectFirst(t, append(docs, Doc{Title: "Opens with it", Text: subject + filler}), "kill service -> Opens")
	dwells := Doc{Title: "Dwells on it", Text: filler + strings.Repeat(subject, 3)}
	expectFirst(t, append(docs, dwells), "kill service -> Dwells")
}

func TestWhatIsExactWinsOutright(t *testing.T) {
	filler := strings.Repeat("Looked at the weather widget again. ", 60)
	for query, c := range map[string]struct{ rival, note string }{
		"retryFailedUpload":                 {"Retry failed uploads", "It is in retryFailedUpload."},
		"retry_failed_upload":               {"Failed upload: retry", "It is in retryFailedUpload."},
		"connection refused by remote host": {"Remote host refuses the connection", "connection refused by remote host"},
		"src/cart/total.ts":                 {"Cart total in ts src", "See src/cart/total.ts:40."},
		"why does parseInvoice lose totals": {"Invoice parsing loses totals", "Renamed it to parseInvoice."},
		"what broke the build in 9f3c2ab":   {"The build broke", "Reverted 9f3c2ab."},
	} {
		docs := []Doc{
			{Title: c.rival, State: Active, Updated: now},
			{Title: "Spring cleaning", State: Done, Notes: []string{filler + c.note}},
		}
		docs = append(docs, shop[:4]...)
		if hit := search(docs, query)[0]; hit.Key != &docs[1] || hit.Weak {
			t.Errorf("%q: got %q (%s)", query, hit.Key.Title, hit.Why)
		}
		reworded := Query{Text: query, Also: []string{c.rival, strings.ToLower(c.rival) + " again"}}
		if hit := searchWith(docs, reworded)[0]; hit.Key != &docs[1] {
			t.Errorf("%q with rewordings: got %q", query, hit.Key.Title)
		}
	}
}

func TestAQuestionFindsItsAnswerDeepInANote(t *testing.T) {
	long := Doc{Title: "Prepare the second release", Text: "Everything that is left."}
	for i := range 30 {
		long.Notes = append(long.Notes, fmt.Sprintf("Reviewed change %d and ran the linter.", i))
	}
	long.Notes[17] = "Dropped incrementing ids, since two branches gave out the same one."
	docs := append([]Doc{long}, shop...)
	hit := search(docs, "why did we stop using sequential numbers?")[0]
	if hit.Key != &docs[0] || hit.Passage != long.Notes[17] {
		t.Errorf("got %q with %q", hit.Key.Title, hit.Passage)
	}
}

func TestALanguageThatTheTableLacksIsRankedByItsWords(t *testing.T) {
	hits := search(board("Отчёт по заказам\nВыгрузка заказов в таблицу\nОшибка входа"), "отчет заказы")
	if len(hits) != 2 || !strings.Contains(hits[1].Why, "meaning 0.0") {
		t.Errorf("got %+v", hits)
	}
}

func TestExplainNamesTheWordsThatWereMeant(t *testing.T) {
	why := search(board("Cannot sign in from the folder picker"), "login directory chooser")[0].Why
	for _, want := range []string{"login in title (by meaning: sign in,", "directory in title (by meaning: folder,"} {
		if !strings.Contains(why, want) {
			t.Errorf("%q lacks %q", why, want)
		}
	}
}

func TestPhrasingsAddUp(t *testing.T) {
	docs := board("Cache the invoices\nCache the avatars\nResize the avatars")
	hits := searchWith(docs, Query{Text: "cache", Also: []string{"avatars"}})
	if len(hits) != 3 || hits[0].Key != &docs[1] {
		t.Errorf("got %+v", hits)
	}
}

func TestABroadRewordingDoesNotCrowdOutTheQuery(t *testing.T) {
	docs := board("Write the script for zsh")
	for i := range 8 {
		docs = append(docs, Doc{Title: fmt.Sprint("Shell completion ", i), Text: "For bash, fish and zsh."})
	}
	hits := searchWith(docs, Query{Text: "zsh", Also: []string{"shell completion"}, Limit: 2})
	if !slices.ContainsFunc(hits, func(h hitOn) bool { return h.Key == &docs[0] }) {
		t.Errorf("got %+v", hits)
	}
}

func TestOnlyLeavesDocumentsOut(t *testing.T) {
	docs := board("Cache\nCache the avatars\nResize the avatars")
	hits := searchWith(docs, Query{Text: "cache", Limit: 1, Only: func(place int) bool { return place > 0 }})
	if len(hits) != 1 || hits[0].Key != &docs[1] {
		t.Errorf("got %+v", hits)
	}
}

func TestMatchGivesTheSharesOfTheQuery(t *testing.T) {
	match := search(board("Rotate keys | Only the staging ones."), "rotate staging")[0].Match
	if match != (Match{Passage: 1, Title: 0.5, Meant: 1}) {
		t.Errorf("got %+v", match)
	}
}
