package git

import (
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Address reduces a remote's URL to what every way of reaching that repository shares: host/path, without
// scheme, credentials or port. One on this machine is an absolute path, where dir is what it is relative to.
func Address(remote, dir string) string {
	scheme, rest, isURL := strings.Cut(remote, "://")
	if isURL && scheme == "file" {
		return localAddress(unescaped(strings.TrimPrefix(rest, "localhost")), dir)
	}
	if isURL {
		host, path, _ := strings.Cut(withoutPassword(rest), "/")
		path, _, _ = strings.Cut(path, "?")
		return Canonical(hostname(host) + "/" + unescaped(path))
	}
	// The form of scp has a colon before any slash, and outside the brackets of an IPv6 address.
	parts := regexp.MustCompile(`^((?:[^/:\[]|\[[^\]]*\])+):(.*)$`).FindStringSubmatch(remote)
	if parts == nil || filepath.IsAbs(remote) {
		return localAddress(remote, dir)
	}
	return Canonical(hostname(parts[1]) + "/" + unescaped(parts[2]))
}

// port gives the scheme and port of a remote's URL, such as ssh:2222, or "" if it has the scheme's usual one.
func port(remote string) string {
	scheme, rest, _ := strings.Cut(remote, "://")
	authority, _, _ := strings.Cut(withoutPassword(rest), "/")
	address := url.URL{Host: authority[strings.LastIndex(authority, "@")+1:]}
	named := strings.ToLower(scheme) + ":" + address.Port()
	if address.Port() == "" || slices.Contains([]string{"ssh:22", "https:443", "http:80", "git:9418"}, named) {
		return ""
	}
	return named
}

func unescaped(path string) string {
	if plain, err := url.PathUnescape(path); err == nil {
		return plain
	}
	return path
}

// withoutPassword drops credentials whose password holds a slash, which would otherwise pass for a path.
func withoutPassword(rest string) string {
	return regexp.MustCompile(`^[^/@:\[]+:\d*[^/@\d][^@]*@`).ReplaceAllString(rest, "")
}

func hostname(authority string) string {
	address := url.URL{Host: authority[strings.LastIndex(authority, "@")+1:]}
	return address.Hostname()
}

// localAddress is the same for a checkout, its .git, and a bare repository with or without its ending.
func localAddress(path, dir string) string {
	path = resolve(dir, fromHome(path))
	return strings.TrimSuffix(strings.TrimSuffix(path, ".git"), string(filepath.Separator))
}

// Canonical gives one spelling to the host/path of a repository that its host offers under several.
func Canonical(address string) string {
	parts := strings.FieldsFunc(strings.ToLower(address), func(r rune) bool { return r == '/' })
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	host, path := strings.TrimSuffix(parts[0], "."), parts[1:]
	path[len(path)-1] = strings.TrimSuffix(path[len(path)-1], ".git")
	switch host {
	case "ssh.github.com", "www.github.com", "altssh.gitlab.com", "www.gitlab.com", "altssh.bitbucket.org":
		_, host, _ = strings.Cut(host, ".")
	case "ssh.dev.azure.com", "vs-ssh.visualstudio.com":
		host, path = azure, path[1:] // It starts with v3.
	}
	if organisation, ok := strings.CutSuffix(host, ".visualstudio.com"); ok {
		host, path = azure, append([]string{organisation}, path...)
	}
	if host == azure {
		path = azurePath(path)
	}
	return host + "/" + strings.Join(path, "/")
}

const azure = "dev.azure.com"

// azurePath gives organisation, project and repository. An address may leave out a project that is called as its
// repository is.
func azurePath(path []string) []string {
	path = slices.DeleteFunc(path, func(part string) bool {
		return part == "_git" || part == "_ssh" || part == "defaultcollection"
	})
	if len(path) == 2 {
		return append(path, path[1])
	}
	return path
}
