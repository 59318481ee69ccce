//go:build !release

package studio

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

type choice struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
	Face  string `json:"face,omitempty"`
}

type weaponChoice struct {
	choice
	Numbers world.Numbers `json:"numbers"`
	// Stats are those of its numbers that a file can set and make grow, and Grows is the one that does.
	Stats []stat `json:"stats"`
	Grows string `json:"grows"`
	// Readable are the numbers that its moves can name, and Changeable those of them that can grow.
	Readable   []string `json:"readable"`
	Changeable []string `json:"changeable"`
}

type stat struct {
	Key string `json:"key"`
	// Label is what the video's panel calls it.
	Label string `json:"label"`
}

func describeWeapon(k *world.Gear) weaponChoice {
	w := weaponChoice{choice: choice{k.Name, k.About, k.Face}, Numbers: k.Numbers, Grows: world.Stats[k.Grows].Key}
	for _, s := range k.Has() {
		info := world.Stats[s]
		if s == k.Grows {
			info.Label = k.Base.Label
		}
		w.Stats = append(w.Stats, stat{info.Key, cmp.Or(info.Label, info.Key)})
	}
	w.Readable, w.Changeable = weapons.NumberNames(k)
	return w
}

type traitChoice struct {
	choice
	Usual float64 `json:"usual"`
}

type goalChoice struct {
	choice
	// Arena says that it has one of its own. The rest is as contest.About has it.
	Arena bool `json:"arena"`
	ByHP  bool `json:"byHP"`
	Armed bool `json:"armed"`
	Solo  bool `json:"solo"`
}

type themeChoice struct {
	choice
	Colors map[string]string `json:"colors"`
}

type namedColor struct {
	Name string `json:"name"`
	Hex  string `json:"hex"`
}

// catalog is all that the page offers, so that the page lists none of the game's parts itself.
type catalog struct {
	Folder string `json:"folder"`
	// Restart starts the studio again.
	Restart  []pastable `json:"restart"`
	UploadMB int        `json:"uploadMB"`
	// Rules is the newest version.
	Rules     int            `json:"rules"`
	Templates []template     `json:"templates"`
	Weapons   []weaponChoice `json:"weapons"`
	// Bases are the plain weapons, which are there only to build on.
	Bases       []weaponChoice `json:"bases"`
	Traits      []traitChoice  `json:"traits"`
	Arenas      []choice       `json:"arenas"`
	Themes      []themeChoice  `json:"themes"`
	Goals       []goalChoice   `json:"goals"`
	Pickups     []choice       `json:"pickups"`
	Melodies    []string       `json:"melodies"`
	Instruments []string       `json:"instruments"`
	Teams       []string       `json:"teams"`
	Cards       weapons.Cards  `json:"cards"`
	Colors      []namedColor   `json:"colors"`
	Stories     []string       `json:"stories"`
	Casts       []string       `json:"casts"`
	Languages   []string       `json:"languages"`
}

func (s *studio) catalog(context.Context, nothing) (catalog, error) {
	c := catalog{
		Folder: s.folder.dir, Restart: s.folder.commands("studio", "."), UploadMB: maxUploadMB, Templates: templates(), Languages: words.Languages(),
		Rules: rules.Latest(), Stories: contest.StoryNames(), Casts: project.CastNames(), Teams: words.TeamNames(), Cards: weapons.AllCards(),
		Melodies: sound.MelodyNames(), Instruments: slices.Sorted(maps.Keys(sound.Instruments())),
	}
	for _, k := range rules.Newest().Weapons() {
		c.Weapons = append(c.Weapons, describeWeapon(k))
	}
	for _, name := range rules.Newest().Names()[len(c.Weapons):] {
		c.Bases = append(c.Bases, describeWeapon(rules.Newest().Weapon(name)))
	}
	for _, a := range rules.Newest().Arenas {
		c.Arenas = append(c.Arenas, choice{Name: a.Name, About: a.About})
	}
	for i, name := range theme.ColorNames() {
		c.Colors = append(c.Colors, namedColor{name, hex(theme.TeamColors()[i])})
	}
	for _, t := range rules.Newest().Traits {
		c.Traits = append(c.Traits, traitChoice{choice{Name: t.Name, About: t.About}, t.Usual})
	}
	for _, g := range rules.Newest().Goals {
		a := g.About()
		c.Goals = append(c.Goals, goalChoice{choice{Name: a.Name, About: a.Pitch}, a.Arena != nil, a.ByHP, a.Armed, a.Solo})
	}
	for _, p := range rules.Newest().Pickups() {
		c.Pickups = append(c.Pickups, choice{Name: p.Name, About: p.About})
	}
	for _, name := range theme.Names() {
		t, _ := theme.Find(name) // it is built in
		colors := map[string]string{}
		for part, color := range t.Named() {
			colors[part] = hex(color)
		}
		c.Themes = append(c.Themes, themeChoice{choice{Name: name}, colors})
	}
	return c, nil
}
