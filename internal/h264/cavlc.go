package h264

import (
	"encoding/binary"
	"math/bits"
)

// A blockKind says where a kind of block keeps its levels. A block is described by
// masks with a bit for each level. CAVLC lists levels backward, so bit 0 is the last.
type blockKind struct {
	index [16]uint8 // of the level, by bit
	size  int
	zeros [][]code // total_zeros
	gaps  []code   // by mask: total_zeros and each run_before. Zero until first needed
}

// A coder writes residual blocks.
type coder struct {
	bitWriter
	tables                     *codeTables
	lumaDC, chromaDC, chromaAC blockKind
}

func newCoder() coder {
	t := sharedCodeTables()
	kind := func(size int, zeros [][]code, index func(bit int) int) blockKind {
		k := blockKind{size: size, zeros: zeros, gaps: make([]code, 1<<size)}
		for bit := range size {
			k.index[bit] = uint8(index(bit))
		}
		return k
	}
	return coder{
		tables:   t,
		lumaDC:   kind(16, t.zeros, func(bit int) int { return lumaIndex(zigzag[15-bit]) }),
		chromaAC: kind(15, t.zeros, func(bit int) int { return chromaIndex(0, 0, zigzag[15-bit]) }),
		chromaDC: kind(4, t.zerosOfDC, func(bit int) int { return chromaIndex(0, 3-bit, 0) }),
	}
}

// block writes a residual block (7.3.5.3.2) and returns its count of levels. The
// masks tell which levels are not zero, and which are beyond ±1.
func (c *coder) block(k *blockKind, tokens *tokenTable, levels []int16, nonzero, large uint32) int {
	if nonzero == 0 {
		c.put(tokens[0])
		return 0
	}
	t := c.tables
	total := bits.OnesCount32(nonzero)
	token := 4*total + min(3, bits.OnesCount32(nonzero&(large-1)&^large))
	c.put(tokens[token])

	// This loop is put, with the writer held in registers.
	buf, size, pending := c.buf, c.size, c.pending
	state := levelStep(t.firstState[token])
	for rest := nonzero; rest != 0; rest &= rest - 1 {
		level := levels[k.index[bits.TrailingZeros32(rest)%16]]
		step := t.steps[uint(level)%levelRange][state%levelStates]
		length := uint(step & 63)
		pending = pending<<length | uint64(uint16(step>>8))
		binary.BigEndian.PutUint64(buf[size/8:], pending<<(-(size%8+length)%64))
		size += length
		state = step >> 24
	}
	c.size, c.pending = size, pending

	if total < k.size {
		if k.gaps[nonzero] == 0 {
			k.gaps[nonzero] = c.gapCodes(k, nonzero)
		}
		c.put(k.gaps[nonzero])
	}
	return total
}

// gapCodes returns the codes that say where the zeros are in a block that has some.
func (c *coder) gapCodes(k *blockKind, nonzero uint32) code {
	total, bit := bits.OnesCount32(nonzero), bits.TrailingZeros32(nonzero)
	zeros := k.size - bit - total
	gaps := k.zeros[total-1][zeros]
	for rest := nonzero >> (bit + 1); rest != 0 && zeros > 0; {
		run := bits.TrailingZeros32(rest)
		gaps = gaps.then(c.tables.runs[min(zeros, len(c.tables.runs))-1][run])
		zeros -= run
		rest >>= run + 1
	}
	return gaps
}
