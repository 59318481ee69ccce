package trixel

import (
	"encoding/binary"
	"image"
	"slices"
)

// Screen says where cells lie in the picture.
type Screen struct {
	// Zoom is a cell's height in pixels. Its width is twice that.
	Zoom int
	// Origin is the pixel at the top left of cell (0, 0).
	Origin image.Point
}

// cellUnder returns the cell whose triangle covers the point (fx, fy)/unit of a
// square of the grid. A diagonal cuts each square, and what lies above it
// belongs to the cell above. The diagonal's direction alternates like a chessboard.
func cellUnder(square image.Point, fx, fy, unit int) image.Point {
	if (square.X+square.Y)&1 == 0 {
		fx = unit - fx
	}
	if fy < fx {
		square.Y--
	}
	return square
}

func floorDiv(a, b int) int { return (a - (a%b+b)%b) / b }

func (s Screen) square(pixel image.Point) image.Point {
	p := pixel.Sub(s.Origin)
	return image.Pt(floorDiv(p.X, 2*s.Zoom), floorDiv(p.Y, s.Zoom))
}

func (s Screen) corner(square image.Point) image.Point {
	return s.Origin.Add(image.Pt(2*s.Zoom*square.X, s.Zoom*square.Y))
}

// CellAt returns the cell that a pixel shows.
func (s Screen) CellAt(pixel image.Point) image.Point {
	square := s.square(pixel)
	in := pixel.Sub(s.corner(square))
	return cellUnder(square, 2*in.X+1, 4*in.Y+2, 4*s.Zoom)
}

// Cells returns the cells that some pixels can show.
func (s Screen) Cells(pixels image.Rectangle) image.Rectangle {
	first, last := s.square(pixels.Min), s.square(pixels.Max.Sub(image.Pt(1, 1)))
	return image.Rect(first.X, first.Y-1, last.X+1, last.Y+1)
}

// Pixels returns the pixels that some cells can cover.
func (s Screen) Pixels(cells image.Rectangle) image.Rectangle {
	if cells.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{s.corner(cells.Min), s.corner(cells.Max.Add(image.Pt(0, 1)))}
}

// Present sets every pixel of dst to the colour of the cell that it shows. The
// canvas must hold all of s.Cells(dst.Rect).
func (c *Canvas) Present(dst *image.RGBA, s Screen) {
	// The canvas's own rows and columns count from its corner, which may be an odd cell.
	c.present(dst, s, (c.rect.Min.X+c.rect.Min.Y)&1)
}

func (c *Canvas) present(dst *image.RGBA, s Screen, parity int) {
	width := c.rect.Dx()
	c.line = slices.Grow(c.line[:0], 8*s.Zoom*width)[:8*s.Zoom*width]
	corner := s.corner(c.rect.Min)
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		j, fy := (y-corner.Y)/s.Zoom, (y-corner.Y)%s.Zoom
		above, here := c.cells[(j-1)*width:][:width], c.cells[j*width:][:width]
		// An odd square starts with its own cell, and an even one with the cell above.
		first, second, split := above, here, 2*(s.Zoom-fy)-1
		if (j+parity)&1 != 0 {
			first, second, split = here, above, 2*fy+1
		}
		if s.Zoom == 1 {
			pairs(c.line, c.Colors, first, second)
		} else {
			runs(c.line, c.Colors, first, second, split, 2*s.Zoom)
		}
		copy(dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):][:4*dst.Rect.Dx()], c.line[4*(dst.Rect.Min.X-corner.X):])
	}
}

// runs fills a line with squares of two runs each. The next square is always the mirror image.
func runs(line []byte, colors []Pixel, first, second []cell, split, width int) {
	for i := range first {
		square := line[4*width*i:][:4*width]
		a, b := uint32(colors[uint32(first[i])]), uint32(colors[uint32(second[i])])
		for x := range split {
			binary.LittleEndian.PutUint32(square[4*x:], a)
		}
		for x := split; x < width; x++ {
			binary.LittleEndian.PutUint32(square[4*x:], b)
		}
		first, second, split = second, first, width-split
	}
}

// pairs is runs for squares of two pixels.
func pairs(line []byte, colors []Pixel, first, second []cell) {
	second = second[:len(first)]
	pair := func(a, b cell) uint64 { return uint64(colors[uint32(a)]) | uint64(colors[uint32(b)])<<32 }
	i := 0
	for ; i < len(first)-1; i += 2 {
		out := line[8*i:][:16]
		binary.LittleEndian.PutUint64(out, pair(first[i], second[i]))
		binary.LittleEndian.PutUint64(out[8:], pair(second[i+1], first[i+1]))
	}
	if i < len(first) {
		binary.LittleEndian.PutUint64(line[8*i:], pair(first[i], second[i]))
	}
}
