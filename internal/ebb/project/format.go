package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Format says how a plan's fighters meet.
type Format string

// The formats. All but Fight are shows.
const (
	Fight    Format = "fight"
	Knockout Format = "knockout"
	Series   Format = "series"
	League   Format = "league"
	Gauntlet Format = "gauntlet"
	Ladder   Format = "ladder"
	Heats    Format = "heats"
)

var formats = []string{string(Fight), string(Knockout), string(Series), string(League), string(Gauntlet), string(Ladder), string(Heats)}

// Limits on a show.
const (
	maxInShow  = 64
	maxFirstTo = 9
	maxTries   = 10_000
	longestFit = 12 * 3600 // seconds
)

// Rounds is what a show has besides its fighters.
type Rounds struct {
	// FirstTo is the wins that take a tie.
	FirstTo int
	// Tries is how many seeds each fight is the best of.
	Tries int
	// Fit, if it is not 0, is the seconds within which the video must end.
	Fit float64
	// Eliminate is how many drop out after each of some heats.
	Eliminate int
	// Goals, Arenas and Themes, if there are any, are taken in turn, one for each round.
	Goals  []contest.Goal
	Arenas []*arena.Def
	Themes []theme.Theme
}

type showKeys struct {
	Format    string   `toml:"format"`
	FirstTo   *int     `toml:"first_to"`
	Tries     *int     `toml:"tries"`
	Fit       *float64 `toml:"fit"`
	Eliminate *int     `toml:"eliminate"`
	Arenas    []string `toml:"arenas"`
	Themes    []string `toml:"themes"`
}

func (r *reader) format(p *Plan, f *file) {
	if f.Format != "" {
		if p.Format = Format(asset.Fold(f.Format)); !slices.Contains(formats, string(p.Format)) {
			r.Fail("format", asset.Unknown("format", f.Format, formats))
		}
	}
	if f.Eliminate != nil && f.Format == "" {
		p.Format = Heats
	} else if f.Eliminate != nil && p.Format != Heats {
		r.Fail("eliminate", errors.New("eliminate makes a show of heats; leave format out"))
	}
	if p.Format == Fight {
		for i, given := range [...]bool{f.FirstTo != nil, f.Tries != nil, f.Arenas != nil, f.Themes != nil, f.Fit != nil} {
			if key := [...]string{"first_to", "tries", "arenas", "themes", "fit"}[i]; given {
				r.Fail(key, fmt.Errorf(`%s is for a show; add a line such as format = "series"`, key))
			}
		}
		return
	}
	if !r.version.Has(rules.Shows) || (p.Format == Ladder || p.Format == Heats) && !r.version.Has(rules.Seasons) {
		r.Fail("format", fmt.Errorf("there is no format %q", p.Format))
	}
	p.FirstTo, p.Tries, p.Eliminate = 1, 1, 1
	weapons.SetNumber(r.Reader, "", "eliminate", &p.Eliminate, f.Eliminate, 1, maxInShow-1)
	weapons.SetNumber(r.Reader, "", "first_to", &p.FirstTo, f.FirstTo, 1, maxFirstTo)
	weapons.SetNumber(r.Reader, "", "tries", &p.Tries, f.Tries, 1, maxTries)
	r.Needs(rules.Seasons, "", "fit", f.Fit != nil)
	weapons.SetNumber(r.Reader, "", "fit", &p.Fit, f.Fit, 1, longestFit)
	if f.Arena != "" && f.Arenas != nil {
		r.Fail("arenas", errors.New("give arena for the whole show, or arenas for its rounds, but not both"))
	}
	for _, name := range f.Arenas {
		place, err := findArena(name, r.version)
		if r.Fail("arenas", err); r.Arena == "" {
			p.Arenas = append(p.Arenas, place)
		}
	}
	for _, name := range f.Themes {
		t, err := theme.Find(name)
		r.Fail("themes", err)
		p.Themes = append(p.Themes, t)
	}
}

// checkShow finds what a show cannot do with its fighters.
func (r *reader) checkShow(p *Plan) {
	sides, most := p.Sides(), r.version.World().MaxBalls/2
	if len(sides) > maxInShow {
		r.Fail(fmt.Sprintf("fighter[%d]", sides[maxInShow][0]), fmt.Errorf("a show has up to %d fighters, and this has %d", maxInShow, len(sides)))
	}
	for side, members := range sides {
		balls := 0
		for _, i := range members {
			key, e := fmt.Sprintf("fighter[%d].", i), p.Entries[i]
			if e.Side != "" && !r.version.Has(rules.Seasons) {
				r.Fail(key+"team", errors.New("in a show each fighter is its own side; count makes one a squad"))
			}
			if balls += e.Count; balls > most || p.Format == Gauntlet && side == 0 && balls > 1 {
				r.Fail(key+map[bool]string{true: "count", false: "team"}[e.Count > 1], fmt.Errorf("a squad in a show has up to %d balls, and whoever runs a gauntlet is one", most))
			}
		}
	}
	if p.Format == Heats && p.FirstTo > 1 {
		r.Fail("first_to", errors.New("each heat is run once, so first_to must be 1"))
	}
	if p.Format == Gauntlet && p.FirstTo > 1 {
		r.Fail("first_to", errors.New("a gauntlet ends at its runner's first defeat, so first_to must be 1"))
	}
}

// Sides returns the numbers of each team's entries, in the order in which the teams first appear.
func (p *Plan) Sides() (sides [][]int) {
	for i, e := range p.Entries {
		side := slices.IndexFunc(sides, func(members []int) bool { return e.Side != "" && strings.EqualFold(p.Entries[members[0]].Side, e.Side) })
		if side < 0 {
			side, sides = len(sides), append(sides, nil)
		}
		sides[side] = append(sides[side], i)
	}
	return sides
}

// FullHP returns that of all of a side's balls.
func (p *Plan) FullHP(side []int) (hp int) {
	for _, i := range side {
		hp += p.Entries[i].HP * p.Entries[i].Count
	}
	return hp
}
