// Package words lets a channel put its own language in place of all that the game draws.
//
// It imports only asset and x/text.
package words

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/retake-engine/retake/asset"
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

// Tags returns those of every video.
func Tags() []string { return []string{"ball battle", "weapon balls", "simulation"} }

// Phrases returns all of the game's phrases.
func Phrases() []string {
	return []string{
		Versus, Battle, Team, Left, SuddenDeath, Knockout, WinsWith, Replay, Countries, Teams, Out, Grows,
		Round, QuarterFinal, SemiFinal, Final, Fight, Challenger, FirstTo, Champion, Stops, BeatsAll, Streak, Next, Wins, HP, WhoWins, Stronger,
		RaceOf, RaceRule, RacePitch, Finish, PhotoFinish, HomeIn, WinsHeat, EscapeOf, EscapeRule, EscapePitch, Free, OutIn, TimeIsUp,
		RingsLeft, Alone, BreakOf, BreakRule, BreakPitch, Smashed, BreaksIn, Ball, Heat, GoOut, LastOut, Place,
	}
}

// The titles and the teams that the studio's templates have. A file that has one is understood in any language.
var (
	titles = []string{"World Cup", "King of the Hill", "Which country is fastest?", "Who takes the cup?", "Name the tune"}
	teams  = []string{"Red", "Blue", "Green", "Yellow", "Purple", "Orange"}
)

// TeamNames returns those that every language has.
func TeamNames() []string { return slices.Clone(teams) }

// Words is a channel's language. The zero value leaves all in English.
type Words struct {
	// Tag decides capitals, and the forms of Han characters. It may be undetermined.
	Tag language.Tag
	// own maps a phrase, a weapon's name or a label, in lower case, to what is drawn for it.
	own map[string]string
}

// Set gives a phrase other words.
func (w *Words) Set(phrase, own string) {
	if w.own == nil {
		w.own = map[string]string{}
	}
	// Only Turkish and its kin have these letters, and their capitals differ.
	if w.own[asset.Fold(phrase)] = own; w.Tag == language.Und && strings.ContainsAny(own, "ıİ") {
		w.Tag = language.Turkish
	}
}

// Any reports whether anything is translated.
func (w Words) Any() bool { return len(w.own) > 0 }

// All returns every translation, in one text.
func (w Words) All() string { return strings.Join(slices.Sorted(maps.Values(w.own)), " ") }

// Has reports whether a phrase is.
func (w Words) Has(phrase string) bool { return w.own[strings.ToLower(phrase)] != "" }

// Say returns what is drawn for a phrase.
func (w Words) Say(phrase string) string { return cmp.Or(w.own[strings.ToLower(phrase)], phrase) }

// Given is Say for a title or a team in a user's file. Only those that the studio writes are translated.
func (w Words) Given(text string) string {
	if slices.Contains(titles, text) || slices.Contains(teams, text) {
		return w.Say(text)
	}
	return text
}

// Upper returns a text in capitals.
func (w Words) Upper(text string) string { return cases.Upper(w.Tag).String(text) }

// Lower returns it in small letters.
func (w Words) Lower(text string) string { return cases.Lower(w.Tag).String(text) }

// Capital returns a name with its first letter in upper case.
func (w Words) Capital(name string) string {
	_, size := utf8.DecodeRuneInString(name)
	return cases.Title(w.Tag).String(name[:size]) + name[size:]
}

// Count is Say for a phrase with a number in it.
func (w Words) Count(phrase string, n int) string {
	return strings.ReplaceAll(w.Say(phrase), "{n}", strconv.Itoa(n))
}

// Cut says that so many go out of a heat.
func (w Words) Cut(n int) string {
	if n == 1 {
		return w.Say(LastOut)
	}
	return w.Count(GoOut, n)
}
