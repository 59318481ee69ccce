package show

import (
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// tie is a meeting of some fighters, which one of them takes by enough wins.
type tie struct {
	round    int
	name     string
	final    bool
	fighters []int // numbered as in the file
	wins     []int // in the order of fighters
	// places is how many go on from a heat.
	places int
	// streak is the ties that the first fighter has won in a row, on a ladder.
	streak int
	// wounds and hits are what the first fighter brings from its earlier fights.
	wounds, hits int
}

// schedule is a format in progress.
type schedule interface {
	// next returns the tie that the next fight belongs to, or nil when the show is over.
	next() *tie
	// record notes how that fight went: who won, as its place in the tie, and the contest itself.
	record(t *tie, winner int, c contest.Contest)
	champion() int
	// ties returns how many there are at most.
	ties() int
}

func newSchedule(p *project.Plan) schedule {
	switch p.Format {
	case project.Knockout:
		return newKnockout(p)
	case project.League:
		return newLeague(p)
	case project.Gauntlet:
		return &gauntlet{plan: p, challengers: len(p.Sides()) - 1}
	case project.Heats:
		return newHeats(p)
	case project.Ladder:
		return &ladder{plan: p, streaks: make([]int, len(p.Sides()))}
	}
	return newSeries(p)
}

func newTie(round int, name string, fighters ...int) *tie {
	return &tie{round: round, name: name, fighters: fighters, wins: make([]int, len(fighters))}
}

// win counts a win, and reports whether it takes the tie.
func (t *tie) win(place, firstTo int) bool {
	t.wins[place]++
	return t.wins[place] >= firstTo
}

// series is all of the fighters in one tie. Each fight of it is a round.
type series struct {
	plan   *project.Plan
	tie    *tie
	winner int
}

func newSeries(p *project.Plan) *series {
	all := make([]int, len(p.Sides()))
	for i := range all {
		all[i] = i
	}
	return &series{p, newTie(0, "", all...), world.Nobody}
}

func (s *series) ties() int     { return 1 }
func (s *series) champion() int { return s.winner }

func (s *series) next() *tie {
	if s.winner != world.Nobody {
		return nil
	}
	// It is the final only when it must be the last, or its name would tell who wins it.
	t := s.tie
	if t.name, t.final = s.plan.Words.Count(words.Fight, t.round+1), slices.Min(t.wins) == s.plan.FirstTo-1; t.final {
		t.name = s.plan.Words.Say(words.Final)
	}
	return t
}

func (s *series) record(t *tie, winner int, _ contest.Contest) {
	if t.win(winner, s.plan.FirstTo) {
		s.winner = winner
	} else {
		t.round++
	}
}

// gauntlet is the first fighter against each of the others, until it falls.
type gauntlet struct {
	plan                *project.Plan
	challengers, beaten int
	wounds, hits        int
	fallen              bool
}

func (g *gauntlet) ties() int { return g.challengers }

func (g *gauntlet) champion() int {
	if g.fallen {
		return g.beaten + 1
	}
	return 0
}

func (g *gauntlet) next() *tie {
	if g.fallen || g.beaten == g.ties() {
		return nil
	}
	t := newTie(g.beaten, g.plan.Words.Count(words.Challenger, g.beaten+1), 0, g.beaten+1)
	if t.wounds, t.hits, t.final = g.wounds, g.hits, g.beaten+1 == g.ties(); t.final {
		t.name = g.plan.Words.Say(words.Final)
	}
	return t
}

func (g *gauntlet) record(_ *tie, winner int, c contest.Contest) {
	if g.fallen = winner != 0; !g.fallen {
		g.beaten++
	}
	runner := c.Standing(0)
	g.wounds, g.hits = runner.Full-runner.Has, c.Fight().Balls[0].Hits
}
