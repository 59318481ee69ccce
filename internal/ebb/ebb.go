// Package ebb is Emoji Ball Battles: emoji balls bounce round an arena, each with a
// weapon that grows with every hit, until one is left.
//
// It and the packages below it use only what an outside author could import.
package ebb

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// DefaultMatchup is who fights when no option says.
const DefaultMatchup = "saw,boomerang"

// Hooks adapt the game for a tool. Any may be left out.
type Hooks struct {
	// Files stands between the game and the disk.
	Files func(fs.FS) fs.FS
	// Keys sees the flags that the match file's keys stand for, and returns those to use.
	Keys func(map[string]string) (map[string]string, error)
	// Show may change the show before it is completed.
	Show func(*show.Show)
	// Loaded is told what the options came to. It may take away those for sound.
	Loaded func(Loaded)
}

// Loaded is a game that is ready to run.
type Loaded struct {
	Show *show.Show
	// Label starts the name of its video.
	Label string
	// Options have the defaults too.
	Options map[string]string
	Files   fs.FS
}

// Spec returns the game.
func Spec() retake.Spec { return Hooks{}.Spec() }

// Spec returns the game, with the hooks.
func (h Hooks) Spec() retake.Spec {
	return retake.Spec{
		Name:     "ebb",
		About:    "Emoji Ball Battles: seeded fights, as videos.",
		Rules:    rules.Latest(),
		Loudness: -14,
		Modes:    []string{stage.ThumbnailMode},
		Options: []retake.Option{
			{Name: "matchup", Excludes: "match", Help: "two or more `WEAPONS` with commas between, and a + for a fusion; the verb weapons lists them (default " + DefaultMatchup + ")"},
			{Name: "match", Kind: retake.Document, Help: "a TOML `FILE` with your own fighters, weapons, seed and look; flags win over it"},
			{Name: "weapons", Kind: retake.Document, Help: "a TOML `FILE` with a collection of your own weapons"},
			{Name: "cast", Kind: retake.Document, Choices: project.CastNames(), Excludes: "match", Help: "fighters to draw on: " + strings.Join(project.CastNames(), ", ") + ", or those of a match `FILE`"},
			{Name: "tie", Excludes: "matchup", Help: "the `FIGHTERS` of the cast who meet, such as brazil:spear,japan:bow (default: all)"},
			{Name: "goal", Choices: rules.GoalNames(), Help: "the `GOAL`: what wins it"},
			{Name: "arena", Choices: arena.Names(), Help: "the `ARENA` to fight in"},
			{Name: "episode", Help: "show only tie `N` of a league, a cup or a ladder, with the table after it"},
			{Name: "story", Cosmetic: true, Choices: contest.StoryNames(), Help: "the `KIND` of fight that find and --best-of look for"},
			{Name: "theme", Cosmetic: true, Choices: theme.Names(), Default: theme.Names()[0], Help: "the `PLACE`, with its music"},
			{Name: "melody", Kind: retake.Path, Cosmetic: true, Choices: project.MelodyChoices(), Help: "each bounce plays the next note of a MIDI `FILE`, or of " + strings.Join(sound.MelodyNames(), ", ")},
			{Name: "melody-track", Cosmetic: true, Help: "play track `N` of that file (default: the one that seems to have the tune)"},
			{Name: "portrait", Kind: retake.Switch, Cosmetic: true, Help: "lay it out upright, for phones"},
			{Name: "cold-open", Kind: retake.Switch, Help: "start with a second of the wildest moment that gives nothing away"},
			{Name: "replay", Kind: retake.Switch, Help: "show the knockout again, slower and closer"},
			{Name: "channel", Kind: retake.Document, Cosmetic: true, Help: "a TOML `FILE` with your channel's logo, handle, lines, look, song and language"},
		},
		Shots: []retake.Shot{
			{Label: "opening"},
			{Label: "fight", Tick: 1500},
			{Label: "shapes", Tick: 1500, Mode: "debug"},
			{Label: "thumbnail", Mode: stage.ThumbnailMode},
		},
		Preset: h.preset,
		Load:   h.load,
	}
}

func (h Hooks) files(files fs.FS) fs.FS {
	if h.Files == nil {
		return files
	}
	return h.Files(files)
}

// preset returns the flags that the keys of the match file stand for, and then those of the channel's.
func (h Hooks) preset(files fs.FS, options map[string]string) (keys map[string]string, err error) {
	if options["match"] != "" {
		if keys, err = project.Settings(h.files(files), options["match"]); err == nil && h.Keys != nil {
			keys, err = h.Keys(keys)
		}
	}
	channel := cmp.Or(options["channel"], keys["channel"])
	if err != nil || channel == "" {
		return keys, err
	}
	all, err := project.ChannelSettings(h.files(files), channel)
	if err != nil {
		return nil, err
	}
	if maps.Copy(all, keys); options["melody"] != "" {
		delete(all, "melody-track") // it was another file's
	}
	return all, nil
}

func (h Hooks) load(spec *retake.Spec, in retake.Setup) error {
	in.Files = h.files(in.Files)
	video, err := loadShow(in)
	if err != nil {
		return err
	}
	if h.Show != nil {
		h.Show(video)
	}
	if err = video.Complete(spec); err == nil && h.Loaded != nil {
		h.Loaded(Loaded{video, spec.Label, in.Options, in.Files})
	}
	return err
}

