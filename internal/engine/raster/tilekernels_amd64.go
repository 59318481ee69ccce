//go:build amd64 && !purego

package raster

import "image"

// checked returns the first byte if b holds that size.
func (b levelBlock) checked(width, height int) *uint8 {
	_ = b.pix[(height-1)*b.stride+width-1]
	return &b.pix[0]
}

func checkedCoverage(coverage []uint8, size image.Point) *uint8 {
	return levelBlock{coverage, cellWidth}.checked(wholeVectors(size.X), size.Y)
}

func measure(t *tile) extent {
	if !hasAVX2() {
		return measureGo(t)
	}
	columns, rows, full := measureAVX2(t)
	return extent{columns, rows, full}
}

// noteSegments relies on areas.cross to have checked the rows that the segments reach.
func noteSegments(rows []changes, segments []segment) {
	if !hasAVX2() {
		noteSegmentsGo(rows, segments)
		return
	}
	noteSegmentsAVX2(&rows[0], &segments[0], len(segments))
}

func addUp(t *tile, rows *[cellHeight]changes, sums *changes) {
	if !hasAVX2() {
		addUpGo(t, rows, sums)
		return
	}
	addUpAVX2(t, rows, sums)
}

func leastTile(dst, a, b *tile) {
	if !hasAVX2() {
		leastTileGo(dst, a, b)
		return
	}
	leastTileAVX2(dst, a, b)
}

func seal(t, room *tile) {
	if !hasAVX2() {
		sealGo(t, room)
		return
	}
	sealAVX2(t, room)
}

func raiseTile(dst levelBlock, t *tile) {
	if !hasAVX2() {
		raiseTileGo(dst, t)
		return
	}
	raiseTileAVX2(dst.checked(cellWidth, cellHeight), dst.stride, t)
}

func raiseByAlpha(dst levelBlock, src block, size image.Point, s solidity) {
	if !hasAVX2() {
		raiseByAlphaGo(dst, src, size, s)
		return
	}
	raiseByAlphaAVX2(dst.checked(wholeVectors(size.X), size.Y), dst.stride, src.checked(size), src.stride, size.X, size.Y, s.floor, s.gain)
}

func growColumns(rows []uint8, src levelBlock, d *disc) {
	if !hasAVX2() {
		growColumnsGo(rows, src, d)
		return
	}
	_ = rows[(d.radius+1)*cellHeight*d.stride-1]
	growColumnsAVX2(&rows[0], d.stride, src.checked(d.stride, cellHeight+2*d.radius), src.stride, d.radius)
}

func growRows(t *tile, rows []uint8, d *disc) {
	if !hasAVX2() {
		growRowsGo(t, rows, d)
		return
	}
	_ = rows[(d.radius+1)*cellHeight*d.stride-1]
	growRowsAVX2(t, &rows[0], d.stride, &d.taps[0], len(d.taps))
}

func hollow(t *tile, solid levelBlock) {
	if !hasAVX2() {
		hollowGo(t, solid)
		return
	}
	hollowAVX2(t, solid.checked(cellWidth+2, cellHeight+2), solid.stride)
}

func meanAcross(dst []uint8, src levelBlock, taps int) {
	if !hasAVX2() {
		meanAcrossGo(dst, src, taps)
		return
	}
	rows := len(dst) / cellWidth
	meanAcrossAVX2(&dst[0], src.checked(cellWidth+taps, rows), src.stride, rows, taps, meanFactor(taps))
}

func meanDown(t *tile, rows []uint8, taps int) {
	if !hasAVX2() {
		meanDownGo(t, rows, taps)
		return
	}
	meanDownAVX2(t, levelBlock{rows, cellWidth}.checked(cellWidth, cellHeight+taps-1), taps, meanFactor(taps))
}

func paintTile(dst block, coverage []uint8, size image.Point, c Pixel) {
	if !hasAVX2() {
		paintTileGo(dst, coverage, size, c)
		return
	}
	paintTileAVX2(dst.checked(size), dst.stride, checkedCoverage(coverage, size), size.X, size.Y, c)
}

func scaleBlock(dst, src block, size image.Point, coverage []uint8) {
	if !hasAVX2() {
		scaleBlockGo(dst, src, size, coverage)
		return
	}
	scaleBlockAVX2(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y, checkedCoverage(coverage, size))
}

func shadeRow(dst []Pixel, x int, u, v float32, s *shade) {
	if !hasAVX2() {
		shadeRowGo(dst, x, u, v, s)
		return
	}
	_ = dst[:wholeVectors(len(dst))]
	shadeRowAVX2(&dst[0], len(dst), x, u, v, s)
}

// prefetchTile asks for a tile to be brought into the cache.
//
//go:noescape
func prefetchTile(t *tile)

//go:noescape
func measureAVX2(t *tile) (columns, rows uint32, full bool)

//go:noescape
func noteSegmentsAVX2(rows *changes, segments *segment, n int)

//go:noescape
func addUpAVX2(t *tile, rows *[cellHeight]changes, sums *changes)

//go:noescape
func leastTileAVX2(dst, a, b *tile)

//go:noescape
func sealAVX2(t, room *tile)

//go:noescape
func raiseTileAVX2(dst *uint8, stride int, t *tile)

//go:noescape
func raiseByAlphaAVX2(dst *uint8, dstStride int, src *Pixel, srcStride, width, height int, floor, gain uint32)

//go:noescape
func growColumnsAVX2(dst *uint8, dstStride int, src *uint8, srcStride, radius int)

//go:noescape
func growRowsAVX2(t *tile, rows *uint8, stride int, taps *tap, n int)

//go:noescape
func hollowAVX2(t *tile, solid *uint8, stride int)

//go:noescape
func meanAcrossAVX2(dst, src *uint8, stride, rows, taps int, factor uint32)

//go:noescape
func meanDownAVX2(t *tile, rows *uint8, taps int, factor uint32)

//go:noescape
func paintTileAVX2(dst *Pixel, stride int, coverage *uint8, width, height int, c Pixel)

//go:noescape
func scaleBlockAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, coverage *uint8)

//go:noescape
func shadeRowAVX2(dst *Pixel, n, x int, u, v float32, s *shade)
