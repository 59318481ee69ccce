package stage

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// alarmOn reports whether what blinks in sudden death is lit.
func (v *view) alarmOn(tick int) bool {
	const halfPeriod = 30 // ticks: two blinks a second, well under what troubles the photosensitive
	return v.fight.SuddenDeath() && v.fight.Winner == world.Nobody && tick/halfPeriod%2 == 0
}

func (v *view) drawArena(c *gfx.Canvas, tick int) {
	place, wall := v.fight.Arena, v.Theme.Wall
	if v.alarmOn(tick) {
		wall = theme.Red
	}
	c.Use(gfx.Layer{Order: theme.OrderBackdrop})
	c.Push()
	c.Translate(arena.Center())
	v.drawFloor(c)
	c.Pop()
	if v.slowMotion() {
		v.drawRays(c)
	}
	c.Push()
	c.Translate(arena.Center())
	if v.Theme.Glow {
		for _, width := range [...]float64{22, 15} {
			v.drawWalls(c, width, gfx.Fade(wall, 0.16))
		}
	}
	// An outline that is drawn, and not worked out, costs less when a ball comes near.
	c.Use(gfx.Layer{Order: theme.OrderCover})
	edge := wallOutline / v.fx.Camera.Zoom
	if in := place.Half.Scale(place.Size); place.Size < 1 {
		out := place.Half.Add(fmath.V(wallBack+wallWidth, wallBack+wallWidth))
		frame(c, out, out.Add(fmath.V(edge, edge)), theme.Black)
		frame(c, in.Add(fmath.V(wallBack, wallBack)), out, gfx.Mix(wall, v.Theme.Panel, 0.6))
	}
	v.drawWalls(c, wallWidth+edge+edge, theme.Black)
	v.drawWalls(c, wallWidth, wall)
	v.drawFittings(c, wall)
	c.Pop()
}

// drawWalls paints them at some width, about the origin.
func (v *view) drawWalls(c *gfx.Canvas, width float64, color gfx.Color) {
	const middle = wallBack + wallWidth/2.0 // px from the inside
	switch place := v.fight.Arena; place.Shape {
	case arena.Round:
		c.Ring(fmath.Vec{}, place.Half.X+middle, width, color)
	case arena.SixSided:
		corners := hexagon(place.Turn, place.Half.X+middle/0.87)
		for i, corner := range corners {
			c.Capsule(corner, corners[(i+1)%6], width/2, color)
		}
	default:
		in := place.Half.Scale(place.Size).Add(fmath.V(middle-mul(width, 0.5), middle-mul(width, 0.5)))
		frame(c, in, in.Add(fmath.V(width, width)), color)
	}
}

// frame fills what lies between two rectangles about the origin, each given by its lower right corner.
func frame(c *gfx.Canvas, in, out fmath.Vec, color gfx.Color) {
	for _, side := range [...]float64{-1, 1} {
		x, y := min(side*in.X, side*out.X), min(side*in.Y, side*out.Y)
		c.Rect(fmath.R(-out.X, y, out.X+out.X, out.Y-in.Y), color)
		c.Rect(fmath.Rect{Min: fmath.V(x, -in.Y-1), Max: fmath.V(max(side*in.X, side*out.X), in.Y+1)}, color)
	}
}

func hexagon(turn fmath.Vec, radius float64) (corners [6]fmath.Vec) {
	for i := range corners {
		corners[i] = turn.Turn(fmath.Dir(mul(fmath.Tau/6, float64(i)))).Scale(radius)
	}
	return corners
}

// drawFloor fills the inside, about the origin.
func (v *view) drawFloor(c *gfx.Canvas) {
	place, dark := v.fight.Arena, v.Theme.Floor
	inSpace := place.Weightless && v.goal.Arena == nil
	if inSpace && theme.InkOn(dark) == theme.White {
		dark = gfx.Mix(dark, gfx.RGB(12, 10, 36), 0.7)
	}
	half := place.Half.Add(fmath.V(3, 3))
	if place.Shape != arena.Square && v.Theme.HasGround() {
		c.Use(theme.Outlined(theme.OrderGround, 2))
		c.Polygon([]fmath.Vec{{X: -14}, {X: 14}, {X: 52, Y: half.Y + 6}, {X: -52, Y: half.Y + 6}}, gfx.Mix(v.Theme.Wall, theme.Slate, 0.5))
		c.Use(gfx.Layer{Order: theme.OrderBackdrop})
	}
	switch place.Shape {
	case arena.Round:
		c.Circle(fmath.Vec{}, half.X, dark)
	case arena.SixSided:
		// Only the corners turn, so the middle is not painted again in each frame.
		corners := hexagon(place.Turn, half.X)
		c.Circle(fmath.Vec{}, half.X*0.866, dark)
		for i, corner := range corners {
			a, b := corner.Lerp(corners[(i+5)%6], 0.5), corner.Lerp(corners[(i+1)%6], 0.5)
			c.Polygon([]fmath.Vec{a, corner, b, corner.Scale(0.84)}, dark)
		}
	default:
		c.Rect(fmath.Rect{Min: half.Scale(-1), Max: half}, dark)
	}
	if inSpace {
		drawSpace(c, half, dark)
	} else if !v.slowMotion() && v.goal.Arena == nil {
		v.Theme.DrawPattern(c)
	}
}

