package weapon

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// spend is a shot's answer to a blade or a wall that ends it.
func spend(s *world.Shot) { s.End() }

func spendOnWall(s *world.Shot, _ arena.Touch) { s.End() }

// loose sends a shot from the ball's edge at the weapon's speed.
func loose(a *world.Arm, kind *world.ShotKind, heading fmath.Vec, radius float64) *world.Shot {
	return a.Launch(kind, a.Owner.At.Add(heading.Scale(a.Owner.Radius)), heading.Scale(a.Speed), radius)
}

// Blast hits every enemy within a radius of a blow's place, except one, and returns how many it caught.
// Each hit may grow the weapon, so damage is asked for anew.
func Blast(blow world.Blow, damage func() float64, radius float64, except *world.Ball) int {
	var near [8]*world.Ball
	at, landed := blow.At, blow.Repeat
	victims := blow.From.Enemies(near[:0], world.Spot(at), radius)
	for _, victim := range victims {
		if victim != except {
			blow.To, blow.At, blow.Source, blow.Damage = victim, victim.Rim(at), victim.Rim(at), damage()
			blow.Repeat = landed || except != nil // one blast is one hit's growth, however many it catches
			landed = blow.From.Fight.Land(blow) || landed
		}
	}
	return len(victims)
}

// Beam is a line of light that reflects off the walls.
type Beam struct {
	From, Heading fmath.Vec
	Bounces       int
	// Radius is for a ball of FullRadius.
	Radius float64
	Color  gfx.Color
}

// trace visits each stretch of it.
func (b Beam) trace(place *arena.Arena, visit func(arena.Stretch)) {
	from, heading := place.Keep(b.From, 1), b.Heading
	for range b.Bounces + 1 {
		t := place.Cast(from, heading)
		visit(arena.Stretch{A: from, B: t.Point})
		from, heading = t.Point, t.Reflect(heading)
	}
}

// Fire lands a blow on those whom each stretch of it crosses. Each hit may grow the weapon, so damage is asked for anew.
func (b Beam) Fire(blow world.Blow, damage func() float64) {
	from, f := blow.From, blow.From.Fight
	b.trace(f.Arena, func(line arena.Stretch) {
		f.FX.Emit(effect.Particle{Draw: effect.Beam, Order: theme.OrderGlow, At: line.A, To: line.B.Sub(line.A), Size: b.Radius * from.Scale, Color: b.Color, Life: 0.42})
		f.FX.Flash(line.B, 9*from.Scale, theme.White)
		var near [8]*world.Ball
		// In a crowd a stretch burns only its first few, or one shot would end the fight.
		victims := from.Enemies(near[:0], line, b.Radius*from.Scale)
		for _, victim := range victims[:min(len(victims), 2)] {
			blow.To, blow.At, blow.Source, blow.Damage = victim, victim.Rim(line.A), victim.Rim(line.A), damage()
			f.Land(blow)
		}
	})
}

// track turns the weapon toward its target, and returns the turns a second that keep it there.
func track(a *world.Arm) float64 {
	b := a.Owner
	if b.Target == nil {
		return a.Spin
	}
	to := b.Target.At.Sub(b.At).Unit()
	off := a.Facing.Cross(to)
	if a.Turn = math.Copysign(1, off); a.Facing.Dot(to) < 0 {
		return a.Spin
	}
	return min(a.Spin, 4*math.Abs(off))
}

// Swinger sounds a blade as it whirls: once a turn, or every other when it is quick.
type Swinger struct{ swung float64 }

// Swing is called in each tick.
func (s *Swinger) Swing(a *world.Arm, dt float64, cue *sound.Effect) {
	if a.Fight.FX == nil {
		return
	}
	spin := math.Abs(a.Spinning())
	if s.swung += mul(spin, dt); s.swung > max(fmath.Tau, spin*0.3) {
		s.swung = 0
		a.Fight.PlayAt(cue, a.Owner.At, fmath.Lerp(1, 1.6, fmath.Ramp(10, 60, spin)))
	}
}
