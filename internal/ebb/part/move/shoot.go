package move

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// path is a way for shots to fly.
type path struct {
	Choice
	// launch lets some fly.
	launch func(a *act, n int)
	fly    func(r *running, s *world.Shot, dt float64)
	// The usual life in seconds, or 0 for none.
	life float64
	// bouncy and piercing say that it outlasts any wall and any ball, unless the file says how many.
	bouncy, piercing bool
	falls            bool
	// parried says that a blade can stop it.
	parried bool
}

var paths = []*path{
	{Choice: Choice{"straight", "At where the target will be, in an even fan"}, launch: launchFan, parried: true},
	{Choice: Choice{"spray", "Where the weapon points, give or take"}, launch: launchSpray, parried: true},
	{Choice: Choice{"arc", "Lobbed, to come down near the target"}, launch: launchLob, life: 2, bouncy: true, falls: true},
	{Choice: Choice{"homing", "Out, and then after the nearest enemy"}, launch: launchSwarm, fly: seek, life: 1.8, bouncy: true, parried: true},
	{Choice: Choice{"orbit", "Round the ball"}, launch: launchOrbit, fly: circle, life: 4, bouncy: true, piercing: true},
	{Choice: Choice{"return", "Out, and back to the ball"}, launch: launchFan, fly: comeBack, life: 4, bouncy: true, piercing: true},
	{Choice: Choice{"still", "Left where it is, as a mine"}, launch: launchStill, life: 10, bouncy: true},
	{Choice: Choice{"rain", "Down from the top of the arena, over the target"}, launch: launchRain},
}

// endless is more walls or balls than a shot can meet.
const endless = 1 << 30

func prepareShot(r *running) {
	r.kind = world.ShotKind{Name: r.Name, Falls: r.path.falls, Again: 0.5, Draw: r.drawShot, Wall: r.bounce}
	if fly := r.path.fly; fly != nil {
		r.kind.Fly = func(s *world.Shot, dt float64) { fly(r, s, dt) }
	}
	if harmless := r.values[amount]; harmless.of != constant || harmless.times > 0 {
		if r.kind.Hit = r.strike; r.path.parried && !r.has(pierce) {
			r.kind.Parried = (*world.Shot).End
		}
	}
}

func shoot(a *act) {
	n := a.whole(count)
	if a.path.launch(a, n); n > 0 {
		a.fight.PlayAt(cmp.Or(a.sound, a.look.Fire), a.At, fmath.Clamp(math.Sqrt(math.Sqrt(a.look.Radius/a.shotRadius())), 0.6, 1.2))
	}
}

func (r *running) shotRadius() float64 {
	if r.has(size) {
		return r.get(size)
	} else if r.emoji != nil {
		return 6
	}
	return r.look.Radius
}

func (r *running) shotSpeed() float64 {
	if r.has(speed) {
		return max(r.get(speed), 1)
	}
	return cmp.Or(r.arm.Speed, 320)
}

// launch puts one of its shots or zones in the arena, unless a limit is reached.
func (a *act) launch(at, velocity fmath.Vec, radius float64) *world.Shot {
	if !a.spend(1) {
		return nil
	}
	s := a.arm.Launch(&a.kind, at, velocity, radius)
	if s == nil {
		a.limit(fmt.Sprintf("the balls share room for %d shots and zones", world.MaxShots))
		return nil
	}
	s.Damage, a.ball.Lingers = a.damage(), a.ball.Lingers || a.Kind == world.Fell
	return s
}

// loose launches one shot.
func (a *act) loose(at, velocity fmath.Vec) *world.Shot {
	s := a.launch(at, velocity, a.shotRadius())
	if s == nil {
		return nil
	}
	s.Life, s.Timer, s.Count, s.Pierce = a.path.life, a.arm.Turn, a.most(bounces, a.path.bouncy), a.most(pierce, a.path.piercing)
	if a.has(life) {
		s.Life = a.get(life)
	} else if s.Life == 0 && a.has(speed) {
		s.Life = 20 // a slow one would else hang in the air for good
	}
	if a.Kind == world.Hit {
		s.Rest = 0.15 // it starts on its last victim
	}
	return s
}

