package ebb

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world"
)

const usualWild = 160

var wild = flag.Int("weapons", usualWild, "how many random weapons to try")

// wildWriter writes weapons from the reader's own tables, and leans toward loops and the ends of every range.
type wildWriter struct {
	rng   *fmath.Rand
	names []string
}

func oneOf[T any](rng *fmath.Rand, all ...T) T { return all[rng.Int(len(all))] }

func (w wildWriter) value(k move.Key) string {
	quoted := func(all ...string) string { return fmt.Sprintf("%q", oneOf(w.rng, all...)) }
	switch {
	case k.Kind == move.NumberKind && w.rng.Int(4) == 0:
		return quoted("n", "m", "n * 1000", "damage", "hits", "missing / 7", "size * -3")
	case k.Kind == move.NumberKind:
		return fmt.Sprint(oneOf(w.rng, k.Least, k.Most, fmath.Clamp(float64(w.rng.Int(12)), k.Least, k.Most), w.rng.Range(k.Least, k.Most)))
	case k.Kind == move.SwitchKind:
		return oneOf(w.rng, "true", "false")
	case k.Kind == move.ChoiceKind:
		return quoted(oneOf(w.rng, k.Choices()...).Name)
	case k.Kind == move.PictureKind:
		return quoted("🍎")
	case k.Name == "number":
		return quoted("n", "m", "damage", "reach", "spin", "cooldown", "speed", "size")
	case k.Name == "weapon":
		return quoted("self", "other", oneOf(w.rng, w.names...), oneOf(w.rng, rules.Newest().Names()...))
	case k.Name == "color":
		return quoted("red")
	}
	return quoted("a")
}

func (w wildWriter) move() string {
	when, do := oneOf(w.rng, move.Triggers()...), oneOf(w.rng, move.Actions()...)
	text := fmt.Sprintf("[[weapon.move]]\nwhen = %q\ndo = %q\n", when.Name, do.Name)
	for i, u := range slices.Concat(when.Keys, do.Keys, move.Common()) {
		if u.Name == "caption" { // it is no part of a fight
			continue
		}
		if oneIn := 2 + 10*min(i/(len(when.Keys)+len(do.Keys)), 1); u.Usual == (move.Needed{}) || w.rng.Int(oneIn) == 0 {
			text += u.Name + " = " + w.value(u.Key()) + "\n"
		}
	}
	return text
}

// wildMatch has four fighters, each with a weapon of its own. A move that the reader refuses is drawn again.
func wildMatch(seed uint64) string {
	w, v := wildWriter{fmath.NewRand(seed, 11), []string{"w0", "w1", "w2", "w3"}}, rules.Newest()
	text := fmt.Sprintf("arena = %q\npickups = [%q]\nsudden_death = %d\n", oneOf(w.rng, v.ArenaNames()...), oneOf(w.rng, v.Pickups()...).Name, oneOf(w.rng, 3, 10, 20))
	for i, name := range w.names {
		text += fmt.Sprintf("[[fighter]]\nweapon = %q\nteam = %d\nhp = %d\n", name, oneOf(w.rng, i, i%2), oneOf(w.rng, 1, 100, 100, 5000, v.World().MaxHP))
	}
	reads := func(weapon string) bool {
		weapon = strings.NewReplacer(`"w0"`, `"w"`, `"w1"`, `"w"`, `"w2"`, `"w"`, `"w3"`, `"w"`).Replace(weapon)
		_, err := project.Parse("w,w", project.Request{Files: fstest.MapFS{"c": {Data: []byte(weapon)}}, Weapons: "c", Pictures: picture.Blank()})
		return err == nil
	}
	for _, name := range w.names {
		base := oneOf(w.rng, "nothing", "blade", oneOf(w.rng, v.Roster...), oneOf(w.rng, v.Roster...)+"+"+oneOf(w.rng, v.Roster...))
		weapon := fmt.Sprintf("[[weapon]]\nname = %q\nbase = %q\npower = %v\nnumbers = { n = %v, m = 1 }\n", name, base, oneOf(w.rng, 0.001, 1, 1, 1000), oneOf(w.rng, 0, 3, -1e6, 1e6))
		for moves := 1 + w.rng.Int(8); moves > 0; {
			if more := weapon + w.move(); reads(more) {
				weapon, moves = more, moves-1
			}
		}
		text += weapon
	}
	return text
}

// go test ./internal/ebb -run RandomWeapons -weapons 20000 -v is the long form. Its digest must be the same on every CPU.
func TestRandomWeaponsKeepOrderAndEnd(t *testing.T) {
	const parts, usualDigest = 4, "ac903d80f49785d6"
	count := *wild
	if testing.Short() {
		count = 16
	}
	ends := make([]string, count/4)
	t.Run("all", func(t *testing.T) {
		for part := range parts {
			t.Run(fmt.Sprint(part), func(t *testing.T) {
				t.Parallel()
				for seed := part; seed < len(ends); seed += parts {
					f := play(t, matchOf(t, wildMatch(uint64(seed))), uint64(seed), func(f *world.Fight) {
						if keepsOrder(f); len(f.Balls) > len(f.Match.Entrants)+world.AllHelpers {
							f.Run.Fail(fmt.Errorf("there are %d balls", len(f.Balls)))
						}
					})
					ends[seed] = fmt.Sprint(f.Decided(), f.Result().HP, f.Balls[f.Winner].At)
				}
			})
		}
	})
	digest := fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(ends, "\n"))))
	if t.Log("digest", digest); count == usualWild && digest != usualDigest {
		t.Errorf("the fights have the digest %s, want %s", digest, usualDigest)
	}
}
