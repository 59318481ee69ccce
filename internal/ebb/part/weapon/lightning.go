package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

var lightningPart = world.Part{
	Name: "lightning",
	Flourish: fan(3, func(p world.Pen, _ *world.Arm, i int) {
		drawArc(p.Canvas, &effect.Particle{To: fmath.V(46, 0), Size: 0.6, Color: sparkColor, Seed: uint64(i)}, 1)
	}),
	New: func(a *world.Arm) world.Weapon { return &lightning{Arm: a} },
}

const (
	mostCharges   = 3
	lightningCone = 1.2 // how nearly it must point at its target, as a tangent
	chargeLasts   = 0.5 // seconds from the last wall
	forkEvery     = 36  // px of range
)

var sparkColor = gfx.RGB(255, 240, 110)

type lightning struct {
	*world.Arm
	charges int
	fading  float64 // seconds until they leak away
}

func (l *lightning) Charge() float64 { return float64(l.charges) / mostCharges }

func (l *lightning) Rebound(t arena.Touch) {
	if l.fading = chargeLasts; l.charges < mostCharges {
		l.charges++
		l.Fight.PlayAt(lightningCharge, t.Point, 1+mul(0.2, float64(l.charges)))
		l.Fight.FX.Wave(t.Point, 16*l.Owner.Scale, sparkColor, 0.2)
	}
}

// Update spends a charge on as many forks as its range allows, dealt round the enemies in that range.
func (l *lightning) Update(dt float64) {
	b, f := l.Owner, l.Fight
	if l.fading -= dt; l.fading <= 0 {
		l.charges = 0
	}
	if l.HoldStraight(3); l.charges == 0 || l.Wait > 0 || !l.Aims(lightningCone) || l.Distance() > l.Amount {
		return
	}
	l.charges--
	l.Wait = l.Cooldown
	f.Play(lightningStrike, b.At)
	var near [8]*world.Ball
	victims, from := b.Enemies(near[:0], world.Spot(b.At), (edge+l.Amount+1)*b.Scale), l.Point(l.Tip())
	for fork := 0; fork < max(fmath.Floor(l.Amount/forkEvery), 1) && len(victims) > 0; fork++ {
		victim := victims[fork%len(victims)]
		blow := l.Blow(victim, victim.Rim(b.At), nil)
		blow.Repeat, blow.Push = fork > 0, 0.6
		f.Land(blow)
		f.FX.Emit(effect.Particle{Draw: drawArc, Order: theme.OrderGlow, At: from, To: victim.At.Sub(from), Size: b.Scale * float64(3+fork) / 3, Color: sparkColor, Life: 0.3})
	}
}

// drawArc paints a jagged line that jumps about. A later fork has a larger Size, and strays further.
func drawArc(c *gfx.Canvas, p *effect.Particle, left float64) {
	const joints = 9
	var path [joints + 1]fmath.Vec
	side, phase := p.To.Unit().Perp().Scale(p.Size), float64(fmath.Floor(left*4)*joints)
	bow := mul(fmath.Noise(p.Seed+1, 0.5), p.To.Len()/2)
	for i := range path {
		along := float64(i) / joints
		stray := mul(fmath.Noise(p.Seed, phase+float64(i)+0.5), 12) + mul(bow, along*(1-along))
		path[i] = p.To.Scale(along).Add(side.Scale(stray * float64(min(i, joints-i, 1))))
	}
	for pass, color := range [...]gfx.Color{p.Color, theme.White} {
		for i := range joints {
			c.Capsule(path[i], path[i+1], fmath.Lerp(0.9, 2, left)/float64(pass+1), color)
		}
	}
}

// DrawWorld shows its range while it has a charge.
func (l *lightning) DrawWorld(p world.Pen) {
	if b := l.Owner; l.charges > 0 && b.Scale >= effect.Crowded {
		p.Use(p.Light)
		p.Ring(b.At, (edge+l.Amount)*b.Scale, 1, gfx.Fade(sparkColor, 0.35))
	}
}

func (l *lightning) Mark(p world.Pen, _ *world.Ball) {
	for i := range l.charges {
		p.Circle(fmath.Dir(mul(p.Seconds, 7)+mul(fmath.Tau/mostCharges, float64(i))).Scale(edge+3), 2, sparkColor)
	}
}

// Draw paints a bolt, which thickens and forks as it grows.
func (l *lightning) Draw(p world.Pen) {
	grown := maturity(l.Arm)
	bolt := func(angle, size float64, color gfx.Color) {
		p.Push()
		p.Rotate(angle)
		p.Translate(fmath.V(edge+1, 0))
		p.Scale(fmath.V(l.Reach/20*size, fmath.Lerp(1, 1.4, grown)*size))
		shape(p, color, 0, -1, 11, -6.5, 10.5, -1.5, 23, -3, 7.5, 7, 8, 2, 0, 4.5)
		p.Pop()
	}
	for i := fmath.Round(grown * 4); i > 0; i-- {
		flicker := mul(0.08, fmath.Noise(uint64(i), p.Seconds*20))
		bolt(mul(float64((i+1)/2*(i%2*2-1)), 0.62)+flicker, 0.95-mul(0.17, float64((i+1)/2)), theme.Ice)
	}
	bolt(0, fmath.Lerp(1, 1.25, grown), sparkColor)
}

var lightningCharge = sound.New("lightning_charge", 2, 0.5, func(v int) audio.Clip {
	w, k := sound.Silence(0.14), sound.Size(v)
	w.Saw(sound.Glide(260*k, 700*k, 0.05), sound.Swell(1, 0.02, 0.14).Wobble(0.6, 120))
	return w.Lowpass(sound.Steady(3500), 1.2).Mono(0.45)
})

var lightningStrike = sound.New("lightning_strike", 3, 0.8, func(v int) audio.Clip {
	w, k := sound.Silence(0.45), sound.Size(v)
	w.Noise(v, sound.Steady(4200*k), 0.5, sound.Struck(1.5, 0.1))
	w.Saw(sound.Glide(140*k, 70, 0.1), sound.Struck(0.8, 0.35).Wobble(0.8, 53))
	w.Rustle(v, 30, 3400, 1.2, 0.3)
	return w.Drive(2.4).Lowpass(sound.Glide(11000, 3000, 0.15), 0.7).Mono(0.42)
})
