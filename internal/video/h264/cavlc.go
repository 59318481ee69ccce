package h264

import "math/bits"

// The portable kernels that write residual blocks.

// acCounts holds how many AC levels a macroblock has, by chroma plane and block.
type acCounts [2][4]uint8

// writeLumaLevels writes the DC block of an Intra_16x16 macroblock. No luma block
// around it has more than one level, so the first table of tokens always applies.
func (k *portable) writeLumaLevels(w *bitWriter, r *lumaResidual) {
	t := k.tables
	t.writeBlock(w, &t.lumaDC, &t.tokens[0], r.levels[:], r.nonzero, r.large)
}

// writeChromaLevels writes both DC blocks. If ac is set it writes the eight AC blocks too,
// and counts their levels in own.
func (k *portable) writeChromaLevels(w *bitWriter, r *chromaResidual, ac bool, own, left, above *acCounts) {
	t := k.tables
	for p := range 2 {
		t.writeBlock(w, &t.chromaDC, &t.tokens[chromaDCTokens], r.levels[p:], gatherDC(r.nonzero[p]), gatherDC(r.large[p]))
	}
	for p := 0; ac && p < 2; p++ {
		write := func(b int, neighbours uint8) uint8 {
			nonzero, large := uint32(r.nonzero[p]>>(16*b))&0x7fff, uint32(r.large[p]>>(16*b))&0x7fff
			t.writeBlock(w, &t.chromaAC, &t.tokens[t.tokensFor[neighbours]], r.levels[chromaIndex(p, b, 0):], nonzero, large)
			return uint8(bits.OnesCount32(nonzero))
		}
		own[p][0] = write(0, left[p][1]+above[p][2])
		own[p][1] = write(1, own[p][0]+above[p][3])
		own[p][2] = write(2, left[p][3]+own[p][0])
		own[p][3] = write(3, own[p][2]+own[p][1])
	}
}

// gatherDC returns the mask of a plane's DC block, given those of its four blocks.
func gatherDC(masks uint64) uint32 {
	return uint32(masks>>12&8 | masks>>29&4 | masks>>46&2 | masks>>63)
}

// writeBlock writes a residual block (7.3.5.3.2). The masks tell which of its
// levels are not zero, and which are beyond ±1.
func (t *codeTables) writeBlock(w *bitWriter, k *blockKind, tokens *tokenTable, levels []int16, nonzero, large uint32) {
	if nonzero == 0 {
		w.put(tokens[0])
		return
	}
	total := bits.OnesCount32(nonzero)
	token := 4*total + min(3, bits.OnesCount32(nonzero&(large-1)&^large))
	state := t.firstState[token]
	// Codes are joined in a register, and written only when another might not fit.
	value, length := uint64(tokens[token]>>8), tokens[token].length()
	for rest := nonzero; rest != 0; rest &= rest - 1 {
		level := levels[k.index[bits.TrailingZeros32(rest)%16]]
		step := &t.steps[state%levelStates][uint(level)%levelRange]
		if length+uint(step.length) > maxCodeBits {
			w.put(code(value<<8) | code(length))
			value, length = 0, 0
		}
		value, length = value<<(step.length%64)|uint64(step.value), length+uint(step.length)
		state = step.next
	}
	w.put(code(value<<8) | code(length))
	w.put(k.zeros[total][bits.TrailingZeros32(nonzero)%16].then(t.runCodes(nonzero << (16 - k.size))))
}
