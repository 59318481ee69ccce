package stage

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// posterLayout is a way to draw a thumbnail, and the matches of which it gives a true picture.
type posterLayout struct {
	suits func(*world.Match) bool
	draw  func(*poster)
}

var posters = []posterLayout{
	{singles(2, 4), (*poster).ring},
	{singles(2, 2), (*poster).split},
	{singles(2, 2), (*poster).clash},
	{singles(3, fewTeams), (*poster).tiles},
	{oneAgainstMany, (*poster).horde},
	{func(m *world.Match) bool { return teamed(m) && !oneAgainstMany(m) }, (*poster).sides},
	{func(m *world.Match) bool { return !teamed(m) && !singles(2, fewTeams)(m) }, (*poster).wall},
}

func singles(least, most int) func(*world.Match) bool {
	return func(m *world.Match) bool {
		return len(m.Teams) == len(m.Entrants) && len(m.Teams) >= least && len(m.Teams) <= most
	}
}

func teamed(m *world.Match) bool { return len(m.Teams) < len(m.Entrants) && len(m.Teams) <= 6 }

func oneAgainstMany(m *world.Match) bool {
	return len(m.Teams) == 2 && len(m.Entrants) > 2 && min(len(m.Teams[0].Members), len(m.Teams[1].Members)) == 1
}

// ring stands the fighters round the middle, each in a sector of rays, with their weapons toward that.
func (p *poster) ring() {
	count := len(p.match.Entrants)
	spots, radius := [...][]fmath.Vec{2: {{X: -0.7}, {X: 0.7}}, {{X: -0.72, Y: 0.3}, {Y: -0.62}, {X: 0.72, Y: 0.3}},
		{{X: -0.62, Y: 0.42}, {X: -0.62, Y: -0.62}, {X: 0.62, Y: -0.62}, {X: 0.62, Y: 0.42}}}[count], [...]float64{2: 54, 34, 32}[count]
	middle := p.at(0, [...]float64{2: 0, 0.5, 0}[count])
	if p.Portrait && count < 4 {
		spots, radius = [...][]fmath.Vec{2: {{X: -0.5, Y: -0.62}, {X: 0.5, Y: 0.52}}, {{X: -0.62, Y: 0.5}, {Y: -0.66}, {X: 0.62, Y: 0.5}}}[count], mul(radius, 0.9)
		middle = p.at(0, 0)
	}
	sector, first := fmath.Tau/float64(count), p.at(spots[0].X, spots[0].Y).Sub(middle).Angle()
	for i := range p.match.Entrants {
		e, at := &p.match.Entrants[i], p.at(spots[i].X, spots[i].Y)
		DrawRays(p.c, middle, first+mul(sector, float64(i)-0.5), sector, 14/count*2, e.Color, p.theme.Poster)
		p.pose(e, at, radius, middle.Sub(at).Angle()-math.Copysign(0.45, middle.X-at.X), min(mul(p.room.Size().X, 0.5)-6, 150))
	}
	p.versus(middle, float64(46-5*count))
}

// split cuts the picture along a slant, with a large fighter in each half.
func (p *poster) split() {
	across, spot := fmath.Dir(0.3), fmath.V(0.68, -0.2)
	if p.Portrait {
		across, spot = fmath.Dir(1.3), fmath.V(-0.5, 0.56)
	}
	middle := p.at(0, -0.06)
	p.c.Clear(theme.White)
	for i := range p.match.Entrants {
		e, sign := &p.match.Entrants[i], float64(2*i-1)
		side := across.Scale(sign)
		p.c.Use(gfx.Layer{Screen: true})
		for band, depth := range [...]float64{5, 60, 150} {
			a, b := middle.Add(side.Scale(depth)), side.Perp().Scale(600)
			p.c.Polygon([]fmath.Vec{a.Add(b), a.Sub(b), a.Sub(b).Add(side.Scale(600)), a.Add(b).Add(side.Scale(600))}, gfx.Mix(e.Color, p.theme.Poster, 0.45-mul(0.17, float64(band))))
		}
		at := p.at(spot.X*sign, mul(spot.Y, sign)-0.08)
		p.pose(e, at, 50, math.Pi/2-math.Copysign(math.Pi/2+0.3, middle.X-at.X), min(p.room.Size().X/2, 150))
	}
	p.versus(middle, 32)
}

// clash sets the two against the dark, low in the picture, with their weapons raised to meet.
func (p *poster) clash() {
	p.c.Gradient(p.picture(), theme.Ink, gfx.Mix(p.theme.Floor, theme.Ink, 0.4))
	spot, raised, star := fmath.V(0.66, 0.2), 0.5, 0.4
	if p.Portrait {
		spot, raised, star = fmath.V(0.56, 0.04), 1.2, 0.84
	}
	for i := range p.match.Entrants {
		e, at := &p.match.Entrants[i], p.at(spot.X*float64(2*i-1), spot.Y)
		p.c.Use(gfx.Layer{Screen: true})
		p.c.Glow(at, 220, gfx.Fade(e.Color, 0.9))
		p.pose(e, at, 48, [...]float64{-raised, math.Pi + raised}[i], min(mul(p.room.Size().X, 0.5)-4, 150))
	}
	p.versus(p.at(0, star), 30)
}

