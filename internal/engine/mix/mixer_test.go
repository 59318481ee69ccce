package mix

import (
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func newLog() *Log { return NewLog(fmath.NewRand(1, 2), false) }

func wave(frames int, at func(i float64) float64) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(at(float64(i)))
	}
	return samples
}

func mono(name string, samples []float32) *Sound {
	return Synth(name, 1, func(int) Clip { return Clip{Left: samples} })
}

func tone(hz, level, seconds float64) *Sound {
	return mono("tone", wave(int(seconds*SampleRate), func(i float64) float64 { return level * fmath.Sin(fmath.Tau*hz*i/SampleRate) }))
}

func steady(name string, level float64) *Sound {
	return mono(name, wave(1000, func(float64) float64 { return level }))
}

func noise(seed uint64, frames int, level float64) []float32 {
	rng := fmath.NewRand(seed, 0)
	return wave(frames, func(float64) float64 { return rng.Range(-level, level) })
}

func render(l *Log, s Settings, frames int) []float32 {
	out := make([]float32, 2*frames)
	NewMixer(l, s).Read(out)
	return out
}

func channel(interleaved []float32, ch int) []float32 {
	return wave(len(interleaved)/2, func(i float64) float64 { return float64(interleaved[2*int(i)+ch]) })
}

func peak(samples []float32) float64 { return float64(max(slices.Max(samples), -slices.Min(samples))) }

func decibels(amplitude float64) float64 { return 20 * math.Log10(amplitude) }

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

// fit returns the amplitude of the sine of a frequency that best fits the samples,
// and that of a sine as strong as all the rest. Above 24 kHz nothing fits.
func fit(samples []float32, hz float64) (level, rest float64) {
	var ss, cc, sc, xs, xc, xx float64
	for i, sample := range samples {
		s, c := math.Sincos(fmath.Tau * hz * float64(i) / SampleRate)
		x := float64(sample)
		ss, cc, sc, xs, xc, xx = ss+s*s, cc+c*c, sc+s*c, xs+x*s, xc+x*c, xx+x*x
	}
	var a, b float64
	if det := ss*cc - sc*sc; hz < SampleRate/2 {
		a, b = (xs*cc-xc*sc)/det, (xc*ss-xs*sc)/det
	}
	return math.Hypot(a, b), math.Sqrt(2 * max(0, xx-a*xs-b*xc) / float64(len(samples)))
}

// busyLog plays something of everything, and calls after at the end of each tick.
func busyLog(ticks int, after func(*Log)) *Log {
	l, rng := newLog(), fmath.NewRand(5, 5)
	hit := Synth("hit", 3, func(v int) Clip {
		burst := noise(uint64(v), 6000, 0.9)
		for i := range burst {
			burst[i] *= float32(fmath.Exp(-float64(i) / 900))
		}
		return Clip{Left: burst}
	})
	tune := Sequence("tune", 0.4, func() []Note {
		return []Note{{Sound: tone(220, 0.3, 0.25), Pan: -0.5}, {Sound: tone(330, 0.3, 0.3), At: 0.2, Pan: 0.5}}
	})
	var slide *Cue
	for tick := range ticks {
		l.SetTick(tick)
		switch tick % 200 {
		case 0:
			l.Music(tune, MusicOptions{Volume: 0.8, Fade: 0.1})
		case 50:
			slide = l.Play(hit, Options{Loop: true, Volume: 0.6})
		case 90:
			slide.Stop()
			l.Duck(0.6, 0.3)
		}
		slide.SetPitch(0.7 + float64(tick%200-50)/8)
		if rng.Int(10) == 0 {
			l.Play(hit, Options{Volume: rng.Range(0.4, 1.1), Vary: 0.05, Pan: rng.Range(-1, 1)})
		}
		if after != nil {
			after(l)
		}
	}
	return l
}

func TestCueStartsOnItsSampleAndIsUntouched(t *testing.T) {
	samples := noise(1, 1234, 0.3)
	for _, tick := range []int{0, 1, 7, 120} {
		l := newLog()
		l.SetTick(tick)
		l.Play(mono("noise", samples), Options{Volume: 0.5})
		want := make([]float32, 2*(tick*TickFrames+2000))
		for i, x := range samples {
			want[2*(tick*TickFrames+i)], want[2*(tick*TickFrames+i)+1] = x/4, x/4
		}
		if !slices.Equal(render(l, Settings{}, len(want)/2), want) {
			t.Errorf("a cue in tick %d at volume 0.5 is not its clip at a quarter, from sample %d", tick, tick*TickFrames)
		}
	}
}

