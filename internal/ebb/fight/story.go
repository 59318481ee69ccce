package fight

import (
	"fmt"
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
)

// Result is what a take says of a fight. Its lists have one entry for each fighter.
type Result struct {
	// Winner is the surviving fighter with the most HP, or -1 if the fight was stopped.
	Winner      int   `json:"winner"`
	HP          []int `json:"hp"`
	Hits        []int `json:"hits"`
	Parries     int   `json:"parries"`
	LeadChanges int   `json:"lead_changes"`
	SuddenDeath bool  `json:"sudden_death"`
	// Timeline is there only if the stage asks for it: a tick and then each fighter's HP, at each change.
	Timeline [][]int `json:"timeline,omitempty"`
}

// story follows a fight for its score. The rules never read it.
type story struct {
	parries, leadChanges           int
	leader                         int // a team
	firstHit, lastHit, longestLull int // ticks
	// moments holds a tick and then each fighter's HP, for each change.
	moments []int
}

func (s *story) begin(f *fight) {
	s.leader, s.firstHit = nobody, -1
	s.moments = make([]int, 0, 256)
	s.noteHP(f)
}

func (s *story) noteHit(f *fight) {
	tick := f.run.Tick()
	if s.firstHit < 0 {
		s.firstHit = tick
	}
	s.longestLull, s.lastHit = max(s.longestLull, tick-s.lastHit), tick
	s.noteHP(f)
}

func (s *story) noteHP(f *fight) {
	s.moments = append(s.moments, f.run.Tick())
	for _, b := range f.fighters {
		s.moments = append(s.moments, b.hp)
	}
	hp := s.moments[len(s.moments)-len(f.fighters):]
	for team := range f.stage.Match.Teams {
		if team == s.leader || f.lead(hp, team) < f.rules.Score.LeadMargin-1e-9 {
			continue
		}
		if s.leader != nobody {
			s.leadChanges++
			f.run.Event("lead_change", nil)
		}
		s.leader = team
	}
}

// share returns how much of its full HP a team has.
func (f *fight) share(hp []int, team int) float64 {
	have, full := 0, 0
	for _, i := range f.stage.Match.Teams[team].Members {
		have, full = have+hp[i], full+f.fighters[i].def.HP
	}
	return float64(have) / float64(full)
}

// lead returns how far a team's share of HP is ahead of the best of the others.
func (f *fight) lead(hp []int, team int) float64 {
	rival := 0.0
	for other := range f.stage.Match.Teams {
		if other != team {
			rival = max(rival, f.share(hp, other))
		}
	}
	return f.share(hp, team) - rival
}

// Report implements retake.Reporter.
func (f *fight) Report() retake.Report {
	s, stride := &f.story, 1+len(f.fighters)
	result := Result{Winner: f.winner, Parries: s.parries, LeadChanges: s.leadChanges, SuddenDeath: f.suddenDeath()}
	for _, b := range f.fighters {
		result.HP, result.Hits = append(result.HP, b.hp), append(result.Hits, b.hits)
	}
	for i := 0; i < len(s.moments) && f.stage.Timeline; i += stride {
		result.Timeline = append(result.Timeline, s.moments[i:i+stride])
	}
	if f.winner == nobody {
		return retake.Report{Result: result, Verdict: "undecided"}
	}

	score := &f.rules.Score
	team, comeback := f.fighters[f.winner].def.Team, 0.0
	for i := 0; i < len(s.moments); i += stride {
		if float64(s.moments[i]) >= score.Late*float64(f.decided) {
			comeback = max(comeback, -f.lead(s.moments[i+1:i+stride], team))
		}
	}
	seconds := func(ticks int) float64 { return float64(ticks) / retake.TickRate }
	opening, lull := seconds(s.firstHit), seconds(max(s.longestLull, f.decided-s.lastHit))
	if s.firstHit < 0 {
		opening = lull
	}
	length := seconds(f.run.Tick())
	points := score.Close.For(f.share(result.HP, team)) + score.Leads.For(float64(s.leadChanges)) +
		score.Comeback.For(comeback) + score.Pace.For(lull) + score.Opening.For(opening)
	fit := fmath.Lerp(0.5, 1, min(fmath.Ramp(score.Lengths[0], score.Lengths[1], length), fmath.Ramp(score.Lengths[3], score.Lengths[2], length)))

	why := fmt.Sprintf("%d HP left, lead changes: %d, first hit at %.1f s, longest lull %.1f s", result.HP[f.winner], s.leadChanges, opening, lull)
	if comeback >= score.LeadMargin {
		why += fmt.Sprintf(", a late comeback from %.0f%% behind", comeback*100)
	}
	return retake.Report{Score: math.Floor(mul(points*fit, 100)+0.5) / 100, Result: result, Verdict: f.verdict(team), Why: why}
}

func (f *fight) verdict(team int) string {
	teams := f.stage.Match.Teams
	for other, t := range teams {
		if other != team && t.Name == teams[team].Name {
			return fmt.Sprintf("%s (side %d) wins", t.Name, team+1)
		}
	}
	return teams[team].Name + " wins"
}
