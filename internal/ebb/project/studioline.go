package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
)

// StudioLine finds the comment in which the first studio stored a match's flags, before there were keys for them.
var StudioLine = regexp.MustCompile(`(?im)^[\t\pZ]*#[\t\pZ]*render\pZwith:[\t\pZ]*([-–—].*)?$`)

var (
	// Switches are the flags with no value that a match file has keys for.
	Switches = []string{"portrait", "smooth", "cold-open", "replay"}
	// PathFlags are those that name files.
	PathFlags   = []string{"music", "sounds", "font", "channel"}
	studioFlags = slices.Concat(Switches, PathFlags, []string{"loudness", "seed", "theme", "story"})
)

// shellPiece is a stretch of a word, in quotes or not.
const shellPiece = `'([^']*)'|"([^"]*)"|\\(')|([^\s\pZ'"])`

var (
	piecePattern = regexp.MustCompile(shellPiece)
	wordPattern  = regexp.MustCompile(`(?:` + shellPiece + `)+`)
)

// StudioFlags returns the flags in a text's StudioLine. A switch is "true", and each font has a line.
// Their paths start at the studio's folder.
func StudioFlags(text string) (map[string]string, error) {
	flags, found := map[string]string{}, StudioLine.FindStringSubmatch(text)
	if found == nil {
		return flags, nil
	}
	flags, err := ParseFlags(found[1])
	if err == nil && flags["seed"] != "" {
		flags["seed"], err = parseSeed(flags["seed"])
	}
	if err != nil {
		return map[string]string{}, fmt.Errorf(`in the line "# Render with:", %w`, err)
	}
	return flags, nil
}

// ParseFlags reads flags as the studio stores them: those of a StudioLine, and any more that take a value.
func ParseFlags(line string, more ...string) (map[string]string, error) {
	flags := map[string]string{}
	return flags, parseFlags(flags, line, slices.Concat(studioFlags, more))
}

func parseFlags(into map[string]string, line string, known []string) error {
	if strings.TrimSpace(wordPattern.ReplaceAllString(line, "")) != "" {
		return errors.New("a quote is not closed")
	}
	all := wordPattern.FindAllString(line, -1)
	for i, word := range all {
		all[i] = piecePattern.ReplaceAllString(word, "$1$2$3$4")
	}
	for i := 0; i < len(all); i++ {
		flag, value, hasValue := strings.Cut(all[i], "=")
		name, dashed := strings.CutPrefix(strings.ToLower(flag), "--")
		switch {
		case !dashed || !slices.Contains(known, name):
			return fmt.Errorf("%.40q is none of --%s", flag, strings.Join(known, ", --"))
		case hasValue:
		case slices.Contains(Switches, name):
			value = "true"
		case i+1 == len(all) || strings.HasPrefix(all[i+1], "--"):
			return fmt.Errorf("%s needs a value", flag)
		default:
			i++
			value = all[i]
		}
		if slices.Contains(Switches, name) && value != "true" && value != "false" {
			return fmt.Errorf("%s takes no value", flag)
		}
		if name == "font" && into[name] != "" {
			value = into[name] + "\n" + value
		}
		if into[name] = value; value == "" || value == "false" {
			delete(into, name)
		}
	}
	return nil
}

// readStudioLine is StudioFlags for a file, with paths that lead to their files.
func readStudioLine(files fs.FS, name string) (map[string]string, error) {
	text, _ := asset.Text(files, name) // it has been read as TOML
	flags, err := StudioFlags(text)
	if err != nil {
		return flags, fmt.Errorf("%s: %w", name, err)
	}
	for _, flag := range PathFlags {
		if flags[flag] == "" || flag == "music" && strings.EqualFold(flags[flag], "none") {
			continue
		}
		paths := strings.Split(flags[flag], "\n")
		for i := range paths {
			paths[i] = inStudio(files, name, paths[i])
		}
		flags[flag] = strings.Join(paths, "\n")
	}
	return flags, nil
}

// inStudio finds a path that starts at the studio's folder, which is the match's or one a little above it.
func inStudio(files fs.FS, match, name string) string {
	const deepest = 4
	for up := 0; up <= deepest && !path.IsAbs(name); up++ {
		found := asset.Resolve(match, strings.Repeat("../", up)+name)
		if _, err := fs.Stat(files, found); err == nil {
			return found
		}
	}
	return asset.Resolve(match, name)
}

// studioRules returns the rules by which the first studio played a file that names none: 1 if those could hold it, and else 2.
func studioRules(f *file, fitsRules1 func() bool) int {
	if f.Arena == "" && fitsRules1() {
		return 1
	}
	return 2
}
