// Package theme holds the game's palette and layers, and the places that a fight
// can be staged in: their sky, ground, floor and plants. None of it affects the outcome.
//
// It imports only the engine's public packages.
package theme

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
)

//go:embed themes.toml
var files embed.FS

// Theme is a place. Its name is also that of its style of music.
type Theme struct {
	Name string `toml:"name"`
	// Scenery is "hills", "peaks" or "flat", and Pattern names what is on the floor.
	Scenery string `toml:"scenery"`
	Pattern string `toml:"pattern"`
	// Plants are emoji that grow along the floor.
	Plants     []string `toml:"plants"`
	Clouds     bool     `toml:"clouds"`
	Stars      int      `toml:"stars"`
	Snowflakes int      `toml:"snowflakes"`
	// Glow lights the walls and the balls, and gives those trails.
	Glow   bool              `toml:"glow"`
	Given  map[string]string `toml:"colors"`
	Colors `toml:"-"`
	// Backdrop, if set, returns a picture that takes the scenery's place, or else nil.
	Backdrop func() *gfx.Sprite `toml:"-"`
}

// Colors are those of a theme. The ground has a strip of Turf on top and Pebbles in it, plants shed a Leaf, and Poster tints a thumbnail.
type Colors struct {
	Sky, Horizon, Far, Near, Caps, Cloud, Sun gfx.Color
	Turf, Ground, Pebbles, Leaf               gfx.Color
	Wall, Floor, Marks, Panel, Text, Poster   gfx.Color
}

func (c *Colors) byName() map[string]*gfx.Color {
	return map[string]*gfx.Color{
		"sky": &c.Sky, "horizon": &c.Horizon, "far": &c.Far, "near": &c.Near, "caps": &c.Caps, "cloud": &c.Cloud, "sun": &c.Sun,
		"turf": &c.Turf, "ground": &c.Ground, "pebbles": &c.Pebbles, "leaf": &c.Leaf,
		"wall": &c.Wall, "floor": &c.Floor, "pattern": &c.Marks, "panel": &c.Panel, "text": &c.Text, "poster": &c.Poster,
	}
}

// Named returns them by the names that Set takes.
func (c Colors) Named() map[string]gfx.Color {
	all := map[string]gfx.Color{}
	for name, color := range c.byName() {
		all[name] = *color
	}
	return all
}

// Set changes a colour by its name.
func (c *Colors) Set(name, text string) (err error) {
	all := c.byName()
	if all[asset.Fold(name)] == nil {
		return asset.Unknown("part", name, slices.Sorted(maps.Keys(all)))
	}
	*all[asset.Fold(name)], err = ParseColor(text)
	return err
}

// With returns the theme with those of some colours that are set. A new floor or sky brings what goes with it, unless that is set too.
func (t Theme) With(own Colors) Theme {
	if own.Floor.A != 0 {
		t.Marks = gfx.Mix(own.Floor, InkOn(own.Floor), 0.07)
	}
	if own.Sky.A != 0 {
		t.Horizon = gfx.Mix(own.Sky, White, 0.25)
	}
	into := t.byName()
	for name, color := range own.byName() {
		if color.A != 0 {
			*into[name] = *color
		}
	}
	return t
}

// Writing returns the layer for text that stands on the scenery, with an edge that sets it off.
func (t *Theme) Writing(order int) gfx.Layer {
	l := Interface(order)
	if InkOn(t.Text) == White {
		l.Outline.Color = White
	}
	return l
}

// Light returns the layer for sparks and beams. They are pale, so a pale floor darkens them.
func (t *Theme) Light(order int) gfx.Layer {
	if InkOn(t.Floor) == Ink {
		return gfx.Layer{Order: order, Recolor: gfx.Fade(Ink, 0.2)}
	}
	return gfx.Layer{Order: order}
}

// All returns the themes. The first is the default.
var All = sync.OnceValue(func() []Theme {
	var file struct {
		Themes []Theme `toml:"theme"`
	}
	_, err := asset.TOML(files, "themes.toml", &file)
	for i := 0; i < len(file.Themes) && err == nil; i++ {
		t := &file.Themes[i]
		t.Colors = file.Themes[0].Colors
		for _, name := range slices.Sorted(maps.Keys(t.Given)) {
			err = cmp.Or(err, t.Set(name, t.Given[name]))
		}
	}
	if err != nil {
		panic(err) // the file is built in
	}
	return file.Themes
})

// Names returns the themes' names, in order.
func Names() (names []string) {
	for _, t := range All() {
		names = append(names, t.Name)
	}
	return names
}

// Find returns the theme with a name, in any letter case.
func Find(name string) (Theme, error) {
	for _, t := range All() {
		if asset.Fold(t.Name) == asset.Fold(name) {
			return t, nil
		}
	}
	return Theme{}, asset.Unknown("theme", name, Names())
}
