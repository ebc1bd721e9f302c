package recall

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// awkwardWords are of every kind that the splitter or the matcher treats apart.
const awkwardWords = `auth authentication tokens token toekn refresh refreshToken refresh_token work tree worktree the
continue resume db database k8s TS2345 login sign in delete remove Größe базу база 認証 認証の処理 削除 消す ミドルウェア ミドウル
ルー 認の証 C# C++ ﾃﾞｰﾀ 로그인을 - _ . ` + "\xff \u0301 ゛"

func texts(most int) *rapid.Generator[string] {
	word := rapid.OneOf(
		rapid.SampledFrom(strings.Fields(awkwardWords)),
		rapid.StringMatching(`[abéA1_]{1,6}`),
		rapid.StringN(0, 4, -1),
	)
	return rapid.Custom(func(t *rapid.T) string {
		words := rapid.SliceOfN(word, 0, most).Draw(t, "words")
		gap := rapid.SampledFrom([]string{" ", " ", "\n", ""}).Draw(t, "gap")
		return strings.Join(words, gap)
	})
}

func documents() *rapid.Generator[Doc] {
	return rapid.Custom(func(t *rapid.T) Doc {
		return Doc{
			Title:    texts(4).Draw(t, "title"),
			Tags:     rapid.SliceOfN(texts(1), 0, 2).Draw(t, "tags"),
			Text:     texts(40).Draw(t, "text"),
			Notes:    rapid.SliceOfN(texts(8), 0, 3).Draw(t, "notes"),
			Updated:  rapid.SampledFrom([]time.Time{{}, now, daysAgo(3), daysAgo(400)}).Draw(t, "updated"),
			State:    State(rapid.IntRange(0, 2).Draw(t, "state")),
			Branches: rapid.SliceOfN(rapid.SampledFrom([]string{"here", "there", ""}), 0, 2).Draw(t, "branches"),
		}
	})
}

// crowdOf returns many documents of awkward words. Drawing each word would take too long.
func crowdOf(random *rand.Rand, size int) []Doc {
	words := strings.Fields(awkwardWords + strings.Repeat(" filler", 60))
	text := func(most int) string {
		var picked []string
		for range random.IntN(most + 1) {
			picked = append(picked, words[random.IntN(len(words))])
		}
		return strings.Join(picked, " ")
	}
	docs := make([]Doc, size)
	for i := range docs {
		docs[i] = Doc{
			Title:    text(5),
			Tags:     []string{text(1)},
			Text:     text(70),
			Notes:    []string{text(10)},
			Updated:  daysAgo(random.IntN(4)),
			State:    State(random.IntN(3)),
			Branches: []string{"here"}[:random.IntN(2)],
		}
	}
	return docs
}

// changedShelves draws a shelf whose documents have changed since they were indexed, and the same with no index.
func changedShelves(t *rapid.T) (indexed, plain Shelf) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	crowd := crowdOf(random, rapid.SampledFrom([]int{0, 0, shortlisted, 3 * docsPerCore}).Draw(t, "crowd"))
	then := append(crowd, rapid.SliceOfN(documents(), 0, 8).Draw(t, "indexed")...)
	added := rapid.SliceOfN(documents(), 0, 3).Draw(t, "added")
	all := slices.Concat(then, added)
	order := random.Perm(len(all))
	order = order[:len(all)-random.IntN(len(all)/4+1)]
	if len(order) > 0 && rapid.Bool().Draw(t, "copied") {
		order = append(order, order[0])
	}
	plain = Shelf{Len: len(order), Doc: func(place int) Doc { return all[order[place]] }}
	indexed = plain
	indexed.Index = indexedShelfOf(then).Index
	indexed.PlaceThen = func(place int) int {
		if order[place] >= len(then) {
			return -1
		}
		return order[place]
	}
	return indexed, plain
}

func changedLibraries(t *rapid.T) (indexed, plain *Library) {
	shelves := rapid.IntRange(1, 3).Draw(t, "shelves")
	withIndex := make([]Shelf, shelves)
	without := make([]Shelf, shelves)
	for i := range shelves {
		withIndex[i], without[i] = changedShelves(t)
	}
	return NewLibrary(withIndex...), NewLibrary(without...)
}

func TestAnIndexChangesNoAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		indexed, plain := changedLibraries(t)
		for range 4 {
			oneIn := rapid.SampledFrom([]int{1, 1, 3}).Draw(t, "admitted")
			q := Query{
				Text:    texts(5).Draw(t, "query"),
				Also:    rapid.SliceOfN(texts(3), 0, 1).Draw(t, "also"),
				Limit:   rapid.SampledFrom([]int{1, 3, shortlisted, shortlisted + 20}).Draw(t, "limit"),
				Now:     now,
				Branch:  "here",
				Explain: true,
				Only:    func(place int) bool { return place%oneIn == 0 },
			}
			got := indexed.Search(q)
			if want := plain.Search(q); !slices.Equal(got, want) {
				t.Fatalf("the index gave %+v, the text %+v", got, want)
			}
			for _, hit := range got {
				finite := hit.Score > 0 && !math.IsInf(hit.Score, 0)
				said := hit.Passage + hit.Why
				if !finite || strings.Contains(said, "\n") || !utf8.ValidString(said) {
					t.Fatalf("bad hit %+v", hit)
				}
			}
			if indexed.isSmall() {
				q.Limit = 0
				if all := indexed.Search(q); len(all) < len(got) || !slices.Equal(all[:len(got)], got) {
					t.Fatalf("%+v is not the start of %+v", got, all)
				}
			}
		}
	})
}

