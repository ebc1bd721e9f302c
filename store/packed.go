package store

import (
	"encoding/binary"
	"unsafe"
)

// What the cache holds is used where it lies, as a string, since unpacking it would take longer than most commands do.

// asText spares a copy of bytes that nothing will change again.
func asText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// asBytes spares a copy for a caller that only reads.
func asBytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// sums is a list of 64-bit numbers. A task's sum is that of its text, so a task that changes gets another.
type sums string

func (s sums) count() int { return len(s) / sumSize }

func (s sums) at(i int) uint64 {
	return binary.LittleEndian.Uint64(asBytes(string(s))[i*sumSize:])
}

// offsets is a list of 32-bit numbers.
type offsets string

func (o offsets) at(i int) int {
	return int(binary.LittleEndian.Uint32(asBytes(string(o))[i*offsetSize:]))
}

// pair gives a number and the next with one read.
func (o offsets) pair(i int) (first, second uint32) {
	both := binary.LittleEndian.Uint64(asBytes(string(o))[i*offsetSize:])
	return uint32(both), uint32(both >> 32)
}

// align gives, for each task of one list, its place in an earlier list or -1, and counts those that have none.
func align(now, then sums) (places []int32, unknown int) {
	places = make([]int32, now.count())
	taken := make([]bool, then.count())
	strays := map[uint64]int{}
	shift := 0
	for i := range places {
		sum := now.at(i)
		place := i + shift
		if place >= len(taken) || then.at(place) != sum {
			place = then.near(place, sum)
		}
		places[i] = int32(place)
		if place < 0 {
			strays[sum] = i
			continue
		}
		shift = place - i
		taken[place] = true
	}
	if len(strays) == 0 {
		return places, 0
	}
	for place := range taken {
		if taken[place] {
			continue
		}
		if i, moved := strays[then.at(place)]; moved {
			places[i] = int32(place)
			delete(strays, then.at(place))
		}
	}
	return places, len(strays)
}

// near looks for a sum close to a place, which finds nearly every task and spares a map of them all.
func (s sums) near(place int, sum uint64) int {
	const reach = 8
	for other := max(place-reach, 0); other < min(place+reach, s.count()); other++ {
		if s.at(other) == sum {
			return other
		}
	}
	return -1
}
