package story

import (
	"golang.org/x/text/unicode/bidi"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// The dialogue box, in pixels.
const (
	boxMargin  = 20
	boxPadding = 30
	boxHeight  = 156
	boxRadius  = 12
	boxTop     = screenHeight - boxMargin - boxHeight
	boxLines   = 4

	textSize  = 16
	textLeft  = boxMargin + boxPadding
	textWidth = screenWidth - 2*textLeft - markerSize*2
	linePitch = 30

	plateHeight  = 32
	platePadding = 16
	nameSize     = 14

	markerSize = 7
)

var accent, boxColor = gfx.RGB(255, 208, 128), gfx.Fade(gfx.RGB(14, 16, 38), 0.84)

func (d *dialogue) proseStyle() gfx.TextOptions {
	return gfx.TextOptions{Size: textSize, Light: true, Font: d.font, Color: gfx.RGB(250, 246, 238)}
}

func (d *dialogue) nameStyle() gfx.TextOptions {
	return gfx.TextOptions{Size: nameSize, Font: d.font, Color: gfx.RGB(40, 28, 44)}
}

func (d *dialogue) fitsBox(line string) bool { return gfx.TextWidth(line, d.proseStyle()) <= textWidth }

func (d *dialogue) fitsPlate(name string) bool {
	return gfx.TextWidth(name, d.nameStyle()) <= textWidth/2
}

func (d *dialogue) draw(c *gfx.Canvas) {
	c.Use(gfx.Layer{Order: 1, Screen: true})
	box := fmath.R(boxMargin, boxTop, screenWidth-2*boxMargin, boxHeight)
	if d.text != "" {
		c.RoundRect(box.Grow(1), boxRadius+1, gfx.Fade(accent, 0.25))
		c.RoundRect(box, boxRadius, boxColor)
	}
	if d.speaker != "" {
		width := gfx.TextWidth(d.speaker, d.nameStyle()) + 2*platePadding
		c.RoundRect(fmath.R(textLeft-platePadding, boxTop-plateHeight/2, float64(width), plateHeight), boxRadius/2, accent)
		c.Text(d.speaker, fmath.V(textLeft, boxTop-nameSize/2), d.nameStyle())
	}
	left := d.reveal / revealTicksPerBeat
	for i, line := range d.page() {
		at, style := fmath.V(textLeft, float64(boxTop+boxPadding+i*linePitch)), d.proseStyle()
		if runsLeftward(line) {
			at.X, style.Align = textLeft+textWidth, gfx.AlignRight
		}
		for end, r := range line {
			if left -= beats(r); left < 0 {
				line = line[:end]
				break
			}
		}
		c.Text(line, at, style)
	}
	if d.held > 0 {
		const bobPixels, bobTicks = 4, retake.TickRate / 8
		bob := d.held / bobTicks % (2 * bobPixels)
		tip := box.Max.Add(fmath.V(-boxPadding, float64(min(bob, 2*bobPixels-bob)-boxPadding/2-bobPixels)))
		c.Polygon([]fmath.Vec{tip, tip.Add(fmath.V(-markerSize, -markerSize-2)), tip.Add(fmath.V(markerSize, -markerSize-2))}, accent)
	}
}

// runsLeftward reports whether a line's first letter is of a script such as Arabic.
func runsLeftward(line string) bool {
	for _, r := range line {
		if p, _ := bidi.LookupRune(r); p.Class() == bidi.L || p.Class() == bidi.R || p.Class() == bidi.AL {
			return p.Class() != bidi.L
		}
	}
	return false
}
