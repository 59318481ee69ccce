package trait

import (
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// These statuses come only from moves.

// tempo is the status of being slowed or hastened.
type tempo struct {
	world.Inert
	slow, fast float64 // seconds left
}

// Slow has a ball fly, spin and reload at half its rate for some seconds.
func Slow(b *world.Ball, seconds float64) {
	s := world.StatusOf[tempo](b)
	s.slow = max(s.slow, seconds)
}

// Haste has it do so at 1.6 times its rate.
func Haste(b *world.Ball, seconds float64) {
	s := world.StatusOf[tempo](b)
	s.fast = max(s.fast, seconds)
}

func (s *tempo) Tick(b *world.Ball, dt float64) {
	s.slow, s.fast, b.Tempo = s.slow-dt, s.fast-dt, 1
	if s.slow > 0 {
		b.Tempo = 0.5
	}
	if s.fast > 0 {
		b.Tempo = mul(b.Tempo, 1.6)
		b.Fight.FX.Trail(&b.At, b.Radius, theme.Yellow, 0.2)
	}
}

// Mark sets a slow dial round a ball that is slowed.
func (s *tempo) Mark(p world.Pen, _ *world.Ball) {
	for i := 0; i < 8 && s.slow > 0; i++ {
		spoke := fmath.Dir(p.Seconds + mul(fmath.Tau/8, float64(i)))
		p.Capsule(spoke.Scale(edge+1), spoke.Scale(edge+5), 1.3, theme.Purple)
	}
}

// dazed is the status that shows a stun.
type dazed struct {
	world.Inert
	left float64
}

// Stun stops a ball and its weapon for some seconds.
func Stun(b *world.Ball, seconds float64) {
	b.Stun(seconds)
	s := world.StatusOf[dazed](b)
	s.left = max(s.left, seconds)
}

func (s *dazed) Tick(_ *world.Ball, dt float64) { s.left -= dt }
func (s *dazed) Tint() gfx.Color                { return gfx.Fade(theme.Slate, 0.35*fmath.Ramp(0, 0.05, s.left)) }

func (s *dazed) Mark(p world.Pen, _ *world.Ball) {
	for i := 0; i < 3 && s.left > 0; i++ {
		spoke := fmath.Dir(mul(p.Seconds, 7) + mul(fmath.Tau/3, float64(i)))
		p.Push()
		p.Translate(fmath.V(mul(spoke.X, 12), mul(spoke.Y, 3.5)-edge))
		effect.StarShape(p.Canvas, 5, 4.5, 0.48, theme.Yellow)
		p.Pop()
	}
}

// shielded is the status of having HP that hits take first.
type shielded struct {
	world.Inert
	hp    float64
	color gfx.Color
}

// Shield adds to a ball's shield, up to its own full HP. Sudden death takes all shields away.
func Shield(b *world.Ball, hp float64, color gfx.Color) {
	s := world.StatusOf[shielded](b)
	s.hp, s.color = min(s.hp+hp, float64(b.Def.HP)), color
}

func (s *shielded) Taking(b *world.Blow) {
	if b.To.Fight.SuddenDeath() {
		s.hp = 0
	}
	if stopped := min(s.hp, b.Damage); stopped > 0 {
		s.hp, b.Damage = s.hp-stopped, b.Damage-stopped
		b.To.Fight.Play(armorClank, b.At)
		b.To.Fight.FX.Flash(b.At, 12*b.To.Scale, s.color)
	}
}

func (s *shielded) Mark(p world.Pen, b *world.Ball) {
	if s.hp > 0 {
		width := fmath.Lerp(1.5, 6, fmath.Ramp(0, 0.3, s.hp/float64(b.Def.HP)))
		p.Circle(fmath.Vec{}, edge+3, gfx.Fade(s.color, 0.22))
		p.Ring(fmath.Vec{}, edge+3+mul(width, 0.5), width, s.color)
	}
}

// granted is the status of having traits that a move gave.
type granted struct {
	world.Inert
	all []grant
}

type grant struct {
	world.TraitLevel
	world.Hooks
	left float64 // seconds
}

// Grant gives a ball a trait for some seconds, in place of any earlier grant of it.
func Grant(b *world.Ball, level world.TraitLevel, seconds float64) {
	s := world.StatusOf[granted](b)
	i := slices.IndexFunc(s.all, func(g grant) bool { return g.Trait == level.Trait })
	if i < 0 {
		i, s.all = len(s.all), append(s.all, grant{})
	}
	if g := &s.all[i]; g.TraitLevel != level {
		g.TraitLevel, g.Hooks = level, level.Trait.New(level.Strength)
	}
	s.all[i].left = seconds
}

func (s *granted) each(do func(world.Hooks)) {
	for i := range s.all {
		if s.all[i].left > 0 {
			do(s.all[i].Hooks)
		}
	}
}

func (s *granted) Dealing(b *world.Blow) { s.each(func(h world.Hooks) { h.Dealing(b) }) }
func (s *granted) Taking(b *world.Blow)  { s.each(func(h world.Hooks) { h.Taking(b) }) }
func (s *granted) Dealt(b *world.Blow)   { s.each(func(h world.Hooks) { h.Dealt(b) }) }
func (s *granted) Taken(b *world.Blow)   { s.each(func(h world.Hooks) { h.Taken(b) }) }

func (s *granted) Mark(p world.Pen, b *world.Ball) { s.each(func(h world.Hooks) { h.Mark(p, b) }) }

func (s *granted) MarkShot(p world.Pen, radius float64) {
	s.each(func(h world.Hooks) { h.MarkShot(p, radius) })
}

func (s *granted) Tick(b *world.Ball, dt float64) {
	s.each(func(h world.Hooks) { h.Tick(b, dt) })
	for i := range s.all {
		s.all[i].left -= dt
	}
}

// dragged is the status of being drawn along, whatever the ball's own speed.
type dragged struct {
	world.Inert
	velocity fmath.Vec
	left     float64 // seconds
	stopAt   *world.Ball
	color    gfx.Color
}

// Drag moves a ball by some px in a quarter of a second, or until it meets another, and leaves it going that way.
func Drag(b *world.Ball, by fmath.Vec, stopAt *world.Ball, color gfx.Color) {
	const seconds = 0.25
	*world.StatusOf[dragged](b) = dragged{velocity: by.Scale(1 / seconds), left: seconds, stopAt: stopAt, color: color}
	v := b.Body.Velocity()
	b.Push(by.Unit().Scale(max(v.Len(), 150)).Sub(v).Scale(min(by.Len()/60, 1) * min(b.Size, 1)))
}

func (s *dragged) Tick(b *world.Ball, dt float64) {
	if s.left <= 0 {
		return
	}
	step := s.velocity.Scale(dt)
	if s.left -= dt; s.stopAt != nil && s.stopAt != b {
		if gap := s.stopAt.At.Sub(b.At).Len() - b.Radius - s.stopAt.Radius; gap < step.Len() {
			s.left, step = 0, step.Unit().Scale(max(gap, 0))
		}
	}
	b.MoveTo(b.At.Add(step))
	b.Fight.FX.Trail(&b.At, b.Radius, s.color, 0.16)
}
