package gitsync

import (
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"

	"kanban/store"
)

// This file reads and stores the files of commits.

// read gives a file's bytes, or nil for no file.
func (r *repo) read(e entry) ([]byte, error) {
	if e.Size > store.MaxFile {
		return nil, fmt.Errorf("it is over the limit of %d MB", store.MaxFile>>20)
	}
	return r.readAnySize(e)
}

func (r *repo) readAnySize(e entry) ([]byte, error) {
	if data := r.blobs[e.ID]; data != nil || e.ID == "" {
		return data, nil
	}
	data, err := r.blob(e)
	if err != nil {
		return nil, err
	}
	r.blobs[e.ID] = data
	return data, nil
}

// blob reads a file without remembering it.
func (r *repo) blob(e entry) ([]byte, error) {
	const anyFile = "100"
	if !strings.HasPrefix(e.Mode, anyFile) {
		return nil, errors.New("it is a link")
	}
	command := r.command([]string{"cat-file", "blob", e.ID})
	command.Size = min(e.Size, store.MaxFile)
	return command.Output()
}

// readBoth reads two versions of a file side by side. A failure is left for whoever wants them.
func (r *repo) readBoth(a, b entry) {
	var other []byte
	var reading sync.WaitGroup
	if r.blobs[b.ID] == nil && b.Size <= store.MaxFile {
		reading.Go(func() {
			if data, err := r.blob(b); err == nil {
				other = data
			}
		})
	}
	_, _ = r.read(a)
	reading.Wait()
	if other != nil {
		r.blobs[b.ID] = other
	}
}

// makeRoom gives back the memory of all that has been read. Git needs several times a board's size to store or send it.
func (r *repo) makeRoom() {
	clear(r.blobs)
	r.decoder.Forget()
	debug.FreeOSMemory()
}

// holds spares a git process for each file that has not changed.
func (e entry) holds(data []byte) bool {
	hash := sha1.New()
	if len(e.ID) == 2*sha256.Size {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "blob %d\x00", len(data))
	_, _ = hash.Write(data)
	return e.ID == fmt.Sprintf("%x", hash.Sum(nil))
}

// put stores a file in a tree, where nil is no file.
func (r *repo) put(files tree, path string, data []byte) error {
	if data == nil {
		delete(files, path)
		return nil
	}
	if files[path].holds(data) {
		return nil
	}
	id, err := trimmed(r.run(data, nil, "hash-object", "-w", "--no-filters", "--stdin"))
	files[path] = entry{Mode: plainFile, ID: id, Size: len(data)}
	return err
}
