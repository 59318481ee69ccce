package world

import (
	"cmp"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Weapon is what a Part makes for one ball. Each embeds *Arm, which has the usual answers.
type Weapon interface {
	Hooks
	// Turns returns how fast the ball spins, in turns a second.
	Turns() float64
	// Update is called in each tick, unless the fighter is stunned.
	Update(dt float64)
	// Strike is called when its Blade touches an enemy.
	Strike(victim *Ball, at fmath.Vec)
	// Ram is called when the ball itself meets an enemy.
	Ram(victim *Ball, at fmath.Vec)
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
	// HitDamage is that of the next hit.
	HitDamage float64
	Weapon    Weapon
	Gear      *Gear
	Owner     *Ball
	// Fight is nil for a Model.
	Fight *Fight
	// Wait is the seconds until the special move is ready.
	Wait float64
	// Blade is the part that strikes and parries. It may be changed at any time.
	Blade Blade
	// Facing is its direction in this tick. Turn is 1 while it spins clockwise, and -1 the other way.
	Facing fmath.Vec
	Turn   float64
	// StrikeWait and ParryWait are the seconds before it counts another.
	StrikeWait, ParryWait float64
	// Shown, if set, returns the number that the panel shows in place of its weapon's.
	Shown func() float64

	// The first weapon turns with the ball's body. The second of a fusion turns by itself.
	second      bool
	angle, spin float64
	changes     [len(Stats)]change

	grown float64
}

// Blade is all within Radius of a stretch of the line that a ball faces along, measured for a ball of FullRadius.
// One with no Radius touches nothing.
type Blade struct{ From, To, Radius float64 }

// change is what moves have made of a number: it is multiplied, and then added to.
type change struct {
	made       bool
	times, add float64
}

// take starts it afresh, with a weapon.
func (a *Arm) take(owner *Ball, g *Gear) {
	*a = Arm{Gear: g, Owner: owner, Fight: owner.Fight, Facing: fmath.V(1, 0), Turn: cmp.Or(a.Turn, 1), second: a.second}
	if a.grow(); a.Fight != nil {
		// The first move comes early, so that something happens in the first second.
		a.Wait, a.angle = min(a.Cooldown, 1)*a.Fight.Rules.FirstMove, owner.Body.Angle()+math.Pi
	}
	a.Weapon = g.Part.New(a)
}

func (a *Arm) grow() {
	a.Numbers, a.grown, a.HitDamage = a.Gear.after(a.Owner.Hits)
	for i := range a.changes {
		if c, stat := &a.changes[i], Stat(i); c.made {
			least, most := a.Gear.limits(stat)
			number := a.Stat(stat)
			if *number = fmath.Clamp(mul(*number, c.times)+c.add, least, most); stat == a.Gear.Grows && stat != Cooldown {
				a.grown = *number
			}
		}
	}
}

// Stat returns one of its numbers as it is now. Its Damage is that of the next hit.
func (a *Arm) Stat(s Stat) *float64 {
	if s == Damage {
		return &a.HitDamage
	}
	return a.Of(s)
}

// Change multiplies one of its numbers and then adds to it, for the rest of the fight.
func (a *Arm) Change(s Stat, times, add float64) {
	const largest = 1e9 // so that no run of changes overflows
	c := &a.changes[s]
	if !c.made {
		*c = change{true, 1, 0}
	}
	c.times, c.add = fmath.Clamp(mul(c.times, times), -largest, largest), fmath.Clamp(mul(c.add, times)+add, -largest, largest)
	a.grow()
}

// NextDamage returns HitDamage.
func (a *Arm) NextDamage() float64 { return a.HitDamage }

// Number returns what the panel shows.
func (a *Arm) Number() float64 {
	if a.Shown != nil {
		return a.Shown()
	} else if a.Gear.Grows == Damage {
		return a.ShownDamage(a.Weapon.Grown())
	}
	return a.Weapon.Grown()
}

// ShownDamage returns some damage as a viewer sees it land: with its owner's power, and never less than 1.
func (a *Arm) ShownDamage(damage float64) float64 { return max(mul(damage, a.Owner.Power), 1) }

// Angle returns where it points, in radians.
func (a *Arm) Angle() float64 {
	if a.second {
		return a.angle
	}
	return a.Owner.Body.Angle()
}

// SetAngle points it, from the next tick on.
func (a *Arm) SetAngle(angle float64) {
	if a.angle = angle; !a.second {
		a.Owner.Body.SetAngle(angle)
	}
}

// Spinning returns how fast it turns now, in radians a second.
func (a *Arm) Spinning() float64 { return a.spin }

// SetSpinning sets that for this tick.
func (a *Arm) SetSpinning(spin float64) {
	if a.spin = spin; !a.second {
		a.Owner.Body.SetSpin(spin)
	}
}

// Edge returns where its Blade is in the world. A radius of 0 means that it has none now.
func (a *Arm) Edge() (s arena.Stretch, radius float64) {
	if a.Owner.Stunned() || a.Blade.Radius == 0 {
		return s, 0
	}
	return arena.Stretch{A: a.Point(a.Blade.From), B: a.Point(a.Blade.To)}, mul(a.Blade.Radius, a.Owner.Scale)
}

// Turns implements Weapon.
func (a *Arm) Turns() float64 { return a.Spin }

// Update implements Weapon.
func (a *Arm) Update(float64) {}

// Strike implements Weapon.
func (a *Arm) Strike(*Ball, fmath.Vec) {}

// Ram implements Weapon.
func (a *Arm) Ram(*Ball, fmath.Vec) {}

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
func (a *Arm) Blow(victim *Ball, at fmath.Vec, cue *sound.Effect) Blow {
	return Blow{Arm: a, From: a.Owner, To: victim, Damage: a.HitDamage, At: at, Source: at, Sound: cue, Push: 1}
}

// Hurt lands the usual hit, and reports whether it landed.
func (a *Arm) Hurt(victim *Ball, at fmath.Vec, cue *sound.Effect) bool {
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
	return math.Abs(a.Facing.Cross(to)) < cone*a.Facing.Dot(to)
}

// usualCone is how nearly a weapon points at its target when it lets fly, in radians.
const usualCone = 0.3

// Ready reports whether the cooldown is over and the weapon points at its target.
func (a *Arm) Ready() bool { return a.Wait <= 0 && !a.Owner.Pinned() && a.Aims(usualCone) }

// Lead returns the heading from a point that meets the target, for a projectile at the weapon's speed.
func (a *Arm) Lead(from fmath.Vec) fmath.Vec { return a.LeadAt(from, a.Owner.Target, a.Speed) }

// LeadAt is Lead for any target and speed. With no target it returns where the weapon points.
func (a *Arm) LeadAt(from fmath.Vec, target *Ball, speed float64) fmath.Vec {
	const foresight = 0.9 // the share of the target's travel that it allows for
	if target == nil || target.Out {
		return a.Facing
	}
	to := target.At.Sub(from)
	return to.Add(target.Body.Velocity().Scale(foresight * min(to.Len()/speed, 0.4))).Unit()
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
	return a.Owner.At.Add(a.Facing.Scale(along * a.Owner.Scale))
}
