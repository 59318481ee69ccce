package h264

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
	for i := range 16 {
		f.predictions[fromAbove][i], f.predictions[fromLeft][i], f.predictions[fromMean][i] = uint8(above>>(i&3*8)), uint8(left>>(i&12*2)), uint8(mean)
	}
	for mode := range f.levels {
		b, cost := &f.levels[mode], uint32(0)
		for i := range b {
			b[i] = 4 * (src.luma[i] - int16(f.predictions[mode][i]))
		}
		hadamard(b, dcOfLuma)
		for i, c := range b {
			level, kept, _ := s.level(i, c)
			b[i], cost = level, cost+kept
		}
		f.costs[mode] = uint16(cost)
	}
}

// decodeFlat decodes one mode of quantizeFlat (8.5.10), and returns the mask of its levels.
func (*portable) decodeFlat(s *steps, levels *[16]int16, prediction *flatLuma, dst plane) uint16 {
	b := *levels
	hadamard(&b, dcOfLuma)
	for y := range mbSide {
		to := (*[lumaRow]byte)(dst.at(0, y))
		for x := range to {
			to[x] = addDifference(prediction[y*mbSide+x], b[y*mbSide+x]*s.scale[0])
		}
	}
	return s.mask(levels)
}
