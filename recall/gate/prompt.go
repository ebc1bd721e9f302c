package gate

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"kanban/recall"
	"kanban/recall/meaning"
)

const (
	maxSentences  = 12
	maxErrorLines = 6
	maxLine       = 1000 // bytes read of each
	maxTerms      = 64   // one for each bit of a termSet
	// pastedLines is the length from which a prompt is taken to hold something pasted.
	pastedLines = 8
	// A phrase is worth looking for, letter for letter, from this many words or this many bytes of a name.
	phraseWords = 3
	phraseBytes = 15
	nameBytes   = 7
)

// term is one word of a prompt or, in a script without spaces, a piece that is likely to be one.
type term struct {
	word     string
	stem     string
	weight   float64
	unspaced bool
}

// Prompt is what someone said to an agent, taken apart.
type Prompt struct {
	terms         []term
	sentences     [][]int // the places in terms of each one's words
	subject       string  // the weightiest sentence, without its talk
	subjectWeight float64
	phrases       []string // folded: names from code, and the wording of errors
}

// Read takes a prompt apart. Of a pasted log it keeps the error lines, and the words typed before and after.
func Read(text string) *Prompt {
	p := &Prompt{}
	typed, errors := sortLines(text)
	for _, line := range errors {
		p.addSentence(line)
		p.addWording(line)
	}
	for _, line := range typed {
		for _, sentence := range sentencesIn(line) {
			p.addSentence(sentence)
		}
		p.addNames(line)
		p.addQuoted(line)
	}
	return p
}

// Essence cuts a prompt down to what Read would use of it, for one that has to be sent somewhere.
func Essence(text string) string {
	const short = 16 << 10
	if len(text) <= short {
		return strings.ToValidUTF8(text, "")
	}
	typed, errors := sortLines(text)
	first := min(len(typed), 1)
	// Typed lines stay at the edges, where Read looks for them.
	lines := slices.Concat(typed[:first], errors, typed[max(first, len(typed)-maxSentences):])
	return strings.Join(lines, "\n")
}

// MayBear is false if no board could have anything to say, so that none need be read.
func (p *Prompt) MayBear() bool {
	for _, sentence := range p.sentences {
		if p.weigh(sentence)*(1+titleLift)*openLift >= enoughEvidence {
			return true
		}
	}
	return len(p.phrases) > 0 || p.subject != ""
}

func sortLines(text string) (typed, errors []string) {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "```") {
			lines = append(lines, strings.ToValidUTF8(line[:min(len(line), maxLine)], ""))
		}
	}
	pasted := len(lines) >= pastedLines
	for i, line := range lines {
		atEdge := i == 0 || i == len(lines)-1
		switch {
		case isErrorLine(line):
			if !slices.Contains(errors, line) {
				errors = append(errors, line)
			}
		case !pasted || atEdge && isProse(line):
			typed = append(typed, line)
		}
	}
	if len(errors) > maxErrorLines {
		// The cause is usually among the first errors, or in a traceback the last.
		errors = slices.Concat(errors[:maxErrorLines/2], errors[len(errors)-maxErrorLines/2:])
	}
	if pasted && len(errors) == 0 {
		typed = slices.DeleteFunc(lines, func(line string) bool { return !isProse(line) })
	}
	return typed, errors
}

// isErrorLine looks for the marks that programs write, not for the words in a sentence.
func isErrorLine(line string) bool {
	for _, mark := range []string{"ERROR", "FATAL", "FAIL", "ERR!", "Exception", "PANIC", "エラー:"} {
		if strings.Contains(line, mark) {
			return true
		}
	}
	lower := strings.ToLower(line)
	for _, mark := range []string{"error:", "error[", "error]", "error ts", "=error", `"error"`, "fatal:", "panic:", "failed:"} {
		if strings.Contains(lower, mark) {
			return true
		}
	}
	return strings.Contains(lower, ": ") && (strings.Contains(lower, "failed to") || strings.Contains(lower, "cannot "))
}

// isProse tells a typed line from one of a log or of code, which is full of digits and signs.
func isProse(line string) bool {
	signs := 0
	for _, r := range line {
		if unicode.IsDigit(r) || strings.ContainsRune(`{}[]()<>=/\|;$`, r) {
			signs++
		}
	}
	const mostSigns = 0.08
	return float64(signs) <= mostSigns*float64(utf8.RuneCountInString(line))
}

func sentencesIn(line string) []string {
	ends := strings.NewReplacer(". ", "\n", "? ", "\n", "! ", "\n", "。", "\n", "？", "\n", "！", "\n")
	return strings.Split(ends.Replace(line), "\n")
}

