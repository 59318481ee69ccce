// Package bitstream reads the fields and Huffman codes of MP3 and AAC packets.
// It imports only the standard library.
package bitstream

import (
	"encoding/binary"
	"math/bits"
)

// A Reader gives the bits of its data from the top down, and zeros after
// them, so a caller need only ask once whether it overran.
type Reader struct {
	Data []byte
	At   int // bits
}

// Overran reports whether a read went past the end.
func (r *Reader) Overran() bool { return r.At > 8*len(r.Data) }

// peek returns at least the next 57 bits, at the top.
func (r *Reader) peek() uint64 {
	i := r.At >> 3
	if i+8 <= len(r.Data) {
		return binary.BigEndian.Uint64(r.Data[i:]) << (r.At & 7)
	}
	var padded [8]byte
	copy(padded[:], r.Data[min(i, len(r.Data)):])
	return binary.BigEndian.Uint64(padded[:]) << (r.At & 7)
}

// Bits reads a number of 0 to 31 bits.
func (r *Reader) Bits(n int) int {
	value := r.peek() >> (64 - n)
	r.At += n
	return int(value)
}

// Bit reads one bit.
func (r *Reader) Bit() (bit int) {
	if i := r.At >> 3; i < len(r.Data) {
		bit = int(r.Data[i]>>(7-r.At&7)) & 1
	}
	r.At++
	return bit
}

// A Table decodes one Huffman code, a byte at a time.
type Table [][256]entry

// An entry ends a word after so many bits of its byte. With a length of zero,
// the word goes on, and the value says which row of the table has its next byte.
type entry struct {
	value  uint16
	length uint8
}

// NewTable takes the words of a complete code, each with a 1 in front that marks its length.
func NewTable[Word ~uint32](words []Word) Table {
	t := make(Table, 1)
	for symbol, word := range words {
		row, left := 0, bits.Len32(uint32(word))-1
		for ; left > 8; left -= 8 {
			next := byte(word >> (left - 8))
			if t[row][next].value == 0 {
				t[row][next].value = uint16(len(t))
				t = append(t, [256]entry{})
			}
			row = int(t[row][next].value)
		}
		for rest := range 1 << (8 - left) {
			t[row][byte(word<<(8-left))|byte(rest)] = entry{uint16(symbol), uint8(left)}
		}
	}
	return t
}

// Symbol reads a word, and returns its place among those that made the table.
func (r *Reader) Symbol(t Table) int {
	for ahead, row := r.peek(), uint16(0); ; ahead <<= 8 {
		e := t[row][ahead>>56]
		if e.length > 0 {
			r.At += int(e.length)
			return int(e.value)
		}
		row, r.At = e.value, r.At+8
	}
}
