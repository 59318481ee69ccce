//go:build !release

package batch

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// item is one video of a batch.
type item struct {
	ebb.Loaded
	number    int // from 1
	stem      string
	firstSeed uint64
	// asked are its options before the game filled any in, and varied names those that the mix chose.
	asked  map[string]string
	varied []string
}

// hooks reads the match file's keys as the folder began, and tells of them.
func (b *Batch) hooks(seen *map[string]string) ebb.Hooks {
	return ebb.Hooks{Keys: func(keys map[string]string) (map[string]string, error) {
		if !b.keys {
			keys = nil
		}
		if seen != nil {
			*seen = keys
		}
		return keys, nil
	}}
}

func (b *Batch) hasStudioLine() bool {
	name := b.Options["match"]
	text, _ := asset.Text(os.DirFS(filepath.Dir(name)), filepath.Base(name)) // loading it says what is wrong
	return project.StudioLine.MatchString(text)
}

// item works out a video from its number. One that has a record stays what it was.
func (b *Batch) item(number int, r *record) (it item, err error) {
	it = item{number: number, firstSeed: b.mix.firstSeed + uint64(number-1)*uint64(b.BestOf), asked: maps.Clone(b.mix.given)}
	if b.Episodes {
		it.firstSeed = b.mix.firstSeed
	}
	chosen := map[string]string{}
	b.mix.vary(number-1, chosen)
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if it.asked[name] != "" || b.mix.keys[name] != "" {
			continue
		}
		if it.varied, it.asked[name] = append(it.varied, name), chosen[name]; r != nil {
			it.asked[name] = r.Take.Options[name]
		}
	}
	maps.DeleteFunc(it.asked, func(_, value string) bool { return value == "" })
	if it.Loaded, err = b.hooks(nil).Load(capture.Config{Options: it.asked, Note: b.noteOnce}); err != nil {
		return it, err
	}
	words := strings.FieldsFunc(strings.ToLower(it.Label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if it.stem = fmt.Sprintf("%03d-%.60s", number, strings.Join(words, "-")); r != nil {
		it.stem = r.stem
	}
	return it, nil
}

// mix is how a batch varies its videos. It leaves alone what is given by a flag, or by a key of the match file.
type mix struct {
	firstSeed   uint64
	given, keys map[string]string
	// vary sets the options of a video, counted from 0.
	vary func(i int, options map[string]string)
}

func (b *Batch) chooseMix() (mix, error) {
	m := mix{given: map[string]string{}}
	if maps.Copy(m.given, b.Options); b.rules != "" {
		m.given["rules"] = b.rules
	}
	probe := maps.Clone(m.given)
	drawn := b.Options["cast"] != "" && b.Options["tie"] == ""
	if drawn {
		probe["tie"] = "1,2" // all of a cast may be more than one fight holds
	}
	game, err := b.hooks(&m.keys).Load(capture.Config{Options: probe, Note: b.noteOnce})
	if err != nil {
		return m, err
	}
	m.given["rules"] = strconv.Itoa(game.Show.Plan.Rules.Number)
	if b.Episodes {
		return b.season(m, game)
	}
	if m.keys["seed"] != "" {
		b.noteOnce("a batch picks its own seeds, so it does not use the match file's")
	}
	version, themes := game.Show.Plan.Rules, theme.Names()
	fixed := b.Options["matchup"]+b.Options["match"]+b.Options["tie"] != ""
	var cast []project.Member
	if drawn {
		if cast, err = project.Members(game.Files, game.Options["cast"]); err != nil {
			return m, err
		}
		if ties := len(cast) * (len(cast) - 1) / 2; b.Count > ties {
			b.noteOnce(fmt.Sprintf("this cast makes only %d ties, so after that they come round again, as other fights", ties))
		}
	}
	// Each --seed starts somewhere else altogether, under 2^52, so that JavaScript can read every seed.
	rng := fmath.NewRand(b.Seed, 1)
	m.firstSeed = rng.Uint64() >> 12
	// A collection is there to be used, so with one its weapons take the roster's place.
	names := slices.Clone(version.Roster)
	if own := game.Show.Plan.Own; b.Options["weapons"] != "" && len(own) >= project.MinFighters {
		names = nil
		for _, g := range own {
			names = append(names, g.Name)
		}
	}
	weapons, arenas, stories, members := shuffled(rng, names), shuffled(rng, version.ArenaNames()), shuffled(rng, contest.StoryNames()), shuffled(rng, numbers(len(cast)))
	goal := game.Show.Plan.Goal.About()
	m.vary = func(i int, options map[string]string) {
		if !game.Show.Channel.HasTheme {
			options["theme"] = themes[(i+i/len(arenas))%len(themes)]
		}
		if options["story"] = stories[i%len(stories)]; fixed {
			return
		}
		armed := meeting(weapons, i)
		if goal.Arena == nil {
			options["arena"] = arenas[i%len(arenas)]
		}
		if !drawn {
			options["matchup"] = armed[0] + "," + armed[1]
			return
		}
		var tie []string
		for side, member := range meeting(members, i) {
			if cast[member].Weapon != "" || !goal.Armed {
				armed[side] = ""
			}
			tie = append(tie, strings.TrimSuffix(fmt.Sprint(member+1, ":", armed[side]), ":"))
		}
		options["tie"] = strings.Join(tie, ",")
	}
	return m, nil
}

func numbers(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func shuffled[T int | string](rng *fmath.Rand, list []T) []T {
	rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// meeting returns the pair with an index, in an order that has everyone once before anyone twice, and every pair once before any twice.
func meeting[T int | string](all []T, index int) [2]T {
	pairs := len(all) * (len(all) - 1) / 2
	_, a, b := show.Fixture(len(all), index%pairs)
	if (index+index/pairs)%2 == 1 {
		a, b = b, a
	}
	return [2]T{all[a], all[b]}
}
