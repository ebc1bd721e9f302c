package service

import (
	"cmp"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	unitName = "kanban.service"
	label    = "kanban.dashboard"
	// launchdExitTimeout is how long launchd may wait for a job to end, after bootout has returned.
	launchdExitTimeout = 20 * time.Second
)

// manager is what differs between one system's service manager and another's.
type manager struct {
	path     string                     // of the service's file
	describe func(argv []string) string // gives that file's text
	start    [][]string
	// lingers is how long after a stop the manager may still refuse a start.
	lingers time.Duration
	stop    []string
	status  []string
}

func systemd(home string) manager {
	config := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config"))
	return manager{
		path:     filepath.Join(config, "systemd", "user", unitName),
		describe: unit,
		start: [][]string{
			{"systemctl", "--user", "daemon-reload"},
			{"systemctl", "--user", "enable", "--now", unitName},
		},
		stop:   []string{"systemctl", "--user", "disable", "--now", unitName},
		status: []string{"systemctl", "--user", "is-active", unitName},
	}
}

func launchd(home string) manager {
	domain := "gui/" + strconv.Itoa(os.Getuid())
	path := filepath.Join(home, "Library", "LaunchAgents", label+".plist")
	return manager{
		path:     path,
		describe: plist,
		start: [][]string{
			{"launchctl", "enable", domain + "/" + label}, // A job that was once disabled cannot be loaded.
			{"launchctl", "bootstrap", domain, path},
		},
		lingers: launchdExitTimeout,
		stop:    []string{"launchctl", "bootout", domain, path},
		status:  []string{"launchctl", "print", domain + "/" + label},
	}
}

func unit(argv []string) string {
	var words []string
	for _, word := range argv {
		words = append(words, strings.ReplaceAll(strconv.Quote(word), "%", "%%"))
	}
	// The colon turns off the expansion of $NAME.
	return `[Unit]
Description=kanban dashboard

[Service]
ExecStart=:` + strings.Join(words, " ") + `
Restart=on-failure
RestartSec=10

[Install]
WantedBy=default.target
`
}

// plist passes on this shell's PATH, since launchd's own lacks Homebrew's git and the helpers with which git signs in.
// Without a ProcessType, launchd would throttle the dashboard.
func plist(argv []string) string {
	var words string
	for _, word := range argv {
		words += "    <string>" + html.EscapeString(word) + "</string>\n"
	}
	isRelative := func(dir string) bool { return !filepath.IsAbs(dir) }
	path := append(slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), isRelative), "/usr/bin", "/bin")
	return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>` + label + `</string>
  <key>ProgramArguments</key>
  <array>
` + words + `  </array>
  <key>EnvironmentVariables</key>
  <dict><key>PATH</key><string>` + html.EscapeString(strings.Join(path, ":")) + `</string></dict>
  <key>ProcessType</key><string>Interactive</string>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
</dict>
</plist>
`
}
