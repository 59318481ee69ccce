//go:build !release

package studio

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// flagValues has the value of each flag that is given, as it is typed in the folder. A switch is
// "true", and a flag that is repeated has a value on each line.
type flagValues map[string]string

var (
	switches = []string{"portrait", "smooth", "cold-open", "replay"}
	// engineFiles name files that the engine reads for itself, and not through the game.
	engineFiles = []string{"music", "sounds", "font"}
	// lookFlags suit any match, so a new one and a batch take them over from the one that is open.
	lookFlags = slices.Concat(switches, engineFiles, []string{"channel", "loudness"})
	// matchFlags are all that a match's line may have.
	matchFlags = slices.Concat(lookFlags, []string{"seed", "theme", "story"})
)

// A match file keeps its flags in a comment, so that one ordinary file has all of it.
const flagsLabel = "# Render with:"

var flagsLine = regexp.MustCompile(`(?im)^[\t\pZ]*#[\t\pZ]*render\pZwith:[\t\pZ]*([-–—].*)?$`)

func flagsOf(text string) (flagValues, error) {
	found := flagsLine.FindStringSubmatch(text)
	if found == nil {
		return flagValues{}, nil
	}
	f, err := parseFlags(found[1], matchFlags)
	if err == nil {
		_, err = f.seed()
	}
	if err != nil {
		return flagValues{}, fmt.Errorf("in the line %q, %w", flagsLabel, err)
	}
	return f, nil
}

// withFlags returns a match file with another line of flags.
func withFlags(text string, f flagValues) string {
	line := strings.Join(append([]string{flagsLabel}, f.words()...), " ")
	if at := flagsLine.FindStringIndex(text); at != nil {
		return text[:at[0]] + line + text[at[1]:]
	}
	return line + "\n\n" + text
}

func withoutFlags(text string) string {
	return strings.TrimLeft(flagsLine.ReplaceAllString(text, ""), "\n")
}

// shellPiece is a stretch of a word, in quotes or not.
const shellPiece = `'([^']*)'|"([^"]*)"|\\(')|([^\s\pZ'"])`

var (
	piecePattern = regexp.MustCompile(shellPiece)
	wordPattern  = regexp.MustCompile(`(?:` + shellPiece + `)+`)
	plainWord    = regexp.MustCompile(`^[\pL\pM\pN_./=-]+$`)
)

// parseFlags reads what words writes.
func parseFlags(line string, known []string) (flagValues, error) {
	if strings.TrimSpace(wordPattern.ReplaceAllString(line, "")) != "" {
		return nil, errors.New("a quote is not closed")
	}
	all := wordPattern.FindAllString(line, -1)
	for i, word := range all {
		all[i] = piecePattern.ReplaceAllString(word, "$1$2$3$4")
	}
	f := flagValues{}
	for i := 0; i < len(all); i++ {
		flag, value, hasValue := strings.Cut(all[i], "=")
		name, dashed := strings.CutPrefix(strings.ToLower(flag), "--")
		switch {
		case !dashed || !slices.Contains(known, name):
			return nil, fmt.Errorf("%.40q is none of --%s", flag, strings.Join(known, ", --"))
		case hasValue:
		case slices.Contains(switches, name):
			value = "true"
		case i+1 == len(all) || strings.HasPrefix(all[i+1], "--"):
			return nil, fmt.Errorf("%s needs a value", flag)
		default:
			i++
			value = all[i]
		}
		if slices.Contains(switches, name) && value != "true" && value != "false" {
			return nil, fmt.Errorf("%s takes no value", flag)
		}
		if name == "font" && f[name] != "" {
			value = f[name] + "\n" + value
		}
		f[name] = value
	}
	return f.only(known), nil
}

// only returns those of the flags that are named and given.
func (f flagValues) only(names []string) flagValues {
	kept := flagValues{}
	for _, name := range names {
		if value := f[name]; value != "" && value != "false" {
			kept[name] = value
		}
	}
	return kept
}

func (f flagValues) with(more flagValues) flagValues {
	all := flagValues{}
	maps.Copy(all, f)
	maps.Copy(all, more)
	return all
}

func (f flagValues) seed() (uint64, error) {
	seed, err := strconv.ParseUint(cmp.Or(f["seed"], "1"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the seed is %.40q; give a whole number from 0 up", f["seed"])
	}
	return seed, nil
}

// paths returns the files or folders that a flag names.
func (f flagValues) paths(name string) []string {
	if f[name] == "" || name == "music" && strings.EqualFold(f[name], "none") || !slices.Contains(engineFiles, name) && name != "match" && name != "channel" {
		return nil
	}
	return strings.Split(f[name], "\n")
}

// mapPaths returns the flags with each path changed.
func (f flagValues) mapPaths(change func(string) string) flagValues {
	changed := f.with(nil)
	for name := range f {
		paths := f.paths(name)
		for i := range paths {
			paths[i] = change(paths[i])
		}
		if paths != nil {
			changed[name] = strings.Join(paths, "\n")
		}
	}
	return changed
}

// words returns the flags as they are typed in a shell.
func (f flagValues) words() (all []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		for value := range strings.SplitSeq(f[name], "\n") {
			switch {
			case slices.Contains(switches, name):
				all = append(all, "--"+name)
			case strings.HasPrefix(value, "--"):
				all = append(all, quote("--"+name+"="+value))
			default:
				all = append(all, "--"+name, quote(value))
			}
		}
	}
	return all
}

func quote(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// commandLine returns a line to type in the folder.
func commandLine(verb string, f flagValues) string {
	return strings.Join(append([]string{"ebb", verb}, f.words()...), " ")
}
