package ebb

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// bench is three balls that hold nothing, and stay where they are put: one with some moves, its enemy 80 px away, and its ally.
type bench struct {
	watched
	t               *testing.T
	run             *loop.Run
	me, enemy, ally *world.Ball
}

func newBench(t *testing.T, moves string) bench {
	t.Helper()
	const others = "[[fighter]]\nweapon = 'nothing'\n[[fighter]]\nweapon = 'nothing'\nteam = 'us'\n"
	m := matchOf(t, "arena = 'space'\n[[fighter]]\nweapon = 'w'\nteam = 'us'\n"+others+"[[weapon]]\nname = 'w'\nnumbers = { n = 0 }\nmove = ["+moves+"]")
	m.Measured, m.Entrants[0].Wounds, m.Entrants[2].Wounds = true, 40, 70
	f, run := start(t, m, 1, nil)
	for i, b := range f.Balls {
		b.Body.SetVelocity(fmath.Vec{})
		b.MoveTo(f.Arena.Place(fmath.Vec{}).Add([...]fmath.Vec{{X: -40}, {X: 40}, {Y: -70}}[i]))
	}
	return bench{f, t, run, f.Balls[0], f.Balls[1], f.Balls[2]}
}

func (b bench) wait(seconds float64) {
	testgame.Must(b.t, b.run.StepTo(b.run.Tick()+world.Ticks(seconds)))
}

func (b bench) hit(from, to *world.Ball, damage float64) {
	b.Land(world.Blow{From: from, To: to, Damage: damage, At: to.At})
}

// number returns the first ball's n.
func (b bench) number() float64 { return b.me.Arms[0].Number() }

func TestEachTriggerComesWhenItSays(t *testing.T) {
	hits := func(b bench) {
		for range 6 {
			b.hit(b.me, b.enemy, 1)
		}
	}
	tried := map[string]bool{}
	for _, c := range []struct {
		when, more string
		do         func(bench)
		want       float64
	}{
		{"start", "", nil, 1},
		{"every", "seconds = 0.3", nil, 3},
		{"ready", "", nil, 1},
		{"aimed", "", func(b bench) { b.wait(0.5) }, 1},
		{"hit", "", hits, 6},
		{"hit", "nth = 3", hits, 2},
		{"hit", "once = true", hits, 1},
		{"hit", "chance = 0", hits, 0},
		{"hit", "cooldown = 0.5", func(b bench) { hits(b); b.wait(0.6); hits(b) }, 2},
		{"hit", "", func(b bench) { b.hit(b.enemy, b.me, 1) }, 0},
		{"hurt", "", func(b bench) { b.hit(b.enemy, b.me, 1) }, 1},
		{"parry", "", func(b bench) { b.Parry(b.enemy.Arms[0], b.me.Arms[0], b.me.At) }, 1},
		{"bump", "once = true", func(b bench) { b.me.Push(fmath.V(200, 0)) }, 1},
		{"wall", "once = true", func(b bench) { b.me.Push(fmath.V(-200, 0)) }, 1},
		{"low", "", nil, 0},
		{"low", "below = 0.7", nil, 1},
		{"knockout", "", func(b bench) { b.hit(b.me, b.enemy, 100) }, 1},
		{"out", "", func(b bench) { b.hit(b.enemy, b.me, 100) }, 1},
		{"start", "within = 20", nil, 0},
		{"start", "within = 60", nil, 1},
	} {
		tried[c.when] = true
		// A roll of a one-sided die is no growth, which a crowd would thin.
		b := newBench(t, fmt.Sprintf("{ when = %q, do = 'roll', number = 'n', amount = 1%s }", c.when, strings.TrimSuffix(", "+c.more, ", ")))
		if b.wait(0.02); c.do != nil {
			c.do(b)
		}
		if b.wait(0.98); float64(len(b.events("move"))) != c.want || b.number() != min(c.want, 1) {
			t.Errorf("when = %q, %s: it was made %d times, want %v", c.when, c.more, len(b.events("move")), c.want)
		}
	}
	b := newBench(t, `{ when = "start", do = "shoot", path = "still", name = "a", count = 2, life = 0.2 }, { when = "start", do = "shoot", path = "still", life = 0.2 },
		{ when = "end", of = "a", do = "grow", number = "n", add = 1 }`)
	if tried["end"] = true; b.number() != 0 {
		t.Error("a shot has ended at the start")
	} else if b.wait(0.5); b.number() != 2 {
		t.Errorf("%v shots with the name ended, want 2", b.number())
	}
	for _, when := range move.Triggers() {
		if !tried[when.Name] {
			t.Errorf("when = %q has no test", when.Name)
		}
	}
}

