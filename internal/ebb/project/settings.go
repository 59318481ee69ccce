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
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/weapons"
)

// flagKeys are the keys that stand for flags, so that one file is one video.
type flagKeys struct {
	Seed     label  `toml:"seed"`
	Story    string `toml:"story"`
	Portrait *bool  `toml:"portrait"`
	Smooth   *bool  `toml:"smooth"`
	ColdOpen *bool  `toml:"cold_open"`
	Replay   *bool  `toml:"replay"`
	Channel  string `toml:"channel"`
	Sounds   string `toml:"sounds"`
	Loudness label  `toml:"loudness"`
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
	Captions    *bool             `toml:"captions"`
	Tune        *label            `toml:"tune"`
	Instrument  *string           `toml:"instrument"`
	Backdrop    *string           `toml:"backdrop"`
	Colors      map[string]string `toml:"colors"`
	lookKeys
}

// lookKeys are the keys of a channel that stand for flags.
type lookKeys struct {
	Theme       string   `toml:"theme"`
	Font        textList `toml:"font"`
	Melody      *string  `toml:"melody"`
	MelodyTrack *int     `toml:"melody_track"`
}

// ChannelSettings returns the flags that a channel file stands for.
func ChannelSettings(files fs.FS, path string) (map[string]string, error) {
	var keys ChannelKeys
	lines, err := asset.TOML(files, path, &keys)
	if err != nil {
		return nil, err
	}
	r, set := &reader{source: &source{path: path}, Reader: &weapons.Reader{Lines: lines}}, map[string]string{}
	r.look(set, keys.lookKeys)
	return set, r.Err
}

func (r *reader) look(set map[string]string, k lookKeys) {
	r.choice(set, "theme", k.Theme, theme.Names())
	if paths := r.paths("font", k.Font); paths != nil {
		set["font"] = strings.Join(paths, "\n")
	}
	if k.Melody != nil {
		set["melody"], set["melody-track"] = cmp.Or(asset.Fold(*k.Melody), NoMelody), "0"
		if !slices.Contains(MelodyChoices(), set["melody"]) {
			set["melody"] = asset.Resolve(r.path, strings.TrimSpace(*k.Melody))
		}
	}
	if k.MelodyTrack != nil {
		set["melody-track"] = strconv.Itoa(*k.MelodyTrack)
	}
}

// NoMelody turns off one that a file asks for.
const NoMelody = "none"

// MelodyChoices returns what a melody may be, besides a file.
func MelodyChoices() []string { return append(sound.MelodyNames(), NoMelody) }

func (r *reader) choice(set map[string]string, key, given string, known []string) {
	if name := asset.Fold(given); slices.Contains(known, name) {
		set[key] = name
	} else if name != "" {
		r.Fail(key, asset.Unknown(key, given, known))
	}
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
	r.look(set, f.lookKeys)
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
	r.choice(set, "story", k.Story, contest.StoryNames())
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
	}{{"channel", k.Channel}, {"sounds", k.Sounds}} {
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
