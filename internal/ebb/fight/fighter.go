package fight

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// FullRadius is the ball that weapons are measured and drawn for, in px.
const FullRadius = 15.0

// MaxHP is the most HP that a fighter can have.
const MaxHP = 9999

// Fighter is one ball in a fight.
type Fighter struct {
	Def    *Entrant
	Fight  *Fight
	Index  int
	Team   int
	Node   *scene.Node
	Body   physics.Body
	Weapon Weapon
	Arm    *Arm

	Radius float64
	// Scale is Radius as a share of FullRadius. It multiplies every length of the weapon.
	Scale float64
	// At and Facing are the body's position and direction in this tick.
	At, Facing fmath.Vec
	// Turn is 1 while it spins clockwise, and -1 the other way.
	Turn float64
	// Target is the nearest enemy, or nil. Rules 1 has none.
	Target *Fighter
	HP     int
	// Hits is how far its weapon has grown.
	Hits int
	Out  bool
	// SelfDriven leaves its speed to its weapon.
	SelfDriven bool
	// StrikeWait and ParryWait are the seconds before its weapon counts another.
	StrikeWait, ParryWait float64

	shape     physics.Shape
	hooks     []Hooks
	earned    float64   // the fraction of a hit that has yet to grow its weapon
	owed      float64   // the fraction of an HP that it has yet to lose, or below zero to gain
	lastCause string    // of the last HP that it lost
	shots     int       // how many it has in flight
	guardAt   float64   // the fight's time from which its blade can stop a shot again
	grounded  float64   // seconds near the floor
	pinned    float64   // seconds left
	stunned   float64   // seconds left
	freed     fmath.Vec // its velocity once it is no longer pinned
}

func (f *Fight) enter(index int) *Fighter {
	def, rng := &f.Match.Entrants[index], f.Run.Rand()
	b := &Fighter{Def: def, Fight: f, Index: index, Team: def.Team, HP: def.HP - def.Wounds, Hits: def.Hits, Turn: rng.Sign()}
	inward := f.Mechanics.Enter(b)
	push := fmath.Dir(inward + rng.Range(-f.Rules.StartSpread, f.Rules.StartSpread)).Scale(f.Rules.StartSpeed)
	b.Body = f.Run.World().Add(physics.BodyDef{
		Position: b.At, Velocity: push, Angle: inward + math.Pi + rng.Range(-1, 1),
		Mass: def.Size * def.Size, FixedSpin: true, Group: index + 1, Owner: index,
	})
	b.resize(b.Radius)

	b.Node = f.Run.Root().Add(def.Name, "ball")
	b.Node.Attach(b.Body)
	scene.ExposeFunc(b.Node, "hp", func() int { return b.HP }, b.setHP)
	scene.ExposeFunc(b.Node, "hits", func() int { return b.Hits }, func(n int) { b.setHits(min(max(n, 0), MaxHP)) })
	b.arm()
	scene.Expose(b.Node, "cooldown", &b.Arm.Wait)
	return b
}

// Model returns a fighter that is in no fight, only to be drawn, with its weapon as some hits would leave it.
func Model(def *Entrant, hits int) *Fighter {
	b := &Fighter{Def: def, HP: def.HP, Hits: hits, Radius: FullRadius, Scale: 1, Facing: fmath.V(1, 0), Turn: 1}
	b.arm()
	return b
}

func (b *Fighter) arm() {
	b.Arm = newArm(b)
	b.Weapon = b.Def.Gear.Kind.New(b.Arm)
	b.hooks = append(b.hooks, b.Weapon)
	for _, doses := range [...][]Dose{b.Def.Gear.Traits, b.Def.Traits} {
		for _, d := range doses {
			b.hooks = append(b.hooks, d.Trait.New(d.Strength))
		}
	}
}

func (b *Fighter) resize(radius float64) {
	b.Radius, b.Scale = radius, radius/FullRadius
	b.shape.Remove()
	b.shape = b.Body.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, radius), Tag: b.Fight.BallTag, Restitution: 1})
}

func (b *Fighter) setHP(hp int) {
	if !b.Out {
		b.HP = min(max(hp, 0), MaxHP)
	}
}

func (b *Fighter) setHits(hits int) {
	b.Hits = hits
	b.Arm.grow()
}

// Grow counts one more hit toward its weapon's growth. In a crowd hits come so easily that each counts for a
// share of one, or a crowd would be gone in ten seconds.
func (b *Fighter) Grow() {
	b.earned += fmath.Pow(float64(max(b.Fight.Living()-1, 1)), -b.Fight.Rules.EasyHits)
	if steps := Whole(&b.earned); steps > 0 {
		b.setHits(b.Hits + steps)
	}
}

func (b *Fighter) active() bool { return !b.Out && b.Node.Enabled() }

// Health returns the share of its full HP that it has, up to 1.
func (b *Fighter) Health() float64 { return min(float64(b.HP)/float64(b.Def.HP), 1) }

// Threatens reports whether b's weapon can hurt another fighter.
func (b *Fighter) Threatens(other *Fighter) bool {
	return other.Team != b.Team && other.HP > 0 && !b.Out && b.Fight.Winner == Nobody
}

