package move

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// attached is a Set as one ball has it in one fight. It implements world.Mover.
type attached struct {
	world.Inert
	numbers []float64
	moves   []running
	// ticking are those that are asked in each tick.
	ticking         []*running
	started, reload bool
	arm             *world.Arm
}

// running is a Move as one ball has it.
type running struct {
	*Move
	set    *attached
	arm    *world.Arm
	ball   *world.Ball
	source world.Source
	kind   world.ShotKind
	timer  float64
	// readyAt is the fight's time at which its cooldown ends.
	readyAt float64
	// earned is the share of a growth that hits in a crowd have added up to.
	earned      float64
	count, made int
	done, told  bool
}

// Attach implements world.Moves.
func (s *Set) Attach(arm *world.Arm) world.Mover {
	at := &attached{arm: arm, moves: make([]running, len(s.Moves))}
	for _, n := range s.Numbers {
		at.numbers = append(at.numbers, n.Start)
	}
	for i, m := range s.Moves {
		r := &at.moves[i]
		*r = running{Move: m, set: at, arm: arm, ball: arm.Owner, source: world.Source{Name: m.Name}}
		if m.When.tick != nil {
			at.ticking = append(at.ticking, r)
		}
		if m.Do.prepare != nil {
			m.Do.prepare(r)
		}
	}
	if v := s.Shown; v != nil && v.of == stat && world.Stat(v.index) == world.Damage {
		arm.Shown = func() float64 { return arm.ShownDamage(arm.HitDamage) }
	} else if v != nil {
		arm.Shown = func() float64 { return at.value(v, 0) }
	}
	return at
}

// value works one out. Damage is that of the hit that is being answered.
func (at *attached) value(v *Value, damage float64) float64 {
	b, x := at.arm.Owner, 1.0
	switch v.of {
	case constant:
	case own:
		x = at.numbers[v.index]
	case stat:
		x = *at.arm.Stat(world.Stat(v.index))
	case ballSize:
		x = b.Size
	case ballSpeed:
		x = mul(usualSpeed, b.Zest)
	case hits:
		x = float64(b.Hits)
	case hp:
		x = float64(b.HP)
	case missing:
		x = float64(max(b.Def.HP-b.HP, 0))
	case dealt:
		x = damage
	}
	return mul(v.times, x)
}

func (r *running) has(s slot) bool { return r.values[s].given }

func (r *running) get(s slot) float64 { return r.getAfter(s, 0) }

func (r *running) getAfter(s slot, damage float64) float64 {
	return fmath.Clamp(r.set.value(&r.values[s], damage), numberKeys[s].Least, numberKeys[s].Most)
}

func (at *attached) Tick(b *world.Ball, dt float64) {
	if !at.started {
		at.Notice(world.Moment{Kind: world.Started, At: b.At})
	}
	for _, r := range at.ticking {
		r.When.tick(r, dt)
	}
	if at.reload {
		at.arm.Wait, at.reload = at.arm.Cooldown, false
	}
}

func (at *attached) Dealt(b *world.Blow) {
	at.Notice(world.Moment{Kind: world.Hit, At: b.At, Other: b.To, Shot: b.Shot, Damage: b.Damage, Repeat: b.Repeat})
}

func (at *attached) Taken(b *world.Blow) {
	at.Notice(world.Moment{Kind: world.Hurt, At: b.To.At, Other: b.From, Damage: b.Damage, Repeat: b.Repeat})
}

func (at *attached) Notice(m world.Moment) {
	at.started = at.started || m.Kind == world.Started
	for i := range at.moves {
		if r := &at.moves[i]; r.When.tick == nil && r.When.moment == m.Kind && r.answers(&m) {
			r.try(m)
		}
	}
}

// answers reports whether a hit or a shot is one that it asks for. A move does not set itself off, unless it says so.
func (r *running) answers(m *world.Moment) bool {
	by := r.ball.Fight.Cause.By
	switch {
	case m.Blocked && r.Do.Name != "grow":
		return false
	case m.Kind != world.Hit && m.Kind != world.ShotEnded:
		return true
	case m.Helper != nil:
		by = m.Helper.Made.By
	case m.Shot != nil && r.Of != "":
		return m.Shot.Kind.Name == r.Of
	}
	if r.Of != "" {
		return by != nil && by.Name == r.Of
	}
	return by != &r.source
}

// MarkShot shows on a shot what its hits will leave on their victim.
func (at *attached) MarkShot(p world.Pen, radius float64) {
	for i := range at.moves {
		// A built-in weapon's own shots look the part already, so it marks them only in a fusion.
		if m := at.moves[i].Move; m.status != nil && m.status.mark != nil && m.When.Name == "hit" && m.Of == "" && (!m.BuiltIn || len(at.arm.Owner.Arms) > 1) {
			m.status.mark(p, radius)
		}
	}
}

// act is a move being made.
type act struct {
	*running
	world.Moment
	fight   *world.Fight
	targets []*world.Ball
}

func (a *act) get(s slot) float64 { return a.getAfter(s, a.Damage) }
func (a *act) whole(s slot) int   { return fmath.Floor(a.get(s) + 1e-9) }

// isOwn reports whether its place is the ball's own.
func (a *act) isOwn() bool { return a.At == a.ball.At }

