// Package contest is what any goal gives: standings, a result, a score, and the facts behind the score.
// The stage, shows, batches and the studio know a goal only through it.
//
// It imports only the engine's public packages, and world.
package contest

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Match is a world's match, with its goal and with what is wanted of its report.
type Match struct {
	world.Match
	Goal Goal
	// Story is what the score looks for. It never alters a fight.
	Story *Story
	// IgnoreOdds keeps the score from knowing which side was the stronger, so that picking a seed favours nobody.
	IgnoreOdds bool
	// Measured adds the Course to the result.
	Measured bool
}

// Goal is a way of winning.
type Goal interface {
	Start(r *retake.Run, m *Match) Contest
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

	// The rest are for one that is decided.

	// Margin returns by how much it was won, which parts those who are level in a league.
	Margin() int
	// Highlight returns the tick that starts the stretch of some ticks in which most happens, and which gives nothing away.
	Highlight(ticks int) int
	// Decider returns the ball that a replay of the end should follow.
	Decider() int
}

// Standing is how near a side is to winning.
type Standing struct {
	// Has counts up to Full. The side with the most leads.
	Has, Full int
	// Living counts its balls that are still in.
	Living int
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
