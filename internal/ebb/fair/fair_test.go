//go:build !release

package fair

import (
	"math"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// handicapped is a mirror match whose first side has a factor on its power, so that the fair factor is known.
func handicapped(t *testing.T, handicap, least, most float64) Problem {
	return Problem{Share: 0.5, Least: least, Most: most, Bouts: func(factor float64) ([]Bout, error) {
		p, err := project.Parse("sword,sword", project.Request{})
		testgame.Must(t, err)
		p.Entries[0].Power = handicap * factor
		return []Bout{{Match: p.Match(p.Entries, p.Arena)}}, nil
	}}
}

func TestItFindsAKnownHandicap(t *testing.T) {
	testenv.Heavy(t)
	for _, handicap := range []float64{0.02, 3} {
		s, err := Solve(t.Context(), handicapped(t, handicap, 0.001, 1000), Options{Engine: rules.Newest().Engine, Fights: 600, Seed: 1})
		if testgame.Must(t, err); !s.Fair || math.Abs(s.Factor*handicap-1) > 0.1 || math.Abs(s.Before.Share()-0.5) < 0.4 {
			t.Errorf("for a handicap of %v: %+v", handicap, s)
		}
	}
}

func TestItSaysWhenNoFactorWillDo(t *testing.T) {
	s, err := Solve(t.Context(), handicapped(t, 0.02, 0.5, 2), Options{Engine: rules.Newest().Engine, Fights: 200, Seed: 1})
	if testgame.Must(t, err); s.Fair || math.Abs(s.Factor-2) > 1e-9 || s.After.Wins > 0 {
		t.Errorf("%+v", s)
	}
}

func magnet() (*project.Plan, *world.Gear) {
	v := rules.Newest()
	return &project.Plan{Rules: v, Goal: v.Goals[0], Arena: v.Arenas[0]}, v.Weapon("magnet")
}

// One operation tunes a weapon that starts three times too strong.
func BenchmarkSolve(b *testing.B) {
	p, g := magnet()
	strong := *g
	strong.Power *= 3
	for b.Loop() {
		_, err := Weapon(b.Context(), p, &strong, Options{Fights: UsualFights, Seed: 1})
		testgame.Must(b, err)
	}
}

func Benchmark3000Duels(b *testing.B) {
	p, g := magnet()
	for b.Loop() {
		_, err := Measure(b.Context(), Versus(p, g), Options{Engine: p.Rules.Engine, Fights: 3000, Seed: 1})
		testgame.Must(b, err)
	}
}
