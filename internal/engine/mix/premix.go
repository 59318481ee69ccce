package mix

// tickSamples is one tick of both channels.
type tickSamples [2][TickFrames]float32

// premixed is one tick of a bus, before the gain and the limiter.
type premixed struct {
	samples tickSamples
	// peaks are the true peaks of the blocks that lie attackBlocks after this tick's.
	peaks [tickBlocks]float32
	_     [3]float32 // keeps the next one's samples on a 32-byte boundary
}

// block returns one block of the tick.
func (p *premixed) block(b int) (left, right *[blockFrames]float32) {
	return (*[blockFrames]float32)(p.samples[0][b*blockFrames:]), (*[blockFrames]float32)(p.samples[1][b*blockFrames:])
}

// premixer runs a tick behind a bus, so that it sees peaks coming.
// Its first tick is the one before the bus's first, and is silent.
type premixer struct {
	bus    *bus
	window *[2][2 * TickFrames]float32 // this tick and the next
}

func newPremixer(l *Log, r replacements, tick int) premixer {
	return premixer{bus: newBus(l, r, tick), window: new([2][2 * TickFrames]float32)}
}

// tick is the one that next gives.
func (p premixer) tick() int { return p.bus.tick - 1 }

func (p premixer) next(out *premixed) {
	left, right := &p.window[0], &p.window[1]
	for ch := range p.window {
		copy(p.window[ch][:], p.window[ch][TickFrames:])
		copy(out.samples[ch][:], p.window[ch][:])
	}
	p.bus.next([2][]float32{left[TickFrames:], right[TickFrames:]})
	taps := oversampler()
	for b := range out.peaks {
		at := (b+attackBlocks)*blockFrames - peakReach
		out.peaks[b] = max(truePeak((*peakWindow)(left[at:]), taps), truePeak((*peakWindow)(right[at:]), taps))
	}
}

// keptTicks is how much of a run Normalize keeps so that it need not be mixed
// twice: 48 s, which is most short videos, in 19 MB.
const keptTicks = 3 * batchTicks

// kept is the start of a finished log's premix, from the silent tick before tick 0.
type kept struct {
	log   *Log
	ticks []premixed
}
