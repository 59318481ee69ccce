package project

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

const duel = "[[fighter]]\nweapon = 'saw'\n[[fighter]]\nweapon = 'bow'\n"

func readText(text string) (*Plan, error) {
	var photo bytes.Buffer
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 600, 400))); err != nil {
		return nil, err
	}
	return Read("m/a.toml", Request{Files: fstest.MapFS{"m/a.toml": {Data: []byte(text)}, "m/faces/me.png": {Data: photo.Bytes()}}})
}

func TestMatchupsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"saw,boomerang", " Saw, Boomerang ", "SAW vs boomerang"} {
		if p, err := Parse(text, Request{}); err != nil || p.Matchup() != "saw,boomerang" || p.Match(p.Entries, p.Arena).Title != "Saw vs Boomerang" {
			t.Errorf("%q gave %+v, %v", text, p, err)
		}
	}
}

func TestTeamsFacesAndWeapons(t *testing.T) {
	p, err := readText(`
[[fighter]]
face = "faces\me.png"
weapon = "Axe"
team = 1
hp = 250
[[fighter]]
face = "👩🏽‍🚀"
weapon = "gun"
team = "Blue"
[[fighter]]
weapon = "bow"
team = "1"
color = "#f80"
[[weapon]]
name = "axe"
base = "sword"
emoji = "🪓"
angle = 90
damage = 9
[[weapon]]
name = "gun"
spin = 2`)
	if err != nil {
		t.Fatal(err)
	}
	m := p.Match(p.Entries, p.Arena)
	a, b, c := m.Entrants[0], m.Entrants[1], m.Entrants[2]
	if m.Title != "Team 1 vs Blue" || a.Team != c.Team || a.HP != 250 || b.HP != 100 || a.Face.Sprite(20).Size() != image.Pt(20, 20) {
		t.Errorf("read %+v", m)
	}
	if b.Color != theme.Blue || c.Color.G != 0x88 || a.Color != c.Color {
		t.Errorf("colours %v, %v, %v", a.Color, b.Color, c.Color)
	}
	if a.Gear.Base.Name != "sword" || a.Gear.Numbers.Damage != 9 || a.Gear.ArtAngle != 0 || b.Gear.Numbers.Spin != 2 {
		t.Errorf("weapons %+v, %+v", a.Gear, b.Gear)
	}
}

func TestTheFirstStudiosMatchesKeepTheirRules(t *testing.T) {
	const own = "[[weapon]]\nname = 'saw'\n"
	for text, want := range map[string]int{
		duel: 1, strings.Repeat(duel, 4): 1, "rules = 1\narena = 'box'\n" + duel: 1, duel + own + "reach = 70": 1,
		duel + "[[fighter]]\nweapon = 'spear'\n[[weapon]]\nname = 'spear'\nbase = 'sword'": 1,
		duel + "[[fighter]]\nweapon = 'spear'":                                             2, strings.Repeat(duel, 5): 2, "rules = 2\n" + duel: 2,
		"arena = 'box'\n" + duel: 2, "sudden_death = 60\n" + duel: 2, duel + "size = 1": 2, duel + "count = 1": 2, duel + "traits = []": 2,
		duel + own + "grows = 'spin'": 2, duel + own + "label = 'teeth'": 2,
	} {
		if p, err := readText("# Render with: --seed 4\n" + text); err != nil || p.Rules.Number != want {
			t.Errorf("%q: got %v; want rules %d", text, err, want)
		}
		if p, err := readText(text); !strings.HasPrefix(text, "rules") && (err != nil || p.Rules.Number != rules.Latest()) {
			t.Errorf("%q without the studio's line: got %v; want the newest rules", text, err)
		}
	}
}

func TestWeaponsFromComments(t *testing.T) {
	for _, traits := range []string{`["lifesteal", "Poison"]`, `{ poison = 0.5, LIFESTEAL = 0.35 }`, `"poison, lifesteal"`} {
		p, err := readText("[[fighter]]\nweapon = 'vampire bow'\ncount = 3\n" + duel + "[[weapon]]\nname = 'vampire bow'\nbase = 'bow'\ngrows = 'Speed'\nlabel = 'thirst'\ntraits = " + traits)
		if err != nil {
			t.Fatal(err)
		}
		m := p.Match(p.Entries, p.Arena)
		g, grown := m.Entrants[2].Gear, world.Model(&m.Entrants[2], 10).Arms[0]
		if got := fmt.Sprint(len(m.Teams[0].Members), g.Label, g.Traits[0].Trait.Name, g.Traits[0].Strength, g.Traits[1].Strength, grown.Speed-g.Numbers.Speed, grown.Amount, grown.HitDamage); got != "3thirstpoison0.5 0.35 300 1 4" {
			t.Errorf("traits = %s gives %s", traits, got)
		}
	}
}

func TestMistakesGetTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "needs 2 to 128",
		"rules = 1\n" + strings.Repeat(duel, 5): "a.toml:18: a match needs 2 to 8 [[fighter]] tables, and this has 10; that needs rules 2, and this run has rules 1",
		"rules = 4\n" + duel:                    "a.toml:1: rules is 4, and this build knows 1 to 3",
		"arena = 'rign'\n" + duel:               `a.toml:1: unknown arena "rign"; did you mean "ring"?`,
		"sudden_death = 500\n" + duel:           "a.toml:1: sudden_death is 500; give a number from 1 to 480",
		duel + "size = 5":                       "a.toml:5: size is 5; give a number from 0.5 to 4",
		duel + "count = 100\n" + duel + "count = 27":           "a.toml:10: this makes 129 balls; a match holds up to 128",
		duel + "traits = ['poisn']":                            `a.toml:5: unknown trait "poisn"; did you mean "poison"?`,
		duel + "traits = { armor = 1 }":                        "a.toml:5: armor is 1; give a number from 0 to 0.9",
		duel + "traits = [2]":                                  "a.toml:5: write traits as",
		duel + "[[weapon]]\nname='spear'\ngrows='speed'":       `a.toml:7: a spear cannot grow that: unknown number "speed"`,
		duel + "[[weapon]]\nname='spear'\nspeed=300":           "a.toml:7: a spear has no speed",
		duel + "hp = 0":                                        "a.toml:5: hp is 0; give a number from 1 to 1000000",
		duel + "colour = 'red'":                                `a.toml:5: unknown key "colour"; did you mean "color"?`,
		duel + "color = 'grene'":                               `a.toml:5: unknown color "grene"; did you mean "green"?`,
		duel + "name = '\U0010fffd'":                           "a.toml:5: ",
		duel + "face = 'frog'":                                 "a.toml:5: ",
		duel + "face = 'you.png'":                              "a.toml:5: m/you.png: file does not exist",
		duel + "[[fighter]]":                                   "a.toml:5: this fighter needs a weapon",
		duel + "[[fighter]]\nweapon='swrd'":                    `a.toml:6: unknown weapon "swrd"; did you mean "sword"?`,
		duel + "[[weapon]]\nname='axe'":                        "a.toml:5: this weapon needs a base",
		duel + "[[weapon]]\nbase='saw'":                        "a.toml:5: this weapon needs a name",
		duel + "[[weapon]]\nname='saw'\nspin=nan":              "a.toml:7: spin is NaN",
		strings.ReplaceAll(duel, "weapon", "team = 1\nweapon"): "every fighter is on one team",
	} {
		if _, err := readText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAMistakeInAMoveNamesItsLineKeyAndChoices(t *testing.T) {
	const start = duel + "[[weapon]]\nname = 'w'\nnumbers = { pull = 4 }\n[[weapon.move]]\nwhen = 'hit'\n" // to line 9
	for text, want := range map[string]string{
		"":                                    "a.toml:8: this move needs the key do (choose from: grow, roll, damage,",
		"do = 'shot'":                         `a.toml:10: unknown do "shot"; did you mean "shoot"? (choose from: grow, roll,`,
		"do = 'heal'\nradius = 3":             `a.toml:11: for when = "hit" and do = "heal": unknown key "radius" (choose from: when, do, of, amount, target,`,
		"do = 'pull'\namount = 'pul'":         `a.toml:11: amount: unknown number "pul"; did you mean "pull"? (choose from: pull, damage,`,
		"do = 'pull'\namount = 'pull + 1'":    `a.toml:11: amount is "pull + 1"; give a number, the name of one, or a product`,
		"do = 'shoot'\ncount = 151":           "a.toml:11: count is 151; give a number from 0 to 150",
		"do = 'shoot'\npath = 'curve'":        `a.toml:11: unknown path "curve" (choose from: straight, spray, arc,`,
		"do = 'grow'\nnumber = 'pull'":        "a.toml:10: grow needs the key add or times",
		"do = 'status'":                       "a.toml:8: this move needs the key status (choose from: poison, burn,",
		"do = 'revive'":                       `a.toml:9: a ball can come back only as it falls; write when = "out"`,
		"do = 'blast'\nof = 'arow'":           `a.toml:11: unknown of "arow"`,
		"do = 'become'\nweapon = 'hen'":       `a.toml:11: unknown weapon "hen"`,
		"do = 'become'\nweapon = 'saw+bow+w'": "a.toml:11: ",
		"do = 'say'\ntext = '{pul}!'":         `a.toml:11: number: unknown number "pul"`,
		"do = 'heal'\n" + strings.Repeat("[[weapon.move]]\nwhen = 'hit'\ndo = 'heal'\n", 32): "a.toml:104: the limit is 32 moves",
	} {
		if _, err := readText(start + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(duel + "team = 2\nface = '🇯🇵'\n[[weapon]]\nname = 'a'\nbase = 'saw'\nemoji = '🪓'")
	f.Add("arena = 'ring'\n" + duel + "count = 9\ntraits = { crit = 1 }\n[[weapon]]\nname = 'bow'\ngrows = 'rate'")
	f.Add("pickups = ['star']\n" + duel + "move = [{ when = 'low', do = 'become', weapon = 'a+saw' }]\n[[weapon]]\nname = 'a'\n[[weapon.move]]\nwhen = 'ready'\ndo = 'shoot'\ncount = 'hits / 2'")
	f.Fuzz(func(t *testing.T, text string) {
		var m *contest.Match
		p, err := Read("a", Request{Files: fstest.MapFS{"a": {Data: []byte(text)}}})
		if err == nil {
			m = p.Match(p.Entries, p.Arena)
		}
		if err == nil && (len(m.Teams) < 2 || m.Title == "") || err != nil && !strings.HasPrefix(err.Error(), "a:") {
			t.Errorf("got %+v, %v", m, err)
		}
	})
}
