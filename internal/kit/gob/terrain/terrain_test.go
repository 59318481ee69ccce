package terrain

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

// blocksSlowly asks about each pixel in turn.
func (t *Terrain) blocksSlowly(r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			kind, across, up := t.At(image.Pt(x, y)), x%t.Cell.X, t.Cell.Y-1-y%t.Cell.Y
			if kind == Falling {
				across = t.Cell.X - 1 - across
			}
			if kind == Solid || kind.IsSlope() && (across+1)*t.Cell.Y > up*t.Cell.X {
				return true
			}
		}
	}
	return false
}

func TestBlocksAgreesWithEachPixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "") }
		ground := &Terrain{Size: image.Pt(4, 4), Cell: image.Pt(number(2, 16), number(2, 16))}
		ground.Types = rapid.SliceOfN(rapid.SampledFrom([]Type{Air, Rising, Falling, Air, Floor, Solid}), 16, 16).Draw(t, "types")
		for range 50 {
			r := image.Rect(0, 0, number(1, 12), number(1, 12)).Add(image.Pt(number(-1, ground.Pixels().X), number(-1, ground.Pixels().Y)))
			if ground.Blocks(r) != ground.blocksSlowly(r) {
				t.Fatalf("Blocks(%v) = %v", r, ground.Blocks(r))
			}
		}
	})
}

func TestOnlyTheTopOfAFloorHolds(t *testing.T) {
	ground := &Terrain{Size: image.Pt(1, 4), Cell: image.Pt(8, 8), Types: []Type{Air, Floor, Floor, Air}}
	for bottom := 2; bottom < 40; bottom++ {
		if got := ground.Holds(image.Rect(0, bottom-2, 2, bottom)); got != (bottom == 8) {
			t.Errorf("a box that ends at %d: held %v", bottom, got)
		}
	}
}
