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

var thorns = world.Trait{
	Name: "thorns", About: "gives this share of each hit back to the attacker", Usual: 0.3, Most: 10,
	New: func(share float64) world.Hooks { return &thorny{share: share} },
}

var briar = gfx.RGB(70, 170, 90)

type thorny struct {
	world.Inert
	share, owed float64
}

func (t *thorny) Taken(b *world.Blow) {
	if t.owed += mul(b.Damage, t.share); t.owed < 1 {
		return
	}
	f, at := b.To.Fight, b.From.Rim(b.To.At)
	f.Land(world.Blow{From: b.To, To: b.From, Damage: float64(world.Whole(&t.owed)), At: at, Sound: thornsPrick, Repeat: true, Returned: true, Color: theme.Green})
	f.FX.Emit(effect.Particle{Draw: effect.Beam, Order: theme.OrderGlow, At: b.At, To: at.Sub(b.At), Size: 1.6 * b.To.Scale, Color: briar, Life: 0.2})
}

func (t *thorny) Mark(p world.Pen, _ *world.Ball) {
	const count = 10
	for i := range count {
		out := fmath.Dir(mul(fmath.Tau/count, float64(i)))
		foot, side := out.Scale(edge-1), out.Perp().Scale(2.6)
		p.Polygon([]fmath.Vec{foot.Add(side), out.Scale(edge + 6), foot.Sub(side)}, briar)
	}
}

var thornsPrick = sound.New("thorns", 2, 0.7, func(v int) audio.Clip {
	w, k := sound.Silence(0.1), sound.Size(v)
	w.Strike(sound.Wood, 1500*k, 0.9, 0.06)
	w.Tone(sound.Glide(900*k, 1800*k, 0.02), sound.Struck(0.5, 0.08))
	return w.Drive(1.4).Mono(0.4)
})