func TestPitchedCueIsNotDelayed(t *testing.T) {
	for _, pitch := range []float64{0.5, 0.97, 1.05, 5.6} {
		l := newLog()
		l.SetTick(3)
		l.Play(mono("click", []float32{0.8}), Options{Pitch: pitch})
		out := channel(render(l, Settings{}, 3000), 0)
		if at := slices.Index(out, slices.Max(out)); at != 1200 || peak(out[:1200]) != 0 {
			t.Errorf("at pitch %v the click peaks at sample %d, want 1200 with silence before", pitch, at)
		}
	}
}

func TestSlideFollowsItsCurve(t *testing.T) {
	const hz, ticks, p = 300, 36, 2.8
	// The thrust's curve: a line, then an exponential that reaches 5.6.
	curve := func(x float64) float64 {
		if x < 0.75 {
			return 0.7 + (p-0.7)*x/0.75
		}
		return p + p*(math.Exp(2*(x-0.75)/0.25)-1)/(math.Exp(2)-1)
	}
	for name, c := range map[string]struct {
		pitch  func(x float64) float64
		frames float64 // how far the position may stray; half a tick of lag would be 980
	}{
		"line":   {func(x float64) float64 { return 0.7 + 4.9*x }, 0.02},
		"thrust": {curve, 21}, // 20.7 is the area between the curve and its chords, which nothing set once a tick can know
	} {
		l := newLog()
		cue := l.Play(tone(hz, 0.5, 1), Options{Pitch: c.pitch(0)})
		for tick := 1; tick <= ticks; tick++ {
			l.SetTick(tick)
			cue.SetPitch(c.pitch(float64(tick) / ticks))
		}
		position, worst := 0.0, 0.0
		for i, x := range channel(render(l, Settings{}, ticks*TickFrames), 0) {
			if i > 30 {
				worst = max(worst, math.Abs(float64(x)-0.5*math.Sin(fmath.Tau*hz*position/SampleRate)))
			}
			position += c.pitch((float64(i) + 0.5) / (ticks * TickFrames))
		}
		near(t, name+": the error in frames", worst/(0.5*fmath.Tau*hz/SampleRate), 0, c.frames)
	}
}

func TestResamplingLeavesNoAlias(t *testing.T) {
	for _, pitch := range []float64{0.3, 0.95, 1.06, 1.189, 2, 3.3, 5.6, 16} {
		for _, hz := range []float64{200, 1000, 2400, 4290, 4400, 5000, 8000, 12000, 17000, 22650} {
			l := newLog()
			l.Play(tone(hz, 0.5, 0.1*pitch+0.02), Options{Pitch: pitch})
			out := channel(render(l, Settings{}, 4000), 0)
			level, rest := fit(out[200:], hz*pitch)
			if db := decibels(rest / 0.5); db > -60 {
				t.Errorf("%v Hz at pitch %v leaves %.1f dB", hz, pitch, db)
			}
			if hz*max(1, pitch) < 12500 {
				near(t, "the level in the pass band", level, 0.5, 0.005)
			}
		}
	}
}

func TestChangesArriveOnTheirTickWithoutAClick(t *testing.T) {
	l := newLog()
	cue := l.Play(steady("hum", 0.5), Options{Loop: true})
	l.SetTick(5)
	cue.SetVolume(0.5)
	l.SetTick(9)
	cue.Stop()
	l.SetTick(12)
	cue.SetVolume(1)
	out := channel(render(l, Settings{}, 20*TickFrames), 0)
	for tick, want := range map[int]float64{0: 0.5, 4: 0.5, 5: 0.125, 8: 0.125} {
		near(t, "the level", float64(out[tick*TickFrames]), want, 0)
	}
	near(t, "the level after the stop", peak(out[9*TickFrames:]), 0, 0)
	for i := 1; i < len(out); i++ {
		near(t, "a step", float64(out[i]-out[i-1]), 0, 0.001)
	}
}

func TestPanKeepsThePower(t *testing.T) {
	for pan, want := range map[float64][2]float64{-1: {0.5, 0}, 0.5: {0.125, 0.375}, 7: {0, 0.5}} {
		l := newLog()
		l.Play(steady("hum", 0.5), Options{Pan: pan})
		for ch, x := range render(l, Settings{}, 1) {
			near(t, "the power", float64(x*x), want[ch], 1e-6)
		}
	}
}

