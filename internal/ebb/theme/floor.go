package theme

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// patterns are faint and sparse, since all that a ball uncovers costs a video some bits.
var patterns = map[string]func(c *gfx.Canvas, t *Theme){
	"none": func(*gfx.Canvas, *Theme) {},
	"rings": func(c *gfx.Canvas, t *Theme) {
		c.Ring(fmath.Vec{}, 72, 12, t.Marks)
		c.Circle(fmath.Vec{}, 40, t.Marks)
	},
	"dunes": func(c *gfx.Canvas, t *Theme) {
		for row, half := range [...]float64{48, 78, 78, 48} {
			var wave []fmath.Vec
			for x := -half; x <= half; x += 6 {
				wave = append(wave, fmath.V(x, float64(38*row-57)+fmath.Mul(6, fmath.Sin(x/14+float64(2*row)))))
			}
			c.Polyline(wave, 7, t.Marks)
		}
	},
	"moon": func(c *gfx.Canvas, t *Theme) {
		c.Circle(fmath.Vec{}, 66, t.Marks)
		c.Circle(fmath.V(22, -14), 54, t.Floor)
	},
	"flake": func(c *gfx.Canvas, t *Theme) {
		for i := range 6 {
			out := fmath.Dir(fmath.Mul(fmath.Tau/6, float64(i)+0.5))
			c.Capsule(fmath.Vec{}, out.Scale(78), 4, t.Marks)
			c.Polyline([]fmath.Vec{out.Turn(fmath.V(64, -18)), out.Scale(46), out.Turn(fmath.V(64, 18))}, 7, t.Marks)
		}
	},
	"grid": func(c *gfx.Canvas, t *Theme) {
		for i, half := range [...]float64{60, 84, 90, 84, 60} {
			at := float64(32*i-64) - 0.5
			c.Rect(fmath.R(at, -half, 1, half+half), t.Marks)
			c.Rect(fmath.R(-half, at, half+half, 1), t.Marks)
		}
	},
	"dots": func(c *gfx.Canvas, t *Theme) {
		c.Circle(fmath.Vec{}, 16, t.Marks)
		for i := range 6 {
			c.Circle(fmath.Dir(fmath.Mul(fmath.Tau/6, float64(i))).Scale(64), 16, t.Marks)
		}
	},
	"bubbles": func(c *gfx.Canvas, t *Theme) {
		for _, b := range [...][3]float64{{-38, 36, 30}, {30, -8, 20}, {-14, -44, 14}, {44, -54, 9}, {50, 48, 11}} {
			c.Ring(fmath.V(b[0], b[1]), b[2], 5, t.Marks)
		}
	},
}

// DrawPattern marks a floor whose middle is the origin. It keeps within 90 px of there, for which every arena has room.
func (t *Theme) DrawPattern(c *gfx.Canvas) { patterns[t.Pattern](c, t) }
