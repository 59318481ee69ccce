package mix

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/crew"
)

// Ceilings for true peaks, as amplitudes.
const (
	clipCeiling = 0.97 // -0.26 dB: only enough to prevent clipping
	// codecCeiling, -2.5 dB, leaves AAC room to overshoot and still stay under -1 dB.
	codecCeiling = 0.75
)

// Settings say how a log is mixed. The zero value mixes it as the game played it.
type Settings struct {
	// Gain multiplies the amplitude before the limiter. Zero means 1.
	Gain float64
	// Loudness is what Normalize reached, in LUFS, or zero if it found only
	// silence. It misses the target only if the sound is too sparse to get there.
	Loudness float64
	// Helpers, if any, share the work of Build, Normalize and long reads. They change no sample.
	Helpers *crew.Crew

	ceiling float64 // zero means clipCeiling
	replace replacements
	kept    kept
}

// Mixer turns a log into samples, in constant memory.
// Any number may read a finished log at once.
type Mixer struct {
	premixers premixers
	tick      int        // the next to be limited
	premixed  []premixed // ticks that need no mixing, starting with that one
	batch     []premixed // where more are made when those run out
	limiter   limiter
	gain      float64
	primed    bool
	out       [2 * TickFrames]float32 // interleaved
	unread    []float32               // the end of out
}

// NewMixer returns a mixer that starts at sample 0.
func NewMixer(l *Log, s Settings) *Mixer {
	m := NewLiveMixer(l, s, 0)
	if s.kept.log == l {
		m.premixed = s.kept.ticks
	}
	return m
}

// NewLiveMixer returns a mixer that starts at a tick, with earlier cues still
// sounding, and may follow a log that grows. Use it on the goroutine that runs
// the game, between ticks, and read no more than Ready says.
func NewLiveMixer(l *Log, s Settings, tick int) *Mixer {
	gain := fmath.Clamp(orOne(s.Gain), minGain, maxGain)
	if s.ceiling == 0 {
		s.ceiling = clipCeiling
	}
	return &Mixer{
		premixers: premixers{log: l, replace: s.replace, helpers: s.Helpers, start: tick},
		tick:      tick - 1, limiter: newLimiter(s.ceiling / gain), gain: gain,
	}
}

// Ready returns how many stereo frames can be read that no later tick can change.
// They end two ticks before the end of the one that last ran.
func (m *Mixer) Ready() int {
	ticks := m.premixers.log.tick - 1 - m.tick
	if !m.primed {
		ticks--
	}
	return len(m.unread)/2 + max(0, ticks)*TickFrames
}

// Read fills dst with the next interleaved samples, which are the same however
// the calls cut them up. After the last cue it reads silence, or music, for ever.
func (m *Mixer) Read(dst []float32) {
	for len(dst) > 0 {
		if len(m.unread) == 0 {
			m.refill((len(dst) + 1) / 2)
		}
		n := copy(dst, m.unread)
		dst, m.unread = dst[n:], m.unread[n:]
	}
}

// Skip passes over some stereo frames. It mixes them, since the limiter remembers them.
func (m *Mixer) Skip(frames int) {
	for frames > 0 {
		if len(m.unread) == 0 {
			m.refill(frames)
		}
		n := min(frames, len(m.unread)/2)
		frames, m.unread = frames-n, m.unread[2*n:]
	}
}

// refill limits the next tick, on the way to so many frames.
func (m *Mixer) refill(frames int) {
	if !m.primed {
		// The silent tick before the first lets the limiter see that one coming.
		m.limit(m.next(1))
		m.primed = true
	}
	m.limit(m.next((frames + TickFrames - 1) / TickFrames))
	m.unread = m.out[:]
}

// next returns the next tick. It premixes no more than are wanted, for a live log has no more.
func (m *Mixer) next(wanted int) *premixed {
	if len(m.premixed) == 0 {
		wanted = min(wanted, batchTicks)
		if len(m.batch) < wanted {
			m.batch = make([]premixed, wanted)
		}
		m.premixed = m.batch[:wanted]
		m.premixers.fill(m.premixed, m.tick)
	}
	p := &m.premixed[0]
	m.tick, m.premixed = m.tick+1, m.premixed[1:]
	return p
}

func (m *Mixer) limit(p *premixed) {
	for b, peak := range p.peaks {
		from, to := m.limiter.next(peak)
		gain, slope := float32(m.gain*from), float32(m.gain*(to-from)/blockFrames)
		left, right := p.block(b)
		out := (*[2 * blockFrames]float32)(m.out[2*b*blockFrames:])
		for i := range blockFrames {
			out[2*i], out[2*i+1] = left[i]*gain, right[i]*gain
			gain += slope
		}
	}
}
