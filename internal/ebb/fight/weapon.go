package fight

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// Weapon is a fighter's weapon. Each kind embeds *Arm, which has the usual answers.
type Weapon interface {
	Hooks
	// Turns returns how fast the ball spins, in turns a second.
	Turns() float64
	// Update is called in each tick, unless the fighter is stunned.
	Update(dt float64)
	// Strike is called when its Blade touches an enemy.
	Strike(victim *Fighter, at fmath.Vec)
	// Ram is called when the ball itself meets an enemy.
	Ram(victim *Fighter, at fmath.Vec)
	// Rebound is called when the ball bounces off the outer wall.
	Rebound(t arena.Touch)
	// Drop ends a move in progress, because the fighter is out.
	Drop()
	// Grown returns the number that the panel shows.
	Grown() float64
	// Charge returns how near the special move is, from 0 to 1.
	Charge() float64
	// Tip returns how far what it holds reaches from the middle of a ball of FullRadius, or 0 if it holds nothing now.
	Tip() float64
	// Draw paints what it holds, for a ball of FullRadius at the origin that points along +X. The fighter may be a Model.
	Draw(p Pen)
	// DrawWorld paints what it has in the arena, other than shots.
	DrawWorld(p Pen)
}

// Arm is what every weapon has.
type Arm struct {
	Inert
	// Numbers are as the hits so far have left them.
	Numbers
	// Power is the damage of the next hit.
	Power float64
	Gear  *Gear
	Owner *Fighter
	// Fight is nil for a Model.
	Fight *Fight
	// Wait is the seconds until the special move is ready.
	Wait float64
	// Blade is the part that strikes and parries. It may be changed at any time.
	Blade Blade

	grown float64
}

// Blade is all within Radius of a stretch of the line that a ball faces along, measured for a ball of FullRadius.
// One with no Radius touches nothing.
type Blade struct{ From, To, Radius float64 }

func newArm(owner *Fighter) *Arm {
	a := &Arm{Gear: &owner.Def.Gear, Owner: owner, Fight: owner.Fight}
	if a.grow(); a.Fight != nil {
		// The first move comes early, so that something happens in the first second.
		a.Wait = min(a.Cooldown, 1) * a.Fight.Rules.FirstMove
	}
	return a
}

func (a *Arm) grow() { a.Numbers, a.grown, a.Power = a.Gear.after(a.Owner.Hits) }

// Turns implements Weapon.
func (a *Arm) Turns() float64 { return a.Spin }

// Update implements Weapon.
func (a *Arm) Update(float64) {}

// Strike implements Weapon.
func (a *Arm) Strike(*Fighter, fmath.Vec) {}

// Ram implements Weapon.
func (a *Arm) Ram(*Fighter, fmath.Vec) {}

// Rebound implements Weapon.
func (a *Arm) Rebound(arena.Touch) {}

// Drop implements Weapon.
func (a *Arm) Drop() {}

// Grown implements Weapon.
func (a *Arm) Grown() float64 { return a.grown }

// Charge implements Weapon.
func (a *Arm) Charge() float64 { return 1 - fmath.Ramp(0, max(a.Cooldown, 0.01), a.Wait) }

// Tip implements Weapon.
func (a *Arm) Tip() float64 { return FullRadius + a.Reach }

// DrawWorld implements Weapon.
func (a *Arm) DrawWorld(Pen) {}

// Count returns its Amount as a whole number.
func (a *Arm) Count() int { return fmath.Floor(a.Amount + 1e-9) }

// HoldStraight gives it a blade from the ball out to its reach.
func (a *Arm) HoldStraight(radius float64) {
	a.Blade = Blade{FullRadius + radius, FullRadius + a.Reach - radius, radius}
}

// Blow returns the usual hit on a victim, to be changed and landed.
func (a *Arm) Blow(victim *Fighter, at fmath.Vec, cue *sound.Effect) Blow {
	return Blow{From: a.Owner, To: victim, Damage: a.Power, At: at, Source: at, Sound: cue, Push: 1}
}

// Hurt lands the usual hit, and reports whether it landed.
func (a *Arm) Hurt(victim *Fighter, at fmath.Vec, cue *sound.Effect) bool {
	return a.Fight.Land(a.Blow(victim, at, cue))
}

// Aims reports whether the weapon points within an angle of its target.
func (a *Arm) Aims(cone float64) bool {
	b := a.Owner
	if b.Target == nil {
		return false
	}
	// For the small angles in use, the cone stands in for its own tangent.
	to := b.Target.At.Sub(b.At)
	return math.Abs(b.Facing.Cross(to)) < cone*b.Facing.Dot(to)
}

// usualCone is how nearly a weapon points at its target when it lets fly, in radians.
const usualCone = 0.3

// Ready reports whether the cooldown is over and the weapon points at its target.
func (a *Arm) Ready() bool { return a.Wait <= 0 && !a.Owner.Pinned() && a.Aims(usualCone) }

// Lead returns the heading from a point that meets the target, for a projectile at the weapon's speed.
func (a *Arm) Lead(from fmath.Vec) fmath.Vec {
	const foresight = 0.9 // the share of the target's travel that it allows for
	target := a.Owner.Target
	if target == nil {
		return a.Owner.Facing
	}
	to := target.At.Sub(from)
	return to.Add(target.Body.Velocity().Scale(foresight * min(to.Len()/a.Speed, 0.4))).Unit()
}

// Distance returns the room between the ball and its target, for a ball of FullRadius. With no target it is infinite.
func (a *Arm) Distance() float64 {
	b := a.Owner
	if b.Target == nil {
		return math.Inf(1)
	}
	return (b.Target.At.Sub(b.At).Len() - b.Radius - b.Target.Radius) / b.Scale
}

// Point returns the place in the world that is so far along the weapon, for a ball of FullRadius.
func (a *Arm) Point(along float64) fmath.Vec {
	return a.Owner.At.Add(a.Owner.Facing.Scale(along * a.Owner.Scale))
}
