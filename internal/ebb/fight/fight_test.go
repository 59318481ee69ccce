package fight

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

func parse(t testing.TB, matchup string) *match.Match {
	t.Helper()
	m, err := match.Parse(matchup, match.Newest())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// watched is a fight with a function that looks at it after every update.
type watched struct {
	*fight
	look func(*fight)
}

func (w watched) Update(r *retake.Run) {
	w.fight.Update(r)
	w.look(w.fight)
}

// simulate fights seeds from 1 up. Look is called from several goroutines.
func simulate(t testing.TB, m *match.Match, runs int, look func(*fight), each func(capture.Outcome, Result)) {
	t.Helper()
	stage := NewStage(m, theme.All()[0], false)
	source, err := capture.Open(retake.Spec{Name: "ebb", New: func(r *retake.Run) retake.Game { return watched{New(r, stage).(*fight), look} }}, capture.Config{})
	if err == nil {
		err = capture.Simulate(context.Background(), source, capture.SimOptions{Runs: runs}, func(o capture.Outcome) error {
			var result Result
			err := json.Unmarshal(o.Result, &result)
			each(o, result)
			return err
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}

// keepsOrder fails the run if anything has left the arena, is NaN, or has negative HP.
func keepsOrder(f *fight) {
	for _, b := range f.fighters {
		if !arena().Grow(1-b.radius).Contains(b.body.Position()) || !(b.body.Velocity().Len() < 1e4) || b.hp < 0 {
			f.run.Fail(fmt.Errorf("tick %d: %s is at %v with velocity %v and %d HP", f.run.Tick(), b.def.Name, b.body.Position(), b.body.Velocity(), b.hp))
		}
	}
	for _, s := range f.shots {
		if s.node.Alive() && !arena().Contains(s.body.Position()) {
			f.run.Fail(fmt.Errorf("tick %d: a %s is at %v", f.run.Tick(), s.node.Name, s.body.Position()))
		}
	}
}

func endsProperly(t *testing.T, m *match.Match) func(capture.Outcome, Result) {
	return func(o capture.Outcome, r Result) {
		if !o.Ended || o.Ticks > 90*retake.TickRate || r.HP[r.Winner] < 1 || slices.Min(r.HP) != 0 || o.Score < 0 || o.Score > 100 {
			t.Fatalf("%s, seed %d: %d ticks, score %v, %+v", m.Matchup(), o.Seed, o.Ticks, o.Score, r)
		}
		for i, hp := range r.HP {
			if hp > 0 && m.Fighters[i].Team != m.Fighters[r.Winner].Team {
				t.Fatalf("%s, seed %d: a loser has HP left: %+v", m.Matchup(), o.Seed, r)
			}
		}
	}
}

func TestNothingEscapesInTenThousandFights(t *testing.T) {
	runs := 280 // for each of 36 pairings
	if testing.Short() {
		runs = 2
	}
	weapons := match.WeaponNames(match.Newest().Weapons)
	for _, left := range weapons {
		for _, right := range weapons {
			m := parse(t, left+","+right)
			simulate(t, m, runs, keepsOrder, endsProperly(t, m))
		}
	}
}

func TestCrowdsAndExtremeNumbersEndInTime(t *testing.T) {
	for name, numbers := range map[string]match.Numbers{
		"feeble":  {Damage: 1, Reach: 10, Spin: 0.1, Cooldown: 60, Speed: 100},
		"frantic": {Damage: 1, Growth: 100, Reach: 70, Spin: 4.5, Cooldown: 0.1, Speed: 1200},
	} {
		t.Run(name, func(t *testing.T) {
			m := parse(t, "dagger,sword,bow,gun,saw,boomerang,saw,boomerang")
			for i := range m.Fighters {
				m.Fighters[i].HP, m.Fighters[i].Weapon.Numbers = match.MaxHP, numbers
			}
			simulate(t, m, 4, keepsOrder, endsProperly(t, m))
		})
	}
}

func TestSuddenDeathDrainsAnyHPAtTheSameRate(t *testing.T) {
	m := parse(t, "dagger,dagger,dagger")
	for i, hp := range []int{30, 101, 9999} {
		m.Fighters[i].HP, m.Fighters[i].Weapon.Damage = hp, 0
	}
	var halfway []int
	simulate(t, m, 1, func(f *fight) {
		if f.run.Tick() == ticks(72.5) {
			halfway = []int{f.fighters[0].hp, f.fighters[1].hp, f.fighters[2].hp}
		}
	}, endsProperly(t, m))
	if want := []int{15, 51, 5000}; !slices.Equal(halfway, want) {
		t.Errorf("halfway through, the HP is %v, want %v", halfway, want)
	}
}

func TestTeammatesDoNoHarm(t *testing.T) {
	m := parse(t, "gun,saw,sword,bow")
	m.Teams = []match.Team{{Members: []int{0, 1, 2}}, {Members: []int{3}}}
	m.Fighters[1].Team, m.Fighters[2].Team, m.Fighters[3].Team = 0, 0, 1
	m.Fighters[3].Weapon.Damage = 0
	simulate(t, m, 10, keepsOrder, func(o capture.Outcome, r Result) {
		if !slices.Equal(r.HP, []int{100, 100, 100, 0}) {
			t.Errorf("seed %d ends with HP %v", o.Seed, r.HP)
		}
	})
}

func TestEveryHitGrowsTheWeapon(t *testing.T) {
	for _, name := range match.WeaponNames(match.Newest().Weapons) {
		hits, grown := 0, 0.0
		simulate(t, parse(t, name+",bow"), 1, func(f *fight) {
			b := f.fighters[0]
			if now := b.weapon.grown(); b.hits > hits && now <= grown {
				f.run.Fail(fmt.Errorf("%s: hit %d leaves its number at %v", name, b.hits, now))
			}
			hits, grown = b.hits, b.weapon.grown()
		}, func(_ capture.Outcome, r Result) {
			if r.Hits[0] < 3 {
				t.Errorf("%s landed only %d hits", name, r.Hits[0])
			}
		})
	}
}

func TestHitStopsAreRationed(t *testing.T) {
	rules := match.Newest()
	last, stops := -ticks(rules.StopAlways), 0
	simulate(t, parse(t, "dagger,gun"), 1, func(f *fight) {
		tick := f.run.Tick()
		if f.lastStop == tick && tick-last < ticks(rules.StopNever) || f.story.lastHit == tick && tick > 0 && tick-f.lastStop >= ticks(rules.StopAlways) {
			f.run.Fail(fmt.Errorf("tick %d: the last stops were at %d and %d", tick, last, f.lastStop))
		}
		if f.lastStop == tick {
			last, stops = tick, stops+1
		}
	}, func(capture.Outcome, Result) {})
	if stops < 5 {
		t.Errorf("only %d hit-stops", stops)
	}
}

func TestWhooshPitch(t *testing.T) {
	for progress, want := range map[float64]float64{0: 1, 0.375: 1.9, 0.75: 2.8, 0.875: 2.8 + 2.8/(math.E+1), 1: 5.6} {
		if got := whooshPitch(1, 2.8, progress); math.Abs(got-want) > 1e-9 {
			t.Errorf("at %v the pitch is %v, want %v", progress, got, want)
		}
	}
}

func TestScoreIsTheDocumentedSum(t *testing.T) {
	// A made-up story, put in the place of a real one at 20 s.
	var report retake.Report
	simulate(t, parse(t, "saw,bow"), 1, func(f *fight) {
		if f.run.Tick() != ticks(20) {
			return
		}
		staged := *f
		staged.fighters = []*fighter{{def: f.fighters[0].def, hp: 5}, {def: f.fighters[1].def}}
		staged.winner, staged.decided = 0, ticks(20)
		staged.story = story{leadChanges: 2, firstHit: ticks(1), lastHit: ticks(20), longestLull: ticks(4.5), moments: []int{0, 100, 100, ticks(15), 10, 40}}
		report = staged.Report()
	}, func(capture.Outcome, Result) {})
	if want := 30 + 12.5 + 20 + 7.5 + 10; report.Score != want || !strings.Contains(report.Why, "30% behind") {
		t.Errorf("score %v, want %v: %s", report.Score, want, report.Why)
	}
}

func TestPortraitTextIsLargeAndInsideTheSafeArea(t *testing.T) {
	for count := match.MinFighters; count <= match.MaxFighters; count++ {
		m := parse(t, strings.Repeat("boomerang,", count))
		m.Title, m.Fighters[0].Name = strings.Repeat("Wide ", 30), strings.Repeat("長い", 30)
		s := NewStage(m, theme.All()[0], true)
		upperHalf := fmath.Rect{Min: fmath.V(0, phoneTop), Max: fmath.V(270, 240)}
		for i, p := range s.panels {
			name := s.labels().names[i]
			if !upperHalf.Contains(p.box.Min) || !upperHalf.Contains(p.box.Max) || name.size < phoneText || name.width() > p.nameWidth(false) || i > 0 && name.text != "Boomerang" {
				t.Errorf("%d fighters: panel %v holds %+v", count, p.box, name)
			}
		}
		if title := s.labels().title; title.size < phoneText || title.width() > 270 || !strings.HasSuffix(title.text, "…") {
			t.Errorf("%d fighters: the title is %+v", count, title)
		}
		if card := s.camera.ToScreen(arena().Center(), s.Size).Add(fmath.V(cardWidth/2, cardHeight/2)); !s.safe.Contains(card) {
			t.Errorf("%d fighters: the winner's card reaches %v", count, card)
		}
	}
}

func BenchmarkFight(b *testing.B) {
	simulate(b, parse(b, "saw,boomerang"), b.N, func(*fight) {}, func(capture.Outcome, Result) {})
}
