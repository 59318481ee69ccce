package main

import (
	"github.com/retake-engine/retake/examples/internal/painting"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// furniture paints the plan, one run of equal cells at a time.
func furniture(p painting.Pen) {
	painters := map[byte]func(p painting.Pen, column, row, width int){'#': wood, '~': ink, 'B': books, '-': ruler, '/': setSquare, '\\': setSquare}
	for row, text := range plan() {
		for column, end := 0, 0; column < len(text); column = end {
			for end < len(text) && text[end] == text[column] {
				end++
			}
			if paint := painters[text[column]]; paint != nil {
				p.Push()
				p.Translate(painting.At(column*cell, row*cell))
				p.Clip(fmath.Rect{Max: painting.At((end-column)*cell, cell)})
				paint(p, column, row, (end-column)*cell)
				p.Pop()
			}
		}
	}
}

func wood(p painting.Pen, column, row, width int) {
	p.Box(0, 0, width, cell, 0xc08850)
	for x := -column % 3 * cell; x < width; x += 3 * cell {
		p.Box(x+3+row%2*20, 8, 17, 1, 0xa87040)
		p.Box(x+26-row%2*22, 12, 12, 1, 0xa87040)
	}
	if planAt(column, row-1) != '#' {
		p.Box(0, 0, width, 1, line)
		p.Box(0, 1, width, 3, 0xe8b878)
		p.Box(0, 4, width, 1, 0xa87040)
	} else {
		p.Box(0, 11, width, 5, 0x805030)
	}
}

// ink is bands of four colours, which the level's cycle statement sets in motion.
func ink(p painting.Pen, _, _, width int) {
	blues := [...]uint32{0x2c3a9c, 0x3a52c4, 0x5c80e8, 0x3548b4}
	p.Box(0, 3, width, cell, 0x24307c)
	for x := range width {
		p.Box(x, 3, 1, 2, blues[x/4%4])
		for band := range 2 {
			p.Box(x, 7+4*band+[...]int{0, 0, 1, 1}[(x/4+band)%4], 1, 1, blues[(width-1-x+8*band)/4%4])
		}
	}
	p.Box(0, 0, 1, cell, line)
	p.Box(width-1, 0, 1, cell, line)
	p.Box(0, cell-1, width, 1, line)
}

func books(p painting.Pen, column, row, width int) {
	covers := [...][2]uint32{{0xd85848, 0xa03838}, {0x4890c8, 0x306098}, {0x58b068, 0x388050}, {0x9868c0, 0x684890}}
	for x, n := 0, column+row; x < width; n++ {
		w := width - x
		if w > 5*cell {
			w = 4 * cell
		}
		cover := covers[n%len(covers)]
		p.Box(x, 0, w, cell, line)
		p.Round(x+1, 1, w-1, cell-1, 1.5, cover[1])
		if p.Box(x+2, 1, w-3, 11, cover[0]); n%2 == 0 { // its spine shows
			p.Box(x+5, 1, 2, 15, gold)
			p.Box(x+w-7, 1, 2, 15, gold)
			p.Round(x+w/2-7, 5, 14, 6, 1, white)
			p.Box(x+w/2-4, 7, 8, 1, cover[1])
		} else {
			p.Round(x+5, 4, w, 9, 2, white)
			p.Box(x+9, 6, w-12, 1, 0xd8ccb8)
			p.Box(x+12, 9, w-13, 1, 0xd8ccb8)
		}
		p.Box(x+w-1, 0, 1, cell, line)
		x += w
	}
}

func ruler(p painting.Pen, _, _, width int) {
	p.Round(0, 0, width, 8, 1.5, line)
	p.Box(1, 1, width-2, 6, amber)
	p.Box(1, 1, width-2, 5, gold)
	for x := 4; x < width-2; x += 4 {
		p.Box(x, 1, 1, 3-x/4%2, 0x805030)
	}
}

func setSquare(p painting.Pen, column, row, _ int) {
	if planAt(column, row) == '\\' {
		p.Translate(painting.At(cell, 0))
		p.Scale(painting.At(-1, 1))
	}
	for x := range cell {
		p.Box(x, cell-1-x, 1, cell, line)
		p.Box(x, cell-x, 1, cell, 0xa0e8e0)
		if p.Box(x, cell+2-x, 1, cell, 0x58c0c0); x%3 == 0 {
			p.Box(x, cell-x, 1, 1, 0x307888)
		}
		if x > 7 && x < 14 {
			p.Box(x, 21-x, 1, x-7, 0xd8f8f0)
		}
	}
}

// classroom is the wall behind the desk. It scrolls at half speed, so only its first part is ever seen.
func classroom(p painting.Pen) {
	const width = 37 * cell
	p.Box(0, 120, width, 72, 0xc4dcc0)
	p.Box(0, 118, width, 3, 0xe4f0d8)
	for x := 0; x < width; x += cell {
		p.Box(x, 121, 1, 71, 0xb4d0b4)
		dip := [...]int{0, 3, 3, 0}[x/cell%4]
		p.Polygon([]fmath.Vec{painting.At(x+2, 5+dip), painting.At(x+14, 5+dip), painting.At(x+8, 16+dip)}, painting.Hex([...]uint32{0xf0a898, 0xf8d880, 0xa8d0e8, 0xb8dca0}[x/cell%4]))
		p.Line(painting.At(x, 4+[...]int{0, 3, 4, 3}[x/cell%4]), painting.At(x+cell, 4+[...]int{3, 4, 3, 0}[x/cell%4]), 1, painting.Hex(0xc8b090))
	}
	blackboard(p, 16, "RETAKE", "2 + 2 = 4")
	window(p, 176)
	clock(p, 280, 52)
	blackboard(p, 320, "A B C", "no running!")
	window(p, 480)
}

func blackboard(p painting.Pen, x int, title, text string) {
	p.Round(x, 32, 128, 68, 2, 0xd0a878)
	p.Box(x+4, 36, 120, 60, 0x588070)
	p.Box(x-3, 98, 134, 4, 0xb89060)
	p.Box(x+96, 96, 8, 2, white)
	p.Text(title, painting.At(x+64, 45), gfx.TextOptions{Size: 14, Color: painting.Hex(0xe4f0d8), Align: gfx.AlignCenter})
	p.Box(x+28, 64, 72, 1, 0xb4d0b4)
	p.Text(text, painting.At(x+64, 74), gfx.TextOptions{Color: painting.Hex(0xf8d880), Align: gfx.AlignCenter})
}

func window(p painting.Pen, x int) {
	p.Round(x, 32, 64, 72, 3, white)
	p.Push()
	p.Clip(fmath.Rect{Min: painting.At(x+4, 36), Max: painting.At(x+60, 100)})
	p.Box(x, 32, 64, 72, 0xb0dcf4)
	p.Round(x+42, 40, 14, 14, 7, 0xfff0a0)
	p.Round(x+6, 52, 24, 8, 4, white)
	p.Round(x+11, 47, 12, 10, 5, white)
	p.Round(x-14, 84, 60, 50, 25, 0xb8dca0)
	p.Round(x+24, 88, 60, 50, 25, 0x9ccc90)
	p.Pop()
	p.Box(x+31, 32, 2, 72, white)
	p.Box(x, 68, 64, 2, white)
	p.Box(x-4, 102, 72, 4, 0xd0a878)
}

func clock(p painting.Pen, x, y int) {
	p.Circle(painting.At(x, y), 14, painting.Hex(0xe08878))
	p.Circle(painting.At(x, y), 11, painting.Hex(white))
	p.Box(x-1, y-9, 2, 10, 0x887080)
	p.Box(x-1, y-1, 7, 2, 0x887080)
}
