//go:build !release

package studio

import (
	"maps"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

const twoLasers = "[[fighter]]\nweapon = 'laser'\n\n[[fighter]]\nweapon = 'laser'\n"

func TestAWeaponTakesNoOthersPlaceAndItsHoldersFollowItsName(t *testing.T) {
	s := start(t)
	must(t, s.folder.write(duel.Name, twoLasers))
	const chat = "Sure! Here it is:\n```toml\n# Hot\n[[weapon]]\nname = \"Laser\"\ndamage = 3\n\n[[fighter]]\nweapon = 'saw'\n```\nEnjoy!"
	p, err := s.edit(t.Context(), change{ref: seen(s), Paste: chat, Holder: s.read(duel.Name).Match.IDs["fighter"][0]})
	must(t, err)
	if want := "# Hot\n[[weapon]]\nname = \"my Laser\"\ndamage = 3\nbase = \"Laser\"\n"; !strings.HasSuffix(p.Weapons.Text, want) || p.Problem != nil {
		t.Fatalf("the collection is %q, with %+v", p.Weapons.Text, p.Problem)
	}
	must(t, s.folder.write("mine/other.toml", "weapons = ['../weapons.toml']\n"+strings.Replace(twoLasers, "laser", "saw+my laser", 1)))
	rename := func(key string, name any) error {
		_, err := s.edit(t.Context(), change{ref: seen(s), Edits: []edit{at(s.read(duel.Name), weaponsFile, "weapon", 0, key, name)}})
		return err
	}
	if rename("name", "LASER") == nil || rename("", nil) == nil {
		t.Error("it took a built-in name, or was removed while another match held it")
	}
	must(t, rename("name", "ray"))
	if got := textOf(t, s, duel.Name) + textOf(t, s, "mine/other.toml"); strings.Count(got, `ray"`) != 2 || strings.Count(got, "'laser'") != 2 {
		t.Errorf("the matches are:\n%s", got)
	}
	for text, want := range map[string]string{"hello": "the text:1", "a = 1": "no [[weapon]]", "[[weapon]]\nname = 'x'\nbase = 'sord'": "sword"} {
		if _, err := s.edit(t.Context(), change{ref: seen(s), Paste: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestEveryNewCardIsAMoveThatTheGameTakes(t *testing.T) {
	s, all := start(t), weapons.AllCards()
	for _, when := range all.When {
		var moves []any
		for _, do := range all.Do {
			m := map[string]any{"when": when.Name, "do": do.Name}
			if do.Start["when"] == nil {
				maps.Copy(m, when.Start)
			}
			maps.Copy(m, do.Start)
			moves = append(moves, m)
		}
		if _, _, err := s.store(change{ref: seen(s), Paste: "[[weapon]]\nname = 'all'\nbase = 'blade'\nmove = " + tomledit.Format(moves)}); err != nil {
			t.Errorf("when = %q: %v", when.Name, err)
		}
	}
}