func (a *act) most(s slot, all bool) int {
	if all && !a.has(s) {
		return endless
	}
	return a.whole(s)
}

// origin returns where something that it sends along a heading starts.
func (a *act) origin(heading fmath.Vec) fmath.Vec {
	if a.isOwn() {
		return a.At.Add(heading.Scale(a.ball.Radius))
	}
	return a.At
}

// muzzle returns a point along the weapon, or the move's place if that is not the ball.
func (a *act) muzzle(along float64) fmath.Vec {
	if a.isOwn() {
		return a.arm.Point(max(along, world.FullRadius/2))
	}
	return a.At
}

func (a *act) aimedAt() *world.Ball {
	if len(a.targets) == 0 || a.targets[0] == a.ball {
		return nil
	}
	return a.targets[0]
}

// fan yields n headings, evenly either side of one. With no spread given, it widens ever more slowly as they grow in number.
func (a *act) fan(middle fmath.Vec, n int) iter.Seq[fmath.Vec] {
	const widest, half = 4.2, 18 // radians that it tends to; shots that make half of that
	shots := float64(n)
	step := widest / (shots + half)
	if degrees := a.get(spread); degrees >= 360 {
		step = fmath.Tau / shots
	} else if a.has(spread) {
		step = mul(degrees, math.Pi/180) / max(shots-1, 1)
	}
	return func(yield func(fmath.Vec) bool) {
		heading, turn := middle.Turn(fmath.Dir(-step*(shots-1)/2)), fmath.Dir(step)
		for i := 0; i < n && yield(heading); i++ {
			heading = heading.Turn(turn)
		}
	}
}

// stray turns a heading at random, within its spread or else within some radians either way.
func (a *act) stray(heading fmath.Vec, usual float64) fmath.Vec {
	if a.has(spread) {
		usual = mul(a.get(spread), math.Pi/360)
	}
	return heading.Turn(fmath.Dir(a.fight.Run.Rand().Range(-usual, usual)))
}

// kick gives the recoil of a shot.
func (a *act) kick(heading fmath.Vec) {
	if a.has(recoil) {
		a.ball.Push(heading.Scale(-a.get(recoil)))
		a.fight.FX.Flash(a.muzzle(a.arm.Weapon.Tip()+4), 10*a.ball.Scale, theme.Yellow)
	}
}

func launchFan(a *act, n int) {
	fast := a.shotSpeed()
	for heading := range a.fan(cmp.Or(a.arm.LeadAt(a.At, a.aimedAt(), fast), a.arm.Facing), n) {
		a.loose(a.origin(heading), heading.Scale(fast))
		a.kick(heading)
	}
}

func launchSpray(a *act, n int) {
	for range n {
		heading := a.stray(a.arm.Facing, 0.5)
		a.loose(a.origin(heading), heading.Scale(a.shotSpeed()))
		a.kick(heading)
	}
}

func launchLob(a *act, n int) {
	const flight, inHand = 0.7, 6 // seconds; px beyond the ball
	throw := a.arm.Facing.Scale(100)
	if to := a.aimedAt(); to != nil {
		throw = to.At.Sub(a.At).Scale(1 / flight)
	}
	throw = throw.Sub(a.fight.Run.World().Gravity.Scale(flight / 3))
	fast := min(throw.Len(), a.shotSpeed())
	if a.has(spread) && a.has(speed) { // a burst, and not a throw
		fast = a.shotSpeed()
	}
	for heading := range a.fan(throw.Unit(), n) {
		a.loose(a.muzzle(world.FullRadius+inHand), heading.Scale(fast))
		a.kick(heading)
	}
}

func launchSwarm(a *act, n int) {
	for range n {
		heading := a.stray(a.arm.Facing, 1.6)
		if s := a.loose(a.muzzle(a.arm.Weapon.Tip()-4), heading.Scale(a.shotSpeed())); s != nil {
			s.Timer = a.fight.Run.Rand().Range(0.6, 1.2) // its own pace, which strings the swarm out
		}
		a.kick(heading)
	}
}

