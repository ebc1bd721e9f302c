package gate

import (
	"strings"
	"sync"
	"unicode/utf8"

	"kanban/recall"
	"kanban/recall/meaning"
)

// A board cannot tell which words are everyday ones: "readme" may be as rare there as "webhook". So they are listed.

// talk holds the words with which people speak to an agent. They say nothing about a subject.
const talk = `a about above actually after afternoon again ago ahead all almost alone along already alright also always
am amazing an and another any anymore anyone anything anyway anywhere apparently are aren around as ask at away awesome
awful back bad basically be because been before being below best better between bit both bother bunch but by bye can
cannot care careful carefully carry certain chance cheers come completely continue cool could couldn course d day deal
definitely did didn do does doesn doing don done down during each earlier either else enough entire especially even
evening ever every everyone everything exactly except excellent fair far feel few figure fine for forget forgot from
further get give glad go gone gonna good got great guess had happen happy has hasn have haven he hear hello her here hey
hi him his hmm honestly hope how however huh i idea if in indeed instead into is isn it its itself just keep kind know
last later least leave left less let like likely little ll lol look lot love m made make many matter may maybe me mean
meant mention might mind mine minute moment more morning most mostly much must my myself need neither never
nevermind next nice no nobody none nope nor not nothing now obviously of off oh ok okay on once one only onto oops or
other otherwise ought our ours out over own people perfect perhaps person please pls plus possible prefer pretty
probably problem proceed put quite rather re really regarding remember remind rest right s said same saw say see
seem seen sense shall she should shouldn since so some somehow someone something sometimes somewhere soon sorry sound
still story stuff such suggest suppose sure suspect t take talk tell than thank that the their them then there these
they thing think this those though thought through thx till to today together told tomorrow tonight too totally tried
try two three ugh um under understand unless until up upon us use usual ve very via wanna want was wasn way we well went
were what whatever when whenever where whether which while who whole whose why will wish with within without won wonder
work worry would wouldn wow yeah yep yes yesterday yet you your yours yourself
aber auch auf aus bei bitte danke das dem den der des die ein eine einem einen einer einmal es fur habe haben ich im ist
kannst mach mal mit nach nicht noch nochmal sind uber und uns vom von war was weiter wie wir zu zum zur
con de del el en est et favor gracias la las le les los merci para pas por pour que sur un una une y
а был была были в во давай да для же за и из как к на не нет о об от по пожалуиста с со спасибо у что это еще
日本 本語 英語 今日 昨日 明日 今回 前回 以前 全部 全然 一度 一旦 最初 最後 大丈 丈夫 本当 自分 場合 必要 問題 了解 多分 続行 作業 部分 感謝
什么 什麼 一下 我们 我們 这个 這個 那个 那個 可以 帮我 请帮 谢谢 继续 繼續 现在 今天 怎么 为什 一个 没有`

