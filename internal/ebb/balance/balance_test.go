package balance

import (
	"context"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func TestWilsonInterval(t *testing.T) {
	for rate, want := range map[Rate][2]float64{{50, 100}: {40.38, 59.62}, {0, 10}: {0, 27.75}} {
		if got := rate.Interval(); math.Abs(got[0]-want[0]) > 0.01 || math.Abs(got[1]-want[1]) > 0.01 {
			t.Errorf("%v: got %v, want %v", rate, got, want)
		}
	}
}

func TestWinsAreCountedFromBothSides(t *testing.T) {
	d := Data{Weapons: []string{"a", "b"}, Pairings: []Pairing{
		{Left: "a", Right: "b", Wins: [2]int{9, 1}, Seconds: Histogram{0, 10}},
		{Left: "b", Right: "a", Wins: [2]int{3, 7}, Seconds: Histogram{0, 0, 0, 10}},
		{Left: "a", Right: "a", Wins: [2]int{4, 6}},
	}}
	if s := d.Standings(); s[0].Rate != (Rate{16, 20}) || s[0].Weapon != "a" || s[0].Tier() != "S" || s[1].Tier() != "D" {
		t.Errorf("standings %v", s)
	}
	if mirror, m := d.Versus("a", "a"), d.Versus("b", "a"); mirror.Rate != (Rate{4, 10}) || m.Wins != 4 || m.Seconds.Median() != 2 {
		t.Errorf("mirror %v, matchup %v", mirror, m)
	}
}

func TestMediansAreNotRoundedDown(t *testing.T) {
	if h := (Histogram{0, 1, 2, 1}); h.FineMedian() != 2.5 || h.Median() != 2 || (Histogram{1, 1}).Median() != 0.5 {
		t.Errorf("got %v and %v", h.FineMedian(), h.Median())
	}
}

func measure(t *testing.T, o Options) *Data {
	t.Helper()
	d, err := Plan(o)
	if err == nil {
		err = d.Measure(context.Background(), o)
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// The game was tuned on seeds from 1 up.
func TestRules1IsBalancedOnOtherSeeds(t *testing.T) {
	testenv.Heavy(t)
	for _, target := range measure(t, Options{Rules: 1, Seed: 1_000_000, Battles: 150}).Targets() {
		if target.Verdict == "missed" {
			t.Errorf("%s: got %s", target.Want, target.Got)
		}
	}
}

// The whole report takes minutes. This many fights hold each figure to within its sampling error.
func TestTheNewestRulesSnowballAndAreBalancedOnOtherSeeds(t *testing.T) {
	testenv.Heavy(t)
	d := measure(t, Options{Rules: 3, Seed: 1_000_000, Battles: 2})
	if all := d.Overall(""); all.SnowballRatio() < 3 || all.Lulls.FineMedian() > 20 || d.SuddenDeaths().Percent() >= 5 {
		t.Errorf("snowball %v, lulls %v%%, sudden death %v%%", all.SnowballRatio(), all.Lulls.FineMedian(), d.SuddenDeaths().Percent())
	}
	for _, s := range d.Standings() {
		if wins, length := s.Interval(), s.Seconds.FineMedian(); wins[1] < 45 || wins[0] > 55 || s.SnowballRatio() < 2 || length < 20 || length > 45 {
			t.Errorf("%s wins %v%%, snowballs %v times and lasts %v s", s.Weapon, wins, s.SnowballRatio(), length)
		}
	}
	for _, target := range d.Targets() {
		if target.Verdict != "unsure" {
			t.Errorf("%q is %s on 2 battles", target.Want, target.Verdict)
		}
	}
}

func TestPairingsShareNoSeeds(t *testing.T) {
	for rules, want := range map[int]int{1: 6 * 6, 2: 24 * 24} {
		d, err := Plan(Options{Rules: rules, Seed: 5, Battles: 10})
		if err != nil {
			t.Fatal(err)
		}
		runs := map[uint64]bool{}
		for i := range d.Pairings {
			runs[(d.firstSeed(&d.Pairings[i])-5)/10] = true
		}
		if len(runs) != want || !runs[0] {
			t.Errorf("rules %d: %d runs of seeds, want %d", rules, len(runs), want)
		}
	}
}

func TestOneWeaponsPairingsMeetNoTargetAndShowTheBetterSide(t *testing.T) {
	d := Data{Rules: 2, Arena: "", Battles: 5000, Weapons: []string{"a", "b"}, Pairings: []Pairing{
		{Left: "a", Right: "b", Wins: [2]int{50, 50}, Best: Sample{Seed: 1, Score: 10}},
		{Left: "b", Right: "a", Wins: [2]int{50, 50}, Best: Sample{Seed: 2, Score: 90}},
	}}
	for _, target := range d.Targets() {
		if target.Verdict == "met" {
			t.Errorf("%q is met, though not all pairings were fought", target.Want)
		}
	}
	if page, err := d.Page(); err != nil || !strings.Contains(string(page), "ebb render --rules 2 --matchup b,a --seed 2") {
		t.Errorf("the page lacks the better fight (%v)", err)
	}
}

func FuzzSavedData(f *testing.F) {
	saved, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		f.Fatal(err)
	}
	if _, err := Parse(string(saved)); err != nil {
		f.Fatalf("data of format 1 no longer opens: %v", err)
	}
	f.Add(strings.ReplaceAll(string(saved), "saw", "<script>"))
	f.Fuzz(func(t *testing.T, text string) {
		d, err := Parse(text)
		if err != nil {
			return
		}
		if page, err := d.Page(); err != nil || strings.Contains(string(page), "<script") {
			t.Errorf("error %v, or a name became markup", err)
		}
	})
}
