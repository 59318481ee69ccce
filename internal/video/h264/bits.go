package h264

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A code is a string of up to maxCodeBits bits: its value, above its length in the low byte.
type code uint64

const maxCodeBits = 56

func newCode(value, length int) code { return code(value)<<8 | code(length) }

func (c code) length() uint { return uint(c & 63) }

// then returns c followed by d.
func (c code) then(d code) code { return c&^0xff<<d.length() + c&0xff + d }

// unsignedCode is ue(v), an Exp-Golomb code (9.1).
func unsignedCode(v int) code { return newCode(v+1, 2*bits.Len(uint(v+1))-1) }

// signedCode is se(v).
func signedCode(v int) code { return unsignedCode(max(2*v-1, -2*v)) }

func signedBits(v int) int { return int(signedCode(v).length()) }

// A bitWriter collects one NAL unit. Each write stores eight bytes, which spares
// it a branch; reserve must have made room.
type bitWriter struct {
	buf     []byte
	size    uint   // in bits
	pending uint64 // ends with the bits of the last, incomplete byte
}

func (w *bitWriter) reset() {
	w.size = 0
	w.reserve(maxMacroblockBytes)
}

// reserve makes room for n more bytes.
func (w *bitWriter) reserve(n int) {
	if short := int(w.size/8) + n + 8 - len(w.buf); short > 0 {
		w.buf = slices.Grow(w.buf, short)
		w.buf = w.buf[:cap(w.buf)]
	}
}

func (w *bitWriter) put(c code) {
	w.pending = w.pending<<c.length() | uint64(c>>8)
	binary.BigEndian.PutUint64(w.buf[w.size/8:], w.pending<<(-(w.size%8+c.length())%64))
	w.size += c.length()
}

func (w *bitWriter) fixed(v, length int) { w.put(newCode(v, length)) }
func (w *bitWriter) unsigned(v int)      { w.put(unsignedCode(v)) }
func (w *bitWriter) signed(v int)        { w.put(signedCode(v)) }

// finish adds the stop bit and returns the bytes, valid until the next write.
func (w *bitWriter) finish() []byte {
	w.fixed(1, 1)
	return w.buf[:(w.size+7)/8]
}

// appendEscaped appends a NAL unit, breaking up whatever looks like a start code (7.4.1).
func appendEscaped(dst, unit []byte) []byte {
	for {
		i := indexZeroPair(unit)
		if i < 0 {
			return append(dst, unit...)
		}
		// The stop bit keeps the last byte from being zero.
		dst, unit = append(dst, unit[:i+2]...), unit[i+2:]
		if unit[0] <= 3 {
			dst = append(dst, 3)
		}
	}
}

// indexZeroPair is bytes.Index for two zeros, which is slow where single ones abound.
func indexZeroPair(b []byte) int {
	const lows, highs = 0x01010101010101, 0x80808080808080 // of seven bytes
	at := 0
	for ; at+8 <= len(b); at += 7 {
		word := binary.LittleEndian.Uint64(b[at : at+8])
		pairs := word | word>>8
		if zeros := (pairs - lows) &^ pairs & highs; zeros != 0 {
			return at + bits.TrailingZeros64(zeros)/8
		}
	}
	for ; at+1 < len(b); at++ {
		if b[at]|b[at+1] == 0 {
			return at
		}
	}
	return -1
}

// appendSample appends a NAL unit after its length.
func appendSample(dst, unit []byte) []byte {
	start := len(dst)
	dst = appendEscaped(append(dst, 0, 0, 0, 0), unit)
	binary.BigEndian.PutUint32(dst[start:], uint32(len(dst)-start-4))
	return dst
}
