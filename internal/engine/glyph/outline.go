package glyph

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font/sfnt"

	"github.com/retake-engine/retake/fmath"
)

// point is on a contour, or is a control point of the curve between two that are.
type point struct {
	fmath.Vec
	control bool
}

// contour is a closed path. Its first point is on it, and is not repeated.
type contour []point

func (c contour) at(i int) point { return c[(i+len(c))%len(c)] }

// outline is a glyph's shape in pixels, with Y down from the top of the
// capitals. Its ink lies to the right of the way that its contours run.
type outline []contour

func newOutline(segments sfnt.Segments, scale, baseline float64) outline {
	var o outline
	for _, s := range segments {
		if s.Op == sfnt.SegmentOpMoveTo {
			o = append(o, nil)
		}
		n := max(int(s.Op), 1) // the ops are numbered by their points
		for i, p := range s.Args[:n] {
			v := fmath.V(float64(p.X), float64(p.Y)).Scale(scale).Add(fmath.V(0, baseline))
			o[len(o)-1] = append(o[len(o)-1], point{v, i < n-1})
		}
	}
	area := 0.0
	for i, c := range o {
		if last := len(c) - 1; last > 0 && c[last] == c[0] {
			o[i] = c[:last]
		}
		for j, p := range c {
			area += c.at(j - 1).Cross(p.Vec)
		}
	}
	if area < 0 { // TrueType and CFF wind opposite ways
		for _, c := range o {
			for i, j := 1, len(c)-1; i < j; i, j = i+1, j-1 {
				c[i], c[j] = c[j], c[i]
			}
		}
	}
	return o
}

func (o outline) bounds() fmath.Rect {
	r := fmath.Rect{Min: o[0][0].Vec, Max: o[0][0].Vec}
	for _, c := range o {
		for _, p := range c {
			r.Min = fmath.V(min(r.Min.X, p.X), min(r.Min.Y, p.Y))
			r.Max = fmath.V(max(r.Max.X, p.X), max(r.Max.Y, p.Y))
		}
	}
	return r
}

// moved returns a copy, scaled and then moved.
func (o outline) moved(scale, by fmath.Vec) outline {
	out := make(outline, len(o))
	for i, c := range o {
		out[i] = make(contour, len(c))
		for j, p := range c {
			out[i][j] = point{fmath.V(fmath.Mul(p.X, scale.X)+by.X, fmath.Mul(p.Y, scale.Y)+by.Y), p.control}
		}
	}
	return out
}

// maskBox returns the pixels that fill works on. The spare ones take up rounding
// errors and the last column's remainder.
func maskBox(b fmath.Rect) image.Rectangle {
	return image.Rect(fmath.Floor(b.Min.X)-1, fmath.Floor(b.Min.Y)-1, fmath.Floor(b.Max.X)+3, fmath.Floor(b.Max.Y)+2)
}

// thicken makes every stroke wider and taller by that much.
func (o outline) thicken(by fmath.Vec) {
	const bluntest = 0.5 // keeps a sharp corner from growing a spike
	for i, c := range o {
		moved := make(contour, len(c))
		for j, p := range c {
			in, out := p.Sub(c.at(j-1).Vec).Unit(), c.at(j+1).Sub(p.Vec).Unit()
			mitre := in.Add(out).Perp().Scale(-0.5 / max(1+in.Dot(out), bluntest))
			moved[j] = point{p.Add(fmath.V(mitre.X*by.X, mitre.Y*by.Y)), p.control}
		}
		o[i] = moved
	}
}

// flatten visits straight pieces that follow the contour closely.
func (c contour) flatten(visit func(a, b fmath.Vec)) {
	from := c[0].Vec
	for i := 1; i <= len(c); i++ {
		curve := append(make([]fmath.Vec, 0, 4), from)
		for ; c.at(i).control; i++ {
			curve = append(curve, c[i].Vec)
		}
		to := c.at(i).Vec
		if curve = append(curve, to); len(curve) > 2 {
			steps := 2 + int(2*math.Sqrt(to.Sub(from).Len()))
			for step := 1; step < steps; step++ {
				next := bezier(curve, float64(step)/float64(steps))
				visit(from, next)
				from = next
			}
		}
		visit(from, to)
		from = to
	}
}

func bezier(curve []fmath.Vec, t float64) fmath.Vec {
	var p [4]fmath.Vec
	for n := copy(p[:], curve) - 1; n > 0; n-- {
		for i := range n {
			p[i] = p[i].Lerp(p[i+1], t)
		}
	}
	return p[0]
}

// spareSteps holds the scratch space of fill, all zeros. At full size, new memory costs more than the filling.
var spareSteps = sync.Pool{New: func() any { return new([]float64) }}

// fill returns how much of each pixel the outline covers, with its contrast raised.
func (o outline) fill(contrast float64) *image.Alpha {
	mask := image.NewAlpha(maskBox(o.bounds()))
	corner := fmath.V(float64(mask.Rect.Min.X), float64(mask.Rect.Min.Y))
	spare := spareSteps.Get().(*[]float64)
	if len(*spare) < len(mask.Pix) {
		*spare = make([]float64, len(mask.Pix))
	}
	steps := (*spare)[:len(mask.Pix)]
	for _, c := range o {
		c.flatten(func(a, b fmath.Vec) { addSide(steps, mask.Stride, a.Sub(corner), b.Sub(corner)) })
	}
	covered, alpha := 0.0, uint8(0)
	for i, step := range steps {
		if step != 0 {
			covered, steps[i] = covered+step, 0
			alpha = uint8(fmath.Mul(fmath.Clamp(fmath.Mul(covered-0.5, contrast)+0.5, 0, 1), 255) + 0.5)
		}
		mask.Pix[i] = alpha
	}
	spareSteps.Put(spare)
	return mask
}

// addSide adds to each pixel how much more of it than of its left neighbour lies to the right of a side.
func addSide(steps []float64, stride int, a, b fmath.Vec) {
	sign := -1.0
	if a.Y > b.Y {
		a, b, sign = b, a, 1
	}
	if b.Y-a.Y < 1e-9 {
		return
	}
	slope := (b.X - a.X) / (b.Y - a.Y)
	for y := int(a.Y); float64(y) < b.Y; y++ {
		top, bottom := max(a.Y, float64(y)), min(b.Y, float64(y+1))
		x0, x1 := a.X+fmath.Mul(top-a.Y, slope), a.X+fmath.Mul(bottom-a.Y, slope)
		x0, x1 = min(x0, x1), max(x0, x1)
		for x := int(x0); x <= int(x1); x++ {
			left, right := max(x0, float64(x)), min(x1, float64(x+1))
			height := fmath.Mul(bottom-top, sign)
			if x1 > x0 {
				height = fmath.Mul(height, (right-left)/(x1-x0))
			}
			beyond := fmath.Mul(height, fmath.Mul(left+right, 0.5)-float64(x))
			steps[y*stride+x] += height - beyond
			steps[y*stride+x+1] += beyond
		}
	}
}
