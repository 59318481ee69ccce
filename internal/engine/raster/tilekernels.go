package raster

import "image"

// The inner loops of the smooth look, in portable Go. Each has an AVX2 twin that gives the same result.

// addUpGo adds a cell's changes down each column to sums, writes the coverage that they come to, and clears them.
func addUpGo(t *tile, changes []int32, stride int, sums *[cellWidth]int32) {
	for y := range cellHeight {
		row, out := (*[cellWidth]int32)(changes[y*stride:]), (*[cellWidth]uint8)(t[y*cellWidth:])
		for x := range row {
			sums[x] += row[x]
			out[x] = coverageOf(sums[x])
		}
		clear(row[:])
	}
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
