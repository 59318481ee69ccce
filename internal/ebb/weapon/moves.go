package weapon

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// spend is a shot's answer to a blade or a wall that ends it.
func spend(s *fight.Shot) { s.End() }

func spendOnWall(s *fight.Shot, _ arena.Touch) { s.End() }

// pierce returns a Hit that lands, and ends the shot.
func pierce(push float64, cue *sound.Effect) func(*fight.Shot, *fight.Fighter) {
	return func(s *fight.Shot, victim *fight.Fighter) {
		s.Hurt(victim, push, cue)
		s.End()
	}
}

// loose sends a shot from the ball's edge at the weapon's speed.
func loose(a *fight.Arm, kind *fight.ShotKind, heading fmath.Vec, radius float64) *fight.Shot {
	return a.Owner.Launch(kind, a.Owner.At.Add(heading.Scale(a.Owner.Radius)), heading.Scale(a.Speed), radius)
}

// blast hits every enemy within a radius of a point, except one, with a share of the usual knockback.
func blast(a *fight.Arm, at fmath.Vec, radius, push float64, except *fight.Fighter, cue *sound.Effect) {
	var near [8]*fight.Fighter
	landed := false
	for _, victim := range a.Owner.Enemies(near[:0], fight.Spot(at), radius) {
		if victim != except {
			blow := a.Blow(victim, victim.Rim(at), cue)
			blow.Push, blow.Repeat = push, landed || except != nil // one blast is one hit's growth, however many it catches
			landed = a.Fight.Land(blow) || landed
		}
	}
}

// track turns the weapon toward its target, and returns the turns a second that keep it there.
func track(a *fight.Arm) float64 {
	b := a.Owner
	if b.Target == nil {
		return a.Spin
	}
	to := b.Target.At.Sub(b.At).Unit()
	off := b.Facing.Cross(to)
	if b.Turn = math.Copysign(1, off); b.Facing.Dot(to) < 0 {
		return a.Spin
	}
	return min(a.Spin, 4*math.Abs(off))
}

// Swinger sounds a blade as it whirls: once a turn, or every other when it is quick.
type Swinger struct{ swung float64 }

// Swing is called in each tick.
func (s *Swinger) Swing(a *fight.Arm, dt float64, cue *sound.Effect) {
	if a.Fight.FX == nil {
		return
	}
	spin := math.Abs(a.Owner.Body.Spin())
	if s.swung += mul(spin, dt); s.swung > max(fmath.Tau, spin*0.3) {
		s.swung = 0
		a.Fight.PlayAt(cue, a.Owner.At, fmath.Lerp(1, 1.6, fmath.Ramp(10, 60, spin)))
	}
}
