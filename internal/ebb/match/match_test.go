package match

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/ebb/theme"
)

const duel = "[[fighter]]\nweapon = 'saw'\n[[fighter]]\nweapon = 'bow'\n"

func read(text string) (*Match, error) {
	var photo bytes.Buffer
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 600, 400))); err != nil {
		return nil, err
	}
	return Read(fstest.MapFS{"m/a.toml": {Data: []byte(text)}, "m/faces/me.png": {Data: photo.Bytes()}}, "m/a.toml", Newest())
}

func TestMatchupsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"saw,boomerang", " Saw, Boomerang ", "SAW vs boomerang"} {
		if m, err := Parse(text, Newest()); err != nil || m.Matchup() != "saw,boomerang" || m.Title != "Saw vs Boomerang" {
			t.Errorf("%q gave %+v, %v", text, m, err)
		}
	}
}

func TestTeamsFacesAndWeapons(t *testing.T) {
	m, err := read(`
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
	a, b, c := m.Fighters[0], m.Fighters[1], m.Fighters[2]
	if m.Title != "Team 1 vs Blue" || a.Team != c.Team || a.HP != 250 || b.HP != 100 || a.Face(20).Size() != image.Pt(20, 20) {
		t.Errorf("read %+v", m)
	}
	if b.Color != theme.Blue || c.Color.G != 0x88 || a.Color != c.Color {
		t.Errorf("colours %v, %v, %v", a.Color, b.Color, c.Color)
	}
	if a.Weapon.Base != "sword" || a.Weapon.Damage != 9 || a.Weapon.ArtAngle != 0 || b.Weapon.Spin != 2 {
		t.Errorf("weapons %+v, %+v", a.Weapon, b.Weapon)
	}
}

func TestArtIsTurnedToPointOutward(t *testing.T) {
	if got := tipAngle(emojiPicture("🔨")); math.Abs(math.Sin(got)+0.75) > 0.25 {
		t.Errorf("a hammer's head is taken to lie at %.2f radians, which is not upward", got)
	}
}

func TestMistakesGetTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                        "needs 2 to 8",
		strings.Repeat(duel, 5):                   "a.toml:17: a match needs 2 to 8",
		duel + "hp = 0":                           "a.toml:5: hp is 0; give a number from 1 to 9999",
		duel + "colour = 'red'":                   `a.toml:5: unknown key "colour"; did you mean "color"?`,
		duel + "color = 'grene'":                  `a.toml:5: unknown color "grene"; did you mean "green"?`,
		duel + "name = 'שלום'":                    "a.toml:5: cannot draw 'ש' (U+05E9)",
		duel + "face = 'frog'":                    "a.toml:5: ",
		duel + "face = 'you.png'":                 "a.toml:5: m/you.png: file does not exist",
		duel + "[[fighter]]":                      "a.toml:5: this fighter needs a weapon",
		duel + "[[fighter]]\nweapon='swrd'":       `a.toml:6: unknown weapon "swrd"; did you mean "sword"?`,
		duel + "[[weapon]]\nname='axe'":           "a.toml:5: this weapon needs a base",
		duel + "[[weapon]]\nbase='saw'":           "a.toml:5: this weapon needs a name",
		duel + "[[weapon]]\nname='saw'\nspin=nan": "a.toml:7: spin is NaN",
		strings.ReplaceAll(duel, "weapon", "team = 1\nweapon"): "every fighter is on one team",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(duel + "team = 2\nface = '🇯🇵'\n[[weapon]]\nname = 'a'\nbase = 'saw'\nemoji = '🪓'")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Read(fstest.MapFS{"a": {Data: []byte(text)}}, "a", Newest())
		if err == nil && (len(m.Teams) < 2 || m.Title == "") || err != nil && !strings.HasPrefix(err.Error(), "a:") {
			t.Errorf("got %+v, %v", m, err)
		}
	})
}
