package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

var bombKind = fight.Kind{
	Name: "bomb", About: "drops bombs with a fuse, whose blasts spread", Face: "🐧",
	Numbers: fight.Numbers{Damage: 2, Growth: 4.5, Reach: 16, Spin: 0.9, Cooldown: 1, Speed: 260, Amount: 44, Heft: 0.481},
	Grows:   fight.Amount, Label: "blast", Most: 400,
	Flourish: fan(4, func(p fight.Pen, b *fight.Fighter, _ int) { drawBomb(p, 0, b.Def.Color) }),
	Pace:     map[string]float64{"ring": 0.97, "pinball": 0.76, "space": 0.89, "tower": 0.83},
	New:      newBomb,
}

const (
	fuseSeconds = 0.7
	bombRadius  = 6 // px
)

type bomb struct {
	*fight.Arm
	lit fight.ShotKind
}

func newBomb(a *fight.Arm) fight.Weapon {
	b := &bomb{Arm: a}
	b.lit = fight.ShotKind{
		Falls: true, Expire: b.explode,
		Wall: func(s *fight.Shot, _ arena.Touch) { s.Velocity = s.Velocity.Scale(0.7) },
		Draw: func(p fight.Pen, s *fight.Shot) {
			if s.Owner.Scale >= effect.Crowded {
				p.Glowing(func() { p.Ring(fmath.Vec{}, b.Amount, 1, gfx.Fade(theme.Fire, 0.7*s.Age/s.Life)) })
			}
			if p.Rotate(s.Age * 5); !p.Art(a.Gear, 3*bombRadius) {
				drawBomb(p, s.Age/s.Life, s.Owner.Def.Color)
			}
		},
	}
	return b
}

// Update lobs it, so that it comes down near the target as the fuse runs out.
func (b *bomb) Update(float64) {
	owner := b.Owner
	if b.Wait > 0 || owner.Target == nil {
		return
	}
	b.Wait = b.Cooldown
	throw := owner.Target.At.Sub(owner.At).Scale(1 / fuseSeconds).Sub(b.Fight.Run.World().Gravity.Scale(fuseSeconds / 3))
	if s := owner.Launch(&b.lit, b.Point(edge+bombRadius), throw.Unit().Scale(min(throw.Len(), b.Speed)), bombRadius); s != nil {
		s.Life = fuseSeconds
		b.Fight.Play(bombFuse, owner.At)
	}
}

func (b *bomb) explode(s *fight.Shot) {
	radius, fx := b.Amount*b.Owner.Scale, b.Fight.FX
	b.Fight.PlayAt(bombBlast, s.At, fmath.Lerp(1.3, 0.75, fmath.Ramp(20, 120, b.Amount)))
	fx.Emit(effect.Particle{Draw: drawFireball, Order: theme.OrderTrails, At: s.At, Size: radius, Life: 0.42})
	fx.Wave(s.At, radius*1.15, theme.White, 0.3)
	fx.Sparks(s.At, fmath.Vec{}, 8)
	fx.Shake(radius/16, 0.25)
	blast(b.Arm, s.At, radius, 2, nil, nil)
}

// drawFireball paints puffs that fly apart, cool and shrink.
func drawFireball(c *gfx.Canvas, p *effect.Particle, left float64) {
	const puffs = 9
	out, size := mul(p.Size, fmath.Lerp(0.3, 0.78, fmath.EaseOut(1-left))), mul(p.Size*0.46, left)
	for layer, color := range [...]gfx.Color{theme.Fire, theme.Star, gfx.RGB(255, 244, 190)} {
		share := 1 - mul(0.3, float64(layer))
		for i := range puffs {
			at := fmath.Dir(float64(p.Seed%7) + mul(fmath.Tau/puffs, float64(i))).Scale(out * fmath.Lerp(0.8, 1, share))
			c.Circle(at, size*share*fmath.Lerp(1, 1.2, fmath.Noise(p.Seed, float64(i)+0.5)), color)
		}
	}
	c.Circle(fmath.Vec{}, p.Size*0.7*fmath.Ramp(0.6, 1, left), theme.White)
}

// drawBomb paints one at the origin, with a share of its fuse burnt.
func drawBomb(p fight.Pen, burnt float64, band gfx.Color) {
	body, end := theme.Slate, fmath.V(bombRadius+fmath.Lerp(7, 2, burnt), -2)
	if burnt > 0.55 && fmath.Floor(burnt*9)%2 == 1 {
		body = theme.Red
	}
	p.Line(fmath.V(bombRadius, 0), end, 1.4, theme.OffWhite)
	p.Rect(fmath.R(bombRadius-2, -2.2, 4, 4.4), band)
	p.Circle(fmath.Vec{}, bombRadius+0.5, body)
	p.Circle(fmath.V(-2, -2), 1.8, shine(body))
	p.Translate(end)
	effect.StarShape(p.Canvas, 5, 3.2, 0.45, theme.Yellow)
}

func (b *bomb) Draw(p fight.Pen) {
	p.Translate(fmath.V(edge+bombRadius+1, 0))
	drawBomb(p.Scaled(fmath.Ramp(-0.2, 0.6, b.Charge())), 0, b.Owner.Def.Color)
}

var bombFuse = sound.New("bomb_fuse", 2, 0.5, func(v int) audio.Clip {
	w, k := sound.Silence(0.5), sound.Size(v)
	w.Noise(v, sound.Steady(5200*k), 1.5, sound.Swell(0.5, 0.03, 0.5))
	w.Rustle(v, 18, 4000, 0.8, 0.45)
	return w.Lowpass(sound.Steady(9000), 0.7).Mono(0.3)
})

var bombBlast = sound.New("bomb_blast", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.75), sound.Size(v)
	w.Tone(sound.Glide(170*k, 44, 0.05), sound.Struck(1.2, 0.8))
	w.Noise(v, sound.Glide(2600*k, 240, 0.09), 0.6, sound.Struck(1.6, 0.8))
	w.Drive(2.6).Rustle(v, 16, 1500, 0.25, 0.5)
	return w.Lowpass(sound.Glide(8000, 1800, 0.2), 0.7).Room(0.14, 0.46)
})