func TestMusicFadesAndDucks(t *testing.T) {
	a := Synth("a", 1, func(int) Clip { return Clip{Left: []float32{0.5}, Right: []float32{}} })
	b := Synth("b", 1, func(int) Clip { return Clip{Right: []float32{0.5}} })
	l := newLog()
	l.Music(a, MusicOptions{Volume: 0, Fade: 0})
	l.SetTick(10)
	l.Music(a, MusicOptions{Volume: 0, Fade: 1})
	l.SetTick(20)
	l.Music(b, MusicOptions{Volume: 0, Fade: 1})
	l.SetTick(200)
	l.Duck(0.6, 0.5)
	l.Duck(0.2, 0.5)
	l.SetTick(300)
	l.Music(nil, MusicOptions{Volume: 0, Fade: 0.5})
	out := render(l, Settings{}, 400*TickFrames)
	const half = 0.5 / math.Sqrt2
	for tick, want := range map[int][2]float64{
		0: {0.5, 0}, 20: {0.5, 0}, 80: {half, half}, 140: {0, 0.5},
		200: {0, 0.5}, 202: {0, 0.2}, 232: {0, 0.35}, 262: {0, 0.5}, 330: {0, half}, 360: {0, 0},
	} {
		for ch := range want {
			near(t, "the level", float64(out[2*tick*TickFrames+ch]), want[ch], 1e-6)
		}
	}
	if l.Len() != 2 {
		t.Errorf("%d cues; asking for the piece that is playing should not start it again", l.Len())
	}
}

func TestLimiterTouchesOnlyLoudPassagesAndDelaysNothing(t *testing.T) {
	quiet, loud := newLog(), newLog()
	for _, l := range []*Log{quiet, loud} {
		l.Play(tone(440, 0.2, 2), Options{})
	}
	loud.SetTick(60)
	loud.Play(tone(1000, 3, 0.25), Options{})
	want, got := channel(render(quiet, Settings{}, 96000), 0), channel(render(loud, Settings{}, 96000), 0)
	if before, after := 59*TickFrames, 120*TickFrames; !slices.Equal(got[:before], want[:before]) || !slices.Equal(got[after:], want[after:]) {
		t.Error("the limiter changed samples over a tick before the loud part, or over 0.25 s after it")
	}
	near(t, "the peak", peak(got), clipCeiling, 0.002)
	for i := 60 * TickFrames; i < 90*TickFrames; i++ {
		if sum := float64(want[i]) + 3*math.Sin(fmath.Tau*float64(i)/48); math.Abs(sum) > 0.5 {
			near(t, "the gain in the loud part", float64(got[i])/sum, clipCeiling/3.2, 0.01)
		}
	}
}

func TestLimiterCatchesTheFirstSampleAndPeaksBetweenSamples(t *testing.T) {
	l := newLog()
	l.Play(mono("crest", wave(4000, func(i float64) float64 { return 2 * math.Sin(math.Pi*(i/2+0.25)) })), Options{})
	out := channel(render(l, Settings{}, 4000), 0)
	near(t, "the samples of a wave that peaks between them", peak(out), clipCeiling/math.Sqrt2, 0.015)
}

func TestSamplesDoNotDependOnHowTheyAreRead(t *testing.T) {
	l, s := busyLog(300, nil), Settings{Gain: 3}
	want := render(l, s, 300*TickFrames)
	m, rng := NewMixer(l, s), fmath.NewRand(1, 1)
	for at := 0; at < len(want)-4000; {
		skip, part := rng.Int(1000), make([]float32, 2*rng.Int(1000))
		m.Skip(skip)
		m.Read(part)
		if at += 2*skip + len(part); !slices.Equal(part, want[at-len(part):at]) {
			t.Fatalf("the samples before %d differ", at/2)
		}
	}
}

func TestLiveMixerMatchesTheRender(t *testing.T) {
	for _, start := range []int{0, 70} {
		var m *Mixer
		var got []float32
		s := Settings{Gain: 3}
		if start > 0 {
			s.Gain = 0.2 // A late start has not heard what the limiter has.
		}
		l := busyLog(300, func(l *Log) {
			if l.tick == start {
				m = NewLiveMixer(l, s, start)
			}
			if m != nil {
				part := make([]float32, 2*m.Ready())
				m.Read(part)
				got = append(got, part...)
			}
		})
		if want := render(l, s, 298*TickFrames)[2*start*TickFrames:]; !slices.Equal(got, want) {
			t.Errorf("from tick %d, the %d live samples differ from the %d rendered", start, len(got), len(want))
		}
	}
}

func TestBadNumbersGiveGoodSamples(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	l := newLog()
	bad := mono("bad", []float32{float32(nan), float32(inf), -1e30, 0.5})
	for _, x := range []float64{nan, inf, -inf, -1, 1e300, 1e-300} {
		l.Play(bad, Options{Volume: x, Pitch: x, Vary: x, Pan: x, Loop: true}).SetPitch(x)
		l.Play(Sequence("s", x, func() []Note { return []Note{{Sound: bad, Variant: -3, At: x, Volume: x, Pan: x}, {}} }), Options{Loop: true})
		l.Music(bad, MusicOptions{Volume: x, Fade: x})
		l.Duck(x, x)
	}
	l.Play(nil, Options{}).Stop()
	l.Play(new(Sound), Options{Loop: true, Pitch: 2})
	if p := peak(render(l, Settings{}, 2000)); !(p > 0 && p < 1) {
		t.Errorf("the peak is %v", p)
	}
}
