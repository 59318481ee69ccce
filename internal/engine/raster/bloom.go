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
)

// light is the red, green and blue of one cell.
type light struct{ r, g, b uint32 }

type bloomScratch struct {
	grid  []light
	cells []uint64 // the finished grid, as spread pixels
	line  []uint64
}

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
	// The cell is even, so that its centre lies between pixels. The grid has a border of one.
	cell := 2 * max(1, (b.Radius+bloomBlurs)/(2*bloomBlurs))
	size := picture.Rect.Size().Add(image.Pt(cell-1, cell-1)).Div(cell).Add(image.Pt(2, 2))
	s.grid, s.cells, s.line = zeroed(s.grid, size.X*size.Y), zeroed(s.cells, size.X*size.Y), zeroed(s.line, size.X)
	b.gather(s.grid, size.X, picture, cell)
	for range bloomBlurs {
		blur(s.grid, 1, size.X, size.X)
		blur(s.grid, size.X, 1, size.Y)
	}
	for i, l := range s.grid {
		if l == (light{}) {
			continue
		}
		channel := func(c uint32) uint8 { return uint8(min(255, (int(c)*b.Strength+1<<(lightBits+7))>>(lightBits+8))) }
		s.cells[i] = Pack(channel(l.r), channel(l.g), channel(l.b), 0).spread()
	}
	s.glow(picture, cell)
}

// gather sets each cell to the mean light of its pixels.
func (b Bloom) gather(grid []light, stride int, picture *image.RGBA, cell int) {
	var share [256]uint8
	for level := b.Threshold + 1; level < len(share); level++ {
		share[level] = uint8((level - b.Threshold) * 255 / (255 - b.Threshold))
	}
	for y := range picture.Rect.Dy() {
		row, sums := rowOf(picture, y), grid[(y/cell+1)*stride+1:]
		for i := 0; len(row) > 0; i++ {
			part := row[:min(cell, len(row))]
			row = row[len(part):]
			var all Pixel
			for _, p := range part {
				all |= p
			}
			if share[max(all&255, all>>8&255, all>>16&255)] == 0 {
				continue
			}
			for _, p := range part {
				if k := share[max(p&255, p>>8&255, p>>16&255)]; k != 0 {
					p, sum := p.times(k), &sums[i]
					*sum = light{sum.r + uint32(p&255), sum.g + uint32(p>>8&255), sum.b + uint32(p>>16&255)}
				}
			}
		}
	}
	mean := func(sum uint32) uint32 { return uint32(uint64(sum) << lightBits / uint64(cell*cell)) }
	for i, sum := range grid {
		if sum != (light{}) {
			grid[i] = light{mean(sum.r), mean(sum.g), mean(sum.b)}
		}
	}
}

// blur averages each cell with its two neighbours, along lines of a length whose
// cells are step apart, and whose starts are pitch apart.
func blur(grid []light, step, pitch, length int) {
	for line := range len(grid) / length {
		at := line * pitch
		before, here := light{}, grid[at]
		for i := range length {
			var after light
			if i+1 < length {
				after = grid[at+step]
			}
			grid[at] = light{(before.r + here.r + after.r) / 3, (before.g + here.g + after.g) / 3, (before.b + here.b + after.b) / 3}
			before, here, at = here, after, at+step
		}
	}
}

// glow adds the cells to the picture, blending between their centres.
func (s *bloomScratch) glow(picture *image.RGBA, cell int) {
	weights := make([]uint64, cell)
	for i := range weights {
		weights[i] = uint64((2*i + 1) * 128 / cell)
	}
	blend := func(a, b, weight uint64) uint64 { return (a*(256-weight) + b*weight + 128*laneOnes) >> 8 & evenBytes }
	line, half := s.line, cell/2
	for y := range picture.Rect.Dy() {
		row, above, weight := rowOf(picture, y), s.cells[(y+half)/cell*len(line):], weights[(y+half)%cell]
		for i := range line {
			line[i] = blend(above[i], above[i+len(line)], weight)
		}
		for i, left := 0, -half; left < len(row); i, left = i+1, left+cell {
			a, b := line[i], line[i+1]
			if a|b == 0 {
				continue
			}
			for x := max(left, 0); x < min(left+cell, len(row)); x++ {
				row[x] = row[x].plus(gather(blend(a, b, weights[x-left])))
			}
		}
	}
}
