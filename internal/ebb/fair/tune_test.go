//go:build !release

package fair

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
)

var (
	tune   = flag.String("tune", "", "tune the newest rules in these arenas, or in all, and rewrite their table of powers")
	only   = flag.String("only", "", "tune only these weapons")
	fights = flag.Int("fights", UsualFights, "for each weapon in each arena")
	seed   = flag.Uint64("seed", 1, "the first")
)

// TestTune is how the newest rules get their powers. Run it twice: each weapon is tuned against the others as they stand.
func TestTune(t *testing.T) {
	if *tune == "" {
		t.Skip("-tune ARENAS changes the newest rules")
	}
	v := rules.Newest()
	for _, place := range v.Arenas {
		for i, g := range v.Weapons() {
			if *tune != "all" && !strings.Contains(*tune, place.Name) || *only != "" && !slices.Contains(strings.Split(*only, ","), g.Name) {
				continue
			}
			s, err := Weapon(t.Context(), &project.Plan{Rules: v, Goal: v.Goals[0], Arena: place}, g, Options{Fights: *fights, Seed: *seed + uint64(i)<<20, Course: true})
			if err != nil {
				t.Fatal(err)
			}
			if place == v.Arenas[0] {
				g.Power = Round(g.Power * s.Factor)
			} else {
				g.Edge = maps.Collect(maps.All(g.Edge))
				g.Edge[place.Name] = math.Round(100*cmp.Or(g.Edge[place.Name], 1)*s.Factor) / 100
			}
			a := s.After
			fmt.Printf("%-9s %-12s power %5.3g  won %3.0f%% -> %3.0f%%  %4.1f s  snowball %4.1f  lulls %2.0f%%  score %2.0f\n", place.Name, g.Name, g.In(place).Power, 100*s.Before.Share(), 100*a.Share(), a.Seconds, a.Snowball, 100*a.Lulls, a.Score)
		}
	}
	path := fmt.Sprintf("../rules/%d.toml", v.Number)
	old, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text, _, _ := strings.Cut(string(old), "[power]\n")
	text += "[power]\n"
	for _, g := range v.Weapons() {
		text += fmt.Sprintf("%s = { box = %v", g.Name, g.Power)
		for _, place := range v.Arenas {
			if edge, ok := g.Edge[place.Name]; ok {
				text += fmt.Sprintf(", %s = %v", place.Name, edge)
			}
		}
		text += " }\n"
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
