package fight

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/physics"
)

var sawKind = Kind{
	Name: "saw", About: "grinds, and throws a spiralling blade", Grows: "grind", format: "%.0f",
	make: func(a arm) weapon {
		hub := fmath.V(a.tip()-sawRadius, 0)
		a.hold(hub, hub, sawRadius)
		return &saw{arm: a}
	},
}

const sawRadius, bladeRadius = 10, 7 // px

type saw struct {
	arm
	victim *fighter
	bite   fmath.Vec // where the grind is
	left   int       // hits to come in this grind
	gap    float64   // seconds until the next of them
	whirl  float64   // the disc's own angle

	// The thrown blade circles this point, this way round.
	centre fmath.Vec
	sense  float64
}

func (s *saw) grown() float64 {
	return float64(fmath.Floor(min(s.rules.GrindHits+s.gained(), s.rules.MaxGrind)))
}

// strike clamps both balls in place while the disc grinds.
func (s *saw) strike(victim *fighter, at fmath.Vec) {
	if s.left > 0 {
		return
	}
	s.victim, s.bite, s.left, s.gap = victim, at, int(s.grown())-1, s.rules.GrindGap
	seconds := mul(s.grown(), s.rules.GrindGap)
	s.owner.pin(seconds)
	victim.pin(seconds)
	s.owner.strikeWait += seconds
	s.owner.turn = -s.owner.turn
	s.hurt(victim, s.Damage, at, sound.SawHit, 0.87)
}

func (s *saw) update(dt float64) {
	const whirlSpeed = 14 // radians a second
	s.whirl += mul(whirlSpeed, dt)
	if s.left > 0 {
		if s.gap -= dt; s.gap <= 0 {
			s.left--
			s.gap += s.rules.GrindGap
			volume := s.fight.run.Audio().Rand().Range(0.61, 0.8)
			s.fight.land(blow{from: s.owner, to: s.victim, damage: s.Damage, at: s.bite, cue: sound.SawHit, volume: volume, minor: true})
		}
	} else if s.ready(s.rules.GunCone) {
		s.wait, s.centre, s.sense = s.Cooldown, s.owner.at.Lerp(arena().Center(), 0.5), s.owner.turn
		s.loose(launch{name: "blade", by: s, heading: s.owner.facing(), radius: bladeRadius, tag: s.fight.tags.blade})
		s.fight.play(sound.SawThrow, 0.7, s.owner.at)
	}
}

func (s *saw) fly(blade *shot, _ float64) {
	if blade.age > s.rules.BladeSeconds {
		s.spend(blade)
		return
	}
	out := blade.body.Position().Sub(s.centre).Unit()
	blade.body.SetVelocity(out.Perp().Scale(s.sense * s.Speed).Add(out.Scale(s.rules.BladeSpread)))
}

func (s *saw) spend(blade *shot) {
	s.fight.perform(func(show *show) { show.sparks(blade.body.Position(), fmath.Vec{}, 6) })
	blade.node.Remove()
}

func (s *saw) hitBall(blade *shot, victim *fighter, at fmath.Vec) {
	s.hurt(victim, s.Damage*s.rules.BladeDamage, at, sound.SawHit, 0.87)
	s.spend(blade)
}

func (s *saw) hitWall(blade *shot, c physics.Contact) {
	s.fight.play(sound.DaggerWall, 0.54, c.Point)
	s.spend(blade)
}

func (s *saw) parried(*shot) {}

func (s *saw) draw(c *gfx.Canvas, icon bool) {
	hub := fmath.V(s.tip()-sawRadius, 0)
	c.Capsule(fmath.V(fullRadius+2, 0), hub, 2, theme.Slate)
	c.Translate(hub)
	if !icon {
		c.Rotate(s.whirl)
	}
	s.drawDisc(c, sawRadius+1)
}

func (s *saw) drawShot(c *gfx.Canvas, _ *shot, zoom float64) {
	c.Rotate(s.whirl)
	if s.owner.def.Weapon.Art != nil {
		drawArt(c, s.owner, 2*(bladeRadius+2), zoom)
		return
	}
	s.drawDisc(c, bladeRadius+1)
}

func (s *saw) drawDisc(c *gfx.Canvas, radius float64) {
	const teeth = 8
	var outline [2 * teeth]fmath.Vec
	spoke, step := fmath.V(1, 0), fmath.Dir(fmath.Tau/teeth)
	for i := range teeth {
		outline[2*i], outline[2*i+1] = spoke.Scale(radius+1), spoke.Scale(radius*0.68)
		spoke = spoke.Turn(step)
	}
	c.Polygon(outline[:], s.heat(theme.OffWhite))
	c.Circle(fmath.Vec{}, radius*0.55, theme.Steel)
	c.Circle(fmath.Vec{}, radius*0.36, s.owner.def.Color)
}
