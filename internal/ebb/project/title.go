package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// usualTitle says who meets, and how many they are.
func (p *Plan) usualTitle(c *contest.Match) string {
	switch m := &c.Match; {
	case len(m.Teams) == 1:
		return p.Words.Name(words.Alone, m.Teams[0].Name)
	case len(m.Teams) == 2:
		return p.Words.Against(side(m, 0), side(m, 1))
	case !slices.ContainsFunc(m.Entrants, func(e world.Entrant) bool { return !picture.IsFlag(e.Face) }):
		return p.Words.Count(words.Countries, len(m.Teams))
	case !slices.ContainsFunc(m.Teams, func(t world.Team) bool { return len(t.Members) == 1 }):
		return p.Words.Count(words.Teams, len(m.Teams))
	}
	return p.Words.Count(c.Goal.About().Title, len(c.Teams))
}

// side gives a team's size too, unless the sides are even.
func side(m *world.Match, team int) string {
	t := m.Teams[team]
	if len(t.Members) == len(m.Teams[1-team].Members) {
		return t.Name
	}
	return Counted(t.Name, len(t.Members))
}

// Counted returns a name for so many, such as "100 Men" or "Fox ×5". One that has a number stays as it is.
func Counted(name string, count int) string {
	switch lower := strings.ToLower(name); {
	case count == 1 || strings.ContainsAny(name, "0123456789"):
		return name
	case strings.HasSuffix(lower, "s") && !strings.HasSuffix(lower, "ss") && !strings.HasSuffix(lower, "us") || strings.HasSuffix(lower, "men"):
		return fmt.Sprint(count, " ", name)
	}
	return fmt.Sprint(name, " ×", count)
}
