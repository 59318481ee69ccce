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

// DrawGun paints a pistol.
func DrawGun(p world.Pen, a *world.Arm) {
	const breech = edge + 2
	upright(p, a)
	length, metal := a.Reach-2, heat(a, theme.Steel)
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
