package aac

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/aaccode"
)

// The tests that decode the packets are in package movie.

// bursts is a tone under bursts of noise, which come at all distances and on either side.
func bursts(packets int) []float32 {
	mix, rng := make([]float32, channels*(Before+packets*PacketFrames+After)), fmath.NewRand(1, 2)
	var level [channels]float64
	for i := range mix {
		if level[i%2] *= 0.99; rng.Int(6000) == 0 {
			level[i%2] = rng.Range(0, 0.8)
		}
		mix[i] = float32(0.1*fmath.Sin(float64(i/2)*0.05) + rng.Range(-1, 1)*(level[i%2]+0.002))
	}
	return mix
}

func TestTransformMatchesItsDefinition(t *testing.T) {
	mix := bursts(1)
	for _, p := range []*plan{tables().long, tables().short} {
		n := len(p.rise)
		got := make([]float32, n)
		new(transform).mdct(got, mix, p, p.rise, p.rise)
		for k := range got {
			var want float64
			for i := range 2 * n {
				phase := math.Pi / float64(n) * (float64(i) + float64(n+1)/2) * (float64(k) + 0.5)
				want += float64(mix[channels*i]*p.rise[min(i, 2*n-1-i)]) * math.Cos(phase)
			}
			if math.Abs(float64(got[k])-want) > 1 { // a line of 16-bit rounding noise is 13
				t.Fatalf("line %d of %d is %v, want %v", k, n, got[k], want)
			}
		}
	}
}

func TestEachPacketStandsAlone(t *testing.T) {
	const packets = 200
	mix := bursts(packets)
	whole, sizes, err := new(Encoder).Encode(nil, nil, mix)
	if err != nil || len(sizes) != packets {
		t.Fatalf("got %d packets and error %v", len(sizes), err)
	}
	var seen [4]int
	last := onlyLong
	for i, size := range sizes {
		var e Encoder
		alone, _, _ := e.Encode(nil, nil, mix[channels*i*PacketFrames:][:channels*(Before+PacketFrames+After)])
		if !bytes.Equal(alone, whole[:size]) {
			t.Fatalf("packet %d differs when it is encoded alone", i)
		}
		// The halves that overlap must match, or their aliases would not cancel.
		s := e.layout.sequence
		if i > 0 && (last == longStart || last == eightShort) != (s == longStop || s == eightShort) {
			t.Errorf("packet %d has window %d after %d", i, s, last)
		}
		seen[s]++
		whole, last = whole[size:], s
	}
	if slices.Contains(seen[:], 0) {
		t.Errorf("the windows were used %v times", seen)
	}
}

func TestAPacketFitsADecodersBuffer(t *testing.T) {
	// One silent window in a group of loud ones asks for the finest steps in all of them.
	var e Encoder
	e.layout = layout{sequence: eightShort, edges: shortEdges[:], grouping: 1<<(shortWindows-1) - 1}
	e.layout.addGroup(0, shortWindows)
	rng := fmath.NewRand(3, 4)
	for ch := range e.channels {
		for i := shortLines; i < PacketFrames; i++ {
			e.channels[ch].lines[i] = float32(rng.Range(-1e7, 1e7))
		}
	}
	if size := len(e.appendPacket(nil)); size > maxPacketBytes || size < maxPacketBytes*9/10 {
		t.Errorf("the packet has %d bytes, want just under %d", size, maxPacketBytes)
	}
}

func TestCodesAreCompletePrefixCodes(t *testing.T) {
	all := [][]aaccode.Code{aaccode.Scales[:]}
	for _, b := range books {
		all = append(all, b.codes)
	}
	for n, codes := range all {
		var space float64
		for i, c := range codes {
			_, length := c.Split()
			space += 1 / float64(int(1)<<length)
			for ; c > 1; c >>= 1 {
				if at := slices.Index(codes, c); at >= 0 && at != i {
					t.Errorf("table %d: word %d starts word %d", n, at, i)
				}
			}
		}
		if space != 1 {
			t.Errorf("table %d fills %v of the space of words", n, space)
		}
	}
}

func BenchmarkOneSecond(b *testing.B) {
	var e Encoder
	var data []byte
	mix := bursts(48000 / PacketFrames)
	for b.Loop() {
		data, _, _ = e.Encode(data[:0], nil, mix)
	}
}
