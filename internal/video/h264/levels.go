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
)

// A blockKind has ready-made bins for one ctxBlockCat.
type blockKind struct {
	// maps has the bins of the significance map, by four positions and their bits of a mask.
	maps [4][16][8]bin
	// ones has a level of the largest size, by what the block's earlier levels were: see afterLevel.
	ones [8][16]bin

	index        [16]uint8 // where each position's level is kept
	lastPosition uint16    // which needs no bins in the map
	coded        bin       // a coded_block_flag of zero, with no coded neighbour
}

// afterLevel follows a block's levels: 0 to 3 count those of size one, until a larger one,
// and from 4 on the larger ones are counted. The second half is for after a larger one.
var afterLevel = [16]uint8{1, 2, 3, 3, 4, 5, 6, 7, 4, 4, 4, 4, 5, 6, 7, 7}

// binTables has bins ready to copy into a queue.
type binTables struct {
	lumaDC, flatLumaDC, lumaAC, luma, chromaDC, chromaAC blockKind

	// A tail turns the last of a run of ones into the end of a number, by its size, but for the sign.
	levelTails      [128]bin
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
	for size := 1; size < len(t.levelTails); size++ {
		t.levelTails[size] = tail(size-1, levelOnes, 0)
	}
	for size := range t.differenceTails {
		t.differenceTails[size] = tail(size, differenceOnes, differenceOrder)
	}
	t.differenceTails[0] = 1 // it has no sign
	for i := range t.differences[0] {
		step := min(i+2, 6) * int(bit(i > 0))
		t.differences[0][i], t.differences[1][i] = newBin(vectorXContext+step, 1), newBin(vectorYContext+step, 1)
	}
	t.lone[0], t.lone[1] = t.luma.maps[0][1][0], t.luma.maps[0][1][1]|1
	copy(t.lone[2:], t.luma.ones[0][:])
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
	for i := range positions {
		k.index[i] = index(i)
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

// writeEscape ends a number that is too large for a tail.
func (s *slice) writeEscape(v uint32, order int, negative bool) {
	code, length := escape(v, order)
	for code |= bit(negative); length > 0; s.queued++ {
		n := min(length, maxBypass)
		length -= n
		s.queue[s.queued] = newBin(idleContext, 0) | bypass(code>>length&(1<<n-1), n)
	}
}

// writeBlock writes the levels that a mask marks, of which there is at least one.
func (s *slice) writeBlock(k *blockKind, levels *[64]int16, mask uint16) {
	at := s.queued
	*(*[8]bin)(s.queue[at:]) = k.maps[0][mask&15]
	*(*[8]bin)(s.queue[at+4+uint16(bits.OnesCount16(mask&0xf)):]) = k.maps[1][mask>>4&15]
	*(*[8]bin)(s.queue[at+8+uint16(bits.OnesCount16(mask&0xff)):]) = k.maps[2][mask>>8&15]
	*(*[8]bin)(s.queue[at+12+uint16(bits.OnesCount16(mask&0xfff)):]) = k.maps[3][mask>>12]
	last := uint16(bits.Len16(mask) - 1)
	at += last + uint16(bits.OnesCount16(mask))
	s.queue[at] |= 1
	at += 1 - 2*uint16(bit(last == k.lastPosition))
	history := uint8(0)
	for rest := uint32(bits.Reverse16(mask)); rest != 0; rest &= rest - 1 {
		level := int32(levels[k.index[^bits.TrailingZeros32(rest)&15]&63])
		size := abs(level)
		*(*[16]bin)(s.queue[at:]) = k.ones[history&7]
		at += uint16(min(size, levelOnes))
		if uint32(size) < uint32(len(s.levelTails)) {
			s.queue[at-1] ^= s.levelTails[size] | bypass(uint32(level)>>31, 0)
		} else {
			s.queued = at
			s.writeEscape(uint32(size-levelOnes-1), 0, level < 0)
			at = s.queued
		}
		history = afterLevel[(history|uint8(bit(size > 1))<<3)&15]
	}
	s.queued = at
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
	written, left, above := s.lumaNeighbours(r.blocks)
	for ; written != 0; written &= written - 1 {
		for _, b := range (*[4]uint8)(blockOrder[4*(bits.TrailingZeros32(written)&3):]) {
			b &= 15
			s.queue[s.queued] = k.flag(r.blocks>>b, left>>b, above>>b)
			if s.queued++; r.blocks>>b&1 != 0 {
				s.writeBlock(k, r.block(b), r.masks[b]>>(15-k.lastPosition))
			}
		}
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
			if uint32(size) < uint32(len(s.levelTails)) {
				s.queue[at-1] ^= s.levelTails[size] | bypass(uint32(level)>>31, 0)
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
	s.queue[s.queued] = k.flag(own.coded>>codedLumaDC, left>>codedLumaDC, above>>codedLumaDC)
	if s.queued++; r.dcMask != 0 {
		s.writeBlock(k, r.dcBlock(0), r.dcMask)
	}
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
	for p := range uint8(2) {
		mask, at := r.dcMask>>(4*p)&15, codedChromaDC+p
		own.coded |= bit(mask != 0) << at
		s.queue[s.queued] = s.chromaDC.flag(own.coded>>at, left>>at, above>>at)
		if s.queued++; mask != 0 {
			s.writeBlock(&s.chromaDC, r.dcBlock(p), mask)
		}
	}
	if r.blocks != 0 {
		own.coded |= r.blocks << codedChroma
		left, above = r.blocks<<1&0xaa|left>>(codedChroma+1)&0x55, r.blocks<<4|above>>(codedChroma+4)&15
		for _, b := range (*[8]uint8)(blockOrder[:]) {
			b &= 15
			s.queue[s.queued] = s.chromaAC.flag(r.blocks>>b, left>>b, above>>b)
			if s.queued++; r.blocks>>b&1 != 0 {
				s.writeBlock(&s.chromaAC, r.block(b), r.masks[b]>>1)
			}
		}
	}
	s.close()
}
