package vox

import "encoding/binary"

// reader takes values off the front of some bytes. Once they have run short it returns zeros.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) take(n int) []byte {
	if r.short = r.short || n < 0 || n > len(r.data); r.short {
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) int() int {
	if b := r.take(4); b != nil {
		return int(int32(binary.LittleEndian.Uint32(b)))
	}
	return 0
}

// count reads a number of items, each of at least a size, and checks that they can be there.
func (r *reader) count(size int) int {
	n := r.int()
	if r.short = r.short || n < 0 || n > len(r.data)/size; r.short {
		return 0
	}
	return n
}

func (r *reader) text() []byte { return r.take(r.int()) }

func (r *reader) chunk() (id string, content, children []byte) {
	id = string(r.take(4))
	contentSize, childrenSize := r.int(), r.int()
	return id, r.take(contentSize), r.take(childrenSize)
}

// dictionary is keys and values in turn, as the file has them.
type dictionary []byte

func (r *reader) dictionary() dictionary {
	pairs := r.count(8)
	start := r.data
	for range 2 * pairs {
		r.text()
	}
	return start[:len(start)-len(r.data)]
}

func (d dictionary) get(key string) string {
	for r := (reader{data: d}); len(r.data) > 0 && !r.short; {
		if k, value := r.text(), r.text(); string(k) == key {
			return string(value)
		}
	}
	return ""
}
