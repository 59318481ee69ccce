package classic

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/weapon"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/physics"
)

var sawPart = world.Part{
	Name: "classic saw",
	New: func(a *world.Arm) world.Weapon {
		w := &saw{arm: newArm(a)}
		hub := fmath.V(a.Tip()-sawRadius, 0)
		w.hold(hub, hub, sawRadius)
		return w
	},
}

const (
	sawRadius, bladeRadius = 10, 7 // px

	grindHits, maxGrind = 5, 25 // cuts at first, and at most
	grindGap            = 0.035 // seconds between them
	bladeSeconds        = 1.8   // the thrown blade's life
	bladeSpread         = 34    // px/s outward
	bladeDamage         = 5     // as a multiple of one cut
)

type saw struct {
	arm
	victim *world.Ball
	bite   fmath.Vec // where the grind is
	left   int       // hits to come in this grind
	gap    float64   // seconds until the next of them

	// The thrown blade circles this point, this way round.
	centre fmath.Vec
	sense  float64
}

func (s *saw) Grown() float64 { return float64(fmath.Floor(min(grindHits+s.gained(), maxGrind))) }

// Strike clamps both balls in place while the disc grinds.
func (s *saw) Strike(victim *world.Ball, at fmath.Vec) {
	if s.left > 0 {
		return
	}
	s.victim, s.bite, s.left, s.gap = victim, at, int(s.Grown())-1, grindGap
	seconds := mul(s.Grown(), grindGap)
	s.Owner.Pin(seconds)
	victim.Pin(seconds)
	s.StrikeWait += seconds
	s.Turn = -s.Turn
	s.Hurt(victim, at, weapon.SawHit)
}

func (s *saw) Update(dt float64) {
	if s.left > 0 {
		if s.gap -= dt; s.gap <= 0 {
			s.left--
			s.gap += grindGap
			blow := s.Blow(s.victim, s.bite, weapon.SawHit)
			blow.Repeat = true
			s.Fight.Land(blow)
		}
	} else if s.ready(wideCone) {
		s.Wait, s.centre, s.sense = s.Cooldown, s.Owner.At.Lerp(arena.Center(), 0.5), s.Turn
		s.loose(launch{name: "blade", by: s, heading: s.Facing, radius: bladeRadius, tag: s.rules.tags.blade})
		s.Fight.Play(bladeThrow, s.Owner.At)
	}
}

func (s *saw) fly(blade *shot, _ float64) {
	if blade.age > bladeSeconds {
		s.spend(blade)
		return
	}
	out := blade.body.Position().Sub(s.centre).Unit()
	blade.body.SetVelocity(out.Perp().Scale(s.sense * s.Speed).Add(out.Scale(bladeSpread)))
}

func (s *saw) spend(blade *shot) {
	s.Fight.FX.Sparks(blade.body.Position(), fmath.Vec{}, 6)
	blade.node.Remove()
}

func (s *saw) hitBall(blade *shot, victim *world.Ball, at fmath.Vec) {
	s.hurt(victim, s.Damage*bladeDamage, at, weapon.SawHit)
	s.spend(blade)
}

func (s *saw) hitWall(blade *shot, c physics.Contact) {
	s.Fight.Play(bladeScrape, c.Point)
	s.spend(blade)
}

func (s *saw) parried(*shot) {}

func (s *saw) Draw(p world.Pen) { weapon.DrawSaw(p, s.Arm, s.Tip()-sawRadius, sawRadius) }

func (s *saw) drawShot(p world.Pen, blade *shot) {
	if p.Rotate(blade.age * 14); !p.Art(s.Gear, 2*(bladeRadius+2)) {
		weapon.DrawSawDisc(p, s.Arm, bladeRadius)
	}
}

var (
	bladeThrow  = sound.New("saw_throw", 2, 0.7, sawThrow)
	bladeScrape = sound.New("dagger_wall", 3, 0.54, daggerWall)
)

func sawThrow(v int) audio.Clip {
	w, k := sound.Silence(0.42), sound.Size(v)
	w.Saw(sound.Glide(170*k, 560*k, 0.1).Wobble(0.02, 38), sound.Swell(0.6, 0.06, 0.42).Wobble(0.35, 38))
	w.Noise(v, sound.Arch(1200, 3400*k, 2000, 0.12, 0.42), 3, sound.Swell(0.4, 0.1, 0.42))
	w.Strike(sound.Steel, 1500*k, 0.16, 0.4)
	return w.Lowpass(sound.Steady(5000), 0.8).Mono(0.33)
}

func daggerWall(v int) audio.Clip {
	w, k := sound.Silence(0.18), sound.Size(v)
	w.Noise(v, sound.Glide(2300*k, 3700*k, 0.08), 5, sound.Swell(0.5, 0.012, 0.18).Wobble(0.5, 57))
	w.Noise(v+3, sound.Steady(1100*k), 1.5, sound.Swell(0.25, 0.006, 0.12).Wobble(0.7, 83))
	w.Strike(sound.Steel, 2300*k, 0.16, 0.18)
	return w.Lowpass(sound.Steady(8000), 0.7).Mono(0.34)
}
