//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// detach takes the terminal away, since ssh prompts on it directly, and ends git's children with it.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
