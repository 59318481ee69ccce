//go:build !release

package batch

import (
	"fmt"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
)

// hook suggests an end for a title that is true of the fight, and does not give the winner away.
// Two videos in three tell of something that happened, if anything did, and the rest ask a question.
func hook(number int, m *contest.Match, r contest.Result) string {
	const narrow, seesaw, manyParries, manyHits = 9, 3, 20, 40 // HP, lead changes, parries, hits
	var facts []string
	add := func(holds bool, format string, a ...any) {
		if holds {
			facts = append(facts, fmt.Sprintf(format, a...))
		}
	}
	byHP := m.Goal.About().ByHP
	if byHP && r.Winner >= 0 && r.Winner < len(r.HP) {
		left, alone := r.HP[r.Winner], !slices.ContainsFunc(slices.Delete(slices.Clone(r.HP), r.Winner, r.Winner+1), func(hp int) bool { return hp > 0 })
		add(alone && left <= narrow, "it comes down to %d HP", left)
		add(alone && left <= narrow, "it could not be closer")
		add(alone && left > narrow && left <= 3*narrow, "won with just %d HP left", left)
		add(left > m.Entrants[r.Winner].HP/2, "it is not even close")
	}
	hits := 0
	for _, n := range r.Hits {
		hits = max(hits, n)
	}
	add(hits >= manyHits, "one weapon grows %d times", hits)
	add(r.LeadChanges >= seesaw, "the lead changes %d times", r.LeadChanges)
	add(r.Parries >= manyParries, "%d parries, one winner", r.Parries)
	add(r.SuddenDeath, "it goes to sudden death")
	add(r.Knockout != "" && r.Knockout != "hit", "the last blow is no hit at all")
	if len(facts) > 0 && number%3 != 0 {
		return facts[(number-number/3)%len(facts)]
	}
	questions := []string{"who wins?", "every hit makes them stronger", "pick your side", "which one snowballs first?", "can you call it?", "only one is left standing", "who would you back?"}
	if len(m.Teams) < len(m.Entrants) {
		questions[5] = "only one side is left standing"
	}
	if !byHP {
		questions = []string{"who wins?", "pick your side", "can you call it?", "who gets there first?", "who would you back?"}
	}
	return questions[number%len(questions)]
}
