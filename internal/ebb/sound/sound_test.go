package sound

import (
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

type timed struct {
	sound *audio.Sound
	bpm   float64
}

// pieces returns some of each style, and that of sudden death.
func pieces() []timed {
	all := []timed{{MusicSudden, 180}}
	for _, style := range StyleNames() {
		for seed := range uint64(3) {
			tune := Tune{style, seed}
			all = append(all, timed{tune.Piece().Tune, compose(tune).bpm})
		}
	}
	return all
}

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

func TestMusicSitsLevelAndLoopsWithoutASeam(t *testing.T) {
	testenv.Heavy(t)
	for _, m := range pieces() {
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

func TestEachSeedHasAMelodyOfItsOwnInItsKey(t *testing.T) {
	for _, style := range StyleNames() {
		seen, keys := map[string]bool{}, map[string]bool{}
		for seed := range uint64(100) {
			c := compose(Tune{style, seed})
			inKey := func(key int) bool { return slices.Contains(c.mode[:], (key-c.tonic+120)%12) }
			bars := make([]string, pieceBars) // as steps of the scale, so that another key is not another melody
			for _, n := range c.melody {
				bar := n.at / barEighths
				bars[bar] += fmt.Sprint(n.at%barEighths, ":", n.degree, " ")
				above := (c.key(n.degree) - c.chords[bar].root + 12) % 12
				if n.at%4 == 0 && !slices.Contains([]int{0, c.chords[bar].third, 7}, above) || n.degree < lowestDegree-1 || n.degree > highestDegree+1 {
					t.Fatalf("%s %d: %+v is out of range, or clashes with %+v", style, seed, n, c.chords[bar])
				}
			}
			for _, ch := range c.chords {
				if !inKey(ch.root) || !inKey(ch.root+ch.third) || !inKey(ch.root+7) {
					t.Fatalf("%s %d: %+v is not in the key", style, seed, ch)
				}
			}
			if last := c.melody[len(c.melody)-1]; bars[0]+bars[1] != bars[4]+bars[5] || bars[3] == bars[7] || slices.Contains(bars, "") || last.degree%7 != 0 {
				t.Fatalf("%s %d does not answer itself, and end at home: %q", style, seed, bars)
			}
			seen[fmt.Sprint(bars[:phraseBars])], keys[fmt.Sprint(c.tonic, c.mode, c.bpm)] = true, true
		}
		if len(seen) != 100 || len(keys) < 80 {
			t.Errorf("%s: 100 seeds have %d first phrases, and %d keys and tempos", style, len(seen), len(keys))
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

func TestEachLayerMakesTheMusicLouder(t *testing.T) {
	testenv.Heavy(t)
	for _, style := range StyleNames() {
		piece := Tune{style, 7}.Piece()
		l, p := newPlayer()
		last := -40.0
		for _, layer := range []*audio.Sound{piece.Tune, piece.Drive, piece.Climax} {
			p.Play(layer, audio.Options{Volume: 0.8})
			lufs := loudness(t, l, 8*rate)
			if lufs < last+0.7 || lufs > -21 {
				t.Errorf("%s takes it from %.1f to %.1f LUFS", layer.Name(), last, lufs)
			}
			last = lufs
		}
	}
}

// BenchmarkFirstTenth is what a render of 0.1 s pays for music.
func BenchmarkFirstTenth(b *testing.B) {
	for _, style := range StyleNames() {
		b.Run(style, func(b *testing.B) {
			for b.Loop() {
				l, p := newPlayer()
				p.Music(Tune{style, 1}.Piece().Tune, audio.MusicOptions{})
				if err := wav.Write(io.Discard, mix.NewMixer(l, mix.Settings{}).Read, rate/10); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
