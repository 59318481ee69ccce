package h264

import (
	"math/bits"
	"sync"
)

// A macroblock's residual (7.3.5.3), as bins.

// The bits of mbState.coded. The low 16 are the luma blocks, by 4*row + column.
const (
	codedChroma   = 16 // eight blocks, as in a residual
	codedChromaDC = 24 // Cb, then Cr
	codedLumaDC   = 26
)

// The chroma part of coded_block_pattern.
const (
	onlyChromaDC = 1 << 4
	allChroma    = 2 << 4
)

// A level or a vector's difference is so many ones at most, and then an Exp-Golomb code of some order.
const (
	levelOnes       = 14
	differenceOnes  = 9
	differenceOrder = 3

	tailedLevels = 128
)

// A blockKind has ready-made bins for one ctxBlockCat.
type blockKind struct {
	// maps has the bins of the significance map, by four positions and their bits of a mask.
	maps [4][16][8]bin
	// lasts has the bin that ends the map at each position.
	lasts [16]bin
	// ones has a level of the largest size, by a history of the block's earlier levels: 0 to 3 count those
	// of size one, until a larger one, and from 4 on the larger ones are counted. In place of its last
	// bin, it has 64 times the next history: in the low half after a level of one, and in the high after a larger.
	ones [8][16]bin
	// A tail turns the last of a run of ones into the end of a number, by its size, but for the sign.
	tails [tailedLevels]bin

	order        [16]uint8  // blockOrder
	starts       [16]uint16 // where each block's levels begin in a residual
	index        [16]uint8  // and where from there each position's is
	lastPosition uint16     // which needs no bins in the map
	maskShift    uint8      // one, if a mask's first bit is for a DC level that is kept apart
	coded        bin        // a coded_block_flag of zero, with no coded neighbour
}

// binTables has bins ready to copy into a queue.
type binTables struct {
	lumaDC, flatLumaDC, lumaAC, luma, chromaDC, chromaAC blockKind

	differenceTails [256]bin

	differences   [2][12]bin // the largest, for each axis
	lone          [16]bin    // the map and the largest level of a luma block that has only its DC
	skips         [32]bin
	surelySkipped state
}

var sharedBinTables = sync.OnceValue(func() *binTables {
	inStrip := func(i int) uint8 { return zigzag[i]%4*16 + zigzag[i]/4 }
	t := &binTables{
		lumaDC:        newBlockKind(0, 16, func(i int) uint8 { return hadamardIndex(zigzag[i]%4, zigzag[i]/4) }),
		flatLumaDC:    newBlockKind(0, 16, func(i int) uint8 { return hadamardIndex(zigzag[i]/4, zigzag[i]%4) }),
		lumaAC:        newBlockKind(1, 15, func(i int) uint8 { return inStrip(i + 1) }),
		luma:          newBlockKind(2, 16, inStrip),
		chromaDC:      newBlockKind(3, 4, func(i int) uint8 { return uint8(i%2*4 + i/2) }),
		chromaAC:      newBlockKind(4, 15, func(i int) uint8 { return inStrip(i + 1) }),
		surelySkipped: newState(surestState, 1),
	}
	t.lumaDC.starts[0], t.flatLumaDC.starts[0], t.chromaDC.starts[0], t.chromaDC.starts[1] = 0, 0, 0, 8
	for size := range t.differenceTails {
		t.differenceTails[size] = tail(size, differenceOnes, differenceOrder)
	}
	t.differenceTails[0] = 1 // it has no sign
	for i := range t.differences[0] {
		step := min(i+2, 6) * int(bit(i > 0))
		t.differences[0][i], t.differences[1][i] = newBin(vectorXContext+step, 1), newBin(vectorYContext+step, 1)
	}
	t.lone[0], t.lone[1] = t.luma.maps[0][1][0], t.luma.maps[0][1][1]|1
	copy(t.lone[2:], t.luma.ones[0][:levelOnes])
	for i := 0; i < len(t.skips); i += 2 {
		t.skips[i], t.skips[i+1] = newBin(endContext, 0), newBin(skipContext, 1)
	}
	return t
})

// hadamardIndex returns where butterflies leave a level, given its place along the
// axis whose neighbours lie four apart, and along the other.
func hadamardIndex(major, minor uint8) uint8 {
	order := [4]uint8{0, 2, 3, 1}
	return 4*order[major] + order[minor]
}

