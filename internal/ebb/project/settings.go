package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/weapons"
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
	Font     textList `toml:"font"`
	Loudness label    `toml:"loudness"`
}

// textList is whatever TOML holds there: one text, or a list of them.
type textList any

func (r *reader) list(key string, given textList) (texts []string) {
	items, isList := given.([]any)
	if !isList && given != nil {
		items = []any{given}
	}
	for _, item := range items {
		text, ok := item.(string)
		if text = strings.TrimSpace(text); !ok {
			r.Fail(key, fmt.Errorf("write %s as text in quotes, or as a list of such", key))
		} else if text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// paths is list, for paths that start at the file.
func (r *reader) paths(key string, given textList) []string {
	paths := r.list(key, given)
	for i := range paths {
		paths[i] = asset.Resolve(r.path, paths[i])
	}
	return paths
}

// ChannelKeys are those of a channel file. A match file may have them too, for its own video.
type ChannelKeys struct {
	Logo        *string           `toml:"logo"`
	Handle      *string           `toml:"handle"`
	Hook        *string           `toml:"hook"`
	Outro       *string           `toml:"outro"`
	Music       *string           `toml:"music"`
	MusicStart  *float64          `toml:"music_start"`
	MusicVolume *float64          `toml:"music_volume"`
	Language    *string           `toml:"language"`
	Words       map[string]string `toml:"words"`
}

// Settings returns the flags that a match file stands for, as they would be typed.
func Settings(files fs.FS, path string) (map[string]string, error) {
	var f file
	lines, err := asset.TOML(files, path, &f)
	if err != nil {
		return nil, err
	}
	r := &reader{source: &source{path: path}, Reader: &weapons.Reader{Lines: lines}}
	set := map[string]string{}
	r.settings(set, f.flagKeys)
	old, err := readStudioLine(files, path)
	if f.Music != nil {
		delete(old, "music")
	}
	maps.Copy(old, set)
	return old, cmp.Or(r.Err, err)
}

func (r *reader) settings(set map[string]string, k flagKeys) {
	if k.Seed.text != "" {
		seed, err := parseSeed(k.Seed.text)
		r.Fail("seed", err)
		set["seed"] = seed
	}
	for _, choice := range []struct {
		key, given string
		known      []string
	}{{"story", k.Story, contest.StoryNames()}, {"theme", k.Theme, theme.Names()}} {
		if name := asset.Fold(choice.given); slices.Contains(choice.known, name) {
			set[choice.key] = name
		} else if name != "" {
			r.Fail(choice.key, asset.Unknown(choice.key, choice.given, choice.known))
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
	for _, key := range []struct {
		name  string
		given textList
	}{{"channel", k.Channel}, {"sounds", k.Sounds}, {"font", k.Font}} {
		if paths := r.paths(key.name, key.given); paths != nil {
			set[key.name] = strings.Join(paths, "\n")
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
