package recall

import (
	"encoding/binary"
	"iter"
	"sort"
	"strings"
)

const numberBytes = 4

// A list is some strings packed into one, which is read where it lies: their count, where each starts and the
// last ends, and then their bytes. The empty string is an empty list.
type list struct{ bounds, text string }

func openList(data string) list {
	if data == "" {
		return list{}
	}
	end := (numberAt(data, 0) + 2) * numberBytes
	return list{bounds: data[numberBytes:end], text: data[end:]}
}

func (l *list) len() int { return max(len(l.bounds)/numberBytes-1, 0) }

func (l *list) at(i int) string { return l.text[numberAt(l.bounds, i):numberAt(l.bounds, i+1)] }

// holding yields the numbers of the strings that contain a piece, which is not empty.
func (l *list) holding(piece string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			found := strings.Index(l.text[from:], piece)
			if found < 0 {
				return
			}
			i := sort.Search(l.len(), func(i int) bool { return numberAt(l.bounds, i+1) > from+found })
			from = numberAt(l.bounds, i+1)
			// What was found may run on into the next string.
			if strings.Contains(l.at(i), piece) && !yield(i) {
				return
			}
		}
	}
}

func listSize[T string | []byte](items []T) int {
	size := (len(items) + 2) * numberBytes
	for _, item := range items {
		size += len(item)
	}
	return size
}

func appendList[T string | []byte](data []byte, items []T) []byte {
	data = appendNumber(data, len(items))
	data = appendNumber(data, 0)
	end := 0
	for _, item := range items {
		end += len(item)
		data = appendNumber(data, end)
	}
	for _, item := range items {
		data = append(data, item...)
	}
	return data
}

func appendNumber(data []byte, n int) []byte {
	return binary.LittleEndian.AppendUint32(data, uint32(n))
}

// numberAt returns the ith of a row of numbers.
func numberAt(numbers string, i int) int {
	return int(binary.LittleEndian.Uint32([]byte(numbers[i*numberBytes:][:numberBytes])))
}

// varintAt reads what binary.AppendUvarint wrote, and returns where the next one starts.
func varintAt(data string, at int) (n, next int) {
	const bitsPerByte = 7
	for shift := uint(0); ; shift += bitsPerByte {
		b := data[at]
		at++
		n |= int(b&^topBit) << (shift % 64)
		if b < topBit {
			return n, at
		}
	}
}
