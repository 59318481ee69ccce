// Package words lets a channel put its own language in place of all that the game draws.
//
// It imports only asset.
package words

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// The game's phrases. A number goes where {n} is, and a name where {name} is.
const (
	Versus      = "vs"
	Battle      = "{n}-way battle"
	Team        = "Team {n}"
	Left        = "{n} left"
	SuddenDeath = "Sudden death"
	Knockout    = "K.O."
	WinsWith    = "wins with {n} HP"
	Replay      = "Replay"
	Countries   = "{n} countries, one winner"
	Teams       = "{n} teams, one winner"
	Out         = "{name} is out"
	Grows       = "Its {name} grows"

	Round        = "Round {n}"
	QuarterFinal = "Quarter-final"
	SemiFinal    = "Semi-final"
	Final        = "Final"
	Fight        = "Fight {n}"
	Challenger   = "Challenger {n}"
	FirstTo      = "First to {n}"
	Champion     = "Champion"
	Stops        = "stops {name}"
	BeatsAll     = "beats all {n}"
	Streak       = "{n} in a row"
	Next         = "Next: {name}"
	Wins         = "Wins"
	HP           = "HP"

	// These are for the goals other than the knockout.
	RaceOf      = "A race of {n}"
	RaceRule    = "First to the line wins"
	RacePitch   = "One course, and no steering. Who gets there first?"
	Finish      = "Finish!"
	PhotoFinish = "Photo finish!"
	HomeIn      = "home in {n} s"
	WinsHeat    = "wins the heat"
	EscapeOf    = "Ring escape for {n}"
	EscapeRule  = "First one out wins"
	EscapePitch = "Each ring has one gap. Who finds the last?"
	Free        = "Free!"
	OutIn       = "out in {n} s"
	TimeIsUp    = "Time is up!"
	RingsLeft   = "rings left: {n}"
	Alone       = "{name} vs the clock"
	BreakOf     = "{n} against one block"
	BreakRule   = "First to break through wins"
	BreakPitch  = "Every hit makes a weapon stronger. Whose breaks through first?"
	Smashed     = "Smashed!"
	BreaksIn    = "through in {n} s"
	Ball        = "Ball {n}"
	Heat        = "Heat {n}"
	GoOut       = "The last {n} go out"
	LastOut     = "The last goes out"
	Place       = "Place"

	// These are for titles and descriptions.
	WhoWins  = "who wins?"
	Stronger = "Every hit makes a weapon stronger. Who will you back?"
)

// Phrases returns all of the game's phrases.
func Phrases() []string {
	return []string{
		Versus, Battle, Team, Left, SuddenDeath, Knockout, WinsWith, Replay, Countries, Teams, Out, Grows,
		Round, QuarterFinal, SemiFinal, Final, Fight, Challenger, FirstTo, Champion, Stops, BeatsAll, Streak, Next, Wins, HP, WhoWins, Stronger,
		RaceOf, RaceRule, RacePitch, Finish, PhotoFinish, HomeIn, WinsHeat, EscapeOf, EscapeRule, EscapePitch, Free, OutIn, TimeIsUp,
		RingsLeft, Alone, BreakOf, BreakRule, BreakPitch, Smashed, BreaksIn, Ball, Heat, GoOut, LastOut, Place,
	}
}

// Words maps a phrase, a weapon's name or a label, in lower case, to what is drawn for it. Nil leaves all as it is.
type Words map[string]string

// Say returns what is drawn for a phrase.
func (w Words) Say(phrase string) string {
	if own, ok := w[strings.ToLower(phrase)]; ok {
		return own
	}
	return phrase
}

// Capital returns a name with its first letter in upper case.
func Capital(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:size]) + name[size:]
}

// Count is Say for a phrase with a number in it.
func (w Words) Count(phrase string, n int) string {
	return strings.ReplaceAll(w.Say(phrase), "{n}", strconv.Itoa(n))
}

// Name is Say for a phrase with a name in it.
func (w Words) Name(phrase, name string) string {
	return strings.ReplaceAll(w.Say(phrase), "{name}", name)
}

// Cut says that so many go out of a heat.
func (w Words) Cut(n int) string {
	if n == 1 {
		return w.Say(LastOut)
	}
	return w.Count(GoOut, n)
}