func TestNoScoreIsAboveItsCeiling(t *testing.T) {
	l := NewLibrary(indexedShelfOf(crowdOf(rand.New(rand.NewPCG(3, 4)), blockGlimpses+1)))
	rapid.Check(t, func(t *rapid.T) {
		q := &Query{Now: now, Branch: "here"}
		r := &ranking{library: l, matcher: newMatcher(texts(6).Draw(t, "query"))}
		if len(r.matcher.terms) == 0 {
			return
		}
		all := r.findBest(0, q)
		found := l.lookUp(r.matcher)
		read := found.needingOrder()
		ceilings := map[int32]float32{}
		for _, p := range found.prospects(r.scorer, read, q) {
			ceilings[p.place] = p.ceiling
		}
		for _, c := range all {
			if ceiling := float64(ceilings[c.doc]); !read.has(int(c.doc)) && c.score > ceiling {
				t.Fatalf("%+v scores %v, above %v", l.Doc(int(c.doc)), c.score, ceiling)
			}
		}
	})
}

func TestEveryWordOfATaskFindsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const anyWord = `[a-z]{1,12}|[A-Za-z0-9_]{0,5}[a-z]{2}|[а-я]{2,9}|[一-龥]{1,4}|[ァ-ヶ]{2,6}|[가-힣]{2,4}`
		word := rapid.StringMatching(anyWord).Draw(t, "word")
		docs := []Doc{{Title: "…", Notes: []string{texts(5).Draw(t, "before") + " " + word}}}
		if hits := search(docs, word); len(hits) != 1 || hits[0].Weak {
			t.Fatalf("got %+v", hits)
		}
	})
}

func TestAnyOneTypoIsForgiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := []rune(rapid.StringMatching(`[a-z]{5,10}|[к-я]{5,10}|[ァ-ヶ]{5,10}`).Draw(t, "word"))
		at := rapid.IntRange(0, len(word)-2).Draw(t, "at")
		letter := rapid.SampledFrom(word).Draw(t, "letter")
		typed := rapid.SampledFrom([][]rune{
			slices.Delete(slices.Clone(word), at, at+1),
			slices.Insert(slices.Clone(word), at, letter),
			slices.Replace(slices.Clone(word), at, at+1, letter),
			slices.Replace(slices.Clone(word), at, at+2, word[at+1], word[at]),
		}).Draw(t, "typed")
		if hits := search([]Doc{{Text: string(word)}}, string(typed)); len(hits) != 1 || hits[0].Weak {
			t.Fatalf("%s for %s: got %+v", string(typed), string(word), hits)
		}
	})
}

func TestAnIndexSparesTheReadingOfDocuments(t *testing.T) {
	docs := madeUpBoard(1000)
	shelf := indexedShelfOf(docs)
	var read atomic.Int64
	shelf.Doc = func(place int) Doc {
		read.Add(1)
		return docs[place]
	}
	l := NewLibrary(shelf)
	hits := l.Search(Query{Text: docs[500].Title, Limit: 5})
	if hits[0].Place != 500 || read.Load() > shortlisted {
		t.Errorf("read %d documents, and found %+v", read.Load(), hits)
	}
	if likely := slices.Collect(l.MayHold(docs[500].Text[:60])); !slices.Contains(likely, 500) || len(likely) > 5 {
		t.Errorf("a phrase of one document may be in %v", likely)
	}
}

func TestConcurrentSearchesOfALargeBoard(t *testing.T) {
	docs := madeUpBoard(1000)
	indexed := NewLibrary(indexedShelfOf(docs))
	var searches sync.WaitGroup
	for i := range 8 {
		searches.Go(func() {
			q := Query{Text: docs[500+i].Title, Limit: 5}
			got := indexed.Search(q)
			want := NewLibrary(shelfOf(docs)).Search(q)
			if !slices.Equal(got, want) || got[0].Place != 500+i {
				t.Errorf("the index gave %+v, the text %+v", got, want)
			}
		})
	}
	searches.Wait()
}

// madeUpBoard returns tasks of about 600 bytes, whose words are as unevenly common as real ones.
func madeUpBoard(tasks int) (docs []Doc) {
	random := rand.New(rand.NewPCG(1, 2))
	words := make([]string, 20000)
	for i := range words {
		for range 2 + random.IntN(8) {
			words[i] += string(rune('a' + random.IntN(26)))
		}
	}
	zipf := rand.NewZipf(random, 1.1, 8, uint64(len(words)-1))
	text := func(n int) string {
		picked := make([]string, n)
		for i := range picked {
			picked[i] = words[zipf.Uint64()]
		}
		return strings.Join(picked, " ")
	}
	for range tasks {
		docs = append(docs, Doc{Title: text(7), Text: text(55), Notes: []string{text(15), text(15)}, Updated: now})
	}
	return docs
}

func BenchmarkSearch(b *testing.B) {
	for _, tasks := range []int{3000, 30000} {
		docs := madeUpBoard(tasks)
		q := Query{Text: strings.Join(strings.Fields(docs[9].Title)[:3], " "), Limit: 5, Now: now}
		b.Run(fmt.Sprint("text/", tasks), func(b *testing.B) {
			for b.Loop() {
				NewLibrary(shelfOf(docs)).Search(q)
			}
		})
		b.Run(fmt.Sprint("build/", tasks), func(b *testing.B) {
			for b.Loop() {
				BuildIndex(tasks, shelfOf(docs).Doc)
			}
		})
		b.Run(fmt.Sprint("indexed/", tasks), func(b *testing.B) {
			shelf := indexedShelfOf(docs)
			for b.Loop() {
				NewLibrary(shelf).Search(q)
			}
		})
	}
}

func BenchmarkTwin(b *testing.B) {
	var titles []string
	for _, d := range madeUpBoard(2001) {
		titles = append(titles, d.Title)
	}
	for b.Loop() {
		Twin(titles[0], titles[1:])
	}
}
