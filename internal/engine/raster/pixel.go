package raster

import "image/color"

// Pixel is a colour premultiplied by its alpha, with red in the low byte.
// A colour with no alpha is pure light: laying it over a pixel adds to it.
type Pixel uint32

const (
	opaque Pixel = 0xff << 24
	white  Pixel = 0xffffffff
	// solidBit is set in the pixels that get an outline and cast a shadow.
	solidBit Pixel = 0x80 << 24

	evenBytes = 0x00ff00ff00ff00ff
	laneOnes  = 0x0001000100010001
)

// Pack returns the pixel with these channels.
func Pack(r, g, b, a uint8) Pixel {
	return Pixel(r) | Pixel(g)<<8 | Pixel(b)<<16 | Pixel(a)<<24
}

// Premultiply converts a straight colour.
func Premultiply(c color.NRGBA) Pixel {
	return Pack(c.R, c.G, c.B, 255).times(c.A)
}

func (p Pixel) alpha() uint8 { return uint8(p >> 24) }

// spread gives each channel 16 bits, so that one product scales all four.
func (p Pixel) spread() uint64 { return (uint64(p) | uint64(p)<<24) & evenBytes }

func gather(lanes uint64) Pixel { return Pixel(lanes | lanes>>24) }

// times scales every channel by k/255, rounding to nearest.
func (p Pixel) times(k uint8) Pixel {
	t := p.spread()*uint64(k) + 128*laneOnes
	return gather((t + t>>8&evenBytes) >> 8 & evenBytes)
}

// plus adds channel by channel, stopping at 255.
func (p Pixel) plus(q Pixel) Pixel {
	t := p.spread() + q.spread()
	return gather((t | (t>>8&laneOnes)*255) & evenBytes)
}

// over lays p on dst.
func (p Pixel) over(dst Pixel) Pixel { return p.plus(dst.times(255 - p.alpha())) }

// modulate multiplies channel by channel.
func (p Pixel) modulate(q Pixel) (out Pixel) {
	for shift := 0; shift < 32; shift += 8 {
		out |= ((p>>shift&255)*(q>>shift&255) + 127) / 255 << shift
	}
	return out
}

// Tone recolours a pixel p to p×Mul + alpha(p)×Add. Tints, fades, flashes and
// additive blending are all tones, and so is any chain of them.
type Tone struct{ Mul, Add Pixel }

// Plain returns the tone that changes nothing.
func Plain() Tone { return Tone{Mul: white} }

// Times returns t followed by a multiplication by p.
func (t Tone) Times(p Pixel) Tone { return Tone{t.Mul.modulate(p), t.Add.modulate(p)} }

// Toward returns t followed by a move toward c's colour, by as much as c's alpha.
func (t Tone) Toward(c color.NRGBA) Tone {
	if c.A == 0 {
		return t
	}
	keep := 255 - c.A
	add := Premultiply(c).times(t.Mul.alpha()) &^ opaque
	t = t.Times(Pack(keep, keep, keep, 255))
	t.Add = t.Add.plus(add)
	return t
}

// Additive returns t followed by turning the pixel into pure light.
func (t Tone) Additive() Tone { return Tone{t.Mul &^ opaque, t.Add} }

// Apply returns p recoloured.
func (t Tone) Apply(p Pixel) Pixel {
	if t == Plain() {
		return p
	}
	return t.recolor(p)
}

func (t Tone) recolor(p Pixel) Pixel { return p.modulate(t.Mul).plus(t.Add.times(p.alpha())) }

// Straight undoes Premultiply, as nearly as it can.
func (p Pixel) Straight() color.NRGBA {
	a := uint32(p.alpha())
	if a == 0 {
		return color.NRGBA{}
	}
	channel := func(shift int) uint8 { return uint8(min((uint32(p>>shift&255)*255+a/2)/a, 255)) }
	return color.NRGBA{R: channel(0), G: channel(8), B: channel(16), A: uint8(a)}
}
