package fight

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/physics"
)

var bowKind = Kind{
	Name: "bow", About: "looses volleys of arrows", Grows: "arrows", format: "%.0f",
	make: func(a arm) weapon {
		a.hold(fmath.V(a.tip()-5, -bowSpan+5), fmath.V(a.tip()-5, bowSpan-5), 4)
		return &bow{arm: a}
	},
}

const bowSpan = 16 // px from the grip to each end

type bow struct {
	arm
	straightShots
	drawing bool
	quiver  int     // arrows left in this volley
	gap     float64 // seconds until the next of them
}

func (b *bow) grown() float64 { return float64(fmath.Floor(min(1+b.gained(), b.rules.MaxArrows))) }

// pull returns how far the string is drawn, from 0 to 1.
func (b *bow) pull() float64 { return fmath.Ramp(mul(b.Cooldown, 1-b.rules.DrawAt), 0, b.wait) }

func (b *bow) update(dt float64) {
	at := b.owner.at
	if !b.drawing && b.quiver == 0 && b.pull() > 0 {
		b.drawing = true
		b.fight.play(sound.BowDraw, 1, at)
	}
	if b.quiver == 0 && b.ready(b.rules.AimCone) {
		b.drawing, b.quiver, b.gap = false, int(b.grown()), 0
	}
	if b.quiver == 0 {
		return
	}
	b.wait = b.Cooldown
	if b.gap -= dt; b.gap <= 0 {
		b.quiver--
		b.gap = b.rules.ArrowGap
		b.loose(launch{name: "arrow", by: b, heading: b.owner.facing(), radius: 2.5, tag: b.fight.tags.shot, swept: true})
		b.fight.play(sound.BowFire, 0.6, at)
	}
}

func (b *bow) hitWall(s *shot, c physics.Contact) {
	b.fight.play(sound.ArrowHitWall, 0.9, c.Point)
	b.fight.perform(func(show *show) { show.stickArrow(b.owner, c.Point, s.heading) })
	s.node.Remove()
}

func (b *bow) draw(c *gfx.Canvas, icon bool) {
	pull := b.pull()
	if icon || b.quiver > 0 {
		pull = 1
	}
	grip := b.tip() - 2
	ends := grip - 8 - pull
	nock := fmath.V(ends-mul(pull, 4), 0)
	for _, side := range [...]float64{-1, 1} {
		end, bend := fmath.V(ends, side*bowSpan), fmath.V(grip-2.5, side*bowSpan*0.55)
		c.Line(end, nock, 1, theme.OffWhite)
		c.Capsule(end, bend, 1.4, b.heat(theme.Brown))
		c.Capsule(bend, fmath.V(grip, side*2), 1.9, b.heat(theme.Brown))
	}
	if pull > 0 {
		c.Push()
		c.Translate(nock.Add(fmath.V(arrowLength, 0)))
		drawArrow(c, b.owner.def.Color)
		c.Pop()
	}
}

func (b *bow) drawShot(c *gfx.Canvas, s *shot, _ float64) {
	c.Rotate(s.heading.Angle())
	c.Translate(fmath.V(3, 0))
	drawArrow(c, b.owner.def.Color)
}

const arrowLength = 20

// drawArrow paints an arrow that points along +X, with its tip at the origin.
func drawArrow(c *gfx.Canvas, feathers gfx.Color) {
	c.Rect(fmath.R(-arrowLength, -0.9, arrowLength-3, 1.8), theme.OffWhite)
	c.Polygon([]fmath.Vec{{X: 1}, {X: -6, Y: -3}, {X: -6, Y: 3}}, feathers)
	c.Polygon([]fmath.Vec{{X: 7 - arrowLength}, {X: -arrowLength, Y: -3}, {X: -arrowLength, Y: 3}}, feathers)
}
