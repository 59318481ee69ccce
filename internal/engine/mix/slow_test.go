package mix

import (
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// slowMix is the bus's twin. It mixes each cue from start to end before the next,
// a sample at a time, with no buffers and no assembly.
func slowMix(l *Log, ticks int) (out [2][]float32) {
	out = [2][]float32{make([]float32, ticks*TickFrames), make([]float32, ticks*TickFrames)}
	for _, c := range l.cues {
		clip, r := c.sound.variant(c.pick).(*Clip), c.record
		sample := func(ch, i int) float32 {
			if r.Loop && i > 0 {
				i %= len(clip.Left)
			}
			switch {
			case i < 0 || i >= len(clip.Left):
				return 0
			case ch == 1 && clip.Right != nil:
				return clip.Right[i]
			}
			return clip.Left[i]
		}
		var at int64
		for tick := r.Tick; tick < ticks && (r.Loop || int(at>>32) < len(clip.Left)+maxTaps); tick++ {
			pitch, from := stateAt(r, tick)
			nextPitch, to := stateAt(r, tick+1)
			accel := int64((nextPitch - pitch) * oneFrame / TickFrames)
			step := int64(pitch*oneFrame) + accel/2
			plain := step == oneFrame && accel == 0 && uint32(at) == 0
			f := cueFilter(max(pitch, nextPitch))
			window := make([]float32, f.taps)
			panLeft, panRight := panGains(r.Pan)
			for i := range TickFrames {
				for ch, pan := range [...]float64{panLeft, panRight} {
					x := [1]float32{sample(ch, int(at>>32))}
					if !plain {
						for k := range window {
							window[k] = sample(ch, int(at>>32)-f.lead()+k)
						}
						resampleGo(x[:], window, f, glide{at: int64(uint32(at))})
					}
					gain := float32(from*pan) + float32(float32((to-from)/TickFrames*pan)*float32(i))
					out[ch][tick*TickFrames+i] += float32(x[0] * gain)
				}
				at, step = at+step, step+accel
			}
		}
	}
	return out
}

func stateAt(r Record, tick int) (pitch, amplitude float64) {
	pitch, volume := r.Pitch, r.Volume
	for _, c := range r.Changes {
		if c.Tick > tick {
			break
		}
		if c.Pitch != 0 {
			pitch = c.Pitch
		}
		if c.Volume != nil {
			volume = *c.Volume
		}
		if c.Stop {
			volume = 0
		}
	}
	return pitch, fmath.Mul(volume, volume)
}

func TestFiveThousandCuesMatchTheSlowTwin(t *testing.T) {
	ticks, perTick := 480, 10
	if testing.Short() {
		ticks, perTick = 120, 1
	}
	l, rng := newLog(), fmath.NewRand(3, 3)
	sound := Synth("noise", 6, func(v int) Clip {
		clip := Clip{Left: noise(uint64(v), 1+90*v, 1)}
		if v%2 == 1 {
			clip.Right = noise(uint64(v+10), 1+90*v, 1)
		}
		return clip
	})
	var loops []*Cue
	for tick := range ticks {
		l.SetTick(tick)
		count := perTick
		if tick == 100 {
			count += 200
		}
		for range count {
			o := Options{Volume: rng.Range(0.05, 0.15), Pan: rng.Range(-1, 1), Loop: rng.Int(100) == 0, Vary: 0.5 * float64(rng.Int(2))}
			if c := l.Play(sound, o); o.Loop {
				loops = append(loops, c)
			}
		}
		for _, c := range loops {
			switch roll := rng.Int(12); {
			case roll == 0:
				c.Stop()
			case roll < 4:
				c.SetVolume(rng.Range(0, 0.2))
			case roll < 9:
				c.SetPitch(rng.Range(0.3, 6))
			}
		}
	}
	got, want := render(l, Settings{}, ticks*TickFrames), slowMix(l, ticks)
	if p := peak(got); p < 0.05 || p > 0.9 {
		t.Fatalf("the peak is %v; the test needs sound that the limiter leaves alone", p)
	}
	for ch := range want {
		if !slices.Equal(channel(got, ch), want[ch]) {
			t.Errorf("channel %d of %d cues differs from the slow twin", ch, l.Len())
		}
	}
}

func TestKernelsMatchTheirPortableTwins(t *testing.T) {
	rng := fmath.NewRand(4, 4)
	var fast, slow weighting
	for round := range uint64(100) {
		src, n := noise(round, 2000, 2), rng.Int(100)
		got, want := noise(round+1, n+9, 1), noise(round+1, n+9, 1)
		addRamp(got[1:n+1], src[3:], 0.3, src[0]/100)
		addRampGo(want[1:n+1], src[3:], 0, 0.3, src[0]/100)
		if !slices.Equal(got, want) {
			t.Fatalf("addRamp differs on %d samples", n)
		}
		pitch := rng.Range(0.1, 15)
		f, p := cueFilter(pitch), glide{int64(uint32(rng.Uint64())), int64(pitch * oneFrame), int64(rng.Range(-1e6, 1e6))}
		resample(got[:n], src, f, p)
		resampleGo(want[:n], src, f, p)
		if !slices.Equal(got, want) {
			t.Fatalf("resample differs on %d samples at pitch %v", n, pitch)
		}
		near(t, "truePeak", float64(truePeak((*peakWindow)(src), oversampler())), float64(truePeakGo((*peakWindow)(src), oversampler())), 0)
		left, right := (*[blockFrames]float32)(src), (*[blockFrames]float32)(src[500:])
		near(t, "weigh", weigh(&fast, left, right), weighGo(&slow, left, right), 0)
	}
}

func TestSequenceMatchesItsNotesPlayedOneByOne(t *testing.T) {
	const lapTicks, laps = 12, 3
	short, long := mono("short", noise(1, 700, 0.2)), Synth("long", 1, func(int) Clip { return Clip{noise(2, 7000, 0.2), noise(3, 7000, 0.2)} })
	inner := Sequence("inner", 0.02, func() []Note { return []Note{{Sound: short, At: 0.001}} })
	notes := []Note{{Sound: short, Volume: 0.5}, {Sound: inner, At: 0.025, Pan: -0.3}, {Sound: long, At: 0.075, Pan: 0.4}}
	whole, parts := newLog(), newLog()
	whole.Play(Sequence("s", float64(lapTicks)/ticksPerSecond, func() []Note { return []Note{notes[2], notes[0], notes[1]} }), Options{Loop: true})
	for lap := range laps {
		for _, n := range notes {
			parts.SetTick(lap*lapTicks + toTicks(n.At))
			parts.Play(n.Sound, Options{Volume: n.Volume, Pan: n.Pan})
		}
	}
	if frames := laps * lapTicks * TickFrames; !slices.Equal(render(whole, Settings{}, frames), render(parts, Settings{}, frames)) {
		t.Error("the samples differ")
	}
}
