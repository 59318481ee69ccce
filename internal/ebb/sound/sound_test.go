package sound

import (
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

var pieces = []struct {
	sound   *audio.Sound
	bpm     float64
	compose func(*score)
}{{MusicMeadow.Tune, 128, meadow}, {MusicDesert.Tune, 144, desert}, {MusicNight.Tune, 120, night}, {MusicSnow.Tune, 160, snow}, {MusicSudden, 180, sudden}}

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
	for _, m := range pieces[:4] {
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

func TestEachLayerMakesTheMusicLouder(t *testing.T) {
	testenv.Heavy(t)
	for _, piece := range []Piece{MusicMeadow, MusicDesert, MusicNight, MusicSnow} {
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
