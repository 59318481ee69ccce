// Package box walks the nested boxes of which M4A, HEIC and AVIF files are made.
// It copies nothing, and imports only the standard library.
package box

import (
	"encoding/binary"
	"iter"
)

// Box is one box of a file.
type Box struct {
	Type  string
	Start int    // of its header, in the bytes that were walked
	Body  []byte // as much of it as there is
	Cut   bool   // it claims more than there is
}

// All yields the boxes that follow one another in data.
func All(data []byte) iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for at := 0; len(data)-at >= 8; {
			rest := data[at:]
			size, header := uint64(binary.BigEndian.Uint32(rest)), uint64(8)
			if size == 0 {
				size = uint64(len(rest))
			} else if size == 1 && len(rest) >= 16 {
				size, header = binary.BigEndian.Uint64(rest[8:]), 16
			}
			end := min(size, uint64(len(rest)))
			if size < header || !yield(Box{string(rest[4:8]), at, rest[header:end], end < size}) {
				return
			}
			at += int(end)
		}
	}
}

// Find returns the body of the first box along a path of types, or nil.
func Find(data []byte, path ...string) []byte {
	if len(path) == 0 {
		return data
	}
	for b := range All(data) {
		if b.Type == path[0] {
			return Find(b.Body, path[1:]...)
		}
	}
	return nil
}

// Fields reads the big-endian fields of a body. Past its end they are zero.
type Fields struct {
	Rest  []byte
	Short bool // a read went past the end
}

// Skip passes over n bytes.
func (f *Fields) Skip(n int) *Fields {
	f.Short = f.Short || n > len(f.Rest)
	f.Rest = f.Rest[min(n, len(f.Rest)):]
	return f
}

// Int reads a number of n bytes. Only one of 8 can be negative.
func (f *Fields) Int(n int) (value int64) {
	for _, b := range f.Rest[:min(n, len(f.Rest))] {
		value = value<<8 | int64(b)
	}
	if f.Skip(n).Short {
		return 0
	}
	return value
}

// Full starts on the body of a box that opens with a version and flags.
func Full(body []byte) (f *Fields, version, flags int) {
	f = &Fields{Rest: body}
	version = int(f.Int(1))
	return f, version, int(f.Int(3))
}
