package balance

import (
	"fmt"
	"math"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/rules"
)

// Target is something that a balanced game achieves.
type Target struct {
	Want, Got string
	// Verdict is "met" or "missed"; "unsure" if there are too few fights or pairings
	// to tell; or "shown" for a figure that has a target only in another arena.
	Verdict string
}

// How many fights it takes to tell: for each pairing and side, and for a side's bias of 5%.
const enoughBattles, enoughMirrors = 100, 2000

// figures are what the targets look at.
type figures struct {
	weapons, snowballs []float64 // by weapon
	pairings, medians  []float64 // by pairing, both sides together
	mirrors            []float64
	leftSide           Rate // in all mirror matches
}

func (d *Data) figures() (f figures) {
	for _, s := range d.Standings() {
		f.weapons, f.snowballs = append(f.weapons, s.Percent()), append(f.snowballs, s.SnowballRatio())
	}
	for i, a := range d.Weapons {
		for _, b := range d.Weapons[i:] {
			m := d.Versus(a, b)
			if m.Fights == 0 {
				continue
			}
			if f.medians = append(f.medians, m.Seconds.FineMedian()); a != b {
				f.pairings = append(f.pairings, m.Percent(), 100-m.Percent())
				continue
			}
			f.mirrors, f.leftSide = append(f.mirrors, m.Percent()), Rate{f.leftSide.Wins + m.Wins, f.leftSide.Fights + m.Fights}
		}
	}
	return f
}

// judge gives a target its verdict. Some of the pairings can show that it is missed, but not that it is met.
func (d *Data) judge(want, got string, met bool) Target {
	switch {
	case d.Battles < enoughBattles:
		return Target{want, fmt.Sprintf("%s; it takes %d battles to tell", got, enoughBattles), "unsure"}
	case !met:
		return Target{want, got, "missed"}
	case d.Partial():
		return Target{want, got + ", for one weapon only", "unsure"}
	}
	return Target{want, got, "met"}
}

func (d *Data) within(what string, values []float64, lo, hi float64, unit string) Target {
	want := fmt.Sprintf("%s %g-%g%s", what, lo, hi, unit)
	if math.IsInf(hi, 1) {
		want = fmt.Sprintf("%s at least %g%s", what, lo, unit)
	}
	if len(values) == 0 {
		return Target{want, "not measured", "unsure"}
	}
	least, most := slices.Min(values), slices.Max(values)
	got := fmt.Sprintf("%.1f-%.1f%s", least, most, unit)
	if len(values) == 1 {
		got = fmt.Sprintf("%.1f%s", least, unit)
	}
	return d.judge(want, got, least >= lo && most <= hi)
}

// Targets checks the data against the goals that its rules have in its arena.
func (d *Data) Targets() []Target {
	f, all, sudden := d.figures(), d.Overall(""), d.SuddenDeaths().Percent()
	lengths := []Target{
		d.within("each pairing's median length is", f.medians, 20, 45, " s"),
		d.judge("under 5% of fights reach sudden death", fmt.Sprintf("%.1f%%", sudden), sudden < 5),
	}
	sides := func(what string, values []float64, fights int) Target {
		t := d.within(what, values, 45, 55, "%")
		if fights < enoughMirrors && t.Verdict != "unsure" {
			t.Verdict, t.Got = "unsure", fmt.Sprintf("%s; it takes %d fights to tell", t.Got, enoughMirrors)
		}
		return t
	}
	want := rules.Get(min(max(d.Rules, 0), rules.Latest())).Targets
	if want.Snowball == 0 {
		return append([]Target{
			d.within("each weapon wins", f.weapons, want.Wins[0], want.Wins[1], "%"),
			d.within("each pairing is within", f.pairings, want.Pairings[0], want.Pairings[1], "%"),
			sides("in a mirror match the left side wins", f.mirrors, d.Battles),
		}, lengths...)
	}
	fair := len(slices.DeleteFunc(slices.Clone(f.pairings), func(p float64) bool { return p < 25 || p > 75 }))
	fairShare, lulls := Rate{fair, len(f.pairings)}.Percent(), all.Lulls.FineMedian()
	targets := append([]Target{
		d.within("each weapon wins", f.weapons, want.Wins[0], want.Wins[1], "%"),
		d.judge("nine pairings in ten are within 25-75%", fmt.Sprintf("%.1f%%", fairShare), fairShare >= 90),
		d.within("each pairing is within", f.pairings, want.Pairings[0], want.Pairings[1], "%"),
		sides("over all mirror matches the left side wins", []float64{f.leftSide.Percent()}, f.leftSide.Fights),
		d.within("the last third takes, against the first,", []float64{all.SnowballRatio()}, want.Snowball, math.Inf(1), " times the HP"),
		d.within("for each weapon, that is", f.snowballs, 2, math.Inf(1), " times"),
		d.judge("gaps of over 2 s fill at most 20% of a fight", fmt.Sprintf("%.1f%%", lulls), lulls <= 20),
	}, lengths...)
	if d.Arena != "" {
		// The weapons are tuned for the box. Elsewhere only their wins have a target.
		for i := range targets {
			targets[i].Want, targets[i].Verdict = "in the box, "+targets[i].Want, "shown"
		}
		targets[0] = d.within("each weapon wins", f.weapons, 30, 70, "%")
	}
	return targets
}
