package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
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
	// HasTheme says that it names one.
	HasTheme bool
	// NoCaptions leaves out the rules, the moves' names and the knockouts.
	NoCaptions bool
	// Tune, if set, is the seed of all the music. Instrument, if set, plays a melody.
	Tune       *uint64
	Instrument *audio.Instrument

	colors   theme.Colors
	backdrop func() *gfx.Sprite
}

// Dress returns a theme with the channel's own colours and backdrop.
func (ch *Channel) Dress(t theme.Theme) theme.Theme {
	t.Backdrop = ch.backdrop
	return t.With(ch.colors)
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
	r.HasTheme = r.HasTheme || strings.TrimSpace(k.Theme) != ""
	if k.Captions != nil {
		r.NoCaptions = !*k.Captions
	}
	if k.Tune != nil {
		fail("tune", r.setTune(k.Tune.text))
	}
	if k.Instrument != nil {
		if r.Instrument = sound.Instruments()[asset.Fold(*k.Instrument)]; r.Instrument == nil {
			fail("instrument", asset.Unknown("instrument", *k.Instrument, slices.Sorted(maps.Keys(sound.Instruments()))))
		}
	}
	if k.Backdrop != nil {
		fail("backdrop", r.setBackdrop(path, strings.TrimSpace(*k.Backdrop)))
	}
	for _, name := range slices.Sorted(maps.Keys(k.Colors)) {
		fail("colors."+strings.ToLower(name), r.colors.Set(name, k.Colors[name]))
	}
	if k.Language != nil {
		var unknown error
		r.Words, unknown = words.Language(cmp.Or(*k.Language, words.English))
		fail("language", unknown)
		_, noFont := r.Pictures.Text(r.Words.Say(words.Stronger))
		fail("language", noFont)
	}
	for _, phrase := range slices.Sorted(maps.Keys(k.Words)) {
		key, own := "words."+strings.ToLower(phrase), k.Words[phrase]
		fail(key, checkWord(phrase, own))
		text(key, &own, &own)
		r.Words.Set(phrase, own)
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

func (r *ChannelReader) setTune(text string) error {
	if r.Tune = nil; text == "" {
		return nil
	}
	seed, err := strconv.ParseUint(strings.ReplaceAll(asset.Fold(text), "_", ""), 10, 64)
	if err != nil {
		return fmt.Errorf("tune is %.40q; give a whole number, such as the seed of a video whose music you like", text)
	}
	r.Tune = &seed
	return nil
}

func (r *ChannelReader) setBackdrop(from, name string) error {
	const longestSide = 3456 // px, so that a wide photograph still fills an upright picture
	if r.backdrop = nil; name == "" {
		return nil
	}
	load := sync.OnceValues(func() (*gfx.Sprite, error) { return picture.Whole(r.Files, asset.Resolve(from, name), longestSide) })
	r.backdrop = func() *gfx.Sprite {
		sprite, _ := load() // its error is given below, unless nobody is to see it
		return sprite
	}
	if r.Pictures.Spare != nil {
		return nil
	}
	_, err := load()
	return err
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
	case strings.Contains(asset.Fold(phrase), "{name}") && !strings.Contains(own, "{name}"):
		return fmt.Errorf("%q lacks {name}, which is where the name goes", own)
	}
	return nil
}

// Drawn returns every word that the game itself can draw: its phrases, weapons, labels, rules and moves.
func Drawn() []string {
	all := words.Phrases()
	for _, v := range rules.All() {
		for _, g := range v.Weapons() {
			for _, form := range append(weapons.Forms(g), g) {
				all = append(all, form.Name, form.Label, cmp.Or(form.Rule, form.Name))
				if set, ok := form.Moves.(*move.Set); ok {
					for _, m := range set.Moves {
						all = append(all, cmp.Or(m.Caption(), form.Name))
					}
				}
			}
		}
	}
	for _, s := range world.Stats[world.Damage:] {
		all = append(all, s.Label)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Vocabulary returns all that [words] may translate: what is Drawn, and all else that the built-in languages have.
var Vocabulary = sync.OnceValue(func() []string { return append(Drawn(), words.Translated()...) })
