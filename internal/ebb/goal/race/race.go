// Package race is the goal of being the first down a course, which the seed builds out of a dozen kinds of obstacle.
//
// It imports only the engine's public packages, progress and what that imports.
package race

import (
	"math"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/goal/progress"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Goal is the race, as one version of the rules has it.
type Goal struct {
	Standard world.Standard `toml:"standard"`
	Sections int            `toml:"sections"`
	Gravity  float64        `toml:"gravity"`
	// The leader falls no faster than Speed px/s. Each px behind it adds Chase to that, up to Fastest, which keeps the field in view.
	Speed   float64 `toml:"speed"`
	Chase   float64 `toml:"chase"`
	Fastest float64 `toml:"fastest"`
	// Bounce is the share of its speed that a ball keeps off an obstacle.
	Bounce float64 `toml:"bounce"`
	// Hold is the seconds for which a gate keeps the first ball, and HoldEach what each ball in the race adds to that.
	// A crowd needs longer to catch up, or its front row would win more often.
	Hold     float64 `toml:"hold"`
	HoldEach float64 `toml:"hold_each"`
	// A ball that gets no further hops after so many seconds, and slips through after so many.
	HopAfter  float64 `toml:"hop_after"`
	SlipAfter float64 `toml:"slip_after"`
}

// These are px: the room above the first section, and before and after the line.
const startRoom, runIn, runOut = 110, 50, 80

var view = &arena.Def{Name: "course", Half: fmath.V(halfWidth, halfWidth)}

// About implements contest.Goal.
func (Goal) About() contest.About {
	return contest.About{Name: "race", Rule: words.RaceRule, Pitch: words.RacePitch, Title: words.RaceOf, Arena: view, Story: contest.Chase}
}

type race struct {
	progress.Tracker
	tuning      Goal
	course      []stretch
	starts      []fmath.Vec
	start, line float64  // depths in the world
	runners     []runner // by ball
	// finished has the balls that are over the line, in order, and places each side's place, from 1.
	finished []int
	places   []int
	front    float64 // the depth of the first ball that is not
	photo    bool
}

// runner has the furthest depth that a ball has reached, and the fight's time at which it last got clearly further or hopped.
type runner struct {
	depth, mark, movedAt, hoppedAt float64
}

// Start implements contest.Goal.
func (g Goal) Start(r *retake.Run, m *contest.Match) contest.Contest {
	count := progress.Hasten(m, g.Sections, 1)
	place := &arena.Def{Name: view.Name, Half: fmath.V(halfWidth, float64(startRoom+count*sectionLength+runIn+runOut)/2)}
	top := place.Bounds().Min
	k := &race{tuning: g, start: top.Y, line: place.Bounds().Max.Y - runOut, places: make([]int, len(m.Teams))}
	k.course = lay(r.Rand(), count, fmath.V(arena.Center().X, top.Y+startRoom))
	k.starts = progress.Spread(r.Rand(), len(m.Entrants), fmath.R(top.X+4, top.Y+10, 2*halfWidth-8, startRoom-20))
	for _, at := range k.starts {
		k.runners = append(k.runners, runner{depth: at.Y, mark: at.Y})
	}
	k.LeadMargin = 20 / (k.line - k.start)
	k.Begin(r, m, k, place, func(rules *world.Rules) {
		rules.Gravity, rules.EnergyPull, rules.HopAfter, rules.SteepestBounce, rules.FlattestBounce = g.Gravity, 0, math.Inf(1), 0, math.Pi
		rules.StartSpeed, rules.StartSpread = 70, math.Pi/2
		rules.Mechanics = func(f *world.Fight) world.Mechanics { return mechanics{g.Standard.Mechanics(f), k} }
	})
	k.rank()
	return k
}

// mechanics adds the course to the usual ones.
type mechanics struct {
	world.Mechanics
	k *race
}

func (m mechanics) Enter(b *world.Ball) float64 {
	m.Mechanics.Enter(b)
	b.At = b.Fight.Arena.Keep(m.k.starts[b.Index], b.Radius)
	return math.Pi / 2
}

// Weigh leaves a blow only its push.
func (mechanics) Weigh(b *world.Blow) { b.Damage = 0 }

func (m mechanics) Meet() {
	for _, b := range m.k.F.Balls {
		if !b.Out && !b.Pinned() {
			m.k.roll(b)
		}
	}
	m.Mechanics.Meet()
}

// roll lets a ball meet the course.
func (k *race) roll(b *world.Ball) {
	// A larger ball squeezes through as one of the usual size does.
	radius, g, now := min(b.Radius, k.tuning.Standard.Radius), &k.tuning, k.F.Seconds
	v, dt := b.Body.Velocity(), k.F.Run.Dt()
	most := min(g.Speed+fmath.Mul(g.Chase, max(k.front-b.At.Y, 0)), g.Fastest)
	slips := k.F.SuddenDeath()
	if b.Leader == nil && b.At.Y < k.line {
		r := &k.runners[b.Index]
		if slips = slips || now-r.movedAt > g.SlipAfter; now-max(r.movedAt, r.hoppedAt) > g.HopAfter {
			v, r.hoppedAt = fmath.V(k.F.Run.Rand().Range(-170, 170), -130), now
		}
	}
	for i := k.sectionAt(b.At.Y - radius); i <= k.sectionAt(b.At.Y+radius) && !slips; i++ {
		s := &k.course[i]
		for z := range s.zones {
			if zone := s.zoneAt(z); zone.Contains(b.At) && zone.mud {
				most = g.Speed / 2.5
			} else if zone.Contains(b.At) {
				v, most = v.Add(zone.push.Scale(dt)), max(most, min(zone.push.Y, g.Fastest))
			}
		}
		v = k.bounce(b, s, radius, v)
	}
	if b.At.Y > k.line { // it comes to rest
		v = v.Scale(1 - fmath.Mul(2.5, dt))
	}
	b.Body.SetVelocity(fmath.V(fmath.Clamp(v.X, -g.Fastest, g.Fastest), fmath.Clamp(v.Y, -g.Speed*1.6, most)))
}

func (k *race) sectionAt(depth float64) int {
	return min(max(fmath.Floor((depth-k.course[0].origin.Y)/sectionLength), 0), len(k.course)-1)
}

// bounce moves a ball out of a section's bars, and returns its velocity after that.
func (k *race) bounce(b *world.Ball, s *stretch, radius float64, v fmath.Vec) fmath.Vec {
	const heard = 70 // px/s
	if s.gate > 0 && b.At.Y+radius+4 > s.origin.Y+s.gate {
		s.opensAt = min(s.opensAt, k.F.Seconds+k.tuning.Hold+fmath.Mul(k.tuning.HoldEach, float64(len(k.runners))))
	}
	if s.placedAt != k.F.Seconds {
		s.posts, s.carries = s.postsAt(k.F.Seconds, s.posts[:0], s.carries[:0])
		s.placedAt = k.F.Seconds
	}
	for i := range s.posts {
		p := &s.posts[i]
		t, touches := p.Touch(s.origin, b.At, radius)
		if !touches {
			continue
		}
		b.MoveTo(b.At.Add(t.Normal.Scale(t.Depth)))
		speed := -v.Sub(t.Carry).Sub(fmath.V(s.carries[i], 0)).Dot(t.Normal)
		if speed <= 0 {
			continue
		}
		if v = v.Add(t.Normal.Scale(speed + max(fmath.Mul(speed, k.tuning.Bounce), p.Kick))); p.Kick > 0 {
			k.F.Play(sound.Bumper, t.Point)
			k.F.FX.Flash(t.Point, 9, theme.Yellow)
		}
		if t.Post = arena.Wall; speed > heard {
			b.Rebound(t, 2*speed)
			k.Moment()
		}
	}
	return v
}

// Judge implements world.Referee.
func (k *race) Judge() {
	const further, near = 8, 10 // px further that count as moving on; px behind that make a photo finish
	before := len(k.finished)
	k.front = k.start
	for i, b := range k.F.Entrants() {
		r := &k.runners[i]
		if r.depth >= k.line {
			continue
		}
		if r.depth = max(r.depth, b.At.Y); r.depth > r.mark+further {
			r.mark, r.movedAt = r.depth, k.F.Seconds
		}
		if r.depth >= k.line {
			k.finished = append(k.finished, i)
			k.F.Run.Event("finish", b.Node)
			k.F.Play(sound.PickupTaken, b.At)
		} else {
			k.front = max(k.front, b.At.Y)
		}
	}
	// Of those that cross in one tick, the furthest was first.
	slices.SortStableFunc(k.finished[before:], func(a, b int) int { return int(math.Copysign(1, k.runners[b].depth-k.runners[a].depth)) })
	if len(k.finished) > before || k.F.Every(12) {
		k.rank()
	}
	if len(k.finished) == before || k.sidesHome() < max(k.Match.Places, 1) {
		k.Follow()
		return
	}
	k.photo = k.front > k.line-near || len(k.finished) > before+1
	k.Decide(k.F.Balls[k.finished[0]])
}

func (k *race) sidesHome() (count int) {
	for side := range k.Match.Teams {
		if s := k.Standing(side); s.Has == s.Full {
			count++
		}
	}
	return count
}

func (k *race) rank() {
	clear(k.places)
	next := 1
	for _, ball := range k.Ranking() {
		if side := k.Match.Entrants[ball].Team; k.places[side] == 0 {
			k.places[side], next = next, next+1
		}
	}
}

func (k *race) Ahead(ball int) float64 {
	if depth := k.runners[ball].depth; depth < k.line {
		return depth
	}
	return k.line + float64(len(k.runners)-slices.Index(k.finished, ball))
}

func (k *race) Standing(side int) contest.Standing {
	members := k.Match.Teams[side].Members
	s := contest.Standing{Full: int(k.line - k.start), Living: len(members), Place: k.places[side]}
	for _, ball := range members {
		s.Has = max(s.Has, int(min(k.runners[ball].depth, k.line)-k.start))
	}
	return s
}

// Focus is on the leader, and then on whoever is next to finish.
func (k *race) Focus() fmath.Vec {
	const behind = 28 // px, so that the chasers show
	if k.F.Winner != world.Nobody {
		return fmath.V(arena.Center().X, k.line)
	}
	return fmath.V(arena.Center().X, k.front-behind)
}

func (k *race) Decider() int { return k.finished[len(k.finished)-1] }

func (k *race) Ending() contest.Ending {
	e := contest.Ending{Cry: words.Finish, Feat: words.HomeIn, Number: k.F.Decided() / retake.TickRate}
	if k.photo {
		e.Cry = words.PhotoFinish
	}
	if k.Match.Places > 1 {
		e.Feat = words.WinsHeat
	}
	return e
}
