package project

import (
	"errors"
	"fmt"
	"slices"

	"github.com/retake-engine/retake/asset"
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
)

var formats = []string{string(Fight), string(Knockout), string(Series), string(League), string(Gauntlet)}

// Limits on a show.
const (
	maxInShow  = 64
	maxFirstTo = 9
	maxTries   = 10_000
)

// Rounds is what a show has besides its fighters.
type Rounds struct {
	// FirstTo is the wins that take a tie.
	FirstTo int
	// Tries is how many seeds each fight is the best of.
	Tries int
	// Arenas and Themes, if there are any, are taken in turn, one for each round.
	Arenas []*arena.Def
	Themes []theme.Theme
}

type showKeys struct {
	Format  string   `toml:"format"`
	FirstTo *int     `toml:"first_to"`
	Tries   *int     `toml:"tries"`
	Arenas  []string `toml:"arenas"`
	Themes  []string `toml:"themes"`
}

func (r *reader) format(p *Plan, f *file) {
	if f.Format != "" {
		if p.Format = Format(asset.Fold(f.Format)); !slices.Contains(formats, string(p.Format)) {
			r.Fail("format", asset.Unknown("format", f.Format, formats))
		}
	}
	if p.Format == Fight {
		for i, given := range [...]bool{f.FirstTo != nil, f.Tries != nil, f.Arenas != nil, f.Themes != nil} {
			if key := [...]string{"first_to", "tries", "arenas", "themes"}[i]; given {
				r.Fail(key, fmt.Errorf(`%s is for a show; add a line such as format = "series"`, key))
			}
		}
		return
	}
	if !r.version.Has(rules.Shows) {
		r.Fail("format", fmt.Errorf("there is no format %q", p.Format))
	}
	p.FirstTo, p.Tries = 1, 1
	weapons.SetNumber(r.Reader, "", "first_to", &p.FirstTo, f.FirstTo, 1, maxFirstTo)
	weapons.SetNumber(r.Reader, "", "tries", &p.Tries, f.Tries, 1, maxTries)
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
	if len(p.Entries) > maxInShow {
		r.Fail(fmt.Sprintf("fighter[%d]", maxInShow), fmt.Errorf("a show has up to %d fighters, and this has %d", maxInShow, len(p.Entries)))
	}
	for i, e := range p.Entries {
		key := fmt.Sprintf("fighter[%d].", i)
		if e.Side != "" {
			r.Fail(key+"team", errors.New("in a show each fighter is its own side; count makes one a squad"))
		}
		if e.Count > r.version.World().MaxBalls/2 || p.Format == Gauntlet && i == 0 && e.Count > 1 {
			r.Fail(key+"count", fmt.Errorf("a squad in a show has up to %d balls, and whoever runs a gauntlet is one", r.version.World().MaxBalls/2))
		}
	}
	if p.Format == Gauntlet && p.FirstTo > 1 {
		r.Fail("first_to", errors.New("a gauntlet ends at its runner's first defeat, so first_to must be 1"))
	}
}
