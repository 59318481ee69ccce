//go:build !release

package studio

import (
	"maps"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/project"
)

// options has the value of each flag, as it is typed in the folder. A switch is "true", and a flag that is repeated has a value on each line.
type options map[string]string

// paths returns the files or folders that a flag names.
func (o options) paths(flag string) []string {
	if o[flag] == "" || flag == "music" && strings.EqualFold(o[flag], "none") || flag == "melody" && slices.Contains(project.MelodyChoices(), asset.Fold(o[flag])) ||
		!slices.Contains([]string{"match", "weapons", "melody", "backdrop"}, flag) && !slices.Contains(project.PathFlags, flag) {
		return nil
	}
	return strings.Split(o[flag], "\n")
}

// mapPaths returns the options with each path changed.
func (o options) mapPaths(change func(string) string) options {
	changed := maps.Clone(o)
	for flag := range o {
		paths := o.paths(flag)
		for i := range paths {
			paths[i] = change(paths[i])
		}
		if paths != nil {
			changed[flag] = strings.Join(paths, "\n")
		}
	}
	return changed
}

// words returns those of a command.
func (o options) words(verb string) []string {
	words := []string{verb}
	for _, flag := range slices.Sorted(maps.Keys(o)) {
		for value := range strings.SplitSeq(o[flag], "\n") {
			switch {
			case value == "" || value == "false":
			case slices.Contains(project.Switches, flag):
				words = append(words, "--"+flag)
			case strings.HasPrefix(value, "--"):
				words = append(words, "--"+flag+"="+value)
			default:
				words = append(words, "--"+flag, value)
			}
		}
	}
	return words
}
