package match

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// flagKeys are the keys that stand for flags, so that one file is one video.
type flagKeys struct {
	Seed     label    `toml:"seed"`
	Story    string   `toml:"story"`
	Theme    string   `toml:"theme"`
	Portrait *bool    `toml:"portrait"`
	Smooth   *bool    `toml:"smooth"`
	ColdOpen *bool    `toml:"cold_open"`
	Replay   *bool    `toml:"replay"`
	Channel  string   `toml:"channel"`
	Sounds   string   `toml:"sounds"`
	Font     pathList `toml:"font"`
	Loudness label    `toml:"loudness"`
}

// pathList is whatever TOML holds there: one path, or a list of them.
type pathList any

// ChannelKeys are those of a channel file. A match file may have them too, for its own video.
type ChannelKeys struct {
	Logo        *string           `toml:"logo"`
	Handle      *string           `toml:"handle"`
	Hook        *string           `toml:"hook"`
	Outro       *string           `toml:"outro"`
	Music       *string           `toml:"music"`
	MusicStart  *float64          `toml:"music_start"`
	MusicVolume *float64          `toml:"music_volume"`
	Words       map[string]string `toml:"words"`
}

// ReadChannelKeys returns the channel's keys that a match file has.
func ReadChannelKeys(files fs.FS, path string) (ChannelKeys, asset.Lines, error) {
	var f file
	lines, err := asset.TOML(files, path, &f)
	return f.ChannelKeys, lines, err
}

// Settings returns the flags that a match file stands for, as they would be typed.
func Settings(files fs.FS, path string) (map[string]string, error) {
	var f file
	lines, err := asset.TOML(files, path, &f)
	if err != nil {
		return nil, err
	}
	r := &reader{source: &source{files: files, path: path, lines: lines}}
	set := map[string]string{}
	r.settings(set, f.flagKeys)
	old, err := readStudioLine(files, path)
	if f.Music != nil {
		delete(old, "music")
	}
	maps.Copy(old, set)
	return old, cmp.Or(r.err, err)
}

func (r *reader) settings(set map[string]string, k flagKeys) {
	if k.Seed.text != "" {
		seed, err := parseSeed(k.Seed.text)
		r.fail("seed", err)
		set["seed"] = seed
	}
	for _, choice := range []struct {
		key, given string
		known      []string
	}{{"story", k.Story, fight.StoryNames()}, {"theme", k.Theme, theme.Names()}} {
		if name := asset.Fold(choice.given); slices.Contains(choice.known, name) {
			set[choice.key] = name
		} else if name != "" {
			r.fail(choice.key, asset.Unknown(choice.key, choice.given, choice.known))
		}
	}
	for flag, on := range map[string]*bool{"portrait": k.Portrait, "smooth": k.Smooth, "cold-open": k.ColdOpen, "replay": k.Replay} {
		if on != nil {
			set[flag] = strconv.FormatBool(*on)
		}
	}
	if k.Loudness.text != "" {
		set["loudness"] = k.Loudness.text
	}
	addPath := func(key, name string) {
		if name = strings.TrimSpace(name); name != "" {
			set[key] = strings.TrimPrefix(set[key]+"\n"+asset.Resolve(r.path, name), "\n")
		}
	}
	addPath("channel", k.Channel)
	addPath("sounds", k.Sounds)
	fonts, isList := k.Font.([]any)
	if !isList && k.Font != nil {
		fonts = []any{k.Font}
	}
	for _, font := range fonts {
		name, ok := font.(string)
		if addPath("font", name); !ok {
			r.fail("font", errors.New(`write font as a path in quotes, or as a list of them`))
		}
	}
}

// parseSeed returns a seed's plain digits.
func parseSeed(text string) (string, error) {
	seed, err := strconv.ParseUint(strings.ReplaceAll(asset.Fold(text), "_", ""), 10, 64)
	if err != nil {
		return "", fmt.Errorf("the seed is %.40q; give a whole number from 0 to %d", text, uint64(math.MaxUint64))
	}
	return strconv.FormatUint(seed, 10), nil
}
