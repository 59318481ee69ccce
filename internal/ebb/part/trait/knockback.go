package trait

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var knockback = world.Trait{
	Name: "knockback", About: "each hit throws its victim so many times further", Usual: 3, Most: 10,
	New: func(push float64) world.Hooks { return shove{push: push} },
}

type shove struct {
	world.Inert
	push float64
}

func (s shove) Dealing(b *world.Blow) { b.Push = mul(max(b.Push, 0.5), s.push) }

func (s shove) Dealt(b *world.Blow) {
	if f := b.From.Fight; !b.Repeat {
		f.Play(shoveGust, b.At)
		f.FX.Wave(b.At, 40*b.To.Scale, theme.Ice, 0.25)
		f.FX.Spray(effect.Particle{
			Draw: effect.Streak, Order: theme.OrderGlow, At: b.At, Velocity: b.To.At.Sub(b.At).Unit().Scale(600), Drag: 4, Size: 30 * b.To.Scale, Color: theme.Ice, Life: 0.25,
		}, 5, 0.5)
	}
}

var shoveGust = sound.New("knockback", 2, 0.7, func(v int) audio.Clip {
	w, k := sound.Silence(0.3), sound.Size(v)
	w.Tone(sound.Glide(210*k, 60, 0.05), sound.Struck(0.8, 0.3))
	w.Noise(v, sound.Glide(1500*k, 350, 0.1), 1.5, sound.Swell(0.8, 0.02, 0.3))
	return w.Drive(1.5).Mono(0.36)
}).Every(0.1)
