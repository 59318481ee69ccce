package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/weapons"
)

// goalKeys are those of a match file that say what is to be done.
type goalKeys struct {
	Goal  string   `toml:"goal"`
	Goals []string `toml:"goals"`
	Clock *float64 `toml:"clock"`
}

// goals reads them, once the format is known. --goal wins over both goal and goals.
func (r *reader) goals(p *Plan, f *file) {
	find := func(key, name string) contest.Goal {
		goal, err := r.version.Goal(name)
		if r.Fail(key, err); err != nil || r.Goal != "" {
			return p.Goal
		}
		return goal
	}
	p.Goal = find("goal", f.Goal)
	for _, name := range f.Goals {
		p.Goals = append(p.Goals, find("goals", name))
		p.Goal = p.Goals[0]
	}
	switch {
	case f.Goals != nil && p.Format == Fight:
		r.Fail("goals", errors.New(`goals is for a show; add a line such as format = "series", or write goal`))
	case f.Goals != nil && f.Goal != "":
		r.Fail("goals", errors.New("give goal for the whole show, or goals for its rounds, but not both"))
	case p.Format == Gauntlet && p.anyGoal(func(a contest.About) bool { return !a.ByHP }):
		r.Fail("format", errors.New(`a gauntlet carries wounds from fight to fight, so it is for knockouts; try format = "ladder"`))
	case f.Clock != nil && (!p.Goal.About().Solo || len(f.Fighters) > 1):
		r.Fail("clock", errors.New(`clock is for one fighter on its own, with goal = "escape"`))
	}
	weapons.SetNumber(r.Reader, "", "clock", &p.Clock, f.Clock, 1, latestSuddenDeath)
	if r.Goal == "" { // a flag may try a file with another goal, whatever its arena
		r.Fail("arena", p.checkPlace(f.Arena != "", "arena"))
		r.Fail("arenas", p.checkPlace(f.Arenas != nil, "arenas"))
		r.Fail("obstacle", p.checkPlace(f.Obstacles != nil, "obstacle"))
	}
	r.Fail("goal", p.checkPlace(r.Arena != "", "--arena"))
}

func (p *Plan) anyGoal(is func(contest.About) bool) bool {
	return is(p.Goal.About()) || slices.ContainsFunc(p.Goals, func(g contest.Goal) bool { return is(g.About()) })
}

// checkPlace refuses a choice of arena that no goal would use.
func (p *Plan) checkPlace(given bool, name string) error {
	if given && !p.anyGoal(func(a contest.About) bool { return a.Arena == nil }) {
		return fmt.Errorf("the goal %s has an arena of its own; leave %s out", p.Goal.About().Name, name)
	}
	return nil
}

// fewest returns the least number of sides.
func (p *Plan) fewest() int {
	if p.Goal.About().Solo && p.Format == Fight {
		return 1
	}
	return MinFighters
}

// needsWeapons reports whether any of a file's goals does.
func needsWeapons(v *rules.Version, asked string, f *file) bool {
	names := f.Goals
	if asked != "" || len(names) == 0 {
		names = []string{cmp.Or(asked, f.Goal)}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		goal, err := v.Goal(name)
		return err != nil || goal.About().Armed
	})
}
