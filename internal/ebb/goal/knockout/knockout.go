// Package knockout is the goal of being the last side standing.
//
// It imports only the engine's public packages, contest, words, world and what that imports.
package knockout

import (
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Goal is the knockout, as one version of the rules has it.
type Goal struct {
	// NamesCause has the result say what dealt the last blow.
	NamesCause bool `toml:"names_cause"`
	// Ranks has it rank the balls.
	Ranks  bool   `toml:"ranks"`
	Royale Royale `toml:"royale"`
}

type knockout struct {
	Goal
	f       *world.Fight
	match   *contest.Match
	history history
	pace    *pace // nil outside a royale
}

// About implements contest.Goal.
func (Goal) About() contest.About {
	return contest.About{Name: "knockout", Pitch: words.Stronger, Title: words.Battle, ByHP: true, Armed: true}
}

// Start implements contest.Goal.
func (g Goal) Start(r *retake.Run, m *contest.Match) contest.Contest {
	k := &knockout{Goal: g, match: m}
	k.f = world.New(r, &m.Match, k)
	k.history = history{leader: world.Nobody, standings: newStandings(m), changes: make([]change, 0, 256), hits: make([]int, 0, 128)}
	if k.NoteHP(false); g.Royale.From > 0 && len(m.Teams) >= g.Royale.From {
		k.pace = newPace(k)
	}
	return k
}

func (k *knockout) Fight() *world.Fight { return k.f }
func (k *knockout) Decider() int        { return k.history.lastFallen }

func (*knockout) Focus() fmath.Vec                  { return arena.Center() }
func (*knockout) DrawArena(world.Pen, *theme.Theme) {}
func (*knockout) TimeLeft() (float64, bool)         { return 0, false }

func (k *knockout) Ending() contest.Ending {
	return contest.Ending{Cry: words.Knockout, Feat: words.WinsWith, Number: k.Margin()}
}

// Ranking has those that stand by their HP, and then the fallen, the latest first.
func (k *knockout) Ranking() (balls []int) {
	for _, b := range k.f.Entrants() {
		if !slices.Contains(k.history.fallen, b.Index) {
			balls = append(balls, b.Index)
		}
	}
	slices.SortStableFunc(balls, func(a, b int) int { return k.f.Balls[b].HP - k.f.Balls[a].HP })
	for _, ball := range slices.Backward(k.history.fallen) {
		balls = append(balls, ball)
	}
	return balls
}

func (k *knockout) Standing(side int) (s contest.Standing) {
	for _, i := range k.match.Teams[side].Members {
		b := k.f.Balls[i]
		s.Has, s.Full, s.Living = s.Has+b.HP, s.Full+b.Def.HP, s.Living+min(b.HP, 1)
	}
	return s
}

// Tension is the share of all HP that is lost.
func (k *knockout) Tension() float64 {
	if k.f.Winner != world.Nobody {
		return 0
	}
	have, full := 0, 0
	for _, b := range k.f.Entrants() {
		have, full = have+b.HP, full+b.Def.HP
	}
	return 1 - float64(have)/float64(full)
}

func (k *knockout) Margin() int { return k.Standing(contest.Winner(k)).Has }

// Weigh implements world.Referee.
func (k *knockout) Weigh(victim *world.Ball, damage float64) float64 {
	if k.pace == nil || victim.Leader != nil {
		return damage
	}
	return k.pace.weigh(victim, damage)
}

// Judge takes balls without HP out, and decides the fight when one team is left.
func (k *knockout) Judge() {
	if k.pace != nil {
		k.pace.look()
	}
	var fallen []*world.Ball
	for _, b := range k.f.Entrants() {
		if b.HP == 0 && !b.Out {
			fallen = append(fallen, b)
		}
	}
	if fallen == nil {
		return
	}
	best, contested := k.strongest()
	if best == nil {
		// The last ones fell in the same tick. A coin spares one, so that neither side is favoured.
		best = fallen[k.f.Run.Rand().Int(len(fallen))]
		best.HP = 1
	}
	for _, b := range fallen {
		if b.HP > 0 {
			continue
		}
		k.f.Run.Event("knockout", b.Node)
		k.history.fallen = append(k.history.fallen, b.Index)
		if k.history.knockout, k.history.lastFallen = b.LastCause(), b.Index; contested {
			b.Burst()
		}
	}
	if k.NoteHP(false); !contested {
		k.f.Decide(best)
	}
}

// strongest returns the ball with the most HP, if any has some, and whether an enemy of it has some too.
func (k *knockout) strongest() (best *world.Ball, contested bool) {
	for _, b := range k.f.Entrants() {
		if b.HP == 0 {
			continue
		}
		contested = contested || best != nil && best.Team != b.Team
		if best == nil || b.HP > best.HP {
			best = b
		}
	}
	return best, contested
}
