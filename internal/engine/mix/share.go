package mix

import (
	"slices"
	"sync"

	"github.com/retake-engine/retake/internal/base/crew"
)

const (
	// partTicks is the unit of parallel work.
	partTicks = ticksPerSecond / 2
	// batchTicks is the most that is premixed at a time: 16 s, in 6 MB.
	batchTicks = 32 * partTicks
)

// premixers premix a log in parts, side by side. Nothing before the limiter has a
// memory but the voices' positions, so the samples do not depend on the cuts.
type premixers struct {
	log     *Log
	replace replacements
	helpers *crew.Crew
	start   int // the tick after the silent one

	mu   sync.Mutex
	idle []premixer // by their next tick
}

// fill premixes the ticks from first on. Each call must start past the last one's.
func (ps *premixers) fill(out []premixed, first int) {
	if len(out) <= partTicks {
		ps.fillPart(out, first)
		return
	}
	ps.helpers.Each((len(out)+partTicks-1)/partTicks, func(part int) {
		at := part * partTicks
		ps.fillPart(out[at:min(at+partTicks, len(out))], first+at)
	})
}

func (ps *premixers) fillPart(out []premixed, first int) {
	p := ps.take(first)
	if p.tick() < first {
		p.bus.skipTo(first)
		p.next(&out[0]) // what it held is stale
	}
	for i := range out {
		p.next(&out[i])
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.idle = slices.Insert(ps.idle, ps.notPast(p.tick()), p)
}

// take returns the premixer that has the least to skip, since none can go back.
func (ps *premixers) take(tick int) premixer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	n := ps.notPast(tick)
	if n == 0 {
		return newPremixer(ps.log, ps.replace, ps.start)
	}
	p := ps.idle[n-1]
	ps.idle = slices.Delete(ps.idle, n-1, n)
	return p
}

// notPast counts the idle premixers that have not passed a tick.
func (ps *premixers) notPast(tick int) (n int) {
	for n < len(ps.idle) && ps.idle[n].tick() <= tick {
		n++
	}
	return n
}

// Build makes, side by side, the synthesised sounds that the first frames of a
// finished log play. Without it they are made one by one, as a mixer meets them.
func (s Settings) Build(l *Log, frames int) {
	type variant struct {
		sound *Sound
		n     uint32
	}
	var wanted []variant
	seen := map[variant]bool{}
	want := func(sound *Sound, n uint32) {
		if v := (variant{sound, n % uint32(max(1, sound.count))}); sound.synth != nil && !seen[v] {
			wanted, seen[v] = append(wanted, v), true
		}
	}
	for _, c := range l.cues {
		sound, heard := s.replace.sound(c), c.leastHeard(frames)
		if sound == nil || heard <= 0 {
			continue
		}
		if want(sound, c.pick); len(sound.sources) == 0 {
			continue
		}
		if piece, ok := sound.variant(c.pick).(*sequence); ok {
			piece.once.Do(piece.place)
			for _, note := range piece.notes {
				if float64(note.start) >= heard {
					break
				}
				want(note.sound, note.variant)
			}
		}
	}
	s.Helpers.Each(len(wanted), func(i int) { wanted[i].sound.variant(wanted[i].n) })
}

// leastHeard returns how many of its sound's frames a cue is sure to play within the first of a mix.
func (c *Cue) leastHeard(frames int) float64 {
	pitch := c.record.Pitch
	for _, change := range c.record.Changes {
		if change.Pitch != 0 {
			pitch = min(pitch, change.Pitch)
		}
		if change.Stop {
			frames = min(frames, change.Tick*TickFrames)
		}
	}
	return float64(frames-c.record.Tick*TickFrames) * pitch
}
