package move

import (
	"math"
	"slices"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/part/trait"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// The actions in this file are done to their targets directly.

var mint = gfx.RGB(120, 255, 170)

// link draws a line from its place to a ball, the thicker the greater the weight.
func (a *act) link(to *world.Ball, color gfx.Color, weight float64) {
	if to.At != a.At {
		a.fight.FX.Emit(effect.Particle{Draw: effect.Beam, Order: theme.OrderGlow, At: a.At, To: to.At.Sub(a.At), Size: fmath.Lerp(1.2, 5, weight) * a.ball.Scale, Color: color, Life: 0.3})
	}
}

func zap(a *act) {
	weight, color := weightOf(a.damage(), 1, 40), a.ownTint()
	a.play(crackle, a.At, weight)
	a.ball.Spend(len(a.targets))
	for _, b := range a.targets {
		a.link(b, color, weight)
		a.fight.FX.Flash(b.At, fmath.Lerp(14, 40, weight)*b.Scale, color)
		a.show(b.At, fmath.Lerp(18, 40, weight))
		if blow := a.blow(nil); b.Team != a.ball.Team {
			blow.To, blow.At, blow.Damage = b, b.Rim(a.At), a.damage()
			a.fight.Land(blow)
		} else {
			b.Wear(fmath.Round(a.damage()), "move", color)
		}
	}
}

func heal(a *act) {
	a.earned += a.get(amount)
	hp, color := world.Whole(&a.earned), a.tint(mint)
	weight := weightOf(float64(hp), 1, 30)
	a.ball.Spend(len(a.targets))
	for _, b := range a.targets {
		if b.Heal(hp, color) {
			a.link(b, color, weight)
			a.fight.FX.Spray(effect.Particle{Draw: trait.DrawCross, Order: theme.OrderEffects, At: b.At, Velocity: fmath.V(0, -110*b.Scale), Drag: 2, Size: fmath.Lerp(4, 8, weight) * b.Scale, Color: color, Life: 0.7}, 3+fmath.Round(5*weight), 1.4)
			a.show(b.At, 22)
			a.play(trait.HealChime, b.At, weight)
		}
	}
}

func shield(a *act) {
	color, weight := a.tint(theme.Ice), weightOf(a.get(amount), 1, 40)
	for _, b := range a.targets {
		trait.Shield(b, a.get(amount), color)
		a.link(b, color, weight)
		a.fight.FX.Wave(b.At, mul(b.Radius, 2+weight), color, 0.3)
		a.show(b.At, 22)
	}
	a.play(ward, a.At, weight)
}

// status is a value of that key.
type status struct {
	Choice
	// usual and most are its amount.
	usual, most float64
	harms       bool
	color       gfx.Color
	give        func(a *act, to *world.Ball, amount float64)
	mark        func(p world.Pen, radius float64)
	// trait is set for one that gives its target that trait.
	trait *world.Trait
	sound *sound.Effect
}

var statuses = sync.OnceValue(func() []*status {
	plain := func(give func(*world.Ball, float64)) func(*act, *world.Ball, float64) {
		return func(_ *act, to *world.Ball, amount float64) { give(to, amount) }
	}
	all := []*status{
		{Choice: Choice{"poison", "Adds so many stacks, which never wear off"}, usual: 0.5, most: 1000, harms: true, color: theme.Venom, mark: trait.MarkPoison,
			give: func(a *act, to *world.Ball, stacks float64) { trait.Poison(a.ball, to, stacks) }},
		{Choice: Choice{"burn", "Alight for so many seconds"}, usual: 2, most: 60, harms: true, color: theme.Fire, mark: trait.MarkFire,
			give: func(a *act, to *world.Ball, seconds float64) { trait.Ignite(a.ball, to, seconds) }},
		{Choice: Choice{"freeze", "Frozen for so many seconds, during which it takes double"}, usual: 0.5, most: 10, harms: true, color: theme.Ice, mark: trait.MarkIce, give: plain(trait.Freeze)},
		{Choice: Choice{"stun", "It and its weapon stop for so many seconds"}, usual: 0.6, most: 10, harms: true, color: theme.Yellow, give: plain(trait.Stun), sound: daze},
		{Choice: Choice{"slow", "It flies, spins and reloads at half its rate, for so many seconds"}, usual: 2, most: 60, harms: true, color: theme.Purple, give: plain(trait.Slow), sound: windDown},
		{Choice: Choice{"haste", "It does so at 1.6 times its rate"}, usual: 2, most: 60, color: theme.Yellow, give: plain(trait.Haste), sound: windUp},
		{Choice: Choice{"ghost", "Balls, blades and shots pass through it for so many seconds"}, usual: 1, most: 10, color: theme.OffWhite, give: plain((*world.Ball).Ghost), sound: wail},
	}
	for _, t := range trait.All() {
		if slices.ContainsFunc(all, func(s *status) bool { return s.Name == t.Name }) {
			continue
		}
		all = append(all, &status{Choice: Choice{t.Name, "The trait: " + t.About}, usual: t.Usual, most: t.Most, color: theme.Star, trait: t, sound: windUp,
			give: func(a *act, to *world.Ball, strength float64) {
				lasts := math.Inf(1)
				if a.has(life) {
					lasts = a.get(life)
				}
				trait.Grant(to, world.TraitLevel{Trait: t, Strength: strength}, lasts)
			}})
	}
	return all
})

func giveStatus(a *act) {
	s := a.status
	strength, color := min(a.get(amount), s.most), a.tint(s.color)
	weight := weightOf(strength, s.usual/2, 6*s.usual)
	for _, b := range a.targets {
		if s.give(a, b, strength); a.Kind != world.Hit {
			a.link(b, color, weight/2)
			a.fight.FX.Wave(b.At, mul(b.Radius, 2+weight), color, 0.35)
		}
		a.show(b.At, 24)
	}
	// The others have sounds of their own as they take hold.
	if s.sound != nil || a.sound != nil {
		a.play(s.sound, a.At, weight)
	}
}

func dash(a *act) {
	if b := a.ball; len(a.targets) > 0 && a.targets[0] != b && !b.Pinned() {
		heading := a.arm.LeadAt(b.At, a.targets[0], 4*max(a.get(amount), 1))
		trait.Drag(b, heading.Scale(a.get(amount)), a.targets[0], a.ownTint())
		a.arm.SetAngle(heading.Angle())
		a.fight.FX.Sparks(b.At, heading.Scale(-1), 4)
		a.play(rush, b.At, weightOf(a.get(amount), 30, 300))
	}
}

func teleport(a *act) {
	if len(a.targets) == 0 {
		return
	}
	b, to, color := a.ball, a.targets[0], a.tint(theme.Purple)
	from := b.At
	if to == b {
		b.MoveTo(a.fight.Anywhere(b.Radius))
	} else {
		// Behind it is away from its weapon, or the nearest side of it for which the walls leave room.
		gap := b.Radius + to.Radius + mul(min(a.get(amount), 200), b.Scale)
		for _, turn := range [...]float64{0, 1, -1, 2, -2, 3} {
			spot := to.At.Sub(to.Arms[0].Facing.Turn(fmath.Dir(turn)).Scale(gap))
			if b.MoveTo(spot); b.At == spot {
				break
			}
		}
		// Its weapon is a moment short of the target, and swings into it.
		a.arm.SetAngle(to.At.Sub(b.At).Angle() - mul(a.arm.Turn, 0.5))
		b.Body.SetVelocity(to.Body.Velocity())
	}
	for _, at := range [...]fmath.Vec{from, b.At} {
		a.fight.FX.Emit(effect.Particle{Draw: effect.Burst, Order: theme.OrderTrails, At: at, Size: 2.2 * b.Radius, Color: color, Life: 0.3})
		a.fight.FX.Crumbs(at, color, 3*b.Scale, 5)
	}
	a.fight.FX.Emit(effect.Particle{Draw: effect.Beam, Order: theme.OrderTrails, At: from, To: b.At.Sub(from), Size: 3 * b.Scale, Color: color, Life: 0.25})
	a.show(from, 24)
	a.play(blink, b.At, weightOf(b.At.Sub(from).Len(), 20, 240))
}

func pull(a *act)  { a.drag(-1, a.tint(theme.Red), suck) }
func shove(a *act) { a.drag(1, a.tint(theme.Ice), gust) }

// drag moves its targets away from its place, or with a sign of -1 toward it.
func (a *act) drag(sign float64, color gfx.Color, cue *sound.Effect) {
	weight := weightOf(a.get(amount), 20, 400)
	for _, b := range a.targets {
		from, stopAt := a.At, a.ball
		if a.Kind == world.Hit { // whose place is on the victim's own edge
			from = a.ball.At
		}
		away := b.At.Sub(from)
		far := min(a.get(amount), 1000) / max(b.Size, 1)
		if sign < 0 {
			far = min(far, away.Len())
		} else {
			stopAt = nil
		}
		trait.Drag(b, away.Unit().Scale(sign*far), stopAt, color)
		a.fight.FX.Emit(effect.Particle{Draw: drawWaves, Order: theme.OrderGlow, At: from, To: away, Size: sign * fmath.Lerp(8, 26, weight) * a.ball.Scale, Color: color, Life: 0.4})
	}
	if len(a.targets) > 0 {
		a.show(a.At, 24)
		a.play(cue, a.At, weight)
	}
}

// drawWaves paints arcs that run out to a particle's other end, or back from there if its size is below zero.
func drawWaves(c *gfx.Canvas, p *effect.Particle, left float64) {
	const arcs = 5
	length, heading, half := p.To.Len(), p.To.Angle(), math.Abs(p.Size)
	for i := range arcs {
		along := math.Mod(float64(i)/arcs+math.Copysign(1-left, p.Size)+1, 1)
		r := mul(length, along) + 14
		span := min(mul(half, 0.5+along)/r, 1.2)
		c.Arc(fmath.Vec{}, r, heading-span, heading+span, 1.2+half/9, gfx.Fade(gfx.Mix(p.Color, theme.White, 0.25), min(3*left, 1)))
	}
}
