// Package git runs the user's own git program, and asks it which repository a checkout is of.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const defaultTimeout = 10 * time.Second

// Command is one run of git.
type Command struct {
	Dir     string
	Args    []string
	Stdin   []byte
	Env     []string      // added to the environment
	Timeout time.Duration // 10 s if zero
	// Silence, if set, is how long git may go without writing to stderr.
	Silence time.Duration
	// Size is that of the output, if it is known. A large one is then not copied as it grows.
	Size int
}

// ErrSilent is the failure of a git that said nothing for its Command's Silence.
var ErrSilent = errors.New("there was no answer")

// Run runs git in a folder and gives its output without the last line break.
func Run(dir string, args ...string) (string, error) {
	out, err := Command{Dir: dir, Args: args}.Output()
	return strings.TrimSuffix(string(out), "\n"), err
}

// Output runs git under a deadline, away from our stdin, from prompts, and from the repository of a git
// hook that started us. A failure carries what git said.
func (c Command) Output() ([]byte, error) {
	timeout := cmp.Or(c.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	stderr := &watchedOutput{silence: cmp.Or(c.Silence, 2*timeout)}
	stderr.alarm = time.AfterFunc(stderr.silence, cancel)
	defer stderr.alarm.Stop()
	cmd := exec.CommandContext(ctx, "git", c.Args...)
	cmd.Dir = c.Dir
	cmd.Stdin = bytes.NewReader(c.Stdin)
	cmd.Stderr = stderr
	cmd.WaitDelay = time.Second
	cmd.Env = append(environment(), c.Env...)
	detach(cmd)
	stdout := bytes.NewBuffer(make([]byte, 0, c.Size+bytes.MinRead))
	cmd.Stdout = stdout
	err := cmd.Run()
	out := stdout.Bytes()
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, fmt.Errorf("%w for %v", ErrSilent, c.Silence)
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("git did not finish within %v", timeout)
	}
	if errors.As(err, new(*exec.ExitError)) {
		return out, fmt.Errorf("git: %s (%w)", bytes.TrimSpace(stderr.text), err)
	}
	return out, err
}

// watchedOutput puts off an alarm with every write.
type watchedOutput struct {
	text    []byte
	alarm   *time.Timer
	silence time.Duration
}

// Write keeps the end of a long output, where the cause of a failure is.
func (w *watchedOutput) Write(more []byte) (int, error) {
	const kept = 64 << 10
	w.alarm.Reset(w.silence)
	w.text = append(w.text, more...)
	w.text = w.text[max(0, len(w.text)-kept):]
	return len(more), nil
}

func environment() []string {
	ofAnotherRepository := []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
		"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_CONFIG",
	}
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(ofAnotherRepository, name)
	})
	noPrompts := []string{"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"}
	return slices.Concat(inherited, noPrompts, []string{"GIT_OPTIONAL_LOCKS=0", "LC_ALL=C"})
}
