package h264

import (
	"bytes"
	"image"
	"iter"
)

// Hints says how a frame differs from the one before, in the frame's own pixels.
type Hints struct {
	// Changed must hold every pixel that differs. It saves time, and never changes the bytes.
	Changed []image.Rectangle
	// Scroll is a guess that what was at p is now at p+Scroll. A good one saves time and bytes.
	Scroll image.Point
}

// An mbMap has a zero or a one for each macroblock.
type mbMap struct {
	plane
	cols, rows int
}

func newMBMap(cols, rows int) mbMap { return mbMap{newPlane(cols, rows), cols, rows} }

func (m *mbMap) line(y int) []byte { return m.row(y, m.cols) }

// mark sets the macroblocks that hold the changed pixels of a frame, or all if there are no hints.
func (m *mbMap) mark(hints *Hints, s Stream) {
	whole := image.Rect(0, 0, s.Width, s.Height)
	boxes := []image.Rectangle{whole}
	if hints != nil {
		boxes = hints.Changed
	}
	for _, r := range boxes {
		if r = r.Intersect(whole); r.Empty() {
			continue
		}
		for y := r.Min.Y * s.Scale / mbSize; y < ceilDiv(r.Max.Y*s.Scale, mbSize); y++ {
			markAll(m.line(y)[r.Min.X*s.Scale/mbSize : ceilDiv(r.Max.X*s.Scale, mbSize)])
		}
	}
}

func markAll(marks []byte) {
	for i := range marks {
		marks[i] = 1
	}
}

// runOf counts how many marks at the start of a line have a value.
func runOf(line []byte, value byte) int {
	if n := bytes.IndexByte(line, 1-value); n >= 0 {
		return n
	}
	return len(line)
}

// marked yields the runs of ones within a span of a line.
func marked(line []byte, within span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for x := within.from; x < within.to; {
			if x += runOf(line[x:within.to], 0); x == within.to {
				return
			}
			run := span{x, x + runOf(line[x:within.to], 1)}
			if x = run.to; !yield(run) {
				return
			}
		}
	}
}

// scrollVector returns the vector that follows a scroll, or zero if that is too long.
func scrollVector(hints *Hints, scale int) vector {
	if hints == nil {
		return 0
	}
	if far := maxVector / 4 / scale; !hints.Scroll.In(image.Rect(-far, -far, far+1, far+1)) {
		return 0
	}
	return newVector(-4*scale*hints.Scroll.X, -4*scale*hints.Scroll.Y)
}

// startsCacheLine reports whether a marked macroblock is the first of those that share lines of the cache, roughly.
func startsCacheLine(marks []byte, x int) bool { return x%4 == 0 || marks[x-1] == 0 }
