package show

import (
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// heats is all against all, again and again, with the last few dropping out each time.
type heats struct {
	plan *project.Plan
	// order has every side: the first left of them as they last finished, and then the others, the latest to drop out first.
	order        []int
	left, played int
}

func newHeats(p *project.Plan) *heats {
	h := &heats{plan: p, order: newSeries(p).tie.fighters}
	h.left = len(h.order)
	return h
}

func (h *heats) ties() int     { return (len(h.order) + h.plan.Eliminate - 2) / h.plan.Eliminate }
func (h *heats) champion() int { return h.order[0] }

func (h *heats) next() *tie {
	if h.left == 1 {
		return nil
	}
	t := newTie(h.played, h.plan.Words.Count(words.Heat, h.played+1), slices.Sorted(slices.Values(h.order[:h.left]))...)
	if t.places = max(h.left-h.plan.Eliminate, 1); t.places == 1 {
		t.name, t.final = h.plan.Words.Say(words.Final), true
	}
	return t
}

func (h *heats) record(t *tie, _ int, c contest.Contest) {
	var ranked []int
	for _, ball := range c.Ranking() {
		if side := t.fighters[c.Fight().Balls[ball].Team]; !slices.Contains(ranked, side) {
			ranked = append(ranked, side)
		}
	}
	h.order, h.left, h.played = append(ranked, h.order[h.left:]...), t.places, h.played+1
}
