package audio

import (
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/mix"
)

// heard returns the first second of the left channel.
func heard(play func(p *Player)) []float32 {
	log := mix.NewLog(fmath.NewRand(1, 1), false)
	play((*Player)(log))
	out := make([]float32, 2*SampleRate)
	mix.NewMixer(log, mix.Settings{}).Read(out)
	for i := range SampleRate {
		out[i] = out[2*i]
	}
	return out[:SampleRate]
}

func TestStockSoundsAreAudibleAndNeedNoLimiting(t *testing.T) {
	for _, s := range []*Sound{Thud(), Click(), Chime()} {
		out := heard(func(p *Player) { p.Play(s, Options{}) })
		peak := slices.Max(out)
		if peak < 0.3 || peak > 0.9 || out[len(out)-1] != 0 {
			t.Errorf("%s peaks at %v and ends at %v", s.Name(), peak, out[len(out)-1])
		}
		if s == Click() && out[0] != peak {
			t.Errorf("the click peaks at sample %d", slices.Index(out, peak))
		}
	}
}

func TestSequenceTakesEveryFieldOfANote(t *testing.T) {
	levels := Synth("levels", 2, func(v int) Clip { return Clip{Left: []float32{0.25 * float32(1+v)}} })
	tune := Sequence("tune", 0.5, func() []Note { return []Note{{Sound: levels, Variant: 1, At: 0.25, Volume: 0.5, Pan: 0.75}} })
	want := make([]float32, SampleRate)
	want[SampleRate/4], want[3*SampleRate/4] = 0.0625, 0.0625
	if !slices.Equal(heard(func(p *Player) { p.Music(tune, MusicOptions{}) }), want) {
		t.Error("the note is not heard once in each lap, at its time and level")
	}
}

func TestZeroValuesDoNothing(t *testing.T) {
	out := heard(func(p *Player) {
		for _, cue := range []Cue{{}, p.Play(nil, Options{})} {
			cue.SetPitch(2)
			cue.SetVolume(2)
			cue.Stop()
		}
		p.Music(nil, MusicOptions{})
		p.Duck(0, 0)
	})
	if slices.Max(out) != 0 {
		t.Error("something was heard")
	}
}
