package diff

import (
	"image"
	"image/color"
)

const frameGap = 3 // pixels between the changed ones and the frame round them

// Draw returns the diff image: got in dim grey, each changed pixel in pink, and
// a yellow frame round box, so that even a single pixel can be found.
func Draw(want, got Picture, slack Slack, box Box) *image.RGBA {
	p := pair{want, got, slack.Tolerance * level}
	out := image.NewRGBA(p.whole())
	frame := box.Rect().Inset(-frameGap)
	for at := range points(out.Rect) {
		c := color.RGBA{16, 18, 26, 255}
		switch {
		case p.changed(at):
			c = color.RGBA{255, 45, 125, 255}
		case at.In(frame) && !at.In(frame.Inset(1)):
			c = color.RGBA{255, 214, 70, 255}
		case got.has(at):
			v := got.at(at)
			luma := (77*v.channel(0) + 150*v.channel(1) + 29*v.channel(2)) >> 16
			grey := uint8(luma * (v.alpha() >> 8) / 255 * 2 / 5)
			c.R, c.G, c.B = c.R+grey, c.G+grey, c.B+grey
		}
		out.SetRGBA(at.X, at.Y, c)
	}
	return out
}
