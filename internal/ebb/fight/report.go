package fight

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/retake-engine/retake"
)

// Result is what a take says of a fight. Its lists have one entry for each ball.
type Result struct {
	// Winner is the surviving ball with the most HP, or -1 if the fight was stopped.
	Winner      int   `json:"winner"`
	HP          []int `json:"hp"`
	Hits        []int `json:"hits"`
	Parries     int   `json:"parries"`
	LeadChanges int   `json:"lead_changes"`
	SuddenDeath bool  `json:"sudden_death"`
	// Knockout is what dealt the last one, from rules 2 on: "hit", "poison", "fire" or "spikes".
	Knockout string `json:"knockout,omitempty"`
	// Course is there only if the match is Measured.
	Course *Course `json:"course,omitempty"`
}

// Result describes the fight so far.
func (f *Fight) Result() Result {
	h := &f.history
	r := Result{Winner: f.Winner, Parries: h.parries, LeadChanges: h.leadChanges, SuddenDeath: f.SuddenDeath()}
	for _, b := range f.Fighters {
		r.HP, r.Hits = append(r.HP, b.HP), append(r.Hits, b.Hits)
	}
	if f.Rules.Version >= 2 {
		r.Knockout = h.knockout
	}
	if f.Match.Measured {
		r.Course = f.course()
	}
	return r
}

// Report says how the fight went.
func (f *Fight) Report() retake.Report {
	result := f.Result()
	if f.Winner == Nobody {
		return retake.Report{Result: result, Verdict: "undecided"}
	}
	facts, story := f.Facts(), cmp.Or(f.Match.Story, f.Rules.Story)
	why := fmt.Sprintf("%d HP left, lead changes: %d, first hit at %.1f s, longest lull %.1f s", result.HP[f.Winner], facts.LeadChanges, facts.Opening, facts.Lull)
	if facts.Comeback >= leadMargin {
		why += fmt.Sprintf(", a late comeback from %.0f%% behind", facts.Comeback*100)
	}
	if story.Explain != nil {
		why += ", " + story.Explain(facts)
	}
	return retake.Report{Score: story.Score(facts, f.Match.SuddenDeath/f.Rules.SuddenDeath), Result: result, Verdict: f.verdict(), Why: why}
}

func seconds(ticks int) float64 { return float64(ticks) / retake.TickRate }

// Facts describes a fight that is decided.
func (f *Fight) Facts() Facts {
	const stormSeconds = 5
	h, team := &f.history, f.Fighters[f.Winner].Team
	facts := Facts{Seconds: seconds(f.Run.Tick()), LeadChanges: h.leadChanges}
	trailed, trailing, since := 0, false, 0
	f.replay(func(tick int, s *standings) {
		lead := s.lead(team)
		if 2*tick >= f.decided {
			facts.Comeback = max(facts.Comeback, -lead)
		}
		if trailing {
			trailed += tick - since
		}
		trailing, since = lead < 0, tick
	})
	facts.Behind = float64(trailed) / float64(max(f.decided, 1))
	have, full := 0, h.standings.full
	for _, i := range f.Match.Teams[team].Members {
		have += f.Fighters[i].HP
	}
	facts.Left = float64(have) / float64(full[team])
	if facts.Underdog = 1; !f.Match.Blind {
		facts.Underdog = float64(slices.Max(slices.Concat(full[:team], full[team+1:]))) / float64(full[team])
	}
	f.gaps(func(ticks int) { facts.Lull = max(facts.Lull, seconds(ticks)) })
	if facts.Opening = facts.Lull; len(h.hits) > 0 {
		facts.Opening = seconds(h.hits[0])
	}
	early, _ := slices.BinarySearch(h.hits, f.decided-Ticks(stormSeconds))
	facts.Storm = float64(len(h.hits)-early) / stormSeconds
	return facts
}

// Decided returns the tick of the final blow.
func (f *Fight) Decided() int { return f.decided }

// LastFallen returns the fighter that took the final blow.
func (f *Fight) LastFallen() int { return f.history.lastFallen }

// HitTicks returns the tick of each hit so far.
func (f *Fight) HitTicks() []int { return f.history.hits }

func (f *Fight) verdict() string {
	teams, team := f.Match.Teams, f.Fighters[f.Winner].Team
	for other, t := range teams {
		if other != team && t.Name == teams[team].Name {
			return fmt.Sprintf("%s (side %d) wins", t.Name, team+1)
		}
	}
	return teams[team].Name + " wins"
}
