package session

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/mix"
)

// Prefix starts the second name of each built-in option, flag and verb. It is
// the only name of one whose plain name the game has taken for itself.
const Prefix = "retake-"

// Paths is the kind of a built-in option that may be repeated. Its value has a path on each line.
const Paths retake.OptionKind = -1

// BuiltInOptions returns the options that every game has, under their plain names.
func BuiltInOptions(spec retake.Spec) []retake.Option {
	loudness, rules := "", "play by version `N` of the game's rules"
	if spec.Loudness != 0 {
		loudness = strconv.FormatFloat(spec.Loudness, 'f', -1, 64)
	}
	if spec.Rules > 1 {
		rules += fmt.Sprintf(", from 1 to %d", spec.Rules)
	}
	smooth := "draw at the output's own size, with smooth edges"
	if spec.Smooth {
		smooth += " (the default; --smooth=false enlarges the game's pixels)"
	}
	return []retake.Option{
		{Name: "music", Kind: retake.Path, Choices: []string{"none"}, Cosmetic: true,
			Help: "an MP3, M4A, WAV, FLAC or Ogg `FILE` to play as the music, or none"},
		{Name: "sounds", Kind: retake.Path, Cosmetic: true,
			Help: "a `FOLDER` of sound files that replace the cues they are named after"},
		{Name: "font", Kind: Paths, Cosmetic: true,
			Help: "a TTF or OTF `FILE` to try before the built-in fonts; may be repeated"},
		{Name: "loudness", Default: loudness, Cosmetic: true,
			Help: "the loudness of rendered sound in `LUFS`, or off"},
		{Name: "smooth", Kind: retake.Switch, Cosmetic: true, Help: smooth},
		{Name: "rules", Help: rules},
	}
}

// OptionKey returns the name that a built-in option has in one game's options and takes.
func OptionKey(spec retake.Spec, builtIn string) string {
	if findOption(spec.Options, builtIn) >= 0 {
		return Prefix + builtIn
	}
	return builtIn
}

// Options returns a game's options, followed by those that every game has.
func Options(spec retake.Spec) []retake.Option {
	all := slices.Clip(spec.Options)
	for _, o := range BuiltInOptions(spec) {
		o.Name = OptionKey(spec, o.Name)
		all = append(all, o)
	}
	return all
}

// Chosen lists the options that are not at their defaults, and any take, each as "NAME VALUE".
func (s *Session) Chosen() (chosen []string) {
	for _, o := range Options(s.blank) {
		if value := s.options[o.Name]; value != "" && value != o.Default {
			chosen = append(chosen, o.Name+" "+value)
		}
	}
	if s.config.Take != "" {
		chosen = append(chosen, "take "+s.config.Take)
	}
	return chosen
}

// findOption returns the index of the option with a name, in any letter case, or -1.
func findOption(options []retake.Option, name string) int {
	return slices.IndexFunc(options, func(o retake.Option) bool { return strings.EqualFold(o.Name, name) })
}

// lookUp is findOption for a name that someone wrote, which may have a prefix that it does not need.
func lookUp(options []retake.Option, name string) int {
	if i := findOption(options, name); i >= 0 {
		return i
	}
	return findOption(options, strings.TrimPrefix(strings.ToLower(name), Prefix))
}

func isPath(o retake.Option, value string) bool {
	return (o.Kind == retake.Path || o.Kind == retake.Document || o.Kind == Paths) && value != "" && !slices.Contains(o.Choices, value)
}

// pathsIn returns the paths in an option's value, if it has any.
func pathsIn(o retake.Option, value string) []string {
	switch {
	case !isPath(o, value):
		return nil
	case o.Kind == Paths:
		return strings.FieldsFunc(value, func(r rune) bool { return r == '\n' })
	}
	return []string{value}
}

// MapPaths returns an option's value with each path in it changed.
func MapPaths(o retake.Option, value string, change func(path string) string) string {
	if !isPath(o, value) {
		return value
	}
	paths := pathsIn(o, value)
	for i := range paths {
		paths[i] = change(paths[i])
	}
	return strings.Join(paths, "\n")
}

// standardize checks the values against the options and puts each in its standard
// form. Paths are resolved against the file from, and prefix starts a name in an error.
func standardize(options []retake.Option, values map[string]string, from, prefix string) (map[string]string, error) {
	standard := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i := lookUp(options, name)
		if i < 0 {
			names := make([]string, len(options))
			for i, o := range options {
				names[i] = o.Name
			}
			return nil, asset.Unknown("option", name, names)
		}
		value, err := standardValue(options[i], values[name], from)
		if err != nil {
			return nil, fmt.Errorf("%s%s: %w", prefix, name, err)
		}
		standard[options[i].Name] = value
	}
	for _, o := range options {
		if standard[o.Name] != "" && standard[o.Excludes] != "" {
			return nil, fmt.Errorf("%s%s and %s%s cannot both be given", prefix, o.Name, prefix, o.Excludes)
		}
	}
	return standard, nil
}

func standardValue(o retake.Option, value, from string) (string, error) {
	word := asset.Fold(value)
	for _, choice := range o.Choices {
		if strings.EqualFold(choice, strings.TrimSpace(value)) {
			return choice, nil
		}
	}
	if i := slices.IndexFunc(o.Choices, func(choice string) bool { return asset.Fold(choice) == word }); i >= 0 {
		return o.Choices[i], nil
	}
	switch {
	case isPath(o, value):
		return MapPaths(o, value, func(path string) string { return asset.Resolve(from, path) }), nil
	case o.Kind == retake.Switch && slices.Contains([]string{"true", "on", "yes", "1"}, word):
		return "true", nil
	case o.Kind == retake.Switch && slices.Contains([]string{"false", "off", "no", "0"}, word):
		return "false", nil
	case o.Kind == retake.Switch:
		return "", fmt.Errorf("%q is neither true nor false", value)
	case o.Kind == retake.Text && len(o.Choices) > 0:
		return "", asset.Unknown(o.Name, value, o.Choices)
	}
	return value, nil
}

// override lays given over stored, and returns the names of the options that thereby change.
func override(options []retake.Option, stored, given map[string]string) (changed []string) {
	for _, o := range options {
		value, ok := given[o.Name]
		if !ok {
			continue
		}
		old, had := stored[o.Name]
		if !had {
			old = o.Default
		}
		// A document is read afresh, so it may differ under the same name.
		if value != old || o.Kind == retake.Document {
			changed = append(changed, o.Name)
		}
		stored[o.Name] = value
		for _, other := range options {
			if other.Name == o.Excludes || other.Excludes == o.Name {
				delete(stored, other.Name)
			}
		}
	}
	return changed
}

func parseLoudness(text string) (float64, error) {
	word := strings.TrimSpace(strings.TrimSuffix(strings.ToLower(text), "lufs"))
	if word == "" || word == "off" {
		return 0, nil
	}
	lufs, err := strconv.ParseFloat(word, 64)
	if err != nil || !(lufs >= mix.MinLoudness && lufs <= mix.MaxLoudness) {
		return 0, fmt.Errorf("--loudness: %q is neither off nor a number of LUFS from %d to %d", text, mix.MinLoudness, mix.MaxLoudness)
	}
	return lufs, nil
}
