package match

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"math"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// Picture returns a face or a weapon's art as a square of the size at which it
// will be drawn. It is cheap to call again, and safe for concurrent use.
type Picture func(size int) *gfx.Sprite

func emojiPicture(text string) Picture {
	return func(size int) *gfx.Sprite { return emoji.Must(text, min(max(size, 1), 512)) }
}

// loadPicture takes an emoji, or the path of an image relative to the file from.
func loadPicture(files fs.FS, from, value string) (Picture, error) {
	if !strings.ContainsAny(value, `./\`) {
		if _, err := emoji.Sprite(value, 1); err != nil {
			return nil, fmt.Errorf("%w; give one emoji, or the path of a PNG or JPEG", err)
		}
		return emojiPicture(value), nil
	}
	img, err := asset.Image(files, asset.Resolve(from, value))
	if err != nil {
		return nil, err
	}
	const kept = 256 // px; more than is ever drawn, and far less than a photograph
	full := gfx.NewSprite(square(img))
	if full.Size().X > kept {
		full = full.Shrink(kept, kept)
	}
	var sizes sync.Map
	return func(size int) *gfx.Sprite {
		s, ok := sizes.Load(size)
		if !ok {
			s, _ = sizes.LoadOrStore(size, full.Shrink(max(size, 1), max(size, 1)))
		}
		return s.(*gfx.Sprite)
	}, nil
}

// square cuts a disc from the middle of a photograph, and pads a picture that has an outline of its own.
func square(img *image.NRGBA) image.Image {
	size, photo := img.Rect.Size(), img.Opaque()
	side := max(size.X, size.Y)
	if photo {
		side = min(size.X, size.Y)
	}
	out := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(out, out.Rect, img, img.Rect.Min.Add(size.Sub(image.Pt(side, side)).Div(2)), draw.Src)
	for y := 0; y < side && photo; y++ {
		for x := range side {
			if dx, dy := 2*x+1-side, 2*y+1-side; dx*dx+dy*dy > side*side {
				out.SetNRGBA(x, y, color.NRGBA{})
			}
		}
	}
	return out
}

// tipAngle guesses which way a weapon's art points: along its longest axis, toward the upper end.
func tipAngle(art Picture) float64 {
	const size = 32
	c := gfx.NewCanvas(size, size)
	c.Begin(gfx.Camera{})
	c.Sprite(art(size), fmath.Vec{}, gfx.SpriteOptions{Flash: 1})
	pixels := c.End().Pix
	var xx, yy, xy int
	for i := range size * size {
		x, y, ink := 2*(i%size)+1-size, 2*(i/size)+1-size, int(pixels[4*i])
		xx, yy, xy = xx+ink*x*x, yy+ink*y*y, xy+ink*x*y
	}
	axis := fmath.Mul(fmath.Atan2(float64(2*xy), float64(xx-yy)), 0.5)
	if axis > 0 {
		return axis - math.Pi
	}
	return axis
}
