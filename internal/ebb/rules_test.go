package ebb

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/part/trait"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

var matches = flag.Int("matches", 240, "how many random matches to fight")

func matchOf(t testing.TB, text string) *contest.Match {
	t.Helper()
	plan, err := project.Read("m", project.Request{Files: fstest.MapFS{"m": {Data: []byte(text)}}})
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return plan.Match(plan.Entries, plan.Arena)
}

func matchup(t testing.TB, version int, weapons string) *contest.Match {
	t.Helper()
	plan, err := project.Parse(weapons, project.Request{Rules: version})
	testgame.Must(t, err)
	return plan.Match(plan.Entries, plan.Arena)
}

// watched is a fight with a function that looks at it after every update.
type watched struct {
	*world.Fight
	contest contest.Contest
	look    func(*world.Fight)
}

func (w watched) Report() retake.Report  { return w.contest.Report() }
func (w watched) Result() contest.Result { return w.Report().Result.(contest.Result) }

func (w watched) Update(*retake.Run) {
	if w.Fight.Update(); w.look != nil {
		w.look(w.Fight)
	}
}

func (watched) Draw(*gfx.Canvas, retake.View) {}

// start logs the events of a match that is Measured.
func start(t testing.TB, m *contest.Match, seed uint64, look func(*world.Fight)) (f watched, run *loop.Run) {
	spec := retake.Spec{Name: "ebb", Engine: engineOf(m), New: func(r *retake.Run) retake.Game {
		c := m.Goal.Start(r, m)
		f = watched{c.Fight(), c, look}
		return f
	}}
	run = testgame.Start(t, testgame.Open(t, spec, session.Config{Seed: &seed, Silent: true}), loop.Mode{Bare: !m.Measured})
	return f, run
}

func engineOf(m *contest.Match) int {
	return rules.All()[slices.IndexFunc(rules.All(), func(v *rules.Version) bool { return v.World() == m.Rules })].Engine
}

// play fights to the end, and checks that there is a proper one.
func play(t testing.TB, m *contest.Match, seed uint64, look func(*world.Fight)) watched {
	t.Helper()
	f, run := start(t, m, seed, look)
	if err := run.Finish(t.Context(), world.Ticks(m.SuddenDeath+100)); err != nil || !run.Ended() {
		t.Fatalf("%s, seed %d: no end at tick %d: %v", m.Label(), seed, run.Tick(), err)
	}
	winner, score := f.Balls[f.Winner], f.Report().Score
	if winner.HP < 1 || score < 0 || score > 100 || m.Goal.About().ByHP && slices.ContainsFunc(f.Entrants(), func(b *world.Ball) bool { return b.HP > 0 && b.Team != winner.Team }) {
		t.Fatalf("%s, seed %d: score %v, %+v", m.Label(), seed, score, f.Result())
	}
	return f
}

// keepsOrder fails the run if anything has left the arena, is NaN, has negative HP or passes its limit.
func keepsOrder(f *world.Fight) {
	outside := func(at fmath.Vec, radius float64) bool { return !(f.Arena.Keep(at, radius).Sub(at).Len() < 1) }
	for _, b := range f.Balls {
		if !b.Out && (outside(b.Body.Position(), b.Radius) || !(b.Body.Velocity().Len() < 1e5) || b.HP < 0 || math.IsNaN(b.Arms[0].Number()+b.Body.Angle())) {
			f.Run.Fail(fmt.Errorf("%s is at %v with velocity %v and %d HP", b.Def.Name, b.Body.Position(), b.Body.Velocity(), b.HP))
		}
	}
	if len(f.Shots()) > world.MaxShots {
		f.Run.Fail(fmt.Errorf("there are %d shots", len(f.Shots())))
	}
	for i := 0; i < len(f.Shots()) && f.Every(8); i++ {
		if s := f.Shots()[i]; outside(s.At, 0) || math.IsNaN(s.Damage+s.Velocity.X+s.Velocity.Y) {
			f.Run.Fail(fmt.Errorf("a shot of %s is at %v with velocity %v", s.Owner.Def.Name, s.At, s.Velocity))
		}
	}
}