// try makes the move, unless something thins it out. It reports false only while there is nobody within its reach.
func (r *running) try(m world.Moment) bool {
	f := r.ball.Fight
	if f.Winner != world.Nobody || r.once && r.made > 0 || f.Seconds < r.readyAt {
		return true
	}
	var room [4]*world.Ball
	a := act{running: r, Moment: m, fight: f}
	if a.targets = r.target.find(&a, room[:0]); r.has(within) && !a.keepNear() {
		return false
	}
	if r.count++; r.has(nth) && r.count < a.whole(nth) {
		return true
	}
	if r.count = 0; r.has(chance) && f.Run.Rand().Float() >= a.get(chance) {
		return true
	}
	before := f.Cause
	depth := max(before.Depth, r.ball.Made.Depth)
	if depth >= MaxDepth && r.Do.chains {
		r.limit(fmt.Sprintf("moves set one another off at most %d times in a row", MaxDepth))
		return true
	}
	if !r.spend(1) {
		return true
	}
	if r.made++; r.has(cooldown) {
		r.readyAt = f.Seconds + a.get(cooldown)
	}
	if r.made == 1 && r.Caption() != "" {
		f.Announce(r.ball, r.Caption())
	}
	f.Run.EventWith("move", r.ball.Node, retake.Detail{Key: "do", Text: r.Do.Name}, retake.Detail{Key: "name", Text: cmp.Or(r.Name, r.Do.Name)})
	f.Cause = world.Cause{By: &r.source, Depth: depth + 1}
	r.Do.do(&a)
	f.Cause = before
	return true
}

// keepNear drops the targets that are too far away, and reports whether any is left. For a ball that is its own, an enemy counts.
func (a *act) keepNear() bool {
	reach := a.get(within)
	if a.isOwn() {
		reach += world.FullRadius
	}
	far := func(b *world.Ball) bool { return b.At.Sub(a.At).Len()-b.Radius > mul(reach, a.ball.Scale) }
	if a.target == selfTarget {
		return slices.ContainsFunc(nearestTarget.find(a, nil), func(b *world.Ball) bool { return !far(b) })
	}
	a.targets = slices.DeleteFunc(a.targets, far)
	return len(a.targets) > 0
}

func (r *running) spend(cost int) bool {
	ok := r.ball.Spend(cost) || (r.once || r.When.Name == "low" || r.Do.Name == "become") && r.ball.Borrow(cost)
	if !ok {
		r.limit(fmt.Sprintf("a ball's moves make at most %g moves, shots and blows a second", r.ball.Fight.Rules.MoveBudget))
	}
	return ok
}

// limit tells the user of one that a move has met. The fight goes on.
func (r *running) limit(what string) {
	if note := r.ball.Fight.Match.Note; note != nil && !r.BuiltIn && !r.told {
		r.told = true
		note(fmt.Sprintf("some of the %s moves were left out: %s", r.Do.Name, what))
	}
}

// later has something done at the end of the tick, as part of this move.
func (a *act) later(do func()) {
	f, cause := a.fight, a.fight.Cause
	f.Later(func() {
		f.Cause = cause
		do()
		f.Cause = world.Cause{}
	})
}

// tint returns its colour, or else a usual one.
func (r *running) tint(usual gfx.Color) gfx.Color { return cmp.Or(r.color, usual) }

// ownTint returns its colour, or else the ball's, lightened.
func (r *running) ownTint() gfx.Color { return r.tint(gfx.Mix(r.ball.Def.Color, theme.White, 0.3)) }

// play sounds its own effect, or else a usual one. It is the deeper the greater the move's weight, from 0 to 1.
func (a *act) play(usual *sound.Effect, at fmath.Vec, weight float64) {
	a.fight.PlayAt(cmp.Or(a.sound, usual), at, fmath.Lerp(1.2, 0.7, weight))
}

// weightOf turns a number into a weight, by doublings from small to large.
func weightOf(x, small, large float64) float64 {
	return fmath.Ramp(fmath.Log(small), fmath.Log(large), fmath.Log(max(x, small)))
}

// blow returns the hit that it deals by itself. One that answers a hit is part of that one, and so grows no weapon.
func (a *act) blow(cue *sound.Effect) world.Blow {
	return world.Blow{Arm: a.arm, From: a.ball, At: a.At, Source: a.At, Sound: cue, Push: a.get(push), Repeat: a.Kind == world.Hit, Color: a.color}
}

func (a *act) damage() float64 { return a.get(amount) }

// show pops its emoji up at a place, if it has one.
func (a *act) show(at fmath.Vec, size float64) {
	if pic := a.emoji; pic != nil && a.fight.FX != nil {
		a.fight.FX.Emit(effect.Particle{Order: theme.OrderEffects, At: at, Velocity: fmath.V(0, -30), Size: size * a.ball.Scale, Life: 0.55, Draw: func(c *gfx.Canvas, p *effect.Particle, left float64) {
			c.Scale(gfx.ScaleBy(min(fmath.EaseOutBack(fmath.Ramp(1.05, 0.7, left)), 4*left)))
			world.Pen{Canvas: c, Zoom: 1}.Picture(pic, p.Size, gfx.SpriteOptions{})
		}})
	}
}
