//go:build !release

package batch

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// item is one video of a batch.
type item struct {
	loaded
	number    int // from 1
	stem      string
	firstSeed uint64
	entry     *entry // once it is done
}

// loaded is the game with one set of options.
type loaded struct {
	source  *capture.Source
	match   *match.Match
	options map[string]string
}

// plan lists every video of the batch, whichever shard makes it, and any that a longer run of it left in the folder.
func (b *batch) plan() ([]item, error) {
	videos, count := b.videosInFolder(), b.count
	for _, v := range videos {
		count = max(count, v.number)
	}
	pairs, themes := shuffledPairs(b.call.Seed()), theme.Names()
	games := map[[2]string]loaded{}
	items := make([]item, count)
	for i := range items {
		options := b.call.Options()
		if options["matchup"] == "" && options["match"] == "" {
			options["matchup"] = pairs[i%len(pairs)]
		}
		if options["theme"] == "" {
			// A pairing that comes round again is in another place.
			options["theme"] = themes[(i+i/(2*len(pairs)))%len(themes)]
		}
		key := [2]string{options["matchup"], options["theme"]}
		if _, ok := games[key]; !ok {
			game, err := b.load(options)
			if err != nil {
				return nil, err
			}
			games[key] = game
		}
		items[i] = item{loaded: games[key], number: i + 1, firstSeed: b.call.Seed() + uint64(i)*uint64(b.bestOf)}
		words := strings.FieldsFunc(strings.ToLower(items[i].match.Label()), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		items[i].stem = fmt.Sprintf("%03d-%.60s", i+1, strings.Join(words, "-"))
	}
	for _, v := range videos {
		if v.name != items[v.number-1].stem+".mp4" {
			return nil, b.foreign(v.name, "--seed or match")
		}
	}
	return items, nil
}

type video struct {
	name   string
	number int
}

// videosInFolder returns the files that are named as a batch names its videos.
func (b *batch) videosInFolder() (videos []video) {
	entries, _ := os.ReadDir(b.folder) // it need not exist yet
	for _, e := range entries {
		digits, _, _ := strings.Cut(e.Name(), "-")
		if n, _ := strconv.Atoi(digits); n >= 1 && n <= maxCount && digits == fmt.Sprintf("%03d", n) && strings.HasSuffix(e.Name(), ".mp4") {
			videos = append(videos, video{e.Name(), n})
		}
	}
	return videos
}

func (b *batch) foreign(name, flag string) error {
	return fmt.Errorf("%s was made with another %s; use the same flags, or another folder", b.path(name), flag)
}

func (b *batch) load(options map[string]string) (l loaded, err error) {
	spec := ebb.Spec()
	load := spec.Load
	spec.Load = func(s *retake.Spec, in retake.Setup) (err error) {
		if l.match, err = ebb.LoadMatch(in); err != nil {
			return err
		}
		l.options = in.Options
		return load(s, in)
	}
	l.source, err = capture.Open(spec, capture.Config{Options: options, Note: b.call.Note})
	return l, err
}

// shuffledPairs returns every pairing of different weapons once, and then again with the sides swapped.
func shuffledPairs(seed uint64) []string {
	rng, weapons := fmath.NewRand(seed, 0), match.WeaponNames(match.Newest().Weapons)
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
