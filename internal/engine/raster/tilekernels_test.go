package raster

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// tileCase is random input for the kernels of the smooth look.
type tileCase struct {
	*fmath.Rand
	t *testing.T
}

// levels returns coverage in which nothing and everything are as common as all the rest.
func (c tileCase) levels(n int) []uint8 {
	out, run, plain := make([]uint8, n), 1+c.Int(40), c.Int(8) == 0
	for i := range out {
		if out[i] = []uint8{0, 255, uint8(c.Int(256))}[c.Int(3)]; i > 0 && (plain || c.Int(run) > 0) {
			out[i] = out[i-1]
		}
	}
	return out
}

func (c tileCase) tile() *tile { return (*tile)(c.levels(cellPixels)) }

func (c tileCase) pixels(n int) []Pixel {
	out := make([]Pixel, n)
	for i := range out {
		out[i] = Pixel(c.Uint64()) | Pixel(c.Int(2))*opaque
	}
	return out
}

// same runs a kernel and its twin, each on a copy of the memory that it changes.
func same[T comparable](c tileCase, name string, memory []T, chosen, twin func([]T)) {
	c.t.Helper()
	got, want := slices.Clone(memory), slices.Clone(memory)
	chosen(got)
	if twin(want); !slices.Equal(got, want) {
		c.t.Fatalf("%s differs from its twin", name)
	}
}

func TestCoverageKernelsMatchTheirTwins(t *testing.T) {
	const stride = 131
	for seed := range uint64(200) {
		c := tileCase{fmath.NewRand(seed, 0), t}
		a, b, plane := c.tile(), c.tile(), levelBlock{c.levels(stride * 90), stride}
		if measure(a) != measureGo(a) {
			t.Fatalf("seed %d: measure differs from its twin", seed)
		}
		same(c, "leastTile", a[:], func(m []uint8) { leastTile((*tile)(m), a, b) }, func(m []uint8) { leastTileGo((*tile)(m), a, b) })
		same(c, "hollow", a[:], func(m []uint8) { hollow((*tile)(m), plane) }, func(m []uint8) { hollowGo((*tile)(m), plane) })
		same(c, "raiseTile", plane.pix, func(m []uint8) { raiseTile(levelBlock{m, stride}, a) }, func(m []uint8) { raiseTileGo(levelBlock{m, stride}, a) })

		r, corner := round{offset: fmath.V(c.Range(-0.5, 0.5), float64(c.Int(2))*c.Range(-0.5, 0.5))}, image.Pt(c.Int(60)-40, c.Int(30)-20)
		radius := c.Range(minRoundRadius, []float64{20, maxRoundRadius}[c.Int(2)])
		corner = corner.Add(Whole(fmath.Dir(c.Range(0, 7)).Scale(radius)))
		same(c, "flipCircle", a[:cellWidth*(1+c.Int(cellHeight))],
			func(m []uint8) { flipCircle(m, corner, r.circle(radius)) }, func(m []uint8) { flipCircleGo(m, corner, r.circle(radius)) })
		both := slices.Concat(a[:], a[:])
		for i := range cellPixels {
			both[i] += uint8(c.Int(11) - 5)
		}
		same(c, "seal", both, func(m []uint8) { seal((*tile)(m), (*tile)(m[cellPixels:])) }, func(m []uint8) { sealGo((*tile)(m), (*tile)(m[cellPixels:])) })

		d := newDisc(c.Int(35))
		rows := make([]uint8, (d.radius+1)*cellHeight*d.stride)
		same(c, "growing", a[:],
			func(m []uint8) { growColumns(rows, plane, d); growRows((*tile)(m), rows, d) },
			func(m []uint8) { growColumnsGo(rows, plane, d); growRowsGo((*tile)(m), rows, d) })

		taps := 3 + 2*c.Int(maxBlur)
		same(c, "meanAcross", a[:], func(m []uint8) { meanAcross(m, plane, taps) }, func(m []uint8) { meanAcrossGo(m, plane, taps) })
		same(c, "meanDown", a[:], func(m []uint8) { meanDown((*tile)(m), plane.pix, taps) }, func(m []uint8) { meanDownGo((*tile)(m), plane.pix, taps) })
	}
}

