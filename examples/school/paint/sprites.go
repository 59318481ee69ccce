package main

import (
	"slices"

	"github.com/retake-engine/retake/examples/internal/painting"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/spr"
)

const pink, rose, blush = 0xf890b0, 0xd06090, 0xffc8d8

// eraser draws one half of a body that is 32 pixels wide, and so high.
func eraser(half, height int) func(painting.Pen) {
	return func(p painting.Pen) {
		p.Translate(painting.At(-16*half, 15-height))
		p.Outlined(line)
		grow := (13 - height) / 2
		p.Round(5-grow, 0, 22+2*grow, height, 3, rose)
		p.Round(5-grow, 0, 22+2*grow, height-3, 3, pink)
		p.Box(13, 1, 11, 1, blush)
		p.Box(8-grow, 0, 5, height, white)
		p.Box(9-grow, 0, 3, height, 0x4878d0)
	}
}

func scowl(p painting.Pen) {
	for _, x := range []int{2, 8} {
		p.Round(x, 5, 4, 5, 1.2, white)
		p.Box(x+2, 7, 2, 2, line)
	}
	p.Line(painting.At(1, 4), painting.At(7, 6), 1.2, painting.Hex(line))
	p.Line(painting.At(13, 4), painting.At(7, 6), 1.2, painting.Hex(line))
	p.Box(5, 11, 5, 1, line)
}

func wince(p painting.Pen) {
	p.Box(5, 6, 3, 1, line)
	p.Box(11, 6, 3, 1, line)
	p.Box(9, 8, 2, 1, line)
}

func boot(p painting.Pen) {
	p.Outlined(line)
	p.Round(5, 12, 7, 3, 1.2, amber)
	p.Box(7, 12, 4, 1, gold)
}

func crumbs(size int) func(painting.Pen) {
	return func(p painting.Pen) {
		for _, c := range [][2]int{{2, 9}, {7, 3}, {9, 11}} {
			p.Round(c[0], c[1], size, size, 1.5, pink)
		}
	}
}

// star is turned about its upright axis until it has that share of its width.
func star(width float64) func(painting.Pen) {
	return func(p painting.Pen) {
		var points []fmath.Vec
		for i := range 10 {
			points = append(points, fmath.Dir(fmath.Mul(float64(i)-2.5, fmath.Tau/10)).Scale([]float64{7.6, 3.8}[i%2]))
		}
		p.Outlined(line)
		p.Translate(fmath.V(7.5, 8.5))
		p.Scale(fmath.V(width, 1))
		p.Polygon(points, painting.Hex(gold))
		p.Circle(fmath.V(-1, -1), 1.5, painting.Hex(white))
	}
}

func sparkle(reach int) func(painting.Pen) {
	return func(p painting.Pen) {
		p.Box(8-reach, 7, 2*reach, 2, gold)
		p.Box(7, 8-reach, 2, 2*reach, gold)
		p.Box(6, 6, 4, 4, white)
	}
}

func bellStand(p painting.Pen) {
	p.Outlined(line)
	p.Box(2, 2, 3, 29, 0x986038)
	p.Box(27, 2, 3, 29, 0x986038)
	p.Round(1, 1, 30, 3, 1, 0xc08850)
}

func bell(swing float64) func(painting.Pen) {
	return func(p painting.Pen) {
		p.Outlined(line)
		p.Translate(painting.At(16, 4))
		p.Rotate(swing)
		p.Round(-2, 16, 4, 5, 2, 0x805030)
		p.Box(-1, 0, 2, 4, amber)
		p.Round(-6, 3, 12, 15, 5.5, amber)
		p.Round(-6, 3, 10, 14, 5, gold)
		p.Round(-8, 14, 16, 4, 1.5, amber)
		p.Box(-7, 14, 11, 2, gold)
		p.Box(-3, 6, 2, 5, white)
	}
}

// sprites writes a .spr file with three pages, and a second palette in which the eraser is green.
func (out files) sprites() {
	f := &spr.File{}
	colors := []spr.Color{0}
	page := func(tiles int, blocks ...func(painting.Pen)) {
		p := spr.Page{Set: spr.Sprites, Width: tiles, Height: tiles}
		for _, paint := range blocks {
			side := p.Size().X
			img, pix := painting.Picture(side, side, paint), make([]uint8, side*side)
			for i := range pix {
				if c := img.NRGBAAt(i%side, i/side); c.A != 0 {
					if !slices.Contains(colors[1:], spr.Narrow(c)) {
						colors = append(colors, spr.Narrow(c))
					}
					pix[i] = uint8(1 + slices.Index(colors[1:], spr.Narrow(c)))
				}
			}
			f.AddBlock(&p, pix)
		}
		f.Pages = append(f.Pages, p)
	}
	page(2, eraser(0, 13), eraser(1, 13), scowl, wince, boot, eraser(0, 7), eraser(1, 7), crumbs(5), crumbs(3))
	page(2, star(1), star(0.75), star(0.5), sparkle(4), sparkle(7))
	page(4, bellStand, bell(0), bell(0.4))
	f.Palettes[0], f.Palettes[1] = colors, slices.Clone(colors)
	for _, swap := range [][2]uint32{{pink, 0x88d878}, {rose, 0x48a058}, {blush, 0xd0f8b8}} {
		f.Palettes[1][slices.Index(colors, spr.Narrow(painting.Hex(swap[0])))] = spr.Narrow(painting.Hex(swap[1]))
	}
	out["desk.spr"] = must(f.Encode())
}
