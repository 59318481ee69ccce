package weapon

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// The plain parts leave all else to a weapon's moves and art.
var (
	nothingPart = world.Part{Name: "nothing", Idle: true, New: func(a *world.Arm) world.Weapon { return &nothing{a} }}
	bladePart   = world.Part{Name: "blade", Idle: true, New: func(a *world.Arm) world.Weapon { return &blade{Arm: a} }}
	barrelPart  = world.Part{Name: "barrel", Idle: true, New: func(a *world.Arm) world.Weapon { return &barrel{a} }}
)

// nothing holds its art, if it has any, and does no harm.
type nothing struct{ *world.Arm }

func (n *nothing) Tip() float64 {
	if n.Gear.Art == nil && n.Fight != nil {
		return 0
	}
	return n.Arm.Tip()
}

// Draw is only for a Model, so that the panel has something to show.
func (n *nothing) Draw(p world.Pen) {
	p.Translate(fmath.V(edge+mul(n.Reach, 0.5), 0))
	effect.StarShape(p.Canvas, 6, n.Reach/2, 0.5, shine(n.Owner.Def.Color))
}

// blade turns, parries and strikes. It is thicker the longer it is, as its art is.
type blade struct {
	*world.Arm
	Swinger
}

func (b *blade) Update(dt float64) {
	b.HoldStraight(fmath.Clamp(b.Reach/5, 3, 16))
	b.Swing(b.Arm, dt, SwordSwing)
}

func (b *blade) Strike(victim *world.Ball, at fmath.Vec) { b.Hurt(victim, at, SwordHit) }
func (b *blade) Draw(p world.Pen)                        { DrawBlade(p, b.Arm, b.Reach/7, b.Reach/7+3) }

// barrel follows its target, and touches nothing.
type barrel struct{ *world.Arm }

func (b *barrel) Turns() float64 { return track(b.Arm) }

// Draw paints a long gun, with a sight.
func (b *barrel) Draw(p world.Pen) {
	upright(p, b.Arm)
	metal := heat(b.Arm, theme.Steel)
	shape(p, theme.Brown, edge, -2, edge+13, -2, edge+13, 4, edge+5, 4, edge, 8)
	p.Rect(fmath.R(edge+8, -3.2, b.Reach-8, 4), metal)
	p.Rect(fmath.R(b.Tip()-3, -4.2, 3, 6), shade(metal))
	p.Capsule(fmath.V(edge+7, -6), fmath.V(edge+14, -6), 2.2, b.Owner.Def.Color)
}
