//go:build !release

package studio

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// shell is a kind of terminal.
type shell struct {
	name  string
	quote func(word string) string
	// line has places for the folder, and then for the program with its arguments.
	line string
}

var (
	// PowerShell parts a word that starts with a dash at a dot or a colon.
	plainWord = regexp.MustCompile(`^(--[a-z-]+|[\pL\pN_./][\pL\pM\pN_./-]*)$`)

	posix      = shell{"sh", func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }, "cd %s && %s"}
	powerShell = shell{"PowerShell", func(word string) string { return "'" + singleQuote.ReplaceAllString(word, "$0$0") + "'" }, "Set-Location -LiteralPath %s; & %s"}
	// Quotes do not stop cmd from reading %NAME%, and a name on Windows has none of its own.
	cmdShell = shell{"cmd", func(word string) string { return `"` + strings.ReplaceAll(word, "%", `"^%"`) + `"` }, "pushd %s && %s"}

	singleQuote = regexp.MustCompile("['‘’‚‛]")
)

func (s shell) join(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = s.quote(word)
		}
	}
	return strings.Join(quoted, " ")
}

// pastable is a command that works wherever it is pasted.
type pastable struct {
	Shell string `json:"shell"`
	Line  string `json:"line"`
}

func (s shell) command(dir, program string, words ...string) pastable {
	return pastable{s.name, fmt.Sprintf(s.line, s.join(dir), s.join(append([]string{program}, words...)...))}
}

// commands returns one of ebb's, to be run in the folder, for each of the system's shells.
func (f folder) commands(words ...string) []pastable {
	if runtime.GOOS == "windows" {
		return []pastable{powerShell.command(f.dir, program(), words...), cmdShell.command(f.dir, program(), words...)}
	}
	return []pastable{posix.command(f.dir, program(), words...)}
}

// program is this one's path, unless its name alone leads to it. One from an archive is not on the PATH.
var program = sync.OnceValue(func() string {
	const name = "ebb"
	self, err := os.Executable()
	if err != nil {
		return name
	}
	found, _ := exec.LookPath(name) // then there is nothing to compare
	ours, _ := os.Stat(self)
	if theirs, err := os.Stat(found); err == nil && filepath.IsAbs(found) && os.SameFile(ours, theirs) {
		return name
	}
	return self
})