// loadShow reads all that the options ask for.
func loadShow(in retake.Setup) (s *show.Show, err error) {
	o := in.Options
	own := &project.ChannelReader{Files: in.Files, Pictures: picture.Loader{Font: in.Font}}
	if in.Recorded {
		own.Pictures.SpareGlyph = func(err error) { in.Note(err.Error()) }
	}
	if in.OutcomeOnly {
		own.Pictures.Spare = func(err error) { in.Note(err.Error() + "; the outcome does not need it") }
	}
	if o["channel"] != "" {
		if err := own.Read(o["channel"]); err != nil {
			return nil, err
		}
	}
	if o["match"] != "" {
		if err := own.ReadMatch(o["match"]); err != nil {
			return nil, err
		}
	}
	s = &show.Show{Story: contest.FindStory(o["story"]), ColdOpen: o["cold-open"] == "true", Replay: o["replay"] == "true", Channel: &own.Channel, Recorded: in.Recorded}
	if s.Plan, err = loadPlan(in, project.Request{Files: in.Files, Weapons: o["weapons"], Hold: in.Hold, Note: in.Note, Arena: o["arena"], Goal: o["goal"], Words: own.Words, Pictures: own.Pictures}); err != nil {
		return nil, err
	}
	if text := o["episode"]; text != "" {
		if s.Episode, _ = strconv.Atoi(asset.Fold(text)); s.Episode < 1 {
			return nil, fmt.Errorf("--episode %.20q: give a whole number, from 1", text)
		}
	}
	if s.Plan.Melody, err = melody(in, s.Channel); err != nil {
		return nil, err
	}
	s.Style = &stage.Style{Portrait: o["portrait"] == "true", Font: in.Font.In(own.Words.Tag.String(), drawnText(s)), Note: in.Note, Song: song(in, s.Channel), Channel: s.Channel}
	s.Style.Silent = s.Plan.Melody != nil && s.Style.Song == nil
	s.Theme, err = theme.Find(o["theme"])
	return s, err
}

// drawnText returns the user's words, which choose the forms of Han characters if no language does.
func drawnText(s *show.Show) string {
	all := []string{s.Plan.Title, s.Channel.Handle, s.Channel.Hook, s.Channel.Outro, s.Channel.Words.All()}
	for _, e := range s.Plan.Entries {
		all = append(all, e.Name, e.Side, e.Gear.Name, e.Gear.Rule, e.Gear.Label)
	}
	return strings.Join(all, " ")
}

// melody returns the one that the bounces are to play, or nil.
func melody(in retake.Setup, ch *project.Channel) (m *world.Melody, err error) {
	name, text := in.Options["melody"], cmp.Or(asset.Fold(in.Options["melody-track"]), "0")
	m = &world.Melody{Chords: sound.Melody(name), Instrument: cmp.Or(ch.Instrument, audio.Piano())}
	isFile := name != "" && name != project.NoMelody && m.Chords == nil
	switch track, bad := strconv.Atoi(text); {
	case bad != nil || track < 0:
		return nil, fmt.Errorf("--melody-track %.20q: give a track's number, from 1", text)
	case track > 0 && !isFile:
		return nil, errors.New("--melody-track picks from a MIDI file; give one as --melody")
	case isFile:
		m.Chords, err = audio.LoadMelody(in.Files, name, track)
	}
	if errors.Is(err, fs.ErrNotExist) && path.Ext(name) == "" {
		err = fmt.Errorf("%w, or give a MIDI file", asset.Unknown("melody", path.Base(name), sound.MelodyNames()))
	}
	if err != nil && in.OutcomeOnly {
		in.Note(err.Error() + "; the outcome does not need it")
		err = nil
	}
	if m.Chords == nil {
		return nil, err
	}
	return m, nil
}

// song returns how to play the user's own music, or nil if there is none. The game's own layers must not play over it.
func song(in retake.Setup, ch *project.Channel) *project.Song {
	// The channel's song goes in as --music does, so that the engine brings it to the right level. A take then has both.
	if music := in.Options["music"]; ch.Music != "" && (music == "" || path.Base(music) == path.Base(ch.Music)) {
		in.Options["music"] = cmp.Or(music, ch.Music)
		return &ch.Song
	}
	replaced := in.Options["music"] != ""
	if folder := in.Options["sounds"]; folder != "" {
		files, _ := fs.ReadDir(in.Files, folder) // the engine reports a folder that cannot be read
		replaced = replaced || slices.ContainsFunc(files, func(f fs.DirEntry) bool { return strings.HasPrefix(strings.ToLower(f.Name()), "music_") })
	}
	if !replaced {
		return nil
	}
	return &project.Song{Volume: 1}
}

func loadPlan(in retake.Setup, req project.Request) (*project.Plan, error) {
	if in.RulesFixed {
		req.Rules = in.Rules
	}
	switch o := in.Options; {
	case o["cast"] != "" && o["matchup"] != "":
		return nil, errors.New("--cast and --matchup cannot both be given; --tie picks fighters and their weapons from a cast")
	case o["cast"] != "":
		return project.ReadCast(o["cast"], o["tie"], req)
	case o["tie"] != "":
		return nil, errors.New("--tie picks from a --cast; give that too")
	case o["match"] != "":
		return project.Read(o["match"], req)
	}
	plan, err := project.Parse(cmp.Or(in.Options["matchup"], DefaultMatchup), req)
	if err == nil {
		in.Options["matchup"] = plan.Matchup()
	}
	return plan, err
}

// AskedRules returns the version that --rules names, or 0, for a verb that needs it before it opens the game.
func AskedRules(options map[string]string) (int, error) {
	text, newest := options["rules"], rules.Latest()
	if text == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 1 || n > newest {
		return 0, fmt.Errorf("--rules %.20q: give a whole number from 1 to %d", text, newest)
	}
	return n, nil
}
