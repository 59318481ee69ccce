package h264

import "encoding/binary"

// The portable kernels that make and decode the luma of flat macroblocks, in which
// each game pixel is a 4x4 block. Their levels and samples are kept by 4*row + column.

// flatLuma is the luma of a flat macroblock.
type flatLuma [16]uint8

// quantizeLone gives each game pixel a lone DC level, where that is worth its bits.
// It returns a bit for each that has one, and the cost.
func (*portable) quantizeLone(s *steps, levels *[16]int16, src *sampleBlock, ref plane) (blocks uint32, cost int) {
	*levels = [16]int16{}
	for y := range mbSide {
		for x, old := range (*[lumaRow]byte)(ref.at(0, y)) {
			i := y*mbSide + x
			if d := src.luma[i] - int16(old); d != 0 {
				level, kept, dropped := s.level(i, 16*d)
				if kept += 4 * uint32(abs(int32(level))); kept < dropped {
					levels[i], blocks = level, blocks|1<<i
				}
				cost += int(min(kept, dropped))
			}
		}
	}
	return blocks, cost
}

// addLone decodes the levels of quantizeLone.
func (*portable) addLone(s *steps, levels *[16]int16, dst, ref plane) {
	for y := range mbSide {
		to, from := (*[lumaRow]byte)(dst.at(0, y)), (*[lumaRow]byte)(ref.at(0, y))
		for x := range to {
			to[x] = addDifference(from[x], levels[y*mbSide+x]*s.scale[0])
		}
	}
}

// A flatIntra is a flat macroblock as Intra_16x16, in the three modes that keep each game pixel flat.
type flatIntra struct {
	predictions [fromSlope]flatLuma
	levels      [fromSlope][16]int16
	costs       [fromSlope]uint16
}

// quantizeFlat codes src with DC levels alone. Those get a Hadamard transform of their own,
// which here spans the 4x4 game pixels. Each edge has its first sample in its low byte.
func (*portable) quantizeFlat(s *steps, f *flatIntra, src *sampleBlock, above, left, mean uint32) {
	for y := range mbSide {
		for mode, row := range [fromSlope]uint32{above, left >> (8 * y) & 0xff * 0x01010101, mean & 0xff * 0x01010101} {
			binary.LittleEndian.PutUint32(f.predictions[mode][y*mbSide:], row)
		}
	}
	f.levels = [fromSlope][16]int16{}
	for mode := range f.levels {
		row := func(y int) uint64 {
			return 4 * (pack((*[4]int16)(src.luma[y*mbSide:])) - widen(load32(f.predictions[mode][y*mbSide:])))
		}
		// Whatever is added to the first word is added to all four.
		a, b, c, d := transpose(butterflies(row(0)+laneTops, row(1), row(2), row(3)))
		a, b, c, d = transpose(butterflies(a, b-laneTops, c-laneTops, d-laneTops))
		_, cost, _ := s.levels(&f.levels[mode], &coefficients{a, b, c, d})
		f.costs[mode] = uint16(cost)
	}
}

// decodeFlat decodes one mode of quantizeFlat (8.5.10), and returns the mask of its levels.
func (*portable) decodeFlat(s *steps, levels *[16]int16, prediction *flatLuma, dst plane) (mask uint16) {
	b := *levels
	hadamard(&b, dcOfLuma)
	for y := range mbSide {
		to := (*[lumaRow]byte)(dst.at(0, y))
		for x := range to {
			to[x] = addDifference(prediction[y*mbSide+x], b[y*mbSide+x]*s.scale[0])
			mask |= s.bits[y*mbSide+x] & -uint16(bit(levels[y*mbSide+x] != 0))
		}
	}
	return mask
}
