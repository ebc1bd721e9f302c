package gate

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kanban/recall"
)

var board = []recall.Doc{
	{Title: "Webhook signature is rejected behind the proxy"},
	{Title: "Run the tests in CI"},
	{Title: "Update the README"},
	{Title: "Nightly export", Notes: []string{"flushToDisk dies with: checkpoint segment was already recycled"}},
	{Title: "Add a devcontainer"},
	{Title: "請求書PDFの日本語フォントが文字化けする"},
	{Title: "テストを追加: エラー処理"},
	{Title: "Refunds for demoted accounts"},
	{Title: "Convert magic numbers to named constants in the ledger"},
	{Title: "Gift cards"},
	{Title: "Commit and push the release"},
}

// libraries gives the board with no index, and with one.
func libraries() (plain, indexed *recall.Library) {
	shelf := recall.Shelf{Len: len(board), Doc: func(place int) recall.Doc { return board[place] }}
	plain = recall.NewLibrary(shelf)
	shelf.Index = string(recall.BuildIndex(shelf.Len, shelf.Doc))
	shelf.PlaceThen = func(place int) int { return place }
	return plain, recall.NewLibrary(shelf)
}

func bearing(prompt string) []int {
	_, indexed := libraries()
	var found []int
	for _, match := range Read(prompt).Bearing(indexed, 2) {
		found = append(found, match.Place)
	}
	return found
}

func TestASubjectIsFoundHoweverItIsPut(t *testing.T) {
	for prompt, want := range map[string]int{
		"why are webhook signatures being rejected?":                     0,
		"Good morning. I read the logs. The ＷＥＢＨＯＯＫ fails at the proxy.": 0,
		"the webhok signature is rejcted":                                0,
		"can you set up a devcontainer?":                                 4,
		"what does flushToDisk do?":                                      3,
		"panic: wal 0000A1: checkpoint segment was already recycled":     3,
		`I get "segment was already recycled" again`:                     3,
		"are there still magic numbers in the ledger?":                   8,
		"start on gift cards":                                            9,
		"back to the webhook":                                            0,
		"請求書がまた文字化けしてる":                                                  5,
		"is a refund due after demotion?":                                7,
	} {
		if got := bearing(prompt); !slices.Equal(got, []int{want}) {
			t.Errorf("%q gave %v, want %d", prompt, got, want)
		}
	}
}

func TestEverydayPromptsGetNothingEvenIfATitleSaysTheSame(t *testing.T) {
	for _, prompt := range []string{
		"run the tests",
		"update the readme with this",
		"what does this error mean?",
		"extract the magic numbers",
		"add some spacing between the cards",
		"comit and psuh",
		"テストを実行して",
		"このエラーはどういう意味?",
		"is the llama's proxy a quokka or a wombat?",
		"",
	} {
		if got := bearing(prompt); got != nil {
			t.Errorf("%q gave %v", prompt, got)
		}
	}
}

func TestTheShortcutsChangeNoAnswer(t *testing.T) {
	words := strings.Fields("webhook signature the run tests proxy flushToDisk ERROR: 請求書 ー デ é . \" ` 7 _ a export")
	words = append(words, "\n", "\xff", strings.Repeat("INFO [1] 2/3\n", 1500))
	rapid.Check(t, func(t *rapid.T) {
		prompt := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), " ")
		found := bearing(prompt)
		if found != nil && !Read(prompt).MayBear() {
			t.Fatalf("%v bears on it after all", found)
		}
		plain, indexed := libraries()
		if got, want := Read(prompt).Bearing(indexed, 2), Read(prompt).Bearing(plain, 2); !slices.Equal(got, want) {
			t.Fatalf("the index gave %v, the text %v", got, want)
		}
		finder := newFinder(Read(prompt).terms)
		inTitles := finder.findInTitles(indexed)
		for place, d := range board {
			if want := finder.find(
				d.Title,
			); inTitles.hasAny[place] != (want != nil) ||
				want != nil && !slices.Equal(inTitles.at(place), want) {
				t.Fatalf("the index finds %v in %q, not %v", inTitles.at(place), d.Title, want)
			}
		}
		if essence := Essence(prompt); len(essence) > 32<<10 || Essence(essence) != essence {
			t.Fatalf("its essence is %q", essence)
		}
	})
}
