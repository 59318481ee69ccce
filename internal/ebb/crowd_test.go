package ebb

import (
	"fmt"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world"
)

func TestARoyaleHasAnEvenPace(t *testing.T) {
	const sides = 80
	v := rules.Newest()
	for seed := range min(max(*matches/60, 1), 400) {
		text := fmt.Sprintf("arena = %q\n", v.ArenaNames()[seed%len(v.Arenas)])
		for i := range sides {
			// Every third royale has one weapon for all, as a cast with a weapon does.
			text += fmt.Sprintf("[[fighter]]\nweapon = %q\n", v.Roster[(seed/3+i*min(seed%3, 1))%len(v.Roster)])
		}
		var falls []float64
		play(t, matchOf(t, text), uint64(seed), func(f *world.Fight) {
			down := 0
			for _, b := range f.Entrants() {
				down += 1 - min(b.HP, 1)
			}
			for len(falls) < down {
				falls = append(falls, float64(f.Run.Tick())/retake.TickRate)
			}
		})
		var fifths [5]int
		end := falls[sides-2]
		for _, at := range falls {
			fifths[min(int(5*at/end), 4)]++
		}
		if final := end - falls[sides-3]; falls[0] > 4 || max(fifths[0], fifths[1], fifths[2], fifths[3], fifths[4]) > (sides-1)*2/5 || final < 4 {
			t.Errorf("seed %d: the first falls at %.1f s, the fifths have %v, and the last two get %.1f s of %.1f", seed, falls[0], fifths, final, end)
		}
	}
}

// felled returns how many of a hundred weak men one fighter fells, on average.
func felled(t *testing.T, weapon string, size float64, fights int) (mean float64) {
	m := matchOf(t, fmt.Sprintf("[[fighter]]\nweapon = %q\nsize = %v\nhp = 500\n[[fighter]]\nweapon = 'dagger'\ncount = 100\nhp = 3", weapon, size))
	for seed := range uint64(fights) {
		for _, hp := range play(t, m, seed, nil).Result().HP[1:] {
			mean += float64(1-min(hp, 1)) / float64(fights)
		}
	}
	return mean
}

func TestNoWeaponGetsWorseByGrowing(t *testing.T) {
	weapons := []string{"fists"}
	if *matches >= 1000 {
		weapons = rules.Newest().Roster
	}
	for _, weapon := range weapons {
		const fights, chance = 3, 10 // men
		small, large, giant := felled(t, weapon, 1, fights), felled(t, weapon, 2, fights), felled(t, weapon, 4, fights)
		if large < small-chance || giant < large-chance || weapon == "fists" && giant < 90 {
			t.Errorf("%s fells %.0f at size 1, %.0f at size 2 and %.0f at size 4", weapon, small, large, giant)
		}
	}
}
