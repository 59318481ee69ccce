package raster

import (
	"math"
	"testing"
)

func TestPackedArithmeticIsExact(t *testing.T) {
	for i := range 1 << 16 {
		a, b := uint8(i), uint8(i>>8)
		product := func(a uint8) uint8 { return uint8(math.Round(float64(a) * float64(b) / 255)) }
		sum := func(a uint8) uint8 { return uint8(min(int(a)+int(b), 255)) }
		p, q := Pack(a, ^a, a/2, 255), Pack(b, b, b, b)
		if want := Pack(product(a), product(^a), product(a/2), b); p.times(b) != want || p.modulate(q) != want {
			t.Fatalf("%08x times %d: got %08x and %08x, want %08x", p, b, p.times(b), p.modulate(q), want)
		}
		if want := Pack(sum(a), sum(^a), sum(a/2), 255); p.plus(q) != want {
			t.Fatalf("%08x plus %08x: got %08x, want %08x", p, q, p.plus(q), want)
		}
	}
}