// segment returns one within a cell. Ends that lie on a pixel's edge, or level with each other, are common.
func (c tileCase) segment() segment {
	x := func() int32 { return int32(c.Int(1<<stripeBits+1)) &^ (1<<(unitBits*c.Int(2)) - 1) }
	y := func() float32 {
		return []float32{float32(c.Int(cellHeight - 1)), float32(c.Range(0, cellHeight-2))}[c.Int(2)]
	}
	s := segment{x(), x(), y(), y()}
	switch c.Int(6) {
	case 0:
		s.y1 = s.y0
	case 1:
		s.y1 = math.Nextafter32(s.y0, 0)
	case 2:
		s.x1 = max(s.x0-int32(c.Int(3)), 0)
	}
	return s
}

func TestAreaKernelsMatchTheirTwins(t *testing.T) {
	for seed := range uint64(3000) {
		c := tileCase{fmath.NewRand(seed, 0), t}
		segments, rows := []segment{c.segment(), c.segment(), c.segment()}, make([]changes, cellHeight+1) // the sums come last
		same(c, "noteSegments", rows, func(m []changes) { noteSegments(m, segments) }, func(m []changes) { noteSegmentsGo(m, segments) })

		noteSegmentsGo(rows, segments)
		rows[cellHeight] = rows[c.Int(cellHeight)]
		var got, want tile
		same(c, "addUp", rows,
			func(m []changes) { addUp(&got, (*[cellHeight]changes)(m), &m[cellHeight]) },
			func(m []changes) { addUpGo(&want, (*[cellHeight]changes)(m), &m[cellHeight]) })
		if got != want {
			t.Fatalf("seed %d: addUp's tile differs from its twin's", seed)
		}
	}
}

func TestPaintingKernelsMatchTheirTwins(t *testing.T) {
	const stride = 43
	for seed := range uint64(300) {
		c := tileCase{fmath.NewRand(seed, 0), t}
		size, coverage := image.Pt(1+c.Int(cellWidth), 1+c.Int(cellHeight)), c.levels(cellPixels)
		src, dst, colors := block{c.pixels(stride * cellHeight), stride}, c.pixels(stride*cellHeight), c.pixels(2)
		same(c, "paintTile", dst,
			func(m []Pixel) { paintTile(block{m, stride}, coverage, size, colors[0]) },
			func(m []Pixel) { paintTileGo(block{m, stride}, coverage, size, colors[0]) })

		s := []solidity{halfOpaque(), {uint32(c.Int(64)), uint32(c.Int(66))}}[c.Int(2)]
		same(c, "raiseByAlpha", c.levels(stride*cellHeight),
			func(m []uint8) { raiseByAlpha(levelBlock{m, stride}, src, size, s) },
			func(m []uint8) { raiseByAlphaGo(levelBlock{m, stride}, src, size, s) })

		size.X = wholeVectors(size.X) // the rest may spoil a row's last vector
		same(c, "scaleBlock", dst,
			func(m []Pixel) { scaleBlock(block{m, stride}, src, size, coverage) },
			func(m []Pixel) { scaleBlockGo(block{m, stride}, src, size, coverage) })

		number := func(most float64) float32 { return float32(c.Range(-most, most)) }
		blend := shade{slope{perX: number(0.05)}, slope{perX: number(0.05)}, []float32{1, math.MaxFloat32}[c.Int(2)], colors[0], colors[1], falloff(c.Int(3))}
		x, u, v := c.Int(9), number(1), number(1)
		same(c, "shadeRow", dst[:size.X], func(m []Pixel) { shadeRow(m, x, u, v, &blend) }, func(m []Pixel) { shadeRowGo(m, x, u, v, &blend) })
	}
}
