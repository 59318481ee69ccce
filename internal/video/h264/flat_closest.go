package h264

import "math/bits"

// The portable kernel that searches for the closest luma.

const nearSide = 2 * nearRange // places each way in the window

// nearBias is what closestLuma adds to the sum of differences at column x and row y of
// its window, to prefer short vectors. Its low four bits are y, which breaks ties.
func nearBias(x, y int) int {
	return int(abs(int32(x-nearRange))+abs(int32(y-nearRange)))<<4 | y
}

// A placeRow has a lane for each place in a row of the window: the even ones of the
// left half, its odd ones, and the same for the right half.
type placeRow [4]uint64

// closestLuma returns the move in game pixels, from -nearRange to one less than nearRange each way, at which
// a window of luma differs least from src.
//
// Two blocks differ by at least as much as the sums of their upper and lower halves do.
// That is cheap to find for every place, and rules out all but a few.
func (k *portable) closestLuma(src *sampleBlock, window plane) (dx, dy int) {
	var sums [nearSide + mbSide]placeRow // of the four columns at each place, in all rows above
	for y := range len(sums) - 1 {
		row, above, below := (*[nearSide + mbSide]byte)(window.pix[y*window.stride:]), &sums[y], &sums[y+1]
		even, odd := sumFours((*[12]byte)(row[:]))
		below[0], below[1] = above[0]+even, above[1]+odd
		even, odd = sumFours((*[12]byte)(row[8:]))
		below[2], below[3] = above[2]+even, above[3]+odd
	}
	var rows [mbSide]uint64
	for y := range rows {
		rows[y] = pack((*[4]int16)(src.luma[y*mbSide:]))
	}
	upper, lower := uint64(sumLanes(rows[0]+rows[1]))*eachLane, uint64(sumLanes(rows[2]+rows[3]))*eachLane
	target := newLumaTarget(&rows)

	// The sooner a good place is found, the more are ruled out. So start from the last
	// answer, and take rows from the middle outward.
	best := target.rank(window, k.lastClosest[0]+nearRange, k.lastClosest[1]+nearRange)
	for i := range uint(nearSide) {
		dy := int(i+1) >> 1
		slack := best>>8 - dy
		if slack < 0 {
			break
		}
		y := uint(nearRange+dy*(1-int(i%2)*2)) % nearSide
		top, middle, bottom := &sums[y], &sums[y+2], &sums[y+4]
		limit := laneTops + uint64(slack)*eachLane
		within := func(j int, dx uint64) uint64 {
			a, b, room := middle[j]-top[j]-upper, bottom[j]-middle[j]-lower, limit-dx
			return (room + (a + b)) & (room - (a + b)) & (room + (a - b)) & (room - (a - b)) & laneTops
		}
		// A byte for each x%8, and in it a bit for each half.
		places := within(0, 0x0002_0004_0006_0008)>>15 | within(1, 0x0001_0003_0005_0007)>>7 |
			within(2, 0x0006_0004_0002_0000)>>14 | within(3, 0x0007_0005_0003_0001)>>6
		for ; places != 0; places &= places - 1 {
			at := bits.TrailingZeros64(places)
			best = min(best, target.rank(window, at>>3|at&1<<3, int(y)))
		}
	}
	k.lastClosest = [2]int{best&15 - nearRange, best>>4&15 - nearRange}
	return k.lastClosest[0], k.lastClosest[1]
}

// sumFours adds up the four bytes from each even, and each odd, of the first eight.
func sumFours(b *[12]byte) (even, odd uint64) {
	shared := load64(b[1:])&laneBytes + load64(b[2:])&laneBytes + load64(b[3:])&laneBytes
	return shared + load64(b[:])&laneBytes, shared + load64(b[4:])&laneBytes
}

// A lumaTarget is 256 less each sample of a block: the even and the odd columns of
// its upper half, then of its lower half.
type lumaTarget [4]uint64

func newLumaTarget(rows *[mbSide]uint64) lumaTarget {
	const full = 256 * eachLane
	upper, lower := uint64(narrow(rows[0]))|uint64(narrow(rows[1]))<<32, uint64(narrow(rows[2]))|uint64(narrow(rows[3]))<<32
	return lumaTarget{full - upper&laneBytes, full - upper>>8&laneBytes, full - lower&laneBytes, full - lower>>8&laneBytes}
}

// rank returns the biased sum of differences at a place, above its column.
func (t *lumaTarget) rank(window plane, x, y int) int {
	pix, stride := window.pix, window.stride
	row := func(at int) uint64 { return load32(pix[at : at+4 : at+4]) }
	at := y*stride + x
	upper, lower := row(at)|row(at+stride)<<32, row(at+2*stride)|row(at+3*stride)<<32
	distance := func(w uint64) uint64 { // from 256
		below := ^w >> 8 & eachLane
		return (w^(below<<8-below))&laneBytes + below
	}
	sum := distance(upper&laneBytes+t[0]) + distance(upper>>8&laneBytes+t[1]) +
		distance(lower&laneBytes+t[2]) + distance(lower>>8&laneBytes+t[3])
	return (sumLanes(sum)<<4+nearBias(x, y))<<4 | x
}
