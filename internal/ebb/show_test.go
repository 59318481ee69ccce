package ebb

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

func outcomeOf(t *testing.T, seed uint64, options map[string]string) take.Outcome {
	t.Helper()
	s := testgame.Open(t, Spec(), session.Config{Seed: &seed, Options: options})
	run := testgame.Start(t, s, loop.Mode{Bare: true})
	testgame.Must(t, run.Finish(t.Context(), s.Limit()))
	outcome, err := run.Outcome()
	if err != nil || !outcome.Ended {
		t.Fatalf("%v: no end: %v", options, err)
	}
	return outcome
}

// playShow runs a file with some keys and so many fighters, who have the built-in weapons in turn.
func playShow(t *testing.T, keys string, fighters int, name string) (r show.Result) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "show.toml")
	for i := range fighters {
		keys += fmt.Sprintf("\n[[fighter]]\nname = '%s %d'\nweapon = %q", name, i, rules.Newest().Roster[i%24])
	}
	testgame.Must(t, os.WriteFile(path, []byte(keys), 0o666))
	testgame.Must(t, json.Unmarshal(outcomeOf(t, 1<<63, map[string]string{"match": path}).Result, &r))
	seeds := map[uint64]bool{}
	for _, f := range r.Fights {
		if seeds[f.Seed] || f.Seed >= 1<<53 || !slices.Contains(f.Fighters, f.Winner) {
			t.Errorf("%+v repeats a seed, or has a wrong one or a wrong winner", f)
		}
		seeds[f.Seed] = true
	}
	return r
}

func TestAKnockoutLeavesOneUnbeaten(t *testing.T) {
	for _, n := range []int{2, 3, 5, 6, 11, 16, 33} {
		r, out := playShow(t, "format = 'knockout'", n, "A"), map[int]bool{}
		for _, f := range r.Fights {
			if out[f.Fighters[0]] || out[f.Fighters[1]] {
				t.Fatalf("%d fighters: %v fight after a defeat", n, f.Fighters)
			}
			out[f.Fighters[0]+f.Fighters[1]-f.Winner] = true
		}
		if len(r.Fights) != n-1 || len(out) != n-1 || out[r.Winner] || r.Winner != r.Fights[n-2].Winner {
			t.Errorf("%d fighters: %+v", n, r)
		}
		if testing.Short() {
			break
		}
	}
}

func TestEachFightOfAShowIsThatSeedsOwnWhateverTheNames(t *testing.T) {
	const keys = "format = 'series'\nfirst_to = 2\ntries = 3\narenas = ['ring', 'space']"
	r, wins := playShow(t, keys, 2, "A"), [2]int{}
	for i, f := range r.Fights {
		alone := outcomeOf(t, f.Seed, map[string]string{"matchup": "dagger,sword", "arena": []string{"ring", "space"}[i%2]})
		if wins[f.Winner]++; alone.StateHash != f.StateHash {
			t.Errorf("fight %d has the hash %s, and alone %s", i, f.StateHash, alone.StateHash)
		}
	}
	if wins[r.Winner] != 2 || wins[1-r.Winner] > 1 {
		t.Errorf("%+v", r)
	}
	if renamed := playShow(t, keys, 2, "B"); fmt.Sprint(renamed) != fmt.Sprint(r) {
		t.Errorf("other names give %+v, not %+v", renamed, r)
	}
}

func TestALeagueHasEachPairOnce(t *testing.T) {
	for _, n := range []int{2, 4, 5} {
		r, met, wins := playShow(t, "format = 'league'", n, "A"), map[string]bool{}, make([]int, n)
		for _, f := range r.Fights {
			met[fmt.Sprint(f.Fighters)] = true
			wins[f.Winner]++
		}
		if len(met) != n*(n-1)/2 || len(r.Fights) != len(met) || wins[r.Winner] != slices.Max(wins) {
			t.Errorf("%d fighters: %+v", n, r)
		}
	}
}

