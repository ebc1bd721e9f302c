package recall

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// oddTexts run together what the splitter cuts, drops or spells otherwise than Fold does.
func oddTexts() *rapid.Generator[string] {
	const bits = `max Retries _ - HTTP 2 c ++ # é ß й Ｆｕｌｌ ＿ ™ ² ㎏ ① ﬁ … 認証 の ア ミドル ｳｪｱ ﾃﾞ ー ・ 〇 か ㄱ 한 ᄒ ᅡ กำ ǅ ŉ`
	others := []string{
		" ",
		" max ",
		" maX ",
		" ma\u0301x ",
		" s3a ",
		"\xff",
		"\u0301",
		"\u3099",
		"\u00ad",
		strings.Repeat("long", 15),
		strings.Repeat("カナ", 10),
	}
	bit := rapid.OneOf(
		rapid.SampledFrom(append(strings.Fields(bits), others...)),
		rapid.StringMatching(`[a-c]{1,3}`),
		rapid.Map(rapid.Int32Range(0x80, 0x33FF), func(r rune) string { return string(r) }),
	)
	return rapid.Map(rapid.SliceOfN(bit, 1, 8), func(bits []string) string { return strings.Join(bits, "") })
}

func TestAnIndexMissesNoHolderOfAnyPiece(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(oddTexts(), 1, 6).Draw(t, "texts")
		var docs []Doc
		for _, text := range texts {
			docs = append(docs, Doc{Title: text}, Doc{Notes: []string{text}})
		}
		// With so many that hold all of it, no clue is enough by itself.
		for range 5 {
			docs = append(docs, Doc{Title: Fold(strings.Join(texts, " "))})
		}
		l := NewLibrary(indexedShelfOf(docs))
		folded := []rune(Fold(texts[0]))
		for from := range folded {
			to := rapid.IntRange(from+1, len(folded)).Draw(t, "to")
			piece := string(folded[from:to])
			likely := slices.Collect(l.MayHold(piece))
			var titles []int
			for place, d := range docs {
				if strings.Contains(Fold(d.Title), piece) {
					titles = append(titles, place)
				}
				holds := strings.Contains(Fold(d.Title+strings.Join(d.Notes, "")), piece)
				if holds && !slices.Contains(likely, place) {
					t.Fatalf("%+q is in %+q %+q", piece, d.Title, d.Notes)
				}
			}
			if got := l.TitlesHolding([]string{piece})[0]; !slices.Equal(got, titles) {
				t.Fatalf("%+q is in the titles %v, not %v", piece, titles, got)
			}
		}
	})
}
