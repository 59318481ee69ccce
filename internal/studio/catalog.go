//go:build !release

package studio

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"golang.org/x/text/unicode/runenames"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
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
	return w
}

type traitChoice struct {
	choice
	Usual float64 `json:"usual"`
}

type namedColor struct {
	Name string `json:"name"`
	Hex  string `json:"hex"`
}

// catalog is all that the page offers, so that the page lists none of the game's parts itself.
type catalog struct {
	Folder string `json:"folder"`
	// Command starts the studio again.
	Command  string `json:"command"`
	UploadMB int    `json:"uploadMB"`
	// Rules is the newest version.
	Rules     int            `json:"rules"`
	Templates []template     `json:"templates"`
	Weapons   []weaponChoice `json:"weapons"`
	// Bases are the plain weapons, which are there only to build on.
	Bases     []weaponChoice `json:"bases"`
	Traits    []traitChoice  `json:"traits"`
	Arenas    []choice       `json:"arenas"`
	Themes    []string       `json:"themes"`
	Colors    []namedColor   `json:"colors"`
	Stories   []string       `json:"stories"`
	Casts     []string       `json:"casts"`
	CastNames []string       `json:"castNames"`
	Languages []string       `json:"languages"`
}

func (s *studio) catalog(context.Context, nothing) (catalog, error) {
	c := catalog{
		Folder: s.folder.dir, Command: "ebb studio " + quote(s.folder.dir), UploadMB: maxUploadMB, Templates: templates, Languages: words.Languages(),
		Rules: rules.Latest(), Themes: theme.Names(), Stories: contest.StoryNames(), Casts: project.CastNames(),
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
	for _, cast := range c.Casts {
		members, err := project.Members(nil, cast)
		if err != nil {
			return c, err
		}
		for _, m := range members {
			c.CastNames = append(c.CastNames, m.Name)
		}
	}
	return c, nil
}

// faces lists the members of each cast, and the font's flags and its emoji of one character.
func (s *studio) faces(context.Context, nothing) (map[string][]choice, error) {
	groups := map[string][]choice{"emoji": allEmoji(), "flags": allFlags()}
	for _, cast := range project.CastNames() {
		members, err := project.Members(nil, cast)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			groups[cast] = append(groups[cast], choice{Name: m.Name, Face: m.Face})
		}
	}
	return groups, nil
}

var allEmoji = sync.OnceValue(func() (all []choice) {
	for _, block := range [][2]rune{{0x1f600, 0x1f64f}, {0x1f900, 0x1faff}, {0x1f300, 0x1f5ff}, {0x1f680, 0x1f7ff}, {0x2600, 0x2b55}} {
		for r := block[0]; r <= block[1]; r++ {
			if _, err := emoji.Sprite(string(r), 1); err == nil {
				all = append(all, choice{Name: strings.ToLower(runenames.Name(r)), Face: string(r)})
			}
		}
	}
	return all
})

// allFlags names each by its region's code, which a browser can put into words.
var allFlags = sync.OnceValue(func() (all []choice) {
	const letters, regionalA = 26, '🇦'
	for i := range rune(letters * letters) {
		first, second := i/letters, i%letters
		flag := string([]rune{regionalA + first, regionalA + second})
		if _, err := emoji.Sprite(flag, 1); err == nil {
			all = append(all, choice{Name: string([]rune{'A' + first, 'A' + second}), Face: flag})
		}
	}
	return all
})
