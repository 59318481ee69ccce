package stage

import (
	"math"
	"slices"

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
	c     *gfx.Canvas
	theme *theme.Theme
	match *contest.Match
	// room is what the title leaves.
	room fmath.Rect
	// faces are those drawn so far.
	faces []disc
}

type disc struct {
	at     fmath.Vec
	radius float64
}

// DrawPoster paints a thumbnail of a match's fighters before any fight, so it cannot give a winner away.
// Pick is any number, and chooses among the layouts that suit the match.
func (s *Style) DrawPoster(c *gfx.Canvas, m *contest.Match, t *theme.Theme, pick uint64) {
	(&poster{Style: s, c: c, theme: t, match: m}).draw(pick)
}

// DrawBill paints a match's fighters for a scene of a show, which has its own heading.
func (s *Style) DrawBill(c *gfx.Canvas, m *contest.Match, t *theme.Theme) {
	p := &poster{Style: s, c: c, theme: t, match: m, room: s.Bill}
	if c.Use(gfx.Layer{Screen: true}); len(m.Entrants) == 2 {
		p.clash()
	} else {
		p.wall()
	}
}

func (p *poster) draw(pick uint64) {
	title := p.Poster
	title.Max.Y = title.Min.Y + math.Floor(title.Size().Y/5)
	lines := p.Wrap(p.match.Title, title.Size(), 28)
	title.Max.Y = title.Min.Y + float64(len(lines)*pitch(lines[0].Size))
	p.room = fmath.Rect{Min: fmath.V(p.Poster.Min.X, title.Max.Y+6), Max: p.Poster.Max}
	suited := slices.DeleteFunc(slices.Clone(posters), func(l posterLayout) bool { return !l.suits(&p.match.Match) })
	p.c.Use(gfx.Layer{Screen: true})
	suited[pick%uint64(len(suited))].draw(p)
	p.c.Use(posterLayer(theme.OrderCardText))
	DrawLines(p.c, lines, whole(title.Center()), theme.White)
}

func posterLayer(order int) gfx.Layer {
	l := theme.Solid(order, 3)
	l.Screen = true
	return l
}

// at returns a point of the room, given from -1 to 1 across it and down it.
func (p *poster) at(x, y float64) fmath.Vec {
	half := p.room.Size().Scale(0.5)
	return p.room.Center().Add(fmath.V(mul(half.X, x), mul(half.Y, y)))
}

func (p *poster) picture() fmath.Rect { return fmath.R(0, 0, float64(p.Size.X), float64(p.Size.Y)) }

// Grid returns the places and the largest radius for some balls in rows within a rectangle.
func Grid(count int, room fmath.Rect) (places []fmath.Vec, radius float64) {
	const pitch = 2.3 // radii from one to the next
	var columns, rows int
	for across := count; across >= 1; across-- {
		down := (count + across - 1) / across
		if r := math.Floor(2*min(room.Size().X/float64(across), room.Size().Y/float64(down))/pitch) / 2; r >= radius {
			columns, rows, radius = across, down, r
		}
	}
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
	p.c.Use(posterLayer(theme.OrderPanels))
	p.c.Push()
	p.c.Translate(at)
	p.c.Rotate(0.2)
	effect.StarShape(p.c, 8, radius, 0.68, theme.Red)
	p.c.Pop()
	p.c.Use(posterLayer(theme.OrderCardText))
	p.Fit(p.Channel.Words.Upper(p.say(words.Versus)), 1.6*radius, int(radius*0.62)).Draw(p.c, at, gfx.AlignCenter, theme.White)
}

func (p *poster) face(e *world.Entrant, at fmath.Vec, radius float64) {
	l := posterLayer(theme.OrderCard)
	l.Outline.Width = min(1+int(radius/10), 3)
	p.c.Use(l)
	DrawFace(p.c, e, at, radius, false)
	p.faces = append(p.faces, disc{at, radius})
}

// caption writes a name whose top is at a point, and keeps it from the picture's sides.
func (p *poster) caption(name string, top fmath.Vec, width float64, size int) {
	scene := p.room == p.Bill // which is watched under a phone's buttons
	if scene {
		width = min(width, p.Right(p.room)-p.room.Center().X-2)
	}
	l := p.Fit(name, width, size)
	box := around(top.Add(fmath.V(0, float64(l.Size/2+5))), fmath.V(p.Width(l)+2, float64(l.Size)))
	if box = within(box, p.room); scene {
		box = p.keep(box, p.room)
	}
	p.c.Use(posterLayer(theme.OrderCardText))
	l.Draw(p.c, whole(box.Center()), gfx.AlignCenter, theme.White)
}

// pose paints a fighter with its grown weapon pointing at an angle, and under it a name of some width at most.
func (p *poster) pose(e *world.Entrant, at fmath.Vec, radius, angle, width float64) {
	p.face(e, at, radius)
	p.caption(e.Name, at.Add(fmath.V(0, radius)), width, int(radius/3)+1)
	p.arm(e, at, radius, angle)
}

func (p *poster) arm(e *world.Entrant, at fmath.Vec, radius, angle float64) {
	c, longest := p.c, 3.2 // radii
	if len(p.match.Entrants) > 2 {
		longest = 2
	}
	for i, a := range world.Model(e, posterHits).Arms {
		if a.Gear.Bare() {
			continue
		}
		scale := min(radius/world.FullRadius*0.6, longest*radius/a.Weapon.Tip())
		c.Push()
		c.Translate(at)
		c.Rotate(angle)
		if fmath.Dir(angle).X < 0 {
			c.Scale(fmath.V(1, -1))
		}
		c.Rotate(mul(0.9, float64(i)))
		c.Translate(fmath.V(radius-mul(world.FullRadius, scale), 0))
		pen := world.Pen{Canvas: c, Zoom: 1, Solid: posterLayer(theme.OrderWeapons), Light: gfx.Layer{Order: theme.OrderShots, Screen: true}}.Scaled(scale)
		c.Use(pen.Solid)
		pen.Held(a)
		if pen.Solid.Outline.Width = 2; len(p.match.Entrants) == 2 && a.Gear.Part.Flourish != nil {
			c.Use(pen.Solid)
			a.Gear.Part.Flourish(pen, a)
		}
		c.Pop()
	}
}

// group fills a box with all of a team's balls, over its name.
func (p *poster) group(team *world.Team, box fmath.Rect, name string) {
	const size, largest = 17, 34 // px
	box.Max.Y -= size + 6
	places, radius := Grid(len(team.Members), box)
	bottom := 0.0
	for i, ball := range team.Members {
		at := box.Center().Lerp(places[i], min(largest/radius, 1))
		p.face(&p.match.Entrants[ball], at, min(radius, largest))
		if bottom = at.Y + min(radius, largest); len(team.Members) <= 6 {
			p.arm(&p.match.Entrants[ball], at, min(radius, largest)*0.9, -math.Pi/2+math.Copysign(0.7, p.room.Center().X-at.X))
		}
	}
	p.caption(name, fmath.V(box.Center().X, bottom), box.Size().X, size)
}
