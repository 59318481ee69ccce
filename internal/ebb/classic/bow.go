package classic

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/physics"
)

var bowPart = world.Part{
	Name: "classic bow",
	New: func(a *world.Arm) world.Weapon {
		w := &bow{arm: newArm(a)}
		w.hold(fmath.V(a.Tip()-5, -bowGuard), fmath.V(a.Tip()-5, bowGuard), 4)
		return w
	},
}

const (
	bowGuard  = 11   // px from the grip to each end of its hitbox
	drawAt    = 0.75 // the share of the cooldown after which the string is drawn
	arrowGap  = 0.05 // seconds
	maxArrows = 30
)

type bow struct {
	arm
	straightShots
	drawing bool
	quiver  int     // arrows left in this volley
	gap     float64 // seconds until the next of them
}

func (b *bow) Grown() float64 { return float64(fmath.Floor(min(1+b.gained(), maxArrows))) }

// pull returns how far the string is drawn, from 0 to 1.
func (b *bow) pull() float64 {
	if b.quiver > 0 {
		return 1
	}
	return fmath.Ramp(mul(b.Cooldown, 1-drawAt), 0, b.Wait)
}

func (b *bow) Update(dt float64) {
	at := b.Owner.At
	if !b.drawing && b.quiver == 0 && b.pull() > 0 {
		b.drawing = true
		b.Fight.Play(weapon.BowDraw, at)
	}
	if b.quiver == 0 && b.ready(narrowCone) {
		b.drawing, b.quiver, b.gap = false, int(b.Grown()), 0
	}
	if b.quiver == 0 {
		return
	}
	b.Wait = b.Cooldown
	if b.gap -= dt; b.gap <= 0 {
		b.quiver--
		b.gap = arrowGap
		b.loose(launch{name: "arrow", by: b, heading: b.Facing, radius: 2.5, tag: b.rules.tags.shot, swept: true})
		b.Fight.Play(weapon.BowFire, at)
	}
}

func (b *bow) hitWall(s *shot, c physics.Contact) {
	weapon.StickArrow(b.Owner, c.Point, s.heading)
	s.node.Remove()
}

func (b *bow) Draw(p world.Pen) { weapon.DrawBow(p, b.Arm, b.pull()) }

func (b *bow) drawShot(p world.Pen, s *shot) {
	p.Rotate(s.heading.Angle())
	weapon.DrawArrow(p.Canvas, b.Owner.Def.Color)
}