// randomMatch writes a match file that leans toward the ends of every range.
func randomMatch(rng *fmath.Rand) string {
	var b strings.Builder
	maybe := func(oneIn int, key string, lo, hi float64) {
		if rng.Int(oneIn) == 0 {
			fmt.Fprintf(&b, "%s = %v\n", key, [...]float64{lo, hi, math.Max(math.Floor(rng.Range(lo, hi)), lo)}[rng.Int(3)])
		}
	}
	traits := func() {
		var levels []string
		for _, t := range trait.All() {
			if rng.Int(12) == 0 {
				levels = append(levels, fmt.Sprintf("%s = %v", t.Name, [...]float64{t.Usual, t.Most, 0}[rng.Int(3)]))
			}
		}
		fmt.Fprintf(&b, "traits = { %s }\n", strings.Join(levels, ", "))
	}
	fmt.Fprintf(&b, "arena = %q\n", arena.Names()[rng.Int(len(arena.Names()))])
	maybe(4, "sudden_death", 1, 40)
	kinds, fighters := rules.Newest().Weapons(), 2+rng.Int(2)*rng.Int(4)
	for i := range fighters {
		fmt.Fprintf(&b, "[[fighter]]\nweapon = 'w%d'\n", i)
		maybe(8, "hp", 1, 9999)
		maybe(4, "size", 0.5, 4)
		maybe(16, "count", 1, float64(128/fighters))
		traits()
		kind := kinds[rng.Int(len(kinds))]
		fmt.Fprintf(&b, "[[weapon]]\nname = 'w%d'\nbase = %q\n", i, kind.Name)
		stats := kind.Has()
		if traits(); rng.Int(3) == 0 {
			fmt.Fprintf(&b, "grows = %q\n", world.Stats[stats[rng.Int(len(stats))]].Key)
		}
		maybe(5, "growth", 0, 100)
		maybe(8, "heft", 0, 100)
		for _, stat := range stats {
			limits := [...][2]float64{world.Amount: {1, kind.Most}, world.Damage: {1, 200}, world.Reach: {10, 70}, world.Spin: {0.1, 4.5}, world.Cooldown: {0.1, 60}, world.Speed: {100, 1200}}[stat]
			maybe(5, world.Stats[stat].Key, limits[0], limits[1])
		}
	}
	return b.String()
}

// go test ./internal/ebb -run Random -matches 20000 is the long form.
func TestRandomMatchesKeepOrderAndEnd(t *testing.T) {
	const parts = 4
	count := *matches
	if testing.Short() {
		count = 8
	}
	for part := range parts {
		t.Run(fmt.Sprint(part), func(t *testing.T) {
			t.Parallel()
			for seed := uint64(part); seed < uint64(count); seed += parts {
				play(t, matchOf(t, randomMatch(fmath.NewRand(seed, 9))), seed, keepsOrder)
			}
		})
	}
}

func TestPushesInOneTickHaveALimit(t *testing.T) {
	f, _ := start(t, matchup(t, 2, "spear,spear"), 1, nil)
	for range 1000 {
		f.Balls[0].Push(fmath.V(1000, 0))
	}
	if speed := f.Balls[0].Body.Velocity().Len(); math.Abs(speed-f.Rules.MaxPushed) > 1 {
		t.Errorf("it flies at %v px/s", speed)
	}
}

