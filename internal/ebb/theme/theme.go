// Package theme holds the game's palette and layers, and the places that a fight
// can be staged in: their sky, ground, plants and music. None of it affects the outcome.
//
// It imports only the engine's public packages, and sound.
package theme

import (
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// Theme is a place.
type Theme struct {
	Name  string
	Music sound.Piece
	// Plants are emoji that grow along the floor, and Leaf is the colour of what they shed.
	Plants []string
	Leaf   gfx.Color
	// Ground has a strip of Turf on top, and Pebbles in it.
	Wall, Turf, Ground, Pebbles gfx.Color
	// Backdrop fills the arena. It is dark, so that sparks, beams and pale weapons stand out.
	Backdrop gfx.Color
	// Poster tints the thumbnail.
	Poster gfx.Color

	skyTop, skyBottom gfx.Color
	far, near         gfx.Color // the two ranges of hills
	peaks             bool      // the far range is jagged
	caps              gfx.Color // on the peaks
	cloud, sun        gfx.Color
	stars, snowflakes int
}

// All returns the themes. The first is the default.
func All() []Theme {
	rgb := gfx.RGB
	return []Theme{
		{
			Name: "meadow", Music: sound.MusicMeadow, Plants: []string{"🌱", "🌾", "🌷", "🌷", "🌼", "🌼", "☘️"}, Leaf: Green, Poster: White,
			Wall: gfx.Mix(OffWhite, Yellow, 0.1), Turf: Green, Ground: rgb(176, 118, 82), Pebbles: rgb(150, 96, 68), Backdrop: rgb(48, 82, 112),
			skyTop: rgb(135, 206, 235), skyBottom: OffWhite, far: rgb(176, 214, 200), near: rgb(156, 204, 140), cloud: White, sun: rgb(255, 240, 180),
		},
		{
			Name: "desert", Music: sound.MusicDesert, Plants: []string{"🌵", "🌵", "🌵", "🌾", "🌴"}, Leaf: rgb(150, 160, 70), Poster: rgb(240, 90, 60),
			Wall: rgb(250, 232, 200), Turf: rgb(244, 200, 116), Ground: rgb(214, 146, 84), Pebbles: rgb(186, 118, 68), Backdrop: rgb(98, 56, 72),
			skyTop: rgb(240, 122, 112), skyBottom: rgb(255, 226, 150), far: rgb(222, 136, 112), near: rgb(238, 174, 108), peaks: true,
			cloud: rgb(255, 204, 176), sun: rgb(255, 244, 200),
		},
		{
			Name: "night", Music: sound.MusicNight, Plants: []string{"🍄", "🍄", "🪻", "🌱"}, Leaf: rgb(120, 230, 200), Poster: rgb(24, 10, 72),
			Wall: rgb(196, 186, 240), Turf: rgb(64, 150, 140), Ground: rgb(58, 48, 96), Pebbles: rgb(80, 68, 126), Backdrop: rgb(38, 30, 82),
			skyTop: rgb(24, 22, 72), skyBottom: rgb(156, 84, 168), far: rgb(84, 58, 138), near: rgb(58, 48, 112),
			cloud: rgb(78, 62, 138), sun: rgb(250, 244, 214), stars: 70,
		},
		{
			Name: "snow", Music: sound.MusicSnow, Plants: []string{"🌲", "🌲", "⛄", "🌲"}, Leaf: White, Poster: rgb(120, 230, 255),
			Wall: rgb(200, 232, 250), Turf: White, Ground: rgb(170, 200, 230), Pebbles: rgb(204, 224, 244), Backdrop: rgb(50, 68, 122),
			skyTop: rgb(104, 146, 210), skyBottom: rgb(226, 232, 248), far: rgb(140, 162, 206), near: rgb(226, 238, 252), peaks: true, caps: White,
			cloud: rgb(216, 228, 246), snowflakes: 22,
		},
	}
}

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
