package raster

import (
	"image"

	"github.com/retake-engine/retake/internal/base/simd"
)

// An effect's picture has no room beyond its rows, so the vector kernels take whole steps and leave the rest to their twins.

// inSteps returns how many of some elements that is.
func inSteps(n, step int) int {
	if !simd.Available() {
		return 0
	}
	return n - n%step
}

func addLight(sums columnSums, row []Pixel, threshold uint8) (lit bool) {
	n := inSteps(len(row), vector)
	if n > 0 {
		_, _ = sums.redBlue[n-1], sums.green[n-1]
		lit = addLightVector(&sums.redBlue[0], &sums.green[0], &row[0], n, int(threshold), lightGain(threshold)) != 0
	}
	return addLightGo(columnSums{sums.redBlue[n:], sums.green[n:]}, row[n:], threshold) || lit
}

// meanOfThree gives each cell the mean of itself and of those a step before and after it. It leaves the ends of dst alone.
func meanOfThree(dst, src []uint64, step int) {
	dst = dst[step : len(src)-step]
	n := inSteps(len(dst), 4)
	if n > 0 {
		meanOfThreeVector(&dst[0], &src[0], n/4, step)
	}
	meanOfThreeGo(dst[n:], src[n:], step)
}

func addBetween(row, a, b []Pixel, weight uint64) {
	n := inSteps(len(row), vector)
	if n > 0 {
		_, _ = a[n-1], b[n-1]
		addBetweenVector(&row[0], &a[0], &b[0], n, int(weight))
	}
	addBetweenGo(row[n:], a[n:], b[n:], weight)
}

func markChanges(marks []uint8, row, last []Pixel) {
	n := inSteps(len(row), changeCell)
	if n > 0 {
		_, _ = marks[n/changeCell-1], last[n-1]
		markChangesVector(&marks[0], &row[0], &last[0], n/changeCell)
	}
	markChangesGo(marks[n/changeCell:], row[n:], last[n:])
}

// toneRow recolours a row in place.
func toneRow(row []Pixel, t Tone) {
	n := inSteps(len(row), vector)
	if n > 0 {
		toneBlockVector(&row[0], 0, &row[0], 0, n, 1, int(t.Mul), int(t.Add))
	}
	toneBlockGo(block{row[n:], 0}, block{row[n:], 0}, image.Pt(len(row)-n, 1), t)
}
