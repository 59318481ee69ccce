package spr

import (
	"encoding/binary"
	"fmt"
)

// Encode returns the bytes of the file.
func (f *File) Encode() ([]byte, error) {
	var out []byte
	chunk := func(tag string, body []byte) {
		out = append(binary.LittleEndian.AppendUint32(append(out, tag...), uint32(len(body))), body...)
	}
	head := func(slot, count int) []byte {
		return binary.LittleEndian.AppendUint32(nil, uint32(slot<<countBits|count))
	}
	for slot, colors := range f.Palettes {
		if len(colors) > 0 {
			chunk("CMAP", appendWords(head(slot, len(colors)), colors...))
		}
	}
	for set, tiles := range f.Tiles {
		if len(tiles) > MaxTiles {
			return nil, fmt.Errorf("the set of %s would have %d tiles, over the limit of %d", SetNames()[set], len(tiles), MaxTiles)
		}
		if len(tiles) > 0 {
			body := head(0, len(tiles))
			for _, tile := range tiles {
				body = append(body, tile[:]...)
			}
			chunk(tileTags[set], body)
		}
		if free := f.Free[set]; len(free) > 0 {
			chunk("FREE", appendWords(head(set, len(free)), free...))
		}
	}
	if len(f.Pages) > maxPages {
		return nil, fmt.Errorf("the file would have %d pages, over the limit of %d", len(f.Pages), maxPages)
	}
	for _, p := range f.Pages {
		chunk("BLCK", appendWords(appendWords(head(p.Set, len(p.Blocks)), p.Width, p.Height), p.Blocks...))
		if p.Sheet.X|p.Sheet.Y != 0 {
			chunk(sheetTag, appendWords(nil, p.Sheet.X, p.Sheet.Y))
		}
	}
	if len(f.Exact) > 0 {
		var body []byte
		for _, c := range f.Exact {
			body = append(body, c.R, c.G, c.B)
		}
		chunk(exactTag, body)
	}
	if m := f.Map; m != nil {
		body := appendWords(nil, m.Width, m.Height)
		for _, plane := range m.Planes {
			body = appendWords(body, plane...)
		}
		chunk("TMAP", body)
	}
	for _, c := range f.Other {
		chunk(c.Tag, c.Data)
	}
	return out, nil
}

func appendWords[T ~uint16 | ~int](b []byte, list ...T) []byte {
	for _, word := range list {
		b = binary.LittleEndian.AppendUint16(b, uint16(word))
	}
	return b
}