func drawSpace(c *gfx.Canvas, half fmath.Vec, floor gfx.Color) {
	rng := fmath.NewRand(3, 0)
	for range 46 {
		at := fmath.V(rng.Range(-half.X, half.X), rng.Range(-half.Y, half.Y))
		c.Circle(at, rng.Range(0.5, 1.1), gfx.Mix(floor, theme.InkOn(floor), rng.Range(0.3, 0.8)))
	}
	drawPlanet(c, fmath.V(44, -40), gfx.Mix(floor, theme.Purple, 0.26))
}

// drawPlanet paints a planet with a ring, whose near half passes in front of it.
func drawPlanet(c *gfx.Canvas, at fmath.Vec, color gfx.Color) {
	const radius, steps = 26, 24 // px; in half of the ring
	var ring [2*steps + 1]fmath.Vec
	for i := range ring {
		spoke := fmath.Dir(mul(math.Pi/steps, float64(i%(2*steps))))
		ring[i] = at.Add(fmath.V(44*spoke.X, 10*spoke.Y).Turn(fmath.Dir(-0.3)))
	}
	ringColor := gfx.Mix(color, theme.Pink, 0.2)
	c.Polyline(ring[steps:], 3, ringColor)
	c.Circle(at, radius, color)
	c.Polyline(ring[:steps+1], 3, ringColor)
}

// drawFittings paints the posts and the spikes, about the origin.
func (v *view) drawFittings(c *gfx.Canvas, wall gfx.Color) {
	place := v.fight.Arena
	c.Use(theme.Solid(theme.OrderBackPlants, 2))
	c.Clip(fmath.Rect{Min: place.Half.Scale(-1), Max: place.Half}.Grow(2))
	for _, p := range place.Posts {
		if p.Hurts {
			side := p.B.Sub(p.A).Unit().Perp()
			for _, out := range [...]fmath.Vec{side, side.Scale(-1)} {
				drawSpikes(c, arena.Stretch{A: p.A.Add(out.Scale(p.Radius - 2)), B: p.B.Add(out.Scale(p.Radius - 2))}, out)
			}
		}
		if p.Kick == 0 {
			if c.Capsule(p.A, p.B, p.Radius, wall); p.Spin != 0 {
				c.Circle(p.A.Lerp(p.B, 0.5), p.Radius+2, theme.Orange)
			}
			continue
		}
		c.Circle(p.A, p.Radius, theme.Red)
		c.Circle(p.A, p.Radius*0.68, theme.White)
		c.Circle(p.A, p.Radius*0.45, theme.Yellow)
	}
	for _, s := range place.Spikes {
		side := s.B.Sub(s.A).Unit().Perp()
		drawSpikes(c, s, side.Scale(-math.Copysign(1, side.Dot(s.A))))
	}
}

// drawSpikes stands a row of them on a stretch.
func drawSpikes(c *gfx.Canvas, s arena.Stretch, out fmath.Vec) {
	const width, height = 8, 9 // px, of one
	along := s.B.Sub(s.A).Unit()
	for i := range max(fmath.Round(s.B.Sub(s.A).Len()/width), 1) {
		foot := s.A.Add(along.Scale(float64(width * i)))
		tip := foot.Add(along.Scale(width / 2)).Add(out.Scale(height))
		c.Polygon([]fmath.Vec{foot, tip, foot.Add(along.Scale(width))}, theme.OffWhite)
		c.Polygon([]fmath.Vec{foot.Lerp(tip, 0.5), tip, foot.Add(along.Scale(width)).Lerp(tip, 0.5)}, theme.Red)
	}
}
