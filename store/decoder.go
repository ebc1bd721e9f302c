package store

import (
	"bytes"
	"hash/maphash"
)

// Decoder decodes one version of a board after another, as a merge must. Most of their tasks have the same bytes, so
// the boards share those tasks, which are decoded once. A nil Decoder remembers nothing.
type Decoder struct {
	seed maphash.Seed
	// known holds tasks by the hash of their bytes.
	known map[uint64]*Task
}

// Decode gives what the function Decode gives.
func (d *Decoder) Decode(data []byte) (*Board, error) {
	b, _, err := decodeCut(data, d)
	return b, err
}

func (d *Decoder) boardOf(c *cut) (*Board, error) {
	if d == nil {
		return c.decode()
	}
	if d.known == nil {
		d.seed = maphash.MakeSeed()
		d.known = make(map[uint64]*Task, len(c.pieces))
	}
	hashes := make([]uint64, len(c.pieces))
	c.known = make([]*Task, len(c.pieces))
	inParallel(len(c.pieces), func(i int) {
		hashes[i] = maphash.Bytes(d.seed, c.pieces[i])
		if t := d.known[hashes[i]]; t != nil && t.verbatim && bytes.Equal(t.raw, c.pieces[i]) {
			c.known[i] = t
		}
	})
	b, err := c.decode()
	if err != nil {
		return nil, err
	}
	for i, t := range b.Tasks {
		// What was mended may depend on the rest of its board.
		if c.known[i] == nil && t.verbatim && b.Version <= Version {
			d.known[hashes[i]] = t
		}
	}
	return b, nil
}

// Forget lets go of the tasks, and so of the files that they were read from.
func (d *Decoder) Forget() { d.known = nil }
