package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var shieldPart = world.Part{
	Name: "shield",
	New:  func(a *world.Arm) world.Weapon { return &shield{Arm: a} },
}

const (
	widestShield = 350  // degrees that it tends to, and never reaches
	shieldGap    = 0.25 // seconds between blocks, so that a storm gets through
	shieldReturn = 0.3  // the share of a blocked blow that goes back
)

type shield struct {
	*world.Arm
	Thrust
	blockAt float64 // the fight's time from which it can block again
}

var returned = world.ShotKind{
	Hit: func(s *world.Shot, victim *world.Ball) {
		at := victim.Rim(s.At)
		s.Owner.Fight.Land(world.Blow{Arm: s.Arm, From: s.Owner, To: victim, Damage: s.Damage, At: at, Sound: sound.ProjectileBall, Repeat: true, Returned: true})
		s.End()
	},
	Wall: spendOnWall,
	Draw: func(p world.Pen, s *world.Shot) { DrawBullet(p, s.Velocity.Unit(), s.Owner.Def.Color) },
}

// width returns the arc in degrees. It grows ever more slowly, so that it never closes.
func (s *shield) width() float64 { return widestShield * (1 - fmath.Exp(-s.Amount/widestShield)) }

func (s *shield) Grown() float64 {
	if s.Gear.Grows == world.Amount {
		return s.width()
	}
	return s.Arm.Grown()
}

func (s *shield) covers(p fmath.Vec) bool {
	return p.Sub(s.Owner.At).Unit().Dot(s.Facing) > fmath.Cos(s.width()*math.Pi/360)
}

func (s *shield) Drop() { s.Stop() }

// Update charges at an enemy, and bashes one that the arc touches.
func (s *shield) Update(dt float64) {
	b := s.Owner
	s.Blade = world.Blade{From: s.Tip() - 4, To: s.Tip() - 4, Radius: 10}
	s.Dash(s.Arm, s.Ready(), dt)
	if s.StrikeWait <= 0 && s.Distance() < s.Reach && s.covers(b.Target.At) {
		s.StrikeWait = 0.4
		s.Strike(b.Target, b.Target.Rim(b.At))
	}
}

func (s *shield) Strike(victim *world.Ball, at fmath.Vec) { s.Hurt(victim, at, shieldBash) }

func (s *shield) Taking(blow *world.Blow) {
	b, f := s.Owner, s.Fight
	if b.Stunned() || f.Seconds < s.blockAt || !s.covers(blow.Source) {
		return
	}
	// The attacker grows all the same, or a shield would starve every other weapon.
	if blow.Blocked = true; !blow.Repeat {
		blow.From.GrowBy(blow)
	}
	f.Deflect(b, blow.From, b.Rim(blow.Source), shieldBlock)
	answer := s.Blow(blow.From, blow.From.Rim(b.At), sound.Thud)
	answer.Damage, answer.Returned = mul(blow.Damage, shieldReturn), true
	s.blockAt = f.Seconds + shieldGap
	heading := blow.From.At.Sub(b.At).Unit()
	if blow.Shot == nil || blow.From.At.Sub(b.At).Len() < 3*b.Radius {
		f.FX.Emit(effect.Particle{Draw: effect.Beam, Order: theme.OrderGlow, At: b.Rim(answer.At), To: answer.At.Sub(b.Rim(answer.At)), Size: 2.5 * b.Scale, Color: b.Def.Color, Life: 0.18})
		f.Land(answer)
		return
	}
	if shot := loose(s.Arm, &returned, heading, 3); shot != nil {
		if shot.Damage, shot.Velocity = answer.Damage, s.Lead(b.At).Scale(s.Speed); blow.Shot.Kind.Parried != nil {
			shot.Looks = blow.Shot.Kind
		}
	}
	b.Grow()
}

func (s *shield) Draw(p world.Pen) {
	half, inner, outer := s.width()*math.Pi/360, edge+2.0, s.Tip()
	metal := heat(s.Arm, theme.Steel)
	band(p, -half, half, inner, inner, outer, s.Owner.Def.Color)
	band(p, -half, half, outer-3, outer-3, outer, shine(metal))
	for angle := 0.0; angle < half-0.1; angle += 0.42 {
		for _, side := range [...]float64{-1, 1} {
			p.Circle(fmath.Dir(angle*side).Scale(inner+2), 1.1, theme.White)
		}
	}
	// A crest says what it is while the arc is still narrow.
	mirrored(p, metal, inner-1, 0, inner-1, 10.5, outer+2, 10, outer+8, 6, outer+12, 0)
	mirrored(p, s.Owner.Def.Color, inner+1, 0, inner+1, 8.3, outer+1.5, 8, outer+6.5, 4.6, outer+9, 0)
	p.Line(fmath.V(inner+1, 0), fmath.V(outer+8, 0), 2.4, theme.White)
	p.Line(fmath.V(outer-1, -8), fmath.V(outer-1, 8), 2.4, theme.White)
}

var shieldBlock = sound.New("shield_block", 2, 0.7, func(v int) audio.Clip {
	w, k := sound.Silence(0.45), sound.Size(v)
	w.Strike(sound.Bronze, 520*k, 0.8, 0.5)
	w.Noise(v, sound.Steady(3000), 0.8, sound.Struck(0.7, 0.025))
	return w.Drive(1.3).Mono(0.4)
}).Every(0.07)

var shieldBash = sound.New("shield_bash", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.35), sound.Size(v)
	w.Punch(v, 95*k, 0.3)
	w.Strike(sound.Bronze, 260*k, 0.45, 0.4)
	return w.Drive(2).Mono(0.42)
})
