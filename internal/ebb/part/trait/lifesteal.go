package trait

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var lifesteal = world.Trait{
	Name: "lifesteal", About: "heals by this share of what it deals", Usual: 0.35, Most: 10,
	New: func(share float64) world.Hooks {
		var drain Drain
		return &onHit{mark: MarkBlood, do: func(b *world.Blow) { drain.Drink(b, share) }}
	},
}

var blood = gfx.RGB(255, 50, 80)

// Drain heals an attacker by what it deals. It carries fractions of an HP over.
type Drain struct{ owed float64 }

// Drink heals the attacker by a share of a hit.
func (d *Drain) Drink(b *world.Blow, share float64) {
	drinker := b.From
	d.owed += mul(b.Damage, share)
	if drinker.Heal(world.Whole(&d.owed), theme.Pink) {
		drinker.Fight.Play(lifestealSip, drinker.At)
	}
	if drinker.Fight.FX == nil {
		return
	}
	// The drops follow the drinker, wherever it has got to.
	drops, victim := min(fmath.Round(b.Damage*share)+3, 12), b.To
	drinker.Fight.FX.Emit(effect.Particle{Order: theme.OrderEffects, Size: 2.8 * drinker.Scale, Life: 0.6, Draw: func(c *gfx.Canvas, p *effect.Particle, left float64) {
		lift := drinker.At.Sub(victim.At).Perp().Scale(math.Copysign(1.4, victim.At.X-drinker.At.X))
		for i := range drops {
			if along := mul(1-left, 1.8) - 0.8*float64(i)/float64(drops); along > 0 && along < 1 {
				c.Circle(victim.At.Lerp(drinker.At, along).Add(lift.Scale(along*(1-along))), p.Size, blood)
			}
		}
	}})
}

var lifestealSip = sound.New("lifesteal", 2, 0.6, func(v int) audio.Clip {
	w, k := sound.Silence(0.3), sound.Size(v)
	w.Tone(sound.Glide(300*k, 760*k, 0.14).Wobble(0.12, 26), sound.Swell(1, 0.16, 0.3))
	w.Noise(v, sound.Glide(900, 2600, 0.15), 4, sound.Swell(0.4, 0.16, 0.3))
	return w.Mono(0.27)
}).Every(0.15)
