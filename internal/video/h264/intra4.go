package h264

import (
	"encoding/binary"
	"sync"
)

// The portable kernel that codes a block of an Intra_4x4 macroblock (8.3.1.2).

const intra4Modes = 9

// slotModes is the order in which the kernel tries the modes. The first of equals wins.
var slotModes = [intra4Modes]uint8{0, 3, 5, 7, 1, 4, 6, 8, fromMean}

// modePrices is what to add to each slot's sum of differences.
type modePrices [16]uint16

func newModePrices(predicted, price int) (p modePrices) {
	for slot, mode := range slotModes {
		if int(mode) != predicted {
			p[slot] = uint16(price)
		}
	}
	return p
}

// A block's edge runs up its left side, round the corner and along the top, with each end doubled.
// Every predicted sample but the mean is one of those, or a blend of two or three neighbours there.
const (
	edgeCorner = 5
	twoTaps    = 16 // of a sample and the next
	threeTaps  = 32 // centred on a sample
)

// sharedEdgeTaps says where each mode takes each sample, by 4*row + column.
var sharedEdgeTaps = sync.OnceValue(func() (taps *[intra4Modes][16]uint8) {
	taps = new([intra4Modes][16]uint8)
	blend := func(odd int) int { return twoTaps + odd&1*(threeTaps-twoTaps) }
	for i := range 16 {
		x, y := i%4, i/4
		right, down, up := blend(y)+edgeCorner+x-y/2, blend(x)+edgeCorner-1-y+x/2+x&1, blend(x)+edgeCorner-2-y-x/2
		if 2*x-y < -1 {
			right = threeTaps + edgeCorner + 1 - y
		}
		if 2*y-x < -1 {
			down = threeTaps + edgeCorner - 1 + x
		}
		if x+2*y > 5 {
			up = twoTaps
		}
		for mode, tap := range [intra4Modes]int{
			edgeCorner + 1 + x, edgeCorner - 1 - y, 0, threeTaps + edgeCorner + 2 + x + y, threeTaps + edgeCorner + x - y,
			right, down, blend(y) + edgeCorner + 1 + x + y/2 + y&1, up,
		} {
			taps[mode][i] = uint8(tap)
		}
	}
	return taps
})

// codeIntra4 predicts a block in its best mode, quantizes it and decodes it in place. The corner of around
// is the sample above and left of the block; src has rows of 16 bytes. It returns the mode's slot.
func (*portable) codeIntra4(s *steps, prices *modePrices, levels *[64]int16, src []byte, around plane, hasTopRight bool) (slot int, mask uint16, cost int) {
	var edge [64]uint8
	copy(edge[edgeCorner:], around.row(0, 9))
	if !hasTopRight {
		edge[10], edge[11], edge[12], edge[13] = edge[9], edge[9], edge[9], edge[9]
	}
	mean := 4
	for i := range 4 {
		edge[edgeCorner-1-i] = around.at(0, 1+i)[0]
		mean += int(edge[edgeCorner-1-i]) + int(edge[edgeCorner+1+i])
	}
	edge[0], edge[14] = edge[1], edge[13]
	edge[twoTaps] = edge[0]
	for i := 1; i < 14; i++ {
		a, b, c := int(edge[i-1]), int(edge[i]), int(edge[i+1])
		edge[twoTaps+i], edge[threeTaps+i] = uint8((b+c+1)>>1), uint8((a+2*b+c+2)>>2)
	}
	edge[0] = uint8(mean >> 3) // which no other mode takes

	var want [4]uint64
	for y := range want {
		want[y] = widen(load32(src[mbSize*y:]))
	}
	row := func(taps *[16]uint8, y int) uint64 {
		t := (*[4]uint8)(taps[4*y:])
		return uint64(edge[t[0]&63]) | uint64(edge[t[1]&63])<<16 | uint64(edge[t[2]&63])<<32 | uint64(edge[t[3]&63])<<48
	}
	taps, lowest := sharedEdgeTaps(), unbeaten
	for n, mode := range &slotModes {
		sum := int(prices[n])
		for y := 0; y < 4 && sum < lowest; y++ {
			sum += sumLanes(differences(want[y], row(&taps[mode], y)))
		}
		if sum < lowest {
			slot, lowest = n, sum
		}
	}
	chosen := &taps[slotModes[slot]]
	have := [4]uint64{row(chosen, 0), row(chosen, 1), row(chosen, 2), row(chosen, 3)}
	var w coefficients
	var b [16]int16
	var rows [4]uint64
	w.transform(want[0]-have[0], want[1]-have[1], want[2]-have[2], want[3]-have[3])
	mask, spent, _ := s.quantizeBlock(&b, &w)
	if setBlock(levels, &b); mask != 0 {
		rows = s.decodeBlock(levels, 0)
	}
	for y := range rows {
		binary.LittleEndian.PutUint32(around.at(1, 1+y), narrow(clampLanes(have[y]+rows[y])))
	}
	return slot, mask, int(spent)
}
