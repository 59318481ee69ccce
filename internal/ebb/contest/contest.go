// Package contest is what any goal gives: standings, a result, a score, and the facts behind the score.
// The stage, shows, batches and the studio know a goal only through it.
//
// It imports only the engine's public packages, world and what that imports.
package contest

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Match is a world's match, with its goal and with what is wanted of its report.
type Match struct {
	world.Match
	Goal Goal
	// Story is what the score looks for. It never alters a fight.
	Story *Story
	// IgnoreOdds keeps the score from knowing which side was the stronger, so that picking a seed favours nobody.
	IgnoreOdds bool
	// Places, if it is over 1, is how many sides must finish before it is decided. A goal that ranks the rest at once ignores it.
	Places int
	// Clock, if it is not 0, is the seconds that a side on its own has.
	Clock float64
	// Measured adds the Course to the result.
	Measured bool
}

// Goal is a way of winning.
type Goal interface {
	About() About
	Start(r *retake.Run, m *Match) Contest
}

// About is what the rest of the game needs to know of a goal.
type About struct {
	Name string
	// These are phrases. Rule is said at the start, Pitch under a video, and Title names a contest of {n}.
	Rule, Pitch, Title string
	// Arena, if set, is its own. A contest's may be longer, and this much of that is then in view.
	Arena *arena.Def
	// Story, if set, is its usual one.
	Story *Story
	// ByHP says that a standing is HP. Armed says that a fighter needs a weapon, and Solo that one side is enough.
	ByHP, Armed, Solo bool
}

// Contest is one run of a match.
type Contest interface {
	Fight() *world.Fight
	// Standing returns how one side stands now.
	Standing(side int) Standing
	// Tension returns how far it has built, from 0 to 1. It is 0 again once it is decided.
	Tension() float64
	// Report has a Result as its own.
	Report() retake.Report
	// Ranking returns the balls, from first to last.
	Ranking() []int
	// Focus returns the place that the view should be on, and DrawArena paints what the goal has put in the arena.
	Focus() fmath.Vec
	DrawArena(p world.Pen, t *theme.Theme)
	// TimeLeft returns the seconds on its clock, if it has one.
	TimeLeft() (seconds float64, ok bool)

	// The rest are for one that is decided.

	// Margin returns by how much it was won, which parts those who are level in a league.
	Margin() int
	// Highlight returns the tick that starts the stretch of some ticks in which most happens, and which gives nothing away.
	Highlight(ticks int) int
	// Decider returns the ball that a replay of the end should follow.
	Decider() int
	// Ending words it.
	Ending() Ending
}

// Ending is two phrases: one that is cried at the deciding moment, and one for the winner's card, which has a Number.
type Ending struct {
	Cry, Feat string
	Number    int
	// Lost says that the clock has won, and no side.
	Lost bool
}

// Standing is how near a side is to winning.
type Standing struct {
	// Has counts up to Full. The side with the most leads.
	Has, Full int
	// Living counts its balls that are still in.
	Living int
	// Place, if it is not 0, is shown in place of Has.
	Place int
}

// Share returns Has as a share of Full, up to 1.
func (s Standing) Share() float64 { return min(float64(s.Has)/float64(s.Full), 1) }

// Winner returns the side that has won, or world.Nobody.
func Winner(c Contest) int {
	if f := c.Fight(); f.Winner != world.Nobody {
		return f.Balls[f.Winner].Team
	}
	return world.Nobody
}

// Result is what a take says of a fight. Its lists have one entry for each ball.
type Result struct {
	// Winner is the surviving ball with the most HP, or -1 if the fight was stopped.
	Winner      int   `json:"winner"`
	HP          []int `json:"hp"`
	Hits        []int `json:"hits"`
	Parries     int   `json:"parries"`
	LeadChanges int   `json:"lead_changes"`
	SuddenDeath bool  `json:"sudden_death"`
	// Knockout is what dealt the last one, such as "hit" or "poison". Rules 1 does not say.
	Knockout string `json:"knockout,omitempty"`
	// Ranking has the balls, from first to last. Rules 1 and 2 do not say.
	Ranking []int `json:"ranking,omitempty"`
	// Course is there only if the match is Measured.
	Course *Course `json:"course,omitempty"`
}

// Course is how a fight went, in more detail than a take needs.
type Course struct {
	// Timeline has a tick and then each fighter's HP, for each change.
	Timeline [][]int `json:"timeline"`
	// Thirds is the HP lost in each third of the fight.
	Thirds [3]int `json:"thirds"`
	// Lulls is the share of the fight that is in gaps of over 2 s between hits.
	Lulls float64 `json:"lulls"`
	// Facts are there once it is decided.
	Facts Facts `json:"facts"`
}

// Verdict says who has won.
func Verdict(c Contest) string {
	teams, team := c.Fight().Match.Teams, Winner(c)
	for other, t := range teams {
		if other != team && t.Name == teams[team].Name {
			return fmt.Sprintf("%s (side %d) wins", t.Name, team+1)
		}
	}
	return teams[team].Name + " wins"
}
