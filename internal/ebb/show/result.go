package show

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Result is what a take says of a show.
type Result struct {
	// Winner is a fighter or a team, numbered as in the file from 0, or -1 if the show was stopped.
	Winner int           `json:"winner"`
	Fights []FightResult `json:"fights"`
	// Last is there only if the show is Measured, and has ended.
	Last *Measure `json:"last,omitempty"`
}

// Measure is how one fight went, in more detail than a take has.
type Measure struct {
	// Sides has, for each ball, its fighter as numbered in the file. Full is the HP that it can have.
	Sides  []int          `json:"sides"`
	Full   []int          `json:"full"`
	Result contest.Result `json:"result"`
}

// FightResult is one fight of a show.
type FightResult struct {
	Fighters  []int  `json:"fighters"`
	Winner    int    `json:"winner"`
	Seed      uint64 `json:"seed"`
	StateHash string `json:"state_hash"`
	Arena     string `json:"arena"`
}

// Report implements retake.Reporter. A lone fight's is that of the fight itself.
func (d *director) Report() retake.Report {
	switch {
	case d.schedule == nil && d.live != nil:
		return d.live.Outcome().Report
	case d.schedule == nil:
		return retake.Report{Result: contest.Result{Winner: world.Nobody}, Verdict: "undecided"}
	case d.episode != nil && d.tie != d.episode:
		winner := d.fights[len(d.fights)-1].Winner
		return retake.Report{Score: hundredths(d.scores / float64(len(d.fights)-d.skipped)), Result: Result{winner, d.fights, d.last}, Verdict: d.show.side(winner).Name + " wins"}
	case d.tie != nil:
		return retake.Report{Result: Result{Winner: world.Nobody, Fights: d.fights}, Verdict: "undecided"}
	}
	winner := d.schedule.champion()
	score, verdict, why := d.scores/float64(len(d.fights)), d.show.side(winner).Name+" wins", fmt.Sprintf("the mean of %d fights", len(d.fights))
	if g, ok := d.schedule.(*gauntlet); ok {
		if g.fallen {
			verdict = d.show.side(winner).Name + " stops " + d.show.side(0).Name
		}
		// Each challenger that is reached is worth more than the best of fights.
		if d.show.brisk() {
			score = (float64(100*(len(d.fights)-1)) + min(max(score, 0), 100)) / float64(g.ties())
			why = fmt.Sprintf("it reaches challenger %d of %d", len(d.fights), g.ties())
		}
	}
	return retake.Report{Score: hundredths(score), Result: Result{winner, d.fights, d.last}, Verdict: verdict, Why: why}
}

func hundredths(x float64) float64 { return float64(fmath.Round(100*x)) / 100 }
