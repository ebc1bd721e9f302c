package store

import (
	"fmt"
	"io/fs"
	"os"
	"time"
)

// Some file systems date files only to a hundredth of a second, or to two seconds.
const (
	coarseUnit = 10 * time.Millisecond
	coarseTick = 3 * time.Second
)

// sighting is how a file looked at one moment.
type sighting struct {
	fs.FileInfo
	// settled is set if the file's times were old enough that any later change must give it new ones.
	settled bool
}

// sight looks at a file, and gives nil if it is not there. Its bytes must be read afterwards.
func sight(path string) *sighting {
	return sightBy(func() (fs.FileInfo, error) { return os.Stat(path) })
}

func sightOpen(f *os.File) *sighting { return sightBy(f.Stat) }

func sightBy(stat func() (fs.FileInfo, error)) *sighting {
	now := fileClock()
	info, err := stat()
	if err != nil {
		return nil
	}
	changed := changeTime(info)
	if time.Duration(changed.Nanosecond())%coarseUnit == 0 {
		now = now.Add(-coarseTick)
	}
	return &sighting{FileInfo: info, settled: !changed.IsZero() && now.After(changed)}
}

// awaitSettled waits for a file that has just changed to be settled, but no longer than a usual clock takes to tick.
func awaitSettled(path string) bool {
	const (
		tries = 20
		pause = 250 * time.Microsecond
	)
	for range tries {
		seen := sight(path)
		if seen == nil || seen.settled {
			return seen != nil
		}
		if ahead := changeTime(seen).Sub(fileClock()); ahead.Abs() > tries*pause {
			return false
		}
		time.Sleep(pause)
	}
	return false
}

func (s *sighting) String() string {
	return fmt.Sprint(inode(s), s.Size(), s.ModTime().UnixNano(), changeTime(s).UnixNano())
}

func (s *sighting) same(other *sighting) bool {
	if s == nil || other == nil {
		return false
	}
	sameTimes := s.ModTime().Equal(other.ModTime()) && changeTime(s).Equal(changeTime(other))
	return os.SameFile(s.FileInfo, other.FileInfo) && s.Size() == other.Size() && sameTimes
}
