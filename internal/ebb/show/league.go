package show

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// league is each fighter against each other, once.
type league struct {
	plan     *project.Plan
	fixtures []*tie
	played   int
	// points are ties won, and margins by how much each has won, less by how much it has lost.
	points, margins []int
}

// Fixture returns the pair with an index, among all pairs of n, and its round. One sits still and
// the others circle it, so that each round pairs them all anew. With an odd number, one rests.
func Fixture(n, index int) (round, a, b int) {
	circle := n - 1 + n%2
	round, seat := index/(n/2), index%(n/2)+n%2
	if a, b = (round+seat)%circle, (round+circle-seat)%circle; seat == 0 {
		b = n - 1
	}
	return round, a, b
}

func newLeague(p *project.Plan) *league {
	n := len(p.Sides())
	l := &league{plan: p, points: make([]int, n), margins: make([]int, n)}
	for i := range n * (n - 1) / 2 {
		round, a, b := Fixture(n, i)
		l.fixtures = append(l.fixtures, newTie(round, p.Words.Count(words.Round, round+1), min(a, b), max(a, b)))
	}
	// The length of a show is part of its outcome, and one that is not brisk always makes time for a final.
	l.last().final = !p.Rules.Has(rules.BriskShows)
	return l
}

func (l *league) last() *tie { return l.fixtures[len(l.fixtures)-1] }

// hangsOnLast reports whether the last tie decides who is champion, however narrowly or widely it is won.
func (l *league) hangsOnLast() bool {
	t := l.last()
	var champions [2][]int
	for place, winner := range t.fighters {
		for _, margin := range [...]int{1, l.plan.FullHP(l.plan.Sides()[winner]) * l.plan.FirstTo} {
			after := league{points: slices.Clone(l.points), margins: slices.Clone(l.margins)}
			after.points[winner]++
			after.margins[winner] += margin
			after.margins[t.fighters[1-place]] -= margin
			champions[place] = append(champions[place], after.champion())
		}
	}
	return !slices.ContainsFunc(champions[0], func(c int) bool { return slices.Contains(champions[1], c) })
}

func (l *league) ties() int     { return len(l.fixtures) }
func (l *league) champion() int { return l.table()[0] }

func (l *league) next() *tie {
	if l.played == len(l.fixtures) {
		return nil
	}
	t := l.fixtures[l.played]
	if t == l.last() && slices.Max(t.wins) == 0 && l.hangsOnLast() {
		t.name, t.final = l.plan.Words.Say(words.Final), true
	}
	return t
}

func (l *league) record(t *tie, winner int, c contest.Contest) {
	l.margins[t.fighters[winner]] += c.Margin()
	l.margins[t.fighters[1-winner]] -= c.Margin()
	if t.win(winner, l.plan.FirstTo) {
		l.points[t.fighters[winner]]++
		l.played++
	}
}

// table returns the fighters, the leader first: by points, then by margin, then as in the file.
func (l *league) table() []int {
	order := make([]int, len(l.points))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(l.points[b]-l.points[a], l.margins[b]-l.margins[a]) })
	return order
}
