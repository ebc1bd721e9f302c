package store

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"sort"

	"github.com/cespare/xxhash/v2"
)

// layout says where each task stands in a file, and has a sum of each one's text. The cache keeps it as it is:
//
//	the sum of the head | a sum for each task | the start of each task, and where one more would start
type layout string

const (
	sumSize    = 8
	offsetSize = 4
)

func (l layout) count() int { return max(len(l)-sumSize-offsetSize, 0) / (sumSize + offsetSize) }

func (l layout) headSum() uint64 { return sums(l).at(0) }

func (l layout) sums() sums { return sums(l[sumSize : sumSize*(1+l.count())]) }

func (l layout) starts() offsets { return offsets(l[sumSize*(1+l.count()):]) }

// span gives the bytes of the file from the start of one task to the end of another.
func (l layout) span(first, last int) (start, end int64) {
	starts := l.starts()
	return int64(starts.at(first)), int64(starts.at(last+1) - len(taskSeparator))
}

// lastWithin gives the last task, from one place to another, that ends within some bytes of the first's start.
// It gives the first however long that is.
func (l layout) lastWithin(size, first, last int) int {
	starts := l.starts()
	limit := starts.at(first) + size
	return first + sort.Search(last-first, func(i int) bool { return starts.at(first+i+2) > limit })
}

// describes tells whether the text of a span is that of its tasks, and of what stands between them.
func (l layout) describes(text []byte, first, last int) bool {
	starts := l.starts()
	sums := l.sums()
	for place := first; place <= last; place++ {
		size := starts.at(place+1) - starts.at(place) - len(taskSeparator)
		if xxhash.Sum64(text[:size]) != sums.at(place) {
			return false
		}
		var separated bool
		text, separated = bytes.CutPrefix(text[size:], []byte(taskSeparator))
		if !separated && place < last {
			return false
		}
	}
	return true
}

// readHead decodes all of a file but its tasks. It gives nil if that is not what the layout was made of.
func (l layout) readHead(file io.ReaderAt, size int64) *Board {
	start, end := l.span(0, l.count()-1)
	text := make([]byte, start+size-end)
	_, _ = file.ReadAt(text[:start], 0) // The sum tells of any failure.
	_, _ = file.ReadAt(text[start:], end)
	if xxhash.Sum64(text) != l.headSum() {
		return nil
	}
	head, _ := (&cut{head: text}).decode()
	return head
}

// layoutBuilder takes a file's tasks in order.
type layoutBuilder struct {
	sums, starts []byte
	next         int
}

// newLayoutBuilder takes the text before a file's first task, and that after its last.
func newLayoutBuilder(before, after []byte, tasks int) *layoutBuilder {
	b := &layoutBuilder{next: len(before), starts: make([]byte, 0, (tasks+1)*offsetSize)}
	b.sums = make([]byte, 0, (tasks+1)*(sumSize+offsetSize))
	b.sums = binary.LittleEndian.AppendUint64(b.sums, xxhash.Sum64(slices.Concat(before, after)))
	return b
}

// addKept takes the tasks from one place to another of an earlier file.
func (b *layoutBuilder) addKept(old layout, first, last int) {
	b.sums = append(b.sums, old.sums()[first*sumSize:(last+1)*sumSize]...)
	starts := old.starts()
	shift := b.next - starts.at(first)
	for place := first; place <= last; place++ {
		b.starts = binary.LittleEndian.AppendUint32(b.starts, uint32(starts.at(place)+shift))
	}
	b.next = starts.at(last+1) + shift
}

func (b *layoutBuilder) addText(text []byte) {
	b.sums = binary.LittleEndian.AppendUint64(b.sums, xxhash.Sum64(text))
	b.starts = binary.LittleEndian.AppendUint32(b.starts, uint32(b.next))
	b.next += len(text) + len(taskSeparator)
}

func (b *layoutBuilder) layout() layout {
	starts := binary.LittleEndian.AppendUint32(b.starts, uint32(b.next))
	return layout(asText(append(b.sums, starts...)))
}

// layoutOf describes a file that has been cut and decoded. It gives none unless a write would keep every task's text
// as it is, since only then does each task say the same alone as it does in the whole file.
func layoutOf(data []byte, c *cut, b *Board) layout {
	if c == nil || b.lossy || b.Version > Version {
		return ""
	}
	end := c.first - len(taskSeparator)
	for i, piece := range c.pieces {
		if !bytes.Equal(b.Tasks[i].encode(), piece) {
			return ""
		}
		end += len(piece) + len(taskSeparator)
	}
	builder := newLayoutBuilder(data[:c.first], data[end:], len(c.pieces))
	for _, piece := range c.pieces {
		builder.addText(piece)
	}
	return builder.layout()
}
