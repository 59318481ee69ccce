package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/part/trait"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var torchPart = world.Part{
	Name: "torch", Shots: []string{"flame"},
	Flourish: fan(7, func(p world.Pen, _ *world.Arm, i int) { effect.Flame(p.Canvas, fmath.Vec{}, 10, float64(i)) }),
	New:      newTorch,
}

const (
	flameRadius = 6   // px
	flameGap    = 13  // px between the flames of the trail
	scorchFor   = 0.5 // seconds for which a hit leaves its victim alight
)

type torch struct {
	*world.Arm
	flame world.ShotKind
	last  fmath.Vec // where the last flame was left
	// scorched holds, by fighter, the fight's time from which the trail can hit it again.
	scorched []float64
}

func newTorch(a *world.Arm) world.Weapon {
	t := &torch{Arm: a}
	t.flame = world.ShotKind{
		Name: "flame", Glows: true, Hit: t.scorch,
		Draw: func(p world.Pen, s *world.Shot) {
			size := mul(1.6*flameRadius, min(fmath.Ramp(-0.03, 0.1, s.Age), fmath.Ramp(s.Life+0.05, s.Life-0.25, s.Age)))
			effect.Flame(p.Canvas, fmath.V(0, 2), size, s.At.X+mul(float64(fmath.Floor(p.Seconds*12)), 0.75))
		},
	}
	return t
}

func (t *torch) Charge() float64 { return 1 }

func (t *torch) Update(float64) {
	b := t.Owner
	if t.HoldStraight(4.5); b.At.Sub(t.last).Len() < flameGap*max(b.Scale, 0.8) || b.Target == nil {
		return
	}
	if s := t.Launch(&t.flame, b.At, fmath.Vec{}, flameRadius); s != nil {
		s.Life = t.Amount
	}
	t.last = b.At
}

func (t *torch) scorch(s *world.Shot, victim *world.Ball) {
	for len(t.scorched) <= victim.Index {
		t.scorched = append(t.scorched, 0)
	}
	if t.Fight.Seconds >= t.scorched[victim.Index] {
		t.scorched[victim.Index], s.Damage = t.Fight.Seconds+t.Cooldown, t.HitDamage
		s.Hurt(victim, 0, torchHit)
	}
}

func (t *torch) Strike(victim *world.Ball, at fmath.Vec) { t.Hurt(victim, at, torchHit) }

func (t *torch) Dealt(b *world.Blow) { trait.Ignite(b.From, b.To, scorchFor) }

func (t *torch) MarkShot(p world.Pen, radius float64) { trait.MarkFire(p, radius) }

func (t *torch) Draw(p world.Pen) {
	head := t.Tip() - 6
	mirrored(p, theme.Brown, edge+1, 1.5, head-3, 2.8)
	p.RoundRect(fmath.R(head-6, -4, 5, 8), 1, t.Owner.Def.Color)
	p.Translate(fmath.V(head+2, 0))
	if t.Fight != nil {
		p.Rotate(-t.Facing.Angle())
	} else {
		p.Rotate(math.Pi / 2)
	}
	effect.Flame(p.Canvas, fmath.Vec{}, 10+min(t.Amount, 5), p.Seconds*14)
}

var torchHit = sound.New("torch_hit", 2, 0.8, func(v int) audio.Clip {
	w, k := sound.Silence(0.32), sound.Size(v)
	w.Punch(v, 115*k, 0.14)
	w.Noise(v, sound.Arch(400, 1500*k, 500, 0.06, 0.32), 1, sound.Swell(0.8, 0.04, 0.32))
	w.Rustle(v, 8, 3000, 0.5, 0.26)
	return w.Drive(1.6).Lowpass(sound.Steady(7000), 0.7).Mono(0.38)
})