// workaday holds the words of any day's programming, and common words in general. A few of them together
// can name a subject, but one cannot.
const workaday = `able abort accept access across action actual addition additional address adjust advice against
agent agree algorithm align allow alternative amend amount analyse analyze annotation answer api app appear
application apply approach approve arbitrary architecture area argument array assert assertion assume assumption async
attempt automate automatic automatically available avoid await background base basic begin behave behavior behaviour
behind benchmark bet beyond big bigger binary black blank block blue body boilerplate bold boolean bottom branch break
brief bring broke broken browser build built bullet bump busy button cache call caller cancel case catch cause center
centre changelog character chat cheap checkout cherry choice choose ci class clean cleaner cleanup clear clearer
clever cli click clone close cmd codebase colleague color colour column combine command comment common compare
compatible compile compiler complain complete complex complexity complicated component concise condition config
configurable configuration configure confirm conflict confuse cons consider consistent console const constant contain
content context convention conversation convert copy correct correctly cost count cover coverage coworker crash create
current currently custom cut data date dead debug decent decide decision declare default define definition delete demo
dep depend dependency deploy deprecated describe description design detail dev develop development diagram diff
difference different dir direct directly directory disable discard discuss display doc docstring document
documentation double draft drop dry dumb duplicate duplication early easier easy edge edit effect efficient eight
elegant element empty enable end english ensure entirely entry env environment equal example exception execute exist
exit expand expect expensive explain explanation explicit explore export extend extra extract extremely fail failure
false fancy fast faster feature feedback fetch fewer field fill final finally find finish first five flag flaky flow
focus folder follow following force form format formatter forward found four framework free fresh front full general
generate generic git github gitignore global goal green grep group guide hack hacky half hand handle handler hard
hardcode head header help helper hide high history hit hold hour huge human idiomatic ignore immediately
implementation import important improvement include incorrect increase indent indentation info information init
initial inline input insert inside inspect install instruction integration intend intentional interface internal
introduce invalid investigate investigation issue item job json key kill language large late latest launch layout lead
learn length level library lift limit line link lint linter list load local locally location lock log logic long
longer loop lose lost low lower machine main maintain major manual manually map mark markdown master match max measure
memory merge message messy method middle million minimal minor miss mistake misunderstood mock mode model modify
module move multiple naive name near nearly necessary network newline nil nine nit node normal note notice npm null
number object obvious odd old older open operation opposite optimise optimize option optional order organize origin
original outline output outside overall overkill overview package padding page pain pair panic paragraph parallel
parameter parse part particular pass past paste patch path pattern pause pending performance phase pick piece pin
place plain plan plenty point polish port potential pr practice prepare press prevent previous print private process
produce production program progress project prompt proper properly property proposal propose pros provide public
publish pull purpose push question quick quickly raise ran random rare raw reach read readable readme ready real
reason rebase rebuild recent recently recheck recommend red redo redone reduce redundant reference refresh regenerate
regex regression reinstall related release relevant reload remain remote rename reorder repeat rephrase replace reply
repo report repository reproduce request require requirement rerun research reset resolve respond response restart
restore result resume retry return reuse revert review reviewer rewrite risk risky roll rollback root rough round rule
safe sample save scratch screen screenshot script search second section security select send senior sentence separate
server session set setting setup seven share shell ship short shorter show side signature silly similar simple simpler
simplify single six size skim skip slight slightly slow small smaller smart snippet solution solve sort source space
spec specific speed spell split squash stack stage staging standard start stash state statement status stay step stick
stop store straight strange string struct structure stub stuck stupid style subtle success suggestion suite summarise
summarize summary support surprise switch syntax system tab table tag target task team temp temporary ten term
terminal text third thorough throw ticket tidy time timeout tiny title todo tool top total touch trace track tradeoff
translate tree tricky trivial trouble true turn tweak twice type typecheck typo ugly ui unclear uncommitted undefined
undo unit unnecessary unrelated unused upgrade upper usage useful user util valid validate validation value variable
verbose verify version view wait walk warn warning watch week weird white wide word worse wrap wrapper written wrong
wrote zero
削除 作成 説明 設定 関数 変数 数名 処理 起動 再起 依存 関係 開発 意味 内容 方法 方針 計画 結果
原因 理由 失敗 成功 動作 報告 整理 整形 改善 調査 検討 比較 提案 出力 入力 表示 形式 差分 解消 解決 不要 分割 簡潔 簡単
詳細 要約 一覧 使用 利用 機能 環境 手順 完了 終了 開始 中止 停止 保存 移動 名前 単体 全体 警告 指摘 反映 適用 仕様 設計 構成 本番 状況
状態 進捗 最新 最適 適化 高速 速度 時間 画面 記述 記載 質問 回答 用意 準備 可能 自動 共通 統一 再度 再実 検証 導入 定義 引数 文字 項目
コミット プッシュ プル リクエスト プルリクエスト プルリク マージ リベース ブランチ コンフリクト レビュー コメント
フォルダ ディレクトリ バグ ビルド インストール サーバ ログ デバッグ ドキュメント リファクタ リファクタリング リント フォーマット
バージョン アップ チェック メッセージ プロジェクト タスク リリース デプロイ コマンド スクリプト ライブラリ パッケージ クラス メソッド
データ ユーザ シンプル オプション サンプル ケース パターン ロジック パフォーマンス アプリ ページ ボタン リスト ツール セットアップ
修复 添加 实现 问题 测试 运行 代码 文件 提交 错误 函数 解释 修改 删除 检查
수정 추가 구현 테스 스트 실행 코드 파일 확인 커밋`

