package contest

import (
	"fmt"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
)

// Story is a kind of fight to look for. docs/balance.md explains the score.
type Story struct {
	Name string
	// Parts add up to at most 100.
	Parts []Part
	// Lengths are seconds: the score is whole between the middle two, and halved outside the outer two.
	Lengths [4]float64
	// Explain, if set, says how well a fight tells it.
	Explain func(Facts) string
}

// Part gives points for one fact. They rise in a line from none, at the value From, to Most at the value To.
type Part struct {
	Fact           func(Facts) float64
	Most, From, To float64
}

// Facts are what a score is made from. None depends on which fighter is which.
type Facts struct {
	Seconds float64
	// Left is the winner's share of its HP, or else the share by which it leads at the end.
	Left        float64
	LeadChanges int
	// Comeback is the winner's worst deficit in the second half, as a share of full HP.
	Comeback float64
	// Behind is the share of the fight for which the winner trailed.
	Behind float64
	// Underdog is the strongest losing side's HP at the start, as a multiple of the winner's.
	Underdog float64
	// Opening is the seconds to the first hit, and Lull the most without one.
	Opening, Lull float64
	// Storm is the hits a second in the last five seconds.
	Storm float64
}

func left(f Facts) float64     { return f.Left }
func leads(f Facts) float64    { return float64(f.LeadChanges) }
func comeback(f Facts) float64 { return f.Comeback }
func behind(f Facts) float64   { return f.Behind }
func underdog(f Facts) float64 { return f.Underdog }
func opening(f Facts) float64  { return f.Opening }
func lull(f Facts) float64     { return f.Lull }
func storm(f Facts) float64    { return f.Storm }

var usualLengths = [4]float64{10, 20, 45, 70}

// The stories that a version of the rules looks for when none is asked for.
var (
	// Thriller wants the closest of finishes.
	Thriller = &Story{Name: "thriller", Lengths: usualLengths, Parts: []Part{
		{left, 30, 0.5, 0.05}, {leads, 25, 0, 4}, {comeback, 20, 0, 0.25}, {lull, 15, 6, 3}, {opening, 10, 4, 1},
	}}
	// Lively is content with a finish that is fairly close, so that winners do not all end on their last few HP.
	Lively = &Story{Name: "lively", Lengths: usualLengths, Parts: []Part{
		{left, 20, 0.7, 0.35}, {leads, 25, 0, 4}, {comeback, 15, 0, 0.25}, {storm, 15, 1, 12}, {lull, 15, 5, 2}, {opening, 10, 3, 1},
	}}
)

// Chase is the usual story where sides make progress: a lead that changes hands, and a narrow win.
var Chase = &Story{Name: "chase", Lengths: usualLengths, Parts: []Part{{left, 35, 0.4, 0.02}, {leads, 30, 0, 6}, {behind, 25, 0.2, 0.8}, {lull, 10, 6, 3}}}

// Stories are those that --story can name.
var Stories = []*Story{
	{Name: "close", Lengths: usualLengths, Parts: []Part{{left, 60, 0.3, 0.01}, {leads, 25, 0, 5}, {lull, 10, 6, 2}, {opening, 5, 4, 1}}},
	{Name: "comeback", Lengths: usualLengths, Parts: []Part{{comeback, 80, 0, 0.75}, {lull, 15, 6, 2}, {opening, 5, 4, 1}}},
	{
		Name: "upset", Lengths: usualLengths, Parts: []Part{{behind, 45, 0.3, 1}, {underdog, 25, 0.8, 1.25}, {left, 15, 0, 0.4}, {lull, 10, 6, 2}, {opening, 5, 4, 1}},
		Explain: func(f Facts) string { return fmt.Sprintf("the winner trailed for %.0f%% of it", f.Behind*100) },
	},
	{Name: "stomp", Lengths: [4]float64{5, 12, 35, 60}, Parts: []Part{{left, 80, 0.3, 1}, {lull, 15, 6, 2}, {opening, 5, 4, 1}}},
	{
		Name: "storm", Lengths: usualLengths, Parts: []Part{{stormDoublings, 80, 0, 6}, {lull, 15, 6, 2}, {opening, 5, 4, 1}},
		Explain: func(f Facts) string { return fmt.Sprintf("%.1f hits a second at the end", f.Storm) },
	},
}

// stormDoublings lets one scale suit a sword's storm and a gun's.
func stormDoublings(f Facts) float64 { return fmath.Log(1+f.Storm) / fmath.Log(2) }

// StoryNames returns the names of the Stories.
func StoryNames() (names []string) {
	for _, s := range Stories {
		names = append(names, s.Name)
	}
	return names
}

// FindStory returns the story with a name, or nil.
func FindStory(name string) *Story {
	for _, s := range Stories {
		if asset.Fold(s.Name) == asset.Fold(name) {
			return s
		}
	}
	return nil
}

// LeadMargin is the share of a side's Full that makes a lead.
const LeadMargin = 0.08

// Reasons words the facts of a fight's pace, and how well it tells the story.
func (s *Story) Reasons(f Facts) []string {
	all := []string{fmt.Sprintf("first hit at %.1f s", f.Opening), fmt.Sprintf("longest lull %.1f s", f.Lull)}
	if f.Comeback >= LeadMargin {
		all = append(all, fmt.Sprintf("a late comeback from %.0f%% behind", f.Comeback*100))
	}
	if s.Explain != nil {
		all = append(all, s.Explain(f))
	}
	return all
}

// ToldBy reports whether a fight has enough of what the story looks for most.
func (s *Story) ToldBy(f Facts) bool {
	const enough = 0.4
	return fmath.Ramp(s.Parts[0].From, s.Parts[0].To, s.Parts[0].Fact(f)) >= enough
}

// Score rates a fight from 0 to 100. Stretch lengthens the best lengths, for fighters with much HP.
func (s *Story) Score(f Facts, stretch float64) float64 {
	points := 0.0
	for _, p := range s.Parts {
		points += fmath.Mul(p.Most, fmath.Ramp(p.From, p.To, p.Fact(f)))
	}
	length := f.Seconds / stretch
	fit := fmath.Lerp(0.5, 1, min(fmath.Ramp(s.Lengths[0], s.Lengths[1], length), fmath.Ramp(s.Lengths[3], s.Lengths[2], length)))
	return float64(fmath.Floor(fmath.Mul(points*fit, 100)+0.5)) / 100
}
