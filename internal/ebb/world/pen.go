package world

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

// Pen is a canvas, with what a weapon's art needs to know.
type Pen struct {
	*gfx.Canvas
	// Zoom is how many pixels of the picture one of the current units makes.
	Zoom float64
	// Seconds is the fight's time, for what whirls or flickers.
	Seconds float64
	// Solid is the layer for things with an outline, and Light that for glows and smears.
	Solid, Light gfx.Layer
}

// Scaled enlarges what follows, until Pop.
func (p Pen) Scaled(by float64) Pen {
	p.Scale(fmath.V(by, by))
	p.Zoom *= by
	return p
}

// Glowing draws something that has no outline.
func (p Pen) Glowing(draw func()) {
	p.Use(p.Light)
	draw()
	p.Use(p.Solid)
}

// Picture paints a picture of some size, centred on the origin. It is made at
// the size that it will have on the screen, so that it stays sharp.
func (p Pen) Picture(pic picture.Picture, size float64, o gfx.SpriteOptions) {
	const largest = 512 // px, of a sprite
	zoom := min(p.Zoom, 4, largest/max(size, 1))
	o.Anchor, o.Scale, o.Smooth = gfx.Center(), fmath.V(1/zoom, 1/zoom), true
	p.Sprite(pic.Sprite(max(fmath.Round(size*zoom), 1)), fmath.Vec{}, o)
}

// Ball paints a fighter's face on its colour, at the origin. Flash, from 0 to 1, whitens it.
func (p Pen) Ball(def *Entrant, radius, flash float64) {
	const faceShare = 1.6 // of the radius
	color := gfx.Mix(def.Color, theme.White, flash)
	if def.Face.Fills() {
		rim := max(mul(radius, 0.08), 0.7/p.Zoom)
		p.Circle(fmath.Vec{}, radius, color)
		p.Picture(def.Face, 2*(radius-rim), gfx.SpriteOptions{Flash: flash})
		return
	}
	p.Circle(fmath.Vec{}, radius, gfx.Mix(color, theme.Ink, mul(0.22, 1-flash)))
	p.Circle(fmath.V(-radius*0.06, -radius*0.08), radius*0.89, color)
	p.Picture(def.Face, radius*faceShare, gfx.SpriteOptions{Flash: flash})
}

// Art paints a weapon's own picture, centred on the origin and pointing along +X. It reports whether there is one.
func (p Pen) Art(g *Gear, length float64) bool {
	if g.Art == nil {
		return false
	}
	// Art that lies along its diagonal is longer than its side.
	axis := fmath.Dir(g.ArtAngle)
	p.Picture(g.Art, length*max(math.Abs(axis.X), math.Abs(axis.Y), 0.85), gfx.SpriteOptions{Angle: -g.ArtAngle})
	return true
}

// Held paints a weapon, for a ball of FullRadius at the origin that points along +X.
func (p Pen) Held(a *Arm) {
	tip := a.Weapon.Tip()
	if tip == 0 {
		return
	}
	p.Push()
	if length := max(tip-FullRadius, 20); a.Gear.Art != nil {
		p.Translate(fmath.V(FullRadius+1+mul(length, 0.5), 0))
		p.Art(a.Gear, length)
	} else {
		a.Weapon.Draw(p)
	}
	p.Pop()
}
