//go:build !release

// Package invent thinks up weapons, keeps those that make good fights, and makes them fair.
//
// It imports only the engine's public packages, and the game.
package invent

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
)

//go:embed ideas.toml
var files embed.FS

// ideas is that file.
type ideas struct {
	Things  []thing           `toml:"thing"`
	Forms   []form            `toml:"form"`
	Growths map[string]growth `toml:"growth"`
	Twists  []twist           `toml:"twist"`
}

type thing struct {
	Name  string  `toml:"name"`
	Many  string  `toml:"many"`
	Emoji string  `toml:"emoji"`
	Angle float64 `toml:"angle"`
	Face  string  `toml:"face"`
	Use   string  `toml:"use"`
}

// form is a way of using a thing. Its keys and moves are lines of TOML, with "; " between them.
type form struct {
	Use     string   `toml:"use"`
	Says    string   `toml:"says"`
	Keys    string   `toml:"keys"`
	Moves   []string `toml:"moves"`
	Growths []string `toml:"growths"`
}

type growth struct {
	Says   string  `toml:"says"`
	Number string  `toml:"number"`
	Key    string  `toml:"key"`
	Start  float64 `toml:"start"`
	Add    float64 `toml:"add"`
	Times  float64 `toml:"times"`
	Damage float64 `toml:"damage"`
}

type twist struct {
	Name  string `toml:"name"`
	Color string `toml:"color"`
	Says  string `toml:"says"`
	Move  string `toml:"move"`
}

// idea is one weapon, before it is tried.
type idea struct {
	thing  thing
	form   form
	growth growth
	twist  twist
}

// brainstorm returns every way of playing once, each with a thing that gives it a name of its own. Forms take turns, so that a few are varied.
func brainstorm(seed uint64) ([]idea, error) {
	var all ideas
	if _, err := asset.TOML(files, "ideas.toml", &all); err != nil {
		return nil, err
	}
	rng := fmath.NewRand(seed, 7)
	byForm := make([][]idea, len(all.Forms))
	for i, f := range shuffled(rng, all.Forms) {
		for _, name := range f.Growths {
			for _, t := range all.Twists {
				byForm[i] = append(byForm[i], idea{form: f, growth: all.Growths[name], twist: t})
			}
		}
		shuffled(rng, byForm[i])
	}
	var list []idea
	named, used := map[string]bool{}, map[string]int{}
	for turn := 0; slices.ContainsFunc(byForm, func(ideas []idea) bool { return turn < len(ideas) }); turn++ {
		for _, ideas := range byForm {
			if turn >= len(ideas) {
				continue
			}
			it, things := ideas[turn], shuffled(rng, all.Things)
			slices.SortStableFunc(things, func(a, b thing) int { return used[a.Name] - used[b.Name] })
			if i := slices.IndexFunc(things, func(t thing) bool { it.thing = t; return t.Use == it.form.Use && !named[it.name()] }); i >= 0 {
				list, named[it.name()] = append(list, it), true
				used[it.thing.Name]++
			}
		}
	}
	return list, nil
}

func shuffled[T any](rng *fmath.Rand, list []T) []T {
	rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

func (it idea) name() string { return it.twist.Name + " " + it.thing.Name }

func (it idea) about() string {
	return it.fill(it.form.Says + ", " + it.growth.Says + "; " + it.twist.Says)
}

func (it idea) fill(text string) string {
	return strings.NewReplacer("{name}", it.thing.Name, "{many}", it.thing.Many, "{emoji}", it.thing.Emoji, "{color}", it.twist.Color).Replace(text)
}

// upright is the angle of a thing that has no tip.
const upright = 90

// text returns it as a [[weapon]] table.
func (it idea) text(power float64) string {
	g, moves := it.growth, slices.Clone(it.form.Moves)
	keys := fmt.Sprintf("%s; growth = %v; power = %v; face = \"%s\"", it.form.Keys, g.Damage, power, it.thing.Face)
	if it.form.Use != "call" {
		keys += fmt.Sprintf(`; emoji = "{emoji}"; angle = %v`, cmp.Or(it.thing.Angle, upright))
	}
	if g.Key != "" {
		// The form's own value of the key, if it has one, is where the number starts.
		given := regexp.MustCompile(`; ` + g.Key + ` = ([\d.]+)`)
		start := fmt.Sprint(g.Start)
		if found := given.FindStringSubmatch(moves[0]); found != nil {
			start = found[1]
		}
		moves[0] = fmt.Sprintf("%s; %s = %q", given.ReplaceAllString(moves[0], ""), g.Key, g.Number)
		keys += fmt.Sprintf("; numbers = { %s = %s }", g.Number, start)
	}
	step := fmt.Sprint("add = ", g.Add)
	if g.Times != 0 {
		step, keys = fmt.Sprint("times = ", g.Times), keys+`; grows = "damage"` // a panel's number should rise
	}
	moves = append(moves, it.twist.Move, fmt.Sprintf(`when = "hit"; do = "grow"; number = %q; %s`, g.Number, step))
	body := strings.ReplaceAll(keys+"\n\n[[weapon.move]]\n"+strings.Join(moves, "\n\n[[weapon.move]]\n"), "; ", "\n")
	return fmt.Sprintf("[[weapon]]\nname = %q\nabout = %q\n%s\n", it.name(), it.about(), it.fill(body))
}
