package show

import (
	"math/bits"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// Two kinds of empty place in a bracket.
const undecided, bye = -1, -2

// knockout is a bracket.
type knockout struct {
	plan *project.Plan
	// places holds who is in each place of each round. The round after the final has the champion.
	places [][]int
	// The next tie is for this place of the round after this one.
	round, place int
	tie          *tie
}

func newKnockout(p *project.Plan) *knockout {
	k, size := &knockout{plan: p}, 1<<bits.Len(uint(len(p.Sides())-1))
	for n := size; n >= 1; n /= 2 {
		k.places = append(k.places, slices.Repeat([]int{undecided}, n))
	}
	// The fighters pair off in the order of the file, with the byes spread evenly among them.
	pairs, byes, fighter := size/2, size-len(p.Sides()), 0
	for i := range pairs {
		k.places[0][2*i], k.places[0][2*i+1] = fighter, fighter+1
		if fighter += 2; i*byes%pairs < byes {
			fighter--
			k.places[0][2*i+1], k.places[1][i] = bye, fighter-1
		}
	}
	return k
}

func (k *knockout) rounds() int   { return len(k.places) - 1 }
func (k *knockout) ties() int     { return len(k.plan.Sides()) - 1 }
func (k *knockout) champion() int { return k.places[k.rounds()][0] }

func (k *knockout) next() *tie {
	for k.tie == nil && k.round < k.rounds() {
		switch ahead := k.places[k.round+1]; {
		case k.place == len(ahead):
			k.round, k.place = k.round+1, 0
		case ahead[k.place] != undecided:
			k.place++
		default:
			k.tie = newTie(k.round, k.roundName(), slices.Clone(k.places[k.round][2*k.place:][:2])...)
			k.tie.final = len(ahead) == 1
		}
	}
	return k.tie
}

func (k *knockout) roundName() string {
	if left := k.rounds() - k.round; left <= 3 {
		return k.plan.Words.Say([...]string{words.Final, words.SemiFinal, words.QuarterFinal}[left-1])
	}
	return k.plan.Words.Count(words.Round, k.round+1)
}

func (k *knockout) record(t *tie, winner int, _ contest.Contest) {
	if t.win(winner, k.plan.FirstTo) {
		k.places[k.round+1][k.place], k.tie = t.fighters[winner], nil
	}
}
