package mix

import (
	"context"
	"fmt"
	"math"

	"github.com/retake-engine/retake/fmath"
)

const (
	// MinLoudness is the quietest target that Normalize takes, in LUFS.
	MinLoudness = -60
	// MaxLoudness is the loudest.
	MaxLoudness = -5

	minGain, maxGain = 1e-5, 1e3

	// From ITU-R BS.1770: loudness is averaged over windows of 400 ms, 100 ms apart,
	// leaving out those under -70 LUFS and then those 10 LU under the rest.
	hopBlocks    = SampleRate / 10 / blockFrames
	windowHops   = 4
	offsetLU     = -0.691
	absoluteGate = 1.1724653e-7 // the power of -70 LUFS
	relativeGate = 0.1

	// maxLimitingDB is how far past the plain gain Normalize goes to make up for the limiter.
	maxLimitingDB = 24
	toleranceLU   = 0.03
	searchSteps   = 16
)

// Normalize returns s with the one gain that brings the first frames of the log
// to a loudness after limiting, and with a ceiling that leaves room for a codec.
// Silence is left as it is. The log must not change afterwards.
func Normalize(ctx context.Context, l *Log, s Settings, frames int, lufs float64) (Settings, error) {
	if !(lufs >= MinLoudness && lufs <= MaxLoudness) {
		return s, fmt.Errorf("loudness %v is out of range; use %d to %d LUFS, such as -14", lufs, MinLoudness, MaxLoudness)
	}
	var err error
	if s.replace, err = levelSong(ctx, l, s, frames); err != nil {
		return s, err
	}
	p, start, err := measure(ctx, &premixers{log: l, replace: s.replace, helpers: s.Helpers}, frames)
	if err != nil {
		return s, err
	}
	s.Gain, s.Loudness, s.ceiling, s.kept = 1, 0, codecCeiling, kept{l, start}
	plain := p.loudness(1, math.Inf(1))
	if math.IsInf(plain, -1) {
		return s, nil
	}

	// The limiter only takes away, so the answer lies at or a little above the plain
	// gain. Secant steps find it, kept within a shrinking bracket.
	db, slope := lufs-plain, 1.0
	low, high := db-maxLimitingDB, db+maxLimitingDB
	var lastDB, last float64
	for step := range searchSteps {
		gain := fmath.Clamp(fmath.Exp(db*(math.Ln10/20)), minGain, maxGain)
		got := p.loudness(gain, codecCeiling)
		if step == 0 || math.Abs(got-lufs) < math.Abs(s.Loudness-lufs)-toleranceLU/3 {
			s.Gain, s.Loudness = gain, got
		}
		if math.Abs(got-lufs) < toleranceLU {
			break
		}
		if got < lufs {
			low = db
		} else {
			high = db
		}
		if step > 0 {
			slope = (got - last) / (db - lastDB)
		}
		lastDB, last = db, got
		if db += (lufs - got) / slope; !(db > low && db < high) {
			db = float64((low + high) / 2)
		}
	}
	return s, nil
}

// profile is all that the limiter and the meter need of a mix, so that gains can
// be tried without mixing again. It takes 4.8 kB for each second.
type profile []struct {
	peak  float32 // attackBlocks ahead, as the limiter takes it
	power float32 // K-weighted, summed over both channels
}

func measure(ctx context.Context, from *premixers, frames int) (p profile, start []premixed, err error) {
	// The first tick is the silence before the start.
	ticks := 1 + (max(0, frames)+TickFrames-1)/TickFrames
	p, start = make(profile, ticks*tickBlocks), make([]premixed, min(ticks, keptTicks))
	spare := make([]premixed, min(ticks-len(start), batchTicks))
	var weight weighting
	for first := 0; first < ticks; first += batchTicks {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		batch := spare
		if first < len(start) {
			batch = start[first:]
		}
		batch = batch[:min(ticks-first, batchTicks)]
		from.fill(batch, first-1)
		// The weighting filter never quite forgets, so it takes the ticks in order.
		for tick := range batch {
			for i, peak := range batch[tick].peaks {
				block := &p[(first+tick)*tickBlocks+i]
				block.peak, block.power = peak, float32(weight.power(batch[tick].block(i)))
			}
		}
	}
	return p, start, nil
}

// loudness returns the gated loudness in LUFS after a gain and the limiter; -Inf for silence.
func (p profile) loudness(gain, ceiling float64) float64 {
	limiter := newLimiter(ceiling / gain)
	for _, block := range p[:tickBlocks] {
		limiter.next(block.peak)
	}
	blocks := p[tickBlocks:]
	hops := make([]float64, len(blocks)/hopBlocks+1)
	for i, block := range blocks {
		from, to := limiter.next(block.peak)
		hops[i/hopBlocks] += fmath.Mul(float64(block.power), from*to)
	}

	// The standard has no answer for less than one window, so that counts as one.
	windows := make([]float64, max(1, len(hops)-windowHops))
	scale := gain * gain / float64(max(1, min(len(blocks), windowHops*hopBlocks)))
	for i := range windows {
		for _, hop := range hops[i:min(len(hops), i+windowHops)] {
			windows[i] += fmath.Mul(hop, scale)
		}
	}
	gate := max(absoluteGate, relativeGate*meanAbove(windows, absoluteGate))
	return offsetLU + fmath.Mul(10/math.Ln10, fmath.Log(meanAbove(windows, gate)))
}

func meanAbove(powers []float64, gate float64) float64 {
	sum, n := 0.0, 0
	for _, power := range powers {
		if power > gate {
			sum, n = sum+power, n+1
		}
	}
	return sum / float64(max(1, n))
}
