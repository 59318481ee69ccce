package flac

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

// bitReader reads from the top bit down. Past the end it reads ones, which end
// any unary number, so a caller need only ask once whether it overran.
type bitReader struct {
	data []byte
	at   int64 // in bits
}

const peekBits = 57 // how many of the bits that peek returns are certain to be real

func (r *bitReader) overran() bool { return r.at > 8*int64(len(r.data)) }

func (r *bitReader) peek() uint64 {
	i := r.at >> 3
	if i+8 <= int64(len(r.data)) {
		return binary.BigEndian.Uint64(r.data[i:]) << (r.at & 7)
	}
	padded := [8]byte{255, 255, 255, 255, 255, 255, 255, 255}
	copy(padded[:], r.data[min(i, int64(len(r.data))):])
	return binary.BigEndian.Uint64(padded[:]) << (r.at & 7)
}

// unsigned reads up to 31 bits.
func (r *bitReader) unsigned(n int) int {
	v := r.peek() >> (64 - n)
	r.at += int64(n)
	return int(v)
}

func (r *bitReader) signed(n int) int64 {
	if n == 0 {
		return 0
	}
	v := int64(r.peek()) >> (64 - n)
	r.at += int64(n)
	return v
}

// unary counts the zeros before the next one.
func (r *bitReader) unary() int64 {
	start := r.at
	for {
		if zeros := bits.LeadingZeros64(r.peek()); zeros < peekBits {
			r.at += int64(zeros) + 1
			return r.at - 1 - start
		}
		r.at += peekBits
	}
}

// rice reads a signed number whose low k bits are stored plainly.
func (r *bitReader) rice(k int) int64 {
	folded := r.unary()<<k | int64(r.unsigned(k))
	return folded>>1 ^ -(folded & 1)
}

var crcTable = sync.OnceValue(func() *[256]uint16 {
	const polynomial = 0x8005
	var table [256]uint16
	for i := range table {
		crc := uint16(i) << 8
		for range 8 {
			crc = crc<<1 ^ crc>>15*polynomial
		}
		table[i] = crc
	}
	return &table
})

// crc16 is zero for a block that ends with its own checksum.
func crc16(data []byte) (crc uint16) {
	table := crcTable()
	for _, b := range data {
		crc = crc<<8 ^ table[byte(crc>>8)^b]
	}
	return crc
}
