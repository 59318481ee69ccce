package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

var discPart = world.Part{
	Name: "disc", Shots: []string{"disc"},
	Flourish: fan(5, func(p world.Pen, a *world.Arm, i int) { drawDisc(p, a.Owner.Def.Color, discColor(i)) }),
	New:      newDisc,
}

const discRadius = 8 // px

type disc struct {
	*world.Arm
	flight world.ShotKind
}

func newDisc(a *world.Arm) world.Weapon {
	d := &disc{Arm: a}
	d.flight = world.ShotKind{
		Name: "disc", Again: 0.35, Wall: d.bounce,
		Hit: func(s *world.Shot, victim *world.Ball) { s.Hurt(victim, 0.2, discCut) },
		Draw: func(p world.Pen, s *world.Shot) {
			p.Glowing(func() {
				p.Capsule(s.Velocity.Unit().Scale(-20), fmath.Vec{}, discRadius-2, gfx.Fade(s.Owner.Def.Color, 0.3))
			})
			if !p.Art(a.Gear, 2*discRadius) {
				drawDisc(p, s.Owner.Def.Color, discColor(s.Count))
			}
		},
	}
	return d
}

// diagonal returns the one of the four that is nearest to a direction.
func diagonal(v fmath.Vec) fmath.Vec {
	return fmath.V(math.Copysign(math.Sqrt2/2, v.X), math.Copysign(math.Sqrt2/2, v.Y))
}

func (d *disc) Update(float64) {
	b := d.Owner
	if d.Blade = (world.Blade{From: d.Tip() - discRadius, To: d.Tip() - discRadius, Radius: discRadius}); d.Wait > 0 || b.Target == nil {
		return
	}
	d.Wait = d.Cooldown
	if s := loose(d.Arm, &d.flight, diagonal(d.Lead(b.At)), discRadius); s != nil {
		s.Count = d.Count()
		d.Fight.Play(discThrow, b.At)
	}
}

func (d *disc) Strike(victim *world.Ball, at fmath.Vec) { d.Hurt(victim, at, discCut) }

// bounce keeps it to the diagonals, even off a wall that slants.
func (d *disc) bounce(s *world.Shot, t arena.Touch) {
	if s.Count--; s.Count < 0 {
		d.Fight.FX.Wave(s.At, 12*d.Owner.Scale, discColor(0), 0.2)
		s.End()
		return
	}
	heading := diagonal(s.Velocity)
	if heading.Dot(t.Normal) < 0.3 {
		heading = diagonal(t.Normal)
	}
	s.Velocity = heading.Scale(d.Speed)
	d.Fight.PlayAt(discBounce, t.Point, [...]float64{1, 1.122, 1.26, 1.498, 1.682}[s.Count%5])
}

// discColor is that of its hub, which changes with each bounce.
func discColor(bounces int) gfx.Color {
	return [...]gfx.Color{gfx.RGB(70, 240, 255), gfx.RGB(255, 100, 230), theme.Venom, theme.Yellow, theme.Fire}[bounces%5]
}

func drawDisc(p world.Pen, rim, hub gfx.Color) {
	p.Circle(fmath.Vec{}, discRadius, rim)
	p.Circle(fmath.Vec{}, discRadius-3, theme.Ink)
	p.Circle(fmath.Vec{}, 2.2, hub)
}

func (d *disc) Draw(p world.Pen) {
	p.Translate(fmath.V(d.Tip()-discRadius, 0))
	drawDisc(p, d.Owner.Def.Color, discColor(d.Count()))
}

var discThrow = sound.New("disc_throw", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.25), sound.Size(v)
	w.Saw(sound.Glide(300*k, 900*k, 0.1).Wobble(0.04, 45), sound.Swell(1, 0.03, 0.25))
	return w.Lowpass(sound.Steady(2600), 2).Mono(0.32)
})

var discBounce = sound.New("disc_bounce", 1, 0.5, func(v int) audio.Clip {
	w, k := sound.Silence(0.16), sound.Size(v)
	w.Strike(sound.Glass, 784*k, 1, 0.16)
	w.Tone(sound.Steady(392*k), sound.Struck(0.5, 0.08))
	return w.Mono(0.4)
}).Every(0.09)

var discCut = sound.New("disc_cut", 2, 0.8, func(v int) audio.Clip {
	w, k := sound.Silence(0.16), sound.Size(v)
	w.Punch(v, 170*k, 0.12)
	w.Saw(sound.Glide(2400*k, 900*k, 0.04), sound.Struck(0.5, 0.16))
	return w.Drive(1.6).Lowpass(sound.Steady(7000), 0.7).Mono(0.36)
})