func (b *Fighter) update(dt float64) {
	b.StrikeWait -= dt
	b.ParryWait -= dt
	b.Body.SetSpin(mul(b.Turn*fmath.Tau, min(b.Weapon.Turns(), b.Fight.Rules.MaxSpin)))
	if b.pinned > 0 {
		b.stayPinned(dt)
	} else if !b.SelfDriven {
		b.keepLively(dt)
	}
	if b.stunned -= dt; !b.Stunned() {
		b.Arm.Wait = max(b.Arm.Wait-dt, 0)
		b.Weapon.Update(dt)
	}
	for _, h := range b.hooks[1:] {
		h.Tick(b, dt)
	}
}

// keepLively holds the ball's energy in a band, so that bouncing neither dies down nor runs wild.
func (b *Fighter) keepLively(dt float64) {
	const usualHalf, weightlessHeight = 100, 70 // px
	rules, place, v := b.Fight.Rules, b.Fight.Arena, b.Body.Velocity()
	height := place.Floor() - b.Radius - b.At.Y
	if place.Weightless {
		height = weightlessHeight
	}
	speed2, tall := v.Dot(v), mul(place.Half.Y, place.Size)/usualHalf
	switch fall := height + speed2/(2*rules.Gravity); {
	case speed2 > rules.MaxSpeed*rules.MaxSpeed:
		b.Body.SetVelocity(v.Unit().Scale(rules.MaxSpeed))
	case fall < rules.LowEnergy*tall:
		b.Body.SetVelocity(v.Scale(1 + mul(rules.EnergyPull, dt)))
	case fall > rules.HighEnergy*tall:
		b.Body.SetVelocity(v.Scale(1 - mul(rules.EnergyPull, dt)))
	}
	if height > b.Radius {
		b.grounded = 0
	} else if b.grounded += dt; b.grounded > rules.HopAfter {
		b.grounded = 0
		b.Body.SetVelocity(fmath.V(v.X/2, -rules.HopSpeed))
		b.Fight.Play(sound.Hop, b.At)
	}
}

// Bounce follows a bounce off a wall, which the ball closed on at some speed. It keeps
// a ball that leaves the floor from skimming along it, or from hopping on one spot.
func (b *Fighter) Bounce(t arena.Touch, speed float64) {
	f := b.Fight
	if v := b.Body.Velocity(); t.Normal.Y < -0.5 && v.Y < 0 && !f.Arena.Weightless {
		lean := fmath.Atan2(math.Abs(v.X), -v.Y)
		if kept := fmath.Clamp(lean, f.Rules.SteepestBounce, f.Rules.FlattestBounce); kept != lean {
			b.Body.SetVelocity(fmath.Dir(math.Copysign(kept, v.X) - math.Pi/2).Scale(v.Len()))
		}
	}
	if f.audience != nil {
		const hard = 200 // px/s; a softer bounce is silent
		if f.audience.Bounced(b, t.Point, t.Normal, speed); speed > hard {
			f.Play(sound.BallWall, t.Point)
			f.FX.Dust(t.Point, t.Normal)
		}
	}
}

// Push changes its velocity. A large ball gives way less.
func (b *Fighter) Push(change fmath.Vec) {
	if change = change.Scale(1 / b.Def.Size); b.pinned > 0 {
		b.freed = b.limited(b.freed.Add(change))
	} else {
		b.Body.SetVelocity(b.limited(b.Body.Velocity().Add(change)))
	}
}

func (b *Fighter) limited(v fmath.Vec) fmath.Vec {
	if most := b.Fight.Rules.MaxPushed; most > 0 && v.Dot(v) > most*most {
		return v.Unit().Scale(most)
	}
	return v
}

// Pin holds the ball still for some seconds, after which it goes on as it was going.
func (b *Fighter) Pin(seconds float64) {
	if b.pinned <= 0 {
		b.freed = b.Body.Velocity()
	}
	b.pinned = max(b.pinned, seconds)
}

// Pinned reports whether it is being held still.
func (b *Fighter) Pinned() bool { return b.pinned > 0 }

// Stun pins it, and stops its weapon too.
func (b *Fighter) Stun(seconds float64) {
	b.Pin(seconds)
	b.stunned = max(b.stunned, seconds)
}

// Stunned reports whether its weapon is stopped.
func (b *Fighter) Stunned() bool { return b.stunned > 0 }

func (b *Fighter) stayPinned(dt float64) {
	if b.pinned -= dt; b.pinned <= 0 {
		b.Body.SetVelocity(b.freed)
		return
	}
	b.Body.SetVelocity(fmath.V(0, -b.Fight.Run.World().Gravity.Y*dt))
	b.Body.SetSpin(0)
}

// burst takes the fighter and its projectiles out of the fight.
func (b *Fighter) burst() {
	f := b.Fight
	b.Out, b.Node.Hidden = true, true
	b.Body.SetEnabled(false)
	b.Weapon.Drop()
	f.Play(sound.PlayerDeath, b.At)
	if f.audience != nil {
		f.audience.Burst(b)
	}
}
