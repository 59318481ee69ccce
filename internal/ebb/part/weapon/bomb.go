package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var bombPart = world.Part{
	Name: "bomb", Idle: true,
	Flourish: fan(4, func(p world.Pen, a *world.Arm, _ int) { drawBomb(p, 0, a.Owner.Def.Color) }),
	New:      func(a *world.Arm) world.Weapon { return &bomb{a} },
}

const bombRadius = 6 // px

type bomb struct{ *world.Arm }

var bombLook = Look{
	Name: "bomb", Radius: bombRadius, Fire: bombFuse, Hit: sound.Thud,
	Draw: func(p world.Pen, s *world.Shot, color gfx.Color) {
		_, thrown := s.Arm.Weapon.(*bomb)
		if thrown && s.Owner.Scale >= effect.Crowded {
			p.Glowing(func() { p.Ring(fmath.Vec{}, s.Arm.Amount, 1, gfx.Fade(theme.Fire, 0.7*s.Age/s.Life)) })
		}
		if p.Rotate(s.Age * 5); !thrown || !p.Art(s.Arm.Gear, 3*bombRadius) {
			drawBomb(p, s.Age/s.Life, color)
		}
	},
}

// Explode shows a blast of some radius in px. With no colour it is fire.
func Explode(fx *effect.System, at fmath.Vec, radius float64, color gfx.Color) {
	fx.Emit(effect.Particle{Draw: drawFireball, Order: theme.OrderTrails, At: at, Size: radius, Color: color, Life: 0.42})
	fx.Wave(at, radius*1.15, theme.White, 0.3)
	fx.Sparks(at, fmath.Vec{}, 8)
	fx.Shake(min(radius/16, 8), 0.25)
}

// drawFireball paints puffs that fly apart, cool and shrink.
func drawFireball(c *gfx.Canvas, p *effect.Particle, left float64) {
	const puffs = 9
	out, size := mul(p.Size, fmath.Lerp(0.3, 0.78, fmath.EaseOut(1-left))), mul(p.Size*0.46, left)
	colors := [...]gfx.Color{theme.Fire, theme.Star, gfx.RGB(255, 244, 190)}
	if p.Color.A > 0 {
		colors = [...]gfx.Color{p.Color, gfx.Mix(p.Color, theme.White, 0.35), gfx.Mix(p.Color, theme.White, 0.75)}
	}
	for layer, color := range colors {
		share := 1 - mul(0.3, float64(layer))
		for i := range puffs {
			at := fmath.Dir(float64(p.Seed%7) + mul(fmath.Tau/puffs, float64(i))).Scale(out * fmath.Lerp(0.8, 1, share))
			c.Circle(at, size*share*fmath.Lerp(1, 1.2, fmath.Noise(p.Seed, float64(i)+0.5)), color)
		}
	}
	c.Circle(fmath.Vec{}, p.Size*0.7*fmath.Ramp(0.6, 1, left), theme.White)
}

// drawBomb paints one at the origin, with a share of its fuse burnt.
func drawBomb(p world.Pen, burnt float64, band gfx.Color) {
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

func (b *bomb) Draw(p world.Pen) {
	p.Translate(fmath.V(edge+bombRadius+1, 0))
	drawBomb(p.Scaled(fmath.Ramp(-0.2, 0.6, b.Charge())), 0, b.Owner.Def.Color)
}

var bombFuse = sound.New("bomb_fuse", 2, 0.5, func(v int) audio.Clip {
	w, k := sound.Silence(0.5), sound.Size(v)
	w.Noise(v, sound.Steady(5200*k), 1.5, sound.Swell(0.5, 0.03, 0.5))
	w.Rustle(v, 18, 4000, 0.8, 0.45)
	return w.Lowpass(sound.Steady(9000), 0.7).Mono(0.3)
})

// BombBlast is the sound of any blast.
var BombBlast = sound.New("bomb_blast", 2, 0.85, func(v int) audio.Clip {
	w, k := sound.Silence(0.75), sound.Size(v)
	w.Tone(sound.Glide(170*k, 44, 0.05), sound.Struck(1.2, 0.8))
	w.Noise(v, sound.Glide(2600*k, 240, 0.09), 0.6, sound.Struck(1.6, 0.8))
	w.Drive(2.6).Rustle(v, 16, 1500, 0.25, 0.5)
	return w.Lowpass(sound.Glide(8000, 1800, 0.2), 0.7).Room(0.14, 0.46)
})
