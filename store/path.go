package store

import (
	"net/url"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
)

// ExpandPath reads a path that came through a client's settings or messages, with no shell to expand it. It
// takes quotes, a tilde, a file: URL, and variables as shells and editors write them. called names the path in
// the error, which is given for anything that cannot be expanded. A relative path stays relative.
func ExpandPath(path, called string) (string, error) {
	if filepath.IsAbs(path) && exists(path) {
		return path, nil // A real folder may have any of those signs in its name.
	}
	path = unquoted(strings.TrimSpace(path))
	if strings.HasPrefix(strings.ToLower(path), "file:") {
		return pathOfURL(path, called)
	}
	if strings.Contains(path, "://") {
		return "", Errorf(Invalid, "%s is %.200s, which is not a folder on this machine.", called, path)
	}
	path, unknown := expandVariables(path)
	if unknown != "" {
		const message = "%s holds %.80s, which the client did not expand and which is not set."
		return "", Errorf(Invalid, message, called, unknown)
	}
	path, err := expandTilde(path)
	if err != nil {
		return "", Errorf(Invalid, "%s starts with ~, and that home folder cannot be found: %v.", called, err)
	}
	return filepath.FromSlash(withoutSlashBeforeDrive(path)), nil
}

// WithoutLinks resolves the folders of a path, as far as they exist. On macOS even /tmp and /var are links.
func WithoutLinks(path string) string {
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		resolved = WithoutLinks(dir)
	}
	return filepath.Join(resolved, filepath.Base(path))
}

func unquoted(path string) string {
	for _, quote := range []string{`"`, `'`} {
		if len(path) > 1 && strings.HasPrefix(path, quote) && strings.HasSuffix(path, quote) {
			return path[1 : len(path)-1]
		}
	}
	return path
}

// pathOfURL cuts by hand, since clients leave # and ? in a path unescaped.
func pathOfURL(address, called string) (string, error) {
	path := address[len("file:"):]
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		host, _, _ := strings.Cut(rest, "/")
		switch {
		case host == "" || strings.EqualFold(host, "localhost"):
			path = rest[len(host):]
		case filepath.VolumeName(host) != "":
			path = rest
		case filepath.VolumeName(path) == "":
			return "", Errorf(Invalid, "%s is %.200s, which is not a folder on this machine.", called, address)
		}
	}
	if decoded, err := url.PathUnescape(path); err == nil && (exists(decoded) || !exists(path)) {
		path = decoded
	}
	return filepath.FromSlash(withoutSlashBeforeDrive(path)), nil
}

func withoutSlashBeforeDrive(path string) string {
	const driveLength = len("C:")
	if rest := strings.TrimPrefix(path, "/"); len(filepath.VolumeName(rest)) == driveLength {
		return rest
	}
	return path
}

// expandVariables also gives the first variable that has no value.
func expandVariables(path string) (expanded, unknown string) {
	if !strings.ContainsAny(path, "$%{") {
		return path, ""
	}
	variable := regexp.MustCompile(
		`\$\{[^}]*\}?|\$\([^)]*\)|\{\{[^}]*\}\}|\{env:\w+\}|\$(env:)?[A-Za-z_]\w*|%[A-Za-z_]\w+%`,
	)
	expanded = variable.ReplaceAllStringFunc(path, func(written string) string {
		name := strings.TrimPrefix(strings.Trim(written, "${}%"), "env:")
		value := os.Getenv(name)
		if name == "userHome" {
			value, _ = os.UserHomeDir()
		}
		// A variable that a client passed on unexpanded holds its own name.
		if (value == "" || value == written) && unknown == "" {
			unknown = written
		}
		return value
	})
	return expanded, unknown
}

func expandTilde(path string) (string, error) {
	rest, ok := strings.CutPrefix(path, "~")
	if !ok {
		return path, nil
	}
	name, below, _ := strings.Cut(strings.ReplaceAll(rest, `\`, "/"), "/")
	if name == "" {
		home, err := os.UserHomeDir()
		return filepath.Join(home, below), err
	}
	account, err := user.Lookup(name)
	if err != nil {
		return "", err
	}
	return filepath.Join(account.HomeDir, below), nil
}