func TestNothingEscapesUnderRules1(t *testing.T) {
	weapons := rules.Get(1).Roster
	for seed := range uint64(*matches * 3) {
		play(t, matchup(t, 1, weapons[seed%6]+","+weapons[seed/6%6]), seed, keepsOrder)
	}
	for _, numbers := range []world.Numbers{
		{Damage: 1, Reach: 10, Spin: 0.1, Cooldown: 60, Speed: 100}, {Damage: 1, Growth: 100, Reach: 70, Spin: 4.5, Cooldown: 0.1, Speed: 1200},
	} {
		m := matchup(t, 1, "dagger,sword,bow,gun,saw,boomerang,saw,boomerang")
		for i := range m.Entrants {
			m.Entrants[i].HP, m.Entrants[i].Gear.Numbers = 9999, numbers
		}
		if f := play(t, m, 1, keepsOrder); f.Run.Tick() > world.Ticks(90) {
			t.Errorf("%+v: it lasts %d ticks", numbers, f.Run.Tick())
		}
	}
}

func TestRules1DrainsAnyHPAtTheSameRate(t *testing.T) {
	m := matchup(t, 1, "dagger,dagger,dagger")
	for i, hp := range []int{30, 101, 9999} {
		m.Entrants[i].HP, m.Entrants[i].Gear.Numbers.Damage = hp, 0
	}
	f, run := start(t, m, 1, nil)
	if testgame.Must(t, run.StepTo(world.Ticks(72.5)+1)); !slices.Equal(f.Result().HP, []int{15, 51, 5000}) {
		t.Errorf("halfway through, the HP is %v", f.Result().HP)
	}
}

func TestSuddenDeathEndsInARealKnockout(t *testing.T) {
	const slow = "[[fighter]]\nweapon = 'w'\nhp = 9999\ntraits = { armor = 0.9, regen = 1000 }\n"
	for _, weapon := range []string{"base = 'bow'\ncooldown = 60\nspin = 0.1", "base = 'sword'", "base = 'shield'", "base = 'web'\ncooldown = 60"} {
		m := matchOf(t, "sudden_death = 5\n"+slow+slow+"[[weapon]]\nname = 'w'\ngrowth = 0\n"+weapon)
		if r := play(t, m, 1, nil).Result(); !r.SuddenDeath || r.Knockout != "hit" {
			t.Errorf("%s: %+v", weapon, r)
		}
	}
	for hp, want := range map[int]float64{5: 30, 100: 60, 500: 134, 9999: 480} {
		if got := matchOf(t, fmt.Sprintf("rules = 2\n[[fighter]]\nweapon = 'saw'\nhp = %d\n[[fighter]]\nweapon = 'bow'\nhp = 5", hp)).SuddenDeath; got != want {
			t.Errorf("with %d HP, sudden death is at %v s, want %v", hp, got, want)
		}
	}
}

func TestEveryWeaponGrowsInEveryArenaAndSparesItsTeam(t *testing.T) {
	for _, v := range rules.All() {
		for i, kind := range v.Weapons() {
			for j, place := range arena.All() {
				if j > 0 && (v.Number == 1 || testing.Short()) {
					break
				}
				// Its enemy does no harm, so all that a teammate loses is to spikes.
				m := matchup(t, v.Number, kind.Name+","+kind.Name+",sword")
				m.Arena, m.Teams = place, []world.Team{{Members: []int{0, 1}}, {Members: []int{2}}}
				m.Entrants[1].Team, m.Entrants[2].Team, m.Entrants[2].Gear.Numbers.Damage, m.Entrants[2].Gear.Numbers.Growth = 0, 1, 0, 0
				f := play(t, m, uint64(i), keepsOrder)
				best := slices.MaxFunc(f.Balls[:2], func(a, b *world.Ball) int { return a.Hits - b.Hits })
				// A mirror has copied the harmless sword, and a doubler can end it in three hits.
				if fresh := world.Model(best.Def, 0); best.Hits < cmp.Or(map[string]int{"doubler": 3}[kind.Name], 4) || kind.Name != "mirror" && best.Arms[0].Number() <= fresh.Arms[0].Number() {
					t.Errorf("%s in %s: %d hits took it to %v", kind.Name, place.Name, best.Hits, best.Arms[0].Number())
				}
				if hp := f.Result().HP; len(place.Spikes) == 0 && !f.SuddenDeath() && !slices.Equal(hp, []int{100, 100, 0}) {
					t.Errorf("%s in %s: the HP ends as %v", kind.Name, place.Name, hp)
				}
			}
		}
	}
}

