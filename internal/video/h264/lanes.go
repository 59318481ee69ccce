package h264

import "encoding/binary"

// The portable kernels work on four numbers at once, in the 16-bit lanes of a uint64.
// Words can be added, subtracted and scaled even if lanes are negative: each then
// borrows from the next, and adding enough to make all positive pays that back.
// Masks and right shifts need positive lanes.
const (
	eachByte  = 0x0101_0101_0101_0101
	eachLane  = 0x0001_0001_0001_0001
	laneTops  = 0x8000 * eachLane
	laneBytes = 0xff * eachLane
)

func load32(b []byte) uint64 { return uint64(binary.LittleEndian.Uint32(b)) }
func load64(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// pack puts four numbers in lanes, with no borrowing.
func pack(v *[4]int16) uint64 {
	return uint64(uint16(v[0])) | uint64(uint16(v[1]))<<16 | uint64(uint16(v[2]))<<32 | uint64(uint16(v[3]))<<48
}

// widen gives each of the low four bytes a lane.
func widen(w uint64) uint64 {
	w = w&0xffff | w&0xffff0000<<16
	return (w | w<<8) & laneBytes
}

// narrow is the inverse of widen.
func narrow(w uint64) uint32 {
	w |= w >> 8
	return uint32(w&0xffff | w>>32<<16)
}

// sumLanes adds up the lanes, whose total must fit in one.
func sumLanes(w uint64) int { return int(w * eachLane >> 48) }

// transpose turns four words of positive lanes about their diagonal.
func transpose(a, b, c, d uint64) (_, _, _, _ uint64) {
	const even = 0x0000ffff_0000ffff
	s, t := (a>>16^b)&even, (c>>16^d)&even
	a, b, c, d = a^s<<16, b^s, c^t<<16, d^t
	s, t = uint64(uint32(a>>32^c)), uint64(uint32(b>>32^d))
	return a ^ s<<32, b ^ t<<32, c ^ s, d ^ t
}

// clampLanes limits each signed lane to a byte.
func clampLanes(w uint64) uint64 {
	if w&^laneBytes == 0 {
		return w
	}
	w += laneTops
	positive, high := w>>15&eachLane, (w-256*eachLane)>>15&eachLane
	return (w | high*0xff) & (positive * 0xff)
}

// differences returns how far apart the low bytes of each lane are.
func differences(a, b uint64) uint64 {
	w := 256*eachLane + a&laneBytes - b&laneBytes
	below := ^w >> 8 & eachLane
	return (w^(below<<8-below))&laneBytes + below
}
