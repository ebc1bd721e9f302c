package recall

import (
	"encoding/binary"
	"slices"
	"sync"
)

// BuildIndex reads n documents and returns what a Shelf needs to be searched without reading them again.
// doc may be called from several goroutines at once.
func BuildIndex(n int, doc func(place int) Doc) []byte {
	b := &builder{
		numbers:  map[string]int{},
		words:    make([]string, firstWord),
		texts:    make([][]byte, n),
		branches: make([][]byte, n),
		records:  make([]byte, n*recordBytes),
	}
	readers := make([]*reader, workersFor(n))
	inParallel(len(readers), func(worker int) {
		r := newReader(b)
		readers[worker] = r
		for place := n * worker / len(readers); place < n*(worker+1)/len(readers); place++ {
			d := doc(place)
			r.read(place, &d)
		}
	})
	return b.pack(readers)
}

// A builder holds what its readers share.
type builder struct {
	mu      sync.Mutex // guards numbers and words
	numbers map[string]int
	words   []string

	texts, branches [][]byte
	records         []byte
}

func (b *builder) number(word string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	number, known := b.numbers[word]
	if !known {
		number = len(b.words)
		b.words = append(b.words, word)
		b.numbers[word] = number
	}
	return number
}

// uses are those of one word in a stretch of documents.
type uses struct {
	number        int
	all, inTitles postings
}

func (u *uses) add(doc int, z zone) {
	u.all.add(doc, z)
	if z == titleZone {
		u.inTitles.add(doc, z)
	}
}

func (u *uses) join(later *uses) {
	u.all.join(later.all)
	u.inTitles.join(later.inTitles)
}

// postings have a varint for each use of a word: how many documents it comes after the last, and its zone.
type postings struct {
	data    []byte
	lastDoc int
}

func (p *postings) add(doc int, z zone) {
	p.data = binary.AppendUvarint(p.data, uint64(doc-p.lastDoc)<<zoneBits|uint64(z))
	p.lastDoc = doc
}

// join adds the postings of a later stretch, of which the first was counted from the first document of all.
func (p *postings) join(later postings) {
	if p.data == nil {
		*p = later
		return
	}
	if later.data == nil {
		return
	}
	first, size := binary.Uvarint(later.data)
	p.add(int(first>>zoneBits), zone(first&zoneMask))
	p.data = append(p.data, later.data[size:]...)
	p.lastDoc = later.lastDoc
}

// A reader indexes one stretch of documents.
type reader struct {
	builder  *builder
	splitter splitter
	uses     map[string]*uses
	oddities uses
	oddRunes oddRunes

	// Of the document being read:
	doc                 int
	text                []byte
	part, partStart     int
	length, titleLength int
}

func newReader(b *builder) *reader {
	r := &reader{builder: b, uses: map[string]*uses{}, oddRunes: oddRunes{}}
	r.splitter.emit = r.add
	return r
}

func (r *reader) read(place int, d *Doc) {
	r.doc = place
	r.text = r.text[:0]
	r.part = titlePart
	r.partStart = 0
	r.length = 0
	r.splitter.document(d)
	if r.oddRunes.in(d.Title) {
		r.oddities.add(place, titleZone)
	}
	if r.oddRunes.in(d.Text) || slices.ContainsFunc(d.Tags, r.oddRunes.in) ||
		slices.ContainsFunc(d.Notes, r.oddRunes.in) {
		r.oddities.add(place, laterZone)
	}

	b := r.builder
	b.texts[place] = slices.Clone(r.text)
	if len(d.Branches) > 0 {
		b.branches[place] = appendList(nil, d.Branches)
	}
	record := b.records[place*recordBytes:]
	binary.LittleEndian.PutUint32(record[lengthField:], uint32(r.length))
	binary.LittleEndian.PutUint32(record[titleLengthField:], uint32(r.titleLength))
	binary.LittleEndian.PutUint64(record[updatedField:], uint64(secondsOf(d.Updated)))
	record[stateField] = byte(d.State)
}

func (r *reader) add(word []byte) {
	place := r.length - r.partStart
	r.length++
	if len(word) == 0 {
		if r.part == titlePart {
			r.titleLength = place
		}
		r.text = append(r.text, endOfPart)
		r.part++
		r.partStart = r.length
		return
	}
	u := r.uses[string(word)]
	if u == nil {
		spelling := string(word)
		u = &uses{number: r.builder.number(spelling)}
		r.uses[spelling] = u
	}
	z := zoneOf(r.part, place)
	u.add(r.doc, z)
	r.text = binary.AppendUvarint(r.text, uint64(u.number))
	if mayBeCut := len(word) >= maxWord; mayBeCut {
		r.oddities.add(r.doc, z)
	}
}

// pack writes the sections that openIndex reads, each after its size.
func (b *builder) pack(readers []*reader) []byte {
	all := make([]uses, len(b.words))
	for _, r := range readers {
		all[oddity].join(&r.oddities)
		for _, u := range r.uses {
			all[u.number].join(u)
		}
	}
	anywhere := make([][]byte, len(all))
	inTitles := make([][]byte, len(all))
	var outlines []byte
	for number, u := range all {
		anywhere[number] = u.all.data
		inTitles[number] = u.inTitles.data
		var o outline
		if number >= firstWord {
			o = outlineOf([]byte(b.words[number]))
		}
		outlines = appendNumber(outlines, int(o.opening)|int(o.ending)<<16)
	}

	lists := [][][]byte{anywhere, inTitles, b.texts, b.branches}
	rows := [][]byte{outlines, b.records}
	size := numberBytes + listSize(b.words) + listSize(rows)
	for _, items := range lists {
		size += numberBytes + listSize(items)
	}
	data := make([]byte, 0, size)
	data = appendList(appendNumber(data, listSize(b.words)), b.words)
	for _, items := range lists {
		data = appendList(appendNumber(data, listSize(items)), items)
	}
	for _, row := range rows {
		data = append(appendNumber(data, len(row)), row...)
	}
	return data
}
