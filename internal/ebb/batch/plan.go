//go:build !release

package batch

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// item is one video of a batch.
type item struct {
	loaded
	number    int // from 1
	stem      string
	firstSeed uint64
	// asked are its options before the game filled any in, and varied names those that the mix chose.
	asked  map[string]string
	varied []string
}

// loaded is what a set of options comes to, without the sound files, which can be large.
type loaded struct {
	show    *show.Show
	label   string
	options map[string]string // with the defaults
	files   fs.FS
}

func (b *Batch) spec() retake.Spec {
	spec := ebb.Spec()
	if !b.keys {
		spec.Preset = nil
	}
	return spec
}

func (b *Batch) hasStudioLine() bool {
	name := b.Options["match"]
	text, _ := asset.Text(os.DirFS(filepath.Dir(name)), filepath.Base(name)) // loading it says what is wrong
	return match.StudioLine.MatchString(text)
}

func (b *Batch) load(options map[string]string) (l loaded, err error) {
	spec := b.spec()
	spec.Load = func(s *retake.Spec, in retake.Setup) (err error) {
		if l.show, err = ebb.LoadShow(in); err != nil {
			return err
		}
		err = l.show.Complete(s)
		l.label, l.options, l.files = s.Label, maps.Clone(in.Options), in.Files
		in.Options["music"], in.Options["sounds"] = "", ""
		return err
	}
	_, err = capture.Open(spec, capture.Config{Options: options, Note: b.noteOnce})
	return l, err
}

// item works out a video from its number. One that has a record stays what it was.
func (b *Batch) item(number int, r *record) (it item, err error) {
	it = item{number: number, firstSeed: b.mix.firstSeed + uint64(number-1)*uint64(b.BestOf), asked: maps.Clone(b.mix.given)}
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
	if it.loaded, err = b.load(it.asked); err != nil {
		return it, err
	}
	words := strings.FieldsFunc(strings.ToLower(it.label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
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
	game, err := b.load(probe)
	if err == nil && b.keys {
		m.keys, err = ebb.Preset(game.files, game.options)
	}
	if err != nil {
		return m, err
	}
	if m.keys["seed"] != "" {
		b.noteOnce("a batch picks its own seeds, so it does not use the match file's")
	}
	rules, themes := game.show.Plan.Rules, theme.Names()
	fixed := b.Options["matchup"]+b.Options["match"]+b.Options["tie"] != ""
	m.given["rules"] = strconv.Itoa(rules.Version)
	var cast []match.Member
	if drawn {
		if cast, err = match.Members(game.files, game.options["cast"]); err != nil {
			return m, err
		}
		if ties := len(cast) * (len(cast) - 1) / 2; b.Count > ties {
			b.noteOnce(fmt.Sprintf("this cast makes only %d ties, so after that they come round again, as other fights", ties))
		}
	}
	// Each --seed starts somewhere else altogether, under 2^52, so that JavaScript can read every seed.
	rng := fmath.NewRand(b.Seed, 1)
	m.firstSeed = rng.Uint64() >> 12
	weapons, arenas, stories, members := shuffled(rng, match.WeaponNames(rules)), shuffled(rng, match.ArenaNames(rules)), shuffled(rng, fight.StoryNames()), shuffled(rng, numbers(len(cast)))
	m.vary = func(i int, options map[string]string) {
		if options["theme"], options["story"] = themes[(i+i/len(arenas))%len(themes)], stories[i%len(stories)]; fixed {
			return
		}
		armed := meeting(weapons, i)
		if options["arena"] = arenas[i%len(arenas)]; !drawn {
			options["matchup"] = armed[0] + "," + armed[1]
			return
		}
		var tie []string
		for side, member := range meeting(members, i) {
			if cast[member].Weapon != "" {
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
