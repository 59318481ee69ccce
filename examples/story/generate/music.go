package main

import (
	"bytes"
	"slices"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"github.com/retake-engine/retake/fmath"
)

// A low rate and 12 bits keep the file small, and a soft music box needs no more.
const (
	sampleRate  = 12000
	unusedBits  = 4
	beatSamples = sampleRate * 6 / 10
	rest        = 0
)

// lullaby is eight bars of waltz that loop: the last notes ring on over the first.
func lullaby() []float64 {
	bars := []struct{ chord, tune [3]int }{ // MIDI keys
		{[3]int{53, 60, 69}, [3]int{81, rest, 79}},
		{[3]int{52, 60, 67}, [3]int{76, 79, 84}},
		{[3]int{50, 57, 65}, [3]int{81, rest, 77}},
		{[3]int{45, 57, 64}, [3]int{76, rest, 72}},
		{[3]int{46, 58, 65}, [3]int{74, 77, 81}},
		{[3]int{45, 57, 65}, [3]int{79, 77, 72}},
		{[3]int{48, 58, 64}, [3]int{74, rest, 76}},
		{[3]int{53, 60, 69}, [3]int{77, rest, rest}},
	}
	samples := make([]float64, 3*len(bars)*beatSamples)
	for i, bar := range bars {
		for beat := range 3 {
			const echoSamples = beatSamples * 3 / 4
			at := (3*i + beat) * beatSamples
			pluck(samples, at, bar.chord[beat], 0.11)
			if key := bar.tune[beat]; key != rest {
				pluck(samples, at, key, 0.2)
				pluck(samples, at+echoSamples, key, 0.04)
			}
		}
	}
	return samples
}

// bell is two strokes of the harbour's.
func bell() []float64 {
	samples := make([]float64, 8*beatSamples)
	for stroke := range 2 {
		pluck(samples, stroke*beatSamples, 77, 0.3)
		pluck(samples, stroke*beatSamples, 89, 0.1)
	}
	return samples
}

// pluck adds one tine: a long fundamental, and overtones that die sooner.
func pluck(samples []float64, at, key int, level float64) {
	const attackSeconds, lengthSeconds = 0.004, 4
	hertz := fmath.Mul(440, fmath.Pow(2, float64(key-69)/12))
	for _, partial := range []struct{ ratio, level, decay float64 }{{1, 1, 1.7}, {2, 0.22, 3.5}, {4.02, 0.08, 9}} {
		for i := range lengthSeconds * sampleRate {
			t := float64(i) / sampleRate
			envelope := fmath.Ramp(0, attackSeconds, t) * fmath.Exp(-partial.decay*t)
			samples[(at+i)%len(samples)] += fmath.Mul(level*partial.level*envelope, fmath.Sin(fmath.Tau*hertz*partial.ratio*t))
		}
	}
}

func encodeFLAC(samples []float64) ([]byte, error) {
	const blockSamples = beatSamples / 4
	var out bytes.Buffer
	e, err := flac.NewEncoder(&out, &meta.StreamInfo{
		BlockSizeMin: blockSamples, BlockSizeMax: blockSamples, SampleRate: sampleRate,
		NChannels: 1, BitsPerSample: 16 - unusedBits, NSamples: uint64(len(samples)),
	})
	if err != nil {
		return nil, err
	}
	for block := range slices.Chunk(samples, blockSamples) {
		channel := &frame.Subframe{SubHeader: frame.SubHeader{Pred: frame.PredVerbatim}, NSamples: len(block)}
		for _, x := range block {
			channel.Samples = append(channel.Samples, int32(fmath.Round(fmath.Mul(x, 1<<(15-unusedBits)))))
		}
		header := frame.Header{HasFixedBlockSize: true, BlockSize: blockSamples, SampleRate: sampleRate, Channels: frame.ChannelsMono, BitsPerSample: 16 - unusedBits}
		if err := e.WriteFrame(&frame.Frame{Header: header, Subframes: []*frame.Subframe{channel}}); err != nil {
			return nil, err
		}
	}
	err = e.Close()
	return out.Bytes(), err
}
