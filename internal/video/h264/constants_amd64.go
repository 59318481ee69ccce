//go:build amd64 && !purego

package h264

import "sync"

// vectorConstants holds the portable kernels' numbers, spread across registers.
type vectorConstants struct {
	one, five, fifteen, lowBytes, worthless [16]int16
	ones                                    [32]uint8

	// These make VPMULHRSW divide, and round.
	quarter, thirtySecond, sixtyFourth [16]int16

	weights                                [6][16]int16 // for Y, Cb and Cr: of red and blue, then of green
	lumaBias, chromaBias, chromaBiasOfFour [8]int32

	unpack    [8]int32     // restores the order of four registers that were packed into one
	signs     [4][16]int16 // -1 in the second of each pair of words, doublewords, quadwords and lanes
	swapWords [32]uint8

	// For predicting from a macroblock's edges.
	numbers, pairNumbers                 [16]int16
	lumaRows, chromaRows                 [32]uint8 // the first two rows, from the column to the left
	planesApart                          [32]uint8
	meanRow                              [16]uint8
	lumaSlopeWeights, chromaSlopeWeights [32]int8
	chromaSlopeGain                      [16]int16

	tapPairs   [3][32]uint8 // the six taps of each place: the first two, the middle two, and the last two reversed
	tapWeights [2][32]int8  // of the outer pairs, and of the middle one

	// For Intra_4x4, two slots to a register. otherTaps picks from the blends of three, and taps from the rest.
	taps, otherTaps [4][32]uint8
	meanTaps        [16]uint8
	edgeOrder       [2][16]uint8 // without and with a block above and to the right

	blockBits [8]uint32 // the bit of each of the first blocks to be written
	nearBias  [nearSide][nearSide]uint16
}

// No AC coefficient up to this size is worth the price of a level, so strips with no larger one are passed over.
const worthlessSize = 12

const nothing = 0x80 // to VPSHUFB

var sharedVectorConstants = sync.OnceValue(func() *vectorConstants {
	c := &vectorConstants{
		unpack:   [8]int32{0, 4, 1, 5, 2, 6, 3, 7},
		meanTaps: [16]uint8{1, 2, 3, 4, 6, 7, 8, 9},
		edgeOrder: [2][16]uint8{
			{12, 12, 11, 10, 9, 8, 0, 1, 2, 3, 3, 3, 3, 3, 3},
			{12, 12, 11, 10, 9, 8, 0, 1, 2, 3, 4, 5, 6, 7, 7},
		},
	}
	for i := range 16 {
		c.lowBytes[i], c.fifteen[i], c.five[i], c.pairNumbers[i] = 0xff, 15, 5, int16(i/2)
		c.one[i], c.numbers[i], c.chromaSlopeGain[i], c.meanRow[i] = 1, int16(i), 1<<15*34/64, uint8(i%2*8+i/8*4)
		c.worthless[i] = worthlessSize
		c.quarter[i], c.thirtySecond[i], c.sixtyFourth[i] = 1<<15/4, 1<<15/32, 1<<15/64
		c.lumaBias[i/2], c.chromaBias[i/2], c.chromaBiasOfFour[i/2] = lumaBias, chromaBias, 4*chromaBias
		for j, pair := range [6][2]int16{{yRed, yBlue}, {yGreen}, {cbRed, cbBlue}, {cbGreen}, {crRed, crBlue}, {crGreen}} {
			c.weights[j][i] = pair[i%2]
		}
		c.blockBits[i/2] = 1 << blockOrder[i/2]
		for x := range c.nearBias[i] {
			c.nearBias[i][x] = uint16(nearBias(x, i))
		}
		for j := range c.signs {
			c.signs[j][i] = int16(1 - 2*(i>>j&1))
		}
	}
	for i := range 32 {
		c.ones[i], c.swapWords[i] = 1, uint8(i%16^2)
		c.lumaRows[i], c.chromaRows[i], c.planesApart[i] = uint8(i/16), uint8(i/16*2+i%2), uint8(i%8*2+i%16/8)
		c.lumaSlopeWeights[i], c.chromaSlopeWeights[i] = int8(i%16-7), int8(i%8-3)
		place := i%16/2 + i/16*3 // the upper lane is loaded five bytes on, for the eighth place
		for j, pair := range [3][2]int{{0, 1}, {2, 3}, {5, 4}} {
			c.tapPairs[j][i] = uint8(place + pair[i%2])
		}
		c.tapWeights[0][i], c.tapWeights[1][i] = [2]int8{1, -5}[i%2], 20
		for j := range c.taps {
			tap := sharedEdgeTaps()[slotModes[j+i/16*4]][i%16]
			if c.taps[j][i], c.otherTaps[j][i] = tap%16, nothing; tap >= threeTaps {
				c.taps[j][i], c.otherTaps[j][i] = nothing, tap%16
			}
		}
	}
	return c
})
