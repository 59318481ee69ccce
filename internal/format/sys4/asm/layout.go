package asm

import (
	"cmp"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/format/sys4"
)

// layout is where another assembler put things, as told by .layout, .place and .bytes.
type layout struct {
	line   int
	tables [3]sys4.Span
	places []uint32 // the address of each string and array operand, in order
	pieces []piece
}

type piece struct {
	address int64
	data    []byte
}

// layOut writes the usual layout: code, strings, arrays, tables.
func (a *assembler) layOut() []byte {
	var tail []byte
	next := func() sys4.Offset { return a.here() + sys4.Offset(len(tail)/4) }
	for _, kind := range []sys4.Kind{sys4.String, sys4.Immediate} {
		for _, ref := range a.data {
			if ref.Kind == kind {
				a.code[ref.word] = uint32(next())
				tail = sys4.Pad(append(tail, ref.data...))
			}
		}
	}
	for i, offsets := range a.listed {
		a.header.Tables[i] = sys4.Span{Count: uint32(len(offsets)), Offset: next()}
		tail = sys4.AppendWords(tail, offsets...)
	}
	return append(sys4.AppendWords(a.header.Append(nil), a.code...), tail...)
}

// layOutAsTold writes each piece at its address. Pieces may overlap where they
// agree, as shared strings do, but must leave no gap.
func (a *assembler) layOutAsTold() ([]byte, error) {
	misfit := errors.New("the script no longer fits its original layout; delete the .layout, .place and .bytes lines to lay it out afresh")
	if len(a.layout.places) != len(a.data) {
		return nil, misfit
	}
	pieces := a.layout.pieces
	for i, ref := range a.data {
		at := sys4.Offset((a.layout.places[i] - sys4.HeaderBytes) / 4)
		a.code[ref.word] = uint32(at)
		pieces = append(pieces, piece{at.Address(), ref.data})
	}
	a.header.Tables = a.layout.tables
	file := sys4.AppendWords(a.header.Append(nil), a.code...)
	for _, p := range inOrder(pieces) {
		if p.address > int64(len(file)) {
			return nil, misfit
		}
		shared := min(len(file)-int(p.address), len(p.data))
		if !slices.Equal(file[p.address:][:shared], p.data[:shared]) {
			return nil, misfit
		}
		file = append(file, p.data[shared:]...)
	}
	return file, nil
}

func inOrder(pieces []piece) []piece {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.address, b.address) })
	return pieces
}

func (a *assembler) beginLayout(tokens []string) error {
	fields, err := numbers(tokens)
	if err != nil || len(fields) != 2*len(a.header.Tables) || a.layout != nil {
		return errors.New(".layout is given once, with the count and offset of each of the three tables")
	}
	a.layout = &layout{line: a.line}
	for i := range a.layout.tables {
		a.layout.tables[i] = sys4.Span{Count: fields[2*i], Offset: sys4.Offset(fields[2*i+1])}
	}
	return nil
}

func (a *assembler) place(tokens []string) error {
	if a.layout == nil {
		return errors.New(".place needs a .layout line before it")
	}
	addresses, err := numbers(tokens)
	a.layout.places = append(a.layout.places, addresses...)
	return err
}

func (a *assembler) bytes(tokens []string) error {
	usage := errors.New(".bytes follows a .layout line, and takes an address and pairs of hex digits")
	if a.layout == nil || len(tokens) < 2 {
		return usage
	}
	address, err := number(tokens[0])
	data, hexErr := hex.DecodeString(strings.Join(tokens[1:], ""))
	if err != nil || hexErr != nil {
		return usage
	}
	a.layout.pieces = append(a.layout.pieces, piece{int64(address), data})
	return nil
}
