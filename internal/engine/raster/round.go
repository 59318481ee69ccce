package raster

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
)

// Between these radii, in pixels, a circle's coverage comes from its equation and not from chords. A smaller one
// bends too much within a pixel, and a larger one outgrows a float32.
const minRoundRadius, maxRoundRadius = 6, 4096

// round is a disc, less a hole at its middle and perhaps a gap, in the picture.
type round struct {
	pixel        image.Point // that holds the middle
	offset       fmath.Vec   // from the middle to that pixel's centre
	outer, inner float64
	gapped       bool
	gap          wedge
}

// roundPoints is what a round path has in place of corners.
type roundPoints [3]fmath.Vec

const (
	roundMiddle = iota
	roundRadii  // outer and inner
	roundGap    // the angle at which it starts, and how wide it is
)

// ring makes the path a round one if it can, and reports whether it did.
func (t *tracer) ring(mid fmath.Vec, inner, outer, from, sweep float64) bool {
	m := &t.pen.Matrix
	scale := m.X.Len()
	radii := fmath.V(outer, max(inner, 0)).Scale(scale)
	even := math.Abs(m.Y.Len()-scale)+math.Abs(m.X.Dot(m.Y)/scale) < scale*1e-9
	t.isRound = t.smooth && even && radii.X >= minRoundRadius && radii.X <= maxRoundRadius && (radii.Y == 0 || radii.Y >= minRoundRadius && radii.Y < radii.X)
	var gap fmath.Vec
	if width := fmath.Tau - math.Abs(sweep); width > 0 && t.isRound {
		middle := m.linear(fmath.Dir(from + fmath.Mul(sweep, 0.5) + math.Pi)).Angle()
		gap = fmath.V(middle-fmath.Mul(width, 0.5), width)
		t.isRound = width < 3 && radii.Y >= minGappedRadius && finite(gap)
	}
	if t.isRound {
		t.points = append(t.points, m.Apply(mid), radii, gap)
	}
	return t.isRound
}

func roundOf(points []fmath.Vec, shape path) round {
	p := (*roundPoints)(points[shape.first:])
	mid, gap := p[roundMiddle], p[roundGap]
	pixel := image.Pt(fmath.Floor(mid.X), fmath.Floor(mid.Y))
	r := round{pixel: pixel.Add(shape.shift), offset: fmath.V(centre(pixel.X), centre(pixel.Y)).Sub(mid), outer: p[roundRadii].X, inner: p[roundRadii].Y}
	if r.gapped = gap.Y > 0; r.gapped {
		r.gap = newWedge(gap.X, gap.Y)
	}
	return r
}

// eachCell visits the cells of a box that it may reach, and says which of its circles may cross each.
func (r *round) eachCell(box image.Rectangle, visit func(cell image.Point, outer, inner bool)) {
	// A pixel further than this from a circle is wholly on one side of it, also by the formula.
	const slack = 0.25
	cells, mid := cellsOf(box), fmath.V(centre(r.pixel.X), centre(r.pixel.Y)).Sub(r.offset)
	// chord returns the cells that a circle's chord touches, or those that it spans, some way from the middle.
	chord := func(radius, away float64, spans bool) columns {
		if radius <= away {
			return columns{}
		}
		half := math.Sqrt(fmath.Mul(radius-away, radius+away))
		c := columns{fmath.Floor(mid.X-half) >> cellBitsX, fmath.Floor(mid.X+half)>>cellBitsX + 1}
		if spans {
			return columns{c.x0 + 1, c.x1 - 1}
		}
		return c
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		away := math.Abs(float64(y*cellHeight+cellHeight/2) - mid.Y)
		near, far := max(away-cellHeight/2, 0), away+cellHeight/2
		all, solid := chord(r.outer+slack, near, false), chord(r.outer-slack, far, true)
		var byHole, hole columns
		if r.inner > 0 {
			byHole, hole = chord(r.inner+slack, near, false), chord(r.inner-slack, far, true)
		}
		for x, end := max(all.x0, cells.Min.X), min(all.x1, cells.Max.X); x < end; x++ {
			if hole.has(x) {
				x = hole.x1 - 1
			} else {
				visit(image.Pt(x, y), !solid.has(x), byHole.has(x))
			}
		}
	}
}

