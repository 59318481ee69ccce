// Package breaking is the goal of being the first to break numbered blocks. Two sides have a wall each, and more share one great block.
//
// It imports only the engine's public packages, progress and what that imports.
package breaking

import (
	"math"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/goal/progress"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Goal is the breaking of blocks, as one version of the rules has it.
type Goal struct {
	Standard world.Standard `toml:"standard"`
	// Rows has the HP of each block in a wall's rows, the nearest first, and Great that of the great block. Both are for sides of one ball.
	Rows  []int `toml:"rows"`
	Great int   `toml:"great"`
	// From HurryAfter seconds on, all damage doubles every HurryEvery, so that weapons which suit no block get through too.
	HurryAfter float64 `toml:"hurry_after"`
	HurryEvery float64 `toml:"hurry_every"`
	// Block is the weapon that a block has, which is none.
	Block func() *world.Gear `toml:"-"`
}

// A wall is so many blocks wide, and these are px.
const (
	columns, half, greatSide = 4, 112, 64
	blockSide                = half / columns
)

// The walls are at the top, where no phone covers their numbers, so nothing falls.
var place = &arena.Def{Name: "blocks", Half: fmath.V(half, half), Weightless: true}

// About implements contest.Goal.
func (Goal) About() contest.About {
	return contest.About{Name: "break", Rule: words.BreakRule, Pitch: words.BreakPitch, Title: words.BreakOf, Arena: place, Story: contest.Chase, Armed: true}
}

type breaking struct {
	progress.Tracker
	tuning Goal
	starts []fmath.Vec
	// Each of two sides has a wall. With none, all have one great block.
	walls [][]*world.Ball
	full  int
	// dealt is each ball's damage to the great block, and striker the last to hit that, who also gets what its poison does.
	dealt   []float64
	striker *world.Ball
}

// Start implements contest.Goal.
func (g Goal) Start(r *retake.Run, m *contest.Match) contest.Contest {
	k := &breaking{tuning: g, starts: make([]fmath.Vec, len(m.Entrants)), dealt: make([]float64, len(m.Entrants))}
	top, largest := arena.Center().Sub(fmath.V(half, half)), 0
	for side, t := range m.Teams {
		if largest = max(largest, len(t.Members)); len(m.Teams) == 2 {
			for i, at := range progress.Spread(r.Rand(), len(t.Members), fmath.R(top.X+float64(side*half), top.Y+half, half, half)) {
				k.starts[t.Members[i]] = at
			}
		}
	}
	if len(m.Teams) != 2 {
		k.starts = progress.Spread(r.Rand(), len(m.Entrants), fmath.R(top.X, top.Y+half+greatSide/4, 2*half, half-greatSide/4))
	}
	k.LeadMargin = 0.03
	own := *place
	if len(m.Teams) != 2 { // a weapon's power for walls does not suit it
		own.Name = "great block"
	}
	k.Begin(r, m, k, &own, func(rules *world.Rules) {
		rules.Peace, rules.StopFrom = true, math.Inf(1)
		rules.Mechanics = func(f *world.Fight) world.Mechanics { return mechanics{g.Standard.Mechanics(f), k} }
	})
	block := func(hp int, color gfx.Color, at fmath.Vec, size float64, side int) *world.Ball {
		return k.F.AddBlock(world.Entrant{Name: "Block", Face: picture.Emoji("🧱"), Color: color, Gear: *g.Block(), HP: hp * largest}, at, size, side)
	}
	if len(m.Teams) != 2 {
		k.full = block(g.Great, theme.Orange, arena.Center().Add(fmath.V(0, -greatSide/2)), greatSide, world.Nobody).HP
		return k
	}
	k.walls = make([][]*world.Ball, 2)
	for side := range k.walls {
		k.full = 0
		for i := range columns * len(g.Rows) {
			row := i / columns
			at := fmath.V(float64(side*half+i%columns*blockSide+blockSide/2), float64((len(g.Rows)-row)*blockSide-blockSide/2))
			b := block(g.Rows[row], gfx.Mix(m.Teams[side].Color, theme.Ink, fmath.Mul(0.2, float64(row))), top.Add(at), blockSide, side)
			k.walls[side], k.full = append(k.walls[side], b), k.full+b.HP
		}
	}
	return k
}

// mechanics keeps each of two sides to its own half.
type mechanics struct {
	world.Mechanics
	k *breaking
}

func (m mechanics) Enter(b *world.Ball) float64 {
	m.Mechanics.Enter(b)
	b.At = b.Fight.Arena.Keep(m.k.starts[b.Index], b.Radius)
	return b.Fight.Run.Rand().Range(0, fmath.Tau)
}

func (m mechanics) Weigh(b *world.Blow) {
	m.Mechanics.Weigh(b)
	if late := m.k.F.Seconds - m.k.tuning.HurryAfter; late > 0 {
		b.Damage = fmath.Mul(b.Damage, fmath.Pow(2, late/m.k.tuning.HurryEvery))
	}
	m.k.striker = b.From.Chief()
}

func (m mechanics) Meet() {
	for _, b := range m.k.F.Balls {
		if b.Out || b.Fixed || m.k.walls == nil {
			continue
		}
		inward, v := fmath.V(float64(2*b.Team-1), 0), b.Body.Velocity()
		if over := min(b.Radius, half/2) + 1 - b.At.Sub(arena.Center()).Dot(inward); over > 0 {
			t := arena.Touch{Point: fmath.V(arena.Center().X, b.At.Y), Normal: inward, Post: arena.Wall}
			b.MoveTo(b.At.Add(inward.Scale(over)))
			if b.Body.SetVelocity(t.Reflect(v)); v.Dot(inward) < -40 && !b.Pinned() {
				b.Rebound(t, -v.Dot(inward))
			}
		}
	}
	m.Mechanics.Meet()
}

// Weigh implements world.Referee. The great block shows what the leader still has to do.
func (k *breaking) Weigh(victim *world.Ball, damage float64) float64 {
	switch {
	case !victim.Fixed || k.striker == nil:
		return 0
	case k.walls != nil:
		return damage
	}
	const fewestBlows = 25 // or a weapon that doubles would end it before the others had begun
	k.dealt[k.striker.Index] += min(damage, float64(k.full)/fewestBlows)
	return max(float64(k.Standing(k.striker.Team).Has-(k.full-victim.HP)), 0)
}

// NoteHP implements world.Referee.
func (k *breaking) NoteHP(hit bool) {
	if hit {
		k.Moment()
	}
}

// Judge implements world.Referee. A coin parts sides that finish in one tick.
func (k *breaking) Judge() {
	var done []int
	for side := range k.Match.Teams {
		if k.Standing(side).Has == k.full {
			done = append(done, side)
		}
	}
	if done == nil {
		k.Follow()
		return
	}
	members := k.Match.Teams[done[k.F.Run.Rand().Int(len(done))]].Members
	k.Decide(k.F.Balls[slices.MaxFunc(members, func(a, b int) int { return k.F.Balls[a].Hits - k.F.Balls[b].Hits })])
}

func (k *breaking) Standing(side int) contest.Standing {
	members := k.Match.Teams[side].Members
	s, dealt := contest.Standing{Full: k.full, Living: len(members)}, 0.0
	if k.walls != nil {
		s.Has = k.full
		for _, b := range k.walls[side] {
			s.Has -= b.HP
		}
		return s
	}
	for _, ball := range members {
		dealt += k.dealt[ball]
	}
	s.Has = int(min(dealt, float64(k.full)))
	return s
}

func (k *breaking) Ahead(ball int) float64 {
	return float64(k.Standing(k.Match.Entrants[ball].Team).Has)
}

func (k *breaking) Ending() contest.Ending {
	return contest.Ending{Cry: words.Smashed, Feat: words.BreaksIn, Number: k.F.Decided() / retake.TickRate}
}

func (k *breaking) DrawArena(p world.Pen, t *theme.Theme) {
	if k.walls != nil {
		p.Use(gfx.Layer{Order: theme.OrderCover})
		p.Rect(fmath.R(arena.Center().X-1, arena.Center().Y-half, 2, 2*half), t.Wall)
	}
}
