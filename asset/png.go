package asset

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"io"
	"iter"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngFraming   = 12 // of a chunk: length, type and checksum
	pngHeaderEnd = len(pngSignature) + pngFraming + 13
)

// pngChunks yields the type and all the bytes of each whole chunk, up to the end marker.
func pngChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for rest := data[len(pngSignature):]; len(rest) >= pngFraming; {
			size, kind := int64(binary.BigEndian.Uint32(rest))+pngFraming, string(rest[4:8])
			if size > int64(len(rest)) || !yield(kind, rest[:size]) || kind == "IEND" {
				return
			}
			rest = rest[size:]
		}
	}
}

func appendPNGChunk(file []byte, kind string, body []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	start := len(file)
	file = append(append(file, kind...), body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// preparePNG drops, in place, the chunks that do not affect the pixels, so that a
// fault in one of them does no harm. It writes the end marker anew.
func preparePNG(data []byte) prepared {
	const hasColor, hasAlpha = 2, 4
	if len(data) < pngHeaderEnd {
		return prepared{data: data}
	}
	colorType := data[25]
	p := prepared{data: data[:len(pngSignature)], cutShort: true}
	for kind, chunk := range pngChunks(data) {
		switch {
		case kind == "IHDR", kind == "IDAT", kind == "PLTE" && colorType&hasColor != 0, kind == "tRNS" && colorType&hasAlpha == 0:
			p.data = append(p.data, chunk...)
		case kind == "eXIf":
			p.orientation = exifOrientation(chunk[8 : len(chunk)-4])
		case kind == "iCCP":
			p.colors.profile = inflateProfile(chunk[8 : len(chunk)-4])
		case kind == "cICP" && len(chunk) > pngFraming+1:
			p.colors.primaries, p.colors.transfer = chunk[8], chunk[9]
		case kind == "IEND":
			p.cutShort = false
		}
	}
	p.data = appendPNGChunk(p.data, "IEND", nil)
	return p
}

// repairPNG rewrites a file without the data that follows its last pixel. It
// returns nil if pixels are missing or a chunk's checksum is wrong.
func repairPNG(data []byte) []byte {
	file := []byte(pngSignature)
	var parts []io.Reader
	for kind, chunk := range pngChunks(data) {
		end := len(chunk) - 4
		switch {
		case crc32.ChecksumIEEE(chunk[4:end]) != binary.BigEndian.Uint32(chunk[end:]):
			return nil
		case kind == "IDAT":
			parts = append(parts, bytes.NewReader(chunk[8:end]))
		case len(parts) == 0:
			file = append(file, chunk...)
		}
	}
	rows, err := zlib.NewReader(io.MultiReader(parts...))
	if err != nil || len(file) < pngHeaderEnd {
		return nil
	}
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed) // the level is valid
	if _, err := io.CopyN(w, rows, pngRowBytes(file[16:])); err != nil || w.Close() != nil {
		return nil
	}
	return appendPNGChunk(appendPNGChunk(file, "IDAT", packed.Bytes()), "IEND", nil)
}

// pngRowBytes returns the size of all the rows that a header calls for, each with its filter byte.
func pngRowBytes(header []byte) (total int64) {
	width, height := int64(binary.BigEndian.Uint32(header)), int64(binary.BigEndian.Uint32(header[4:]))
	bits := int64(header[8]) * [8]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[header[9]&7]
	type pass struct{ x, y, dx, dy int64 }
	passes := []pass{{0, 0, 1, 1}}
	if interlaced := header[12] != 0; interlaced {
		passes = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	for _, p := range passes {
		if across := (width - p.x + p.dx - 1) / p.dx; across > 0 {
			total += (height - p.y + p.dy - 1) / p.dy * (1 + (across*bits+7)/8)
		}
	}
	return total
}
