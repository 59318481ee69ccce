// Package statehash holds the encoding and the function behind a take's
// state_hash, as docs/takes.md defines them. It imports only the standard library.
package statehash

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
)

// Hash identifies a state.
type Hash uint64

// String returns the 16 hex digits that a take holds.
func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// Sum returns the first eight bytes of the state's SHA-256.
func Sum(state []byte) Hash {
	sum := sha256.Sum256(state)
	return Hash(binary.BigEndian.Uint64(sum[:]))
}

// AppendFloats appends each number's bits, little-endian. CPUs disagree on the
// bits of a NaN, and -0 equals 0, so each of those has one spelling.
func AppendFloats(b []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		var bits uint64
		if math.IsNaN(x) {
			bits = math.MaxUint64
		} else if x != 0 {
			bits = math.Float64bits(x)
		}
		b = binary.LittleEndian.AppendUint64(b, bits)
	}
	return b
}