func TestNoOrdinaryFightReachesACap(t *testing.T) {
	const hits = 150 // more than a duel at the usual HP can have, even against a healer
	for _, kind := range rules.Get(2).Weapons() {
		e := &world.Entrant{Gear: *kind}
		enough := hits
		if kind.Numbers.Heft > 0.03 {
			enough = hits / 3 // its hits get heavy, so far fewer end a fight
		}
		if before, after := world.Model(e, enough-8).Arms[0].Number(), world.Model(e, enough).Arms[0].Number(); after <= before {
			t.Errorf("%s stops at %v", kind.Name, after)
		}
	}
}

func TestHitStopsAreRationed(t *testing.T) {
	for _, v := range rules.All() {
		last, stops, stopped := -1000, 0, false
		play(t, matchup(t, v.Number, "sword,boomerang"), 1, func(f *world.Fight) {
			if f.Run.Dt() == 0 && !stopped {
				if f.Run.Tick()-last < world.Ticks(v.World().StopNever) {
					t.Errorf("rules %d: stops at ticks %d and %d", v.Number, last, f.Run.Tick())
				}
				last, stops = f.Run.Tick(), stops+1
			}
			stopped = f.Run.Dt() == 0
		})
		if stops < 3 {
			t.Errorf("rules %d: only %d hit-stops", v.Number, stops)
		}
	}
}

func TestACrowdGrowsAsItThins(t *testing.T) {
	first := 0.0
	f := play(t, matchup(t, 2, strings.Repeat("sword,", 128)), 1, func(f *world.Fight) {
		if keepsOrder(f); first == 0 {
			first = f.Scale()
		}
	})
	if first > 0.35 || f.Scale() < 2*first {
		t.Errorf("the balls went from a scale of %v to %v", first, f.Scale())
	}
	if f.Seconds < 20 {
		t.Errorf("128 balls last only %.0f s", f.Seconds)
	}
}

// One operation is a whole duel. Each weapon has its turn.
func BenchmarkDuel(b *testing.B) {
	for _, v := range rules.All() {
		b.Run(fmt.Sprint("rules", v.Number), func(b *testing.B) {
			var duels []*contest.Match
			for i, kind := range v.Weapons() {
				duels = append(duels, matchup(b, v.Number, kind.Name+","+v.Roster[(i+5)%len(v.Roster)]))
			}
			for i := 0; b.Loop(); i++ {
				play(b, duels[i%len(duels)], uint64(i), nil)
			}
		})
	}
}

// One operation is a duel between two of the weapons that are data alone.
func BenchmarkDataDuel(b *testing.B) {
	var duels []*contest.Match
	data := rules.Get(3).Roster[len(rules.Get(2).Roster):]
	for i, name := range data {
		duels = append(duels, matchup(b, 3, name+","+data[(i+5)%len(data)]))
	}
	for i := 0; b.Loop(); i++ {
		play(b, duels[i%len(duels)], uint64(i), nil)
	}
}

// One operation is a tick of a free-for-all with every weapon, in its first four seconds, while nobody falls.
func BenchmarkCrowd(b *testing.B) {
	weapons := rules.Get(2).Roster
	for _, count := range []int{16, 128} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var run *loop.Run
			for i := 0; b.Loop(); i++ {
				if round := i / 480; i%480 == 0 {
					b.StopTimer()
					m := matchup(b, 2, strings.Join(slices.Repeat(weapons, 8)[round*8%24:][:count], ","))
					for i := range m.Entrants {
						m.Entrants[i].HP = 9999
					}
					_, run = start(b, m, uint64(round), nil)
					b.StartTimer()
				}
				testgame.Must(b, run.Step())
			}
		})
	}
}
