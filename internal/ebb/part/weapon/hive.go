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

var hivePart = world.Part{
	Name: "hive", Idle: true,
	Flourish: fan(9, func(p world.Pen, _ *world.Arm, i int) {
		drawBee(p, &world.Shot{Velocity: fmath.V(1, 0), Age: float64(i) / 30})
	}),
	New: func(a *world.Arm) world.Weapon { return &hive{a} },
}

type hive struct{ *world.Arm }

var beeLook = Look{
	Name: "bee", Radius: 3, Fire: hiveBuzz, Hit: beeSting,
	Draw: func(p world.Pen, s *world.Shot, _ gfx.Color) { drawBee(p, s) },
}

func drawBee(p world.Pen, s *world.Shot) {
	p.Rotate(s.Velocity.Angle())
	if s.Velocity.X < 0 {
		p.Scale(fmath.V(1, -1))
	}
	flap := float64(fmath.Floor(mul(s.Age, 30)) % 2)
	p.Circle(fmath.V(flap-1.5, -3.6), 2.2, theme.White)
	p.Capsule(fmath.V(-2, 0), fmath.V(2, 0), 2.8, theme.Yellow)
	p.Rect(fmath.R(-2.6, -2.7, 1.5, 5.4), theme.Ink)
	p.Rect(fmath.R(0.4, -2.7, 1.5, 5.4), theme.Ink)
}

// Draw paints a honeycomb, which gains cells as it grows, with a bee that keeps watch.
func (h *hive) Draw(p world.Pen) {
	const cell = 5.2 // px from its middle to a corner
	p.Translate(fmath.V(edge+1, 0))
	p = p.Scaled(h.Reach / 20)
	cells := [...]fmath.Vec{{X: 5}, {X: 12.8, Y: -4.5}, {X: 12.8, Y: 4.5}, {X: 20.6}, {X: 5, Y: 9}, {X: 5, Y: -9}, {X: 20.6, Y: 9}, {X: 20.6, Y: -9}}
	for i, at := range cells[:4+fmath.Round(maturity(h.Arm)*4)] {
		p.Push()
		p.Translate(at)
		effect.StarShape(p.Canvas, 3, cell+0.5, 1, theme.Yellow)
		effect.StarShape(p.Canvas, 3, cell-1.4, 1, [...]gfx.Color{theme.Orange, gfx.RGB(110, 60, 10), theme.Orange}[i%3])
		p.Pop()
	}
	round := fmath.Dir(p.Seconds * 5)
	p.Translate(fmath.V(13+mul(round.X, 12), round.Y*14))
	drawBee(p, &world.Shot{Velocity: round.Perp(), Age: p.Seconds})
}

var hiveBuzz = sound.New("hive_buzz", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.55), sound.Size(v)
	w.Saw(sound.Steady(196*k).Wobble(0.05, 9), sound.Swell(0.7, 0.12, 0.55))
	w.Saw(sound.Steady(233*k).Wobble(0.06, 13), sound.Swell(0.5, 0.2, 0.55))
	return w.Lowpass(sound.Steady(2200), 1.5).Mono(0.3)
})

var beeSting = sound.New("bee_sting", 3, 0.72, func(v int) audio.Clip {
	w, k := sound.Silence(0.1), sound.Size(v)
	w.Saw(sound.Glide(420*k, 900*k, 0.03), sound.Struck(0.6, 0.12))
	w.Punch(v, 230*k, 0.07)
	return w.Drive(1.4).Lowpass(sound.Steady(6500), 0.7).Mono(0.38)
})