func seek(r *running, s *world.Shot, dt float64) {
	const (
		every  = 4    // ticks; it need not think in each
		steer  = 3.4  // radians a second
		wander = 0.25 // seconds for which it flies out first
	)
	if target := r.ball.Target; target != nil && s.Age*s.Timer > wander && r.ball.Fight.Every(every) {
		s.Steer(target.At, steer*every*dt, r.shotSpeed()*s.Timer)
	}
}

func launchOrbit(a *act, n int) {
	const goldenAngle = 2.399963229728653 // which keeps later ones out of the seats of earlier ones
	for i := range n {
		if s := a.loose(a.ball.At, fmath.Vec{}); s != nil {
			s.Timer = mul(goldenAngle, float64(a.made)) + fmath.Tau*float64(i)/float64(n)
		}
	}
}

func circle(r *running, s *world.Shot, dt float64) {
	out := 26.0
	if r.has(radius) {
		out = r.get(radius)
	}
	b, reach := r.ball, world.FullRadius+out
	s.Timer += mul(r.shotSpeed()/reach, dt)
	spoke := fmath.Dir(s.Timer)
	// Its velocity is only for its drawing to point along.
	s.At, s.Velocity = b.At.Add(spoke.Scale(reach*b.Scale*fmath.Ramp(-0.05, 0.2, s.Age))), spoke.Perp()
}

func comeBack(r *running, s *world.Shot, dt float64) { weapon.Return(s, r.shotSpeed(), dt) }

func launchStill(a *act, n int) {
	for i := range n {
		at := a.At
		if i > 0 {
			at = at.Add(fmath.Dir(a.fight.Run.Rand().Range(0, fmath.Tau)).Scale(a.fight.Run.Rand().Range(10, 24+mul(2, float64(n)))))
		}
		a.loose(at, fmath.Vec{})
	}
}

func launchRain(a *act, n int) {
	middle, rng, fast := a.At, a.fight.Run.Rand(), a.shotSpeed()
	if to := a.aimedAt(); to != nil {
		middle = to.At
	}
	wide := 20 + mul(6, float64(n))
	for range n {
		over := a.fight.Arena.Keep(fmath.V(middle.X+rng.Range(-wide, wide), middle.Y), 10)
		a.loose(a.fight.Arena.Cast(over, fmath.V(0, -1)).Point, a.stray(fmath.V(0, 1), 0.12).Scale(fast*rng.Range(0.7, 1)))
	}
}

func (r *running) strike(s *world.Shot, victim *world.Ball) {
	if s.Pierce == 0 || r.spend(1) {
		s.Hurt(victim, r.get(push), r.look.Hit)
	}
	if s.Pierce--; s.Pierce < 0 {
		s.End()
	}
}

func (r *running) bounce(s *world.Shot, t arena.Touch) {
	switch s.Count--; {
	case s.Count >= 0 && r.path.falls:
		s.Velocity = s.Velocity.Scale(0.7)
	case s.Count >= 0:
	case r.look.Wall != nil && r.emoji == nil:
		r.look.Wall(s, t)
		s.End()
	default:
		r.ball.Fight.FX.Crumbs(t.Point, r.ownTint(), 2*r.ball.Scale, 2)
		s.End()
	}
}

func (r *running) drawShot(p world.Pen, s *world.Shot) {
	reach := s.Radius / s.Owner.Scale
	if r.emoji == nil {
		if by := math.Round(mul(reach/r.look.Radius, 20)) / 20; by != 1 {
			p = p.Scaled(by)
		}
		r.look.Draw(p, s, r.tint(s.Owner.Def.Color))
		return
	}
	// A rim of its owner's colour says whose it is.
	p.Glowing(func() {
		p.Circle(fmath.Vec{}, mul(reach, 1.35)+1, gfx.Fade(gfx.Mix(r.tint(s.Owner.Def.Color), theme.White, 0.25), 0.55))
	})
	turned := mul(s.Age, 7)
	if r.has(angle) {
		turned = s.Velocity.Angle() - mul(r.get(angle)-90, math.Pi/180)
	} else if s.Velocity == (fmath.Vec{}) {
		turned = 0
	}
	p.Picture(r.emoji, math.Ceil(mul(reach, 2.8)), gfx.SpriteOptions{Angle: turned})
}
