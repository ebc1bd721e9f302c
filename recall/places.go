package recall

import "math/bits"

// A placeSet has one bit for each place of a library.
type placeSet []uint64

const placesPerWord = 64

func newPlaceSet(size int) placeSet { return make(placeSet, (size+placesPerWord-1)/placesPerWord) }

func (set placeSet) add(place int) {
	set[uint(place)/placesPerWord] |= 1 << (uint(place) % placesPerWord)
}

func (set placeSet) has(place int) bool {
	return set[uint(place)/placesPerWord]>>(uint(place)%placesPerWord)&1 != 0
}

func (set placeSet) addAll(other placeSet) {
	for i := range set {
		set[i] |= other[i]
	}
}

func (set placeSet) keepOnly(other placeSet) {
	for i := range set {
		set[i] &= other[i]
	}
}

func (set placeSet) removeAll(other placeSet) {
	for i := range set {
		set[i] &^= other[i]
	}
}

func (set placeSet) count() (n int) {
	for _, word := range set {
		n += bits.OnesCount64(word)
	}
	return n
}

func (set placeSet) all(yield func(place int) bool) {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			if !yield(i*placesPerWord + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
