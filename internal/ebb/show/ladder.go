package show

import (
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// ladder is one challenger after another, against whoever won last. No tie is a final, since more challengers may be added.
type ladder struct {
	plan           *project.Plan
	holder, played int
	streaks        []int // the ties that each has won
	tie            *tie
}

func (l *ladder) ties() int     { return len(l.streaks) - 1 }
func (l *ladder) champion() int { return l.holder }

func (l *ladder) next() *tie {
	if l.tie == nil && l.played < l.ties() {
		l.tie = newTie(l.played, l.plan.Words.Count(words.Challenger, l.played+1), l.holder, l.played+1)
		l.tie.streak = l.streaks[l.holder]
	}
	return l.tie
}

func (l *ladder) record(t *tie, winner int, _ contest.Contest) {
	if t.win(winner, l.plan.FirstTo) {
		l.holder, l.played, l.tie = t.fighters[winner], l.played+1, nil
		l.streaks[l.holder]++
	}
}
