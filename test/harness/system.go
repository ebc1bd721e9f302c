package harness

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Rewrite is the least that replaces a file durably: write, fsync, rename, and fsync the folder.
func Rewrite(path string, data []byte) error {
	f, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Memory gives a running process's VmRSS (now) or VmHWM (at its peak) in MB. It needs Linux.
func Memory(pid int, field string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, found := strings.Cut(string(status), field+":")
	if !found {
		return 0, errors.Join(fmt.Errorf("process %d reports no %s", pid, field), err)
	}
	kB, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	return kB / 1024, err
}
