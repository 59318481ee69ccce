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

var frostPart = world.Part{
	Name: "frost", Idle: true,
	Flourish: fan(5, func(p world.Pen, _ *world.Arm, _ int) { drawIcicle(p) }),
	New:      func(a *world.Arm) world.Weapon { return &frost{Arm: a} },
}

type frost struct{ *world.Arm }

var icicleLook = Look{
	Name: "icicle", Radius: 3, Fire: frostCast, Hit: frostHit,
	Wall: func(s *world.Shot, t arena.Touch) { s.Owner.Fight.FX.Crumbs(t.Point, theme.Ice, 2, 3) },
	Draw: func(p world.Pen, s *world.Shot, _ gfx.Color) {
		p.Rotate(s.Velocity.Angle())
		drawIcicle(p)
	},
}

func drawIcicle(p world.Pen) {
	mirrored(p, theme.Ice, -13, 0, -8, 3.4, 5, 0)
	shape(p, theme.White, -13, 0, -8, -3.4, 5, 0)
}

func (f *frost) Update(float64) { f.HoldStraight(4) }

func (f *frost) Strike(victim *world.Ball, at fmath.Vec) { f.Hurt(victim, at, frostHit) }

// Draw paints a wand with a snowflake. As it grows the flake branches, and crystals sprout from the wand.
func (f *frost) Draw(p world.Pen) {
	grown := maturity(f.Arm)
	size := fmath.Lerp(7, 17, grown)
	shaft(p, f.Tip()-7, fmath.Lerp(1.6, 2.8, grown), theme.Blue)
	for i := range fmath.Round(grown * 3) {
		root, length := edge+mul(4, float64(i)), 13-mul(2, float64(i))
		mirrored(p, [...]gfx.Color{theme.Ice, theme.White}[i%2], root, 0, root+2, length, root+5, 0)
	}
	p.Translate(fmath.V(f.Tip()-7, 0))
	p.Rotate(p.Seconds * 2)
	for range 6 {
		p.Rotate(fmath.Tau / 6)
		mirrored(p, theme.Ice, 0, 1, size*0.7, fmath.Lerp(1.2, 3, grown), size+2, 0)
		p.Line(fmath.Vec{}, fmath.V(size, 0), 1.4, theme.White)
		if fork := mul(size, 0.5); grown > 0.3 {
			p.Polyline([]fmath.Vec{{X: fork + 3, Y: -3.5}, {X: fork}, {X: fork + 3, Y: 3.5}}, 1.4, theme.White)
		}
	}
	p.Circle(fmath.Vec{}, fmath.Lerp(2.6, 4.5, grown), theme.Blue)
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
