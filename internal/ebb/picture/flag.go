package picture

import (
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// isFlag reports whether an emoji is the flag of a country, or of a part of one such as Wales.
func isFlag(text string) bool {
	const firstLetter, lastLetter, blackFlag, endOfTags = 0x1F1E6, 0x1F1FF, 0x1F3F4, 0xE007F
	r := []rune(text)
	return len(r) == 2 && r[0] >= firstLetter && r[0] <= lastLetter || len(r) > 2 && r[0] == blackFlag && r[len(r)-1] == endOfTags
}

// IsFlag reports whether a picture is the flag of a country.
func IsFlag(p Picture) bool {
	_, ok := p.(*flag)
	return ok
}

// flag is a flag that fills its ball.
type flag struct {
	bitmap
	disc func() *image.NRGBA
}

func newFlag(g glyph) *flag {
	f := &flag{disc: sync.OnceValue(func() *image.NRGBA { return flatten(g) })}
	f.fills, f.full = true, sync.OnceValue(func() *gfx.Sprite { return gfx.NewSprite(f.disc()) })
	return f
}

// flatten irons the emoji's waving cloth flat, column by column, and cuts a disc from it.
func flatten(g glyph) *image.NRGBA {
	const (
		size = 128
		// The emoji has a grey hem, which is left out.
		hem = 4
		// The disc shows this share of the width, squeezed, so that a canton or an outer stripe stays in sight.
		shown = 0.74
	)
	art := g.Sprite(size).Image()
	// Each column's cloth is found to a fraction of a pixel, or straight stripes would come out ragged.
	var top, height [size]float64
	left, right := size, 0
	for x := range size {
		for y := range size {
			ink := float64(art.Pix[y*art.Stride+4*x+3]) / 255
			if height[x] += ink; height[x] < 2 {
				top[x] += 1 - ink
			}
		}
		if height[x] > size/4 {
			left, right = min(left, x), x
		}
	}
	disc := image.NewNRGBA(image.Rect(0, 0, size, size))
	for x := 0; x < size && left < right; x++ {
		across := fmath.Lerp(float64(left+hem), float64(right-hem), 0.5+fmath.Mul(fmath.Mul(float64(x)+0.5, 1.0/size)-0.5, shown))
		column := min(max(fmath.Floor(across), 0), size-2)
		toRight := min(max(fmath.Floor((across-float64(column))*256), 0), 256)
		for y := range size {
			var sum [4]int
			for i, weight := range [2]int{256 - toRight, toRight} {
				at := top[column+i] + fmath.Lerp(hem, height[column+i]-hem, (float64(y)+0.5)/size) - 0.5
				row := min(max(fmath.Floor(at), 0), size-2)
				down, pix := min(max(fmath.Floor((at-float64(row))*256), 0), 256), art.Pix[row*art.Stride+4*(column+i):]
				for c := range sum {
					sum[c] += weight * (int(pix[c])*(256-down) + int(pix[art.Stride+c])*down)
				}
			}
			if sum[3] > 0 {
				straight := func(c int) uint8 { return uint8((255*sum[c] + sum[3]/2) / sum[3]) }
				disc.SetNRGBA(x, y, color.NRGBA{R: straight(0), G: straight(1), B: straight(2), A: uint8(fmath.Round(float64(sum[3]>>16) * discCover(x, y, size)))})
			}
		}
	}
	return disc
}

// discCover returns how much of a pixel lies in the disc that fills a square.
func discCover(x, y, side int) float64 {
	return fmath.Clamp((float64(side+1)-fmath.V(float64(2*x+1-side), float64(2*y+1-side)).Len())/2, 0, 1)
}

// Colors returns a flag's colours, the strongest first. For any other picture it returns none.
func Colors(p Picture) []gfx.Color {
	f, ok := p.(*flag)
	if !ok {
		return nil
	}
	// Pixels are sorted into 27 bins, and count for more the more vivid they are and the nearer to the rim,
	// where a flag has its field.
	type bin struct{ r, g, b, count, weight int }
	var bins [27]bin
	disc := f.disc()
	for i, side := 0, disc.Rect.Dx(); i < side*side; i++ {
		pix, x, y := disc.Pix[4*i:], 2*(i%side)-side, 2*(i/side)-side
		if r, g, b := int(pix[0]), int(pix[1]), int(pix[2]); pix[3] == 255 {
			in := &bins[r/86*9+g/86*3+b/86]
			*in = bin{in.r + r, in.g + g, in.b + b, in.count + 1, in.weight + (12+max(r, g, b)-min(r, g, b))*(x*x+y*y)/(side*side)}
		}
	}
	slices.SortStableFunc(bins[:], func(a, b bin) int { return b.weight - a.weight })
	var colors []gfx.Color
	for _, in := range bins[:3] {
		if in.count > 0 && in.weight*8 > bins[0].weight {
			colors = append(colors, color.NRGBA{R: uint8(in.r / in.count), G: uint8(in.g / in.count), B: uint8(in.b / in.count), A: 255})
		}
	}
	return colors
}
