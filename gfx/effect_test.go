package gfx_test

import (
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/raster"
)

var (
	dusk, lamp, leaf = gfx.RGB(20, 24, 60), gfx.RGB(255, 220, 120), gfx.RGB(40, 150, 70)
	dawn, moon       = gfx.RGB(90, 30, 40), gfx.RGB(120, 200, 255)
)

// canvases returns one of each look, with sides that no cell divides.
func canvases() []*gfx.Canvas {
	const width, height = 101, 47
	return []*gfx.Canvas{gfx.NewCanvas(width, height), gfx.NewSmoothCanvas(width, height, 3)}
}

func lamplight(c *gfx.Canvas, x float64, sky, light gfx.Color, effects ...gfx.Effect) *image.RGBA {
	c.Begin(gfx.Camera{})
	for _, e := range effects {
		c.Effect(e)
	}
	c.Clear(sky)
	c.Circle(fmath.V(x, 24), 6, light)
	c.Circle(fmath.V(80, 30), 9, leaf)
	return c.End()
}

func TestEffectsGiveTheSameBytesOnEveryCPU(t *testing.T) {
	swap := gfx.PaletteSwap([]gfx.Color{dusk, lamp}, []gfx.Color{dawn, moon})
	var got []string
	for _, c := range canvases() {
		picture := lamplight(c, 24, dusk, lamp, swap, gfx.Bloom(gfx.BloomOptions{}), gfx.ScanLines(0.3))
		got = append(got, fmt.Sprintf("%08x", crc32.ChecksumIEEE(picture.Pix)))
	}
	if want := []string{"5007e5e1", "0c9bfc0a"}; !slices.Equal(got, want) {
		t.Errorf("checksums %q, want %q", got, want)
	}
}

func TestBloomSpreadsLightEvenlyAndOnlyNearby(t *testing.T) {
	for _, c := range canvases() {
		picture, d := lamplight(c, 24, dusk, lamp, gfx.Bloom(gfx.BloomOptions{})), c.Density()
		left, right, up := picture.RGBAAt(16*d, 24*d), picture.RGBAAt(32*d-1, 24*d), picture.RGBAAt(24*d, 16*d)
		if apart := int(left.R) - int(up.R); left != right || max(apart, -apart) > 2 || left.R < dusk.R+20 {
			t.Errorf("density %d: the glow is %v, %v and %v", d, left, right, up)
		}
		if picture.RGBAAt(50*d, 24*d) != color.RGBA(dusk) || picture.RGBAAt(80*d, 30*d) != color.RGBA(leaf) {
			t.Errorf("density %d: what is far or dim has changed", d)
		}
	}
}

func TestAPaletteSwapIsLikeDrawingInTheOtherColours(t *testing.T) {
	for _, c := range canvases() {
		want := slices.Clone(lamplight(c, 24, dawn, moon).Pix)
		got := lamplight(c, 24, dusk, lamp, gfx.PaletteSwap([]gfx.Color{dusk, lamp}, []gfx.Color{dawn, moon})).Pix
		for i := range want {
			if apart := int(got[i]) - int(want[i]); max(apart, -apart) > 3 {
				t.Fatalf("density %d: byte %d is %d, want %d", c.Density(), i, got[i], want[i])
			}
		}
	}
}

func TestHintsHoldEveryPixelThatAnEffectChanges(t *testing.T) {
	rng := fmath.NewRand(1, 0)
	for look, c := range canvases() {
		var last []byte
		for frame := range 60 {
			speck := rng.Int(101 * 47)
			effects := []gfx.Effect{gfx.Bloom(gfx.BloomOptions{}), gfx.ScanLines(0.3), func(p *image.RGBA, _ int) { clear(p.Pix[4*speck:][:4]) }}
			effects = effects[:frame/3%4]
			x := float64(20 + frame/2)
			picture := lamplight(c, x, dusk, lamp, effects...)
			if fresh := lamplight(canvases()[look], x, dusk, lamp, effects...); !slices.Equal(picture.Pix, fresh.Pix) || !picture.Opaque() {
				t.Fatalf("frame %d is not opaque, or depends on those before", frame)
			}
			changed := raster.HintsOf(c).Changed
			for i := range last {
				if at := image.Pt(i/4%picture.Rect.Dx(), i/picture.Stride); last[i] != picture.Pix[i] && !slices.ContainsFunc(changed, at.In) {
					t.Fatalf("frame %d: %v changed outside %v", frame, at, changed)
				}
			}
			if frame == 7 && slices.ContainsFunc(changed, picture.Rect.In) {
				t.Error("a still picture with effects has changed all over")
			}
			last = slices.Clone(picture.Pix)
		}
	}
}

func TestANestedPictureKeepsItsEffectsToItself(t *testing.T) {
	c := gfx.NewCanvas(8, 8)
	c.Clear(lamp)
	c.Translate(fmath.V(3, 3))
	raster.Nest(c, image.Pt(2, 2), func() {
		c.Clear(lamp)
		c.Effect(gfx.ScanLines(1))
	})
	picture := c.End()
	for i := range 64 {
		if dark := picture.Pix[4*i] == 0; dark != (i == 35 || i == 36) {
			t.Errorf("pixel %d, %d: dark is %v", i%8, i/8, dark)
		}
	}
}

func BenchmarkEffects(b *testing.B) {
	for _, c := range []*gfx.Canvas{gfx.NewCanvas(480, 270), gfx.NewSmoothCanvas(480, 270, 4)} {
		for name, effect := range map[string]gfx.Effect{
			"none": nil, "bloom": gfx.Bloom(gfx.BloomOptions{}), "lines": gfx.ScanLines(0.3), "swap": gfx.PaletteSwap([]gfx.Color{dusk}, []gfx.Color{dawn}),
		} {
			b.Run(fmt.Sprint(name, "/", c.Density()), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					lamplight(c, float64(i%400), dusk, lamp, effect)
				}
			})
		}
	}
}

func TestALayerAboveTheEffectsIsLeftAlone(t *testing.T) {
	for _, c := range canvases() {
		for seed := range 40 {
			// An effect that changes nothing shows that the two stages paint what one would.
			draw := func(c *gfx.Canvas, e gfx.Effect) *image.RGBA {
				s := newScene(seed / 2)
				s.frame(c)
				above := s.layer()
				above.AboveEffects = true
				c.Use(above)
				c.Circle(fmath.V(float64(seed), 20), 9, lamp)
				c.Effect(e)
				return c.End()
			}
			if at, differs := firstDifference(draw(c, func(*image.RGBA, int) {}), draw(c.Blank(), nil)); differs {
				t.Fatalf("density %d, seed %d: the pictures differ at %v", c.Density(), seed, at)
			}
		}
		c.Begin(gfx.Camera{})
		c.Effect(gfx.Bloom(gfx.BloomOptions{}))
		c.Circle(fmath.V(20, 24), 6, lamp)
		c.Use(gfx.Layer{Order: 1, AboveEffects: true})
		c.Circle(fmath.V(80, 24), 6, lamp)
		picture, d := c.End(), c.Density()
		if picture.RGBAAt(28*d, 24*d).R < 20 || picture.RGBAAt(88*d, 24*d).R != 0 || picture.RGBAAt(80*d, 24*d) != color.RGBA(lamp) {
			t.Errorf("density %d: the wrong lamp glows", d)
		}
	}
}
