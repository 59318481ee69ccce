package mix

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
)

const (
	// duckAttackTicks is how long the music takes to dip.
	duckAttackTicks = 2
	// addedMusicVolume is for a music file in a game that plays no music itself.
	addedMusicVolume = 0.8
)

// bus sums the cues of a log, a tick at a time. A tick's samples depend on the
// log up to the tick after it, because a change is approached in advance.
type bus struct {
	log     *Log
	replace replacements
	tick    int

	cues, ducks int // how many of the log's have been taken up
	voices      []*voice
	dips        []duck
	added       *voice // the music file, while the game has played no music
	scratch     scratch
}

func newBus(l *Log, r replacements, tick int) *bus {
	b := &bus{log: l, replace: r, tick: tick, scratch: scratch{pitched: new(tickSamples)}}
	if r.music != nil && !slices.ContainsFunc(l.cues, func(c *Cue) bool { return c.record.Music }) {
		b.added = b.start(musicCue(r.music, 0, addedMusicVolume))
	}
	return b
}

// start gives a cue a voice, and catches it up if it began earlier.
func (b *bus) start(c *Cue) *voice {
	sound := b.replace.sound(c)
	if sound == nil {
		return nil
	}
	v := newVoice(c, sound.variant(c.pick))
	if v.skipTo(b.tick); !v.finished() {
		b.voices = append(b.voices, v)
	}
	return v
}

// skipTo goes forward to a tick without mixing. Cues on the way are caught up by next.
func (b *bus) skipTo(tick int) {
	b.tick = tick
	for _, v := range b.voices {
		v.skipTo(tick)
	}
	b.voices = slices.DeleteFunc(b.voices, (*voice).finished)
}

// next overwrites out with the next tick.
func (b *bus) next(out [2][]float32) {
	for ; b.cues < len(b.log.cues) && b.log.cues[b.cues].record.Tick <= b.tick; b.cues++ {
		c := b.log.cues[b.cues]
		if c.record.Music && b.added != nil {
			b.added.stopTick, b.added = b.tick+1, nil
		}
		b.start(c)
	}
	for ; b.ducks < len(b.log.ducks) && b.log.ducks[b.ducks].tick <= b.tick; b.ducks++ {
		b.dips = append(b.dips, b.log.ducks[b.ducks])
	}
	b.dips = slices.DeleteFunc(b.dips, func(d duck) bool { return b.tick >= d.tick+duckAttackTicks+d.ticks })
	musicFrom, musicTo := b.musicLevel(b.tick), b.musicLevel(b.tick+1)

	clear(out[0])
	clear(out[1])
	for _, v := range b.voices {
		if v.cue.record.Music {
			v.mix(out, &b.scratch, musicFrom, musicTo)
		} else {
			v.mix(out, &b.scratch, 1, 1)
		}
	}
	b.voices = slices.DeleteFunc(b.voices, (*voice).finished)
	b.tick++
}

// musicLevel is what the deepest dip leaves of the music at the start of a tick.
func (b *bus) musicLevel(tick int) float64 {
	deepest := 0.0
	for _, d := range b.dips {
		age := float64(tick - d.tick)
		recovered := fmath.Ramp(0, float64(d.ticks), age-duckAttackTicks)
		shape := min(age/duckAttackTicks, 1-fmath.EaseInOut(recovered))
		deepest = max(deepest, fmath.Mul(d.depth, shape))
	}
	return 1 - deepest
}
