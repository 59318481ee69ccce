package race

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// DrawArena implements contest.Contest. It paints only the sections that may be in view.
func (k *race) DrawArena(p world.Pen, t *theme.Theme) {
	const margin = 3 * halfWidth // px
	depth := k.Focus().Y
	for i := k.sectionAt(depth - margin); i <= k.sectionAt(depth+margin); i++ {
		s := &k.course[i]
		p.Use(gfx.Layer{Order: theme.OrderBackdrop})
		for z := range s.zones {
			drawZone(p, s.zoneAt(z), t)
		}
		p.Use(gfx.Layer{Order: theme.OrderBackPlants})
		p.Push()
		p.Translate(s.origin)
		posts, _ := s.postsAt(p.Seconds, nil, nil)
		for _, post := range posts {
			p.Capsule(post.A, post.B, post.Radius+1.5, theme.Black)
		}
		for n, post := range posts {
			switch {
			case post.Kick > 0:
				p.Circle(post.A, post.Radius, theme.Red)
				p.Ring(post.A, post.Radius*0.55, 2.5, theme.White)
			case n >= len(s.bars):
				p.Capsule(post.A, post.B, post.Radius, theme.Red)
			case s.bars[n].Spin != 0 || s.bars[n].slide != 0 || s.bars[n].rock != 0:
				p.Capsule(post.A, post.B, post.Radius, theme.Star)
			default:
				p.Capsule(post.A, post.B, post.Radius, t.Wall)
			}
		}
		p.Pop()
	}
	const square = 10 // px
	p.Use(gfx.Layer{Order: theme.OrderBackdrop})
	for i := 0; i < 4*halfWidth/square && math.Abs(depth-k.line) < margin; i++ {
		p.Rect(fmath.R(arena.Center().X-halfWidth+float64(i/2*square), k.line+float64(i%2*square), square, square), [...]gfx.Color{theme.White, theme.Black}[(i/2+i)%2])
	}
}

// drawZone paints mud, or chevrons that point the way that it pushes.
func drawZone(p world.Pen, z zone, t *theme.Theme) {
	if z.mud {
		p.RoundRect(z.Rect, 8, gfx.Mix(theme.Brown, theme.Ink, 0.35))
		return
	}
	const pitch = 24 // px
	color, along, size := theme.Ice, z.push.Unit(), z.Size()
	if z.push.Y > 0 {
		color = theme.Venom
	}
	p.Rect(z.Rect, gfx.Mix(t.Floor, color, 0.14))
	columns, rows := max(int(size.X)/pitch, 1), max(int(size.Y)/pitch, 1)
	for i := range columns * rows {
		at := fmath.V(fmath.Lerp(z.Min.X, z.Max.X, (float64(i%columns)+0.5)/float64(columns)), fmath.Lerp(z.Min.Y, z.Max.Y, (float64(i/columns)+0.5)/float64(rows)))
		p.Polyline([]fmath.Vec{at.Add(along.Turn(fmath.V(-3, -6))), at.Add(along.Scale(3)), at.Add(along.Turn(fmath.V(-3, 6)))}, 2.5, gfx.Mix(t.Floor, color, 0.55))
	}
}
