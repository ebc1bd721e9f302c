//go:build !linux

package store

import (
	"io"
	"os"
)

// eagerly does nothing here, since only Linux takes the hint to start on a file early.
func eagerly(f *os.File) io.Writer { return f }
