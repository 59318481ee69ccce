package asset

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"iter"
	"slices"
)

// The markers of a JPEG file, each of which follows the byte 0xff.
const (
	jpegBaseline    = 0xc0
	jpegProgressive = 0xc2
	jpegHuffman     = 0xc4
	jpegRestart     = 0xd0
	jpegEnd         = 0xd9
	jpegScan        = 0xda
	jpegExif        = 0xe1
	jpegProfile     = 0xe2
)

// jpegSegments yields each marker and its body, up to the end marker. It passes over coded data and stray bytes.
func jpegSegments(data []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for rest := data; ; {
			if _, rest, _ = bytes.Cut(rest, []byte{0xff}); len(rest) == 0 {
				return
			}
			marker := rest[0]
			if marker == jpegEnd {
				yield(marker, nil)
				return
			}
			if marker < jpegBaseline || marker == 0xff || marker >= jpegRestart && marker < jpegEnd || len(rest) < 3 {
				continue
			}
			end := 1 + int(binary.BigEndian.Uint16(rest[1:]))
			if end < 3 || end > len(rest) || !yield(marker, rest[3:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// prepareJPEG finds the orientation, and adds what some cameras leave out: the end marker and the usual Huffman tables.
func prepareJPEG(data []byte) prepared {
	const profileMark = "ICC_PROFILE\x00"
	p := prepared{data: data, cutShort: true}
	hasTables, scanned := false, false
	missing := 0 // coefficients of a block, over all components, that no scan has finished
	for marker, body := range jpegSegments(data) {
		switch {
		case marker == jpegExif && p.orientation == 0 && !scanned && bytes.HasPrefix(body, []byte(exifMark)):
			p.orientation = exifOrientation(body)
		case marker == jpegProfile && !scanned && len(body) > len(profileMark)+2 && bytes.HasPrefix(body, []byte(profileMark)):
			p.colors.profile = append(p.colors.profile, body[len(profileMark)+2:]...) // after the number of this part, and of them all
		case marker >= jpegBaseline && marker <= jpegProgressive && len(body) > 5:
			missing = 64 * int(body[5])
		case marker == jpegHuffman:
			hasTables = true
		case marker == jpegScan && len(body) > 3:
			scanned = true
			if tail := body[len(body)-3:]; tail[2]&0xf == 0 {
				missing -= int(body[0]) * (int(tail[1]) - int(tail[0]) + 1)
			}
		case marker == jpegEnd:
			p.cutShort = false
		}
	}
	if scanned && !hasTables {
		p.data = slices.Insert(p.data, 2, usualHuffmanTables()...)
	}
	// With a scan missing, an end marker would pass a blurred picture off as whole.
	if p.cutShort && scanned && missing <= 0 {
		p.data = append(bytes.TrimSuffix(p.data, []byte{0xff}), 0xff, jpegEnd)
	}
	return p
}

// usualHuffmanTables returns a segment with the tables that the standard suggests, which are those that Go writes.
func usualHuffmanTables() (segment []byte) {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil) // a buffer takes anything
	for marker, body := range jpegSegments(file.Bytes()) {
		if marker == jpegHuffman {
			segment = append(binary.BigEndian.AppendUint16(append(segment, 0xff, marker), uint16(len(body)+2)), body...)
		}
	}
	return segment
}
