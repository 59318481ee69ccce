//go:build !release

package batch

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"strconv"
	"strings"
	"unicode"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/arena"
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
}

// loaded is what a set of options comes to, without the sound files, which can be large.
type loaded struct {
	show    *show.Show
	label   string
	options map[string]string // with the defaults
	files   fs.FS
}

func (b *Batch) load(options map[string]string) (l loaded, err error) {
	spec := ebb.Spec()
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

// item works out a video from its number.
func (b *Batch) item(number int) (it item, err error) {
	it = item{number: number, firstSeed: b.mix.firstSeed + uint64(number-1)*uint64(b.BestOf)}
	if it.loaded, err = b.load(b.mix.options(number)); err != nil {
		return it, err
	}
	words := strings.FieldsFunc(strings.ToLower(it.label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	it.stem = fmt.Sprintf("%03d-%.60s", number, strings.Join(words, "-"))
	return it, nil
}

// mix is how a batch varies its videos.
type mix struct {
	firstSeed uint64
	given     map[string]string
	// vary sets the options of a video, counted from 0.
	vary func(i int, options map[string]string)
}

// options returns those of a video: the user's, and the mix's where the user gave none.
func (m *mix) options(number int) map[string]string {
	options := map[string]string{}
	m.vary(number-1, options)
	for name, value := range m.given {
		options[name] = cmp.Or(value, options[name])
	}
	return options
}

func (b *Batch) chooseMix() (mix, error) {
	m, probe := mix{firstSeed: b.Seed, given: b.Options}, maps.Clone(b.Options)
	drawn := b.Options["cast"] != "" && b.Options["tie"] == ""
	if drawn {
		probe["tie"] = "1,2" // all of a cast may be more than one fight holds
	}
	game, err := b.load(probe)
	if err != nil {
		return m, err
	}
	rules, themes := game.show.Plan.Rules, theme.Names()
	fixed := b.Options["matchup"]+b.Options["match"]+b.Options["tie"] != ""
	if rules.Version == 1 {
		pairs := shuffledPairs(b.Seed, match.WeaponNames(rules))
		m.vary = func(i int, options map[string]string) {
			// A pairing that comes round again is in another place.
			if options["theme"] = themes[(i+i/(2*len(pairs)))%len(themes)]; !fixed {
				options["matchup"] = pairs[i%len(pairs)]
			}
		}
		return m, nil
	}
	var cast []match.Member
	if drawn {
		if cast, err = match.Members(game.files, game.options["cast"]); err != nil {
			return m, err
		}
		if ties := len(cast) * (len(cast) - 1) / 2; b.Count > ties {
			b.Note(fmt.Sprintf("this cast makes only %d ties, so after that they come round again, as other fights", ties))
		}
	}
	// Each seed starts somewhere else altogether, and leaves half of what JavaScript can count above it.
	rng := fmath.NewRand(b.Seed, 1)
	m.firstSeed = rng.Uint64() >> 12
	weapons, arenas, stories, members := shuffled(rng, match.WeaponNames(rules)), shuffled(rng, arena.Names()), shuffled(rng, fight.StoryNames()), shuffled(rng, numbers(len(cast)))
	m.vary = func(i int, options map[string]string) {
		options["rules"] = strconv.Itoa(rules.Version)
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

// shuffledPairs returns every pairing of different weapons once, and then again with the sides swapped.
// It is the order of rules 1, which released folders have.
func shuffledPairs(seed uint64, weapons []string) []string {
	rng := fmath.NewRand(seed, 0)
	var pairs [][2]string
	for i, a := range weapons {
		for _, b := range weapons[:i] {
			pair := [2][2]string{{a, b}, {b, a}}[rng.Int(2)]
			pairs = append(pairs, pair)
			j := rng.Int(len(pairs))
			pairs[len(pairs)-1], pairs[j] = pairs[j], pair
		}
	}
	matchups := make([]string, 2*len(pairs))
	for i, p := range pairs {
		matchups[i], matchups[len(pairs)+i] = p[0]+","+p[1], p[1]+","+p[0]
	}
	return matchups
}
