package recall

import "sort"

// A Shelf is a row of documents, such as the tasks of one board.
type Shelf struct {
	Len int
	// Doc gives the document at a place. It may be called from several goroutines at once.
	Doc func(place int) Doc
	// Index, if not empty, is what BuildIndex made of the shelf as it once was. PlaceThen then gives the place that the
	// very same document had, or -1 if it is new or has changed. Answers are the same without them, only slower.
	Index     string
	PlaceThen func(place int) int
}

// A Library is some shelves that are searched as one. Its places run through them all, in order.
// It is safe for concurrent use.
type Library struct {
	shelves      []placedShelf
	size         int
	indexes      int   // how many of the shelves have one
	unindexed    []int // the places of the documents that no index has
	indexedWords int   // in all the others
}

// gone stands for the place of a document that an index has and its shelf no longer does.
const gone = -1

// A placedShelf is a shelf as it stands in a library.
type placedShelf struct {
	Shelf
	start int // the library's place for its first document
	index index
	// placeNow has the library's place for each document of the index.
	placeNow []int32
}

// NewLibrary puts shelves side by side.
func NewLibrary(shelves ...Shelf) *Library {
	l := &Library{shelves: make([]placedShelf, len(shelves))}
	for i, given := range shelves {
		s := &l.shelves[i]
		*s = placedShelf{Shelf: given, start: l.size, index: openIndex(given.Index)}
		s.placeNow = make([]int32, s.index.docs())
		for then := range s.placeNow {
			s.placeNow[then] = gone
		}
		for place := range s.Len {
			then := s.placeThen(place)
			// Two copies of a document cannot share one place in the index.
			if then < 0 || s.placeNow[then] != gone {
				l.unindexed = append(l.unindexed, s.start+place)
				continue
			}
			s.placeNow[then] = int32(s.start + place)
			l.indexedWords += s.index.length(then)
		}
		l.size += s.Len
		l.indexes += countTrue(s.Index != "")
	}
	return l
}

func (s *placedShelf) placeThen(place int) int {
	if s.Index == "" {
		return -1
	}
	return s.PlaceThen(place)
}

// Len counts the documents.
func (l *Library) Len() int { return l.size }

// isSmall tells whether every document is a finalist, even one that has none of the terms.
func (l *Library) isSmall() bool { return l.size <= shortlisted }

// Locate tells which shelf a place is on, and where on it.
func (l *Library) Locate(place int) (shelf, within int) {
	shelf = sort.Search(len(l.shelves), func(i int) bool { return l.shelves[i].start > place }) - 1
	return shelf, place - l.shelves[shelf].start
}

// Doc gives the document at a place.
func (l *Library) Doc(place int) Doc {
	shelf, within := l.Locate(place)
	return l.shelves[shelf].Doc(within)
}

func (l *Library) everyPlace() placeSet {
	set := newPlaceSet(l.size)
	for i := range set {
		beyond := max((i+1)*placesPerWord-l.size, 0)
		set[i] = ^uint64(0) >> beyond
	}
	return set
}

func (l *Library) unindexedSet() placeSet {
	set := newPlaceSet(l.size)
	for _, place := range l.unindexed {
		set.add(place)
	}
	return set
}
