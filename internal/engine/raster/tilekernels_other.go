//go:build !amd64 || purego

package raster

import "image"

func prefetchTile(*tile)                                  {}
func measure(t *tile) extent                              { return measureGo(t) }
func leastTile(dst, a, b *tile)                           { leastTileGo(dst, a, b) }
func seal(t, room *tile)                                  { sealGo(t, room) }
func raiseTile(dst levelBlock, t *tile)                   { raiseTileGo(dst, t) }
func growColumns(rows []uint8, src levelBlock, d *disc)   { growColumnsGo(rows, src, d) }
func growRows(t *tile, rows []uint8, d *disc)             { growRowsGo(t, rows, d) }
func hollow(t *tile, solid levelBlock)                    { hollowGo(t, solid) }
func meanAcross(dst []uint8, src levelBlock, taps int)    { meanAcrossGo(dst, src, taps) }
func meanDown(t *tile, rows []uint8, taps int)            { meanDownGo(t, rows, taps) }
func shadeRow(dst []Pixel, x int, u, v float32, s *shade) { shadeRowGo(dst, x, u, v, s) }

func noteSegments(rows []changes, segments []segment)         { noteSegmentsGo(rows, segments) }
func addUp(t *tile, rows *[cellHeight]changes, sums *changes) { addUpGo(t, rows, sums) }

func raiseByAlpha(dst levelBlock, src block, size image.Point, s solidity) {
	raiseByAlphaGo(dst, src, size, s)
}

func paintTile(dst block, coverage []uint8, size image.Point, c Pixel) {
	paintTileGo(dst, coverage, size, c)
}

func scaleBlock(dst, src block, size image.Point, coverage []uint8) {
	scaleBlockGo(dst, src, size, coverage)
}
