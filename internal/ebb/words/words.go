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

	// These are for titles and descriptions.
	WhoWins  = "who wins?"
	Stronger = "Every hit makes a weapon stronger. Who will you back?"
)

// Phrases returns all of the game's phrases.
func Phrases() []string {
	return []string{
		Versus, Battle, Team, Left, SuddenDeath, Knockout, WinsWith, Replay, Countries, Teams, Out, Grows,
		Round, QuarterFinal, SemiFinal, Final, Fight, Challenger, FirstTo, Champion, Stops, BeatsAll, Streak, Next, Wins, HP, WhoWins, Stronger,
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
