package balance

import (
	"context"
	"math"
	"os"
	"strings"
	"testing"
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
	if s := d.Standings(); s[0] != (Standing{Rate{16, 20}, "a"}) || s[0].Tier() != "S" || s[1].Tier() != "D" {
		t.Errorf("standings %v", s)
	}
	if mirror, m := d.Versus("a", "a"), d.Versus("b", "a"); mirror.Rate != (Rate{4, 10}) || m.Wins != 4 || m.Seconds.Median() != 3 {
		t.Errorf("mirror %v, matchup %v", mirror, m)
	}
}

// The game was tuned on seeds from 1 up.
func TestTheGameIsBalancedOnOtherSeeds(t *testing.T) {
	if testing.Short() {
		t.Skip("left out by -short")
	}
	d, err := Measure(context.Background(), Options{Seed: 1_000_000, Battles: 150})
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range d.Targets() {
		if target.Verdict == "missed" {
			t.Errorf("%s: got %s", target.Want, target.Got)
		}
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
