package trait

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var crit = world.Trait{
	Name: "crit", About: "each hit has this chance to count three times", Usual: 0.2, Most: 1,
	New: func(chance float64) world.Hooks { return critical{chance: chance} },
}

const critDamage = 3

type critical struct {
	world.Inert
	chance float64
}

func (c critical) Dealing(b *world.Blow) {
	if f := b.From.Fight; f.Run.Rand().Float() < c.chance {
		b.Damage, b.Color = mul(b.Damage, critDamage), theme.Fire
		f.Play(critRing, b.At)
		f.FX.Emit(effect.Particle{Draw: effect.Burst, Order: theme.OrderEffects, At: b.At, Size: 26 * b.To.Scale, Color: theme.Red, Life: 0.25, RealTime: true})
	}
}

var critRing = sound.New("crit", 2, 0.7, func(v int) audio.Clip {
	w, k := sound.Silence(0.4), sound.Size(v)
	w.Strike(sound.Steel, 1760*k, 0.5, 0.5)
	w.Saw(sound.Glide(700*k, 2100*k, 0.03), sound.Struck(0.4, 0.12))
	return w.Drive(1.3).Lowpass(sound.Steady(10000), 0.7).Mono(0.4)
})
