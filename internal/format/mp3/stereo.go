package mp3

import (
	"math"
	"slices"
)

// separate turns joint stereo into left and right. In intensity stereo, the bands above the right channel's last
// line are in the left channel alone, and the right one's scale factors place them. The rest may be mid and side.
func (d *decoder) separate(left, right *channel) {
	bands := d.bands[right.layout]
	var heard [shortWindows + 1]bool // by window: the right channel has a line in this band or above it
	for i, b := range slices.Backward(bands) {
		l, r := left.lines[b.from:b.to], right.lines[b.from:b.to]
		if !d.intensity || slices.ContainsFunc(r, func(x float32) bool { return x != 0 }) {
			heard[b.window], heard[longWindow] = true, true
		}
		// The top band has no scale factor, and goes where the one below it does.
		if right.layout == long && i == len(bands)-1 {
			i--
		} else if right.layout != long && i >= len(bands)-shortWindows {
			i -= shortWindows
		}
		switch {
		case !heard[b.window] && right.factors[i] < right.ceilings[i]:
			toLeft, toRight := d.place(right.factors[i], right.factorSizes)
			for k, x := range l {
				l[k], r[k] = float32(x*toLeft), float32(x*toRight)
			}
		case d.midSide:
			for k, x := range l {
				l[k], r[k] = float32((x+r[k])*(math.Sqrt2/2)), float32((x-r[k])*(math.Sqrt2/2))
			}
		}
	}
}

// place returns the gains of a band at a position of intensity stereo.
func (d *decoder) place(position, factorSizes int) (left, right float32) {
	if !d.lowRate { // left is to right as the tangent of 15 degrees for each step
		const root3 = 1.73205080756887729353
		shares := [...]float32{0, (3 - root3) / 6, (root3 - 1) / 2, 0.5, (3 - root3) / 2, (3 + root3) / 6, 1}
		return shares[position], shares[6-position]
	}
	far := quarterPower(-(position + 1) / 2 << (factorSizes & 1))
	if position%2 == 1 {
		return far, 1
	}
	return 1, far
}
