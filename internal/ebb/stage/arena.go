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
	c.Push()
	c.Translate(arena.Center())
	c.Use(gfx.Layer{Order: theme.OrderBackdrop})
	v.drawBackdrop(c)
	c.Use(theme.Outlined(theme.OrderCover, 2))
	// The outline takes two pixels on the inside, so the walls stand back by about that much.
	const back = 1.5
	switch half := place.Half; place.Shape {
	case arena.Round:
		c.Ring(fmath.Vec{}, half.X+back+wallWidth/2.0, wallWidth, wall)
	case arena.SixSided:
		corners := hexagon(place.Turn, half.X+4.6)
		for i, corner := range corners {
			c.Capsule(corner, corners[(i+1)%6], wallWidth/2.0, wall)
		}
	default:
		in, out := half.Scale(place.Size).Add(fmath.V(back, back)), half.Add(fmath.V(back+wallWidth, back+wallWidth))
		frame(c, in, out, gfx.Mix(wall, theme.Slate, 0.6))
		frame(c, in, in.Add(fmath.V(wallWidth, wallWidth)), wall)
	}
	v.drawFittings(c, wall)
	c.Pop()
}

// frame fills what lies between two rectangles about the origin, each given by its lower right corner.
func frame(c *gfx.Canvas, in, out fmath.Vec, color gfx.Color) {
	c.Polygon([]fmath.Vec{
		out, {X: -out.X, Y: out.Y}, out.Scale(-1), {X: out.X, Y: -out.Y}, out,
		in, {X: in.X, Y: -in.Y}, in.Scale(-1), {X: -in.X, Y: in.Y}, in,
	}, color)
}

func hexagon(turn fmath.Vec, radius float64) (corners [6]fmath.Vec) {
	for i := range corners {
		corners[i] = turn.Turn(fmath.Dir(mul(fmath.Tau/6, float64(i)))).Scale(radius)
	}
	return corners
}

// drawBackdrop fills the inside, about the origin.
func (v *view) drawBackdrop(c *gfx.Canvas) {
	place, dark := v.fight.Arena, v.Theme.Backdrop
	if place.Weightless {
		dark = gfx.RGB(20, 18, 50)
	}
	faint, half := gfx.Mix(dark, theme.White, 0.06), place.Half.Add(fmath.V(3, 3))
	if place.Shape != arena.Square {
		c.Use(theme.Outlined(theme.OrderGround, 2))
		c.Polygon([]fmath.Vec{{X: -14}, {X: 14}, {X: 52, Y: half.Y + 6}, {X: -52, Y: half.Y + 6}}, gfx.Mix(v.Theme.Wall, theme.Slate, 0.5))
		c.Use(gfx.Layer{Order: theme.OrderBackdrop})
	}
	switch place.Shape {
	case arena.Round:
		c.Circle(fmath.Vec{}, half.X, dark)
	case arena.SixSided:
		corners := hexagon(place.Turn, half.X)
		c.Polygon(corners[:], dark)
	default:
		c.Rect(fmath.Rect{Min: half.Scale(-1), Max: half}, dark)
	}
	if place.Weightless {
		drawSpace(c, half, faint)
		return
	}
	c.Ring(fmath.Vec{}, 72, 12, faint)
	c.Circle(fmath.Vec{}, 40, faint)
}

func drawSpace(c *gfx.Canvas, half fmath.Vec, faint gfx.Color) {
	rng := fmath.NewRand(3, 0)
	for range 46 {
		at := fmath.V(rng.Range(-half.X, half.X), rng.Range(-half.Y, half.Y))
		c.Circle(at, rng.Range(0.5, 1.1), gfx.Mix(faint, theme.White, rng.Range(0.25, 0.8)))
	}
	drawPlanet(c, fmath.V(44, -40), gfx.Mix(faint, theme.Purple, 0.22))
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
		if p.Kick == 0 {
			c.Capsule(p.A, p.B, p.Radius, wall)
			continue
		}
		c.Circle(p.A, p.Radius, theme.Red)
		c.Circle(p.A, p.Radius-3.5, theme.White)
		c.Circle(p.A, p.Radius-6, theme.Yellow)
	}
	const width, height = 8, 9 // px, of one spike
	for _, s := range place.Spikes {
		along := s.B.Sub(s.A).Unit()
		inward := along.Perp()
		inward = inward.Scale(-math.Copysign(height, inward.Dot(s.A)))
		for i := range fmath.Round(s.B.Sub(s.A).Len() / width) {
			foot := s.A.Add(along.Scale(float64(width * i)))
			tip := foot.Add(along.Scale(width / 2)).Add(inward)
			c.Polygon([]fmath.Vec{foot, tip, foot.Add(along.Scale(width))}, theme.OffWhite)
			c.Polygon([]fmath.Vec{foot.Lerp(tip, 0.5), tip, foot.Add(along.Scale(width)).Lerp(tip, 0.5)}, theme.Red)
		}
	}
}

// drawFans fills the ground below an upright arena with the teams' supporters, who jump when theirs lands a hit.
func (v *view) drawFans(c *gfx.Canvas, seconds float64) {
	const radius, across, rowGap = 10, 11, 21 // px; fans in a row; px
	size := v.Size()
	p := world.Pen{Canvas: c, Zoom: 1}
	for row, y := 0, v.horizon()+25; y < float64(size.Y); row, y = row+1, y+rowGap {
		l := theme.Interface(theme.OrderGround)
		l.Outline.Width = 1
		c.Use(l)
		for seat := range across + row%2 {
			team := seat * 2 / (across + row%2)
			if len(v.sides) > 2 {
				team = (seat + row*across) % len(v.sides)
			}
			s, members := &v.sides[team], v.Match.Teams[team].Members
			at := fmath.V(float64((2*seat+1-row%2)*size.X/(2*across)), y)
			if s.cheer > 0 {
				at.Y -= math.Floor(6 * math.Abs(fmath.Sin(mul(seconds, 9)+float64(seat*seat+row))))
			}
			c.Push()
			c.Translate(at)
			p.Ball(&v.Match.Entrants[members[(seat+row)%len(members)]], radius, 0)
			if s.Has == 0 {
				c.Circle(fmath.Vec{}, radius, gfx.Fade(theme.Slate, 0.7))
			}
			c.Pop()
		}
	}
}
