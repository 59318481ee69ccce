//go:build !release

package studio

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/fair"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// knob is the power of some tables, which all change by one factor.
type knob struct {
	name, against string
	table         string
	indexes       []int
	share         float64
	fights        int
	bouts         func(*project.Plan) []fair.Bout
}

// knobs returns what the flags ask to tune.
func (t *tuning) knobs(side, weapon string) (knobs []knob, err error) {
	if weapon == "" && t.options["match"] != "" {
		k, err := t.sideKnob(side)
		return []knob{k}, err
	}
	var names []string
	for i, table := range t.tables("weapon") {
		name := table.Text("name")
		if names = append(names, name); weapon != "" && i != t.weaponTable(weapon) {
			continue
		}
		find := func(p *project.Plan) *world.Gear {
			return p.Own[slices.IndexFunc(p.Own, func(g *world.Gear) bool { return asset.Fold(g.Name) == asset.Fold(name) })]
		}
		// What another summons or becomes is tuned with that one.
		if own := t.loaded.Show.Plan.Own; weapon != "" || !weapons.IsNamedBy(find(t.loaded.Show.Plan), own) {
			knobs = append(knobs, knob{name, " against the roster", "weapon", []int{i}, 0.5, fair.UsualFights, func(p *project.Plan) []fair.Bout { return fair.Versus(p, find(p)) }})
		}
	}
	if knobs == nil {
		return nil, fmt.Errorf("%s: %w; give the file that has its [[weapon]] table", t.name, asset.Unknown("weapon", weapon, names))
	}
	return knobs, nil
}

func (t *tuning) sideKnob(name string) (k knob, err error) {
	plan, field := t.loaded.Show.Plan, t.loaded.Show.Field()
	if plan.Format != project.Fight && plan.Format != project.Series && len(plan.Entries) > 2 {
		return k, fmt.Errorf("in a %s the sides meet two at a time, so no one power makes it fair; tune a weapon with --weapon", plan.Format)
	}
	var names []string
	for _, team := range field.Teams {
		names = append(names, team.Name)
	}
	side := slices.IndexFunc(names, func(n string) bool { return asset.Fold(n) == asset.Fold(name) })
	if n, err := strconv.Atoi(name); side < 0 && err == nil && n >= 1 && n <= len(names) {
		side = n - 1
	} else if name == "" {
		own := slices.IndexFunc(field.Entrants, func(e world.Entrant) bool { return e.Gear.Name != e.Gear.Origin || e.Moves != nil })
		side = field.Entrants[max(own, 0)].Team
	} else if side < 0 {
		return k, fmt.Errorf("--side: %w", asset.Unknown("side", name, names))
	}
	// A crowd takes longer to simulate, so it gets fewer fights.
	const fewBalls, leastFights = 8, 600
	k = knob{name: names[side], table: "fighter", share: 1 / float64(len(names)), fights: max(fair.UsualFights*fewBalls/max(len(field.Entrants), fewBalls), leastFights)}
	entry := -1
	for _, e := range field.Entrants {
		if e.Copy == 0 {
			if entry++; e.Team == side {
				k.indexes = append(k.indexes, entry)
			}
		}
	}
	k.bouts = func(p *project.Plan) (bouts []fair.Bout) {
		for _, place := range append(slices.Clone(p.Arenas), p.Arena)[:max(len(p.Arenas), 1)] {
			bouts = append(bouts, fair.Bout{Match: p.Match(p.Entries, place), Side: side})
		}
		return bouts
	}
	return k, nil
}
