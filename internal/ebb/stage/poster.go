package stage

import (
	"math"
	"strings"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// posterHits is how far the weapons on a poster have grown. It is the same for all, so that it hints at no winner.
const posterHits = 16

// poster is a thumbnail being drawn.
type poster struct {
	*Style
	*gfx.Canvas
	theme  *theme.Theme
	cast   []*world.Entrant
	size   fmath.Vec
	middle fmath.Vec
}

// DrawPoster paints a thumbnail of a match's fighters before any fight, so it cannot give a winner away.
// Pick is any number, and chooses among the layouts that suit so many.
func (s *Style) DrawPoster(c *gfx.Canvas, m *contest.Match, t *theme.Theme, pick uint64) {
	p := poster{Style: s, Canvas: c, theme: t, size: fmath.V(float64(s.Size().X), float64(s.Size().Y))}
	p.middle = p.size.Scale(0.5).Add(fmath.V(0, 12))
	for i := range m.Teams {
		for _, ball := range distinct(m, &m.Teams[i], len(m.Entrants)) {
			p.cast = append(p.cast, &m.Entrants[ball])
		}
	}
	c.Use(gfx.Layer{Screen: true})
	switch duels := [...]func(){p.ring, p.split, p.clash}; {
	case len(p.cast) == 2:
		duels[pick%uint64(len(duels))]()
	case len(p.cast) <= 8:
		p.ring()
	default:
		p.wall()
	}
	c.Use(posterLayer(theme.OrderCardText))
	top := 24.0
	if s.Portrait {
		top = phoneTop + 22
	}
	lines := s.Wrap(m.Title, p.size.X-20, 24, 3)
	DrawLines(c, lines, fmath.V(p.middle.X, top+float64((len(lines)-1)*lines[0].Size/2)), theme.White)
}

func posterLayer(order int) gfx.Layer {
	l := theme.Solid(order, 3)
	l.Screen = true
	return l
}

// ring stands the fighters on an ellipse, each in a sector of rays, with their weapons toward the middle.
func (p *poster) ring() {
	count := len(p.cast)
	spread, radius, first := fmath.V(160, 70), [...]float64{2: 54, 38, 34, 29, 26, 24, 23}[count], math.Pi
	if count == 4 {
		first += fmath.Tau / 8
	} else if count > 4 {
		spread.X = 190
	}
	if p.Portrait {
		spread, radius, first = fmath.V(92, 118), radius*0.85, first+fmath.Tau/4
		if count == 2 {
			first -= 0.7
		}
	}
	sector := fmath.Tau / float64(count)
	for i, e := range p.cast {
		angle := first + mul(sector, float64(i))
		DrawRays(p.Canvas, p.middle, angle-mul(sector, 0.5), sector, 14/count*2, e.Color, p.theme.Poster)
		out := fmath.Dir(angle)
		at := p.middle.Add(fmath.V(out.X*spread.X, out.Y*spread.Y))
		p.pose(e, at, radius, p.middle.Sub(at).Angle()-math.Copysign(0.45, p.middle.X-at.X))
	}
	p.versus(p.middle, float64(48-3*count))
}

// split cuts the picture along a slant, with a large fighter in each half.
func (p *poster) split() {
	across, along := fmath.Dir(0.3), fmath.V(150, -24)
	if p.Portrait {
		across, along = fmath.Dir(1.3), fmath.V(62, 96)
	}
	for i, e := range p.cast {
		side := across.Scale(float64(2*i - 1))
		p.Use(gfx.Layer{Screen: true})
		for band, depth := range [...]float64{5, 60, 150} {
			a, b := p.middle.Add(side.Scale(depth)), side.Perp().Scale(600)
			p.Polygon([]fmath.Vec{a.Add(b), a.Sub(b), a.Sub(b).Add(side.Scale(600)), a.Add(b).Add(side.Scale(600))}, gfx.Mix(e.Color, p.theme.Poster, 0.45-mul(0.17, float64(band))))
		}
		at := p.middle.Add(along.Scale(float64(2*i - 1)))
		p.pose(e, at, 52, [...]float64{-0.4, math.Pi - 0.4}[i])
	}
	p.Clear(theme.White)
	p.versus(p.middle, 36)
}

// clash sets the two against the dark, low in the picture, with their weapons raised to meet.
func (p *poster) clash() {
	p.Gradient(fmath.Rect{Max: p.size}, theme.Ink, p.theme.Backdrop)
	apart, drop, raised := 150.0, 48.0, 0.5
	if p.Portrait {
		apart, drop, raised = 76, 80, 1.1
	}
	for i, e := range p.cast {
		at := p.middle.Add(fmath.V(apart*float64(2*i-1), drop))
		p.Use(gfx.Layer{Screen: true})
		p.Glow(at, 220, gfx.Fade(e.Color, 0.9))
		p.pose(e, at, 48, [...]float64{-raised, math.Pi + raised}[i])
	}
	p.versus(p.middle.Add(fmath.V(0, drop+10)), 30)
}

// wall fills the picture with the faces of a large field, and trophies.
func (p *poster) wall() {
	DrawRays(p.Canvas, p.middle, 0, fmath.Tau, 28, theme.Star, p.theme.Poster)
	room, trophies := fmath.R(96, 50, 288, 212), []fmath.Vec{{X: 52, Y: 156}, {X: 428, Y: 156}}
	if p.Portrait {
		room, trophies = fmath.R(10, 116, 250, 256), []fmath.Vec{{X: 135, Y: 420}}
	}
	places, radius := Grid(len(p.cast), room)
	p.Use(posterLayer(theme.OrderBalls))
	for i, e := range p.cast {
		p.Push()
		p.Translate(places[i])
		world.Pen{Canvas: p.Canvas, Zoom: 1}.Ball(e, radius, 0)
		p.Pop()
	}
	for _, at := range trophies {
		p.Sprite(emoji.Must("🏆", 88), at, gfx.SpriteOptions{Anchor: gfx.Center()})
	}
}

// Grid returns the places and the largest radius for some balls in rows within a rectangle.
func Grid(count int, room fmath.Rect) (places []fmath.Vec, radius float64) {
	const pitch = 2.3 // radii from one to the next
	columns := min(max(fmath.Round(math.Sqrt(float64(count)*room.Size().X/room.Size().Y)), 2), count)
	rows := (count + columns - 1) / columns
	radius = math.Floor(min(room.Size().X/float64(columns), room.Size().Y/float64(rows)) / pitch)
	for i := range count {
		across := min(columns, count-i/columns*columns)
		places = append(places, room.Center().Add(fmath.V(float64(2*(i%columns)+1-across), float64(2*(i/columns)+1-rows)).Scale(radius*pitch/2)))
	}
	return places, radius
}

// DrawRays fills a sector of the picture with stripes of a colour, every other one tinted.
func DrawRays(c *gfx.Canvas, middle fmath.Vec, from, width float64, rays int, color, tint gfx.Color) {
	const length = 600
	edge := func(n int) fmath.Vec {
		return middle.Add(fmath.Dir(from + mul(width, float64(n)/float64(rays))).Scale(length))
	}
	c.Use(gfx.Layer{Screen: true})
	for i := range rays {
		c.Polygon([]fmath.Vec{middle, edge(i), edge(i + 1)}, gfx.Mix(color, tint, fmath.Lerp(0.15, 0.45, float64(i%2))))
	}
}

func (p *poster) versus(at fmath.Vec, radius float64) {
	p.Use(posterLayer(theme.OrderCard))
	p.Push()
	p.Translate(at)
	p.Rotate(0.2)
	effect.StarShape(p.Canvas, 8, radius, 0.68, theme.Red)
	p.Pop()
	p.Use(posterLayer(theme.OrderCardText))
	p.Fit(strings.ToUpper(p.Words.Say(words.Versus)), 2.4*radius, int(radius*0.62)).Draw(p.Canvas, at, gfx.AlignCenter, theme.White)
}

// pose paints a fighter with its name, and its grown weapon pointing at an angle.
func (p *poster) pose(e *world.Entrant, at fmath.Vec, radius, angle float64) {
	pen := world.Pen{Canvas: p.Canvas, Zoom: 1, Solid: posterLayer(theme.OrderWeapons), Light: gfx.Layer{Order: theme.OrderShots, Screen: true}}
	p.Push()
	p.Translate(at)
	p.Use(posterLayer(theme.OrderCard))
	pen.Ball(e, radius, 0)
	p.Use(posterLayer(theme.OrderCardText))
	name := p.Fit(e.Name, min(fmath.Lerp(170, 84, fmath.Ramp(2, 5, float64(len(p.cast)))), 2*min(at.X, p.size.X-at.X)-8), int(radius/3)+2)
	name.Draw(p.Canvas, fmath.V(0, radius+3), gfx.AlignCenter, theme.White)

	for i, a := range world.Model(e, posterHits).Arms {
		scale := min(radius/world.FullRadius*0.6, 3.2*radius/a.Weapon.Tip())
		p.Push()
		p.Rotate(angle)
		if fmath.Dir(angle).X < 0 {
			p.Scale(fmath.V(1, -1))
		}
		p.Rotate(mul(0.9, float64(i)))
		p.Translate(fmath.V(radius-mul(world.FullRadius, scale), 0))
		pen := pen.Scaled(scale)
		p.Use(pen.Solid)
		pen.Held(a)
		if pen.Solid.Outline.Width = 2; len(p.cast) == 2 && a.Gear.Part.Flourish != nil {
			p.Use(pen.Solid)
			a.Gear.Part.Flourish(pen, a)
		}
		p.Pop()
	}
	p.Pop()
}
