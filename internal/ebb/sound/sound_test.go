package sound

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/format/wav"
)

type effect struct {
	name     string
	variants int
	build    func(int) audio.Clip
	inFight  int // how often a typical fight plays it
}

var effects = []effect{
	{"ball_ball", 4, ballBall, 30}, {"ball_wall", 4, ballWall, 100}, {"hop", 2, hop, 2},
	{"grass_impact", 3, grassImpact, 30}, {"grass_land", 3, grassLand, 30},
	{"dagger_ball", 3, daggerBall, 0}, {"sword_ball", 3, swordBall, 15},
	{"projectile_ball", 3, projectileBall, 20}, {"saw_hit", 3, sawHit, 0},
	{"weapon_weapon", 4, weaponWeapon, 20}, {"weapon_projectile", 3, weaponProjectile, 10},
	{"dagger_wall", 3, daggerWall, 20}, {"arrow_hit_wall", 3, arrowHitWall, 0},
	{"bullet_wall", 3, bulletWall, 25}, {"sword_swing", 3, swordSwing, 10},
	{"dagger_swing", 3, daggerSwing, 0}, {"wind_small_impact", 2, thrust, 8},
	{"gun_fire", 3, gunFire, 50}, {"bow_draw", 2, bowDraw, 0}, {"bow_fire", 3, bowFire, 0},
	{"saw_throw", 2, sawThrow, 0}, {"boomerang_throw", 2, boomerangThrow, 0},
	{"boomerang_catch", 2, boomerangCatch, 0}, {"power_up", 1, powerUp, 30},
	{"sudden_death", 1, suddenDeath, 0}, {"heartbeat", 1, heartbeat, 4}, {"player_death", 1, playerDeath, 1},
}

var pieces = []struct {
	sound   *audio.Sound
	bpm     float64
	compose func(*score)
}{{MusicMeadow, 128, meadow}, {MusicDesert, 144, desert}, {MusicNight, 120, night}, {MusicSnow, 160, snow}}

func newPlayer() (*mix.Log, *audio.Player) {
	l := mix.NewLog(fmath.NewRand(1, 1), false)
	return l, (*audio.Player)(l)
}

func loudness(t *testing.T, l *mix.Log, frames int) float64 {
	t.Helper()
	const unlimited = -50
	s, err := mix.Normalize(t.Context(), l, mix.Settings{}, frames, unlimited)
	if err != nil {
		t.Fatal(err)
	}
	return unlimited - 20*math.Log10(s.Gain)
}

func TestEffectsAreClean(t *testing.T) {
	for _, e := range effects {
		var previous []float32
		for v := range e.variants {
			clip := e.build(v)
			for _, w := range [][]float32{clip.Left, clip.Right} {
				if w == nil {
					continue
				}
				sum, peak := 0.0, float64(max(slices.Max(w), -slices.Min(w)))
				for _, x := range w {
					sum += float64(x)
				}
				if offset := math.Abs(sum) / float64(len(w)); w[0] != 0 || w[len(w)-1] != 0 || !(offset < peak/1000) {
					t.Errorf("%s %d starts at %v, ends at %v and has an offset of %v", e.name, v, w[0], w[len(w)-1], offset)
				}
			}
			if slices.Equal(clip.Left, previous) {
				t.Errorf("%s %d repeats the variant before it", e.name, v)
			}
			previous = clip.Left
		}
	}
}

func TestMusicSitsLevelAndLoopsWithoutASeam(t *testing.T) {
	testenv.Heavy(t)
	for _, m := range pieces {
		l, p := newPlayer()
		p.Music(m.sound, audio.MusicOptions{Volume: 0.8})
		frames := fmath.Round(pieceBars * barSteps * 15 / m.bpm * rate)
		if lufs := loudness(t, l, frames); math.Abs(lufs+28) > 1 {
			t.Errorf("%s is at %.1f LUFS, want -28", m.sound.Name(), lufs)
		}
		// Once the last notes have rung out, the second lap is the first again.
		out := make([]float32, 2*(frames+2*rate))
		mix.NewMixer(l, mix.Settings{}).Read(out)
		if !slices.Equal(out[2*rate:4*rate], out[2*(frames+rate):]) {
			t.Errorf("%s does not repeat after %d frames", m.sound.Name(), frames)
		}
		if step := math.Abs(float64(out[2*frames] - out[2*frames-2])); step > 0.005 {
			t.Errorf("%s jumps by %v where it loops", m.sound.Name(), step)
		}
	}
}

