package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Channel is a channel file, once it is read. The zero Channel adds nothing to a video.
type Channel struct {
	Logo picture.Picture
	// Hook is shown for the first seconds, and Outro once the video has ended.
	Handle, Hook, Outro string
	// Music is the path of its song, or "none", or empty.
	Music string
	Song  Song
	Words words.Words
}

// Song is how to play music of the user's, which the engine puts in place of the theme's.
// The music then does not build or change.
type Song struct {
	// Start is in seconds, and Volume multiplies the usual one.
	Start, Volume float64
}

// ChannelReader builds a channel from a channel file and then a match file, whose keys win.
type ChannelReader struct {
	Channel
	Files    fs.FS
	Pictures picture.Loader
}

// Read adds a channel file.
func (r *ChannelReader) Read(path string) error {
	var keys ChannelKeys
	lines, err := asset.TOML(r.Files, path, &keys)
	if err != nil {
		return err
	}
	return r.add(path, keys, lines)
}

// ReadMatch adds the keys that a match file has for its own video.
func (r *ChannelReader) ReadMatch(path string) error {
	var f file
	lines, err := asset.TOML(r.Files, path, &f)
	if err != nil {
		return err
	}
	return r.add(path, f.ChannelKeys, lines)
}

func (r *ChannelReader) add(path string, k ChannelKeys, lines asset.Lines) (err error) {
	fail := func(key string, cause error) {
		if err == nil && cause != nil {
			err = lines.Wrap(key, cause)
		}
	}
	text := func(key string, into, given *string) {
		if given != nil {
			var bad error
			*into, bad = r.Pictures.Text(*given)
			fail(key, bad)
		}
	}
	number := func(key string, into, given *float64, most float64) {
		if given == nil {
			return
		}
		if *into = *given; r.Music == "" {
			fail(key, fmt.Errorf("%s is for a song; give one as music", key))
		} else if !(*given >= 0 && *given <= most) {
			fail(key, fmt.Errorf("%s is %v; give a number from 0 to %v", key, *given, most))
		}
	}
	text("handle", &r.Handle, k.Handle)
	text("hook", &r.Hook, k.Hook)
	text("outro", &r.Outro, k.Outro)
	if k.Music != nil {
		fail("music", r.setMusic(path, strings.TrimSpace(*k.Music)))
	}
	number("music_start", &r.Song.Start, k.MusicStart, 3600)
	number("music_volume", &r.Song.Volume, k.MusicVolume, 4)
	if k.Logo != nil {
		fail("logo", r.setLogo(path, strings.TrimSpace(*k.Logo)))
	}
	if k.Language != nil {
		var unknown error
		r.Words, unknown = words.Language(cmp.Or(*k.Language, words.English))
		fail("language", unknown)
	} else if r.Words == nil {
		r.Words = words.Words{}
	}
	for _, phrase := range slices.Sorted(maps.Keys(k.Words)) {
		key, own := "words."+strings.ToLower(phrase), k.Words[phrase]
		fail(key, checkWord(phrase, own))
		text(key, &own, &own)
		r.Words[asset.Fold(phrase)] = own
	}
	return err
}

// setMusic also forgets the start and the volume, which were another song's.
func (r *ChannelReader) setMusic(from, song string) error {
	if r.Music, r.Song = asset.Fold(song), (Song{Volume: 1}); r.Music == "" || r.Music == "none" {
		return nil
	}
	r.Music = asset.Resolve(from, song)
	_, missing := fs.Stat(r.Files, r.Music)
	if missing != nil && r.Pictures.Spare != nil {
		r.Pictures.Spare(missing)
		r.Music = "none"
		return nil
	}
	return missing
}

func (r *ChannelReader) setLogo(from, logo string) (err error) {
	if r.Logo = nil; logo != "" {
		r.Logo, err = r.Pictures.Load(r.Files, from, logo, picture.Frame{})
	}
	return err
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
	for _, v := range rules.All() {
		for _, g := range v.Weapons() {
			all = append(all, g.Name, g.Label)
			for _, form := range weapons.Forms(g) {
				all = append(all, form.Name, form.Label)
			}
		}
	}
	for _, s := range world.Stats[world.Damage:] {
		all = append(all, s.Label)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Vocabulary returns all that [words] may translate: what is Drawn, and the names in the built-in casts.
var Vocabulary = sync.OnceValue(func() []string {
	all := Drawn()
	for _, cast := range CastNames() {
		members, _ := Members(nil, cast) // it is built in, and a test reads it
		for _, m := range members {
			all = append(all, m.Name)
		}
	}
	return all
})