func TestAGauntletKeepsWoundsAndGrowth(t *testing.T) {
	s := testgame.Open(t, Spec(), session.Config{Options: map[string]string{"match": "../../examples/matches/gauntlet.toml"}})
	run := testgame.Start(t, s, loop.Mode{Bare: true})
	// The runner's own node is 2 in each fight's run.
	state := func(id string) string {
		var values []string
		for _, p := range property.Of(run.Find(id)).Describe() {
			if p.Name == "hp" || p.Name == "hits" {
				values = append(values, p.Value)
			}
		}
		return strings.Join(values, " ")
	}
	left := ""
	for run.Find("r2.2") == nil && !run.Ended() {
		if testgame.Must(t, run.Step()); run.Find("r1.2") != nil {
			left = state("r1.2")
		}
	}
	if brought := state("r2.2"); brought != left || strings.HasSuffix(left, " 0") {
		t.Errorf("it ends the first fight with HP and hits of %s, and starts the second with %s", left, brought)
	}
}

func TestExtrasNeverAlterTheFight(t *testing.T) {
	for _, rules := range []string{"1", "2"} {
		plain := outcomeOf(t, 7, map[string]string{"rules": rules})
		dressed := outcomeOf(t, 7, map[string]string{"rules": rules, "story": "stomp", "channel": "../../examples/channels/japanese.toml"})
		extended := outcomeOf(t, 7, map[string]string{"rules": rules, "cold-open": "true", "replay": "true"})
		if dressed.StateHash != plain.StateHash || string(extended.Result) != string(plain.Result) || extended.Score != plain.Score {
			t.Errorf("rules %s: %+v became %+v and %+v", rules, plain, dressed, extended)
		}
		if added := extended.Ticks - plain.Ticks; added < world.Ticks(3.5) || added > world.Ticks(4.5) {
			t.Errorf("rules %s: a cold open and a replay add %d ticks", rules, added)
		}
	}
}

func TestAColdOpenGivesNothingAway(t *testing.T) {
	for seed := range uint64(20) {
		m := matchup(t, 2, "bow,sword")
		whole := play(t, m, seed, nil)
		from := whole.contest.Highlight(world.Ticks(1.1))
		f, run := start(t, m, seed, nil)
		if testgame.Must(t, run.StepTo(from+world.Ticks(1.1))); slices.Min(f.Result().HP) < 15 || from < whole.Decided()/3 || run.Tick() > whole.Decided()-world.Ticks(2) {
			t.Errorf("seed %d: it starts at tick %d of %d, and ends with HP %v", seed, from, whole.Decided(), f.Result().HP)
		}
	}
}

func TestEveryLanguageHasAllThatIsWritten(t *testing.T) {
	all := slices.Concat(project.Drawn(), words.Translated(), words.Tags(), words.TeamNames())
	for _, cast := range project.CastNames() {
		members, err := project.Members(nil, cast)
		testgame.Must(t, err)
		for _, m := range members {
			all = append(all, m.Name)
		}
	}
	for _, language := range words.Languages()[1:] {
		w, err := words.Language(language)
		testgame.Must(t, err)
		for _, word := range all {
			if !w.Has(word) || strings.Count(w.Say(word), "{") != strings.Count(word, "{") {
				t.Errorf("%s says %q for %q", language, w.Say(word), word)
			}
		}
	}
}

func TestPickingTheBestFightLeavesTheWinnerToChance(t *testing.T) {
	// The web wins half of these, but nearly all of those with the best scores.
	const file = "format = 'series'\ntries = 12\n[[fighter]]\nweapon = 'sword'\n[[fighter]]\nweapon = 'web'\n"
	name := filepath.Join(t.TempDir(), "match.toml")
	testgame.Must(t, os.WriteFile(name, []byte(file), 0o666))
	source, err := capture.Open(Spec(), capture.Config{Options: map[string]string{"match": name}})
	testgame.Must(t, err)
	wins := 0
	testgame.Must(t, capture.Simulate(t.Context(), source, capture.SimOptions{Runs: 30}, func(o capture.Outcome) error {
		wins += strings.Count(o.Verdict, "Web")
		return nil
	}))
	if wins < 9 || wins > 21 {
		t.Errorf("the web wins %d of 30", wins)
	}
}

