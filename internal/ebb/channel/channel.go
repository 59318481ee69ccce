// Package channel is what all of one channel's videos share: its logo, handle, lines, song and language.
//
// It imports only the engine's public packages, match and stage.
package channel

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// Channel is a channel file, once it is read. The zero Channel adds nothing to a video.
type Channel struct {
	Logo picture.Picture
	// Hook is shown for the first seconds, and Outro once the video has ended.
	Handle, Hook, Outro string
	// Music is the path of its song, or empty.
	Music string
	Song  stage.Song
	Words words.Words
}

type file struct {
	Logo        string            `toml:"logo"`
	Handle      string            `toml:"handle"`
	Hook        string            `toml:"hook"`
	Outro       string            `toml:"outro"`
	Music       string            `toml:"music"`
	MusicStart  *float64          `toml:"music_start"`
	MusicVolume *float64          `toml:"music_volume"`
	Words       map[string]string `toml:"words"`
}

// Read loads a channel file.
func Read(files fs.FS, path string, font *gfx.Font) (*Channel, error) {
	var f file
	lines, err := asset.TOML(files, path, &f)
	if err != nil {
		return nil, err
	}
	fail := func(key string, cause error) {
		if err == nil && cause != nil {
			err = lines.Wrap(key, cause)
		}
	}
	text := func(key, s string) string {
		s, err := match.Tidy(s, font)
		fail(key, err)
		return s
	}
	number := func(key string, given *float64, usual, most float64) float64 {
		if given == nil {
			return usual
		}
		if f.Music == "" {
			fail(key, fmt.Errorf("%s is for a song; give one as music", key))
		} else if !(*given >= 0 && *given <= most) {
			fail(key, fmt.Errorf("%s is %v; give a number from 0 to %v", key, *given, most))
		}
		return *given
	}
	ch := &Channel{Handle: text("handle", f.Handle), Hook: text("hook", f.Hook), Outro: text("outro", f.Outro), Words: words.Words{}}
	ch.Song = stage.Song{Start: number("music_start", f.MusicStart, 0, 3600), Volume: number("music_volume", f.MusicVolume, 1, 4)}
	if song := strings.TrimSpace(f.Music); song != "" {
		ch.Music = asset.Resolve(path, song)
		_, missing := fs.Stat(files, ch.Music)
		fail("music", missing)
	}
	if logo := strings.TrimSpace(f.Logo); logo != "" {
		var bad error
		ch.Logo, bad = picture.Load(files, path, logo, picture.Frame{}, font)
		fail("logo", bad)
	}
	for _, phrase := range slices.Sorted(maps.Keys(f.Words)) {
		key := "words." + strings.ToLower(phrase)
		fail(key, checkWord(phrase, f.Words[phrase]))
		ch.Words[asset.Fold(phrase)] = text(key, f.Words[phrase])
	}
	return ch, err
}

func checkWord(phrase, own string) error {
	known := Vocabulary()
	switch {
	case !slices.ContainsFunc(known, func(k string) bool { return asset.Fold(k) == asset.Fold(phrase) }):
		return asset.Unknown("word", phrase, known)
	case strings.TrimSpace(own) == "":
		return fmt.Errorf("%q is given no text; leave the line out to keep the English", phrase)
	case strings.Contains(asset.Fold(phrase), "{n}") && !strings.Contains(own, "{n}"):
		return fmt.Errorf("%q lacks {n}, which is where the number goes", own)
	}
	return nil
}

// Drawn returns every word that the game itself can draw: its phrases, weapons and labels.
func Drawn() []string {
	all := words.Phrases()
	for _, rules := range match.Versions() {
		for _, k := range rules.Weapons {
			all = append(all, k.Name, k.Label)
		}
	}
	for _, s := range fight.Stats[fight.Damage:] {
		all = append(all, s.Label)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Vocabulary returns all that [words] may translate: what is Drawn, and the names in the built-in casts.
var Vocabulary = sync.OnceValue(func() []string {
	all := Drawn()
	for _, cast := range match.CastNames() {
		members, _ := match.Members(nil, cast) // it is built in, and a test reads it
		for _, m := range members {
			all = append(all, m.Name)
		}
	}
	return all
})
