package raster

import (
	"image"
	"math"

	"github.com/retake-engine/retake/internal/base/simd"
)

// checked returns the first byte if b holds that size.
func (b levelBlock) checked(width, height int) *uint8 {
	_ = b.pix[(height-1)*b.stride+width-1]
	return &b.pix[0]
}

func checkedCoverage(coverage []uint8, size image.Point) *uint8 {
	return levelBlock{coverage, cellWidth}.checked(wholeVectors(size.X), size.Y)
}

func measure(t *tile) extent {
	if !simd.Available() {
		return measureGo(t)
	}
	blankColumns, blankRows, fullColumns := measureVector(t)
	return extent{^uint32(blankColumns), uint32(^uint16(blankRows)), ^uint32(fullColumns) == 0}
}

// noteSegments relies on areas.cross to have checked the rows that the segments reach.
func noteSegments(rows []changes, segments []segment) {
	if !simd.Available() {
		noteSegmentsGo(rows, segments)
		return
	}
	noteSegmentsVector(&rows[0], &segments[0], len(segments))
}

func addUp(t *tile, rows *[cellHeight]changes, sums *changes) {
	if !simd.Available() {
		addUpGo(t, rows, sums)
		return
	}
	addUpVector(t, rows, sums)
}

func leastTile(dst, a, b *tile) {
	if !simd.Available() {
		leastTileGo(dst, a, b)
		return
	}
	leastTileVector(dst, a, b)
}

func seal(t, room *tile) {
	if !simd.Available() {
		sealGo(t, room)
		return
	}
	sealVector(t, room)
}

func raiseTile(dst levelBlock, t *tile) {
	if !simd.Available() {
		raiseTileGo(dst, t)
		return
	}
	raiseTileVector(dst.checked(cellWidth, cellHeight), dst.stride, t)
}

func raiseByAlpha(dst levelBlock, src block, size image.Point, s solidity) {
	if !simd.Available() {
		raiseByAlphaGo(dst, src, size, s)
		return
	}
	raiseByAlphaVector(dst.checked(wholeVectors(size.X), size.Y), dst.stride, src.checked(size), src.stride, size.X, size.Y, int(s.floor), int(s.gain))
}

func growColumns(rows []uint8, src levelBlock, d *disc) {
	if !simd.Available() {
		growColumnsGo(rows, src, d)
		return
	}
	_ = rows[(d.radius+1)*cellHeight*d.stride-1]
	growColumnsVector(&rows[0], d.stride, src.checked(d.stride, cellHeight+2*d.radius), src.stride, d.radius)
}

func growRows(t *tile, rows []uint8, d *disc) {
	if !simd.Available() {
		growRowsGo(t, rows, d)
		return
	}
	_ = rows[(d.radius+1)*cellHeight*d.stride-1]
	growRowsVector(t, &rows[0], d.stride, &d.taps[0], len(d.taps))
}

func hollow(t *tile, solid levelBlock) {
	if !simd.Available() {
		hollowGo(t, solid)
		return
	}
	hollowVector(t, solid.checked(cellWidth+2, cellHeight+2), solid.stride)
}

func meanAcross(dst []uint8, src levelBlock, taps int) {
	if !simd.Available() {
		meanAcrossGo(dst, src, taps)
		return
	}
	rows := len(dst) / cellWidth
	meanAcrossVector(&dst[0], src.checked(cellWidth+taps, rows), src.stride, rows, taps, int(meanFactor(taps)))
}

func meanDown(t *tile, rows []uint8, taps int) {
	if !simd.Available() {
		meanDownGo(t, rows, taps)
		return
	}
	meanDownVector(t, levelBlock{rows, cellWidth}.checked(cellWidth, cellHeight+taps-1), taps, int(meanFactor(taps)))
}

func paintTile(dst block, coverage []uint8, size image.Point, c Pixel) {
	if !simd.Available() {
		paintTileGo(dst, coverage, size, c)
		return
	}
	paintTileVector(dst.checked(size), dst.stride, checkedCoverage(coverage, size), cellWidth, size.X, size.Y, int(c))
}

func scaleBlock(dst, src block, size image.Point, coverage []uint8) {
	if !simd.Available() {
		scaleBlockGo(dst, src, size, coverage)
		return
	}
	scaleBlockVector(dst.checked(size), dst.stride, src.checked(size), src.stride, size.X, size.Y, checkedCoverage(coverage, size))
}

func shadeRow(dst []Pixel, x int, u, v float32, s *shade) {
	if !simd.Available() {
		shadeRowGo(dst, x, u, v, s)
		return
	}
	_ = dst[:wholeVectors(len(dst))]
	shadeRowVector(&dst[0], len(dst), x, int(math.Float32bits(u)), int(math.Float32bits(v)), s)
}

// prefetchTile asks for a tile to be brought into the cache.
func prefetchTile(t *tile) {
	if simd.Available() {
		prefetchTileVector(t)
	}
}

func flipCircle(rows []uint8, corner image.Point, c circle) {
	if !simd.Available() {
		flipCircleGo(rows, corner, c)
		return
	}
	flipCircleVector(&rows[0], len(rows)/cellWidth, corner.X, corner.Y, &c)
}