func TestALongShowEndsOrIsRefusedAtOnce(t *testing.T) {
	testenv.Heavy(t)
	// This one takes over four hours.
	if r := playShow(t, "format = 'knockout'\nfirst_to = 5", 64, "F"); r.Winner < 0 || len(r.Fights) < 63*5 {
		t.Errorf("%d fights, and the winner is %d", len(r.Fights), r.Winner)
	}
	for keys, want := range map[string]string{
		"format = 'league'\n" + strings.Repeat("[[fighter]]\nweapon = 'saw'\n", 64):                            "this league can have 2016 fights, which could take 34 hours, and the limit is 12",
		"format = 'knockout'\nfirst_to = 2\n" + strings.Repeat("[[fighter]]\nweapon = 'saw'\nhp = 9999\n", 64): "this knockout can have 189 fights, which could take 26 hours",
	} {
		path := filepath.Join(t.TempDir(), "show.toml")
		testgame.Must(t, os.WriteFile(path, []byte(keys), 0o666))
		if _, err := session.Open(Spec(), session.Config{Options: map[string]string{"match": path}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyADecidingFightIsALeaguesFinal(t *testing.T) {
	const strong, weak = "[[fighter]]\nweapon = 'sword'\nhp = 900\npower = 9\n", "[[fighter]]\nweapon = 'sword'\nhp = 2\n"
	// Of three, the first two meet last.
	for match, final := range map[string]bool{strong + strong + weak: true, weak + weak + strong: false} {
		text := said(t, "format = 'league'\n"+match, false)
		if strings.Contains(text, "FINAL") != final || !strings.Contains(text, "±HP Wins") {
			t.Errorf("%q is billed with a final: %v", match, !final)
		}
	}
}

func TestAGauntletThatGoesDeepRanksHigher(t *testing.T) {
	path, lowest, highest := filepath.Join(t.TempDir(), "m.toml"), map[int]float64{}, map[int]float64{}
	match := "format = 'gauntlet'" + fighters(1, 1, "name = 'Hero'\nhp = 30") + fighters(2, 1, "name = 'Foe'\nhp = 20") + fighters(1, 1, "name = 'Boss'\nhp = 900")
	testgame.Must(t, os.WriteFile(path, []byte(match), 0o666))
	for seed := range uint64(30) {
		var r show.Result
		outcome := outcomeOf(t, seed, map[string]string{"match": path})
		testgame.Must(t, json.Unmarshal(outcome.Result, &r))
		depth := len(r.Fights)
		lowest[depth], highest[depth] = min(cmp.Or(lowest[depth], 100), outcome.Score), max(highest[depth], outcome.Score)
		if !strings.HasSuffix(outcome.Verdict, " stops Hero") {
			t.Errorf("seed %d: %s", seed, outcome.Verdict)
		}
	}
	if len(lowest) != 3 || lowest[2] < highest[1] || lowest[3] < highest[2] {
		t.Errorf("by depth, the scores run from %v to %v", lowest, highest)
	}
	if text := said(t, match, true); !strings.Contains(text, "stops Hero") || strings.Contains(text, "CHAMPION") {
		t.Error("the card does not say who stopped whom")
	}
}

func TestAShowOpensOnItsFirstFight(t *testing.T) {
	s := testgame.Open(t, Spec(), session.Config{Options: map[string]string{"match": "../../examples/matches/cup.toml"}})
	run := testgame.Start(t, s, loop.Mode{Bare: true})
	if testgame.Must(t, run.Step()); run.Find("r1.2") == nil {
		t.Error("no ball is there in the first tick")
	}
}

func TestTitlesAndDescriptionsTellWhoFights(t *testing.T) {
	one := func(name, more string) string {
		return fmt.Sprintf("[[fighter]]\nname = %q\nweapon = 'saw'\n%s\n", name, more)
	}
	for match, want := range map[string]string{
		one("Ape", "") + one("Men", "count = 100"):                                          "Ape vs 100 Men: who wins?|Ape (saw) vs 100 Men (saw)",
		one("A", "team = 'Reds'") + one("B", "team = 'Reds'") + one("C", ""):                "2 Reds vs C: who wins?|Reds [A (saw), B (saw)] vs C (saw)",
		one("A", "face = '🇧🇷'") + one("B", "face = '🇯🇵'") + one("C", "face = '🇫🇷'"):         "3 countries, one winner: who wins?|A (saw), B (saw), C (saw)",
		"format = 'gauntlet'\n" + one("A", "") + one("B", "") + one("C", "") + one("D", ""): "A vs 3: who wins?|A (saw), B (saw), C (saw), D (saw)",
	} {
		path, got := filepath.Join(t.TempDir(), "m.toml"), ""
		testgame.Must(t, os.WriteFile(path, []byte(match), 0o666))
		testgame.Open(t, Hooks{Loaded: func(l Loaded) {
			d := l.Show.Describe()
			got = d.Title + "|" + strings.Split(d.Text, "\n\n")[1]
		}}.Spec(), session.Config{Options: map[string]string{"match": path}})
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
