package recall

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"github.com/kljensen/snowball/russian"
)

// The lists below are folded. They apply to queries only: every word of a task can be found.

// grammar holds words that carry no subject. They are left out of a query that has others.
const grammar = `a about also am an and any anything are as at be been being but by can could d did do does doing
for from had has have here if in into is it its just ll m of on or re s should so some something t that the their
them then there these they this those to ve was were when which who will with would
aber am an auch auf aus bei bin das dem den der des die ein eine einem einen einer es fur habe haben im ist mit
nach noch sind uber und vom von war waren zu zum zur
а был была были в во для же за и из к на над о об от по с со у это
con de del el en est et la las le les los para por pour sur un una une y`

// speaking holds the grammar that shows a query to be a sentence rather than keywords.
const speaking = `i me my we us our you your let lets please what whats where why how
ich wir uns bitte wie wo woran я мы мне нам где как что чем пожалуиста donde que nous ou`

// chatter holds words with which people and agents ask, rather than what they ask about.
// They count for little, and a task that lacks them is no worse a match.
const chatter = `again ago already briefing continue continuing current currently decide decided earlier going got happened
happening hello hey hi know last lately now ok okay overview previous previously recap recent recently regarding remember remind
resume resuming stuff tell thing things today want worked working yesterday
gearbeitet geblieben gemacht gerade jetzt machen mochte stehen weiter weitermachen zuletzt
дальше делал делали остановились остановился продолжаи продолжаем продолжим продолжить работали работать сеичас хочу
continua continuar continuer continuons estabamos etions`

// everyday holds words that are chatter in a sentence, or beside other chatter, and a subject among keywords.
const everyday = `all asked back before blocked carry catch context done everything far find get give go help keep
latest leave left look looking month need needs next off pick picking progress project recall related see
session show start started starting state status stop stopped summary task tasks time up week work
arbeit arbeiten stand работа работу`

// unspacedChatter holds the chatter of scripts without spaces.
const unspacedChatter = `について における に関する 続き つづき 続け 続行 再開 作業 前回 昨日 今日 状況 進捗 現状 現在 お願い
以前 経緯 調べ ください 教え どうな どこ これ あり ので さっき して した します しました しよう する やって やった やり やろう でした です なに 何 次
继续 繼續 接着 我们 我們 刚才 剛才 上次 之前 昨天 今天 现在 正在 在做 做到 到哪 哪里 哪儿 什么 什麼 关于 關於 一下 进度 工作 我要 我想 请帮 请继续
계속 이어서 어디 하던 했 하고 있었 해주 해줘 하자 합니다 작업 우리 무엇 뭐 지난번`

// commonplace holds words that fill the titles of every board, which a small one cannot show.
const commonplace = `add added adding bug bugs change create error feature fix fixed fixes fixing implement implementing
improve issue issues make new problem support task test tests update use 修正 追加 実装 対応 修复 添加 实现 问题 수정 추가 구현`

// endings holds the commonest word endings of German and the Romance languages, which have no stemmer here.
const endings = `e en er es n r s t te ten ung ungen a o as os ar ir do da cion tion`

// particles are the characters that follow a word to show its role in the sentence.
const particles = "のをにがはでとへもか" + "的了吗呢吧我" + "을를이가은는의에로와과도"

// abbreviations lists the short forms that programmers write every day.
const abbreviations = `db:database k8s:kubernetes js:javascript ts:typescript env:environment dir:directory
dep:dependency doc:document doc:documentation repo:repository auth:authentication auth:authorization config:configuration
cfg:config msg:message err:error ctx:context pkg:package lib:library arg:argument cmd:command app:application
dev:development mac:macos postgres:postgresql pg:postgres img:image btn:button nav:navigation req:request
tmp:temporary i18n:internationalization a11y:accessibility perf:performance cpp:c++ csharp:c# fsharp:f#`

type lexicon struct {
	grammar, speaking, chatter, everyday, commonplace, endings map[string]bool
}

var language = sync.OnceValue(func() *lexicon {
	set := func(list string) map[string]bool {
		words := make(map[string]bool, len(list)/4)
		for word := range strings.FieldsSeq(list) {
			words[word] = true
		}
		return words
	}
	return &lexicon{set(grammar), set(speaking), set(chatter), set(everyday), set(commonplace), set(endings)}
})

// stems remembers recent words with their stems, since every query asks for those of the same vocabulary.
var (
	stems    [4096]atomic.Pointer[[2]string]
	stemSeed = maphash.MakeSeed()
)

// stem returns what the forms of an English or Russian word share.
func stem(word string) string {
	slot := &stems[maphash.String(stemSeed, word)%uint64(len(stems))]
	known := slot.Load()
	if known == nil || known[0] != word {
		known = &[2]string{word, snowball(word)}
		slot.Store(known)
	}
	return known[1]
}

func snowball(word string) string {
	if r, _ := utf8.DecodeRuneInString(word); 'а' <= r && r <= 'я' {
		// Folding made и of the й that the stemmer expects in an ending.
		for _, vowel := range []string{"ы", "о", "и", "е"} {
			if rest, ok := strings.CutSuffix(word, vowel+"и"); ok {
				word = rest + vowel + "й"
			}
		}
		return strings.ReplaceAll(russian.Stem(word, true), "й", "и")
	}
	return english.Stem(word, true)
}

// synonyms returns the long forms of an abbreviation, or the short forms of a word.
func synonyms(word, root string) (found []string) {
	for pair := range strings.FieldsSeq(abbreviations) {
		short, long, _ := strings.Cut(pair, ":")
		if strings.TrimSuffix(word, "s") == short || word == short {
			found = append(found, long)
		} else if long[0] == word[0] && commonPrefix(long, word) >= len(root)-1 && stem(long) == root {
			found = append(found, short)
		}
	}
	return found
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// misspells reports whether typed is some form of word with one letter added, dropped, changed or
// swapped with the next.
func misspells(typed, word string) bool {
	n := commonPrefix(typed, word)
	for n > 0 && n < len(word) && !utf8.RuneStart(word[n]) {
		n--
	}
	// Most words part ways at once and for good.
	if n < 3 && n+1 < min(len(typed), len(word)) && typed[n]|word[n] < utf8.RuneSelf &&
		typed[n+1] != word[n+1] && typed[n+1] != word[n] && typed[n] != word[n+1] {
		return false
	}
	// Up to n the two agree, so the typo is there. Try each way of mending it.
	wrong, right := firstLetter(typed[n:]), firstLetter(word[n:])
	rest := typed[n+len(wrong):]
	mended := func(put, tail string) bool {
		after, ok := strings.CutPrefix(word[n:], put)
		if !ok || after == tail {
			return ok
		}
		// Stemming is slow, so it waits until only the endings differ.
		same := commonPrefix(after, tail)
		agreed := n + len(put) + same
		return agreed >= 4 && (same > 0 || put != "") && max(len(after), len(tail))-same <= min(agreed-1, 6) &&
			stem(typed[:n]+put+tail) == stem(word)
	}
	return mended(right, rest) || mended("", rest) || mended(right, typed[n:]) ||
		right != "" && strings.HasPrefix(rest, right) && mended(right+wrong, rest[len(right):])
}

func firstLetter(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}