func newBlockKind(category, positions int, index func(int) uint8) (k blockKind) {
	const coded, significant, last, size = 85, 105, 166, 227 // tables 9-34 and 9-40
	mapOffset, sizeOffset := [...]int{0, 15, 29, 44, 47}[category], [...]int{0, 10, 20, 30, 39}[category]
	k.coded, k.lastPosition = newBin(coded+4*category, 0), uint16(positions-1)
	k.order, k.maskShift = blockOrder, uint8(bit(positions == 15))
	for b := range k.starts {
		k.starts[b] = uint16(blockStart(uint8(b)))
	}
	for size := 1; size < len(k.tails); size++ {
		k.tails[size] = tail(size-1, levelOnes, 0)
	}
	for i := range positions {
		k.index[i], k.lasts[i] = index(i), newBin(last+mapOffset+i, 1)
		for four := range uint32(16) {
			bins := k.maps[i/4][four][i%4+bits.OnesCount32(four&(1<<(i%4)-1)):]
			bins[0], bins[1] = newBin(significant+mapOffset+i, four>>(i%4)&1), newBin(last+mapOffset+i, 0)
		}
	}
	for history := range k.ones {
		for i := range k.ones[history] {
			k.ones[history][i] = newBin(size+sizeOffset+5+max(history-3, 0), 1)
		}
		k.ones[history][0] = newBin(size+sizeOffset+(history+1)*int(bit(history < 4)), 1)
		afterOne, afterLarger := history+int(bit(history < 3)), min(max(history+1, 4), 7)
		k.ones[history][15] = bin(64 * (afterOne | afterLarger<<16))
	}
	return k
}

// escape returns the Exp-Golomb code of some order for v (9.3.2.3), with a zero after it for the sign.
func escape(v uint32, order int) (code uint32, length int) {
	v += 1 << order
	top := bits.Len32(v) - 1
	return ((1<<(top-order)-1)<<(top+1) | v&^(1<<top)) << 1, 2*top - order + 2
}

func tail(v, ones, order int) bin {
	if v < ones {
		return 1 | bypass(0, 1)
	}
	return bypass(escape(uint32(v-ones), order))
}

// putEscape ends a number that is too large for a tail, in two bins: the code's ones and its zero, and the rest.
func putEscape(dst []bin, v uint32, order int, negative bool) {
	code, length := escape(v, order)
	rest := (length + order) / 2
	dst[0] = newBin(idleContext, 0) | bypass(code>>rest, length-rest)
	dst[1] = newBin(idleContext, 0) | bypass(code&(1<<rest-1)|bit(negative), rest)
}

func (s *slice) writeEscape(v uint32, order int, negative bool) {
	putEscape(s.queue[s.queued:], v, order, negative)
	s.queued += 2
}

// A blockSet says which of a macroblock's blocks to write. Its last three have a bit for each block, by 4*row + column.
type blockSet struct {
	written     uint32 // a bit for each of blockOrder. Only the last quarter that has any may have some
	coded       uint32 // those that have levels
	left, above uint32 // those whose neighbour there has
}

// maxBins is room for sixteen blocks, and for scribbling past them.
const maxBins = 16*(1+2*16+16*(levelOnes+2)) + 64

// blockBins lists the bins of some blocks, and returns how many they are.
func (*portable) blockBins(k *blockKind, dst *[maxBins]bin, r *residual, masks *[16]uint16, set *blockSet) (n int) {
	for rest := set.written; rest != 0; rest &= rest - 1 {
		b := k.order[bits.TrailingZeros32(rest)&15] & 15
		dst[n] = k.flag(set.coded>>b, set.left>>b, set.above>>b)
		if n++; set.coded>>b&1 != 0 {
			n += k.levelBins(dst[n:], (*[64]int16)(r.levels[k.starts[b]:]), masks[b]>>k.maskShift)
		}
	}
	return n
}

// levelBins lists the bins of the levels that a mask marks, of which there is at least one.
func (k *blockKind) levelBins(dst []bin, levels *[64]int16, mask uint16) (n int) {
	last := bits.Len16(mask) - 1
	for i := 0; i <= last; i += 4 {
		*(*[8]bin)(dst[i+bits.OnesCount16(mask&(1<<i-1)):]) = k.maps[i>>2&3][mask>>i&15]
	}
	n = last + bits.OnesCount16(mask)
	dst[n] = k.lasts[last&15]
	n += 1 - 2*int(bit(last == int(k.lastPosition)))
	ones := &k.ones[0]
	for rest := uint32(bits.Reverse16(mask)); rest != 0; rest &= rest - 1 {
		level := int32(levels[k.index[^bits.TrailingZeros32(rest)&15]&63])
		size := abs(level)
		*(*[16]bin)(dst[n:]) = *ones
		if n += int(min(size, levelOnes)); uint32(size) < tailedLevels {
			dst[n-1] ^= k.tails[size] | bypass(uint32(level)>>31, 0)
		} else {
			putEscape(dst[n:], uint32(size-levelOnes-1), 0, level < 0)
			n += 2
		}
		ones = &k.ones[ones[15]>>(6+16*bit(size > 1))&7]
	}
	return n
}

