//go:build !release

package fair

import (
	"context"
	"math"
	"strconv"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// UsualFights finds a share to within about 2 points, and checks it.
const UsualFights = 2200

// Problem is a power to find.
type Problem struct {
	// Bouts returns the fights as they are with a factor on the power. More must never do worse.
	Bouts func(factor float64) ([]Bout, error)
	// Share is the one to win.
	Share float64
	// Least and Most bound the factor.
	Least, Most float64
}

// Solution is a factor, with how the fights went without it and with it.
type Solution struct {
	Factor float64
	// After is from seeds that played no part in finding it.
	Before, After Tally
	// Fair is false if no factor would do. The rest is then of the nearest.
	Fair bool
}

// sample is some fights at one factor, given by its logarithm.
type sample struct {
	x float64
	Tally
}

type solver struct {
	Problem
	Options
	ctx     context.Context //nolint:containedctx // it lasts for one call
	samples []sample
	fought  int
}

// Solve finds the factor in about o.Fights fights. It first brackets it with a few, and then closes in along a curve that it fits to them all.
func Solve(ctx context.Context, p Problem, o Options) (found Solution, err error) {
	s := &solver{Problem: p, Options: o, ctx: ctx}
	few := max(o.Fights/50, 20, fmath.Round(6/p.Share))
	if found.Before, err = s.try(0, 3*few, false); err != nil {
		return found, err
	}
	x, bracketed, err := s.bracket(few)
	check := max(o.Fights/5, few)
	for _, parts := range [...]int{8, 5, 3, 1} {
		if err != nil || !bracketed {
			break
		}
		if _, err = s.try(x, max((o.Fights-check-s.fought)/parts, few), false); err == nil {
			x = s.fit(x)
		}
	}
	if err != nil {
		return found, err
	}
	// A change that makes no difference that could be measured is none.
	if found.Factor = fmath.Exp(x); bracketed && math.Abs(x) < 0.01 {
		found.Factor, x = 1, 0
	}
	found.After, err = s.try(x, check, o.Course)
	doubt := math.Sqrt(fmath.Mul(p.Share, 1-p.Share) / float64(check))
	found.Fair = bracketed && math.Abs(found.After.Share()-p.Share) <= fmath.Mul(0.1, p.Share)+fmath.Mul(3, doubt)
	return found, err
}

func (s *solver) try(x float64, fights int, course bool) (t Tally, err error) {
	bouts, err := s.Bouts(fmath.Exp(x))
	if err != nil {
		return t, err
	}
	o, before := s.Options, s.fought
	if o.Fights, o.Seed, o.Course = fights, s.Seed+uint64(before), course; s.Progress != nil {
		o.Progress = func(done, _ int) { s.Progress(min(before+done, s.Fights), s.Fights) }
	}
	t, err = Measure(s.ctx, bouts, o)
	s.samples, s.fought = append(s.samples, sample{x, t}), s.fought+fights
	return t, err
}

// bracket returns a place near the answer, or the bound beyond which that lies.
func (s *solver) bracket(fights int) (x float64, found bool, err error) {
	const mostTries = 16
	lo, hi, step := math.Inf(-1), math.Inf(1), 0.5
	least, most := fmath.Log(s.Least), fmath.Log(s.Most)
	for t := s.samples[0].Tally; err == nil; t, err = s.try(x, fights, false) {
		off := logit((float64(t.Wins)+0.5)/float64(t.Fights+1)) - logit(s.Share)
		if off < 0 {
			lo = x
		} else {
			hi = x
		}
		switch {
		case math.Abs(off) < 0.6 || len(s.samples) == mostTries:
			return s.fit(x), true, nil
		case lo == most || hi == least:
			return x, false, nil
		case math.IsInf(hi-lo, 0):
			x, step = fmath.Clamp(x-math.Copysign(step, off), least, most), step+step
		default:
			x = fmath.Mul(lo+hi, 0.5)
		}
	}
	return x, false, err
}

func logit(p float64) float64 { return fmath.Log(p / (1 - p)) }

// fit returns where the likeliest logistic curve through the samples near a place crosses the share.
func (s *solver) fit(near float64) (root float64) {
	const reach, steps, usualSlope = 0.4, 100, 4
	best, aim := math.Inf(-1), logit(s.Share)
	for slope := 0.5; slope < 100; slope = fmath.Mul(slope, 1.4) {
		// The steeper the curve, the finer the search; and a slope far from the usual takes some evidence.
		width, odd := fmath.Mul(reach, min(1, 8/slope)), fmath.Log(slope/usualSlope)
		for i := -steps; i <= steps; i++ {
			x, likelihood := near+fmath.Mul(width, float64(i)/steps), -fmath.Mul(odd, odd)
			for _, t := range s.samples {
				if z := aim + fmath.Mul(slope, t.x-x); math.Abs(t.x-near) < 1 {
					likelihood += fmath.Mul(float64(t.Wins), z) - fmath.Mul(float64(t.Fights), fmath.Log(1+fmath.Exp(z)))
				}
			}
			if likelihood > best {
				best, root = likelihood, x
			}
		}
	}
	return fmath.Clamp(root, fmath.Log(s.Least), fmath.Log(s.Most))
}

// Round returns a power with three figures, which is as finely as it can be measured.
func Round(power float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(power, 'g', 3, 64), 64) // it was just written
	return rounded
}

// Weapon solves for a weapon against the roster of a plan's rules, in its arena.
func Weapon(ctx context.Context, p *project.Plan, g *world.Gear, o Options) (Solution, error) {
	o.Engine = p.Rules.Engine
	return Solve(ctx, Problem{Share: 0.5, Least: weapons.LeastPower, Most: weapons.MostPower, Bouts: func(factor float64) ([]Bout, error) {
		trial := *g
		trial.Power = fmath.Mul(trial.Power, factor)
		return Versus(p, &trial), nil
	}}, o)
}