// events returns those of one type, as a user's program would read them.
func (b bench) events(kind string) (all []map[string]any) {
	for _, e := range b.run.Events() {
		var keys map[string]any
		data, err := json.Marshal(e)
		testgame.Must(b.t, err)
		if testgame.Must(b.t, json.Unmarshal(data, &keys)); e.Type == kind {
			all = append(all, keys)
		}
	}
	return all
}

func TestEachActionDoesWhatItSays(t *testing.T) {
	hp := func(b bench) any { return b.Result().HP }
	number := func(b bench) any { return b.number() }
	idle := newBench(t, "")
	idle.wait(0.4)
	gap := func(b bench) any {
		by := b.enemy.At.Sub(b.me.At).Len() - idle.enemy.At.Sub(idle.me.At).Len()
		return map[bool]string{by < -10: "nearer", by > 10: "further"}[true]
	}
	afterHit := func(b bench) any { b.hit(b.enemy, b.me, 10); return hp(b) }
	tried := map[string]bool{}
	for _, c := range []struct {
		do, keys string
		get      func(bench) any
		want     string
	}{
		{"grow", "number = 'n', add = 'hp / 4'", number, "15"},
		{"grow", "number = 'damage', times = 3, add = 2", func(b bench) any { return b.me.Arms[0].HitDamage }, "5"},
		{"grow", "number = 'size', times = 2", func(b bench) any { return b.me.Radius / b.enemy.Radius }, "2"},
		{"roll", "number = 'n'", func(b bench) any { return slices.Contains([]float64{1, 2, 3, 4, 5, 6}, b.number()) }, "true"},
		{"damage", "amount = 7", hp, "[60 93 30]"},
		{"damage", "amount = 7, target = 'allies'", hp, "[53 100 23]"},
		{"heal", "amount = 7", hp, "[67 100 30]"},
		{"heal", "amount = 7, target = 'weakest'", hp, "[60 100 37]"},
		{"heal", "amount = 'missing * 2'", hp, "[100 100 30]"},
		{"shield", "amount = 7", afterHit, "[57 100 30]"},
		{"status", "status = 'armor', amount = 0.5", afterHit, "[55 100 30]"},
		{"status", "status = 'armor', amount = 0.5, life = 0.1", afterHit, "[50 100 30]"},
		{"status", "status = 'ghost'", afterHit, "[60 100 30]"},
		{"status", "status = 'stun'", func(b bench) any { return b.enemy.Stunned() }, "true"},
		{"status", "status = 'slow'", func(b bench) any { return b.enemy.Tempo }, "0.5"},
		{"status", "status = 'haste'", func(b bench) any { return b.me.Tempo }, "1.6"},
		{"status", "status = 'freeze', amount = 1", func(b bench) any { b.hit(b.me, b.enemy, 10); return b.enemy.HP }, "80"},
		{"shoot", "amount = 7, count = 2, spread = 0", hp, "[60 86 30]"},
		{"shoot", "count = 5, path = 'orbit'", func(b bench) any { return len(b.Shots()) }, "5"},
		{"beam", "amount = 7, target = 'nearest'", hp, "[60 93 30]"},
		{"blast", "amount = 7, radius = 70", hp, "[60 93 30]"},
		{"blast", "amount = 7, radius = 20", hp, "[60 100 30]"},
		{"zone", "amount = 7, target = 'nearest'", func(b bench) any { b.wait(0.3); return hp(b) }, "[60 86 30]"},
		{"summon", "count = 3, hp = 4", func(b bench) any { return fmt.Sprint(len(b.Balls), b.Balls[5].HP, b.Balls[5].Team == b.me.Team) }, "6 4 true"},
		{"dash", "amount = 10", gap, "nearer"},
		{"pull", "amount = 10", gap, "nearer"},
		{"push", "amount = 10", gap, "further"},
		{"teleport", "amount = 5", func(b bench) any { return b.me.At.X > 0 }, "true"},
		{"become", "weapon = 'bow+saw', name = 'Hen', size = 2", func(b bench) any { return fmt.Sprint(b.me.Def.Name, len(b.me.Arms), b.me.Size, b.me.HP) }, "Hen2 2 60"},
		{"say", "text = 'Hi'", func(b bench) any { return b.events("move")[0]["do"] }, "say"},
	} {
		tried[c.do] = true
		b := newBench(t, fmt.Sprintf("{ when = 'start', do = %q, %s }", c.do, c.keys))
		b.wait(0.4)
		if got := fmt.Sprint(c.get(b)); got != c.want {
			t.Errorf("do = %q, %s: got %s, want %s", c.do, c.keys, got, c.want)
		}
	}
	b := newBench(t, "{ when = 'out', do = 'revive', amount = 25 }")
	for _, want := range []int{25, 0} {
		b.hit(b.enemy, b.me, 100)
		if b.wait(0.7); b.me.HP != want {
			t.Errorf("it comes back with %d HP, want %d", b.me.HP, want)
		}
	}
	for _, do := range move.Actions() {
		if !tried[do.Name] && do.Name != "revive" {
			t.Errorf("do = %q has no test", do.Name)
		}
	}
}

