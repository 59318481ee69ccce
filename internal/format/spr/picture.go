package spr

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
)

// sheetWidth is how wide a page is laid out, in pixels, unless it was packed from a picture.
const sheetWidth = 128

func divideUp(a, b int) int { return (a + b - 1) / b }

// Layout returns how many blocks of a page stand in a row, and the size of its picture.
func (p Page) Layout() (columns int, size image.Point) {
	block := p.Size()
	if p.Sheet.X > 0 && p.Sheet.Y > 0 && p.Sheet.X*p.Sheet.Y <= MaxTiles*len(Tile{}) {
		if columns = divideUp(p.Sheet.X, block.X); len(p.Blocks) <= columns*divideUp(p.Sheet.Y, block.Y) {
			return columns, p.Sheet
		}
	}
	columns = max(min(sheetWidth/block.X, len(p.Blocks)), 1)
	return columns, image.Pt(columns*block.X, max(divideUp(len(p.Blocks), columns), 1)*block.Y)
}

func blockBounds(p Page, columns, block int) image.Rectangle {
	size := p.Size()
	return image.Rectangle{Max: size}.Add(image.Pt(block%columns*size.X, block/columns*size.Y))
}

// Picture lays a page's blocks out. Its pixels are indexes, not greys.
func (f *File) Picture(p Page) *image.Gray {
	columns, size := p.Layout()
	picture := image.NewGray(image.Rectangle{Max: size})
	for block := range p.Blocks {
		r := blockBounds(p, columns, block)
		draw.Draw(picture, r, &image.Gray{Pix: f.Block(p, block), Stride: r.Dx(), Rect: r}, r.Min, draw.Src)
	}
	return picture
}

// Cut fills a page with a picture's blocks, row by row. It undoes Picture.
func (f *File) Cut(p *Page, picture *image.Gray) {
	size := picture.Rect.Size()
	if max(size.X, size.Y) <= math.MaxUint16 {
		p.Sheet = size
	}
	columns := divideUp(size.X, p.Size().X)
	for block := range columns * divideUp(size.Y, p.Size().Y) {
		part := image.NewGray(blockBounds(*p, columns, block))
		draw.Draw(part, part.Rect, picture, part.Rect.Min, draw.Src)
		f.AddBlock(p, part.Pix)
	}
}

// SetColor changes a colour of a palette. One that is too short first takes the rest from palette 0, as a game sees it.
func (f *File) SetColor(palette, index int, c color.NRGBA) {
	colors := &f.Palettes[palette]
	*colors = append(*colors, f.Palettes[0][min(len(*colors), len(f.Palettes[0])):]...)
	*colors = append(*colors, make([]Color, max(index+1-len(*colors), 0))...)
	for i := len(f.Exact); i < len(*colors) && palette == 0; i++ {
		f.Exact = append(f.Exact, f.Color(0, i))
	}
	if (*colors)[index] = Narrow(c); palette == 0 {
		f.Exact[index] = c
	}
}

// EachPixel visits the index of every pixel in every tile.
func (f *File) EachPixel(visit func(index *uint8)) {
	for _, tiles := range f.Tiles {
		for t := range tiles {
			for i := range tiles[t] {
				visit(&tiles[t][i])
			}
		}
	}
}

// ErrColors says that a picture does not fit in a palette.
var ErrColors = errors.New("more than the 255 colours that a palette holds; reduce them, as Aseprite's Indexed mode does")

// Index returns a picture as indexes into palette 0, to which it adds the colours that are new.
// Faint says that some pixels were partly clear; each became clear or opaque.
func (f *File) Index(img *image.NRGBA) (indexes *image.Gray, faint bool, err error) {
	const half = 0x80
	places := map[color.NRGBA]uint8{}
	if len(f.Palettes[0]) == 0 {
		f.SetColor(0, 0, color.NRGBA{A: 0xff})
	}
	var used [PaletteColors]bool
	f.EachPixel(func(index *uint8) { used[*index] = true })
	var spare []int // those past the end or, in a full palette, the unused that repeat a colour
	near := map[Color]uint8{}
	for i := 1; i < PaletteColors; i++ {
		if c := f.Color(0, i); i >= len(f.Palettes[0]) || places[c] != 0 && !used[i] && len(f.Palettes[0]) == PaletteColors {
			spare = append(spare, i)
		} else if places[c] = cmp.Or(places[c], uint8(i)); i >= len(f.Exact) { // its other bits are not known
			near[Narrow(c)] = places[c]
		}
	}
	indexes = image.NewGray(img.Rect)
	for i := range indexes.Pix {
		c := img.NRGBAAt(i%img.Rect.Dx(), i/img.Rect.Dx())
		if faint = faint || c.A != 0 && c.A != 0xff; c.A < half {
			continue
		}
		c.A = 0xff
		if places[c] = cmp.Or(places[c], near[Narrow(c)]); places[c] == 0 {
			if len(spare) == 0 {
				return nil, faint, ErrColors
			}
			f.SetColor(0, spare[0], c)
			places[c], spare = uint8(spare[0]), spare[1:]
		}
		indexes.Pix[i] = places[c]
	}
	return indexes, faint, nil
}
