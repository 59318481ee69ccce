package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var fistsPart = world.Part{
	Name: "fists", Idle: true,
	New: func(a *world.Arm) world.Weapon { return &fists{Arm: a} },
}

const (
	fistsPickUp = 0.9  // the share of what it lacks of its top speed that it gains in a second
	fistsNeed   = 0.42 // the share of its top speed at which it must come at a ball to hurt it
	fistsLeft   = 0.3  // the share of it that is left after a hit
)

type fists struct {
	*world.Arm
	velocity fmath.Vec // before this tick's bounces
}

func (f *fists) Turns() float64 { return track(f.Arm) }

func (f *fists) Charge() float64 { return min(f.Owner.Body.Velocity().Len()/f.Speed, 1) }

func (f *fists) Update(dt float64) {
	b := f.Owner
	if b.SelfDriven = b.Target != nil; !b.SelfDriven || b.Pinned() {
		return
	}
	v := b.Body.Velocity()
	speed := fmath.Lerp(v.Len(), f.Speed, fistsPickUp*dt)
	f.velocity = v.Unit().Scale(speed)
	b.Body.SetVelocity(f.velocity)
	f.Fight.FX.Trail(&b.At, b.Radius, heat(f.Arm, b.Def.Color), min(f.Speed/1600, 0.6))
}

// Ram hurts by its own speed toward the victim, and spends that speed.
func (f *fists) Ram(victim *world.Ball, at fmath.Vec) {
	b := f.Owner
	share := f.velocity.Dot(victim.At.Sub(b.At).Unit()) / f.Speed
	if f.StrikeWait > 0 || share < fistsNeed {
		return
	}
	f.StrikeWait = 0.15
	blow := f.Blow(victim, at, fistsHit)
	blow.Damage = mul(blow.Damage, fmath.Clamp(share+0.4, 1, 1.4))
	f.Fight.Land(blow)
	b.Body.SetVelocity(b.Body.Velocity().Unit().Scale(f.Speed * fistsLeft))
}

func (f *fists) Draw(p world.Pen) {
	for _, side := range [...]float64{-1, 1} {
		jab := mul(2.5*side, fmath.Sin(p.Seconds*f.Speed/20))
		at := fmath.V(f.Tip()-6+jab, 9.5*side)
		p.RoundRect(fmath.R(at.X-8, at.Y-3.5, 5, 7), 1, theme.White)
		p.Circle(at, 6, theme.Red)
		p.Circle(at.Add(fmath.V(-1, -4*side)), 3, shade(theme.Red))
		p.Circle(at.Add(fmath.V(2, side)), 1.7, shine(theme.Red))
	}
}

var fistsHit = sound.New("fists_hit", 3, 0.88, func(v int) audio.Clip {
	w, k := sound.Silence(0.24), sound.Size(v)
	w.Punch(v, 78*k, 0.26)
	w.Noise(v+9, sound.Glide(1900*k, 700, 0.02), 0.9, sound.Struck(1.2, 0.07))
	return w.Drive(2.8).Lowpass(sound.Steady(5000), 0.7).Mono(0.44)
})
