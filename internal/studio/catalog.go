//go:build !release

package studio

import (
	"context"
	"image/png"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/text/unicode/runenames"

	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/trait"
)

type choice struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
	Face  string `json:"face,omitempty"`
}

type weaponChoice struct {
	choice
	Numbers fight.Numbers `json:"numbers"`
}

type traitChoice struct {
	choice
	Usual float64 `json:"usual"`
}

// catalog is all that the page offers, so that the page lists none of the game's parts itself.
type catalog struct {
	Folder    string         `json:"folder"`
	UploadMB  int            `json:"uploadMB"`
	Templates []template     `json:"templates"`
	Weapons   []weaponChoice `json:"weapons"`
	Traits    []traitChoice  `json:"traits"`
	Arenas    []string       `json:"arenas"`
	Themes    []string       `json:"themes"`
	Stories   []string       `json:"stories"`
	Casts     []string       `json:"casts"`
	CastNames []string       `json:"castNames"`
	Languages []string       `json:"languages"`
}

func (s *studio) catalog(context.Context, nothing) (catalog, error) {
	c := catalog{
		Folder: s.folder.dir, UploadMB: maxUploadMB, Templates: templates, Languages: languages,
		Arenas: arena.Names(), Themes: theme.Names(), Stories: fight.StoryNames(), Casts: match.CastNames(),
	}
	for _, k := range match.Newest().Weapons {
		c.Weapons = append(c.Weapons, weaponChoice{choice{k.Name, k.About, k.Face}, k.Numbers})
	}
	for _, t := range trait.All() {
		c.Traits = append(c.Traits, traitChoice{choice{Name: t.Name, About: t.About}, t.Usual})
	}
	for _, cast := range c.Casts {
		members, err := match.Members(nil, cast)
		if err != nil {
			return c, err
		}
		for _, m := range members {
			c.CastNames = append(c.CastNames, m.Name)
		}
	}
	return c, nil
}

// faces lists the members of each cast, and under "emoji" those of one character that the font has.
func (s *studio) faces(context.Context, nothing) (map[string][]choice, error) {
	groups := map[string][]choice{"emoji": allEmoji()}
	for _, cast := range match.CastNames() {
		members, err := match.Members(nil, cast)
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

// serveEmoji draws with the video's own font, since a system's may differ or lack flags.
func serveEmoji(w http.ResponseWriter, _ *http.Request, text string) {
	const size = 96
	sprite, err := emoji.Sprite(text, size)
	if err != nil {
		sprite = emoji.Must("❓", size) // the field says what is wrong
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, max-age=86400")
	_ = png.Encode(w, sprite.Image()) // it fails only if the page has gone
}
