package raster

import "image"

// The inner loops of the smooth look, in portable Go. Each has a vector twin that gives the same result.

// leastRise stands for the rise of a level segment, which would be divided by.
const leastRise = 1.0 / (1 << 20)

// noteSegmentsGo adds to a stripe's changes. Each product is rounded, so that no CPU fuses it with a sum.
func noteSegmentsGo(rows []changes, segments []segment) {
	const pixel = 1 << unitBits
	for _, s := range segments {
		if s.x0 == s.x1 {
			continue
		}
		slope := (s.y1 - s.y0) / float32(s.x1-s.x0)
		top, bottom := ordered(s.y0, s.y1)
		for x := min(s.x0, s.x1) >> unitBits; x<<unitBits < max(s.x0, s.x1); x++ {
			from, to := s.x0-x<<unitBits, s.x1-x<<unitBits
			a, b := min(max(from, 0), pixel), min(max(to, 0), pixel)
			lo, hi := ordered(float32(float32(a-from)*slope)+s.y0, float32(float32(b-from)*slope)+s.y0)
			noteColumn(rows, x, between(lo, top, bottom), between(hi, top, bottom), (b-b>>areaBits)-(a-a>>areaBits))
		}
	}
}

// between is quicker than min and max, which look for NaN.
func between(v, lo, hi float32) float32 {
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}

// noteColumn covers some width of a column, beneath a line that runs across it from one y to another.
func noteColumn(rows []changes, x int32, lo, hi float32, width int32) {
	perRow := float32(width) / between(hi-lo, leastRise, farthest)
	for row, y, done := int(lo), lo, int32(0); ; row++ {
		next, upTo := float32(row+1), width
		if next < hi {
			upTo = int32(float32((next - lo) * perRow))
		} else {
			next = hi
		}
		later := int32(float32((float32((y+next)*0.5) - float32(row)) * float32(upTo-done)))
		rows[row][x] += upTo - done - later
		rows[row+1][x] += later
		if y, done = next, upTo; y == hi {
			return
		}
	}
}

// addUpGo adds a cell's changes down each column to sums, writes the coverage that they come to, and clears them.
func addUpGo(t *tile, rows *[cellHeight]changes, sums *changes) {
	for y := range rows {
		out := (*[cellWidth]uint8)(t[y*cellWidth:])
		for x, change := range &rows[y] {
			sums[x] += change
			out[x] = coverageOf(sums[x])
		}
	}
	clear(rows[:])
}

func coverageOf(sum int32) uint8 {
	return uint8(min((uint32(max(sum, -sum))+1<<(areaBits-1))>>areaBits, 255))
}

func measureGo(t *tile) extent {
	var columns [cellWidth]uint8
	e, all := extent{}, uint8(255)
	for y := range cellHeight {
		some := uint8(0)
		for x, c := range (*[cellWidth]uint8)(t[y*cellWidth:]) {
			columns[x], some, all = columns[x]|c, some|c, all&c
		}
		e.rows |= uint32(min(some, 1)) << y
	}
	for x, c := range columns {
		e.columns |= uint32(min(c, 1)) << x
	}
	e.full = all == 255
	return e
}

func leastTileGo(dst, a, b *tile) {
	for i := range dst {
		dst[i] = min(a[i], b[i])
	}
}

// sealed returns a pixel's coverage with the seam closed, and the room that is then left.
func sealed(c, room uint8) (uint8, uint8) {
	left := room - min(c, room)
	if c != 0 && room != 0 && room != 255 && max(c, room)-min(c, room) <= seamSlack {
		return 255, left
	}
	return c, left
}

func sealGo(t, room *tile) {
	for i, c := range t {
		t[i], room[i] = sealed(c, room[i])
	}
}

func raiseTileGo(dst levelBlock, t *tile) {
	for y := range cellHeight {
		row := (*[cellWidth]uint8)(dst.pix[y*dst.stride:])
		for x, c := range (*[cellWidth]uint8)(t[y*cellWidth:]) {
			row[x] = max(row[x], c)
		}
	}
}

func raiseByAlphaGo(dst levelBlock, src block, size image.Point, s solidity) {
	for y := range size.Y {
		row := dst.pix[y*dst.stride:][:size.X]
		for x, p := range src.row(y, size.X) {
			row[x] = max(row[x], s.of(p))
		}
	}
}

