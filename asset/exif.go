package asset

import (
	"bytes"
	"encoding/binary"
	"image"
)

// upright is the EXIF orientation of a picture that needs no turning.
const upright = 1

// exifMark starts the tag in a JPEG file, and is often copied into other formats.
const exifMark = "Exif\x00\x00"

// exifOrientation counts a damaged tag as none.
func exifOrientation(tiff []byte) int {
	const headerBytes, entryBytes, orientationTag = 8, 12, 0x0112
	tiff = bytes.TrimPrefix(tiff, []byte(exifMark))
	if len(tiff) < headerBytes {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return upright
	}
	entries := tiff[start+2:]
	for n := order.Uint16(tiff[start:]); n > 0 && len(entries) >= entryBytes; n-- {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entryBytes:]
	}
	return upright
}

// turn returns a picture stored in that orientation as it is meant to be seen.
func turn(src *image.NRGBA, orientation int) *image.NRGBA {
	turns := [...]struct{ mirrorX, mirrorY, transpose bool }{
		2: {true, false, false}, 3: {true, true, false}, 4: {false, true, false},
		5: {false, false, true}, 6: {false, true, true}, 7: {true, true, true}, 8: {true, false, true},
	}
	if orientation <= upright || orientation >= len(turns) {
		return src
	}
	t, size := turns[orientation], src.Rect.Size()
	first, across, down := 0, 4, src.Stride
	if t.mirrorX {
		first, across = first+(size.X-1)*across, -across
	}
	if t.mirrorY {
		first, down = first+(size.Y-1)*down, -down
	}
	if t.transpose {
		size.X, size.Y, across, down = size.Y, size.X, down, across
	}
	dst := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			*(*[4]byte)(dst.Pix[y*dst.Stride+4*x:]) = [4]byte(src.Pix[first+y*down+x*across:])
		}
	}
	return dst
}
