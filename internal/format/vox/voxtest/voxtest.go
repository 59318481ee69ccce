// Package voxtest writes MagicaVoxel files for tests. It imports only the standard library.
package voxtest

import (
	"encoding/binary"
	"slices"
)

// Ints encodes whole numbers.
func Ints(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(v))
	}
	return b
}

// Dict encodes keys and values, given in turn.
func Dict(texts ...string) []byte {
	b := Ints(len(texts) / 2)
	for _, text := range texts {
		b = append(append(b, Ints(len(text))...), text...)
	}
	return b
}

// Chunk encodes a chunk that has no children.
func Chunk(id string, content ...[]byte) []byte {
	all := slices.Concat(content...)
	return slices.Concat([]byte(id), Ints(len(all), 0), all)
}

// Model encodes a size, and voxels of four bytes each: x, y, z and colour.
func Model(x, y, z int, voxels ...byte) []byte {
	return append(Chunk("SIZE", Ints(x, y, z)), Chunk("XYZI", Ints(len(voxels)/4), voxels)...)
}

// Transform encodes a transform node, with the keys and values of its one frame.
func Transform(id, child, layer int, frame ...string) []byte {
	return Chunk("nTRN", Ints(id), Dict(), Ints(child, -1, layer, 1), Dict(frame...))
}

// Group encodes a group node.
func Group(id int, children ...int) []byte {
	return Chunk("nGRP", Ints(id), Dict(), Ints(len(children)), Ints(children...))
}

// Shape encodes a node that shows a model.
func Shape(id, model int) []byte { return Chunk("nSHP", Ints(id), Dict(), Ints(1, model), Dict()) }

// File encodes a whole file.
func File(chunks ...[]byte) []byte {
	all := slices.Concat(chunks...)
	return slices.Concat([]byte("VOX "), Ints(150), []byte("MAIN"), Ints(0, len(all)), all)
}
