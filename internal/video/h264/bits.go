package h264

import (
	"encoding/binary"
	"math/bits"
)

// A bitWriter collects a parameter set or a slice's header.
type bitWriter struct {
	buf  []byte
	size int // in bits
}

func (w *bitWriter) reset() { w.buf, w.size = w.buf[:0], 0 }

func (w *bitWriter) fixed(v, length int) {
	for ; length > 0; length, w.size = length-1, w.size+1 {
		if w.size%8 == 0 {
			w.buf = append(w.buf, 0)
		}
		w.buf[w.size/8] |= byte(v>>(length-1)&1) << (7 - w.size%8)
	}
}

// unsigned writes ue(v), an Exp-Golomb code (9.1), and signed writes se(v).
func (w *bitWriter) unsigned(v int) { w.fixed(v+1, 2*bits.Len(uint(v+1))-1) }
func (w *bitWriter) signed(v int)   { w.unsigned(max(2*v-1, -2*v)) }

// finish adds the stop bit, and returns the NAL unit.
func (w *bitWriter) finish() []byte {
	w.fixed(1, 1)
	return appendEscaped(nil, w.buf)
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
