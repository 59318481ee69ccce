//go:build !release

package studio

import (
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// settings are the flags that go with a match file.
type settings struct {
	// Seed is sent as text, since JavaScript rounds large numbers.
	Seed uint64 `json:"seed,string"`
	// Flags has the value of each of pageFlags that is given. A switch is "true".
	Flags map[string]string `json:"flags"`
}

var (
	switches  = []string{"portrait", "smooth", "cold-open", "replay"}
	pageFlags = append([]string{"theme", "story", "channel"}, switches...)
)

func settingsName(match string) string { return ownFolder + "/matches/" + match + ".json" }

// only returns those of the flags that are named and given.
func only(flags map[string]string, names []string) map[string]string {
	kept := map[string]string{}
	for _, name := range names {
		if value := flags[name]; value != "" && value != "false" {
			kept[name] = value
		}
	}
	return kept
}

// options turns flags as they are typed in the folder into the game's options.
func (f folder) options(flags map[string]string) map[string]string {
	options := maps.Clone(flags)
	for _, name := range []string{"match", "channel"} {
		if options[name] != "" {
			options[name] = filepath.ToSlash(f.path(options[name]))
		}
	}
	return options
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./-]+$`)

// command returns a line to type in the folder.
func commandLine(verb string, flags map[string]string, more ...string) string {
	words := []string{"ebb", verb}
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		if words = append(words, "--"+name); !slices.Contains(switches, name) {
			words = append(words, flags[name])
		}
	}
	words = append(words, more...)
	for i, word := range words {
		switch {
		case plainWord.MatchString(word):
		case runtime.GOOS == "windows":
			words[i] = `"` + word + `"`
		default:
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
