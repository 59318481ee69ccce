package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

var gunPart = world.Part{
	Name: "gun", Idle: true,
	Flourish: fan(8, func(p world.Pen, a *world.Arm, _ int) { DrawBullet(p, fmath.V(1, 0), a.Owner.Def.Color) }),
	New:      func(a *world.Arm) world.Weapon { return &gun{Arm: a} },
}

type gun struct{ *world.Arm }

var bulletLook = Look{
	Name: "bullet", Radius: 2.5, Fire: GunFire, Hit: sound.ProjectileBall,
	Wall: func(s *world.Shot, t arena.Touch) {
		s.Owner.Fight.Play(sound.BulletWall, t.Point)
		s.Owner.Fight.FX.Sparks(t.Point, t.Normal, 2)
	},
	Draw: func(p world.Pen, s *world.Shot, color gfx.Color) { DrawBullet(p, s.Velocity.Unit(), color) },
}

func (g *gun) Turns() float64 { return track(g.Arm) }

func (g *gun) Draw(p world.Pen) { DrawGun(p, g.Arm) }

// DrawGun paints a pistol, which grows a magazine and then three barrels.
func DrawGun(p world.Pen, a *world.Arm) {
	const breech = edge + 2
	upright(p, a)
	length, metal := a.Reach-2, heat(a, theme.Steel)
	switch grown := maturity(a); {
	case grown > 0.7:
		spin := mul(1.2, fmath.Sin(p.Seconds*40))
		for _, y := range [...]float64{-4.6, 3, -0.8} {
			p.Capsule(fmath.V(breech+8, y), fmath.V(breech+length+10+mul(spin, y/4), y), 1.6, iron)
		}
		p.Rect(fmath.R(breech+length+3, -7, 3, 12.5), metal)
		p.Circle(fmath.V(breech+13, 7), 6, shade(a.Owner.Def.Color))
		p.RoundRect(fmath.R(breech, -8, length*0.75, 13), 2, shade(metal))
	case grown > 0.3:
		p.Line(fmath.V(breech, -0.8), fmath.V(breech+length+7, -0.8), 3, iron)
		shape(p, iron, breech+11, 0, breech+15.5, 0, breech+18, 13, breech+13.5, 14)
	}
	shape(p, a.Owner.Def.Color, breech+2, 0, breech+9, 0, breech+6, 11, breech-0.5, 10)
	p.Rect(fmath.R(breech+8, 2, 4, 3), theme.Slate)
	p.RoundRect(fmath.R(breech, -4, length, 6.5), 1.2, metal)
	p.Rect(fmath.R(breech+1, -3.6, length-2, 1.6), shine(metal))
	p.Rect(fmath.R(breech+length-4, -5.5, 2, 2), theme.Red)
}

// DrawBullet paints a tracer at the origin.
func DrawBullet(p world.Pen, heading fmath.Vec, color gfx.Color) {
	p.Capsule(heading.Scale(-11), fmath.Vec{}, 2, color)
	p.Capsule(heading.Scale(-3), fmath.Vec{}, 1.4, theme.White)
}

// GunFire is a shot's sound.
var GunFire = sound.New("gun_fire", 3, 0.6, gunFire).Every(0.055)

func gunFire(v int) audio.Clip {
	w, k := sound.Silence(0.26), sound.Size(v)
	w.Noise(v, sound.Steady(3000*k), 0.6, sound.Struck(1.5, 0.03))
	w.Noise(v+3, sound.Glide(1700*k, 420*k, 0.035), 0.8, sound.Struck(1.3, 0.26))
	w.Tone(sound.Glide(520*k, 95*k, 0.011), sound.Struck(1.1, 0.16))
	w.Drive(2)
	w.From(0.075).Strike(sound.Steel[2:6], 1500*k, 0.07, 0.04) // the slide
	return w.Lowpass(sound.Glide(11000, 3500, 0.06), 0.7).Mono(0.5)
}
