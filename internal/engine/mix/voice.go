package mix

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

// voice is a cue that is sounding. Its fields describe the first sample of a tick.
type voice struct {
	cue    *Cue
	read   reader
	frames int
	stereo bool

	tick          int
	frame         int    // position in the source,
	fraction      uint32 // and in 2^-32 of a frame
	pitch, volume float64
	changes       int // how many of the cue's are applied
	stopTick      int
	paused        bool
}

func newVoice(c *Cue, src source) *voice {
	v := &voice{
		cue: c, read: src.open(c.record.Loop),
		tick: c.record.Tick, pitch: c.record.Pitch, volume: c.record.Volume, stopTick: math.MaxInt32,
	}
	v.frames, v.stereo = src.shape()
	v.frame = fmath.Round(c.record.Start * ticksPerSecond * TickFrames)
	v.applyChanges()
	return v
}

func (v *voice) applyChanges() {
	for _, c := range v.cue.record.Changes[v.changes:] {
		if c.Tick > v.tick {
			return
		}
		v.changes++
		if c.Pitch != 0 {
			v.pitch = c.Pitch
		}
		if c.Volume != nil {
			v.volume = *c.Volume
		}
		if c.Paused != nil {
			v.paused = *c.Paused
		}
		if c.Stop {
			v.stopTick = c.Tick
		}
	}
}

func (v *voice) finished() bool {
	if v.tick-v.cue.fadeOut >= v.stopTick {
		return true
	}
	// A filter rings on a little after the last frame.
	return !v.cue.record.Loop && v.frame >= v.frames+maxTaps/2
}

// amplitude includes the fades, which keep the power of a cross-fade level.
func (v *voice) amplitude() float64 {
	a := v.volume * v.volume
	if age := v.tick - v.cue.record.Tick; age < v.cue.fadeIn {
		a *= math.Sqrt(float64(age) / float64(v.cue.fadeIn))
	}
	if since := v.tick - v.stopTick; since >= v.cue.fadeOut || v.paused {
		return 0
	} else if since > 0 {
		a *= math.Sqrt(1 - float64(since)/float64(v.cue.fadeOut))
	}
	return a
}

// advance moves to the next tick. It returns the glide through this one, from the whole frame it began in.
func (v *voice) advance() glide {
	from, wasPaused := v.pitch, v.paused
	v.tick++
	if v.applyChanges(); wasPaused && v.paused {
		return glide{}
	}
	// Each step is the pitch half way to the next sample, so the sum is the exact integral.
	accel := int64((v.pitch - from) * oneFrame / TickFrames)
	p := glide{at: int64(v.fraction), step: int64(from*oneFrame) + accel/2, accel: accel}
	end := p.after(TickFrames).at
	v.frame, v.fraction = v.frame+int(end>>32), uint32(end)
	return p
}

func (v *voice) skipTo(tick int) {
	for v.tick < tick && !v.finished() {
		v.advance()
	}
}

// scratch is the working space that voices take turns with.
type scratch struct {
	source  [2][]float32
	pitched *tickSamples // on its own, to be aligned
}

// mix adds one tick to out, at a level that runs from one value to another.
func (v *voice) mix(out [2][]float32, s *scratch, levelFrom, levelTo float64) {
	frame, pitch, from := v.frame, v.pitch, fmath.Mul(levelFrom, v.amplitude())
	p := v.advance()
	to := fmath.Mul(levelTo, v.amplitude())
	if from == 0 && to == 0 {
		return
	}

	left, right := s.pitched[0][:], s.pitched[1][:]
	if p == (glide{step: oneFrame}) {
		v.read(left, right, frame)
	} else {
		f := cueFilter(max(pitch, v.pitch))
		sourceLeft, sourceRight := grow(&s.source, f.span(p, TickFrames))
		v.read(sourceLeft, sourceRight, frame-f.lead())
		resample(left, sourceLeft, f, p)
		if v.stereo {
			resample(right, sourceRight, f, p)
		}
	}
	if !v.stereo {
		right = left
	}
	panLeft, panRight := panGains(v.cue.record.Pan)
	slope := (to - from) / TickFrames
	addRamp(out[0], left, float32(from*panLeft), float32(slope*panLeft))
	addRamp(out[1], right, float32(from*panRight), float32(slope*panRight))
}

// panGains keep the power level, and leave a centred sound as it is.
func panGains(pan float64) (left, right float64) { return math.Sqrt(1 - pan), math.Sqrt(1 + pan) }
