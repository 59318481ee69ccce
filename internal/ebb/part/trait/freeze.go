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

var freeze = world.Trait{
	Name: "freeze", About: "a hit freezes its victim for so many seconds, during which it takes double", Usual: 0.5, Most: 10,
	New: func(seconds float64) world.Hooks {
		return &onHit{mark: MarkIce, do: func(b *world.Blow) { Freeze(b.To, seconds) }}
	},
}

const (
	frozenDamage = 2   // what a hit on a frozen ball is multiplied by
	thawSeconds  = 1.2 // after which it can be frozen again, so that no ball is frozen for good
)

// frozen is the status.
type frozen struct {
	world.Inert
	// left is the seconds of ice that remain. Below zero it counts the thaw.
	left float64
	ever bool
}

// Freeze stuns a victim, unless it is frozen or has only just thawed.
func Freeze(victim *world.Ball, seconds float64) {
	if s := world.StatusOf[frozen](victim); (!s.ever || s.left <= -thawSeconds) && victim.HP > 0 && seconds > 0 {
		s.left, s.ever = seconds, true
		victim.Stun(seconds)
		victim.Fight.Play(freezeSet, victim.At)
	}
}

func (s *frozen) Taking(b *world.Blow) {
	if s.left > 0 {
		b.Damage, b.Color = mul(b.Damage, frozenDamage), theme.Ice
	}
}

func (s *frozen) Tick(b *world.Ball, dt float64) {
	if s.left > 0 && s.left <= dt {
		b.Fight.FX.Spray(effect.Particle{
			Draw: effect.Scrap, Order: theme.OrderEffects, At: b.At, Velocity: fmath.V(220*b.Scale, 0), Gravity: 400, Spin: 12, Size: 4 * b.Scale, Color: theme.Ice, Life: 0.45,
		}, 9, effect.Everywhere)
	}
	s.left -= dt
}

// Mark sets the ball in a block of ice.
func (s *frozen) Mark(p world.Pen, _ *world.Ball) {
	if s.left <= 0 {
		return
	}
	block := fmath.R(-edge, -edge, 2*edge, 2*edge).Grow(3)
	p.RoundRect(block, 4, gfx.Fade(theme.Ice, 0.28))
	corners := [...]fmath.Vec{block.Min, {X: block.Max.X, Y: block.Min.Y}, block.Max, {X: block.Min.X, Y: block.Max.Y}}
	for i, corner := range corners {
		p.Capsule(corner.Scale(0.95), corners[(i+1)%4].Scale(0.95), 0.9, theme.White)
	}
	p.Line(fmath.V(-15, -9), fmath.V(-9, -15), 2, gfx.Fade(theme.White, 0.8))
}

var freezeSet = sound.New("freeze", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.4), sound.Size(v)
	w.Rustle(v, 22, 5600, 0.8, 0.25)
	w.Strike(sound.Glass, 2637*k, 0.35, 0.4)
	w.From(0.05).Strike(sound.Glass, 3520*k, 0.25, 0.35)
	return w.Mono(0.36)
})
