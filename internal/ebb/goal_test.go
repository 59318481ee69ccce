package ebb

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

// field returns a match of so many. Where they need weapons, the seed deals those out.
func field(t testing.TB, goal string, balls int, seed uint64) *contest.Match {
	text, rng, roster := fmt.Sprintf("goal = %q\n", goal), fmath.NewRand(seed, 9), rules.Newest().Roster
	for range balls {
		if text += "[[fighter]]\n"; goal == "break" {
			text += fmt.Sprintf("weapon = %q\n", roster[rng.Int(len(roster))])
		}
	}
	return matchOf(t, text)
}

// RETAKE_SEEDS=2000 gives the figures in docs/performance.md.
func TestEachGoalEndsInTimeAndFavoursNoPlace(t *testing.T) {
	testenv.Heavy(t)
	asked, _ := strconv.Atoi(os.Getenv("RETAKE_SEEDS"))
	for _, goal := range rules.GoalNames()[1:] {
		for balls, usual := range map[int]int{2: 100, 8: 60, 64: 8} {
			t.Run(fmt.Sprint(goal, balls), func(t *testing.T) {
				t.Parallel()
				seeds := cmp.Or(asked, usual)
				var seconds []float64
				wins, ledAtHalf := make([]float64, balls), 0
				for i := range seeds {
					seed := uint64(7_000_000 + i)
					f, run := start(t, field(t, goal, balls, seed), seed, nil)
					// A starting place is counted from the left, and then from the top.
					order := f.contest.Ranking()
					slices.SortFunc(order, func(a, b int) int {
						return cmp.Or(cmp.Compare(f.Balls[a].At.X, f.Balls[b].At.X), cmp.Compare(f.Balls[a].At.Y, f.Balls[b].At.Y))
					})
					var leaders []int
					for !run.Ended() && run.Tick() < 180*loop.TickRate {
						leaders = append(leaders, f.contest.Ranking()[0])
						testgame.Must(t, run.StepTo(run.Tick()+loop.TickRate/2))
					}
					if r := f.Result(); !run.Ended() || r.Ranking[0] != r.Winner || len(slices.Compact(slices.Sorted(slices.Values(r.Ranking)))) != balls {
						t.Fatalf("seed %d: %+v", seed, r)
					}
					seconds = append(seconds, float64(run.Tick())/loop.TickRate)
					if wins[slices.Index(order, f.Winner)]++; leaders[len(leaders)/2] == f.Winner {
						ledAtHalf++
					}
				}
				slices.Sort(seconds)
				chi, each := 0.0, float64(seeds)/float64(balls)
				for _, n := range wins {
					chi += (n - each) * (n - each) / each
				}
				// Chance passes this limit once in a thousand times (Wilson and Hilferty).
				df := float64(balls - 1)
				limit := df * math.Pow(1-2/(9*df)+3.09*math.Sqrt(2/(9*df)), 3)
				median, share := seconds[seeds/2], float64(ledAtHalf)/float64(seeds)
				t.Logf("median %.0f s, longest %.0f s; chi² %.1f, limit %.1f; the leader at half time wins %.0f%%", median, seconds[seeds-1], chi, limit, 100*share)
				if median < 20 || median > 50 || chi > limit && each >= 5 || balls == 8 && goal != "break" && share > 0.6 {
					t.Fail()
				}
			})
		}
	}
}

func TestEveryWeaponWorksInEveryGoal(t *testing.T) {
	testenv.Heavy(t)
	for _, goal := range rules.GoalNames()[1:] {
		for first := range len(rules.Newest().Roster) {
			text := fmt.Sprintf("goal = %q\npickups = ['bomb', 'ice', 'mushroom', 'star']\n", goal) + fighters(2+first%2, first, fmt.Sprintf("size = %v", []float64{1, 1, 0.5, 4}[first%4]))
			f := play(t, matchOf(t, text), uint64(first), func(f *world.Fight) {
				for _, b := range f.Entrants() {
					if b.HP != b.Def.HP || !f.Arena.Bounds().Grow(8).Contains(b.At) {
						t.Fatalf("%s: %s has %d HP, at %v", goal, b.Def.Name, b.HP, b.At)
					}
				}
			})
			if f.Winner < 0 || f.Decided() > 120*loop.TickRate {
				t.Errorf("%s: %s takes %d ticks", goal, f.Match.Label(), f.Decided())
			}
		}
	}
}

