package classic

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/physics"
)

// arm is what every weapon of rules 1 has. Each works out its own growth, so its Numbers stay as they began.
type arm struct {
	*world.Arm
	rules  *mechanics // nil for a Model
	hitbox physics.Shape
}

func newArm(a *world.Arm) arm {
	if a.Fight == nil {
		return arm{Arm: a}
	}
	return arm{Arm: a, rules: a.Fight.Mechanics.(*mechanics)}
}

// gained returns what the hits so far have added to the growing number.
func (a *arm) gained() float64 { return mul(a.Growth, float64(a.Owner.Hits)) }

// hold gives the weapon a capsule for a hitbox, measured for a ball of FullRadius.
func (a *arm) hold(from, to fmath.Vec, radius float64) {
	if a.rules == nil {
		return
	}
	size := a.Owner.Scale
	a.hitbox.Remove()
	a.hitbox = a.Owner.Body.AddShape(physics.ShapeDef{
		Geometry: physics.Capsule(from.Scale(size), to.Scale(size), radius*size), Tag: a.rules.tags.weapon,
	})
}

// holdStraight gives the weapon a hitbox from the ball out to its tip.
func (a *arm) holdStraight(radius float64) {
	a.hold(fmath.V(world.FullRadius+radius, 0), fmath.V(a.Tip()-radius, 0), radius)
}

// aims reports whether the weapon points within a cone of some enemy.
func (a *arm) aims(cone float64) bool {
	b := a.Owner
	for _, other := range a.Fight.Balls {
		// For the small angles in use, the cone stands in for its own tangent.
		if to := other.At.Sub(b.At); b.Threatens(other) && math.Abs(a.Facing.Cross(to)) < cone*a.Facing.Dot(to) {
			return true
		}
	}
	return false
}

// ready reports whether the cooldown is over and the weapon points at an enemy.
func (a *arm) ready(cone float64) bool { return a.Wait <= 0 && !a.Owner.Pinned() && a.aims(cone) }

func (a *arm) hurt(victim *world.Ball, damage float64, at fmath.Vec, cue *sound.Effect) {
	blow := a.Blow(victim, at, cue)
	blow.Damage = damage
	a.Fight.Land(blow)
}

// Drop takes its projectiles out of the fight with it.
func (a *arm) Drop() {
	for _, s := range a.rules.shots {
		if s.owner == a.Owner {
			s.node.Remove()
		}
	}
}
