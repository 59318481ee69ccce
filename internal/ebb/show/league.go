package show

import (
	"cmp"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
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
	n := len(p.Entries)
	l := &league{plan: p, points: make([]int, n), margins: make([]int, n)}
	for i := range n * (n - 1) / 2 {
		round, a, b := Fixture(n, i)
		l.fixtures = append(l.fixtures, newTie(round, p.Words.Count(words.Round, round+1), min(a, b), max(a, b)))
	}
	last := l.fixtures[len(l.fixtures)-1]
	last.name, last.final = p.Words.Say(words.Final), true
	return l
}

func (l *league) ties() int     { return len(l.fixtures) }
func (l *league) champion() int { return l.table()[0] }

func (l *league) next() *tie {
	if l.played == len(l.fixtures) {
		return nil
	}
	return l.fixtures[l.played]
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
