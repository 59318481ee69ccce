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

var burn = world.Trait{
	Name: "burn", About: "each hit leaves its victim alight for so many seconds", Usual: 2, Most: 60,
	New: func(seconds float64) world.Hooks {
		return &onHit{mark: MarkFire, do: func(b *world.Blow) { Ignite(b.From, b.To, seconds) }}
	},
}

const burnDamage = 2 // HP a second

// burning is the status.
type burning struct {
	world.Inert
	left, owed, power float64
}

// Ignite sets a victim alight for at least some seconds.
func Ignite(by, victim *world.Ball, seconds float64) {
	s := world.StatusOf[burning](victim)
	s.left, s.power = max(s.left, seconds), by.Power
}

func (s *burning) Tick(b *world.Ball, dt float64) {
	if s.left <= 0 {
		return
	}
	s.left -= dt
	if s.owed += mul(burnDamage*s.power, dt); s.owed >= 1 {
		b.Wear(world.Whole(&s.owed), "fire", theme.Star)
		b.Fight.Play(burnCrackle, b.At)
	}
}

func (s *burning) Tint() gfx.Color { return gfx.Fade(theme.Fire, 0.3*fmath.Ramp(0, 0.2, s.left)) }

func (s *burning) Mark(p world.Pen, _ *world.Ball) {
	for i := 0; i < 3 && s.left > 0; i++ {
		at := fmath.Dir(-math.Pi/2 + mul(float64(i-1), 0.8)).Scale(edge - 1)
		effect.Flame(p.Canvas, at, float64(7+i%2*3), mul(p.Seconds, 14)+float64(5*i))
	}
}

var burnCrackle = sound.New("burn", 2, 0.6, func(v int) audio.Clip {
	w, k := sound.Silence(0.25), sound.Size(v)
	w.Noise(v, sound.Steady(700*k), 0.8, sound.Swell(0.3, 0.05, 0.25))
	w.Rustle(v, 12, 2600, 1, 0.2)
	return w.Lowpass(sound.Steady(7000), 0.7).Mono(0.4)
}).Every(0.2)
