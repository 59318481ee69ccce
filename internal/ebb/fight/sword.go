package fight

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

var swordKind = Kind{
	Name: "sword", About: "long, and thrusts", Grows: "damage", format: "%.0f",
	make: func(a arm) weapon {
		a.holdStraight(a.rules.BladeWidth)
		return &sword{arm: a}
	},
}

type sword struct {
	arm
	thrusting bool
	elapsed   float64   // seconds into the thrust
	heading   fmath.Vec // of the thrust

	whoosh                audio.Cue
	firstPitch, peakPitch float64
}

func (s *sword) grown() float64 { return float64(s.Damage + fmath.Floor(s.gained())) }

func (s *sword) strike(victim *fighter, at fmath.Vec) {
	s.hurt(victim, int(s.grown()), at, sound.SwordBall, 0.88)
}

func (s *sword) interrupt() { s.thrusting = false }

func (s *sword) update(dt float64) {
	b := s.owner
	if !s.thrusting && s.ready(s.rules.AimCone) {
		s.beginThrust()
	} else if s.thrusting {
		// Whatever turns the ball from its line, a wall or a blade, ends the dash.
		s.elapsed += dt
		s.thrusting = s.elapsed < s.rules.ThrustSeconds && b.pinned <= 0 && b.body.Velocity().Unit().Dot(s.heading) > s.rules.ThrustCourse
	}
	if !s.thrusting {
		s.fight.perform(func(show *show) { show.swing(b, sound.SwordSwing) })
		return
	}
	progress := s.elapsed / s.rules.ThrustSeconds
	b.body.SetVelocity(s.heading.Scale(s.Speed * fmath.Lerp(1, s.rules.ThrustEnd, fmath.EaseInOut(progress))))
	b.body.SetSpin(0)
	s.whoosh.SetPitch(whooshPitch(s.firstPitch, s.peakPitch, progress))
	s.fight.perform(func(show *show) { show.afterimage(b) })
}

func (s *sword) beginThrust() {
	s.thrusting, s.elapsed, s.heading, s.wait = true, 0, s.owner.facing(), s.Cooldown
	player := s.fight.run.Audio()
	s.firstPitch, s.peakPitch = player.Rand().Range(0.7, 1.1), player.Rand().Range(2, 2.8)
	s.whoosh = player.Play(sound.WindSmallImpact, audio.Options{Volume: 0.65, Pitch: s.firstPitch})
	s.fight.run.Event("thrust", s.owner.node)
}

// whooshPitch climbs in a line to the peak over three quarters of the dash, then curves up to twice that.
func whooshPitch(first, peak, progress float64) float64 {
	const knee = 0.75
	if progress < knee {
		return fmath.Lerp(first, peak, progress/knee)
	}
	return peak + peak*(fmath.Exp(2*fmath.Ramp(knee, 1, progress))-1)/(fmath.Exp(2)-1)
}

func (s *sword) draw(c *gfx.Canvas, _ bool) { s.drawBlade(c, 3.5, 6.5) }