func TestAHitEventHasItsDamageAndWhoDealtIt(t *testing.T) {
	b := newBench(t, "{ when = 'start', do = 'damage', amount = 7 }")
	b.wait(0.1)
	if got, want := fmt.Sprint(b.events("hit")), "[map[by:2 damage:7 node:3 tick:0 type:hit]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALoopMeetsItsLimitAndSaysSoOnce(t *testing.T) {
	m := matchOf(t, strings.Repeat("[[fighter]]\nweapon = 'saw'\nhp = 1000\nmove = [{ when = 'hurt', do = 'damage', amount = 1 }]\n", 2))
	var notes []string
	m.Note = func(note string) { notes = append(notes, note) }
	f, _ := start(t, m, 1, nil)
	for range 2 {
		f.Land(world.Blow{From: f.Balls[0], To: f.Balls[1], At: f.Balls[1].At})
	}
	if got := fmt.Sprint(f.Result().HP, notes); got != "[994 994] [some of the damage moves were left out: moves set one another off at most 6 times in a row]" {
		t.Error(got)
	}
}

func TestAFusionsArrowsBurn(t *testing.T) {
	for weapon, want := range map[string]bool{"bow": false, "bow+torch": true, "torch+bow": true} {
		f, run := start(t, matchup(t, 0, weapon+",nothing"), 1, nil)
		enemy, arrows := f.Balls[1], 0
		// Each arrow is made to hit, with no damage of its own, and nothing else lands.
		for ; arrows < 6; testgame.Must(t, run.Step()) {
			for _, a := range f.Balls[0].Arms {
				a.StrikeWait = 1
			}
			for _, s := range f.Shots() {
				if s.End(); s.Kind.Name == "arrow" {
					arrows++
					f.Land(world.Blow{Arm: s.Arm, From: s.Owner, To: enemy, Shot: s, At: enemy.At})
				}
			}
		}
		if (enemy.HP < 100) != want || want && enemy.LastCause() != "fire" {
			t.Errorf("%s: its enemy has %d HP, and last lost some to %q", weapon, enemy.HP, enemy.LastCause())
		}
	}
}

