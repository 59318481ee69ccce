package light

import (
	"math/bits"

	"github.com/retake-engine/retake/internal/kit/iso/solid"
	"github.com/retake-engine/retake/internal/kit/iso/trixel"
)

// Shares of 256.
const (
	shadowShade = 115 // 0.45
	memoryShade = 102 // 0.4
)

// occlusionShade is by the number of solid neighbours: a tenth less for each.
var occlusionShade = [5]uint32{256, 230, 205, 179, 154}

// Palette multiplies a lit colour. Its row is the colour's luminance, and its
// column how open the face is to the sky and the sun.
type Palette [16][256]trixel.Pixel

// Mode is a way to show the world: the stages that it needs, and a face's colour after them.
type Mode struct {
	Name                          string
	occlusion, shadow, lamps, fog bool
	paint                         func(p *painter, f *trixel.Face, s *sample) trixel.Pixel
}

// Modes lists the render modes. The first is the default.
var Modes = [...]Mode{
	{Name: "lit", occlusion: true, shadow: true, lamps: true, fog: true, paint: (*painter).lit},
	{Name: "unlit", paint: func(_ *painter, f *trixel.Face, _ *sample) trixel.Pixel { return trixel.Pixel(f.Voxel) | trixel.Black }},
	{Name: "depth", paint: func(p *painter, f *trixel.Face, _ *sample) trixel.Pixel {
		const darkest = 24
		return grey(uint32(darkest + (255-darkest)*(p.far-f.At.Depth())/(p.far-p.near)))
	}},
	{Name: "faces", paint: func(_ *painter, f *trixel.Face, _ *sample) trixel.Pixel { return 255<<(8*f.Side) | trixel.Black }},
	{Name: "ao", occlusion: true, paint: func(_ *painter, _ *trixel.Face, s *sample) trixel.Pixel { return grey(s.occlusion()) }},
	{Name: "shadow", shadow: true, paint: func(_ *painter, _ *trixel.Face, s *sample) trixel.Pixel { return grey(s.shadow()) }},
	{Name: "light", lamps: true, paint: func(_ *painter, f *trixel.Face, s *sample) trixel.Pixel {
		if f.Voxel&solid.Glowing != 0 {
			return trixel.Pixel(f.Voxel) | trixel.Black
		}
		return trixel.Pixel(s.lamp.Scaled(uint32(s.strength))) | trixel.Black
	}},
}

type painter struct {
	*World
	near, far int // the depths that the world spans
}

func (s *sample) occlusion() uint32 { return occlusionShade[bits.OnesCount8(s.crowded)] }

func (s *sample) shadow() uint32 {
	if s.shadowed {
		return shadowShade
	}
	return 256
}

func (p *painter) lit(f *trixel.Face, s *sample) trixel.Pixel {
	r, g, b := channels(f.Voxel)
	if f.Voxel&solid.Glowing == 0 {
		open, strength := s.occlusion()*s.shadow()>>8, uint32(s.strength)
		skyR, skyG, skyB := channels(p.Ambient)
		lampR, lampG, lampB := channels(s.lamp)
		const full = 255 * 256
		r = min(r*(skyR*open+lampR*strength)/full, 255)
		g = min(g*(skyG*open+lampG*strength)/full, 255)
		b = min(b*(skyB*open+lampB*strength)/full, 255)
		if p.Palette != nil {
			tintR, tintG, tintB := channels(p.Palette[luminance(r, g, b)>>4][min(open, 255)])
			r, g, b = r*tintR/255, g*tintG/255, b*tintB/255
		}
	}
	if s.dim {
		return grey(luminance(r, g, b) * memoryShade >> 8)
	}
	return trixel.Pixel(r|g<<8|b<<16) | trixel.Black
}

func channels[T ~uint32](c T) (r, g, b uint32) {
	return uint32(c & 255), uint32(c >> 8 & 255), uint32(c >> 16 & 255)
}

func luminance(r, g, b uint32) uint32 { return (77*r + 150*g + 29*b) >> 8 }

func grey(level uint32) trixel.Pixel { return trixel.Pixel(min(level, 255))*0x010101 | trixel.Black }
