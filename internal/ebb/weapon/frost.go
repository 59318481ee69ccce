package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/trait"
)

var frostKind = fight.Kind{
	Name: "frost", About: "freezes its victim, who then takes double", Face: "⛄",
	Numbers: fight.Numbers{Damage: 1, Growth: 0.02, Reach: 30, Spin: 1, Cooldown: 1.6, Speed: 420, Amount: 0.2, Heft: 0.114},
	Grows:   fight.Amount, Label: "freeze", Decimals: 1, Most: 8,
	Flourish: fan(5, func(p fight.Pen, _ *fight.Fighter, _ int) { icicle.Draw(p, &fight.Shot{Velocity: fmath.V(1, 0)}) }),
	New:      func(a *fight.Arm) fight.Weapon { return &frost{Arm: a} },
}

type frost struct{ *fight.Arm }

var icicle = fight.ShotKind{
	Hit: pierce(0.3, frostHit), Parried: spend,
	Wall: func(s *fight.Shot, t arena.Touch) {
		s.Owner.Fight.FX.Crumbs(t.Point, theme.Ice, 2, 3)
		s.End()
	},
	Draw: func(p fight.Pen, s *fight.Shot) {
		p.Rotate(s.Velocity.Angle())
		mirrored(p, theme.Ice, -13, 0, -8, 3.4, 5, 0)
		shape(p, theme.White, -13, 0, -8, -3.4, 5, 0)
	},
}

func (f *frost) Update(float64) {
	if f.HoldStraight(4); f.Ready() {
		f.Wait = f.Cooldown
		loose(f.Arm, &icicle, f.Lead(f.Owner.At), 3)
		f.Fight.Play(frostCast, f.Owner.At)
	}
}

func (f *frost) Strike(victim *fight.Fighter, at fmath.Vec) { f.Hurt(victim, at, frostHit) }

func (f *frost) Dealt(b *fight.Blow) { trait.Freeze(b.To, f.Amount) }

func (f *frost) Draw(p fight.Pen) {
	size := 7 + min(mul(f.Amount, 5), 9)
	shaft(p, f.Tip()-7, 1.6, theme.Blue)
	p.Translate(fmath.V(f.Tip()-7, 0))
	p.Rotate(p.Seconds * 2)
	for range 6 {
		p.Rotate(fmath.Tau / 6)
		p.Line(fmath.Vec{}, fmath.V(size, 0), 1.8, theme.White)
		p.Line(fmath.V(size*0.62, -size/4), fmath.V(size*0.62, size/4), 1.6, theme.Ice)
	}
	p.Circle(fmath.Vec{}, 2.6, theme.Ice)
}

var frostCast = sound.New("frost_cast", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.3), sound.Size(v)
	w.Noise(v, sound.Glide(6500*k, 3500*k, 0.1), 4, sound.Swell(0.7, 0.03, 0.25))
	w.Strike(sound.Glass, 2350*k, 0.4, 0.3)
	return w.Mono(0.3)
})

var frostHit = sound.New("frost_hit", 2, 0.8, func(v int) audio.Clip {
	w, k := sound.Silence(0.24), sound.Size(v)
	w.Punch(v, 190*k, 0.12)
	w.Strike(sound.Glass, 1760*k, 0.5, 0.2)
	w.Rustle(v, 8, 5200, 0.5, 0.12)
	return w.Drive(1.5).Mono(0.38)
})
