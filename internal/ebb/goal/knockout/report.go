package knockout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/world"
)

func (k *knockout) result() contest.Result {
	h := &k.history
	r := contest.Result{Winner: k.f.Winner, Parries: k.f.Parries, LeadChanges: h.leadChanges, SuddenDeath: k.f.SuddenDeath()}
	for _, b := range k.f.Entrants() {
		r.HP, r.Hits = append(r.HP, b.HP), append(r.Hits, b.Hits)
	}
	if k.NamesCause {
		r.Knockout = h.knockout
	}
	if k.Ranks {
		r.Ranking = k.Ranking()
	}
	if k.match.Measured {
		if r.Course = k.course(); r.Winner != world.Nobody {
			r.Course.Facts = k.facts()
		}
	}
	return r
}

// Report implements contest.Contest.
func (k *knockout) Report() retake.Report {
	result := k.result()
	if k.f.Winner == world.Nobody {
		return retake.Report{Result: result, Verdict: "undecided"}
	}
	facts, story := k.facts(), k.match.Story
	why := fmt.Sprintf("%d HP left, lead changes: %d, %s", result.HP[k.f.Winner], facts.LeadChanges, strings.Join(story.Reasons(facts), ", "))
	return retake.Report{Score: story.Score(facts, k.match.SuddenDeath/k.f.Rules.SuddenDeath), Result: result, Verdict: contest.Verdict(k), Why: why}
}

func seconds(ticks int) float64 { return float64(ticks) / retake.TickRate }

// facts describes a fight that is decided.
func (k *knockout) facts() contest.Facts {
	const stormSeconds = 5
	h, team := &k.history, k.f.Balls[k.f.Winner].Team
	facts := contest.Facts{Seconds: seconds(k.f.Run.Tick()), LeadChanges: h.leadChanges}
	trailed, trailing, since := 0, false, 0
	k.replay(func(tick int, s *standings) {
		lead := s.lead(team)
		if 2*tick >= k.f.Decided() {
			facts.Comeback = max(facts.Comeback, -lead)
		}
		if trailing {
			trailed += tick - since
		}
		trailing, since = lead < 0, tick
	})
	facts.Behind = float64(trailed) / float64(max(k.f.Decided(), 1))
	have, full := 0, h.standings.full
	for _, i := range k.match.Teams[team].Members {
		have += k.f.Balls[i].HP
	}
	facts.Left = float64(have) / float64(full[team])
	if facts.Underdog = 1; !k.match.IgnoreOdds {
		facts.Underdog = float64(slices.Max(slices.Concat(full[:team], full[team+1:]))) / float64(full[team])
	}
	k.gaps(func(ticks int) { facts.Lull = max(facts.Lull, seconds(ticks)) })
	if facts.Opening = facts.Lull; len(h.hits) > 0 {
		facts.Opening = seconds(h.hits[0])
	}
	early, _ := slices.BinarySearch(h.hits, k.f.Decided()-world.Ticks(stormSeconds))
	facts.Storm = float64(len(h.hits)-early) / stormSeconds
	return facts
}
