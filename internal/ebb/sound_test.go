package ebb

import (
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/match"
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
			if p.quietest, p.loudest = min(p.quietest, cue.Volume), max(p.loudest, cue.Volume); !cue.Music {
				heard[cue.Name] = p
			}
		}
	}
	return heard
}

// loudness measures one variant of a sound over its first 0.4 s. The variant follows from the seed.
func loudness(t *testing.T, s *mix.Sound, volume float64, seed uint64) float64 {
	const unlimited, frames = -60, 48000 * 2 / 5
	log := mix.NewLog(fmath.NewRand(seed, 1), false)
	log.Play(s, mix.Options{Volume: volume})
	settings, err := mix.Normalize(t.Context(), log, mix.Settings{}, frames, unlimited)
	testgame.Must(t, err)
	return unlimited - 20*math.Log10(settings.Gain)
}

func TestEffectsAreBalancedAtTheVolumesThatFightsPlay(t *testing.T) {
	testenv.Heavy(t)
	var matches []map[string]string
	weapons := match.WeaponNames(match.Newest().Weapons)
	for _, a := range weapons {
		for _, b := range weapons {
			matches = append(matches, map[string]string{"matchup": a + "," + b})
		}
	}
	heard := listen(t, matches)
	if len(heard) < 26 {
		t.Errorf("the fights played only %d effects", len(heard))
	}
	for name, p := range heard {
		for seed := range uint64(8) {
			if quiet, loud := loudness(t, p.sound, p.quietest, seed), loudness(t, p.sound, p.loudest, seed); quiet < -40 || loud > -15 {
				t.Errorf("%s is played at %.1f to %.1f LUFS; want -40 to -15", name, quiet, loud)
			}
		}
	}
}