// growColumnsGo writes a cell's worth of rows for each height up to the disc's
// radius: the most that src has within that height above and below. The cell
// lies one radius down and across in src.
func growColumnsGo(rows []uint8, src levelBlock, d *disc) {
	width := cellWidth + 2*d.radius
	for y := range cellHeight {
		middle := (y + d.radius) * src.stride
		last := src.pix[middle:][:width]
		for k := range d.radius + 1 {
			row := rows[(k*cellHeight+y)*d.stride:][:len(last)]
			up, down := src.pix[middle-k*src.stride:][:len(last)], src.pix[middle+k*src.stride:][:len(last)]
			for x, c := range last {
				row[x] = max(c, up[x], down[x])
			}
			last = row
		}
	}
}

// growRowsGo takes the most of the disc's taps.
func growRowsGo(t *tile, rows []uint8, d *disc) {
	clear(t[:])
	for _, tap := range d.taps {
		less := uint8(tap.less)
		for y := range cellHeight {
			out, row := (*[cellWidth]uint8)(t[y*cellWidth:]), rows[y*d.stride:]
			left, right := (*[cellWidth]uint8)(row[tap.left:]), (*[cellWidth]uint8)(row[tap.right:])
			for x := range out {
				out[x] = max(out[x], max(left[x], right[x], less)-less)
			}
		}
	}
}

// hollowGo clears the pixels that are wholly solid, as are their four neighbours.
// The cell lies one pixel down and across in solid.
func hollowGo(t *tile, solid levelBlock) {
	for i := range t {
		at := (i/cellWidth+1)*solid.stride + i%cellWidth + 1
		if p := solid.pix; p[at]&p[at-1]&p[at+1]&p[at-solid.stride]&p[at+solid.stride] == 255 {
			t[i] = 0
		}
	}
}

// meanFactor divides a sum of that many taps, in 16-bit fixed point. Rounding it up keeps 255 as 255.
func meanFactor(taps int) uint32 { return uint32((1<<16 + taps - 1) / taps) }

// meanAcrossGo fills dst, one cell wide, with the mean of each pixel of src and the next ones.
func meanAcrossGo(dst []uint8, src levelBlock, taps int) {
	factor := meanFactor(taps)
	for y := range len(dst) / cellWidth {
		row, sum := src.pix[y*src.stride:][:cellWidth+taps-1], uint32(0)
		for _, c := range row[:taps-1] {
			sum += uint32(c)
		}
		for x := range cellWidth {
			sum += uint32(row[x+taps-1])
			dst[y*cellWidth+x] = uint8(sum * factor >> 16)
			sum -= uint32(row[x])
		}
	}
}

// meanDownGo fills t with the mean of each pixel of rows and the ones below it.
func meanDownGo(t *tile, rows []uint8, taps int) {
	factor, last := meanFactor(taps), (taps-1)*cellWidth
	var sums [cellWidth]uint32
	for i, c := range rows[:last] {
		sums[i%cellWidth] += uint32(c)
	}
	for i := range t {
		sum := &sums[i%cellWidth]
		*sum += uint32(rows[last+i])
		t[i] = uint8(*sum * factor >> 16)
		*sum -= uint32(rows[i])
	}
}

// paintTileGo lays c over dst, by as much as a part of a tile covers.
func paintTileGo(dst block, coverage []uint8, size image.Point, c Pixel) {
	for y := range size.Y {
		row := dst.row(y, size.X)
		for x, k := range coverage[y*cellWidth:][:size.X] {
			if k == 255 && c >= opaque {
				row[x] = c
			} else if k != 0 {
				row[x] = c.times(k).over(row[x])
			}
		}
	}
}

// scaleBlockGo writes src to dst, by as much as a part of a tile covers.
// It may spoil dst up to the end of each row's last vector.
func scaleBlockGo(dst, src block, size image.Point, coverage []uint8) {
	for y := range size.Y {
		row := dst.row(y, size.X)
		for x, p := range src.row(y, size.X) {
			row[x] = p.times(coverage[y*cellWidth+x])
		}
	}
}

// shadeRowGo fills dst from pixel x of a row that starts at (u, v).
func shadeRowGo(dst []Pixel, x int, u, v float32, s *shade) {
	for i := range dst {
		dst[i] = s.at(x+i, u, v)
	}
}