// The first part of each piece is its tune, which a slip in the notation would push out of step.
func TestTunesFillTheirBars(t *testing.T) {
	for _, m := range pieces {
		s := newScore(m.bpm)
		m.compose(s)
		last := 0
		for last+2 < len(s.notes) && s.notes[last+2].At > s.notes[last].At {
			last += 2 // past the echo
		}
		if step := fmath.Round(s.notes[last].At / s.step); step != pieceBars*barSteps-eighth && step != pieceBars*barSteps-2*eighth {
			t.Errorf("the tune of %s ends on step %d", m.sound.Name(), step)
		}
	}
}

func TestInstrumentsAreInTune(t *testing.T) {
	for name, play := range map[string]instrument{
		"marimba": marimba, "bell": bell, "string": plucked(0.85, 0.5), "flute": flute, "reed": reed,
		"brass": brass, "lead": synthLead, "pluck": synthPluck, "pad": pad, "bass": bass(1000, 1),
	} {
		for _, hz := range []float64{220, 987.77} {
			samples, best, strongest := play(hz, 0.3).Left, 0, 0.0
			for cents := -60; cents <= 60; cents += 4 {
				var re, im float64
				for i := 0; i < len(samples); i += 4 {
					s, c := math.Sincos(fmath.Tau * hz * math.Exp2(float64(cents)/1200) * float64(i) / rate)
					re, im = re+c*float64(samples[i]), im+s*float64(samples[i])
				}
				if size := math.Hypot(re, im); size > strongest {
					best, strongest = cents, size
				}
			}
			if best < -8 || best > 8 {
				t.Errorf("%s is %d cents from %v Hz", name, best, hz)
			}
		}
	}
}

// fight logs 35 s with about 400 cues. None of its sounds has been built yet.
func fight(music int, all bool) (l *mix.Log, frames int) {
	const ticks = 35 * 120
	l, p := newPlayer()
	p.Music(piece("music", pieces[music].bpm, pieces[music].compose), audio.MusicOptions{Volume: 0.8})
	sounds := make([]*audio.Sound, len(effects))
	for i, e := range effects {
		sounds[i] = audio.Synth(e.name, e.variants, e.build)
	}
	for tick := range ticks {
		l.SetTick(tick)
		for i, e := range effects {
			if roll := p.Rand().Int(ticks); roll < e.inFight || all && roll < 10 {
				p.Play(sounds[i], audio.Options{Volume: 0.7, Vary: 0.05, Pan: p.Rand().Range(-0.5, 0.5)})
			}
		}
		if tick == ticks-240 {
			p.Play(audio.Sequence("victory", 1.5, victory), audio.Options{Volume: 0.85})
		}
	}
	return l, ticks * mix.TickFrames
}

func TestSamplesAreTheSameOnEveryCPU(t *testing.T) {
	testenv.Heavy(t)
	hash := sha256.New()
	for music := range pieces {
		l, frames := fight(music, music == 0)
		s, err := mix.Normalize(t.Context(), l, mix.Settings{}, frames, -14)
		if err != nil {
			t.Fatal(err)
		}
		if err := wav.Write(hash, mix.NewMixer(l, s).Read, frames); err != nil {
			t.Fatal(err)
		}
	}
	const want = "be2b4f89df5bc09b"
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
		t.Errorf("the mix has the hash %s, want %s; if a sound was changed on purpose, store the new one", got, want)
	}
}

// BenchmarkFight builds the sounds, measures the loudness and mixes.
func BenchmarkFight(b *testing.B) {
	for music, m := range pieces {
		b.Run(m.sound.Name(), func(b *testing.B) {
			out := make([]float32, 2048)
			for b.Loop() {
				l, frames := fight(music, false)
				s, err := mix.Normalize(context.Background(), l, mix.Settings{}, frames, -14)
				if err != nil {
					b.Fatal(err)
				}
				for m := mix.NewMixer(l, s); frames > 0; frames -= len(out) / 2 {
					m.Read(out)
				}
			}
		})
	}
}

// BenchmarkFirstTenth is what a render of 0.1 s pays for music.
func BenchmarkFirstTenth(b *testing.B) {
	for _, m := range pieces {
		b.Run(m.sound.Name(), func(b *testing.B) {
			for b.Loop() {
				l, p := newPlayer()
				p.Music(piece("music", m.bpm, m.compose), audio.MusicOptions{})
				if err := wav.Write(io.Discard, mix.NewMixer(l, mix.Settings{}).Read, rate/10); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
