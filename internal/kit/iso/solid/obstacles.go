package solid

import (
	"math/bits"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
)

// Nobody is an Owner that no body has.
const Nobody = -1

// Obstacles remembers the bodies in a box, to tell when something worked out from them is stale.
type Obstacles struct {
	Box    lattice.Box
	Bodies []Body
}

// Gather collects the bodies that reach into a box, except one owner's, and
// reports whether anything differs from the last time.
func (o *Obstacles) Gather(bodies []Body, box lattice.Box, except int) (changed bool) {
	changed, o.Box = box != o.Box, box
	n := 0
	for i := range bodies {
		b := &bodies[i]
		if b.Owner == except || b.Porous || !b.Bounds.Overlaps(&box) {
			continue
		}
		if n == len(o.Bodies) || o.Bodies[n] != *b {
			changed, o.Bodies = true, append(o.Bodies[:n], *b)
		}
		n++
	}
	changed, o.Bodies = changed || n != len(o.Bodies), o.Bodies[:n]
	return changed
}

// Fill sets the element of each filled voxel to a value, in a slice that is laid
// out as a box round o.Box is. The bodies must not be subdivided.
func Fill[T any](o *Obstacles, layout lattice.Box, into []T, value T) {
	for i := range o.Bodies {
		b := &o.Bodies[i]
		part := b.Bounds.Intersect(o.Box)
		width := part.Size().X
		part.Max.X = part.Min.X + 1
		for p := range part.All() {
			row := into[layout.Index(p):][:width]
			p = p.Sub(b.Origin)
			if g := b.Grid; g != nil {
				fillRow(g.filled, g.box.Index(p), row, value)
				continue
			}
			for x := range row {
				if b.Form.Has(lattice.Point{X: p.X + x, Y: p.Y, Z: p.Z}) {
					row[x] = value
				}
			}
		}
	}
}

// fillRow visits only the bits that are set, since most of a level is air.
func fillRow[T any](filled []uint64, first int, row []T, value T) {
	for x := 0; x < len(row); {
		at := uint(first + x)
		for word := filled[at/64] >> (at % 64); word != 0; word &= word - 1 {
			i := x + bits.TrailingZeros64(word)
			if i >= len(row) {
				return
			}
			row[i] = value
		}
		x += int(64 - at%64)
	}
}
