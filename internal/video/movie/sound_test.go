package movie

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/crew"
	"github.com/retake-engine/retake/internal/video/aac"
)

// signal returns so many frames of a function of the frame and the channel.
func signal(frames int, at func(i float64, ch int) float64) []float32 {
	mix := make([]float32, channels*frames)
	for i := range mix {
		mix[i] = float32(at(float64(i/channels), i%channels))
	}
	return mix
}

func roundTrip(t *testing.T, mix []float32) []float32 {
	t.Helper()
	groups, _ := film(t, 1, 1)
	return decodeSound(t, assemble(t, 1, groups, mix))
}

func energy(samples []float32) (sum float64) {
	for _, x := range samples {
		sum += float64(x) * float64(x)
	}
	return sum
}

func difference(got, want []float32) []float32 {
	d := slices.Clone(want)
	for i := range d {
		d[i] -= got[i]
	}
	return d
}

func decibels(ratio float64) float64 { return 10 * math.Log10(ratio) }

func TestChunksAreThePacketsOfTheWhole(t *testing.T) {
	const packets = batchPackets + chunkPackets + 2
	mix := tune((packets-1)*aac.PacketFrames - 100)
	padded := make([]float32, samplesAround(packets))
	copy(padded[channels*(aac.Before+aac.Priming):], mix)
	want, wantSizes, err := new(aac.Encoder).Encode(nil, nil, padded)
	must(t, err)

	helpers := crew.New()
	defer helpers.Dismiss()
	for range 3 {
		go helpers.Help()
	}
	w := newWriter(t, 60)
	must(t, w.AddAudio(t.Context(), helpers, reader(mix), len(mix)/channels))
	var got bytes.Buffer
	for _, c := range w.sound.chunks {
		must(t, w.spool.copyTo(&got, c.spooled, c.size()))
	}
	if !bytes.Equal(got.Bytes(), want) || !slices.Equal(sampleSizes(w.sound.chunks), wantSizes) {
		t.Error("the packets differ")
	}
}

func TestJoinsAreNoWorseThanElsewhere(t *testing.T) {
	const joins, chunkSamples, packetSamples = 12, channels * chunkPackets * aac.PacketFrames, channels * aac.PacketFrames
	rng := fmath.NewRand(1, 2)
	mix := signal((joins+2)*chunkSamples/channels, func(i float64, _ int) float64 { return 0.05*fmath.Sin(i*0.1) + rng.Range(-0.1, 0.1) })
	noise := difference(roundTrip(t, mix), mix)[chunkSamples/2:][:joins*chunkSamples]
	var atJoins float64
	for join := range joins {
		// This is where a chunk's last packet overlaps the next one's first.
		atJoins += energy(noise[join*chunkSamples+chunkSamples/2-packetSamples:][:packetSamples])
	}
	if dB := decibels(atJoins * chunkPackets / energy(noise)); math.Abs(dB) > 0.3 {
		t.Errorf("the error at the joins differs by %.2f dB from the mean", dB)
	}
}

func TestHardSoundsAreFaithful(t *testing.T) {
	const frames = sampleRate / 2
	rng := fmath.NewRand(1, 2)
	fade := func(i float64) float64 { return fmath.Sin(i * math.Pi / frames) }
	cases := []struct {
		name string
		dB   float64
		at   func(i float64, ch int) float64
	}{
		{"a loud bass", 28, func(i float64, _ int) float64 { return fade(i) * fmath.Sin(i*0.005) }},
		{"a tone at -60 dB", 26, func(i float64, _ int) float64 { return 0.001 * fade(i) * fmath.Sin(i*0.1) }},
		{"opposite sides", 28, func(i float64, ch int) float64 { return float64(1-2*ch) * 0.5 * fade(i) * fmath.Sin(i*0.1) }},
		{"one side", 28, func(i float64, ch int) float64 { return float64(ch) * 0.5 * fade(i) * fmath.Sin(i*0.1) }},
		{"a square wave", 20, func(i float64, _ int) float64 { return math.Copysign(0.7*fade(i), fmath.Sin(i*0.02)) }},
		{"a sweep to 15 kHz", 10, func(i float64, _ int) float64 { return 0.5 * fade(i) * fmath.Sin(i*i/frames) }},
		// A fifth of its energy is above the highest band.
		{"white noise", 5, func(i float64, _ int) float64 { return fade(i) * rng.Range(-1, 1) }},
	}
	var mix []float32
	for _, c := range cases {
		mix = append(mix, signal(frames, c.at)...)
		mix = append(mix, make([]float32, channels*frames)...)
	}
	noise := difference(roundTrip(t, mix), mix)
	for i, c := range cases {
		from, to := 2*i*channels*frames, (2*i+1)*channels*frames
		if dB := decibels(energy(mix[from:to]) / energy(noise[from:to])); dB < c.dB {
			t.Errorf("%s: the noise is only %.1f dB down, want %v", c.name, dB, c.dB)
		}
		if after := noise[to:][channels*2*aac.PacketFrames : channels*frames/2]; energy(after) != 0 {
			t.Errorf("%s: the silence after it is not silent", c.name)
		}
	}
}

func TestNoNoiseComesBeforeAnAttack(t *testing.T) {
	// The hits fall at every place in a packet. A short window is 5.3 ms long.
	const hits, apart, window = 32, 6*aac.PacketFrames + 32, 256
	rng := fmath.NewRand(1, 2)
	mix := signal((hits+1)*apart, func(i float64, _ int) float64 {
		return rng.Range(-0.8, 0.8) * fmath.Exp(-math.Mod(i, apart)/200)
	})
	got := roundTrip(t, mix)
	for hit := 1; hit <= hits; hit++ {
		before := got[channels*(hit*apart-2*aac.PacketFrames) : channels*(hit*apart-window)]
		if peak := slices.Max(before); peak > 1e-4 {
			t.Errorf("hit %d has an echo of %v before it", hit, peak)
		}
	}
}