// trade holds the words for how any program is written, as against what this one does. They say more than
// workaday words, but are as likely to be about the code at hand.
const trade = `absolute abstract abstraction accessor alias allocate allocation alphabetical alphabetically anonymous
arg arrow ascending assign assignment atomic attribute backend backoff backward bash batch bisect blame borrow bound
boundary brace bracket breakpoint buffer bundle byte callback camel capitalize cargo cast channel char clause clippy
closure coerce collection comma comparison composition comprehension compute concat concatenate concurrency concurrent
conditional connection constraint constructor container coroutine counter cpu css curl dataclass deadlock debounce
debugger decimal decode decorator decouple dedupe deduplicate defer delimiter dereference descending deserialize
destructure deterministic dict dictionary div docker dynamic emoji encapsulate encode endpoint enum escape eslint
evaluate executable exponential expose expression fallback fatal fixture flatten flexbox float font fork frontend
getter gofmt golang goroutine guard hash html http idempotent immutable implicit index infinite inherit inheritance
inject injection insensitive instance instantiate int integer invert invoke iterate iteration iterator java jest join
lambda lazy leak linux literal lockfile logger lookup lowercase mac macro magic margin memoize mutable mutate mutation
mutex mypy namespace nest nested nullable offset operator overflow overhead overload override overwrite param
parameterize parametrize parent parentheses parenthesis payload pip pixel pnpm pointer portable precompute predicate
prefix prettier primitive prod profile profiler promise prop propagate pytest python query quote race range receiver
recursion recursive ref relative render rerender reverse ruff runtime rust sanitize scope seed selector semicolon
sensitive serialize setter singleton sleep slice snake snapshot spy sql static stderr stdin stdlib stdout stream
strict strip subclass substring suffix swallow swap synchronous teardown ternary thread throttle trailing trait
transaction trim truncate tuple unique unstage unwrap uppercase upstream url utc uuid venv vitest whitespace wip yarn
yield`

// stock holds the words of nearly every order.
const stock = `add bug change check code commit error file fix function implement improve new refactor remove run
test update write
修正 追加 実装 対応 確認 実行 変更 更新 テスト コード ファイル エラー`

// The weights of a word, before its rarity on the board.
const (
	talkWeight     = 0
	stockWeight    = 0.2
	workadayWeight = 0.4
	tradeWeight    = 0.6
	specificWeight = 1
)

// weights holds the listed words as they are spelled. Stemming them all would slow every prompt.
var weights = sync.OnceValue(func() map[string]float64 {
	listed := make(map[string]float64, (len(talk)+len(workaday)+len(trade))/5)
	list := func(words string, weight float64) {
		for word := range strings.FieldsSeq(words) {
			listed[strings.TrimSuffix(word, "ー")] = weight
		}
	}
	list(trade, tradeWeight)
	list(workaday, workadayWeight)
	list(stock, stockWeight)
	list(talk, talkWeight)
	return listed
})

// weightOf also knows the other forms of a listed word.
func weightOf(word string) float64 {
	stem := recall.Stem(word)
	forms := []string{
		word,
		strings.TrimSuffix(word, "s"),
		strings.TrimSuffix(word, "ies") + "y",
		strings.TrimSuffix(word, "d"),
		strings.TrimSuffix(word, "ed"),
		strings.TrimSuffix(word, "ing"),
		stem,
		stem + "e",
		strings.TrimSuffix(stem, "i") + "y",
	}
	for _, form := range forms {
		if weight, ok := weights()[form]; ok {
			return weight
		}
	}
	if strings.HasSuffix(word, "00") {
		return workadayWeight // a round number is an amount, and no name
	}
	return specificWeight
}

// respelled mends a listed word in which two letters were swapped or one was missed, as in "comit". It would
// otherwise count as specific.
func respelled(word string) string {
	const (
		shortestSwapped = 3
		shortestMissed  = 5 // many names are a short word less a letter
		longest         = 16
	)
	if len(word) < shortestSwapped || len(word) > longest || word[0] >= utf8.RuneSelf {
		return word
	}
	dictionary := meaning.BuiltIn()
	if dictionary.Knows(word) || weightOf(word) < specificWeight {
		return word
	}
	for i := 1; i < len(word); i++ {
		swapped := word[:i-1] + word[i:i+1] + word[i-1:i] + word[i+1:]
		if _, listed := weights()[swapped]; listed {
			return swapped
		}
		longer := []byte(word[:i] + "?" + word[i:])
		for letter := byte('a'); letter <= 'z' && len(word) >= shortestMissed; letter++ {
			longer[i] = letter
			if _, listed := weights()[string(longer)]; listed {
				return string(longer)
			}
		}
	}
	return word
}
