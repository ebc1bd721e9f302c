//go:build !linux

package store

import (
	"io/fs"
	"time"
)

// changeTime is not known here, so every read compares bytes.
func changeTime(fs.FileInfo) time.Time { return time.Time{} }
