// Package escape is the goal of getting out of turning rings. Each has a gap, and shatters when a ball finds that.
//
// It imports only the engine's public packages, progress and what that imports.
package escape

import (
	"cmp"
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/goal/progress"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Goal is the escape, as one version of the rules has it.
type Goal struct {
	Standard world.Standard `toml:"standard"`
	Rings    int            `toml:"rings"`
	// The innermost ring closes in to the radius Inner, at Closing px/s, and each other keeps Spacing px outside the last.
	Inner   float64 `toml:"inner"`
	Spacing float64 `toml:"spacing"`
	Closing float64 `toml:"closing"`
	// A gap is too narrow for its first Shut seconds as the innermost. It then gains Opening radians a second,
	// shared among the balls, so that a crowd takes as long as one.
	Shut    float64 `toml:"shut"`
	Opening float64 `toml:"opening"`
	Gravity float64 `toml:"gravity"`
	// Bounce is the least px/s at which a ball leaves a ring.
	Bounce float64 `toml:"bounce"`
	// Clock is the usual seconds for a side on its own.
	Clock float64 `toml:"clock"`
}

var place = &arena.Def{Name: "rings", Shape: arena.Round, Half: fmath.V(116, 116)}

// About implements contest.Goal.
func (Goal) About() contest.About {
	return contest.About{Name: "escape", Rule: words.EscapeRule, Pitch: words.EscapePitch, Title: words.EscapeOf, Arena: place, Story: contest.Chase, Solo: true}
}

type escape struct {
	progress.Tracker
	tuning Goal
	starts []fmath.Vec
	rings  []ring
	// broken is how many are gone, the last of them at the fight's time since. Inner is the radius of the next.
	broken       int
	since, inner float64
	passed       []float64 // by ball: its rings, and a little more the later it last had one
	lost         bool
}

// ring has its gap at an angle that turns, in radians and radians a second.
type ring struct{ angle, spin float64 }

// Start implements contest.Goal.
func (g Goal) Start(r *retake.Run, m *contest.Match) contest.Contest {
	e := &escape{tuning: g, inner: g.Inner, passed: make([]float64, len(m.Entrants))}
	e.starts = progress.Spread(r.Rand(), len(m.Entrants), fmath.Rect{Min: arena.Center(), Max: arena.Center()}.Grow(g.Inner*0.68))
	for i := range progress.Hasten(m, g.Rings, 1) {
		e.rings = append(e.rings, ring{r.Rand().Range(0, fmath.Tau), fmath.Mul(r.Rand().Range(0.9, 1.5), float64(1-i%2*2))})
	}
	e.LeadMargin = 0.5 / float64(len(e.rings))
	e.Begin(r, m, e, place, func(rules *world.Rules) {
		rules.Gravity, rules.EnergyPull, rules.HopAfter, rules.SteepestBounce, rules.FlattestBounce = g.Gravity, 0, math.Inf(1), 0, math.Pi
		rules.Mechanics = func(f *world.Fight) world.Mechanics {
			return mechanics{g.Standard.Mechanics(f), e}
		}
	})
	return e
}

// mechanics adds the rings to the usual ones.
type mechanics struct {
	world.Mechanics
	e *escape
}

func (m mechanics) Enter(b *world.Ball) float64 {
	m.Mechanics.Enter(b)
	b.At = m.e.starts[b.Index]
	return b.Fight.Run.Rand().Range(0, fmath.Tau)
}

// Weigh leaves a blow only its push.
func (mechanics) Weigh(b *world.Blow) { b.Damage = 0 }

func (m mechanics) Meet() {
	e := m.e
	e.inner = max(e.inner-fmath.Mul(e.tuning.Closing, e.F.Run.Dt()), e.tuning.Inner)
	for _, b := range e.F.Balls {
		if !b.Out && e.broken < len(e.rings) {
			e.meet(b)
		}
	}
	m.Mechanics.Meet()
}

// gap returns the angle of a ring's, and how many radians it has to spare on each side of a ball.
func (e *escape) gap(i int) (angle, spare float64) {
	if angle = e.rings[i].angle + fmath.Mul(e.rings[i].spin, e.F.Seconds); i == e.broken {
		open := max(e.F.Seconds-e.since-e.tuning.Shut, 0)
		spare = min(fmath.Mul(open, e.tuning.Opening/2)/float64(len(e.passed)), 1)
		if e.F.SuddenDeath() {
			spare = math.Pi
		}
	}
	return angle, spare
}

func (e *escape) meet(b *world.Ball) {
	from, room := b.At.Sub(arena.Center()), max(e.inner-b.Radius-1, 6)
	if from.Dot(from) <= fmath.Mul(room, room) {
		return
	}
	out, v := from.Unit(), b.Body.Velocity()
	angle, spare := e.gap(e.broken)
	if b.Leader == nil && e.F.Winner == world.Nobody && v.Dot(out) > 0 && out.Dot(fmath.Dir(angle)) > fmath.Cos(spare) {
		e.pass(b)
		return
	}
	b.MoveTo(arena.Center().Add(out.Scale(room)))
	if speed := v.Dot(out); speed > 0 && !b.Pinned() {
		// No two bounces are alike, or a ball could go round for ever.
		back := v.Sub(out.Scale(speed + max(speed, e.tuning.Bounce))).Turn(fmath.Dir(e.F.Run.Rand().Range(-0.25, 0.25)))
		b.Body.SetVelocity(back.Unit().Scale(min(back.Len(), 1.35*e.tuning.Bounce)))
		b.Rebound(arena.Touch{Point: b.At.Add(out.Scale(b.Radius)), Normal: out.Scale(-1), Post: arena.Wall}, speed)
	}
}

func (e *escape) pass(b *world.Ball) {
	const shards = 26
	for i := range shards {
		out := fmath.Dir(fmath.Mul(fmath.Tau/shards, float64(i)))
		e.F.FX.Spray(effect.Particle{
			Draw: effect.Scrap, Order: theme.OrderEffects, At: arena.Center().Add(out.Scale(e.inner)), Velocity: out.Scale(110),
			Gravity: 300, Spin: 9, Size: 3.2, Color: e.color(e.broken), Life: 0.55,
		}, 1, 0.6)
	}
	e.F.PlayAt(sound.Shatter, b.At, 1+fmath.Mul(0.04, float64(e.broken)))
	e.F.Run.Event("ring", b.Node)
	e.Moment()
	e.broken, e.since, e.inner = e.broken+1, e.F.Seconds, e.inner+e.tuning.Spacing
	e.passed[b.Index] = math.Floor(e.passed[b.Index]) + 1 + float64(e.broken)/float64(len(e.rings)+1)
	if e.broken == len(e.rings) {
		e.Decide(b)
	}
}

// Judge implements world.Referee.
func (e *escape) Judge() {
	if left, timed := e.TimeLeft(); timed && left == 0 {
		e.lost = true
		e.Decide(e.F.Balls[0])
	}
	e.Follow()
}

func (e *escape) TimeLeft() (float64, bool) {
	tick := e.F.Run.Tick()
	if e.F.Winner != world.Nobody {
		tick = e.F.Decided()
	}
	return max(cmp.Or(e.Match.Clock, e.tuning.Clock)-float64(tick)/retake.TickRate, 0), len(e.Match.Teams) == 1
}

func (e *escape) Ahead(ball int) float64 { return e.passed[ball] }

func (e *escape) Standing(side int) contest.Standing {
	s := contest.Standing{Full: len(e.rings), Living: len(e.Match.Teams[side].Members)}
	for _, ball := range e.Match.Teams[side].Members {
		s.Has += int(e.passed[ball])
	}
	return s
}

func (e *escape) Ending() contest.Ending {
	if e.lost {
		return contest.Ending{Cry: words.TimeIsUp, Feat: words.RingsLeft, Number: len(e.rings) - e.broken, Lost: true}
	}
	return contest.Ending{Cry: words.Free, Feat: words.OutIn, Number: e.F.Decided() / retake.TickRate}
}

func (e *escape) color(ring int) gfx.Color {
	return gfx.HSV(float64(330*ring/len(e.rings)), 0.7, 1)
}

func (e *escape) DrawArena(p world.Pen, _ *theme.Theme) {
	p.Use(gfx.Layer{Order: theme.OrderBackPlants})
	for i := e.broken; i < len(e.rings); i++ {
		radius, width := e.inner+fmath.Mul(e.tuning.Spacing, float64(i-e.broken)), 2.0
		if i == e.broken {
			width = 3
		}
		angle, spare := e.gap(i)
		if half := spare + fmath.Mul(e.F.Scale(), world.FullRadius)/e.inner; half < math.Pi {
			p.Arc(arena.Center(), radius, angle+half, angle-half+fmath.Tau, width, e.color(i))
		}
	}
}
