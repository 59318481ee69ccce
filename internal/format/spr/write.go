package spr

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// part returns the name of what a chunk holds. All the chunks of one part are written together.
func part(chunk []byte) string {
	switch tag := string(chunk[:4]); tag {
	case "VILE":
		return tileTags[Blocks]
	case sheetTag:
		return "BLCK"
	default:
		return tag
	}
}

// Encode returns the bytes of the file.
func (f *File) Encode() ([]byte, error) {
	chunks, err := f.chunks()
	return slices.Concat(chunks...), err
}

// Rewrite returns the bytes of a file that was decoded from original, and then changed.
// Each part that is as it was keeps its bytes and its place.
func (f *File) Rewrite(original []byte) ([]byte, error) {
	var kept [][]byte
	old, err := decode(original, func(chunk []byte) { kept = append(kept, chunk) })
	if err != nil {
		return nil, err
	}
	var parts [2]map[string][]byte // before and after
	var after [][]byte
	for i, file := range []*File{old, f} {
		if after, err = file.chunks(); err != nil {
			return nil, err
		}
		parts[i] = map[string][]byte{}
		for _, chunk := range after {
			parts[i][part(chunk)] = append(parts[i][part(chunk)], chunk...)
		}
	}
	var out []byte
	written, padding := map[string]bool{}, original
	for i, chunk := range slices.Concat(kept, after) {
		name, isOld := part(chunk), i < len(kept)
		switch changed := !bytes.Equal(parts[0][name], parts[1][name]); {
		case changed && !written[name]:
			if written[name], out = true, append(out, parts[1][name]...); name != "BLCK" && len(parts[1][name]) > 0 {
				copy(out[len(out)-len(parts[1][name]):], chunk[:4]) // an older tag stays
			}
		case !changed && isOld:
			out = append(out, chunk...)
		}
		if isOld {
			padding = padding[len(chunk):]
		}
	}
	return append(out, padding...), nil
}

// chunks returns each with its header.
func (f *File) chunks() (out [][]byte, err error) {
	chunk := func(tag string, body []byte) {
		out = append(out, append(binary.LittleEndian.AppendUint32([]byte(tag), uint32(len(body))), body...))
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
