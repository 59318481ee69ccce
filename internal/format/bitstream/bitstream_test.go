package bitstream

import "testing"

func TestReadsWordsOfEveryLength(t *testing.T) {
	// Symbol n is n ones and a zero; the last has no zero.
	const longest = 20
	var words []uint32
	for n := range longest {
		words = append(words, 1<<(n+2)-2)
	}
	table := NewTable(append(words, 1<<(longest+1)-1))
	for n := range longest + 1 {
		ones := uint32(1<<n-1) << (29 - n)
		r := Reader{Data: []byte{0xa0 | byte(ones>>24), byte(ones >> 16), byte(ones >> 8)}}
		if first, next := r.Bit(), r.Bits(2); first != 1 || next != 1 {
			t.Fatalf("101 was read as %d and %d", first, next)
		}
		if got := r.Symbol(table); got != n || r.At != 3+min(n+1, longest) || r.Overran() {
			t.Errorf("symbol %d was read as %d, up to bit %d", n, got, r.At)
		}
		if r.At = 24; r.Bits(31) != 0 || !r.Overran() {
			t.Error("reading past the end went unnoticed")
		}
	}
}
