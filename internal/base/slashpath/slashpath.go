// Package slashpath is package path for the names of files on disk: on Windows it keeps
// the two slashes that start a network share. It imports only the standard library.
package slashpath

import (
	"path"
	"runtime"
	"strings"
)

const hasShares = runtime.GOOS == "windows"

// Clean is path.Clean.
func Clean(name string) string { return clean(name, hasShares) }

// Join is path.Join.
func Join(dir, name string) string { return join(dir, name, hasShares) }

func join(dir, name string, shares bool) string {
	if dir == "" {
		return clean(name, shares)
	}
	return clean(strings.TrimSuffix(dir, "/")+"/"+name, shares)
}

func clean(name string, shares bool) string {
	if shares && len(name) > 2 && name[:2] == "//" && name[2] != '/' {
		host, rest, _ := strings.Cut(name[2:], "/")
		return "//" + host + path.Clean("/"+rest)
	}
	return path.Clean(name)
}
