// Package service starts the dashboard at login, as a systemd user unit on
// Linux and a LaunchAgent on macOS.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	commandTimeout = 30 * time.Second
	notInstalled   = "Not installed. `kanban service install` starts the dashboard at login."
)

// Service is the login service on one machine.
type Service struct {
	DryRun bool
	// Say reports a step.
	Say func(text string)

	manager manager
}

// New describes the service for an operating system and a user's home folder.
func New(goos, home string) (*Service, error) {
	switch goos {
	case "linux":
		return &Service{manager: systemd(home)}, nil
	case "darwin":
		return &Service{manager: launchd(home)}, nil
	}
	const advice = "add `kanban --no-open` to the programs that start at login"
	return nil, fmt.Errorf("a login service needs systemd or macOS; on %s, %s", goos, advice)
}

// Install writes the service for a command line and starts it, in place of any earlier one.
func (s *Service) Install(argv []string) error {
	path := s.manager.path
	text := s.manager.describe(argv)
	if s.DryRun {
		s.say("Would write %s:\n\n%s", path, text)
		for _, command := range s.manager.start {
			s.say("Would run: %s", strings.Join(command, " "))
		}
		return nil
	}
	previous, readErr := os.ReadFile(path)
	existed := readErr == nil
	var patience time.Duration
	if existed {
		_, _ = run(s.manager.stop) // it may not be running
		patience = s.manager.lingers
	}
	if err := s.write([]byte(text)); err != nil {
		return err
	}
	err := s.startWithin(patience)
	switch {
	case err != nil && existed:
		err = errors.Join(err, s.write(previous))
		_ = s.start() // The earlier service goes on if it can.
		return err
	case err != nil:
		err = fmt.Errorf("%w; nothing was installed, so start `kanban --no-open` another way", err)
		return errors.Join(err, os.Remove(path))
	}
	s.say("Installed %s. The dashboard starts now and at every login; `kanban` opens it.", path)
	return nil
}

func (s *Service) write(text []byte) error {
	if err := os.MkdirAll(filepath.Dir(s.manager.path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(s.manager.path, text, 0o600)
}

// startWithin keeps trying to start the service for some time.
func (s *Service) startWithin(patience time.Duration) error {
	const pause = 250 * time.Millisecond
	deadline := time.Now().Add(patience)
	err := s.start()
	for err != nil && time.Now().Before(deadline) {
		time.Sleep(pause)
		err = s.start()
	}
	return err
}

func (s *Service) start() error {
	for _, command := range s.manager.start {
		if _, err := run(command); err != nil {
			return err
		}
	}
	return nil
}

// Uninstall stops the service and deletes its file.
func (s *Service) Uninstall() error {
	if !s.installed() {
		s.Say(notInstalled)
		return nil
	}
	if s.DryRun {
		s.say("Would run: %s\nWould delete %s", strings.Join(s.manager.stop, " "), s.manager.path)
		return nil
	}
	if _, err := run(s.manager.stop); err != nil && s.running() {
		return err
	}
	if err := os.Remove(s.manager.path); err != nil {
		return err
	}
	s.say("Stopped the service and deleted %s.", s.manager.path)
	return nil
}

// Status says whether the service is installed and running.
func (s *Service) Status() {
	switch {
	case !s.installed():
		s.Say(notInstalled)
	case s.running():
		s.say("Installed and running: %s", s.manager.path)
	default:
		const advice = "Run `kanban --no-open` to see why, then `kanban service install` again."
		s.say("Installed but not running: %s\n%s", s.manager.path, advice)
	}
}

func (s *Service) installed() bool {
	_, err := os.Stat(s.manager.path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *Service) running() bool {
	out, err := run(s.manager.status)
	if err != nil {
		return false
	}
	// launchctl also succeeds for a job that is loaded but has exited.
	return out == "active" || strings.Contains(out, "state = running")
}

func (s *Service) say(format string, args ...any) { s.Say(fmt.Sprintf(format, args...)) }

func run(argv []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	raw, err := exec.CommandContext(ctx, argv[0], argv[1:]...).CombinedOutput()
	out := strings.TrimSpace(string(raw))
	if err != nil {
		err = fmt.Errorf("`%s` failed: %s", strings.Join(argv, " "), cmp.Or(out, err.Error()))
	}
	return out, err
}
