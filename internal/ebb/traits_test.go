package ebb

import (
	"fmt"
	"slices"
	"testing"

	"github.com/retake-engine/retake/internal/engine/take"

	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Two harmless swords stand for any weapons. The first lands two hits of 10 HP by hand, and then two seconds pass.
func TestEachTraitDoesWhatItSays(t *testing.T) {
	const harmless = "[[weapon]]\nname = 'w'\nbase = 'fists'\n"
	for _, c := range []struct{ attacker, victim, want string }{
		{"", "", "50 80, shots 0"},
		{"poison = 4", "", "50 76, shots 0"},
		{"burn = 1.6", "", "50 77, shots 0"},
		{"freeze = 1", "", "50 70, shots 0"},
		{"lifesteal = 0.25", "", "55 80, shots 0"},
		{"split = 1", "", "50 80, shots 2"},
		{"crit = 1", "", "50 40, shots 0"},
		{"regen = 3", "", "56 80, shots 0"},
		{"", "thorns = 0.35", "43 80, shots 0"},
		{"thorns = 1", "thorns = 1", "30 80, shots 0"},
		{"", "armor = 0.25", "50 85, shots 0"},
	} {
		m := matchOf(t, fmt.Sprintf("rules = 2\n[[fighter]]\nweapon = 'w'\ntraits = { %s }\n[[fighter]]\nweapon = 'w'\ntraits = { %s }\n%s", c.attacker, c.victim, harmless))
		m.Entrants[0].Wounds, m.Measured = 50, true
		f, run := start(t, m, 1, nil)
		a, b := f.Balls[0], f.Balls[1]
		for range 2 {
			f.Land(world.Blow{From: a, To: b, Damage: 10, At: b.At})
		}
		shots := len(f.Shots())
		for _, s := range f.Shots() {
			s.End()
		}
		a.Pin(9)
		b.Pin(9)
		testgame.Must(t, run.StepTo(world.Ticks(2.1)))
		hits := len(slices.DeleteFunc(slices.Clone(run.Events()), func(e take.Event) bool { return e.Type != "hit" }))
		if got := fmt.Sprintf("%d %d, shots %d", a.HP, b.HP, shots); got != c.want || hits > 4 {
			t.Errorf("{%s} against {%s}: got %s in %d hits, want %s", c.attacker, c.victim, got, hits, c.want)
		}
	}
	speedAfter := func(traits string) float64 {
		f, _ := start(t, matchOf(t, "[[fighter]]\nweapon = 'saw'\ntraits = ["+traits+"]\n[[fighter]]\nweapon = 'saw'"), 1, nil)
		a, b := f.Balls[0], f.Balls[1]
		before := b.Body.Velocity()
		f.Land(a.Arms[0].Blow(b, a.At, nil))
		return b.Body.Velocity().Sub(before).Len()
	}
	if plain, shoved := speedAfter(""), speedAfter("'knockback'"); fmt.Sprintf("%.0f %.0f", plain, shoved) != "110 330" {
		t.Errorf("a hit pushes by %v, and with knockback by %v", plain, shoved)
	}
}
