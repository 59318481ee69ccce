package ebb

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

func matchFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "m.toml")
	testgame.Must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func resultOf(t *testing.T, seed uint64, options map[string]string) (r show.Result) {
	testgame.Must(t, json.Unmarshal(outcomeOf(t, seed, options).Result, &r))
	return r
}

func TestOnALadderTheWinnerStays(t *testing.T) {
	r, holder := playShow(t, "format = 'ladder'", 7, "A"), 0
	for i, f := range r.Fights {
		if !slices.Equal(f.Fighters, []int{holder, i + 1}) {
			t.Errorf("fight %d is between %v, and %d holds the crown", i, f.Fighters, holder)
		}
		holder = f.Winner
	}
	if len(r.Fights) != 6 || r.Winner != holder {
		t.Errorf("%+v", r)
	}
	if text := said(t, "format = 'ladder'"+fighters(1, 1, "name = 'Ace'\nhp = 900")+fighters(3, 1, "hp = 2"), true); !strings.Contains(text, "Ace: 2 in a row") || !strings.Contains(text, "3 in a row") {
		t.Error("the streak is not shown")
	}
}

func TestTeamsEnterAShow(t *testing.T) {
	for _, format := range []string{"knockout", "league", "series", "ladder"} {
		// The teams' members are not side by side in the file.
		text := fmt.Sprintf("format = %q", format) + fighters(3, 0, "team = 'T%d'\nhp = 2") + fighters(2, 5, "team = 't%d'\nhp = 2") + fighters(1, 1, "team = 'T2'\nhp = 999")
		if r := resultOf(t, 1, map[string]string{"match": matchFile(t, text)}); r.Winner != 2 || slices.ContainsFunc(r.Fights, func(f show.FightResult) bool { return slices.Max(f.Fighters) > 2 }) {
			t.Errorf("%s: %+v", format, r)
		}
	}
}

func TestAShowFitsItsTimeOrSaysThatItCannot(t *testing.T) {
	for keys, seconds := range map[string]int{
		"format = 'knockout'" + fighters(8, 0, ""): 58, "format = 'knockout'\nreplay = true\ncold_open = true" + fighters(8, 24, ""): 58,
		"format = 'league'" + fighters(4, 40, "hp = 5000"): 45, "format = 'series'\nfirst_to = 3" + fighters(2, 8, ""): 59,
		"format = 'gauntlet'\nreplay = true" + fighters(1, 1, "hp = 900") + fighters(4, 30, "count = 3\nhp = 9"): 40, "format = 'ladder'" + fighters(4, 16, ""): 170,
	} {
		path, longest := matchFile(t, fmt.Sprintf("fit = %d\n%s", seconds, keys)), 0.0
		for seed := range uint64(5) {
			const tail = 2
			longest = max(longest, float64(outcomeOf(t, seed, map[string]string{"match": path}).Ticks)/loop.TickRate+tail)
		}
		if longest > float64(seconds) || longest < 0.6*float64(seconds) {
			t.Errorf("%.30q lasts up to %.1f s, to fit %d", keys, longest, seconds)
		}
	}
	_, err := session.Open(Spec(), session.Config{Options: map[string]string{"match": matchFile(t, "fit = 58\nformat = 'knockout'"+fighters(16, 0, ""))}})
	if want := "this knockout can have 15 fights, so it cannot fit 58 s; give it fewer fighters or a lower first_to, or write fit = 79"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestEpisodesAreTheShowsOwnFights(t *testing.T) {
	for format, count := range map[string]int{"knockout": 4, "league": 10, "ladder": 4} {
		path := matchFile(t, fmt.Sprintf("format = %q\ntries = 2\nfirst_to = 2", format)+fighters(5, 3, "hp = 20"))
		whole, shown := resultOf(t, 9, map[string]string{"match": path}), 0
		for n := range count {
			r := resultOf(t, 9, map[string]string{"match": path, "episode": strconv.Itoa(n + 1)})
			if own := len(r.Fights) - shown; own < 2 || own > 3 || fmt.Sprint(r.Fights) != fmt.Sprint(whole.Fights[:len(r.Fights)]) || r.Winner != r.Fights[len(r.Fights)-1].Winner {
				t.Fatalf("%s: episode %d has %+v, and the show %+v", format, n+1, r, whole)
			}
			shown = len(r.Fights)
		}
		if shown != len(whole.Fights) {
			t.Errorf("%s: the episodes have %d of %d fights", format, shown, len(whole.Fights))
		}
	}
}

func TestObstaclesAreSolidAndMistakesAreNamed(t *testing.T) {
	const pair = "[[fighter]]\nweapon = 'sword'\n[[fighter]]\nweapon = 'saw'\n"
	// Nothing crosses a wall from the ceiling to the floor, and the fight still ends.
	m := matchOf(t, "obstacle = [{ kind = 'wall', from = [0, -100], to = [0, 100] }]\n"+pair)
	for seed := range uint64(5) {
		play(t, m, seed, func(f *world.Fight) {
			if middle := arena.Center().X; f.Balls[0].At.X > middle || f.Balls[1].At.X < middle {
				t.Fatalf("seed %d: the balls are at %v and %v", seed, f.Balls[0].At, f.Balls[1].At)
			}
		})
	}
	f, run := start(t, matchOf(t, "obstacle = [{ kind = 'spinner', from = [-30, 0], to = [30, 0], spin = 0.25 }]\n"+pair), 1, nil)
	for f.Seconds < 1 {
		testgame.Must(t, run.Step())
	}
	if tip := f.Arena.Posts[0].B; math.Abs(tip.X) > 1 || math.Abs(tip.Y-30) > 1 {
		t.Errorf("after a quarter of a turn, the spinner's tip is at %v", tip)
	}
	hurt := false
	play(t, matchOf(t, "obstacle = [{ kind = 'spikes', from = [-60, 60], to = [60, 60] }]\n"+pair), 1, func(f *world.Fight) { hurt = hurt || f.Balls[0].LastCause() == "spikes" })
	if !hurt {
		t.Error("spikes that stand free hurt nobody")
	}
	for table, want := range map[string]string{
		"kind = 'wal'":                                     `m.toml:2: unknown kind "wal"; did you mean "wall"?`,
		"kind = 'peg'\nat = [0, 400]":                      "m.toml:3: at is [0 400], and the arena box reaches 100 px to each side",
		"kind = 'wall'\nat = [0, 0]":                       "m.toml:3: a wall has from and to, and no at",
		"kind = 'peg'":                                     "a peg needs at = [right, down]",
		"kind = 'peg'\nat = [0, 0]\nspin = 1":              "m.toml:4: a peg has no spin",
		"kind = 'bumper'\nat = [0, 0]\nradius = nan":       "m.toml:4: radius is NaN; give a number from 1 to 40",
		"kind = 'spinner'\nfrom = [1, 1]\nto = [1.0, 1.0]": "m.toml:4: from and to are one point",
	} {
		if _, err := session.Open(Spec(), session.Config{Options: map[string]string{"match": matchFile(t, "[[obstacle]]\n"+table+"\n"+pair)}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
