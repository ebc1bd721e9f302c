package store

import (
	"io/fs"
	"syscall"
	"time"
)

// changeTime is when a file last changed in any way. Unlike its modification time, no program can set it back.
func changeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}

func inode(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

// fileClock is the earliest time that a file would get if it changed now. APFS counts nanoseconds, but does not
// promise how often its clock ticks.
func fileClock() time.Time {
	const margin = 25 * time.Millisecond
	return time.Now().Add(-margin)
}