func TestAnyTwoWeaponsFuse(t *testing.T) {
	roster := rules.Newest().Roster
	for i, first := range roster {
		// The step changes with the weapon, so that each meets kinds that are far apart in the list.
		name := first + "+" + roster[(7*i+3)%len(roster)]
		if f := play(t, matchup(t, 0, name+",sword"), uint64(i), keepsOrder); f.Balls[0].Hits == 0 {
			t.Errorf("%s never hit", name)
		}
	}
}

func TestAPickupGoesToWhoeverTouchesIt(t *testing.T) {
	m := matchOf(t, strings.Repeat("[[fighter]]\nweapon = 'nothing'\n", 2)+"[[pickup]]\nname = 'apple'\nseconds = 0.5\nmove = [{ do = 'heal', amount = 3 }]")
	m.Measured, m.Entrants[0].Wounds, m.Entrants[1].Wounds = true, 99, 99
	f, run := start(t, m, 1, nil)
	testgame.Must(t, run.StepTo(world.Ticks(30)))
	want := []int{1, 1}
	for _, e := range (bench{t: t, run: run}).events("pickup") {
		want[map[any]int{"2": 0, "3": 1}[e["node"]]] += 3
	}
	if got := f.Result().HP; !slices.Equal(got, want) || slices.Min(got) == 1 {
		t.Errorf("the HP is %v, want %v", got, want)
	}
}

func TestThePanelsDamageIsWhatAHitTakes(t *testing.T) {
	for _, weapon := range []string{"base = 'sword'", "base = 'blade'\nmove = [{ when = 'wall', do = 'grow', number = 'damage', add = 1 }]"} {
		f, _ := start(t, matchOf(t, "[[fighter]]\nweapon = 'w'\npower = 4\n[[fighter]]\nweapon = 'saw'\n[[weapon]]\nname = 'w'\npower = 5\n"+weapon), 1, nil)
		arm, enemy := f.Balls[0].Arms[0], f.Balls[1]
		shown := arm.Number()
		if arm.Hurt(enemy, enemy.At, nil); fmath.Round(shown) != 100-enemy.HP || shown < 15 {
			t.Errorf("%s: the panel shows %v, and a hit takes %d", weapon, shown, 100-enemy.HP)
		}
	}
}

func TestAStormDoesNotCrowdOutANewPhase(t *testing.T) {
	b := newBench(t, `{ when = "every", seconds = 0.02, do = "shoot", count = 150, life = 0.02, amount = 0 }, { when = "low", do = "summon", count = 3 }`)
	b.wait(1)
	b.hit(b.enemy, b.me, 20)
	if b.wait(0.2); len(b.Balls) != 6 {
		t.Errorf("there are %d balls, want 6", len(b.Balls))
	}
}

func TestFusingWithACopyAgainAndAgainTakesNoMoreMemory(t *testing.T) {
	const fighter = "[[fighter]]\nweapon = %q\nmove = [{ when = 'every', seconds = 0.1, do = 'become', weapon = 'other', keep = true }, { when = 'every', seconds = 0.15, do = 'become', weapon = 'gun', keep = true }]\n"
	f, run := start(t, matchOf(t, fmt.Sprintf(fighter+fighter, "saw", "bow")), 1, nil)
	testgame.Must(t, run.StepTo(world.Ticks(1.52)))
	if g := f.Balls[0].Def.Gear; g.Second == nil || g.About != rules.Newest().Weapon("saw").About+"; "+g.Second.About || len(g.About) > 200 {
		t.Errorf("%s is about %d bytes", g.Name, len(g.About))
	}
}
