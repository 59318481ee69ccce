package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/part/trait"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var scythePart = world.Part{
	Name: "scythe", Idle: true,
	New: func(a *world.Arm) world.Weapon { return &scythe{Arm: a} },
}

type scythe struct {
	*world.Arm
	Swinger
}

func (s *scythe) Update(dt float64) {
	s.HoldStraight(6)
	s.Swing(s.Arm, dt, scytheSwing)
}

func (s *scythe) Strike(victim *world.Ball, at fmath.Vec) {
	if s.Hurt(victim, at, scytheHit) {
		s.poison(victim)
	}
}

// Dealt poisons for the other weapon of a fusion.
func (s *scythe) Dealt(b *world.Blow) {
	if b.Arm != nil && b.Arm != s.Arm && !b.Repeat {
		s.poison(b.To)
	}
}

func (s *scythe) poison(victim *world.Ball) {
	stacks := 1.0
	if s.Gear.Grows == world.Amount {
		stacks = s.Growth
	}
	trait.Poison(s.Owner, victim, stacks)
}

func (s *scythe) MarkShot(p world.Pen, radius float64) { trait.MarkPoison(p, radius) }

func (s *scythe) Draw(p world.Pen) {
	tip, venom := s.Tip(), fmath.Ramp(0, 10, float64(s.Owner.Hits))
	Sweep(p, s.Arm, 10+mul(venom, 14), theme.Venom)
	leading(p, s.Arm)
	shaft(p, tip-2, 1.6, gfx.RGB(110, 84, 128))
	metal, curve := gfx.Mix(theme.Steel, theme.Venom, venom), fmath.Lerp(28, 46, venom)/tip
	band(p, -0.1, curve, tip-9-mul(venom, 4), tip, tip, metal)
	band(p, -0.1, curve, tip-3.5, tip, tip, shine(metal))
	p.Circle(fmath.V(tip-5, 0), 2.6, s.Owner.Def.Color)
}

var scytheSwing = sound.New("scythe_swing", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.34), sound.Size(v)
	w.Noise(v, sound.Arch(300, 620*k, 260, 0.12, 0.34), 4, sound.Swell(1, 0.12, 0.34))
	return w.Mono(0.32)
})

var scytheHit = sound.New("scythe_hit", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.36), sound.Size(v)
	w.Punch(v, 110*k, 0.2)
	w.Strike(sound.Steel, 1420*k, 0.2, 0.4)
	w.From(0.03).Noise(v, sound.Glide(5200, 2800, 0.2), 1.5, sound.Swell(0.3, 0.04, 0.3)) // a hiss
	return w.Drive(1.8).Lowpass(sound.Steady(9000), 0.7).Mono(0.38)
})
