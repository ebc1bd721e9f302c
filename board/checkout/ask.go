package checkout

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"kanban/store"
	"kanban/store/git"
)

// deadline bounds each question that is only asked to add to a reply, so that a huge repository stays quick.
const deadline = 2 * time.Second

// ask runs git under the deadline.
func (c *Checkout) ask(args ...string) (string, error) {
	if !c.HasGit {
		return "", errors.New("the folder has no git")
	}
	out, err := git.Command{Dir: c.Top, Args: args, Timeout: deadline}.Output()
	return string(out), err
}

// splitNames cuts what git printed with -z.
func splitNames(listed string) []string {
	return strings.FieldsFunc(listed, func(r rune) bool { return r == 0 })
}

// remembered asks git about commits, and keeps the answer in the cache until a branch moves.
// A question that failed, or took too long, has an empty answer for as long.
func (c *Checkout) remembered(args ...string) (string, error) {
	return c.rememberedAs(whole, (*git.Repo).RefPlaces, args...)
}

func whole(answer string) string { return answer }

// rememberedAs keeps only a digest of a long answer, for as long as some of git's files stay as they are.
func (c *Checkout) rememberedAs(digest func(answer string) string, places gitPlaces, args ...string) (string, error) {
	state, settled := c.stateOf(places)
	if c.Cache == "" || state == "" {
		fresh, err := c.ask(args...)
		return digest(fresh), err
	}
	file := filepath.Join(c.Cache, store.Sum([]byte(c.Top+"\x00"+strings.Join(args, "\x00"))))
	kept, _ := os.ReadFile(file)
	header, answer, _ := bytes.Cut(kept, []byte("\n"))
	if string(header) == cacheHeader(state, answer) {
		return string(answer), nil
	}
	fresh, err := c.ask(args...)
	fresh = digest(fresh)
	if settled && c.makeCache() {
		// It is only a cache: a write that is lost or torn fails the header's check.
		c.pruneCache()
		_ = os.WriteFile(file, []byte(cacheHeader(state, []byte(fresh))+"\n"+fresh), 0o600)
	}
	return fresh, err
}

// makeCache makes only the cache's own folders, since a read makes no home.
func (c *Checkout) makeCache() bool {
	_ = os.Mkdir(filepath.Dir(c.Cache), 0o700)
	err := os.Mkdir(c.Cache, 0o700)
	return err == nil || errors.Is(err, fs.ErrExist)
}

// pruneCache drops the answers that nobody has asked for afresh in a week.
func (c *Checkout) pruneCache() {
	const keptFor = 7 * 24 * time.Hour
	entries, _ := os.ReadDir(c.Cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(filepath.Join(c.Cache, entry.Name()))
		}
	}
}

func cacheHeader(state string, answer []byte) string {
	return fmt.Sprint(state, " ", crc32.ChecksumIEEE(answer))
}

// gitPlaces lists the files of a repository on which an answer rests.
type gitPlaces func(*git.Repo) []string

// stateOf changes whenever one of those files does, since git replaces it. It is not settled while
// the last change is so recent that the next could get the same time.
func (c *Checkout) stateOf(places gitPlaces) (state string, settled bool) {
	const tick = 25 * time.Millisecond
	repo := git.At(c.Top)
	if repo == nil {
		return "", false
	}
	var description []byte
	var newest time.Time
	for _, place := range places(repo) {
		_ = filepath.WalkDir(place, func(name string, entry fs.DirEntry, err error) error {
			// A folder's time covers the files in it, of which there may be thousands.
			if err != nil || name != place && !entry.IsDir() {
				return nil
			}
			if info, err := entry.Info(); err == nil {
				description = fmt.Append(description, name, info.ModTime().UnixNano(), info.Size())
				if info.ModTime().After(newest) {
					newest = info.ModTime()
				}
			}
			return nil
		})
	}
	coarse := newest.Nanosecond() == 0 // Some file systems count in seconds.
	since := time.Since(newest)
	return store.Sum(description), since > tick && (!coarse || since > 3*time.Second)
}
