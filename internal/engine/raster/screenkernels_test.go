package raster

import (
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func TestEffectKernelsMatchTheirTwins(t *testing.T) {
	for seed := range uint64(300) {
		c := tileCase{fmath.NewRand(seed, 0), t}
		n, threshold, weight := c.Int(70), uint8(c.Int(255)), uint64(c.Int(256))
		row, a, b := c.pixels(n), c.pixels(n), c.pixels(n)
		var got, want bool
		same(c, "addLight", make([]Pixel, 2*n),
			func(m []Pixel) { got = addLight(columnSums{m[:n], m[n:]}, row, threshold) },
			func(m []Pixel) { want = addLightGo(columnSums{m[:n], m[n:]}, row, threshold) })
		same(c, "addBetween", row, func(m []Pixel) { addBetween(m, a, b, weight) }, func(m []Pixel) { addBetweenGo(m, a, b, weight) })

		step, cells := 1+c.Int(9), make([]uint64, n+20)
		for i := range cells {
			cells[i] = c.Uint64() &^ laneOnes &^ (2 * laneOnes) // a cell's light is well under 2^16
		}
		same(c, "meanOfThree", cells, func(m []uint64) { meanOfThree(m, cells, step) }, func(m []uint64) { meanOfThreeGo(m[step:len(m)-step], cells, step) })

		for i := range a {
			a[i] = (row[i] | opaque) ^ Pixel(c.Int(20)/19)<<c.Int(24)
		}
		var marks, wantMarks [5]uint8
		same(c, "markChanges", row, func(m []Pixel) { markChanges(marks[:], m, a) }, func(m []Pixel) { markChangesGo(wantMarks[:], m, a) })
		if got != want || !slices.Equal(marks[:], wantMarks[:]) {
			t.Fatalf("seed %d: addLight or markChanges reports otherwise than its twin", seed)
		}
	}
}
