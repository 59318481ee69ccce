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

var poison = world.Trait{
	Name: "poison", About: "each hit adds so many stacks, which never wear off", Usual: 0.5, Most: 100,
	New: func(stacks float64) world.Hooks {
		return &onHit{mark: MarkPoison, do: func(b *world.Blow) { Poison(b.From, b.To, stacks) }}
	},
}

const (
	stackDamage = 0.25 // HP a second, for each stack
	poisonEvery = 0.5  // seconds
)

// poisoned is the status.
type poisoned struct {
	world.Inert
	stacks, owed, wait float64
}

// Poison adds stacks to a victim.
func Poison(by, victim *world.Ball, stacks float64) {
	world.StatusOf[poisoned](victim).stacks += mul(stacks, by.Power)
}

func (p *poisoned) Tick(b *world.Ball, dt float64) {
	p.owed += mul(p.stacks*stackDamage, dt)
	if p.wait -= dt; p.wait > 0 || p.owed < 1 || b.Fight.Winner != world.Nobody {
		return
	}
	p.wait = poisonEvery
	b.Wear(world.Whole(&p.owed), "poison", theme.Venom)
	b.Fight.Play(poisonBubble, b.At)
	b.Fight.FX.Spray(effect.Particle{
		Draw: effect.Dot, Order: theme.OrderGlow, At: b.At, Velocity: fmath.V(0, 90*b.Scale), Gravity: 300, Size: 3.4 * b.Scale, Color: theme.Venom, Life: 0.7,
	}, min(fmath.Round(p.stacks), 12), 1.7)
}

func (p *poisoned) Tint() gfx.Color { return gfx.Fade(theme.Venom, 0.7*p.stacks/(p.stacks+5)) }

// Mark hangs drips from the ball, more with each stack.
func (p *poisoned) Mark(pen world.Pen, _ *world.Ball) {
	for i := range min(fmath.Floor(p.stacks/2)+1, 7) {
		at := fmath.Dir(math.Pi/2 + mul(float64((i+1)/2*(i%2*2-1)), 0.42)).Scale(edge - 1)
		length := fmath.Lerp(4, 7, fmath.Noise(uint64(i), pen.Seconds*3))
		pen.Capsule(at, at.Add(fmath.V(0, length)), 1.7, theme.Venom)
	}
}

var poisonBubble = sound.New("poison", 3, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.16), sound.Size(v)
	w.Tone(sound.Glide(240*k, 620*k, 0.04), sound.Swell(1, 0.01, 0.08))
	w.From(0.06).Tone(sound.Glide(330*k, 840*k, 0.04), sound.Swell(0.7, 0.01, 0.08))
	return w.Mono(0.3)
}).Every(0.2)
