package trait

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var regen = world.Trait{
	Name: "regen", About: "heals so many HP a second", Usual: 1, Most: 1000,
	New: func(rate float64) world.Hooks { return &mending{rate: rate, wait: regenEvery} },
}

const regenEvery = 1 // seconds

var mint = gfx.RGB(120, 255, 170)

type mending struct {
	world.Inert
	rate, owed, wait float64
}

func (m *mending) Tick(b *world.Ball, dt float64) {
	m.owed += mul(m.rate, dt)
	if m.wait -= dt; m.wait > 0 || m.owed < 1 {
		return
	}
	if m.wait = regenEvery; b.Heal(world.Whole(&m.owed), mint) {
		b.Fight.Play(HealChime, b.At)
		b.Fight.FX.Spray(effect.Particle{Draw: DrawCross, Order: theme.OrderEffects, At: b.At, Velocity: fmath.V(0, -90*b.Scale), Drag: 2, Size: 4 * b.Scale, Color: mint, Life: 0.7}, 3, 1.2)
	}
}

// DrawCross is a particle's Draw: the cross of healing.
func DrawCross(c *gfx.Canvas, p *effect.Particle, left float64) {
	arm := mul(p.Size, min(3*left, 1))
	c.Line(fmath.V(-arm, 0), fmath.V(arm, 0), arm*0.7, p.Color)
	c.Line(fmath.V(0, -arm), fmath.V(0, arm), arm*0.7, p.Color)
}

// HealChime is the sound of healing.
var HealChime = sound.New("regen", 1, 0.45, func(v int) audio.Clip {
	w, k := sound.Silence(0.35), sound.Size(v)
	w.Strike(sound.Glass, 1319*k, 0.7, 0.3)
	w.From(0.07).Strike(sound.Glass, 1760*k, 0.7, 0.35)
	return w.Mono(0.35)
}).Every(0.3)