func (p *Prompt) addSentence(text string) {
	var sentence []int
	for _, t := range termsIn(text) {
		i := slices.IndexFunc(p.terms, func(known term) bool { return known.stem == t.stem })
		if i < 0 && len(p.terms) < maxTerms {
			i = len(p.terms)
			p.terms = append(p.terms, t)
		}
		if i >= 0 && !slices.Contains(sentence, i) {
			sentence = append(sentence, i)
		}
	}
	if len(sentence) > 0 && len(p.sentences) < maxSentences {
		p.sentences = append(p.sentences, sentence)
		p.offerSubject(text, sentence)
	}
}

// offerSubject keeps the sentence that says most. One with only workaday words is no subject to search for.
func (p *Prompt) offerSubject(text string, sentence []int) {
	weight := p.weigh(sentence)
	if !slices.ContainsFunc(sentence, p.isSpecific) || weight < leastSubject || weight <= p.subjectWeight {
		return
	}
	isTalk := func(word string) bool {
		return len(termsIn(word)) == 0
	}
	p.subject = strings.Join(slices.DeleteFunc(strings.Fields(text), isTalk), " ")
	p.subjectWeight = weight
}

func (p *Prompt) isSpecific(term int) bool { return p.terms[term].weight > tradeWeight }

// isName is true of a specific word that is not an ordinary one of English, and so is unlikely to have two senses.
func (p *Prompt) isName(term int) bool {
	dictionary := meaning.BuiltIn()
	return p.isSpecific(term) && (p.terms[term].unspaced || !dictionary.Knows(p.terms[term].word))
}

func (p *Prompt) weigh(terms []int) float64 {
	sum := 0.0
	for _, i := range terms {
		sum += p.terms[i].weight
	}
	return sum
}

// termsIn leaves out the words that are mere talk.
func termsIn(text string) []term {
	var terms []term
	recall.EachWord(text, func(spelling []byte, whole bool) {
		word := respelled(string(spelling))
		first, _ := utf8.DecodeRuneInString(word)
		t := term{word: word, stem: recall.Stem(word), weight: weightOf(word)}
		switch {
		case isUnspaced(first):
			return
		case len(word) == 1 || strings.Trim(word, "0123456789") == "" && len(word) < 3:
			return
		case whole && isCommonName(word):
			return
		}
		terms = append(terms, t)
	})
	terms = append(terms, unspacedTerms(recall.Fold(text))...)
	return slices.DeleteFunc(terms, func(t term) bool { return t.weight == talkWeight })
}

// isCommonName knows the files that every project has, and the joined words of talk.
func isCommonName(joined string) bool {
	common := `packagejson packagelock packagelockjson readmemd changelogmd claudemd agentsmd gomod cargotoml maingo
		tsconfigjson requirementstxt pyprojecttoml indexjs indexts indexhtml nodemodules doublecheck rerun reread
		endtoend stepbystep followup cleanup cherrypick forcepush oneliner uptodate github typescript javascript
		snakecase camelcase kebabcase pascalcase typeerror valueerror keyerror syntaxerror consolelog useeffect usestate`
	return slices.Contains(strings.Fields(common), joined)
}

// addNames keeps what is spelled as only code is, such as flushToDisk or MAX_RETRIES.
func (p *Prompt) addNames(line string) {
	isPart := func(r rune) bool { return r == '_' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !isPart(r) }) {
		name := strings.ToLower(strings.Trim(word, "_"))
		hasHump := word[1:] != strings.ToLower(word[1:]) && word != strings.ToUpper(word)
		isCode := hasHump || strings.Contains(name, "_") || strings.ContainsAny(name, "0123456789")
		if isCode && len(name) >= nameBytes && !isCommonName(strings.ReplaceAll(name, "_", "")) {
			p.addPhrase(name)
		}
	}
}

func (p *Prompt) addQuoted(line string) {
	for _, quote := range []string{`"`, "`"} {
		parts := strings.Split(line, quote)
		for i := 1; i < len(parts)-1; i += 2 {
			p.addWording(parts[i])
		}
	}
}

var varying = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\S*[/\\\d]\S*|"[^"]*"|'[^']*'|[:;,()\[\]=]`)
})

// addWording keeps the fixed parts of a message: what stands between its paths, numbers and quoted values.
func (p *Prompt) addWording(message string) {
	for _, part := range varying().Split(recall.Fold(message), -1) {
		part = strings.Trim(part, " \t.-!")
		if len(part) >= phraseBytes &&
			(len(strings.Fields(part)) >= phraseWords || strings.ContainsFunc(part, isUnspaced)) {
			p.addPhrase(part)
		}
	}
}

func (p *Prompt) addPhrase(phrase string) {
	if len(p.phrases) < maxSentences && !slices.Contains(p.phrases, phrase) {
		p.phrases = append(p.phrases, phrase)
	}
}