func (s *slice) writeBlocks(k *blockKind, r *residual, masks *[16]uint16, set *blockSet) {
	s.queued += uint16(s.blockBins(k, (*[maxBins]bin)(s.queue[s.queued:]), r, masks, set))
}

// codedAround returns the coded blocks of the current macroblock's neighbours.
// To an intra macroblock, those outside the picture count as coded.
func (s *slice) codedAround() (own *mbState, left, above uint32) {
	own, a, b := s.states()
	outside := -bit(own.kind != inter)
	return own, a.coded | outside&-bit(a.kind == absent), b.coded | outside&-bit(b.kind == absent)
}

// flag returns a coded_block_flag, from the low bits of its own and its neighbours' flags.
func (k *blockKind) flag(own, left, above uint32) bin { return k.coded + bin(own&1+left&1*2+above&1*4) }

// quarters returns the luma part of coded_block_pattern, from a bit for each 4x4 block.
func quarters(blocks uint32) uint8 {
	z := blocks | blocks>>1
	z |= z >> 4
	return uint8(z&1 | z>>1&2 | z>>6&4 | z>>7&8)
}

// lumaNeighbours notes the current macroblock's coded luma blocks. It returns which
// of its quarters are written, and which blocks have a coded one on their left and above.
func (s *slice) lumaNeighbours(blocks uint32) (written, left, above uint32) {
	own, left, above := s.codedAround()
	own.coded |= blocks
	return uint32(own.pattern & 15), blocks<<1&0xeeee | left>>3&0x1111, blocks<<4 | above>>12&15
}

// writeLuma writes the 4x4 blocks of a residual.
func (s *slice) writeLuma(k *blockKind, r *residual) {
	if written, left, above := s.lumaNeighbours(r.blocks); written != 0 {
		// Each quarter's bit becomes four.
		s.writeBlocks(k, r, &r.masks, &blockSet{(written&1 | written&2<<3 | written&4<<6 | written&8<<9) * 15, r.blocks, left, above})
	}
}

// writeLoneLevels writes luma blocks that have a DC level at most, by 4*row + column.
func (s *slice) writeLoneLevels(levels *[16]int16, blocks uint32) {
	written, left, above := s.lumaNeighbours(blocks)
	at := s.queued
	for ; written != 0; written &= written - 1 {
		for _, b := range (*[4]uint8)(blockOrder[4*(bits.TrailingZeros32(written)&3):]) {
			b &= 15
			level := int32(levels[b])
			size := abs(level)
			s.queue[at] = s.luma.flag(blocks>>b, left>>b, above>>b)
			*(*[16]bin)(s.queue[at+1:]) = s.lone
			at += uint16(min(size, levelOnes)) + uint16(blocks>>b&1*2) + 1
			if uint32(size) < tailedLevels {
				s.queue[at-1] ^= s.luma.tails[size] | bypass(uint32(level)>>31, 0)
			} else {
				s.queued = at
				s.writeEscape(uint32(size-levelOnes-1), 0, level < 0)
				at = s.queued
			}
		}
	}
	s.queued = at
}

// writeLumaDC writes the DC block of an Intra_16x16 macroblock.
func (s *slice) writeLumaDC(k *blockKind, r *residual) {
	own, left, above := s.codedAround()
	own.coded |= bit(r.dcMask != 0) << codedLumaDC
	if r.dcMask == 0 {
		s.queue[s.queued] = k.flag(0, left>>codedLumaDC, above>>codedLumaDC)
		s.queued++
		return
	}
	s.writeBlocks(k, r, &[16]uint16{r.dcMask}, &blockSet{1, 1, left >> codedLumaDC, above >> codedLumaDC})
}

// chromaPattern returns the chroma part of coded_block_pattern.
func (r *residual) chromaPattern() uint8 {
	return uint8(max(allChroma*bit(r.blocks != 0), onlyChromaDC*bit(r.dcMask != 0)))
}

// writeChroma writes a chroma residual, if there is one, and ends the macroblock.
func (s *slice) writeChroma(r *residual) {
	if r.empty() {
		s.close()
		return
	}
	own, left, above := s.codedAround()
	cb, cr := r.dcMask&15, r.dcMask>>4
	planes := bit(cb != 0) | bit(cr != 0)<<1
	own.coded |= planes<<codedChromaDC | r.blocks<<codedChroma
	s.writeBlocks(&s.chromaDC, r, &[16]uint16{cb, cr}, &blockSet{3, planes, left >> codedChromaDC, above >> codedChromaDC})
	if r.blocks != 0 {
		left, above = r.blocks<<1&0xaa|left>>(codedChroma+1)&0x55, r.blocks<<4|above>>(codedChroma+4)&15
		s.writeBlocks(&s.chromaAC, r, &r.masks, &blockSet{0xff, r.blocks, left, above})
	}
	s.close()
}
