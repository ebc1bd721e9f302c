package project

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// mark is a folder's inode and time of birth, which a move keeps and a copy does not. It is empty where the file
// system keeps no such time, since an inode alone is used again.
func mark(dir string) string {
	var info unix.Stat_t
	if unix.Stat(dir, &info) != nil || info.Btim.Sec <= 0 {
		return ""
	}
	return fmt.Sprintf("%d-%d.%d", info.Ino, info.Btim.Sec, info.Btim.Nsec)
}
