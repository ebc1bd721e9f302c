package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/edsrzf/mmap-go"
)

// cache is a folder of what has been worked out from one session's file. Each file in it says what it was worked out
// from, so none can be out of date without that showing, and they need no lock and no order among them:
//
//	seen     a sighting of tasks.json, and the checksum that it had then
//	layout   a checksum of tasks.json, and where its tasks stand (layout.go)
//	others   the sums of some tasks, and something derived from those tasks (derived.go)
//
// Failing to write one is no error.
type cache struct {
	home    *Home
	session string
	// held has the derived files that this process has read or made, by name.
	held sync.Map
}

// smallestCached is the size of file below which decoding all of it is as quick as asking a cache.
const smallestCached = 64 << 10

// cacheFor gives the cache for a file of some size, or nil. It goes on from that of the last snapshot.
func (h *Home) cacheFor(session string, size int64, last *snapshot) *cache {
	switch {
	case size < smallestCached:
		return nil
	case last != nil && last.cache != nil:
		return last.cache
	}
	return &cache{home: h, session: session}
}

func (h *Home) cacheFolder(session string) string { return h.Local("cache", "boards", session) }

func (c *cache) path(name string) string { return filepath.Join(c.home.cacheFolder(c.session), name) }

// thisProgram tells one build of kanban from another, which may work things out differently. Open asks it first,
// before an upgrade can replace the file.
func thisProgram() string {
	program.once.Do(func() {
		path, _ := os.Executable()
		program.name = path + describeFile(path)
	})
	return program.name
}

var program struct {
	once sync.Once
	name string
}

// A file starts with the size of what follows, and a checksum of that with the file's name and the program's.
const headerSize = 8

func header(name string, rest ...[]byte) []byte {
	sum := checksum{crc: crc32.ChecksumIEEE([]byte(thisProgram() + name))}
	for _, part := range rest {
		_, _ = sum.Write(part)
	}
	size := binary.LittleEndian.AppendUint32(nil, uint32(sum.size))
	return binary.LittleEndian.AppendUint32(size, sum.crc)
}

// body gives what follows the header of a file, or "" if it is damaged, half written or another program's.
func body(name string, file []byte) string {
	if len(file) < headerSize {
		return ""
	}
	size := min(uint(binary.LittleEndian.Uint32(file)), uint(len(file)-headerSize))
	rest := file[headerSize:][:size]
	if string(header(name, rest)) != string(file[:headerSize]) {
		return ""
	}
	return asText(rest)
}

// The files that change with every write are written over in place, which is far cheaper than a rename.
const (
	seenFile   = "seen"
	layoutFile = "layout"
)

// get gives what put has kept under a name, if it was kept for this key.
func (c *cache) get(name, key string) string {
	file, _ := os.ReadFile(c.path(name))
	value, found := strings.CutPrefix(body(name, file), key+"\n")
	if !found {
		return ""
	}
	return value
}

func (c *cache) put(name, key, value string) {
	const flags = os.O_WRONLY | os.O_CREATE
	f, err := os.OpenFile(c.path(name), flags, privateFile)
	if errors.Is(err, os.ErrNotExist) && c.home.MakeLocal("cache", "boards", c.session) == nil {
		c.home.dropOrphanedCaches()
		f, err = os.OpenFile(c.path(name), flags, privateFile)
	}
	if err != nil {
		return
	}
	parts := content{[]byte(key + "\n"), asBytes(value)}
	_ = append(content{header(name, parts...)}, parts...).writeTo(f)
	_ = f.Close()
}

// checksumOf reads a file through, unless it was last read when it looked the same. Like the next three, it takes
// a nil cache for one that keeps nothing.
func (c *cache) checksumOf(file *os.File, seen *sighting) (sum checksum, err error) {
	if c != nil && seen != nil && seen.settled {
		if _, err := fmt.Sscan(c.get(seenFile, seen.String()), &sum.crc, &sum.size); err == nil {
			return sum, nil
		}
	}
	sum, err = checksumIn(file)
	if err == nil {
		c.noteSeen(seen, sum)
	}
	return sum, err
}

func (c *cache) noteSeen(seen *sighting, sum checksum) {
	if c != nil && seen != nil && seen.settled {
		c.put(seenFile, seen.String(), sum.String())
	}
}

func (c *cache) layoutOf(sum checksum) layout {
	if c == nil {
		return ""
	}
	return layout(c.get(layoutFile, sum.String()))
}

func (c *cache) noteLayout(sum checksum, l layout) {
	if c != nil && l.count() > 0 {
		c.put(layoutFile, sum.String(), string(l))
	}
}

// load gives a file that build has made, or "".
func (c *cache) load(name string) string {
	// On Windows a file that is mapped can be neither replaced nor deleted.
	if !c.home.Fleeting || runtime.GOOS == "windows" {
		file, _ := os.ReadFile(c.path(name))
		return body(name, file)
	}
	f, err := os.Open(c.path(name))
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	file, _ := mmap.Map(f, mmap.RDONLY, 0)
	return body(name, file)
}

// build saves what work gives, unless that is nil, and gives it back. It does no work that it could not save.
//
// The file is made before the work starts, and its folder is not made here. So a redaction, which deletes the folder,
// also reaches what a reader is still working out from the board as it was. A reader that starts the work only after
// that is known by redaction, the LastRedaction from before it opened the board.
func (c *cache) build(name, redaction string, work func() []byte) string {
	temporary := c.reserve()
	if temporary == "" {
		return ""
	}
	redactedSince := c.home.LastRedaction() != redaction
	made := work()
	if made == nil || redactedSince || c.fill(temporary, name, made) != nil {
		_ = os.Remove(temporary)
	}
	return asText(made)
}

// reserve makes an empty file, or gives "". It leaves that closed, since Windows deletes no file that is open.
func (c *cache) reserve() string {
	const abandonedAfter = time.Minute
	const unfinished = ".tmp"
	folder := c.home.cacheFolder(c.session)
	for _, old := range olderThan(abandonedAfter, folder) {
		if strings.HasSuffix(old, unfinished) {
			_ = os.Remove(old)
		}
	}
	f, err := os.CreateTemp(folder, "*"+unfinished)
	if err != nil {
		return ""
	}
	_ = f.Close()
	return f.Name()
}

// fill writes a reserved file, unless it has been deleted, and gives it its name.
func (c *cache) fill(temporary, name string, made []byte) error {
	f, err := os.OpenFile(temporary, os.O_WRONLY, privateFile)
	if err != nil {
		return err
	}
	err = content{header(name, made), made}.writeTo(f)
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, c.path(name))
}
