package fight

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// fullRadius is the ball that weapons are measured and drawn for.
const fullRadius = 15.0

type fighter struct {
	fight  *fight
	def    *match.Fighter
	index  int
	node   *scene.Node
	body   physics.Body
	weapon weapon
	radius float64
	size   float64 // radius as a share of fullRadius

	at   fmath.Vec // the body's position in this tick
	hp   int
	hits int     // landed, which is how far the weapon has grown
	turn float64 // 1 clockwise, -1 the other way
	out  bool

	// Seconds left or spent.
	strikeWait, parryWait, grounded, pinned float64
	freedVelocity                           fmath.Vec
}

func newFighter(f *fight, index int) *fighter {
	m, rng := f.stage.Match, f.run.Rand()
	b := &fighter{fight: f, def: &m.Fighters[index], index: index, radius: f.rules.Radius[len(m.Fighters)], turn: rng.Sign()}
	b.hp, b.size = b.def.HP, b.radius/fullRadius

	// Two start at a quarter and three quarters of the width; a crowd on a wider ring.
	ring := arenaSide / 4
	if len(m.Fighters) > 2 {
		ring = arenaSide / 3
	}
	inward := mul(fmath.Tau, float64(index)/float64(len(m.Fighters)))
	b.at = arena().Center().Sub(fmath.Dir(inward).Scale(ring))
	push := fmath.Dir(inward + rng.Range(-f.rules.StartSpread, f.rules.StartSpread)).Scale(f.rules.StartSpeed)
	b.body = f.run.World().Add(physics.BodyDef{
		Position: b.at, Velocity: push, Angle: inward + math.Pi + rng.Range(-1, 1),
		Mass: 1, FixedSpin: true, Group: index + 1, Owner: index,
	})
	b.body.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, b.radius), Tag: f.tags.ball, Restitution: 1})

	b.node = f.run.Root().Add(b.def.Name, "ball")
	b.node.Attach(b.body)
	scene.ExposeFunc(b.node, "hp", func() int { return b.hp }, b.setHP)
	scene.ExposeFunc(b.node, "hits", func() int { return b.hits }, func(n int) { b.hits = min(max(n, 0), match.MaxHP) })
	b.weapon = KindOf(b.def.Weapon.Base).make(newArm(b))
	scene.Expose(b.node, "cooldown", &b.weapon.base().wait)
	return b
}

func (b *fighter) setHP(hp int) {
	if !b.out {
		b.hp = min(max(hp, 0), match.MaxHP)
	}
}

// threatens reports whether b's weapon can hurt another fighter.
func (b *fighter) threatens(other *fighter) bool {
	return other.def.Team != b.def.Team && other.hp > 0 && !b.out && b.fight.winner == nobody
}

func (b *fighter) update(dt float64) {
	b.strikeWait -= dt
	b.parryWait -= dt
	b.body.SetSpin(mul(b.turn*fmath.Tau, min(b.weapon.spin(), b.fight.rules.MaxSpin)))
	if b.pinned > 0 {
		b.stayPinned(dt)
	} else {
		b.keepLively(dt)
	}
	arm := b.weapon.base()
	arm.wait = max(arm.wait-dt, 0)
	b.weapon.update(dt)
}

// keepLively holds the ball's energy in a band, so that bouncing neither dies down nor runs wild.
func (b *fighter) keepLively(dt float64) {
	rules, v := b.fight.rules, b.body.Velocity()
	height := arenaFloor - b.radius - b.at.Y
	speed2 := v.Dot(v)
	switch fall := height + speed2/(2*rules.Gravity); {
	case speed2 > rules.MaxSpeed*rules.MaxSpeed:
		b.body.SetVelocity(v.Unit().Scale(rules.MaxSpeed))
	case fall < rules.LowEnergy:
		b.body.SetVelocity(v.Scale(1 + mul(rules.EnergyPull, dt)))
	case fall > rules.HighEnergy:
		b.body.SetVelocity(v.Scale(1 - mul(rules.EnergyPull, dt)))
	}
	if height > b.radius {
		b.grounded = 0
	} else if b.grounded += dt; b.grounded > rules.HopAfter {
		b.grounded = 0
		b.body.SetVelocity(fmath.V(v.X/2, -rules.HopSpeed))
		b.fight.play(sound.Hop, 0.5, b.at)
	}
}

// bounce keeps a ball that leaves the floor from skimming along it, or from hopping on one spot.
func (b *fighter) bounce(c physics.Contact) {
	f := b.fight
	if v := b.body.Velocity(); c.Normal.Y > 0.5 && v.Y < 0 {
		lean := fmath.Atan2(math.Abs(v.X), -v.Y)
		if kept := fmath.Clamp(lean, f.rules.SteepestBounce, f.rules.FlattestBounce); kept != lean {
			b.body.SetVelocity(fmath.Dir(math.Copysign(kept, v.X) - math.Pi/2).Scale(v.Len()))
		}
	}
	f.play(sound.BallWall, 0.4, c.Point)
	f.perform(func(s *show) {
		s.squash(b, c)
		s.dust(c)
	})
}

func (b *fighter) push(change fmath.Vec) {
	if b.pinned > 0 {
		b.freedVelocity = b.freedVelocity.Add(change)
	} else {
		b.body.SetVelocity(b.body.Velocity().Add(change))
	}
}

// pin holds the ball still for some seconds, after which it goes on as it was going.
func (b *fighter) pin(seconds float64) {
	if b.pinned <= 0 {
		b.freedVelocity = b.body.Velocity()
	}
	b.pinned = max(b.pinned, seconds)
}

func (b *fighter) stayPinned(dt float64) {
	if b.pinned -= dt; b.pinned <= 0 {
		b.body.SetVelocity(b.freedVelocity)
		return
	}
	b.body.SetVelocity(fmath.V(0, -b.fight.rules.Gravity*dt))
	b.body.SetSpin(0)
}

func (b *fighter) facing() fmath.Vec { return fmath.Dir(b.body.Angle()) }

// aimsAtEnemy reports whether the weapon points within a cone of some enemy.
func (b *fighter) aimsAtEnemy(cone float64) bool {
	facing := b.facing()
	for _, other := range b.fight.fighters {
		// For the small angles in use, the cone stands in for its own tangent.
		if to := other.at.Sub(b.at); b.threatens(other) && math.Abs(facing.Cross(to)) < cone*facing.Dot(to) {
			return true
		}
	}
	return false
}

// burst takes the fighter and its projectiles out of the fight.
func (b *fighter) burst() {
	b.out, b.node.Hidden = true, true
	b.body.SetEnabled(false)
	b.weapon.interrupt()
	for _, s := range b.fight.shots {
		if s.owner == b {
			s.node.Remove()
		}
	}
	b.fight.play(sound.PlayerDeath, 0.7, b.at)
	b.fight.perform(func(s *show) { s.burst(b) })
}
