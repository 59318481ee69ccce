package ebb

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/session"
)

// played is a sound, and the range of volumes that fights gave it.
type played struct {
	sound             *mix.Sound
	quietest, loudest float64
}

// listen returns every effect that some whole fights play.
func listen(t *testing.T, matches []map[string]string) map[string]played {
	heard := map[string]played{}
	for _, options := range matches {
		run := testgame.Start(t, testgame.Open(t, Spec(), session.Config{Options: options}), loop.Mode{})
		testgame.Must(t, run.Finish(t.Context(), loop.Patience))
		testgame.Must(t, run.StepTo(run.Tick()+loop.TickRate))
		for i, cue := range run.Log().Records() {
			p, known := heard[cue.Name]
			if !known {
				p = played{run.Log().Sound(i), cue.Volume, cue.Volume}
			}
			if p.quietest, p.loudest = min(p.quietest, cue.Volume), max(p.loudest, cue.Volume); !cue.Loop {
				heard[cue.Name] = p
			}
		}
	}
	return heard
}

// alone returns a log with only one cue, whose variant follows from the seed.
func alone(s *mix.Sound, volume float64, seed uint64) *mix.Log {
	log := mix.NewLog(fmath.NewRand(seed, 1), false)
	log.Play(s, mix.Options{Volume: volume})
	return log
}

// loudness measures a log's first 0.4 s.
func loudness(t *testing.T, log *mix.Log) float64 {
	const unlimited, frames = -60, 48000 * 2 / 5
	settings, err := mix.Normalize(t.Context(), log, mix.Settings{}, frames, unlimited)
	testgame.Must(t, err)
	return unlimited - 20*math.Log10(settings.Gain)
}

func TestEffectsAreCleanAndBalancedAtTheVolumesThatFightsPlay(t *testing.T) {
	testenv.Heavy(t)
	traits := filepath.Join(t.TempDir(), "m.toml")
	const everything = "[[fighter]]\nweapon = 'sword'\nhp = 400\ntraits = 'poison burn freeze lifesteal split crit knockback thorns armor regen'\n"
	testgame.Must(t, os.WriteFile(traits, []byte("sudden_death = 15\n"+everything+everything), 0o666))
	matches := []map[string]string{{"match": traits, "arena": "pinball"}, {"matchup": "saw,bow", "arena": "spikes"}, {"matchup": "saw,bow,gun,boomerang", "rules": "1"}}
	for _, weapon := range rules.Newest().Roster {
		matches = append(matches, map[string]string{"matchup": weapon + "," + weapon})
	}
	matches = append(matches, map[string]string{"match": filepath.Join("testdata", "every-move.toml")})
	heard, sum := listen(t, matches), sha256.New()
	if len(heard) < 94 {
		t.Errorf("the fights played only %d effects", len(heard))
	}
	for _, name := range slices.Sorted(maps.Keys(heard)) {
		p := heard[name]
		for seed := range uint64(4) {
			if quiet, loud := loudness(t, alone(p.sound, p.quietest, seed)), loudness(t, alone(p.sound, p.loudest, seed)); quiet < -40 || loud > -15 {
				t.Errorf("%s is played at %.1f to %.1f LUFS; want -40 to -15", name, quiet, loud)
			}
			samples, offset := make([]float32, 2*p.sound.Frames()), 0.0
			mix.NewMixer(alone(p.sound, 1, seed), mix.Settings{}).Read(samples)
			for _, x := range samples {
				offset += float64(x) / float64(len(samples))
			}
			if peak := float64(slices.Max(samples)); name != "victory" && (samples[0] != 0 || samples[len(samples)-1] != 0 || !(math.Abs(offset) < peak/1000)) {
				t.Errorf("%s starts at %v, ends at %v and has an offset of %v", name, samples[0], samples[len(samples)-1], offset)
			}
			testgame.Must(t, binary.Write(sum, binary.LittleEndian, samples))
		}
	}
	// Every CPU must make the same samples.
	const want = "2cd9ef4eed8652bd"
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
		t.Errorf("the effects have the hash %s, want %s; if a sound was changed on purpose, store the new one", got, want)
	}
}

func TestTheMusicBuildsUnlessItIsReplaced(t *testing.T) {
	music := func(options map[string]string) (got []string) {
		run := testgame.Start(t, testgame.Open(t, Spec(), session.Config{Options: options}), loop.Mode{})
		testgame.Must(t, run.Finish(t.Context(), loop.Patience))
		for _, cue := range run.Log().Records() {
			if cue.Loop && (cue.Music || slices.ContainsFunc(cue.Changes, func(c mix.Change) bool { return c.Volume != nil && *c.Volume > 0.7 && c.Tick > 2*loop.TickRate })) {
				got = append(got, strings.TrimPrefix(cue.Name, "music_"))
			}
		}
		return got
	}
	long := filepath.Join(t.TempDir(), "m.toml")
	testgame.Must(t, os.WriteFile(long, []byte("sudden_death = 2\n"+strings.Repeat("[[fighter]]\nweapon = 'saw'\n", 2)), 0o666))
	for want, options := range map[string]map[string]string{
		"[meadow meadow_drive meadow_climax]": {"rules": "2"}, "[meadow sudden_death]": {"match": long}, "[meadow]": {"match": long, "music": "none"},
	} {
		if got := fmt.Sprint(music(options)); got != want {
			t.Errorf("%v: got %s, want %s", options, got, want)
		}
	}
}
