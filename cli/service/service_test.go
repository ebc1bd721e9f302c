package service

import (
	"encoding/xml"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// fakeManager stands in for systemctl and launchctl, keeping its state in a file. As launchd does, it refuses
// to load a job that is still ending.
const fakeManager = `#!/bin/sh
case "$*" in
*broken*) echo "Failed to connect to bus" >&2; exit 1 ;;
*" enable --now"*) echo on >"$HOME/state" ;;
*" disable --now"*) echo off >"$HOME/state" ;;
bootout*) echo ending >"$HOME/state" ;;
bootstrap*)
	state=off
	[ -f "$HOME/state" ] && read -r state <"$HOME/state"
	if [ "$state" = ending ]; then
		echo off >"$HOME/state"
		echo "Bootstrap failed: 5: Input/output error" >&2
		exit 5
	fi
	echo on >"$HOME/state" ;;
*is-active* | print*)
	read -r state <"$HOME/state"
	[ "$state" = on ] || exit 3
	if [ "$1" = print ]; then echo "state = running"; else echo active; fi ;;
esac
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func scratch(t *testing.T, goos string) (*Service, *strings.Builder) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in service managers are shell scripts")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	must(t, os.WriteFile(home+"/systemctl", []byte(fakeManager), 0o700))
	must(t, os.WriteFile(home+"/launchctl", []byte(fakeManager), 0o700))
	s, err := New(goos, home)
	must(t, err)
	out := &strings.Builder{}
	s.Say = func(text string) { out.WriteString(text) }
	return s, out
}

func TestInstallAndUninstall(t *testing.T) {
	for _, goos := range []string{"linux", "darwin"} {
		s, out := scratch(t, goos)
		status := func(want string) {
			t.Helper()
			out.Reset()
			s.Status()
			if !strings.HasPrefix(out.String(), want) {
				t.Errorf("%s: got %q, want %q", goos, out, want)
			}
		}
		s.DryRun = true
		must(t, s.Install([]string{"/bin/kanban"}))
		status("Not installed")
		s.DryRun = false
		must(t, s.Install([]string{"/bin/kanban"}))
		status("Installed and running")
		_, err := run(s.manager.stop)
		must(t, err)
		status("Installed but not running")
		must(t, s.Install([]string{"/bin/kanban"}))
		status("Installed and running")
		must(t, s.Uninstall())
		status("Not installed")
		if s.running() {
			t.Errorf("%s: still running", goos)
		}
	}
}

func TestFailedInstallLeavesNoFile(t *testing.T) {
	s, _ := scratch(t, "linux")
	s.manager.start[0] = append(s.manager.start[0], "broken")
	err := s.Install([]string{"/bin/kanban"})
	if err == nil || !strings.Contains(err.Error(), "connect to bus") || s.installed() {
		t.Errorf("got %v", err)
	}
}

func TestArgumentsStayText(t *testing.T) {
	argv := []string{"/my apps/kanban", "--home", "/100% \"$x\" <&>\\\n"}
	want := `ExecStart=:"/my apps/kanban" "--home" "/100%% \"$x\" <&>\\\n"` + "\n"
	if !strings.Contains(unit(argv), want) {
		t.Errorf("got %s, want %s", unit(argv), want)
	}
	var agent struct {
		Argv []string `xml:"dict>array>string"`
	}
	must(t, xml.Unmarshal([]byte(plist(argv)), &agent))
	if !slices.Equal(agent.Argv, argv) {
		t.Errorf("got %q", agent.Argv)
	}
}

func TestLaunchdGetsTheShellsPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its PATH has another form")
	}
	t.Setenv("PATH", "/opt/a&b/bin:.:")
	var agent struct {
		Path string `xml:"dict>dict>string"`
	}
	must(t, xml.Unmarshal([]byte(plist(nil)), &agent))
	if agent.Path != "/opt/a&b/bin:/usr/bin:/bin" {
		t.Errorf("got %q", agent.Path)
	}
}

func TestOtherSystemsAreToldWhatToDo(t *testing.T) {
	if _, err := New("windows", ""); err == nil || !strings.Contains(err.Error(), "kanban --no-open") {
		t.Errorf("got %v", err)
	}
}
