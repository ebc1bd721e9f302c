package store

import "bytes"

// DecodeTyped is the plain way to read a file, with which the quick ways must agree.
var DecodeTyped = decodeTyped

// ByLayout reads a file task by task, as a call does that finds its layout in the cache. It gives nil if it has none.
func ByLayout(data []byte) *Draft {
	s, err := snapshotOf(data, nil)
	if err != nil || s.layout == "" {
		return nil
	}
	return newSnapshot(s.source, *s.sum, s.layout.readHead(s.source, s.sum.size), s.layout, nil).view()
}

// Spliced gives the file that a write would make, and what its layout gives back.
func (d *Draft) Spliced() (file []byte, again *Draft) {
	var written bytes.Buffer
	e := d.plan()
	_ = e.writeTo(&written)
	file = written.Bytes()[:e.size]
	return file, newSnapshot(bytes.NewReader(file), checksumOf(file), e.head, e.layout, nil).view()
}
