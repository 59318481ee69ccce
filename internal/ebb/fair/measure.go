//go:build !release

// Package fair finds the power at which a side or a weapon wins its share of fights.
//
// It imports only the engine's public packages, and the game.
package fair

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Bout is a match, and the side in it that is being judged.
type Bout struct {
	Match *contest.Match
	Side  int
}

// Versus returns a weapon's duels against each of a plan's roster but itself, from both sides.
func Versus(p *project.Plan, g *world.Gear) (bouts []Bout) {
	for _, other := range p.Rules.Weapons() {
		for side := 0; side < 2 && (other.Name != g.Name || other.Name != g.Origin); side++ {
			duel := project.Plan{Rules: p.Rules, Goal: p.Goal}
			for _, gear := range [...][2]*world.Gear{{g, other}, {other, g}}[side] {
				duel.Add(project.Entry{Entrant: world.Entrant{Gear: *gear}})
			}
			bouts = append(bouts, Bout{duel.Match(duel.Entries, p.Arena), side})
		}
	}
	return bouts
}

// Tally is how some fights went for the side that is being judged.
type Tally struct {
	Wins, Fights int
	// Score is the mean, and the rest are medians. All but Seconds are there only if the options ask for the Course.
	Score, Seconds, Snowball, Lulls float64
}

// Share returns the share won.
func (t Tally) Share() float64 { return float64(t.Wins) / float64(max(t.Fights, 1)) }

// Options say how to fight.
type Options struct {
	// Engine is that of the rules.
	Engine int
	// Fights is how many, with seeds from Seed up.
	Fights int
	Seed   uint64
	Course bool
	Jobs   int
	// Progress, if set, is told the fights done.
	Progress func(done, total int)
}

// duel is a bout as a game.
type duel struct {
	contest.Contest
	side   int
	course bool
}

type verdict struct {
	Won             bool
	Snowball, Lulls float64
}

func (d duel) Update(*retake.Run)          { d.Fight().Update() }
func (duel) Draw(*gfx.Canvas, retake.View) {}

func (d duel) Report() retake.Report {
	v := verdict{Won: contest.Winner(d) == d.side}
	if !d.course {
		return retake.Report{Result: v}
	}
	r := d.Contest.Report()
	c := r.Result.(contest.Result).Course
	v.Snowball, v.Lulls = float64(c.Thirds[2])/float64(max(c.Thirds[0], 1)), c.Lulls
	return retake.Report{Score: r.Score, Result: v}
}

// Measure fights the bouts in turn, each with the next seed.
func Measure(ctx context.Context, bouts []Bout, o Options) (t Tally, err error) {
	// A short run goes through them out of order, so that it is a fair sample of them.
	order := make([]Bout, len(bouts))
	for i, b := range bouts {
		m := *b.Match
		m.Measured, m.Note = o.Course, nil
		order[i] = Bout{&m, b.Side}
	}
	fmath.NewRand(o.Seed, 0).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	source, err := capture.Open(retake.Spec{Name: "ebb", Engine: o.Engine, New: func(r *retake.Run) retake.Game {
		b := order[r.Seed()%uint64(len(order))]
		return duel{b.Match.Goal.Start(r, b.Match), b.Side, o.Course}
	}}, capture.Config{})
	if err != nil {
		return t, err
	}
	var seconds, snowballs, lulls []float64
	err = capture.Simulate(ctx, source.WithSeed(o.Seed), capture.SimOptions{Runs: o.Fights, Jobs: o.Jobs, Progress: o.Progress}, func(run capture.Outcome) error {
		var v verdict
		err := json.Unmarshal(run.Result, &v)
		if t.Fights++; v.Won {
			t.Wins++
		}
		t.Score += run.Score / float64(o.Fights)
		seconds, snowballs, lulls = append(seconds, float64(run.Ticks)/retake.TickRate), append(snowballs, v.Snowball), append(lulls, v.Lulls)
		return err
	})
	if err == nil {
		t.Seconds, t.Snowball, t.Lulls = median(seconds), median(snowballs), median(lulls)
	}
	return t, err
}

func median(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
