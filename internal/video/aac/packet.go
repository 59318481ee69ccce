package aac

import (
	"encoding/binary"
	"math/bits"

	"github.com/retake-engine/retake/internal/base/aaccode"
)

// A book is a Huffman code for values in pairs or fours. The standard has two for
// most ranges; these are the ones for bands that fill their range.
type book struct {
	number  uint32
	largest int
	fours   bool
	signed  bool // otherwise sign bits follow each code word
	codes   []aaccode.Code
}

// escape stands, in the last book, for itself and every larger value.
const escape = 16

var books = [...]book{
	{number: 2, largest: 1, fours: true, signed: true, codes: aaccode.Books[2]},
	{number: 4, largest: 2, fours: true, codes: aaccode.Books[4]},
	{number: 6, largest: 4, signed: true, codes: aaccode.Books[6]},
	{number: 8, largest: 7, codes: aaccode.Books[8]},
	{number: 10, largest: 12, codes: aaccode.Books[10]},
	{number: 11, largest: escape, codes: aaccode.Books[11]},
}

// bookFor returns the smallest book that holds a value, or nil for 0.
func bookFor(largest int) *book {
	if largest == 0 {
		return nil
	}
	i := 0
	for i < len(books)-1 && books[i].largest < largest {
		i++
	}
	return &books[i]
}

// write appends a packet: one channel pair element, and the end mark.
func (e *Encoder) write(data []byte) []byte {
	const channelPair, end, kaiserBesselShape, maskFollows = 1, 7, 1, 1
	l, w := &e.layout, bitWriter{data: data}
	w.put(channelPair, 3)
	w.put(0, 4) // its tag
	w.put(1, 1) // the channels share a layout
	w.put(0, 1) // reserved
	w.put(uint32(l.sequence), 2)
	w.put(kaiserBesselShape, 1)
	if bands := uint32(len(l.edges) - 1); l.sequence == eightShort {
		w.put(bands, 4)
		w.put(l.grouping, shortWindows-1)
	} else {
		w.put(bands, 6)
		w.put(0, 1) // no prediction
	}
	w.put(maskFollows, 2)
	for _, joined := range e.midSide[:len(l.bands)] {
		if joined {
			w.put(1, 1)
		} else {
			w.put(0, 1)
		}
	}
	for ch := range e.channels {
		e.channels[ch].write(&w, l)
	}
	w.put(end, 3)
	return w.finish()
}

func (c *channel) write(w *bitWriter, l *layout) {
	used, scale := c.books[:len(l.bands)], unitScale
	for i, b := range used {
		if b != nil {
			scale = c.scales[i]
			break
		}
	}
	w.put(uint32(scale), 8)
	c.writeSections(w, l)
	for i, b := range used {
		if b != nil {
			w.put(aaccode.Scales[maxScaleApart+c.scales[i]-scale].Split())
			scale = c.scales[i]
		}
	}
	w.put(0, 3) // no pulses, noise shaping or gain control
	values := c.values[:]
	for i, b := range used {
		size := l.bands[i].size()
		if b != nil {
			b.write(w, values[:size])
		}
		values = values[size:]
	}
}

// writeSections lists the runs of bands that use one book. None crosses from one group to the next.
func (c *channel) writeSections(w *bitWriter, l *layout) {
	lengthBits := 5
	if l.sequence == eightShort {
		lengthBits = 3
	}
	for i := 0; i < len(l.bands); {
		start, number := i, uint32(0)
		for i++; i < len(l.bands) && l.bands[i].index > 0 && c.books[i] == c.books[start]; {
			i++
		}
		if b := c.books[start]; b != nil {
			number = b.number
		}
		w.put(number, 4)
		length, more := uint32(i-start), uint32(1<<lengthBits-1)
		for ; length >= more; length -= more {
			w.put(more, lengthBits)
		}
		w.put(length, lengthBits)
	}
}

func (b *book) write(w *bitWriter, values []int16) {
	switch {
	case b.signed && b.fours:
		for v := values; len(v) >= 4; v = v[4:] {
			w.put(b.codes[27*v[0]+9*v[1]+3*v[2]+v[3]+27+9+3+1].Split())
		}
	case b.signed:
		for v := values; len(v) >= 2; v = v[2:] {
			w.put(b.codes[9*(v[0]+4)+v[1]+4].Split())
		}
	case b.fours:
		for v := values; len(v) >= 4; v = v[4:] {
			word := b.codes[27*abs(v[0])+9*abs(v[1])+3*abs(v[2])+abs(v[3])]
			w.put(word.Sign(v[0]).Sign(v[1]).Sign(v[2]).Sign(v[3]).Split())
		}
	default:
		for v := values; len(v) >= 2; v = v[2:] {
			x, y := abs(v[0]), abs(v[1])
			w.put(b.codes[min(x, escape)*uint32(b.largest+1)+min(y, escape)].Sign(v[0]).Sign(v[1]).Split())
			if x >= escape {
				w.put(escaped(x))
			}
			if y >= escape {
				w.put(escaped(y))
			}
		}
	}
}

func abs(v int16) uint32 { return uint32((v ^ v>>15) - v>>15) }

// escaped codes a large value: ones that count its bits past the fifth, a zero, and all its bits but the first.
func escaped(x uint32) (word uint32, length int) {
	n := bits.Len32(x) - 1
	ones := n - 4
	return (1<<ones-1)<<(n+1) | x&^(1<<n), ones + 1 + n
}

// A bitWriter appends bits to data, the highest first.
type bitWriter struct {
	data    []byte
	pending uint64
	count   int // of the pending bits; less than 32
}

func (w *bitWriter) put(word uint32, length int) {
	w.pending = w.pending<<(length&63) | uint64(word)
	if w.count += length; w.count >= 32 {
		w.count -= 32
		w.data = binary.BigEndian.AppendUint32(w.data, uint32(w.pending>>(w.count&63)))
	}
}

// finish pads the last byte with zeros.
func (w *bitWriter) finish() []byte {
	for w.put(0, -w.count&7); w.count > 0; w.count -= 8 {
		w.data = append(w.data, byte(w.pending>>(w.count-8)))
	}
	return w.data
}
