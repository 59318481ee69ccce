// Package art turns the files of sprite and level editors into one form:
// indexed pictures with banks of palettes, animations, and layers of tiles.
//
// It imports gfx, tiles, terrain and the packages of the file formats.
package art

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/mapdraw"
	"github.com/retake-engine/retake/internal/format/spr"
)

// maxPixels bounds all the pictures that are cut from one sheet.
const maxPixels = 1 << 26

// Picture is pixels whose colours are chosen when it is drawn. Index 0 is clear.
type Picture struct {
	Bank *Bank
	Size image.Point
	Pix  []uint16
}

func (p *Picture) crop(r image.Rectangle) *Picture {
	part := &Picture{p.Bank, r.Size(), make([]uint16, 0, r.Dx()*r.Dy())}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		part.Pix = append(part.Pix, p.Pix[y*p.Size.X:][r.Min.X:r.Max.X]...)
	}
	return part
}

func (p *Picture) transposed() *Picture {
	t := &Picture{p.Bank, image.Pt(p.Size.Y, p.Size.X), make([]uint16, len(p.Pix))}
	for i, index := range p.Pix {
		t.Pix[i%p.Size.X*t.Size.X+i/p.Size.X] = index
	}
	return t
}

func (p *Picture) bounds() image.Rectangle { return image.Rectangle{Max: p.Size} }

// nativeBank returns a .spr file's colours. A palette that the file lacks is a copy of the first.
func nativeBank(f *spr.File, name string) *Bank {
	b := &Bank{File: name, Native: true}
	for slot, colors := range f.Palettes {
		b.Palettes[slot] = b.Palettes[0]
		for i := range colors {
			b.Palettes[slot][i] = f.Color(slot, i)
		}
	}
	return b
}

func nativePicture(b *Bank, size image.Point, pix []uint8) *Picture {
	p := &Picture{b, size, make([]uint16, len(pix))}
	for i, index := range pix {
		p.Pix[i] = uint16(index)
	}
	return p
}

// start readies the bank for addPicture, with the indexes of the artist's palette, if there is one.
func (b *Bank) start(palette []color.NRGBA) {
	b.indexes, b.used = map[color.NRGBA]uint16{}, 1
	for i, c := range palette {
		if i > 0 {
			b.add(c)
		}
	}
}

// addPicture adds an image's colours to every palette of the bank.
func (b *Bank) addPicture(f mapdraw.File) (*Picture, error) {
	p := &Picture{Bank: b, Size: f.Pixels.Rect.Size()}
	p.Pix = make([]uint16, p.Size.X*p.Size.Y)
	for i := range p.Pix {
		c := f.Pixels.NRGBAAt(i%p.Size.X, i/p.Size.X)
		if c.A == 0 || c == f.Clear {
			continue
		}
		if p.Pix[i] = b.indexes[c]; p.Pix[i] == 0 {
			if b.used > math.MaxUint16 {
				return nil, fmt.Errorf("%s: the picture is over the limit of %d colours", f.Name, math.MaxUint16)
			}
			p.Pix[i] = b.add(c)
		}
	}
	return p, nil
}

func (b *Bank) add(c color.NRGBA) uint16 {
	if b.used >= PaletteColors {
		b.extra = append(b.extra, c)
	}
	for slot := 0; slot < Palettes && b.used < PaletteColors; slot++ {
		b.Palettes[slot][b.used] = c
	}
	if b.indexes[c] == 0 {
		b.indexes[c] = uint16(b.used)
	}
	b.used++
	return uint16(b.used - 1)
}

// IndexedColors returns the palette of an indexed PNG, and nil for any other
// file. Keeping its order lets a script use the indexes that the artist sees.
func IndexedColors(fsys fs.FS, name string) (colors []color.NRGBA) {
	data, _ := fs.ReadFile(fsys, name)
	header, _ := png.DecodeConfig(bytes.NewReader(data))
	palette, _ := header.ColorModel.(color.Palette)
	for _, c := range palette {
		straight, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
		colors = append(colors, straight)
	}
	return colors
}

// Painter colours pictures, and keeps each until a cycle changes it. The zero
// value is ready. It is not safe for concurrent use.
type Painter struct{ painted map[paintKey]*painted }

type paintKey struct {
	picture *Picture
	palette int
}

type painted struct {
	cycles uint32
	turns  Turns
	sprite *gfx.Sprite
}

// Sprite returns a picture as it looks in a palette, in a frame of the level.
func (pt *Painter) Sprite(p *Picture, palette, frame int) *gfx.Sprite {
	entry := pt.painted[paintKey{p, palette}]
	if entry == nil {
		if pt.painted == nil {
			pt.painted = map[paintKey]*painted{}
		}
		entry = &painted{cycles: p.Bank.cyclesOf(p, palette)}
		pt.painted[paintKey{p, palette}] = entry
	} else if entry.cycles == 0 {
		return entry.sprite
	}
	if turns := p.Bank.turns(entry.cycles, frame); entry.sprite == nil || turns != entry.turns {
		entry.turns, entry.sprite = turns, gfx.NewSprite(p.paint(p.Bank.colors(palette, turns)))
	}
	return entry.sprite
}

// Still returns the picture in a palette, before any cycle has turned.
func (p *Picture) Still(palette int) *image.NRGBA { return p.paint(p.Bank.colors(palette, Turns{})) }

func (p *Picture) paint(colors []color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(p.bounds())
	for i, index := range p.Pix {
		c := colors[index]
		copy(img.Pix[4*i:], []uint8{c.R, c.G, c.B, c.A})
	}
	return img
}
