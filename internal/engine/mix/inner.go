package mix

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// innerLog is what the log of a run inside a run keeps besides its cues and ducks.
type innerLog struct {
	// music holds the calls on the music since the last Adopt.
	music []musicCall
	// loops holds the looping cues that were handed on.
	loops []*Cue
}

// musicCall is a call of PauseMusic if paused is set, and else one of Music.
type musicCall struct {
	paused  *bool
	sound   *Sound
	options MusicOptions
}

// NewInnerLog returns a log that is never mixed. It holds what it is given until another adopts it.
func NewInnerLog(rng *fmath.Rand, muted bool) *Log {
	return &Log{rng: rng, muted: muted, inner: &innerLog{}}
}

// Adopt moves what an inner log holds into this tick. Later changes to its cues are logged here.
func (l *Log) Adopt(from *Log) {
	in := from.inner
	for _, call := range in.music {
		if call.paused != nil {
			l.PauseMusic(*call.paused)
		} else {
			l.Music(call.sound, call.options)
		}
	}
	for _, d := range from.ducks {
		d.tick = l.tick
		l.ducks = append(l.ducks, d)
	}
	for _, c := range from.cues {
		if c.stopped {
			continue // before it could be heard
		}
		c.fold()
		c.log, c.record.Tick = l, l.tick
		l.cues = append(l.cues, c)
		if c.record.Loop {
			in.loops = append(slices.DeleteFunc(in.loops, func(c *Cue) bool { return c.stopped }), c)
		}
	}
	in.music, from.ducks, from.cues = nil, nil, nil
}

// Hush drops what an inner log holds, except what would go on sounding: its loops, and
// the last call of each kind on the music.
func (l *Log) Hush() {
	l.cues = slices.DeleteFunc(l.cues, func(c *Cue) bool {
		c.fold()
		c.stopped = c.stopped || !c.record.Loop
		return c.stopped
	})
	calls := l.inner.music
	l.ducks, l.inner.music = nil, calls[:0]
	for i, call := range calls {
		later := func(other musicCall) bool { return (other.paused == nil) == (call.paused == nil) }
		if !slices.ContainsFunc(calls[i+1:], later) {
			l.inner.music = append(l.inner.music, call)
		}
	}
}

// StopLoops stops the looping cues that an inner log has handed on.
func (l *Log) StopLoops() {
	for _, c := range l.inner.loops {
		c.Stop()
	}
}

// fold makes a cue start as its changes have left it.
func (c *Cue) fold() {
	r := &c.record
	r.Volume = c.lastVolume()
	for _, change := range r.Changes {
		if change.Pitch != 0 {
			r.Pitch = change.Pitch
		}
	}
	r.Changes = nil
}
