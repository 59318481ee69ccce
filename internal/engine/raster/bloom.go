package raster

import (
	"image"
	"slices"
	"sync"
)

// Bloom spreads the light of a picture's bright pixels. The light is gathered
// and blurred on a coarse grid, and all in whole numbers.
type Bloom struct {
	Threshold int // the brightest channel that gives no light, from 0 to 254
	Strength  int // in 256ths, up to 16 times that
	Radius    int // in the picture's pixels, from 1
}

const (
	// bloomBlurs is how many box blurs of three cells make the glow's bell curve.
	bloomBlurs = 3
	// lightBits is how many bits of fraction the grid keeps, so that faint light adds up.
	lightBits = 8
	// mostSummed is how many rows of pixels fit in a sum of 16 bits.
	mostSummed = 256
)

// A grid has the light of each cell in the 16-bit lanes of a word, as a spread pixel has its channels.
// Its border is wide enough for the blurs to fade out in, so that a row can run on into the next.
type grid struct {
	cells  []uint64
	stride int
}

const gridBorder = bloomBlurs + 1

func (g grid) row(y int) []uint64 { return g.cells[(y+gridBorder)*g.stride:][:g.stride] }

type bloomScratch struct {
	grid, spare []uint64
	columns     columnSums
	totals      [][3]uint64 // of a row of cells
	lines       [2][]Pixel  // the glow along two rows of the cells' centres
	weights     []uint64
}

// columnSums has the red and blue, and the green, of each column of pixels, in lanes of 16 bits.
type columnSums struct{ redBlue, green []Pixel }

var bloomScratches = sync.Pool{New: func() any { return new(bloomScratch) }}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Apply adds the glow to a picture that is not empty.
func (b Bloom) Apply(picture *image.RGBA) {
	s := bloomScratches.Get().(*bloomScratch)
	defer bloomScratches.Put(s)
	// The cell is even, so that its centre lies between pixels.
	cell := 2 * max(1, (b.Radius+bloomBlurs)/(2*bloomBlurs))
	size := picture.Rect.Size().Add(image.Pt(cell-1, cell-1)).Div(cell).Add(image.Pt(2*gridBorder, 2*gridBorder))
	s.grid, s.spare = zeroed(s.grid, size.X*size.Y), zeroed(s.spare, size.X*size.Y)
	g := grid{s.grid, size.X}
	b.gather(s, g, picture, cell)
	for range bloomBlurs {
		meanOfThree(s.spare, s.grid, 1)
		meanOfThree(s.grid, s.spare, size.X)
	}
	for i, l := range s.grid {
		channel := func(lane int) uint64 {
			return min(255, (l>>lane&0xffff*uint64(b.Strength)+1<<(lightBits+7))>>(lightBits+8)) << lane
		}
		if l != 0 {
			s.grid[i] = channel(0) | channel(16) | channel(32)
		}
	}
	s.glow(g, picture, cell)
}

// gather sets each cell to the mean light of its pixels.
func (b Bloom) gather(s *bloomScratch, g grid, picture *image.RGBA, cell int) {
	size := picture.Rect.Size()
	s.columns = columnSums{zeroed(s.columns.redBlue, size.X), zeroed(s.columns.green, size.X)}
	s.totals = zeroed(s.totals, (size.X+cell-1)/cell)
	lit := false
	for y := range size.Y {
		lit = addLight(s.columns, rowOf(picture, y), uint8(b.Threshold)) || lit
		last := y%cell == cell-1 || y == size.Y-1
		if lit && (last || y%cell%mostSummed == mostSummed-1) {
			s.addUpColumns(cell)
		}
		if !lit || !last {
			continue
		}
		for x, total := range s.totals {
			if mean := func(c int) uint64 { return total[c] << lightBits / uint64(cell*cell) }; total != [3]uint64{} {
				g.row(y / cell)[gridBorder+x] = mean(0) | mean(1)<<16 | mean(2)<<32
			}
		}
		clear(s.totals)
		lit = false
	}
}

// addUpColumns moves their sums to the totals of their cells.
func (s *bloomScratch) addUpColumns(cell int) {
	for i := range s.totals {
		var red, blue, green uint64
		for x := i * cell; x < min((i+1)*cell, len(s.columns.green)); x++ {
			both := uint64(s.columns.redBlue[x])
			red, blue, green = red+both&0xffff, blue+both>>16, green+uint64(s.columns.green[x]&0xffff)
		}
		t := &s.totals[i]
		t[0], t[1], t[2] = t[0]+red, t[1]+blue, t[2]+green
	}
	clear(s.columns.redBlue)
	clear(s.columns.green)
}

// glow adds the cells to the picture, blending between their centres.
func (s *bloomScratch) glow(g grid, picture *image.RGBA, cell int) {
	size, half := picture.Rect.Size(), cell/2
	s.weights = s.weights[:0]
	for i := range cell {
		s.weights = append(s.weights, uint64((2*i+1)*128/cell))
	}
	var lit [2]columns
	for y := -1; y*cell-half < size.Y; y++ {
		s.lines[0], s.lines[1] = s.lines[1], zeroed(s.lines[0], size.X+2*cell)
		lit = [2]columns{lit[1], s.spread(s.lines[1], g.row(y)[gridBorder-1:], cell)}
		from, to := max(min(lit[0].x0, lit[1].x0)-half, 0), min(max(lit[0].x1, lit[1].x1)-half, size.X)
		for i, weight := range s.weights {
			if row := y*cell - half + i; row >= 0 && row < size.Y && from < to {
				addBetween(rowOf(picture, row)[from:to], s.lines[0][from+half:], s.lines[1][from+half:], weight)
			}
		}
	}
}

// spread fills a blank line that starts at the first cell's centre, and returns the part that is lit.
func (s *bloomScratch) spread(line []Pixel, cells []uint64, cell int) columns {
	lit := columns{len(line), 0}
	for x := 0; x+cell < len(line); x, cells = x+cell, cells[1:] {
		if a, b := cells[0], cells[1]; a|b != 0 {
			for i, weight := range s.weights {
				line[x+i] = gather(blendSpread(a, b, weight))
			}
			lit = columns{min(lit.x0, x), x + cell}
		}
	}
	return lit
}