func (c columns) has(x int) bool { return x >= c.x0 && x < c.x1 }

// coverRound is cover for a round path.
func (f *Frame) coverRound(r round, box image.Rectangle, wanted func(image.Rectangle) bool, visit func(cell image.Point, t tileID)) {
	r.eachCell(box, func(cell image.Point, outer, inner bool) {
		whole := cellBox(cell)
		part := whole.Intersect(box)
		if !wanted(part) {
			return
		}
		var cut, gone bool
		if r.gapped {
			cut, gone = r.within(&r.gap, whole)
		}
		if gone {
			return
		}
		if !outer && !inner && !cut && part == whole {
			visit(cell, fullTile)
			return
		}
		id, t := f.tiles.add()
		*t = tile{}
		rows, corner := t[(part.Min.Y-whole.Min.Y)*cellWidth:(part.Max.Y-whole.Min.Y)*cellWidth], image.Pt(whole.Min.X, part.Min.Y)
		if outer {
			flipCircle(rows, corner.Sub(r.pixel), r.circle(r.outer))
		} else {
			copy(rows, f.tiles.all[fullTile][:])
		}
		if inner {
			flipCircle(rows, corner.Sub(r.pixel), r.circle(r.inner))
		}
		for i := 0; cut && i < len(rows); i++ {
			if rows[i] != 0 {
				rows[i] = r.lessGap(corner.Add(image.Pt(i%cellWidth, i/cellWidth)), rows[i])
			}
		}
		if part.Dx() < cellWidth {
			t.keep(part)
		}
		visit(cell, id)
	})
}

// A circle is ready to say how much of a pixel it covers. Within a pixel its edge is taken as a straight line, moved to
// make up for the bend.
type circle struct {
	x, y  float32 // as a round's offset
	level float32 // half the square of the radius, less the mean bend
	bend  float32
}

func (r *round) circle(radius float64) circle {
	square := fmath.Mul(radius, radius)
	return circle{float32(r.offset.X), float32(r.offset.Y), float32(fmath.Mul(square-0.125, 0.5)), float32(0.5 / square)}
}

// leastAxis stands for a distance of zero along an axis, which would be divided by.
const leastAxis = 1.0 / 1024

// at returns the coverage of a pixel, counted from the middle one. Each product is rounded, so that no CPU fuses it with a sum.
func (c *circle) at(pixel image.Point) uint8 {
	abs := func(v float32) float32 { return float32(math.Abs(float64(v))) }
	x, y := abs(float32(pixel.X)+c.x), abs(float32(pixel.Y)+c.y)
	depth := c.level - float32(float32(y*y)*0.5) - float32(float32(x*x)*0.5) // inside the edge, times the radius
	depth -= float32(float32(depth*depth) * c.bend)
	x, y = float32(max(x, leastAxis)*0.5), float32(max(y, leastAxis)*0.5)
	// The line sweeps an even strip, until it meets a corner of the pixel.
	swept := min(abs(depth), x+y)
	corner := max(swept-abs(x-y), 0)
	share := float32((swept - float32(float32(corner*corner)*max(0.25/x, 0.25/y))) * min(127.5/x, 127.5/y))
	if math.Signbit(float64(depth)) {
		share = -share
	}
	return uint8(min(max(int32(share+128), 0), 255))
}

// flipCircleGo sets some rows of a tile to how far they are from a circle's coverage: that draws one on blank rows, and cuts one out of a larger.
func flipCircleGo(rows []uint8, corner image.Point, c circle) {
	for i, was := range rows {
		now := c.at(corner.Add(image.Pt(i%cellWidth, i/cellWidth)))
		rows[i] = max(was, now) - min(was, now)
	}
}
