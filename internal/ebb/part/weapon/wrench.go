package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var wrenchPart = world.Part{
	Name: "wrench", Shots: []string{"turret", "bolt"},
	Flourish: fan(4, func(p world.Pen, a *world.Arm, _ int) { drawTurret(p, &world.Shot{Owner: a.Owner, Age: 1}) }),
	New:      newWrench,
}

type wrench struct {
	*world.Arm
	turret world.ShotKind
	built  int
}

var bolt = world.ShotKind{
	// Only the wrench itself builds, so a turret's hit is no growth.
	Hit: func(s *world.Shot, victim *world.Ball) {
		at := victim.Rim(s.At)
		s.Owner.Fight.Land(world.Blow{Arm: s.Arm, From: s.Owner, To: victim, Damage: s.Damage, At: at, Source: at, Sound: sound.ProjectileBall, Shot: s, Repeat: true})
		s.End()
	},
	Name: "bolt", Parried: spend, Wall: spendOnWall,
	Draw: func(p world.Pen, s *world.Shot) {
		p.Circle(fmath.Vec{}, 2.6, theme.Yellow)
		p.Circle(fmath.Vec{}, 1.2, s.Owner.Def.Color)
	},
}

func newWrench(a *world.Arm) world.Weapon {
	w := &wrench{Arm: a}
	w.turret = world.ShotKind{Name: "turret", Fly: w.fire, Draw: drawTurret}
	return w
}

func (w *wrench) Charge() float64 { return 1 }

// Update puts up the turrets that its number has room for. Only one that starts with some has none from a hit.
func (w *wrench) Update(float64) {
	if w.HoldStraight(5); w.built < w.Count() && w.Fight.Every(30) {
		w.build(w.Owner.At)
	}
}

func (w *wrench) Strike(victim *world.Ball, at fmath.Vec) {
	if w.Hurt(victim, at, wrenchHit) && w.built < max(w.Count(), 1) {
		w.build(at)
	}
}

func (w *wrench) build(at fmath.Vec) {
	if s := w.Launch(&w.turret, at, fmath.Vec{}, 7); s != nil {
		s.Timer = w.Cooldown / 2
		w.built++
		w.Fight.Play(wrenchBuild, at)
	}
}

func (w *wrench) fire(turret *world.Shot, dt float64) {
	if turret.Timer -= dt; turret.Timer <= 0 && w.Owner.Target != nil {
		turret.Timer = w.Cooldown
		heading := w.Lead(turret.At)
		w.Launch(&bolt, turret.At.Add(heading.Scale(9*w.Owner.Scale)), heading.Scale(w.Speed), 2.5)
		w.Fight.Play(turretFire, turret.At)
	}
}

func drawTurret(p world.Pen, s *world.Shot) {
	p = p.Scaled(fmath.EaseOutBack(fmath.Ramp(-0.02, 0.2, s.Age)))
	aim := fmath.V(1, 0)
	if target := s.Owner.Target; target != nil {
		aim = target.At.Sub(s.At).Unit()
	}
	// It is a small tank: tracks that stay put, and a gun that turns.
	p.Rect(fmath.R(-6, -5, 12, 10), shade(s.Owner.Def.Color))
	for _, y := range [...]float64{-5.6, 5.6} {
		p.Capsule(fmath.V(-6.5, y), fmath.V(6.5, y), 2.3, iron)
	}
	p.Rotate(aim.Angle())
	p.Line(fmath.Vec{}, fmath.V(14, 0), 2.2, theme.Steel)
	p.Rect(fmath.R(11.5, -2.1, 3.5, 4.2), iron)
	mirrored(p, s.Owner.Def.Color, -4.5, 2.4, -3, 3.8, 2.5, 3.8, 5, 2)
}

func (w *wrench) Draw(p world.Pen) {
	const jaw = 8.5 // px
	shaft(p, w.Tip()-jaw, 2.8, theme.Steel)
	shaft(p, edge+14, 3.2, w.Owner.Def.Color)
	p.Translate(fmath.V(w.Tip()-jaw, 0))
	band(p, 0.62, fmath.Tau-0.62, 3.6, 3.6, jaw, shine(theme.Steel))
}

var wrenchHit = sound.New("wrench_hit", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.3), sound.Size(v)
	w.Punch(v, 140*k, 0.18)
	w.Strike(sound.Steel[:5], 760*k, 0.5, 0.3)
	return w.Drive(1.7).Mono(0.38)
})

var wrenchBuild = sound.New("wrench_build", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.3), sound.Size(v)
	for i := range 5 { // a ratchet
		w.From(0.04*float64(i+1)).Strike(sound.Steel[2:6], k*float64(1100+160*i), 0.6, 0.035)
	}
	return w.Mono(0.35)
})

var turretFire = sound.New("turret_fire", 2, 0.5, func(v int) audio.Clip {
	w, k := sound.Silence(0.1), sound.Size(v)
	w.Saw(sound.Glide(1500*k, 380*k, 0.02), sound.Struck(1, 0.1))
	return w.Lowpass(sound.Steady(4500), 1).Mono(0.4)
}).Every(0.08)
