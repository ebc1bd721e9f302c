//go:build !linux && !darwin

package store

import (
	"io/fs"
	"time"
)

// changeTime is not known here, so no file is ever settled, and every call reads it through.
func changeTime(fs.FileInfo) time.Time { return time.Time{} }

func inode(fs.FileInfo) uint64 { return 0 }

func fileClock() time.Time { return time.Now() }