func TestOneBallRacesTheClock(t *testing.T) {
	for clock, want := range map[int]string{5: "the clock wins", 200: "Ball 1 wins"} {
		f := play(t, matchOf(t, fmt.Sprintf("goal = 'escape'\nclock = %d\n[[fighter]]", clock)), 1, nil)
		if r := f.Report(); r.Verdict != want || (f.Result().Winner < 0) != (clock == 5) || clock == 5 && f.Decided() != 5*loop.TickRate {
			t.Errorf("with %d s: %+v, at tick %d", clock, r, f.Decided())
		}
	}
}

func TestTheLastDropOutOfEachHeat(t *testing.T) {
	for _, goal := range rules.GoalNames() {
		r := playShow(t, fmt.Sprintf("goal = %q\neliminate = 3", goal), 8, "A")
		var sizes []int
		for i, f := range r.Fights {
			if sizes = append(sizes, len(f.Fighters)); i > 0 && !slices.Contains(f.Fighters, r.Fights[i-1].Winner) {
				t.Errorf("%s: the winner of heat %d is not in the next", goal, i)
			}
		}
		if !slices.Equal(sizes, []int{8, 5, 2}) || r.Winner != r.Fights[2].Winner {
			t.Errorf("%s: %+v", goal, r)
		}
	}
}

func TestGoalsChangeByRoundAndEachFitsAShort(t *testing.T) {
	var arenas []string
	for _, f := range playShow(t, "format = 'ladder'\narena = 'ring'\ngoals = ['race', 'knockout', 'escape', 'break']", 6, "A").Fights {
		arenas = append(arenas, f.Arena)
	}
	if got := strings.Join(arenas, " "); got != "course ring rings blocks course" {
		t.Errorf("they meet in %s", got)
	}
	for _, goal := range rules.GoalNames() {
		path := matchFile(t, fmt.Sprintf("goal = %q\nformat = 'knockout'\nfit = 58", goal)+fighters(8, 4, ""))
		if seconds := outcomeOf(t, 1, map[string]string{"match": path}).Ticks/loop.TickRate + 2; seconds >= 58 || seconds < 35 {
			t.Errorf("a cup of eight with the goal %s lasts %d s", goal, seconds)
		}
	}
}

func TestWhatAGoalCannotUseIsRefused(t *testing.T) {
	const two = "\n[[fighter]]\n[[fighter]]"
	for text, want := range map[string]string{
		"goal = 'rase'" + two:                      `m.toml:1: unknown goal "rase"; did you mean "race"?`,
		"goal = 'race'\nrules = 2" + two:           "that needs rules 3",
		"goal = 'race'\narena = 'ring'" + two:      "m.toml:2: the goal race has an arena of its own; leave arena out",
		"goal = 'break'" + two:                     "this fighter needs a weapon",
		"goal = 'race'\n[[fighter]]":               "a match needs 2 to 128",
		"goal = 'race'\nformat = 'gauntlet'" + two: "it is for knockouts",
		"goal = 'escape'\nclock = 9" + two:         "m.toml:2: clock is for one fighter on its own",
		"goals = ['race']" + two:                   "goals is for a show",
		"format = 'league'\neliminate = 2" + two:   "eliminate makes a show of heats",
	} {
		if _, err := session.Open(Spec(), session.Config{Options: map[string]string{"match": matchFile(t, text)}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// BenchmarkGoal is to be compared with BenchmarkDuel.
func BenchmarkGoal(b *testing.B) {
	for _, goal := range rules.GoalNames() {
		b.Run(goal, func(b *testing.B) {
			m, seed := matchOf(b, fmt.Sprintf("goal = %q", goal)+fighters(2, 4, "")), uint64(0)
			for b.Loop() {
				seed++
				play(b, m, seed, nil)
			}
		})
	}
}