// cells cuts the room into some boxes, in rows. A last row that is short stands in the middle.
func (p *poster) cells(count, columns int) (boxes []fmath.Rect) {
	rows := (count + columns - 1) / columns
	size := fmath.V(p.room.Size().X/float64(columns), p.room.Size().Y/float64(rows))
	for i := range count {
		across := min(columns, count-i/columns*columns)
		place := fmath.V(float64(2*(i%columns)+1-across), float64(2*(i/columns)+1-rows))
		boxes = append(boxes, around(p.room.Center().Add(fmath.V(mul(place.X, size.X/2), mul(place.Y, size.Y/2))), size))
	}
	return boxes
}

// tile paints a box in a team's colour.
func (p *poster) tile(box fmath.Rect, color gfx.Color) {
	p.c.Use(theme.Interface(theme.OrderBackdrop))
	p.c.RoundRect(box, 8, gfx.Mix(color, p.theme.Poster, 0.3))
}

// tiles gives each fighter a card, as a screen for choosing one does.
func (p *poster) tiles() {
	count := len(p.match.Entrants)
	columns := 2
	if !p.Portrait {
		columns = (count + count/5) / (1 + count/5)
	}
	p.c.Gradient(p.picture(), theme.Ink, gfx.Mix(p.theme.Poster, theme.Ink, 0.6))
	for i, box := range p.cells(count, columns) {
		e, size := &p.match.Entrants[i], box.Size()
		p.tile(box.Grow(-4), e.Color)
		radius := math.Floor(min(size.X*0.3, (size.Y-34)/2))
		// The weapon takes the room that is over.
		angle, lift := -0.4, 9.0
		if size.Y > 1.4*size.X {
			angle, lift = -1.3, -8
		}
		p.pose(e, box.Center().Sub(fmath.V(0, lift)), radius, angle, size.X-14)
	}
}

// horde sets one large fighter against all of the others.
func (p *poster) horde() {
	lone := slices.IndexFunc(p.match.Teams, func(t world.Team) bool { return len(t.Members) == 1 })
	one, many := &p.match.Entrants[p.match.Teams[lone].Members[0]], &p.match.Teams[1-lone]
	at, star, crowd, radius := p.at(-0.72, -0.12), p.at(-0.14, 0.5), fmath.Rect{Min: p.at(0.02, -1), Max: p.room.Max}, 60.0
	if p.Portrait {
		at, star, crowd, radius = p.at(-0.42, -0.66), p.at(0.66, -0.36), fmath.Rect{Min: p.at(-1, -0.12), Max: p.room.Max}, 48
	}
	DrawRays(p.c, at, 0, fmath.Tau, 28, one.Color, p.theme.Poster)
	p.tile(crowd.Grow(-1), gfx.Mix(many.Color, theme.Black, 0.9))
	p.group(many, crowd.Grow(-4), project.Counted(many.Name, len(many.Members)))
	p.pose(one, at, radius, -0.25, 130)
	p.versus(star, 28)
}

// sides gives each team a field in its colour.
func (p *poster) sides() {
	count := len(p.match.Teams)
	columns := 1 + count/4
	if !p.Portrait {
		columns = (count + count/4) / (1 + count/4)
	}
	p.c.Gradient(p.picture(), theme.Ink, gfx.Mix(p.theme.Poster, theme.Ink, 0.6))
	for i, box := range p.cells(count, columns) {
		team := &p.match.Teams[i]
		p.tile(box.Grow(-4), team.Color)
		if box = box.Grow(-8); count == 2 { // the star stands between them
			clear := p.room.Center().Sub(box.Center()).Unit().Scale(16)
			box = fmath.Rect{Min: box.Min.Sub(fmath.V(min(clear.X, 0), min(clear.Y, 0))), Max: box.Max.Sub(fmath.V(max(clear.X, 0), max(clear.Y, 0)))}
		}
		p.group(team, box, team.Name)
	}
	if count == 2 {
		p.versus(p.room.Center(), 24)
	}
}

// wall fills the picture with the faces of a large field, and trophies.
func (p *poster) wall() {
	DrawRays(p.c, p.room.Center(), 0, fmath.Tau, 28, theme.Star, p.theme.Poster)
	room, trophies := fmath.Rect{Min: p.at(-0.66, -1), Max: p.at(0.66, 1)}, []fmath.Vec{p.at(-0.84, 0), p.at(0.84, 0)}
	if p.Portrait {
		room, trophies = fmath.Rect{Min: p.room.Min, Max: p.at(1, 0.62)}, []fmath.Vec{p.at(0, 0.88)}
	}
	places, radius := Grid(len(p.match.Entrants), room)
	for i, at := range places {
		p.face(&p.match.Entrants[i], at, radius)
	}
	p.c.Use(posterLayer(theme.OrderBalls))
	for _, at := range trophies {
		p.c.Sprite(emoji.Must("🏆", 76), at, gfx.SpriteOptions{Anchor: gfx.Center()})
	}
}
